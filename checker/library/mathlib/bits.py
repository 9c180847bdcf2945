"""Binary digits. Those of a negative integer are the complements of those of `-z - 1`."""

from checker.library.constants import define, define_recursive
from checker.library.mathlib.basics import BOOL, decide
from checker.library.mathlib.data import List
from checker.library.mathlib.number_theory import logarithm
from checker.library.notation import Body, Expr, ite, number, unwrap
from checker.logic.data import construct
from checker.logic.types import INT, NAT

define("Nat.size", NAT)(lambda k: ite(k == 0, k, logarithm(2, k) + 1))
define("Nat.bit", BOOL, NAT)(lambda b, k: 2 * k + ite(unwrap(b), 1, 0))
define("Nat.bodd", NAT)(lambda k: decide(k % 2 == 1))
define("Nat.div2", NAT)(lambda k: k / 2)
define("Int.lnot", INT)(lambda z: -z - 1)
define("Int.testBit", INT, NAT)(lambda z, k: decide(z / number(2, INT) ** k % 2 == 1))


@define_recursive("Nat.bits", NAT, result=List(BOOL))
def _bits(itself: Body, k: Expr) -> Expr:
    rest = construct(List(BOOL), "cons", k.bodd.term, itself(k / 2).term)
    return ite(k == 0, Expr(construct(List(BOOL), "nil")), Expr(rest))


@define_recursive("Int.land", INT, INT, result=INT)
def both(itself: Body, a: Expr, b: Expr) -> Expr:
    return ite(a == 0, a, ite(a == -1, b, 2 * itself(a / 2, b / 2) + a % 2 * (b % 2)))


define("Int.lor", INT, INT)(lambda a, b: a + b - both(a, b))
define("Int.xor", INT, INT, protected=True)(lambda a, b: a + b - 2 * both(a, b))
define("Int.ldiff", INT, INT)(lambda a, b: a - both(a, b))
define("Nat.ldiff", NAT, NAT)(lambda a, b: a - both(a.to(INT), b.to(INT)).toNat)
