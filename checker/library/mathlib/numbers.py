"""Functions on numbers, and conversions between number types."""

from fractions import Fraction

from checker.library.constants import define, proof
from checker.library.mathlib.generics import R, widened
from checker.library.notation import Expr, binder, ite, number, operation
from checker.logic import build
from checker.logic.terms import Binding, Op
from checker.logic.types import ENNREAL, FRACTIONAL, INT, NAT, NNREAL, REAL, SIGNED, Number

define("abs", R)(lambda x: operation(Op.MAX, x, -x))
maximum = define("Max.max", R, R, aliases=["max"])(lambda a, b: operation(Op.MAX, a, b))
minimum = define("Min.min", R, R, aliases=["min"])(lambda a, b: operation(Op.MIN, a, b))

define("Nat.succ", NAT)(lambda k: k + 1)
define("Nat.pred", NAT)(lambda k: k - 1)
choose = define("Nat.choose", NAT, NAT)(lambda m, k: operation(Op.CHOOSE, m, k))


def _rising(a: Expr, count: Expr) -> Expr:
    return Expr(build.prim(Op.RISING, a.term, count.term))


factorial = define("Nat.factorial", NAT)(lambda k: _rising(number(1, NAT), k))
define("Nat.ascFactorial", NAT, NAT)(lambda a, k: _rising(a, k))
define("Nat.descFactorial", NAT, NAT)(lambda a, k: ite(k <= a, _rising(a + 1 - k, k), 0))

# Polynomials are not modelled. These stand for `(ascPochhammer R k).eval x` and its twin.
rising = define("ascPochhammer.eval", R, NAT)(lambda x, k: _rising(x, k))
define("descPochhammer.eval", R, NAT)(
    lambda x, k: binder(Binding.PRODUCT, NAT, lambda i: x - i.to(R), lambda i: i < k)
)

to_nat = define("Int.toNat", INT)(lambda z: operation(Op.CLAMP, z))
define("Int.natAbs", INT)(lambda z: to_nat(abs(z)))
to_nnreal = define("Real.toNNReal", REAL)(lambda x: operation(Op.CLAMP, x))
define("NNReal.mk", REAL, proof(lambda x: 0 <= x), protected=True)(lambda x: operation(Op.CLAMP, x))
define("NNReal.toReal", NNREAL, aliases=["NNReal.val"])(lambda x: x.to(REAL))
finite_part = define("ENNReal.toNNReal", ENNREAL, protected=True)(
    lambda x: operation(Op.FINITE_PART, x)
)
to_real = define("ENNReal.toReal", ENNREAL, protected=True)(lambda x: finite_part(x).to(REAL))
of_real = define("ENNReal.ofReal", REAL, protected=True)(lambda x: to_nnreal(x).to(ENNREAL))

define("Real.sqrt", REAL)(lambda x: ite(x <= 0, 0, x ** number(Fraction(1, 2), REAL)))
define("Real.exp", REAL)(lambda x: operation(Op.EXP, x))
define("Real.log", REAL)(lambda x: operation(Op.LOG, x))


define("NNReal.sqrt", NNREAL)(lambda x: x ** number(Fraction(1, 2), REAL))
define("Real.rpow", REAL, REAL)(lambda x, y: x**y)
define("Real.logb", REAL, REAL)(lambda b, x: x.log / b.log)
define("Real.posLog", REAL)(lambda x: maximum(0, x.log))
define("Real.sign", REAL)(lambda x: ite(x < 0, -1, ite(0 < x, number(1, REAL), 0)))
define("Real.nnabs", REAL)(lambda x: to_nnreal(abs(x)))
define("Real.conjExponent", REAL)(lambda p: p / (p - 1))
define("Real.goldenRatio", aliases=["goldenRatio"])(lambda: (1 + number(5, REAL).sqrt) / 2)
define("Real.goldenConj", aliases=["goldenConj"])(lambda: (1 - number(5, REAL).sqrt) / 2)
define("NNReal.rpow", NNREAL, REAL)(lambda x, y: x**y)
define("ENNReal.rpow", ENNREAL, REAL)(lambda x, y: x**y)
define("Real.sigmoid", REAL)(lambda x: (1 + (-x).exp).inv())
define("Real.negMulLog", REAL)(lambda x: -x * x.log)
define("InformationTheory.klFun", REAL)(lambda x: x * x.log + 1 - x)
define("Real.binEntropy", REAL)(lambda p: p * p.inv().log + (1 - p) * (1 - p).inv().log)
define("ENNReal.ofNNReal", NNREAL)(lambda x: x.to(ENNREAL))
define("NNReal.IsConjExponent", NNREAL, NNREAL)(lambda p, q: (1 < p) & (p.inv() + q.inv() == 1))
define("Real.IsConjExponent", REAL, REAL)(lambda p, q: (1 < p) & (p.inv() + q.inv() == 1))
define("Real.HolderConjugate", REAL, REAL)(lambda p, q: p.IsConjExponent(q))

# These take their arguments at the arguments' own type: `‖z / 2‖` divides in ℤ.
norm = define("Norm.norm", R, only_at=SIGNED)(lambda x: abs(widened(x, REAL)))
define("NNNorm.nnnorm", R, only_at=SIGNED)(lambda x: to_nnreal(norm(x)))
define("ENorm.enorm", R, only_at=SIGNED)(lambda x: of_real(norm(x)))
define("Dist.dist", R, R, aliases=["dist"], only_at=(NAT, NNREAL, *SIGNED))(
    lambda x, y: abs(widened(x, REAL) - widened(y, REAL))
)
define("NNDist.nndist", R, R, aliases=["nndist"], only_at=(NAT, NNREAL, *SIGNED))(
    lambda x, y: to_nnreal(abs(widened(x, REAL) - widened(y, REAL)))
)
define("posPart", R)(lambda x: maximum(x, 0))
define("negPart", R)(lambda x: maximum(-x, 0))

floor = define("Int.floor", R)(lambda x: operation(Op.FLOOR, x))
ceiling = define("Int.ceil", R)(lambda x: -operation(Op.FLOOR, -x))
define("Nat.floor", R)(lambda x: to_nat(floor(x)))
define("Nat.ceil", R)(lambda x: to_nat(ceiling(widened(x, REAL))))
define("Int.fract", R)(lambda x: x - floor(x).to(R))
define("round", R)(lambda x: floor(2 * x + 1) / 2)
define("beattySeq", REAL, INT)(lambda r, k: floor(k.to(REAL) * r))
define("beattySeq'", REAL, INT)(lambda r, k: ceiling(k.to(REAL) * r) - 1)

define("Inv.inv", R)(lambda x: x.inv())
define("Neg.neg", R)(lambda x: -x)
define("Nat.zero")(lambda: number(0, NAT))
define("Int.ofNat", NAT)(lambda k: k.to(INT))
define("Int.negSucc", NAT)(lambda k: -(k + 1).to(INT))
define("Int.succ", INT)(lambda z: z + 1)
define("Int.pred", INT)(lambda z: z - 1)
define("Nat.dist", NAT, NAT)(lambda a, b: a - b + (b - a))
sign = define("Int.sign", INT)(lambda z: ite(z < 0, -1, ite(z == 0, z, 1)))
truncated = define("Int.tdiv", INT, INT)(lambda a, b: sign(a) * sign(b) * (abs(a) / abs(b)))
define("Int.tmod", INT, INT)(lambda a, b: a - b * truncated(a, b))
floored = define("Int.fdiv", INT, INT)(lambda a, b: ite(b < 0, -a / -b, a / b))
define("Int.fmod", INT, INT)(lambda a, b: a - b * floored(a, b))


def _name_operation(name: str, op: Op, type_: Number) -> None:
    define(name, type_, type_, protected=True)(lambda a, b: operation(op, a, b))


for _op in (Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD, Op.MAX, Op.MIN):
    _name_operation(f"Nat.{_op.name.lower()}", _op, NAT)
define("Nat.pow", NAT, NAT, protected=True)(lambda a, k: a**k)
define("Int.ediv", INT, INT)(lambda a, b: a / b)
define("Int.emod", INT, INT)(lambda a, b: a % b)
define("IsUnit", R, only_at=FRACTIONAL)(lambda x: x * x.inv() == 1)
