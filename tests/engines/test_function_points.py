"""The prover takes a finite type of functions for a type of points."""

import math

import pytest

from checker.engines.evidence import Budget, Outcome
from checker.engines.lowering import lower
from checker.engines.symbolic import prove
from tests.lean.reading import statement

CONTEXT = "{α β : Type} [Fintype α] [Fintype β] (a b : α) (p : Set α → ℝ) (w : (α → β) → ℝ)"


@pytest.mark.parametrize(
    ("claim", "is_true"),
    [
        ("(c : β) (h : ∀ f, 0 < w f) : 0 < ∑ f, w f", True),
        ("(h : ∀ f, 0 < w f) : 0 < ∑ f, w f", False),  # β may be empty
        ("(c : β) : ∑ y, ∑ f : α → β with f a = y, w f = ∑ f, w f", True),
        ("(c : β) (k : β → ℝ) : ∑ f : α → β, k (f a) = ∑ f : α → β, k c", False),
        ("(h : ∀ s, a ∈ s → p s = 1) : p {b, a} = 1", True),
        ("(h : ∀ s, a ∈ s → p s = 1) : p {b} = 1", False),
        (": ∑ x, p {x} = ∑ x, p {x, a}", False),
    ],
)
def test_only_what_is_true_is_proved(claim, is_true):
    problem = lower(statement(f"import Mathlib\ntheorem t {CONTEXT} {claim} := sorry"))
    assert (prove(problem, Budget(math.inf)).outcome is Outcome.PROVED) == is_true
