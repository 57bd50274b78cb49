"""The book's tools, applied to the formulas and figures of other papers.

It may import ``audit``, and whatever that may.
"""
