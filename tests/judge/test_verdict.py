import pytest

from checker.engines.evidence import Engine, Evidence, Outcome
from checker.engines.grounds import by_derivation
from checker.judge.verdict import Verdict, decide


def evidence_of(outcome: Outcome) -> Evidence:
    if outcome in (Outcome.PROVED, Outcome.CONTRADICTORY):
        return by_derivation(
            outcome, lambda _: (), ("h",) if outcome is Outcome.CONTRADICTORY else ()
        )
    return Evidence(Engine.SEARCH, outcome, outcome)


@pytest.mark.parametrize(
    ("outcomes", "beyond", "verdict"),
    [
        ("tested proved", "", Verdict.PROVED),
        ("tested proved", "α may be infinite", Verdict.PROVED_FINITE),
        ("tested inconclusive bounded", "", Verdict.BOUNDED),
        ("tested inconclusive", "", Verdict.TESTED),
        ("tested refuted", "", Verdict.REFUTED),
        ("tested unspecified", "", Verdict.UNKNOWN),
        ("inconclusive", "", Verdict.UNKNOWN),
        ("contradictory proved", "", Verdict.VACUOUS),
        ("contradictory proved", "α may be infinite", Verdict.UNKNOWN),
        ("proved refuted", "", Verdict.ERROR),
        ("proved unspecified", "", Verdict.ERROR),
        ("tested contradictory", "", Verdict.ERROR),
    ],
)
def test_evidence_is_weighed(outcomes, beyond, verdict):
    evidence = [evidence_of(Outcome(word)) for word in outcomes.split()]
    assert decide(evidence, beyond).verdict is verdict


def test_only_a_proof_is_marked_as_lacking_an_instance():
    proof, nothing = evidence_of(Outcome.PROVED), evidence_of(Outcome.INCONCLUSIVE)
    assert decide([proof], lacks_instance=True).lacks_instance
    assert decide([proof], "α may be infinite", lacks_instance=True).lacks_instance
    assert not decide([proof]).lacks_instance
    assert not decide([nothing], lacks_instance=True).lacks_instance
