"""The laws that every type's values keep, on generated types."""

import math
from contextlib import contextmanager
from itertools import combinations, islice
from random import Random

import pytest

from checker.engines.evaluate.domains.domain import NoValue
from checker.engines.evaluate.domains.functions import KeyedTable
from checker.engines.evaluate.domains.inductives import linked
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evidence import Budget
from checker.engines.search.trials import Trials, Valuation
from checker.logic.binding import fin, substitute
from checker.logic.terms import Lit
from checker.logic.types import NAT
from tests.lean.reading import statement
from tests.random_data import PREAMBLE, is_finite, random_type, text, values

DECLARATIONS = f"""{PREAMBLE}
inductive Rose (α : Type) | node (label : α) (children : List (Rose α))
inductive Wide | leaf | node (children : ℕ → Wide)
structure Row where
  size : ℕ
  small : size < 4
  cells : Fin size → Bool
"""
GENERATED = list(dict.fromkeys(random_type(Random(seed), 2) for seed in range(110)))
FINITE = [type_ for type_ in GENERATED if is_finite(type_) and len(values(type_, 2)) <= 100]
KEYED = [*map(text, GENERATED), "Char", "ℤ × ℚ", "Array String", "Rose α", "Row", "Finset (List ℕ)"]
KEYED += ["Multiset (Finset ℕ × Bool)", "Finset (Multiset String)"]
KEYLESS = ["ℕ → ℤ", "List α → Bool", "String → ℕ → ℕ", "Set ℕ", "Wide"]


@contextmanager
def opened(type_text):
    """Gives the domain, with α of size 2, and what takes a value to its term and back."""
    found = statement(f"{DECLARATIONS}theorem t {{α : Type}} (x : {type_text}) (l : List α) : True")
    trials, type_ = Trials(found, Budget(math.inf)), found.variables[0].type
    trials.load(Valuation([2], []))
    with trials.meter.running():
        domain, closed = trials.machine.domain(type_), {found.types[0]: fin(Lit(2, NAT))}
        yield domain, lambda v: trials.machine.value(domain.term(v, substitute(type_, closed)))


def drawn(domain):
    found = []
    for seed in range(10):
        source = RandomSource(Random(seed), palette=seed % 6, repeats=seed % 3 / 3)
        try:
            found.append(source.draw(domain, seed % 5))
            found.append(domain.vary(found[-1], source))
        except NoValue:
            continue
        finally:
            source.freeze()
    return found


@pytest.mark.parametrize("type_", FINITE, ids=text)
def test_a_finite_type_lists_each_value_once(type_):
    with opened(text(type_)) as (domain, _):
        listed = list(domain.values())
        assert len(listed) == len(set(map(domain.key, listed))) == len(values(type_, 2))
        assert all(map(domain.contains, listed))
        is_exact = not any(name in text(type_) for name in ("Span", "//", "Empty"))
        assert domain.size() == len(listed) if is_exact else domain.size() >= len(listed)
        assert bool(drawn(domain)) == bool(listed)


@pytest.mark.parametrize("type_text", [*KEYED, *KEYLESS])
def test_drawn_values(type_text):
    with opened(type_text) as (domain, through_its_term):
        found = drawn(domain)
        assert found or "Empty" in type_text
        for value in found:
            assert domain.contains(value)
            assert domain.equal(through_its_term(value), value)
            check_shrinking(
                domain, value, has_proofs=any(map(type_text.count, ("Span", "//", "Row")))
            )
        for value in found if type_text in KEYED else ():
            assert domain.equal(domain.from_key(domain.key(value)), value)
        for one, other in combinations(found, 2) if type_text in KEYED else ():
            assert (domain.key(one) == domain.key(other)) == domain.equal(one, other)


def check_shrinking(domain, value, has_proofs):
    """It ends even if each step is a timid one, and only a proof field can take it outside."""
    for _ in range(500):
        simpler = list(islice(domain.shrink(value), 8))
        inside = list(filter(domain.contains, simpler))
        assert has_proofs or len(inside) == len(simpler)
        if not inside:
            return
        value = inside[-1]
    pytest.fail("shrinking does not end")


def test_a_table_with_an_entry_outside_its_type_is_not_contained():
    with opened("List α → Prop") as (domain, _):
        assert domain.contains(KeyedTable(domain.argument, {linked([1]): True}, False))
        assert not domain.contains(KeyedTable(domain.argument, {linked([2]): True}, False))


def test_a_table_that_grows_never_comes_to_hold_itself():
    with opened("Wide") as (domain, _):
        for seed in range(30):
            source = RandomSource(Random(seed), palette=1, repeats=0.9)
            value, depth = source.draw(domain, 3), 0
            while value[0]:
                value, depth = value[1](0), depth + 1
                assert depth < 20
