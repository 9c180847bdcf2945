"""Inductive predicates, decided and met by building derivations."""

import math

import pytest

from checker.engines.evaluate.limits import Exhausted, Meter
from checker.engines.evaluate.unknowns import equal, identical, weighed
from checker.engines.evidence import Budget, Outcome
from checker.engines.search import by_cases, sample
from checker.lean import read_text

RULES = """
inductive Later : Nat → Nat → Prop
  | trans {a b c} : Later a b → Later b c → Later a c
  | succ (a) : Later a (a + 1)
inductive Linked : Nat → Nat → Prop
  | base : Linked 0 1
  | symm {a b} : Linked a b → Linked b a
  | trans {a b c} : Linked a b → Linked b c → Linked a c
inductive Never : Nat → Prop
  | empty (e : Empty) : Never 0
  | twoUnits (u v : Unit) : u ≠ v → Never 0
  | next (m : Nat) : Never 0 → Never 1
inductive Given : ℝ → Prop
  | half : Given (1 / 2)
  | minus : Given (-3)
  | one : Given (Real.sqrt (3 + 2 * Real.sqrt 2) - Real.sqrt 2)
  | sum {x y} : Given x → Given y → 5 < x → Given (x + y)
inductive Com | set (x : String) (n : Nat) | seq (c d : Com)
inductive Runs : Com → (String → Nat) → (String → Nat) → Prop
  | set {x n s} : Runs (.set x n) s (fun y => if y = x then n else s y)
  | seq {c d s t u} : Runs c s t → Runs d t u → Runs (.seq c d) s u
def twice : Com := .seq (.set "x" 1) (.set "x" 2)
"""


def statement(text):
    [declaration] = read_text(f"{RULES}theorem t {text} := sorry")
    assert declaration.statement, declaration.reason
    return declaration.statement


def outcome(text):
    return sample(statement(text), Budget(math.inf), 0.3).outcome


@pytest.mark.parametrize(
    "text",
    [
        ": ¬ Later 0 5",
        ": ¬ Linked 1 1",
        ": Never 1",
        "(a b : Nat) (h : Linked a b) : a ≠ b",
        ': ∃ t, Runs twice (fun _ => 0) t ∧ t "x" = 1',
        "(c : Com) (s t : String → Nat) (x : String) (h : Runs c s t) : s x ≤ t x",
    ],
)
def test_a_false_claim_is_refuted(text):
    assert outcome(text) is Outcome.REFUTED


@pytest.mark.parametrize("text", [": Later 0 300", ": ¬ Later 5 0", ": ¬ Never 1"])
def test_a_derivation_that_is_not_found_or_has_no_values_refutes_nothing(text):
    assert outcome(text) is not Outcome.REFUTED


@pytest.mark.parametrize(
    "text",
    [
        ": ∃ n : Nat, Given n ∧ n % 2 = 1",
        "(x : ℝ) (n : Nat) (h : Given x) (g : x = n) : n.factorial = 1",
    ],
)
def test_a_number_is_solved_for_within_its_own_type(text):
    assert outcome(text) is not Outcome.REFUTED


def test_a_final_state_is_solved_for():
    text = "(c : Com) (s t u : String → Nat) (h : Runs c s t) (g : Runs c s u) : t = u"
    assert outcome(text) is Outcome.TESTED


def test_the_known_members_of_a_list_are_looked_at_first():
    text = "(l : List Nat) (h : ∀ x ∈ 0 :: l, 0 < x) : l = []"
    assert by_cases(statement(text), Budget(math.inf))


@pytest.mark.parametrize("walk", [equal, identical, lambda left, right: weighed(left)])
def test_a_walk_over_a_shared_tree_is_work(walk):
    left, right = (0,), (0,)
    for _ in range(60):
        left, right = (1, left, left), (1, right, right)
    meter = Meter()
    meter.allow(10_000)
    with meter.running(), pytest.raises(Exhausted):
        walk(left, right)
