"""Limits, series, derivatives and integrals: known values, verdicts, and random formulas."""

import operator
from contextlib import suppress
from random import Random

import pytest
from mpmath import mp, mpf

from checker.engines.evaluate.analysis.enclosures import ball_of
from checker.engines.evaluate.limits import Exhausted, Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.unknowns import known
from checker.engines.evidence import Budget, Outcome
from checker.engines.search import sample
from tests.lean.reading import statement
from tests.library.reaching import known_values, unreached

KNOWN = known_values("analysis")


def read(signature):
    return statement(f"import Mathlib\nopen Filter Topology Real\ntheorem t {signature} := sorry")


@pytest.mark.parametrize("claim", KNOWN, ids=lambda each: str(each.location.line))
def test_a_known_value_holds(claim):
    assert claim.statement, claim.reason
    assert Machine().value(claim.statement.conclusion) is True


def test_every_constant_has_a_known_value():
    assert not unreached(KNOWN, ("Calculus", "Distributions"))


@pytest.mark.parametrize(
    "claim",
    [
        "limUnder atTop sin = 0",  # unspecified
        "∑' n : ℕ, 1 / (n : ℝ) ^ 3 = ∑' n : ℕ, 1 / (n + 1 : ℝ) ^ 3",  # balls show no equality
        "Continuous fun x : ℝ => if Irrational x then (0 : ℝ) else 1",
    ],
)
def test_what_is_not_known_is_undecided(claim):
    with pytest.raises(Undecided):
        bool(Machine().value(read(f": {claim}").conclusion))


@pytest.mark.parametrize(
    ("false", "mended"),
    [
        (
            "(u : ℕ → ℝ) (h : ∀ n, 1 ≤ u n) {} : 1 ≤ liminf u atTop",
            "(_ : ∀ n, u n ≤ 2)",
        ),
        (
            "(u : ℕ → ℝ) (h : ∀ n, 0 < u n) {} : u 0 ≤ ∑' n, u n",
            "(_ : Summable u)",
        ),
        (
            "(f : ℝ → ℝ) {} : deriv (fun x => f x + x) 0 = deriv f 0 + 1",
            "(_ : DifferentiableAt ℝ f 0)",
        ),
    ],
)
def test_search_finds_the_junk_value_and_spares_the_twin(false, mended):
    def outcome(hypothesis, effort):
        return sample(read(false.format(hypothesis)), Budget.of(60, None), effort).outcome

    assert outcome("", 1) is Outcome.REFUTED
    assert outcome(mended, 0.1) is Outcome.TESTED


# Lean's total functions, in floating point of many digits.
UNARY = {
    "abs ({})": abs,
    "({})⁻¹": lambda x: 1 / x if x else x,
    "√({})": lambda x: mp.sqrt(max(x, 0)),
    "log ({})": lambda x: mp.log(abs(x)) if x else x,
    "exp (-abs ({}))": lambda x: mp.exp(-min(abs(x), 1000)),
    "sin ({})": mp.sin,
    "arctan ({})": mp.atan,
    "(⌊{}⌋ : ℝ)": mp.floor,
}
BINARY = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({} * {})": operator.mul,
    "({} / {})": lambda x, y: x / y if y else y,
    "max ({}) ({})": max,
}


def formula(random, depth):
    """Its text in x, and the function."""
    if not depth:
        shift = random.randint(-1, 2)
        return random.choice([("x", lambda x: x), (f"(x + {shift})", lambda x: x + shift)])
    table = random.choice((UNARY, BINARY))
    text, function = random.choice(list(table.items()))
    parts = [formula(random, random.randrange(depth)) for _ in range(text.count("{}"))]
    return text.format(*(t for t, _ in parts)), lambda x: function(*(f(x) for _, f in parts))


def slope(f):
    left, right = ((f(h) - f(mpf(0))) / h for h in (-(mpf(2) ** -150), mpf(2) ** -150))
    return right if abs(left - right) < 1e-9 and abs(right) < 1e9 else 0


def area(f):
    """By the midpoint rule, after a substitution that tames the ends."""
    steps = [mpf(2 * k + 1) / 400 for k in range(200)]
    return sum(f(3 * t**2 - 2 * t**3) * 6 * t * (1 - t) for t in steps) / 200


OPERATORS = {
    "deriv (fun x : ℝ => {}) 0": (slope, 1e-8),
    "limUnder atTop (fun x : ℝ => arctan ({}))": (lambda f: mp.atan(f(mpf(3) ** 80)), 0.25),
    "∑' n : ℕ, (fun x : ℝ => {}) n / 3 ^ n": (
        lambda f: sum(f(mpf(n)) / 3**n for n in range(40)),
        1e-8,
    ),
    "∫ x in (0 : ℝ)..1, min 2 (abs ({}))": (lambda f: area(lambda x: min(2, abs(f(x)))), 0.02),
}


def compared(text, seeds, depth=2):
    """For each random formula that is decided: the term, and whether floating point agrees."""
    approximate, tolerance = OPERATORS[text]
    for seed in seeds:
        body, function = formula(Random(seed), depth)
        term, machine = text.format(body), Machine()
        machine.meter.allow(30_000)
        with suppress(Undecided, Exhausted), mp.workdps(70):
            ball = ball_of(known(machine.value(read(f": ({term}) = 0").conclusion.args[0])))
            distance = abs(float(ball.mid()) - approximate(function))
            yield term, distance <= tolerance + float(ball.rad())


@pytest.mark.parametrize("text", OPERATORS)
def test_random_formulas_agree_with_floating_point(text):
    results = dict(compared(text, range(14)))
    assert len(results) >= 8
    assert [term for term, agrees in results.items() if not agrees] == []
