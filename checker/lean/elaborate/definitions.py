"""A project's `def`, `abbrev`, and `instance` of one of its own classes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from checker.lean.elaborate import library
from checker.lean.elaborate.calls import call
from checker.lean.elaborate.elaborator import Elaborator
from checker.lean.elaborate.recursion import closed, unreadable_recursion
from checker.lean.elaborate.values import SORT, Alias, Constant, Meaning, Parameter, Value
from checker.lean.errors import Doubt, Unreadable
from checker.lean.project.classes import TO_FUNCTIONS, class_of, gives_meaning, provides
from checker.lean.project.outline import names_in
from checker.lean.syntax import declarations, tree
from checker.logic import build
from checker.logic.binding import walk
from checker.logic.definitions import Definition, Location, Variable
from checker.logic.names import HYGIENE_MARK, join, short_name
from checker.logic.node import Node
from checker.logic.recursion import function_stand_in
from checker.logic.terms import Bind, Call, Term, Unread, Var
from checker.logic.types import Type, TypeVar


def definition(e: Elaborator) -> Constant:
    entry = e.environment.entry
    if set(entry.command.modifiers) & {"partial", "unsafe"}:
        raise Unreadable("partial def", "a `partial` or `unsafe` definition has no known value")
    parser = e.environment.parser()
    if any(each.text.endswith("_fixpoint") for each in parser.tokens):
        raise Unreadable("partial def", "a definition by a fixed point has no known value")
    signature = declarations.signature(parser)
    body = declarations.definition_body(parser)
    with e.settled():
        for binder in signature.binders:
            e.header.declare(binder)
        if signature.type and _takes_dependent_arguments(e, signature.type):
            result, body = _with_parameters(e, signature.type, body)
        else:
            result = _result_type(e, signature.type)
    e.header.is_open = False
    if "nonrec" not in entry.command.modifiers:
        # Its name means itself in its body, even where we cannot read such a call.
        e.header.recursive = Constant(entry.name, (), result, _refuse_recursion)
        if signature.type and result is not SORT and entry.keyword != "instance":
            _allow_recursion(e, result)
    e.enter_body()
    with e.settled():
        meaning: Meaning
        if signature.type is None:
            meaning = e.meaning(body)
        else:
            meaning = e.type(body) if result is SORT else e.check(body, result)
    if isinstance(meaning, Type):
        return _alias(e, meaning)
    term = meaning.build()
    declared = e.unifier.resolve(result if signature.type else meaning.type)
    return define(e, term, declared)


def _takes_dependent_arguments(e: Elaborator, type_: tree.Syntax) -> bool:
    if not declarations.Signature((), type_).uncurried(arrows=True).binders:
        return False
    error = e.failure_of(lambda: e.type(type_))
    return bool(error and error.blocker in ("function of a proof", "dependent type"))


def _with_parameters(
    e: Elaborator, type_: tree.Syntax, body: tree.Syntax
) -> tuple[Type, tree.Syntax]:
    """Make parameters of the arguments after the colon. Gives the result's type and value."""
    signature = declarations.Signature((), type_).uncurried(arrows=True)
    with e.scope():
        arguments = [e.header.declare(binder) for binder in signature.binders]
        result = _result_type(e, signature.type)
    while arguments and isinstance(body := tree.bare(body), tree.Binding) and body.symbol == "fun":
        if body.binder.pattern or not (arguments[0].explicit and body.binder.bracket == "("):
            raise Unreadable("dependent function", at=body.at)
        e.bind(body.binder.name, arguments.pop(0))
        body = body.body
    names = tuple(tree.Name(body.at, f"{number}{HYGIENE_MARK}") for number in range(len(arguments)))
    for name, argument in zip(names, arguments, strict=True):
        e.bind(name.text, argument)
    if isinstance(body, tree.Match) and not body.subjects:
        return result, tree.Match(body.at, names, body.alternatives)
    return result, tree.Apply(body.at, body, names) if names else body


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


def _result_type(e: Elaborator, syntax: tree.Syntax | None) -> Type:
    if syntax is None:
        return e.unifier.new_type()
    return SORT if isinstance(tree.bare(syntax), tree.Sort) else e.type(syntax)


def _allow_recursion(e: Elaborator, result: Type) -> None:
    """Let the body call the definition. Section variables stay fixed, and are not passed."""
    entry, header = e.environment.entry, e.header
    own = [*header.auto_bound.values(), *header.own]
    if e.failure_of(lambda: [header.parameter(each) for each in own]):
        return
    parameters = tuple(map(header.parameter, own))
    binders = tuple(Variable(each.var) for each in parameters if each.var)
    result = e.unifier.resolve(result)
    type_ = e.unifier.finished(result, entry.command.at)
    header.stand_in = stand_in = function_stand_in(entry.name, binders, type_)
    header.recursive = Constant(entry.name, parameters, result, partial(_call, stand_in))


def _refuse_recursion(_: Sequence[Node]) -> Term:
    raise unreadable_recursion()


def _call(definition: Definition, args: Sequence[Node]) -> Term:
    return build.call(definition, *args)


def location(e: Elaborator) -> Location:
    return Location(e.environment.module.path, e.environment.entry.line)


def parameters(e: Elaborator) -> tuple[Parameter, ...]:
    """Call it once the body is built. Of a section's instances, those it needs are taken."""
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
    entry = e.environment.entry
    name = _name(e, about or [declared_type])
    name += "" if entry.name else suffix
    own = parameters(e)
    made = Definition(
        e.constants.distinct_name(name),
        tuple(e.header.binders()),
        body,
        e.constants.origin,
        entry.command.docstring,
        location(e),
    )
    if e.header.stand_in:
        made = closed(made, e.header.stand_in)
    e.reliance.check_noted()
    e.constants.entries[id(made)] = entry
    return Constant(
        name, own, declared_type, partial(_call, made), has_tactics=e.header.has_tactics
    )


def _alias(e: Elaborator, type_: Type) -> Constant:
    entry = e.environment.entry
    own = parameters(e)
    e.unifier.finished(type_, entry.command.at)
    if e.environment.reducibility(entry) == "irreducible":
        raise Doubt("irreducible type", "Lean does not see through an irreducible type")
    for class_ in names_in(entry.text.partition("deriving")[2]):
        if gives_meaning(class_, ""):
            e.reliance.add(provides(class_), [type_])
    e.reliance.check_noted()
    alias = Alias(entry.name, tuple(each.var for each in own if each.var), e.unifier.resolve(type_))
    e.constants.entries[id(alias)] = entry
    return Constant(entry.name, own, SORT, partial(library.instantiate, alias))


def unspecified(e: Elaborator) -> Constant:
    """An `opaque` of the prelude, which stands for a value that Lean leaves open."""
    entry = e.environment.entry
    signature = declarations.signature(e.environment.parser())
    with e.settled():
        for binder in signature.binders:
            e.header.declare(binder)
        result = e.unifier.resolve(_result_type(e, signature.type))
    type_ = e.unifier.finished(result, entry.command.at)
    return define(e, Unread(f"Lean leaves `{entry.name}` unspecified", entry.name, type_), result)


def assumed(e: Elaborator, known: Definition) -> Constant:
    """A definition from elsewhere, for one whose body is hidden, if the signatures agree."""
    parser = e.environment.parser()
    signature = declarations.signature(parser)
    with e.settled():
        for binder in signature.binders:
            e.header.declare(binder)
        result = _result_type(e, signature.type)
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
