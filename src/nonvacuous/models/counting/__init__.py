"""A language model with no network: a short table, corrected by counts from the document so far.

``table``
    What is known before a document starts: a weight and a class for common tokens, which class
    follows which, and some pairs.
``tallies``
    What came earlier in the same document. They cost no bits, since any reader can count.
``model``, ``code``
    The two together, and their prefix code. Certificates depend on these four modules.
``fitting``, ``classes``
    How to choose a model. They may change, since the code pays for whatever they choose.
"""
