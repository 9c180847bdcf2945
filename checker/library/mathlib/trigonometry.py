"""π and the circular functions."""

from fractions import Fraction

from checker.library.constants import define, define_primitive
from checker.library.notation import Expr, number
from checker.logic.types import REAL


@define_primitive("Real.pi", ball="pi", protected=True)
def pi() -> Expr:
    return abs(pi() - number(Fraction("3.141592653"), REAL)) < number(Fraction("1e-9"), REAL)


@define_primitive("Real.sin", ball="sin")
def sin(x: Expr) -> Expr:
    return (abs(sin(x)) <= 1) & (abs(sin(x)) <= abs(x)) & (sin(x) ** 2 + cos(x) ** 2 == 1)


@define_primitive("Real.cos", ball="cos")
def cos(x: Expr) -> Expr:
    return (abs(cos(x)) <= 1) & (1 - x**2 / 2 <= cos(x))


@define_primitive("Real.arctan", ball="atan")
def arctan(x: Expr) -> Expr:
    return (2 * abs(arctan(x)) < pi()) & ((0 < arctan(x)) == (0 < x)) & (abs(arctan(x)) <= abs(x))


define("Real.tan", REAL)(lambda x: sin(x) / cos(x))
