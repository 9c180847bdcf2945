"""A function of one positive variable u, as a sum of products of powers of atoms.

A formula is valid for all u near 0, or for all large u; its `Variable` says which. A comparison is
decided in that limit and recorded as a condition. So `|u - 1|` near 0 is the formula `1 - u`, under
the condition that `u - 1` keeps its sign. `pieces` finds from the conditions how far the formula
stays valid, here up to 1.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from math import lcm
from typing import Any, TypeVar

from flint import fmpq, fmpq_poly

from checker.engines.evaluate import arithmetic
from checker.engines.evaluate.analysis import elementary
from checker.engines.evaluate.analysis.enclosures import Enclosure, varies
from checker.engines.evaluate.analysis.expansions import Expansion, Limit, TooFewTerms
from checker.engines.evaluate.analysis.scales import ONE, T
from checker.engines.evaluate.limits import Exhausted, NotPolynomial, Undecided, charge
from checker.engines.evaluate.numbers import RATIONAL, Analytic, Value, floor, inverse, sign
from checker.engines.evaluate.reals import Real
from checker.engines.evaluate.sweep import next_rank
from checker.logic.terms import Op
from checker.logic.types import REAL

MAX_TERMS = 80
MAX_COMPARISONS = 300
MAX_EXPANDED = 24  # a power of a sum that is multiplied out
SIZES = (2, 4, 8)  # of an expansion, tried in turn

POSITIVE = ("u", "base", "Gamma")  # these atoms take any rational power
WAVES = ("sin", "cos")

_HALF = fmpq(1, 2)
_OBSTACLE = "a function has no formula that is known"
_rising = arithmetic.operation(Op.RISING, REAL)

X = TypeVar("X")


class Singular(Undecided):
    """A formula is not analytic at a point."""


class NeedsPeriod(Exhausted):
    """A formula in an integer depends on its remainder, as `(-1) ^ n` does.

    `pieces.with_period` catches this, and starts again with one formula for each remainder. It is
    not an `Undecided`, which a connective on the way up might swallow.
    """

    def __init__(self, variable: Variable, period: int) -> None:
        super().__init__("a sequence depends on a remainder")
        self.variable, self.period = variable, period


@dataclass(frozen=True, eq=False)
class Atom:
    """The variable `u`; a `base`, which is a positive sum under a power; or `f argument`."""

    name: str
    argument: Any
    serial: int
    function: Callable[[Value], Value] | None


Powers = Iterable[tuple[Atom, Any]]
# Sorted by serial. It has at most one `exp` and one wave (`sin` or `cos`), each to the power 1.
Monomial = tuple[tuple[Atom, Any], ...]


class Variable:
    """The u of some formulas, which tends to ∞ if `is_far`, and otherwise to 0 from above."""

    def __init__(self, is_far: bool, is_integer: bool = False) -> None:
        self.is_far, self.is_integer, self.rank = is_far, is_integer, next_rank()
        self.conditions: dict[Hashable, Formula] = {}  # formulas whose signs were relied on
        self.is_tight = False  # some comparison may come out differently at u = 0
        self._signs: dict[Hashable, int] = {}
        self._atoms: dict[Hashable, Atom] = {}
        self.u = self.atom("u", 0)

    def atom(self, name: str, argument: Value, function: Any = None) -> Formula:
        function = function or elementary.FUNCTIONS.get(name)
        made = Atom(name, argument, len(self._atoms), function)
        atom = self._atoms.setdefault((name, _key(argument), function), made)
        return Formula(self, {((atom, 1),): 1})

    def sign(self, formula: Formula) -> int:
        key: Hashable = object()
        with suppress(Undecided):
            key = _key(formula)
        if key not in self._signs:
            if len(self._signs) > MAX_COMPARISONS:
                raise Undecided(_OBSTACLE)
            self._signs[key] = self._new_sign(formula)
        if side := self._signs[key]:
            self.conditions.setdefault(key, formula)
        return side

    def _new_sign(self, formula: Formula) -> int:
        is_regular = False
        if not self.is_far:
            with suppress(Singular):
                if side := sign(formula.at(0)):
                    return side
                is_regular = True
        is_zero = formula.is_zero()
        self.is_tight |= not (is_regular and is_zero)
        if is_zero:
            return 0
        if len(formula.terms) == 1 and is_positive(monomial := next(iter(formula.terms))):
            return sign(formula.terms[monomial])
        return formula.expanded(sign)


class Formula(Analytic):
    __slots__ = ("terms", "variable")

    def __init__(self, variable: Variable, terms: dict[Monomial, Value]) -> None:
        self.variable, self.terms = variable, terms

    @property
    def rank(self) -> float:
        return self.variable.rank

    def terms_of(self, value: Value) -> Iterable[tuple[Monomial, Value]]:
        return value.terms.items() if depends(value, self.variable) else [((), value)]

    def collect(self, terms: Iterable[tuple[Monomial, Value]]) -> Value:
        total: dict[Monomial, Value] = {}
        for monomial, c in terms:
            total[monomial] = total[monomial] + c if monomial in total else c
        charge(10 + 6 * len(total))
        total = {m: arithmetic.sized(c) for m, c in total.items() if not _is_plain_zero(c)}
        if len(total) > MAX_TERMS:
            raise Undecided(_OBSTACLE)
        return Formula(self.variable, total) if any(total) else total.get((), 0)

    def plus(self, other: Value) -> Value:
        return self.collect((*self.terms.items(), *self.terms_of(other)))

    def times(self, other: Value) -> Value:
        if not depends(other, self.variable):
            return self.collect((monomial, c * other) for monomial, c in self.terms.items())
        return self.collect(
            (monomial, c * left_c * right_c)
            for left, left_c in self.terms.items()
            for right, right_c in other.terms.items()
            for monomial, c in self.terms_of(self.product((*left, *right)))
        )

    def product(self, powers: Powers) -> Value:
        """A product of powers of atoms, in normal form.

        Exponentials are merged, products of waves become sums, and whole powers of a `base` are
        expanded.
        """
        exponents: dict[Atom, Any] = {}
        for atom, exponent in powers:
            exponents[atom] = exponents.get(atom, 0) + exponent
        charge(8 + 4 * len(exponents))
        outside: list[Value] = []
        growths = [(atom, e) for atom, e in exponents.items() if atom.name == "exp"]
        if growths and (growths[1:] or growths[0][1] != 1):
            outside.append(elementary.exp(sum(atom.argument * e for atom, e in growths)))
            exponents.update((atom, 0) for atom, _ in growths)
        waves = [atom for atom, e in exponents.items() if atom.name in WAVES for _ in range(int(e))]
        if waves[1:]:
            outside.append(self._wave_product(*waves[:2]))
            outside += (Formula(self.variable, {((atom, 1),): 1}) for atom in waves[2:])
            exponents.update((atom, 0) for atom in waves)
        for atom, exponent in exponents.items():
            if atom.name == "base" and 0 < (whole := floor(fmpq(exponent))) <= MAX_EXPANDED:
                outside.append(elementary.power(atom.argument, whole))
                exponents[atom] -= whole
        kept = sorted((item for item in exponents.items() if item[1]), key=lambda x: x[0].serial)
        result: Value = Formula(self.variable, {tuple(kept): 1}) if kept else 1
        for factor in outside:
            result *= factor
        return result

    def signs(self, other: Value) -> tuple[int, int]:
        difference = self if _is_plain_zero(other) else self - other
        is_own = depends(difference, self.variable)
        side = self.variable.sign(difference) if is_own else sign(difference)
        return side, side

    def is_zero(self) -> bool:
        """True if it cancels to 0 once denominators are cleared. False claims nothing."""
        return not any(c for _, c in self.terms_of(self.split()[0]))

    def split(self) -> tuple[Value, list[tuple[Atom, Any]]]:
        """A numerator and powers of positive atoms: `1 + 1 / u` is `(u + 1) * u⁻¹`."""
        rest: Value = self
        pulled: list[tuple[Atom, Any]] = []
        while depends(rest, self.variable) and len(pulled) < MAX_TERMS:
            rows = [dict(monomial) for monomial in rest.terms]
            atoms = dict.fromkeys(atom for row in rows for atom in row if atom.name in POSITIVE)
            least = [(a, e) for a in atoms if (e := min(row.get(a, 0) for row in rows))]
            if not least:
                break
            pulled += least
            divisor = [(atom, -exponent) for atom, exponent in least]
            rest = sum(c * self.product((*m, *divisor)) for m, c in rest.terms.items())
        return rest, pulled

    def polynomial(self) -> list[Value] | None:
        """Its coefficients, lowest degree first, if it is one."""
        found: dict[int, Value] = {}
        for monomial, c in self.terms.items():
            degree = monomial[0][1] if monomial else 0
            is_whole = degree == int(degree) and 0 <= degree <= MAX_TERMS
            if not is_whole or any(atom.name != "u" for atom, _ in monomial):
                return None
            found[int(degree)] = c
        return [found.get(degree, 0) for degree in range(max(found) + 1)]

    def _factors(self) -> tuple[Value, list[tuple[Atom, Any]]]:
        """A positive formula as a positive constant, and powers of positive atoms."""
        rest, powers = self.split()
        if not depends(rest, self.variable):
            return rest, powers
        [(monomial, c), *others] = rest.terms.items()
        if not others and is_positive(monomial):
            return c, [*powers, *monomial]
        parts, coefficients = [(rest, 1)], rest.polynomial()
        constant = abs(c) if isinstance(c, RATIONAL) else 1
        if coefficients and all(isinstance(each, RATIONAL) for each in coefficients):
            charge(10 * len(coefficients) ** 2)
            content, factors = fmpq_poly(coefficients).factor()
            found = [(from_polynomial(self.variable, p.coeffs()), e) for p, e in factors]
            constant, parts = abs(content), [(sign(part) * part, e) for part, e in found]
        else:
            parts = [(rest * inverse(constant), 1)]
        for part, exponent in parts:
            [[(atom, _)]] = self.variable.atom("base", part).terms
            powers.append((atom, exponent))
        return constant, powers

    def inverse(self) -> Value:
        side = sign(self)
        return side * (side * self).power(-1)

    def power(self, exponent: Value) -> Value:
        constant, powers = self._factors()
        raised = self.product((atom, e * exponent) for atom, e in powers)
        return raised * elementary.power(constant, exponent)

    def floor(self) -> Value:
        coefficients = self.polynomial() if self.variable.is_integer else None
        if coefficients and all(isinstance(c, RATIONAL) for c in coefficients[1:]):
            if (period := lcm(*(int(fmpq(c).q) for c in coefficients[1:]))) > 1:
                raise NeedsPeriod(self.variable, period)
            return from_polynomial(self.variable, [floor(each) for each in coefficients])
        side, limit = self.limit()
        if side or varies(limit):
            self.variable.is_tight = True
            return self - self.variable.atom("fract", self)
        whole = floor(limit)
        whole -= self < whole
        if not whole <= self < whole + 1:  # which also notes both bounds
            raise Undecided(_OBSTACLE)
        return whole

    def function(self, name: str) -> Value:
        constant = self.terms.get((), 0)
        rest = self.collect((m, c) for m, c in self.terms.items() if m)
        match name:
            case "exp":
                return elementary.exp(constant) * rest._exp()
            case "log":
                return self._log()
            case "sin" | "cos":
                return self._wave(name, rest._without_turns(), constant)
            case "arcsin" if not -1 < self < 1:
                return sign(self) * elementary.PI * _HALF
            case "arctan" | "arcsin":
                return self.variable.atom(name, self)
            case "Gamma" if rest > 0:
                whole = -floor(-constant) - 1
                base = self - whole  # whose constant is above 0, and at most 1
                steps = _rising(base, whole) if whole >= 0 else inverse(_rising(self, -whole))
                return self.variable.atom(name, base) * steps
        raise Undecided(_OBSTACLE)

    def _exp(self) -> Value:
        powers: Value = 1
        rest = []
        for monomial, c in self.terms.items():
            match monomial:
                case [(Atom("log") as atom, 1)] if isinstance(c, RATIONAL):
                    powers *= atom.argument.power(c)
                case _:
                    rest.append((monomial, c))
        return powers * self.variable.atom("exp", self.collect(rest)) if rest else powers

    def _log(self) -> Value:
        constant, powers = self._factors()
        total = elementary.log(constant)
        for atom, exponent in powers:
            if atom.name == "exp":
                total += exponent * atom.argument
            else:
                total += exponent * self.variable.atom("log", self.product([(atom, 1)]))
        return total

    def _without_turns(self) -> Value:
        """An angle without its terms that are multiples of 2π at every integer u."""
        kept = dict(self.terms)
        for monomial, c in self.terms.items() if self.variable.is_integer else ():
            turns = c * inverse(2 * elementary.PI) if isinstance(c, Real) else None
            if isinstance(turns, RATIONAL) and Formula(self.variable, {monomial: 1}).polynomial():
                if fmpq(turns).q > 1:
                    raise NeedsPeriod(self.variable, int(fmpq(turns).q))
                del kept[monomial]
        return self.collect(kept.items())

    def _wave(self, name: str, angle: Value, phase: Value = 0) -> Value:
        """`sin` or `cos` of `angle + phase`, where the angle has no constant term.

        The sign of the angle is normalised, so that `sin (-u)` and `sin u` share an atom.
        """
        if not depends(angle, self.variable):
            return elementary.FUNCTIONS[name](angle + phase)
        first = min(angle.terms, key=lambda monomial: [(a.serial, e) for a, e in monomial])
        side = -1 if angle.terms[first] < 0 else 1
        sine, cosine = (self.variable.atom(each, side * angle) for each in WAVES)
        s, c = (0, 1) if _is_plain_zero(phase) else (elementary.sin(phase), elementary.cos(phase))
        return side * c * sine + s * cosine if name == "sin" else c * cosine - side * s * sine

    def _wave_product(self, one: Atom, other: Atom) -> Value:
        if one.name == "cos":
            one, other = other, one
        name = "cos" if one.name == other.name else "sin"
        below, above = (self._wave(name, one.argument + s * other.argument) for s in (-1, 1))
        return (below - above if other.name == "sin" else below + above) * _HALF

    def at(self, point: Value, values: dict[Atom, Value] | None = None) -> Value:
        """Substitute a number, a ball, an expansion or another formula for u.

        It raises `Singular` where the formula is not analytic. `values` caches those of the atoms.
        """
        values = {} if values is None else values
        total: Value = 0
        for monomial, c in self.terms.items():
            term = c
            for atom, exponent in monomial:
                if atom not in values:
                    values[atom] = _atom_at(atom, point, values)
                if (exponent < 0 or exponent != int(exponent)) and not values[atom] > 0:
                    raise Singular(_OBSTACLE)
                term = elementary.power(values[atom], exponent) * term
            charge(8)
            total = term + total
        return total

    def expanded(self, use: Callable[[Expansion], X], point: Value = None, side: int = 1) -> X:
        """Apply `use` to the expansion on one side of a point, with more terms if it needs them.

        The point defaults to the variable's own limit. The t of the expansion is u at ∞, and
        elsewhere one over the distance from the point.
        """
        if point is None:
            point = INFINITE if self.variable.is_far else 0
        terms = [(T, 1)] if point is INFINITE else [(ONE, point), (T**-1, side)]
        for size in SIZES:
            with suppress(TooFewTerms):
                argument = Expansion(terms, None, size)
                return use(argument.of(self.at(argument)))
        raise Undecided(str(TooFewTerms()))

    def limit(self, point: Value = None, side: int = 1) -> Limit:
        """The limit on one side of a point, which defaults to the variable's own limit."""
        if point is not INFINITE and not (point is None and self.variable.is_far):
            with suppress(Singular):
                return 0, self.at(0 if point is None else point)
        try:
            return self.expanded(Expansion.limit, point, side)
        except Undecided:
            if self.is_zero():
                return 0, 0
            raise

    def obstacle(self) -> str:
        return _OBSTACLE


INFINITE = object()  # as a point of a variable


def depends(value: Value, variable: Variable) -> bool:
    return type(value) is Formula and value.variable is variable


def is_positive(monomial: Monomial) -> bool:
    return all(atom.name in POSITIVE or atom.name == "exp" for atom, _ in monomial)


def from_polynomial(variable: Variable, coefficients: Iterable[Value]) -> Value:
    [[(u, _)]] = variable.u.terms
    return variable.u.collect((((u, k),) if k else (), c) for k, c in enumerate(coefficients))


def _atom_at(atom: Atom, point: Value, values: dict[Atom, Value]) -> Value:
    if atom.name == "u":
        return point
    argument = atom.argument.at(point, values)
    is_exact = not isinstance(point, Expansion)
    if atom.name in ("log", "Gamma") and not argument > 0:
        raise Singular(_OBSTACLE)
    if atom.name == "arcsin" and is_exact and not -1 < argument < 1:
        raise Singular(_OBSTACLE)
    if atom.name == "fract" and _is_plain_zero(point):
        raise Singular(_OBSTACLE)
    return atom.function(argument) if atom.function else argument


def _is_plain_zero(value: Value) -> bool:
    return isinstance(value, RATIONAL) and not value


def _key(value: Value) -> Hashable:
    """A hashable key. Equal keys imply equal values, but not the reverse."""
    if isinstance(value, RATIONAL):
        return fmpq(value)
    if isinstance(value, Real):
        return frozenset(value.terms.items())
    if isinstance(value, Formula):
        return value.rank, frozenset((m, _key(c)) for m, c in value.terms.items())
    if isinstance(value, Enclosure):
        return value.exactly
    raise NotPolynomial(value.obstacle())
