"""Looks for values on which two forms of a theorem differ."""

from collections.abc import Iterator
from dataclasses import replace

from checker.engines.evidence import Engine, Instance
from checker.judge.compare.alignment import variables_of
from checker.judge.compare.differences import Parts
from checker.judge.side_queries import SideQueries
from checker.logic.build import conjunction, prim
from checker.logic.definitions import Hypothesis, Variable
from checker.logic.statement import Statement
from checker.logic.terms import Op


def disagreement(parts: Parts, queries: SideQueries) -> Instance | None:
    return witness(list(_questions(parts)), queries)


def witness(questions: list[tuple[Statement, str]], queries: SideQueries) -> Instance | None:
    """A counterexample to one of the questions, each an `old = new` or an `old ↔ new`.

    The string beside a question says what its sides are, such as "conclusion".
    """
    for ask in (queries.sample, lambda question: queries.ask(question, Engine.SEARCH)):
        for question, subject in questions:
            if instance := ask(question).counterexample:
                return _with_named_sides(instance, subject)
    return None


def _with_named_sides(instance: Instance, subject: str) -> Instance:
    if len(instance.sides) != 2:
        return instance
    sides = zip(("old", "new"), instance.sides, strict=True)
    return replace(instance, sides=tuple(replace(s, name=f"{age} {subject}") for age, s in sides))


def _questions(parts: Parts) -> Iterator[tuple[Statement, str]]:
    """The most telling first: conclusions that differ where both theorems apply."""
    old, new = parts.old, parts.new
    variables = variables_of((*old.binders, *new.binders))
    if len({var.name for var in variables}) != len(set(variables)):
        return
    binders = tuple(map(Variable, dict.fromkeys(variables)))

    def question(hypotheses: list[Hypothesis]) -> Statement:
        return Statement((*binders, *hypotheses), prim(Op.IFF, old.conclusion, new.conclusion))

    hypotheses = [*parts.shared, *parts.dropped, *parts.added]
    if parts.conclusion_differs:
        yield question(hypotheses), "conclusion"
    if parts.dropped or parts.added:
        sides = (conjunction(h.prop for h in own) for own in (parts.dropped, parts.added))
        yield Statement((*binders, *parts.shared), prim(Op.IFF, *sides)), "hypotheses"
    # Instances and proofs that it is passed stay, as the conclusion means nothing without them.
    essential = [h for h in hypotheses if h.instance or h.structural]
    if parts.conclusion_differs and essential != hypotheses:
        yield question(essential), "conclusion, outside the hypotheses"
