"""The most general value of a variable: a symbol for each number in it, and a case for each choice.

A function is filled in only where it is read, so what a statement ignores costs nothing.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from sympy import Rational

from checker.engines.computer_algebra.domains import Data
from checker.engines.computer_algebra.limits import Excluded, Undecided
from checker.engines.computer_algebra.numbers import Value
from checker.engines.computer_algebra.symbols import Place
from checker.engines.computer_algebra.translation import Translation
from checker.library.mathlib.tuples import vector
from checker.logic import build
from checker.logic.binding import bind, fresh, substitute
from checker.logic.data import construct, match
from checker.logic.definitions import Inductive
from checker.logic.terms import FALSE, TRUE, Binding, Lit, Op, Term
from checker.logic.types import INT, NAT, PROP, Fin, Fun, Named, Number, Prod, Type, TypeVar


class Unknowns:
    def __init__(self, translation: Translation) -> None:
        self.cases, self.symbols = translation.cases, translation.symbols
        self.domains = translation.domains
        self.is_cut_off = False  # data of a recursive type was taken to a limited depth

    def at(self, place: Place, type_: Type, depth: int = 0) -> Value:
        """`depth` counts the recursive constructors around it."""
        values = self.cases.case.values
        if (place, type_) not in values:
            values[place, type_] = self._new(place, type_, depth)
        return values[place, type_]

    def _new(self, place: Place, type_: Type, depth: int) -> Value:
        choose = self.cases.choose
        match type_:
            case Number():
                return self.symbols.of(place, type_)
            case TypeVar() | Fin():
                return choose(self.domains.size(type_))
            case Prod(left, right):
                return self.at((*place, "fst"), left, depth), self.at((*place, "snd"), right, depth)
            case Fun(domain, codomain):
                if self._is_empty(type_):  # which no reading of it may come to show
                    raise Excluded
                return lambda x: self.at((*place, self.domains.key(x, domain)), codomain, depth)
            case Named(Inductive() as definition):
                self.is_cut_off |= bool(definition.cycle)
                if definition.cycle and (depth := depth + 1) > self.cases.largest + 1:
                    raise Excluded
                constructor = definition.constructors[choose(len(definition.constructors))]
                types = self.domains.fields(type_, constructor.name)
                places = [(*place, field.name) for field in constructor.fields]
                fields = map(self.at, places, types, [depth] * len(types))
                value = Data(constructor.name, tuple(fields))
                is_member = self.domains.meets_conditions(value, type_)
            case Named():
                value = self.at(place, self.domains.carrier(type_), depth)
                is_member = self.domains.belongs(value, type_)
            case _:
                return choose(2) == 0
        if not is_member:
            raise Excluded
        return value

    def _is_empty(self, type_: Type) -> bool:
        """Whether it plainly is."""
        match type_:
            case TypeVar() | Fin():
                return not self.domains.size(type_)
            case Prod(left, right):
                return self._is_empty(left) or self._is_empty(right)
            case Fun(Number() | TypeVar() | Fin() as domain, codomain):
                return self._is_empty(codomain) and not self._is_empty(domain)
        return False

    def written(self, value: Value, type_: Type, number: Callable[[Value], Any]) -> Term:
        """As a closed term, with `Fin` for each type variable. `number` gives a symbol's value."""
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
                entries = [self.written(value(point), codomain, number) for point in points]
                if isinstance(target.domain, Fin):
                    return vector(target.codomain, entries)
                var = fresh("i", target.domain)
                body = entries[0] if entries else match(var, [], target.codomain)
                for point, entry in zip(points[1:], entries[1:], strict=True):
                    is_there = build.prim(Op.EQ, var, self.written(point, domain, number))
                    body = build.prim(Op.ITE, is_there, entry, body)
                return bind(Binding.LAMBDA, var, body)
            case Named(Inductive()) as named, _:
                types = self.domains.fields(named, value.constructor)
                fields = map(self.written, value.fields, types, [number] * len(types))
                return construct(target, value.constructor, *fields)
            case Named() as named, Named():
                return build.wrap(self.written(value, self.domains.carrier(named), number), target)
        assert type_ == PROP
        return TRUE if value else FALSE

    def _arguments(self, domain: Type) -> Any:
        """On the integers, a function is written out near 0, where small cases read it."""
        if domain not in (NAT, INT):
            return self.domains.points(domain)
        reach = 2 * self.cases.largest
        return range(0 if domain == NAT else -reach, reach + 1)

    def _with_sizes(self, type_: Type) -> Type:
        sizes = self.domains.sizes
        return substitute(type_, {var: Fin(Lit(size, NAT)) for var, size in sizes.items()})


def _numeral(value: Any, type_: Number) -> Term:
    fraction = Fraction(value.p, value.q)
    if (fraction < 0 and not build.supports(type_, Op.NEG)) or (
        value.q > 1 and type_ in (NAT, INT)
    ):
        raise Undecided(f"{value} is not in {type_}")
    whole = build.numeral(fraction.numerator, type_)
    return whole if value.q == 1 else build.prim(Op.DIV, whole, Lit(fraction.denominator, type_))
