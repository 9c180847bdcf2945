"""The reader chooses the instance, name and notation that Lean chooses, or it refuses."""

import pytest

from tests.confirm.support import needs_lean
from tests.oracle.programs.comparison import Tally, shown
from tests.oracle.programs.judge import SEED, lean, live, recorded


def assert_agreement(programs, statements):
    tally = Tally.of(programs)
    examples = "\n\n".join("\n".join(shown(*each)) for each in tally.wrong[:3])
    assert not len(tally.wrong), f"Lean gives these the other truth value:\n{examples}"
    assert tally.total >= statements
    assert tally.agreed.total() >= 0.6 * tally.total, tally.refused.most_common(10)


@pytest.mark.slow
def test_recorded_answers_agree():
    assert_agreement(recorded(), 2000)


@needs_lean
def test_live_answers_agree():
    with lean() as ask:
        assert_agreement(live(ask, SEED + 1, 80), 80)
