"""Chooses the terms at which a ∀ is worth an instance. Any choice would be sound."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import combinations

from checker.engines.symbolic.normal.forms import (
    ONE,
    ZERO,
    All,
    App,
    Grade,
    NormalForm,
    Poly,
    Relation,
    Symbol,
    SymbolSort,
)
from checker.engines.symbolic.normal.formulas import is_comparison
from checker.engines.symbolic.normal.polynomials import (
    add,
    scaled,
    shifted,
    solved_for,
    subtract,
    variable,
)
from checker.engines.symbolic.normal.traversal import ArgumentPlace, arguments, walk
from checker.engines.symbolic.work import remembered

# The terms met so far, with their generations: by where they stand and, if points, by their type.
TermPool = Mapping[ArgumentPlace | SymbolSort, Iterable[tuple[Poly, int]]]

MAX_BOUNDARIES = 3


def candidates(formula: All, pool: TermPool) -> Iterator[tuple[Poly, int]]:
    """Values that make an argument in the body one that is already there, or lie at a boundary."""
    sort, lines = formula.var.sort, triggers(formula.body, formula.var, formula)
    for place, argument in lines:
        for target, generation in pool.get(place, ()):
            yield matched(argument, formula.var, target), generation
    if sort.grade is Grade.POINT:
        if not lines or _is_compared(formula):
            yield from pool.get(sort, ())
    else:
        yield from ((value, 1) for value in _boundaries(formula, not lines))


@remembered
def triggers(
    body: NormalForm, var: Symbol, whole: NormalForm
) -> tuple[tuple[ArgumentPlace, Poly], ...]:
    """The arguments that determine the variable, given what is free in the whole."""
    return tuple(
        (place, argument)
        for place, argument in arguments(body)
        if (line := solved_for(argument, var)) and line[1].free <= whole.free
    )


@remembered
def matched(argument: Poly, var: Symbol, target: Poly) -> Poly:
    """The value of the variable at which a trigger is the target."""
    slope, root = solved_for(argument, var) or (1, ZERO)
    return add(root, scaled(target, 1 / Fraction(slope)))


@remembered
def _is_compared(formula: All) -> bool:
    point = App(formula.var, ())
    relations = (f for f in walk((formula.body,), binders=True) if isinstance(f, Relation))
    return any(point in relation.poly.atoms for relation in relations)


@remembered
def _boundaries(formula: All, is_arithmetic: bool) -> tuple[Poly, ...]:
    """Where the relations in the body turn and, with no function to go by, values around those."""
    var = formula.var
    roots = []
    for form in walk((formula.body,), binders=is_arithmetic):
        if is_comparison(form):
            line = solved_for(form.poly, var)
            if line and line[1].free <= formula.free and line[1] not in roots:
                roots.append(line[1])
    roots = roots[:MAX_BOUNDARIES]
    if not is_arithmetic:
        return (
            (*roots, *(shifted(root, -1) for root in roots))
            if var.sort.grade is Grade.WHOLE
            else ()
        )
    around = (shifted(root, step) for root in roots for step in (0, 1, -1))
    between = (scaled(add(*pair), Fraction(1, 2)) for pair in combinations((*roots, ZERO), 2))
    named = (variable(s) for s in sorted(formula.free) if App(s, ()) in walk((formula.body,)))
    return (*around, *between, ZERO, ONE, subtract(ZERO, ONE), *named)
