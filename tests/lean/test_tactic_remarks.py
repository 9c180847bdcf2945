"""Commands that are also tactics."""

import pytest

from checker.lean import read_text


@pytest.mark.parametrize("remark", ["#check Nat", "#adaptation_note /-- Why. -/"])
def test_a_proof_goes_on_after_an_indented_remark(remark):
    start = "theorem t : 1 < 2 := by\n  skip\n"
    assert read_text(f"{start}  {remark}\n  sorry")[0].is_sorry
    assert not read_text(f"{start}{remark} sorry")[0].is_sorry
