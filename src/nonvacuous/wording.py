"""Words that a computation chooses, so that a check can vouch for them as it does for digits."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal, localcontext
from operator import index

ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}


def at_most(ceiling: float, form: str = ".4f") -> str:
    """An upper bound, rounded up: rounding to the nearest could claim more than was proved.

    >>> at_most(7.1231, ".3f"), at_most(0.07), at_most(12.111, ".4g")
    ('7.124', '0.0700', '12.12')
    """
    with localcontext(rounding=ROUND_CEILING):
        return format(Decimal(str(ceiling)), form)


def at_least(floor: float, form: str = ".4f") -> str:
    """A lower bound, rounded down.

    >>> at_least(0.75739), at_least(-0.00001, "+.4f")
    ('0.7573', '-0.0001')
    """
    with localcontext(rounding=ROUND_FLOOR):
        return format(Decimal(str(floor)), form)


def compared(
    a: float, b: float, less: str = "below", more: str = "above", equal: str = "equal to"
) -> str:
    """The word that is true of ``a`` beside ``b``.

    >>> compared(3.55, 4.43), compared(8, 2, "fewer", "more")
    ('below', 'more')
    """
    if a < b:
        return less
    if a > b:
        return more
    if a == b:
        return equal
    raise ValueError(f"{a} and {b} cannot be compared")


def words(number: int) -> str:
    """A whole number, spelt out.

    >>> words(21), words(8_000_000)
    ('twenty-one', 'eight million')
    """
    number = index(number)
    if number < 0:
        return f"minus {words(-number)}"
    for name, size in SCALES.items():
        if number >= size:
            count, rest = divmod(number, size)
            tail = f"{' and' if rest < 100 else ''} {words(rest)}" if rest else ""
            return f"{words(count)} {name}{tail}"
    if number < 20:
        return ONES.split()[number]
    tens, ones = divmod(number, 10)
    return TENS.split()[tens - 2] + (f"-{words(ones)}" if ones else "")
