"""Which terms show their own type when printed bare, and so need no ascription."""

from collections.abc import Sequence
from typing import NamedTuple

from checker.logic.data import inductive
from checker.logic.definitions import Hypothesis, Origin
from checker.logic.node import Node
from checker.logic.terms import Bind, Binding, Call, Construct, Lit, Op, Prim, Term, Var
from checker.logic.types import PROP, Named, TypeVar, signature
from checker.printing.lean_notation import FORMS, OPERATORS
from checker.printing.shapes import (
    as_primitive,
    entries,
    is_overload,
    listed,
    members,
    notation_name,
)


class Slot(NamedTuple):
    """A parameter that a use of a definition writes out, with its argument or its claim."""

    parameter: Var | TypeVar | None  # None for a proof
    argument: Node


def slots(call: Call, further: Sequence[Term] = ()) -> list[Slot]:
    """`further` are arguments to which the call's value, a function, is applied."""
    values = call.definition.at(call.args)
    own = [
        Slot(None, binder.prop)
        if isinstance(binder, Hypothesis)
        else Slot(binder.var, values[binder.var])
        for binder in call.definition.binders
        if binder.explicit and not binder.instance
    ]
    domains = signature(call.definition.type)[0]
    return own + [Slot(Var("", domain), arg) for domain, arg in zip(domains, further, strict=False)]


def operands_of_kind(call: Call) -> list[Node]:
    """The arguments whose types could tell Lean which meaning an overloaded symbol has."""
    return [
        argument
        for parameter, argument in slots(call)
        if isinstance(parameter, Var) and isinstance(parameter.type, Named)
    ]


class Anchors:
    """The terms from which Lean can tell a type. In `x + 1 = 2` the variable `x` is one, and so
    the numerals are printed bare. `1 + 1 = 2` has none, and becomes `(1 : ℝ) + 1 = 2`."""

    def __init__(self) -> None:
        self._anchored: dict[Node, bool] = {}

    def __contains__(self, node: Node) -> bool:
        if not isinstance(node, Term) or node.type == PROP:
            return not (isinstance(node, Prim) and node.op in (Op.TOP, Op.BOT))
        if node not in self._anchored:
            self._anchored[node] = self._decide(node)
        return self._anchored[node]

    def fixed_by(self, written: list[Slot]) -> set[Node]:
        """The parameters that Lean infers from these arguments."""
        fixed: set[Node] = set()
        for parameter, argument in written:
            if parameter and argument in self:
                fixed |= parameter.free
        return fixed

    def shows_kind(self, call: Call) -> bool:
        """Whether an argument says which of its meanings an overloaded symbol has."""
        return any(operand in self for operand in operands_of_kind(call))

    def _shows_parameters(self, term: Construct) -> bool:
        """Whether the fields of a constructor tell Lean the parameters of its type."""
        definition, _ = inductive(term.type)
        if definition.is_structure:
            return False
        if definition.origin is Origin.LIBRARY and definition.name == "List":
            items, rest = listed(term)
            return any(each in self for each in (*items, rest) if each)
        fields = definition.constructor(term.constructor).fields
        return self.fixed_by(list(map(Slot, fields, term.args))) >= set(definition.variables)

    def _decide(self, node: Term) -> bool:
        match term := as_primitive(node):
            case Lit() | Prim(Op.TOP | Op.BOT | Op.FIN_MK):
                return False
            case Prim(Op.NEG | Op.POW | Op.RISING, (operand, *_)) | Prim(Op.SMUL, (_, operand)):
                return operand in self
            case Prim(Op.ITE, (_, then, otherwise)):
                return then in self or otherwise in self
            case Prim(Op.PAIR, (first, second)):
                return first in self and second in self
            case Prim(Op.MATCH):
                return False  # Lean elaborates a match last, after numerals have defaulted to ℕ
            case Construct():
                return self._shows_parameters(term)
            case Prim(op, operands) if op in OPERATORS:
                return operands[0] in self or operands[-1] in self
            case Bind(kind, _, body) if kind not in (Binding.FORALL, Binding.EXISTS):
                return body in self
            case Call(definition):
                form = FORMS.get(notation_name(term))
                if (
                    notation_name(term) == "Finset.toSet"
                    or members(term)
                    or entries(term) is not None
                ):
                    return False
                if definition.name in ("Matrix.of", "EuclideanSpace.toLp"):
                    return False
                if is_overload(term) and isinstance(function := term.args[-1], Bind):
                    return function in self
                if form and form.is_overloaded:
                    return self.shows_kind(term)
                return definition.type.free <= self.fixed_by(slots(term))
        return True
