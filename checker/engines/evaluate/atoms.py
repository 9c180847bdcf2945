"""Atoms: the irrational numbers that `reals` treats as indivisible, and balls around them.

A real number is a sum of monomials with rational coefficients, and a monomial is a product of atoms
with rational exponents. So `3 √2 + π` has the terms `3 * 2 ^ (1/2)` and `1 * π ^ 1`.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from math import prod
from typing import Any

from flint import arb, ctx, fmpq, fmpq_poly

from checker.engines.evaluate.limits import running
from checker.library import lookup
from checker.library.constants import Primitive
from checker.logic.errors import unhandled
from checker.logic.frozen import frozen

PRECISION, MAX_PRECISION = 256, 16384  # of a ball, in bits

Monomial = frozenset[tuple["Atom", Any]]  # with rational exponents other than 0
Terms = frozenset[tuple[Monomial, Any]]  # with rational coefficients other than 0


@frozen
class Exp:
    of: Monomial


@frozen
class Log:
    of: Terms  # positive


@frozen
class Sum:
    """A sum that stands under a root or in a denominator, as `1 + √2` does in `√(1 + √2)`."""

    of: Terms  # not 0, and positive if its exponent is fractional


@frozen
class Root:
    """A real root of a polynomial of degree 3 or more."""

    coefficients: tuple[int, ...]  # of an irreducible polynomial, lowest degree first
    position: int  # among its real roots, in increasing order


@frozen
class Applied:
    """A value of a primitive function, such as `sin 1`. It is never 0."""

    function: Primitive
    arguments: tuple[Terms, ...]


# An `int` atom is above 1 and has an exponent strictly between 0 and 1, as in `2 ^ (1/2)`.
Atom = int | Exp | Log | Sum | Root | Applied


def function_name(atom: Atom) -> str:
    return atom.function.name if isinstance(atom, Applied) else ""


@cache
def pi_monomial() -> Monomial:
    return frozenset({(Applied(lookup("Real.pi"), ()), 1)})  # type: ignore[arg-type]


def rational_turn(atom: object) -> fmpq | None:
    """The t of an atom `cos (π t)`, or None for any other atom."""
    if isinstance(atom, Applied) and atom.function.name == "Real.cos":
        match list(atom.arguments[0]):
            case [(monomial, turn)] if monomial == pi_monomial():
                return fmpq(turn)
    return None


@contextmanager
def at_precision(bits: int = PRECISION) -> Iterator[None]:
    """flint has one precision for the whole process, so set it for the length of a call only.

    A ball is rigorous at any precision, but what it can decide must not depend on other code.
    """
    outer, ctx.prec = ctx.prec, bits
    try:
        yield
    finally:
        ctx.prec = outer


def finer(terms: Iterable[tuple[Monomial, Any]]) -> Iterator[tuple[Any, int]]:
    """Balls around a sum at ever higher precisions above the default, each with its precision."""
    bits, meter = 4 * PRECISION, running()
    while bits <= min(MAX_PRECISION, meter.max_bits // 16):
        for monomial, _ in terms:  # balls are cached, so each is paid for in full once
            is_new = (key := (finer, monomial, bits)) not in meter.memo
            meter.spend((1 + len(monomial)) * bits * bits // 2**13 if is_new else bits // 64)
            meter.memo[key] = True
        yield ball(terms, bits), bits
        bits *= 4


def ball(terms: Iterable[tuple[Monomial, Any]], bits: int = PRECISION) -> Any:
    with at_precision(bits):
        return sum((monomial_ball(monomial, bits) * arb(c) for monomial, c in terms), arb(0))


@lru_cache(4096)
def monomial_ball(monomial: Monomial, bits: int = PRECISION) -> Any:
    with at_precision(bits):
        return prod((atom_ball(atom, bits) ** arb(power) for atom, power in monomial), start=arb(1))


@lru_cache(4096)
def atom_ball(atom: Atom, bits: int = PRECISION) -> Any:
    with at_precision(bits):
        match atom:
            case Exp(of):
                return monomial_ball(of, bits).exp()
            case Log(of):
                return ball(of, bits).log()
            case Sum(of):
                return ball(of, bits)
            case Root(coefficients, position):
                return root_balls(coefficients, bits)[position]
            case Applied(function, arguments):
                return getattr(arb, function.ball)(*(ball(each, bits) for each in arguments))
            case int():
                return arb(atom)
    raise unhandled(atom)


@lru_cache(256)
def root_balls(coefficients: tuple[int, ...], bits: int = PRECISION) -> list[Any]:
    """flint gives the real roots first and in order, each with an imaginary part of exactly 0."""
    with at_precision(bits):
        roots: Any = fmpq_poly(list(coefficients)).numer().complex_roots()
    return [root.real for root, _ in roots if root.imag.is_zero()]
