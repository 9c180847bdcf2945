"""Statements about polynomials, matrices and points, as they are checked in numbers."""

import random
from dataclasses import replace

import pytest

from checker.engines.evaluate import Assignment, evaluate
from checker.engines.reduction.algebra import in_numbers
from checker.judge.check import check
from checker.judge.settings import Settings
from checker.lean import read_text
from tests.lean.reading import last, statement

HEADER = """import Mathlib
open Polynomial EuclideanGeometry MeasureTheory Real
notation "Plane" => EuclideanSpace ℝ (Fin 2)
"""
THROUGH = "(h0 : p.eval 0 = 17) (h1 : p.eval 1 = 40) (h2 : p.eval 2 = 101)"
CASES = {
    f"(p : ℝ[X]) (h : p.degree = 2) {THROUGH} : p.eval 3 = 200": "proved",
    "(p q : ℝ[X]) (x : ℝ) : (p * q + C 2).eval x = p.eval x * q.eval x + 2": "proved",
    "(p : ℝ[X]) (h : ∀ x, p.eval x = ∏ i ∈ Finset.range 4, (x - i)) : p.coeff 1 = -6": "proved",
    "(p : ℝ[X]) (h : ∀ x, p.eval x = sin x) : p.coeff 1 = 1": "vacuous",
    "(p : ℝ[X]) (h : ∀ x, p.eval x = exp (x - x)) : p = 0": "refuted",
    "(p : (ZMod 3)[X]) (h : ∀ x, p.eval x = x) : p = X": "refuted",
    "(p : ℝ[X]) (h : p.natDegree = 0) : p ≠ 0": "refuted",
    "(p : ℚ[X]) (h : p.degree = 2 * 1) (k : p.Monic) : p.coeff 2 + p.coeff 3 = 1": "proved",
    "(p : ℚ[X]) (h : p.natDegree ≤ 2) (k : p.leadingCoeff = 17) : p.coeff 2 = 17": "refuted",
    "(A : Matrix (Fin 2) (Fin 2) ℤ) (h : ∀ i j, A i j = 17 * i.val) : A.det = 17": "refuted",
    "(A B : Matrix (Fin 3) (Fin 3) ℝ) : (A * B).det = A.det * B.det": "proved",
    "(A B C : Plane) (h : ∠ A B C = π / 2) : dist A C ^ 2 = dist A B ^ 2 + dist B C ^ 2": "proved",
    "(A B C : Plane) (h : ∠ A B C = π / 2) : A ≠ B": "refuted",
    ": volume (convexHull ℝ {((1, 1) : ℝ × ℝ), (1, 4), (5, 1)}) = 6": "proved",
    ": volume.real (convexHull ℝ {(!₂[1, 1] : Plane), !₂[2, 2], !₂[5, 5]}) = 0": "proved",
    "(G : SimpleGraph (Fin 4)) (h : G.IsAcyclic) : G.Connected": "refuted",
}


def judged(text):
    declaration = last(f"{HEADER}example {text} := sorry")
    return check(replace(declaration, is_sorry=CASES.get(text) == "proved"), Settings(timeout=60))


@pytest.mark.parametrize("text", CASES)
def test_a_verdict(text):
    assert judged(text).verdict == CASES[text]


def test_a_counterexample_is_in_the_terms_of_the_statement():
    found = judged(f"(p : ℚ[X]) (h : p.natDegree < 3) {THROUGH} : (p * X).eval 3 = 0")
    instance = next(each.instance for each in reversed(found.evidence) if each.instance)
    [p] = instance.variables
    assert (p.name, p.value) == ("p", "19 * Polynomial.X ^ 2 + 4 * Polynomial.X + 17")
    assert [side.value for side in instance.sides] == ["600", "0"]


def test_a_clash_names_the_bound_on_the_degree():
    found = judged(f"(p : ℝ[X]) (h : p.natDegree ≤ 1) {THROUGH} : p = 0")
    assert found.verdict == "vacuous"
    assert {name for each in found.evidence for name in each.clash} == {"h", "h0", "h1", "h2"}


@pytest.mark.parametrize(
    "text",
    [
        "(p : ℕ[X]) (h : ∀ x, p.eval x = x - 1) : p = 0",
        "(p : ℤ[X]) (h : ∀ x, p.eval x = x * (x + 1) / 2) : p = 0",
        "(p : ℝ[X]) (h : ∀ x, p.eval x = p.eval (x + 1)) : p = 0",
        "(p : ℝ[X]) (h : 2 ≤ p.degree) : p = 0",
    ],
)
def test_what_fixes_no_polynomial_is_left(text):
    original = statement(f"{HEADER}example {text} := sorry")
    assert in_numbers(original).statement.variables == original.variables


def polynomial(draw, depth):
    if not depth:
        return draw.choice(["X", "C (-2)", "3", "0", "monomial 2 5", "((2 : ℕ) : ℤ[X])"])
    form = draw.choice(
        ["{} + {}", "{} - {}", "{} * {}", "-{} ^ 2", "comp {} {}", "(2 : ℤ) • {}", "derivative {}"]
    )
    return f"({form.format(*(f'({polynomial(draw, depth - 1)} : ℤ[X])' for _ in 'ab'))})"


def comparison(draw):
    def point():
        return f"(!₂[{draw.randint(-1, 1)}, {draw.randint(0, 1)}] : Plane)"

    def angle():
        return f"∠ {point()} {point()} {point()}"

    def length():
        return draw.choice([f"dist {point()} {point()}", f"√2 * ‖{point()}‖", f"2 / ‖{point()}‖"])

    fixed = draw.choice(["0", "π / 4", "π / 3", "π / 2", "3 * π / 4", "π"])
    pairs = [(angle(), angle()), (angle(), fixed), (fixed, angle()), (length(), length())]
    return f" {draw.choice('=≤<')} ".join(draw.choice(pairs))


def test_rewriting_keeps_the_truth():
    draw = random.Random(0)
    claims = [comparison(draw) for _ in range(40)]
    claims += [f"aeval (1 / 2 : ℚ) {polynomial(draw, 2)} < {k % 5 - 1}" for k in range(20)]
    truths = []
    for each in read_text(HEADER + "".join(f"example : {claim} := sorry\n" for claim in claims)):
        before, after = each.statement.conclusion, in_numbers(each.statement).statement.conclusion
        if before != after and (truth := evaluate(before, Assignment())) is not None:
            assert evaluate(after, Assignment()) is truth, each.text
            truths.append(truth)
    assert min(truths.count(True), truths.count(False)) > 15
