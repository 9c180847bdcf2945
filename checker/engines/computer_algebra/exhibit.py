"""One case as plain data: what sympy was given and what it returned, as Python and as LaTeX."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import sympy
from sympy import Expr, Symbol
from sympy.printing.latex import LatexPrinter

from checker.engines.computer_algebra.cases import Case, Comparison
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
            "case": list(self._choices(reached.case))[:MAX_CHOICES],
            "holds": reached.holds,
            "has_posterior": any(s in laws for s in symbols),
            "symbols": {s.name: _assumptions(s) for s in symbols | further},
            "equations": [self._equation(*pair) for pair in equations],
            "differences": [self._difference(each, solved) for each in shown],
        }

    def point(self, numbers: dict[Symbol, Expr]) -> list[Details]:
        return [self._equation(symbol, numbers[symbol]) for symbol in sorted(numbers, key=str)]

    def formulas(self, values: Iterable[Expr]) -> list[Details]:
        return [self.formula(value) for value in values]

    def formula(self, value: Value) -> Details:
        return _formula(value, self.scope.symbols.places)

    def _equation(self, left: Value, right: Value) -> Details:
        return _joined("Eq({}, {})", "= ", self.formula(left), self.formula(right))

    def _difference(self, comparison: Comparison, solved: dict[Symbol, Expr]) -> Details:
        op, left, right = comparison
        unit, powers = factored((sympy.S.Zero + left - right).xreplace(solved))
        returned = _product(unit, [factor**power for factor, power in powers])
        given, taken = self.formula(left), self.formula(right)
        text, [latex] = taken["sympy"], taken["latex"]
        if sympy.S(right).is_Add or text.startswith("-"):
            taken = {"sympy": f"({text})", "latex": [rf"\left({latex}\right)"]}
        if right != 0 or not _symbols(left):
            given = _joined("{} - {}", "- ", given, taken)
        return {"given": given, "relation": op.value, "returned": self.formula(returned)}

    def _choices(self, case: Case) -> Iterator[str]:
        """As in `n = 2`, `s = ![0, 1]` for a sequence, and `E = {0}` for a set."""
        places = self.scope.symbols.places
        fixed = {places[s]: int(case.solved[s]) for s in self.cases.bounded if s in case.solved}
        tables: dict[Place, dict[Any, Any]] = {}
        for place, value in (fixed | _chosen(case)).items():
            tables.setdefault(place[:-1] or place, {})[place[1:] and place[-1]] = value
        for place, rows in tables.items():
            name = ".".join(indices(place))
            if rows.keys() != set(range(len(rows))):
                yield from (f"{' '.join(indices((name, at)))} = {x}" for at, x in rows.items())
            elif isinstance(rows[0], bool):
                yield f"{name} = {{{', '.join(str(at) for at in sorted(rows) if rows[at])}}}"
            else:
                yield f"{name} = ![{', '.join(str(rows[at]) for at in sorted(rows))}]"


def compared(comparisons: Sequence[Comparison]) -> list[Details]:
    """The pairs of exact numbers that a conclusion compares."""
    last = list(dict.fromkeys(comparisons))[-MAX_DIFFERENCES:]
    pairs = ((_formula(each.left, {}), _formula(each.right, {})) for each in last)
    return [_joined("{}, {}", r"\quad\text{with}\quad ", *pair) for pair in pairs]


def interest(reached: Reached) -> tuple[int, ...]:
    """The case to show has sides that differ as written, few symbols put to 0, many other symbols,
    and choices that vary."""
    shown = _telling(reached.comparisons, reached.holds)
    zeros = sum(value == 0 for value in reached.case.solved.values())
    symbols = {s for each in shown for side in each[1:] for s in _symbols(side)}
    variety = len({(place[:-1], value) for place, value in _chosen(reached.case).items()})
    return bool(symbols), any(a != b for _, a, b in shown), -zeros, len(symbols), variety


def _chosen(case: Case) -> dict[Place, int | str]:
    return {
        place: value.constructor if isinstance(value, Data) else value
        for (place, _), value in case.values.items()
        if isinstance(value, int | Data)
    }


def _telling(comparisons: Sequence[Comparison], holds: bool) -> list[Comparison]:
    """Of many, as between two functions, the last decides a failure."""
    finite = [each for each in dict.fromkeys(comparisons) if INFINITY not in each[1:]]
    symbolic = [each for each in finite if _symbols(each.left) or _symbols(each.right)]
    if not holds:
        return finite[-MAX_DIFFERENCES:]
    return (symbolic or finite)[:MAX_DIFFERENCES]


def _formula(value: Value, places: dict[Symbol, Place]) -> Details:
    return {"sympy": str(value), "latex": [_Latex(places).doprint(sympy.S(value))]}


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
