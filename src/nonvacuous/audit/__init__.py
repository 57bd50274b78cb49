"""Our readings of the paper's figures, and what follows from them and from its constants.

It may import ``paper``, ``records`` and the mathematics: ``foundations``, ``bounds``,
``compression`` and ``models``.
"""
