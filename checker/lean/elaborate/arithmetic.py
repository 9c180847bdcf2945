"""Arithmetic and comparisons, by Lean's rule for where casts land (`binop%` and `binrel%`).

The operators of one expression form a tree. Its leaves are elaborated alone, the tree takes the
largest of their types and the expected one, and each leaf is cast to that. So with `n : ℕ` and
`z : ℤ`, `n - 1 = z` is `↑n - 1 = z`, and nothing is truncated.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from checker.lean.elaborate import library, matrices, old_versions
from checker.lean.elaborate.coercions import coerce, has_coercion
from checker.lean.elaborate.instances import dictionaries, standard
from checker.lean.elaborate.instances.goals import reduced
from checker.lean.elaborate.instances.hierarchy import operation_at
from checker.lean.elaborate.instances.needs import OPERATIONS
from checker.lean.elaborate.instances.operations import is_sure_to_have, operation
from checker.lean.elaborate.values import SORT, Untyped, Value
from checker.lean.errors import Doubt, Unreadable, mismatch
from checker.lean.project import prelude
from checker.lean.syntax import tree
from checker.library.registry import lookup
from checker.logic import build
from checker.logic.operations import Operation
from checker.logic.terms import Call, Lit, Op, Term, Var
from checker.logic.types import INT, NAT, PROP, Fin, Fun, Named, Prod, Type, TypeVar, type_name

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
_SEMIRINGS = ("Polynomial", "MvPolynomial", "PowerSeries")  # whatever their coefficients


@dataclass
class _Branch:
    at: int
    op: Op
    operands: list[_Branch | _Rigid | Value]
    apart: Value | None = None  # an exponent or a scalar, which has a type of its own


@dataclass
class _Rigid:
    """A leaf such as `(· + 1) n`. Lean may learn its type too late to cast it or the other leaves,
    so it is read only if it needs no cast."""

    value: Value


def numeral(e: Elaborator, syntax: tree.Number, expected: Type | None) -> Value:
    at, value = syntax.at, syntax.value
    type_ = e.value_type(expected)
    if e.unifier.is_unknown(type_):
        e.untyped.append((Untyped.DECIMAL if syntax.decimal else Untyped.NUMERAL, type_, at))

    def usual() -> Term:
        target = e.unifier.finished(type_, at)
        if syntax.decimal and not build.supports(target, Op.INV):
            raise mismatch(f"a decimal is taken for a value of {target}", at)
        if isinstance(target, Fin):
            e.required.add(build.call(lookup("NeZero"), NAT, target.bound))
        count = Operation("OfNat", type_, int(value))
        return (not syntax.decimal and standard.term(e, at, count)) or build.numeral(value, target)

    if syntax.decimal:
        e.reliance.add({"OfNat"}, [type_])
        result = Value(at, type_, usual)
    else:
        result = operation(e, at, "OfNat", (), type_, usual, (type_, Lit(value, NAT)))
    if e.is_choosing and isinstance(type_, Named | Prod | Fun) and not type_.free:
        result.build()  # failing now rules out one meaning of an overloaded name
    return result


def expression(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Value:
    start = len(e.postponed)
    leaves: list[Value] = []
    root = _tree(e, syntax, leaves)
    e.resume(start)
    expected = None if expected is SORT else expected
    if matrices.is_mixed(e, [*(each.type for each in leaves), *filter(None, [expected])]):
        return _uncast(e, root)
    return _cast(e, root, _largest(e, leaves, expected))


def relation(e: Elaborator, syntax: tree.Operator) -> Value:
    at, symbol, start = syntax.at, syntax.symbol, len(e.postponed)
    leaves: list[Value] = []
    sides = [_tree(e, side, leaves) for side in syntax.operands]
    e.resume(start)
    if matrices.is_mixed(e, [each.type for each in leaves]):
        left, right = (_uncast(e, side) for side in sides)
        values = [left, coerce(e, right, left.type)]
    else:
        type_ = _largest(e, leaves, None)
        values = [_cast(e, side, type_) for side in sides]
    e.resume(start)

    if symbol in ("==", "!="):
        return _equality_test(e, at, symbol, values)
    op = RELATIONS[symbol]
    ordered = values[::-1] if symbol in ">≥" else values
    if op is not Op.EQ:
        return operate(e, at, op, ordered, PROP)

    def make() -> Term:
        term = build.prim(op, *(each.build() for each in values))
        return build.prim(Op.NOT, term) if symbol == "≠" else term

    return Value(at, PROP, make)


def _equality_test(e: Elaborator, at: int, symbol: str, sides: list[Value]) -> Value:
    boolean, locals_ = library.named(at, "Bool"), e.locals

    def make() -> Term:
        with e.scope(locals_):
            is_about_truth = e.unifier.head(sides[0].type) == PROP  # Lean decides both sides first
            values = [coerce(e, each, boolean) for each in sides] if is_about_truth else sides
            test = dictionaries.method(e, at, "BEq", values[0].type, *values)
        if symbol == "==":
            return test
        if isinstance(test, Call) and test.definition is lookup("Decidable.decide"):
            return build.call(test.definition, build.prim(Op.NOT, *test.args))  # type: ignore[arg-type]
        return build.call(lookup("Bool.not"), test)

    return Value(at, boolean, make)


def operate(e: Elaborator, at: int, op: Op, operands: Sequence[Value], result: Type) -> Value:
    def usual() -> Term:
        terms = [each.build() for each in operands]
        wanted = operation_at(OPERATIONS[op], [e.unifier.resolve(each.type) for each in operands])
        return (wanted and standard.term(e, at, wanted, *terms)) or build.prim(op, *terms)

    return operation(e, at, OPERATIONS[op], operands, result, usual)


def _tree(e: Elaborator, syntax: tree.Syntax, leaves: list[Value]) -> _Branch | _Rigid | Value:
    match tree.bare(syntax):
        case tree.Operator(at, "-", (operand,)):
            return _Branch(at, Op.NEG, [_tree(e, operand, leaves)])
        case tree.Operator(at, "^", (base, exponent)):
            old_versions.check_exponent(e, exponent)
            return _Branch(at, Op.POW, [_tree(e, base, leaves)], _apart(e, exponent))
        case tree.Operator(at, "•", (scalar, vector)):
            apart = _scalar(e, scalar)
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


def _scalar(e: Elaborator, syntax: tree.Syntax) -> Value:
    match tree.bare(syntax):
        case tree.Operator(at, "-", (tree.Number(decimal=False),)):
            e.check_defaults(at, "SMul", "OfNat")
            return e.check(syntax, INT)  # in any other ring it would have the same effect
    return _apart(e, syntax)


def _apart(e: Elaborator, syntax: tree.Syntax) -> Value:
    whole = tree.bare(syntax)
    if isinstance(whole, tree.Number) and not whole.decimal:
        e.check_defaults(syntax.at, "Pow", "SMul", "OfNat")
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


def _lacks(e: Elaborator, node: _Branch, type_: Type) -> bool:
    """Whether the type is sure to have no such operation.

    `ZMod n` has a `%` only as a field, for which Lean must find the `Fact` that n is prime.
    """
    type_ = e.unifier.resolve(type_)
    if node.op is Op.MOD and isinstance(type_, Named) and type_name(type_) == "ZMod":
        return isinstance(type_.args[0], Var) and "Fact" not in e.environment.module.code.text
    return type_name(type_) == "Option"


def _may_lack_operation(e: Elaborator, node: _Branch, type_: Type) -> bool:
    """Whether a leaf would be cast to a type that may not have this operation.

    Lean casts the leaves only if that type has the operation. A semiring has no `-`, so with
    `a b : ℕ`, `(a - b : α)` subtracts in ℕ and casts the result.
    """
    target = reduced(e, e.unifier.resolve(type_))
    is_variable = isinstance(target, TypeVar) and not e.unifier.is_unknown(target)
    # `ZMod n` has a `/` only where n is known to be prime.
    is_variable |= node.op is Op.DIV and isinstance(target, Named) and type_name(target) == "ZMod"
    if node.op in (Op.ADD, Op.MUL) and type_name(e.unifier.head(type_)) in _SEMIRINGS:
        return False
    entry = e.constants.entry(target) if isinstance(target, Named) else None
    if not (is_variable or (entry and (target.free or not prelude.owns(entry.module)))):
        return False
    return any(not e.unifier.could_unify(each.type, type_) for each in _leaves(node))


def _leaves(node: _Branch | _Rigid | Value) -> list[Value]:
    pending = [node]
    for each in pending:
        pending += each.operands if isinstance(each, _Branch) else ()
    return [each for each in pending if isinstance(each, Value)]


def _uncast(e: Elaborator, node: _Branch | _Rigid | Value) -> Value:
    """Elaborates a tree with no casts: each operator takes its type from its own operands."""
    if not isinstance(node, _Branch):
        return node.value if isinstance(node, _Rigid) else node
    operands = [_uncast(e, each) for each in node.operands]
    if node.op is Op.MUL and all(matrices.is_matrix(e, each.type) for each in operands):
        return matrices.product(e, node.at, *operands)
    if not e.unifier.unify(operands[0].type, operands[-1].type):
        sides = " and ".join(str(e.unifier.resolve(each.type)) for each in operands)
        raise mismatch(f"`{node.op}` is applied to terms in {sides}", node.at)
    return _cast(e, _Branch(node.at, node.op, [*operands], node.apart), operands[0].type)


def _cast(e: Elaborator, node: _Branch | _Rigid | Value, type_: Type) -> Value:
    if isinstance(node, Value):
        return coerce(e, node, type_)
    if isinstance(node, _Rigid):
        if not e.unifier.unify(node.value.type, type_):
            raise Unreadable("untyped function", "a cast needs the function's type", node.value.at)
        return node.value
    if len(node.operands) == 2 and _lacks(e, node, type_):
        # Each operand is then a tree of its own, and the result is cast.
        left, right = (_cast(e, each, _largest(e, _leaves(each), None)) for each in node.operands)
        if not e.unifier.unify(left.type, right.type) or e.unifier.is_unknown(left.type):
            raise mismatch(f"`{node.op}` is used for a term in {e.unifier.resolve(type_)}", node.at)
        result = operate(e, node.at, node.op, [left, right], left.type)
        if not e.unifier.could_unify(result.type, type_):
            e.reliance.add({OPERATIONS[node.op]}, [type_])
        return coerce(e, result, type_)
    if len(node.operands) == 2 and _may_lack_operation(e, node, type_):
        name = OPERATIONS[node.op]
        if not is_sure_to_have(e, node.at, name, e.unifier.resolve(type_)):
            message = f"Lean casts after `{node.op}` unless {e.unifier.resolve(type_)} has it"
            raise Doubt(f"{name} before a cast", message, node.at)
    operands = [_cast(e, operand, type_) for operand in node.operands]
    if node.apart:
        operands.insert(1 if node.op is Op.POW else 0, node.apart)
    if node.op is Op.NEG:
        e.untyped.append((Untyped.NEGATION, type_, node.at))
    # Nothing is cast between a `def` and the type that it stands for, so the operands keep theirs.
    subject = operands[node.op is Op.SMUL].type
    return operate(
        e, node.at, node.op, operands, type_ if e.unifier.is_unknown(subject) else subject
    )
