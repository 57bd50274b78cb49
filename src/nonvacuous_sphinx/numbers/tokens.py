"""Cut prose and printed phrases into the same tokens, so that they can be compared.

A number is its value, however it is written: ``8 million``, ``eight million`` and ``8e6`` are
one token. Case, spacing, brackets and punctuation are dropped.
"""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
SUFFIXES = {"k": 3, "M": 6, "B": 9}
ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
COUNTS = {
    **{word: value for value, word in enumerate(ONES.split())},
    **{word: 10 * value for value, word in enumerate(TENS.split(), start=2)},
    "a": 1,
    "an": 1,
}
PARTS = {
    **{"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8},
    **{"ninth": 9, "tenth": 10, **{f"{word}th": 10**power for word, power in SCALES.items()}},
}
SYMBOLS = {"<=": "≤", ">=": "≥", "*": "×", "·": "×", "**": "^", "sqrt": "√", "percent": "%"}
CURRENCIES = {"$": "dollar", "€": "euro", "£": "pound", "¥": "yen", "₹": "rupee"}
THOUSANDS = ",\u2009\u202f"  # a comma, or a thin space
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
SAME_LENGTH = str.maketrans(f"−{RAISED}₀₁₂₃₄₅₆₇₈₉", "-0123456789-0123456789")

_SCALE = rf"(?:[\s-]+(?:{'|'.join(SCALES)})\b)"
_ONES, _TENS = ("|".join(words.split()) for words in (ONES, TENS))
_POWER = rf"10(?:\^(?:\([-+]?\d{{1,6}}\)|[-+]?\d{{1,6}}(?!\.?\d))|[{RAISED}]+)"
TOKEN = re.compile(
    rf"""(?P<bits>(?<![\d.,])0[0-9]+)
      | (?P<sign>(?<![\w)\]%-])[-−]|\bminus\s(?<![\d)]\sminus\s))?
        (?P<currency>[€£¥₹]\s?|\$(?!\d[^$\s]*\$))?
        (?: (?P<power>{_POWER})
          | (?P<divisor>(?<=/))?
            (?P<digits>(?:[0-9]{{1,3}}(?:[{THOUSANDS}][0-9]{{3}})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?
                       |(?<![\w.])\.[0-9]+)
            (?:e(?P<exponent>[-+]?[0-9]{{1,4}})\b|(?(divisor)|\s*[×·*]\s*(?P<times>{_POWER})))? )
        (?:(?P<suffix>(?-i:[kMB]))\b|(?P<scale>{_SCALE}+))?
      | \b(?P<count>(?:{_TENS})(?:-(?:{_ONES}))?|{_ONES}
                   |an?(?=\s+(?:{"|".join([*SCALES, *PARTS])})\b))\b
        (?:(?P<scales>{_SCALE}+)|[\s-]+(?P<part>{"|".join(PARTS)})s?\b)?
      | \b(?P<ratio>half|twice)\b
      | (?P<raised>[{RAISED}]+) | (?P<lowered>[₀-₉]+)
      | [a-zà-öø-ž]+ | <= | >= | \*\* | [=<>≤≥≈≠±+×·*/^%√α-ω€£¥₹]""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Token:
    """A number, a word or a sign of arithmetic."""

    key: Decimal | str
    """Equal for two tokens that say the same."""
    start: int
    end: int
    counted: tuple[int, int]
    """The part that a check must compute: the 8 of "8 million", and none of "a million"."""
    kind: str = "word"
    """Or, for a number, "digits", "count" (two, a million) or "ratio" (half, two thirds)."""


def tokens(text: str) -> list[Token]:
    """In order."""
    found = []
    for match in TOKEN.finditer(text):
        if match["raised"]:
            found.append(Token("^", match.start(), match.start(), match.span()))
        key, kind, counted = _read(match)
        found.append(Token(key, *match.span(), counted, kind))
        if match["currency"]:  # as a unit, so that €5 is 5 € and 5 euros
            span = match.span("currency")
            found.append(Token(CURRENCIES[match["currency"][0]], *span, span))
    return found


def _read(match: re.Match[str]) -> tuple[Decimal | str, str, tuple[int, int]]:
    if match.lastgroup in (None, "bits"):
        return _word(match[0].lower()), "word", match.span()
    if match["digits"] or match["power"]:
        return _digits(match)
    if match["count"]:
        count = sum(COUNTS[word] for word in match["count"].lower().split("-"))
        counted = (0, 0) if match["count"].lower() in ("a", "an") else match.span("count")
        if match["part"]:
            return Decimal(count) / PARTS[match["part"].lower()], "ratio", match.span()
        return Decimal(f"{count}e{_zeros(match['scales'])}"), "count", counted
    if match["ratio"]:
        return Decimal("0.5" if match[0].lower() == "half" else 2), "ratio", match.span()
    small = match[0].translate(SAME_LENGTH)
    return Decimal(small) if re.fullmatch(r"-?\d+", small) else small, "digits", match.span()


def _digits(match: re.Match[str]) -> tuple[Decimal, str, tuple[int, int]]:
    power = (match["power"] or match["times"] or "10")[2:].translate(SAME_LENGTH).strip("^()")
    zeros = int(match["exponent"] or power or 0)
    zeros += SUFFIXES.get(match["suffix"], 0) + _zeros(match["scale"])
    digits = re.sub(f"[{THOUSANDS}]", "", match["digits"] or "1")
    value = Decimal(f"{'-' if match['sign'] else ''}{digits}e{zeros}")
    if match["power"]:
        exponent = match["power"][2:].lstrip("^(+-⁻")
        return value, "digits", (match.end("power") - len(exponent), match.end("power"))
    return value, "digits", match.span("digits")


def _zeros(scale_words: str | None) -> int:
    return sum(SCALES[word] for word in re.findall(r"\w+", (scale_words or "").lower()))


@cache
def _word(word: str) -> str:
    """δ is delta, and a plural is its singular, so that a loop may print "1 bits"."""
    if len(word) == 1 and "α" <= word <= "ω":
        return unicodedata.name(word).split()[-1].lower().replace("lamda", "lambda")
    return (
        SYMBOLS.get(word)
        or CURRENCIES.get(word)
        or (word.removesuffix("s") if len(word) > 3 else word)
    )


def numbers_in(text: str) -> list[Decimal]:
    """Their values, in order."""
    return [token.key for token in tokens(text) if isinstance(token.key, Decimal)]


def half_step(number: Decimal) -> Decimal:
    """How far a value may lie from a number that it rounds to: 0.005 from 3.93."""
    return Decimal(5).scaleb(int(number.as_tuple().exponent) - 1)


def vocabulary(words: str) -> frozenset[Decimal | str]:
    """The keys of these words."""
    return frozenset(token.key for token in tokens(words))
