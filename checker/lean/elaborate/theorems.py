"""A theorem's statement, with the section variables that Lean gives it."""

from __future__ import annotations

import re
from functools import partial

from checker.lean.elaborate import dependent
from checker.lean.elaborate.elaborator import Elaborator
from checker.lean.elaborate.instances import standard
from checker.lean.elaborate.instances.needs import ABOUT_MEASURES
from checker.lean.elaborate.instances.theorem_binders import (
    with_inherited_classes,
    without_needless_dictionaries,
)
from checker.lean.elaborate.values import carries_data
from checker.lean.errors import MAX_TERM_SIZE, Doubt, Unreadable
from checker.lean.project.classes import resolved_class
from checker.lean.project.outline import Entry
from checker.lean.project.variables import SectionVariable
from checker.lean.syntax.declarations import Signature, before_proof
from checker.lean.syntax.declarations import signature as read_signature
from checker.lean.syntax.tree import Sort, bind, free_names
from checker.logic.binding import walk
from checker.logic.definitions import Origin
from checker.logic.names import short_name
from checker.logic.node import Node
from checker.logic.statement import Statement, definition_roots, project_definitions
from checker.logic.terms import TRUE, Call, Term
from checker.logic.types import Named, Type

# For each class, the constants and types that need an instance of it.
_NEEDED_BY = {
    "MeasurableSpace": ABOUT_MEASURES,
    "Fintype": re.compile(r"Fintype|Finset\.(univ|compl)"),
}
# Mathlib's classes of propositions.
_CLASS = re.compile(
    r"Is[A-Z]\w*|\w+Class|\w*Finite|Infinite|Countable|Nonempty|Inhabited|Nontrivial|Subsingleton"
    r"|NeZero|Fact|StandardBorelSpace|DiscreteMeasurableSpace"
)


def statement(e: Elaborator, signature: Signature) -> Statement:
    header, at = e.header, e.environment.entry.command.at
    # Types and instances may be bound after the colon too, even after a premise.
    plain, whole = signature.uncurried(), signature.uncurried(arrows=True)
    later = whole.binders[len(plain.binders) :]
    signature = whole if any(isinstance(each.type, Sort) for each in later) else plain
    if signature.type is None:
        raise Unreadable("no statement", "the declaration states nothing", at)
    with e.settled():
        for binder in dependent.others(e, signature.binders):
            is_premise = binder.name == "_" and binder.bracket == "(" and binder in later
            header.declare(binder).is_premise = is_premise and signature is whole
        conclusion = e.sort(signature.type)
    if isinstance(conclusion, Type):
        raise Unreadable("not a proposition", "the declaration gives data, not a proof", at)
    goal = conclusion.build()
    header.build()
    _take_section_variables(e, goal)
    if any(isinstance(node, Call) and carries_data(node) for node in walk(goal)):
        raise Unreadable("class as a conclusion", "it asks for an algebraic structure", at)
    found = header.binders()
    if sum(root.size for root in Statement(tuple(found), goal).roots) > MAX_TERM_SIZE:
        raise Unreadable("size limit", f"it unfolds to more than {MAX_TERM_SIZE:,} terms", at)
    e.reliance.check_noted()
    result = without_needless_dictionaries(Statement.of(found, goal))
    result = with_inherited_classes(result, e.constants.opened.values())
    result = standard.completed(e, result)
    e.reliance.check_noted()
    return result


def _take_section_variables(e: Elaborator, goal: Term) -> None:
    header, section = e.header, e.header.section
    for variable in section.variables:
        if variable in section.included:
            header.take(variable)
    _take_from_mutual_block(e)
    is_proved_example = _take_from_proof_of_example(e)
    left_out = _take_unbracketed_instances(e, goal)
    mentioned = set(header.taken)
    instances = [
        variable
        for variable in section.instances_for(mentioned)
        if not any(_needs(each, _stated(e, variable)) for each in left_out)
    ]
    for variable in instances:
        header.take(variable)
    if header.taken - mentioned - set(instances):
        raise Unreadable("variable behind notation", "a notation hides which variables are taken")
    # A tactic block may use a hypothesis without naming it, and so take it.
    for variable in section.variables:
        shared = header.taken.intersection(variable.mentions)
        if is_proved_example:
            is_in_reach, user = bool(shared or not variable.mentions), "the proof of an example"
        else:
            is_in_reach = header.has_tactics and 0 < len(shared) == len(variable.mentions)
            user = "a proof inside the statement"
        is_left = variable not in header.taken and not variable.is_instance
        if is_in_reach and is_left and _is_hypothesis(e, variable):
            message = f"{user} may use `{variable.binder.name}`"
            raise Unreadable("variable in tactic block", message)


def _take_from_mutual_block(e: Elaborator) -> None:
    """Each theorem of a block takes the variables that any of the statements mentions."""
    entry, variables = e.environment.entry, e.header.section.by_name
    for other in entry.mutual if variables else ():
        if other.is_definition:
            raise Doubt("mutual", "beside a definition, a proof may take any section variable")
        environment = e.constants.environments.at(other)
        tokens = before_proof(environment.tokens(), other.module.code.text)
        stated = read_signature(environment.parser(tokens))
        whole = bind("∀", stated.binders, stated.type or Sort(other.header))
        names = free_names(whole) & variables.keys()
        if not names <= free_names(whole, in_skipped=False):
            raise Doubt("mutual", f"it is not known which variables `{other.name}` takes")
        for name in sorted(names):
            e.header.take(variables[name])


def _is_hypothesis(e: Elaborator, variable: SectionVariable) -> bool:
    proves = e.header.peek(variable).proves
    return bool(proves and not carries_data(proves.build()))


def _take_from_proof_of_example(e: Elaborator) -> bool:
    """Takes the hypotheses that an `example`'s proof names, as Lean does for a definition. Returns
    whether the proof may also use some that it does not name."""
    if e.environment.entry.keyword != "example" or not e.header.section.variables:
        return False
    tokens = list(e.environment.tokens())
    stated = sum(1 for _ in before_proof(tokens, e.environment.module.code.text))
    proof = [token.text for token in tokens[stated:]]
    for name in dict.fromkeys(text.partition(".")[0] for text in proof):
        variable = e.header.section.by_name.get(name)
        if variable and name not in e.locals and _is_hypothesis(e, variable):
            e.header.take(variable)
    # A proof by a term may take one as an instance.
    is_class = any(
        not each.is_instance and _is_class(e, each) for each in e.header.section.variables
    )
    is_hidden = is_class or not {"by", "‹"}.isdisjoint(proof)
    return is_hidden and not set(proof) <= {":=", "by", "sorry"}


def _is_class(e: Elaborator, variable: SectionVariable) -> bool:
    name = "".join(variable.tokens[:1])
    class_ = resolved_class(e.environment, name) if name else ""
    if isinstance(class_, Entry):
        return class_.keyword == "class"
    return short_name(class_) in _NEEDED_BY or bool(_CLASS.fullmatch(short_name(class_)))


def _take_unbracketed_instances(e: Elaborator, goal: Term) -> list[Call]:
    """A variable such as `{m : MeasurableSpace α}` is taken if the statement needs the instance.
    Gives those left out: an instance that needs one of them is not taken either."""
    header, left_out = e.header, []
    for variable in header.section.variables:
        is_automatic = variable.is_instance and variable not in header.section.omitted
        if is_automatic or variable in header.taken or not _is_class(e, variable):
            continue
        if not header.taken >= set(variable.mentions):
            continue
        if e.failure_of(partial(header.peek, variable)):
            continue
        prop = _stated(e, variable)
        if not isinstance(prop, Call):
            continue
        roots = Statement(tuple(header.binders()), goal).roots
        if not variable.is_instance and (prop in e.required or _needs(prop, *roots)):
            header.take(variable)
        elif not variable.is_instance and any(_may_give(e, prop, each) for each in e.required):
            message = f"an instance that the statement needs may come from `{variable.binder.name}`"
            raise Doubt("variable as an instance", message)
        else:
            left_out.append(prop)
    return left_out


def _may_give(e: Elaborator, instance: Call, required: Term) -> bool:
    """Whether Lean may get the required class from this variable, as it gets `IsFiniteMeasure μ`
    from `(h : IsProbabilityMeasure μ)`. It does not if a binder that is sure to be taken states the
    class."""
    if not isinstance(required, Call) or not instance.free or not instance.free <= required.free:
        return False
    sure = e.header.section.instances_for(e.header.taken)
    stated = [_stated(e, each) for each in sure] + [
        p.proves.build() for p in e.header.own if p.proves
    ]
    is_class = (
        _CLASS.fullmatch(short_name(required.definition.name))
        or required.definition.origin is Origin.PROJECT
    )
    return bool(is_class) and required not in stated


def _stated(e: Elaborator, variable: SectionVariable) -> Term:
    proves = e.header.peek(variable).proves
    return proves.build() if proves else TRUE


def _needs(instance: Call, *roots: Node) -> bool:
    """Whether the roots use a constant that needs the instance, or a definition that does."""
    users = _NEEDED_BY.get(instance.definition.name)
    if not users:
        return False
    about = [
        node
        for node in walk(*roots)
        if isinstance(node, Call | Named) and instance.free <= node.free
    ]
    inside = [root for each in project_definitions(*about) for root in definition_roots(each)]
    return any(
        isinstance(node, Call | Named) and users.search(node.definition.name)
        for node in (*about, *walk(*inside))
    )
