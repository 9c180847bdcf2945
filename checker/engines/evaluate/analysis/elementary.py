"""The elementary functions, on exact numbers and on those that vary."""

from checker.engines.evaluate import arithmetic, trigonometry
from checker.engines.evaluate.compile.natives import NATIVES
from checker.engines.evaluate.numbers import Value, floor
from checker.logic.terms import Op
from checker.logic.types import REAL

power = arithmetic.operation(Op.POW, REAL)
exp = arithmetic.operation(Op.EXP, REAL)
log = arithmetic.operation(Op.LOG, REAL)
sin, cos, arctan, arcsin, gamma = (
    NATIVES[f"Real.{name}"] for name in ("sin", "cos", "arctan", "arcsin", "Gamma")
)
PI = trigonometry.times_pi(1)


def fract(x: Value) -> Value:
    """The fractional part. An `Expansion` (it has an `error`) has no floor, and just bounds it."""
    return x.function("fract") if hasattr(x, "error") else x - floor(x)


FUNCTIONS = {
    "exp": exp,
    "log": log,
    "sin": sin,
    "cos": cos,
    "arctan": arctan,
    "arcsin": arcsin,
    "Gamma": gamma,
    "fract": fract,
}
