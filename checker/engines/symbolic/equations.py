"""Reads facts as equations that replace an atom, and matches them against atoms."""

from collections.abc import Iterator
from itertools import islice, product

from checker.engines.symbolic.normal.forms import (
    FALSE,
    ZERO,
    All,
    App,
    Atom,
    FormOp,
    Formula,
    Indicator,
    Poly,
    Relation,
    Symbol,
)
from checker.engines.symbolic.normal.formulas import (
    belongs,
    conjunction,
    disjunction,
    disjuncts,
    negation,
)
from checker.engines.symbolic.normal.polynomials import (
    of,
    solved,
    variable,
)
from checker.engines.symbolic.normal.substitution import opened_all, substitute
from checker.engines.symbolic.normal.traversal import arguments, walk
from checker.engines.symbolic.solver.instances import matched, triggers
from checker.engines.symbolic.work import remembered
from checker.logic.frozen import frozen

MAX_MATCHES = 16


@frozen
class Equation:
    """For all values of the variables that meet the guard, the atom is the value."""

    variables: tuple[Symbol, ...]
    guard: Formula
    atom: Atom
    value: Poly

    @property
    def is_recursive(self) -> bool:
        return isinstance(self.atom, App) and self.atom.symbol in self.value.free


@remembered
def clause(formula: Formula) -> tuple[tuple[Symbol, ...], tuple[Formula, ...]]:
    """A formula as: for all the variables, one of the cases holds."""
    variables: list[Symbol] = []
    cases = list(disjuncts(formula))
    while inner := next((case for case in cases if isinstance(case, All)), None):
        var, body = opened_all(inner, *variables, *cases)
        variables.append(var)
        cases.remove(inner)
        cases += disjuncts(body)
    return tuple(variables), tuple(cases)


@remembered
def equation(formula: Formula) -> Equation | None:
    """A fact as a rule that replaces an atom by something plainer, if it can be read so."""
    variables, cases = clause(formula)
    if len(cases) > 1 and not isinstance(formula, All):
        return None
    for case in sorted(cases, reverse=True):
        if isinstance(case, Relation) and case.op is FormOp.ZERO:
            guard = negation(disjunction(*(other for other in cases if other is not case)))
            for atom in sorted(case.poly.atoms, key=_precedence, reverse=True):
                line = solved(case.poly, atom)
                if (
                    line
                    and atom.free.issuperset(variables)
                    and _is_simpler(line[1], atom, variables)
                ):
                    return Equation(variables, guard, atom, line[1])
    return None


@remembered
def instances_about(rule: Equation, atom: Atom) -> tuple[tuple[Formula, Poly], ...]:
    """The guard and the value of each instance of an equation that is about this atom."""
    if not rule.variables:
        return ((rule.guard, rule.value),) if atom is rule.atom else ()
    if type(atom) is not type(rule.atom) or not rule.atom.free - {*rule.variables} <= atom.free:
        return ()
    if rule.is_recursive and not any(a.offset > 0 or a is ZERO for _, a in arguments(atom)):
        return ()
    found = []
    for values in islice(_assignments(rule, atom), MAX_MATCHES):
        fits = conjunction(*(belongs(value, var.sort) for var, value in values.items()))
        if fits is not FALSE and substitute(of(rule.atom), values).atom is atom:
            guard = conjunction(fits, substitute(rule.guard, values))
            found.append((guard, substitute(rule.value, values)))
    return tuple(found)


def _precedence(atom: Atom) -> tuple[bool, tuple[int, ...]]:
    return isinstance(atom, App) and not atom.args, atom.order


def _is_simpler(value: Poly, atom: Atom, variables: tuple[Symbol, ...]) -> bool:
    if isinstance(atom, Indicator) or atom in walk((value,), binders=True):
        return False
    if isinstance(atom, App) and not atom.args:
        return atom.symbol not in variables and value.grade <= atom.grade
    if isinstance(atom, App) and variables and all(_is_variable(a, variables) for a in atom.args):
        is_definition = atom.symbol not in value.free and value.grade <= atom.grade
        return is_definition or _descends(value, atom)
    return all(other < atom for other in value.atoms)


def _is_variable(argument: Poly, variables: tuple[Symbol, ...]) -> bool:
    return argument.free.isdisjoint(variables) or argument in map(variable, variables)


def _descends(value: Poly, call: App) -> bool:
    """Whether a value calls the function only with some count lowered, as a recursion does."""
    calls = [
        f for f in walk((value,), binders=True) if isinstance(f, App) and f.symbol is call.symbol
    ]
    return bool(calls) and any(
        argument.is_whole
        and all(inner.args[n].offset < 0 or inner.args[n] is ZERO for inner in calls)
        for n, argument in enumerate(call.args)
    )


def _assignments(rule: Equation, atom: Atom) -> Iterator[dict[Symbol, Poly]]:
    choices = []
    for var in rule.variables:
        lines = triggers(rule.atom, var, rule.atom)
        options = (
            matched(argument, var, target)
            for place, argument in lines
            for there, target in arguments(atom)
            if there == place
        )
        choices.append(dict.fromkeys(options))
    for values in product(*choices):
        yield dict(zip(rule.variables, values, strict=True))
