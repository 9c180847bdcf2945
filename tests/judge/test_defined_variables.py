"""Functions and sets that a hypothesis defines."""

import math

import pytest

from checker.engines.reduction.defined import without_defined_functions
from checker.judge.check import check_statement
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict
from checker.lean import read_text
from checker.printing.lean import show_value
from tests.lean.reading import statement
from tests.lean_problems import budget


def stated(signature):
    [declaration] = read_text(f"theorem t {signature} := sorry\n")
    assert declaration.statement is not None, declaration.reason
    return declaration.statement


def judged(signature):
    return check_statement(stated(signature), Settings(timeout=math.inf))


@pytest.mark.parametrize(
    ("signature", "witness"),
    [
        (
            """(Long : List ℕ → Prop) (size : List ℕ → ℕ) (h : ∀ l, Long l ↔ 2 < size l)
               (hs : size = fun l => l.length) (l : List ℕ) (hl : Long l) : l.length = 3""",
            {"Long": "fun l => 2 < l.length", "l": "[0, 0, 0, 0]"},
        ),
        ("(S : Finset ℕ) (h : ∀ x, x ∈ S ↔ x ∣ 10) : S.card = 3", {"S": "{1, 2, 5, 10}"}),
        ("(S : Finset ℕ) (h : ↑S = {x : ℕ | x < 2}) : S.card = 3", {"S": "{0, 1}"}),
        (
            "(S : Finset ℕ) (h : ∀ x, x ∈ S ↔ x < 300) : S.card = 3",
            {"S": "Set.Finite.toFinset (s := {x | x < 300}) sorry"},
        ),
        (
            "(f : ℕ → ℕ) (h : ∀ n, 0 < n → f n = n) (k : ℕ) : f k = k",
            {"f": "fun n => if 0 < n then n else 1", "k": "0"},
        ),
        (
            "(f : ℝ → ℝ) (h : ∀ x < 0, f x = -x) (k : ∀ x ≥ 0, f x = x ^ 2) : f 2 + f (-1) = 4",
            {},
        ),
        ("(S : Set (ℤ × ℤ)) (h : ∀ x y, (x, y) ∈ S ↔ x < y) : (1, 1) ∈ S", {}),
    ],
)
def test_a_counterexample_gives_every_variable_a_closed_term(signature, witness):
    found = judged(signature).counterexample
    assert witness.items() <= {each.name: each.value for each in found.variables}.items()
    assert all(not found.witness[var].free for var in stated(signature).variables)


@pytest.mark.parametrize(
    ("signature", "clash"),
    [
        ("(f : ℝ → ℝ) (hf : ∀ x, f x = x + 1) (h : f 1 = 3) : f 2 = 7", ("hf", "h")),
        ("(S : Finset ℕ) (h : ∀ x, x ∈ S ↔ 3 < x) : S.card = 7", ("h",)),
        ("(f : ℕ → ℕ) (a : ∀ n < 5, f n = 0) (b : ∀ n > 3, f n = 1) : f 0 = 1", ("a", "b")),
    ],
)
def test_a_clash_names_the_definitions_that_it_needs(signature, clash):
    judgement = judged(signature)
    assert judgement.verdict is Verdict.VACUOUS
    assert clash in [each.clash for each in judgement.evidence]


@pytest.mark.parametrize(
    "signature",
    [
        "(f : ℕ → ℕ) (h : ∀ n, f n = f 0) : f 1 = 0",
        "(f : ℕ → ℕ → ℕ) (h : ∀ n, f n n = n) : f 0 1 = 0",
        "(f : ℕ → ℕ) (h : ∀ n m, f n = m) : f 0 = 0",
        "(f : ℕ → ℕ) (k : ℕ) (h : f k = k) : f 0 = 0",
        "(f : ℕ → ℕ) (h : ∀ n, 0 < f n → f n = 1) : f 0 = 1",
        "(f : ℕ → ℕ) (h : ∀ n < 2, f n = 1) (k : ∀ n, f (n + 2) = f n) : f 4 = 1",
    ],
)
def test_what_is_no_definition_stays(signature):
    assert without_defined_functions(stated(signature)) is None


def test_a_sum_above_a_fraction_bar_is_shown_in_parentheses():
    quotient = statement("theorem t : (∑ i : Fin 2, (i : ℚ)) / 3 = 0 := sorry").conclusion.args[0]
    assert show_value(quotient) == "(∑ i : Fin 2, ↑i)/3"


def test_a_written_proof_opens_with_the_definitions_that_were_put_in():
    judgement = judged("(f : ℝ → ℝ) (h : ∀ x, f x = 3 * x + 1) (y : ℝ) : f y - f 0 = 3 * y")
    [proof] = (each for each in judgement.evidence if each.explain)
    assert proof.explained(budget()).steps[0].text == "Replace `f` by what `h` says it is."
