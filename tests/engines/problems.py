"""Problems written in Lean, for tests of the engines that call z3."""

import time

from checker.engines.evidence import Budget
from checker.engines.lowering import lower
from checker.lean import read_text

FAMILY = "{ι : Type*} [Fintype ι]"
SPACE = "{Ω : Type*} [Fintype Ω] [MeasurableSpace Ω] [MeasurableSingletonClass Ω]"
BAYES = f"""{SPACE} [StandardBorelSpace Ω] [Nonempty Ω]
    {{X : Type*}} [Fintype X] [MeasurableSpace X] [MeasurableSingletonClass X]
    (μ : Measure Ω) [IsFiniteMeasure μ] (κ : Kernel Ω X) [IsFiniteKernel κ] (x : X) (ω : Ω)"""


def read_problem(statement):
    source = f"open MeasureTheory ProbabilityTheory\ntheorem t {statement} := sorry"
    [declaration] = read_text(source)
    assert declaration.statement, declaration.reason
    return lower(declaration.statement)


def budget(max_size=None):
    """So long that only the work limits end a run."""
    return Budget(time.monotonic() + 600, max_size)
