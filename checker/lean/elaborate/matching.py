"""`if` and `match`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING

from checker.lean.elaborate.patterns import CorePattern, Patterns, components, is_small
from checker.lean.elaborate.values import SORT, Local, Meaning, Value
from checker.lean.errors import Unreadable
from checker.lean.syntax import tree
from checker.logic import build, data
from checker.logic.binding import fresh, substitute
from checker.logic.names import HYGIENE_MARK
from checker.logic.terms import Lit, Op, Term
from checker.logic.types import NAT, PROP, Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

# An alternative's patterns as one term, their variables, and its body.
_Row = tuple[Term, set[Term], Term]


def _result_type(e: Elaborator, expected: Type | None) -> Type:
    return PROP if expected is SORT else expected or e.unifier.new_type()


def conditional(e: Elaborator, syntax: tree.If, expected: Type | None) -> Value:
    at, type_ = syntax.at, _result_type(e, expected)
    condition = e.proposition(syntax.condition)
    denied = Value(at, PROP, lambda: build.prim(Op.NOT, condition.build()))
    branches = []
    for branch, fact in ((syntax.then, condition), (syntax.otherwise, denied)):
        with e.scope():
            if syntax.proof_name:
                e.bind(syntax.proof_name, Local(syntax.proof_name, at, proves=fact))
            branches.append(e.check(branch, type_))
    return Value(
        at, type_, lambda: build.prim(Op.ITE, *(each.build() for each in (condition, *branches)))
    )


def impossible(e: Elaborator, at: int, expected: Type | None) -> Value:
    """What stands in a branch that a proof rules out. A match with no alternative has no value."""
    type_ = _result_type(e, expected)
    return Value(at, type_, lambda: data.match(_tuple([]), [], e.unifier.finished(type_, at)))


def elaborate(e: Elaborator, syntax: tree.Match, expected: Type | None) -> Meaning:
    at = syntax.at
    if not syntax.alternatives:
        for subject in syntax.subjects:
            for name in sorted(tree.free_names(subject)):
                e.header.use_proof(tree.Field(at, tree.Name(at, name), "elim"))
        return impossible(e, at, expected)
    if not syntax.subjects:
        names = [f"x{HYGIENE_MARK}{at}_{n}" for n in range(len(syntax.alternatives[0].patterns))]
        inner = tree.Match(at, tuple(tree.Name(at, name) for name in names), syntax.alternatives)
        return e.meaning(
            tree.bind("fun", tuple(tree.Binder(at, name) for name in names), inner), expected
        )
    type_ = _result_type(e, expected)
    subjects = [_subject(e, each) for each in syntax.subjects]
    values = [each for each in subjects if each]

    def ready() -> bool:
        return not any(e.unifier.is_unknown(each) for each in (type_, *(v.type for v in values)))

    def run() -> Value:
        rows = [_alternative(e, at, subjects, each, type_) for each in syntax.alternatives]

        def make() -> Term:
            built = [
                (_tuple([each.build() for each in left.values]), left.variables(), right.build())
                for left, right in rows
            ]
            return _match(at, _tuple([each.build() for each in values]), built)

        return Value(at, type_, make)

    return e.when(at, ready, run, type_, forcible=True)


def _subject(e: Elaborator, syntax: tree.Syntax) -> Value | None:
    """None for a proof."""
    if not e.header.is_proof(syntax):
        return e.value(syntax)
    e.header.use_proof(syntax)
    return None


def _alternative(
    e: Elaborator, at: int, subjects: Sequence[Value | None], row: tree.Alternative, type_: Type
) -> tuple[Patterns, Value]:
    if len(row.patterns) != len(subjects):
        raise Unreadable("match", "an alternative has the wrong number of patterns", at)
    patterns = Patterns(e)
    for pattern, subject in zip(row.patterns, subjects, strict=True):
        if subject:
            patterns.add(pattern, subject.type)
        else:
            patterns.add_proof(pattern)
    with e.scope():
        patterns.bind()
        return patterns, e.check(row.body, type_)


def _tuple(terms: Sequence[Term]) -> Term:
    if not terms:
        return Lit(0, NAT)
    return reduce(lambda rest, first: build.prim(Op.PAIR, first, rest), reversed(terms))


def _match(at: int, subject: Term, rows: Sequence[_Row]) -> Term:
    """`fun (a, b) => f a b` is `fun p => f p.1 p.2`, which every engine knows."""
    type_ = rows[0][2].type
    alternatives: list[data.Alternative] = []
    for term, variables, body in reversed(rows):
        pattern = CorePattern(at, term, variables)
        if pattern.views:
            seen, inner = (_tuple(each) for each in zip(*pattern.views, strict=True))
            cases = [(inner, variables, body)]
            if alternatives:
                other = fresh("_", seen.type)
                cases.append((other, {other}, data.match(subject, alternatives, type_)))
            body = _match(at, seen, cases)
        alternatives.insert(0, data.Alternative(tuple(pattern.variables), pattern.term, body))
    bound, first, body = alternatives[0]
    parts = components(first, subject) if is_small(subject) else None
    if parts is not None and parts.keys() == set(bound):
        return substitute(body, parts)
    return data.match(subject, alternatives, type_)
