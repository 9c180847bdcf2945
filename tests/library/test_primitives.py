"""The functions that are known by balls and facts."""

import math
from contextlib import suppress
from itertools import product

import pytest
from flint import fmpq

from checker.engines.evaluate.compile.natives import NATIVES
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.reals import applied
from checker.engines.evidence import Budget, Outcome
from checker.engines.search import sample
from checker.judge.check import check
from checker.judge.settings import Settings
from checker.lean import read_text
from checker.library import CONSTANTS
from checker.library.constants import Primitive
from checker.logic.build import operands
from checker.logic.statement import Statement
from checker.logic.terms import Op

PRIMITIVES = [name for name, each in CONSTANTS.items() if isinstance(each.definition, Primitive)]
KNOWN = {
    "Real.pi": "3.14159265358979 < π ∧ π < 3.14159265358980",
    "Real.sin": "sin (π / 6) = 1 / 2 ∧ sin (-7 * π) = 0 ∧ 0.8414 < sin 1 ∧ sin 1 < 0.8415",
    "Real.cos": "cos (3 * π / 4) = -√2 / 2 ∧ cos 0 = 1 ∧ -0.4162 < cos 2 ∧ cos 2 < -0.4161",
    "Real.arctan": "arctan (-1) = -π / 4 ∧ 1.1071 < arctan 2 ∧ arctan 2 < 1.1072",
    "Real.arcsin": "arcsin (-2) = -π / 2 ∧ arcsin (√3 / 2) = π / 3 ∧ ⌊100 * arcsin (1 / 3)⌋ = 33",
    "Real.Gamma": "Gamma (-1) = 0 ∧ Gamma 5 = 24 ∧ Gamma (-1 / 2) = -2 * √π ∧ Gamma (1 / 3) > 2.67",
    "Real.eulerMascheroniConstant": "⌊10 ^ 12 * eulerMascheroniConstant⌋ = 577215664901",
    "Real.erf✝": "⌊10 ^ 4 * ProbabilityTheory.cdf (ProbabilityTheory.gaussianReal 0 1) 1⌋ = 8413",
    "Rat.num": "((6 : ℚ) / -4).num = -3 ∧ ((1 : ℚ) / 0).num = 0",
    "Rat.den": "((6 : ℚ) / -4).den = 2 ∧ (0 : ℚ).den = 1",
    "Irrational": "Irrational √2 ∧ Irrational (π + √2) ∧ ¬ Irrational (√2 * √8)",
    "Nat.nth": "Nat.nth Nat.Prime 99 = 541 ∧ Nat.nth (· < 3) 2 = 2 ∧ Nat.nth (· < 3) 3 = 0",
    "Real.tan": "tan (π / 2) = 0 ∧ tan (π / 3) = √3",
}


def judged(text):
    [declaration] = read_text(f"import Mathlib\nopen Real\ntheorem t {text} := sorry")
    assert declaration.statement, declaration.reason
    return check(declaration, Settings(timeout=60))


@pytest.mark.parametrize("name", sorted({*PRIMITIVES, *KNOWN}))
def test_a_known_value(name):
    assert judged(f": {KNOWN[name]}").verdict == "proved"


@pytest.mark.parametrize("name", PRIMITIVES)
def test_each_fact_holds_wherever_it_is_evaluated(name):
    facts = Statement.of((), CONSTANTS[name].definition.facts())
    for fact in operands(Op.AND, facts.conclusion):
        found = sample(Statement.of(facts.binders, fact), Budget(math.inf), 0.3)
        assert found.outcome is Outcome.TESTED, fact


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("(x : ℝ) : sin x ≤ 1", "proved"),
        ("(x : ℝ) : sin x ^ 2 = 1 - cos x ^ 2", "proved"),
        ("(r : ℝ) (h : 0 < r) : 3 * r < π * r", "proved"),
        ("(x : ℝ) : sin (x + 2 * π) = sin x", "proved"),
        ("(x : ℝ) : sin x ≤ x", "refuted"),
        ("(x y : ℝ) : sin (x + y) = sin x + sin y", "refuted"),
        (": π = 22 / 7", "refuted"),
    ],
)
def test_verdicts(text, verdict):
    assert judged(text).verdict == verdict


def test_a_value_that_may_be_zero_is_not_cancelled():
    zero = "sin (sin 1 ^ 2 + cos 1 ^ 2 - 1)"
    [declaration] = read_text(f"open Real\ntheorem t : {zero} / {zero} = 1 := sorry")
    with suppress(Undecided):
        assert Machine().value(declaration.statement.conclusion) is False


@pytest.mark.parametrize("claim", ["⨆ n : ℕ, sin n = 0", "⨅ n : ℕ, cos n + 1 = 2"])
def test_a_term_with_no_known_trend_is_not_taken_for_a_constant(claim):
    [declaration] = read_text(f"open Real\ntheorem t : {claim} := sorry")
    with pytest.raises(Undecided):
        Machine().value(declaration.statement.conclusion)


def test_an_exact_value_is_the_functions_value():
    pi = applied(CONSTANTS["Real.pi"].definition, ())
    for name, function in ("Real.sin", math.sin), ("Real.cos", math.cos):
        for k, q in product(range(-7, 8), (1, 2, 3, 4, 5, 6, 7)):
            exact = NATIVES[name](pi * fmpq(k, q))
            assert float(exact) == pytest.approx(function(math.pi * k / q), abs=1e-12)
        for k, q in product(range(-7, 8), (1, 2, 5, 7)):
            shifted = NATIVES[name](pi * fmpq(k, q) + k - 2)
            assert float(shifted) == pytest.approx(function(math.pi * k / q + k - 2), abs=1e-12)
