"""From a certificate's bytes to a predictor. Frozen: add to it, but change no result.

``envelope``
    How every model's bytes open.
``hypothesis``, ``windows``
    What scoring asks of a model, and how documents are cut to fit it.
``network``, ``counting``
    Two of the three kinds of model.
``vocab_tiles``, ``products``, ``precision``, ``threads``
    Arithmetic that rounds a token's score in the same way whatever shares its batch.

The book shows the rest of what is frozen under names of its own: ``lab.certificate`` is the file,
``lab.kinds`` the list of kinds, ``lab.v1`` the network's weights, ``lab.pretrained`` the third
kind, and ``models.counting`` the counting model, which ``compression.adaptive_code`` writes.
"""

__all__ = ["hypothesis"]
