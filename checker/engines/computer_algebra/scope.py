"""A statement at one size: every case of it, and exact values at which a case fails."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random

from sympy import Expr, Integer, Rational, S, Symbol

from checker.engines.computer_algebra import signs
from checker.engines.computer_algebra.cases import Case, Cases, Comparison
from checker.engines.computer_algebra.domains import Env
from checker.engines.computer_algebra.limits import Excluded, Undecided, Work
from checker.engines.computer_algebra.numbers import INFINITY, Value
from checker.engines.computer_algebra.polynomials import symbols_of
from checker.engines.computer_algebra.symbols import Place
from checker.engines.computer_algebra.translation import Translation
from checker.engines.computer_algebra.unknowns import Unknowns
from checker.engines.evidence import Witness
from checker.logic.definitions import Hypothesis
from checker.logic.frozen import frozen
from checker.logic.statement import Statement, unused_name
from checker.logic.terms import Lit, Term, Var
from checker.logic.types import NAT, Fin, Type, TypeVar

_DRAWS = 60  # for values that lie in a case
_WHOLE = (1, 2, 0, 3, -1, -2)
_FRACTIONS = tuple(Rational(*each) for each in ((1, 2), (1, 3), (1, 4), (2, 3), (1, 5), (-1, 2)))
_VALUES_WORK = 50_000


@frozen
class Reached:
    """A case that meets the hypotheses, and what the conclusion comes to in it."""

    holds: bool
    case: Case
    env: Env
    comparisons: tuple[Comparison, ...]


@frozen
class Valued:
    """The statement at exact values."""

    holds: bool | None  # None if a hypothesis is false
    comparisons: tuple[Comparison, ...]
    translation: Translation
    env: Env


@frozen
class Point:
    """Exact values in a case: of its symbols, of the statement's variables, and what they give."""

    numbers: dict[Symbol, Expr]
    witness: Witness
    found: Valued


class Scope:
    """Each type variable has `size` points, but for those that `numbers` gives a number type."""

    def __init__(
        self, statement: Statement, numbers: dict[TypeVar, Type], size: int, cases: Cases
    ) -> None:
        self.statement, self.numbers, self.size, self.cases = statement, numbers, size, cases
        self.sizes = {type_: size for type_ in statement.types if type_ not in numbers}
        self.translation = Translation(self.sizes, self.cases)
        self.domains, self.symbols = self.translation.domains, self.translation.symbols
        self.unknowns = Unknowns(self.translation)
        self.places: dict[Var, Place] = {}
        for var in statement.variables:
            self.places[var] = (unused_name(var.name, {name for (name,) in self.places.values()}),)

    def reached(self) -> Iterator[Reached]:
        return self._from(0, self.domains.root | self.numbers)

    def _from(self, at: int, env: Env) -> Iterator[Reached]:
        translation, binders = self.translation, self.statement.binders
        if at == len(binders):
            conclusion = partial(_truth, translation, self.statement.conclusion, env)
            for holds in self.cases.each(conclusion):
                yield Reached(holds, self.cases.case, env, tuple(self.cases.comparisons))
        elif isinstance(binder := binders[at], Hypothesis):
            for holds in self.cases.each(partial(_truth, translation, binder.prop, env)):
                if holds:
                    yield from self._from(at + 1, env)
        elif isinstance(var := binder.var, Var):
            for value in self.cases.each(partial(self._unknown, var, env)):
                yield from self._from(at + 1, {**env, var: value})
        else:
            yield from self._from(at + 1, env)

    def _unknown(self, var: Var, env: Env) -> Value:
        """Nothing tells the points of a type variable apart. So a variable for one is either equal
        to an earlier such variable, or the next point that none of them has."""
        type_ = self.domains.closed(var.type, env)
        if not isinstance(type_, TypeVar):
            return self.unknowns.at(self.places[var], type_)
        taken = {value for other, value in env.items() if getattr(other, "type", None) == type_}
        point = self.cases.choose(min(len(taken) + 1, self.size))
        self.cases.case.values[self.places[var], type_] = point
        return point

    def point(self, reached: Reached) -> Point | None:
        """Values in that case, at which exact arithmetic bears it out."""
        self.cases.case = reached.case
        if drawn := next(self.cases.each(partial(self._drawn, reached.env)), None):
            with suppress(Undecided):
                if (found := valued(self.statement, drawn[1])).holds is reached.holds:
                    return Point(*drawn, found)
        return None

    def _drawn(self, env: Env) -> tuple[dict[Symbol, Expr], Witness]:
        """A symbol of which the case says nothing is 1."""
        point = self._meeting_facts()

        def number(value: Value) -> Value:
            value = self.cases.reduced(S(value))
            exact = value.xreplace(
                {each: point.setdefault(each, S.One) for each in symbols_of(value)}
            )
            if not exact.is_Rational:
                raise Excluded
            return exact

        witness: Witness = {type_: Fin(Lit(self.size, NAT)) for type_ in self.sizes}
        witness.update(self.numbers.items())
        for var in self.statement.variables:
            type_ = self.domains.closed(var.type, env)
            witness[var] = self.unknowns.written(env[var], type_, number)
        return point, witness

    def _meeting_facts(self) -> dict[Symbol, Expr]:
        """Small numbers that meet the facts of the case. One that breaks a fact is drawn again."""
        random, cases = Random(0), self.cases
        cases.solve()
        facts = [(cases.reduced(factor), wanted) for factor, wanted in cases.case.facts.items()]

        def draw(symbol: Symbol) -> Expr:
            values = [*map(Integer, _WHOLE), *(() if symbol.is_integer else _FRACTIONS)]
            return random.choice([x for x in values if x.p >= 0 or not symbol.is_nonnegative])

        def breaks(value: Expr, wanted: signs.Signs) -> bool:
            cases.work.spend(2 * len(symbols_of(value)))
            return not signs.evident(value.xreplace(point), {}, cases.work) <= wanted

        point = {symbol: S.One for value, _ in facts for symbol in symbols_of(value)}
        for _ in range(_DRAWS):
            broken = next((value for value, wanted in facts if breaks(value, wanted)), None)
            if broken is None:
                return point
            point.update({symbol: draw(symbol) for symbol in symbols_of(broken)})
        raise Excluded

    def bounded(self) -> dict[str, int]:
        """How far each variable ran that has an integer which could not stay a symbol."""
        places = self.symbols.places
        return {places[symbol][0]: self.cases.largest for symbol in self.cases.bounded}

    def covers(self, found: Valued) -> bool:
        """Whether exact values are surely within the cases of this scope, with no denominator 0."""
        theirs, bounds = found.translation, self.bounded()
        types = {type_: found.env[type_] for type_ in self.numbers}
        if (theirs.domains.sizes, types) != (self.sizes, self.numbers):
            return False

        def is_within(var: Var, name: str) -> bool:
            numbers = theirs.domains.numbers(
                found.env[var], theirs.domains.closed(var.type, found.env)
            )
            return all(x is not INFINITY and abs(x) <= bounds.get(name, INFINITY) for x in numbers)

        with suppress(Undecided):
            is_regular = not theirs.operations.numbers.has_divided_by_zero
            return is_regular and all(is_within(var, name) for var, (name,) in self.places.items())
        return False


def valued(statement: Statement, witness: Witness) -> Valued:
    """With no symbol and no assumption: ∞ and division by 0 have their values in Lean."""
    given = {(isinstance(var, Var), var.name): value for var, value in witness.items()}
    cases = Cases(0, Work(_VALUES_WORK))
    translation = Translation({}, cases)
    env = translation.domains.root
    for type_ in statement.types:
        match given.get((False, type_.name)):
            case Fin(Lit(int(size))):
                translation.domains.sizes[type_], env[type_] = size, type_
            case other if isinstance(other, Type) and not other.free:
                env[type_] = other
            case _:
                raise Undecided(f"{type_.name} is not given")
    env = {**env}
    for var in statement.variables:
        if not isinstance(term := given.get((True, var.name)), Term) or term.free:
            raise Undecided(f"{var.name} is not given")
        env[var] = translation.value(term, {})
    is_met = all(translation.value(each.prop, env) for each in statement.hypotheses)
    holds = _truth(translation, statement.conclusion, env) if is_met else None
    return Valued(holds, tuple(translation.cases.comparisons), translation, env)


def _truth(translation: Translation, claim: Term, env: Env) -> bool:
    translation.cases.comparisons.clear()
    return bool(translation.value(claim, env))
