"""Values for the variables of a lowered problem, in the form that solvers and repair give them.

A proposition is a `bool`, and a point of a type variable or of `Fin n` is an `int`. A function is
one flat table, so that each of its cells can be changed alone. Rationals are `Fraction`s outside
the evaluator and flint's faster `fmpq` inside.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod

from flint import fmpq

from checker.engines.evaluate.domains.domain import Domain, admit, count
from checker.engines.evaluate.domains.functions import Functions, KeyedTable
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import Value, rational
from checker.engines.evaluate.reals import real_roots
from checker.logic.frozen import frozen
from checker.logic.terms import Var
from checker.logic.types import TypeVar

Key = tuple[Value, ...]


class Function(dict[Key, Value]):
    """A table keyed by tuples of arguments. Off the table it is `default + slope * last argument`.

    An argument that is itself a function stands in a key as the tuple of its values.
    """

    __slots__ = ("default", "slope")

    def __init__(
        self,
        entries: Mapping[Key, Value] | Iterable[tuple[Key, Value]] = (),
        default: Value = None,
        slope: Value = 0,
    ) -> None:
        super().__init__(entries)
        self.default, self.slope = default, slope

    def __missing__(self, key: Key) -> Value:
        if self.default is None:
            raise Undecided("a function is applied outside its domain")
        return self.default + self.slope * key[-1] if self.slope else self.default

    def search(self, key: Key) -> Value:
        """The value at arguments that can be compared but not hashed."""
        for known, value in self.items():
            if known == key:
                return value
        return self.__missing__(key)

    def at(self, key: Key) -> Value:
        try:
            return self[key]
        except TypeError:
            return self.search(key)

    def copy(self) -> "Function":
        return Function(self, self.default, self.slope)

    def __repr__(self) -> str:
        return f"Function({dict(self)}, {self.default}, {self.slope})"


@frozen
class Assignment:
    sizes: dict[TypeVar, int] = field(default_factory=dict)
    values: dict[Var, Value] = field(default_factory=dict)


def real_root(coefficients: Sequence[int | Fraction], position: int) -> Value:
    """A real root of a polynomial given lowest degree first, counting from 0 upwards."""
    return real_roots([internal(coefficient) for coefficient in coefficients])[position]


def internal(value: Value) -> Value:
    """A value with its rationals in the evaluator's form."""
    if isinstance(value, Function):
        entries = ((internal(key), internal(entry)) for key, entry in value.items())
        return Function(entries, internal(value.default), internal(value.slope))
    return tuple(map(internal, value)) if isinstance(value, tuple) else rational(value)


def external(value: Value) -> Value:
    """A ground value with a rational as Python's."""
    value = internal(value)
    return Fraction(int(value.p), int(value.q)) if isinstance(value, fmpq) else value


def flattened(domain: Domain) -> tuple[list[Domain], Domain]:
    """The argument types and the result type of a curried function."""
    arguments = []
    while isinstance(domain, Functions):
        arguments.append(domain.argument)
        domain = domain.codomain
    return arguments, domain


def points(domain: Domain) -> Sequence[Value]:
    """The values of a finite type as they stand in a key."""
    arguments, result = flattened(domain)
    if arguments:
        return _tuples((points(result),) * len(keys(arguments)))
    found = domain.values()
    return found if isinstance(found, range) else tuple(map(domain.key, found))


def keys(domains: Iterable[Domain]) -> Sequence[Key]:
    """All tuples of arguments in finite types."""
    return _tuples(tuple([points(domain) for domain in domains]))


@lru_cache(256)
def _tuples(factors: tuple[Sequence[Value], ...]) -> tuple[Key, ...]:
    admit(size := prod(map(count, factors)))
    return tuple(product(*factors)) if size else ()


def key_part(domain: Domain, value: Value) -> Value:
    """An argument as it stands in a key. A function on an infinite type is only wrapped."""
    if not isinstance(domain, Functions):
        return value
    return domain.key(value) if domain.argument.size() is not None else _Unlisted(value)


class _Unlisted:
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, function: Value) -> None:
        self.function = function

    def __eq__(self, other: object) -> bool:
        raise Undecided("two functions on an infinite type are compared")


def from_key_part(domain: Domain, part: Value) -> Value:
    return part.function if isinstance(part, _Unlisted) else domain.from_key(part)


def curried(table: Function, domain: Domain, given: Key = ()) -> Value:
    """A flat table as a value of its type, which takes one argument at a time."""
    if not isinstance(domain, Functions):
        return table.at(given)
    argument, result = domain.argument, domain.codomain
    if type(table) is not Function:  # its entries are worked out on demand
        return lambda point: curried(table, result, (*given, key_part(argument, point)))
    if not isinstance(result, Functions):
        entries = {key[0]: value for key, value in table.items()}
        return KeyedTable(argument, entries, table.default, table.slope)
    rows: dict[Value, Function] = {}
    for (first, *rest), value in table.items():
        rows.setdefault(first, Function((), table.default, table.slope))[tuple(rest)] = value
    # With no default there may still be no entry, as a later argument's type may be empty.
    elsewhere = curried(Function((), table.default, table.slope), result)
    return KeyedTable(
        argument, {first: curried(row, result) for first, row in rows.items()}, elsewhere
    )
