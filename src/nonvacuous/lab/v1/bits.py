"""Whole numbers as strings of bits, each of which shows where it ends."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Generic, TypeVar

from nonvacuous.compression.codes import elias_gamma

Option = TypeVar("Option")
MAX_DIGITS = 40


def number(value: int) -> str:
    """Elias's gamma code for 1, 2, 3, …: the binary digits, after one zero fewer than digits."""
    return elias_gamma(value)


def signed(value: int) -> str:
    """0, 1, -1, 2, -2, … as the numbers 1, 2, 3, 4, 5, …"""
    return number(2 * value if value > 0 else 1 - 2 * value)


def numbers(values: Iterable[int]) -> str:
    """One number after another."""
    return "".join(map(number, values))


def rising(ids: Iterable[int]) -> str:
    """Each id less the one before it, and the first plus one."""
    return numbers(later - earlier for earlier, later in pairwise([-1, *ids]))


def to_bytes(bits: str) -> bytes:
    """Eight bits a byte, first bit highest, with zeros to fill the last byte."""
    return bytes(int(bits[i : i + 8].ljust(8, "0"), 2) for i in range(0, len(bits), 8))


def framed(body: bytes) -> bytes:
    """``body`` after its own length, so that no framed string begins another (``thm-kraft``)."""
    return to_bytes(number(len(body))) + body


def unframed(data: bytes) -> "Reader":
    """A reader at the start of the body that :func:`framed` was given."""
    reader = Reader(data)
    if reader.number() != len(reader.rest()):
        raise ValueError("its length is not the one it states")
    return Reader(reader.rest())


class Reader:
    """Reads back, in order, what the functions above wrote."""

    def __init__(self, data: bytes) -> None:
        self.data, self.position = data, 0

    def bit(self) -> int:
        """The next bit."""
        byte, place = divmod(self.position, 8)
        if byte >= len(self.data):
            raise ValueError("it ends too soon")
        self.position += 1
        return self.data[byte] >> (7 - place) & 1

    def number(self) -> int:
        """The inverse of :func:`number`."""
        for zeros in range(MAX_DIGITS):
            if self.bit():
                return 1 << zeros | self.binary(zeros)
        raise ValueError(f"it holds a number of more than {MAX_DIGITS} binary digits")

    def signed(self) -> int:
        """The inverse of :func:`signed`."""
        half, odd = divmod(self.number(), 2)
        return -half if odd else half

    def rising(self, count: int) -> tuple[int, ...]:
        """The inverse of :func:`rising`."""
        return tuple(total - 1 for total in accumulate(self.number() for _ in range(count)))

    def rest(self) -> bytes:
        """The whole bytes not yet begun."""
        return self.data[-(-self.position // 8) :]

    def binary(self, digits: int) -> int:
        """The next ``digits`` bits, as a whole number."""
        return sum(self.bit() << place for place in reversed(range(digits)))


@dataclass(frozen=True)
class Field(Generic[Option]):
    """A place in a list of ``options``, counted from 0, in a stated number of binary ``digits``."""

    digits: int
    options: Sequence[Option]

    def write(self, value: Option) -> str:
        """The digits of ``value``."""
        return f"{self.options.index(value):0{self.digits}b}"

    def read(self, reader: Reader) -> Option:
        """The inverse of :meth:`write`."""
        place = reader.binary(self.digits)
        if place >= len(self.options):
            raise ValueError(f"it names option {place + 1} of {len(self.options)}")
        return self.options[place]
