"""Every rule of the prover, with the guard that it must prove before it is applied."""

from enum import Enum


class ProofRule(Enum):
    def __init__(self, title: str, guard: str) -> None:
        self.title, self.guard = title, guard

    # Reading a problem as one about real numbers.
    EMPTY = "empty type", ""
    EXTENDED = "split on ∞", ""
    RANGE = "range of a variable", "a hypothesis gives it at every argument"
    POSTERIOR = "solve the characterisation", "the mass is neither 0 nor ∞"

    # Normal forms.
    EXPAND = "expand", ""
    INVERSE = "invert each factor", ""
    CANCEL = "cancel", "the factor is not 0"
    LINEAR = "linearity of sums", "the factor is free of the index"
    COLLAPSE = "sum at one point", "the point is in the range"
    SWAP = "order nested sums", "neither range depends on the other index"
    ENDS = "ends of a range", ""
    SHIFT = "shift or reflect a range", ""
    POWER_SUM = "sum of powers of the index", ""
    NO_TERMS = "empty range", ""
    PRODUCT = "split a product", ""
    FACTOR = "factor at one point", ""
    POWER = "laws of powers", "the base is positive, or the exponents are natural"
    EXP_LOG = "laws of exp and log", "no factor under log is 0"
    RISING = "rising factorial", "both counts are natural"
    PASCAL = "Pascal's rule", "the upper number is natural"
    QUOTIENT = "whole quotient", "every residue gives the same remainder"

    # Using the hypotheses.
    REWRITE = "rewrite", "the equation's conditions hold"
    DECIDE = "decide a condition", "it follows from the hypotheses"
    CLEAR = "clear denominators", "each is not 0, and in an inequality its sign is kept"
    TOGETHER = "one denominator", "it is not 0"
    DIFFERENCE = "name a difference", "it is a natural number"
    FACTORIALS = "write with factorials", "0 ≤ k ≤ n"

    # Facts for the solver.
    INSTANCE = "instance", "the term is of the variable's type"
    WITNESS = "witness", "the type has a member"
    CONGRUENCE = "equal arguments", ""
    FUNCTION = "property of a function", ""
    SIGNS = "signs of factors", ""
    TERM = "a term is at most its sum", "no term is negative"
    SOME_TERM = "a sum that is not 0 has such a term", ""
    TERMWISE = "compare term by term", "the sign holds at a generic index"
    FACTORWISE = "compare factor by factor", "the comparison holds at a generic index"
    POINTS = "split off named points", "the sign holds at a generic other index"
    REGIONS = "split a sum by its conditions", "the sign holds at a generic index of the region"
    MIRROR = "double sum and its mirror image", "the sign holds at two generic indices"
    SQUARES = "Cauchy–Schwarz", "it holds at a generic index, and the squares are not negative"
    REINDEX = "reindex by a bijection", "the two functions are inverse on the ranges"
    JOIN = "join products", "the ranges meet end to end"

    # The shape of a proof.
    UNFOLD = "unfold", ""
    NORMALISE = "normalise", ""
    CASES = "cases", ""
    INDUCTION = "induction", ""
    SOLVER = "z3", ""
