"""Codes, quantization, and the number of bits in a model.

It may import ``foundations`` and ``bounds``, and knows nothing of any one paper.
"""
