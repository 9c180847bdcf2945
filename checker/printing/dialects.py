"""What the Lean that is printed may rely on."""

from checker.logic.frozen import frozen
from checker.logic.types import LEAN_NAMES, NNRAT, NUMBERS, Number

_SCOPED_NUMBERS = ("ℝ≥0", "ℝ≥0∞")


@frozen
class Dialect:
    has_mathlib: bool = True
    # A report is read under `open MeasureTheory ProbabilityTheory`, with the notation of `NNReal`,
    # `ENNReal` and `List`, and beside the definitions that it shows. Text for a file has only the
    # file's imports and declarations, and nothing in it is cut short.
    is_report: bool = False
    proof: str = "sorry"  # what stands for a proof, as none is kept

    def number(self, type_: Number) -> str:
        is_scoped = type_.name in _SCOPED_NUMBERS or type_ == NNRAT
        has_symbol = self.is_report or (self.has_mathlib and not is_scoped)
        return type_.name if has_symbol or type_ not in NUMBERS else LEAN_NAMES[type_]

    @property
    def any_type(self) -> str:
        return "Type*" if self.has_mathlib else "Type _"


REPORT = Dialect(is_report=True)
