"""Restates a conclusion so that what is hard to meet becomes a hypothesis.

Few random lists meet either side of `zip a b = xs ++ ys ↔ ∃ …`, so it holds on nearly all of them.
As a hypothesis, a side is something that search works to meet. A direction has the statement's
variables, and then those of the quantifiers that it opens. It only proposes: its counterexamples
are judged on the statement itself.
"""

from collections.abc import Iterator

from checker.logic.binding import substitute
from checker.logic.definitions import Binder, Hypothesis, Variable
from checker.logic.statement import Statement, unused_name
from checker.logic.terms import FALSE, Bind, Binding, Op, Prim, Term, Var
from checker.logic.types import PROP


def directions(statement: Statement) -> list[Statement]:
    """Both ways of `p ↔ q`, and `p → False` for `¬p`."""
    pairs: list[tuple[Term, Term]] = []
    match statement.conclusion:
        case Prim(Op.IFF | Op.EQ, (left, right)) if left.type == PROP:
            pairs = [(left, right), (right, left)]
        case Prim(Op.NOT, (denied,)):
            pairs = [(denied, FALSE)]
    names = {var.name for var in statement.variables} | {each.name for each in statement.types}
    return [
        Statement.of([*statement.binders, *_assuming(premise, set(names))], goal)
        for premise, goal in pairs
    ]


def _assuming(premise: Term, names: set[str]) -> Iterator[Binder]:
    match premise:
        case Bind(Binding.EXISTS, bound, body):
            var = Var(unused_name(bound.name, names), bound.type)
            names.add(var.name)
            yield Variable(var)
            yield from _assuming(substitute(body, {bound: var}), names)
        case Prim(Op.AND, parts):
            for part in parts:
                yield from _assuming(part, names)
        case _:
            yield Hypothesis("", premise)
