"""Which operations a constant asks of the types that it is used at."""

from __future__ import annotations

import re
from collections.abc import Collection

from checker.lean.elaborate.identity import IdentityDict
from checker.lean.elaborate.values import carries_data
from checker.lean.project.classes import operation_of, provides
from checker.library.constants import is_analytic
from checker.library.mathlib.dictionaries import METHODS
from checker.logic.binding import walk
from checker.logic.definitions import Definition, Origin, TypeConstant
from checker.logic.node import Node
from checker.logic.statement import definition_roots, is_unread
from checker.logic.terms import Bind, Binding, Call, Lit, Op, Prim
from checker.logic.types import (
    Fun,
    Named,
    Number,
    Type,
    TypeVar,
)

OPERATIONS = {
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
    Op.MAX: "Max",
    Op.MIN: "Min",
    Op.TOP: "Top",
    Op.BOT: "Bot",
    Op.CAST: "Coe",
    Op.RISING: "Mul",
    Op.FLOOR: "LE",
    Op.SAME_ATOM: "MeasurableSpace",
}
_OF_BIG_OPERATORS = {
    Binding.SUM: "Add",
    Binding.PRODUCT: "Mul",
    Binding.GREATEST: "LE SupSet",
    Binding.LEAST: "LE SupSet",
}
# The other operations of a class, such as the `^` of a monoid, are determined by these.
_OF_UNREAD = {*OPERATIONS.values(), "OfNat", "another"} - {"Pow", "SMul"}
ABOUT_MEASURES = re.compile("Measur|Borel|ProbabilityTheory")

Needs = dict[Node, frozenset[str]]  # of each type variable of a definition


def needs(definition: Definition | TypeConstant, known: IdentityDict[Needs]) -> Needs:
    """The operations that a definition asks of each of its type variables, at any depth.

    A constant of Mathlib's may also ask a number type for structure that we take for granted, as
    an integral asks ℝ for its norm. No class that we know provides "another" operation.
    """
    if definition in known:
        return known[definition]
    group = definition.cycle.members if definition.cycle else (definition,)
    known.update((each, {}) for each in group)
    while True:
        before = [known[each] for each in group]
        known.update([(each, _needs(each, known)) for each in group])
        if not definition.cycle or before == [known[each] for each in group]:
            return known[definition]


def _needs(definition: Definition | TypeConstant, known: IdentityDict[Needs]) -> Needs:
    found: dict[Node, set[str]] = {v: set() for v in definition.variables if isinstance(v, TypeVar)}
    is_library = definition.origin is Origin.LIBRARY

    def note(node: Node, operations: Collection[str]) -> None:
        for var in node.free & found.keys():
            found[var].update(operations)

    for node in walk(*definition_roots(definition)):
        if isinstance(node, Prim) and node.op in OPERATIONS:
            for type_ in (node.type, *(arg.type for arg in node.args)):
                note(_result(type_), {OPERATIONS[node.op]})
        elif isinstance(node, Bind) and node.kind in _OF_BIG_OPERATORS:
            note(_result(node.type), {*_OF_BIG_OPERATORS[node.kind].split(), "OfNat"})
        elif isinstance(node, Lit):
            note(_result(node.type), {"OfNat"})
        elif isinstance(node, Call | Named):
            inner = node.definition.at(node.args)
            for var, operations in needs(node.definition, known).items():
                note(inner.get(var, var), operations)
        elif is_library and not definition.location and isinstance(node, Number):
            found.setdefault(node, {"another"})
    if isinstance(definition, Definition) and is_unread(definition):  # it may use all it is given
        for node in definition_roots(definition):
            if isinstance(node, Call) and carries_data(node):
                note(node, provides(node.definition.name) & _OF_UNREAD)
    if is_library:
        own = {operation_of(definition.name.rpartition(".")[0])} - {"", *METHODS}
        own |= {"MeasurableSpace"} if ABOUT_MEASURES.search(definition.name) else set()
        own |= {"another", "LE"} if is_analytic(definition) else set()  # a topology or a norm
        for var in definition.variables:
            note(var, own if isinstance(var, TypeVar) else ())
    return {var: frozenset(each) for var, each in found.items()}


def _result(type_: Type) -> Type:
    while isinstance(type_, Fun):
        type_ = type_.codomain
    return type_
