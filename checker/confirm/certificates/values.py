"""Witnesses as terms that elaborate in the user's file, and that Lean can compute with."""

from checker.logic.node import Node
from checker.logic.terms import FALSE, TRUE, Bind, Binding, Call, Op, Prim, Term
from checker.logic.types import PROP, Fun, signature, type_name
from checker.printing.dialects import Dialect
from checker.printing.fragments import Fragment, applied, open_ended
from checker.printing.lean_notation import ATOM
from checker.printing.lean_terms import TermPrinter
from checker.printing.lean_values import ValuePrinter
from checker.printing.shapes import components, entries

_INDICES = "ijkl"


def value_text(value: Node, dialect: Dialect) -> str:
    return _WitnessPrinter(value.free, (), dialect).text(value, known=True)


class _WitnessPrinter(ValuePrinter):
    _depth = 0

    def _shown(self, node: Node, known: bool, before: int) -> Fragment:
        if isinstance(node, Term) and isinstance(node.type, Fun):
            table = entries(node)
            # No instance decides an entry of `![True, False]`.
            is_plain = self.dialect.has_mathlib and signature(node.type)[1] != PROP
            if table is not None and not is_plain:
                return open_ended(self._by_cases(table), 0, before)
        match node:
            case Prim(Op.WRAP, (Bind(Binding.LAMBDA) as members,)) if type_name(node.type) == "Set":
                with self.names.bound(members) as name:
                    return Fragment(f"{{{name} | {self.text(members.body)}}}")
            case Prim(Op.WRAP, (pair,)) if type_name(node.type) == "Equiv":
                maps = [self.text(each, ATOM) for each in components(pair, 2)]
                return applied("Equiv.mk", [*maps, "(by decide)", "(by decide)"])
            # Under `•` and `+`, Lean would take the point to be in ℕ.
            case Call(definition, (*_, Term() as point)) if definition.name.endswith(".dirac"):
                return applied(definition.name, [f"({self.text(point)} : {self.text(point.type)})"])
            case Prim(Op.CAST, (operand,)) if operand.free:
                return TermPrinter._conversion(self, node, False)
            case Prim(Op.EQ | Op.LT | Op.LE) if not node.free:
                return Fragment(f"({TermPrinter((), (), self.dialect).text(node)})")
        return super()._shown(node, known, before)

    def _by_cases(self, table: list[Node]) -> str:
        if not table:
            return "fun i => Fin.elim0 i"
        index = _INDICES[self._depth % len(_INDICES)]
        self._depth += 1
        *first, last = table
        cases = [(at, each) for at, each in enumerate(first) if each != last]
        if not cases:
            text = f"fun _ => {self.text(last)}"
        elif set(table) == {TRUE, FALSE}:
            points = (f"{index} = {at}" for at, each in enumerate(table) if each == TRUE)
            text = f"fun {index} => {' ∨ '.join(points)}"
        else:
            tests = (f"if {index} = {at} then {self.text(each)} else " for at, each in cases)
            text = f"fun {index} => {''.join(tests)}{self.text(last)}"
        self._depth -= 1
        return text
