"""Find the line on which a word or a block was typed. The parsers know only roughly."""

import re
from bisect import bisect_right
from functools import cache
from itertools import accumulate
from pathlib import Path

from docutils import nodes
from docutils.utils import get_source_line

from nonvacuous_sphinx.book import line_of
from nonvacuous_sphinx.numbers.passages import Passage
from nonvacuous_sphinx.numbers.tokens import Token

LONGEST_MARKUP = 300  # characters that may lie unseen between two words, such as a link's address


class Source:
    """A page as its author typed it."""

    def __init__(self, text: str) -> None:
        self.text, self.lines = text, text.splitlines()
        self._starts = [0, *accumulate(map(len, text.splitlines(keepends=True)[:-1]))]
        self._found: dict[Passage, dict[Token, tuple[int, int]]] = {}

    def line(self, passage: Passage, token: Token) -> int:
        """Of a token."""
        if (line := line_of(passage.element)) > len(self.lines):
            return line  # MyST-NB's number for a line of a cell in an .ipynb file
        return bisect_right(self._starts, self._spans(passage)[token][1])

    def span(self, passage: Passage, token: Token) -> tuple[int, int] | None:
        """Where in the text a token was typed, if it was found."""
        start, end = self._spans(passage)[token]
        is_signed = passage.text[token.start] in "-−" and self.text[start - 1] in "-−"
        return (start - is_signed, end) if start < end else None

    def end_of(self, line: int) -> int:
        """The place in the text just before its line break. Lines count from 1."""
        return self._starts[line - 1] + len(self.lines[line - 1])

    @staticmethod
    def included(passage: Passage) -> "tuple[str, Source] | None":
        """The name and text of the file from which the page takes a passage, if it is another."""
        name, page = get_source_line(passage.element)[0], passage.element.document
        if not name or page is None or name == page["source"] or not Path(name).is_file():
            return None
        return name, Source(Path(name).read_text("utf-8", errors="replace"))

    def first_prompt(self, block: nodes.Element) -> int:
        """Of a block of examples."""
        start, first = line_of(block), block.astext().partition("\n")[0].strip()
        rows = block.astext().splitlines()
        if isinstance(block, nodes.doctest_block) and len(rows) <= start <= len(self.lines):
            typed = [line.strip() for line in self.lines[start - len(rows) : start]]
            if typed == [row.strip() for row in rows]:  # docutils 0.21 gives the last line
                return start - len(rows) + 1
        later = enumerate(self.lines[start - 1 :], start)
        return next((number for number, line in later if first in line), start)

    def _spans(self, passage: Passage) -> dict[Token, tuple[int, int]]:
        """Read along the source, word by word."""
        if passage in self._found:
            return self._found[passage]
        place = self._starts[min(line_of(passage.element), len(self._starts)) - 1]
        found = self._found[passage] = {}
        for token in passage.tokens:
            typed = _pattern(passage.text[token.start : token.end])
            match = typed.search(self.text, place, place + LONGEST_MARKUP)
            found[token] = match.span() if match else (place, place)
            place = found[token][1]
        return found


@cache
def _pattern(written: str) -> re.Pattern[str]:
    """TeX may put anything between the parts of 10{,}000."""
    return re.compile(r"(?s:.{0,12}?)".join(re.findall(r"\w+", written)))
