"""`check_within_bounds` says what it checked, and no more."""

import json
from dataclasses import replace

import pytest

from checker.engines.bounded import check_within_bounds
from checker.engines.bounded.cases import each_case, smallest_first, telling_first
from checker.engines.evidence import Budget, Coverage, Engine, Evidence, Outcome
from checker.engines.lowering import lower
from checker.logic.build import conjunction
from checker.logic.types import TypeVar
from checker.run.cache.codec import decode, encode
from checker.run.specs import catalogue
from tests.lean_problems import BAYES, FAMILY, SPACE, budget, lowered


def checked(statement, max_size=None):
    return check_within_bounds(lowered(statement), budget(max_size))


def test_the_posterior_page_is_bounded():
    specs = [spec for spec in catalogue().theorems if spec.module.endswith("Posterior")]
    assert len(specs) == 26
    for spec in specs:
        evidence = check_within_bounds(lower(spec.statement), budget())
        assert evidence.outcome is Outcome.BOUNDED, (spec.name, evidence.summary)
        assert evidence.instance
        assert list(evidence.details["sizes"].values()) in ([3], [3, 3], [2, 2, 2]), spec.name


def test_the_scope_is_stated():
    evidence = checked(f"{SPACE} (μ : Measure Ω) (A B : Set Ω) : μ (A ∪ B) ≤ μ A + μ B")
    assert evidence.engine is Engine.BOUNDED
    assert evidence.details["sizes"] == {"Ω": 3}
    assert not evidence.details["exhaustive"]
    assert evidence.covered == Coverage({"Ω": 3})
    assert not evidence.covered.exhaustive
    assert decode(Evidence, json.loads(json.dumps(evidence, default=encode))) == evidence
    for part in ("|Ω| ≤ 3", "discrete", "empty types", "infinite masses"):
        assert part in evidence.summary


@pytest.mark.parametrize(
    "statement",
    [
        f"{FAMILY} (f : ι → ℝ) : ∃ i, f i ≤ f i",  # only the empty type
        f"{FAMILY} (a b c : ι) : a = b ∨ b = c ∨ a = c",  # only three distinct points
        f"{FAMILY} (a b : ι) (h : 1 < Fintype.card ι) : a ≠ b",  # only equal points
        f"{SPACE} (μ : Measure Ω) (A B : Set Ω) : μ.real A ≤ μ.real (A ∪ B)",  # only with ∞
        f"{BAYES} : posterior κ μ x {{ω}} = μ {{ω}} * κ ω {{x}} / (κ ∘ₘ μ) {{x}}",
        "(n : ℕ) : ∑ k ∈ Finset.range n, k ≠ 10",
        "(z : ℤ) : (1 : ℝ) ≤ 2 ^ z",
        "(n : ℕ) (f : Fin n → ℝ) (h : ∀ i, 0 < f i) : 0 < ∑ i, f i",
        "(a b : ℝ) : ∑ x ∈ {a, b}, x = a + b",
        "(f : ℕ → ℝ) (m n : ℕ) (h : f m = f n) : m = n",
        "(x : ℝ) : x * x ≠ 2",
        "(x : ℚ) (h : x = 2) : ∃ y : ℚ, y * y = x",  # false, though not in ℝ
        "(x : ℝ) : x ≠ 7 ∨ ∃ i : ℕ, (i : ℤ) = -1 ∨ (i : ℤ) = -2",  # the range read is not in ℕ
    ],
)
def test_a_false_statement_is_refuted(statement):
    evidence = checked(statement)
    assert (evidence.outcome, evidence.engine) == (Outcome.REFUTED, Engine.BOUNDED)
    assert evidence.instance


@pytest.mark.parametrize(
    "statement",
    [
        "(f : ℕ → ℝ) (m n : ℕ) (h : m = n) : f m = f n",
        "(f : ℕ → ℝ) (h : ∀ n, 0 < f n) (k : ℕ) : 0 < f k + f (k + 1)",
        "(x : ℝ) (h : 0 ≤ x) : Real.sqrt x ^ 2 = x",
        "(x : ℝ) : ∃ y : ℝ, y ^ 3 + y = x",
        "(x : ℝ) : ∃ f : Fin 3 → ℝ, f 0 < x ∧ x < f 2",
        "(x y : ℝ) (h : x ≤ y) : Real.exp x ≤ Real.exp y",
        "(n : ℕ) (x : ℝ) (h : 0 < x) : 0 < x ^ n",
        "(v : (Fin 2 → Bool) → ℝ) (h : ∀ s, 0 ≤ v s) (t : Fin 2 → Bool) : v t ≤ ∑ s, v s",
    ],
)
def test_some_statements_need_no_bound(statement):
    evidence = checked(statement)
    assert evidence.outcome is Outcome.BOUNDED, evidence.summary
    assert evidence.details["exhaustive"]
    assert evidence.covered.exhaustive


def test_a_count_is_bounded_and_named():
    evidence = checked("(n : ℕ) : ∑ k ∈ Finset.range n, k ≠ 5050")
    assert evidence.outcome is Outcome.BOUNDED
    assert 2 <= evidence.details["counts"]["n"] < 101
    assert evidence.covered is None
    assert f"n ≤ {evidence.details['counts']['n']}" in evidence.summary


@pytest.mark.parametrize(
    "statement",
    [
        "(x : ℝ) (h : x < x) : x = 1",
        f"{FAMILY} (h : 4 ≤ Fintype.card ι) : Fintype.card ι = 0",
        "(n : ℕ) (h : 100 < n) : ∑ k ∈ Finset.range n, k = 0",
    ],
)
def test_a_scope_with_no_instance_is_not_bounded(statement):
    evidence = checked(statement)
    assert evidence.outcome is Outcome.INCONCLUSIVE
    assert "no instance" in evidence.summary


@pytest.mark.parametrize(
    "statement",
    [
        "(x : ℚ) : x * x ≠ 2",  # true, though not in ℝ
        "(x : ℝ) (h : 0 < x) : Real.log (x * x) = 2 * Real.log x",
        "(n : ℕ) : n ≠ 2 ^ 2 ^ 100",
        "(n : ℕ) : n ≠ Nat.factorial (10 ^ 9)",
    ],
)
def test_what_is_not_encoded_exactly_gives_no_verdict(statement):
    assert checked(statement).outcome is Outcome.INCONCLUSIVE


def test_a_row_of_mass_zero_is_any_probability_vector():
    assert checked(f"{BAYES} : posterior κ μ x {{ω}} ≤ 1").outcome is Outcome.BOUNDED
    claim = "(h : (κ ∘ₘ μ) {x} = 0) (h' : 1 < Fintype.card Ω) : posterior κ μ x {ω} ≠ 0"
    assert checked(f"{BAYES} {claim}").outcome is Outcome.UNSPECIFIED


def test_the_encoded_law_meets_its_characterisation():
    problem = lowered(f"{BAYES} : posterior κ μ x {{ω}} ≤ 1")
    [law] = problem.unspecified
    evidence = check_within_bounds(
        replace(problem, goal=conjunction(law.characterisation)), budget(2)
    )
    assert evidence.outcome is Outcome.BOUNDED


def test_the_size_asked_for_is_the_scope():
    statement = f"{FAMILY} (f : ι → ℝ) (h : ∀ i, f i ≤ 1) : ∑ i, f i ≤ 4"
    assert checked(statement, 4).details["sizes"] == {"ι": 4}
    assert checked(statement, 5).outcome is Outcome.REFUTED
    assert checked(statement, 1).outcome is Outcome.INCONCLUSIVE


def test_a_size_that_is_not_settled_is_left_out():
    evidence = checked(f"{FAMILY} (x : ℝ) : Fintype.card ι ≤ 2 ∨ Real.log (x * x) = 2 * Real.log x")
    assert evidence.outcome is Outcome.BOUNDED
    assert evidence.details["sizes"] == {"ι": 2}
    assert "logarithm" in evidence.summary


def test_nothing_is_checked_without_time():
    evidence = check_within_bounds(lowered(f"{FAMILY} (f : ι → ℝ) : 0 ≤ ∑ i, f i ^ 2"), Budget(0))
    assert evidence.outcome is Outcome.INCONCLUSIVE
    assert "time limit" in evidence.summary


def test_points_are_placed_in_every_way_up_to_symmetry():
    problem = lowered(f"{FAMILY} (a b c d : ι) : a = b ∨ c = d")
    [type_] = problem.types
    counts = [len(list(each_case(problem, [{type_: size}]))) for size in range(1, 5)]
    assert counts == [1, 8, 14, 15]  # the partitions of four things into so many parts at most


@pytest.mark.parametrize("order", [smallest_first, telling_first])
def test_each_choice_of_sizes_comes_once(order):
    choices = [tuple(sizes.values()) for sizes in order({TypeVar("α"): 3, TypeVar("β"): 2})]
    assert sorted(choices) == [(a, b) for a in range(4) for b in range(3)]
    assert choices[0] == ((1, 1) if order is smallest_first else (2, 2))


def test_many_types_and_points_end_at_the_work_limit():
    types = " ".join(f"{{T{n} : Type}} (t{n} : T{n})" for n in range(24))
    points = " ".join(f"p{n}" for n in range(40))
    evidence = checked(f"{types} ({points} : T0) (h : p38 = p39) : p39 = p38")
    assert evidence.outcome is Outcome.INCONCLUSIVE
    assert "work limit" in evidence.summary
