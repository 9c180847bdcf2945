"""Subgroups, ideals, quotients and maps, at known values."""

import pytest

from checker.engines.evidence import Budget, Outcome
from checker.engines.search import exhaust
from tests.library.reaching import known_values, unreached

KNOWN = known_values("structures")


@pytest.mark.parametrize("known", KNOWN, ids=lambda each: str(each.location.line))
def test_a_known_value(known):
    assert known.statement, known.reason
    found = exhaust(known.statement, Budget.of(60), 100, 10**6)
    assert found and found.outcome is Outcome.PROVED, known.text


def test_every_constant_has_a_known_value():
    assert not unreached(KNOWN, ("Groups", "Homomorphisms", "Rings", "Substructures"))
