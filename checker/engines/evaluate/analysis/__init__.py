"""Limits, series, derivatives and integrals of explicit functions.

A function is run on a symbolic argument, such as `a + u` for every small enough u > 0. That gives
a `Formula` in u, which is expanded, differentiated or integrated. See docs/analysis.md.
"""
