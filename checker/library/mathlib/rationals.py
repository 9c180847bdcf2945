"""Numerators and denominators, and which reals have them."""

from checker.library.constants import define, define_primitive, define_recursive
from checker.library.mathlib.finsets import range_of
from checker.library.notation import Body, Expr, exists, ite, number, operation
from checker.logic.terms import Op
from checker.logic.types import INT, NAT, PROP, RAT, REAL


@define_primitive("Rat.num", RAT, result=INT)
def numerator(q: Expr) -> Expr:
    return (q * denominator(q).to(RAT) == numerator(q).to(RAT)) & (
        numerator(q).natAbs.Coprime(denominator(q))
    )


@define_primitive("Rat.den", RAT, result=NAT)
def denominator(q: Expr) -> Expr:
    is_whole = operation(Op.FLOOR, q).to(RAT) == q
    has_sign = (0 < numerator(q)) == (0 < q)
    return (0 < denominator(q)) & ((denominator(q) == 1) == is_whole) & has_sign


@define_primitive("Irrational", result=PROP)
def irrational(x: Expr) -> Expr:
    return irrational(x) == ~exists(RAT, lambda q: q.to(REAL) == x)


define("mkRat", INT, NAT)(lambda top, bottom: top.to(RAT) / bottom.to(RAT))
define("Rat.divInt", INT, INT)(lambda top, bottom: top.to(RAT) / bottom.to(RAT))
define("Rat.ofInt", INT)(lambda z: z.to(RAT))
define("Rat.floor", RAT, protected=True)(lambda q: operation(Op.FLOOR, q))
define("Rat.ceil", RAT, protected=True)(lambda q: -operation(Op.FLOOR, -q))
define("Rat.toNNRat", RAT)(lambda q: operation(Op.CLAMP, q))
define("Int.sqrt", INT)(lambda z: z.toNat.sqrt.to(INT))
define("Rat.sqrt", RAT)(lambda q: q.num.sqrt.to(RAT) / q.den.sqrt.to(RAT))


@define_recursive("bernoulli'", NAT, result=RAT)
def bernoulli(itself: Body, m: Expr) -> Expr:
    return 1 - range_of(m).sum(lambda k: m.choose(k).to(RAT) / (m - k + 1).to(RAT) * itself(k))


define("bernoulli", NAT)(lambda m: ite(m == 1, number(-1, RAT), 1) * bernoulli(m))
