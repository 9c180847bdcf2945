"""One operation of a project's instance of a class such as `LinearOrder`, read from its value.

As in Lean, an operation that has no field comes from the values that the record extends, then from
an instance that the type has already, and last from its default, which the laws leave no choice in.
"""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.lean.elaborate import calls
from checker.lean.elaborate.instances import hierarchy, operations, standard
from checker.lean.elaborate.values import Value
from checker.lean.errors import Doubt, Unreadable
from checker.lean.project.classes import Class, class_of, parent_classes, resolved_class
from checker.lean.project.outline import Entry
from checker.lean.syntax import tree
from checker.library import specialise
from checker.library.derived import definition_of, source
from checker.library.mathlib.algebra import CLASSES, lineage
from checker.logic import build
from checker.logic.binding import fresh, substitute
from checker.logic.names import HYGIENE_MARK, short_name
from checker.logic.operations import Operation
from checker.logic.terms import Term
from checker.logic.types import Fun, TypeVar

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_FIELDS = {"Max": ("sup", "max"), "Min": ("inf", "min"), "NatCast": ("natCast",)}
_FIELDS |= {"IntCast": ("intCast",), "LE": ("le",), "LT": ("lt",)}
_PARENT = re.compile(r"to(?!Decidable)([A-Z]\w*)")
_MAKERS = {"ltOfOrd": "LT", "leOfOrd": "LE", "maxOfLe": "Max", "minOfLe": "Min"}
_LIFT = re.compile(r"(?:(?:Preorder|PartialOrder|LinearOrder)\.)?lift(?:WithOrd)?'?")
_GENERIC = TypeVar(f"α{HYGIENE_MARK}")


def function(e: Elaborator, value: tree.Syntax, class_: Class, operation: Operation) -> Term:
    """The operation as a function, from an instance's `value`. Its subject is the instance's type,
    with aliases kept."""
    found = _stated(e, value, class_, operation) or _by_law(e, value, class_, operation)
    if not found:
        raise _unclear(class_, operation, value.at)
    return found


def _stated(e: Elaborator, value: tree.Syntax, class_: Class, wanted: Operation) -> Term | None:
    """The operation as the value gives it. None if the value leaves it to the class's default."""
    at, whole = value.at, tree.bare(value)
    head = whole.function if isinstance(whole, tree.Apply) else whole
    arguments = whole.arguments if isinstance(whole, tree.Apply) else ()
    name = head.text if isinstance(head, tree.Name) else getattr(head, "name", "")
    match whole:
        case tree.Record():
            return _of_record(e, whole, class_, wanted)
        case tree.Ascription(_, inner, stated) if stated:
            return _stated(e, inner, class_, _at(e, stated, wanted))
        case tree.Sequence(_, "⟨", (only,)) if class_ == source(wanted):
            return _checked(e, only, wanted)
        case tree.Sequence(_, "⟨", (_,)) if class_ in ("OrderTop", "OrderBot"):
            return _existing(e, at, wanted)
    if name == "inferInstance" and not arguments:
        return _as_function(e, at, wanted)
    if name == "inferInstanceAs" and len(arguments) == 1:
        return _as_function(e, at, _at(e, arguments[0], wanted))
    if entry := definition(e, head):
        return _of_definition(e, whole, entry, wanted)
    if name == "CompleteDistribLattice.ofMinimalAxioms" and len(arguments) == 1:
        return _stated(e, arguments[0], "CompleteLattice", wanted)
    if name in _MAKERS and class_ == _MAKERS[name] and not arguments:
        return _checked(e, tree.Constant(at, f"{name}.operation"), wanted)
    if (
        _LIFT.fullmatch(name)
        and arguments
        and class_ in ("Preorder", "PartialOrder", "LinearOrder")
    ):
        return _lifted(e, arguments[0], wanted) if wanted.name == "LE" else None
    raise _unclear(class_, wanted, at)


def _of_record(e: Elaborator, record: tree.Record, class_: Class, wanted: Operation) -> Term | None:
    fields, key = dict(record.fields), source(wanted)
    if field := next((each for each in _FIELDS.get(key, (key.lower(),)) if each in fields), None):
        return _checked(e, fields[field], wanted)
    sources = [(_class_of(e, record.source), record.source)] if record.source else []
    for name, value in record.fields:
        if name == "__":
            sources.append((_class_of(e, value), value))
        elif parent := _PARENT.fullmatch(name):
            sources.append((resolved_class(e.environment, parent[1]), value))
    for own, value in sources:
        if any(hierarchy.gives(each, wanted) for each in _library_classes(e, own)):
            return function(e, value, own, wanted)
    is_derived = definition_of(wanted, lineage(*_library_classes(e, class_))) is not None
    if not is_derived:
        return _existing(e, record.at, wanted)
    found: list[Term | None] = []
    e.failure_of(lambda: found.append(standard.declared(e, record.at, wanted)))
    return found[0] if found else None


def _by_law(e: Elaborator, value: tree.Syntax, class_: Class, wanted: Operation) -> Term | None:
    generic = wanted.mapped(lambda each: _GENERIC if each == wanted.subject else each)
    defined = definition_of(generic, lineage(*_library_classes(e, class_)))
    if not defined:
        return None
    bases = {each: fresh("op", each.type) for each in specialise.uses(defined).operations}
    values = {
        var: function(e, value, class_, op.at({_GENERIC: wanted.subject}))
        for op, var in bases.items()
    }
    subject = e.unifier.finished(wanted.subject, value.at)
    return substitute(specialise.Specialiser(bases.get)(defined), {_GENERIC: subject, **values})  # type: ignore[no-any-return]


def _checked(e: Elaborator, syntax: tree.Syntax, wanted: Operation) -> Term:
    with e.settled():
        value = e.check(syntax, wanted.type)
    return value.build()


def _lifted(e: Elaborator, rank: tree.Syntax, wanted: Operation) -> Term:
    """`a ≤ b` is `rank a ≤ rank b`."""
    at, target = rank.at, e.unifier.new_type()
    with e.settled():
        ranking = e.check(rank, Fun(wanted.subject, target))
    order = _as_function(e, at, Operation("LE", target))
    return standard.finished(e, at, wanted).function(
        lambda *sides: build.reduced(
            order, *(build.reduced(ranking.build(), each) for each in sides)
        )
    )


def _existing(e: Elaborator, at: int, wanted: Operation) -> Term | None:
    if operations.has_usual(e, wanted.name, wanted.subject):
        return _as_function(e, at, wanted)
    return standard.declared(e, at, wanted)


def _as_function(e: Elaborator, at: int, wanted: Operation) -> Term:
    plain = standard.finished(e, at, wanted)
    return standard.meaning(e, at, wanted) or plain.function(plain.primitive)


def _at(e: Elaborator, stated: tree.Syntax, wanted: Operation) -> Operation:
    """The operation at the type that a class is applied to."""
    match tree.bare(stated):
        case tree.Apply(_, _, (argument,), ()):
            with e.settled():
                other = e.type(argument)
                if isinstance(tree.bare(argument), tree.Hole):
                    other = wanted.subject
                fits = e.unifier.unify(other, wanted.subject)
            if fits:
                other = e.unifier.resolve(other)
                return wanted.mapped(lambda each: other if each == wanted.subject else each)
    raise _unclear("", wanted, stated.at)


def definition(e: Elaborator, head: tree.Syntax) -> Entry | None:
    if not isinstance(head, tree.Name) or e.header.is_local(
        replace(head, text=head.text.partition(".")[0])
    ):
        return None
    found, fields = e.header.resolve(head)
    entry = found[0].entry if len(found) == 1 and not fields and not found[0].doubt else None
    is_own = entry and entry.name == found[0].name
    return entry if is_own and entry and entry.keyword in ("def", "abbrev", "instance") else None


def _of_definition(e: Elaborator, use: tree.Syntax, entry: Entry, wanted: Operation) -> Term:
    """A definition whose value is an instance, such as `def byRank (rank : α → ℕ) : Preorder α`."""
    at, plain = use.at, standard.finished(e, use.at, wanted)
    constant = e.constants.operation(entry, wanted)
    operands = [fresh(*each) for each in zip("ab", plain.domains, strict=False)]
    values = [Value.of(at, *each) for each in zip(operands, wanted.domains, strict=True)]
    own = constant.parameters[len(constant.parameters) - len(values) :]
    named = dict(zip((each.name for each in own), values, strict=True))
    arguments = use.arguments if isinstance(use, tree.Apply) else ()
    with e.settled():
        given = dict(use.named) if isinstance(use, tree.Apply) else {}
        result = calls.call(e, at, constant, arguments, given | named, wanted.result)
        if not isinstance(result, Value) or not e.unifier.unify(result.type, wanted.result):
            raise _unclear("", wanted, at)
    return build.function(operands, result.build())


def _class_of(e: Elaborator, value: tree.Syntax) -> Class:
    """That of a value which a record extends."""
    whole = tree.bare(value)
    head = whole.function if isinstance(whole, tree.Apply) else whole
    name = head.text if isinstance(head, tree.Name) else ""
    stated = whole.type if isinstance(whole, tree.Ascription) else None
    if name == "inferInstanceAs" and isinstance(whole, tree.Apply):
        stated = whole.arguments[0]
    match stated and tree.bare(stated):
        case tree.Apply(_, tree.Name(_, written)):
            return resolved_class(e.environment, written)
    if entry := definition(e, head):
        return class_of(e.environment.shared.at(entry))
    if "." in name and _LIFT.fullmatch(name):
        return name.partition(".")[0]
    raise Doubt("project instance", "the instance extends a value of an unknown class", value.at)


def _library_classes(e: Elaborator, class_: Class) -> list[str]:
    """The class itself if it is the library's, or else the library's classes that it extends."""
    if isinstance(class_, str):
        if class_ not in CLASSES:
            raise Doubt(f"project instance {class_}", f"the class `{class_}` is not known")
        return [class_]
    parents = parent_classes(e.environment.shared.at(class_))
    return [each for _, parent in parents for each in _library_classes(e, parent)]


def _unclear(class_: Class, wanted: Operation, at: int) -> Unreadable:
    name = short_name(class_.name if isinstance(class_, Entry) else class_) or wanted.name
    message = f"the instance does not spell out its `{source(wanted)}`"
    return Doubt(f"project instance {name}", message, at)
