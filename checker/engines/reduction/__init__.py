"""Restates a statement so that it is easier to check, and carries the evidence back.

`defined` and `algebra.in_numbers` give an equivalent statement, so any verdict carries back.
`splitting`, `parameters` and `algebra.at_low_degree` give special cases, from which a proof does
not.
"""
