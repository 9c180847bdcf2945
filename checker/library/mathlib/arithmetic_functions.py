"""Functions of a number's factorisation, and the sets and sequences of primes."""

from checker.library.constants import (
    Constant,
    define,
    define_primitive,
    define_recursive,
    define_type,
    instance,
)
from checker.library.mathlib.classes import Fact
from checker.library.mathlib.data import List
from checker.library.mathlib.finsets import range_of
from checker.library.mathlib.generics import R, widened
from checker.library.mathlib.number_theory import divides, divisors, prime, valuation
from checker.library.mathlib.sets import set_of
from checker.library.notation import Body, Expr, exists, forall, ite, number, true, unwrap, wrap
from checker.logic.data import construct
from checker.logic.types import INT, INTEGRAL, NAT, PROP, RAT, REAL, Type


@define_primitive("Nat.nth", NAT >> PROP, NAT, result=NAT)
def _nth(p: Expr, n: Expr) -> Expr:
    return true


primes_below = define("Nat.primesBelow", NAT)(lambda k: range_of(k).filter(lambda p: prime(p)))
define("Nat.primesLE", NAT)(lambda k: primes_below(k + 1))
define("Nat.primeCounting'", NAT)(lambda k: primes_below(k).card)
define("primorial", NAT)(lambda k: primes_below(k + 1).prod(lambda p: p))
define("Nat.fermatNumber", NAT)(lambda k: 2 ** (2**k) + 1)
define("mersenne", NAT)(lambda p: 2**p - 1)
define("Nat.smoothNumbers", NAT)(
    lambda k: set_of(
        NAT, lambda m: (m != 0) & forall(NAT, lambda p: m.primeFactors.has(p).implies(p < k))
    )
)

PRIMES = define_type("Nat.Primes", (), NAT, lambda p: prime(p))()
define("Nat.Primes.val", PRIMES, aliases=["Nat.Primes.coe"], protected=True)(lambda p: unwrap(p))


@define_recursive("Nat.primeFactorsList", NAT, result=List(NAT))
def factors(itself: Body, k: Expr) -> Expr:
    rest = construct(List(NAT), "cons", k.minFac.term, itself(k / k.minFac).term)
    return ite(k < 2, Expr(construct(List(NAT), "nil")), Expr(rest))


def _size(a: Expr) -> Expr:
    return widened(a, INT).natAbs


is_prime_power = define("IsPrimePow", R, only_at=(NAT,))(lambda a: _size(a).primeFactors.card == 1)
is_finite = define("FiniteMultiplicity", R, R, only_at=INTEGRAL)(
    lambda a, b: (_size(a) != 1) & (b != 0)
)
define("multiplicity", R, R, only_at=INTEGRAL)(
    lambda a, b: ite(is_finite(a, b), valuation(_size(a), _size(b)), 1)
)
define("IsRelPrime", R, R, only_at=INTEGRAL)(lambda a, b: _size(a).Coprime(_size(b)))
integer_valuation = define("padicValInt", NAT, INT)(lambda p, z: valuation(p, z.natAbs))
rational_valuation = define("padicValRat", NAT, RAT)(
    lambda p, q: integer_valuation(p, q.num).to(INT) - valuation(p, q.den).to(INT)
)
define("padicNorm", NAT, RAT)(lambda p, q: ite(q == 0, 0, p.to(RAT) ** -rational_valuation(p, q)))


def _aliquot(k: Expr) -> Expr:
    return k.properDivisors.sum(lambda d: d)


define("Nat.Perfect", NAT)(lambda k: (_aliquot(k) == k) & (0 < k))
define("Nat.Abundant", NAT)(lambda k: k < _aliquot(k))
define("Nat.Deficient", NAT)(lambda k: _aliquot(k) < k)


@define("legendreSym", NAT, instance(lambda p: Fact(prime(p))), INT)
def legendre(p: Expr, a: Expr) -> Expr:
    modulus = p.to(INT)
    is_square = exists(NAT, lambda x: (x < p) & divides(modulus, (x * x).to(INT) - a))
    return ite(divides(modulus, a), number(0, INT), ite(is_square, number(1, INT), -1))


define("jacobiSym", INT, NAT)(
    lambda a, b: b.primeFactors.prod(lambda p: legendre(p, a) ** valuation(p, b))
)

# A type of its own, as its `*` is Dirichlet's product and not that of functions.
ArithmeticFunction = define_type("ArithmeticFunction", (R,), NAT >> R, lambda f: f(0) == 0)
define("ArithmeticFunction.coeFn", ArithmeticFunction(R))(lambda f: unwrap(f))
define("ArithmeticFunction.IsMultiplicative", ArithmeticFunction(R))(
    lambda f: (f(1) == 1) & forall(NAT, lambda a, b: a.Coprime(b).implies(f(a * b) == f(a) * f(b)))
)


def _arithmetic(name: str, type_: Type, value: Body, protected: bool = False) -> Constant:
    return define(f"ArithmeticFunction.{name}", protected=protected)(
        lambda: wrap(ArithmeticFunction(type_), value)
    )


define("ArithmeticFunction.sigma", NAT)(
    lambda k: wrap(ArithmeticFunction(NAT), lambda m: divisors(m).sum(lambda d: d**k))
)
omega = _arithmetic("cardFactors", NAT, lambda m: m.primeFactors.sum(lambda p: valuation(p, m)))
_arithmetic("cardDistinctFactors", NAT, lambda m: m.primeFactors.card)
_arithmetic("zeta", NAT, lambda m: ite(m == 0, m, 1))
_arithmetic("id", NAT, lambda m: m, protected=True)
_arithmetic("liouville", INT, lambda m: ite(m == 0, 0, number(-1, INT) ** omega()(m)))
_arithmetic(
    "moebius",
    INT,
    lambda m: ite((m != 0) & (omega()(m) == m.primeFactors.card), number(-1, INT) ** omega()(m), 0),
)
_arithmetic("log", REAL, lambda m: m.to(REAL).log)
_arithmetic("vonMangoldt", REAL, lambda m: ite(is_prime_power(m), m.minFac.to(REAL).log, 0))
