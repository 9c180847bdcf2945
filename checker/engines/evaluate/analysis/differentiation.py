"""Symbolic differentiation. The derivative is valid wherever the formula is."""

from flint import fmpq

from checker.engines.evaluate.analysis.elementary import power
from checker.engines.evaluate.analysis.formulas import Atom, Formula, Variable, depends
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import Value, inverse


def derivative(formula: Value, variable: Variable) -> Value:
    if not depends(formula, variable):
        return 0
    total: Value = 0
    for monomial, c in formula.terms.items():
        for at, (atom, exponent) in enumerate(monomial):
            others = (*monomial[:at], *monomial[at + 1 :])
            if atom.name == "exp":
                factor = formula.product(monomial) * derivative(atom.argument, variable)
            else:
                factor = formula.product((*others, (atom, exponent - 1))) * _of_atom(atom, formula)
            total = factor * (c * exponent) + total
    return total


def _of_atom(atom: Atom, formula: Formula) -> Value:
    if atom.name == "u":
        return 1
    x, variable = atom.argument, formula.variable
    match atom.name:
        case "base":
            outer: Value = 1
        case "log":
            outer = x.power(-1)
        case "sin":
            outer = variable.atom("cos", x)
        case "cos":
            outer = -variable.atom("sin", x)
        case "arctan":
            outer = inverse(1 + x * x)
        case "arcsin":
            outer = power(1 - x * x, fmpq(-1, 2))
        case _:
            raise Undecided("a function has no derivative that is known")
    return outer * derivative(x, variable)
