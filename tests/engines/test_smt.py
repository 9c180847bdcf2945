"""The solver wrapper, and the circuits that stand in for arithmetic."""

from fractions import Fraction
from itertools import product

import pytest

from checker.engines.bounded.backend import polynomials as poly
from checker.engines.bounded.backend.arithmetic import Arithmetic
from checker.engines.bounded.backend.bits import CircuitText, Grid, NoCircuit
from checker.engines.bounded.backend.formulas import TooLarge, VariableDomain, nodes_of
from checker.engines.bounded.backend.text import FormulaText
from checker.engines.smt.solver import Solver, Status

NLSAT, CIRCUIT = ("qfnra-nlsat",), ("simplify", "bit-blast", "sat")
REAL, WHOLE = (
    VariableDomain(is_whole=False, is_signed=True),
    VariableDomain(is_whole=True, is_signed=True),
)


def test_an_irrational_value_is_a_numbered_root():
    script = "(declare-const x Real) (assert (and (= (* x x) 2.0) (> x 0.0)))"
    root = Solver().check(script, NLSAT, 10**5, 60).model["x"]
    assert (root.coefficients, root.position) == ((-2, 0, 1), 1)
    assert abs(root.near**2 - 2) < Fraction(1, 10**9)


def test_one_query_leaves_nothing_in_the_next():
    solver = Solver()
    for domain in (WHOLE, REAL, WHOLE):
        smt = Arithmetic(1000)
        if domain is REAL:
            smt.assume(smt.proposition())
        x = smt.variable(domain)
        smt.assume(smt.equal(x, poly.constant(7)))
        script = FormulaText(smt, smt.assertions)
        model = solver.check(script.text, ("smt",), 10**5, 60).model
        assert model[script.names[nodes_of(x)[0]]] == 7
        assert len(model) == 1 + (domain is REAL)


def test_the_work_limit_stops_a_query():
    script = """(declare-const x Real) (declare-const y Real)
        (assert (and (> (* x y) 1.0) (< (+ (* x x) (* y y)) 2.0)))"""
    assert Solver().check(script, NLSAT, 10**6, 60).status is Status.UNSAT
    assert Solver().check(script, NLSAT, 5, 60).status is Status.UNKNOWN


def test_of_two_wishes_that_clash_the_later_yields():
    script = "".join(f"(declare-const {name} Bool)" for name in "pqr") + "(assert (not (and p q)))"
    model = Solver().prefer(script, ["q", "p", "r"], 10**5, 60).model
    assert model == {"p": False, "q": True, "r": True}


def test_a_huge_number_is_refused():
    with pytest.raises(TooLarge):
        Arithmetic(10**6).power(poly.constant(2), 2**100)


@pytest.mark.parametrize("low", [0, -8])
def test_circuits_divide_as_lean_does(low):
    solver = Solver()
    for a, b in product({low + 1, 0, 7}, {low, low // 4, 2}):
        smt = Arithmetic(1000)
        x, y, result = (smt.variable(WHOLE) for _ in range(3))

        def expression(x, y, smt=smt):
            parts = smt.times(smt.quotient(x, y), poly.constant(-9)), smt.remainder(x, y)
            return poly.add(*parts, smt.times(x, y))

        facts = [smt.equal(result, expression(x, y))]
        facts += [smt.equal(x, poly.constant(a)), smt.equal(y, poly.constant(b))]
        nodes = nodes_of(x, y, result)
        grids = dict(zip(nodes, (Grid(low, 7), Grid(low, 7), Grid(-500, 500)), strict=True))
        script = CircuitText(smt, facts, grids)
        found = solver.check(script.text, CIRCUIT, 10**7, 60).model[script.names[nodes[2]]]
        assert found == poly.value_of(expression(poly.constant(a), poly.constant(b)))


def test_circuits_solve_for_fractions_but_cannot_invert_them():
    smt = Arithmetic(1000)
    x = smt.variable(REAL)
    [node] = nodes_of(x)
    grids = {node: Grid(0, 12, 12)}
    script = CircuitText(smt, [smt.equal(smt.times(x, x), poly.constant(Fraction(4, 9)))], grids)
    assert Solver().check(script.text, CIRCUIT, 10**7, 60).model[script.names[node]] == 8
    with pytest.raises(NoCircuit):
        CircuitText(smt, [smt.equal(smt.floor(smt.inverse(x)), poly.ONE)], grids)
