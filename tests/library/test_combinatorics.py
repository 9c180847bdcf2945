"""Permutations, partitions, sums of sets and periods, at known values."""

from pathlib import Path

import pytest

from checker.lean import read_text
from tests.lean.reading import verdict

KNOWN = read_text(Path(__file__).with_name("combinatorics.lean").read_text(encoding="utf-8"))


@pytest.mark.parametrize("known", KNOWN, ids=lambda each: str(each.location.line))
def test_a_known_value(known):
    assert verdict(known) == "proved", f"{known.text}: {known.reason}"


def test_a_choice_among_preimages_is_unknown():
    source = "import Mathlib\nexample : Function.invFun (fun _ : Fin 2 => 0) 0 = 0 := sorry"
    assert verdict(source) not in ("proved", "refuted", "tested")
