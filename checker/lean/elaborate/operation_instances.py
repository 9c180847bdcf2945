"""An instance of a class such as `Add` or `Lattice`, read as a definition of one operation."""

from __future__ import annotations

from dataclasses import replace

from checker.lean.elaborate import library
from checker.lean.elaborate.definitions import define
from checker.lean.elaborate.elaborator import Elaborator
from checker.lean.elaborate.instances import inherited
from checker.lean.elaborate.instances.operations import OPERANDS
from checker.lean.elaborate.values import SORT, Constant
from checker.lean.errors import Doubt
from checker.lean.project.classes import COERCIONS, TO_FUNCTIONS, class_of
from checker.lean.syntax import declarations, tree
from checker.library.mathlib.algebra import CLASSES
from checker.library.specialise import variable_name
from checker.logic import build
from checker.logic.names import HYGIENE_MARK
from checker.logic.operations import Operation
from checker.logic.types import NAT, PROP, Type, function_type

# The type of each class's operation. A digit is an argument of the class, and P is `Prop`.
_SIGNATURES = {
    class_: signature
    for signature, classes in {
        "0": "Zero One OfNat Top Bot EmptyCollection",
        "00": "Neg Inv Compl HasCompl",
        "000": "Add Sub Mul Div Mod Max Min Union Inter SDiff Append",
        "00P": "LE LT Dvd HasSubset HasSSubset",
        "012": "HAdd HSub HMul HDiv HMod HPow HSMul HAppend FunLike DFunLike GetElem",
        "011": "SMul Insert",
        "010": "Pow",
        "01": " ".join((*COERCIONS, "CoeFun", "Singleton")),
        "10P": "Membership",
    }.items()
    for class_ in classes.split()
}


def operation(e: Elaborator, wanted: Operation | None) -> Constant:
    """In `wanted`, `SORT` stands for the instance's own type."""
    class_, parser = class_of(e.environment), e.environment.parser()
    signature = declarations.signature(parser)
    body = declarations.definition_body(parser)
    stated = signature.type and tree.bare(signature.type)
    name = class_ if isinstance(class_, str) else class_.name
    marks = _SIGNATURES.get(class_, "") if isinstance(class_, str) else ""
    is_inherited = wanted and (
        not marks or (class_ in CLASSES and not _is_spelled_out(class_, body))
    )
    if not marks and not wanted:
        raise Doubt("project instance", "an instance of this class is not supported", body.at)
    if not isinstance(stated, tree.Apply) or not isinstance(stated.function, tree.Name):
        raise Doubt(f"project instance {name}", "the instance has an unusual type", body.at)
    if is_inherited and len(stated.arguments) != 1:
        raise Doubt(f"project instance {name}", "the instance is about several types", body.at)
    with e.settled():
        for binder in signature.binders:
            e.header.declare(binder)
        types = [_type(e, stated, mark) for mark in ("0" if is_inherited else marks)]
        numeral = stated.arguments[-1] if class_ == "OfNat" else None
        if numeral:
            e.check(numeral, NAT)
    e.header.is_open = False
    suffix = str(numeral.value) if isinstance(numeral, tree.Number) else ""
    if wanted and is_inherited:
        subject = e.unifier.resolve(types[0])
        wanted = wanted.mapped(lambda each: subject if each is SORT else each)
        function = inherited.function(e, body, class_, wanted)
        types = [*wanted.domains, wanted.result]
        suffix = "" if marks else f".{variable_name(wanted)}"
    else:
        with e.settled():
            field = _only_field(str(class_), body)
            if class_ == "GetElem":
                field = _where_valid(e, stated, field, types)
                types[-1] = library.named(body.at, "Option", types[-1])
            value = e.check(field, _curried(types))
        function = value.build()
    # The operands become parameters, so that a use prints as a call of them.
    count = 1 if class_ in TO_FUNCTIONS else len(types) - 1
    for each, domain in zip(OPERANDS, types[:count], strict=False):
        function = build.reduced(function, e.header.add_parameter(each, e.unifier.resolve(domain)))
    return define(e, function, e.unifier.resolve(_curried(types[count:])), types, suffix)


def _where_valid(
    e: Elaborator, class_: tree.Apply, field: tree.Syntax, types: list[Type]
) -> tree.Syntax:
    """`xs[i]?`, which Lean makes of `getElem xs i h`: `none` where the index is not valid."""
    at, binders = field.at, list[tree.Binder]()
    while len(binders) < 3:
        field = tree.bare(field)
        if not isinstance(field, tree.Binding) or field.symbol != "fun" or field.binder.pattern:
            raise Doubt("project instance GetElem", "`getElem` does not name its arguments", at)
        name = field.binder.name
        hidden = f"x{HYGIENE_MARK}{len(binders)}"
        binders.append(replace(field.binder, name=hidden if name == "_" else name))
        field = field.body
    *operands, proof = binders
    valid = e.check(class_.arguments[-1], _curried([*types[:2], PROP]))
    names = tuple(tree.Name(at, each.name) for each in operands)
    some = tree.call(at, "Option.some", tree.Ascription(at, field, tree.embedded(at, types[2])))
    condition = tree.Apply(at, tree.embedded(at, valid), names)
    choice = tree.If(at, condition, some, tree.Constant(at, "Option.none"), proof.name)
    return tree.bind("fun", tuple(operands), choice)


def _curried(types: list[Type]) -> Type:
    return function_type(types[:-1], types[-1])


def _is_spelled_out(class_: object, body: tree.Syntax) -> bool:
    whole = tree.bare(body)
    head = whole.function if isinstance(whole, tree.Apply) else whole
    return isinstance(head, tree.Name) and head.text == f"{class_}.mk"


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
