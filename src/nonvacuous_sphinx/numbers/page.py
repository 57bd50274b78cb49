"""Check one page. This needs only the text of its examples, so every build does it."""

import doctest
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import NamedTuple

from docutils import nodes
from sphinx.config import Config

from nonvacuous_sphinx.book import ancestors, find
from nonvacuous_sphinx.numbers import cells, following, links, matching, passages, typed_code
from nonvacuous_sphinx.numbers.blocks import box_of, examples_of, is_cell, is_check, is_doctest
from nonvacuous_sphinx.numbers.claims import Reader
from nonvacuous_sphinx.numbers.failures import failures
from nonvacuous_sphinx.numbers.lines import Source
from nonvacuous_sphinx.numbers.matching import Attempt, Word
from nonvacuous_sphinx.numbers.origins import Origin, Tracer
from nonvacuous_sphinx.numbers.passages import Passage
from nonvacuous_sphinx.numbers.phrases import TOO_LOOSE, Phrase, phrases, vouches

GIVEN = "a given fact is an assignment with its source, as in: height = 330  # given: the source"


class Problem(NamedTuple):
    """One warning."""

    line: int
    message: str
    kind: str
    """Its subtype, for ``suppress_warnings``."""
    file: str = ""
    """Where it is, if the page includes it from elsewhere."""


@dataclass
class Tally:
    """What became of a page's numbers."""

    checked: list[tuple[int, str, int, str]] = field(default_factory=list)
    """Each one's line and text, and the line and source of the example that vouches for it."""
    exempt: int = 0
    """Exemptions and given facts."""
    problems: list[Problem] = field(default_factory=list)


@dataclass
class Layout:
    """A page's words, with its blocks laid along them."""

    words: list[Word] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    uses_package: bool = False
    tally: Tally = field(default_factory=Tally)
    """So far, only what is wrong with the code itself."""


def reader_for(config: Config) -> Reader:
    """With the project's names and units."""
    return Reader(config.number_names, config.number_units)


def lay_out(root: nodes.Element, config: Config) -> Layout:
    """Tie each claim under ``root`` to the phrase that quotes it."""
    layout, reader = Layout(), reader_for(config)
    words, places = layout.words, dict[nodes.Element, int]()
    for item in passages.read(root):
        if isinstance(item, Passage):
            words += _words(item, reader)
            layout.tally.exempt += sum(stretch.kind == "exempt" for stretch in item.stretches)
        else:
            places[item] = len(words)
    printed = _read_code(list(places), config, reader, layout)
    places = {block: places[block] for block in printed}
    after = _text_after(places, words) if config.number_after_code else {}
    for block, scope in _scopes(places):
        placed = matching.place(printed[block], words[scope])
        attempt = Attempt(block, printed[block], words[scope], placed, after.get(block, ()))
        layout.attempts.append(attempt)
    for attempt in layout.attempts:
        following.vouch(attempt.phrases, attempt.following, reader)
    return layout


def check(root: nodes.Element, source: Source, config: Config) -> Tally:
    """Find what is wrong under ``root``, and link each number that is right to its example."""
    layout = lay_out(root, config)
    tally, words = layout.tally, layout.words
    for where, message, kind in failures(layout.attempts, words):
        if isinstance(where, int):
            tally.problems.append(Problem(where, message, kind))
        else:
            file, text = source.included(where.passage) or ("", source)
            line = text.line(where.passage, where.token)
            tally.problems.append(Problem(line, message, kind, file))

    vouched = [(w, w.quoted_by) for w in words if w.is_quantity and w.is_computed and w.quoted_by]
    for word, phrase in vouched:
        line = source.line(word.passage, word.token)
        tally.checked.append((line, word.written, phrase.prompt_line, phrase.example.source))
    links.link(vouched)
    if vouched and config.checked_package and not layout.uses_package:
        message = f"no check on this page uses {config.checked_package}: compute with it"
        tally.problems.append(Problem(tally.checked[0][2], message, "code"))
    tally.problems.sort()
    return tally


def number_blocks(page: nodes.document, source: Source) -> None:
    """Give each block an id, and the line of its first prompt."""
    serial = 0
    for block in filter(is_doctest, find(page, nodes.FixedTextElement)):
        block.line = source.first_prompt(block)
        if not isinstance(block, nodes.comment):  # a hidden doctest
            block["ids"].insert(0, f"check-{(serial := serial + 1)}")
            block["classes"].append("doctest")


def _words(passage: Passage, reader: Reader) -> list[Word]:
    words = [Word(passage, token) for token in passage.tokens]
    for claim in reader.claims(passage):
        words[claim.index].claim = claim
        for word in words[claim.index : claim.end]:
            word.is_claimed = True
    return words


def _read_code(
    blocks: list[nodes.Element], config: Config, reader: Reader, layout: Layout
) -> dict[nodes.Element, list[Phrase]]:
    """Give each block's phrases, and note whether the page uses the package."""
    only_package = bool(config.checked_package) and not config.checked_arithmetic
    tracer = Tracer(config.checked_package, only_package=only_package)
    traced, problems = [], layout.tally.problems
    for node in blocks:
        line = node.line or 1
        if is_cell(node):
            example = cells.example_of(node)
            traced.append((node, example, _read_program(example.source, tracer)))
            continue
        if not is_doctest(node):
            _read_program(node.astext(), tracer)  # set-up code
            continue
        try:
            examples = examples_of(node)
        except ValueError as error:
            problems.append(Problem(line, f"this doctest cannot be read: {error}", "code"))
            continue
        for example in examples:
            traced.append((node, example, tracer.read(example.source)))
            _read_comments(example, line, tracer, reader, layout.tally)
    printed: dict[nodes.Element, list[Phrase]] = {node: [] for node, _, _ in traced}
    for node, example, origin in traced:  # only now is it known which values are inputs
        is_run = "groups" in node or config.doctest_test_doctest_blocks  # else it is a bare >>>
        if is_cell(node) or (vouches(example) and is_run and "skipif" not in node):
            typed: list[object] = [item.value for item in origin.typed - tracer.inputs]
            printed[node] += phrases(node, example, origin, typed)
        elif is_check(node):
            problems.append(Problem((node.line or 1) + example.lineno, TOO_LOOSE, "code"))
    layout.uses_package = tracer.has_used_package
    return printed


def _read_program(source: str, tracer: Tracer) -> Origin:
    origin = tracer.read(source)
    for line in source.splitlines():
        if typed_code.given_source(line):
            tracer.declare(line.strip())
    return origin


def _read_comments(
    example: doctest.Example, line: int, tracer: Tracer, reader: Reader, tally: Tally
) -> None:
    for offset, message in typed_code.in_comments(example, reader):
        tally.problems.append(Problem(line + offset, message, "comment"))
    if (source := typed_code.given_source(example.source)) is not None:
        tally.exempt += 1
        if not (tracer.declare(example.source) and source):
            tally.problems.append(Problem(line + example.lineno, GIVEN, "exemption"))


def _text_after(
    places: dict[nodes.Element, int], words: list[Word]
) -> dict[nodes.Element, list[Word]]:
    """The words after each shown block, as far as the next block or heading."""
    ends = [end for _, end in pairwise([*places.values(), len(words)])]
    return {
        block: list(
            takewhile(lambda w: not isinstance(w.passage.element, nodes.title), words[start:end])
        )
        for (block, start), end in zip(places.items(), ends, strict=True)
        if not is_check(block)
    }


def _scopes(places: dict[nodes.Element, int]) -> Iterator[tuple[nodes.Element, slice]]:
    """The words that each block may quote: those since the last block that closed the text.

    A block in a box closes nothing outside that box, and a shown doctest closes nothing to a check.
    """
    earlier: list[nodes.Element] = []
    for block, end in places.items():
        around = set(ancestors(block))
        closing = (
            places[other]
            for other in reversed(earlier)
            if box_of(other) in around
            and (is_check(other) or not is_check(block))
            and places[other] < end
        )
        yield block, slice(next(closing, 0), end)
        earlier.append(block)
