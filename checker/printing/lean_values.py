"""Prints the values of a counterexample. The statement gives their types, so few are written."""

from decimal import Decimal

from checker.logic.node import Node
from checker.logic.terms import Bind, Binding, Call, Construct, Lit, Op, Prim, Term
from checker.logic.types import ENNREAL, FRACTIONAL, NAT, type_name
from checker.printing.fragments import Fragment, applied, open_ended
from checker.printing.lean_notation import ATOM, EXPORTED
from checker.printing.lean_terms import TermPrinter
from checker.printing.shapes import components, listed

MAX_DIGITS = 400
_QUOTIENT = 70
_EXTENDED = ("WithBot", "WithTop")
_SYNONYMS = ("OrderDual", "Lex")  # Lean has no constructor for these


class ValuePrinter(TermPrinter):
    def constructor_name(self, type_name: str, name: str) -> str:
        if type_name in _SYNONYMS:
            return super().constructor_name(type_name, name)
        return EXPORTED.get(f"{type_name}.{name}", f".{name}")

    def ascribed(self, shown: Fragment, term: Term, known: bool) -> Fragment:
        return shown

    def _shown(self, node: Node, known: bool, before: int) -> Fragment:
        match node:
            case Lit(value) if value.denominator == 1:
                return self._digits(value.numerator)
            case Lit(value):
                parts = self._digits(value.numerator), self._digits(value.denominator)
                return Fragment("/".join(part.text for part in parts), _QUOTIENT)
            case Prim(Op.TOP, _, type_) if type_ == ENNREAL and self.dialect.is_report:
                return Fragment("∞")
            case Prim(Op.DIV, (top, bottom)):
                top_text = self.text(top, _QUOTIENT, True, _QUOTIENT)
                return Fragment(f"{top_text}/{self.text(bottom, 76, True, before)}", _QUOTIENT)
            case Prim(Op.NEG, (Prim(Op.DIV) | Lit() as size,), type_) if type_ in FRACTIONAL:
                shown = self._shown(size, known, before)
                return Fragment(f"-{shown.text}", min(shown.level, 75))
            case Prim(Op.FIN_MK | Op.CAST, (Lit() as number,)):
                return self._shown(number, known, before)
            case Prim(Op.SMUL, (scalar, vector)):
                return Fragment(
                    f"{self._typed(scalar)} • {self.text(vector, 73, True, before)}", 73
                )
            case Prim(Op.POW, (base, exponent)):
                return Fragment(f"{self.text(base, 81)} ^ {self._typed(exponent)}", 80)
            case Prim(Op.WRAP, (value,)) | Call(_, (_, Term() as value)) if (
                wrapped := self._library_value(node, value)
            ):
                return wrapped
            case Construct("some", (Lit() as number,), type_) if type_name(type_) in _EXTENDED:
                return self._shown(number, known, before)
            case Bind(Binding.LAMBDA, _, Prim(Op.MATCH, (_,))):
                return Fragment("nofun")
            case Bind(Binding.LAMBDA, _, body):
                with self.names.bound(node) as name:
                    return open_ended(f"fun {name} => {self.text(body)}", 0, before)
        return super()._shown(node, True, before)

    def _typed(self, term: Term) -> str:
        """A scalar or an exponent, which Lean would otherwise take to be in ℕ."""
        if term.type == NAT:
            return self.text(term, ATOM)
        return f"({self.text(term)} : {self.text(term.type)})"

    def _library_value(self, term: Term, value: Term) -> Fragment | None:
        match term.definition.name if isinstance(term, Call) else type_name(term.type):
            case "Multiset" | "Multiset.ofList" if isinstance(value, Construct):
                items = ", ".join(map(self.text, listed(value)[0]))
                return Fragment(f"{{{items}}}" if items else "∅")
            case "Equiv":
                parts = (*map(self.text, components(value, 2)), *[self.elided_proof] * 2)
                return Fragment(f"⟨{', '.join(parts)}⟩")
            case "Finset" if isinstance(value, Bind):
                with self.names.bound(value) as name:
                    members = f"(s := {{{name} | {self.text(value.body)}}})"
                return applied("Set.Finite.toFinset", [members, self.elided_proof])
            case "PMF":
                return applied("PMF.ofFintype", [self.text(value, ATOM), self.elided_proof])
        return None

    def _digits(self, number: int) -> Fragment:
        text = f"{Decimal(number):f}"  # `str` has a limit on the number of digits
        if len(text) <= MAX_DIGITS or not self.dialect.is_report:
            return Fragment(text)
        return Fragment(f"{text[:20]}…{text[-20:]} /- {len(text):,} digits -/", 76)
