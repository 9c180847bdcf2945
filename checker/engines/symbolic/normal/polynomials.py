"""Arithmetic on polynomials whose unknowns are atoms. FLINT factors them."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import reduce
from math import comb, gcd, lcm
from typing import Any

from checker.engines.smt import signs as sign
from checker.engines.symbolic.normal.forms import (
    ONE,
    UNIT,
    ZERO,
    App,
    Atom,
    Fn,
    FormOp,
    Indicator,
    Monomial,
    Poly,
    Rational,
    Relation,
    Symbol,
)
from checker.engines.symbolic.normal.traversal import make
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.work import OutOfReach, note, remembered, spend

MAX_TERMS = 3000
MAX_BITS = 20_000
MAX_FACTORED_TERMS = 60
MAX_FACTORED_DEGREE = 24


def constant(value: Rational) -> Poly:
    return _collected({UNIT: value})


@remembered
def of(atom: Atom) -> Poly:
    return Poly(((Monomial(((atom, 1),)), 1),))


def variable(symbol: Symbol) -> Poly:
    return of(App(symbol, ()))


def term(monomial: Monomial, scale: Rational = 1) -> Poly:
    return _collected({monomial: scale})


def combination(parts: Iterable[tuple[Poly, Rational]]) -> Poly:
    terms: dict[Monomial, Rational] = {}
    for poly, factor in parts:
        for monomial, scale in poly.terms:
            terms[monomial] = terms.get(monomial, 0) + scale * factor
    return _collected(terms)


def add(*polys: Poly) -> Poly:
    return combination((poly, 1) for poly in polys)


@remembered
def subtract(left: Poly, right: Poly) -> Poly:
    return combination(((left, 1), (right, -1)))


@remembered
def scaled(poly: Poly, factor: Rational) -> Poly:
    return poly if factor == 1 else combination(((poly, factor),))


def negate(poly: Poly) -> Poly:
    return scaled(poly, -1)


def shifted(poly: Poly, amount: Rational) -> Poly:
    return subtract(poly, constant(-amount))


def multiply(*polys: Poly) -> Poly:
    return reduce(_times, polys) if polys else ONE


@remembered
def raised(poly: Poly, exponent: int) -> Poly:
    if exponent <= 1:
        return poly if exponent else ONE
    count = len(poly.terms)
    if exponent > MAX_BITS or comb(count + exponent - 1, exponent) > MAX_TERMS:
        raise OutOfReach
    half = raised(poly, exponent // 2)
    return multiply(half, half, poly if exponent % 2 else ONE)


def partition(monomial: Monomial, test: Callable[[Atom], object]) -> tuple[Monomial, Monomial]:
    """The factors that pass a test, and the others."""
    passed = tuple(factor for factor in monomial.factors if test(factor[0]))
    return Monomial(passed), Monomial(tuple(f for f in monomial.factors if f not in passed))


def over(monomial: Monomial, divisor: Monomial) -> Monomial | None:
    """The quotient of monomials, if there is one."""
    powers = dict(monomial.factors)
    for atom, power in divisor.factors:
        powers[atom] = powers.get(atom, 0) - power
        if powers[atom] < 0:
            return None
    return Monomial(tuple(factor for factor in powers.items() if factor[1]))


def coefficients(poly: Poly, atom: Atom) -> dict[int, Poly]:
    """What multiplies each power of an atom."""
    groups: dict[int, dict[Monomial, Rational]] = {}
    for monomial, scale in poly.terms:
        own, rest = partition(monomial, lambda other: other is atom)
        groups.setdefault(own.factors[0][1] if own.factors else 0, {})[rest] = scale
    return {power: _collected(terms) for power, terms in groups.items()}


@remembered
def solved(poly: Poly, atom: Atom) -> tuple[Rational, Poly] | None:
    """The slope and the root with `poly = slope * (atom - root)`, the slope being a constant."""
    powers = coefficients(poly, atom)
    slope = powers.get(1, ZERO).value
    if not slope or max(powers) > 1:
        return None
    return slope, scaled(powers.get(0, ZERO), -1 / Fraction(slope))


def solved_for(poly: Poly, var: Symbol) -> tuple[Rational, Poly] | None:
    """Likewise for a variable, which the root does not mention."""
    line = solved(poly, App(var, ())) if var in poly.free else None
    return line if line and var not in line[1].free else None


@remembered
def primitive(poly: Poly) -> tuple[Fraction, Poly]:
    """A scale, and a polynomial with coprime whole coefficients of which the last is positive."""
    scales = [scale for _, scale in poly.terms]
    scale = Fraction(gcd(*(s.numerator for s in scales)), lcm(*(s.denominator for s in scales)))
    scale = scale if scales[-1] > 0 else -scale
    return scale, scaled(poly, 1 / scale)


@remembered
def content(poly: Poly) -> tuple[Monomial, Poly]:
    """The greatest monomial that divides a polynomial other than 0, and the quotient."""
    common = dict(poly.terms[0][0].factors)
    for monomial, _ in poly.terms[1:]:
        common = {atom: min(k, common[atom]) for atom, k in monomial.factors if atom in common}
    if not common:
        return UNIT, poly
    divisor = Monomial(tuple(common.items()))
    return divisor, _collected({over(m, divisor) or UNIT: scale for m, scale in poly.terms})


@remembered
def factors(poly: Poly) -> tuple[Rational, tuple[tuple[Poly, int], ...]]:
    """A constant and powers of polynomials, whose product is the given one, which is not 0."""
    common, rest = content(poly)
    found = [(of(atom), power) for atom, power in common.factors]
    scale, rest = primitive(rest)
    degree = max(sum(power for _, power in monomial.factors) for monomial, _ in rest.terms)
    if 1 < degree <= MAX_FACTORED_DEGREE and len(rest.terms) <= MAX_FACTORED_TERMS:
        spend(5 + len(rest.terms))
        atoms = sorted(rest.atoms)
        unit, pieces = _in_flint(rest, atoms).factor()
        scale *= _rational(unit)
        for piece, power in pieces:
            own, factor = primitive(_from_flint(piece, atoms))
            scale *= own ** int(power)
            found.append((factor, int(power)))
    elif degree:
        found.append((rest, 1))
    return scale, tuple(sorted(found))


def quotient_of(poly: Poly, divisor: Poly) -> Poly | None:
    """The polynomial that gives `poly` when multiplied by `divisor`, if factoring shows one."""
    if poly is ZERO or divisor is ZERO:
        return ZERO if poly is ZERO else None
    (scale, above), (unit, below) = factors(poly), factors(divisor)
    powers = dict(above)
    for factor, power in below:
        powers[factor] = powers.get(factor, 0) - power
        if powers[factor] < 0:
            return None
    rest = multiply(*(raised(factor, power) for factor, power in powers.items()))
    return scaled(rest, Fraction(scale) / unit)


def _collected(terms: dict[Monomial, Rational]) -> Poly:
    kept = []
    for monomial, scale in terms.items():
        if scale:
            if scale.numerator.bit_length() + scale.denominator.bit_length() > MAX_BITS:
                raise OutOfReach
            kept.append((monomial, scale.numerator if scale.denominator == 1 else scale))
    if len(kept) > 1:
        spend(len(kept) / 2)
        kept.sort(key=lambda item: item[0].order)
    return Poly(tuple(kept))


@remembered
def _times(left: Poly, right: Poly) -> Poly:
    for one, other in ((left, right), (right, left)):
        if one.value is not None:
            return scaled(other, one.value)
        if len(one.terms) == 1:
            [(monomial, factor)] = one.terms
            return combination(
                (_product(monomial.factors + m.factors), factor * scale) for m, scale in other.terms
            )
    if len(left.terms) * len(right.terms) > 4 * MAX_TERMS:
        raise OutOfReach
    note(ProofRule.EXPAND)
    spend(len(left.terms) * len(right.terms) / 2)
    atoms = sorted({*left.atoms, *right.atoms})
    (a, first), (b, second) = primitive(left), primitive(right)
    product = _in_flint(first, atoms) * _in_flint(second, atoms)
    return scaled(_from_flint(product, atoms), a * b)


def _in_flint(poly: Poly, atoms: Sequence[Atom]) -> Any:
    """A polynomial with whole coefficients, in FLINT's ring with one generator for each atom."""
    from flint import fmpq_mpoly_ctx  # over ℤ, it overflows in sorting large factors

    rows = ((dict(monomial.factors), scale) for monomial, scale in poly.terms)
    terms: dict[Any, Any] = {
        tuple(powers.get(atom, 0) for atom in atoms): scale for powers, scale in rows
    }
    return fmpq_mpoly_ctx.get(("x", len(atoms)), "lex").from_dict(terms)


def _rational(number: Any) -> Rational:
    above, below = int(number.numerator), int(number.denominator)
    return above if below == 1 else Fraction(above, below)


def _from_flint(poly: Any, atoms: Sequence[Atom]) -> Poly:
    return combination(
        (
            _product(tuple((a, int(k)) for a, k in zip(atoms, row, strict=True) if k)),
            _rational(scale),
        )
        for row, scale in poly.to_dict().items()
    )


@remembered
def _product(given: tuple[tuple[Atom, int], ...]) -> Poly:
    """A product of powers of atoms, where a condition counts once and `x * x⁻¹` is `[x ≠ 0]`."""
    # A `match` on 16 cases multiplies out to 2 ^ 16 long products of conditions.
    spend(max(0, sum(isinstance(atom, Indicator) for atom, _ in given) - 4))
    powers: dict[Atom, int] = {}
    for atom, power in given:
        powers[atom] = 1 if isinstance(atom, Indicator) else powers.get(atom, 0) + power
    for atom in powers:
        match atom:
            case Indicator(Relation(FormOp.ZERO, zero)) if (
                zero.atom in powers or Fn(FormOp.INV, (zero,)) in powers
            ):
                return ZERO
            case Fn(FormOp.INV, (base,)) if base.atom is not None and base.atom in powers:
                note(ProofRule.CANCEL)
                powers[atom] -= 1
                powers[base.atom] -= 1
                rest = _product(tuple(item for item in powers.items() if item[1]))
                if powers[atom] or powers[base.atom] or not base.signs & sign.ZERO:
                    return rest
                return _times(rest, subtract(ONE, make(FormOp.IF, make(FormOp.ZERO, base))))
    return Poly(((Monomial(tuple(sorted(powers.items(), key=lambda item: item[0].order))), 1),))
