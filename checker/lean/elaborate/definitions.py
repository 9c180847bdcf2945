"""A project's `def`, `abbrev`, and `instance` of one of its own classes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from checker.lean.elaborate import library, local_functions, recursion, unread
from checker.lean.elaborate.calls import call
from checker.lean.elaborate.elaborator import Elaborator
from checker.lean.elaborate.functions import Function, result_type
from checker.lean.elaborate.values import SORT, Alias, Constant, DeclaredType, Parameter, Value
from checker.lean.errors import Doubt, Unreadable, unknown_operation
from checker.lean.project.classes import TO_FUNCTIONS, class_of, gives_meaning, provides
from checker.lean.project.outline import Entry, names_in
from checker.lean.syntax import declarations, tree
from checker.logic import build
from checker.logic.binding import walk
from checker.logic.definitions import Definition, Location, Origin
from checker.logic.errors import IllTyped
from checker.logic.names import as_written, join, short_name
from checker.logic.node import Node
from checker.logic.terms import Bind, Call, Term, Unread, Var
from checker.logic.types import Type, TypeVar

if TYPE_CHECKING:
    from checker.lean.elaborate.constants import Constants

KEYWORDS = ("def", "abbrev", "instance", "irreducible_def", "opaque")


class _Reading:
    """One definition, whose signature has been read."""

    def __init__(self, constants: Constants, entry: Entry) -> None:
        if entry.keyword not in KEYWORDS:
            raise Unreadable("mutual", f"a `mutual` block holds a `{entry.keyword}`")
        self.entry, self.e = entry, constants.elaborator(entry)
        self.parser = self.e.environment.parser()
        name = constants.distinct_name(entry.name)
        signature = declarations.complete_signature(self.parser)
        self.function = Function(self.e, name, entry.command.at, signature)
        self.e.header.is_open = False

    def itself(self) -> Constant:
        """The definition as its own body sees it: section variables are not passed."""
        header = self.e.header
        constant = self.function.constant([*header.auto_bound.values(), *header.own])
        return replace(constant, name=self.entry.name)

    def syntax(self) -> tree.Syntax:
        if self.entry.keyword == "opaque":
            raise Unreadable("opaque", "an `opaque` has no definition to read")
        is_fixpoint = any(each.text.endswith("_fixpoint") for each in self.parser.tokens)
        if is_fixpoint or set(self.entry.command.modifiers) & {"partial", "unsafe"}:
            raise Unreadable("partial def", "a `partial` or `unsafe` definition has no known value")
        return declarations.definition_body(self.parser)

    def body(self, defining: dict[Entry, Constant]) -> Term | Type:
        e, syntax = self.e, self.syntax()
        e.header.defining = defining
        e.local_functions.owner = self.function.name or f"«{self.entry.place()}»"
        e.enter_body()
        with e.settled():
            meaning = self.function.body(syntax)
        return meaning if isinstance(meaning, Type) else meaning.build()

    def unread_body(self, error: Unreadable) -> Term:
        e, function, rest = self.e, self.function, self.parser.tokens[self.parser.index :]
        if not function.is_typed or function.result is SORT:
            raise error
        try:
            unread.take_variables(e, error, declarations.definition_body(self.parser))
        except Unreadable:
            unread.take_variables(e, error, None, [each.text for each in rest])
        unread.take_instances(e)
        e.header.has_tactics |= any(each.text == "by" for each in rest)
        return unread.body(e, error, function.result)


def block_of(entry: Entry) -> list[Entry]:
    """The declarations that are read together with this one. A `mutual` block's theorems are
    included only if there are section variables, which their proofs might take."""
    block = entry.mutual or [entry]
    return [each for each in block if each.is_definition or entry.scope.variables]


def declare(constants: Constants, block: Sequence[Entry]) -> dict[Entry, DeclaredType]:
    """One definition, or those of a `mutual` block. Bodies that cannot be read are left unread."""
    readings = [_Reading(constants, entry) for entry in block]
    try:
        is_recursive = block[0].name and "nonrec" not in block[0].command.modifiers
        defining = {each.entry: each.itself() for each in readings if is_recursive}
        return _finish(readings, [each.body(defining) for each in readings])
    except (Unreadable, IllTyped) as failure:
        if not unread.is_allowed(constants):
            raise
        error = failure if isinstance(failure, Unreadable) else unknown_operation(failure)
    readings = [_Reading(constants, entry) for entry in block]
    try:
        found = _finish(readings, [each.unread_body(error) for each in readings])
    except Unreadable as other:
        raise error from other
    return {entry: replace(each, fault=error.with_traceback(None)) for entry, each in found.items()}


def _finish(readings: list[_Reading], bodies: list[Term | Type]) -> dict[Entry, DeclaredType]:
    if isinstance(bodies[0], Type) and len(bodies) == 1:
        return {readings[0].entry: DeclaredType(_alias(readings[0].e, bodies[0]), {})}
    _share_section_variables([each.e for each in readings])
    equations: recursion.Equations = {}
    constants = []
    for reading, body in zip(readings, bodies, strict=True):
        if isinstance(body, Type):
            raise Unreadable("mutual", "a `mutual` block defines a type")
        e = reading.e
        constant, made = _equation(e, body, e.unifier.resolve(reading.function.result))
        equations |= {**e.local_functions.equations, made.name: made}
        constants.append((constant, made.name))
    is_plain = len(equations) == 1 and not readings[0].function.is_called
    done = equations if is_plain else recursion.tie(equations)
    return {
        each.entry: DeclaredType(
            _registered(each.e, constant, done[name]), local_functions.outside_names(each.e, done)
        )
        for each, (constant, name) in zip(readings, constants, strict=True)
    }


def _share_section_variables(block: Sequence[Elaborator]) -> None:
    """Each definition of a block takes those that any uses, and must know them by one name."""
    if len(block) == 1:
        return
    for e in block:
        parameters(e)
    taken = set().union(*(e.header.taken for e in block))
    ordered = [each for each in block[0].header.section.variables if each in taken]
    seen = [[e.header.parameter(e.header.take(each)).var for each in ordered] for e in block]
    if any(each != seen[0] for each in seen):
        raise Unreadable("mutual", "a parameter in a `mutual` block hides a section variable")


def _name(e: Elaborator, about: Sequence[Type]) -> str:
    """An instance that has no name is called after its type and class, wherever it stands."""
    entry = e.environment.entry
    if entry.name:
        return entry.name
    class_ = class_of(e.environment)
    written = short_name(class_ if isinstance(class_, str) else class_.name)
    owners = (e.constants.entry(node) for node in walk(*about) if isinstance(node, Type))
    owner = next((each.name for each in owners if each and each is not class_), "")
    return join(owner, "coeFn" if class_ in TO_FUNCTIONS else f"inst{written}")


def _call(definition: Definition, args: Sequence[Node]) -> Term:
    return build.call(definition, *args)


def location(e: Elaborator) -> Location:
    return Location(e.environment.module.path, e.environment.entry.line)


def parameters(e: Elaborator) -> tuple[Parameter, ...]:
    """The declaration's parameters. Call it after the body is built, since a definition takes only
    those instances of its section that the body needs."""
    header = e.header
    header.build()
    for variable in header.section.instances_for(header.taken) if e.required else ():
        if not e.failure_of(partial(header.peek, variable)):
            proves = header.peek(variable).proves
            if proves and proves.build() in e.required:
                header.take(variable)
    return tuple(map(header.parameter, header.locals()))


def define(
    e: Elaborator, body: Term, declared_type: Type, about: Sequence[Type] = (), suffix: str = ""
) -> Constant:
    """A definition that calls neither itself nor a local function."""
    return _registered(e, *_equation(e, body, declared_type, about, suffix))


def _equation(
    e: Elaborator, body: Term, declared_type: Type, about: Sequence[Type] = (), suffix: str = ""
) -> tuple[Constant, Definition]:
    entry = e.environment.entry
    name = _name(e, about or [declared_type])
    name += suffix if suffix.startswith(".") or not entry.name else ""
    own = parameters(e)
    is_assumed = entry.line in entry.module.answers and not isinstance(body, Unread)
    made = Definition(
        e.constants.distinct_name(name),
        tuple(e.header.binders()),
        body,
        Origin.ASSUMED if is_assumed else e.constants.origin,
        entry.command.docstring,
        location(e),
    )
    e.reliance.check_noted()
    make = partial(_call, made)
    return Constant(name, own, declared_type, make, has_tactics=e.header.has_tactics), made


def _registered(e: Elaborator, constant: Constant, made: Definition) -> Constant:
    e.constants.entries[made] = e.environment.entry
    return replace(constant, make=partial(_call, made))


def _alias(e: Elaborator, type_: Type) -> Constant:
    entry = e.environment.entry
    own = parameters(e)
    e.unifier.finished(type_, entry.command.at)
    if e.environment.reducibility(entry) == "irreducible":
        raise Doubt("irreducible type", "Lean does not see through an irreducible type")
    for class_ in names_in(entry.text.partition("deriving")[2]):
        if type_.free and gives_meaning(class_, ""):
            e.reliance.add(provides(class_), [type_])
    e.reliance.check_noted()
    alias = Alias(entry.name, tuple(each.var for each in own if each.var), e.unifier.resolve(type_))
    e.constants.entries[alias] = entry
    return Constant(entry.name, own, SORT, partial(library.instantiate, alias))


def unspecified(e: Elaborator) -> Constant:
    """An `opaque` of the prelude. Either Lean leaves its value unspecified, or only native code in
    the evaluator computes it. In the second case its docstring completes the reason for a refusal.
    """
    entry = e.environment.entry
    signature = declarations.signature(e.environment.parser())
    with e.settled():
        for binder in signature.binders:
            e.header.declare(binder)
        result = e.unifier.resolve(result_type(e, signature.type))
    type_ = e.unifier.finished(result, entry.command.at)
    name, where = as_written(e.constants.distinct_name(entry.name)), entry.command.docstring
    reason = (
        f"`{name}` has no value here, as {where}" if where else f"Lean leaves `{name}` unspecified"
    )
    return define(e, Unread(reason, name, type_), result)


def assumed(e: Elaborator, known: Definition) -> Constant:
    """A spec's definition, in place of one whose body a page hides, if the signatures agree."""
    parser = e.environment.parser()
    signature = declarations.signature(parser)
    with e.settled():
        for binder in signature.binders:
            e.header.declare(binder)
        result = result_type(e, signature.type)
    constant = library.of_definition(known)
    arguments = [
        e.header.meaning(each, each.at, None) for each in e.header.locals() if each.explicit
    ]
    at = e.environment.entry.command.at
    used = call(e, at, constant, arguments)
    fits = isinstance(used, Value) and e.unifier.unify(used.type, result) and _is_general(used)
    if not fits:
        raise Unreadable("hidden definition", f"`{known.name}` has another type in the specs", at)
    return constant


def _is_general(use: Value) -> bool:
    """Whether a constant is applied to distinct variables, none of them coerced."""
    term = use.build()
    while isinstance(term, Bind):
        term = term.body
    head, rest = build.spine(term)
    args = (*head.args, *rest) if isinstance(head, Call) else (head,)
    return len(set(args)) == len(args) and all(isinstance(arg, Var | TypeVar) for arg in args)
