"""π, the circular and hyperbolic functions, and Γ."""

from fractions import Fraction

from checker.library.constants import define, define_primitive
from checker.library.notation import Expr, ite, number
from checker.logic.types import REAL


@define_primitive("Real.pi", ball="pi", protected=True)
def pi() -> Expr:
    return abs(pi() - number(Fraction("3.141592653"), REAL)) < number(Fraction("1e-9"), REAL)


@define_primitive("Real.sin", ball="sin")
def sin(x: Expr) -> Expr:
    bounds = (abs(sin(x)) <= 1) & (abs(sin(x)) <= abs(x))
    return bounds & (sin(x) ** 2 + cos(x) ** 2 == 1) & ((0 < x) & (x < pi())).implies(0 < sin(x))


@define_primitive("Real.cos", ball="cos")
def cos(x: Expr) -> Expr:
    return (abs(cos(x)) <= 1) & (1 - x**2 / 2 <= cos(x)) & (2 * abs(x) < pi()).implies(0 < cos(x))


@define_primitive("Real.arctan", ball="atan")
def arctan(x: Expr) -> Expr:
    return (2 * abs(arctan(x)) < pi()) & ((0 < arctan(x)) == (0 < x)) & (abs(arctan(x)) <= abs(x))


@define_primitive("Real.arcsin", ball="asin")
def arcsin(x: Expr) -> Expr:
    """Beyond ±1 it keeps its value there."""
    inverts = (abs(x) <= 1).implies(sin(arcsin(x)) == x)
    return (2 * abs(arcsin(x)) <= pi()) & ((0 < arcsin(x)) == (0 < x)) & inverts


@define_primitive("Real.Gamma", ball="gamma")
def gamma(x: Expr) -> Expr:
    return (0 < x).implies(0 < gamma(x)) & (x != 0).implies(gamma(x + 1) == x * gamma(x))


@define_primitive("Real.eulerMascheroniConstant", ball="const_euler")
def euler() -> Expr:
    return abs(euler() - number(Fraction("0.577215665"), REAL)) < number(Fraction("1e-9"), REAL)


define("Real.tan", REAL)(lambda x: sin(x) / cos(x))
define("Real.cot", REAL)(lambda x: cos(x) / sin(x))
define("Real.sinc", REAL)(lambda x: ite(x == 0, 1, sin(x) / x))
define("Real.arccos", REAL)(lambda x: pi() / 2 - arcsin(x))

define("Real.sinh", REAL)(lambda x: (x.exp - (-x).exp) / 2)
define("Real.cosh", REAL)(lambda x: (x.exp + (-x).exp) / 2)
define("Real.tanh", REAL)(lambda x: x.sinh / x.cosh)
define("Real.arsinh", REAL)(lambda x: (x + (1 + x**2).sqrt).log)
define("Real.arcosh", REAL)(lambda x: (x + (x**2 - 1).sqrt).log)
define("Real.artanh", REAL)(lambda x: ((1 + x) / (1 - x)).sqrt.log)
