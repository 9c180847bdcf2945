"""Refutation from instances is held against the evaluator, on random formulas."""

import math
from itertools import combinations

import pytest

from checker.engines.evaluate import Function, evaluate
from checker.engines.evaluate.domains.numerals import number_term
from checker.engines.evaluate.values import internal
from checker.engines.evidence import Budget
from checker.engines.quantified import Oracle, confirm
from checker.engines.quantified.universals import negated
from checker.lean import read_text
from checker.logic import build
from checker.logic.binding import bind, fresh
from checker.logic.build import prim
from checker.logic.terms import FALSE, TRUE, Binding, Op, Var
from checker.logic.types import PROP, signature
from tests.random_terms import RandomTerms, α

SEEDS = range(30)


def described(assignment, variables):
    """Variables for the points of α, and facts that give every variable its value. They are not
    put into the formula, so z3 does the arithmetic."""
    points = [Var(f"point{n}", α) for n in range(assignment.sizes[α])]
    x = fresh("x", α)
    facts = [negated(prim(Op.EQ, *pair)) for pair in combinations(points, 2)]
    facts.append(bind(Binding.FORALL, x, build.disjunction(prim(Op.EQ, x, p) for p in points)))
    for var in variables:
        value, result = assignment.values[var], signature(var.type)[1]
        for key, entry in value.items() if isinstance(value, Function) else [((), value)]:
            if result == PROP:
                term = TRUE if entry else FALSE
            else:
                term = points[entry] if result == α else number_term(internal(entry), result)
            facts.append(prim(Op.EQ, build.apply(var, *(points[n] for n in key)), term))
    return points, facts


def test_what_is_true_is_never_refuted_and_much_that_is_false_is():
    oracle, refuted = Oracle(Budget(math.inf), 10**9), 0
    for seed in SEEDS:
        terms = RandomTerms(seed)
        prop, assignment = terms.proposition(), terms.assignment(size=1 + seed % 2)
        if (truth := evaluate(prop, assignment)) is None:
            continue
        variables = sorted(prop.free - {α}, key=str)
        points, facts = described(assignment, variables)
        true = prop if truth else negated(prop)
        assert not oracle.refute([*points, *variables], [*facts, true]), (seed, true)
        refuted += bool(oracle.refute([*points, *variables], [*facts, negated(true)]))
    assert refuted > len(SEEDS) / 2


def stated(signature):
    [declaration] = read_text(f"theorem t {signature} := sorry\n")
    assert declaration.statement is not None, declaration.reason
    return declaration.statement


@pytest.mark.parametrize(
    ("claim", "truth"),
    [
        ("∀ m n : ℕ, m / 3 + n / 3 ≤ (m + n) / 3", True),
        ("∀ n : ℤ, ∃ m : ℤ, n = 2 * m ∨ n = 2 * m + 1", True),
        ("∀ n : ℕ, 3 ^ (n + 2) = 9 * 3 ^ n", True),
        ("∃ f : ℕ → ℕ, ∀ n, f (n + 1) + f 1 < f n", False),
        ("∃ c : ℕ → ℚ, ∀ t : ℚ, ∑ j ∈ Finset.range 2, c j * t ^ j = t ^ 2", False),
        ("∃ n : ℕ, ∃ a : ℕ → ℤ, ∑ i ∈ Finset.range n, a i * 0 ^ (n - i) = 1", False),
        ("{n : ℕ | n % 2 = 0} = {n | ∃ k, n = 2 * k}", True),
        ("((Finset.range 4).filter fun n => ∃ f : ℕ → ℕ, f 0 + f 1 * 0 + 3 = n).card = 1", True),
        # To z3 a rational is a real, but no real is tried as a rational.
        ("∀ f : ℕ → ℝ, ∃ q : ℚ, (q : ℝ) = f 0", None),
    ],
)
def test_the_oracle_decides_what_evaluation_cannot(claim, truth):
    prop = stated(f": True ∧ ({claim})").conclusion
    assert Oracle(Budget(math.inf)).truth(prop) is truth


@pytest.mark.parametrize(
    ("type_", "value", "outcome"),
    [
        ("ℕ → ℕ", "fun n => n / 2 * 2", "refuted"),
        ("ℕ → ℕ", "fun n => if n = 5000 then 1 else 0", "inconclusive"),
    ],
)
def test_a_witness_counts_only_if_its_hypothesis_is_proved(type_, value, outcome):
    statement = stated(f"(f : {type_}) (h : ∀ m n, f (m + n) % 2 = 0) : f 3 = 3")
    [term, _] = stated(f": ({value} : {type_}) = id").conclusion.args
    found = confirm(statement, {statement.variables[0]: term}, Oracle(Budget(math.inf)))
    assert found.outcome == outcome


def test_a_witness_must_lie_in_its_type():
    statement = stated("(f : ℕ → ℕ+) : 0 < (f 0).val")
    [f], n = statement.variables, fresh("n", signature(statement.variables[0].type)[0][0])
    value = build.function([n], build.wrap(n, f.type.codomain))
    assert confirm(statement, {f: value}, Oracle(Budget(math.inf))).outcome == "inconclusive"
