"""The prover for finite types of every size. docs/proving.md describes its method."""

from checker.engines.symbolic.prover import contradict, prove

__all__ = ["contradict", "prove"]
