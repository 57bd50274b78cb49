"""Carry new values from a page's outputs into its prose, and leave what needs an author."""

import doctest
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from itertools import combinations

from nonvacuous_sphinx.numbers import tex
from nonvacuous_sphinx.numbers.blocks import is_check
from nonvacuous_sphinx.numbers.claims import COMPARATIVES, COMPARING_VERBS, PLACES
from nonvacuous_sphinx.numbers.following import rounds_to
from nonvacuous_sphinx.numbers.lines import Source
from nonvacuous_sphinx.numbers.matching import Attempt, Word, fits
from nonvacuous_sphinx.numbers.page import Layout
from nonvacuous_sphinx.numbers.phrases import Phrase, printed_tokens
from nonvacuous_sphinx.numbers.tokens import tokens

DIGITS = re.compile(r"[-−]?\d+(?:(?:,|\{,\})\d{3})*(?:\.\d+)?")
COMPARES = COMPARATIVES | COMPARING_VERBS | PLACES | {"<", ">", "≤", "≥"}


@dataclass(frozen=True)
class Change:
    """A word of the page, where it was typed, and what it becomes."""

    word: Word
    span: tuple[int, int]
    text: str
    key: Decimal | str


def changes(
    layout: Layout, source: Source, printed: Mapping[int, tuple[doctest.Example, str]]
) -> list[Change]:
    """``layout`` is of the page before its outputs were written. ``printed`` has the new ones."""
    # A shown output may hold a counting word, such as "one", by mere chance.
    quoted = {
        word: (word.quoted_by, word.quoted_at)
        for word in layout.words
        if word.quoted_by and (word.claim or is_check(word.quoted_by.block))
    }
    for attempt in layout.attempts:
        quoted |= dict(_only_fits(attempt))
    by_sentence: dict[object, list[Change | None]] = defaultdict(list)
    for word, (phrase, index) in quoted.items():
        if index is None:
            continue
        now = _now(phrase, index, printed.get(phrase.prompt_line, (None, phrase.example.want))[1])
        if now is None:
            by_sentence[word.sentence].append(None)
        elif now[1] != (phrase.keys[index] if word.may_round else word.token.key):
            by_sentence[word.sentence].append(_change(word, phrase, index, *now, source))
    kept: list[Change] = []
    for sentence, found in by_sentence.items():
        possible = [change for change in found if change]
        words = [word for word in layout.words if word.sentence == sentence]
        if len(possible) == len(found) and not _has_turned(words, possible):
            kept += possible
    return kept


def _only_fits(attempt: Attempt) -> Iterator[tuple[Word, tuple[Phrase, int]]]:
    """For an output that was written earlier: the one place where only its numbers differ."""
    for phrase in attempt.phrases if is_check(attempt.block) else ():
        if phrase in attempt.placed or not any(isinstance(key, str) for key in phrase.keys):
            continue
        gap, size = attempt.gap(phrase), len(phrase.keys)
        windows = (attempt.words[start : start + size] for start in gap[: len(gap) - size + 1])
        found = [window for window in windows if size <= len(gap) and fits(window, phrase)]
        if len(found) == 1:
            yield from ((word, (phrase, index)) for index, word in enumerate(found[0]))


def _now(phrase: Phrase, index: int, output: str) -> tuple[str, Decimal | str] | None:
    """The text and key that a token has in the new output, if that has kept its shape."""
    old_lines, new_lines = phrase.example.want.splitlines(), output.splitlines()
    if len(new_lines) != len(old_lines):
        return None
    line = new_lines[phrase.row]
    found = printed_tokens(line)
    if len(found) != len(printed_tokens(old_lines[phrase.row])):
        return None
    token = found[phrase.first + index]
    return line[token.start : token.end], token.key


def _change(
    word: Word, phrase: Phrase, index: int, text: str, key: Decimal | str, source: Source
) -> Change | None:
    """None unless a computed number takes a number's place."""
    span, old = source.span(word.passage, word.token), word.token.key
    is_number = isinstance(key, Decimal) and isinstance(old, Decimal)
    if span is None or not is_number or not phrase.computed[index]:
        return None
    if source.included(word.passage):
        return None
    if word.may_round:
        scale = 1 if rounds_to(Decimal(phrase.keys[index]), Decimal(old)) else 100
        key = (scale * Decimal(key)).quantize(Decimal(old), ROUND_HALF_UP)
        text = f"{key:f}"
    is_formula = word.passage.stretch(word.token).kind == "formula"
    text = _in_the_style_of(source.text[slice(*span)], text, is_formula)
    numbers = tokens(tex.spell(text + "}" * text.count("{"))[0] if is_formula else text)
    return Change(word, span, text, key) if key in [token.key for token in numbers[:2]] else None


def _in_the_style_of(typed: str, new: str, is_formula: bool) -> str:
    """The page keeps its own markup, commas, minus sign and capital."""
    parts = DIGITS.findall(new)
    if not parts or len(parts) != len(DIGITS.findall(typed)):
        return new.capitalize() if typed[0].isupper() else new

    def styled(old: re.Match[str]) -> str:
        part: str = parts.pop(0)
        if "," in old[0]:
            part = f"{Decimal(part.replace(',', '').replace('−', '-')):,f}"
        part = part.replace(",", "{,}") if is_formula else part
        return part.replace("-", "−") if old[0].startswith("−") else part

    return DIGITS.sub(styled, typed)


def _has_turned(sentence: Sequence[Word], found: Sequence[Change]) -> bool:
    """Whether a sentence compares, and its numbers change their order or a sign."""
    if not any(word.token.key in COMPARES for word in sentence):
        return False
    new = {change.word: change.key for change in found}
    numbers = [word for word in sentence if word.is_quantity]
    pairs = [(Decimal(w.token.key), Decimal(new.get(w, w.token.key))) for w in numbers]
    pairs.append((Decimal(0), Decimal(0)))
    return any(a.compare(b) != c.compare(d) for (a, c), (b, d) in combinations(pairs, 2))


def confirmed(found: Sequence[Change], before: Layout, after: Layout) -> list[Change]:
    """Those whose passage, read again, differs by just what was meant."""
    new = {change.word: change.key for change in found}
    meant, read = defaultdict(list), defaultdict(list)
    for word in before.words:
        meant[word.passage].append(new.get(word, word.token.key))
    for word in after.words:
        read[word.passage].append(word.token.key)
    passages = {tuple(keys) for keys in read.values()}
    return [change for change in found if tuple(meant[change.word.passage]) in passages]
