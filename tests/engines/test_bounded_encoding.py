"""The encoding is held against the evaluator, on random terms and boundary values."""

from dataclasses import replace
from fractions import Fraction

import pytest

from checker.engines.bounded.backend import polynomials as poly
from checker.engines.bounded.backend.formulas import TRUE, negation
from checker.engines.bounded.backend.text import FormulaText
from checker.engines.bounded.cases import SizedCase
from checker.engines.bounded.encoder import Encoder
from checker.engines.bounded.query import Query
from checker.engines.bounded.unknowns import UnknownCell, pinned
from checker.engines.bounded.values import INFINITE, equal
from checker.engines.evaluate import INFINITY, Function, evaluate
from checker.engines.lowering import Premise
from checker.engines.smt.solver import Solver, Status
from checker.logic import build
from checker.logic.binding import bind, fresh
from checker.logic.build import prim
from checker.logic.terms import TRUE as TRUE_TERM
from checker.logic.terms import Binding, Lit, Op
from checker.logic.types import ENNREAL, INT, NAT, NNREAL, REAL
from tests.random_terms import BOUNDARY_VALUES, NUMBER_TYPES, TYPES, VARIABLES, RandomTerms, problem

EVERYTHING = replace(problem(TRUE_TERM), types=TYPES, variables=VARIABLES)
SMT = ("simplify", "propagate-values", "solve-eqs", "smt")


@pytest.fixture(scope="module")
def solver():
    return Solver()


def cells(assignment):
    for var, value in assignment.values.items():
        for key, entry in value.items() if isinstance(value, Function) else [((), value)]:
            yield UnknownCell(var, tuple(map(poly.constant, key))), entry


def at(encoder, assignment):
    """Formulas that give each cell its value. They are not assumed, so z3 does the arithmetic."""
    smt = encoder.smt
    for cell, entry in cells(assignment):
        unknown = encoder.variable(cell.owner)
        if cell.args in unknown.cells:
            sort, value = unknown.sort.result, unknown.cells[cell.args]
            yield equal(smt, sort, value, INFINITE if entry is INFINITY else pinned(sort, entry))


def status(solver, encoder, assignment, *formulas):
    script = FormulaText(
        encoder.smt, [*at(encoder, assignment), *formulas, *encoder.smt.assertions]
    )
    return solver.check(script.text, SMT, 300_000, 60).status


def agrees(solver, claim, assignment, pins=None):
    """Check that the true value is possible and, if the encoding is exact, that no other is."""
    expected = evaluate(claim, assignment)
    if expected is None:
        return False
    encoder = Encoder(EVERYTHING, SizedCase(assignment.sizes, pins or {}), 10**6)
    formula = encoder.value(claim, {})
    named = encoder.smt.proposition()
    encoder.smt.assume(encoder.smt.iff(named, formula))
    encoder.quantifiers.finish(may_quantify=False)
    right = named if expected else negation(named)
    assert status(solver, encoder, assignment, right) is not Status.UNSAT, (claim, assignment)
    if encoder.unknowns.approximated:
        return False
    wrong = status(solver, encoder, assignment, negation(right))
    assert wrong is not Status.SAT, (claim, assignment)
    return wrong is Status.UNSAT


def equals_its_value(term, assignment):
    value = evaluate(term, assignment)
    if value is INFINITY:
        return prim(Op.EQ, term, build.extreme(Op.TOP, ENNREAL))
    return None if value is None else prim(Op.EQ, term, build.numeral(value, term.type))


def test_random_propositions_have_the_evaluators_truth_value(solver):
    terms = RandomTerms(1)
    exact = sum(agrees(solver, terms.proposition(), terms.assignment()) for _ in range(250))
    assert exact > 180


@pytest.mark.parametrize("type_", NUMBER_TYPES, ids=str)
def test_random_numbers_have_the_evaluators_value(solver, type_):
    terms, exact = RandomTerms(2), 0
    for _ in range(60):
        assignment = terms.assignment()
        if claim := equals_its_value(terms.number(type_), assignment):
            exact += agrees(solver, claim, assignment)
    assert exact > 30


def test_pinned_cells_fold_to_the_evaluators_value():
    terms, folded = RandomTerms(3), 0
    for _ in range(600):
        assignment = terms.assignment()
        pins = dict(cells(assignment))
        pins = {cell: 0 if entry is INFINITY else entry for cell, entry in pins.items()}
        for (var, args), entry in pins.items():
            if args:
                assignment.values[var][tuple(map(poly.value_of, args))] = entry
            else:
                assignment.values[var] = entry
        if claim := equals_its_value(terms.number(), assignment):
            encoder = Encoder(EVERYTHING, SizedCase(assignment.sizes, pins), 10**6)
            assert encoder.value(claim, {}) == TRUE, (claim, assignment)
            folded += 1
    assert folded > 500


def test_what_premises_teach_loses_no_counterexample(solver):
    """Signs and truth values learnt from one formula simplify the next."""
    for seed in range(120):
        numbers = ((REAL, NNREAL), (ENNREAL,), (NAT, INT))[seed % 3]
        terms = RandomTerms(seed, numbers)
        assignment = terms.assignment(2)
        claims = [terms.proposition(depth) for depth in (0, 0, 0, 1, 1, 1, 2, 3)]
        truths = [(claim, evaluate(claim, assignment)) for claim in claims]
        *premises, goal = [c if true else prim(Op.NOT, c) for c, true in truths if true is not None]
        posed = replace(
            EVERYTHING, premises=tuple(Premise("h", p) for p in premises), goal=prim(Op.NOT, goal)
        )
        query = Query(posed, SizedCase(assignment.sizes), 10**6, refutes=True)
        assert not query.smt.is_contradictory, seed
        assert status(solver, query.encoder, assignment) is not Status.UNSAT, seed


def operands(type_):
    variables = [var for var in VARIABLES if var.type == type_]
    values = list(dict.fromkeys(BOUNDARY_VALUES[type_]))
    return variables, [*values[:3], *values[-2:]]


@pytest.mark.parametrize("type_", NUMBER_TYPES, ids=str)
@pytest.mark.parametrize("op", [Op.SUB, Op.MUL, Op.DIV, Op.MOD])
def test_junk_values_at_every_pair_of_boundary_values(solver, op, type_):
    variables, values = operands(type_)
    term = prim(op if build.supports(type_, op) else Op.ADD, *variables)
    assignment = RandomTerms(0).assignment(1)
    for pair in [(left, right) for left in values for right in values]:
        assignment.values.update(zip(variables, pair, strict=True))
        assert agrees(solver, equals_its_value(term, assignment), assignment)


@pytest.mark.parametrize("type_", [REAL, NNREAL, ENNREAL], ids=str)
@pytest.mark.parametrize("exponent", [Fraction(1, 2), Fraction(-1, 2), Fraction(3, 2), -2, 0])
def test_real_powers(solver, type_, exponent):
    [base, _], _ = operands(type_)
    term = prim(Op.POW, base, build.numeral(exponent, REAL))
    assignment = RandomTerms(0).assignment(1)
    special = {REAL: [-4], NNREAL: [], ENNREAL: [INFINITY]}[type_]
    for value in [0, 1, 4, Fraction(1, 9), *special]:
        assignment.values[base] = value
        assert agrees(solver, equals_its_value(term, assignment), assignment)


@pytest.mark.parametrize("kind", [Binding.GREATEST, Binding.LEAST])
def test_extremes_over_a_guard(solver, kind):
    terms = RandomTerms(4, without=(Op.POW, Op.RISING, Binding.SUM, Binding.PRODUCT))
    exact = 0
    for _ in range(25):
        point = fresh("i", TYPES[0])
        terms.scope.append(point)
        term = bind(kind, point, terms.number(depth=1), terms.proposition(0))
        terms.scope.pop()
        assignment = terms.assignment()
        exact += agrees(solver, equals_its_value(term, assignment), assignment)
    assert exact > 20


@pytest.mark.parametrize("op", [Op.CHOOSE, Op.GCD])
def test_functions_of_two_counts(solver, op):
    [n, _], _ = operands(NAT)
    assignment = RandomTerms(0).assignment(1)
    for value, k in [(value, k) for value in (0, 1, 4, 6) for k in (0, 1, 3, 6)]:
        assignment.values[n] = value
        claim = equals_its_value(prim(op, n, Lit(k, NAT)), assignment)
        agrees(solver, claim, assignment)
        assert agrees(solver, claim, assignment, {UnknownCell(n): value})


@pytest.mark.parametrize("op", [Op.EXP, Op.LOG])
def test_facts_about_exp_and_log_allow_the_true_values(solver, op):
    [x, y], values = operands(REAL)
    assignment = RandomTerms(0).assignment(1)
    for pair in [(left, right) for left in values for right in [*values, Fraction(1, 2)]]:
        assignment.values.update({x: pair[0], y: pair[1]})
        agrees(solver, prim(Op.LT, prim(op, x), prim(op, y)), assignment)
        agrees(solver, prim(Op.LT, prim(op, x), y), assignment)
