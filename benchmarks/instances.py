"""What it costs to choose examples, and how long the numerals of counterexamples are."""

import re

from benchmarks.bench import Bench

_SPACE = """import Mathlib
open MeasureTheory ProbabilityTheory
variable {Ω : Type*} [Fintype Ω] [Nonempty Ω] [MeasurableSpace Ω] [MeasurableSingletonClass Ω]
  [StandardBorelSpace Ω]
"""
_KERNEL = """(κ : Kernel Ω Ω) (μ : Measure Ω) [IsProbabilityMeasure μ] [IsMarkovKernel κ]
  (h : κ ∘ₘ μ = μ) (a b : Ω)"""
_MATRIX = """(p : Ω → ℝ) (P : Ω → Ω → ℝ) (hp : ∀ i, 0 < p i) (hs : ∑ i, p i = 1)
  (hP : ∀ i j, 0 < P i j) (hr : ∀ i, ∑ j, P i j = 1) (h : ∀ j, ∑ i, p i * P i j = p j) (a b : Ω)"""
# Each says that a stationary chain is reversible, which takes three states to refute.
CHAINS = f"""{_SPACE}
theorem balance {_KERNEL} : μ {{a}} * κ a {{b}} = μ {{b}} * κ b {{a}} := sorry
theorem reversal {_KERNEL} (ha : μ {{a}} ≠ 0) : (κ†μ) a {{b}} = κ a {{b}} := sorry
theorem positive {_MATRIX} : p a * P a b = p b * P b a := sorry
"""


def showing(bench: Bench) -> None:
    for form, note in (("text", "no example is chosen"), ("json", "40 examples and proofs")):
        bench.row(f"The catalogue as {form}", bench.lemmascope("check", "--format", form), note)
    timing = bench.lemmascope("check", bench.file("Chains.lean", CHAINS))
    found = [result["counterexample"] for result in timing.results]
    values = [value for each in found for value in each["variables"].values()]
    values += [side["value"] for each in found for side in each["sides"]]
    longest = max(map(len, re.findall(r"\d+", " ".join(values))))
    bench.row("3 false claims about Markov chains", timing, f"longest numeral: {longest} digits")
