"""Operators outside arithmetic: logic, types, sets and order."""

from __future__ import annotations

from typing import TYPE_CHECKING

from checker.lean.elaborate import (
    actions,
    answers,
    arithmetic,
    binders,
    library,
    matrices,
    proof_types,
    proofs,
    sequences,
    substructures,
)
from checker.lean.elaborate.calls import call, call_library
from checker.lean.elaborate.coercions import arrow, cast, sets_as_predicates
from checker.lean.elaborate.instances import search, standard
from checker.lean.elaborate.instances.needs import OPERATIONS
from checker.lean.elaborate.instances.operations import choose, method, operation
from checker.lean.elaborate.values import Meaning, Value
from checker.lean.errors import Unreadable, mismatch
from checker.lean.project.conventions import ANSWER
from checker.lean.syntax import tree
from checker.lean.syntax.notation import unknown_notation
from checker.logic import build
from checker.logic.names import HYGIENE_MARK
from checker.logic.operations import Operation
from checker.logic.terms import Op, Term
from checker.logic.types import (
    ENNREAL,
    INT,
    NAT,
    PROP,
    RAT,
    Fun,
    Named,
    Prod,
    Type,
    TypeVar,
    type_name,
)

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_CONNECTIVES = {"∧": Op.AND, "∨": Op.OR, "↔": Op.IFF, "¬": Op.NOT}
_CONSTANTS = {
    "|": "abs",
    "∣": "Dvd.dvd",
    "⊔": "Max.max",
    "⊓": "Min.min",
    "&&": "Bool.and",
    "||": "Bool.or",
    "^^": "Bool.xor",
    "!": "Bool.not",
    "∆": "symmDiff",
    "⁺": "posPart",
    "⁻": "negPart",
}
# Operators on sets, by their names under the type of set.
_ON_SETS = {"∩": "inter", "∪": "union", "\\": "sdiff", "ᶜ": "compl", "∅": "empty"}
_INCLUSIONS = {"⊆": "Subset", "⊂": "SSubset", "⊇": "Subset", "⊃": "SSubset"}
_CLASSES = {
    "inter": "Inter",
    "union": "Union",
    "sdiff": "SDiff",
    "compl": "Compl",
    "empty": "EmptyCollection",
    "Subset": "Subset",
    "SSubset": "SSubset",
    "insert": "Insert",
    "singleton": "Singleton",
    "Mem": "Membership",
}
_RENAMED = {
    **{f"{name}.sdiff": f"{name}.diff" for name in ("Set", "List")},
    **{f"{name}.prod": f"{name}.product" for name in ("Finset", "List", "Multiset")},
    "List.empty": "List.nil",
    "Multiset.empty": "Multiset.zero",
    "Multiset.insert": "Multiset.cons",
}
_BALLS = {"Metric.ball": "<", "Metric.closedBall": "≤", "Metric.sphere": "="}
_CASTS = {"Nat.cast": NAT, "Int.cast": INT, "Rat.cast": RAT}


def elaborate(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Meaning:
    at, symbol, operands = syntax.at, syntax.symbol, syntax.operands
    if symbol in arithmetic.RELATIONS:
        with e.apart():
            return arithmetic.relation(e, syntax)
    if symbol in arithmetic.OPERATORS:
        return arithmetic.expression(e, syntax, expected)
    if symbol in _CONNECTIVES:
        return primitive(at, _CONNECTIVES[symbol], PROP, *map(e.proposition, operands))
    if form := actions.FORMS.get(symbol) or sequences.FORMS.get(symbol):
        return form(e, syntax, expected)
    if symbol == ANSWER:
        return answers.elaborate(e, syntax, expected)
    if symbol == "▸":
        return proofs.rewritten(e, syntax, expected)
    if symbol in _BALLS:
        return _ball(e, syntax, expected)
    if symbol == "type_of%" and e.header.is_proof(operands[0]):
        return proof_types.stated(e, operands[0])
    if symbol == "type_of%":
        return e.unifier.resolve(e.value(operands[0]).type)
    if symbol == "→":
        return binders.arrow(e, at, *operands)
    if symbol == "⧸":
        return substructures.quotient(e, syntax)
    if symbol == "×":
        match operands[0]:
            case tree.Parentheses(_, tree.Ascription(_, tree.Name(_, name, origin), stated)):
                binder = tree.Binder(at, tree.marked(name, origin), stated)
                return e.meaning(tree.Binding(at, "Σ", binder, operands[1]))
        return Prod(*map(e.type, operands))
    if symbol in "↑⇑↥":
        return arrow(e, at, symbol, operands[0], expected)
    if symbol in ("∈", "∉"):
        return _membership(e, syntax)
    if symbol in ("=ᵐ[", "≤ᵐ["):
        return _almost_everywhere(e, syntax)
    if symbol == "WithLp.toLp":
        return matrices.to_lp(e, syntax, expected)
    if symbol in _CONSTANTS:
        return call_library(e, at, _CONSTANTS[symbol], *operands, expected=expected)
    return _generic(e, syntax, e.value_type(expected))


def primitive(at: int, op: Op, type_: Type, *operands: Value) -> Value:
    return Value(at, type_, lambda: build.prim(op, *[each.build() for each in operands]))


def _ball(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Meaning:
    """A ball or sphere, unfolded to `{y | dist y x < r}` or the like, to get its type's `dist`."""
    at, (centre, radius), point = syntax.at, syntax.operands, f"y{HYGIENE_MARK}{syntax.at}"
    distance = tree.call(at, "Dist.dist", tree.Name(at, point), centre)
    real = tree.Ascription(at, radius, tree.Constant(at, "Real"))
    inside = tree.Operator(at, _BALLS[syntax.symbol], (distance, real))
    predicate = tree.Binding(at, "fun", tree.Binder(at, point), inside)
    return call_library(e, at, "setOf", predicate, expected=expected)


def _generic(e: Elaborator, syntax: tree.Operator, type_: Type) -> Meaning:
    """Operators whose operands and result share a type that may be found only later."""
    at, symbol, operands = syntax.at, syntax.symbol, syntax.operands
    if symbol == "∞" and type_name(e.unifier.head(type_)) == "WithTop":  # the order of `ContDiff`
        return call_library(e, at, "WithTop.some", tree.Operator(at, "⊤", ()), expected=type_)
    if symbol == "∞":
        return Value.of(at, build.extreme(Op.TOP, ENNREAL))
    if symbol in "⊤⊥":
        op = Op.TOP if symbol == "⊤" else Op.BOT

        def extreme() -> Term:
            target = e.unifier.finished(type_, at)
            own = standard.term(e, at, Operation(OPERATIONS[op], type_))
            return own or build.extreme(op, target)

        return operation(e, at, OPERATIONS[op], (), type_, extreme)
    if symbol == "⁻¹":
        operand = e.check(operands[0], type_)
        return arithmetic.operate(e, at, Op.INV, [Value(at, type_, operand.build)], type_)
    if symbol in _CASTS:
        return cast(e, at, e.check(operands[0], _CASTS[symbol]), type_)
    if symbol == "volume":
        measure = library.named(at, library.MEASURE, e.unifier.new_type())
        e.unifier.unify(measure, type_)
        return search.awaited(e, at, measure)
    if symbol in _ON_SETS:
        return _on_sets(
            e, at, _ON_SETS[symbol], type_, type_, [e.check(each, type_) for each in operands]
        )
    if symbol in _INCLUSIONS:
        sets = e.unifier.new_type()
        sides = [e.check(each, sets) for each in operands]
        return _on_sets(
            e, at, _INCLUSIONS[symbol], sets, PROP, sides[:: -1 if symbol in "⊇⊃" else 1]
        )
    if symbol in ("insert", "singleton"):
        member = _member(e, operands[0], type_, _CLASSES[symbol])
        return _on_sets(
            e, at, symbol, type_, type_, [member, *(e.check(each, type_) for each in operands[1:])]
        )
    if symbol == "×ˢ":
        return _product(e, at, [e.value(each) for each in operands], type_)
    raise unknown_notation(symbol, at)


def _on_sets(
    e: Elaborator, at: int, name: str, sets: Type, result: Type, operands: list[Value]
) -> Value:
    def make() -> Term:
        type_ = e.unifier.finished(sets, at)
        full_name = f"{type_name(type_)}.{name}"
        constant = library.find(_RENAMED.get(full_name, full_name))
        if not constant:
            if found := standard.boolean(e, at, name, sets, *(v.build() for v in operands)):
                return found
            raise library.unknown(full_name, at)
        # `List.Mem` takes the member first, and `Set.Mem` the set.
        first = next((each.type for each in constant.parameters if each.explicit), None)
        is_reversed = name == "Mem" and isinstance(first, TypeVar)
        with e.settled():
            value = call(e, at, constant, operands[:: -1 if is_reversed else 1], expected=result)
        if isinstance(value, Type) or not e.unifier.unify(value.type, result):
            raise library.unknown(full_name, at)
        return value.build()

    return operation(e, at, _CLASSES[name], operands, result, make, (sets,))


def _member(e: Elaborator, syntax: tree.Syntax, sets: Type, class_: str = "Membership") -> Value:
    """The `a` of `a ∈ s`. It is elaborated alone and never cast, so its type must unify with that
    of the set's elements."""
    agreed = [member := e.value(syntax)]

    def agree() -> Value:
        container = e.unifier.head(sets)
        if own := choose(e, syntax.at, class_, [e.unifier.resolve(sets)]):
            operands: list[Meaning] = [member]
            if class_ != "Singleton":
                operands.insert(class_ == "Insert", e.hole(syntax.at, sets))
            wanted = method(e, own).parameters[-2 if class_ == "Insert" else -1].type
            if not wanted.free and not e.unifier.unify(member.type, wanted):
                raise mismatch(f"{container} is asked for a member of another type", syntax.at)
            result = PROP if class_ == "Membership" else sets
            call(e, syntax.at, method(e, own), operands, expected=result)
        elif not isinstance(container, Named) or not container.args:
            raise Unreadable("membership", f"no `∈` is known for {container}", syntax.at)
        elif same := sets_as_predicates(e, member, library.element(container)):
            agreed[:] = [same]
        else:
            found = e.unifier.resolve(member.type)
            raise mismatch(f"{container} is asked for a member in {found}", syntax.at)
        return member

    e.when(syntax.at, lambda: not e.unifier.is_unknown(sets), agree, member.type)
    return agreed[0]


def _membership(e: Elaborator, syntax: tree.Operator) -> Value:
    container = e.value(syntax.operands[1])
    member = _member(e, syntax.operands[0], container.type)
    inside = _on_sets(e, syntax.at, "Mem", container.type, PROP, [container, member])
    return inside if syntax.symbol == "∈" else primitive(syntax.at, Op.NOT, PROP, inside)


def _product(e: Elaborator, at: int, sides: list[Value], expected: Type) -> Meaning:
    def kind() -> str:
        types = [*(side.type for side in sides), expected]
        return next(filter(None, (type_name(e.unifier.head(each)) for each in types)), "")

    def run() -> Value:
        name = f"{kind()}.prod"
        return call_library(e, at, _RENAMED.get(name, name), *sides, expected=expected)

    return e.when(at, lambda: bool(kind()), run, expected)


def _almost_everywhere(e: Elaborator, syntax: tree.Operator) -> Value:
    at, (left, measure, right) = syntax.at, syntax.operands
    point = e.unifier.new_type()
    space = e.check(measure, library.named(at, library.MEASURE, point))
    type_ = Fun(point, e.unifier.new_type())
    sides = [e.check(side, type_) for side in (left, right)]
    op = Op.EQ if syntax.symbol[0] == "=" else Op.LE
    var = binders.variable(e, at, "x", point)

    def compare() -> Term:
        return build.prim(op, *(build.apply(side.build(), var.build()) for side in sides))

    holds = binders.function(var, Value(at, PROP, compare))
    return call_library(e, at, "MeasureTheory.Measure.almostEverywhere", space, holds)
