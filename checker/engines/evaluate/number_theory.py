"""FLINT's primes and factorisations, for constants whose definitions try every divisor.

Each takes its constant's arguments, and gives None to leave the call to the definition.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from itertools import count

from flint import fmpz

from checker.engines.evaluate.domains.inductives import linked
from checker.engines.evaluate.domains.scalars import numbers
from checker.engines.evaluate.domains.sets import FiniteSet, listed_members
from checker.engines.evaluate.limits import Undecided, charge, running
from checker.engines.evaluate.numbers import Value, is_rational, plain
from checker.engines.evaluate.unknowns import known
from checker.logic.types import NAT

MAX_FACTORED_BITS = 128  # of what is left when the small primes are taken out
MAX_PROVED_BITS = 1024  # of a prime
MAX_GAP = 5000  # between two numbers that `Nat.nth` counts

Native = Callable[..., Value]


def _on_integers(native: Native) -> Native:
    """A number that is being swept, or is not yet chosen, is left to the definition."""

    @wraps(native)
    def checked(*arguments: Value) -> Value:
        if any(type(each) is not int for each in arguments):
            return None
        charge(4 + sum(each.bit_length() for each in arguments) // 8)
        return native(*arguments)

    return checked


def _is_prime(n: int) -> bool:
    """Failing the probabilistic test proves a number composite. One that passes is then proved
    prime.
    """
    size = n.bit_length()
    charge(size**2 // 512)
    if not fmpz(n).is_probable_prime():
        return False
    if size > MAX_PROVED_BITS:
        raise Undecided(f"a probable prime is longer than the limit of {MAX_PROVED_BITS:,} bits")
    charge(size**3 // 512 if size > 64 else 0)
    return bool(fmpz(n).is_prime())


def _factors(n: int) -> list[tuple[int, int]]:
    """The primes of a number in order, with their exponents. 0 has none."""
    if n.bit_length() <= 48:
        charge(10 + n.bit_length())
        return sorted((int(p), int(power)) for p, power in fmpz(n).factor())
    found: dict[int, int] = {}
    charge(n.bit_length() * 8)
    for part, power in fmpz(n).factor(trial_limit=2000):
        if part.bit_length() > MAX_FACTORED_BITS and not _is_prime(int(part)):
            raise Undecided(f"a number has a factor beyond the limit of {MAX_FACTORED_BITS} bits")
        charge(2 ** min(part.bit_length() // 7, 18))
        for p, inner in part.factor():
            found[int(p)] = found.get(int(p), 0) + int(power * inner)
    return sorted(found.items())


def _divisors(n: int) -> Value:
    found = [1] if n else []
    for p, power in _factors(n):
        charge(2 * len(found) * power)
        found = [d * p**exponent for d in found for exponent in range(power + 1)]
    return FiniteSet(numbers(NAT), sorted(found))


def _totient(n: int) -> int:
    return n and math.prod(p ** (power - 1) * (p - 1) for p, power in _factors(n))


def _valuation(p: int, n: int) -> int:
    """The exponent of p in n. It recurses on `p * p`, so the depth is logarithmic in the result."""
    if p < 2 or not n or n % p:
        return 0
    charge(n.bit_length() // 4)
    pairs = _valuation(p * p, n)
    return 2 * pairs + int(n // p ** (2 * pairs) % p == 0)


def _logarithm(base: int, n: int) -> int:
    if base < 2 or n < base:
        return 0
    exponent = max(int(math.log(n, base)) - 1, 0)  # too low, whatever the rounding
    return next(k for k in count(exponent) if base ** (k + 1) > n)


def _digits(base: int, n: int) -> Value:
    if base < 2:
        return None
    charge(n.bit_length() // (base.bit_length() - 1) * (2 + n.bit_length() // 2048))
    found = []
    while n:
        n, digit = divmod(n, base)
        found.append(digit)
    return linked(found)


def _fibonacci(n: int) -> int:
    running().admit(n * 7 // 10)
    return int(fmpz.fib_ui(n))  # type: ignore[arg-type]


def _nth(predicate: Value, index: Value) -> int:
    """`Nat.nth`, which is 0 if too few numbers meet the predicate."""
    wanted = plain(index)
    with suppress(Undecided):
        if (found := listed_members(known(predicate), MAX_GAP)) is not None:
            return int(sorted(map(plain, found))[wanted]) if wanted < len(found) else 0
    last = 0
    for n in count():
        charge(2)
        if predicate(n):
            wanted, last = wanted - 1, n
        if wanted < 0 or n > last + MAX_GAP:
            break
    if wanted >= 0:
        raise Undecided(f"`Nat.nth` finds no next number within the limit of {MAX_GAP:,}")
    return last


_ON_INTEGERS: dict[str, Native] = {
    "Nat.Prime": _is_prime,
    "Nat.divisors": _divisors,
    "Nat.primeFactors": lambda n: FiniteSet(numbers(NAT), [p for p, _ in _factors(n)]),
    "Nat.primeFactorsList": lambda n: linked([p for p, k in _factors(n) for _ in range(k)]),
    "Nat.totient": _totient,
    "Nat.sqrt": math.isqrt,
    "padicValNat": _valuation,
    "Nat.log": _logarithm,
    "Nat.digits": _digits,
    "Nat.fib": _fibonacci,
    "Nat.land": int.__and__,
    "Nat.lor": int.__or__,
    "Nat.xor": int.__xor__,
}
ARITHMETIC_NATIVES: dict[str, Native] = {
    **{name: _on_integers(native) for name, native in _ON_INTEGERS.items()},
    "Nat.nth": _nth,
    "Rat.num": lambda q: int(plain(q).numerator),
    "Rat.den": lambda q: int(plain(q).denominator),
    "Irrational": lambda x: not is_rational(x),
}
