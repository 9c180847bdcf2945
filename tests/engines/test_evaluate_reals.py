"""Irrational numbers: exact identities, and agreement with floating point."""

import math
import random

from flint import ctx, fmpq

from checker.engines.evaluate import Assignment, real_root
from checker.engines.evaluate.numbers import inverse
from checker.engines.evaluate.reals import exp, log, rational_power, real_roots
from checker.engines.evidence import Engine, Outcome
from checker.engines.replay import replay
from tests.lean_problems import lowered, values_of


def random_real(source, depth, forms="+-*/rel"):
    """A number, and about what it is."""
    if not depth:
        value = fmpq(source.randint(1, 12), source.randint(1, 4))
        return value, float(value)
    (a, x), (b, y) = (random_real(source, source.randrange(depth), forms) for _ in range(2))
    match source.choice(forms):
        case "-":
            return a - b, x - y
        case "*":
            return a * b, x * y
        case "/" if abs(y) > 0.01:
            return a * inverse(b), x / y
        case "r" if x > 0.01:
            power = fmpq(source.choice((1, -1, 3)), source.choice((2, 3)))
            return rational_power(a, power), x ** float(power)
        case "e" if abs(x) < 5:
            return exp(a), math.exp(x)
        case "l" if x > 0.01:
            return log(a), math.log(x)
    return a + b, x + y


def test_random_numbers_agree_with_floating_point():
    for seed in range(600):
        value, near = random_real(random.Random(seed), 5)
        assert math.isclose(float(value), near, rel_tol=1e-7, abs_tol=1e-7), seed
        assert abs(near) < 1e-6 or (value > 0) == (near > 0)


def test_algebraic_identities_hold_exactly():
    for seed in range(25):
        source = random.Random(seed)
        a, b = (rational_power(source.randint(2, 30), fmpq(1, 2)) for _ in range(2))
        assert a * inverse(b + 1) * (b + 1) == a
        assert a * inverse(b + 1) * (b + 1) != a + fmpq(1, 10**40)
        assert rational_power((a + b) * (a + b), fmpq(1, 2)) == a + b


def test_roots_are_in_order_and_meet_their_polynomial():
    roots = real_roots([2, -6, -1, 5, 0, -1])  # -(x² - 2) (x³ - 3x + 1)
    assert [round(float(x), 3) for x in roots] == [-1.879, -1.414, 0.347, 1.414, 1.532]
    assert all((x * x - 2) * (x * x * x - 3 * x + 1) == 0 for x in roots)


def test_an_irrational_witness_is_real_but_not_rational():
    witness = real_root([1, -4, 2], 0)
    for type_, outcome in (("ℝ", Outcome.REFUTED), ("ℚ", Outcome.INCONCLUSIVE)):
        problem = lowered(f"(p : {type_}) : 1 - (1 - p) ^ 2 ≠ 1 / 2")
        evidence = replay(problem, Assignment({}, {problem.variables[0]: witness}), Engine.SEARCH)
        assert evidence.outcome is outcome
        assert type_ == "ℚ" or values_of(evidence) == {"p": "1 - √2/2"}


def test_balls_keep_their_own_precision_and_leave_flints_alone(monkeypatch):
    monkeypatch.setattr(ctx, "prec", 10)
    close = exp(fmpq(1, 10**40))
    assert 1 + fmpq(1, 10**40) > close - fmpq(1, 10**60)
    assert (close * 10**30).floor() == 10**30
    assert ctx.prec == 10
