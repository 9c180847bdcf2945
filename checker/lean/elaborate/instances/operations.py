"""What an operator means at a type: what a project's instance says, or what it usually does.

The usual meaning is itself an instance, of Lean's or Mathlib's, and is older than any of the
project's. So it loses to `instance : Add ℕ`. It wins against a generic `instance : Add α` only if
it is declared for the type by name. We know that to be so for ℕ and ℤ. At other types a generic
instance of the project's is a `Doubt`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.lean.elaborate import calls
from checker.lean.elaborate.instances import hierarchy, search
from checker.lean.elaborate.instances.goals import OUTPUT, Argument, Goal, Vague, is_same, reduced
from checker.lean.elaborate.instances.reliance import is_named_upstream, may_change_meaning
from checker.lean.elaborate.instances.search import Candidate
from checker.lean.elaborate.values import Alias, Constant, Value
from checker.lean.errors import Doubt, Unreadable, mismatch
from checker.lean.project import prelude
from checker.lean.project.classes import TO_FUNCTIONS, provides
from checker.lean.project.instances import Instance
from checker.lean.syntax.attributes import DEFAULT_PRIORITY
from checker.lean.syntax.tokens import words
from checker.library.hierarchy import ancestors
from checker.logic.names import HYGIENE_MARK
from checker.logic.operations import PRIMITIVES, Operation
from checker.logic.terms import Lit, Term
from checker.logic.types import INT, NAT, Fun, Named, Prod, Type, TypeVar

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

# The last parameters of an instance's operation.
OPERANDS = (f"a{HYGIENE_MARK}", f"b{HYGIENE_MARK}")

_NAMED_FOR_INTEGERS = words("Add Sub Mul Div Mod Neg LE LT Max Min Dvd OfNat")
_HETEROGENEOUS = words("Add Sub Mul Div Mod Pow SMul Append")
_OF_TWO_TYPES = words("Pow SMul Coe GetElem")
_ON_CONTAINERS = words("Membership Insert Singleton")
# How the names end of Mathlib's classes that have both a cast from ℕ and the operation.
_CLASSES_WITH = {
    "Add": "[Rr]ing|[Ff]ield|WithOne",
    "Mul": "[Rr]ing|[Ff]ield",
    "Sub": "Ring|Field|GroupWithOne",
    "Div": "[Ff]ield|DivisionRing|DivisionSemiring",
}
_ZERO_TO_OF_NAT = 300  # the priority with which Lean makes a numeral of `Zero` or `One`


def operation(
    e: Elaborator,
    at: int,
    name: str,
    operands: Sequence[Value],
    result: Type,
    usual: Callable[[], Term],
    about: Sequence[Type | Term] = (),
) -> Value:
    """The operation `name` on the operands, which is looked up once their types are known.

    `about` is what its class is applied to, where that is not just the types of the operands.
    """
    locals_ = e.locals

    def make() -> Term:
        with e.scope(locals_):
            return by_instance(e, at, name, operands, result, about) or usual()

    return Value(at, result, make)


def by_instance(
    e: Elaborator,
    at: int,
    name: str,
    operands: Sequence[Value],
    result: Type,
    about: Sequence[Type | Term] = (),
    is_generic: bool = False,
) -> Term | None:
    """The operation's term, as a project's instance gives it. None if the usual meaning holds.

    `is_generic` says that it is for a generic definition. That may get the operation through any
    class, so all the instances that give it must agree.
    """
    args = [e.unifier.resolve(each) for each in about or [v.type for v in operands] or [result]]
    for each in args:
        e.unifier.finished(each, at)
    wanted = hierarchy.operation_at(name, args)

    def applied(chosen: Candidate) -> Term:
        constant = method(e, chosen, wanted)
        with e.settled():
            value = calls.call(e, at, constant, operands, chosen.named_arguments(at, constant))
            # The types around it were inferred as if it had the usual type.
            if not isinstance(value, Value) or not e.unifier.unify(value.type, result):
                raise may_change_meaning(_instance(chosen))
        if not is_same(e, e.unifier.resolve(value.type), e.unifier.resolve(result)):
            raise may_change_meaning(_instance(chosen))
        return value.build()

    found = [_declared(e, each) for each in _choices(e, at, name, args, is_generic)]
    if not all(isinstance(each.source, Instance) for each in found):
        # `[Foo α]`, where the project's `Foo` extends `Add`, is as `[Add α]` is.
        if found[1:] or not wanted or not isinstance(reduced(e, wanted.subject), TypeVar):
            raise Doubt("local instance", "a local instance gives an operator its meaning", at)
        search.assume(e, found[0])
        return None
    terms = list(map(applied, found))
    for rival, term in zip(found[1:], terms[1:], strict=True):
        if not hierarchy.agree(terms[0], term):
            raise may_change_meaning(_instance(rival))
    return terms[0] if terms else None


def _declared(e: Elaborator, chosen: Candidate) -> Candidate:
    """For the parent of a project's class, the instance of that class."""
    while isinstance(source := chosen.source, Instance) and source.entry.keyword == "class":
        if not source.name.startswith("to") or not (found := search.of_last_premise(e, chosen)):
            raise may_change_meaning(source)
        chosen = search.first(found, source.entry.name, None)
    return chosen


def method(e: Elaborator, chosen: Candidate, wanted: Operation | None = None) -> Constant:
    """The operation that an instance gives. Its own parameters are implicit."""
    instance = _instance(chosen)
    if instance.name:  # a parent of a class, or an instance of Mathlib's
        raise may_change_meaning(instance)
    try:
        constant = e.constants.operation(instance.entry, wanted)
    except Unreadable as error:
        class_ = getattr(instance.class_, "name", instance.class_)
        message = f"the project's own `{class_}` instance applies: {error.message}"
        raise Doubt(error.blocker, message, place=error.place) from error
    own = (replace(each, explicit=each.name in OPERANDS) for each in constant.parameters)
    return replace(constant, parameters=tuple(own))


def choose(e: Elaborator, at: int, name: str, args: Sequence[Type | Term]) -> Candidate | None:
    """The project's instance that gives the operation, or None if the usual one does."""
    return next(iter(_choices(e, at, name, args, is_generic=False)), None)


def _choices(
    e: Elaborator, at: int, name: str, args: Sequence[Type | Term], is_generic: bool
) -> list[Candidate]:
    """The project's instances from which Lean may take the operation. Empty if it takes the usual.

    A "direct" instance is of the operation's own class, such as `Add`. An "indirect" one is of a
    class that extends it, such as `Ring`.
    """
    types = [each for each in args if isinstance(each, Type)]
    subject = types[-1 if name == "SMul" else 0]
    e.reliance.check_assumptions(name, subject, at)
    instances = e.reliance.instances_for(name)
    if not instances:
        return _usual(e, at, name, subject)
    is_mixed = name not in _OF_TWO_TYPES and not all(is_same(e, subject, t) for t in types)
    if is_mixed:  # a `def` beside the type that it stands for
        e.reliance.add({name}, types)
        return []
    routes = [replace(goal, redefining=name) for goal in _routes(name, args)]
    direct = _direct(e, instances, routes)
    others = [each for each in instances if each.class_ not in {goal.class_ for goal in routes}]
    indirect = [each for each in others if e.reliance.applies(each, name, types)]
    if all(each.rule.passes_on for each in direct) and not indirect:
        return _usual(e, at, name, subject)
    is_usual, wanted = has_usual(e, name, subject), hierarchy.operation_at(name, args)
    givers = hierarchy.givers(e, indirect, wanted) if wanted and not is_usual else []
    if givers and not direct:
        return hierarchy.deciding(givers, indirect, name, is_generic)
    if direct and _is_ahead(e, direct[0], name, subject, is_usual, bool(indirect)):
        if (is_usual and is_generic) or (not direct[0].is_certain and (is_usual or indirect)):
            raise may_change_meaning(_instance(direct[0]))
        chosen = search.first(direct, name, at)
        if is_generic and indirect and (chosen.rule.passes_on or not wanted):
            raise may_change_meaning(indirect[0])
        if chosen.rule.passes_on:
            return _usual(e, at, name, subject)
        return (
            [chosen, *hierarchy.deciding(givers, indirect, name, True)] if is_generic else [chosen]
        )
    if direct and givers and not any(each.rule.passes_on for each in direct):
        return [search.first(direct, name, at), *hierarchy.deciding(givers, indirect, name, True)]
    is_settled = reduced(e, subject) in (NAT, INT) and name in _NAMED_FOR_INTEGERS
    is_settled &= not (is_generic and indirect)
    if is_settled and not any(is_named_upstream(each, subject) for each in e.environment.instances):
        return []
    raise may_change_meaning([*map(_instance, direct), *indirect][0])


def is_sure_to_have(e: Elaborator, at: int, name: str, type_: Type) -> bool:
    """Whether a type variable, or a type of the project's, has an arithmetic operation."""
    if own := choose(e, at, name, [type_, type_]):
        return own.is_certain
    if not isinstance(variable := reduced(e, type_), TypeVar):
        return False
    assumed = (goal.class_ for goal, _ in search.assumptions(e) if goal.args == (variable,))
    giving = re.compile(rf"{name}|(?!Is)\w*(?:{_CLASSES_WITH.get(name, name)})")
    names = (each for each in assumed if isinstance(each, str))
    return any(giving.fullmatch(each) or name in ancestors(each) for each in names)


def _usual(e: Elaborator, at: int, name: str, subject: Type) -> list[Candidate]:
    """Chooses the usual instance. On a pair, a function or an alias, that rests on the instances of
    the parts, which are noted for `Reliance` to check."""
    if e.is_choosing and not has_usual(e, name, subject):
        raise mismatch(f"`{name}` is asked of {subject}", at)
    if name not in PRIMITIVES and name != "OfNat":  # those are looked up at the parts
        e.reliance.add_parts(name, subject)
    return []


def _routes(name: str, args: Sequence[Type | Term]) -> list[Goal]:
    """The classes that give the operation, in the order in which Lean comes to them."""
    given: tuple[Argument, ...] = tuple(args)
    if name in _HETEROGENEOUS:
        plain = given if name in ("Pow", "SMul") else given[:1]
        return [Goal(f"H{name}", (*given, OUTPUT)), Goal(name, plain)]
    if name == "OfNat":
        value = args[1].value if isinstance(args[1], Lit) else None
        constants = [Goal("One" if value else "Zero", given[:1])] if value in (0, 1) else []
        return [Goal("OfNat", given), *constants]
    if name in _ON_CONTAINERS:
        return [Goal(name, (OUTPUT, given[0]))]
    if name == "GetElem":
        return [Goal(name, (*given, OUTPUT, OUTPUT))]
    if name == "CoeFun":
        return [
            Goal(each, (given[0], *[OUTPUT] * (1 if each == name else 2))) for each in TO_FUNCTIONS
        ]
    if name == "Coe":
        return []  # a cast of numbers, which only a class such as `NatCast` gives
    classes = {"Compl": ["Compl", "HasCompl"], "Subset": ["HasSubset"], "SSubset": ["HasSSubset"]}
    return [Goal(class_, given[:1]) for class_ in classes.get(name, (name,))]


def _direct(e: Elaborator, instances: Sequence[Instance], routes: list[Goal]) -> list[Candidate]:
    """The instances of the operation's own classes, in the order in which Lean tries them.

    Lean gets from one class to the next by an instance of its own, such as the one that makes
    `HAdd α α α` from `Add α`. An `HAdd` of lower priority than that comes after every `Add`.
    """
    ahead: list[Candidate] = []
    behind: list[Candidate] = []
    for goal in routes:
        found = search.global_candidates(e, (i for i in instances if i.class_ == goal.class_), goal)
        bar = _ZERO_TO_OF_NAT if goal.class_ == "OfNat" else DEFAULT_PRIORITY
        is_last = goal is routes[-1]
        ahead += (each for each in found if each.priority >= bar or is_last)
        behind[:0] = (each for each in found if each.priority < bar and not is_last)
    if (
        routes
        and routes[0].class_ in _ON_CONTAINERS
        and len({each.rule.args for each in ahead + behind}) > 1
    ):
        # Its output comes first, and Lean's index orders different outputs by their hashes.
        return [replace(each, is_certain=False) for each in ahead + behind]
    return ahead + behind


def _is_ahead(
    e: Elaborator, best: Candidate, name: str, subject: Type, is_usual: bool, has_indirect: bool
) -> bool:
    """Whether Lean comes to it before the usual instance, and before one that a class of Mathlib's
    would provide through its parents."""
    instance = _instance(best)
    if not is_usual and not has_indirect:
        return True
    if best.priority < DEFAULT_PRIORITY:
        return False
    inputs = (best.rule.args or ())[-1 if name in _ON_CONTAINERS else 0 :]
    inputs = inputs[: 2 if name in _HETEROGENEOUS else 1]
    is_specific = all(isinstance(a, Vague) or reduced(e, a) not in best.rule.names for a in inputs)
    if not is_usual:
        return is_specific or any(best.specificity)
    if instance.class_ in ("Zero", "One", "FunLike", "DFunLike"):
        return False
    own, here = e.environment.shared.graph.imports(instance.entry.module), e.environment.imports
    is_core = reduced(e, subject) in (NAT, INT) and name in _NAMED_FOR_INTEGERS
    is_later = is_core or own.standard >= here.standard or bool(e.constants.entry(subject))
    is_first_class = instance.class_ == f"H{name}"
    return best.priority > DEFAULT_PRIORITY or ((is_specific or is_first_class) and is_later)


def has_usual(e: Elaborator, name: str, subject: Type) -> bool:
    """Whether Lean or Mathlib may have an instance of their own."""
    type_ = reduced(e, subject)
    if isinstance(type_, TypeVar):
        assumed = (goal for goal, _ in search.assumptions(e) if isinstance(goal.class_, str))
        return any(name in provides(goal.class_) for goal in assumed)
    if isinstance(type_, Fun | Prod):
        return "Mathlib" in e.environment.imports.packages
    if not isinstance(type_, Named) or not (entry := e.constants.entry(type_)):
        return True
    return prelude.owns(entry.module) or (
        isinstance(type_.definition, Alias) and "deriving" in entry.text
    )


def _instance(chosen: Candidate) -> Instance:
    if not isinstance(chosen.source, Instance):
        raise Doubt("local instance", "a local instance gives an operator its meaning")
    return chosen.source
