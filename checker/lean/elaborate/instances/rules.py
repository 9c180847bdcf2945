"""The type of an instance, as a rule: given these premises, this class holds of these arguments.

Only the type is read, and only as far as it can be. An instance whose value we cannot read must
still take its turn, and one about a type that we cannot read must not stand in the way of others.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from checker.lean.elaborate import library
from checker.lean.elaborate.instances.goals import Argument, Goal, Vague
from checker.lean.elaborate.values import SORT, Value
from checker.lean.errors import Doubt, Unreadable
from checker.lean.project import upstream
from checker.lean.project.classes import (
    ANY,
    EVERY_OPERATION,
    Class,
    given_by_field,
    parent_classes,
    provides,
    resolved_class,
)
from checker.lean.project.environment import Environment
from checker.lean.project.instances import Instance
from checker.lean.project.outline import Entry
from checker.lean.syntax import declarations, tree
from checker.logic.errors import IllTyped
from checker.logic.names import short_name
from checker.logic.node import Node
from checker.logic.terms import Var
from checker.logic.types import NAT, Type, TypeVar, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.constants import Constants
    from checker.lean.elaborate.elaborator import Elaborator

_INFERRED = re.compile(r"inferInstance|by(?:\s+(?:unfold|delta)\s[\w. ]+[;\n])?\s+infer_instance")
_INFERRING = frozenset({"inferInstance", "inferInstanceAs"})
_DEFAULT = re.compile(r"(?:\n|where)\s*(\w+)[^\n]*:=")
_FORMERS = {"×": "Prod", "→": "Function", "∀": "Function", "{//}": "Subtype"}


@dataclass(frozen=True)
class Rule:
    args: tuple[Argument, ...] | None = None  # None where not even their number is known
    names: dict[Node, str] = field(default_factory=dict)  # of its variables
    premises: tuple[Goal, ...] = ()
    # The instances of its section. It takes those that its value uses, which we do not look at.
    possible_premises: tuple[Goal, ...] = ()
    passes_on: bool = False  # it gives no new meaning, as `inferInstanceAs (Add ℕ)` gives none
    redefines: frozenset[str] = EVERY_OPERATION  # of those that the parents of its class provide


class _Foreign(Exception):
    """The instance is about a type that no statement which we read can have."""


def read_rule(constants: Constants, instance: Instance) -> Rule | None:
    """None for an instance that cannot apply to any type that we read."""
    environment = constants.environments.at(instance.entry)
    if instance.entry.keyword == "attribute":
        return Rule()
    if instance.entry.keyword == "deriving instance":
        subject = environment.resolve(instance.name.partition(" ")[2])[0]
        head = subject[0].entry if len(subject) == 1 else None
        is_usual = not has_passing_instances(environment, provides(instance.class_))
        return Rule((Vague(head or ""),), passes_on=is_usual)
    try:
        signature = _signature(environment, instance)
        return _Reader(constants, environment, signature.binders).rule(instance, signature.type)
    except Doubt:
        return Rule()
    except (_Foreign, Unreadable):
        return None


def has_passing_instances(environment: Environment, operations: Collection[str]) -> bool:
    """Whether a local or scoped instance may give one of the operations here. What is derived
    here keeps it, though it is gone where the derived instance is used."""
    return any(
        (each.entry.notation_scope or each.entry not in each.entry.module.instances)
        and not provides(each.class_).isdisjoint(operations)
        for each in environment.instances
    )


def _signature(environment: Environment, instance: Instance) -> declarations.Signature:
    """That of a class's parent or field takes the class itself as an instance."""
    entry = environment.entry
    if not instance.name:
        tokens = declarations.before_proof(environment.tokens(), entry.module.code.text)
        parser = environment.parser(tokens)
        signature = declarations.signature(parser)
        parser.expect_end()
        return signature.uncurried(arrows=True)
    parser = environment.parser()
    header, parents = declarations.structure_header(parser)
    types = dict(parents)
    if instance.name not in types:
        fields = declarations.structure(environment.parser()).fields
        types = {each.name: each.type for each in fields if each.type}
    at = entry.command.at
    parameters = [tree.Name(at, each.name) for each in header.binders if each.bracket == "("]
    itself = tree.Binder(at, "_", tree.Apply(at, tree.Constant(at, ""), tuple(parameters)), "[")
    own = (each for each in header.binders if each.bracket != "[")
    return declarations.Signature((*own, itself), types.get(instance.name)).uncurried()


class _Reader:
    def __init__(
        self, constants: Constants, environment: Environment, binders: Sequence[tree.Binder]
    ) -> None:
        self.constants, self.environment, self.binders = constants, environment, binders
        self.section = constants.sections.at(environment.entry)
        self.e: Elaborator | None
        try:
            self.e = constants.elaborator(environment.entry)
        except Unreadable:
            self.e = None
        self.unread: set[str] = set()
        for binder in binders if self.e else ():
            self._declare(binder)

    def rule(self, instance: Instance, type_: tree.Syntax | None) -> Rule:
        goal = type_ and self._goal(type_)
        if not goal and isinstance(instance.class_, str) and "." in instance.class_:
            return Rule(())  # dot notation, as in `graph.IsTree`, which is about a value
        if not goal or goal.class_ != instance.class_ or goal.class_ == ANY:
            return Rule()
        if not goal.args and isinstance(goal.class_, str):
            return Rule(())
        premises = [self._premise(each.type) for each in self.binders if each.bracket == "["]
        if not (e := self.e):
            return Rule(goal.args, possible_premises=(Goal(ANY, ()),))
        header = e.header
        section = [each.binder.type for each in self.section.instances_for(header.taken)]
        possible = tuple(map(self._premise, section))
        names: dict[Node, str] = {}
        for local in header.locals():
            if not local.proves and not e.failure_of(partial(header.parameter, local)):
                names[header.parameter(local).var or SORT] = local.name
        rule = Rule(goal.args, names, tuple(premises), possible)
        if instance.entry.keyword == "class":
            return rule
        if isinstance(goal.class_, Entry):
            return replace(rule, redefines=self._redefined() | self._by_default(goal.class_))
        return replace(rule, passes_on=self._passes_on(e, goal))

    def _declare(self, binder: tree.Binder) -> None:
        def declare(e: Elaborator) -> None:
            with e.settled():
                e.header.declare(binder)

        try:
            if self.e:
                declare(self.e)
        except Unreadable:
            self.unread.add(binder.name)

    def _premise(self, type_: tree.Syntax | None) -> Goal:
        try:
            return (type_ and self._goal(type_)) or Goal(ANY, ())
        except (_Foreign, Doubt):
            return Goal(ANY, ())

    def _goal(self, type_: tree.Syntax) -> Goal | None:
        whole = tree.bare(type_)
        applied = whole if isinstance(whole, tree.Apply) and not whole.named else None
        head, arguments = (applied.function, applied.arguments) if applied else (whole, ())
        class_: Class
        if isinstance(head, tree.Constant) and not head.name:
            class_ = self.environment.entry
        elif isinstance(head, tree.Name) and not head.origin:
            class_ = resolved_class(self.environment, head.text)
            written = class_.name if isinstance(class_, Entry) else class_
            if short_name(written) != short_name(head.text):
                return None  # an `abbrev` for the class, whose arguments are its own
        else:
            return None
        kinds = self._parameter_types(class_) + [SORT] * len(arguments)
        return Goal(class_, tuple(map(self._argument, arguments, kinds)))

    def _parameter_types(self, class_: Class) -> list[Type]:
        if not isinstance(class_, Entry):
            return [SORT, NAT] if class_ == "OfNat" else []
        try:
            parameters = self.constants.declared(class_).constant.parameters
        except Unreadable:
            return []
        return [each.type for each in parameters if each.explicit]

    def _argument(self, syntax: tree.Syntax, kind: Type) -> Argument:
        if not (e := self.e) or self.unread & tree.free_names(syntax):
            return self._vague(syntax, self.environment, kind)
        try:
            with e.settled():
                meaning = e.meaning(syntax, None if kind.free else kind)
                if isinstance(meaning, Value) and kind is not SORT and not kind.free:
                    e.unifier.unify(meaning.type, kind)
            return meaning.build() if isinstance(meaning, Value) else e.unifier.resolve(meaning)
        except (Unreadable, IllTyped):
            return self._vague(syntax, self.environment, kind)

    def _vague(self, syntax: tree.Syntax, environment: Environment, kind: Type = SORT) -> Vague:
        """What can be told of a type from its head. Raises `_Foreign` if it holds a foreign one."""
        match tree.bare(syntax) if kind is SORT else None:
            case tree.Skipped(_, error) if not isinstance(error, Doubt):
                raise _Foreign  # notation of Mathlib's that we lack, such as `α ⊕ β`
            case tree.Operator(_, symbol, operands) if symbol in _FORMERS:
                for operand in operands:
                    self._vague(operand, environment)
                return Vague(_FORMERS[symbol])
            case tree.Binding(_, symbol) if symbol in _FORMERS:
                return Vague(_FORMERS[symbol])
            case tree.Apply(_, head, arguments):
                found = self._vague(head, environment)
                if found.head in ("Set", "Finset"):
                    self._vague(arguments[0], environment)
                return found
            case tree.Field(_, owner) if not _may_reduce(environment, tree.free_names(owner)):
                raise _Foreign  # a type that is a field of a structure
            case tree.Name(_, text, origin):
                inner = environment.shared.at(origin) if isinstance(origin, Entry) else environment
                return self._vague_name(text, inner)
            case tree.Constant(_, name):
                return _upstream_type(name)
        return Vague()

    def _vague_name(self, name: str, environment: Environment) -> Vague:
        first, dot, _ = name.partition(".")
        variable = self.section.by_name.get(first)
        binders = [each for each in self.binders if each.name == first]
        binder = binders[-1] if binders else variable and variable.binder
        if binder and environment.entry is self.environment.entry:
            parts = tree.descendants(binder.type or tree.Sort(0))
            if dot or not any(isinstance(each, tree.Sort | tree.Hole) for each in parts):
                raise _Foreign  # a field, or a value of a type that we cannot read
            return Vague()
        found, fields = environment.resolve(name)
        if not found and not dot and environment.auto_bound and not upstream.home("", name):
            return Vague()
        if fields and _may_reduce(environment, [name]):
            return Vague()
        if not found or fields:
            return _upstream_type(name)
        if len(found) > 1 or found[0].doubt:
            return Vague()
        if not (entry := found[0].entry):
            return _upstream_type(found[0].name)
        if environment.reducibility(entry) != "reducible" or entry.keyword not in ("def", "abbrev"):
            try:
                self.constants.declared(entry)
            except Unreadable as error:
                raise _Foreign from error
            return Vague(entry)
        inner = environment.shared.at(entry)
        parser = inner.parser()
        declarations.signature(parser)
        return self._vague(declarations.definition_body(parser), inner)

    def _passes_on(self, e: Elaborator, goal: Goal) -> bool:
        """Whether its value is what Lean would find anyway, or find for the type that an alias
        stands for. That must itself be the usual instance, where this one is declared."""
        entry = self.environment.entry
        text = entry.module.code.text
        *_, last = declarations.before_proof(self.environment.tokens(), text)
        value = text[last.end : entry.command.end].strip().removeprefix(":=").strip()
        types = [each for each in goal.args if isinstance(each, Type)]
        if goal.class_ == "MeasurableSpace" and value == "⊤":
            return True  # we take every set of a project's type to be measurable
        if not _INFERRED.fullmatch(value):
            other = self._inferred_as(value) if value.startswith("inferInstanceAs") else None
            if not other or other.class_ != goal.class_ or len(other.args) != len(goal.args):
                return False
            for own, given in zip(goal.args, other.args, strict=True):
                if isinstance(own, Vague) or isinstance(given, Vague):
                    return False
                if not e.unifier.could_unify(own, given):
                    return False
            types = [each for each in other.args if isinstance(each, Type)]
        return not e.failure_of(lambda: e.reliance.check(provides(goal.class_), types))

    def _redefined(self) -> frozenset[str]:
        """An instance that is given by fields gets the rest from instances that there are."""
        parser = self.environment.parser()
        try:
            declarations.signature(parser)
            value = tree.bare(declarations.definition_body(parser))
        except Unreadable:
            return EVERY_OPERATION
        if not isinstance(value, tree.Record):
            return EVERY_OPERATION
        sources = [value.source, *(term for name, term in value.fields if name == "__")]
        if not all(tree.free_names(each) & _INFERRING for each in sources if each):
            return EVERY_OPERATION
        return frozenset().union(*(given_by_field(name) for name, _ in value.fields))

    def _by_default(self, class_: Entry) -> frozenset[str]:
        """The operations to which a class, or one that it extends, gives a default value."""
        parents = parent_classes(self.constants.environments.at(class_))
        inherited = (self._by_default(each) for _, each in parents if isinstance(each, Entry))
        return frozenset().union(*map(given_by_field, _DEFAULT.findall(class_.text)), *inherited)

    def _inferred_as(self, value: str) -> Goal | None:
        entry = self.environment.entry
        start = entry.command.body + entry.text.rindex(value)
        try:
            match self.environment.parser(self.environment.tokens(start)).term():
                case tree.Apply(_, tree.Name(), (stated,)):
                    return self._goal(stated)
        except (_Foreign, Unreadable):
            pass
        return None


def _may_reduce(environment: Environment, names: Iterable[str]) -> bool:
    """With `abbrev S : Bundle := ⟨ℕ⟩`, instance search finds that `S.carrier` is ℕ."""
    entries = (each.entry for name in names for each in environment.resolve(name)[0])
    return any(entry and environment.reducibility(entry) == "reducible" for entry in entries)


def _upstream_type(name: str) -> Vague:
    constant = library.find("Unit" if name == "PUnit" else name)
    if not constant:
        raise _Foreign
    if constant.result is not SORT:
        return Vague()
    args = [each.var for each in constant.parameters if isinstance(each.var, Var | TypeVar)]
    made = constant.make(args)
    return Vague(type_name(made) if isinstance(made, Type) else "")
