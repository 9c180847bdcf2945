"""Statements that are false only in a corner, given to one engine alone."""

import pytest

from checker.engines.bounded import check_within_bounds
from checker.engines.evidence import Outcome
from checker.engines.symbolic import contradict, prove
from tests.lean_problems import budget, lowered, truth_of

IN_RANGE_BY_A_PROOF = """
def first (n : ℕ) (h : 0 < n) : ℕ → Fin n
  | 0 => ⟨0, h⟩
  | k + 1 => first n h k
"""


@pytest.mark.parametrize(
    "signature",
    [
        pytest.param(
            "{α β : Type} [Fintype α] [Fintype β] (f : β → α) : ∃ a : α, a = a",
            id="an empty domain that nothing mentions",
        ),
        pytest.param(
            "{β : Type} [Fintype β] (n : ℕ) (f : β → Fin n) : 0 < n",
            id="an empty domain of a function into Fin 0",
        ),
        pytest.param(
            "(f : ℕ → ℝ) (m k n : ℕ) (hm : m = n * (n + 1) + 2) (hk : k = n * (n + 1)) :"
            " ∏ i ∈ Finset.range (m / 2), f i = ∏ i ∈ Finset.range (k / 2), f i",
            id="a product up to a whole number that is written with fractions",
        ),
        pytest.param(
            "(n k : ℕ) : (if h : 0 < n then (first n h k).val else 0) < n",
            id="a recursion into Fin 0",
        ),
    ],
)
def test_the_prover_does_not_prove_it(signature):
    problem = lowered(signature, IN_RANGE_BY_A_PROOF)
    assert prove(problem, budget()).outcome is Outcome.INCONCLUSIVE


def test_a_function_into_an_empty_type_is_no_clash():
    problem = lowered("{α β : Type} (f : β → α) (h : IsEmpty α) (n : ℕ) : n ≤ n + 1")
    assert contradict(problem, budget()).outcome is Outcome.INCONCLUSIVE


@pytest.mark.parametrize(
    "signature",
    [
        pytest.param(
            "(m : ℕ) : (∃ f : ℕ → Fin m, (f 0).val = (f 0).val + 0)"
            " ∧ ∀ g : ℕ → Fin m, (g 0).val < m",
            id="a witness in an empty type of functions",
        ),
        pytest.param(
            "(x : ℕ) : x ≠ 4242 ∨ ({⊤, ⊤ + 1} : Finset ℝ≥0∞).card = 2",
            id="∞ written in two ways",
        ),
    ],
)
def test_the_solver_does_not_call_it_bounded(signature):
    assert check_within_bounds(lowered(signature), budget()).outcome is not Outcome.BOUNDED


def test_deciding_finiteness_leaves_outer_variables_alone():
    triples = "{p : ℕ × ℕ × ℕ | p.1 = 7 ∧ p.2.1 = 7 ∧ p.2.2 = 7}"
    assert truth_of(f"∀ x : ℕ, x < 3 → Set.Finite {triples} ∧ x < 3") is True


def test_the_prover_factors_with_large_coefficients():
    problem = lowered("(x : ℝ) (h : x ^ 2 = 10 ^ 20) : x ≤ 10 ^ 10")
    assert prove(problem, budget()).outcome is Outcome.PROVED
