"""How edits to statements that cannot be read are classified."""

import re
from dataclasses import replace

import pytest

from checker.judge.compare import pair_up
from checker.judge.results import Change
from checker.lean import MemoryFiles, Project

EDIT = re.compile(r"⟪(.*?)⋮(.*?)⟫", re.DOTALL)


def compared(source):
    """The comparison of the last theorem, where `⟪old⋮new⟫` is an edit."""

    def read(side):
        text = EDIT.sub(rf"\{side}", source) + " := sorry"
        theorem = Project(MemoryFiles({"T.lean": text.encode()})).theorems("T.lean")[-1]
        return [replace(theorem.read(fingerprint=True), reach=theorem.reach())]

    return pair_up(read(1), read(2))[0].comparison


POINT = "structure P where\n  x : Nat\n  y : Nat\n"
TWINS = "inductive A | a\ninductive B | a\n"

SHUFFLED = "inductive C | ⟪a | b⋮b | a⟫ "
NEGATION, SUM = "instance : Neg B := ⟨id⟩\n", "instance : Add A := ⟨fun a _ => a⟩\n"

FIELDS = "structure P where\n  ⟪x : Nat\n  y : Int⋮y : Int\n  x : Nat⟫\n"
SPACES = "⟪(m : Odd2 α) (k : Odd3 α)⋮(k : Odd3 α) (m : Odd2 α)⟫"

RENAMINGS = [
    "theorem t ⟪(a : Nat) (b : Int)⋮(b : Int) (a : Nat)⟫ : Odd1 a b",
    "theorem t (⟪a b⋮b a⟫ : Nat) : Odd1 a b",
    "theorem t (a b : Nat) ⟪(h : 0 < a) (k : Odd2 b = 1)⋮(k : Odd2 b = 1) (h : 0 < a)⟫ : Odd1 a",
    "theorem t ⟪{α : Type} [Odd2 α] {β : Type}⋮{α β : Type} [Odd2 α]⟫ [Odd2 β] : Odd1 α β",
    "theorem t ⟪(a : Nat) (h : 0 < a) (b : Int)⋮(d : Int) (c : Nat) (h : 0 < c)⟫ : Odd1 ⟪a b⋮c d⟫",
    FIELDS + "theorem t (p : P) : Odd1 p.x",
    FIELDS + "  h : 0 < x\ndef p : P := { x := 1, y := 2, h := by decide }\ntheorem t : Odd1 p",
    POINT + "⟪⋮def P.length (p : P) := p.x⟫\ntheorem t (l : List P) : Odd1 l.length",
    POINT + "def ⟪f⋮P.f⟫ (p : P) := p.x\ntheorem t : Odd1 ⟪f⋮P.f⟫",
    f"{TWINS}⟪{NEGATION}{SUM}⋮{SUM}{NEGATION}⟫theorem t : Odd1 A B",
    "def e : Odd2 where\n  toFun ⟪a := a⋮b := b⟫\n  size := 1\ntheorem t : Odd1 e",
    "⟪def x := 1⋮⟫\n" + POINT + "def p : P where\n  y := 1\n  x := 2\ntheorem t : Odd1 p",
    SHUFFLED + "deriving DecidableEq, Repr\ntheorem t : Odd1 C.a",
    "inductive C | z | ⟪a | b⋮b | a⟫ deriving Inhabited\ntheorem t : Odd1 C.a",
    "inductive C ⟪: Type where⋮⟫ | a deriving ⟪BEq, Ord⋮Ord, Repr, BEq⟫\ntheorem t : Odd1 C.a",
    "theorem t (⟪a⋮b⟫ : Nat) (⟪h⋮_⟫ : 0 < ⟪a⋮b⟫) : Odd1 ⟪a⋮b⟫.succ",
    "theorem t ⟪(a : Nat)⋮{a : Nat}⟫ : Odd1 a",
    "theorem t (⟪a b⋮b a⟫ : Nat) : Odd1 ⟪a b⋮b a⟫",
    "theorem t : (∀ ⟪x⋮y⟫, Odd1 ⟪x⋮y⟫) ∧ ∃ x, Odd1 x",
    "theorem t : ∀ ⟪x⋮y⟫ ∈ Odd1, ∃ (⟪z⋮x⟫ : Nat), ⟪x < z⋮y < x⟫",
    "theorem t : Odd1 ⟪fun i => i + 1⋮λ j ↦ j + 1⟫",
    "theorem t : Odd1 fun ⟪⟨a, b⟩ => a - b⋮⟨c, d⟩ => c - d⟫",
    "theorem t : Odd1 (∑ ⟪i⋮j⟫ ∈ Finset.range 3, ⟪i⋮j⟫)",
    "theorem t : Odd1 {⟪x⋮y⟫ | 0 < ⟪x⋮y⟫}",
    "theorem t : (⟪n⋮k⟫ : Nat) → Odd1 ⟪n⋮k⟫",
    "theorem t (⟪a⋮b⟫ : Nat) : Odd1 {⟪a⋮b⟫} (a := ⟪a⋮b⟫)",
    "theorem t : let ⟪u⋮v⟫ := 1; Odd1 ⟪u⋮v⟫",
    "def w := 1\ntheorem t : ∀ ⟪w⋮v⟫, Odd1 ⟪w⋮v⟫",
    "variable (w : Int)\ntheorem t : ∀ ⟪w⋮v⟫, Odd1 ⟪w⋮v⟫",
    "variable {⟪α⋮β⟫ : Type} [Odd2 ⟪α⋮β⟫]\ntheorem t (a : ⟪α⋮β⟫) : Odd1 a",
    "⟪variable (n : Nat)⋮⟫\ntheorem t ⟪⋮(n : Nat)⟫ : Odd1 n",
    "def f : List Nat → Nat | [] => 0 | ⟪_ :: r => f r⋮x :: xs => f xs⟫\ntheorem t : Odd1 f",
    "def ⟪f⋮A.g⟫ : Nat → Nat | 0 => 0 | n + 1 => ⟪f⋮g⟫ n\ntheorem t : Odd1 ⟪f⋮A.g⟫",
    "inductive ⟪C⋮D⟫ | ⟪red⋮pink⟫ | blue\ntheorem t (c : ⟪C⋮D⟫) : Odd1 (c = .⟪red⋮pink⟫)",
    POINT + "def P.⟪sum⋮total⟫ (p : P) := p.x + p.y\ntheorem t (p : P) : Odd1 p.⟪sum⋮total⟫",
    "theorem ⟪e⋮d⟫ : 0 < 2 := sorry\ndef k : Fin 2 := ⟨0, ⟪e⋮d⟫⟩\ntheorem t : Odd1 k",
]
CHANGES = [
    f"theorem t (α : Type) {SPACES} : Odd1 α",
    "theorem t (α : Type) ⟪[Odd2 α] [Odd3 α]⋮[Odd3 α] [Odd2 α]⟫ : Odd1 α",
    "theorem t (a : Nat) ⟪[Odd2 Nat] (h : a < a)⋮(h : a < a) [Odd2 Nat]⟫ : Odd1 a",
    "theorem t ⟪(a : Nat) (b : Int)⋮(a : Int) (b : Nat)⟫ : Odd1 a b",
    "def n := 1\ntheorem t ⟪(h : 0 < n) (n : Nat)⋮(n : Nat) (h : 0 < n)⟫ : Odd1 n",
    "theorem t ⟪(h : x = Odd2) (k : x = Odd3)⋮(k : x = Odd3) (h : x = Odd2)⟫ : Odd1",
    "theorem e (⟪a b⋮b a⟫ : Nat) : ∃ c, c = a - b := sorry\ntheorem t : Odd1 (e 1 2).choose",
    "def f (⟪a b⋮b a⟫ : Nat) := a - b\ntheorem t : Odd1 f",
    "theorem t (⟪a b⋮b a⟫ : Nat) : Odd1 a b ‹Nat›",
    FIELDS + "theorem t : Odd1 (⟨1, 2⟩ : P)",
    FIELDS + "theorem t : Odd1 (P.mk 1 2)",
    FIELDS + "theorem t (p : P) : Odd1 p.1",
    FIELDS + "theorem t (p : P) : Odd1 (id p).2",
    FIELDS + "def f : P → Int | .mk a _ => a\ntheorem t : Odd1 f",
    FIELDS + "  deriving Ord\ntheorem t (p : P) : Odd1 p",
    FIELDS + "deriving instance Ord for P\ntheorem t (p : P) : Odd1 p",
    "structure P where\n  ⟪x : Nat\n  y : Int⋮y : Nat\n  x : Int⟫\ntheorem t (p : P) : Odd1 p.x",
    "def L := List Nat\n⟪⋮def L.length (l : L) := 0⟫\ntheorem t (l : L) : Odd1 l.length",
    POINT + "structure Q extends P\n⟪⋮def Q.f (q : Q) := 0⟫\ntheorem t (q : Q) : Odd1 q.f",
    POINT + "def P.⟪f⋮g⟫ (p : P) := ⟪0⋮1⟫\ntheorem t (p : P) : Odd1 p.⟪f⋮g⟫",
    POINT + "def P.f (p : P) := 0\ntheorem t (p : P) : Odd1 p.⟪f⋮x⟫",
    "structure ⟪A⋮B⟫ where x : Nat\ndef ⟪A⋮B⟫.f := ⟪0⋮1⟫\ntheorem t (a : ⟪A⋮B⟫) : Odd1 a.f",
    TWINS + "⟪{0}{1}⋮{1}{0}⟫theorem t : Odd1 A".format(SUM, SUM.replace("a _", "_ a")),
    "def e (a : Nat) : Odd2 where\n  toFun ⟪a⋮b⟫ := a\ntheorem t : Odd1 e",
    SHUFFLED + "deriving Ord\ntheorem t : Odd1 C.a",
    SHUFFLED + "deriving Inhabited\ntheorem t : Odd1 C.a",
    SHUFFLED + "\nderiving instance Ord for C\ntheorem t : Odd1 C.a",
    SHUFFLED + "\nderiving instance Inhabited for C\ntheorem t : Odd1 C.a",
    SHUFFLED + "\ninstance : FinEnum C := derive_fin_enum% C\ntheorem t : Odd1 C.a",
    SHUFFLED + "\ndef f (c : C) := c.ctorIdx\ntheorem t : Odd1 f",
    SHUFFLED + "\ndef f (c : C) : Nat := by cases c; exact 1; exact 2\ntheorem t : Odd1 f",
    "inductive C ⟪: Prop⋮⟫ | a | b\ntheorem t : Odd1 C.a",
    "theorem t (⟪a b⋮b a⟫ : Nat) (h : a < 1) : Odd1 ⟪a⋮b⟫",
    "theorem t (a : Nat) : ∀ ⟪b⋮a⟫, Odd1 a",
    "theorem t : ∀ x, ∃ y, Odd1 ⟪x y⋮y x⟫",
    "theorem t : (∀ ⟪Foo⋮Bar⟫, Odd1 ⟪Foo⋮Bar⟫) ∧ ⟪Foo⋮Bar⟫",
    "theorem t : Odd1 (⟪Foo⋮Bar⟫ : Nat)",
    "theorem t : Odd1 (⟪Foo⋮Bar⟫ : Nat) → False",
    "theorem t : ∀ᶠ x in ⟪Foo⋮Bar⟫, Odd1 x",
    "import Mathlib\ntheorem t : Odd1 (∑ x with ⟪Foo⋮Bar⟫ x, x)",
    "theorem t : ∀ ⟪Foo⋮Bar⟫ ∈ ⟪Foo⋮Bar⟫, False",
    "theorem t : let ⟪Foo⋮Bar⟫ := ⟪Foo⋮Bar⟫ 1; ⟪Foo⋮Bar⟫ = 2",
    "def i := 1\ndef j := 2\ntheorem t : Odd1 (∑ ⟪i⋮j⟫, 1 + ⟪i⋮j⟫)",
    "def i := 1\ndef j := 2\ntheorem t : Odd1 (fun ⟪i⋮j⟫ => 1, ⟪i⋮j⟫)",
    "def i := 1\ndef j := 2\ntheorem t : if Odd1 then ∀ ⟪i⋮j⟫, True else ⟪i⋮j⟫ = 1",
    "variable (i : ⟪Nat⋮Int⟫)\ntheorem t : Odd1 (∑ i, 1 + i)",
    "def f (⟪a b⋮b a⟫ : Nat) := ⟪a - b⋮b - a⟫\ntheorem t : Odd1 (f (a := 1) (b := 2))",
    POINT + "def f (⟪x y⋮y x⟫ : Nat) : P := { ⟪x, y⋮y, x⟫ }\ntheorem t : Odd1 f",
    POINT + "def f (⟪x y⋮y x⟫ : Nat) : P where\n  ⟪x := x\n  y := y⋮y := y\n  x := x⟫\n"
    "theorem t : Odd1 f",
    "structure P where (⟪x y⋮y x⟫ : Nat)\ntheorem t : Odd1 (⟨1, 2⟩ : P).x",
    "def f : Option Nat → Nat | ⟪none⋮other⟫ => 0 | _ => 1\ntheorem t : Odd1 f",
    "def f : Odd2 → Nat | ⟪Left⋮Right⟫ n => n | _ => 1\ntheorem t : Odd1 f",
    "def f (c : Odd2) : Nat := by cases c with | ⟪a⋮b⟫ => exact 1 | ⟪b⋮a⟫ => exact 2\n"
    "theorem t : Odd1 f",
    "def f := Id.run do\n  let mut ⟪a⋮b⟫ := 1\n  let mut ⟪b⋮a⟫ := 2\n  a := 3\n  return ⟪a⋮b⟫\n"
    "theorem t : Odd1 f",
    'def f (⟪a b⋮b a⟫ : Nat) := s!"{a}"\ntheorem t : Odd1 f',
    "def f ⟪(a : Nat)⋮{a : Nat}⟫ (b : Nat) := a\ntheorem t : Odd1 (f 1)",
    "inductive C | a | b\ntheorem t (c : C) : Odd1 (c = .⟪a⋮b⟫)",
    "inductive C | ⟪a | b⋮c | d⟫\ntheorem t (x : C) : Odd1 (x = .⟪a⋮d⟫)",
    TWINS + "theorem t : Odd1 A ⟪B⋮A⟫",
    TWINS + "theorem t : Odd1 ⟪A B⋮B A⟫",
    "⟪inductive A | a\ninductive B | a⋮inductive C | a⟫\ndef f := ⟪B⋮C⟫\ntheorem t : Odd1 ⟪A⋮C⟫ f",
]


@pytest.mark.parametrize("source", RENAMINGS)
def test_other_names_are_no_change(source):
    assert compared(source).change is Change.UNSUPPORTED
    assert compared(source.replace("theorem t", "theorem ⟪t⋮u⟫")).change is Change.RENAMED


@pytest.mark.parametrize("source", CHANGES)
def test_what_only_looks_like_a_renaming_is_a_change(source):
    assert compared(source).change is Change.CHANGED
    assert compared(source.replace("theorem t", "theorem ⟪t⋮u⟫")).change is Change.ADDED


def test_the_declaration_that_changed_is_named():
    found = compared("def A.f := Odd1 ⟪1⋮2⟫\ndef g := A.f\ndef h := 1\ntheorem t : g = h")
    assert "It reaches A.f, which has changed." in found.reason
    assert [(d.part, d.old, d.new) for d in found.differences] == [
        ("definition A.f", "def A.f := Odd1 1", "def A.f := Odd1 2")
    ]


def test_a_new_instance_is_named():
    found = compared("inductive S | a\n⟪⋮instance : Neg S := ⟨id⟩⟫\ntheorem t : Odd1 S.a")
    assert "It now reaches instance : Neg S." in found.reason


@pytest.mark.parametrize(("edit", "side"), [("⟪Odd1⋮0 <⟫", "old"), ("⟪0 <⋮Odd1⟫", "new")])
def test_the_side_that_cannot_be_read_is_named(edit, side):
    found = compared(f"theorem t : {edit} 1")
    assert found.change is Change.CHANGED
    assert found.reason.startswith(f"Only the {side} form cannot be read")
