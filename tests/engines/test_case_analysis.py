"""Narrowing, case analysis and sampling, against plain exhaustion in Python."""

import math
from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from checker.engines import rounds
from checker.engines.evaluate import evaluate, exists
from checker.engines.evaluate.compile import binders, candidates
from checker.engines.evidence import Budget, Outcome
from checker.engines.search import by_cases, clash, exhaust, sample
from checker.lean import read_text
from checker.logic.build import prim
from checker.logic.definitions import Variable
from checker.logic.statement import Statement
from checker.logic.terms import Op
from tests.random_data import PREAMBLE, RandomClaims, is_finite
from tests.random_terms import TYPES, VARIABLES, RandomData

BUDGET = Budget(math.inf, max_size=2)


@cache
def generated(start):
    claims = [RandomClaims(seed, finite=seed % 2 == 0).claim() for seed in range(start, start + 90)]
    theorems = (f"theorem t{at} {each.signature} := sorry\n" for at, each in enumerate(claims))
    read = read_text(PREAMBLE + "".join(theorems))
    return [(claim, each.statement) for claim, each in zip(claims, read, strict=True)]


@pytest.mark.parametrize(("start", "lists_small_types"), [(0, True), (1000, False)])
def test_no_engine_contradicts_exhaustion(start, lists_small_types, monkeypatch):
    """Where a type is infinite, exhaustion covers its smallest values and so can only refute."""
    monkeypatch.setattr(rounds, "CASE_ANALYSIS", [20_000] * 3)
    if not lists_small_types:  # every quantifier then goes to candidates or to narrowing
        for module, limit in ((exists, "FEW"), (binders, "TINY"), (candidates, "TINY")):
            monkeypatch.setattr(module, limit, 0)
    seen = Counter()
    for claim, statement in generated(start):
        truths = claim.truths()
        is_covered = all(map(is_finite, claim.variables.values()))
        found = [
            by_cases(statement, BUDGET),
            clash(statement, BUDGET),
            exhaust(statement, BUDGET, 4096, 100_000),
            sample(statement, BUDGET, 0.02),
        ]
        is_possible = {
            Outcome.PROVED: False not in truths,
            Outcome.CONTRADICTORY: not truths,
            Outcome.REFUTED: False in truths or not is_covered,
            Outcome.TESTED: True in truths or not is_covered,
            Outcome.INCONCLUSIVE: True,
        }
        outcomes = {each.outcome for each in found if each}
        assert all(is_possible[outcome] for outcome in outcomes), claim.signature
        assert not {Outcome.PROVED, Outcome.REFUTED} <= outcomes, claim.signature
        seen.update(outcomes)
    assert min(seen[each] for each in is_possible) >= 10


def proved_by_cases(seed):
    """Whether a claim about numbers or its negation is proved. It must then hold at any values."""
    terms, binders = RandomData(seed), tuple(map(Variable, (*TYPES, *VARIABLES)))
    claim = terms.proposition(2 + seed % 2)
    for goal in (claim, prim(Op.NOT, claim)):
        if goal.free and by_cases(Statement(binders, goal), BUDGET):
            assert all(evaluate(goal, terms.assignment()) is not False for _ in range(12)), goal
            return True
    return False


def test_arithmetic_on_holes_agrees_with_arithmetic_on_numbers(monkeypatch):
    monkeypatch.setattr(rounds, "CASE_ANALYSIS", [3000] * 3)
    assert sum(map(proved_by_cases, range(500))) > 30


def random_rules(random):
    """Of a relation on three points: each rule's premises and conclusion, as pairs of terms."""

    def pair(terms):
        return random.choice(terms), random.choice(terms)

    facts = [([], pair("012")) for _ in range(random.randint(0, 2))]
    steps = range(random.randint(1, 2))
    return facts + [([pair("aabc0") for _ in steps], pair("aabb1")) for _ in range(2)]


def least_relation(rules):
    held, before = set(), None
    while held != before:
        before = set(held)
        for (premises, conclusion), point in product(rules, product("012", repeat=3)):
            at = dict(zip("abc012", (*point, *"012"), strict=True))
            if all((at[x], at[y]) in held for x, y in premises):
                held.add(tuple(map(at.get, conclusion)))
    return held


def test_an_inductive_predicate_is_the_least_that_meets_its_rules():
    seen = Counter()
    for seed in range(25):
        rules, goals = random_rules(Random(seed)), list(product("012", repeat=2))
        source = "inductive R : Fin 3 → Fin 3 → Prop\n"
        for at, (premises, conclusion) in enumerate(rules):
            arrows = " → ".join(f"R {x} {y}" for x, y in (*premises, conclusion))
            source += f"  | rule{at} (a b c : Fin 3) : {arrows}\n"
        source += "".join(f"theorem t{x}{y} : R {x} {y} := sorry\n" for x, y in goals)
        held = least_relation(rules)
        for goal, theorem in zip(goals, read_text(source), strict=True):
            outcome = exhaust(theorem.statement, BUDGET, 1, 10**7).outcome
            assert outcome is (Outcome.PROVED if goal in held else Outcome.REFUTED), (source, goal)
            seen[outcome] += 1
    assert min(seen[Outcome.PROVED], seen[Outcome.REFUTED]) > 30
