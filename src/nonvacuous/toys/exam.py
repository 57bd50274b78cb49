"""An exam of yes-or-no questions, and cards so short that we can try every one.

A question is a pattern of dots, held as the bits of a number. A card is a string of bits, and is
read like a stencil: each 1 is a hole over one place of the pattern, and the card answers yes if an
odd number of dots show through.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np

from nonvacuous import checks, paper
from nonvacuous.bounds.finite_hypothesis import finite_hypothesis_bound, uniform_complexity_nats
from nonvacuous.bounds.risk import Bound

PLACES = 20
"""Where a question may have a dot, and so the length of the longest card."""
QUESTIONS = 20
LENGTHS = (QUESTIONS, 4 * QUESTIONS, 16 * QUESTIONS)
"""Of the exams on offer. Fresh questions come after the longest."""
RULE = "1101"
"""The card that sets the answers, in an exam that has something to learn."""
GUESSING_ERROR = 1 / 2
SEED = 42
"""Of the exam that the book shows, picked because its full marks first come at the full length."""
_WORD = (1 << 32) - 1


@dataclass(frozen=True)
class Exam:
    """Questions, and the right answer to each."""

    questions: tuple[int, ...]
    answers: tuple[bool, ...]

    @classmethod
    def draw(
        cls, rule: str | None = None, questions: int = QUESTIONS, seed: int = SEED, skip: int = 0
    ) -> Self:
        """Random questions. Without a ``rule``, each right answer is a coin toss."""
        checks.count("questions", questions)
        words = list(islice(_random_words(seed), skip, skip + questions))
        drawn = tuple(word >> (32 - PLACES) for word in words)
        if rule is None:
            return cls(drawn, tuple(word % 2 == 1 for word in words))
        return cls(drawn, tuple(answer(rule, question) for question in drawn))

    def error(self, card: str) -> float:
        """The share of these questions that the card gets wrong."""
        pairs = zip(self.questions, self.answers, strict=True)
        return sum(answer(card, asked) != right for asked, right in pairs) / len(self.questions)

    def best_card(self, bits: int) -> str:
        """Try every card of this length, and keep the first with the fewest mistakes."""
        checks.count("bits", bits, maximum=PLACES)
        cards = np.arange(2**bits, dtype=np.uint32)
        mistakes = np.zeros_like(cards)
        for question, right in zip(self.questions, self.answers, strict=True):
            mistakes += np.bitwise_count(cards & question) & 1 != right
        return f"{mistakes.argmin():0{bits}b}"[::-1]

    def bound(self, card: str, delta: float = paper.DELTA) -> Bound:
        """On the card's true error, if its length was settled before the exam was drawn."""
        return finite_hypothesis_bound(
            self.error(card),
            complexity_nats=uniform_complexity_nats(2 ** len(card)),
            documents=len(self.questions),
            delta=delta,
        )

    def price_of_bits(self, card: str) -> float:
        """The bound's complexity term, with the price of confidence left out."""
        return float(np.sqrt(uniform_complexity_nats(2 ** len(card)) / (2 * len(self.questions))))


def fresh(rule: str | None = None, questions: int = QUESTIONS, seed: int = SEED) -> Exam:
    """Questions from the same source that are in none of its exams."""
    return Exam.draw(rule, questions, seed, skip=max(LENGTHS))


def answer(card: str, question: int) -> bool:
    """Whether an odd number of the question's dots show through the card's holes."""
    return (_holes(card) & question).bit_count() % 2 == 1


def true_error(card: str, rule: str | None = None) -> float:
    """Over all possible questions. Any card but the rule is useless.

    Take a place where the two differ: adding or removing its dot turns right into wrong.
    """
    return 0.0 if rule is not None and _holes(card) == _holes(rule) else GUESSING_ERROR


def _holes(card: str) -> int:
    if not 0 < len(card) <= PLACES or not set(card) <= {"0", "1"}:
        raise ValueError(f"a card must be from 1 to {PLACES} 0s and 1s, not {card!r}")
    return int(card[::-1], 2)


def _random_words(seed: int) -> Iterator[int]:
    """Mulberry32, which the book's pages also run, so that they draw the same exams."""
    while True:
        seed = (seed + 0x6D2B79F5) & _WORD
        mixed = (seed ^ seed >> 15) * (seed | 1) & _WORD
        mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & _WORD
        yield mixed ^ mixed >> 14
