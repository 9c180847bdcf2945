"""The instances among a theorem's binders, put in the form that the engines do best with."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from checker.lean.elaborate.values import carries_data
from checker.lean.errors import Unreadable
from checker.library import lookup
from checker.library.hierarchy import class_name, shared_operations
from checker.library.mathlib.dictionaries import class_of, equality, invoke, is_equality
from checker.logic import build
from checker.logic.binding import map_parts, substitute, walk
from checker.logic.definitions import Binder, Definition, Hypothesis, Inductive, Origin, Variable
from checker.logic.node import Node
from checker.logic.statement import Statement
from checker.logic.terms import Call, Op, Term, Var
from checker.logic.types import Named, Type, TypeVar


def without_needless_dictionaries(statement: Statement) -> Statement:
    for var in statement.variables:
        if class_ := class_of(var.type):
            statement = _without(statement, var, class_)
    return statement


def _without(statement: Statement, var: Var, class_: str) -> Statement:
    """Replaces a dictionary variable by a hypothesis, if its value does not matter.

    With `[LawfulBEq α]`, `==` can only be equality, so `[BEq α]` becomes `[DecidableEq α]`. If
    nothing uses a dictionary, only its existence is kept.
    """
    assert isinstance(var.type, Named)
    type_ = var.type.args[0]
    laws = [
        each
        for each in statement.hypotheses
        if class_name(each.prop) == "LawfulBEq" and getattr(each.prop, "args", ())[-1:] == (var,)
    ]
    if not laws and any(var in root.free and root != var for root in statement.roots):
        return statement
    if var == statement.conclusion or not isinstance(type_, Type):
        return statement
    stand_in = build.call(lookup("DecidableEq" if laws else class_), type_)
    binders: list[Binder] = []
    for binder in statement.binders:
        if isinstance(binder, Variable) and binder.var == var:
            if binder.explicit and not laws:
                return statement
            binders.append(Hypothesis("", stand_in, instance=True, explicit=False))
        elif binder not in laws:
            binders.append(binder)
    return _with_equality(Statement(tuple(binders), statement.conclusion), var, type_)


def _with_equality(statement: Statement, var: Var, type_: Type) -> Statement:
    @cache
    def change(node: Any) -> Any:
        if node == var:
            return equality(type_)
        return _folded(map_parts(node, change)) if var in node.free else node

    binders = (
        replace(each, var=change(each.var))
        if isinstance(each, Variable)
        else replace(each, prop=change(each.prop))
        for each in statement.binders
    )
    return Statement(tuple(binders), change(statement.conclusion))


def _folded(node: Any) -> Any:
    if not isinstance(node, Call) or node.definition.origin is not Origin.LIBRARY:
        return node
    terms = [each for each in node.args if isinstance(each, Term)]
    if node.definition.name == "BEq.beq":
        return invoke(*terms)
    if node.definition.name.endswith(".instBEq") and all(map(is_equality, terms)):
        assert isinstance(node.type, Named)
        return equality(node.type.args[0])  # type: ignore[arg-type]
    return node


def with_inherited_classes(statement: Statement, opened: Collection[Inductive]) -> Statement:
    """Where a project's class `Foo` extends `Lattice`, `[Foo α]` brings `[Lattice α]` along.
    The `opened` structures have brought their instances already."""
    binders: list[Binder] = []
    for binder in statement.binders:
        class_ = (
            binder.prop if isinstance(binder, Hypothesis) else getattr(binder.var, "type", None)
        )
        is_opened = isinstance(class_, Named) and class_.definition in opened
        for prop in () if is_opened else dict.fromkeys(_inherited(class_)):
            rivals = (
                each.prop for each in (*statement.binders, *binders) if isinstance(each, Hypothesis)
            )
            is_second = any(isinstance(r, Call) and shared_operations(r, prop) for r in rivals)
            if is_second or not isinstance(prop.args[0], TypeVar):
                raise Unreadable("second instance", f"`{prop}` adds a second structure")
            binders.append(Hypothesis("", prop, instance=True, structural=True, explicit=False))
        binders.append(binder)
    assumed = {each.prop for each in binders if isinstance(each, Hypothesis)}
    for node in walk(*statement.roots):
        if any(prop.free and prop not in assumed for prop in _inherited(node)):
            raise Unreadable("inner instance", f"`{node}` is a structure inside a formula")
    return replace(statement, binders=tuple(binders))


def _inherited(class_: Node | None) -> Iterator[Call]:
    if not isinstance(class_, Call | Named) or class_.definition.origin is Origin.LIBRARY:
        return
    definition, parts = class_.definition, list[Node]()
    if not any(isinstance(each, TypeVar) for each in definition.variables):
        return
    if isinstance(definition, Definition) and not definition.cycle:
        parts += build.operands(Op.AND, definition.body)
    elif isinstance(definition, Inductive) and definition.is_structure and not definition.cycle:
        [constructor] = definition.constructors
        proofs = (each for each in constructor.binders if isinstance(each, Hypothesis))
        parts += (each.prop for each in proofs if each.name.startswith("to"))
        parts += (each.type for each in constructor.fields if each.name.startswith("to"))
    for part in (substitute(each, definition.at(class_.args)) for each in parts):
        yield from [part] if isinstance(part, Call) and carries_data(part) else _inherited(part)
