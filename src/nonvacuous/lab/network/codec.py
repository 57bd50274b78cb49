"""A network's description as a certificate's bytes, and back."""

from dataclasses import replace

from nonvacuous.lab.format import envelope
from nonvacuous.lab.v1.codec import Packed
from nonvacuous.lab.v1.description import Description


def payload(description: Description) -> envelope.Payload:
    """All but the inequality and α."""
    packed = Packed.of(description)
    fields = "".join(packed.fields().values())
    return envelope.Payload(envelope.NETWORK, packed.w.words, fields, description.version)


def encode(description: Description) -> bytes:
    """The bytes whose number the bound charges for."""
    return envelope.seal(payload(description), description.inequality, description.alpha)


def decode(data: bytes) -> Description:
    """The inverse of :func:`encode`. Anything else is refused before a model is built."""
    with envelope.opened(data) as (terms, reader):
        if terms.kind != envelope.NETWORK:
            raise ValueError(f"it is of kind {terms.kind}, and not one of our networks")
        network = Packed.read(reader).unpack()
    return replace(network, alpha=terms.alpha, inequality=terms.inequality, version=terms.version)


def field_bits(description: Description) -> dict[str, int]:
    """Where the bits of :func:`encode` go."""
    packed = Packed.of(description)
    opening = envelope.opening_fields(
        envelope.NETWORK, description.inequality, description.alpha, description.version
    )
    sizes = {name: len(field) for name, field in (opening | packed.fields()).items()}
    sizes["w"] = 8 * len(packed.w.words)
    return sizes | {"length and padding": 8 * len(encode(description)) - sum(sizes.values())}
