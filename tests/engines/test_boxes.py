"""Sets and quantifiers that are decided by bounding the parts of a value."""

from itertools import product
from random import Random

import pytest
from flint import fmpq

from checker.engines.evaluate import Assignment, evaluate
from checker.engines.evaluate.arithmetic import operation
from checker.engines.evaluate.intervals import Interval
from checker.engines.evaluate.limits import Undecided
from checker.logic.terms import Op
from checker.logic.types import INT, NAT, REAL
from tests.lean.reading import statement


def truth(claim, work=1_000_000):
    closed = statement(f"theorem t : True ∧ ({claim}) := sorry").conclusion
    return evaluate(closed, Assignment(), work=work)


@pytest.mark.parametrize(
    ("members", "size"),
    [
        ("{p : ℕ × ℕ | p.1 * p.2 = 100}", 9),
        ("{p : ℤ × ℤ | p.1 * p.2 = -6}", 8),
        ("{p : ℤ × ℤ | p.1 ^ 2 + p.2 ^ 2 = 25}", 12),
        ("{(x, y) : ℕ × ℕ | 0 < x ∧ 0 < y ∧ (1 : ℚ) / x + 1 / y = 1 / 2}", 3),
        ("{x : Fin 3 → ℕ | ∑ i, x i = 4}", 15),
        ("{n : ℕ | 2 ^ n < 1000}", 10),
        ("{n : ℕ+ | 12 % n.val = 0}", 6),
        ("{n : ℕ | n.factorial < 1000 ∧ n % 2 = 0}", 4),
        ("{l : List ℕ | l.length = 2 ∧ ∀ x ∈ l, x < 3}", 9),
        ("{l : List {k : Fin 3 // k ≠ 0} | l.length ≤ 2}", 7),
        ("{p : Fin 3 × ℝ | p.2 ^ 2 = p.1.val}", 5),
        ("{f : Fin 7 → Fin 7 | ∀ i, f i ≤ i ∧ i.val ≤ f i + 1}", 64),
        ("{p : ℕ × ℕ | p.1 * p.2 = 0}", 0),
        ("{p : ℕ × ℝ | p.1 = 2 ∧ 0 < p.2}", 0),
    ],
)
def test_a_set_is_counted(members, size):
    assert truth(f"Set.ncard {members} = {size}") is True


@pytest.mark.parametrize(
    ("claim", "value"),
    [
        ("∃ x y : ℕ, 1 < x ∧ 1 < y ∧ x * y = 23", False),
        ("∃ p : ℤ × ℤ, p.1 ^ 2 + p.2 ^ 2 = 2 * 61 ∧ p.2 < -5", True),
        ("∃ f : Fin 20 → Fin 4 × Fin 5, Function.Injective f", True),
        ("∀ f : Fin 24 → Fin 12, ∃ m, 2 < (Finset.univ.filter (f · = m)).card", False),
        ("{n : ℕ | n.Prime ∧ n < 10 ^ 12}.Finite", True),
        ("sInf {n : ℕ | 100 < n ∧ n.Prime} = 101", True),
        ("sInf {n : ℕ | n < 0} = 0", True),
        ("Fintype.card {f : Fin 7 → Fin 7 // StrictMono f} = 1", True),
        ("{n : ℕ | 7 ∣ n ^ 2 + 3}.Finite", False),
        ("{n : ℕ | 7 ∣ n ^ 2 + 1}.Finite", True),
        ("Nat.card {n : ℤ // Odd n ∧ n < 0} = 0", True),
        ("{n : ℕ | (n + 3) ∣ n ^ 2 + 7}.ncard = 3", True),
        ("∀ m n : ℤ, (m + n) / 2 - m / 2 - n / 2 ∈ ({0, 1} : Set ℤ)", True),
        ("∃ n : ℕ, n % 4 = 1 ∧ n / 3 % 2 = 1 ∧ n % 3 = 1", False),
        ("∃ n : ℕ, (5 ^ n).gcd (match (2, 3) with | (a, b) => a + b + 2) = 7", None),
        # Some members show that there are not fewer, and never how many there are.
        ("{n : ℕ | n.gcd 6 = 1}.ncard = 3", False),
        ("{n : ℕ | n.gcd 6 = 1}.ncard = 0", None),
        ("{n : ℕ | n.gcd 6 = 1}.ncard ≥ 3", None),
        ("{n : ℕ | n % 10 ^ 30 = 10 ^ 29 + 7}.Finite", None),
        ("∃ n : ℕ, n * n % 10 ^ 40 = 10 ^ 38", None),
    ],
)
def test_what_bounds_decide(claim, value):
    assert truth(claim) is value


SLOW = "∑ i ∈ Finset.range 100000, i % 7 = 3"


@pytest.mark.parametrize(
    ("claim", "value"),
    [
        (f"{SLOW} ∧ 2 + 2 = 5", False),
        (f"({SLOW} ∧ 2 + 2 = 4) ∧ {SLOW} ∧ 2 + 2 = 5", False),
        (f"¬({SLOW} ∨ 2 + 2 = 4)", False),
        (f"{SLOW} → 2 + 2 = 4", True),
        (f"{SLOW} ∧ 2 + 2 = 4", None),
    ],
)
def test_a_slow_part_hides_no_other(claim, value):
    assert truth(claim, work=5000) is value


@pytest.mark.parametrize(
    ("op", "type_"),
    [
        *product((Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD, Op.MAX, Op.LT, Op.LE, Op.EQ), (NAT, INT)),
        (Op.POW, NAT),
        (Op.RISING, NAT),
        (Op.DIV, REAL),
    ],
)
def test_an_interval_holds_the_result_at_each_of_its_points(op, type_):
    random, compute, decided = Random(0), operation(op, type_), 0

    def operand():
        point = random.randint(0 if type_ == NAT else -9, 9)
        if random.random() < 0.3:
            return point, point
        low = point - random.randint(0, 3)
        low = max(low, 0) if type_ == NAT else random.choice((low, low, None))
        return point, Interval(low, random.choice((None, point + random.randint(1, 3))))

    for _ in range(300):
        (x, left), (y, right) = operand(), operand()
        try:
            found = compute(left, right)
        except Undecided:
            continue
        exact, decided = compute(x, y), decided + 1
        if isinstance(found, Interval):
            assert found.low is None or found.low <= fmpq(exact)
            assert found.high is None or fmpq(exact) <= found.high
        else:
            assert found == exact
    assert decided > 100
