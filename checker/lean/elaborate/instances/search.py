"""Finding the instance that Lean finds.

Lean tries local instances first, the latest first. Then it tries the global ones: by priority,
among equals the more specific first, and among those the latest first. It takes the first whose
premises it can meet.

We cannot always tell whether an instance applies, as we do not know every instance of Mathlib's.
So the first candidate is taken if it is certain, or if it is the only one: the file compiles, so
some instance does apply.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field, replace
from functools import partial
from typing import TYPE_CHECKING

from checker.lean.elaborate import calls, library
from checker.lean.elaborate.instances.goals import (
    OUTPUT,
    Answer,
    Argument,
    Bindings,
    Goal,
    Matcher,
    Vague,
    every,
    reduced,
    specificity,
)
from checker.lean.elaborate.instances.rules import Rule
from checker.lean.elaborate.values import Constant, Local, Meaning, Value
from checker.lean.errors import Doubt, Unreadable
from checker.lean.project.classes import ANY, Class, derived_classes, resolved_class
from checker.lean.project.instances import Instance
from checker.lean.project.outline import Entry
from checker.lean.project.variables import SectionVariable
from checker.lean.syntax import tree
from checker.lean.syntax.tokens import words
from checker.library.mathlib.dictionaries import class_of
from checker.logic.binding import parts, substitute, walk
from checker.logic.definitions import Origin
from checker.logic.frozen import frozen
from checker.logic.names import short_name
from checker.logic.node import Node
from checker.logic.terms import Call, Term
from checker.logic.types import INT, NAT, REAL, Named, Number, Type, TypeVar, signature, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

MAX_DEPTH = 32

# What core Lean has for the commonest types, and what no number type can have.
_OF_EVERY_CORE_TYPE = words("DecidableEq BEq Inhabited Nonempty LE LT Max Min Ord Repr ToString")
_OF_INTEGERS = _OF_EVERY_CORE_TYPE | words("Add Sub Mul Div Mod Dvd OfNat Zero One")
_CONTAINERS = words("List Option Array Prod")
_OF_NO_NUMBERS = words("Subsingleton IsEmpty Unique Finite Fintype")


@frozen
class Candidate:
    """An instance that may apply to a goal."""

    source: Instance | Local | SectionVariable
    is_certain: bool
    rule: Rule = field(default_factory=Rule)
    bindings: Bindings = field(default_factory=dict)
    priority: int = 0
    specificity: Sequence[int] = ()

    def named_arguments(self, at: int, constant: Constant) -> dict[str, calls.Argument]:
        """The values that matching gave to the parameters of the instance."""
        named: dict[str, calls.Argument] = {}
        for var, value in self.bindings.items():
            name = self.rule.names[var]
            is_parameter = any(each.name == name for each in constant.parameters)
            if is_parameter and isinstance(value, Type | Term):
                named[name] = value if isinstance(value, Type) else Value.of(at, value)
        return named


def awaited(e: Elaborator, at: int, wanted: Type, slot: Node | None = None) -> Meaning:
    """The instance of a project's class or of `MeasureSpace`. It is looked for once its type is
    known, and then fills `slot`."""

    def run() -> Value:
        found = _find(e, at, e.unifier.resolve(wanted))
        if slot:
            e.unifier.unify(slot, found.build())
        return found

    def is_ready() -> bool:
        goal = (
            None if e.unifier.is_complete(wanted) else _goal_of_node(e, e.unifier.resolve(wanted))
        )
        if goal and OUTPUT in (goal := _with_outputs(e, goal)).args:
            return all(e.unifier.is_complete(each) for each in goal.args if isinstance(each, Node))
        return e.unifier.is_complete(wanted)

    return e.when(at, is_ready, run, wanted)


def _with_outputs(e: Elaborator, goal: Goal) -> Goal:
    """The instance supplies each `outParam` of a project's class."""
    if not isinstance(goal.class_, Entry):
        return goal
    parameters = e.constants.declared(goal.class_).constant.parameters
    pairs = zip((each for each in parameters if each.var and each.explicit), goal.args, strict=True)
    return replace(goal, args=tuple(OUTPUT if each.is_output else arg for each, arg in pairs))


def first(candidates: Sequence[Candidate], what: str, at: int | None) -> Candidate:
    if not candidates[0].is_certain and len(candidates) > 1:
        raise Doubt("several instances", f"it is not known which `{what}` instance applies", at)
    return candidates[0]


def global_candidates(
    e: Elaborator, instances: Iterable[Instance], goal: Goal, trail: tuple[Goal, ...] = ()
) -> list[Candidate]:
    """Those of the instances that may apply, in the order in which Lean tries them."""
    found = [each for instance in instances if (each := candidate(e, instance, goal, trail))]
    return sorted(found, key=lambda each: (each.priority, each.specificity))[::-1]


def candidate(
    e: Elaborator, instance: Instance, goal: Goal, trail: tuple[Goal, ...] = ()
) -> Candidate | None:
    if instance.is_erased or instance.is_default or not (rule := e.constants.rule(instance)):
        return None
    variables = frozenset(rule.names)
    matcher = Matcher(e, variables)
    answer = None if rule.args is None else matcher.match_all(rule.args, goal.args)
    if answer is False:
        return None

    if answer and not _is_indexed_as_it_is_seen(e, instance, rule):
        answer = None
    if goal.redefining and goal.redefining not in rule.redefines:
        return None
    redefining = goal.redefining if instance.entry.keyword == "class" else ""

    def holds(premise: Goal) -> Answer:
        args = (_instantiated(each, variables, matcher.bindings) for each in premise.args)
        return _holds(e, Goal(premise.class_, tuple(args), redefining), (*trail, goal))

    answer = every((answer, every(map(holds, rule.premises))))
    if answer is False:
        return None
    is_certain = bool(answer) and all(map(holds, rule.possible_premises))
    priority = instance.priority
    return Candidate(
        instance,
        is_certain and priority is not None,
        rule,
        matcher.bindings,
        2**62 if priority is None else priority,
        [2] if rule.args is None else specificity(e, rule.args, variables),
    )


def _is_indexed_as_it_is_seen(e: Elaborator, instance: Instance, rule: Rule) -> bool:
    """Whether each type in the rule is as reducible now as where the instance was declared. Lean
    indexes an instance once, so a later `attribute [reducible]` can make it unreachable."""
    nodes = walk(*(each for each in rule.args or () if isinstance(each, Node)))
    entries = (e.constants.entry(node) for node in nodes if isinstance(node, Named))
    then = partial(e.environment.shared.at, instance.entry)
    return all(then().reducibility(t) == e.environment.reducibility(t) for t in entries if t)


def assumptions(e: Elaborator) -> Iterator[tuple[Goal, Local | SectionVariable]]:
    """The local instances, the latest first. In Lean that is every variable whose type is a
    class, whatever its brackets. One whose type is not read is here with vague arguments."""
    for local in reversed(list(e.locals.values())):
        if not local.is_premise and (goal := _goal_of(e, local)):
            yield goal, local
    header = e.header
    for variable in reversed(header.in_scope()):
        if not variable.tokens or not _may_apply(e, variable):
            continue
        if not e.failure_of(partial(header.peek, variable)):
            goal = _goal_of(e, header.peek(variable))
        else:
            class_ = resolved_class(e.environment, variable.tokens[0])
            is_class = variable.is_instance or isinstance(class_, Entry)
            goal = Goal(class_, (Vague(),)) if is_class else None
        if goal:
            yield goal, variable


def _may_apply(e: Elaborator, variable: SectionVariable) -> bool:
    """Whether a section variable may be the instance for some goal. It cannot be if it is about a
    variable that no term has mentioned, unless that is an `outParam`."""
    occurs = list(map(e.header.may_occur, variable.mentions))
    if all(occurs) or not any(occurs):
        return all(occurs)
    class_ = resolved_class(e.environment, variable.tokens[0])
    return isinstance(class_, Entry) and "outParam" in class_.text


def _find(e: Elaborator, at: int, wanted: Type) -> Value:
    head = e.unifier.head(wanted)
    if name := class_of(head):
        from checker.lean.elaborate.instances import dictionaries  # it is built on this module

        return Value.of(at, dictionaries.find(e, at, name, library.element(head)), wanted)
    goal = _goal_of_node(e, wanted) or Goal("MeasureSpace", (library.element(wanted),))
    class_ = goal.class_
    candidates = candidates_for(e, goal := _with_outputs(e, goal))
    if isinstance(class_, Entry):
        unread = e.environment.unread
        is_local = candidates and not isinstance(candidates[0].source, Instance)
        if (
            unread
            and not is_local
            and (class_.module is not e.environment.module or unread.is_in_file)
        ):
            raise Doubt(unread.blocker, f"{unread.what} may have an instance of {wanted}", at)
    elif not candidates and _has_own_volume(wanted):
        return calls.call_library(e, at, "MeasureTheory.MeasureSpace.volume", expected=wanted)
    elif not candidates or isinstance(candidates[0].source, Instance):
        raise Unreadable("volume", f"no `volume` in {wanted} is known", at)
    if not candidates:
        raise Doubt("instance", f"no instance of {wanted} is known", at)
    if isinstance(class_, Entry) and _has_implicit_parameters(e, class_):
        # Those count towards the order of its instances, and we do not compare them.
        is_local = not isinstance(candidates[0].source, Instance)
        is_first = is_local or all(c.priority < candidates[0].priority for c in candidates[1:])
        candidates[0] = replace(candidates[0], is_certain=candidates[0].is_certain and is_first)
    if OUTPUT in goal.args and _has_rival_output(candidates, goal.args.index(OUTPUT)):
        candidates[0] = replace(candidates[0], is_certain=False)
    return value_of(e, at, first(candidates, str(wanted), at), wanted)


def _has_own_volume(measures: Type) -> bool:
    """Whether the type is made of the reals by Mathlib alone, which then has the instance."""
    parts = list(walk(measures))
    is_library = all(p.definition.origin is Origin.LIBRARY for p in parts if isinstance(p, Named))
    return is_library and REAL in parts and not any(isinstance(each, TypeVar) for each in parts)


def _has_rival_output(candidates: Sequence[Candidate], place: int) -> bool:
    """Whether another candidate differs from the best only from this `outParam` on. Lean orders
    such instances by hashes of names, which we do not reproduce."""
    best, *others = candidates
    if not isinstance(best.source, Instance):
        return False
    own = best.rule.args or ()
    rivals = (each.rule.args or () for each in others if each.priority == best.priority)
    shape = _shape(own[:place])
    return any(_shape(args[:place]) == shape and args[place:] != own[place:] for args in rivals)


def _shape(args: Sequence[Argument]) -> list[str]:
    return [type_name(each) if isinstance(each, Named) else "" for each in args]


def value_of(e: Elaborator, at: int, chosen: Candidate, wanted: Type) -> Value:
    if isinstance(source := chosen.source, Instance):
        declared = e.constants.declared(source.entry)
        constant = declared.members.get(source.name) if source.name else declared.constant
        if not constant:
            raise library.unknown(f"{source.entry.name}.{source.name}", at)
        return instantiated(e, at, constant, chosen.named_arguments(at, constant), wanted)
    local = source if isinstance(source, Local) else e.header.take(source)
    return _of_type(e, at, local.meaning, wanted)


def of_last_premise(e: Elaborator, chosen: Candidate) -> list[Candidate]:
    for premise in chosen.rule.premises[-1:]:
        variables = frozenset(chosen.rule.names)
        args = tuple(_instantiated(each, variables, chosen.bindings) for each in premise.args)
        return candidates_for(e, Goal(premise.class_, args))
    return []


def assume(e: Elaborator, chosen: Candidate) -> None:
    """Rely on a local instance, which must be one of the declaration's own."""
    if isinstance(chosen.source, SectionVariable):
        e.header.take(chosen.source)
    elif chosen.source not in e.header.own:
        raise Doubt("inner instance", "an instance is bound inside a formula")


def instantiated(
    e: Elaborator, at: int, constant: Constant, named: dict[str, calls.Argument], wanted: Type
) -> Value:
    holes = [tree.Hole(at) for p in constant.parameters if p.explicit and p.name not in named]
    with e.settled():
        return _of_type(e, at, calls.call(e, at, constant, holes, named, wanted), wanted)


def _of_type(e: Elaborator, at: int, found: Meaning | None, wanted: Type) -> Value:
    if not isinstance(found, Value) or not e.unifier.unify(found.type, wanted):
        raise Doubt("instance", f"the instance of {wanted} cannot be read", at)
    return found


def _has_implicit_parameters(e: Elaborator, class_: Entry) -> bool:
    parameters = e.constants.declared(class_).constant.parameters
    return any(not (each.explicit or each.instance) for each in parameters)


def candidates_for(e: Elaborator, goal: Goal, trail: tuple[Goal, ...] = ()) -> list[Candidate]:
    found = []
    for assumed, source in assumptions(e):
        if assumed.class_ == goal.class_:
            answer = Matcher(e, frozenset()).match_all(assumed.args, goal.args)
            found += [] if answer is False else [Candidate(source, bool(answer))]
            if answer:
                return found
    instances = (each for each in e.environment.instances if _may_be_of(each, goal.class_))
    return found + global_candidates(e, instances, goal, trail)


def _may_be_of(instance: Instance, class_: Class) -> bool:
    """Whether the instance may be of this class. Its own class may not be known exactly, if its
    type uses dot notation or cannot be read."""
    if instance.class_ == class_ or isinstance(instance.class_, Entry):
        return instance.class_ == class_
    if not isinstance(class_, Entry) or instance.entry.keyword == "attribute":
        return False
    return instance.class_ == ANY or instance.class_.endswith(f".{short_name(class_.name)}")


def _holds(e: Elaborator, goal: Goal, trail: tuple[Goal, ...]) -> Answer:
    """Whether Lean finds an instance, or None if we cannot tell. Only for a project's class do we
    know all the instances, so False is rare for any other."""
    if goal in trail or len(trail) > MAX_DEPTH or any(isinstance(a, Vague) for a in goal.args):
        return None
    e.step(e.environment.entry.command.at)
    candidates = candidates_for(e, goal, trail)
    if any(each.is_certain for each in candidates):
        return True
    if isinstance(goal.class_, Entry):
        is_derived = goal.class_.keyword == "class abbrev"
        return None if candidates or is_derived or e.environment.unread else False
    subject = next((reduced(e, each) for each in goal.args if isinstance(each, Type)), None)
    if subject and _is_inherited(e, goal.class_, subject, trail):
        return True
    if subject in (NAT, INT) and goal.class_ in _OF_INTEGERS:
        return True
    if isinstance(subject, Named) and type_name(subject) == "Bool":
        return goal.class_ in _OF_EVERY_CORE_TYPE or None
    return False if isinstance(subject, Number) and goal.class_ in _OF_NO_NUMBERS else None


def _is_inherited(e: Elaborator, class_: str, subject: Node, trail: tuple[Goal, ...]) -> bool:
    """Whether a type is sure to have an instance by `deriving`, or by those of its parts."""
    trail = (*trail, Goal(class_, (subject,)))
    if class_ == "BEq" and _holds(e, Goal("DecidableEq", (subject,)), trail):
        return True
    if not isinstance(subject, Type):
        return False
    entry, name = e.constants.entry(subject), type_name(subject)
    if name in ("Char", "String") or (name == "Fin" and class_ != "Inhabited"):
        return class_ in _OF_EVERY_CORE_TYPE - {"Nonempty"}
    is_container = name in _CONTAINERS and class_ in ("DecidableEq", "BEq", "Inhabited", "Repr")
    inner = (each for each in parts(subject) if isinstance(each, Type))
    is_given = is_container or bool(entry and class_ in derived_classes(entry))
    return is_given and all(_holds(e, Goal(class_, (each,)), trail) for each in inner)


def _instantiated(arg: Argument, variables: frozenset[Node], bindings: Bindings) -> Argument:
    if isinstance(arg, Vague) or not arg.free & variables <= bindings.keys():
        return Vague()
    return substitute(arg, bindings)


def _goal_of(e: Elaborator, local: Local) -> Goal | None:
    if local.proves:
        return None if e.failure_of(local.proves.build) else _goal_of_node(e, local.proves.build())
    if not isinstance(local.meaning, Value):
        return None
    type_ = e.unifier.resolve(local.meaning.type)
    if local.instance and type_name(type_) == library.MEASURE:
        return Goal("MeasureSpace", (library.element(type_),))
    domains, result = signature(type_)
    goal = _goal_of_node(e, result)
    return Goal(goal.class_, (Vague(),)) if goal and domains else goal


def _goal_of_node(e: Elaborator, node: Node) -> Goal | None:
    """The class that a type or a proposition is, if it is one."""
    node = reduced(e, node)
    if isinstance(node, Named) and class_of(node):
        return Goal(class_of(node), node.args)
    if isinstance(node, Call) and node.definition.origin is Origin.LIBRARY:
        return Goal(node.definition.name, node.args[-1:])
    entry = e.constants.entries.get(node.definition) if isinstance(node, Call | Named) else None
    if not entry or entry.keyword != "class" or not isinstance(node, Call | Named):
        return None
    parameters = [each for each in e.constants.declared(entry).constant.parameters if each.var]
    pairs = zip(parameters, node.args, strict=True)
    return Goal(entry, tuple(arg for parameter, arg in pairs if parameter.explicit))
