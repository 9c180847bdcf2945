"""The bounded engine: one encoding for z3, used for the bounded check and for model search.

A problem is split into cases, each with fixed sizes for its types, and each case is one query. The
encoding may allow more models than Lean does, but never fewer. So `unsat` shows that a case has no
counterexample, while a model counts only once the evaluator has replayed it. See docs/bounded.md.
"""

from checker.engines.bounded.bounded_check import check_within_bounds
from checker.engines.bounded.model_search import search_models

__all__ = ["check_within_bounds", "search_models"]
