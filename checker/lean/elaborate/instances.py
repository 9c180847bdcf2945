"""A project's instances: those we use, and those that rival a meaning we take for granted."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from checker.lean.elaborate import library
from checker.lean.elaborate.calls import call
from checker.lean.elaborate.coercions import COERCIONS, TO_FUNCTIONS, coerce
from checker.lean.elaborate.elaborator import Elaborator
from checker.lean.elaborate.unifier import Unifier, is_meta
from checker.lean.elaborate.values import Alias, Constant, Local, Meaning, Value
from checker.lean.errors import Unreadable
from checker.lean.project.environment import Environment
from checker.lean.project.instances import InstanceHeader
from checker.lean.project.outline import Entry
from checker.lean.syntax import declarations, tree
from checker.lean.syntax.tokens import words
from checker.logic import build
from checker.logic.binding import walk
from checker.logic.definitions import Origin
from checker.logic.node import Node
from checker.logic.terms import Call
from checker.logic.types import Named, Type, TypeVar, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.constants import Constants

# What we assume of a project's own types: every set is measurable, and `==` is equality.
_ASSUMED_OF_EVERY_TYPE = frozenset({"MeasurableSpace", "MeasureSpace", "BEq"})
_OPERATOR_CLASSES = words("HAdd HSub HMul HDiv HMod HPow Mod Pow Dvd Max Min OfNat")


@dataclass(frozen=True)
class _Rival:
    """An instance that gives types we know a meaning we do not. With no types, it may be any."""

    entry: Entry
    types: tuple[Type, ...]
    is_guarded: bool = False  # it needs, or it is, an instance of a class that the library lacks


class Instances:
    def __init__(self, constants: Constants) -> None:
        self._constants = constants
        self._rivals: dict[Entry, _Rival | None] = {}

    def method(
        self,
        e: Elaborator,
        type_: Type,
        *classes: str,
        fits: Callable[[Constant], bool] = lambda _: True,
    ) -> Constant | None:
        """The operation that the only instance of one of `classes` gives a project's type."""
        methods = (self._constants.declared(each).constant for each in self.has(e, type_, *classes))
        found = list(filter(fits, methods))
        if len(found) > 1:
            raise Unreadable("several instances", f"{type_} has several `{classes[0]}` instances")
        return found[0] if found else None

    def has(self, e: Elaborator, type_: Type, *classes: str) -> list[Entry]:
        """The instances of those classes that are about a project's type."""
        owner = self._constants.entry(type_ := e.unifier.resolve(type_))
        header = self._constants.environments.instance_header
        found = [
            entry
            for entry in (e.environment.instances if owner else ())
            if header(entry).class_name in classes and owner in header(entry).about
        ]
        if not found and isinstance(type_, Named) and isinstance(type_.definition, Alias):
            return self.has(e, build.carrier(type_), *classes)
        return found

    def awaited(self, e: Elaborator, at: int, wanted: Type, slot: Node | None = None) -> Meaning:
        """The instance, which is looked for once its type is known, and then fills `slot`."""

        def run() -> Value:
            found = self._find(e, at, e.unifier.finished(wanted, at))
            if slot:
                e.unifier.unify(slot, found.build())
            return found

        return e.when(at, lambda: e.unifier.is_complete(wanted), run, wanted)

    def _find(self, e: Elaborator, at: int, wanted: Type) -> Value:
        """Of a project's class or of `MeasureSpace`: the latest that fits, local ones first."""
        class_ = self._constants.entry(wanted)
        for local in reversed(list(e.locals.values())):
            value = local.meaning
            is_instance = class_ or local.instance
            if is_instance and isinstance(value, Value) and self._fits(e, value, wanted):
                return value
        short_name = class_.name.rpartition(".")[2] if class_ else "MeasureSpace"
        for variable in reversed(e.header.section.variables):
            if "".join(variable.tokens[:1]).rpartition(".")[2] == short_name:
                value = e.header.peek(variable).meaning
                if isinstance(value, Value) and self._fits(e, value, wanted):
                    e.header.take(variable)
                    return value
        header = self._constants.environments.instance_header
        entries = [
            each for each in e.environment.instances if header(each).declared_class is class_
        ]
        if any("priority" in entry.text.partition(":=")[0] for entry in entries):
            raise Unreadable("instance priority", "instances with priorities compete", at)
        for entry in reversed(entries if class_ else []):
            use = partial(self._use, e, at, self._constants.declared(entry).constant, wanted)
            if not e.failure_of(use):
                return use()
        if type_name(wanted) == library.MEASURE:
            raise Unreadable("volume", f"no `volume` in {wanted} is known", at)
        raise Unreadable("instance", f"no instance of {wanted} is known", at)

    def _fits(self, e: Elaborator, value: Value, wanted: Type) -> bool:
        return not e.unifier.is_unknown(value.type) and e.unifier.unify(value.type, wanted)

    def _use(self, e: Elaborator, at: int, instance: Constant, wanted: Type) -> Value:
        with e.settled():
            holes = [tree.Hole(at) for each in instance.parameters if each.explicit]
            found = call(e, at, instance, holes)
            if isinstance(found, Type):
                raise Unreadable("instance", "an instance is a type", at)
            value = coerce(e, found, wanted)
        value.build()
        return value

    def check_alias(self, alias: Alias, environment: Environment) -> None:
        """A type made by `def` has only the instances given to it, which we would not use."""
        owner = self._constants.entries[id(alias)]
        if owner.keyword == "abbrev":
            return
        for entry in environment.instances:
            header = environment.shared.instance_header(entry)
            if owner not in header.about or not _departs(entry, header):
                continue
            if not _is_used_coercion(header, alias.carrier) and not _is_inherited(entry, owner):
                raise _rivalled(entry, header.class_name)

    def check_rivals(self, e: Elaborator, roots: Iterable[Node]) -> None:
        rivals = [rival for entry in e.environment.instances if (rival := self._rival(entry))]
        if not rivals:
            return
        nodes = list(walk(*roots))
        types = [node for node in nodes if isinstance(node, Type)]
        unifier = Unifier(lambda _: None)
        for rival in rivals:
            if rival.is_guarded and any(map(is_meta, rival.types)):
                # One that holds of every type in some class matters where a class is assumed.
                applies = any(self._is_project_class(node) for node in nodes)
            else:
                applies = all(
                    any(unifier.could_unify(each, type_) for type_ in types) for each in rival.types
                )
            if applies:
                raise _rivalled(
                    rival.entry, e.environment.shared.instance_header(rival.entry).class_name
                )

    def _is_project_class(self, node: Node) -> bool:
        if isinstance(node, Call) and node.definition.origin is Origin.PROJECT:
            return bool(node.args) and all(isinstance(arg, TypeVar) for arg in node.args)
        entry = self._constants.entry(node) if isinstance(node, Type) else None
        return bool(entry and entry.keyword == "class")

    def _rival(self, entry: Entry) -> _Rival | None:
        if entry not in self._rivals:
            self._rivals[entry] = None  # reading its types may come back here
            self._rivals[entry] = self._read_rival(entry)
        return self._rivals[entry]

    def _read_rival(self, entry: Entry) -> _Rival | None:
        header = self._constants.environments.instance_header(entry)
        if entry.keyword == "attribute" or "default_instance" in "".join(entry.command.modifiers):
            return _Rival(entry, ())
        if not _departs(entry, header):
            return None
        try:
            types, classes = self._subjects(entry)
        except Unreadable:
            return None  # no statement that we read has a type that we cannot read
        if header.class_name not in _ASSUMED_OF_EVERY_TYPE and any(map(self._is_own, types)):
            return None  # we give a project's own type no operation but by its instances
        if types and _is_used_coercion(header, Unifier(lambda _: None).head(types[0])):
            return None
        own = header.class_name.partition(" ")[0]
        is_guarded = not all(map(library.find, classes)) or not (
            library.find(own) or own in _OPERATOR_CLASSES
        )
        return _Rival(entry, types, is_guarded) if types else None

    def _is_own(self, type_: Type) -> bool:
        entry = self._constants.entry(type_)
        if entry and entry.keyword == "abbrev" and isinstance(type_, Named):
            return self._is_own(build.carrier(type_))
        return bool(entry)

    def _subjects(self, entry: Entry) -> tuple[tuple[Type, ...], list[str]]:
        """The types that an instance is about, with a metavariable for each of its variables, and
        the classes that it assumes."""
        e = self._constants.elaborator(entry)
        text = entry.module.code.text
        parser = e.environment.parser(declarations.before_proof(e.environment.tokens(), text))
        signature = declarations.signature(parser).uncurried()
        class_ = signature.type and tree.bare(signature.type)
        if not isinstance(class_, tree.Apply):
            return (), []
        binders = [each.binder for each in e.header.section.variables] + list(signature.binders)
        stated = {binder.name for binder in binders}
        for name in sorted(tree.free_names(class_)):
            if name in stated or not e.environment.resolve(name)[0]:
                e.bind(name, Local(name, 0, is_hole=True))
        arguments = class_.arguments[:1] if "OfNat" in entry.text[:200] else class_.arguments
        with e.settled():
            types = [
                e.type(each) for each in arguments if not isinstance(tree.bare(each), tree.Binding)
            ]
        assumed = [each.type for each in binders if each.bracket == "[" and each.type]
        classes = [name for each in assumed for name in tree.free_names(each) - stated]
        return tuple(map(e.unifier.resolve, types)), classes


def _is_used_coercion(header: InstanceHeader, carrier: Type) -> bool:
    """Whether it coerces from the project's name for a type, where we look for it."""
    classes = {"Subtype": (*COERCIONS, *TO_FUNCTIONS), "Function": TO_FUNCTIONS}
    return bool(header.about) and header.class_name in classes.get(type_name(carrier), ())


def _is_inherited(instance: Entry, alias: Entry) -> bool:
    """Whether it just passes on the instance of the type that an alias stands for."""
    value = _ignoring_brackets(instance.text.partition(":=")[2].replace("<|", " "))
    meaning = _ignoring_brackets(alias.text.partition(":=")[2].partition("deriving")[0])
    if value[1:2] == ["OfNat"]:
        value.pop()  # the numeral
    unfolding = ["by", "unfold", alias.name.rpartition(".")[2], "infer_instance"]
    return value == unfolding or (value[:1] == ["inferInstanceAs"] and value[2:] == meaning)


def _ignoring_brackets(text: str) -> list[str]:
    return re.findall(r"[^\s();]+", text)


def _departs(instance: Entry, header: InstanceHeader) -> bool:
    """Whether it gives a library class a meaning that may not be the one we assume."""
    if header.class_name == "MeasurableSpace":
        return instance.text.rpartition(":=")[2].strip() != "⊤"
    return header.gives_meaning and not header.declared_class


def _rivalled(instance: Entry, class_name: str) -> Unreadable:
    name = class_name.partition(" ")[0]
    what = f"`{name}` instance" if name else "instance"
    message = f"the project's own {what} may change the meaning"
    return Unreadable(f"project instance {name}".strip(), message, place=instance.place())
