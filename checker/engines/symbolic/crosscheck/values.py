"""The exact value of a normal form, written from the meaning that `normal/forms.py` gives it.

It calls none of the constructors that simplify, so a fault in one of those changes the value. As in
the evaluator, a part with no known value raises `Undecided`, and the whole may still have one.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from flint import fmpq

from checker.engines.evaluate.arithmetic import operation
from checker.engines.evaluate.limits import RUNNING, Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import INFINITY, Value, floor, inverse, plain
from checker.engines.evaluate.values import Function, Key, internal
from checker.engines.lowering.folding import lambda_parts
from checker.engines.smt import signs as sign
from checker.engines.smt.ennreal import ExtendedReal
from checker.engines.symbolic.normal.forms import (
    IS_INFINITE,
    All,
    And,
    App,
    Big,
    Fn,
    FormOp,
    Formula,
    Grade,
    Index,
    Indicator,
    Monomial,
    NormalForm,
    Not,
    Poly,
    Relation,
    Symbol,
)
from checker.engines.symbolic.translate.extended import ExtendedPoly
from checker.logic import terms, types
from checker.logic.terms import Term, Var
from checker.logic.types import ENNREAL, PROP, Fun, Type, TypeVar, signature

# The real part of ∞, and a function's value outside its domain. No form may depend on either.
STAND_IN = 7
MAX_RANGE = 200
SOME_INTEGERS = (0, 1, 2, 3, -1, -2)
SOME_FRACTIONS = (0, 1, fmpq(1, 2), 3, -1, fmpq(-1, 2))

BoundValues = Mapping[Symbol, Value]  # the values of bound variables
Interval = tuple[float, float]  # of integers, with both ends, which may be infinite
_EVERYWHERE: Interval = (-math.inf, math.inf)
_NOWHERE: Interval = (math.inf, -math.inf)


class FormEvaluator:
    """Evaluates forms at the values that a machine holds now.

    `meanings` gives the term that each free symbol stands for: a variable, or a part of the
    statement that the prover treats as an unknown function. A function that it treats as a point
    is its position among those of its type.
    """

    def __init__(self, machine: Machine, meanings: Mapping[Symbol, Term]) -> None:
        self.machine, self.meter, self.meanings = machine, machine.meter, meanings
        self._known: dict[object, Value] = {}
        self._bound: dict[NormalForm, list[Symbol]] = {}

    def value(self, form: NormalForm | ExtendedPoly, scope: BoundValues | None = None) -> Value:
        scope, running = scope or {}, RUNNING.set(self.meter)
        try:
            if not isinstance(form, ExtendedReal):
                return self._value(form, scope)
            is_infinite = self._value(form.is_infinite, scope)
            return INFINITY if is_infinite else self._value(form.real, scope)
        finally:
            RUNNING.reset(running)

    def has_values_for(self, term: Term | Type) -> bool:
        """Whether a term mentions nothing that the prover invented."""
        return all(not getattr(var, "level", 0) and self.machine.has(var) for var in term.free)

    def points(self, var: Symbol, interval: Interval) -> tuple[Iterable[Value], bool]:
        """Values of a variable to visit, and whether they are all that it has in the interval."""
        if var.sort.functions:
            return range(len(self.machine.points(var.sort.functions))), True
        if var.sort.grade is Grade.POINT:
            return range(self.machine.get(TypeVar(var.sort.name))), True
        low, high = interval
        least = 0 if sign.is_nonnegative(var.sort.signs) else -math.inf
        low = max(low, least)
        if low > high:
            return (), True
        if var.sort.grade is Grade.WHOLE and high - low < MAX_RANGE:
            return range(int(low), int(high) + 1), True
        some = SOME_INTEGERS if var.sort.grade is Grade.WHOLE else SOME_FRACTIONS
        return [point for point in some if least < 0 or point >= 0], False

    def _value(self, form: NormalForm, scope: BoundValues) -> Value:
        if form not in self._bound:
            self._bound[form] = [symbol for symbol in form.free if symbol not in self.meanings]
        key = (form, *map(scope.get, self._bound[form]))
        value = self._known.get(key)
        if value is None:
            self.meter.spend(10 + 2 * len(form.parts))
            value = self._known[key] = self._computed(form, scope)
        return value

    def _computed(self, form: NormalForm, scope: BoundValues) -> Value:
        match form:
            case Poly():
                return sum(self._term(monomial, scale, scope) for monomial, scale in form.terms)
            case App(symbol, args):
                if symbol in scope:
                    return scope[symbol]
                return self._applied(symbol, [internal(self._value(arg, scope)) for arg in args])
            case Fn(op, args):
                return _FUNCTIONS[op](*(internal(self._value(a, scope)) for a in args))
            case Indicator(condition):
                return int(self._value(condition, scope))
            case Big():
                return self._big(form, scope)
            case Relation(FormOp.HOLDS, poly):
                return bool(self._value(poly, scope))
            case Relation(FormOp.ZERO, poly):
                return bool(self._value(poly, scope) == 0)
            case Relation(FormOp.NEGATIVE, poly):
                return bool(self._value(poly, scope) < 0)
            case Not(formula):
                return not self._value(formula, scope)
            case And(formulas):
                return self._all((formula, scope) for formula in formulas)
            case All(var, body):
                points, is_all = self.points(var, self._where(body, False, var, scope))
                holds = self._all((body, {**scope, var: point}) for point in points)
                if holds and not is_all:
                    raise Undecided("a ∀ has infinitely many cases")
                return holds
        raise TypeError(f"{type(form).__name__} has no value")

    def _all(self, claims: Iterable[tuple[Formula, BoundValues]]) -> bool:
        doubt = None
        for formula, scope in claims:
            try:
                if not self._value(formula, scope):
                    return False
            except Undecided as undecided:
                doubt = undecided
        if doubt:
            raise doubt
        return True

    def _term(self, monomial: Monomial, scale: Value, scope: BoundValues) -> Value:
        result, doubt = scale if type(scale) is int else internal(scale), None
        for atom, power in monomial.factors:
            try:
                factor = self._value(atom, scope)
                if type(factor) is int and not factor:
                    return 0
                result *= factor if power == 1 else _exact(terms.Op.POW, factor, power)
            except Undecided as undecided:
                doubt = undecided
        if doubt and result:
            raise doubt
        return result

    def _applied(self, symbol: Symbol, numbers: list[Value]) -> Value:
        meaning = self.meanings.get(symbol)
        if meaning is None or not self.has_values_for(meaning):
            raise Undecided("a witness has no value")
        domains = signature(meaning.type)[0]
        if not all(map(self.has_values_for, domains)):
            raise Undecided("the type of one argument depends on another")
        key: Key = ()
        for number, domain in zip(numbers, domains, strict=False):
            if isinstance(domain, Fun):
                key += (self.machine.points(domain)[_whole(number)],)
            elif self.machine.belongs(argument := _argument(number, domain), domain):
                key += (argument,)
            else:
                return STAND_IN if symbol.sort.grade < Grade.POINT else 0
        if symbol.sort.functions:
            cells = self.machine.keys(domains[len(key) :])
            table = tuple(self._at(meaning, key + cell) for cell in cells)
            if table not in (tables := self.machine.points(symbol.sort.functions)):
                raise Undecided("a function has a value outside its type")
            return tables.index(table)
        value = self._at(meaning, key)
        if symbol.sort == IS_INFINITE:
            return int(value is INFINITY)
        return STAND_IN if value is INFINITY else int(value) if type(value) is bool else value

    def _at(self, meaning: Term, key: Key) -> Value:
        if isinstance(meaning, Var):
            return self.machine.get(meaning).at(key) if key else self.machine.get(meaning)
        parameters, body = lambda_parts(meaning)
        return self.machine.apply(body, parameters, key)

    def _big(self, big: Big, scope: BoundValues) -> Value:
        cells = list(self._cells(big, big.indices, scope))
        values = (
            direction * self._value(big.body, inner)
            for direction, inner in cells
            if self._value(big.guard, inner)
        )
        return _BIG[big.op](values)

    def _cells(
        self, big: Big, indices: Sequence[Index], scope: BoundValues
    ) -> Iterator[tuple[int, BoundValues]]:
        """The values of the indices, each with -1 if it is in a sum that counts backward."""
        if not indices:
            yield 1, scope
            return
        (var, bound), direction = indices[0], 1
        points: Iterable[Value]
        if bound:
            stop = _whole(self._value(bound, scope))
            direction = -1 if stop < 0 and big.op is FormOp.SUM else 1
            points = range(stop) if direction > 0 else range(stop, 0)
        else:
            outer = {s: x for s, x in scope.items() if all(s is not i.var for i in indices)}
            points, is_all = self.points(var, self._support(big, var, outer))
            if not is_all:
                raise Undecided("a big operator may have infinitely many terms")
        for point in self.meter.paying(points, 5):
            for rest, inner in self._cells(big, indices[1:], {**scope, var: point}):
                yield direction * rest, inner

    def _support(self, big: Big, var: Symbol, scope: BoundValues) -> Interval:
        """Where an index must be for the guard to hold, and for the term of a sum not to be 0."""
        conditions = [big.guard]
        if big.op is FormOp.SUM and len(big.body.terms) == 1:
            conditions += [atom.condition for atom in big.body.atoms if isinstance(atom, Indicator)]
        return _common(self._where(condition, True, var, scope) for condition in conditions)

    def _where(self, formula: Formula, truth: bool, var: Symbol, scope: BoundValues) -> Interval:
        """An interval outside which no value of a whole variable gives a formula this truth.

        So `∀ i : ℕ, i < n → p i` is decided by the `i` from 0 to `n - 1`: nowhere else is it false.
        """
        if var.sort.grade is not Grade.WHOLE or var not in formula.free:
            return _EVERYWHERE
        match formula:
            case Not(inner):
                return self._where(inner, not truth, var, scope)
            case And(parts):
                intervals = (self._where(part, truth, var, scope) for part in parts)
                return _common(intervals) if truth else _hull(intervals)
            case All(bound, body) if not truth:
                outer = {symbol: value for symbol, value in scope.items() if symbol is not bound}
                return self._where(body, False, var, outer)
            case Relation():
                try:
                    return self._solutions(formula, truth, var, scope)
                except Undecided:
                    pass
        return _EVERYWHERE

    def _solutions(
        self, relation: Relation, truth: bool, var: Symbol, scope: BoundValues
    ) -> Interval:
        poly = relation.poly
        if relation.op is FormOp.HOLDS:
            return self._members(poly, var) if truth else _EVERYWHERE
        for monomial, _ in poly.terms:
            inside = [(atom, power) for atom, power in monomial.factors if var in atom.free]
            if inside and inside != [(App(var, ()), 1)]:
                return _EVERYWHERE
        at_zero, at_one = (plain(self._value(poly, {**scope, var: x})) for x in (0, 1))
        slope = at_one - at_zero
        if not slope:
            return _EVERYWHERE
        root = floor(-at_zero * inverse(slope))
        if relation.op is FormOp.ZERO:
            return (root, root) if truth else _EVERYWHERE
        return (-math.inf, root) if (slope > 0) == truth else (root, math.inf)

    def _members(self, predicate: Poly, var: Symbol) -> Interval:
        """The span of a finite set, if the predicate says that the variable is in one."""
        match predicate.atom:
            case App(symbol, (*_, Poly(atom=App(last, ())))) if last is var:
                meaning = self.meanings.get(symbol)
                if isinstance(meaning, Var) and self.has_values_for(meaning):
                    table = self.machine.get(meaning)
                    if type(table) is Function and table.default is False:
                        return _hull((_whole(key[-1]),) * 2 for key in table)
        return _EVERYWHERE


def _argument(number: Value, type_: Type) -> Value:
    """The value that a number stands for as an argument: -1 is ∞, and 0 and 1 are truth values."""
    if type_ == PROP and number in (0, 1):
        return bool(number)
    return INFINITY if type_ == ENNREAL and number == -1 else number


def _common(intervals: Iterable[Interval]) -> Interval:
    lows, highs = zip(_EVERYWHERE, *intervals, strict=True)
    return max(lows), min(highs)


def _hull(intervals: Iterable[Interval]) -> Interval:
    lows, highs = zip(_NOWHERE, *intervals, strict=True)
    return min(lows), max(highs)


def _whole(number: Value) -> int:
    whole = internal(number)
    if type(whole) is not int:
        raise Undecided("a count is not plainly a whole number")
    return whole


def _exact(op: terms.Op, *args: Value, type_: Type = types.REAL) -> Value:
    return operation(op, type_)(*args)


_BIG: dict[FormOp, Callable[[Iterable[Value]], Value]] = {
    FormOp.SUM: sum,
    FormOp.PRODUCT: math.prod,
    FormOp.GREATEST: partial(max, default=0),
}
_FUNCTIONS: dict[FormOp, Callable[..., Value]] = {
    FormOp.INV: lambda x: inverse(x),
    FormOp.FLOOR: lambda x: floor(x),
    FormOp.POW: partial(_exact, terms.Op.POW),
    FormOp.EXP: partial(_exact, terms.Op.EXP),
    FormOp.LOG: partial(_exact, terms.Op.LOG),
    FormOp.GCD: lambda a, b: math.gcd(_whole(a), _whole(b)),
    FormOp.RISING: lambda a, k: _exact(terms.Op.RISING, a, max(_whole(k), 0)),
    FormOp.CHOOSE: lambda n, k: _exact(terms.Op.CHOOSE, n, k) if 0 <= _whole(k) <= _whole(n) else 0,
    FormOp.QUOTIENT: lambda a, b: _exact(terms.Op.DIV, _whole(a), _whole(b), type_=types.INT),
}
