"""The complex numbers, as pairs of reals."""

from fractions import Fraction

from checker.library.constants import Constant, Explicit, define, define_type
from checker.library.mathlib.generics import R
from checker.library.mathlib.numbers import of_real, to_nnreal
from checker.library.mathlib.sets import Set, set_of
from checker.library.mathlib.trigonometry import pi
from checker.library.notation import Body, Expr, Operand, ite, number, unwrap, wrap
from checker.logic.build import FIELD_OPERATIONS
from checker.logic.terms import Op
from checker.logic.types import INT, NAT, NNRAT, NNREAL, RAT, REAL

_REALS = (NAT, INT, RAT, REAL, NNRAT, NNREAL)
# The order is that of `open ComplexOrder`, the only one that Mathlib gives ℂ.
COMPLEX = define_type(
    "Complex", (), REAL * REAL, own=FIELD_OPERATIONS | {Op.LE, Op.LT}, casts=_REALS
)()


def _complex(re: Operand, im: Operand) -> Expr:
    return wrap(COMPLEX, (re, im))


def _function(name: str, body: Body, *aliases: str, protected: bool = False) -> Constant:
    return define(name, COMPLEX, aliases=aliases, protected=protected)(body)


define("Complex.mk", REAL, REAL, protected=True)(lambda re, im: _complex(re, im))
unit = define("Complex.I")(lambda: _complex(0, 1))
define("Complex.ofReal", REAL, aliases=["Complex.ofReal'"])(lambda x: x.to(COMPLEX))
_function("Complex.re", lambda z: unwrap(z)[0])
_function("Complex.im", lambda z: unwrap(z)[1])
_function("Complex.normSq", lambda z: z.re * z.re + z.im * z.im)
define("Complex.reProdIm", Set(REAL), Set(REAL))(
    lambda s, t: set_of(COMPLEX, lambda z: s.has(z.re) & t.has(z.im))
)
define("Complex.slitPlane")(lambda: set_of(COMPLEX, lambda z: (0 < z.re) | (z.im != 0)))

define("Star.star", R, aliases=["star"], only_at=_REALS)(lambda x: x)
define("starRingEnd", Explicit(R), R, only_at=_REALS)(lambda x: x)
_function("Star.star@Complex", lambda z: _complex(z.re, -z.im), "starRingEnd@Complex")

norm = _function("Norm.norm@Complex", lambda z: z.normSq.sqrt)
_function("NNNorm.nnnorm@Complex", lambda z: to_nnreal(norm(z)))
_function("ENorm.enorm@Complex", lambda z: of_real(norm(z)))
define("Dist.dist@Complex", COMPLEX, COMPLEX)(lambda z, w: norm(z - w))
define("NNDist.nndist@Complex", COMPLEX, COMPLEX)(lambda z, w: to_nnreal(norm(z - w)))
_function("IsUnit@Complex", lambda z: z != 0)
# Mathlib has dropped this name. It is protected here, so that it never captures the root's `abs`.
_function("Complex.abs", lambda z: norm(z), protected=True)


@define("Complex.arg", COMPLEX)
def _argument(z: Expr) -> Expr:
    angle = (z.im / norm(z)).arcsin
    return ite(0 <= z.re, angle, ite(0 <= z.im, pi() - angle, -pi() - angle))


exp = _function("Complex.exp", lambda z: _complex(z.re.exp * z.im.cos, z.re.exp * z.im.sin))
log = _function("Complex.log", lambda z: _complex(norm(z).log, z.arg))


@define("Complex.cpow", COMPLEX, COMPLEX, aliases=["Complex.powOp"])
def power(x: Expr, y: Expr) -> Expr:
    return ite(x == 0, ite(y == 0, number(1, COMPLEX), 0), exp(log(x) * y))


_function("Complex.sqrt", lambda z: power(z, Fraction(1, 2)))
_function("Complex.sin", lambda z: _complex(z.re.sin * z.im.cosh, z.re.cos * z.im.sinh))
_function("Complex.cos", lambda z: _complex(z.re.cos * z.im.cosh, -z.re.sin * z.im.sinh))
_function("Complex.tan", lambda z: z.sin / z.cos)
_function("Complex.cot", lambda z: z.cos / z.sin)
_function("Complex.sinh", lambda z: (exp(z) - exp(-z)) / 2)
_function("Complex.cosh", lambda z: (exp(z) + exp(-z)) / 2)
_function("Complex.tanh", lambda z: z.sinh / z.cosh)
_function("Complex.arctan", lambda z: -unit() / 2 * log((1 + z * unit()) / (1 - z * unit())))
