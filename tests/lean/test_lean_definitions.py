"""Definitions mean what Lean says: each claim is judged true, and its negation false."""

import pytest

from checker.engines.evidence import Engine
from checker.judge.check import check_statement
from checker.judge.settings import Settings
from tests.lean.reading import holds, refusal, statement

DEFINITIONS = """
inductive Colour | red | green | variable
  deriving DecidableEq
def Colour.rank : Colour → Nat
  | .red => 1
  | Colour.green | .variable => 2
open Colour in
def clash : Colour → Bool → Nat
  | red, true => 0
  | green, _ => 1
  | other, false => other.rank + 5
  | _, _ => 3

instance : Preorder Colour := Preorder.lift Colour.rank

def fib : Nat → Nat
  | 0 => 0
  | 1 => 1
  | n + 2 => fib (n + 1) + fib n
def pascal : Nat → Nat → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | n + 1, k + 1 => pascal n k + pascal n (k + 1)
def power (base : Int) (n : Nat) : Int :=
  match n with
  | .zero => 1
  | .succ k => base * power base k

structure Range where
  (low high : Nat)
  step : Nat := high - low
  ordered : low ≤ high := by decide
structure Marked extends Range where
  mark : Int
def Range.width (scale : Nat) (r : Range) := scale * (r.high - r.low)
def small : Range := { low := 1, high := 4 }
def marked : Marked where
  low := 2
  high := 3
  mark := -1
instance : Add Range := ⟨fun a b => ⟨a.low, a.high + b.high, 0, by have := a.ordered; omega⟩⟩
instance : CoeFun Range (fun _ => Nat → Nat) := ⟨fun r k => r.low + k⟩

class Size (α : Type) where
  size : α → Nat
instance : Size Bool := ⟨fun b => if b then 7 else 8⟩
instance {α : Type} [Size α] : Size (α × α) := ⟨fun (a, b) => Size.size a + Size.size b⟩
structure Between (low n : Nat) : Prop where
  above : low < n
  below : n < 10

abbrev Table := Fin 2 → Nat
def Table.total (t : Table) := t 0 + t 1
def table : Table := fun | 0 => 3 | 1 => 4
def safe (t : Table) (k : Nat) : Nat := if h : k < 2 then t ⟨k, h⟩ else 0

section
variable (unused : Int) (offset : Nat) (h : 0 < offset)
def shifted (n : Nat) (times := 2) : Nat :=
  let sum := n + offset
  times * sum
def first : Fin offset := ⟨0, h⟩
end
"""

CLAIMS = [
    "Colour.variable.rank = 2 ∧ clash .red true = 0 ∧ clash .red false = 6",
    "clash .green false = 1 ∧ clash .variable true = 3",
    "Colour.variable ≤ .green ∧ Colour.red < .green ∧ ¬ Colour.green < .variable",
    "fib 10 = 55 ∧ pascal 5 2 = 10 ∧ power (-2) 3 = -8",
    "small.step = 3 ∧ small.width 2 = 6 ∧ small.2 = 4",
    "({ small with low := 0, ordered := by decide } : Range).step = 3",
    "marked.width 5 = 5 ∧ marked.mark + marked.step = 0",
    "(small + small).high = 8 ∧ small 5 = 6",
    "Size.size (true, false) = 15",
    "Between 1 2 ∧ ¬ Between 1 10",
    "table.total = 7 ∧ safe table 1 = 4 ∧ safe table 2 = 0",
    "shifted 1 2 = 6 ∧ shifted (times := 1) 1 2 = 3",
    "(first 3 (by decide)).val = 0",
]


def verdict(source):
    return check_statement(statement(source), Settings(engines=(Engine.SEARCH,))).verdict


@pytest.mark.parametrize("claim", CLAIMS)
def test_claim(claim):
    assert verdict(f"{DEFINITIONS}theorem t : {claim} := sorry") == "proved"
    assert verdict(f"{DEFINITIONS}theorem t : ¬ ({claim}) := sorry") == "refuted"


def test_a_proof_field_is_a_hypothesis():
    assert verdict(f"{DEFINITIONS}theorem t (r : Range) : r.low ≤ r.high := sorry") != "refuted"
    assert verdict(f"{DEFINITIONS}theorem t (r : Range) : r.low < r.high := sorry") == "refuted"


def test_an_enumeration_is_discrete_only_if_the_project_says_so():
    source = (
        "inductive W | a | b\ninstance : MeasurableSpace W := {}\n"
        "theorem t (s : Set W) : MeasurableSet s := sorry"
    )
    assert statement(source.format("⊤"))
    assert refusal(source.format("⊥")).blocker == "project instance MeasurableSpace"


@pytest.mark.parametrize(
    "body", [":= ⟨fun b => Measure.dirac (!b), by fun_prop⟩", "where\n  toFun b := .dirac (!b)"]
)
def test_a_kernel_is_made_from_its_function(body):
    source = (
        f"open MeasureTheory ProbabilityTheory\ndef K : Kernel Bool Bool {body}\n"
        "theorem t : K true {CLAIM} = 1 := sorry"
    )
    assert verdict(source.replace("CLAIM", "false")) == "proved"
    assert verdict(source.replace("CLAIM", "true")) == "refuted"


@pytest.mark.parametrize(
    "source",
    [
        "def _root_.A.f : Nat → Nat | 0 => 1 | n + 1 => 2 * f n\ntheorem t : A.f 2 = 4",
        "namespace N\ndef _root_.A.f : Nat → Nat | 0 => 1 | n + 1 => f n\ntheorem t : A.f 2 = 1",
        "namespace N\nnonrec def f (n : Nat) := f n + 1\ntheorem t : f 2 = 8",
        "namespace N\ndef f (f : Nat) := f + 1\ntheorem t : f 2 = 3",
        'namespace N\nlocal notation "F" => f\ndef f (n : Nat) : Nat := F n\ntheorem t : f 2 = 7',
    ],
)
def test_a_name_in_a_body_is_the_definition_itself_where_lean_says_so(source):
    assert holds(f"def f (n : Nat) : Nat := 7\n{source} := sorry")


def test_recursion_without_a_result_type_finds_no_outer_name():
    inner = "def N.f (n : Nat) := match n with | 0 => (1 : Nat) | n + 1 => f n + 1"
    source = f"def f (n : Nat) : Nat := 7\n{inner}\ntheorem t : N.f 2 = 3 := sorry"
    assert holds(source)


def test_what_lean_protects_hides_no_other_name():
    own = "def A.cast (n : Nat) : Nat := 7\nopen A\nnamespace Nat"
    assert holds(f"{own}\ntheorem t : cast (1 : Nat) = 7 := sorry")
