"""Native code for polynomials, matrices, groups and hulls. `compile/natives.py` has the convention.

Most of it applies where the coefficients are numbers. A coefficient may be irrational, swept or
unknown, so it is handled only through its type's own operations. FLINT is given only rationals.
"""
