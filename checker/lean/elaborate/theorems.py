"""A theorem's statement, with the section variables that Lean gives it."""

from __future__ import annotations

import re
from functools import partial

from checker.lean.elaborate.binders import carries_data
from checker.lean.elaborate.elaborator import Elaborator
from checker.lean.errors import MAX_TERM_SIZE, Unreadable
from checker.lean.syntax import tree
from checker.lean.syntax.declarations import Signature
from checker.logic.binding import walk
from checker.logic.statement import Statement
from checker.logic.terms import Call, Term
from checker.logic.types import Named, Type

# For each class, the constants and types that need an instance of it.
_NEEDED_BY = {
    "MeasurableSpace": re.compile("Measur|Borel|ProbabilityTheory"),
    "Fintype": re.compile(r"Fintype|Finset\.(univ|compl)"),
}


def statement(e: Elaborator, signature: Signature) -> Statement:
    header, at = e.header, e.environment.entry.command.at
    if signature.type is None:
        raise Unreadable("no statement", "the declaration states nothing", at)
    binders, rest = _leading_binders(signature.type)
    with e.settled():
        for binder in (*signature.binders, *binders):
            header.declare(binder)
        conclusion = e.sort(rest)
    if isinstance(conclusion, Type):
        raise Unreadable("not a proposition", "the declaration gives data, not a proof", at)
    goal = conclusion.build()
    _take_section_variables(e, goal)
    if any(isinstance(node, Call) and carries_data(node) for node in walk(goal)):
        raise Unreadable("class as a conclusion", "it asks for an algebraic structure", at)
    found = header.binders()
    if sum(root.size for root in Statement(tuple(found), goal).roots) > MAX_TERM_SIZE:
        raise Unreadable("size limit", f"it unfolds to more than {MAX_TERM_SIZE:,} terms", at)
    result = Statement.of(found, goal)
    e.constants.instances.check_rivals(e, result.roots)
    return result


def _leading_binders(syntax: tree.Syntax) -> tuple[list[tree.Binder], tree.Syntax]:
    """Those after the colon may bind types and instances just as those before it do."""
    binders = []
    while isinstance(syntax := tree.bare(syntax), tree.Binding) and syntax.symbol == "∀":
        if syntax.binder.relation or syntax.binder.pattern:
            break
        binders.append(syntax.binder)
        syntax = syntax.body
    return binders, syntax


def _take_section_variables(e: Elaborator, goal: Term) -> None:
    header, section = e.header, e.header.section
    for variable in section.variables:
        if variable in section.included:
            header.take(variable)
    _take_unbracketed_instances(e, goal)
    mentioned = set(header.taken)
    instances = section.instances_for(mentioned)
    for variable in instances:
        header.take(variable)
    if header.taken - mentioned - set(instances):
        raise Unreadable("variable behind notation", "a notation hides which variables are taken")
    if not header.has_tactics:
        return
    # A tactic block in the statement may use a hypothesis without naming it, and so take it.
    for variable in section.variables:
        speaks_of_taken = variable.mentions and header.taken >= set(variable.mentions)
        is_left = variable not in header.taken and not variable.is_instance
        if speaks_of_taken and is_left and header.peek(variable).proves:
            message = f"a proof inside the statement may use `{variable.binder.name}`"
            raise Unreadable("variable in tactic block", message)


def _take_unbracketed_instances(e: Elaborator, goal: Term) -> None:
    """A variable such as `{m : MeasurableSpace α}` is taken if the statement needs the instance."""
    header = e.header
    for variable in header.section.variables:
        class_ = "".join(variable.tokens[:1]).rpartition(".")[2]
        is_class = class_ in _NEEDED_BY or class_.startswith("Is") or class_ == "Nonempty"
        if variable.is_instance or not is_class or not header.taken >= set(variable.mentions):
            continue
        roots = Statement(tuple(header.binders()), goal).roots
        if e.failure_of(partial(header.peek, variable)) or not (
            proves := header.peek(variable).proves
        ):
            continue
        prop = proves.build()
        if class_ in _NEEDED_BY:
            is_needed = any(
                _NEEDED_BY[class_].search(node.definition.name) and prop.free <= node.free
                for node in walk(*roots)
                if isinstance(node, Call | Named)
            )
        else:
            is_needed = prop in e.required
        if is_needed:
            header.take(variable)
