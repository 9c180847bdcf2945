"""Less common ways to write a statement read as the plain way does."""

import pytest

from checker.lean import read_text
from tests.lean.reading import reached, refusal, shown, statement, unread

CONTEXT = """
open MeasureTheory ProbabilityTheory Function
variable (n : ℕ) (x : ℝ) (s : Finset ℕ) (μ : Measure Bool) (X : Bool → ℕ) (p : PMF Bool)
namespace A
def f (k : ℕ) := k + 1
end A
abbrev N := 3
"""


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("∀ᵉ (a > 0) (b ∈ s), a < b", "∀ a > 0, ∀ b ∈ s, a < b"),
        ("∑ i ∈ s with h : i < 2, i = 0", "∑ i ∈ s with i < 2, i = 0"),
        ("@Eq ℤ (1 - 2) 0", "(1 - 2 : ℤ) = 0"),
        ("@Finset.univ (Fin 2) _ = {0}", "(Finset.univ : Finset (Fin 2)) = {0}"),
        ("open A in f 1 = 2", "A.f 1 = 2"),
        ("@A.f 1 = 2", "A.f 1 = 2"),
        ("({ val := 0, isLt := by simp } : Fin 1) = 0", "(⟨0, by simp⟩ : Fin 1) = 0"),
        ("p.1 true = 1", "p true = 1"),
        ("n.cast = x", "n = x"),
        ("p.bind pure = p", "p.bind (fun b => PMF.pure b) = p"),
        ("x = 2. ", "x = 2"),
        ("μ[|X ← 1] = μ", "cond μ (X ⁻¹' {1}) = μ"),
        ("X <$> p = p.map X", "p.map X = p.map X"),
        ("Pairwise (Ne on X)", "Pairwise (Function.onFun Ne X)"),
        ("∀ i : Fin (2 * N), i = 0", "∀ i : Fin 6, i = 0"),
        ("letI := Classical.decEq ℕ; n = 0", "n = 0"),
        ("n matches 0 | 1", "(match n with | 0 | 1 => true | _ => false : Bool)"),
    ],
)
def test_same_reading(written, plain):
    first, second = (
        statement(f"{CONTEXT}theorem t : {each} := sorry") for each in (written, plain)
    )
    assert first == second


def test_renaming_opens_the_new_name_only():
    source = f"{CONTEXT}open A renaming f → next\ntheorem t : "
    assert reached(source + "next 1 = 2 := rfl") == ["A.f"]
    assert refusal(source + "f 1 = 2 := rfl").blocker == "f"


def test_a_bar_that_starts_no_alternative_does_not_end_the_statement():
    assert refusal("theorem t (n : ℕ) : n = 2 | n := sorry").blocker == "notation |"


def test_a_keyword_inside_a_quoted_name_starts_no_command():
    (declaration,) = read_text("theorem «a theorem to end» : True := trivial")
    assert declaration.statement


def test_a_definition_is_never_taken_for_the_library_constant_of_its_name():
    source = "def Nat.succ (n : ℕ) := n\ntheorem t (i : Fin (Nat.succ 2)) : i = i := rfl"
    assert shown(source) == "(i : Fin (_root_.Nat.succ 2)) : i = i"


def test_notation_may_redefine_one_bracket_of_several():
    source = 'notation:max "‖" x "‖" => x + 1\ntheorem t (x : ℝ) : ‖x‖ = ‖x‖₊ := sorry'
    assert ": x + 1 = " in shown(source)


HYPOTHESIS = "variable (n : ℕ) (h : 0 < n)\nexample : n ≠ 0 := "


def test_an_example_takes_the_hypotheses_that_its_proof_uses():
    assert shown(HYPOTHESIS + "h.ne'") == "(n : ℕ) (h : 0 < n) : n ≠ 0"
    assert shown(HYPOTHESIS + "by sorry") == "(n : ℕ) : n ≠ 0"
    assert refusal(HYPOTHESIS + "by omega").blocker == "variable in tactic block"


@pytest.mark.parametrize(
    "definition",
    [
        "def d : (n : ℕ) → 0 < n → ℕ := fun k _ => k - 1",
        "def d : ∀ n : ℕ, 0 < n → ℕ\n  | k, _ => k - 1",
    ],
)
def test_a_definition_takes_a_proof_after_its_colon(definition):
    claim = "\ntheorem t (h : 0 < 2) : d 2 h = 1 := rfl"
    assert statement(definition + claim) == statement("def d (n : ℕ) (_ : 0 < n) := n - 1" + claim)


def test_refine_gives_the_value_only_if_its_holes_are_proofs():
    source = "def d : Fin 2 := by\n  refine ⟨{}, ?_⟩\n  simp\ntheorem t : d = 1 := rfl"
    assert reached(source.format("1")) == ["d"]
    assert unread(source.format("?_"))


def test_a_pattern_variable_takes_no_section_variable():
    source = """
        variable (n k : ℕ) [NeZero n] (h : match k with | 0 => True | n + 1 => n = 0)
        include h
        theorem t : k < 2 := sorry
    """
    assert "NeZero" not in shown(source)


def test_a_tactic_block_in_a_definition_may_take_a_section_hypothesis():
    source = """
        variable (k : ℕ) (hk : k < 3)
        def d (m : ℕ) : Fin (m + 3) := ⟨k, by omega⟩
        theorem t : (d k hk 1).val < 3 := hk
    """
    assert shown(source) == "(k : ℕ) (hk : k < 3) : (d k 1).val < 3"
