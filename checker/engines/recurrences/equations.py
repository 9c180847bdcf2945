"""Reads hypotheses as cases of a definition by recursion.

`∀ n, f (2 * n + 1) + f n = 3` gives the case `f x = 3 - f ((x - 1) / 2)` for odd x, and also one
that is solved for `f n`. A case is only a proposal: `solutions.py` keeps those whose recursion
ends, and the hypotheses are then proved of the function that results.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from checker.engines.lowering.folding import replaced
from checker.engines.quantified.confirmation import typing
from checker.engines.quantified.encoding import is_number
from checker.engines.quantified.reducer import Reducer, is_subset
from checker.engines.quantified.universals import (
    Universal,
    moved,
    number_at,
    solutions,
    universal,
)
from checker.engines.reduction.unfolding import instantiated
from checker.logic import build
from checker.logic.binding import fresh, map_parts, substitute, walk
from checker.logic.build import conjunction, operands, prim, spine
from checker.logic.data import shows_a_value
from checker.logic.frozen import frozen
from checker.logic.statement import Statement, unused_name
from checker.logic.terms import FALSE, TRUE, Apply, Lit, Op, Prim, Term, Var
from checker.logic.types import (
    INT,
    INTEGRAL,
    NAT,
    RAT,
    REAL,
    Fun,
    Named,
    Type,
    function_type,
    signature,
)

MAX_ARGUMENTS = 3
MAX_READINGS = 4  # of one equation
_FAR = 1000  # a pattern is measured from here, where no subtraction stops at 0


@frozen
class Unknown:
    """A function variable that has a number among its arguments.

    `plain` is the same function on the carriers of its types: on ℕ, if `var` is on ℕ+.
    """

    var: Var
    plain: Var
    parameters: tuple[Var, ...]

    def indices(self, arguments: Sequence[Term] = ()) -> list[Term]:
        """The arguments that it may recurse on: the integers or, if there is none, those in ℚ or ℝ.

        `arguments` defaults to the parameters.
        """
        given = arguments or self.parameters
        whole = [each for each in given if each.type in INTEGRAL]
        return whole or [each for each in given if each.type in (RAT, REAL)]

    def through(self, plain: Term) -> Term:
        """The function of the variable's type that agrees with one of the plain type."""
        domains, result = signature(self.var.type)
        points = [fresh(each.name, t) for each, t in zip(self.parameters, domains, strict=True)]
        value = build.reduced(plain, *map(_carried, points))
        is_wrapped = isinstance(result, Named) and result != value.type
        return build.function(points, build.wrap(value, result) if is_wrapped else value)  # type: ignore[arg-type]


@frozen
class Case:
    """Where `fits` and `guard` hold, the function has this value.

    `fits` says that the parameters match the equation's pattern, and `guard` is the equation's own
    condition.
    """

    function: Unknown
    fits: Term
    guard: Term
    value: Term
    hypothesis: int  # its position
    # The hypothesis, instantiated at the parameters. Unlike the rest of a case this is trusted:
    # `is_forced` takes it to follow from the hypothesis.
    instance: Term
    anchor: tuple[int, ...] | None  # the indices, if they are numerals


def sequences(statement: Statement) -> list[Unknown]:
    taken = {each.name for each in statement.types} | {each.name for each in statement.variables}
    found = []
    for var in statement.variables:
        domains, result = signature(var.type)
        plain = list(map(_carrier, domains))
        count = sum(each in INTEGRAL for each in plain)
        if (
            (count or plain in ([RAT], [REAL]))
            and len(plain) <= MAX_ARGUMENTS
            and not var.type.free
        ):
            whole, other = iter("n" if count == 1 else "ijk"), iter("xyz")
            names = [unused_name(next(whole if t in INTEGRAL else other), taken) for t in plain]
            type_ = function_type(plain, _carrier(result))
            found.append(Unknown(var, Var(var.name, type_), tuple(map(Var, names, plain))))
    return found


def _carrier(type_: Type) -> Type:
    """ℕ for ℕ+. A type that has arithmetic of its own is left as it is."""
    if isinstance(type_, Named) and is_subset(type_) and not type_.definition.own:
        return carrier if (carrier := build.carrier(type_)) in INTEGRAL else type_
    return type_


def _carried(term: Term) -> Term:
    return term if _carrier(term.type) == term.type else prim(Op.UNWRAP, term)


def plainly(term: Term, functions: Sequence[Unknown]) -> Term:
    """The term with each function variable written in terms of its `plain` form."""
    wrapped = {each.var: each.through(each.plain) for each in functions if each.var != each.plain}
    return instantiated(term, wrapped) if wrapped else term


def cases(statement: Statement, functions: Sequence[Unknown], reducer: Reducer) -> list[Case]:
    """The hypotheses' cases. General ones come first, so one at a numeral only fills a gap."""
    by_variable = {each.plain: each for each in functions}
    found: list[Case] = []
    for position, hypothesis in enumerate(statement.hypotheses):
        if any(each.var in hypothesis.prop.free for each in functions):
            whole = Universal((), (), plainly(hypothesis.prop, functions))
            for equation in _equations(whole, reducer):
                for special in _specialisations(equation):
                    if readings := list(_readings(special, position, by_variable, reducer)):
                        found += readings[:MAX_READINGS]
                        break
    return sorted(found, key=lambda each: each.anchor is not None)


def _equations(outer: Universal, reducer: Reducer) -> Iterator[Universal]:
    inner = universal(outer.claim, reducer)
    fact = Universal(
        outer.variables + inner.variables, outer.conditions + inner.conditions, inner.claim
    )
    match fact.claim:
        case Prim(Op.EQ, (side, _)) if isinstance(side.type, Fun):
            if pointwise := reducer.step(fact.claim):
                yield from _equations(replace(fact, claim=instantiated(pointwise, {})), reducer)
        case Prim(Op.EQ | Op.IFF):
            yield fact
        case Prim(Op.AND, sides):
            for side in sides:
                yield from _equations(replace(fact, claim=side), reducer)
        case Prim(Op.ITE, (condition, *branches)):
            for test, branch in zip((condition, prim(Op.NOT, condition)), branches, strict=True):
                narrower = Universal(fact.variables, (*fact.conditions, test), branch)
                yield from _equations(narrower, reducer)


def _specialisations(equation: Universal) -> Iterator[Universal]:
    """The equation, then with 1 for each variable: `f (m + n) = f m + f n` gives `f (m + 1)`."""
    yield equation
    for var in reversed(equation.variables) if equation.variables[1:] else ():
        if is_number(var.type) and (one := number_at(1, var.type)):
            yield Universal(
                tuple(each for each in equation.variables if each != var),
                tuple(substitute(each, {var: one}) for each in equation.conditions),
                substitute(equation.claim, {var: one}),
            )


def _readings(
    equation: Universal, position: int, functions: Mapping[Var, Unknown], reducer: Reducer
) -> Iterator[Case]:
    """One case for each call in the equation that it can be solved for."""
    for call in walk(equation.claim):
        head, patterns = spine(call) if isinstance(call, Apply) else (None, ())
        function = functions.get(head) if isinstance(head, Var) else None
        if not (function and isinstance(call, Term) and len(patterns) == len(function.parameters)):
            continue
        is_bound = any(var.level > 0 for var in call.free if isinstance(var, Var))
        if is_bound or any(not each.free.isdisjoint(functions) for each in patterns):
            continue
        fitting = _fitting(patterns, function.parameters, equation.variables, reducer)
        if fitting and (value := _isolated(equation.claim, call, reducer)):
            fits, values = fitting
            guard, value, body = (
                _tidy(substitute(each, values), reducer)
                for each in (conjunction(equation.conditions), value, equation.body)
            )
            is_typed = conjunction(
                typing(each) or FALSE for each in values.values() if not isinstance(each, Var)
            )
            indices = function.indices(patterns)
            numerals = [n for each in indices if isinstance(n := reducer.rational(each), int)]
            anchor = tuple(numerals) if len(numerals) == len(indices) else None
            instance = prim(Op.IMPLIES, is_typed, body)
            yield Case(function, fits, guard, value, position, instance, anchor)


def _isolated(equation: Term, call: Term, reducer: Reducer) -> Term | None:
    """Solve the equation for a call, which must occur on one side only.

    Arithmetic is undone only for a number. Any other value might then fall outside its type.
    """
    unknown = fresh("y", call.type)
    sides: list[Term] = [
        replaced(_carried(side), call, unknown) for side in getattr(equation, "args", ())
    ]
    for side, other in (sides, sides[::-1]):
        if side == unknown and unknown not in other.free:
            return other if shows_a_value(other) else None
        if unknown not in other.free and is_number(call.type):
            return next(solutions(side, unknown, other, reducer), None)
    return None


def _fitting(
    patterns: Sequence[Term], parameters: Sequence[Var], variables: Sequence[Var], reducer: Reducer
) -> tuple[Term, dict[Var, Term]] | None:
    """When the parameters match patterns such as `2 * n + 1`, and what n then is."""
    conditions, values = [], dict[Var, Term]()
    for pattern, parameter in zip(patterns, parameters, strict=True):
        match [var for var in variables if var in pattern.free and var not in values]:
            case []:
                conditions.append(
                    prim(Op.EQ, parameter, _tidy(substitute(pattern, values), reducer))
                )
            case [var] if pattern == var:
                values[var] = parameter
            case [var] if parameter.type not in INTEGRAL:
                if (value := next(solutions(pattern, var, parameter, reducer), None)) is None:
                    return None
                values[var] = value
            case [var] if found := _inverse(pattern, var, parameter, reducer):
                condition, values[var] = found
                conditions.append(condition)
            case _:
                return None
    return (conjunction(conditions), values) if len(values) == len(variables) else None


def _inverse(pattern: Term, var: Var, x: Var, reducer: Reducer) -> tuple[Term, Term] | None:
    """Solve `x = slope * var + start`: the condition for a solution, and the value of `var`.

    The slope and the start are found by evaluating the pattern at three points.
    """
    own = _carrier(var.type)
    points = [number_at(_FAR + step, var.type) for step in range(3)] if own in INTEGRAL else [None]
    match [point and reducer.rational(substitute(pattern, {var: point})) for point in points]:
        case [int(a), int(b), int(c)] if c - b == b - a > 0:
            slope, start = b - a, a - _FAR * (b - a)
        case _:
            return None

    def number(value: int) -> Term:
        return build.numeral(value, x.type)

    value = prim(Op.SUB if start > 0 else Op.ADD, x, number(abs(start))) if start else x
    conditions = []
    least = start + slope * (own != var.type)  # a subset of ℕ is taken to start at 1
    if own == NAT and (x.type == INT or least > start % slope):
        conditions.append(prim(Op.LE, number(least), x))
    if slope > 1:
        conditions.append(prim(Op.EQ, prim(Op.MOD, x, number(slope)), number(start % slope)))
        value = prim(Op.DIV, value, number(slope))
    if (whole := moved(value, own)) is None:
        return None
    return conjunction(conditions), whole if own == var.type else build.wrap(whole, var.type)  # type: ignore[arg-type]


def _tidy(term: Term, reducer: Reducer) -> Term:
    """With arithmetic on ℕ+ done on ℕ."""

    def tidied(node: Any) -> Any:
        if not isinstance(node, Term) or isinstance(node, Var | Lit):
            return node
        if isinstance(node, Prim) and node.op is Op.UNWRAP and node.type in INTEGRAL:
            node = reducer.head(node)
        return map_parts(node, tidied)

    found: Term = tidied(term)
    return conjunction(operands(Op.AND, found)) if found.type == TRUE.type else found
