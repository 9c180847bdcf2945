"""Special cases at small natural numbers, and hypotheses that bound their integers."""

import math

from checker.engines.evaluate import Assignment, evaluate
from checker.engines.evidence import Budget
from checker.engines.reduction.parameters import at_small_parameters
from checker.engines.search import clash
from checker.judge.check import _at_small_parameters
from checker.judge.settings import Settings
from checker.printing.lean import show_statement
from tests.lean.reading import statement

BUDGET = Budget(math.inf)


def stated(signature):
    return statement(f"import Mathlib\ntheorem t {signature} := sorry")


def test_the_least_number_is_put_in_and_a_short_range_is_written_out():
    whole = stated("(n : ℕ) (f : ℕ → ℕ) (hn : 1 < n) (h : ∀ k < n, k < f k) : f (n + 1) = 0")
    first = next(at_small_parameters(whole, BUDGET))
    assert show_statement(first.statement).endswith("(h : 0 < f 0 ∧ 1 < f 1) : f 3 = 0")


def test_a_counterexample_at_a_small_number_is_one_to_the_statement():
    whole = stated(
        "(n : ℕ) (p : Polynomial ℚ) (hn : 0 < n) (hp : p.degree = n)"
        " (h : ∀ k ≤ n, p.eval (k : ℚ) = 17 + 40 * k) : p.Monic"
    )
    shown = _at_small_parameters(whole, Settings(), BUDGET).counterexample.variables
    assert [each.value for each in shown] == ["1", "40 * Polynomial.X + 17"]


def test_a_product_leaves_few_integers_to_try():
    bounded = "(x y : ℕ) (h : Real.log x = Real.log y + Real.log {}) (k : x * y = 18) : x = 6"
    assert clash(stated(bounded.format(3)), BUDGET).clash == ("h", "k")
    assert clash(stated(bounded.format(2)), BUDGET) is None


def test_a_golden_power_is_exact_and_its_floor_is_found():
    claim = stated(": ⌊((1 + √5) / 2) ^ 2001 / √5⌋₊ + 1 = Nat.fib 2001").conclusion
    assert evaluate(claim, Assignment()) is True
