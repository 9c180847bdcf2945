import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.logic.binding import bind, fin, opened, substitute
from checker.logic.build import apply, prim
from checker.logic.definitions import Hypothesis, Variable
from checker.logic.errors import IllTyped
from checker.logic.statement import Statement
from checker.logic.terms import Bind, Binding, Lit, Op, Prim, Var
from checker.logic.types import NAT, REAL, Fun

x, y, z = VARIABLES = [Var(name, NAT) for name in "xyz"]


def sum_below_two(var, body):
    return bind(Binding.SUM, var, body, prim(Op.LT, var, Lit(2, NAT)))


terms = st.recursive(
    st.sampled_from([*VARIABLES, Lit(1, NAT)]),
    lambda inner: (
        st.builds(prim, st.sampled_from([Op.ADD, Op.MUL]), inner, inner)
        | st.builds(sum_below_two, st.sampled_from(VARIABLES), inner)
    ),
    max_leaves=10,
)
quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def value(term, scope):
    match term:
        case Lit(number):
            return number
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
