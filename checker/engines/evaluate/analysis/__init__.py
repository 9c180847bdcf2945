"""Limits, series, derivatives and integrals of explicit functions. See docs/analysis.md.

A function is run on a symbolic argument, such as `a + u` for every small enough u > 0. That gives a
`Formula` in u, which is then expanded, differentiated or integrated.

    natives                                   the Mathlib constants, and the code for each
    filters, convergence                      limits
    derivatives, differentiation              derivatives at a point; of a formula
    integrals, antiderivatives, quadrature    integrals; `proposals` asks sympy
    sums, closed_sums, tails                  series
    formulas, pieces, zeros                   formulas, and where each is valid
    expansions, scales                        asymptotic expansions
    enclosures, elementary                    balls; `exp`, `sin` and so on at any number
"""
