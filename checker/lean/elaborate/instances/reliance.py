"""The usual instances that a declaration relies on, and the check that Lean finds those too.

`standard` passes a constant the operators that Lean finds at the place of use. But some constants,
such as `⌊x⌋` and measures, are always read with the usual instances. So each use notes which
operations it needs of which types. If an instance of the project's may give one of them, the
declaration is refused.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from checker.lean.elaborate.instances import search
from checker.lean.elaborate.instances.goals import Goal, Matcher, Vague, reduced
from checker.lean.elaborate.instances.needs import needs
from checker.lean.elaborate.values import Alias, Local
from checker.lean.errors import Doubt
from checker.lean.project.classes import ANY, gives_meaning, is_output, operation_of, provides
from checker.lean.project.instances import Instance
from checker.lean.syntax.attributes import DEFAULT_PRIORITY
from checker.library.specialise import Generic
from checker.logic import build
from checker.logic.names import short_name
from checker.logic.node import Node
from checker.logic.operations import PRIMITIVES
from checker.logic.types import (
    INT,
    NAT,
    RAT,
    REAL,
    Fun,
    Named,
    Number,
    Prod,
    Type,
    TypeVar,
    type_name,
)

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_PASSED = frozenset({*PRIMITIVES, "OfNat", "SupSet"})


class Reliance:
    """What one declaration relies on."""

    def __init__(self, e: Elaborator) -> None:
        self.e = e
        self._noted: list[tuple[Collection[str], Sequence[Type], Mapping[str, Local]]] = []
        self._checks: list[tuple[Sequence[Node], Callable[[], object], Mapping[str, Local]]] = []
        self._instances: dict[str, list[Instance]] = {}
        self.may_assume = any(each.is_about_a_given_type for each in e.header.section.variables)

    def instances_for(self, operation: str) -> list[Instance]:
        """The project's instances that may give it to some type."""
        if operation not in self._instances:
            self._instances[operation] = [
                each
                for each in self.e.environment.instances
                if operation in provides(each.class_) and not (each.is_erased or each.is_default)
            ]
        return self._instances[operation]

    def add(self, operations: Collection[str], types: Sequence[Type]) -> None:
        """Notes that the usual operations are used. The check comes later, once the types are
        known."""
        if self.may_assume or self.e.environment.instances:
            self._noted.append((operations, types, self.e.locals))

    def add_parts(self, operation: str, type_: Type) -> None:
        """Notes the operation for the type's parts, as `+` on pairs uses `+` on each side."""
        for part in self._parts({operation}, type_):
            self.add({operation}, [part])

    def add_use(
        self, definition: Generic, args: Mapping[Node, Node], passed: Collection[Node] = ()
    ) -> None:
        """Notes what a constant needs at these arguments. The type variables in `passed` are given
        their operators explicitly, so those are not relied on."""
        if not (self.may_assume or self.e.environment.instances):
            return
        for var, operations in needs(definition, self.e.constants.needs).items():
            operations = operations - _PASSED if var in passed else operations
            if isinstance(type_ := args.get(var, var), Type) and operations:
                self.add(operations, [type_])

    def add_check(self, types: Sequence[Node], check: Callable[[], object]) -> None:
        """Adds a check to run at the end, once these types are known."""
        self._checks.append((types, check, self.e.locals))

    def check_noted(self) -> None:
        e = self.e
        while self._checks:
            nodes, check, locals_ = self._checks.pop()
            if all(map(e.unifier.is_complete, nodes)):
                with e.scope(locals_):
                    check()
        for operations, types, locals_ in self._noted:
            if all(map(e.unifier.is_complete, types)):  # else it was an attempt that was taken back
                with e.scope(locals_):
                    self.check(operations, [e.unifier.resolve(each) for each in types])

    def check(self, operations: Collection[str], types: Sequence[Type]) -> None:
        reached = list(dict.fromkeys(types))
        for type_ in reached:
            reached += (each for each in self._parts(operations, type_) if each not in reached)
        for operation in sorted(operations):
            for type_ in reached:
                self.check_assumptions(operation, type_, None)
            for instance in self.instances_for(operation):
                if self.applies(instance, operation, reached):
                    raise may_change_meaning(instance)

    def applies(self, instance: Instance, operation: str, types: Sequence[Type]) -> bool:
        """Whether it may give a new meaning to one of the types. We do not know which argument
        of `Module R M` gets the operation, so any may if the others could be anything."""
        e = self.e
        rule = e.constants.rule(instance)
        if not rule or rule.passes_on or rule.args == ():
            return False
        if rule.args is None:
            is_upstream = instance.entry.keyword == "attribute"
            return not is_upstream or any(is_named_upstream(instance, each) for each in types)
        class_ = instance.class_
        is_generic = all(each in rule.names for each in rule.args)
        if is_generic and not operation_of(class_) and _is_ordinary(instance):
            # Mathlib names these types in an instance of each class, which Lean tries first.
            types = [each for each in types if reduced(e, each) not in (NAT, INT, RAT, REAL)]
        if class_ in ("Zero", "One", "OfNat") or len(rule.args) == 1:
            goals = (Goal(class_, (each, Vague())[: len(rule.args)], operation) for each in types)
            return any(search.candidate(e, instance, goal) for goal in goals)
        inputs = [each for n, each in enumerate(rule.args) if not is_output(class_, n)]
        inputs = inputs[1:] if class_ == "SMul" else inputs[:1] if class_ == "Pow" else inputs
        patterns = [each for each in inputs if isinstance(each, Type | Vague)]
        variables = frozenset(rule.names)
        return bool(patterns) and all(
            any(Matcher(e, variables).match(pattern, each) is not False for each in types)
            for pattern in patterns
        )

    def check_assumptions(self, operation: str, type_: Type, at: int | None) -> None:
        """Refuses the operation if a variable such as `[Add Coin]` may give it to this type. A
        class on a type variable, as in `[Add α]`, is no problem: the engines handle those."""
        if not self.may_assume:
            return
        if isinstance(reduced(self.e, type_), TypeVar):
            return
        for goal, _ in search.assumptions(self.e):
            class_ = goal.class_
            if (
                isinstance(class_, str)
                and gives_meaning(class_, "")
                and operation in provides(class_)
            ):
                is_class = operation_of(class_) or any(
                    isinstance(a, Type | Vague) for a in goal.args
                )
                unaliased = self.e.unifier.unaliased(type_)
                if is_class and any(isinstance(a, Vague) or a == unaliased for a in goal.args):
                    message = f"a variable of the class `{class_}` gives {type_} its own meaning"
                    raise Doubt("local instance", message, at)

    def _parts(self, operations: Collection[str], type_: Type) -> Iterator[Type]:
        match self.e.unifier.resolve(type_):
            case Fun(_, codomain):
                yield codomain
            case Prod(left, right):
                yield from (left, right)
            case Named(definition) as named:
                if isinstance(definition, Alias) or definition.name == "Subtype":
                    yield build.carrier(named)


def _is_ordinary(instance: Instance) -> bool:
    return instance.priority is not None and instance.priority <= DEFAULT_PRIORITY


def is_named_upstream(instance: Instance, type_: Type) -> bool:
    """Whether an `attribute [instance]` on a constant of Lean's or Mathlib's may affect this type.

    We have only the constant's name, so in general it may. But a number type has its own instances
    for all that we read. Only one that names the type, or has a higher priority, can come first.
    """
    if instance.entry.keyword != "attribute" or instance.class_ != ANY:
        return False
    if not isinstance(type_, Number) or not _is_ordinary(instance):
        return True
    return type_name(type_) in instance.name


def may_change_meaning(instance: Instance) -> Doubt:
    """The refusal for an instance of the project's that may apply and cannot be followed."""
    class_ = instance.class_
    name = short_name(class_) if isinstance(class_, str) else class_.name
    what = f"the project's own `{name}` instance" if name else f"the instance `{instance.name}`"
    message = f"{what if name or instance.name else 'an instance'} may change the meaning"
    return Doubt(f"project instance {name}".strip(), message, place=instance.entry.place())
