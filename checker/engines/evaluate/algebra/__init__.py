"""Natives for polynomials, matrices and hulls, which `compile/natives.py` describes.

They apply where the coefficients are numbers. A coefficient may be irrational, swept or unknown, so
it is only ever looked at through its type's own operations, and FLINT gets rationals alone.
"""
