"""The type of an instance, as a rule: given these premises, this class holds of these arguments.

Only the type is read, and only as far as it can be. An instance whose value we cannot read must
still take its turn, and one about a type that we cannot read must not stand in the way of others.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import field, replace
from functools import partial
from typing import TYPE_CHECKING

from checker.lean.elaborate.instances.delegation import has_scoped_instances, passes_on, redefined
from checker.lean.elaborate.instances.goals import Argument, Goal, Vague
from checker.lean.elaborate.instances.heads import Foreign, Heads
from checker.lean.elaborate.values import SORT, Value
from checker.lean.errors import Doubt, Unreadable
from checker.lean.project.classes import (
    ANY,
    EVERY_OPERATION,
    Class,
    is_output,
    provides,
    resolved_class,
)
from checker.lean.project.environment import Environment
from checker.lean.project.instances import Instance
from checker.lean.project.outline import Entry
from checker.lean.syntax import declarations, tree, type_declarations
from checker.logic.errors import IllTyped
from checker.logic.frozen import frozen
from checker.logic.names import short_name
from checker.logic.node import Node
from checker.logic.types import NAT, Type

if TYPE_CHECKING:
    from checker.lean.elaborate.constants import Constants
    from checker.lean.elaborate.elaborator import Elaborator


@frozen
class Rule:
    args: tuple[Argument, ...] | None = None  # None where not even their number is known
    names: dict[Node, str] = field(default_factory=dict)  # of its variables
    premises: tuple[Goal, ...] = ()
    # The instances of its section. It takes those that its value uses, which we do not look at.
    possible_premises: tuple[Goal, ...] = ()
    passes_on: bool = False  # it gives no new meaning, as `inferInstanceAs (Add ℕ)` gives none
    redefines: frozenset[str] = EVERY_OPERATION  # of those that the parents of its class provide


def read_rule(constants: Constants, instance: Instance) -> Rule | None:
    """None for an instance that cannot apply to any type that we read."""
    environment = constants.environments.at(instance.entry)
    if instance.entry.keyword == "attribute":
        return Rule()
    if instance.entry.keyword == "deriving instance":
        subject = environment.resolve(instance.name.partition(" ")[2])[0]
        head = subject[0].entry if len(subject) == 1 else None
        is_usual = not has_scoped_instances(environment, provides(instance.class_))
        return Rule((Vague(head or ""),), passes_on=is_usual)
    try:
        signature = _signature(environment, instance)
        return _Reader(constants, environment, signature.binders).rule(instance, signature.type)
    except Doubt:
        return Rule()
    except (Foreign, Unreadable):
        return None


def _signature(environment: Environment, instance: Instance) -> declarations.Signature:
    """The instance's signature. That of a class's parent or field has the class as a premise."""
    entry = environment.entry
    if not instance.name:
        tokens = declarations.before_proof(environment.tokens(), entry.module.code.text)
        parser = environment.parser(tokens)
        signature = declarations.signature(parser)
        parser.expect_end()
        return signature.uncurried(arrows=True)
    parser = environment.parser()
    header, parents = type_declarations.structure_header(parser)
    types = dict(parents)
    if instance.name not in types:
        fields = type_declarations.structure(environment.parser()).fields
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
        self.heads = Heads(constants, environment, binders)
        self.e: Elaborator | None
        try:
            self.e = constants.elaborator(environment.entry)
        except Unreadable:
            self.e = None
        self.unread: set[str] = set()
        if self.e:
            for binder in binders:
                self._declare(self.e, binder)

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
            return replace(rule, redefines=redefined(self.environment, goal.class_))
        return replace(rule, passes_on=passes_on(e, goal, self._goal))

    def _declare(self, e: Elaborator, binder: tree.Binder) -> None:
        try:
            with e.settled():
                e.header.declare(binder)
        except Unreadable:
            self.unread.add(binder.name)

    def _premise(self, type_: tree.Syntax | None) -> Goal:
        try:
            return (type_ and self._goal(type_)) or Goal(ANY, ())
        except (Foreign, Doubt):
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
        args: list[Argument] = []
        for position, (syntax, kind) in enumerate(zip(arguments, kinds, strict=False)):
            try:
                args.append(self._argument(syntax, kind))
            except Foreign:
                if not is_output(class_, position):
                    raise
                args.append(Vague())  # `HAdd ℕ ℕ String` applies to `a + b` all the same
        return Goal(class_, tuple(args))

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
            return self.heads.of(syntax, self.environment, kind)
        try:
            with e.settled():
                meaning = e.meaning(syntax, None if kind.free else kind)
                if isinstance(meaning, Value) and kind is not SORT and not kind.free:
                    e.unifier.unify(meaning.type, kind)
            return meaning.build() if isinstance(meaning, Value) else e.unifier.resolve(meaning)
        except (Unreadable, IllTyped):
            return self.heads.of(syntax, self.environment, kind)
