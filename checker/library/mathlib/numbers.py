"""Functions on numbers, and conversions between number types."""

from fractions import Fraction

from checker.library.constants import define, proof
from checker.library.mathlib.generics import N, R
from checker.library.notation import Expr, binder, fin_type, forall, ite, number, operation
from checker.logic import build
from checker.logic.terms import Binding, Op
from checker.logic.types import ENNREAL, INT, NAT, NNREAL, REAL, Fin

absolute = define("abs", R)(lambda x: operation(Op.MAX, x, -x))
maximum = define("Max.max", R, R, aliases=["max"])(lambda a, b: operation(Op.MAX, a, b))
minimum = define("Min.min", R, R, aliases=["min"])(lambda a, b: operation(Op.MIN, a, b))

define("Nat.succ", NAT)(lambda k: k + 1)
define("Nat.pred", NAT)(lambda k: k - 1)
choose = define("Nat.choose", NAT, NAT)(lambda m, k: operation(Op.CHOOSE, m, k))
gcd = define("Nat.gcd", NAT, NAT)(lambda a, b: operation(Op.GCD, a, b))
define("Nat.Coprime", NAT, NAT)(lambda a, b: gcd(a, b) == 1)
divides = define("Dvd.dvd", R, R)(lambda a, b: b % a == 0)  # on ℕ and ℤ, where b % 0 = b
define("Even", R)(lambda k: k % 2 == 0)
define("Odd", R)(lambda k: k % 2 == 1)


@define("Nat.Prime", NAT)
def prime(p: Expr) -> Expr:
    return (p >= 2) & forall(NAT, lambda m: ((m >= 2) & (m < p)).implies(p % m != 0))


def _rising(a: Expr, count: Expr) -> Expr:
    return Expr(build.prim(Op.RISING, a.term, count.term))


factorial = define("Nat.factorial", NAT)(lambda k: _rising(number(1, NAT), k))
define("Nat.ascFactorial", NAT, NAT)(lambda a, k: _rising(a, k))
define("Nat.descFactorial", NAT, NAT)(lambda a, k: ite(k <= a, _rising(a + 1 - k, k), 0))

# Polynomials are not modelled. These stand for `(ascPochhammer R k).eval x` and its twin.
rising = define("ascPochhammer.eval", R, NAT)(lambda x, k: _rising(x, k))
falling = define("descPochhammer.eval", R, NAT)(
    lambda x, k: binder(Binding.PRODUCT, NAT, lambda i: x - i.to(R), lambda i: i < k)
)

to_nat = define("Int.toNat", INT)(lambda z: operation(Op.CLAMP, z))
define("Int.natAbs", INT)(lambda z: to_nat(abs(z)))
to_nnreal = define("Real.toNNReal", REAL)(lambda x: operation(Op.CLAMP, x))
define("NNReal.toReal", NNREAL)(lambda x: x.to(REAL))
finite_part = define("ENNReal.toNNReal", ENNREAL)(lambda x: operation(Op.FINITE_PART, x))
to_real = define("ENNReal.toReal", ENNREAL, protected=True)(lambda x: finite_part(x).to(REAL))
of_real = define("ENNReal.ofReal", REAL, protected=True)(lambda x: to_nnreal(x).to(ENNREAL))

define("Real.sqrt", REAL)(lambda x: ite(x <= 0, 0, x ** number(Fraction(1, 2), REAL)))
define("Real.exp", REAL)(lambda x: operation(Op.EXP, x))
define("Real.log", REAL)(lambda x: operation(Op.LOG, x))


def fin_of(value: Expr, type_: Fin) -> Expr:
    return Expr(build.fin_mk(value.term, type_))


FIN_N, FIN_NEXT = fin_type(N), fin_type(N + 1)
value = define("Fin.val", FIN_N)(lambda i: i.to(NAT))
define("Fin.mk", NAT, proof(lambda k: k < N))(lambda k: fin_of(k, FIN_N))
define("Fin.succ", FIN_N)(lambda i: fin_of(value(i) + 1, FIN_NEXT))
define("Fin.castSucc", FIN_N)(lambda i: fin_of(value(i), FIN_NEXT))
define("Fin.last", NAT)(lambda n: fin_of(n, FIN_NEXT))
