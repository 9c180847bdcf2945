"""The exact evaluator. It judges the other engines, and shares no code with their encoders.

It has three outcomes: a value, which is Lean's; `Undecided`; or `Exhausted`. It never guesses.

    machine, trial, limits    the entry points, and the count of work
    compile/                  terms to Python closures
    domains/                  types at run time
    numbers, arithmetic       rationals, and Lean's operations on numbers
    reals, atoms, identities  irrational numbers, and how they are compared
    sweep, series             quantifiers and sums over a number type
    unknowns, narrowing       quantifiers over data, by lazy case splits
    intervals, boxes          listing a set, by branch and bound
    derivation                inductive predicates, run as a logic program
    algebra/, analysis/       polynomials and groups; limits, derivatives and integrals
    values, recursions, conditionals    what only a lowered problem needs
"""

from checker.engines.evaluate.numbers import INFINITY, Value
from checker.engines.evaluate.trial import evaluate
from checker.engines.evaluate.values import Assignment, Function, real_root

__all__ = ["INFINITY", "Assignment", "Function", "Value", "evaluate", "real_root"]
