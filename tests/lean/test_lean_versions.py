"""Terms whose meaning depends on the project's `lean-toolchain`."""

import pytest

from checker.lean import MemoryFiles, Project
from tests.lean.reading import holds

HEADER = "import Mathlib\ndef i : Fin 3 := 2\ndef k : ℕ := 4\ndef at3 (j : Fin 3) : ℕ := j\n"


def read(version, claim):
    files = {
        "lakefile.toml": 'name = "a"',
        "lean-toolchain": f"leanprover/lean4:{version}\n",
        "A.lean": f"{HEADER}theorem t {claim} := sorry",
    }
    project = Project(MemoryFiles({path: text.encode() for path, text in files.items()}))
    assert "lean-toolchain" in project.dependencies("A.lean")
    return project.read("A.lean")[0]


@pytest.mark.parametrize(
    ("version", "claim", "truth"),
    [
        ("v4.15.0", ": i < k", False),
        ("nightly-2024-03-01", ": i < k", False),
        ("v4.15.0", ": k > i ∧ i.val < k ∧ at3 k = 1 ∧ at3 (3 : Fin 4) = 0", True),
        ("v4.21.0", ": i < k", True),
        ("v4.10.0", ": {j ∈ Finset.range 5 | Even j}.ncard = 3", True),
        ("stable", ": i < k", True),
        ("v4.15.0", ": (2 : ℚ) ^ (1 / 2) = 1", True),
    ],
)
def test_a_term_means_what_that_version_makes_of_it(version, claim, truth):
    assert holds(read(version, claim)) is truth


def test_only_a_fin_that_is_known_to_have_a_value_takes_a_cast():
    assert holds(read("v4.15.0", "(n : ℕ) (j : Fin n) : j < n"))
    assert not holds(read("v4.15.0", "(n : ℕ) [NeZero n] (j : Fin n) : j < n"))
    assert not holds(f"{HEADER}open Fin.NatCast in\ntheorem t : i < k := sorry")


@pytest.mark.parametrize(
    ("version", "claim"),
    [
        ("v4.21.0-rc3", ": i < k"),
        ("v4.15.0", "(z : ℤ) : i < z"),
        ("v4.15.0", "(j : Fin (Nat.fib k)) : j < k"),
        ("nightly-2023-06-10", ": (4 : ℝ) ^ (1 / 2) = 2"),
    ],
)
def test_what_depends_on_more_is_refused(version, claim):
    assert read(version, claim).statement is None
