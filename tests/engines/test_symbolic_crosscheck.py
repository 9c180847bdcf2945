"""Faults planted in the normaliser are caught on the statement that they would prove."""

import math

import pytest

from checker.engines.evidence import Engine
from checker.engines.smt import signs
from checker.engines.symbolic.crosscheck.comparison import compare
from checker.engines.symbolic.normal import formulas
from checker.engines.symbolic.normal.forms import ZERO
from checker.engines.symbolic.normal.polynomials import subtract
from checker.engines.symbolic.translate import binders, extended, problems, terms
from checker.engines.symbolic.work import working
from checker.judge.check import check_statement
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict
from checker.logic.terms import Op
from tests.lean_problems import BAYES, FAMILY, budget, lowered

PROVER_ALONE = Settings(engines=(Engine.SYMBOLIC,), timeout=600)


def subtraction_is_not_truncated(patch):
    patch.setattr(terms, "positive_part", lambda poly: poly)


def at_most_is_strict(patch):
    patch.setitem(terms._PLAIN, Op.LE, formulas.less)


def remainders_vanish(patch):
    patch.setitem(terms._PLAIN, Op.MOD, lambda a, b: ZERO)


def infinity_is_forgotten(patch):
    patch.setitem(
        extended.OPERATIONS, Op.SUB, lambda a, b: extended.finite(subtract(a.real, b.real))
    )


def ranges_are_never_empty(patch):
    patch.setattr(binders, "at_most", lambda start, stop: formulas.TRUE)


def zero_is_ruled_out(patch):
    honest = problems._ranges

    def ranges(premises):
        found = honest(premises)
        found.signs = dict.fromkeys(found.signs, signs.POSITIVE)
        return found

    patch.setattr(problems, "_ranges", ranges)


@pytest.mark.parametrize(
    ("plant", "text"),
    [
        (subtraction_is_not_truncated, "(a b : ℕ) : a - b + b = a"),
        (at_most_is_strict, "(a b : ℕ) (h : a ≤ b) : a ≠ b"),
        (at_most_is_strict, "(a b : ℕ) (h : a ≤ b) (g : b ≤ a) : a = 5"),  # as a clash
        (remainders_vanish, "(a : ℕ) : a % 2 ≤ 1"),  # true, so that only the sides differ
        (infinity_is_forgotten, "(v w : ENNReal) : v - w ≠ ⊤"),
        (ranges_are_never_empty, "(m n : ℕ) : ∑ _i ∈ Finset.Ico m n, (1 : ℤ) = n - m"),
        (zero_is_ruled_out, f"{FAMILY} (f : ι → ℝ) (h : ∀ i, 0 ≤ f i) (i : ι) : f i / f i = 1"),
    ],
)
def test_a_planted_fault_is_an_error(plant, text, monkeypatch):
    statement = lowered(text).statement
    assert check_statement(statement, PROVER_ALONE).verdict is not Verdict.ERROR
    plant(monkeypatch)
    judgement = check_statement(statement, PROVER_ALONE)
    assert judgement.verdict is Verdict.ERROR
    assert judgement.reason.startswith("The prover misread the statement.")


@pytest.mark.parametrize(
    "text",
    [
        "(x : ℝ) (h : 0 < x) : Real.log (x ^ 2) ≤ 2 * Real.sqrt x",
        "(n : ℕ) (f : Fin n → ℝ) (h : ∀ i, 0 ≤ f i) : ∃ i, f i ≤ ∑ j, f j",
        "(s : Finset ℤ) (f : ℤ → ℚ) : ∑ i ∈ s, f i ≤ ∏ i ∈ s, f i",
        "(z : ℤ) : ∀ k ∈ Finset.Icc (-2) z, ∃ j ∈ Finset.Icc k z, j ≠ 0",
        f"{FAMILY} [DecidableEq ι] (F : Finset ι → ℕ) (i : ι) : F {{i}} ≤ ∑ s, F s",
        f"{BAYES} : (κ†μ) x {{ω}} ≤ μ {{ω}}",
    ],
)
def test_goals_are_really_compared_at_instances_that_meet_the_hypotheses(text):
    problem = lowered(text)
    with working(budget(), math.inf):
        cases = list(problems.cases(problem, problem.premises, problem.goal))
    tally = compare(problem, cases)
    assert min(tally.goals, tally.meeting) >= 3
