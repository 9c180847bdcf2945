"""What makes one instance a better thing to show than another. A lower cost is better.

A counterexample should only be short. An example should also keep clear of the special cases in
which the statement is obvious: a 0 or a 1, an empty set, two things that happen to be equal.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from flint import fmpq

from checker.engines.evaluate.domains.domain import Domain, is_small
from checker.engines.evaluate.domains.scalars import Numbers
from checker.engines.evaluate.domains.sets import Sets, members
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import INFINITY, Value
from checker.engines.lowering.folding import replaced
from checker.engines.showing.drawing import entries, is_weights, table_of, tabulated
from checker.engines.witness import WEIGHTS, sides_of
from checker.logic.binding import walk
from checker.logic.statement import Statement
from checker.logic.terms import Apply, Bind, Call, Op, Prim, Term, Var
from checker.logic.types import PROP, type_name
from checker.printing.methods import operands

MAX_PARTS = 12
# The price of each flaw, in bits of numerals. A grave one outweighs all the lesser ones.
GRAVE = 1000
IDLE = 4 * GRAVE  # a premise or a side of an `↔` is false
TINY_TYPE = 3 * GRAVE
TWINS = 2 * GRAVE  # two variables are equal
UNNORMALISED = 1.5 * GRAVE
CERTAIN = GRAVE  # all of a measure is at one point
SHORT_SUM = GRAVE  # a set that is summed over has less than two points, or has all
UNCHANGED = GRAVE  # a measure that is formed equals a given one, as when a posterior is the prior
SLIGHT = 14  # it is near a given one
VANISHING = 16  # 0 or less, ∞, or an empty collection
CONSTANT = 14
COINCIDENCE = 10  # two terms are equal
UNIT = 6  # 1, or a collection with one member
REPEAT = 4  # a number is given twice
POINT = 2  # each point of a type
_IRRATIONAL = 12


class Shortness:
    """The cost of a counterexample. It is given in shares, so that a sum can be given up early."""

    def __init__(self, statement: Statement, machine: Machine) -> None:
        self.statement, self.machine = statement, machine
        self.sides = _compared(statement.conclusion)

    def of_variables(self) -> float:
        """The share that takes no evaluation."""
        sizes = sum(map(self.machine.get, self.statement.types))
        return POINT * sizes + sum(self._length(var) for var in self.statement.variables)

    def of_conclusion(self) -> Iterator[float]:
        yield math.inf if self.machine.value(self.statement.conclusion) else 0
        yield from map(self._length, self.sides)

    def _length(self, term: Term) -> float:
        with suppress(Undecided):
            return _bits(*self._valued(term))
        return _IRRATIONAL

    def _valued(self, term: Term) -> tuple[Domain, Value]:
        value = self.machine.get(term) if type(term) is Var else self.machine.value(term)
        return self.machine.domain(term.type), value


class Dullness(Shortness):
    """The cost of an example. Each measure that the conclusion forms is worked out once, and stands
    as a variable in the terms that use it."""

    def __init__(self, statement: Statement, machine: Machine) -> None:
        conclusion, self.formed = statement.conclusion, dict[Var, Term]()
        parts = list(islice(_parts(statement), MAX_PARTS))
        while measures := [e for e in parts if type_name(e.type) in WEIGHTS and type(e) is not Var]:
            inner = min(measures, key=lambda each: each.size)
            self.formed[var := Var(f"formed{len(self.formed)}✝", inner.type)] = inner
            conclusion, *parts = (replaced(each, inner, var) for each in (conclusion, *parts))
        super().__init__(statement, machine)
        self.parts, self.sides = parts, _compared(conclusion)
        self.ranges = set(_ranges(conclusion)).intersection(statement.variables)
        self.wanted = [
            claim.args[0]
            for claim in _claims(conclusion)
            if isinstance(claim, Prim) and claim.op in (Op.IFF, Op.IMPLIES)
        ]

    def of_variables(self) -> float:
        sizes, variables = map(self.machine.get, self.statement.types), self.statement.variables
        cost = super().of_variables() + sum(TINY_TYPE * max(0, 2 - size) for size in sizes)
        values = list(map(self._valued, variables))
        cost += sum(_flaws(*each, is_given=True) for each in values)
        cost += SHORT_SUM * sum(
            _flaws(*self._valued(var), is_given=True) > 0 for var in self.ranges
        )
        numbers = [repr(number) for each in values for number in _numbers(*each)]
        return cost + REPEAT * (len(numbers) - len(set(numbers))) + TWINS * self._repeats(variables)

    def of_conclusion(self) -> Iterator[float]:
        for var, term in self.formed.items():
            domain, value = self._valued(term)
            table = table_of(domain)
            self.machine.set(var, tabulated(table, entries(table, value)) if table else value)
        yield from (IDLE for claim in self.wanted if not self.machine.value(claim))
        for var in self.formed:
            given = [each for each in self.statement.variables if each.type == var.type]
            yield max((self._likeness(var, each) for each in given), default=0)
        yield from map(self._length, self.sides)
        for term in self.parts:
            with suppress(Undecided):
                yield _flaws(*self._valued(term), is_given=False)
        yield COINCIDENCE * self._repeats((*self.statement.variables, *self.parts))

    def _likeness(self, formed: Var, given: Var) -> float:
        """A posterior should be far from its prior."""
        if not (table := table_of(self.machine.domain(formed.type))):
            return 0
        rows = [entries(table, self.machine.get(each)) for each in (formed, given)]
        if not {*map(type, rows[0] + rows[1])} <= {int, fmpq}:
            return 0
        distance = sum(abs(a - b) for a, b in zip(*rows, strict=True))
        return SLIGHT * (distance < fmpq(1, 3)) if distance else UNCHANGED

    def _repeats(self, terms: Sequence[Term]) -> int:
        """How many have the value of an earlier one."""
        keys = Counter[Hashable]()
        for term in terms:
            with suppress(Undecided, TypeError):  # it has no value, or that has no key
                keys[term.type, _key(*self._valued(term))] += 1
        return keys.total() - len(keys)


def _claims(claim: Term) -> Iterator[Term]:
    """A claim, and those that its connectives join."""
    yield claim
    if isinstance(claim, Prim) and claim.op in (Op.AND, Op.OR, Op.IFF, Op.IMPLIES):
        for part in claim.args:
            yield from _claims(part)


def _compared(conclusion: Term) -> list[Term]:
    return [side for claim in _claims(conclusion) for side in sides_of(claim) if side.type != PROP]


def _ranges(conclusion: Term) -> Iterator[Term]:
    """The sets over which it takes a sum or a product."""
    for node in walk(conclusion):
        if isinstance(node, Call) and node.definition.name in ("Finset.sum", "Finset.prod"):
            yield operands(node)[0]


def _parts(statement: Statement) -> Iterator[Term]:
    """What the conclusion computes from the variables. A conversion computes nothing."""
    scope = {*statement.types, *statement.variables}
    for node in walk(statement.conclusion):
        if isinstance(node, Call | Apply | Prim | Bind) and node.type != PROP:
            is_cast = isinstance(node, Prim) and node.op is Op.CAST
            is_coercion = isinstance(node, Call) and node.definition.name.endswith(".coeFn")
            if node.free and node.free <= scope and not (is_cast or is_coercion):
                yield node


def _flaws(domain: Domain, value: Value, is_given: bool) -> float:
    if isinstance(domain, Numbers):
        if value is INFINITY or value <= 0:
            return VANISHING
        return (UNIT if is_given else UNIT / 2) * bool(value == 1)
    if isinstance(domain, Sets):
        count = len(members(domain.element, value)) if is_small(domain.element, 64) else 2
        return _fewness(count) + CONSTANT * (count == domain.element.size())
    if table := table_of(domain):
        row, result = entries(table, value), table.codomain
        if table_of(result) and not is_given:
            return 0  # a kernel that is formed is judged by the measures that it gives
        cost = sum(_flaws(result, each, is_given) for each in row)
        cost += CERTAIN * (is_weights(domain) and sum(each != 0 for each in row) == 1)
        cost += UNNORMALISED * (is_given and is_weights(domain) and sum(row) != 1)
        return cost + CONSTANT * (len({repr(_key(result, each)) for each in row}) < 2)
    return _fewness(_depth(domain, value)) if domain.is_recursive else 0


def _fewness(count: int) -> int:
    return (VANISHING, UNIT, 0)[min(count, 2)]


def _depth(domain: Domain, value: Value) -> int:
    """Of a list, its length; but no more than 2."""
    inner = [part for part in domain.parts(value) if part[0].is_recursive]
    return bool(inner) + any(each.is_recursive for part in inner for each, _ in _within(*part))


def _within(domain: Domain, value: Value) -> Sequence[tuple[Domain, Value]]:
    if table := table_of(domain):
        return [(table.codomain, each) for each in entries(table, value)]
    if isinstance(domain, Sets) and hasattr(value, "members"):
        return [(domain.element, each) for each in value.members]
    return list(domain.parts(value))


def _numbers(domain: Domain, value: Value) -> Iterator[Value]:
    if isinstance(domain.whole, Numbers):
        yield value
    for part in _within(domain, value):
        yield from _numbers(*part)


def _bits(domain: Domain, value: Value) -> float:
    """About how long a value is when it is written."""
    if not isinstance(domain.whole, Numbers):
        return sum(2 + _bits(*part) for part in _within(domain, value))
    if type(value) not in (int, fmpq):
        return 2 if value is INFINITY else _IRRATIONAL
    top, bottom = abs(int(value.numerator)), int(value.denominator)
    return math.log2(top + 1) + math.log2(bottom) + bool(value < 0)


def _key(domain: Domain, value: Value) -> Hashable:
    if table := table_of(domain):
        return tuple([_key(table.codomain, each) for each in entries(table, value)])
    return domain.key(value)
