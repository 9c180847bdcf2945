"""`if` and `match`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from checker.lean.elaborate.missing_cases import misses_a_case
from checker.lean.elaborate.patterns import CorePattern, Patterns, as_tuple, components, is_small
from checker.lean.elaborate.refinement import carried, refine_locals, refined
from checker.lean.elaborate.unread import check_or_unread, is_allowed
from checker.lean.elaborate.values import SORT, Local, Meaning, Value
from checker.lean.errors import Unreadable
from checker.lean.syntax import tree
from checker.logic import build, data
from checker.logic.binding import fresh, substitute
from checker.logic.names import HYGIENE_MARK
from checker.logic.node import Node
from checker.logic.terms import Op, Term, Var
from checker.logic.types import NAT, PROP, Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


class _Row(NamedTuple):
    pattern: Term  # for all the subjects
    variables: set[Term]
    body: Term
    views: Sequence[tuple[Term, Term]] = ()  # further terms that must fit, with their patterns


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
            branches.append(check_or_unread(e, branch, type_))
    return Value(
        at, type_, lambda: build.prim(Op.ITE, *(each.build() for each in (condition, *branches)))
    )


def impossible(e: Elaborator, at: int, expected: Type | None) -> Value:
    """What stands in a branch that a proof rules out. A match with no alternative has no value."""
    type_ = _result_type(e, expected)
    return Value(at, type_, lambda: data.match(as_tuple([]), [], e.unifier.finished(type_, at)))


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
        numerals = [each for _, each, _ in e.untyped if e.unifier.is_unknown(each)]
        rows = [_alternative(e, syntax, subjects, each, type_) for each in syntax.alternatives]
        _settle(e, syntax, values, numerals)
        around = e.locals.values()
        proofs = [
            e.locals.get(written.text) if isinstance(written, tree.Name) else None
            for written, subject in zip(syntax.subjects, subjects, strict=True)
            if not subject
        ]

        def make() -> Term:
            built = [each() for each in rows]
            if is_allowed(e.constants) and syntax.role != "internal":
                _check_cases(at, values, proofs, built, around)
            return _match(at, _built(values), built)

        return Value(at, type_, make)

    return e.when(at, ready, run, type_, forcible=True)


def _check_cases(
    at: int,
    subjects: Sequence[Value],
    proofs: Sequence[Local | None],
    rows: Sequence[_Row],
    around: Iterable[Local],
) -> None:
    patterns = [CorePattern(at, row.pattern, row.variables) for row in rows]
    variables = frozenset[Term](var for each in patterns for var in each.variables)
    terms = [each.build() for each in subjects]
    if misses_a_case(terms, proofs, [each.term for each in patterns], variables, around):
        raise Unreadable("missing case", "this match leaves out a case, which Lean rejects", at)


def _settle(
    e: Elaborator, syntax: tree.Match, subjects: Sequence[Value], numerals: Sequence[Type]
) -> None:
    """Gives untyped numerals their default type, as Lean does at the end of a `match`.

    So after `let m := 0 - 1` and `let k : ℕ := match l with …`, `m` is in ℕ whatever follows. That
    does not happen for `match v with | x => …`, which is a `let`, nor for a statement of a `do`
    block.

    If a subject's type is still unknown, Lean postpones the match instead, and undoes the types
    that it gave to the earlier `numerals`. We cannot undo those, so the match is refused if one is
    not ℕ.
    """
    first, *others = (pattern for row in syntax.alternatives for pattern in row.patterns)
    is_let = not others and isinstance(first, tree.Name) and Patterns(e).is_variable(first)
    error = Unreadable("unknown type", "the subject of this match needs a type", syntax.at)

    def is_open() -> bool:
        return not all(e.unifier.is_complete(each.type) for each in subjects)

    def settle() -> None:
        if syntax.role == "term":
            e.apply_defaults()
        if is_open():
            raise error

    if e.printed or is_let or syntax.role == "internal":
        return
    if not (is_open() and e.failure_of(settle)):
        settle()
    elif any(not e.unifier.is_unknown(t) and e.unifier.resolve(t) != NAT for t in numerals):
        raise error


def _subject(e: Elaborator, syntax: tree.Syntax) -> Value | None:
    """None for a proof."""
    if not e.header.is_proof(syntax):
        return e.value(syntax)
    e.header.use_proof(syntax)
    return None


def _alternative(
    e: Elaborator,
    syntax: tree.Match,
    subjects: Sequence[Value | None],
    row: tree.Alternative,
    type_: Type,
) -> Callable[[], _Row]:
    """Elaborates one alternative, and gives a function that builds it. A subject whose type depends
    on an earlier one is matched afterwards, as a view."""
    if len(row.patterns) != len(subjects):
        raise Unreadable("match", "an alternative has the wrong number of patterns", syntax.at)
    patterns, numbers = Patterns(e), dict[Node, Node]()
    tested: list[Value] = []
    views: list[tuple[Value, Value]] = []
    for pattern, subject, written in zip(row.patterns, subjects, syntax.subjects, strict=True):
        if not subject:
            patterns.add_proof(pattern)
            continue
        seen = carried(e, subject, refined(e, subject.type, numbers))
        is_named = isinstance(written, tree.Name) and e.header.is_local(written)
        is_ignored = seen is not subject and isinstance(pattern, tree.Hole)
        if is_ignored or (is_named and patterns.add_alias(pattern, seen)):
            tested.append(patterns.add_wildcard(subject))
        elif seen is not subject:
            tested.append(patterns.add_wildcard(subject))
            views.append((seen, patterns.add(pattern, seen.type)))
        else:
            tested.append(patterns.add(pattern, subject.type))
            is_number = is_named and e.unifier.head(subject.type) == NAT
            if is_number and not isinstance(pattern, tree.Hole):
                numbers |= _number(subject, tested[-1], patterns)
    with e.scope():
        refine_locals(e, numbers)
        patterns.bind()
        body = carried(e, check_or_unread(e, row.body, refined(e, type_, numbers)), type_)
    return lambda: _Row(
        _built(tested),
        patterns.variables(),
        body.build(),
        [(a.build(), b.build()) for a, b in views],
    )


def _number(subject: Value, pattern: Value, patterns: Patterns) -> dict[Node, Node]:
    if not isinstance(var := subject.build(), Var):
        return {}
    return {var: CorePattern(pattern.at, pattern.build(), patterns.variables()).term}


def _built(values: Sequence[Value]) -> Term:
    return as_tuple([each.build() for each in values])


def _match(at: int, subject: Term, rows: Sequence[_Row]) -> Term:
    """The core's match. An irrefutable pattern becomes projections, which every engine handles:
    `fun (a, b) => f a b` is `fun p => f p.1 p.2`."""
    type_ = rows[0].body.type
    alternatives: list[data.Alternative] = []
    for term, variables, body, views in reversed(rows):
        pattern = CorePattern(at, term, variables)
        if views := [*pattern.views, *views]:
            seen, inner = (as_tuple(each) for each in zip(*views, strict=True))
            cases = [_Row(inner, variables - set(pattern.variables), body)]
            if alternatives:
                other = fresh("_", seen.type)
                cases.append(_Row(other, {other}, data.match(subject, alternatives, type_)))
            body = _match(at, seen, cases)
        alternatives.insert(0, data.Alternative(tuple(pattern.variables), pattern.term, body))
    bound, first, body = alternatives[0]
    parts = components(first, subject) if is_small(subject) else None
    if parts is not None and parts.keys() == set(bound):
        return substitute(body, parts)
    return data.match(subject, alternatives, type_)
