"""Reasons about quantified facts from finitely many of their instances. See docs/quantifiers.md.

It works on a statement's own terms, with no lowering, and takes no type to be finite.

    clashes, false_hypotheses     vacuity and proofs from instances
    oracle, confirmation          closed formulas; witnesses that need a proof
    refutation                    the loop that adds instances and asks z3
    universals, points, linear    the choice of instances, which is not trusted
    reducer, encoding             terms for z3
"""

from checker.engines.quantified.confirmation import confirm
from checker.engines.quantified.oracle import Oracle

__all__ = ["Oracle", "confirm"]
