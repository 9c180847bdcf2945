"""Simplifies forms by the equations and conditions that the facts of a branch settle."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, product
from typing import Any

from checker.engines.symbolic.algebra import denominators, multiplied_out
from checker.engines.symbolic.facts import Fact
from checker.engines.symbolic.normal.forms import (
    FALSE,
    TRUE,
    ZERO,
    All,
    App,
    Atom,
    Big,
    Fn,
    Form,
    Formula,
    If,
    Index,
    Op,
    Poly,
    Relation,
    Symbol,
)
from checker.engines.symbolic.normal.formulas import (
    belongs,
    conjunction,
    disjunction,
    disjuncts,
    for_all,
    implies,
    indicator,
    negation,
    nonnegative,
    nonzero,
    positive,
)
from checker.engines.symbolic.normal.functions import split_power
from checker.engines.symbolic.normal.polynomials import (
    add,
    coefficients,
    multiply,
    of,
    raised,
    shifted,
    solved,
    variable,
)
from checker.engines.symbolic.normal.substitution import opened, opened_all, rebuilt, substitute
from checker.engines.symbolic.normal.sums import inner_sums, total, within
from checker.engines.symbolic.normal.traversal import arguments, is_closed, make, walk
from checker.engines.symbolic.rules import Rule
from checker.engines.symbolic.solver.instances import matched, triggers
from checker.engines.symbolic.solver.probe import Probe
from checker.engines.symbolic.work import note, remembered, spend

MAX_MATCHES = 16
MAX_DEPTH = 40
MAX_LOWERED = 3


@dataclass(frozen=True)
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
        if isinstance(case, Relation) and case.op is Op.ZERO:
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


def _precedence(atom: Atom) -> tuple[bool, tuple[int, ...]]:
    return isinstance(atom, App) and not atom.args, atom.order


def _is_simpler(value: Poly, atom: Atom, variables: tuple[Symbol, ...]) -> bool:
    if isinstance(atom, If) or atom in walk((value,), binders=True):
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


@dataclass
class Knowledge:
    """What a round of rewriting goes by, and what it used."""

    probe: Probe
    universal: frozenset[Symbol]  # the functions that some ∀ speaks of
    equations: dict[Equation, Fact] = field(default_factory=dict)
    used: dict[Fact, None] = field(default_factory=dict)
    decided: dict[Formula, None] = field(default_factory=dict)
    depth: int = 0


class Rewriter:
    """`given` is the condition on the variables of the binders that have been entered."""

    def __init__(self, knowledge: Knowledge, given: Formula = TRUE) -> None:
        self.knowledge, self.given = knowledge, given
        self._done: dict[Form, Any] = {}

    def __call__(self, form: Form) -> Any:
        if form not in self._done:
            spend(1)
            self._done[form] = self._rewritten(form)
        return self._done[form]

    def _rewritten(self, form: Form) -> Any:
        match form:
            case If(condition):
                return indicator(self._settled(self(condition)))
            case All():
                var, body = opened_all(form, self.given)
                changed = self._under(_guard(body))(body)
                return form if changed is body else for_all(var, implies(_guard(body), changed))
            case Atom():
                result = self._big(form) if isinstance(form, Big) else rebuilt(form, self)
                return rebuilt(result, lambda atom: self._replacement(atom) or of(atom))
        return rebuilt(form, self)

    def _under(self, condition: Formula) -> Rewriter:
        if condition is TRUE:
            return self
        return Rewriter(self.knowledge, conjunction(self.given, condition))

    def _follows(self, claim: Formula) -> bool:
        return self.knowledge.probe.entails(disjunction(negation(self.given), claim))

    def _settled(self, condition: Formula) -> Formula:
        is_ground = is_closed(condition)
        is_constrained = not condition.free.isdisjoint(self.knowledge.universal | self.given.free)
        if condition not in (TRUE, FALSE) and (is_ground or is_constrained):
            for claim, truth in ((negation(condition), FALSE), (condition, TRUE)):
                if self._follows(claim):
                    if is_ground and self.given is TRUE:
                        self.knowledge.decided[claim] = None
                    note(Rule.DECIDE)
                    return truth
        return condition

    def _big(self, big: Big) -> Poly:
        indices, body, guard = opened(big, self.given)
        ranges = tuple(Index(var, bound and self(bound)) for var, bound in indices)
        forward = [i for i in indices if big.op is not Op.SUM or (i.bound or ZERO).is_nonnegative]
        inside = self._under(conjunction(*map(within, forward)))
        new_guard, new_body = inside(guard), inside(body)
        if (ranges, new_body, new_guard) != (indices, body, guard):
            result: Poly = make(big.op, ranges, new_body, new_guard)
            return result
        if len(indices) > 1 and len(body.terms) == 1 and body.terms[0][1] == 1:
            for inner, others, rest in inner_sums(indices, body.terms[0][0]):
                outside = self._under(conjunction(*(within(i) for i in forward if i in others)))
                if inner.atom and (value := outside._replacement(inner.atom)):
                    return total(others, multiply(value, rest))
        return of(big)

    def _replacement(self, atom: Atom) -> Poly | None:
        knowledge = self.knowledge
        if knowledge.depth >= MAX_DEPTH:
            return None
        for rule, fact in knowledge.equations.items():
            for guard, value in _instances(rule, atom):
                if self._follows(guard):
                    knowledge.used[fact] = None
                    knowledge.depth += 1
                    result: Poly = self(value)
                    knowledge.depth -= 1
                    return result
        return self._function(atom) if isinstance(atom, Fn) else None

    def _function(self, atom: Fn) -> Poly | None:
        """The laws whose guards are not plain from the form of the arguments."""
        base, count = atom.args[0], atom.args[-1]
        parts = split_power(base, count) if atom.op is Op.POW else None
        if parts and self._follows((nonzero if count.is_whole else positive)(base)):
            note(Rule.POWER)
            return parts
        if atom.op in (Op.POW, Op.RISING) and count.is_whole and not is_closed(count):
            fewer = shifted(count, -1)
            if count.offset > -MAX_LOWERED and self._follows(nonnegative(fewer)):
                note(Rule.POWER if atom.op is Op.POW else Rule.RISING)
                last = base if atom.op is Op.POW else add(base, fewer)
                return multiply(last, self(make(atom.op, base, fewer)))
        if atom.op in (Op.INV, Op.LOG):
            for inverse in denominators(base):
                if self._follows(nonzero(inverse.args[0])):
                    note(Rule.TOGETHER)
                    degree = max(coefficients(base, inverse))
                    above = multiplied_out(base, inverse, degree)
                    result: Poly = make(atom.op, multiply(above, raised(of(inverse), degree)))
                    return result
        return None


def _guard(body: Formula) -> Formula:
    """What the body of a ∀ assumes by plain comparisons of whole numbers, such as `i < n`."""
    cases = disjuncts(body)
    plain = (
        negation(case)
        for case in cases
        if len(cases) > 1
        and isinstance(relation := negation(case), Relation)
        and relation.op is Op.NEGATIVE
        and relation.poly.is_whole
        and all(isinstance(atom, App) and not atom.args for atom in relation.poly.atoms)
    )
    return conjunction(*plain)


@remembered
def _instances(rule: Equation, atom: Atom) -> tuple[tuple[Formula, Poly], ...]:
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
