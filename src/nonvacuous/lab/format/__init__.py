"""From a certificate's bytes to a predictor. Frozen: add to it, but change no result.

``envelope``, ``kinds``
    How every model's bytes open, and which module reads on from there.
``hypothesis``, ``windows``
    What scoring asks of a model, and how documents are cut to fit it.
``network``, ``counting``
    Two of the kinds. The network's weights are defined in ``v1``, and the third kind is
    ``pretrained``. Those folders are frozen too.
``vocab_tiles``, ``products``, ``precision``, ``threads``
    Arithmetic that rounds a token's score in the same way whatever shares its batch.
"""

__all__ = ["hypothesis"]
