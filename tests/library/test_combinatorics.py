"""Permutations, partitions, sums of sets and periods, at known values."""

import pytest

from tests.lean.reading import verdict
from tests.library.reaching import known_values

KNOWN = known_values("combinatorics")


@pytest.mark.parametrize("known", KNOWN, ids=lambda each: str(each.location.line))
def test_a_known_value(known):
    assert verdict(known) == "proved", f"{known.text}: {known.reason}"


def test_a_choice_among_preimages_is_unknown():
    source = "import Mathlib\nexample : Function.invFun (fun _ : Fin 2 => 0) 0 = 0 := sorry"
    assert verdict(source) not in ("proved", "refuted", "tested")


def test_the_order_of_a_listing_is_unknown():
    claim = "(({1, 2} : Finset ℕ).toList.take 1).sum = 1"
    assert verdict(f"import Mathlib\nexample : {claim} := sorry") == "unsupported"
