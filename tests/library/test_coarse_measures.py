"""Under a coarse σ-algebra, true laws stand and those that need measurability fall."""

import math

import pytest

from checker.engines.evidence import Budget, Outcome
from checker.engines.lowering import coarsenings
from checker.engines.search.numeric import search
from tests.lean_problems import lowered

LAWS = [
    "(μ : Measure α) (s t : Set α) (h : MeasurableSet t) : μ.restrict s t = μ (t ∩ s)",
    "(μ : Measure α) (s t : Set α) (h : MeasurableSet t) : μ[t|s] = (μ s)⁻¹ * μ (s ∩ t)",
    "(a : α) (s : Set α) (h : MeasurableSet s) : Measure.dirac a s = s.indicator 1 a",
    "(s : Set α) (h : MeasurableSet s) : Measure.count s = s.ncard",
    "(p : PMF α) (s : Set α) (h : MeasurableSet s) : p.toMeasure s = p.toOuterMeasure s",
    "(μ : Measure α) (s : Set α) : (∀ᵐ x ∂μ, x ∈ s) ↔ μ sᶜ = 0",
    "(μ ν : Measure α) : μ ≪ ν ↔ ∀ s, ν s = 0 → μ s = 0",
    "(μ ν : Measure α) : μ ≤ ν ↔ ∀ s, MeasurableSet s → μ s ≤ ν s",
    "(μ ν : Measure α) : μ = ν ↔ ∀ s, MeasurableSet s → μ s = ν s",
    "(f : α → α) : Measurable f ↔ ∀ s, MeasurableSet s → MeasurableSet (f ⁻¹' s)",
    r"""(μ : Measure α) (s : Set α) :
        NullMeasurableSet s μ ↔ ∃ t, MeasurableSet t ∧ μ (s \ t ∪ t \ s) = 0""",
]
DISCRETE_ONLY = [
    "(μ : Measure α) (s t : Set α) : μ.restrict s t = μ (t ∩ s)",
    "(a : α) (s : Set α) : Measure.dirac a s = s.indicator 1 a",
    "(s : Set α) : Measure.count s = s.ncard",
    "(p : PMF α) (s : Set α) : p.toMeasure s = p.toOuterMeasure s",
    "(a : α) : ∀ᵐ x ∂Measure.dirac a, x = a",
    "(a b : α) (h : Measure.dirac a = Measure.dirac b) : a = b",
    "(μ : Measure α) (s : Set α) : NullMeasurableSet s μ",
]


def outcome_when_coarse(signature):
    [coarse] = coarsenings(lowered(f"{{α : Type*}} [Fintype α] [MeasurableSpace α] {signature}"))
    return search(coarse, Budget(math.inf, 3), effort=0.2).outcome


@pytest.mark.parametrize("law", LAWS)
def test_a_law_stands(law):
    assert outcome_when_coarse(law) is Outcome.TESTED


@pytest.mark.parametrize("claim", DISCRETE_ONLY)
def test_a_claim_that_needs_measurability_falls(claim):
    assert outcome_when_coarse(claim) is Outcome.REFUTED
