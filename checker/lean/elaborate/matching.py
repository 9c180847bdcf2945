"""`if` and `match`. A match becomes a chain of conditions, tried in order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from checker.lean.elaborate import application, library
from checker.lean.elaborate.values import SORT, Local, Meaning, Value
from checker.lean.errors import Doubt, Unreadable
from checker.lean.syntax import tree
from checker.logic import build
from checker.logic.binding import walk
from checker.logic.names import HYGIENE_MARK
from checker.logic.terms import TRUE, Call, Op, Term
from checker.logic.types import NAT, PROP, Named, Prod, Type, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_CONSTANT_CONSTRUCTORS = frozenset({"Nat.zero", "Unit.unit", "Bool.true", "Bool.false"})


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


def elaborate(e: Elaborator, syntax: tree.Match, expected: Type | None) -> Meaning:
    at = syntax.at
    if not syntax.subjects:
        names = [f"x{HYGIENE_MARK}{at}_{n}" for n in range(len(syntax.alternatives[0].patterns))]
        inner = tree.Match(at, tuple(tree.Name(at, name) for name in names), syntax.alternatives)
        return e.meaning(
            tree.bind("fun", tuple(tree.Binder(at, name) for name in names), inner), expected
        )
    type_ = _result_type(e, expected)
    syntax = _without_proofs(e, syntax)
    subjects = [e.value(subject) for subject in syntax.subjects]

    def ready() -> bool:
        return not any(e.unifier.is_unknown(each) for each in (type_, *(s.type for s in subjects)))

    def run() -> Value:
        rows = [_row(e, at, subjects, alternative, type_) for alternative in syntax.alternatives]

        def make() -> Term:
            # Lean has checked that some alternative applies, so the last needs no test. But only
            # its test may show that a recursive call descends, and then another stands in for it.
            *tested, last = rows
            if len(subjects) > 1 and _recurses(e, last[1]):
                tested, last = rows, next((row for row in rows if not _recurses(e, row[1])), last)
            result = last[1].build()
            for tests, body in reversed(tested):
                condition = build.conjunction([test.build() for test in tests])
                result = build.prim(Op.ITE, condition, body.build(), result)
            return result

        return Value(at, type_, make)

    return e.when(at, ready, run, type_, forcible=True)


def _without_proofs(e: Elaborator, syntax: tree.Match) -> tree.Match:
    """A subject that is a proof passes every test, and its pattern only names proofs."""
    for index, subject in enumerate(syntax.subjects):
        if not e.header.is_proof(subject) or len(syntax.subjects) == 1:
            continue
        rows = []
        for row in syntax.alternatives:
            body = row.body
            for pattern in row.patterns[index : index + 1]:
                body = tree.with_proofs(sorted(tree.free_names(pattern)), body)
            rows.append(tree.Alternative(row.patterns[:index] + row.patterns[index + 1 :], body))
        others = syntax.subjects[:index] + syntax.subjects[index + 1 :]
        return _without_proofs(e, tree.Match(syntax.at, others, tuple(rows)))
    return syntax


def _recurses(e: Elaborator, body: Value) -> bool:
    calls = (node for node in walk(body.build()) if isinstance(node, Call))
    return any(call.definition is e.header.stand_in for call in calls)


def _row(
    e: Elaborator, at: int, subjects: list[Value], alternative: tree.Alternative, type_: Type
) -> tuple[list[Value], Value]:
    if len(alternative.patterns) != len(subjects):
        raise Unreadable("match", "an alternative has the wrong number of patterns", at)
    with e.scope():
        tests = _all(e, alternative.patterns, subjects)
        return tests, e.check(alternative.body, type_)


def destructure(e: Elaborator, pattern: tree.Syntax, subject: Value) -> None:
    """Bind the names of a pattern that cannot fail, such as `(a, b)`."""
    if _pattern(e, pattern, subject):
        raise _unsupported(pattern)


def _unsupported(pattern: tree.Syntax) -> Unreadable:
    return Unreadable("pattern", "this pattern is not supported", pattern.at)


def _all(e: Elaborator, patterns: Sequence[tree.Syntax], subjects: Sequence[Value]) -> list[Value]:
    pairs = zip(patterns, subjects, strict=True)
    return [test for pattern, subject in pairs for test in _pattern(e, pattern, subject)]


def _pattern(e: Elaborator, pattern: tree.Syntax, subject: Value) -> list[Value]:
    """Bind the pattern's names, and give the tests that the subject must pass."""
    pattern = tree.bare(pattern)
    if not isinstance(pattern, tree.Name) and _is_class(e, subject.type):
        # In Lean a `_` becomes a local instance, and what is taken apart may cease to be one.
        raise Doubt("pattern of a class", "this pattern changes the local instances", pattern.at)
    match pattern:
        case tree.Hole() | tree.Sequence(_, "(", ()):
            return []
        case tree.Number() | tree.Operator(_, "-", (tree.Number(),)):
            e.reliance.add({"OfNat", "Neg"}, [subject.type])  # Lean would unfold a project's own
            return [_equal(subject, e.check(pattern, subject.type))]
        case tree.Operator(_, "+", (inner, tree.Number(_, step, False))):
            return _successor(e, inner, int(step), subject)
        case tree.Sequence(_, "(" | "⟨"):
            return _components(e, pattern, subject)
        case tree.Name() | tree.DotName():
            return _atom(e, pattern, subject)
        case tree.Apply(_, head, (inner,), ()) if _constructor(e, head, subject) == "Nat.succ":
            return _successor(e, inner, 1, subject)
        case tree.Apply(at, head, items, ()) if _constructor(e, head, subject).endswith(".mk"):
            return _components(e, tree.Sequence(at, "⟨", items), subject)
    raise _unsupported(pattern)


def _is_class(e: Elaborator, type_: Type) -> bool:
    entry = e.constants.entry(e.unifier.head(type_))
    return bool(entry and entry.keyword.startswith("class"))


def _equal(left: Value, right: Value) -> Value:
    return Value(left.at, PROP, lambda: build.prim(Op.EQ, left.build(), right.build()))


def _constructor(e: Elaborator, head: tree.Syntax, subject: Value) -> str:
    """The full name of what a pattern's head refers to under the subject's type, if anything."""
    namespace = library.namespace(e.unifier.head(subject.type))
    if isinstance(head, tree.DotName):
        return f"{namespace}.{head.name}"
    if not isinstance(head, tree.Name):
        return ""
    found, fields = e.header.resolve(head)
    if any(each.entry and e.environment.attribute(each.entry, "match_pattern") for each in found):
        raise _unsupported(head)
    if found and not namespace and any(each.entry or "." in each.name for each in found):
        raise _unsupported(head)
    names = [each.name for each in found if each.name.rpartition(".")[0] == namespace]
    return names[0] if names and not fields else ""


def _atom(e: Elaborator, pattern: tree.Name | tree.DotName, subject: Value) -> list[Value]:
    if isinstance(pattern, tree.Name) and e.header.is_local(pattern):  # it hides a constructor
        return _variable(e, pattern, subject)
    type_ = e.unifier.head(subject.type)
    name = _constructor(e, pattern, subject)
    listed = type_.definition.constructors if isinstance(type_, Named) else ()
    if name in _CONSTANT_CONSTRUCTORS or name.rpartition(".")[2] in listed:
        constant = tree.DotName(pattern.at, name.rpartition(".")[2])
        return [_equal(subject, e.check(constant, type_))]
    if isinstance(pattern, tree.DotName) or "." in pattern.text or pattern.text in listed:
        raise _unsupported(pattern)
    return _variable(e, pattern, subject)


def _variable(e: Elaborator, pattern: tree.Name, subject: Value) -> list[Value]:
    bound = tree.marked(pattern.text, pattern.origin)
    e.bind(bound, Local(bound, pattern.at, subject))
    return []


def _successor(e: Elaborator, inner: tree.Syntax, step: int, subject: Value) -> list[Value]:
    if not e.unifier.unify(subject.type, NAT):
        raise _unsupported(inner)
    e.reliance.add({"Add", "OfNat"}, [NAT])
    at, least = inner.at, build.numeral(step, NAT)
    rest = Value(at, NAT, lambda: build.prim(Op.SUB, subject.build(), least))
    reached = Value(at, PROP, lambda: build.prim(Op.LE, least, subject.build()))
    return [reached, *_pattern(e, inner, rest)]


def _components(e: Elaborator, pattern: tree.Sequence, subject: Value) -> list[Value]:
    at, items = pattern.at, pattern.items
    if pattern.opener == "(":
        e.unifier.unify(subject.type, Prod(e.unifier.new_type(), e.unifier.new_type()))
    type_ = e.unifier.head(subject.type)
    structure = e.constants.structure(type_)
    is_data: Sequence[bool]
    if structure:
        is_data = [name in structure.members for name in structure.fields]
    elif type_name(type_) in ("Fin", "Subtype"):
        is_data = (True, False)
    elif isinstance(type_, Prod) or e.unifier.is_unknown(type_):
        is_data = (True, True)
    else:
        raise _unsupported(pattern)
    count = len(is_data)
    if len(items) < count or not count:
        raise _unsupported(pattern)
    if len(items) > count:
        items = (*items[: count - 1], tree.Sequence(at, pattern.opener, items[count - 1 :]))
    tests = []
    for number, (item, data) in enumerate(zip(items, is_data, strict=True), 1):
        if data:
            tests += _pattern(e, item, application.project(e, at, subject, str(number)))
            continue
        for name in tree.free_names(item):
            e.bind(name, Local(name, at, proves=Value.of(at, TRUE)))
    return tests
