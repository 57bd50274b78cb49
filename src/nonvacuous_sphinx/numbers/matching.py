"""Lay a block's phrases along the text before it, in order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from docutils import nodes

from nonvacuous_sphinx.numbers.claims import Claim
from nonvacuous_sphinx.numbers.passages import Passage
from nonvacuous_sphinx.numbers.phrases import Phrase
from nonvacuous_sphinx.numbers.tokens import Token


@dataclass(eq=False, slots=True)
class Word:
    """A token of the page, and what has become of it."""

    passage: Passage
    token: Token
    claim: Claim | None = None
    """That it heads."""
    is_claimed: bool = False
    """It heads a claim, or is its unit."""
    quoted_by: Phrase | None = None
    quoted_at: int | None = None
    """Which of that phrase's tokens it is."""
    is_computed: bool = False
    may_round: bool = False
    """It follows the code that gives it, and may show fewer digits."""

    @property
    def written(self) -> str:
        """As the page shows it."""
        return self.passage.text[self.token.start : self.token.end]

    @property
    def is_quantity(self) -> bool:
        """Whether it is a number that needs a check."""
        return self.claim is not None and self.claim.is_number

    @property
    def is_open(self) -> bool:
        """Whether a check still owes it something."""
        if self.claim and self.claim.must_be_computed:
            return not self.is_computed
        return self.is_claimed and self.quoted_by is None

    @property
    def sentence(self) -> tuple[Passage, tuple[int, int]]:
        """Equal for the words of one sentence."""
        return self.passage, self.passage.sentence(self.token)


@dataclass(frozen=True)
class Attempt:
    """One block laid along the text that it vouches for."""

    block: nodes.Element
    phrases: list[Phrase]
    words: Sequence[Word]
    placed: dict[Phrase, int]
    following: Sequence[Word]
    """The text after shown code, for which it vouches too."""

    def gap(self, phrase: Phrase) -> range:
        """The words between those of the placed phrases around this one."""
        order, placed = self.phrases.index(phrase), self.placed
        before = [placed[p] + len(p.keys) for p in self.phrases[:order] if p in placed]
        after = [placed[p] for p in self.phrases[order:] if p in placed]
        return range(max(before, default=0), min(after, default=len(self.words)))

    def nearest(self, phrase: Phrase) -> Sequence[Word]:
        """The words that a phrase that was not found probably meant, preferring its gap."""
        gap, size = self.gap(phrase), len(phrase.keys)

        def likeness(start: int) -> float:
            total = 0.0
            for word, key in zip(self.words[start : start + size], phrase.keys, strict=False):
                if word.token.key == key:
                    total += 1 + isinstance(key, Decimal) + word.is_open
                elif isinstance(key, Decimal) and isinstance(word.token.key, Decimal):
                    has_other_sign = word.token.key == -key
                    is_swapped = word.is_open and word.token.key in phrase.keys
                    total += 0.25 + word.is_open + is_swapped + 2 * has_other_sign
            return total * (1.5 if start in gap else 1)

        start = max(range(len(self.words)), key=likeness, default=0)
        return self.words[start : start + size] if likeness(start) >= max(1, size / 2) else []


def is_like(word: Word, key: Decimal | str) -> bool:
    """Whether the two are equal, or both numbers."""
    return word.token.key == key or {type(word.token.key), type(key)} == {Decimal}


def fits(window: Sequence[Word], phrase: Phrase) -> bool:
    """Whether only their numbers differ."""
    return all(map(is_like, window, phrase.keys))


@dataclass(frozen=True)
class _Chain:
    """Phrases placed so far, ending with one at ``start``."""

    score: tuple[int, int, int] = (0, 0, 0)
    end: int = 0
    placed: dict[Phrase, int] = field(default_factory=dict)


def occurrences(phrases: Sequence[Phrase], words: Sequence[Word]) -> dict[Phrase, list[int]]:
    """Every place at which each phrase stands."""
    keys = tuple(word.token.key for word in words)
    places: dict[Decimal | str, list[int]] = defaultdict(list)
    for place, key in enumerate(keys):
        places[key].append(place)
    return {
        phrase: [p for p in places[phrase.keys[0]] if keys[p : p + len(phrase.keys)] == phrase.keys]
        for phrase in phrases
    }


def place(phrases: Sequence[Phrase], words: Sequence[Word]) -> dict[Phrase, int]:
    """Find as many phrases as the order allows, where they settle most, and mark their words."""
    chains = [_Chain()]
    for phrase, starts in occurrences(phrases, words).items():
        longer = []
        for start in starts:
            best = max((chain for chain in chains if chain.end <= start), key=lambda c: c.score)
            end = start + len(phrase.keys)
            settled = sum(
                word.is_open * (1 + is_computed)
                for word, is_computed in zip(words[start:end], phrase.computed, strict=True)
            )
            # Between equals, take the place nearest to the block.
            score = best.score[0] + 1, best.score[1] + settled, best.score[2] + start
            longer.append(_Chain(score, end, {**best.placed, phrase: start}))
        chains = _unbeaten(chains + longer)
    for phrase, start in chains[-1].placed.items():
        for index, is_computed in enumerate(phrase.computed):
            if not (word := words[start + index]).is_computed:
                word.quoted_by, word.quoted_at, word.is_computed = phrase, index, is_computed
    return chains[-1].placed


def _unbeaten(chains: list[_Chain]) -> list[_Chain]:
    """Those that no chain betters while ending as early. The last is the best."""
    kept: list[_Chain] = []
    for chain in sorted(chains, key=lambda chain: chain.end):
        if not kept or chain.score > kept[-1].score:
            kept.append(chain)
    return kept
