"""Case analysis, by symbolic execution.

Translation asks questions: which point is `s 0`, and is this number positive? One that the case at
hand does not answer splits it. Translation goes on with the first answer, and is run again for each
of the others. So the cases cover every value, though some of them may hold none.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from sympy import Expr, Integer, Symbol

from checker.engines.computer_algebra import signs
from checker.engines.computer_algebra.limits import Excluded, Undecided, Work
from checker.engines.computer_algebra.polynomials import (
    expanded_size,
    factored,
    linear_forms,
    symbols_of,
)
from checker.engines.computer_algebra.signs import NONNEGATIVE, NONZERO, ZERO, Signs
from checker.engines.computer_algebra.symbols import Place
from checker.logic.terms import Op
from checker.logic.types import Type

T = TypeVar("T")

_CASE_WORK = 20
_TERM_WORK = 10  # a term of a polynomial, against a node of the statement


class Comparison(NamedTuple):
    op: Op
    left: int | Expr
    right: int | Expr


@dataclass
class Case:
    values: dict[tuple[Place, Type], Any] = field(default_factory=dict)  # of unknowns, once read
    facts: dict[Expr, Signs] = field(default_factory=dict)  # of factors
    solved: dict[Symbol, Expr] = field(default_factory=dict)  # in terms of the other symbols
    unsolved: list[Expr] = field(default_factory=list)  # factors that are 0, and not yet put to use

    def copy(self) -> "Case":
        return Case({**self.values}, {**self.facts}, {**self.solved}, [*self.unsolved])


class Cases:
    """The case at hand, and what was assumed or bounded in any case so far.

    An integer that cannot stay a symbol runs up to `largest`.
    """

    def __init__(self, largest: int, work: Work, assumes: bool = True) -> None:
        self.largest, self.work = largest, work
        self.assumes = assumes  # or else a denominator that may be 0 splits the case
        self.case = Case()
        self.bounded: dict[Symbol, None] = {}  # integers that ran up to `largest` only
        self.assumed: dict[Expr, None] = {}  # factors of denominators, taken to be nonzero
        self.nonzero: dict[Expr, None] = {}  # denominators that their case showed to be so
        self.probes: list[Symbol] = []  # no case may be split on these
        self.comparisons: list[Comparison] = []  # that the claim makes, to be shown
        self._script: tuple[int, ...] = ()
        self._taken: list[int] = []
        self._pending: list[tuple[int, ...]] = []

    def each(self, step: Callable[[], T]) -> Iterator[T]:
        """What the step gives in each of the cases into which it splits the present one."""
        start, pending = self.case, list[tuple[int, ...]]([()])
        while pending:
            self.work.spend(_CASE_WORK)
            self.case, self._pending = start.copy(), pending
            self._script, self._taken = pending.pop(), []
            try:
                found = step()
            except Excluded:
                continue
            yield found

    def choose(self, count: int) -> int:
        """One of so many answers."""
        if not count:
            raise Excluded
        self.work.spend(count)
        taken = self._taken
        if len(taken) < len(self._script):
            taken.append(self._script[len(taken)])
        else:
            self._pending += [(*taken, other) for other in range(count - 1, 0, -1)]
            taken.append(0)
        return taken[-1]

    def aside(self, decide: Callable[[], bool]) -> bool:
        """Decide a condition, whose comparisons are not those of the claim."""
        count = len(self.comparisons)
        try:
            return decide()
        finally:
            del self.comparisons[count:]

    def solve(self) -> None:
        """Equations wait until they are needed, as most cases end at a false hypothesis."""
        while self.case.unsolved:
            self._solve(self.case.unsolved.pop())

    def reduced(self, value: Expr) -> Expr:
        """With the equations of this case put in."""
        self.solve()
        solved = self.case.solved
        return value.xreplace(solved) if solved.keys() & symbols_of(value) else value

    def define(self, symbol: Symbol, value: Expr) -> None:
        """Give a value to a symbol of which nothing else is known."""
        value = self.reduced(value)
        self.case.solved[symbol] = value

    def integer(self, value: int | Expr) -> int:
        """A number that must be known, such as the length of a sum. Its symbols become small."""
        while not isinstance(value, int):
            self._evident(value)  # pays for its size
            value = self.reduced(value)
            if value.is_Integer:
                return int(value)
            symbols = symbols_of(value)
            if not symbols or not all(symbol.is_integer for symbol in symbols):
                raise Undecided("a whole number depends on a real one")
            self._bound(symbols[0])
        return value

    def has_sign(self, value: int | Expr, wanted: Signs) -> bool:
        if isinstance(value, int):
            return signs.of_rational(value) <= wanted
        possible = self._evident(value)
        while possible & wanted and possible - wanted:
            unit, powers = self._factored(value)
            each = [signs.of_power(self._evident(factor), power) for factor, power in powers]
            possible &= signs.of_product([signs.of_rational(unit), *each])
            if possible & wanted and possible - wanted:
                at = next(at for at, found in enumerate(each) if len(found) > 1)
                rest = signs.of_product([signs.of_rational(unit), *each[:at], *each[at + 1 :]])
                self._split(*powers[at], rest, possible, wanted)
        if not possible:
            raise Excluded
        return possible <= wanted

    def take_nonzero(self, value: int | Expr) -> bool:
        """Assume that a denominator is not 0. It returns False if that is known to be wrong."""
        if isinstance(value, int) or value.is_Rational:
            return bool(value)
        if not self.assumes:
            return not self.has_sign(value, ZERO)
        doubtful = []
        if 0 in self._evident(value):
            unit, powers = self._factored(value)
            found = [(factor, self._evident(factor)) for factor, power in powers if power > 0]
            if not unit or any(possible == ZERO for _, possible in found):
                return False
            doubtful = [(factor, possible) for factor, possible in found if 0 in possible]
        for factor, possible in doubtful:
            self._require_free(factor)
            self.case.facts[factor] = possible & NONZERO
            self.assumed[factor] = None
        if not (doubtful or self.probes):
            self.nonzero[value] = None
        return True

    def _evident(self, value: Expr) -> Signs:
        return signs.evident(value, self.case.facts, self.work)

    def _factored(self, value: Expr) -> tuple[Expr, tuple[tuple[Expr, int], ...]]:
        value = self.reduced(value)
        self.work.spend(_TERM_WORK * expanded_size(value))
        return factored(value)

    def _split(self, factor: Expr, power: int, rest: Signs, possible: Signs, wanted: Signs) -> None:
        """On the sign of one factor of a product. Signs that settle it alike stay in one case."""
        symbols = symbols_of(factor)
        if not factor.is_Symbol and symbols and all(symbol.is_integer for symbol in symbols):
            # Signs alone would miss that `0 < n` gives `0 ≤ n - 1`.
            self._bound(next((s for s in symbols if s not in self.probes), symbols[0]))
            return
        self._require_free(factor)
        groups: dict[object, Signs] = {}
        for sign in sorted(self._evident(factor), reverse=True):
            own = frozenset({sign})
            if whole := possible & signs.of_product([rest, signs.of_power(own, power)]):
                answer = "yes" if whole <= wanted else sign if whole & wanted else "no"
                groups[answer] = groups.get(answer, own) | own
        self.case.facts[factor] = chosen = list(groups.values())[self.choose(len(groups))]
        if chosen == ZERO:
            self.case.unsolved.append(factor)

    def _require_free(self, factor: Expr) -> None:
        if not (symbols := symbols_of(factor)):
            raise Undecided(f"the sign of {factor} is not evident")
        if any(probe in symbols for probe in self.probes):
            raise Undecided("a quantifier or a sum ranges over infinitely many values")

    def _bound(self, symbol: Symbol) -> None:
        self._require_free(symbol)
        self.bounded[symbol] = None
        values = range(0 if symbol.is_nonnegative else -self.largest, self.largest + 1)
        self._substitute(symbol, Integer(values[self.choose(len(values))]))

    def _solve(self, zero: Expr) -> None:
        """Put an equation to use. One that cannot be solved stays a fact about its factor."""
        if self.case.solved.keys() & symbols_of(zero):
            return  # it was assumed again when that symbol was put in
        if zero.is_Symbol:
            self._substitute(zero, Integer(0))
        elif zero.is_Add and all(self._evident(term) <= NONNEGATIVE for term in zero.args):
            for term in zero.args:
                self._assume(term, ZERO)
        else:
            for symbol, slope, rest in linear_forms(zero):
                if 0 not in self._evident(slope):
                    self._substitute(symbol, -rest / slope)
                    break

    def _substitute(self, symbol: Symbol, value: Expr) -> None:
        """What was known of the symbol must now hold of its value."""
        case, put = self.case, {symbol: value}
        known = {symbol: self._evident(symbol)} | {
            factor: possible
            for factor, possible in case.facts.items()
            if symbol in symbols_of(factor) and not case.solved.keys() & symbols_of(factor)
        }
        case.solved = {other: old.xreplace(put) for other, old in case.solved.items()} | put
        for factor, possible in known.items():
            self._assume(factor.xreplace(put), possible)

    def _assume(self, value: Expr, wanted: Signs) -> None:
        if not self.has_sign(value, wanted):
            raise Excluded
