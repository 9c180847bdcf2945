"""Substitution, which leaves every form normal."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from checker.engines.symbolic.normal.forms import (
    INT,
    NAT,
    All,
    And,
    App,
    Atom,
    Big,
    Fn,
    FormOp,
    Formula,
    Grade,
    Index,
    Indicator,
    NormalForm,
    Not,
    Poly,
    Relation,
    Symbol,
)
from checker.engines.symbolic.normal.polynomials import (
    add,
    coefficients,
    combination,
    multiply,
    of,
    raised,
    subtract,
    variable,
)
from checker.engines.symbolic.normal.traversal import conditions, local, make
from checker.engines.symbolic.work import remembered

T = TypeVar("T", Poly, Formula)
Values = tuple[tuple[Symbol, Poly], ...]

MAX_SPLIT = 4


def substitute(form: T, values: Mapping[Symbol, Poly]) -> T:
    """Replace variables that take no argument, all at once and without capture."""
    return cast(T, _visit(form, tuple(values.items())))


def rebuilt(form: NormalForm, change: Callable[[Any], Any]) -> Any:
    """A form other than a binder, from its changed parts. An atom becomes a polynomial."""
    match form:
        case Poly():
            changed = {atom: change(atom) for atom in form.atoms}
            if all(poly.atom is atom for atom, poly in changed.items()):
                return form
            return combination(
                (multiply(*(raised(changed[atom], k) for atom, k in monomial.factors)), scale)
                for monomial, scale in form.terms
            )
        case App(symbol, args):
            return applied(symbol, *map(change, args))
        case Fn(op, args):
            return make(op, *map(change, args))
        case Indicator(condition):
            return make(FormOp.IF, change(condition))
        case Relation(op, poly):
            return make(op, change(poly))
        case Not(formula):
            return make(FormOp.NOT, change(formula))
        case And(formulas):
            return make(FormOp.AND, *map(change, formulas))
    raise TypeError(f"not a plain form: {form}")


def replaced(
    form: T, replacement: Callable[[Any], Poly | Formula | None], *around: NormalForm
) -> T:
    """Replace atoms and formulas from the outside in. What comes in is free in `around`."""
    done: dict[NormalForm, Any] = {}

    def visit(part: NormalForm) -> Any:
        if part not in done:
            done[part] = replacement(part) or inside(part)
        return done[part]

    def inside(part: NormalForm) -> Any:
        if isinstance(part, All):
            var, formula = opened_all(part, *around)
            return make(FormOp.ALL, var, visit(formula))
        if isinstance(part, Big):
            indices, body, guard = opened(part, *around)
            ranges = tuple(Index(var, bound and visit(bound)) for var, bound in indices)
            return make(part.op, ranges, visit(body), visit(guard))
        return rebuilt(part, visit)

    return cast(T, visit(form))


def opened(big: Big, *around: NormalForm) -> tuple[tuple[Index, ...], Poly, Formula]:
    """The indices, body and guard of a big operator, at variables that are new to the forms."""
    return _opened(big, (), around)


def opened_all(formula: All, *around: NormalForm) -> tuple[Symbol, Formula]:
    var = local(formula.var.sort, formula, *around)
    return var, substitute(formula.body, {formula.var: variable(var)})


def by_cases(build: Callable[..., Poly], *args: Poly) -> Poly | None:
    """A function of polynomials, taken apart by a condition in them. None if there is none."""
    found = conditions(*args)
    if not 0 < len(found) <= MAX_SPLIT:
        return None
    holds, fails = zip(*(branches(arg, found[0]) for arg in args), strict=True)
    otherwise = build(*fails)
    return add(otherwise, multiply(of(found[0]), subtract(build(*holds), otherwise)))


def branches(poly: Poly, condition: Indicator) -> tuple[Poly, Poly]:
    """A polynomial where a condition holds, and where it fails."""
    powers = coefficients(poly, condition)
    return add(*powers.values()), add(*(part for power, part in powers.items() if not power))


@remembered
def applied(symbol: Symbol, *args: Poly) -> Poly:
    if symbol.sort.grade is Grade.TRUTH:  # a predicate is taken apart by `holds`
        return of(App(symbol, args))
    return by_cases(lambda *parts: applied(symbol, *parts), *args) or of(App(symbol, args))


def _visit(form: NormalForm, values: Values) -> Any:
    used = tuple([item for item in values if item[0] in form.free])
    if used:
        return _substitute(form, used)
    return of(form) if isinstance(form, Atom) else form


@remembered
def _substitute(form: NormalForm, values: Values) -> Any:
    match form:
        case App(_, ()):
            return values[0][1]
        case All(var, body):
            new = local(var.sort, form, *(value for _, value in values))
            return make(FormOp.ALL, new, _visit(body, (*values, (var, variable(new)))))
        case Big(op):
            return make(op, *_opened(form, values, tuple(value for _, value in values)))
    return rebuilt(form, lambda part: _visit(part, values))


def _opened(
    big: Big, values: Values, around: tuple[NormalForm, ...]
) -> tuple[tuple[Index, ...], Poly, Formula]:
    indices: list[Index] = []
    inner = values
    for var, old in big.indices:
        bound, sort = old and _visit(old, values), var.sort
        if bound and big.op is FormOp.SUM:
            sort = NAT if bound.is_nonnegative else INT
        indices.append(Index(local(sort, big, *around, *(index.var for index in indices)), bound))
        inner = (*inner, (var, variable(indices[-1].var)))
    return tuple(indices), _visit(big.body, inner), _visit(big.guard, inner)
