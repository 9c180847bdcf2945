"""Divisibility, primes and integer sequences."""

from checker.library.constants import define
from checker.library.mathlib.finsets import Finset, finset_of, range_of
from checker.library.mathlib.generics import R, α
from checker.library.mathlib.numbers import factorial
from checker.library.notation import Expr, exists, forall, fun, ite, operation
from checker.logic.terms import Op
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


@define("Nat.multinomial", Finset(α), α >> NAT)
def _multinomial(s: Expr, f: Expr) -> Expr:
    return factorial(s.sum(f)) / s.prod(lambda i: factorial(f(i)))


@define("Nat.fib", NAT)
def _fibonacci(index: Expr) -> Expr:
    step = fun(NAT >> NAT, lambda fib: fun(NAT, lambda k: ite(k < 2, k, fib(k - 2) + fib(k - 1))))
    return operation(Op.RECURSE, step)(index)
