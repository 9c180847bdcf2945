"""Writes formulas as SMT-LIB text."""

from collections.abc import Sequence
from itertools import groupby

from checker.engines.bounded.backend.formulas import (
    FormulaId,
    Formulas,
    NodeKind,
    VariableDomain,
)
from checker.engines.bounded.backend.polynomials import Factors, Polynomial, Rational, value_of
from checker.engines.smt import signs as sign
from checker.engines.smt.script import Script, applied, numeral

MAX_LISTED = 8  # a range of whole numbers up to this size can be written as a list of reals

_RELATIONS = {sign.NEGATIVE: "<", sign.ZERO: "=", sign.POSITIVE: ">"}
_WHOLE = (NodeKind.QUOTIENT, NodeKind.REMAINDER, NodeKind.FLOOR)
_UNKNOWN = (NodeKind.VARIABLE, NodeKind.PROPOSITION)


class Naming:
    """Numbers the nodes that some assertions use from 0, so that like queries get the same text."""

    def __init__(self, formulas: Formulas, assertions: Sequence[FormulaId]) -> None:
        used = formulas.reachable(formula >> 1 for formula in assertions)
        self.names = {number: f"n{rank}" for rank, number in enumerate(used)}

    def literal(self, formula: FormulaId) -> str:
        name = self.names[formula >> 1]
        return f"(not {name})" if formula & 1 else name


class FormulaText(Naming):
    """The text of some assertions, and what kind of arithmetic they are in."""

    def __init__(self, formulas: Formulas, assertions: Sequence[FormulaId]) -> None:
        super().__init__(formulas, assertions)
        self._formulas, self._nodes = formulas, formulas.nodes
        used = list(self.names)
        binders = [self._nodes[n] for n in used if self._nodes[n].kind is NodeKind.FORALL]
        bound = {node for binder in binders for node in binder.args[1:]}
        self.has_quantifiers = bool(binders)
        # Real arithmetic is decidable, so integers are left out wherever they can be.
        self.has_integers = any(map(self._needs_integers, used))
        self.products: set[Factors] = set()  # of the terms that are not linear
        self._integers: set[int] = set()
        self._definitions: dict[int, str] = {}
        script = Script()
        for number in used:
            if self._nodes[number].kind not in _UNKNOWN:
                self._definitions[number] = self._defined(number)
                continue
            sort = self._declared(number)
            if number not in bound:
                script.declare(self.names[number], sort)
                for limit in self._limits(number):
                    script.require(limit)
        script.require(self._conjunction(assertions))
        self.text = script.take()

    @property
    def degree(self) -> int:
        return max(map(len, self.products), default=1)

    def _needs_integers(self, number: int) -> bool:
        kind, args = self._nodes[number]
        if kind is NodeKind.VARIABLE:
            return bool(args[1].is_whole and (args[1].size or MAX_LISTED + 1) > MAX_LISTED)
        return kind in _WHOLE

    def _declared(self, number: int) -> str:
        kind, args = self._nodes[number]
        if kind is NodeKind.PROPOSITION:
            return "Bool"
        if not (self.has_integers and args[1].is_whole):
            return "Real"
        self._integers.add(number)
        return "Int"

    def _limits(self, number: int) -> list[str]:
        """What confines a variable to its domain."""
        kind, args = self._nodes[number]
        if kind is NodeKind.PROPOSITION:
            return []
        domain: VariableDomain = args[1]
        variable, is_integer = self.names[number], number in self._integers
        if domain.size and not is_integer:
            return [applied("or", (f"(= {variable} {k}.0)" for k in range(domain.size)))]
        lower = [] if domain.is_signed else [f"(>= {variable} {numeral(0, is_integer)})"]
        return [*lower, f"(< {variable} {domain.size})"] if domain.size else lower

    def _defined(self, number: int) -> str:
        kind, args = self._nodes[number]
        match kind:
            case NodeKind.TRUTH:
                return "true"
            case NodeKind.AND | NodeKind.IFF:
                return applied("and" if kind is NodeKind.AND else "=", map(self.literal, args))
            case NodeKind.SIGN:
                is_integer = self._is_integer(args[0])
                sides = f"{self._sum(args[0], is_integer)} {numeral(0, is_integer)}"
                return f"({_RELATIONS[args[1]]} {sides})"
            case NodeKind.FORALL:
                return self._quantified(args[0], args[1:])
            case NodeKind.GROUP:
                if self._is_integer(args[0]):
                    self._integers.add(number)
                return self._sum(args[0], number in self._integers)
            case NodeKind.INVERSE:
                self.products.add((number, number))
                return f"(let ((d {self._sum(args[0], False)})) (ite (= d 0.0) 0.0 (/ 1.0 d)))"
        self._integers.add(number)
        if kind is NodeKind.FLOOR:
            return f"(to_int {self._sum(args[0], False)})"
        if value_of(args[1]) is None:
            self.products.add((number, number))
        operands = (self._sum(arg, True) for arg in args)
        return applied("div" if kind is NodeKind.QUOTIENT else "mod", operands)

    def _quantified(self, body: FormulaId, bound: Sequence[int]) -> str:
        declared = " ".join(f"({self.names[number]} {self._declared(number)})" for number in bound)
        limits = applied("and", ["true", *(limit for n in bound for limit in self._limits(n))])
        return f"(forall ({declared}) (=> {limits} {self._conjunction([body])}))"

    def _conjunction(self, formulas: Sequence[FormulaId]) -> str:
        """Some formulas, under a `let` for each part. A quantifier defines its own parts."""
        local, stack = set(), [formula >> 1 for formula in formulas]
        while stack:
            number = stack.pop()
            if number in self._definitions and number not in local:
                local.add(number)
                if self._nodes[number].kind is not NodeKind.FORALL:
                    stack += self._formulas.parts(number)
        lets = "".join(f"(let (({self.names[n]} {self._definitions[n]}))\n" for n in sorted(local))
        return lets + applied("and", ["true", *map(self.literal, formulas)]) + ")" * len(local)

    def _is_integer(self, value: Polynomial) -> bool:
        return self.has_integers and all(
            coefficient.denominator == 1 and all(f < 0 or f in self._integers for f in factors)
            for factors, coefficient in value
        )

    def _sum(self, value: Polynomial, is_integer: bool) -> str:
        zero = numeral(0, is_integer)
        summands = []
        for guards, terms in groupby(value, lambda term: [f for f in term[0] if f < 0]):
            text = applied("+", (self._term(m[len(guards) :], c, is_integer) for m, c in terms))
            condition = applied("and", (self.literal(~guard) for guard in guards))
            summands.append(f"(ite {condition} {text} {zero})" if guards else text)
        return applied("+", summands) if summands else zero

    def _term(self, atoms: Factors, coefficient: Rational, is_integer: bool) -> str:
        if len(atoms) > 1:
            self.products.add(atoms)
        factors = [
            self.names[atom]
            if is_integer or atom not in self._integers
            else f"(to_real {self.names[atom]})"
            for atom in atoms
        ]
        if coefficient != 1 or not factors:
            factors.insert(0, numeral(coefficient, is_integer))
        return applied("*", factors)
