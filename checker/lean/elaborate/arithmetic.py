"""Arithmetic and comparisons, by Lean's rule for where casts land.

The operators of one expression form a tree. Its leaves are elaborated alone, the tree takes the
largest of their types and the expected one, and each leaf is cast to that.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from checker.lean.elaborate import library
from checker.lean.elaborate.calls import call, call_library
from checker.lean.elaborate.coercions import coerce, has_coercion
from checker.lean.elaborate.values import SORT, Untyped, Value
from checker.lean.errors import Unreadable
from checker.lean.syntax import tree
from checker.logic import build
from checker.logic.terms import Op, Term
from checker.logic.types import NAT, PROP, Named, Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

OPERATORS = {
    "+": Op.ADD,
    "-": Op.SUB,
    "*": Op.MUL,
    "/": Op.DIV,
    "%": Op.MOD,
    "^": Op.POW,
    "•": Op.SMUL,
}
RELATIONS = {
    **dict.fromkeys(("=", "≠", "==", "!="), Op.EQ),
    **dict.fromkeys("<>", Op.LT),
    **dict.fromkeys("≤≥", Op.LE),
}
# The class through which a type that is no number has each operation.
CLASSES = {
    Op.ADD: "Add",
    Op.SUB: "Sub",
    Op.MUL: "Mul",
    Op.DIV: "Div",
    Op.MOD: "Mod",
    Op.SMUL: "SMul",
    Op.NEG: "Neg",
    Op.INV: "Inv",
    Op.POW: "Pow",
    Op.LE: "LE",
    Op.LT: "LT",
}
ORDERS = ("Preorder", "PartialOrder", "LinearOrder")


@dataclass
class _Branch:
    at: int
    op: Op
    operands: list[_Branch | _Rigid | Value]
    apart: Value | None = None  # an exponent or a scalar, which has a type of its own


@dataclass
class _Rigid:
    """A leaf such as `(· + 1) n`, whose type Lean may learn too late to cast it or the others."""

    value: Value


def numeral(e: Elaborator, syntax: tree.Number, expected: Type | None) -> Value:
    at, value = syntax.at, syntax.value
    type_ = e.value_type(expected)
    if e.unifier.is_unknown(type_):
        e.untyped.append((Untyped.DECIMAL if syntax.decimal else Untyped.NUMERAL, type_, at))

    def make() -> Term:
        target = e.unifier.finished(type_, at)
        if syntax.decimal and not build.supports(target, Op.INV):
            raise Unreadable("type mismatch", f"a decimal is not a value of {target}", at)
        if isinstance(target, Named):
            term = by_instance(e, at, (f"OfNat {value}",), target)
            if value in (0, 1):
                term = term or by_instance(e, at, ("One" if value else "Zero",), target)
            if term := term or by_instance(e, at, ("OfNat",), target, build.numeral(value, NAT)):
                return term
        return build.numeral(value, target)

    result = Value(at, type_, make)
    if isinstance(type_, Named) and e.unifier.is_complete(type_):
        result.build()  # failing now rules out one meaning of an overloaded name
    return result


def expression(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Value:
    start = len(e.postponed)
    leaves: list[Value] = []
    root = _tree(e, syntax, leaves)
    e.resume(start)
    return _cast(e, root, _largest(e, leaves, None if expected is SORT else expected))


def relation(e: Elaborator, syntax: tree.Operator) -> Value:
    at, symbol, start = syntax.at, syntax.symbol, len(e.postponed)
    leaves: list[Value] = []
    sides = [_tree(e, side, leaves) for side in syntax.operands]
    e.resume(start)
    type_ = _largest(e, leaves, None)
    values = [_cast(e, side, type_) for side in sides]
    e.resume(start)

    def make() -> Term:
        terms = [value.build() for value in values]
        term = operate(e, at, RELATIONS[symbol], *(reversed(terms) if symbol in ">≥" else terms))
        return build.prim(Op.NOT, term) if symbol in ("≠", "!=") else term

    holds = Value(at, PROP, make)
    return call_library(e, at, "Decidable.decide", holds) if symbol in ("==", "!=") else holds


def operate(e: Elaborator, at: int, op: Op, *operands: Term) -> Term:
    type_ = operands[op is Op.SMUL].type
    if op in CLASSES and not build.supports(type_, op):
        if term := by_instance(e, at, (CLASSES[op], f"H{CLASSES[op]}"), type_, *operands):
            return term
        if op is Op.LE and (term := by_instance(e, at, ORDERS, type_, *operands)):
            return term
        if op is Op.LT and e.constants.instances.has(e, type_, *ORDERS):
            below, above = operate(e, at, Op.LE, *operands), operate(e, at, Op.LE, *operands[::-1])
            return build.prim(Op.AND, below, build.prim(Op.NOT, above))
    return build.prim(op, *operands)


def by_instance(
    e: Elaborator, at: int, classes: tuple[str, ...], type_: Type, *operands: Term
) -> Term | None:
    if not isinstance(type_, Named):
        return None
    method = e.constants.instances.method(e, type_, *classes)
    field = "ofNat" if classes[0] == "OfNat" else classes[0].lower()
    method = method or library.find(f"{type_.definition.name}.{field}")
    if not method:
        return None
    with e.settled():
        result = call(e, at, method, [Value.of(at, each) for each in operands], expected=type_)
        if isinstance(result, Value):
            e.unifier.unify(result.type, type_)
    return result.build() if isinstance(result, Value) else None


def _tree(e: Elaborator, syntax: tree.Syntax, leaves: list[Value]) -> _Branch | _Rigid | Value:
    match tree.bare(syntax):
        case tree.Operator(at, "-", (operand,)):
            return _Branch(at, Op.NEG, [_tree(e, operand, leaves)])
        case tree.Operator(at, "^", (base, exponent)):
            return _Branch(at, Op.POW, [_tree(e, base, leaves)], _apart(e, exponent))
        case tree.Operator(at, "•", (scalar, vector)):
            apart = _apart(e, scalar)
            return _Branch(at, Op.SMUL, [_tree(e, vector, leaves)], apart)
        case tree.Operator(at, symbol, operands) if symbol in OPERATORS:
            return _Branch(at, OPERATORS[symbol], [_tree(e, each, leaves) for each in operands])
        case tree.Apply(_, function) if _is_untyped_function(function):
            return _Rigid(e.value(syntax))
    leaves.append(leaf := e.value(syntax))
    return leaf


def _is_untyped_function(syntax: tree.Syntax) -> bool:
    function = tree.bare(syntax)
    is_untyped = isinstance(function, tree.Binding) and not function.binder.type
    return is_untyped and not tree.free_names(function)


def _apart(e: Elaborator, syntax: tree.Syntax) -> Value:
    whole = tree.bare(syntax)
    if isinstance(whole, tree.Number) and not whole.decimal:
        return numeral(e, whole, NAT)  # at any other type it would have the same effect
    value = e.value(syntax)
    e.untyped.append((Untyped.EXPONENT, value.type, syntax.at))
    return value


def _largest(e: Elaborator, leaves: list[Value], expected: Type | None) -> Type:
    largest = None if e.unifier.is_unknown(expected) else expected
    for leaf in leaves:
        if e.unifier.is_unknown(leaf.type):
            continue
        if largest is None:
            largest = leaf.type
        elif not e.unifier.could_unify(largest, leaf.type) and not has_coercion(
            e, leaf.type, largest
        ):
            if not has_coercion(e, largest, leaf.type):
                # Nothing is cast, so the leaves must agree among themselves.
                return e.unifier.new_type()
            largest = leaf.type
    return largest or e.unifier.new_type()


def _cast(e: Elaborator, node: _Branch | _Rigid | Value, type_: Type) -> Value:
    if isinstance(node, Value):
        return coerce(e, node, type_)
    if isinstance(node, _Rigid):
        if not e.unifier.unify(node.value.type, type_):
            raise Unreadable("untyped function", "a cast needs the function's type", node.value.at)
        return node.value
    operands = [_cast(e, operand, type_) for operand in node.operands]
    if node.apart:
        operands.insert(1 if node.op is Op.POW else 0, node.apart)
    if node.op is Op.NEG:
        e.untyped.append((Untyped.NEGATION, type_, node.at))
    return Value(
        node.at, type_, lambda: operate(e, node.at, node.op, *[each.build() for each in operands])
    )
