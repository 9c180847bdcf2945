"""One case as plain data: what sympy was given and what it returned, as Python and as LaTeX."""

from collections.abc import Iterable, Sequence
from typing import Any

import sympy
from sympy import Expr, Symbol
from sympy.printing.latex import LatexPrinter
from sympy.printing.str import StrPrinter

from checker.engines.computer_algebra.cases import Comparison
from checker.engines.computer_algebra.domains import Data
from checker.engines.computer_algebra.numbers import INFINITY, Value
from checker.engines.computer_algebra.polynomials import factored, symbols_of
from checker.engines.computer_algebra.scope import Reached, Scope
from checker.engines.computer_algebra.symbols import Place, indices
from checker.printing.latex_notation import identifier

MAX_DIFFERENCES = 3
MAX_CHOICES = 12

Details = dict[str, Any]


class _Latex(LatexPrinter):  # type: ignore[misc]
    def __init__(self, places: dict[Symbol, Place]) -> None:
        super().__init__()
        self._places = places

    def _print_Symbol(self, symbol: Symbol, style: str = "plain") -> str:
        name, *rest = indices(self._places[symbol])
        text = identifier(name)
        parts = (each if each.lstrip("-").isdecimal() else identifier(each) for each in rest)
        base = text if len(text) == 1 else f"{{{text}}}"
        return f"{base}_{{{','.join(parts)}}}" if rest else text

    def _print_RisingFactorial(self, value: Expr, exp: str | None = None) -> str:
        """sympy's own notation for it reads as a power."""
        call = rf"\mathrm{{rising}}\left({', '.join(map(self._print, value.args))}\right)"
        return f"{{{call}}}^{{{exp}}}" if exp else call


class Exhibit:
    def __init__(self, scope: Scope) -> None:
        self.scope, self.cases = scope, scope.cases
        self._python = StrPrinter().doprint
        self._latex = _Latex(scope.symbols.places).doprint

    def case(self, reached: Reached) -> Details:
        """Each difference of two sides that the conclusion compares with 0."""
        self.cases.case = reached.case
        shown = _telling(reached.comparisons, reached.holds)
        symbols = {s: None for each in shown for side in each[1:] for s in _symbols(side)}
        solved, laws = reached.case.solved, self.scope.translation.laws
        equations = [
            (sympy.Mul(laws[s][0], s, evaluate=False), laws[s][1]) if s in laws else (s, solved[s])
            for s in symbols
            if s in solved
        ]
        further = {s: None for pair in equations for side in pair for s in _symbols(side)}
        equations += [(s, solved[s]) for s in further if s in solved and s not in symbols]
        return {
            "size": self.scope.size if self.scope.sizes else None,
            "case": list(self._choices(reached))[:MAX_CHOICES],
            "holds": reached.holds,
            "has_posterior": any(s in laws for s in symbols),
            "symbols": {s.name: _assumptions(s) for s in symbols | further},
            "equations": [self._equation(*pair) for pair in equations],
            "differences": [self._difference(each, solved) for each in shown],
        }

    def values(self, comparisons: Sequence[Comparison]) -> list[Details]:
        """The pairs of exact numbers that a conclusion compares."""
        last = list(dict.fromkeys(comparisons))[-MAX_DIFFERENCES:]
        pairs = (map(self.formula, each[1:]) for each in last)
        return [_joined("{}, {}", r"\quad\text{with}\quad ", *pair) for pair in pairs]

    def formulas(self, values: Iterable[Expr]) -> list[Details]:
        return [self.formula(value) for value in values]

    def formula(self, value: Value) -> Details:
        value = sympy.Integer(value) if isinstance(value, int) else value
        return {"sympy": self._python(value), "latex": [self._latex(value)]}

    def _equation(self, left: Value, right: Value) -> Details:
        return _joined("Eq({}, {})", "= ", self.formula(left), self.formula(right))

    def _difference(self, comparison: Comparison, solved: dict[Symbol, Expr]) -> Details:
        op, left, right = comparison
        unit, powers = factored((sympy.S.Zero + left - right).xreplace(solved))
        returned = _product(unit, [factor**power for factor, power in powers])
        taken = self.formula(right)
        if getattr(right, "is_Add", False) or taken["sympy"].startswith("-"):
            taken = {
                "sympy": f"({taken['sympy']})",
                "latex": [rf"\left({taken['latex'][0]}\right)"],
            }
        given = _joined("{} - {}", "- ", self.formula(left), taken)
        return {"given": given, "relation": op.value, "returned": self.formula(returned)}

    def _choices(self, reached: Reached) -> Iterable[str]:
        places = self.scope.symbols.places
        solved = reached.case.solved
        fixed = [(places[s], solved[s]) for s in self.cases.bounded if s in solved]
        for place, value in (*fixed, *((key[0], v) for key, v in reached.case.values.items())):  # type: ignore[index]
            if isinstance(value, int | sympy.Integer | Data):
                text = value.constructor if isinstance(value, Data) else value
                yield f"{' '.join(indices(place))} = {text}"


def interest(reached: Reached) -> tuple[int, ...]:
    """The case to show has sides that differ as written, few symbols put to 0, and many others."""
    shown = _telling(reached.comparisons, reached.holds)
    zeros = sum(value == 0 for value in reached.case.solved.values())
    symbols = {s for each in shown for side in each[1:] for s in _symbols(side)}
    numbers = sum(isinstance(each.left, int) and each.left for each in shown)
    return bool(symbols), any(a != b for _, a, b in shown), -zeros, len(symbols), numbers


def _telling(comparisons: Sequence[Comparison], holds: bool) -> list[Comparison]:
    """Of many, as between two functions, the last decides a failure."""
    finite = [each for each in dict.fromkeys(comparisons) if INFINITY not in each[1:]]
    symbolic = [each for each in finite if _symbols(each.left) or _symbols(each.right)]
    if not holds:
        return finite[-MAX_DIFFERENCES:]
    return (symbolic or finite)[:MAX_DIFFERENCES]


def _joined(text: str, between: str, left: Details, right: Details) -> Details:
    pieces = [*left["latex"], between + right["latex"][0]]
    return {"sympy": text.format(left["sympy"], right["sympy"]), "latex": pieces}


def _symbols(value: Value) -> tuple[Symbol, ...]:
    return () if isinstance(value, int) else symbols_of(value)


def _product(unit: Expr, factors: list[Expr]) -> Expr:
    """sympy would multiply a number into a lone sum."""
    whole = sympy.Mul(*factors)
    return sympy.Mul(unit, whole, evaluate=False) if whole.is_Add and unit != 1 else unit * whole


def _assumptions(symbol: Symbol) -> list[str]:
    kind = "integer" if symbol.is_integer else "real"
    return [kind, "nonnegative"] if symbol.is_nonnegative else [kind]
