"""SMT-LIB text. Handing z3 text costs far less than building terms through its Python API."""

from collections.abc import Iterable, Sequence
from fractions import Fraction


class Script:
    """The commands that have not yet been handed to a solver.

    There is no `define-fun`, which z3 keeps in the context and puts in later models.
    """

    def __init__(self) -> None:
        self._lines: list[str] = []

    def declare(self, name: str, sort: str, domains: Sequence[str] = ()) -> None:
        self._lines.append(f"(declare-fun {name} ({' '.join(domains)}) {sort})")

    def declare_sort(self, name: str) -> None:
        self._lines.append(f"(declare-sort {name} 0)")

    def require(self, formula: str) -> None:
        self._lines.append(f"(assert {formula})")

    def take(self) -> str:
        lines, self._lines = self._lines, []
        return "\n".join(lines)


def applied(operator: str, operands: Iterable[str]) -> str:
    """An associative operator applied to its operands. With just one, that is the operand."""
    parts = list(operands)
    return parts[0] if len(parts) == 1 else f"({operator} {' '.join(parts)})"


def numeral(value: int | Fraction, is_integer: bool = False) -> str:
    if value < 0:
        return f"(- {numeral(-value, is_integer)})"
    if value.denominator != 1:
        return f"(/ {value.numerator}.0 {value.denominator}.0)"
    return f"{value}" if is_integer else f"{value}.0"
