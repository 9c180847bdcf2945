"""Mathlib's pages on numbers, algebra, topology and analysis. Lean has proved every theorem there,
so to refute one is a fault of ours."""

from benchmarks.bench import Bench

LEAST_READ = 3000
PAGES = {
    "Algebra/Group/Subgroup": "Basic Ker Lattice Map",
    "Algebra/MvPolynomial": "Degrees",
    "Algebra/Polynomial/Degree": "Operations",
    "Algebra/Polynomial": "Div Roots",
    "Analysis/Calculus/Deriv": "MeanValue",
    "Analysis/Complex": "Exponential Norm Trigonometric",
    "Analysis/InnerProductSpace": "PiL2",
    "Analysis/SpecialFunctions/Complex": "Arg Log",
    "Analysis/SpecialFunctions": "Exp",
    "Analysis/SpecialFunctions/Log": "Deriv",
    "Analysis/SpecialFunctions/Pow": "Asymptotics Complex Deriv",
    "Analysis/SpecialFunctions/Trigonometric": "Basic Deriv Inverse",
    "Analysis/SpecificLimits": "Basic Normed",
    "Data/Complex": "Basic",
    "Data/EReal": "Basic Inv Operations",
    "Data/Matrix": "Diagonal Mul",
    "Data/Nat/Digits": "Defs Lemmas",
    "Data/ZMod": "Basic",
    "GroupTheory": "Index OrderOfElement",
    "GroupTheory/Perm/Cycle": "Type",
    "LinearAlgebra/Matrix": "Defs NonsingularInverse",
    "LinearAlgebra/Matrix/Determinant": "Basic",
    "Order": "LiminfLimsup",
    "RingTheory/Ideal": "Operations Span",
    "Topology/Algebra/InfiniteSum": "ENNReal NatInt",
    "Topology": "Closure Continuous Neighborhoods",
    "Topology/Compactness": "Compact",
    "Topology/Connected": "Basic",
    "Topology/Instances/EReal": "Lemmas",
    "Topology/Separation": "Basic",
}


def subject_pages(bench: Bench) -> None:
    root = bench.given("docs") / "Mathlib"
    pages = [root / at / f"{name}.html" for at, names in PAGES.items() for name in names.split()]
    timing = bench.lemmascope("check", *pages, once=True)
    read = len(timing.results) - timing.count("unsupported")
    met = read >= LEAST_READ and not timing.count("refuted", "error")
    target = f"{LEAST_READ:,} read, none refuted, no error"
    bench.row(
        "Pages on algebra and analysis", timing, f"{read:,} read: {timing.tally()}", target, met
    )
