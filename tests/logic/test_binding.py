import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.library.mathlib.data import List
from checker.logic.binding import bind, fin, opened, substitute
from checker.logic.build import apply, prim
from checker.logic.data import Alternative, alternatives, construct, let, match, project
from checker.logic.definitions import Hypothesis, Variable
from checker.logic.errors import IllTyped
from checker.logic.statement import Statement
from checker.logic.terms import Bind, Binding, Construct, Lit, Op, Prim, Project, Var
from checker.logic.types import NAT, REAL, Fun, Named
from tests.random_terms import RECORD

x, y, z = VARIABLES = [Var(name, NAT) for name in "xyz"]


def sum_below_two(var, body):
    return bind(Binding.SUM, var, body, prim(Op.LT, var, Lit(2, NAT)))


def matched(items, var, empty, full):
    """`match items with | [] => empty | var :: _ => full`."""
    subject = nil = construct(List(NAT), "nil")
    for item in reversed(items):
        subject = construct(nil.type, "cons", item, subject)
    rest = Var("rest", nil.type)
    cons = construct(nil.type, "cons", var, rest)
    return match(subject, [Alternative((), nil, empty), Alternative((var, rest), cons, full)], NAT)


def left_of(left, right):
    return project(construct(Named(RECORD, (NAT,)), "mk", left, right), "left")


terms = st.recursive(
    st.sampled_from([*VARIABLES, Lit(1, NAT)]),
    lambda inner: (
        st.builds(prim, st.sampled_from([Op.ADD, Op.MUL]), inner, inner)
        | st.builds(sum_below_two, st.sampled_from(VARIABLES), inner)
        | st.builds(let, st.sampled_from(VARIABLES), inner, inner)
        | st.builds(matched, st.lists(inner, max_size=2), st.sampled_from(VARIABLES), inner, inner)
        | st.builds(left_of, inner, inner)
    ),
    max_leaves=10,
)
quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def value(term, scope):
    match term:
        case Lit(number):
            return number
        case Project(_, Construct(_, (left, _))):
            return value(left, scope)
        case Prim(Op.MATCH, (Construct(_, ()), *_)):
            return value(alternatives(term)[0].body, scope)
        case Prim(Op.MATCH, (subject, *_)):
            (var, *_), _, body = alternatives(term)[-1]
            first = subject.args[0] if isinstance(subject, Construct) else subject
            return value(body, {**scope, var: value(first, scope)})
        case Prim(op, (left, right)):
            a, b = value(left, scope), value(right, scope)
            return a + b if op is Op.ADD else a * b
        case Bind(_, var, body):
            return sum(value(body, {**scope, var: k}) for k in range(2))
    return scope[term]


@quick
@given(terms, terms)
def test_substitution_never_captures(term, replacement):
    scope = {x: 3, y: 5, z: 7}
    expected = value(term, {**scope, x: value(replacement, scope)})
    assert value(substitute(term, {x: replacement}), scope) == expected


@quick
@given(terms)
def test_bound_names_do_not_matter(body):
    w = Var("w", NAT)
    assert sum_below_two(x, body) == sum_below_two(w, substitute(body, {x: w}))


@quick
@given(terms)
def test_opening_and_binding_again_changes_nothing(body):
    binder = sum_below_two(x, body)
    assert bind(Binding.SUM, *opened(binder)) == binder
    assert pickle.loads(pickle.dumps(binder)) == binder


@quick
@given(terms)
def test_binding_inside_an_unopened_binder_does_not_capture(body):
    outer = sum_below_two(x, body)
    inner = sum_below_two(y, outer.body)
    scope = {outer.var: 3, x: 4, z: 7}
    assert value(inner, scope) == sum(value(outer.body, {**scope, y: k}) for k in range(2))


def test_substitution_reaches_the_size_of_fin():
    successor = fin(prim(Op.ADD, x, Lit(1, NAT)))
    term = apply(Var("f", Fun(successor, REAL)), Var("i", successor))
    assert substitute(term, {x: Lit(2, NAT)}).argument == Var("i", fin(Lit(3, NAT)))


def test_premises_after_the_colon_become_hypotheses():
    premise, goal = prim(Op.LT, x, y), prim(Op.LE, x, y)
    statement = Statement.of(
        [Variable(x)], bind(Binding.FORALL, y, prim(Op.IMPLIES, premise, goal))
    )
    assert statement == Statement((Variable(x), Variable(y), Hypothesis("", premise)), goal)


def test_a_variable_outside_its_scope_is_refused():
    with pytest.raises(IllTyped, match="y is used outside its scope"):
        Statement.of([Variable(x)], prim(Op.LT, x, y))
