"""Statements that are generic in an algebraic structure or an order."""

import pytest

from checker.engines.evaluate.machine import Machine
from checker.engines.evidence import Budget, Outcome
from checker.engines.lowering import lower
from checker.engines.search import sample
from checker.engines.symbolic import first_order
from checker.judge.algebraic.small_models import models_of
from checker.judge.check import check_statement
from checker.judge.settings import Settings
from checker.judge.structures import Structure
from checker.judge.verdict import Verdict
from checker.library import lookup
from checker.library.mathlib.algebra import CLASSES
from checker.library.mathlib.generics import α
from checker.logic.binding import substitute
from checker.logic.statement import Statement
from tests.lean.reading import statement, verdict


def read(signature):
    return statement(f"theorem t {{α : Type}} {signature} := sorry")


def judged(signature, **settings):
    return check_statement(read(signature), Settings(timeout=60, **settings))


@pytest.mark.parametrize(
    "signature",
    [
        "[Monoid α] (a b : α) : a * b = b * a",
        "[Monoid α] (l : List α) : l.reverse.prod = l.prod",
        "[Lattice α] (a b c : α) : a ⊓ (b ⊔ c) = a ⊓ b ⊔ a ⊓ c",
        "[Field α] : (2 : α) ≠ 0",
        "[CommRing α] (a : α) (h : a * a = 0) : a = 0",
        "[Preorder α] (a b : α) (h : a ≤ b) (k : b ≤ a) : a = b",
        "[PartialOrder α] [Nonempty α] : ∃ a : α, ∀ b, a ≤ b → a = b",
        # With no class to tie them together, the operations are unrelated.
        "[LE α] [LT α] (a b : α) (h : a < b) : a ≤ b",
        "[Add α] [Neg α] [Sub α] (a b : α) : a - b = a + -b",
        "[One α] [NatCast α] : ((1 : ℕ) : α) = 1",
        "[Preorder α] [Max α] (a : α) : max a a = a",
        "[LinearOrder α] [BEq α] (a : α) : (a == a) = true",
    ],
)
def test_it_is_refuted(signature):
    assert judged(signature).verdict is Verdict.REFUTED


@pytest.mark.parametrize(
    "signature",
    [
        "[Preorder α] (a b c : α) : a ≤ b → b ≤ c → a ≤ c",
        "[Preorder α] (a b : α) (h : a < b) : ¬b ≤ a",
        "[LinearOrder α] (a b : α) : compare a b = .lt ↔ a < b",
        "[BooleanAlgebra α] (a b : α) : a \\ b ≤ a",
        "[Group α] (a : α) : a / a = 1",
        "[Field α] : (0 : α)⁻¹ = 0",
        "[Semiring α] : (2 : α) = 1 + 1",
    ],
)
def test_it_is_proved(signature):
    assert judged(signature).verdict is Verdict.PROVED


@pytest.mark.parametrize(
    "signature",
    [
        "[Field α] [CharZero α] : (2 : α) ≠ 0",
        "[Field α] [CharZero α] (n : ℕ) (h : 0 < n) : (n : α) ≠ 0",
        "[Ring α] (a : α) : (-2 : ℤ) • a = -(a + a)",
        "[Preorder α] [NoMaxOrder α] (a : α) (n : ℕ) (h : ∀ b, a < b → n = 1) : 0 < n",
    ],
)
def test_a_law_that_is_not_used_gives_no_counterexample(signature):
    assert not judged(signature, challenge_proofs=True).verdict.fails


@pytest.mark.parametrize(
    "signature",
    [
        "[DivisionRing α] (a b : α) : a * b = b * a",
        "[Monoid α] [Inv α] [Div α] (a b : α) : a / b = a * b⁻¹",
        "[Preorder α] (s : Set (List α)) (n : ℕ) (h : 0 < n) : s.Finite ∧ n ≠ 0",
        """[Ring α] [PartialOrder α] (s : Set α) (h : Convex α s) (x y a : α) (hx : x ∈ s)
           (hy : y ∈ s) (h0 : 0 ≤ a) (h1 : a ≤ 1) : a • x + (1 - a) • y ∈ s""",
    ],
)
def test_what_the_laws_do_not_give_is_not_proved(signature):
    assert not judged(signature).verdict.is_proof


def test_a_counterexample_shows_the_tables_and_the_sides_as_written():
    found = judged("[Monoid α] (a b : α) : a * b = b * a").counterexample
    [table] = (each.table.cells for each in found.variables if each.name.startswith("Mul.mul"))
    a, b = (int(each.value) for each in found.variables[-2:])
    assert [(each.name, each.value) for each in found.sides] == [
        ("a * b", table[a][b]),
        ("b * a", table[b][a]),
    ]


def test_each_known_type_obeys_the_laws_of_its_classes():
    for name, class_ in CLASSES.items():
        for type_ in lookup(name).instances:
            for law in class_.laws:
                claim = Statement.of((), substitute(law, {α: type_}))
                found = sample(claim, Budget.of(60), 0.01)
                assert found.outcome is not Outcome.REFUTED, (name, type_)


@pytest.mark.parametrize("name", ["Ring", "Group", "BooleanAlgebra", "LinearOrder"])
def test_the_terms_of_a_model_obey_the_laws_that_its_tables_do(name):
    structure = Structure(α, (name,), ())
    assert models_of(structure)
    for fit in (each for each in models_of(structure) if each.model.size <= 6):
        laws = (substitute(law, fit.values) for law in structure.laws)
        assert all(Machine().value(law) for law in laws), fit.model.description


@pytest.mark.parametrize(
    ("signature", "is_proved"),
    [
        ("(p : α → Prop) (h : ∀ a, p a) : ∃ a, p a", False),
        ("(p : α → Prop) (b : α) (h : ∀ a, p a) : ∃ a, p a", True),
        ("(f : α → α) : ∃ a, f a = f a", False),
        ("(n : ℕ) : ∃ i : Fin n, i = i", False),
    ],
)
def test_a_type_may_be_empty_in_first_order_logic(signature, is_proved):
    found = first_order.prove(lower(read(signature)), Budget.of(60), may_clash=False)
    assert (found.outcome is Outcome.PROVED) is is_proved


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        (": (⊤ : Fin 3 × Fin 2) = (2, 1) ∧ (∅ : Finset (Fin 3)).inf id = 2", Verdict.PROVED),
        ("(n : ℕ) (i : Fin (n + 1)) : ⊥ ≤ i ∧ i ≤ ⊤", Verdict.PROVED),
        ("(n : ℕ) (f : Fin 2 → Fin (n + 1)) : f 0 ≤ Finset.univ.sup f", Verdict.PROVED),
        ("(s : Finset (Fin 3)) : s.inf id ≤ s.sup id", Verdict.REFUTED),
    ],
)
def test_the_ends_of_fin(claim, expected):
    assert verdict(f"theorem t {claim} := sorry", is_sorry=True) is expected


UNREAD = """
def T := ℕ
instance : Add T := ⟨fun a b => Nat.mul a b⟩
instance : Repr T := ⟨fun _ _ => "x"⟩
structure S where v : ℕ
instance : Add S := ⟨fun a _ => a⟩
def twice {α : Type} [Add α] (a : α) : α := by first | exact a + a
def width {α : Type} [Repr α] (a : α) : ℕ := by first | exact (reprStr a).length
def twiceT (a : T) : T := twice a
def widthT (a : T) : ℕ := width a
def twiceS (a : S) : S := twice a
instance : Add S := ⟨fun _ _ => ⟨0⟩⟩
"""


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("(a : ℕ) : twice a = id (α := ℕ) (twiceT a)", Verdict.UNSUPPORTED),
        ("(a : ℕ) : width a = widthT a", Verdict.UNSUPPORTED),
        ("(a : S) : twice a = twiceS a", Verdict.UNSUPPORTED),
        ("(a : ℕ) : twice a ≤ twice a + 1", Verdict.PROVED),
    ],
)
def test_an_unread_definition_may_differ_with_its_instances(claim, expected):
    assert verdict(f"{UNREAD}theorem t {claim} := sorry") is expected
