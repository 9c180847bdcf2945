"""A binder never disturbs the variable of another, however their numbers fall."""

import random
from itertools import product

import pytest

from checker.engines.evaluate import evaluate
from checker.logic.binding import map_parts, opened, substitute
from checker.logic.terms import Bind, Prim, Var
from tests.lean_problems import truth_of
from tests.random_terms import RandomTerms


def renumbered(term):
    """The same term, with the lowest number for each binder that captures nothing."""
    if not isinstance(term, Bind):
        return map_parts(term, renumbered) if isinstance(term, Prim) else term
    var, body, guard = opened(term)
    taken = {other.level for other in term.free if isinstance(other, Var)}
    low = Var(var.name, var.type, min(set(range(1, len(taken) + 2)) - taken))
    body, guard = (renumbered(substitute(part, {var: low})) for part in (body, guard))
    return Bind(term.kind, low, body, guard, term.type)


def test_the_numbers_of_bound_variables_do_not_matter():
    changed = 0
    for seed in range(600):
        terms = RandomTerms(seed)
        term, assignment = terms.number(depth=5), terms.assignment()
        other = renumbered(term)
        changed += other != term
        assert evaluate(other, assignment) == evaluate(term, assignment), seed
    assert changed > 100


def image(depth):
    """`i + 1` as a real number, under so many binders."""
    sums = "".join(f"∑ j{k} ∈ Finset.range 1, " for k in range(depth))
    return f"({sums}((i : ℝ) + 1{''.join(f' + j{k}' for k in range(depth))}))"


def above(bound, depth):
    """`bound < y`, under so many binders."""
    binders = "".join(f"∀ a{k} : ℕ, a{k} < 1 → " for k in range(depth))
    return f"({binders}({bound} : ℝ){''.join(f' + a{k}' for k in range(depth))} < y)"


@pytest.mark.parametrize(("inner", "outer"), list(product(range(4), repeat=2)))
def test_a_quantifier_over_an_image_leaves_outer_variables_alone(inner, outer):
    chance = random.Random(4 * inner + outer)
    bound, count = chance.randint(5, 20), chance.randint(2, 5)
    exists = f"(∃ y ∈ Set.range (fun i : ℕ => {image(inner)}), {above(bound, outer)})"
    total = f"∑ n ∈ Finset.range {count}, ((if {exists} then 1 else 0) + n)"
    assert truth_of(f"{total} = {count + sum(range(count))}") is True
    assert truth_of(f"∃ n : ℕ, n < 1 ∧ {exists} ∧ 3 < n * n") is False


@pytest.mark.parametrize(("inner", "outer"), list(product(range(4), repeat=2)))
def test_the_finiteness_of_an_image_leaves_outer_variables_alone(inner, outer):
    members = f"∃ i : ℕ, {above(0, outer)} ∧ (i < 2 ∨ 0 < n) ∧ {image(inner)} = y"
    assert truth_of(f"∃ n : ℕ, n < 1 ∧ {{y : ℝ | {members}}}.Finite") is not False
