"""Subgroups, ideals, quotients and maps, at known values."""

from pathlib import Path

import pytest

from checker.engines.evidence import Budget, Outcome
from checker.engines.search import exhaust
from checker.lean import read_text
from tests.library.reaching import unreached

KNOWN = read_text(Path(__file__).with_name("structures.lean").read_text(encoding="utf-8"))


@pytest.mark.parametrize("known", KNOWN, ids=lambda each: str(each.location.line))
def test_a_known_value(known):
    assert known.statement, known.reason
    found = exhaust(known.statement, Budget.of(60), 100, 10**6)
    assert found and found.outcome is Outcome.PROVED, known.text


def test_every_constant_has_a_known_value():
    assert not unreached(KNOWN, ("Groups", "Homomorphisms", "Rings", "Substructures"))
