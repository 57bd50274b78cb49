"""The paper's method on real text: train, compress, score, certify and verify.

What a certificate *means* is frozen. How a model is *found* may change freely.

``certify``, ``verify``, ``inputs``, ``output``
    The two functions that a user calls, what they take, and the file that one writes.
``result``, ``summary``, ``caveats``, ``report``
    What they return, as an object, as data and in words.
``proof``, ``scoring``, ``rounding``, ``evidence``, ``sampling``, ``comparison``, ``writing``
    From a model's bytes to a bound, or to text. The same for every kind of model.
``certificate``, ``kinds``, ``format/``, ``v1/``, ``pretrained/``
    Frozen: the file, and the way from its bytes to a predictor. They import nothing that is free.
``fit/``, ``settings``, ``network/``
    Free: one trainer, and a recipe for each kind of model.
``runtime/``
    Processes, memory, files, checkpoints and progress.
"""

from nonvacuous.lab.format import envelope

__all__ = ["envelope", "kinds", "report", "scoring", "settings", "summary"]
