"""The sequences of enumerative combinatorics."""

from checker.library.constants import Explicit, define, define_recursive
from checker.library.mathlib.finsets import Finset, range_of
from checker.library.mathlib.functions import Perm
from checker.library.mathlib.generics import α
from checker.library.mathlib.numbers import choose, factorial
from checker.library.mathlib.sets import set_of
from checker.library.notation import Body, Expr, forall, ite, number
from checker.logic.types import NAT, PROP, RAT


@define("Nat.multinomial", Finset(α), α >> NAT)
def _multinomial(s: Expr, f: Expr) -> Expr:
    return factorial(s.sum(f)) / s.prod(lambda i: factorial(f(i)))


define("Nat.multichoose", NAT, NAT)(lambda m, k: choose(m + k - 1, k))
define("Nat.centralBinom", NAT)(lambda k: choose(2 * k, k))
define("catalan", NAT)(lambda k: k.centralBinom / (k + 1))
define("harmonic", NAT)(lambda k: range_of(k).sum(lambda i: (i + 1).to(RAT).inv()))
define("Nat.count", NAT >> PROP, NAT)(lambda p, k: range_of(k).filter(p).card)
define("derangements", Explicit(α))(
    lambda: set_of(Perm(α), lambda σ: forall(α, lambda x: σ(x) != x))
)


def _sequence(name: str, step: Body) -> None:
    define_recursive(name, NAT, result=NAT)(lambda itself, index: step(itself, index))


_sequence("Nat.fib", lambda f, k: ite(k < 2, k, f(k - 2) + f(k - 1)))
_sequence("Nat.doubleFactorial", lambda f, k: ite(k < 2, 1, k * f(k - 2)))
_sequence("Nat.superFactorial", lambda f, k: ite(k == 0, 1, factorial(k) * f(k - 1)))
_sequence("numDerangements", lambda f, k: ite(k < 2, 1 - k, (k - 1) * (f(k - 2) + f(k - 1))))


def _stirling(name: str, ways: Body) -> None:
    """The last of m things is alone, or joins k groups of the others in `ways(m, k)` ways."""

    @define_recursive(name, NAT, NAT, result=NAT)
    def count(f: Body, size: Expr, groups: Expr) -> Expr:
        joined = ways(size, groups) * f(size - 1, groups) + f(size - 1, groups - 1)
        return ite(size == 0, ite(groups == 0, number(1, NAT), 0), ite(groups == 0, 0, joined))


_stirling("Nat.stirlingFirst", lambda m, k: m - 1)
_stirling("Nat.stirlingSecond", lambda m, k: k)
