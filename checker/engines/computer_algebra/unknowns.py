"""The most general value of a variable: a symbol for each number in it, and a case for each choice.

A function is filled in only where it is read, so what a statement ignores costs nothing.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from sympy import Rational

from checker.engines.computer_algebra.limits import Excluded, Undecided
from checker.engines.computer_algebra.numbers import INFINITY, Value
from checker.engines.computer_algebra.symbols import Place
from checker.engines.computer_algebra.translation import Data, Translation
from checker.logic import build
from checker.logic.binding import bind, fresh, substitute
from checker.logic.data import construct, match
from checker.logic.definitions import Inductive
from checker.logic.terms import FALSE, TRUE, Binding, Lit, Op, Term
from checker.logic.types import INT, NAT, PROP, Fin, Fun, Named, Number, Prod, Type, TypeVar


class Unknowns:
    def __init__(self, translation: Translation) -> None:
        self.translation, self.cases = translation, translation.cases
        self.is_cut_off = False  # data of a recursive type was taken to a limited depth

    def at(self, place: Place, type_: Type, depth: int = 0) -> Value:
        """`depth` counts the recursive constructors around it."""
        values = self.cases.case.values
        if (place, type_) not in values:
            values[place, type_] = self._new(place, type_, depth)
        return values[place, type_]

    def _new(self, place: Place, type_: Type, depth: int) -> Value:
        translation, choose = self.translation, self.cases.choose
        match type_:
            case Number():
                return translation.symbols.of(place, type_)
            case TypeVar() | Fin():
                return choose(translation.size(type_))
            case Prod(left, right):
                return self.at((*place, "fst"), left, depth), self.at((*place, "snd"), right, depth)
            case Fun(domain, codomain):
                if self._is_empty(type_):  # which no reading of it may come to show
                    raise Excluded
                return lambda x: self.at((*place, translation.key(x, domain)), codomain, depth)
            case Named(Inductive() as definition):
                self.is_cut_off |= bool(definition.cycle)
                if definition.cycle and (depth := depth + 1) > self.cases.largest + 1:
                    raise Excluded
                constructor = definition.constructors[choose(len(definition.constructors))]
                types = translation.fields(type_, constructor.name)
                places = [(*place, field.name) for field in constructor.fields]
                fields = map(self.at, places, types, [depth] * len(types))
                value = Data(constructor.name, tuple(fields))
                is_member = translation.meets_conditions(value, type_)
            case Named():
                value = self.at(place, translation.carrier(type_), depth)
                is_member = translation.belongs(value, type_)
            case _:
                return choose(2) == 0
        if not is_member:
            raise Excluded
        return value

    def _is_empty(self, type_: Type) -> bool:
        """Whether it plainly is."""
        match type_:
            case TypeVar() | Fin():
                return not self.translation.size(type_)
            case Prod(left, right):
                return self._is_empty(left) or self._is_empty(right)
            case Fun(Number() | TypeVar() | Fin() as domain, codomain):
                return self._is_empty(codomain) and not self._is_empty(domain)
        return False

    def covers(
        self, value: Value, place: Place, type_: Type, is_small: Callable[..., bool]
    ) -> bool:
        """Whether an exact value is surely one of those that `at` stands for."""
        translation = self.translation
        parts: list[tuple[Value, Place, Type]]
        match type_:
            case Number():
                return value is not INFINITY and is_small(place, value)
            case Prod(left, right):
                parts = [(value[0], (*place, "fst"), left), (value[1], (*place, "snd"), right)]
            case Fun(domain, codomain):
                points = translation.points(domain)
                parts = [(value(x), (*place, translation.key(x, domain)), codomain) for x in points]
            case Named(Inductive() as definition):
                if definition.cycle:
                    return False
                fields = definition.constructor(value.constructor).fields
                places = [(*place, field.name) for field in fields]
                types = translation.fields(type_, value.constructor)
                parts = list(zip(value.fields, places, types, strict=True))
            case Named():
                parts = [(value, place, translation.carrier(type_))]
            case _:
                parts = []
        return all(self.covers(*part, is_small) for part in parts)

    def written(self, value: Value, type_: Type, number: Callable[[Value], Any]) -> Term:
        """As a closed term, with `Fin` for each type variable. `number` gives a symbol's value."""
        translation = self.translation
        target = self._with_sizes(type_)
        match type_, target:
            case Number(), _:
                return _numeral(Rational(number(value)), type_)
            case _, Fin():
                return Lit(value, target)
            case Prod(left, right), _:
                sides = map(self.written, value, (left, right), (number, number))
                return build.prim(Op.PAIR, *sides)
            case Fun(domain, codomain), Fun():
                points = list(self._arguments(domain))
                if not points:
                    return self._empty_function(target)
                var = fresh("i", target.domain)
                body = self.written(value(points[0]), codomain, number)
                for point in points[1:]:
                    is_there = build.prim(Op.EQ, var, self.written(point, domain, number))
                    there = self.written(value(point), codomain, number)
                    body = build.prim(Op.ITE, is_there, there, body)
                return bind(Binding.LAMBDA, var, body)
            case Named(Inductive()) as named, _:
                types = translation.fields(named, value.constructor)
                fields = map(self.written, value.fields, types, [number] * len(types))
                return construct(target, value.constructor, *fields)
            case Named() as named, Named():
                return build.wrap(self.written(value, translation.carrier(named), number), target)
        assert type_ == PROP
        return TRUE if value else FALSE

    def _arguments(self, domain: Type) -> Any:
        """On the integers, a function is written out near 0, where small cases read it."""
        if domain not in (NAT, INT):
            return self.translation.points(domain)
        reach = 2 * self.cases.largest
        return range(0 if domain == NAT else -reach, reach + 1)

    def _with_sizes(self, type_: Type) -> Type:
        sizes = self.translation.sizes
        return substitute(type_, {var: Fin(Lit(size, NAT)) for var, size in sizes.items()})

    def _empty_function(self, type_: Fun) -> Term:
        var = fresh("i", type_.domain)
        return bind(Binding.LAMBDA, var, match(var, [], type_.codomain))


def _numeral(value: Any, type_: Number) -> Term:
    fraction = Fraction(value.p, value.q)
    if (fraction < 0 and not build.supports(type_, Op.NEG)) or (
        value.q > 1 and type_ in (NAT, INT)
    ):
        raise Undecided(f"{value} is not in {type_}")
    whole = build.numeral(fraction.numerator, type_)
    return whole if value.q == 1 else build.prim(Op.DIV, whole, Lit(fraction.denominator, type_))
