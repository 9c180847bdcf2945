"""Permutations are counted and searched without going through pairs of functions."""

import pytest

from checker.engines.evaluate import Assignment, evaluate
from tests.lean.reading import statement


@pytest.mark.parametrize(
    "claim",
    [
        "Fintype.card (Equiv.Perm (Fin 5)) = 120",
        "Fintype.card (Fin 3 ≃ Fin 4) = 0",
        "Fintype.card (Fin 2 × Bool ≃ Fin 4) = 24",
        "Fintype.card (Fin 0 ≃ Empty) = 1",
        "Fintype.card {σ : Equiv.Perm (Fin 5) // ∀ i, σ i ≠ i} = 44",
        "Nat.card {σ : Equiv.Perm (Fin 9) // ∀ i, (σ i).val ≤ i + 1 ∧ i.val ≤ σ i + 1} = 55",
        "Nat.card {σ : Equiv.Perm (Fin 9) // (∀ i, 1 < i → σ i = i) ∧ σ.symm 0 = 1} = 1",
        "∃ σ : Equiv.Perm (Fin 30), ∀ i, σ i ≠ i",
        "∀ σ : Equiv.Perm (Fin 4), ∀ i, σ.symm (σ i) = i",
    ],
)
def test_a_true_claim(claim):
    closed = statement(f"theorem t : True ∧ ({claim}) := sorry").conclusion
    assert evaluate(closed, Assignment()) is True
