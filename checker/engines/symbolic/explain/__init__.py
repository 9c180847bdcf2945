"""Tells a proof as a mathematician would: a calculation, and an argument for what that leaves.

No verdict rests on anything here. It runs after the prover has succeeded, and only for a report
that shows proofs.
"""

from checker.engines.symbolic.explain.telling import steps

__all__ = ["steps"]
