"""Section variables, name lookup, and a project's own notation and instances."""

import pytest

from tests.lean.reading import last, reached, refusal, shown, statement

VARIABLES = "variable {α β : Type*} [Fintype α] [Nonempty β] (n : ℕ) (h : 0 < n) [NeZero n]\n"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("theorem t : n = n", "(n : ℕ) [NeZero n] : n = n"),
        ("theorem t (a : α) : a = a", "{α : Type*} [Fintype α] (a : α) : a = a"),
        ("omit [Fintype α] in theorem t (a : α) : a = a", "{α : Type*} (a : α) : a = a"),
        ("omit [NeZero n]\ninclude h\ntheorem t : True", "(n : ℕ) (h : 0 < n) : True"),
        ("include h in theorem s : True := sorry\ntheorem t : True", ": True"),
        ("section\ninclude h\nend\ntheorem t : True", ": True"),
        ("theorem t : ∀ n : ℤ, n = n", "(n : ℤ) : n = n"),
        (
            "include h\ntheorem t (n : ℤ) : n = n",
            "(n_1 : ℕ) (h : 0 < n_1) [NeZero n_1] (n : ℤ) : n = n",
        ),
        ("variable {n}\ntheorem t : n = n", "{n : ℕ} [NeZero n] : n = n"),
        ("variable {k} (g : k < (3 : ℤ))\ntheorem t : k = k", "{k : ℤ} : k = k"),
        (
            "variable [Finite γ]\ntheorem t (c : γ) : c = c",
            "{γ : Type*} [Finite γ] (c : γ) : c = c",
        ),
        (
            "variable {m : MeasurableSpace α}\ntheorem t : Finite α",
            "{α : Type*} [Fintype α] : Finite α",
        ),
        (
            "variable {m : MeasurableSpace α}\ntheorem t (s : Set α) : MeasurableSet s",
            "{α : Type*} [Fintype α] [m : MeasurableSpace α] (s : Set α) : MeasurableSet s",
        ),
        ("variable (w : Unknown)\ntheorem t : True", ": True"),
        ("theorem t : k + 0 = k", "{k : ℕ} : k + 0 = k"),
    ],
)
def test_variables_taken(source, expected):
    assert shown(f"{VARIABLES}{source} := by simp [h]") == expected


def test_an_instance_is_taken_though_its_bound_name_is_a_variable():
    source = "variable (i : ℕ) (f : ℕ → ℕ) [∀ i, NeZero (f i)]\ntheorem t : f 0 = 1 := sorry"
    assert len(statement(source).hypotheses) == 1


@pytest.mark.parametrize(
    ("source", "blocker"),
    [
        ("variable [Mystery α]\ntheorem t (a : α) : a = a", "Mystery"),
        ("variable [α ⊛ α]\ntheorem t (a : α) : a = a", "notation ⊛"),
        ("omit [Finite α] in theorem t : True", "include or omit"),
        ("theorem t (g : Fin n → ℕ) : g ⟨0, by omega⟩ = 0", "variable in tactic block"),
        ("set_option autoImplicit false\ntheorem t : k = 0", "k"),
        ("open RCLike\ntheorem t : I * I = -1", "I"),
        ("theorem t [Add ℕ] : n + n = n", "second instance"),
        ("theorem t [MeasurableSpace β] (m : MeasurableSpace β) : True", "second instance"),
        ("macro_rules | `($x ^ $y) => `($x * $y)\ntheorem t : n ^ 1 = n", "notation ^"),
        ('macro "two" : term => `(2)\ntheorem t (two : ℕ) : True', "notation two"),
        ('infixl:70 " |> " => Nat.mul\ntheorem t : (n |> n) = n', "notation |>"),
        ('notation:max "⟪" x "⟫" => mystery x\ntheorem t : ⟪n⟫ = n', "mystery"),
    ],
)
def test_nothing_is_dropped_or_guessed(source, blocker):
    assert refusal(f"{VARIABLES}{source} := sorry").blocker == blocker


def test_a_passed_proof_is_structural():
    source = "theorem t (n : ℕ) (h : 0 < n) (g : 1 < n) : (⟨0, h⟩ : Fin n).val = 0 := rfl"
    assert [each.structural for each in statement(source).hypotheses] == [True, False]


NAMES = """
def f := 0
namespace A
def f := 1
protected def g := 2
def k (a : Bool) := a
end A
namespace B
def g := 3
def k (a : ℕ) := a
end B
"""


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("theorem t : f = 0", "f"),
        ("namespace A.Inner\ntheorem t : f = 0", "A.f"),
        ("namespace A\ntheorem t : _root_.f = 0", "f"),
        ("theorem A.t : f = 0", "A.f"),
        ("namespace A\ntheorem _root_.t : f = 0", "A.f"),
        ("open A B\ntheorem t : g = 0", "B.g"),
        ("open A B\ntheorem t : k 0 = 0", "B.k"),
        ("open A hiding f\ntheorem t : f = 0", "f"),
        ("open _root_.B (g)\ntheorem t : g = 0", "B.g"),
        ("open A in\ntheorem s : True := by open A in trivial\ntheorem t : f = 0", "f"),
        ("export B (g)\ntheorem t : g = 0", "B.g"),
        ("def Nat.choose (a b : ℕ) := a\ntheorem t (n : ℕ) : n.choose 1 = 0", "_root_.Nat.choose"),
        ("def B.abs (a : ℤ) := a\nopen B\ntheorem t : abs 1 = 0", "B.abs"),
        ('notation "one" => f\nnamespace A\ntheorem t : one = 0', "f"),
    ],
)
def test_name_lookup(source, name):
    assert reached(f"{NAMES}{source} := sorry") == [name]


def test_an_ambiguous_name_is_refused():
    assert refusal(f"{NAMES}open A\ntheorem t : f = 0 := sorry").blocker == "ambiguous name"


def test_a_later_definition_is_not_seen():
    assert reached("theorem t (z : ℤ) : abs z = z := sorry\ndef abs (z : ℤ) := z") == []


@pytest.mark.parametrize(
    ("notation", "text", "twin"),
    [
        ('infixr:60 " ⊖ " => Nat.sub', "n ⊖ n ⊖ 1 + 1 = 0", "Nat.sub n (Nat.sub n (1 + 1)) = 0"),
        ('local infixl:65 " + " => Nat.mul', "n + 2 = 0", "Nat.mul n 2 = 0"),
        ('notation "ℝ" => ℕ', "(1 / 2 : ℝ) = 0", "(1 / 2 : ℕ) = 0"),
        ('notation:max a "!" => a - 1', "n ! = (0 : ℤ)", "n - 1 = (0 : ℤ)"),
        ('notation "all" p:max => ∀ n : ℕ, n = p', "¬ all n", "¬ ∀ k : ℕ, k = n"),
        ('section\nlocal infixl:65 " + " => Nat.mul\nend', "n + 2 = 0", "n + 2 = 0"),
        ('namespace A\nscoped infixl:65 " + " => Nat.mul\nend A', "n + 2 = 0", "n + 2 = 0"),
    ],
)
def test_own_notation(notation, text, twin):
    theorem = "theorem t (n : ℕ) : {} := sorry"
    assert statement(f"{notation}\n{theorem.format(text)}") == statement(theorem.format(twin))


def test_names_of_theorems():
    assert last("namespace A\nprivate lemma B.c : True := trivial").name == "A.B.c"
    assert (
        last("namespace A\nexample : True := trivial\nexample : True := trivial").name
        == "A.example_2"
    )
