"""Quantifiers over infinite types: decided rightly, or not at all."""

import random
from collections import Counter
from fractions import Fraction

import pytest
import z3

from checker.engines.evaluate import Assignment, Function, evaluate
from checker.logic import build
from checker.logic.binding import bind, fresh
from checker.logic.build import prim
from checker.logic.terms import Binding, Op, Var
from checker.logic.types import INT, NAT, NNREAL, REAL, SIGNED, Fun
from tests.lean_problems import lowered, truth_of


@pytest.mark.parametrize(
    ("claim", "truth"),
    [
        ("∀ x : ℝ, 0 ≤ x * x", True),
        ("∃ x : ℝ, x * x = 2", True),
        ("∃ x : ℚ, x * x = 2", False),
        ("∃ x : ℝ, x ^ 3 = x + 1 ∧ 1.33 < x", False),
        ("∃ n : ℕ, n * n = 1522756", True),
        ("∀ n : ℕ, n < 10 ^ 30", False),
        ("∀ n : ℕ, ∃ m : ℕ, n < m", True),
        ("∃ m : ℕ, ∀ n : ℕ, n ≤ m", False),
        ("∀ x : ℝ, 0 < x → ∃ y : ℝ, 0 < y ∧ x * y = 1", True),
        ("∀ x : ℝ, x / x = 1", False),
        ("∀ x : ℝ≥0∞, x < x + 1", False),
        ("∃ f : Fin 2 → ℝ, f 0 + f 1 = 3 ∧ f 0 - f 1 = 1", True),
        ("Set.Finite {n : ℕ | n * n < 50}", True),
        ("Set.Finite {x : ℝ | 0 < x ∧ x < 1}", False),
    ],
)
def test_decided(claim, truth):
    assert truth_of(claim) is truth


@pytest.mark.parametrize(
    ("claim", "truth"),
    [
        ("∃ n : ℕ, n % 1000003 = 999999", True),
        ("∀ n : ℕ, n % 1000003 ≠ 999999", False),
        ("∀ x : ℝ, ∃ q : ℚ, x = q", False),
        ("∀ x : ℝ, ∃ n : ℤ, x = n", False),
        ("∀ n : ℤ, ∃ k : ℤ, n = 2 * k", False),
        ("∀ x : ℝ, Real.exp x ≠ 7", False),
        ("∃ f : ℕ → ℕ, ∀ n, f n = n * n", True),
    ],
)
def test_never_decided_from_part_of_the_range(claim, truth):
    assert truth_of(claim) in (truth, None)


@pytest.mark.parametrize(
    ("table", "truth"),
    [
        (Function({(0,): -1, (Fraction(1, 2),): 3}, 1), True),
        (Function({(Fraction(1, 2),): 0}, 1), False),
        (Function({(1,): 1}, 0), False),
        (Function({}, 0, 1), True),
        (Function({}, 100, -1), False),
    ],
)
def test_a_table_with_a_default(table, truth):
    problem = lowered("(f : ℝ → ℝ) (h : ∀ x, 0 < x → 0 < f x) : False")
    assignment = Assignment({}, {problem.variables[0]: table})
    assert evaluate(problem.premises[0].formula, assignment) is truth


class Sentences:
    """Random sentences about one number type and a table, each also written for z3."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.type = self.random.choice((NAT, INT, REAL, NNREAL))
        self.is_whole = self.type in (NAT, INT)
        self.f = Var("f", Fun(self.type, self.type))
        entries = {(self._small(),): self._small() for _ in range(self.random.randrange(3))}
        self.table = Function(entries, self._small(), self.random.choice((0, 0, 1)))
        self.constant = z3.IntVal if self.is_whole else z3.RealVal

    def _small(self):
        return self.random.randint(-3 if self.type in SIGNED else 0, 4)

    def number(self, scope, depth):
        form = self.random.choice("+-*f/" if depth else "xxk")
        if form == "x":
            return self.random.choice(scope)
        if form == "k":
            value = self._small()
            return build.numeral(value, self.type), self.constant(value)
        left, a = self.number(scope, self.random.randrange(depth))
        right, b = self.number(scope, self.random.randrange(depth))
        if form == "f":
            entry = self.table.default + self.table.slope * a
            for (key,), value in self.table.items():
                entry = z3.If(a == key, self.constant(value), entry)
            return build.apply(self.f, left), entry
        zero = self.constant(0)
        result = {
            "+": a + b,
            "-": a - b if self.type in SIGNED else z3.If(b <= a, a - b, zero),
            "*": a * b,
            "/": z3.If(b == 0, zero, a / b),
        }
        return prim(Op(form), left, right), result[form]

    def sentence(self, scope, binders, depth=2):
        if binders and (not scope or self.random.random() < 0.6):
            var, name = fresh("x", self.type), f"x{len(scope)}"
            x = z3.Int(name) if self.is_whole else z3.Real(name)
            body, formula = self.sentence([*scope, (var, x)], binders - 1, depth)
            member = z3.BoolVal(True) if self.type in SIGNED else x >= 0
            if self.random.random() < 0.5:
                return bind(Binding.FORALL, var, body), z3.ForAll(x, z3.Implies(member, formula))
            return bind(Binding.EXISTS, var, body), z3.Exists(x, z3.And(member, formula))
        if depth and self.random.random() < 0.6:
            op, connect = self.random.choice(
                ((Op.AND, z3.And), (Op.OR, z3.Or), (Op.IMPLIES, z3.Implies))
            )
            (p, a), (q, b) = (self.sentence(scope, binders, depth - 1) for _ in range(2))
            return prim(op, p, q), connect(a, b)
        (p, a), (q, b) = (self.number(scope, self.random.randrange(3)) for _ in range(2))
        op, formula = self.random.choice(((Op.EQ, a == b), (Op.LT, a < b), (Op.LE, a <= b)))
        return prim(op, p, q), formula


def compare_with_z3(seeds):
    tally = Counter()
    for seed in seeds:
        sentences = Sentences(seed)
        term, formula = sentences.sentence([], 1 + seed % 2)
        truth = evaluate(term, Assignment({}, {sentences.f: sentences.table}), work=30_000)
        if truth is not None:
            solver = z3.Solver()
            solver.set(rlimit=30_000, timeout=2000)
            solver.add(formula)
            if (answer := solver.check()) != z3.unknown:
                assert truth == (answer == z3.sat), (seed, term, sentences.table)
                tally[truth] += 1
    return tally


def test_random_sentences_agree_with_z3():
    tally = compare_with_z3(range(250))
    assert min(tally[True], tally[False]) > 50
