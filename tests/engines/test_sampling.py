"""Search on statements with data."""

import math

import pytest

from checker.engines.evidence import Budget, Outcome
from checker.engines.lowering import lower
from checker.engines.search import sample
from checker.engines.search.directions import directions
from checker.judge.check import check
from checker.judge.settings import Settings
from checker.lean import read_text
from checker.logic.terms import TRUE
from checker.printing.lean import show_statement


def declared(text):
    [declaration] = read_text(f"theorem t {text} := sorry")
    assert declaration.statement, declaration.reason
    return declaration


def test_a_direction_assumes_one_side_with_its_witnesses():
    statement = declared("(l : List ℕ) : l ≠ [] ↔ ∃ l', l' = l ∧ 0 < l'.length").statement
    assert [show_statement(each) for each in directions(statement)] == [
        "(l : List ℕ) : l ≠ [] → ∃ l' : List ℕ, l' = l ∧ 0 < l'.length",
        "(l l' : List ℕ) : l' = l → 0 < l'.length → l ≠ []",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "(a b c d : List ℕ) : a ++ b = c ++ d ↔ "
        "∃ e, (c = a ++ e ∧ b = e ++ d) ∨ (a = e ++ c ∧ d = e ++ b)",
        "(xs : List ℕ) : ¬(xs.reverse = xs ∧ xs.eraseDups.length = 3 ∧ xs.length = 6)",
    ],
)
def test_a_side_that_few_values_meet_is_met(text):
    assert sample(declared(text).statement, Budget(math.inf), 20).outcome is Outcome.REFUTED


def test_a_finset_of_finsets_is_counted():
    declaration = declared(": ({{1}, {1, 2}} : Finset (Finset ℕ)).card = 2")
    assert check(declaration, Settings()).verdict == "proved"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("(l : List α) : l ≠ [] ↔ ∃ (b : α) (k : List α), k = b :: k", "refuted"),
        (": ∃ l : List (Fin 2), l = l ++ [0] ∧ ∀ x ∈ l, 2 < x.val", "refuted"),
        (": ∃ a b c : List ℕ, a.length = c.length ∧ b ++ a = [1] ∧ c ++ b = [2, 3]", "refuted"),
        (": ∃ a b c : List ℕ, a.length = c.length ∧ b ++ a = [1, 2] ∧ c ++ b = [3, 1]", "proved"),
        ("(l₁ l₂ : List α) : ∃ l, List.Perm l₂ (l₁ ++ l)", "refuted"),
        ("(a : ℕ) : ∃ l : List ℕ, l.length = 2 ∧ l.reverse = [a]", "refuted"),
        ("(a b : α) (l : List α) : (a :: b :: l).length = l.length + 2", "proved"),
        ("(l : List α) (h : l.length = 1) : ∃ a, l = [a]", "proved"),
        (
            "[Zero α] [Add α] (h : ∀ a b c : α, a + b + c = a + (b + c)) (g : ∀ a : α, 0 + a = a ∧ "
            "a + 0 = a) (l : List α) : l.sum = l.reverse.sum",
            "refuted",
        ),
    ],
)
def test_verdicts_that_need_the_length_of_a_list_or_a_model(text, verdict):
    assert check(declared(text), Settings(timeout=60)).verdict == verdict


def test_equal_keys_shrink_together():
    text = "(l : List ℕ) (h : ∀ x ∈ l, 4 < x) : l.Nodup"
    [shown] = check(declared(text), Settings(timeout=60)).counterexample.variables
    assert shown.value == "[5, 5]"


def test_a_dependent_pair_is_counted():
    declaration = declared(": Fintype.card (Σ n : Fin 4, Fin n) = 6")
    assert check(declaration, Settings()).verdict == "proved"


def test_shared_parts_are_compared_once():
    [declaration] = read_text("""
inductive T where | l | n (a b : T)
def full : Nat → T → T | 0, t => t | k + 1, t => full k (.n t t)
theorem shared (t : T) : full 60 t = full 59 (.n t t) := sorry""")
    assert lower(declaration.statement).goal == TRUE


def test_a_constant_relation_between_sequences_is_a_witness():
    declaration = declared("(g : ℕ → α) : ∃ r : (ℕ → α) → (ℕ → α) → Prop, r g g")
    assert sample(declaration.statement, Budget(math.inf), 0.1).outcome is Outcome.TESTED
