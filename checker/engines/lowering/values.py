"""The symbolic values that lowering computes with.

A value of a ground type is a lowered term. So is one of an enumeration: its tag in `Fin n`. A pair
is a tuple, a function is a Python function, and any other inductive value is a `GuardedUnion`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, NoReturn

from checker.engines.lowering import folding
from checker.logic.build import conjunction
from checker.logic.errors import Unsupported
from checker.logic.frozen import frozen
from checker.logic.terms import FALSE, TRUE, Term

Lowered = Any


class Lazy:
    """A field or an argument that is lowered on first use, so that an unused one costs nothing."""

    __slots__ = ("_make", "_value")

    def __init__(self, make: Callable[[], Lowered]) -> None:
        self._make: Callable[[], Lowered] | None = make

    def get(self) -> Lowered:
        if self._make:
            self._value, self._make = self._make(), None
        return self._value


def force(value: Lowered) -> Lowered:
    return value.get() if type(value) is Lazy else value


class Guarded(NamedTuple):
    guard: Term
    fields: tuple[Lowered, ...]  # each may be `Lazy`, and means nothing where the guard is false


@dataclass(frozen=True, eq=False)
class GuardedUnion:
    """The constructors that a value may have. Exactly one of their guards is true.

    `if p then some 1 else none` is `some` of 1 under the guard `p`, and `none` under `¬p`.
    """

    cases: dict[str, Guarded]
    # A cache of its equations with other values. Without it, shared parts would be compared once
    # for each path to them.
    equations: "dict[GuardedUnion, Term]" = field(default_factory=dict)


def constructed(constructor: str, *fields: Lowered) -> GuardedUnion:
    return GuardedUnion({constructor: Guarded(TRUE, fields)})


@frozen
class Omitted:
    """A value that has no leaves, such as a variable list. It may be passed on, but not used."""

    type_name: str

    def __call__(self, *_: Lowered) -> NoReturn:
        raise Unsupported(f"the solvers take no arbitrary {self.type_name}", self.type_name)

    @property
    def cases(self) -> NoReturn:
        self()


@dataclass(frozen=True, eq=False)
class Point:
    """A value of an `AbstractShape`. It may be compared, but not taken apart."""

    term: Term
    of: Callable[[Lowered], Term]  # the term for any value of the same type

    @property
    def cases(self) -> NoReturn:
        raise Unsupported("an arbitrary value of a recursive type is taken apart", "recursion")


def choose(condition: Term, then: Lowered, otherwise: Lowered) -> Lowered:
    """`if`, at any type."""
    if condition in (TRUE, FALSE):
        return force(then if condition == TRUE else otherwise)
    then, otherwise = force(then), force(otherwise)
    for side in (then, otherwise):
        if isinstance(side, Omitted):  # make a new one: `=` takes the same object to be equal
            return then if then is otherwise else Omitted(side.type_name)
    for side in (then, otherwise):
        if isinstance(side, Point):
            return Point(choose(condition, side.of(then), side.of(otherwise)), side.of)
    if isinstance(then, Term):
        return then if then == otherwise else folding.conditional(condition, then, otherwise)
    if isinstance(then, tuple):
        return tuple(map(partial(choose, condition), then, otherwise))
    if isinstance(then, GuardedUnion):
        return then if then is otherwise else _merged(condition, then.cases, otherwise.cases)
    return lambda argument: choose(condition, then(argument), otherwise(argument))


def first_of(rows: Sequence[tuple[Term, Lowered]]) -> Lowered:
    """The value of the first row whose condition holds. The last needs no test."""
    result = force(rows[-1][1])
    for condition, value in reversed(rows[:-1]):
        result = choose(condition, value, result)
    return result


def _merged(
    condition: Term, then: dict[str, Guarded], otherwise: dict[str, Guarded]
) -> GuardedUnion:
    cases = {}
    for name in then | otherwise:
        if name not in otherwise:
            cases[name] = Guarded(conjunction((condition, then[name].guard)), then[name].fields)
        elif name not in then:
            guard, fields = otherwise[name]
            cases[name] = Guarded(conjunction((folding.negation(condition), guard)), fields)
        else:
            (guard, fields), (other, others) = then[name], otherwise[name]
            pairs = zip(fields, others, strict=True)
            cases[name] = Guarded(
                guard if guard == other else folding.conditional(condition, guard, other),
                tuple(Lazy(partial(choose, condition, *pair)) for pair in pairs),
            )
    return GuardedUnion(cases)
