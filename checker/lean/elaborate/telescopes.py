"""The binders of one constructor, rule or structure, of which each may mention those before it.

A field that cannot be read stays, with a type or a proposition of which nothing is known. In
`structure Word where form : String; weight : Float`, what is said of `form` alone is then
read, and no value of `Word` is ever made up, as the type of `weight` may have none.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.lean.elaborate import definitions, unread
from checker.lean.elaborate.binders import display_name
from checker.lean.elaborate.values import SORT, Local, Parameter, Value, carries_data
from checker.lean.errors import Doubt, Unreadable, unknown_operation
from checker.lean.syntax import tree
from checker.logic import build
from checker.logic.binding import walk
from checker.logic.definitions import (
    Binder,
    Definition,
    Hypothesis,
    Inductive,
    UnreadType,
    Variable,
)
from checker.logic.errors import IllTyped
from checker.logic.frozen import frozen
from checker.logic.names import HYGIENE_MARK, join
from checker.logic.node import Node
from checker.logic.statement import unused_name
from checker.logic.terms import TRUE, Term, Unread, Var
from checker.logic.types import PROP, Named, Type, TypeVar

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


@frozen
class Shape:
    """A constructor, or a rule of a predicate: its binders, and the indices of its result."""

    name: str
    binders: tuple[Parameter, ...]
    indices: tuple[Term | Type, ...] = ()


def variables(parameters: Sequence[Parameter]) -> tuple[Var | TypeVar, ...]:
    return tuple(each.var for each in parameters if each.var)


def as_binders(parameters: Sequence[Parameter]) -> tuple[Binder, ...]:
    return tuple(
        Variable(each.var, each.explicit, instance=each.instance)
        if each.var
        else Hypothesis(each.name, each.prop or TRUE, each.instance, explicit=each.explicit)
        for each in parameters
    )


@contextmanager
def telescope(e: Elaborator, name: str, parameters: Sequence[Parameter]) -> Iterator[Telescope]:
    """The names that are bound inside, or bound automatically, are gone afterwards."""
    header, made = e.header, Telescope(e, name, parameters)
    auto_bound = dict(header.auto_bound)
    try:
        with e.scope():
            yield made
    finally:
        header.auto_bound = auto_bound
        header.names -= {var.name for var in variables(made.binders)}


class Telescope:
    def __init__(self, e: Elaborator, name: str, parameters: Sequence[Parameter]) -> None:
        self.e, self.name = e, name
        self.parameters = parameters  # of the type that is being declared
        self.binders: list[Parameter] = []
        self.takes_types = True

    def attempt(
        self, binders: Sequence[tree.Binder], then: Callable[[], object] = lambda: None
    ) -> Unreadable | None:
        """Adds the binders, and runs `then`, which may settle their types. On failure it adds none,
        and gives the error."""
        e, header = self.e, self.e.header
        count, auto_bound, outer = len(header.own), dict(header.auto_bound), e.locals
        names, assigned = set(header.names), len(e.unifier.assigned)
        postponed, untyped = e.postponed[:], e.untyped[:]
        try:
            with e.settled():
                for binder in binders:
                    self._declare(binder)
                last = then()
            automatic = list(header.auto_bound.values())[len(auto_bound) :]
            found = [header.parameter(each) for each in (*automatic, *header.own[count:])]
            if isinstance(last, Value):
                last.build()
            self._check(found)
            e.reliance.check_noted()
        except (Unreadable, IllTyped) as error:
            e.unifier.undo(assigned)
            e.postponed, e.untyped, e.locals = postponed, untyped, outer
            header.auto_bound = auto_bound
            header.names = names | header.section_names()
            return error if isinstance(error, Unreadable) else unknown_operation(error)
        finally:
            del header.own[count:]
        self.binders += found
        return None

    def _check(self, found: Sequence[Parameter]) -> None:
        """Refuses a field that is a type, where none is allowed, or an algebraic structure. The
        exceptions are an instance about a type field, and the parent of a class."""
        types = {each.var for each in (*self.binders, *found) if each.type is SORT}
        if not self.takes_types and any(isinstance(each.var, TypeVar) for each in found):
            raise Unreadable("type field", "a field is a type, or holds one")
        for each in found:
            if each.prop and carries_data(each.prop):
                about = each.prop.free
                is_parent = self.e.environment.entry.keyword == "class" and each.name[:2] == "to"
                if not (each.instance and about and (about <= types or is_parent)):
                    raise Unreadable("instance field", "a field is an algebraic structure")

    def _declare(self, binder: tree.Binder) -> None:
        """`∀ x ∈ s,` is two binders."""
        self.e.header.declare(replace(binder, relation=None))
        if binder.relation:
            symbol, other = binder.relation
            fact = tree.Operator(binder.at, symbol, (tree.Name(binder.at, binder.name), other))
            self.e.header.declare(tree.Binder(binder.at, "_", fact))

    def field(self, binder: tree.Binder, is_proof: bool = False) -> None:
        """Add a field, read or not."""
        e, earlier = self.e, variables(self.binders)
        name = join(self.name, binder.name if binder.name != "_" else f"{len(self.binders) + 1}")
        if error := self.attempt([binder]):
            if binder.type is None or binder.relation:
                raise error
            take_mentioned(e, binder.type)
            explicit, instance = binder.bracket == "(", binder.bracket == "["
            like = Parameter(binder.name, None, explicit=explicit, instance=instance)
            stated = self._unread(name, binder.type, error, is_proof)
            self.add(replace(like, optional=binder.default is not None), stated)
        made, default = self.binders[-1], binder.default
        if default and isinstance(made.var, Var) and not made.default:
            take_mentioned(e, default)
            # A tactic runs where the default is used, and may use whatever is in scope there.
            is_tactic = e.environment.module.code.text.startswith("by", default.at)
            if not is_tactic and not any(map(_is_recursive, (*earlier, made.var))):
                error = error or e.failure_of(lambda: e.check(default, made.type))
                error = error or Unreadable(
                    "default value", "the default cannot be read", binder.at
                )
                over = (*variables(self.parameters), *variables(self.binders[:-1]))
                value = unread_term(e, f"{name}._default", over, error, made.var.type)
                self.binders[-1] = replace(made, default=value)

    def _unread(
        self, name: str, stated: tree.Syntax, error: Unreadable, is_proof: bool
    ) -> Term | Type:
        """The unknown proposition or type of a field that cannot be read. In doubt it is a type,
        which is safe, as a proposition is a type too."""
        e, fixed = self.e, variables(self.parameters)
        earlier = [var for var in variables(self.binders) if not _is_recursive(var)]
        if is_proof or tree.is_proposition(stated):
            return unread_term(e, name, (*fixed, *earlier), error)
        mentioned = tree.free_names(stated)
        used = [each.var for each in self.binders if each.name in mentioned or each.instance]
        needed = frozenset().union(*(var.free for var in used if var))
        over = (*fixed, *(var for var in earlier if var in needed))
        reason, place = unread.explained(e, name, error), definitions.location(e)
        own, args = over, list[Node](over)
        if unread.assuming(unread.classes(e), over):
            # The type may depend on the operations of a class, and only a term can take those.
            own = (*over, Var(f"instances{HYGIENE_MARK}", PROP))
            args.append(unread_term(e, f"{name}._instances", over, error))
        return Named(UnreadType(name, own, reason, error.blocker, location=place), tuple(args))

    def add_type(self, name: str) -> TypeVar:
        e, var = self.e, TypeVar(unused_name(name, self.e.header.names))
        e.header.names.add(var.name)
        e.bind(name, Local(name, e.environment.entry.command.at, var))
        self.binders.append(Parameter(name, var, explicit=False))
        return var

    def add(self, like: Parameter, stated: Term | Type) -> Parameter:
        """A binder of this type, or a proof of this proposition, with the name of `like`."""
        e, at = self.e, self.e.environment.entry.command.at
        local = Local(like.name, at, instance=like.instance, explicit=like.explicit)
        if isinstance(stated, Term):
            local.proves, made = Value.of(at, stated), replace(like, var=None, prop=stated)
        else:
            name = unused_name(display_name(like.name), e.header.names)
            e.header.names.add(name)
            var = Var(name, e.unifier.finished(stated, at))
            local.meaning, made = Value.of(at, var, stated), replace(like, var=var, type=stated)
        e.bind(like.name or "_", local)
        self.binders.append(made)
        return made


def unread_term(
    e: Elaborator, name: str, over: Sequence[Var | TypeVar], error: Unreadable, type_: Type = PROP
) -> Term:
    body = Unread(unread.explained(e, name, error), error.blocker, type_)
    binders: tuple[Binder, ...] = (*map(Variable, over), *unread.assuming(unread.classes(e), over))
    made = Definition(name, binders, body, location=definitions.location(e))
    return build.call(made, *over)


def take_mentioned(e: Elaborator, syntax: tree.Syntax) -> None:
    """Takes the section variables that some unread part of a type's declaration mentions, since
    Lean makes them parameters of the type."""
    message = "a part that cannot be read may take a section variable"
    unread.take_variables(e, Doubt("variable in unread text", message, syntax.at), syntax)


def _is_recursive(var: Var | TypeVar) -> bool:
    """Whether a field holds the type being declared. Lean lets no later field depend on it."""
    types = (node.definition for node in walk(var) if isinstance(node, Named))
    return any(isinstance(each, Inductive) and each.name.endswith(HYGIENE_MARK) for each in types)
