"""Densities, divergences and the logarithm of ℝ≥0∞: known values, and what Mathlib leaves open."""

import math

import pytest

from checker.engines.evaluate.machine import Machine
from checker.engines.evidence import Budget, Outcome
from checker.engines.lowering import lower
from checker.engines.search.numeric import search
from checker.engines.symbolic import prove
from tests.lean.reading import statement
from tests.library.reaching import known_values

PRELUDE = """
import Mathlib
open MeasureTheory InformationTheory ENNReal
def m (a b : ℝ≥0∞) : Measure (Fin 2) := a • Measure.dirac 0 + b • Measure.dirac 1
variable {α : Type} [MeasurableSpace α] (μ ν ρ : Measure α) (x y : α)
"""


def read(signature):
    return statement(f"{PRELUDE}theorem t {signature} := sorry")


def outcome(engine, signature):
    return engine(lower(read(signature)), Budget(math.inf)).outcome


@pytest.mark.parametrize("known", known_values("densities"), ids=lambda each: each.name)
def test_a_known_value(known):
    assert search(lower(known.statement), Budget(math.inf)).outcome is Outcome.PROVED
    assert Machine().value(known.statement.conclusion) is True


@pytest.mark.parametrize(
    "claim",
    [
        "(m 1 1).rnDeriv (m 0 1) 0 = ∞",  # the quotient
        "(m 0 1).rnDeriv (m 0 1) 0 = 0",
        "(m ∞ 1).rnDeriv (m ∞ 1) 0 = 1",
        "klDiv (m ∞ 1) (m ∞ 1) = ∞",
    ],
)
def test_an_unspecified_value_is_neither_proved_nor_refuted(claim):
    for signature in (f": {claim}", f": ¬ {claim}"):
        assert outcome(search, signature) not in (Outcome.PROVED, Outcome.REFUTED)
        assert outcome(prove, signature) is not Outcome.PROVED


@pytest.mark.parametrize(
    ("claim", "is_proved"),
    [
        ("μ.singularPart ν + ν.withDensity (μ.rnDeriv ν) = μ", True),
        ("ν {x} = 0 → μ.rnDeriv ν x = ρ.rnDeriv ν x", False),
        ("ν {x} = 0 → ν {y} = 0 → μ.rnDeriv ν x = μ.rnDeriv ν y", False),
        ("∀ κ : α → Measure α, ν {x} = 0 → ∀ a b, (κ a).rnDeriv ν x = (κ b).rnDeriv ν x", False),
    ],
)
def test_the_choice_is_one_for_each_pair_of_measures_and_point(claim, is_proved):
    found = outcome(prove, f"[IsFiniteMeasure ν] : {claim}")
    assert (found is Outcome.PROVED) == is_proved
