"""A network as bits: the fields of its blueprint, its scales, and the entropy-coded vector w.

They follow the length, inequality and α that :mod:`nonvacuous.lab.format.envelope` writes.
"""

from dataclasses import dataclass
from typing import Self

from nonvacuous.lab.v1 import bits
from nonvacuous.lab.v1.blueprint import Blueprint
from nonvacuous.lab.v1.description import Description, read_log_scales
from nonvacuous.lab.v1.range_code import CodedVector
from nonvacuous.lab.v1.shape import Shape
from nonvacuous.lab.v1.tables import METHOD, STYLE, TARGETS


@dataclass(frozen=True, eq=False)
class Packed:
    """A network whose size is known, and whose w is still coded."""

    blueprint: Blueprint
    log_scales: tuple[int, ...]
    w: CodedVector

    @classmethod
    def of(cls, description: Description) -> Self:
        """Code its w."""
        w = CodedVector.encode(description.w, description.blueprint.levels)
        return cls(description.blueprint, description.log_scales, w)

    def unpack(self) -> Description:
        """The inverse of :meth:`of`, apart from what the envelope holds."""
        return Description(self.blueprint, self.w.decode(), self.log_scales)

    def fields(self) -> dict[str, str]:
        """The bits that come before w, by what they say."""
        blueprint, shape = self.blueprint, self.blueprint.shape
        sizes = (shape.vocabulary, shape.layers, shape.heads, shape.width, shape.context)
        listed = bits.rising(blueprint.listed) if shape.vocabulary < blueprint.vocab_size else ""
        return {
            "shape": bits.numbers([*sizes, blueprint.overlap + 1]) + STYLE.write(shape.style),
            "vocabulary": bits.number(blueprint.vocab_size) + listed,
            "method": METHOD.write(blueprint.method)
            + "".join("1" if target in blueprint.targets else "0" for target in TARGETS)
            + bits.numbers([blueprint.rank, blueprint.dimension, blueprint.levels]),
            "seed": bits.number(blueprint.seed + 1),
            "scales": "".join(map(bits.signed, self.log_scales)),
            "level frequencies": self.w.header,
        }

    @classmethod
    def read(cls, reader: bits.Reader) -> Self:
        """Read the :meth:`fields`. It takes no longer than the bytes are long."""
        vocabulary, layers, heads, width, context = (reader.number() for _ in range(5))
        overlap = reader.number() - 1
        shape = Shape(vocabulary, layers, heads, width, context, STYLE.read(reader))
        vocab_size = reader.number()
        listed = reader.rising(vocabulary) if vocabulary < vocab_size else tuple(range(vocabulary))
        method = METHOD.read(reader)
        targets = tuple(target for target in TARGETS if reader.bit())
        rank, dimension, levels = (reader.number() for _ in range(3))
        seed = reader.number() - 1
        blueprint = Blueprint(
            shape, vocab_size, listed, overlap, method, rank, targets, dimension, levels, seed
        )
        log_scales = read_log_scales(reader, len(blueprint.block_sizes()))
        return cls(blueprint, log_scales, CodedVector.read(reader, blueprint.trained, levels))
