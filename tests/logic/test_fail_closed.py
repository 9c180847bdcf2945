"""A type, a term or an operation that a pass has no case for is an error, never an answer."""

from dataclasses import replace
from enum import StrEnum
from typing import get_args

import pytest

from checker.engines.bounded import check_within_bounds, search_models
from checker.engines.bounded.cases import SizedCase
from checker.engines.bounded.encoder import Encoder
from checker.engines.evaluate import Assignment, evaluate
from checker.engines.evaluate.domains import sample_values
from checker.engines.evaluate.machine import Machine
from checker.engines.lowering import folding, lower
from checker.engines.lowering.shapes import is_finite, is_inhabited
from checker.engines.search.numeric import search
from checker.engines.symbolic import prove
from checker.engines.symbolic.normal import forms
from checker.engines.symbolic.translate.terms import sort_of
from checker.judge.check import check_statement
from checker.judge.compare.canonical_hash import Keys, KeyScope
from checker.judge.finite_models import beyond_finite
from checker.judge.settings import Settings
from checker.library.mathlib.data import Option
from checker.logic import build, types
from checker.logic.binding import bind, map_parts, parts, walk
from checker.logic.data import Alternative, construct, match, project
from checker.logic.definitions import Variable
from checker.logic.errors import IllTyped, Unhandled, Unsupported
from checker.logic.statement import Statement
from checker.logic.terms import TRUE, Lit, Op, Prim, Term, Var
from checker.logic.types import NAT, PROP, REAL, Fin, Fun, Named, Number, Type, TypeNode, TypeVar
from checker.printing.latex_terms import Typesetter
from checker.printing.lean import show, show_declaration
from checker.run.cache.digests import digest
from tests.lean_problems import budget, lowered
from tests.random_terms import RECORD

# A table with no row for a case raises `KeyError`. `Undecided` and `Unsupported` are answers.
NO_CASE = (Unhandled, KeyError)


class List(TypeNode):
    __slots__ = __match_args__ = ("element",)

    def __init__(self, element):
        self.element = element
        self._seal_type(("List", element), element)


class Length(Term):
    __slots__ = __match_args__ = ("subject",)

    def __init__(self, subject):
        self.subject, self.type = subject, NAT
        self._seal(("length", subject), (subject,))


class Complex(Number):
    """What `Number("ℂ")` would be if its constructor allowed it."""

    def __init__(self):
        self.name = "ℂ"
        self._seal_type(("ℂ",))


class New(StrEnum):
    SIN = "sin"
    MEDIAN = "median"


α = TypeVar("α")
n, r, i = Var("n", NAT), Var("r", REAL), Var("i", Fin(Lit(2, NAT)))
NEW_TYPES = {
    "a type former": List(NAT),
    "a type former, as a result": Fun(PROP, List(NAT)),
    "a number type": Complex(),
    "a number type, as a result": Fun(PROP, Complex()),
}
NEW_TERMS = {
    "a kind of term": Length(n),
    "an operation": Prim(New.SIN, (r,), REAL),
    "a binder": bind(New.MEDIAN, i, build.prim(Op.ADD, build.cast(i, NAT), n)),
}


def each(table):
    return [pytest.param(value, id=name) for name, value in table.items()]


def equation(left, right):
    return Prim(Op.EQ, (left, right), PROP)


def about_type(type_):
    """That any two values are equal, at an argument if they are functions."""
    x, y = Var("x", type_), Var("y", type_)
    sides = (build.apply(var, TRUE) if isinstance(type_, Fun) else var for var in (x, y))
    return Statement((Variable(x), Variable(y)), equation(*sides))


def about_term(term):
    return Statement((Variable(n), Variable(r)), equation(term, Lit(1, term.type)))


def as_lowered(statement):
    """The problem that an engine would get if only lowering had been taught the new case."""
    return replace(
        lowered(": True"),
        statement=statement,
        variables=statement.variables,
        goal=statement.conclusion,
    )


STATEMENTS = {
    **{name: about_type(type_) for name, type_ in NEW_TYPES.items()},
    **{name: about_term(term) for name, term in NEW_TERMS.items()},
}
ENGINES = {
    "search": search,
    "bounded check": check_within_bounds,
    "model search": search_models,
    "prove": prove,
}
ON_TYPES = {
    "is_finite": is_finite,
    "is_inhabited": is_inhabited,
    "is_signed": types.is_signed,
    "is_integral": types.is_integral,
    "type_name": types.type_name,
    "sort_of": sort_of,
    "sort": lambda type_: Encoder(lowered(": True"), SizedCase({}), 1000).sort(type_, {}),
    "points": lambda type_: Machine().points(type_),
    "belongs": lambda type_: Machine().belongs(0, type_),
    "pools": lambda type_: sample_values.simplest(type_, 3),
    "scope": lambda type_: beyond_finite(
        replace(lowered("{α : Type} : True"), variables=(Var("x", type_),))
    ),
    "latex": lambda type_: Typesetter().latex(type_),
}
# These read only the shape of a node, which is the same for every number type.
ON_SHAPES = {
    "parts": parts,
    "walk": lambda node: list(walk(node)),
    "map_parts": lambda node: map_parts(node, lambda part: part),
    "show": show,
    "latex": lambda node: Typesetter().latex(node),
    "key": lambda node: KeyScope(Keys(), frozenset(), {}, 0).key(node),
}


@pytest.mark.parametrize("statement", each(STATEMENTS))
@pytest.mark.parametrize("engine", each(ENGINES))
def test_no_engine_answers(engine, statement):
    with pytest.raises(NO_CASE):
        engine(as_lowered(statement), budget())


@pytest.mark.parametrize("statement", each(STATEMENTS))
def test_nothing_new_is_lowered_or_judged(statement):
    with pytest.raises((*NO_CASE, Unsupported)):  # an operation with no typing rule is refused
        lower(statement)
    try:
        judgement = check_statement(statement, Settings())
    except NO_CASE:
        return
    assert judgement.verdict == "unsupported"


@pytest.mark.parametrize("term", each(NEW_TERMS))
def test_a_new_term_has_no_value(term):
    with pytest.raises(NO_CASE):
        evaluate(term, Assignment(values={n: 1, r: 1}))


@pytest.mark.parametrize("type_", [List(NAT), Complex()], ids=["former", "number"])
@pytest.mark.parametrize("question", each(ON_TYPES))
def test_nothing_is_known_of_a_new_type(question, type_):
    with pytest.raises(NO_CASE):
        question(type_)


@pytest.mark.parametrize("node", [List(NAT), Length(n)], ids=["type", "term"])
@pytest.mark.parametrize("traversal", each(ON_SHAPES))
def test_a_new_node_is_not_a_leaf(traversal, node):
    with pytest.raises(Unhandled, match=type(node).__name__):
        traversal(node)


INSIDE_DATA = {
    "a constructor": construct(Option(NAT), "some", Length(n)),
    "a field": project(construct(Named(RECORD, (NAT,)), "mk", n, Length(n)), "left"),
    "a subject": Prim(Op.MATCH, (Length(n),), NAT),
    "a pattern": match(n, [Alternative((), Length(n), n)], NAT),
    "an alternative": match(n, [Alternative((), Lit(0, NAT), Length(n))], NAT),
}


@pytest.mark.parametrize("node", each(INSIDE_DATA))
@pytest.mark.parametrize("traversal", ["walk", "show", "latex", "key"])
def test_a_new_node_is_found_inside_data(traversal, node):
    with pytest.raises(Unhandled, match="Length"):
        ON_SHAPES[traversal](node)


class Quotient:
    """A new kind of type constant."""

    name, variables, cycle = "Q", (), None


@pytest.mark.parametrize("question", [show_declaration, Keys().body], ids=["show", "key"])
def test_a_new_kind_of_definition_is_not_taken_for_another(question):
    with pytest.raises(Unhandled):
        question(Quotient())


def test_a_digest_reads_the_fields_of_any_node():
    nodes = List(NAT), List(REAL), Length(n), Length(r), Complex(), REAL
    assert len(set(map(digest, nodes))) == len(nodes)


def test_nothing_new_has_arithmetic():
    for type_, op in ((List(NAT), Op.TOP), (NAT, New.SIN), (i.type, New.SIN)):
        with pytest.raises(Unhandled):
            build.supports(type_, op)
    with pytest.raises(IllTyped):
        build.prim(Op.ADD, *[Var("z", Complex())] * 2)
    with pytest.raises(IllTyped):
        build.cast(i, Complex())


def test_a_new_operation_is_not_taken_for_the_last_one_listed():
    with pytest.raises(Unhandled):
        folding.connective(New.SIN, TRUE, TRUE)
    with pytest.raises(Unhandled):
        forms.Fn(New.SIN, (forms.ONE,))
    with pytest.raises(Unhandled):
        forms.Big(New.MEDIAN, (), forms.ONE, forms.TRUE)


def test_a_new_binder_is_not_cut_down_or_typeset():
    median = bind(New.MEDIAN, Var("a", α), Lit(1, NAT))
    with pytest.raises(Unhandled):
        beyond_finite(replace(lowered("{α : Type} : True"), goal=equation(median, Lit(1, NAT))))
    with pytest.raises(NO_CASE):
        Typesetter().latex(median)


@pytest.mark.parametrize("name", ["ℂ", "Real", ""])
def test_a_number_type_has_a_known_name(name):
    with pytest.raises(IllTyped, match="not a number type"):
        Number(name)


def test_each_number_type_is_classified():
    assert sorted(map(show, types.NUMBERS)) == sorted(map(show, types.SIGNED + types.NONNEGATIVE))
    assert sorted(map(show, types.NUMBERS)) == sorted(map(show, types.INTEGRAL + types.FRACTIONAL))


def test_the_union_has_every_kind_of_type():
    kinds = {kind for kind in TypeNode.__subclasses__() if kind.__module__.startswith("checker.")}
    assert kinds == set(get_args(Type))
