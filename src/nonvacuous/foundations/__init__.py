"""Probability, information, linear algebra and calculus: what every later folder stands on.

It imports nothing of the package but ``arrays`` and ``checks``.
"""
