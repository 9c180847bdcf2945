"""A proof over ℝ is one for every ordered field, but only where the statement cannot tell."""

import pytest

from checker.judge.algebraic.ordered_fields import at_reals
from checker.judge.structures import structures
from tests.lean.reading import statement, verdict

ORDERED = "[Field K] [LinearOrder K] [IsStrictOrderedRing K]"


def source(signature):
    return f"import Mathlib\ntheorem t {{K ι : Type}} [Fintype ι] {signature} := sorry"


def test_an_inequality_of_sums_is_proved():
    claim = "(f g : ι → K) : 2 * ∑ i, f i * g i ≤ ∑ i, f i ^ 2 + ∑ i, g i ^ 2"
    assert verdict(source(f"{ORDERED} {claim}")) == "proved"


@pytest.mark.parametrize(
    "signature",
    [
        f"{ORDERED} (x : K) (h : 0 ≤ x) : ∃ y, y * y = x",
        f"{ORDERED} (x : K) (h : 0 ≤ x) : IsSquare x",
        f"{ORDERED} (x : K) : ∃ n : ℕ, x < n",
        f"{ORDERED} (f : ℕ → K) (x : K) (h : ∀ n, f n = n ∧ f n < x) : False",
        f"{ORDERED} [Countable K] : False",
        "[Field K] [LinearOrder K] (x : K) : 0 ≤ x * x",
    ],
)
def test_what_is_true_only_of_some_fields_is_not_put_to_the_reals(signature):
    read = statement(source(signature))
    assert at_reals(read, structures(read)) is None
