"""An operation at a type, such as `≤` on α, and what it comes to on pairs and functions."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from checker.logic import build
from checker.logic.binding import bind, fresh, substitute
from checker.logic.frozen import frozen
from checker.logic.names import as_written
from checker.logic.node import Node
from checker.logic.terms import Bind, Binding, Call, Lit, Op, Prim, Term
from checker.logic.types import INT, NAT, PROP, Fun, Named, Prod, Type, function_type

# Each operation by the name of its class, with its primitive and its number of operands.
PRIMITIVES = {
    **{op.name.title(): (op, 2) for op in (Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD, Op.MAX, Op.MIN)},
    **{op.name.title(): (op, 0) for op in (Op.TOP, Op.BOT)},
    "LE": (Op.LE, 2),
    "LT": (Op.LT, 2),
    "Neg": (Op.NEG, 1),
    "Inv": (Op.INV, 1),
    "Compl": (Op.NOT, 1),
    "Pow": (Op.POW, 2),
    "SMul": (Op.SMUL, 2),
    "Coe": (Op.CAST, 1),
}
_LARGEST_COPIED = 60
# The classes that give an operation of another name, each with that name and its detail.
_WITH_DETAIL: dict[str, tuple[str, Type | int]] = {
    "Zero": ("OfNat", 0),
    "One": ("OfNat", 1),
    "NatCast": ("Coe", NAT),
    "IntCast": ("Coe", INT),
}
NAMES = {op: name for name, (op, _) in PRIMITIVES.items()}
# Sets that are closed under operations, and what the type `↥H` of one inherits from the whole.
SUBSTRUCTURES = ("Submonoid", "Subgroup", "AddSubgroup", "Sylow", "Subring", "Ideal")
_INHERITED = ("Add", "Sub", "Mul", "Div", "Neg", "Inv", "Pow", "SMul", "OfNat", "Coe")


def is_substructure(type_: Node) -> bool:
    """Whether it is `↥H`: the subtype of the members of a subgroup, an ideal or the like."""
    match type_:
        case Named(subtype, (_, Bind(var=var, body=Call(mem, (*_, member))))) if member == var:
            kind, _, field = as_written(mem.name).partition(".")
            return subtype.name == "Subtype" and kind in SUBSTRUCTURES and field == "Mem"
    return False


@frozen
class Operation:
    name: str  # one of `PRIMITIVES`, or "OfNat"
    subject: Type
    # The value of a numeral; or the type of an exponent, of a scalar, or of what is cast.
    detail: Type | int | Fraction | None = None

    @classmethod
    def of(cls, term: Node) -> Operation | None:
        """The one at the head of a term, if there is one."""
        match term:
            case Lit(value, type_):
                return cls("OfNat", type_, value)
            case Prim(Op.POW, (_, other), type_) | Prim(Op.SMUL | Op.CAST, (other, *_), type_):
                return cls(NAMES[term.op], type_, other.type)
            case Prim(Op.LE | Op.LT, (side, _)):
                return cls(NAMES[term.op], side.type)
            case Prim(op, _, type_) if op in NAMES:
                return cls(NAMES[op], type_)
        return None

    @classmethod
    def of_class(cls, name: str, subject: Type) -> Operation:
        """The one that a class such as `Mul` or `Zero` consists of."""
        name, detail = _WITH_DETAIL.get(name, (name, None))
        return cls(name, subject, detail)

    @property
    def domains(self) -> tuple[Type, ...]:
        if isinstance(self.detail, Type):
            pair = (self.subject, self.detail)
            return {"Pow": pair, "SMul": pair[::-1], "Coe": pair[1:]}[self.name]
        return () if self.name == "OfNat" else (self.subject,) * PRIMITIVES[self.name][1]

    @property
    def result(self) -> Type:
        return PROP if self.name in ("LE", "LT") else self.subject

    @property
    def type(self) -> Type:
        return function_type(self.domains, self.result)

    def at(self, values: Mapping[Any, Node]) -> Operation:
        return self.mapped(lambda type_: substitute(type_, values))

    def mapped(self, change: Callable[[Type], Type]) -> Operation:
        detail = change(self.detail) if isinstance(self.detail, Type) else self.detail
        return Operation(self.name, change(self.subject), detail)

    def primitive(self, *operands: Term) -> Term:
        if isinstance(self.detail, int | Fraction):
            return Lit(self.detail, self.subject)
        return Prim(PRIMITIVES[self.name][0], operands, self.result)

    def function(self, body: Callable[..., Term]) -> Term:
        """The `fun` of its operands that has this body."""
        operands = [fresh(*each) for each in zip("ab", self.domains, strict=False)]
        return build.function(operands, body(*operands))

    def parts(self) -> list[Operation]:
        """The operations that it is built from, if its type is a pair, a function or a subtype.

        As in Mathlib, `<` on pairs and functions is the strict part of `≤`, and so is built from
        `≤`.
        """
        name = "LE" if self.name == "LT" else self.name
        match self.subject:
            case Prod(left, right):
                return [self._on(left, name), self._on(right, name)]
            case Fun(_, codomain):
                return [self._on(codomain, name)]
            case Named(definition) if definition.name == "Subtype" and name == "LE":
                return [self._on(build.carrier(self.subject), self.name)]
            case Named() if name in _INHERITED and is_substructure(self.subject):
                return [self._on(build.carrier(self.subject), name)]
        return []

    def _on(self, part: Type, name: str) -> Operation:
        is_own = self.name == "SMul" and self.detail == self.subject  # `f • g` is `f * g`
        return Operation(name, part, part if is_own else self.detail)

    def pointwise(self, given: list[Term | None]) -> Term:
        """The operation as a function, given a function for each of `parts`, or None for a
        primitive.
        """
        parts = self.parts()

        def on(index: int, pick: Callable[[Term], Term], operands: tuple[Term, ...]) -> Term:
            pairs = zip(operands, parts[index].domains, strict=True)
            inner = [each if each.type == domain else pick(each) for each, domain in pairs]
            function = given[index]
            return applied(function, *inner) if function else parts[index].primitive(*inner)

        def whole(*operands: Term) -> Term:
            is_order = self.result == PROP
            if isinstance(self.subject, Prod):
                sides = (on(n, _unary(op), operands) for n, op in enumerate((Op.FST, Op.SND)))
                return build.prim(Op.AND if is_order else Op.PAIR, *sides)
            if isinstance(self.subject, Fun):
                point = fresh("i", self.subject.domain)
                body = on(0, lambda each: build.apply(each, point), operands)
                return bind(Binding.FORALL if is_order else Binding.LAMBDA, point, body)
            inner = on(0, _unary(Op.UNWRAP), operands)
            return inner if is_order else Prim(Op.WRAP, (inner,), self.subject)

        if self.name == "LT" and parts[0].name == "LE":
            return self.function(
                lambda a, b: build.prim(Op.AND, whole(a, b), build.prim(Op.NOT, whole(b, a)))
            )
        return self.function(whole)


def applied(function: Term, *operands: Term) -> Term:
    """Apply a function. It is beta-reduced only if the operands are small, as that copies them."""
    if all(each.size < _LARGEST_COPIED for each in operands):
        return build.reduced(function, *operands)
    return build.apply(function, *operands)


def _unary(op: Op) -> Callable[[Term], Term]:
    return lambda operand: build.prim(op, operand)
