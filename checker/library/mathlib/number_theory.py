"""Divisibility, primes and integer logarithms."""

from checker.library.constants import define, define_recursive, define_type, proof
from checker.library.mathlib.finsets import finset_of, range_of
from checker.library.mathlib.generics import R, widened, α
from checker.library.mathlib.numbers import ceiling, floor
from checker.library.notation import (
    Body,
    Expr,
    binder,
    exists,
    forall,
    ite,
    operation,
    pair,
    unwrap,
    wrap,
)
from checker.logic.terms import Binding, Op
from checker.logic.types import INT, INTEGRAL, NAT, REAL

gcd = define("Nat.gcd", NAT, NAT)(lambda a, b: operation(Op.GCD, a, b))
define("Nat.Coprime", NAT, NAT)(lambda a, b: gcd(a, b) == 1)
divides = define("Dvd.dvd", R, R, only_at=INTEGRAL)(lambda a, b: b % a == 0)  # as b % 0 = b
define("Even", R, only_at=INTEGRAL)(lambda k: k % 2 == 0)
define("Odd", R, only_at=INTEGRAL)(lambda k: k % 2 == 1)


@define("Nat.Prime", NAT)
def prime(p: Expr) -> Expr:
    return (p >= 2) & forall(NAT, lambda m: ((m >= 2) & (m < p)).implies(p % m != 0))


define("Nat.lcm", NAT, NAT)(lambda a, b: a * b / gcd(a, b))
define("Int.gcd", INT, INT)(lambda a, b: gcd(a.natAbs, b.natAbs))
define("Int.lcm", INT, INT)(lambda a, b: a.natAbs.lcm(b.natAbs))
define("GCDMonoid.gcd", R, R, aliases=["gcd"], only_at=INTEGRAL)(
    lambda a, b: widened(a, INT).gcd(widened(b, INT)).to(R)
)
define("GCDMonoid.lcm", R, R, aliases=["lcm"], only_at=INTEGRAL)(
    lambda a, b: widened(a, INT).lcm(widened(b, INT)).to(R)
)
define("Nat.ModEq", NAT, NAT, NAT)(lambda m, a, b: a % m == b % m)
define("Int.ModEq", INT, INT, INT)(lambda m, a, b: a % m == b % m)
define("IsSquare", R)(lambda a: exists(R, lambda root: a == root * root))
define("Nat.sqrt", NAT)(lambda k: operation(Op.FLOOR, k.to(REAL).sqrt).toNat)
divisors = define("Nat.divisors", NAT)(
    lambda k: finset_of(NAT, lambda d: (d >= 1) & (d <= k) & divides(d, k))
)
define("Nat.properDivisors", NAT)(lambda k: divisors(k).erase(k))
define("Nat.primeFactors", NAT)(lambda k: divisors(k).filter(lambda p: prime(p)))
define("Nat.totient", NAT)(lambda k: range_of(k).filter(lambda a: gcd(k, a) == 1).card)
define("Nat.primeCounting", NAT)(lambda k: range_of(k + 1).filter(lambda p: prime(p)).card)
define("Nat.divisorsAntidiagonal", NAT)(
    lambda k: finset_of(NAT * NAT, lambda p: divisors(k).has(p[0]) & (p[1] == k / p[0]))
)
define("Prime", R, only_at=INTEGRAL)(lambda p: prime(widened(p, INT).natAbs))
define("Irreducible", R, only_at=INTEGRAL)(lambda p: prime(widened(p, INT).natAbs))
define("IsCoprime", R, R, only_at=(INT,))(lambda a, b: widened(a, INT).gcd(widened(b, INT)) == 1)


@define("Squarefree", R, only_at=INTEGRAL)
def _squarefree(a: Expr) -> Expr:
    k = widened(a, INT).natAbs
    return (k != 0) & forall(
        NAT, lambda d: (divisors(k).has(d) & divides(d * d, k)).implies(d == 1)
    )


@define("Nat.minFac", NAT)
def _least_factor(k: Expr) -> Expr:
    least = binder(Binding.LEAST, NAT, lambda d: d, lambda d: (d >= 2) & divisors(k).has(d))
    return ite(k < 2, 2 - k, least)


@define_recursive("padicValNat", NAT, NAT, result=NAT)
def valuation(itself: Body, p: Expr, a: Expr) -> Expr:
    return ite((p > 1) & (a > 0) & divides(p, a), itself(p, a / p) + 1, 0)


# Read as the function that the `Finsupp` stands for.
define("Nat.factorization", NAT, NAT)(lambda a, p: ite(prime(p), valuation(p, a), 0))


@define_recursive("Nat.log", NAT, NAT, result=NAT)
def logarithm(itself: Body, b: Expr, a: Expr) -> Expr:
    return ite((b > 1) & (b <= a), itself(b, a / b) + 1, 0)


define("Nat.clog", NAT, NAT)(lambda b, a: ite((b > 1) & (a > 1), logarithm(b, a - 1) + 1, 0))
define("Nat.log2", NAT)(lambda a: logarithm(2, a))


def _integer_logarithm(b: Expr, r: Expr, is_rounded_up: bool) -> Expr:
    def down(x: Expr) -> Expr:
        return logarithm(b, floor(x).toNat).to(INT)

    def up(x: Expr) -> Expr:
        return b.clog(ceiling(x).toNat).to(INT)

    near, far = (up, down) if is_rounded_up else (down, up)
    return ite(1 <= r, near(r), -far(r.inv()))


define("Int.log", NAT, R)(lambda b, r: _integer_logarithm(b, widened(r, REAL), False))
define("Int.clog", NAT, R)(lambda b, r: _integer_logarithm(b, widened(r, REAL), True))
define("Nat.pair", NAT, NAT)(lambda a, b: ite(a < b, b * b + a, a * a + a + b))


@define("Nat.unpair", NAT)
def _unpair(k: Expr) -> Expr:
    root, rest = k.sqrt, k - k.sqrt * k.sqrt
    return ite(rest < root, pair(rest, root), pair(root, rest - root))


@define("Nat.nthRoot", NAT, NAT)
def _root(degree: Expr, a: Expr) -> Expr:
    return ite(degree == 0, 1, floor(a.to(REAL) ** degree.to(REAL).inv()).toNat)


@define("IsPrimitiveRoot", α, NAT)
def _is_primitive_root(ζ: Expr, k: Expr) -> Expr:
    never = forall(NAT, lambda m: (0 < m).implies(ζ**m != 1))
    no_sooner = forall(NAT, lambda m: ((0 < m) & (m < k)).implies(ζ**m != 1))
    return ite(k == 0, never, (ζ**k == 1) & no_sooner)


# `max` is not lifted, as the greatest of no positive numbers is 1, not 0.
PNAT = define_type(
    "PNat", (), NAT, lambda k: 0 < k, lifted=frozenset({Op.ADD, Op.MUL, Op.POW, Op.LE, Op.LT})
)()
define("PNat.val", PNAT, aliases=["PNat.coe"])(lambda k: unwrap(k))
define("PNat.mk", NAT, proof(lambda k: 0 < k), protected=True)(lambda k: wrap(PNAT, k))
define("Nat.toPNat", NAT, proof(lambda k: 0 < k))(lambda k: wrap(PNAT, k))
define("Nat.toPNat'", NAT)(lambda k: wrap(PNAT, ite(k == 0, 1, k)))
define("Nat.succPNat", NAT)(lambda k: wrap(PNAT, k + 1))
define("PNat.natPred", PNAT)(lambda k: unwrap(k) - 1)
define("PNat.one", protected=True)(lambda: wrap(PNAT, 1))
define("PNat.ofNat", NAT, protected=True)(lambda k: wrap(PNAT, ite(k == 0, 1, k)))
define("PNat.sub", PNAT, PNAT, protected=True)(
    lambda a, b: wrap(PNAT, ite(b < a, unwrap(a) - unwrap(b), 1))
)
