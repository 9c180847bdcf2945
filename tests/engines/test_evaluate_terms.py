"""The evaluator against known values, and against a plain interpreter on random terms."""

import math
from fractions import Fraction

import pytest

from checker.engines.evaluate import INFINITY, Assignment, Function, evaluate
from checker.engines.evidence import Engine, Outcome
from checker.engines.replay import replay
from checker.logic.build import spine
from checker.logic.terms import Apply, Bind, Binding, Lit, Op, Var
from checker.logic.types import ENNREAL, INTEGRAL, SIGNED
from tests.lean_problems import lowered, truth_of
from tests.random_terms import RandomTerms, α

INF = math.inf
RANGE = 8  # above every bound that a random term puts on a natural number


def times(a, b):
    return 0 if a == 0 or b == 0 else a * b


def inverse(a, type_):
    if a == 0:
        return INF if type_ == ENNREAL else 0
    return 0 if a == INF else 1 / Fraction(a)


def plainly(term, values, size):
    """Lean's meaning, written as simply as possible."""
    match term:
        case Lit(value):
            return value
        case Var():
            return INF if values[term] is INFINITY else values[term]
        case Apply():
            head, arguments = spine(term)
            value = values[head][tuple(plainly(a, values, size) for a in arguments)]
            return INF if value is INFINITY else value
        case Bind(kind, var, body, guard):
            scopes = [{**values, var: p} for p in range(size if var.type == α else RANGE)]
            found = (plainly(body, s, size) for s in scopes if plainly(guard, s, size))
            if kind is Binding.PRODUCT:
                found = list(found)
                return 0 if 0 in found else math.prod(found)
            return {Binding.SUM: sum, Binding.FORALL: all, Binding.EXISTS: any}[kind](found)
    a, b, c = (*(plainly(arg, values, size) for arg in term.args), None, None, None)[:3]
    type_ = term.type
    return {
        Op.TRUE: lambda: True,
        Op.FALSE: lambda: False,
        Op.TOP: lambda: INF,
        Op.NOT: lambda: not a,
        Op.AND: lambda: a and b,
        Op.OR: lambda: a or b,
        Op.IMPLIES: lambda: not a or b,
        Op.IFF: lambda: a == b,
        Op.ITE: lambda: b if a else c,
        Op.EQ: lambda: a == b,
        Op.LT: lambda: a < b,
        Op.LE: lambda: a <= b,
        Op.ADD: lambda: a + b,
        Op.SUB: lambda: a - b if type_ in SIGNED or b < a else 0,
        Op.MUL: lambda: times(a, b),
        Op.DIV: lambda: (
            (b and (a - a % abs(b)) // b) if type_ in INTEGRAL else times(a, inverse(b, type_))
        ),
        Op.MOD: lambda: a % abs(b) if b else a,
        Op.NEG: lambda: -a,
        Op.INV: lambda: inverse(a, type_),
        Op.POW: lambda: a**b if b else 1,
        Op.CAST: lambda: a,
        Op.CLAMP: lambda: max(a, 0),
        Op.FLOOR: lambda: math.floor(a),
        Op.FINITE_PART: lambda: 0 if a == INF else a,
        Op.RISING: lambda: math.prod(a + step for step in range(b)),
    }[term.op]()


def test_random_terms_agree_with_a_plain_interpreter():
    for seed in range(600):
        terms = RandomTerms(seed)
        term = terms.proposition(4) if seed % 2 else terms.number(depth=3)
        for _ in range(2):
            assignment = terms.assignment()
            expected = plainly(term, assignment.values, assignment.sizes[α])
            found = evaluate(term, assignment)
            assert (INF if found is INFINITY else found) == expected, (seed, term)


@pytest.mark.parametrize(
    "claim",
    [
        "(7 : ℤ) / -2 = -3 ∧ (-7 : ℤ) / 2 = -4 ∧ (-7 : ℤ) / -2 = 4 ∧ (-7 : ℤ) % -2 = 1",
        "7 % 0 = 7 ∧ 7 / 0 = 0 ∧ 2 - 3 = 0 ∧ 0 ^ 0 = 1",
        "(1 : ℝ≥0∞) / 0 = ∞ ∧ (0 : ℝ≥0∞) / 0 = 0 ∧ (∞ : ℝ≥0∞) / ∞ = 0 ∧ (∞ : ℝ≥0∞) - ∞ = 0",
        "(0 : ℝ≥0∞) ^ (-1 : ℤ) = ∞ ∧ (0 : ℝ) ^ (-1 : ℤ) = 0 ∧ (∞ : ℝ≥0∞) ^ (-1 / 2 : ℝ) = 0",
        "(-8 : ℝ) ^ (1 / 3 : ℝ) = 1 ∧ (-1 : ℝ) ^ (1 / 2 : ℝ) = 0 ∧ (-8 : ℝ) ^ (2 / 3 : ℝ) = -2",
        "(-1 : ℝ) ^ (-1 / 4 : ℝ) = √2 / 2 ∧ (0 : ℝ) ^ (-1 / 2 : ℝ) = 0",
        "Real.log 0 = 0 ∧ Real.log (-6) = Real.log 2 + Real.log 3 ∧ √(-1) = 0",
        "√(3 + 2 * √2) = 1 + √2 ∧ 1 / (√2 - 1) = √2 + 1 ∧ √2 + √3 ≠ √10",
        "Real.exp (Real.log 5 * 2) = 25 ∧ Real.exp 1 * Real.exp 2 = Real.exp 3",
        "2.718 < Real.exp 1 ∧ Real.exp 1 < 2.719 ∧ ⌊√2 * 1000⌋ = 1414 ∧ ⌊-√2⌋ = -2",
        "Nat.choose 3 5 = 0 ∧ Nat.choose 52 5 = 2598960 ∧ Nat.factorial 10 = 3628800",
        "(ascPochhammer ℝ 3).eval (-2) = 0 ∧ (ascPochhammer ℝ 2).eval (-2) = 2",
        "Nat.Prime 1000003 ∧ ¬Nat.Prime 1000001 ∧ ∑ d ∈ Nat.divisors 28, d = 56",
        "∑ t ∈ (Finset.range 4).powerset, t.card = 32",
        "((Finset.Icc (-3 : ℤ) 3).image (fun x => x * x)).card = 4",
    ],
)
def test_true_claims_and_their_negations(claim):
    assert truth_of(claim) is True
    assert truth_of(f"¬({claim})") is False


@pytest.mark.parametrize(
    "number", ["2 ^ 2 ^ 100", "Nat.factorial (10 ^ 9)", "Nat.choose (10 ^ 9) (10 ^ 8)"]
)
def test_a_number_past_the_limit_is_undecided_but_need_not_matter(number):
    evidence = replay(lowered(f": {number} = 1"), Assignment(), Engine.SEARCH)
    assert evidence.outcome is Outcome.INCONCLUSIVE
    assert "limit of 1,048,576 bits" in evidence.summary
    assert truth_of(f"0 * {number} = 0 ∧ ({number} = 1 ∨ 1 = 1)") is True


def test_work_past_the_limit_is_undecided():
    problem = lowered(": ∑ i ∈ Finset.range (10 ^ 30), i = 1")
    assert "limit of 20,000,000 steps" in replay(problem, Assignment(), Engine.SEARCH).summary


def test_overlapping_intervals_decide_nothing():
    assert truth_of("Real.log (1 + Real.exp (-1000)) = 0") is False  # once refined
    assert truth_of("Real.log (1 + Real.exp (-10 ^ 6)) = 0") is not True
    assert truth_of("Real.log (3 + 2 * √2) = 2 * Real.log (1 + √2)") is not False


def test_a_deep_recursion_keeps_the_stack_short():
    fib = "def fib : ℕ → ℕ\n| 0 => 0\n| 1 => 1\n| n + 2 => fib n + fib (n + 1)\n"
    problem = lowered(": fib 3001 % 1000 = 1", fib)
    assert evaluate(problem.goal, Assignment(), problem) is True


@pytest.mark.parametrize(
    ("binder", "value"),
    [
        ("ℕ", -1),
        ("ℤ", Fraction(1, 2)),
        ("ℝ≥0", INFINITY),
        ("Fin 2", 2),
        ("Prop", 1),
        ("Fin 2 → ℕ", Function({(0,): 1})),
        ("ℕ → ℕ", Function({}, 0, -1)),
    ],
)
def test_replay_refuses_a_value_outside_its_type(binder, value):
    problem = lowered(f"(x : {binder}) : x ≠ x")
    evidence = replay(problem, Assignment({}, {problem.variables[0]: value}), Engine.BOUNDED)
    assert evidence.outcome is Outcome.INCONCLUSIVE
    assert "x has no value in" in evidence.summary
