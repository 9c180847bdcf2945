"""The prelude as a part of the library. Its values are tested in `tests/oracle/prelude`."""

import pickle
import re
import subprocess
import sys

import pytest

from checker.lean.elaborate import library
from checker.lean.project import prelude
from checker.lean.project.outliner import outline
from checker.library import CONSTANTS, TYPES
from checker.logic.binding import walk
from checker.logic.definitions import Definition, Origin
from checker.logic.terms import Call, Unread
from tests.lean.reading import holds, reached, refusal, shown, statement, verdict
from tests.support import ROOT


def test_the_index_has_each_declaration_once():
    outlines = (outline("", x.read_text(encoding="utf-8")) for x in prelude.FOLDER.glob("*.lean"))
    declared = [entry.name for module in outlines for entry in module.declared]
    assert sorted(declared) == sorted(prelude.index())
    assert not prelude.index().keys() & {*CONSTANTS, *TYPES}


def test_every_declaration_is_read_as_the_librarys():
    for name, listed in prelude.index().items():
        constant = library.find(name)
        use = constant.make([each.var for each in constant.parameters if each.var])
        if isinstance(use, Call):
            assert (use.definition.name, use.definition.origin) == (
                re.sub("[«»]", "", name),
                Origin.LIBRARY,
            )
            assert isinstance(use.definition.body, Unread) == (listed.keyword == "opaque"), name


def test_only_what_is_used_is_outlined():
    program = """
from checker.lean import read_text
from checker.lean.project.prelude import GRAPH
read_text("theorem t (n : Nat) : n ≤ n + 1 := sorry")
print(list(GRAPH.declared))
read_text("theorem t (l : List Nat) : l.map id = l := sorry")
print(list(GRAPH.declared))
"""
    run = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout.split() == ["[]", "['List.map']"], run.stderr


def test_a_statement_survives_pickling():
    read = statement("theorem t (l : List Nat) : l.mergeSort.toArray.size = l.length := sorry")
    copy = pickle.loads(pickle.dumps(read))
    assert copy.roots == read.roots
    assert all(isinstance(x.definition, Definition) for x in walk(*copy.roots) if type(x) is Call)


def test_a_project_may_declare_a_name_of_the_prelude():
    source = "def List.dedup (l : List Nat) := l\ntheorem t : [1, 1].dedup = [1, 1] := sorry"
    assert reached(source) == ["_root_.List.dedup"]
    assert holds(source)


def test_the_prelude_sees_nothing_of_a_project():
    assert holds("""
        def List.dedup (l : List Nat) := l
        theorem t : (Multiset.ofList [1, 1]).dedup.card = 1 := sorry
        """)


def test_a_protected_name_is_not_opened():
    assert holds("open List in theorem t : max 1 2 = length [0, 0] := sorry")


def test_a_private_name_is_not_known():
    assert refusal("theorem t : [1].without 1 = [] := sorry").blocker == "List.without"


def test_named_and_spelled_out_arguments():
    assert holds(
        "theorem t : [1, 2].foldl (init := 1) (· + ·) = @List.length Nat [0, 0, 0, 0] := sorry"
    )


def test_a_default_order_is_that_of_the_place_of_use():
    assert holds("""
        structure Down where n : Nat
        instance : LE Down := ⟨fun a b => b.n ≤ a.n⟩
        theorem t : ([⟨1⟩, ⟨2⟩] : List Down).mergeSort.map (·.n) = [2, 1] := sorry
        """)


@pytest.mark.parametrize("order", ["[0, 1]", "[1, 0]"])
def test_an_unspecified_value_settles_nothing(order):
    source = f"theorem t : (Finset.range 2).toList = {order} := sorry"
    assert verdict(source) not in ("proved", "refuted")


def test_a_hypothesis_tells_the_predicate_of_a_search():
    assert holds("theorem t (h : ∃ n : Fin 3, 1 < n) : Classical.choose h = 2 ∨ True := sorry")
    assert "Nat.find" in shown("theorem t (h : ∃ n, 2 < n) : Nat.find h = 3 := sorry")


def test_slices_are_tested_by_their_characters():
    assert holds('theorem t : ("ab".take 1 == "ca".drop 1) ∧ "ab".take 1 ≠ "ca".drop 1 := sorry')


def test_the_subtraction_of_a_group_with_a_top_is_not_read():
    assert verdict("theorem t : (1 : WithTop ℝ) - ⊤ = ⊤ := sorry") == "unsupported"


def test_a_function_of_a_proof_is_one_on_a_subtype():
    read = shown(
        "theorem t (f : (i : Nat) → Bool → i < 2 → Nat) (h : 1 < 2) : f 1 true h = 0 := sorry"
    )
    assert "(f : {x : ℕ × Bool // x.1 < 2} → ℕ)" in read


@pytest.mark.parametrize(
    ("claim", "is_true"),
    [
        ("(f g : (b : Bool) → b = true → Bool) (h : f true rfl = g true rfl) : f = g", True),
        ("(f g : (b : Bool) → b = b → Bool) (h : f true rfl = g true rfl) : f = g", False),
        ("(f : False → Empty) : False", False),
        ("(o : Option Bool) (f : (a : Bool) → o = some a → Option Bool) : o.pbind f = none", False),
    ],
)
def test_functions_of_proofs(claim, is_true):
    assert holds(f"theorem t {claim} := sorry") == is_true


@pytest.mark.parametrize(
    "claim",
    [
        "(a : Lex (Fin 2 → ℕ)) (f : Fin 2 → ℕ) : a ≤ f",
        "(a b : ℕ ×ₗ ℕ) (h : a.1 = b.1) : a = b",
        ": (⟨1, 5⟩ : ℕ ×ₗ ℕ) ≤ ⟨2, 0⟩",
        "(a : (ℕ × ℕ)ᵒᵈ) : (match a with | ⟨x, _⟩ => x) = 0",
        "(a b : ℕ) : (a : ℕᵒᵈ) ≤ (b : ℕᵒᵈ)",
    ],
)
def test_a_type_is_not_taken_for_its_copy_with_another_order(claim):
    assert verdict(f"import Mathlib\ntheorem t {claim} := sorry") == "unsupported"


def test_a_choice_is_known_only_where_it_is_unique():
    source = """
        import Mathlib
        def pick (p : Fin 3 → Prop) : Option (Fin 3) :=
          if h : {} x, p x then some h.choose else none
        theorem t : pick (· = 1) = some {} := sorry"""
    assert holds(source.format("∃!", 1))
    assert not holds(source.format("∃!", 2))
    assert verdict(source.format("∃", 1).replace("· = 1", "0 < ·")) not in ("proved", "refuted")


def test_a_set_may_be_a_member_of_a_list_of_predicates():
    source = "theorem t (s : Set Bool) (l : List (Bool → Prop)) : s ∈ {} := sorry"
    assert holds(source.format("(s :: l : List (Bool → Prop))"))
    assert not holds(source.format("l"))


def test_a_relation_between_two_types_may_be_decidable():
    assert holds("theorem t (r : ℕ → Bool → Prop) [DecidableRel r] : r = r := sorry")


def test_a_class_of_leans_hides_only_its_own_names():
    source = "import Mathlib\nnamespace Complement\ntheorem t : none ≠ some 1 := sorry"
    assert holds(source)
