"""ℂ, `EReal`, `ZMod`, trigonometry and arithmetic functions: values, printing and verdicts."""

import math
from itertools import product

import pytest

from checker.engines.evaluate import Assignment, evaluate
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evidence import Budget, Outcome
from checker.engines.lowering import generalised, lower
from checker.engines.lowering.keeping import lower_for_search
from checker.engines.search import sample
from checker.engines.search.numeric import search
from checker.engines.search.solving import by_solving
from checker.engines.symbolic import prove
from checker.logic.binding import walk
from checker.logic.terms import Call
from checker.printing.lean import show_statement
from tests.lean.reading import refusal, statement, verdict
from tests.library.reaching import known_values

KNOWN = known_values("numbers")


def read(signature):
    return statement(f"import Mathlib\nopen Real\ntheorem t {signature} := sorry")


def value(claim):
    return Machine().value(read(f": True ∧ ({claim})").conclusion)


@pytest.mark.parametrize("known", KNOWN, ids=lambda each: str(each.location.line))
def test_a_known_value_holds_and_is_printed_as_it_was_read(known):
    assert known.statement, known.reason
    assert Machine().value(known.statement.conclusion) is True
    if "⋯" not in (text := show_statement(known.statement)):
        assert Machine().value(read(text).conclusion) is True


def test_the_older_absolute_value_does_not_capture_the_roots():
    assert value("Complex.abs (3 + 4 * Complex.I) = 5")
    found = statement("import Mathlib\nopen Complex\ntheorem t (z : ℤ) : abs z / 2 = 0 := sorry")
    assert [n.definition.name for n in walk(found.conclusion) if isinstance(n, Call)] == ["abs"]


@pytest.mark.parametrize(
    "signature",
    [
        "(a b : ℕ) : (a / b : ZMod 4) = 0",  # Lean casts first only where the modulus is prime
        "(z : ℂ) : |z| = 1",
        "(x : ZMod 5) : x < 3",
        "(n : ℕ) : (ArithmeticFunction.zeta * ArithmeticFunction.zeta) n = 1",  # not pointwise
    ],
)
def test_what_has_another_meaning_is_refused(signature):
    assert refusal(f"import Mathlib\ntheorem t {signature} := sorry")


def test_an_inverse_modulo_n_is_bezouts_coefficient():
    assert value("∀ n < 25, ∀ a : ZMod (n + 1), a⁻¹ = (Nat.gcdA a.val (n + 1) : ℤ)")


_OPERATIONS = ["x + y", "x - y", "x * y", "-x", "2 • x", "x * 3 + 7"]


@pytest.mark.parametrize(
    ("type_", "samples", "terms"),
    [
        ("ℂ", ["0", "2", "Complex.I", "1 - 2 * Complex.I"], ["x / y", "x ^ 5", "x ^ (-2 : ℤ)"]),
        ("EReal", ["⊥", "-2", "0", "3", "⊤"], ["x / y", "max x y", "if x < y then x else 1"]),
        ("ZMod 6", ["0", "4", "5"], ["x ^ 3", "∑ i : Fin 2, x * y"]),
        ("ZMod 0", ["0", "-4", "5"], ["x ^ 3"]),
    ],
)
def test_lowering_agrees_with_the_evaluator(type_, samples, terms):
    points = read(f": [{', '.join(f'({each} : {type_})' for each in samples)}] = []")
    values = [Machine().value(each.args[0]) for each in points.conclusion.args[0].chain()[:-1]]
    for term in (*_OPERATIONS, *terms):
        found, machine = read(f"(x y z : {type_}) : ({term}) = z"), Machine()
        problem = lower(found)
        for pair in product(values, repeat=2):
            machine.set(found.variables[0], pair[0])
            machine.set(found.variables[1], pair[1])
            row = (*pair, machine.value(found.conclusion.args[0]))
            leaves = [leaf for each in row for leaf in (each if type(each) is tuple else (each,))]
            assignment = Assignment({}, dict(zip(problem.variables, leaves, strict=True)))
            assert evaluate(problem.goal, assignment, problem) is True, (term, pair)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("cos (π / 9) * cos (2 * π / 9) * cos (4 * π / 9)", "1 / 8"),
        ("tan (π / 7) * tan (2 * π / 7) * tan (3 * π / 7)", "√7"),
        ("tan 3", "(tan 1 + tan 2) / (1 - tan 1 * tan 2)"),
        ("arctan (1 / 2) + arctan (1 / 3)", "π / 4"),
        ("arcsin (sin 2)", "π - 2"),
        ("cos (arcsin (3 / 5) / 2)", "3 / √10"),
        ("log (1 + √2)", "-log (√2 - 1)"),
        ("1 / (1 + exp 1)", "1 - 1 / (1 + exp (-1))"),
        ("Gamma (7 / 3)", "4 / 9 * Gamma (1 / 3)"),
        ("(-8 : ℝ) ^ √2", "8 ^ √2 * cos (√2 * π)"),
        ("((2 + Complex.I) ^ (3 : ℂ)).im", "11"),
    ],
)
def test_an_identity_is_exact_and_a_near_miss_is_not(left, right):
    assert value(f"{left} = {right}")
    assert value(f"{left} < {right} + 1 / 10 ^ 150")


def test_balls_are_refined_up_to_a_limit():
    assert value("⌊(1 + √2) ^ 301⌋ % 2 = 0 ∧ exp (1 / 10 ^ 300) > 1 + 1 / 10 ^ 300")
    with pytest.raises(Undecided):
        value("Gamma (1 / 3) * Gamma (2 / 3) = 2 * π / √3")


def test_a_sum_of_transcendentals_is_not_taken_to_be_irrational():
    assert value("¬Irrational (sin 1 ^ 2 + cos 1 ^ 2) ∧ Irrational (exp 2 - exp 1)")
    with pytest.raises(Undecided):
        value("Irrational (π + exp 1)")


@pytest.mark.parametrize(
    ("equation", "count"),
    [
        ("z ^ 6 = 1", 6),
        ("z ^ 3 = 2 * Complex.I", 3),
        ("z ^ 3 = z + 1", 3),
        ("z ^ 4 + z ^ 2 = 1", 4),
        ("(z - 1) ^ 2 * z = 0", 2),
        ("z + z⁻¹ = 0", 3),  # 0 is one
        ("∑ k ∈ Finset.range 5, z ^ k = 0", 4),
    ],
)
def test_every_complex_root_is_found(equation, count):
    assert value(f"{{z : ℂ | {equation}}}.ncard = {count}")


@pytest.mark.parametrize(
    ("signature", "outcome"),
    [
        ("(z : ℂ) (h : z ^ 2 + z + 1 = 0) : z ^ 100 = z", Outcome.PROVED),
        ("(z : ℂ) (h : z ^ 3 = 1) : z ^ 2 + z + 1 = 0", Outcome.REFUTED),
        ("(z w : ℂ) (h : z ^ 2 = w) : z ^ 4 = w * w", Outcome.TESTED),
        ("(x : ℝ) (h : sin x = 5 / 13) : cos x = 12 / 13", Outcome.REFUTED),
        ("(x : ℝ) (h : sin x = 5 / 13) : x < 20", Outcome.TESTED),  # false, but not proved
        ("(x : ℝ) (h : sin x - cos x = 1 / 5) : tan x = 4 / 3", Outcome.REFUTED),
        ("(x : ℝ) (h : logb 3 x + logb 9 x = 3) : x = 27", Outcome.REFUTED),
        ("(x : ℝ) (h : x = if ∃ n : Fin 2, x + n = 7 then 7 else 0) : x = 0", Outcome.REFUTED),
    ],
)
def test_equations_are_solved(signature, outcome):
    assert by_solving(read(signature), Budget(math.inf)).outcome is outcome


@pytest.mark.parametrize(
    "signature",
    [
        "(x : ℝ) : tan x * cos x = sin x",
        "(x y : ℝ) (hx : Irrational x) (hy : Irrational y) : Irrational (x + y)",
        "(s : Set ℝ) : ∀ x ∈ s, sin x ≠ 1",
        "(x y : EReal) : x + y - y = x",
        "(n : ℕ) (a : ZMod n) (h : a ≠ 0) : a * a⁻¹ = 1",
    ],
)
def test_search_draws_the_telling_values(signature):
    assert sample(read(signature), Budget(math.inf)).outcome is Outcome.REFUTED


@pytest.mark.parametrize("twelfths", range(-2, 22, 3))
def test_an_addition_formula_is_true(twelfths):
    """The facts are what the prover gets, here at the functions that they stand for."""
    general = generalised(read(f"(x : ℝ) : sin (x / 2 - 2 * x + {twelfths} * π / 6) = 0"))
    machine = Machine()
    for var in general.variables:
        name = var.name.partition("✝")[0]
        meant = name if name != "x" else "(2 / 3 : ℝ)"
        machine.set(var, machine.value(read(f": {meant} = {meant}").conclusion.args[0]))
    laws = [each.prop for each in general.hypotheses if not each.prop.height]
    assert len(laws) > 2
    assert all(map(machine.value, laws))


def test_proofs_go_through_parts():
    for signature in (
        "(z w : ℂ) : Complex.normSq (z * w) = Complex.normSq z * Complex.normSq w",
        "(x : ℝ) : cos (2 * x) = 1 - 2 * sin x ^ 2",
    ):
        problem = lower(generalised(read(signature)))
        assert prove(problem, Budget(math.inf)).outcome is Outcome.PROVED


def test_a_counterexample_that_is_a_multiple_of_pi_is_shrunk():
    problem = lower_for_search(read("(x y : ℝ) (h : y ≤ 2 * x) : 7 * y ≠ 23 * π"))
    assert search(problem, Budget(math.inf)).outcome is Outcome.REFUTED


def test_a_quantifier_over_functions_on_data_is_left_as_it_stands():
    claim = "(n : ℕ) : (∃ f : List ℕ → ℕ, ∀ l, f l + n = l.sum + n) ↔ 0 ≤ n"
    found = search(lower_for_search(read(claim)), Budget(math.inf), effort=0.05)
    assert found.outcome is Outcome.INCONCLUSIVE


def test_a_numerator_does_not_keep_equations_from_being_solved():
    source = "theorem t (a : ℚ) (f : ℕ → ℚ) (h : 7 * a + f 1 = 100 / 3) (h' : f 1 = 1) : a.den = 7"
    assert verdict(f"import Mathlib\n{source} := sorry") == "refuted"
