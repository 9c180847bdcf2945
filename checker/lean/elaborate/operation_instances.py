"""An instance of a class with one operation, such as `Add` or `LE`, read as that operation."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import reduce

from checker.lean.elaborate.definitions import define
from checker.lean.elaborate.elaborator import Elaborator
from checker.lean.elaborate.instances.operations import ORDERS
from checker.lean.elaborate.values import Constant
from checker.lean.errors import Doubt
from checker.lean.project.classes import COERCIONS, TO_FUNCTIONS, class_of
from checker.lean.syntax import declarations, tree
from checker.logic import build
from checker.logic.binding import substitute
from checker.logic.names import HYGIENE_MARK
from checker.logic.terms import Bind
from checker.logic.types import NAT, PROP, Fun, Type

_PARENT = re.compile(r"__|to(?!Decidable)[A-Z]")  # a field that holds another instance
_LIFTS = ("Preorder.lift", "PartialOrder.lift", "LinearOrder.lift'")
# The type of each class's operation. A digit is an argument of the class, and P is `Prop`.
_SIGNATURES = {
    class_: signature
    for signature, classes in {
        "0": "Zero One OfNat Top Bot EmptyCollection",
        "00": "Neg Inv Compl HasCompl",
        "000": "Add Sub Mul Div Mod Max Min Union Inter SDiff Append",
        "00P": " ".join(("LE LT Dvd HasSubset HasSSubset", *ORDERS)),
        "012": "HAdd HSub HMul HDiv HMod HPow HSMul HAppend FunLike DFunLike",
        "011": "SMul",
        "010": "Pow",
        "01": " ".join((*COERCIONS, "CoeFun")),
        "10P": "Membership",
    }.items()
    for class_ in classes.split()
}


def operation(e: Elaborator) -> Constant:
    class_, parser = class_of(e.environment), e.environment.parser()
    signature = declarations.signature(parser)
    body = declarations.definition_body(parser)
    stated = signature.type and tree.bare(signature.type)
    if not isinstance(class_, str) or class_ not in _SIGNATURES:
        raise Doubt("project instance", "an instance of this class is not supported", body.at)
    if not isinstance(stated, tree.Apply) or not isinstance(stated.function, tree.Name):
        raise Doubt(f"project instance {class_}", "the instance has an unusual type", body.at)
    with e.settled():
        for binder in signature.binders:
            e.header.declare(binder)
        types = [_type(e, stated, mark) for mark in _SIGNATURES[class_]]
        numeral = stated.arguments[-1] if class_ == "OfNat" else None
        if numeral:
            e.check(numeral, NAT)
    e.header.is_open = False
    type_ = reduce(lambda result, domain: Fun(domain, result), reversed(types))
    with e.settled():
        value = e.check(_order(body) if class_ in ORDERS else _only_field(class_, body), type_)
    function = value.build()
    # The operands become parameters, so that a use prints as a call of them.
    count = 1 if class_ in TO_FUNCTIONS else len(types) - 1
    for name, domain in zip("ab", types[:count], strict=False):
        operand = e.header.add_parameter(name, e.unifier.resolve(domain))
        if isinstance(function, Bind):
            function = substitute(function.body, {function.var: operand})
        else:
            function = build.apply(function, operand)
    result = reduce(lambda result, domain: Fun(domain, result), reversed(types[count:]))
    suffix = str(numeral.value) if isinstance(numeral, tree.Number) else ""
    constant = define(e, function, e.unifier.resolve(result), types, suffix)
    own = len(constant.parameters) - count
    hidden = (replace(each, explicit=False) for each in constant.parameters[:own])
    return replace(constant, parameters=(*hidden, *constant.parameters[own:]))


def _type(e: Elaborator, class_: tree.Apply, mark: str) -> Type:
    if not mark.isdigit():
        return PROP
    if int(mark) >= len(class_.arguments):
        raise Doubt("project instance", "the instance has an unusual type", class_.at)
    argument = tree.bare(class_.arguments[int(mark)])
    is_family = isinstance(argument, tree.Binding) and argument.symbol == "fun"
    return e.type(argument.body if isinstance(argument, tree.Binding) and is_family else argument)


def _only_field(class_: str, body: tree.Syntax) -> tree.Syntax:
    match tree.bare(body):
        case tree.Sequence(_, "⟨", (value, *_)):
            return value
        case tree.Apply(_, tree.Name(_, name), (value,), ()) if name == f"{class_}.mk":
            return value
        case tree.Record(_, fields, None) if len(fields) == 1 or "coe" in dict(fields):
            if fields[0][0] != "__":
                return dict(fields).get("coe", fields[0][1])
    message = "the instance does not spell out its operation"
    raise Doubt(f"project instance {class_}", message, body.at)


def _order(body: tree.Syntax) -> tree.Syntax:
    """The `≤` of an order given by its fields, or lifted along a function."""
    at = body.at
    binders = tuple(tree.Binder(at, name + HYGIENE_MARK) for name in "ab")
    points = tuple(tree.Name(at, each.name) for each in binders)
    match tree.bare(body):
        case tree.Record(_, fields, _) if "le" in dict(fields):
            return dict(fields)["le"]
        case tree.Record(_, fields, None) if not any(_PARENT.match(name) for name, _ in fields):
            return tree.bind("fun", binders, tree.Operator(at, "≤", points))  # the one there is
        case tree.Apply(_, tree.Name(_, name), (rank, *_)) if name in _LIFTS:
            ranks = tuple(tree.Apply(at, rank, (each,)) for each in points)
            return tree.bind("fun", binders, tree.Operator(at, "≤", ranks))
    raise Doubt("project instance LE", "the instance does not spell out its order", at)
