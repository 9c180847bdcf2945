"""Problems written in Lean, for the tests of the library and the engines."""

import math

from checker.engines.evaluate import Assignment, evaluate
from checker.engines.evidence import Budget
from checker.engines.lowering import lower
from checker.engines.search.numeric import search
from checker.lean import read_text

HEADER = "open MeasureTheory ProbabilityTheory\nopen scoped ENNReal NNReal\n"
POSTERIOR = """{Ω X : Type*} [Fintype Ω] [MeasurableSpace Ω] [MeasurableSingletonClass Ω]
    [StandardBorelSpace Ω] [Nonempty Ω] [MeasurableSpace X] [MeasurableSingletonClass X]
    (μ : Measure Ω) [IsFiniteMeasure μ] (κ : Kernel Ω X) [IsFiniteKernel κ] (x : X)"""
FAMILY = "{ι : Type*} [Fintype ι]"
SPACE = "{Ω : Type*} [Fintype Ω] [MeasurableSpace Ω] [MeasurableSingletonClass Ω]"
BAYES = f"""{SPACE} [StandardBorelSpace Ω] [Nonempty Ω]
    {{X : Type*}} [Fintype X] [MeasurableSpace X] [MeasurableSingletonClass X]
    (μ : Measure Ω) [IsFiniteMeasure μ] (κ : Kernel Ω X) [IsFiniteKernel κ] (x : X) (ω : Ω)"""


def lowered(signature, preamble=""):
    [declaration] = read_text(f"{HEADER}{preamble}\ntheorem t {signature} := sorry\n")
    assert declaration.statement is not None, declaration.reason
    return lower(declaration.statement)


def budget(max_size=None):
    """With no deadline, so that only the work limits end a run."""
    return Budget(math.inf, max_size)


def truth_of(claim):
    """The value of a closed claim, or None."""
    problem = lowered(f": True ∧ ({claim})")
    return evaluate(problem.goal, Assignment(), problem)


def searched(signature, preamble="", max_size=None, effort=1):
    return search(lowered(signature, preamble), budget(max_size), effort=effort)


def values_of(evidence):
    return {shown.name: shown.value for shown in evidence.instance.variables}
