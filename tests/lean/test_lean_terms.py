"""Precedence, casts and numerals. Each text must be read as its fully spelt-out twin."""

import pytest

from checker.lean import Project, read_text
from tests.lean.reading import refusal, statement
from tests.support import CASES

CONTEXT = """
open Finset MeasureTheory ProbabilityTheory Nat
theorem t {α : Type*} [Fintype α] (n m : ℕ) (z : ℤ) (q : ℚ) (i : Fin 3) (x : ℕ → ℕ) (a b c : Prop)
  (s : Finset ℕ) (A : Set ℕ) (μ : Measure α) (κ : Kernel α α) (E F : Set α) (f : α → ℝ) (k : Bool) :
  {} := sorry
"""

TWINS = [
    ("a → b ↔ c", "(a → b) ↔ c"),
    ("a ↔ b → c", "a ↔ (b → c)"),
    ("¬ n = m ∧ a", "(¬ (n = m)) ∧ a"),
    ("-z ^ 2 = -z / 2", "-(z ^ 2) = (-z) / 2"),
    ("n ^ m ^ 2 = 0", "n ^ (m ^ 2) = 0"),
    ("x n ! = n", "x (Nat.factorial n) = n"),
    ("|z - |z| + 1| = 0", "abs (z - abs z + 1) = 0"),
    ("∑ j ∈ s, x j * 2 + 1 = 0", "(Finset.sum s (fun j => x j * 2)) + 1 = 0"),
    ("∑ j ∈ s with 0 < j, j = 0", "∑ j ∈ s.filter (0 < ·), j = 0"),
    ("∑ j < n, j = #s", "∑ j ∈ Finset.Iio n, j = s.card"),
    ("#{j ∈ s | 0 < j} = 0", "(s.filter fun j => 0 < j).card = 0"),
    ("{j ∈ A | 0 < j} = ∅", "setOf (fun j => j ∈ A ∧ 0 < j) = ∅"),
    ("∃ j > n, j ∉ A", "∃ j : ℕ, n < j ∧ ¬ j ∈ A"),
    ("∃ (j : ℕ) (h : 0 < j), a", "∃ j : ℕ, 0 < j ∧ a"),
    ("μ[F|E] = μ Eᶜ", "ProbabilityTheory.cond μ E F = μ (Eᶜ)"),
    ("κ ∘ₘ κ ∘ₘ μ = μ", "(μ.bind ⇑κ).bind ⇑κ = μ"),
    ("∫ y in E, f y + 1 ∂μ = 0", "integral (μ.restrict E) (fun y => f y + 1) = 0"),
    ("f =ᵐ[μ] f", "∀ᵐ y ∂μ, f y = f y"),
    ("n ≡ m [MOD 3]", "Nat.ModEq 3 n m"),
    ("(x <| n + 1) = (n + 1 |>.succ)", "x (n + 1) = Nat.succ (n + 1)"),
    ("n - m = z", "(↑n : ℤ) - (↑m : ℤ) = z"),
    ("(n - m :) = z", "((n - m : ℕ) : ℤ) = z"),
    ("↑(n - m) = z", "((n - m : ℕ) : ℤ) = z"),
    ("↑n - ↑m = 0", "n - m = 0"),
    ("(↑(2 - 3) : ℤ) = z", "(2 : ℤ) - 3 = z"),
    ("(if a then n / 2 else 1) = q", "((if a then n / 2 else 1 : ℕ) : ℚ) = q"),
    ("(if a then n / 2 else 1 : ℚ) = q", "(if a then (n : ℚ) / 2 else 1) = q"),
    ("∑ j ∈ s, x j / 2 = q", "((∑ j ∈ s, x j / 2 : ℕ) : ℚ) = q"),
    ("(∑ j ∈ s, x j / 2 : ℚ) = q", "∑ j ∈ s, (x j : ℚ) / 2 = q"),
    ("q ^ (1 / 2) = q ^ (n - 1)", "q ^ (1 / 2 : ℕ) = q ^ (n - 1 : ℕ)"),
    ("i + 1 = n", "i.val + 1 = n"),
    ("∀ y, q ^ y = 4 → y = z", "∀ y : ℤ, q ^ y = 4 → y = z"),
    ("∀ y, y = n → y = z", "∀ y : ℕ, y = n → (y : ℤ) = z"),
    ("∀ y, y.natAbs = 0 ∧ y = z", "∀ y : ℤ, y.natAbs = 0 ∧ y = z"),
    ("(let y := 1; y - 2) = z", "(1 : ℤ) - 2 = z"),
    ("(match n with | 0 => 1 | _ => m - 2) = z", "(match n with | 0 => 1 | _ => (m : ℤ) - 2) = z"),
    ("(fun (u, v) => u + v) (n, m) = 0", "(fun p : ℕ × ℕ => p.1 + p.2) (n, m) = 0"),
    ("![n, m] = 0", "(fun j : Fin 2 => if j = 0 then n else m) = 0"),
    ("((n, m).1 : ℚ) = q", "(((n, m).1 : ℕ) : ℚ) = q"),
    ("∃ j : Fin n.succ, j = Fin.last n", "∃ j : Fin (n + 1), j = Fin.last n"),
    ("μ[f] = Var[f; μ]", "∫ y, f y ∂μ = variance f μ"),
    ("{2 * j | j ∈ A} = A", "{y | ∃ j ∈ A, 2 * j = y} = A"),
    ("(pure i : PMF _) i = 1", "PMF.pure i i = 1"),
    ("k ∧ a", "k = true ∧ a"),
    ("s = A", "(↑s : Set ℕ) = A"),
    ("q = 0.25e1", "q = 2.5"),
    ("i = ⟨0, by\n    simp [Nat.lt_succ, (· ▸ ·)]⟩", "i = Fin.mk 0 sorry"),
]

REFUSED = [
    ("n < m < 3", "notation <"),
    ("q ^ -1 = q", "notation -"),
    ("q ^ (-1) = q", "negative exponent"),
    ("1 / 2 = 0.5", "Float"),
    ("n / 2 = 0.5", "unknown coercion or instance"),
    ("n - 1 = -1", "operation on this type"),
    ("n ∣ z", "unknown coercion or instance"),
    ("mystery n = 0", "mystery"),
    ("n = by exact 0", "tactic block"),
    ("n = sorry", "sorry"),
    ("a ∧ ∀ β : Sort _, a", "inner type quantifier"),
    ("a ∧ ∀ _ : MeasurableSpace α, a", "inner instance"),
]


@pytest.mark.parametrize(("text", "twin"), TWINS)
def test_reads_as_its_twin(text, twin):
    assert statement(CONTEXT.replace("{}", text)) == statement(CONTEXT.replace("{}", twin))


@pytest.mark.parametrize(("text", "blocker"), REFUSED)
def test_refuses_with_a_blocker_and_a_place(text, blocker):
    declaration = refusal(CONTEXT.replace("{}", text))
    assert declaration.blocker == blocker
    assert declaration.reason.endswith("(text.lean:5)")


def test_scoped_notation_needs_its_namespace():
    assert refusal("theorem t (s : Finset ℕ) : #s = 0 := sorry").blocker == "notation #"


@pytest.mark.parametrize("text", ["0 < 1 / 2", "↑n / 2 * 2 = ↑n", "q ^ (1 / 2) = q"])
def test_printed_text_gets_no_default_type(text):
    source = f"theorem t (n : ℕ) (q : ℚ) : {text} := sorry"
    assert read_text(source)[0].statement
    assert read_text(source, printed=True)[0].blocker == "hidden type"


def test_every_labelled_case_is_read():
    paths = (CASES / f"{name}.lean" for name in ("needles", "probability", "reading", "slips"))
    found = [each for path in paths for each in Project().read(str(path))]
    assert len(found) == 154
    assert [each.reason for each in found if not each.statement] == []


def test_the_refusal_of_a_term_that_is_no_filter_has_its_line():
    source = "\ntheorem t (s : Set ℕ) : ∀ᶠ n in s, n = 0 := sorry"
    assert refusal(source).reason == "only explicit filters are modelled (text.lean:2)"


def test_a_subtype_takes_no_condition_on_its_binder():
    assert "`//`" in refusal("theorem t (x : {x > 0 // x < 3}) : (x : ℕ) > 0 := sorry").reason
