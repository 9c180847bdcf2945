"""A dependent function is read where a hypothesis defines it, and nowhere else."""

import pytest

from tests.lean.reading import verdict

FAMILY = "(D : (n : ℕ) → Matrix (Fin n) (Fin n) ℤ)"


@pytest.mark.parametrize(
    ("signature", "expected"),
    [
        ("(h : ∀ n i j, D n i j = i.val + 2 * j.val) : D 2 0 1 = 2", "proved"),
        ("(h : ∀ n j i, D n i j = i.val + 2 * j.val) : D 2 1 0 = 2", "refuted"),
        ("(c : ℤ) (h : D = fun n => Matrix.of fun _ _ => c) : D 1 0 0 = 0", "refuted"),
        ("(h : ∀ n i, D n i i = 0) : D 2 0 1 = 0", "unsupported"),
        ("(h : ∀ n > 1, D n = 0) : D 1 = 0", "unsupported"),
        ("(h : ∀ n, D n = -D n) : D 1 = 0", "unsupported"),
        ("(h : ∀ n (k : ℤ) i j, D n i j = k) : D 1 = 0", "unsupported"),
    ],
)
def test_a_family_of_matrices(signature, expected):
    assert verdict(f"import Mathlib\nexample {FAMILY} {signature} := sorry") == expected
