"""`ZMod n`, and Bézout's coefficients, by which Mathlib inverts its values."""

from checker.library.constants import define, define_recursive, define_type
from checker.library.mathlib.generics import N, R
from checker.library.notation import Body, Expr, ite, unwrap
from checker.logic.build import FIELD_OPERATIONS
from checker.logic.terms import Var
from checker.logic.types import INT, NAT

# A value is its own remainder. As `k % 0 = k`, that makes `ZMod 0` all of ℤ, as it is in Mathlib.
ZMod = define_type(
    "ZMod",
    (Var("n", NAT),),
    INT,
    lambda k: (N == 0) | ((0 <= k) & (k < N.to(INT))),
    own=FIELD_OPERATIONS,
    casts=(NAT, INT),
)

define("ZMod.val", ZMod(N))(lambda a: unwrap(a).natAbs)
define("ZMod.cast", ZMod(N))(lambda a: unwrap(a).to(R))
define("ZMod.inv", NAT, ZMod(N))(lambda n, a: a.inv())
define("ZMod.valMinAbs", ZMod(N))(
    lambda a: ite((N == 0) | (a.val <= N / 2), unwrap(a), unwrap(a) - N.to(INT))
)
define("IsUnit@ZMod", ZMod(N))(lambda a: a.val.gcd(N) == 1)
define("Dvd.dvd@ZMod", ZMod(N), ZMod(N))(lambda a, b: b.val % a.val.gcd(N) == 0)


@define_recursive("Nat.xgcdAux", NAT, INT, INT, NAT, INT, INT, result=NAT * (INT * INT))
def _euclid(itself: Body, r: Expr, s: Expr, t: Expr, r2: Expr, s2: Expr, t2: Expr) -> Expr:
    quotient = (r2 / r).to(INT)
    rest = itself(r2 % r, s2 - quotient * s, t2 - quotient * t, r, s, t)
    return ite(r == 0, (r2, (s2, t2)), rest)


define("Nat.xgcd", NAT, NAT)(lambda x, y: _euclid(x, 1, 0, y, 0, 1)[1])
define("Nat.gcdA", NAT, NAT)(lambda x, y: x.xgcd(y)[0])
define("Nat.gcdB", NAT, NAT)(lambda x, y: x.xgcd(y)[1])
define("Int.gcdA", INT, INT)(lambda x, y: x.natAbs.gcdA(y.natAbs) * ite(x < 0, x.sign, 1))
define("Int.gcdB", INT, INT)(lambda x, y: x.natAbs.gcdB(y.natAbs) * ite(y < 0, y.sign, 1))
