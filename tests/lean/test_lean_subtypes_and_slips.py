"""Sets as types, plain macros, and the names that Lean binds where an author has slipped."""

import pytest

from tests.lean.reading import holds, last, refusal, shown

POSITIVE = "abbrev P := {x : ℚ // 0 < x}\ndef two : P := ⟨2, by simp⟩\n"
HALF = "def Twice (n : ℕ) := Even n\ndef Twice.half {n : ℕ} (_ : Twice n) (k : ℕ) := n / 2 + k\n"
ABOVE = "theorem above (n : ℕ) : ∃ k, n < k * k := sorry\n"
LENGTH = 'macro:max atomic("|" noWs) a:term noWs "|ₗ" : term => `(List.length $a)\n'


@pytest.mark.parametrize(
    ("before", "claim"),
    [
        ("", "Fintype.card (Set.Icc 1 3) = 3"),
        # Nothing tells the type of the numerals, since a coercion does not: they are in ℕ.
        ("", "∀ x : Set.Icc 0 1, (x : ℝ) = 0 ∨ (x : ℝ) = 1"),
        ("", "∃ x : Finset.Icc 0 1, x.val - 1 = (-1 : ℤ)"),
        ("", "∑ i ∈ (Set.Icc 1 3 : Set ℕ), i = 6"),
        ("", "({m < 5 | Even m} : Finset ℕ).card = 3"),
        ("open Set Finset", "(1 / 2 : ℝ) ∈ Icc (0 : ℝ) 1"),
        (POSITIVE, "(two * two + 1).val = 5 ∧ (two⁻¹ / two ^ 2).val = 1 / 8"),
        ("", "((1 : Set.Icc (0 : ℚ) 1) * 0).val = 0"),
        ("", "(3 : ℕ+).1 = 3"),
        (HALF, "∃ h : Twice 6, h.half 1 = 4 ∧ (h.half 0).succ = 4"),
        ("", "∑ i : Finset.Icc 1 3, i.1 = 6 ∧ ∏ i : Set.Ico (-2 : ℤ) 0, i.1 = 2"),
        ("", "Fintype.card (Equiv.Perm (Finset.Icc 1 3)) = 6 ∧ IsEmpty (Set.Icc 3 1)"),
        ("", "∀ n < 4, ∀ f : Set.Icc 1 n → Bool, ∑ i, (if f i then 1 else 0) ≤ n"),
        ("", "¬ Finite {n : ℕ // 0 < n} ∧ ∃ x : Set.Icc (0 : ℚ) 1, x.1 * 2 = 1"),
        (ABOVE, "Nat.find (above 7) = 3 ∧ Nat.find (show ∃ k, 4 < k from ⟨5, by simp⟩) = 5"),
        ("theorem small (n : Fin 2) : n.val < 2 := n.2", "type_of% small"),
        ("def v (f : Fin (2 ^ 2) → ℕ) := f 3", "v ![1, 2, 3, 4] = 4"),
        ("", "Finset.sort (· ≥ ·) {1, 2} = [2, 1] ∧ [[1], [2]].join.get? 1 = some 2"),
        ("def A.List.join (_ : List (List ℕ)) := 7\nopen A", "[[1]].join = 7"),
        (LENGTH, "|[5, 6]|ₗ = 2 ∧ |(-3 : ℤ)| = 3 ∧ 1 ∈ {x | x = 1}"),
        ('def a := 5\nmacro:65 "plus " a:term:66 : term => `($a + a)', "(plus 1) = 6"),
        ('postfix:100 "++" => Nat.succ', "0++ = 1 ∧ [1] ++ [2] = [1, 2]"),
        ('syntax status := &"solved" <|> &"done"\ndef solved := 1', "solved = 1"),
    ],
)
def test_it_is_read_as_lean_reads_it(before, claim):
    assert holds(f"import Mathlib\n{before}\ntheorem t : {claim} := sorry")


@pytest.mark.parametrize(
    ("before", "claim"),
    [
        (POSITIVE, "two - two = two"),
        ("theorem above {m : ℕ} (n : ℕ) : ∃ k, n < k + m := sorry", "Nat.find (above 7) = 8"),
        ("abbrev P := {x : ℚ // 1 < x}", "∀ x : P, x * x = x"),
        ('macro "all " xs:term,* : term => `([$xs,*])', "(all 1, 2) = [1, 2]"),
        ('macro "lit " n:num : term => `($n)', "(lit 1) = 1"),
        ('macro f:term noWs "⟦" a:term "⟧" : term => `($f $a)', "Nat.succ⟦1⟧ = 2"),
        (f"{LENGTH}macro_rules | `(|$a|ₗ) => `(0)", "|[1]|ₗ = 1"),
    ],
)
def test_anything_more_is_refused(before, claim):
    refusal(f"import Mathlib\n{before}\ntheorem t : {claim} := sorry")


def test_a_factorial_with_no_space_is_a_new_variable():
    source = "import Mathlib\nopen Nat\n{}theorem t (n : ℕ) : n ≤ n! := sorry"
    assert not holds(source.format(""))
    refusal(source.format("set_option relaxedAutoImplicit false\n"))


def test_a_misspelt_definition_is_a_new_variable():
    source = "import Mathlib\n{}theorem t (double : ℕ → ℕ) (h : {} = {}) : double 1 = 2 := sorry"
    assert "duoble" in shown(source.format("open BigOperators\n", "duoble", "fun n : ℕ => 2 * n"))
    assert not last(source.format("", "duoble", "double")).statement
    assert not last(source.format("open Nat\n", "uniformBell", "fun n : ℕ => n")).statement
