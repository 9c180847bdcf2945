"""Values of variables.

A proposition is a `bool`, and a point of a type variable or of `Fin n` is an `int`. A number is an
`int`, a rational, `INFINITY` or what `real_root` gives. Rationals are `Fraction`s outside the
evaluator and flint's faster `fmpq` inside.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from flint import fmpq

from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.reals import real_roots
from checker.logic.terms import Var
from checker.logic.types import TypeVar

Key = tuple[Value, ...]


class Function(dict[Key, Value]):
    """A table by tuples of arguments. Elsewhere it is `default + slope * last argument`.

    An argument that is itself a function is the tuple of its values.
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


@dataclass(frozen=True)
class Assignment:
    sizes: dict[TypeVar, int] = field(default_factory=dict)
    values: dict[Var, Value] = field(default_factory=dict)


def real_root(coefficients: Sequence[int | Fraction], position: int) -> Value:
    """A real root of a polynomial given lowest degree first, counting from 0 upwards."""
    return real_roots([internal(coefficient) for coefficient in coefficients])[position]


def internal(value: Value) -> Value:
    """A value with its rationals in the evaluator's form."""
    if isinstance(value, Fraction | fmpq):
        numerator, denominator = int(value.numerator), int(value.denominator)
        return numerator if denominator == 1 else fmpq(numerator, denominator)
    if isinstance(value, Function):
        entries = ((internal(key), internal(entry)) for key, entry in value.items())
        return Function(entries, internal(value.default), internal(value.slope))
    return tuple(map(internal, value)) if isinstance(value, tuple) else value


def external(value: Value) -> Value:
    """A ground value with a rational as Python's."""
    value = internal(value)
    return Fraction(int(value.p), int(value.q)) if isinstance(value, fmpq) else value
