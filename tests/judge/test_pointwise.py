"""Claims about functions on an infinite type, which no single instance settles."""

import pytest

from checker.judge.pointwise import pointwise
from tests.lean.reading import statement, verdict

DEFINITIONS = """
def Idempotent (f : List ℕ → List ℕ) : Prop := ∀ l, f (f l) = f l
def clip (l : List ℕ) : List ℕ := if 7 < l.length then l.tail else l
"""


def theorem(claim):
    return f"{DEFINITIONS}theorem t {claim} := sorry"


@pytest.mark.parametrize(
    "claim",
    [
        "(f g : ℕ → ℕ) : List.map g ∘ List.map f = List.map (g ∘ f)",
        "(t : List ℕ) : Function.Injective fun s => s ++ t",
        "(l : List ℕ) (i : Fin l.tails.length) : l.tails.get i = l.drop i",
    ],
)
def test_a_true_claim_is_tested(claim):
    assert verdict(theorem(claim)) == "tested"


def test_a_false_claim_is_refuted_at_a_long_argument():
    assert verdict(theorem(": Idempotent clip")) == "refuted"


@pytest.mark.parametrize(
    "claim",
    ["(l : List ℕ) : l.Nodup", "(f : ℕ → ℕ) : f ≠ id", "(f : ℕ → ℕ) (h : f = id) : f 0 = 0"],
)
def test_only_a_leading_quantifier_of_the_conclusion_is_opened(claim):
    assert pointwise(statement(theorem(claim))) is None
