"""The operations that a generic definition is given at each use.

`def double [Add α] (a : α)` has `+` as a hidden parameter. At `double (x : T)` this module finds
the `+` of `T` as a function, from a project's instance or from the library.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from checker.lean.elaborate import calls, library, subtypes
from checker.lean.elaborate.instances import operations, search
from checker.lean.elaborate.instances.goals import reduced
from checker.lean.elaborate.unifier import is_meta
from checker.lean.elaborate.values import Alias, Value
from checker.lean.errors import Doubt, Unreadable
from checker.lean.project.classes import derived_classes
from checker.library import specialise
from checker.library.mathlib.algebra import lineage
from checker.logic import build
from checker.logic.binding import fresh, walk
from checker.logic.definitions import Definition, Origin
from checker.logic.node import Node
from checker.logic.operations import PRIMITIVES, Operation, applied, is_substructure
from checker.logic.statement import Statement, definition_roots, is_unread, project_definitions
from checker.logic.terms import Call, Lit, Term
from checker.logic.types import (
    INT,
    NAT,
    PROP,
    Fun,
    Named,
    Prod,
    Type,
    TypeVar,
    signature,
    type_name,
)

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_DEEPEST_NESTING = 4  # of types that each need operations


def meaning(e: Elaborator, at: int, operation: Operation) -> Term | None:
    """The operation as a function. None if it is just the core's primitive, as `+` on ℕ is."""
    operation = operation.mapped(e.unifier.resolve)
    found = declared(e, at, operation) or usual(e, at, operation)
    if not found and _left_open(finished(e, at, operation)):
        raise _unknown(operation.name, operation.subject, at)
    return found


def declared(e: Elaborator, at: int, operation: Operation) -> Term | None:
    """The operation as an instance of the project's gives it, if one does."""
    if not e.reliance.instances_for(operation.name) and not e.reliance.may_assume:
        return None
    plain = finished(e, at, operation)
    operands = [fresh(*each) for each in zip("ab", plain.domains, strict=False)]
    values = [Value.of(at, *each) for each in zip(operands, operation.domains, strict=True)]
    about: list[Type | Term] = [*operation.domains] or [operation.subject]
    if operation.name == "Coe":
        about.insert(0, operation.subject)
    elif operation.name == "OfNat":
        about.append(Lit(operation.detail, NAT))  # type: ignore[arg-type]
    found = operations.by_instance(e, at, operation.name, values, operation.result, about, True)
    return found and build.function(operands, found)


def usual(e: Elaborator, at: int, operation: Operation) -> Term | None:
    """The operation as Lean or Mathlib gives it, perhaps from the instances of the type's parts.
    None if it is the primitive."""
    subject = reduced(e, e.unifier.resolve(operation.subject))
    assert isinstance(subject, Type)
    operation = operation.mapped(lambda each: subject if each == operation.subject else each)
    plain = finished(e, at, operation)
    if isinstance(subject, Named) and isinstance(subject.definition, Alias):
        return _of_carrier(e, at, operation, subject)
    if parts := operation.parts():
        functions = [meaning(e, at, each) for each in parts]
        is_spelled = plain.name == "Compl" or is_substructure(plain.subject)
        return plain.pointwise(functions) if any(functions) or is_spelled else None
    if not isinstance(subject, Named) or subject.definition.origin is not Origin.LIBRARY:
        return None
    if type_name(subject) == "Subtype":
        return subtypes.lifted(plain)
    is_lifted = plain.name in PRIMITIVES and PRIMITIVES[plain.name][0] in subject.definition.lifted
    return None if is_lifted or specialise.is_own(plain) else _of_library(e, at, operation, plain)


def term(e: Elaborator, at: int, operation: Operation, *operands: Term) -> Term | None:
    """`usual`, at these operands."""
    function = usual(e, at, operation)
    return function and applied(function, *operands)


def finished(e: Elaborator, at: int, operation: Operation) -> Operation:
    return operation.mapped(lambda each: e.unifier.finished(each, at))


def _of_carrier(e: Elaborator, at: int, operation: Operation, alias: Named) -> Term | None:
    """A `def` that derives a class has the instance that its value had there."""
    carrier, entry = build.carrier(alias), e.constants.entry(alias)
    inner = operation.mapped(lambda each: carrier if each == alias else each)
    if entry and derived_classes(entry) and not carrier.free:
        there = e.constants.elaborator(entry)
        found = meaning(there, at, inner)
        there.reliance.check_noted()
        return found
    e.reliance.add({operation.name}, [carrier])
    return usual(e, at, inner)


def _of_library(e: Elaborator, at: int, operation: Operation, plain: Operation) -> Term | None:
    """The library names an operation after its type, as in `List.le` and `Equiv.mul`."""
    owner, field, extra = type_name(operation.subject), specialise.variable_name(operation), []
    constant = library.operation(_lexical(e, operation.subject), field)
    if field == "pow" and operation.detail == INT:
        constant = library.operation(owner, "zpow")
    constant = constant or library.operation(owner, field)
    if operation.name == "OfNat" and (field == "ofNat" or not constant):
        constant, extra = library.operation(owner, "ofNat"), [Lit(operation.detail, NAT)]  # type: ignore[arg-type]
    elif operation.name == "Coe":
        fields = {NAT: ("natCast", "ofNat"), INT: ("intCast",)}.get(operation.detail, ())  # type: ignore[arg-type]
        constant = next(filter(None, (library.operation(owner, each) for each in fields)), None)
    if not constant:
        return None
    operands = [fresh(*each) for each in zip("ab", plain.domains, strict=False)]
    values = [Value.of(at, *each) for each in zip(operands, operation.domains, strict=True)]
    with e.settled():
        arguments = [*values, *(Value.of(at, each) for each in extra)]
        result = calls.call(e, at, constant, arguments, expected=operation.result)
        if not isinstance(result, Value) or not e.unifier.unify(result.type, operation.result):
            raise _unknown(operation.name, operation.subject, at)
    return build.function(operands, result.build())


def _lexical(e: Elaborator, type_: Type) -> str:
    """Where the order of `Lex (α × β)` or of `Lex (α → β)` is found."""
    inner = type_name(type_) == "Lex" and reduced(e, library.element(type_))
    return "Prod.Lex" if isinstance(inner, Prod) else "Pi.Lex" if isinstance(inner, Fun) else ""


def boolean(e: Elaborator, at: int, name: str, type_: Type, *operands: Term) -> Term | None:
    """`aᶜ` and `a \\ b`, on propositions, on predicates and in any Boolean algebra."""
    if name not in ("compl", "sdiff"):
        return None
    result = signature(e.unifier.finished(type_, at))[1]
    classes = (
        goal.class_
        for goal, _ in search.assumptions(e)
        if goal.args == (result,) and isinstance(goal.class_, str)
    )
    wanted = "Compl" if name == "compl" else "BooleanAlgebra"
    is_known = result == PROP or type_name(result) in ("Bool", "Set") or wanted in lineage(*classes)
    if not is_known:
        return None

    def apply(class_: str, *terms: Term) -> Term:
        operation = Operation(class_, type_)
        return term(e, at, operation, *terms) or finished(e, at, operation).primitive(*terms)

    complement = apply("Compl", operands[-1])
    return complement if name == "compl" else apply("Min", operands[0], complement)


def specialised(
    e: Elaborator, at: int, call: Call, known: Mapping[Node, Node], named: Mapping[Operation, Term]
) -> Term:
    """The call, given the operations that Lean finds at its types. `known` has those types with
    their aliases. An operation in `named` is one that the text passes itself, and takes precedence.
    """
    definition, given = call.definition, dict[Operation, Term]()
    if named:
        uses, entry = specialise.uses_of(definition), e.constants.entries.get(definition)
        is_fixed = any(each.subject in uses.numeric or each in uses.in_types for each in named)
        if is_fixed or not entry or entry.keyword == "class":
            raise Doubt("second instance", f"`{definition.name}` is given a structure", at)
        given = {each: named[each] for each in uses.operations if each in named}
    given |= use(e, at, definition, known, given)
    return specialise.call(call, given) if given else call


def use(
    e: Elaborator,
    at: int,
    definition: specialise.Generic,
    known: Mapping[Node, Node],
    settled: Collection[Operation] = (),
) -> dict[Operation, Term]:
    """The function for each operation that the definition needs. One that a type's invariant needs
    is deferred instead, until `completed`."""
    entry = e.constants.entries.get(definition)
    if entry and entry.keyword == "class" and entry.parents:
        return {}  # its laws may be of operations that its instance is the first to give
    if not any(isinstance(each, TypeVar) for each in definition.variables):
        e.reliance.add_use(definition, known)
        return {}
    _check_unread(e, at, definition, known)
    uses, given = specialise.uses_of(definition), {}
    for type_ in uses.numeric:
        inner = Operation("LE", type_).at(known)
        if _left_open(finished(e, at, inner)):
            raise _unknown(definition.name, e.unifier.resolve(inner.subject), at)
    for operation in uses.operations:
        if operation in settled or operation.subject in uses.numeric or not operation.subject.free:
            continue
        actual = operation.at(known).mapped(e.unifier.resolve)
        if not (function := meaning(e, at, actual)):
            continue
        if isinstance(definition, Definition) and operation not in uses.in_types:
            given[operation] = function
        else:
            _defer(e, at, actual, function)
    scalars = {each.detail for each in uses.operations if each.name == "SMul"}
    e.reliance.add_use(definition, known, passed=set(definition.variables) - uses.numeric - scalars)
    return given


def _check_unread(
    e: Elaborator, at: int, definition: specialise.Generic, known: Mapping[Node, Node]
) -> None:
    """Refuses an unread generic definition at a type such as `def T := ℕ`.

    Two calls of it at equal arguments count as equal, and a call at `T` is stored as one at ℕ. But
    it may use an instance that differs between the two, such as `Repr`.
    """
    types = (e.unifier.resolve(each) for each in known.values() if isinstance(each, Type))
    if definition.origin is Origin.LIBRARY or not _has_def(e, *types):
        return
    for each in (definition, *project_definitions(*definition_roots(definition))):
        if is_unread(each) and any(isinstance(var, TypeVar) for var in each.variables):
            message = f"`{each.name}` cannot be read, and may use any instance of a defined type"
            raise Doubt("unread definition at a defined type", message, at)


def check_inferred(e: Elaborator, at: int, types: Sequence[Type]) -> None:
    """Refuses types that were inferred from a proposition, if one may really be an alias.

    A built proposition has lost its aliases. With `def T := ℕ`, a ℕ in it may be a `T`, which has
    other instances. That is possible only if the declaration has met `T` somewhere.
    """
    inside = walk(*map(e.unifier.resolve, types))
    parts = [each for each in inside if isinstance(each, Type) and not is_meta(each)]
    for met in walk(*map(e.unifier.resolve, e.types_met)) if parts else ():
        alias = reduced(e, met)
        if not (isinstance(alias, Named) and isinstance(alias.definition, Alias)):
            continue
        if any(e.unifier.could_unify(alias, each) for each in parts):
            message = f"a type that only a hypothesis tells may be `{alias.definition.name}`"
            raise Doubt("defined type in a hypothesis", message, at)


def _has_def(e: Elaborator, *types: Type) -> bool:
    """Whether they mention a `def` that stands for a type, and may have instances of its own."""
    named = (each for each in walk(*types) if isinstance(each, Named))
    return any(isinstance(getattr(reduced(e, each), "definition", None), Alias) for each in named)


def _defer(e: Elaborator, at: int, operation: Operation, function: Term) -> None:
    """Records an operation that a type's invariant needs, as `Interval Day` needs the order of
    `Day`.

    Putting it in now would change the type, and break unification with other uses of it. So
    `completed` does that at the end, and the operation must be the same function everywhere.
    """
    plain = finished(e, at, operation)
    if any(map(is_substructure, walk(plain.subject))) and not declared(e, at, operation):
        return  # it follows from the operation on the whole, which the type has asked for too
    known = e.constants.deferred.setdefault(plain, function) if not function.free else function
    if _has_def(e, operation.subject) or not _left_open(plain) or known != function:
        message = f"a type's invariant uses the `{plain.name}` of {operation.subject}"
        raise Doubt(f"project instance {plain.name}", message, at)


def completed(e: Elaborator, statement: Statement) -> Statement:
    """The statement with the deferred operations put in."""
    at = e.environment.entry.command.at

    def supply(later: set[Node], operation: Operation) -> Term | None:
        is_due = not isinstance(operation.subject, TypeVar) and operation.subject not in later
        function = meaning(e, at, operation) if is_due else None
        if function:
            _defer(e, at, operation, function)
        return function

    # `G ⧸ N` gets its operations while it is still as written, and so before G does.
    for _ in range(_DEEPEST_NESTING):
        if not (subjects := {each.subject for each in _open_in(statement)}):
            return statement
        inner = {part for each in subjects for part in walk(each) if part != each}
        statement = specialise.statement(statement, partial(supply, inner))
    for operation in _open_in(statement):
        raise _unknown(operation.name, operation.subject, at)
    return statement


def _open_in(statement: Statement) -> list[Operation]:
    found = specialise.uses(*statement.roots).operations
    return [each for each in found if not isinstance(each.subject, TypeVar)]


def _left_open(operation: Operation) -> bool:
    """Whether the primitive has no meaning at its type, and never will have."""
    uses = specialise.Uses()
    uses.add(operation)
    return any(not isinstance(each.subject, TypeVar) for each in uses.operations)


def _unknown(name: str, type_: Type, at: int) -> Unreadable:
    return Unreadable("operation on this type", f"lemmascope knows no `{name}` on {type_}", at)
