"""The points of finite types."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import TYPE_CHECKING

from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import Value, plain
from checker.engines.evaluate.values import Function, Key
from checker.logic.errors import Unhandled
from checker.logic.types import PROP, Fin, Fun, Type, TypeVar, signature

if TYPE_CHECKING:
    from checker.engines.evaluate.machine import Env, Machine

MAX_POINTS = 100_000

Points = Callable[["Env"], Sequence[Value]]


def arguments(machine: Machine, type_: Type) -> Points:
    """The values of a finite type as they stand in a key, where a function is a tuple."""
    if isinstance(type_, TypeVar):
        slot = machine.slot(type_)
        return lambda env: range(env[slot])
    if isinstance(type_, Fin):
        bound = machine.compile(type_.bound)
        return lambda env: range(plain(bound(env)))
    if type_ == PROP:
        return lambda env: (False, True)
    if not isinstance(type_, Fun):
        raise Unhandled(type_)
    domains, result = signature(type_)
    cells, results = keys(machine, domains), arguments(machine, result)
    return lambda env: _tuples((results(env),) * len(cells(env)))


def keys(machine: Machine, types: Iterable[Type]) -> Callable[[Env], Sequence[Key]]:
    """All tuples of arguments in finite types."""
    each = [arguments(machine, type_) for type_ in types]
    return lambda env: _tuples(tuple([points(env) for points in each]))


def values(machine: Machine, type_: Type) -> Callable[[Env], Iterable[Value]]:
    """The values of a finite type as a variable has them."""
    domains, result = signature(type_)
    if not domains:
        return arguments(machine, type_)
    cells, results = keys(machine, domains), arguments(machine, result)

    def tables(env: Env) -> Iterable[Value]:
        found, choices = cells(env), results(env)
        if found:
            _admit(count(choices))
        rows = product(choices, repeat=len(found))
        return (Function(zip(found, row, strict=True)) for row in rows)

    return tables


def count(points: Sequence[Value]) -> int:
    """`len`, which a long range overflows."""
    return max(0, points.stop - points.start) if type(points) is range else len(points)


@lru_cache(256)
def _tuples(factors: tuple[Sequence[Value], ...]) -> tuple[Key, ...]:
    size = prod(map(count, factors))
    _admit(size)
    return tuple(product(*factors)) if size else ()


def _admit(size: int) -> None:
    if size > MAX_POINTS:
        raise Undecided(f"a type has more than the limit of {MAX_POINTS:,} points")
