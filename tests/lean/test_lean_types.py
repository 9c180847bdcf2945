"""Inductive types and predicates, structures, and the parts of them that cannot be read."""

import pytest

from checker.logic.definitions import UnreadType
from checker.logic.statement import project_definitions
from tests.lean.reading import closed_theorems, holds, refusal, shown, statement, verdict

TRUE = ("proved", "proved-finite", "tested")

PREDICATES = """
inductive Even : Nat → Prop
  | zero : Even 0
  | step : Even n → Even (n + 2)
inductive Has : α → List α → Prop
  | here : Has a (a :: l)
  | there {a b l} : Has a l → Has a (b :: l)
inductive Star (r : α → α → Prop) : α → α → Prop
  | refl (a) : Star r a a
  | step : r a b → Star r b c → Star r a c
inductive Loop : Nat → Prop | again : Loop n → Loop n
inductive Never : Nat → Prop
mutual
inductive Left : Nat → Prop | zero : Left 0 | succ : Right n → Left (n + 1)
inductive Right : Nat → Prop | succ : Left n → Right (n + 1)
end
inductive Tree | node (children : List Tree)
inductive Thin : Tree → Prop
  | node : l.length < 2 → (∀ t ∈ l, Thin t) → Thin (.node l)
structure Between (n : Nat) : Prop where
  low : 2 < n
  high : n < 5
structure Four (n : Nat) : Prop extends Between n where
  even : n % 2 = 0
"""

MODELS = """
structure Frame where
  W : Type
  R : W → W → Prop
structure Pointed where
  frame : Frame
  here : frame.W
def Frame.Reflexive (F : Frame) : Prop := ∀ w : F.W, F.R w w
def Frame.flip (F : Frame) : Frame := { F with R := fun a b => F.R b a }
def line : Frame := ⟨Nat, (· < ·)⟩
"""

FAMILIES = """
inductive Vec (α : Type) : Nat → Type
  | nil : Vec α 0
  | cons : α → Vec α n → Vec α (n + 1)
def Vec.toList : Vec α n → List α | .nil => [] | .cons a v => a :: v.toList
"""


@pytest.mark.parametrize(("definitions", "claim"), [*closed_theorems("types")])
def test_a_value_is_the_one_that_lean_gives(definitions, claim):
    assert holds(f"{definitions}\ntheorem t : {claim} := sorry")


@pytest.mark.parametrize(
    ("definitions", "claim", "is_true"),
    [
        (PREDICATES, ": Even 4 ∧ ¬ Even 3", True),
        (PREDICATES, "(n : Nat) (h : Even n) : n < 6", False),
        (PREDICATES, "(l : List Nat) : Has 1 l ↔ 1 ∈ l", True),
        (PREDICATES, ": Star (fun a b : Fin 3 => b = a + 1) 2 1", True),
        (PREDICATES, ": Loop 0", False),
        (PREDICATES, ": ¬ Never 0", True),
        (PREDICATES, ": Left 2 ∧ Right 3 ∧ ¬ Right 2", True),
        (PREDICATES, "(t : Tree) : Thin t", False),
        (PREDICATES, "(n : Nat) : Four n ↔ n = 4", True),
        (MODELS, "(F : Frame) : F.Reflexive", False),
        (MODELS, "(F : Frame) (h : F.Reflexive) : F.flip.Reflexive", True),
        (MODELS, "(P : Pointed) : P.frame.R P.here P.here", False),
        (MODELS, ": line.Reflexive", False),
        (FAMILIES, "(v : Vec Bool 3) : v.toList.length = 3", True),
        (FAMILIES, "(v : Vec Nat 5) : v.toList.sum < 9", False),
        (FAMILIES, "(v : Vec Bool 2) : v.toList.reverse = v.toList", False),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_verdict(definitions, claim, is_true):
    found = verdict(f"{definitions}\ntheorem t {claim} := sorry", is_sorry=True)
    assert found in TRUE if is_true else found == "refuted"


def test_a_structure_with_a_type_field_binds_the_type():
    found = statement(f"{MODELS}\ntheorem t (F : Frame) : F.Reflexive := sorry")
    assert [each.name for each in found.types] == ["F.W"]


@pytest.mark.parametrize(
    "claim",
    [
        ": ∃ F : Frame, F.Reflexive",
        ": ¬ ∀ F : Frame, F.Reflexive",
        "(F G : Frame) : F = G",
        "(l : List Frame) : line ∈ l",
    ],
)
def test_a_type_field_is_not_chosen_once_for_many_values(claim):
    assert refusal(f"{MODELS}\ntheorem t {claim} := sorry")


def test_an_instance_at_a_type_field_is_not_overlooked():
    source = f"""{MODELS}
instance : Add line.W := ⟨Nat.mul⟩
theorem t (a : line.W) : a + a = a := sorry"""
    assert refusal(source)


def test_an_instance_field_is_a_hypothesis_on_the_type():
    source = """
        import Mathlib
        structure Times where
          T : Type
          [order : LinearOrder T]
          now : T
        attribute [instance] Times.order
        theorem t (S : Times) (t : S.T) : t ≤ S.now ∨ S.now ≤ t := sorry
    """
    assert verdict(source) in TRUE


@pytest.mark.parametrize(
    "declaration",
    [
        "structure S where\n  n : Nat\n  x : Mystery",
        "structure S where\n  n : Nat\n  h : mystery n = 0",
        "structure S where\n  n : Nat\n  h : IsMysterious n",
        "structure S where\n  n : Nat\n  x : Nat ⟶ Nat",
    ],
)
def test_no_value_is_made_up_for_a_structure_with_an_unread_field(declaration):
    """The field may rule out every value, or just those that would refute."""
    assert verdict(f"{declaration}\ntheorem t (s : S) : s.n = 0 := sorry") not in ("refuted", *TRUE)
    assert verdict(f"{declaration}\ntheorem t (s : S) : s.n < s.n + 1 := sorry") != "refuted"


def test_a_rule_that_cannot_be_read_leaves_the_others():
    rules = "inductive P : Nat → Prop | zero : P 0 | other : Mystery n → P n"
    assert verdict(f"{rules}\ntheorem t : P 0 := sorry") in TRUE
    assert verdict(f"{rules}\ntheorem t : P 1 := sorry") not in ("refuted", *TRUE)


def test_a_predicate_inside_another_constant_is_not_taken_to_be_positive():
    source = """
        def Unless (p : Prop) : Prop := ¬ p
        inductive P : Nat → Prop | odd : Unless (P 0) → P 0
        theorem t : P 0 := sorry
    """
    assert verdict(source) not in ("refuted", *TRUE)


@pytest.mark.parametrize("keyword", ["opaque", "axiom"])
def test_nothing_is_known_of_a_type_with_no_definition(keyword):
    source = f"{keyword} E : Type\ntheorem t (a b : E) : a = b := sorry"
    assert isinstance(project_definitions(*statement(source).roots)[0], UnreadType)
    assert verdict(source) not in ("refuted", *TRUE)


def test_unread_text_that_may_take_a_variable_is_refused():
    source = """
        variable (R : Type)
        structure S where
          x : Nat ⟶[R] Nat
        theorem t (s : S Nat) : s = s := sorry
    """
    assert refusal(source).blocker == "variable in unread text"


def test_a_type_is_not_computed_from_a_variable():
    source = """
        def Pick : Bool → Type | true => Nat | false => Int
        theorem t (b : Bool) (x : Pick b) : x = x := sorry
    """
    assert refusal(source).blocker == "dependent type"


def test_unhygienic_notation_may_name_the_predicate_being_declared():
    source = """
        set_option hygiene false in
        infix:50 " ~> " => Step
        inductive Step : Nat → Nat → Prop | down : n + 1 ~> n
        theorem t : 3 ~> 2 ∧ ¬ 2 ~> 3 := sorry
    """
    assert holds(source)


def test_a_type_that_cannot_be_read_costs_only_what_inspects_it():
    source = """
        def Table : Type := Mystery Nat
        def count (_ : Table) (n : Nat) : Nat := n + 1
        theorem t (table : Table) : count table 1 = 2 := sorry
    """
    assert verdict(source) in TRUE


def test_a_synonym_of_a_computed_type_is_computed_too():
    source = """
        def Pick : Bool → Type | true => Nat | false => Int
        abbrev Picks (b : Bool) := Nat → Pick b
        theorem t (f : Picks false) : f 0 = f 0 := sorry
    """
    assert "ℕ → ℤ" in shown(source)


def test_the_name_of_a_field_may_hold_a_space():
    source = "structure S where\n  («a b» c : Nat)\ntheorem t (s : S) : s.«a b» = s.c := sorry"
    assert shown(source).endswith("s.«a b» = s.c")
