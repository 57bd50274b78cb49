"""Code first, prose second: shown code vouches for the text that follows it.

Such code was not written to quote the sentence, so its values are matched in order, without
their words, and the text may round them.
"""

from collections.abc import Sequence
from decimal import Decimal

from nonvacuous_sphinx.numbers.claims import THINGS, Reader
from nonvacuous_sphinx.numbers.matching import Word
from nonvacuous_sphinx.numbers.phrases import Phrase
from nonvacuous_sphinx.numbers.tokens import half_step

Value = tuple[Phrase, int]
"""One of a phrase's tokens."""


def vouch(phrases: Sequence[Phrase], words: Sequence[Word], reader: Reader) -> None:
    """Mark as many of the open numbers as the order allows, and any that repeat one of those."""
    values = [
        (phrase, index)
        for phrase in phrases
        for index, key in enumerate(phrase.keys)
        if isinstance(key, Decimal) and phrase.computed[index]
    ]
    claims = [
        words[place : place + word.claim.end - word.claim.index]
        for place, word in enumerate(words)
        if word.claim and word.is_quantity and word.is_open
    ]
    # The longest common subsequence: best[j] pairs the claims so far with the first j values.
    best: list[list[tuple[Sequence[Word], Value]]] = [[] for _ in range(len(values) + 1)]
    for claim in claims:
        earlier, best = best, [[]]
        for place, value in enumerate(values):
            paired = [*earlier[place], (claim, value)] if _fits(claim, value, reader) else []
            best.append(max(earlier[place + 1], best[-1], paired, key=len))
    repeats = [(c, v) for c in claims for _, v in best[-1] if _fits(c, v, reader)]
    for claim, (phrase, index) in (*repeats, *best[-1]):
        for word in claim:
            word.quoted_by = phrase
        claim[0].quoted_at, claim[0].is_computed, claim[0].may_round = index, True, True


def _fits(claim: Sequence[Word], value: Value, reader: Reader) -> bool:
    phrase, index = value
    unit = claim[-1].token.key if len(claim) > 1 else None
    printed_unit = next(iter(phrase.keys[index + 1 :]), None)
    has_unit = printed_unit in reader.measures or printed_unit in THINGS
    if has_unit and printed_unit != unit and (unit or printed_unit == "%"):
        return False
    number, written = Decimal(phrase.keys[index]), Decimal(claim[0].token.key)
    scales = (1, 100) if unit == "%" and not has_unit else (1,)
    return any(rounds_to(number * scale, written) for scale in scales)


def rounds_to(number: Decimal, written: Decimal) -> bool:
    """A single digit would match too much by chance, so it must be exact."""
    return abs(number - written) <= (half_step(written) if written.as_tuple().digits[1:] else 0)
