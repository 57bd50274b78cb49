"""Made-up examples that serve one chapter each. No bound or certificate depends on them.

It may import ``audit``, and whatever that may.
"""
