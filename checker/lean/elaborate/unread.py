"""What stands for a value that cannot be read, so that it costs only what depends on it.

Whatever the text means, it is a function of the variables in scope. So it becomes a call, at all
of them, of a definition that has no known body. Each such definition has a name of its own, and
nothing makes two of them equal.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Set
from typing import TYPE_CHECKING

from checker.lean.elaborate.recursion import in_order
from checker.lean.elaborate.values import Value, carries_data, hides_data
from checker.lean.errors import Doubt, Unreadable, unknown_operation
from checker.lean.project.outline import names_in
from checker.lean.syntax import tree
from checker.logic import build
from checker.logic.binding import substitute, walk
from checker.logic.definitions import Binder, Definition, Hypothesis, Location, Origin, Variable
from checker.logic.errors import IllTyped
from checker.logic.node import Node
from checker.logic.statement import unused_name
from checker.logic.terms import Term, Unread, Var
from checker.logic.types import Type

if TYPE_CHECKING:
    from checker.lean.elaborate.constants import Constants
    from checker.lean.elaborate.elaborator import Elaborator


def is_allowed(constants: Constants) -> bool:
    """Whether a body may be left unread. Not in the prelude, which must be read in full, nor on a
    page, whose reader rewords each refusal and so must see it."""
    return constants.origin is not Origin.LIBRARY and not constants.printed


def explained(e: Elaborator, name: str, error: Unreadable) -> str:
    """Why `name` was not read, as "in `name`: message (path:line)"."""
    where = "" if error.culprit else f"in `{name}`: "
    return f"{where}{error.message} ({error.place or e.environment.entry.place(error.at)})"


def body(e: Elaborator, error: Unreadable, type_: Type) -> Unread:
    entry = e.environment.entry
    reason = explained(e, entry.name or "an instance", error)
    return Unread(reason, error.blocker, e.unifier.finished(type_, entry.command.at))


def take_variables(
    e: Elaborator, error: Unreadable, syntax: tree.Syntax | None, words: Iterable[str] = ()
) -> None:
    """Takes each section variable that the text may use. `words` are the tokens of unparsed text.

    To take an implicit one too many is harmless. An explicit one changes the arguments of every
    use. So if the text may only be binding such a name anew, `error` is raised.
    """
    header, sure = e.header, set[str]()
    maybe = {word.partition(".")[0] for word in words}
    if maybe:
        notations = (each for each in e.environment.scope.local if each.is_notation)
        maybe.update(name for each in notations for name in names_in(each.text))
    if syntax:
        sure = tree.free_names(syntax, in_skipped=False)
        maybe |= tree.free_names(syntax)
    variables = header.section.by_name
    for name in [*sorted(sure), *sorted(maybe - sure)]:
        if name in variables and name not in e.locals:
            new = (each for each in variables[name].closure() if each not in header.taken)
            if name not in sure and any(header.peek(each).explicit for each in new):
                raise error
            header.take(variables[name])


def take_instances(e: Elaborator) -> list[Term]:
    """Takes every section instance that the text may use, and gives the classes with data.

    Two calls at equal arguments count as equal, so the arguments must tell instances apart. They do
    for `Add α`, as a call is passed the `+` of its own place. But nothing stands for a `Repr α`:
    `f a` might be `"x"` before a second `instance : Repr T` and `"y"` after it. So a definition
    that has one is refused.
    """
    for variable in e.header.section.instances_for(e.header.taken):
        e.header.take(variable)
    return classes(e)


def classes(e: Elaborator) -> list[Term]:
    props = [each.proves.build() for each in e.header.locals() if each.proves]
    for node in walk(*props):
        if hides_data(node):
            raise Doubt("instance in unread text", f"text that cannot be read may use `{node}`")
    return list(filter(carries_data, props))


def assuming(props: Iterable[Term], over: Collection[Node]) -> list[Hypothesis]:
    about = (each for each in props if each.free.issubset(over))
    return [Hypothesis("", each, instance=True, explicit=False) for each in about]


def check_or_unread(e: Elaborator, syntax: tree.Syntax, type_: Type) -> Value:
    """As `Elaborator.check`, but a part of a definition that cannot be read has an unknown value.

    That is so only where every type around it is known, since the part might have settled one.
    """
    if not _may_be_unread(e, type_):
        return e.check(syntax, type_)
    count, postponed, untyped = len(e.unifier.assigned), e.postponed[:], e.untyped[:]
    try:
        with e.settled():
            value = e.check(syntax, type_)
    except (Unreadable, IllTyped) as failure:
        e.unifier.undo(count)
        e.postponed, e.untyped = postponed, untyped
        return unread_value(e, _refusal(failure), syntax, type_)
    locals_ = e.locals

    def make() -> Term:
        try:
            return value.build()
        except Unreadable as failure:
            with e.scope(locals_):
                return unread_value(e, _refusal(failure), syntax, type_).build()

    return Value(value.at, value.type, make)


def _refusal(failure: Unreadable | IllTyped) -> Unreadable:
    """Past a limit, nothing more of the declaration is tried."""
    if isinstance(failure, IllTyped):
        return unknown_operation(failure)
    if failure.blocker in ("elaboration limit", "nesting limit"):
        raise failure
    return failure


def _may_be_unread(e: Elaborator, type_: Type) -> bool:
    state, header = e.local_functions, e.header
    if header.is_open or e.is_choosing or state.depth or not is_allowed(e.constants):
        return False
    types = [type_]
    for local in (*e.locals.values(), *header.locals()):
        if local.constant:
            types += [local.constant.result, *(each.type for each in local.constant.parameters)]
        elif not local.proves:
            meaning = local.meaning or e.unifier.new_type()
            types.append(meaning.type if isinstance(meaning, Value) else meaning)
    types += [each.result for each in header.defining.values()]
    return all(map(e.unifier.is_complete, types))


def unread_value(e: Elaborator, error: Unreadable, syntax: tree.Syntax, type_: Type) -> Value:
    """A call of an unread definition, at every variable in scope."""
    take_variables(e, error, syntax)
    header, locals_ = e.header, list(e.locals.values())
    header.has_tactics |= any(isinstance(each, tree.Skipped) for each in tree.descendants(syntax))
    name = new_name(e)

    def make() -> Term:
        assumed = take_instances(e)
        meanings = (each.meaning for each in (*locals_, *header.locals()))
        known = [each.build() if isinstance(each, Value) else each for each in meanings if each]
        finished = (e.unifier.finished(each, syntax.at) for each in known)
        over = frozenset().union(*(each.free for each in finished))
        return call(e, syntax.at, name, body(e, error, type_), over, assumed)

    return Value(syntax.at, type_, make)


def new_name(e: Elaborator) -> str:
    entry = e.environment.entry
    e.unread_parts += 1
    owner = e.local_functions.owner or entry.name or f"«{entry.place()}»"
    return f"{owner}.unread_{e.unread_parts}"


def call(
    e: Elaborator, at: int, name: str, unknown: Unread, over: Set[Node], assumed: Iterable[Term]
) -> Term:
    """A call of a new definition with the unknown body, whose parameters are these variables."""
    passed, module = in_order(unknown.free.union(over)), e.environment.entry.module
    own: dict[Node, Node] = {}
    names = {var.name for var in passed if not isinstance(var, Var) or not var.level}
    for var in passed:
        if isinstance(var, Var) and var.level:
            names.add(new := unused_name(var.name, names))
            own[var] = Var(new, substitute(var.type, own))
    binders: tuple[Binder, ...] = (
        *(Variable(substitute(var, own), isinstance(var, Var)) for var in passed),
        *assuming(assumed, passed),
    )
    place = Location(module.path, module.code.line(at))
    return build.call(Definition(name, binders, substitute(unknown, own), location=place), *passed)
