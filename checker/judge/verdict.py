"""Verdicts, and how evidence decides one. `sympy_check.py` may then make it worse."""

from collections.abc import Sequence
from enum import StrEnum

from checker.engines.evidence import Consequence, Evidence, Instance, Outcome
from checker.engines.grounds import is_grounded, is_withdrawn
from checker.logic.frozen import frozen


class Verdict(StrEnum):
    PROVED = "proved"
    PROVED_FINITE = "proved-finite"
    BOUNDED = "bounded"
    TESTED = "tested"
    UNKNOWN = "unknown"
    UNSUPPORTED = "unsupported"
    REFUTED = "refuted"
    VACUOUS = "vacuous"
    ERROR = "error"

    @property
    def is_proof(self) -> bool:
        return self in (Verdict.PROVED, Verdict.PROVED_FINITE)

    @property
    def passes(self) -> bool:
        return self.is_proof or self is Verdict.BOUNDED

    @property
    def fails(self) -> bool:
        return self in (Verdict.REFUTED, Verdict.VACUOUS, Verdict.ERROR)

    def meets(self, required: "Verdict") -> bool:
        """Whether this verdict is at least as strong. The members are in order of strength."""
        order = list(Verdict)
        return order.index(self) <= order.index(required)


@frozen
class Judgement:
    verdict: Verdict
    reason: str
    evidence: tuple[Evidence, ...] = ()
    blocker: str = ""  # of an unsupported statement
    timed_out: bool = False  # the time limit, rather than a work limit, stopped the check
    lacks_instance: bool = False  # it is a proof, and no instance was found to meet the hypotheses
    round: int = 0  # how far the check went, from 1; 0 if there was none

    @property
    def counterexample(self) -> Instance | None:
        return self.instance(Outcome.REFUTED) if self.verdict is Verdict.REFUTED else None

    @property
    def example(self) -> Instance | None:
        """Values that meet the hypotheses and the conclusion."""
        return self.instance(Outcome.TESTED, Outcome.BOUNDED, Outcome.PROVED)

    @property
    def consequences(self) -> tuple[Consequence, ...]:
        """The instances of quantified facts that clash, with each other or with the conclusion."""
        found = (each.consequences for each in self.evidence if each.outcome is not Outcome.PROVED)
        return next(filter(None, found), ())

    def instance(self, *outcomes: Outcome) -> Instance | None:
        found = (item.instance for item in self.evidence if item.outcome in outcomes)
        return next(filter(None, found), None)


def decide(
    evidence: Sequence[Evidence], beyond: str = "", lacks_instance: bool = False
) -> Judgement:
    """Weigh the evidence. `beyond` says how the statement ranges wider than the engines' models."""
    found: dict[Outcome, Evidence] = {}
    for item in evidence:
        found.setdefault(item.outcome, item)

    def judgement(verdict: Verdict, reason: str) -> Judgement:
        is_bare = lacks_instance and verdict.is_proof
        return Judgement(verdict, reason, tuple(evidence), lacks_instance=is_bare)

    for item in evidence:
        if is_withdrawn(item):
            return judgement(Verdict.ERROR, item.summary)
        if not is_grounded(item):
            reason = f"The {item.engine} engine says `{item.outcome}` on no known ground."
            return judgement(Verdict.ERROR, reason)
    for claim, denial in _DISAGREEMENTS:
        if claim in found and denial in found:
            one, other = found[claim], found[denial]
            reason = (
                f"The engines disagree. {one.engine}: {one.summary} {other.engine}: {other.summary}"
            )
            return judgement(Verdict.ERROR, reason)
    if Outcome.REFUTED in found:
        return judgement(Verdict.REFUTED, found[Outcome.REFUTED].summary)
    if Outcome.CONTRADICTORY in found:
        clash = ", ".join(found[Outcome.CONTRADICTORY].clash)
        if beyond:
            return judgement(
                Verdict.UNKNOWN, f"No finite discrete type meets {clash}, but {beyond}."
            )
        return judgement(Verdict.VACUOUS, f"These hypotheses cannot all hold: {clash}.")
    if Outcome.PROVED in found:
        caveat = " No instance that meets its hypotheses was found." if lacks_instance else ""
        if beyond:
            reason = f"True for finite discrete types of every size; in Lean, {beyond}."
            return judgement(Verdict.PROVED_FINITE, reason + caveat)
        return judgement(Verdict.PROVED, "True as stated." + caveat)
    for outcome, verdict in _SHORT_OF_PROOF:
        if outcome in found:
            return judgement(verdict, found[outcome].summary)
    return judgement(Verdict.UNKNOWN, " ".join(dict.fromkeys(item.summary for item in evidence)))


def undecided(reason: str) -> Judgement:
    return Judgement(Verdict.UNKNOWN, reason)


def unsupported(reason: str, blocker: str) -> Judgement:
    return Judgement(Verdict.UNSUPPORTED, reason, blocker=blocker)


def failure(reason: str) -> Judgement:
    return Judgement(Verdict.ERROR, reason)


_DISAGREEMENTS = (
    (Outcome.PROVED, Outcome.REFUTED),
    (Outcome.PROVED, Outcome.UNSPECIFIED),
    (Outcome.CONTRADICTORY, Outcome.REFUTED),
    (Outcome.CONTRADICTORY, Outcome.UNSPECIFIED),
    (Outcome.CONTRADICTORY, Outcome.BOUNDED),
    (Outcome.CONTRADICTORY, Outcome.TESTED),
)
_SHORT_OF_PROOF = (
    (Outcome.UNSPECIFIED, Verdict.UNKNOWN),
    (Outcome.BOUNDED, Verdict.BOUNDED),
    (Outcome.TESTED, Verdict.TESTED),
)
