"""Types at the sizes at hand: their points, and the range of a sum or a quantifier.

A proposition is a `bool`, a point of a finite type an `int`, a pair a tuple, and a function a
Python function. A value of a named type is that of its carrier, or else `Data`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from sympy import Dummy

from checker.engines.computer_algebra.cases import Cases
from checker.engines.computer_algebra.limits import TooMuchWork, Undecided
from checker.engines.computer_algebra.numbers import Value
from checker.logic import build
from checker.logic.binding import substitute
from checker.logic.data import inductive
from checker.logic.definitions import Inductive, Tabulated, TypeDefinition
from checker.logic.errors import Unhandled
from checker.logic.node import Node
from checker.logic.terms import Lit, Term, Var
from checker.logic.types import INT, NAT, PROP, Fin, Fun, Named, Number, Prod, Type, TypeVar

Env = dict[Any, Any]  # a value for each variable, and a closed type for each type variable

_REACHES = (4, 16, 64)  # how far from 0 the range of a sum or a quantifier may go


class Data(NamedTuple):
    constructor: str
    fields: tuple[Value, ...]


class Domains:
    """A type is closed when it mentions no variable but those of `sizes`. `value` translates the
    terms that types hold: bounds and invariants."""

    def __init__(
        self, sizes: dict[TypeVar, int], cases: Cases, value: Callable[[Term, Env], Value]
    ) -> None:
        self.sizes, self.cases, self.work, self._value = sizes, cases, cases.work, value
        self.root: Env = {type_: type_ for type_ in sizes}

    def closed(self, type_: Type, env: Env) -> Type:
        if not type_.free:
            return type_
        if isinstance(type_, TypeVar):
            found: Type = env[type_]
            return found
        values = [(var, self._in_type(var, env)) for var in sorted(type_.free, key=_by_name)]
        return _substituted(type_, tuple(values))

    def _in_type(self, var: Var | TypeVar, env: Env) -> Node:
        if isinstance(var, TypeVar):
            return self.closed(var, env)
        if var.type != NAT:
            raise Undecided(f"a type depends on the value of {var.name}")
        return Lit(self.cases.integer(env[var]), NAT)

    def size(self, type_: TypeVar | Fin) -> int:
        if isinstance(type_, TypeVar):
            return self.sizes[type_]
        return self.cases.integer(self._value(type_.bound, self.root))

    def carrier(self, type_: Named) -> Type:
        definition = plain(type_)
        if not isinstance(definition, TypeDefinition):
            raise Undecided(f"an operation on {definition.name} is not translated")
        if needed := (*definition.finite, *definition.discrete):
            self.require_finite(definition.name, needed, self.parameters(type_))
        return _carrier(type_)

    def parameters(self, type_: Named) -> Env:
        """What the variables of its definition stand for."""
        given = type_.definition.at(type_.args).items()
        return {var: self._value(a, self.root) if isinstance(a, Term) else a for var, a in given}

    def belongs(self, value: Value, type_: Named) -> bool:
        """Whether a value of the carrier meets the invariant."""
        invariant = getattr(type_.definition, "invariant", None)
        return not invariant or self.cases.aside(
            lambda: self._value(invariant, self.parameters(type_))(value)
        )

    def fields(self, type_: Named, constructor: str) -> list[Type]:
        definition, env = inductive(type_)[0], self.parameters(type_)
        fields = definition.constructor(constructor).fields
        if any(field.type.free - env.keys() for field in fields):
            raise Undecided(f"the fields of {definition.name} depend on each other")
        return [self.closed(field.type, env) for field in fields]

    def meets_conditions(self, value: Data, type_: Named) -> bool:
        constructor = inductive(type_)[0].constructor(value.constructor)
        env = self.parameters(type_) | dict(zip(constructor.fields, value.fields, strict=True))
        return self.cases.aside(lambda: all(self._value(c, env) for c in constructor.conditions))

    def is_finite(self, type_: Type) -> bool:
        """Whether it plainly is, so that `points` can list it."""
        match type_:
            case TypeVar():
                return True
            case Prod(left, right) | Fun(left, right):
                return self.is_finite(left) and self.is_finite(right)
            case Named(Inductive() as definition):
                fields = (each for name in definition.tags for each in self.fields(type_, name))
                return not definition.cycle and all(map(self.is_finite, fields))
            case Named():
                return self.is_finite(self.carrier(type_))
        return not isinstance(type_, Number)

    def points(self, type_: Type) -> Iterator[Value]:
        if not self.is_finite(type_):
            raise Undecided(f"it ranges over {type_}, which is not finite")
        return self.work.paying(self._points(type_))

    def _points(self, type_: Type) -> Iterator[Value]:
        match type_:
            case TypeVar() | Fin():
                yield from range(self.size(type_))
            case Prod(left, right):
                yield from product(self.points(left), self.points(right))
            case Fun(domain, codomain):
                keys = [self.key(point, domain) for point in self.points(domain)]
                for row in product(self.points(codomain), repeat=len(keys)):
                    self.work.spend(len(keys))
                    yield self._table(dict(zip(keys, row, strict=True)), domain)
            case Named(Inductive() as definition):
                for name in definition.tags:
                    for row in product(*map(self.points, self.fields(type_, name))):
                        self.work.spend(1)
                        if self.meets_conditions(Data(name, row), type_):
                            yield Data(name, row)
            case Named():
                yield from (x for x in self.points(self.carrier(type_)) if self.belongs(x, type_))
            case _ if type_ == PROP:
                yield from (False, True)
            case _:
                raise Unhandled(type_)

    def _table(self, rows: dict[Any, Value], domain: Type) -> Value:
        return lambda point: rows[self.key(point, domain)]

    def key(self, value: Value, type_: Type) -> Any:
        """Two values are equal just when their keys are."""
        match type_:
            case Number() if type_ in (NAT, INT):
                return self.cases.integer(value)
            case Prod(left, right):
                return self.key(value[0], left), self.key(value[1], right)
            case Fun(domain, codomain):
                return tuple(self.key(value(point), codomain) for point in self.points(domain))
            case Named(Inductive()):
                types = self.fields(type_, value.constructor)
                return value.constructor, *map(self.key, value.fields, types)
            case Named():
                return self.key(value, self.carrier(type_))
            case Number():
                raise Undecided(f"an unknown function is applied to a number in {type_}")
            case Fin() if not 0 <= value < self.size(type_):
                raise Undecided("an index is out of range")
        return value

    def numbers(self, value: Value, type_: Type) -> Iterator[Value]:
        """Every number in a value of a type that is not recursive."""
        parts: Iterable[tuple[Value, Type]] = ()
        match type_:
            case Number():
                yield value
            case Prod(left, right):
                parts = zip(value, (left, right), strict=True)
            case Fun(domain, codomain):
                parts = ((value(point), codomain) for point in self.points(domain))
            case Named(Inductive() as definition):
                if definition.cycle:
                    raise Undecided(f"{definition.name} is recursive")
                parts = zip(value.fields, self.fields(type_, value.constructor), strict=True)
            case Named():
                parts = [(value, self.carrier(type_))]
        for part in parts:
            yield from self.numbers(*part)

    def require_finite(self, name: str, types: Sequence[Type], env: Env) -> None:
        if not all(self.is_finite(self.closed(type_, env)) for type_ in types):
            raise Undecided(f"{name} is translated on finite types only")

    def relevant(self, type_: Type, matters: Callable[[Value], bool]) -> Iterator[Value]:
        """Every value that may matter. An integer is asked about with a symbol, which stands for
        all those beyond a bound at once."""
        if type_ not in (NAT, INT):
            return self.points(type_)
        probe = Dummy(integer=True, nonnegative=True)
        directions = (1,) if type_ == NAT else (1, -1)
        self.cases.probes.append(probe)
        try:
            for reach in _REACHES:
                if not any(self._may(matters, way * (reach + 1 + probe)) for way in directions):
                    return iter(range(0 if type_ == NAT else -reach, reach + 1))
        finally:
            self.cases.probes.pop()
        raise Undecided(f"a quantifier or a sum ranges over all of {type_}")

    def _may(self, matters: Callable[[Value], bool], point: Value) -> bool:
        try:
            return self.cases.aside(lambda: matters(point))
        except TooMuchWork:
            raise
        except Undecided:
            return True


_carrier = lru_cache(maxsize=1024)(build.carrier)


@lru_cache(maxsize=1024)
def _substituted(type_: Type, values: tuple[tuple[Node, Node], ...]) -> Type:
    return substitute(type_, dict(values))


def _by_name(var: Var | TypeVar) -> tuple[str, int]:
    return var.name, getattr(var, "level", 0)


def plain(type_: Any) -> TypeDefinition | Inductive:
    """The definition of a named type, if its values are those of its carrier or constructors."""
    match definition := type_.definition:
        case Inductive() | TypeDefinition(is_quotient=False) if not definition.own:
            if not isinstance(definition, Tabulated):
                return definition
    raise Undecided(f"the type {definition.name} is not translated")
