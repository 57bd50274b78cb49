"""The phrases that a block prints, and which of their tokens were computed."""

import doctest
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from docutils import nodes

from nonvacuous_sphinx.numbers.origins import Origin
from nonvacuous_sphinx.numbers.tokens import Token, half_step, tokens

GAP = "…"
PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[-+\d.]*[dfegs]|\n")
TYPE_NAME = re.compile(r"\b(?:np\.\w+|array|tensor|Fraction|Decimal)(?=\()")
TOO_LOOSE = "a doctest with options or ... vouches for nothing: show its whole output"
NO_PHRASE = ("True", "np.True_", "<BLANKLINE>")


@dataclass(frozen=True, eq=False)
class Phrase:
    """Tokens that must stand together in the text: a printed line, or its part between gaps."""

    keys: tuple[Decimal | str, ...]
    computed: tuple[bool, ...]
    printed: str
    """The whole line."""
    block: nodes.Element
    example: doctest.Example
    row: int
    """Of that line in the example's output."""
    first: int
    """How many tokens come before it on that line."""

    @property
    def offset(self) -> int:
        """Of that line in its block."""
        return self.example.lineno + self.example.source.count("\n") + self.row

    @property
    def line(self) -> int:
        """The same, on the page."""
        return (self.block.line or 1) + self.offset

    @property
    def prompt_line(self) -> int:
        """Of its example, on the page."""
        return (self.block.line or 1) + self.example.lineno


def vouches(example: doctest.Example) -> bool:
    """False if it could pass without its whole output being compared."""
    loosened = {flag for flag, is_on in example.options.items() if is_on}
    return not (
        loosened - {doctest.NORMALIZE_WHITESPACE} or "..." in example.want or example.exc_msg
    )


def phrases(
    block: nodes.Element, example: doctest.Example, origin: Origin, typed: list[object]
) -> Iterator[Phrase]:
    """``typed`` holds the literals that reach the output and are no computation's input."""
    has_values = origin.is_computed or len(typed) < len(origin.typed)
    for row, line in enumerate(example.want.splitlines()):
        if line.strip() in NO_PHRASE:
            continue
        found = printed_tokens(line)
        echoed = _typed_places(line, [item for item in typed if isinstance(item, str)])
        numbers = [Decimal(repr(item)) for item in typed if isinstance(item, int | float)]
        computed = {
            token: has_values
            and echoed.isdisjoint(range(*token.counted) or range(token.start, token.end))
            and not any(_shows(token, number) for number in numbers)
            for token in found
        }
        if any(computed.values()):  # "two in a billion" scales the two
            computed |= {token: True for token in found if token.counted == (0, 0)}
        for group in _groups(line, found):
            keys, flags = (tuple(t.key for t in group), tuple(computed[t] for t in group))
            yield Phrase(keys, flags, line.strip(), block, example, row, found.index(group[0]))


def printed_tokens(line: str) -> list[Token]:
    """Without the names of types, as in ``np.float64(0.5)``."""
    return tokens(TYPE_NAME.sub(lambda name: " " * len(name[0]), line))


def _groups(text: str, found: list[Token]) -> list[list[Token]]:
    """A line parts at each gap. In a bare list of values, such as a tuple, each stands alone."""
    is_bare = " | " not in text and all(isinstance(token.key, Decimal) for token in found)
    groups: list[list[Token]] = []
    for token in found:
        if not groups or is_bare or GAP in text[groups[-1][-1].end : token.start]:
            groups.append([])
        groups[-1].append(token)
    return groups


def _typed_places(line: str, strings: list[str]) -> set[int]:
    places: set[int] = set()
    padded = f" {line} "
    for part in {part for string in strings for part in PLACEHOLDER.split(string)}:
        part = part.replace("%%", "%")
        if (part in padded and any(map(str.isalnum, part))) or part.strip() in ("<", ">"):
            start = r"(?<![^\W_])(?<!\d[.,])" if part[0].isalnum() else ""
            end = r"(?![^\W_]|[.,]\d)" if part[-1].isalnum() else ""
            for match in re.finditer(start + re.escape(part) + end, padded):
                places.update(range(match.start() - 1, match.end() - 1))
    return places


def _shows(token: Token, literal: Decimal) -> bool:
    """Whether the token is this literal, perhaps rounded or as a percentage."""
    if not isinstance(token.key, Decimal) or not literal.is_finite():
        return False
    return any(abs(abs(token.key) - literal * by) <= half_step(token.key) for by in (1, 100))
