"""The grounds on which a problem counts as proved, or its hypotheses as contradictory.

This module alone makes evidence of either. `Outcome.PROVED` is only a label, which any code can
write; a verdict asks `is_grounded`, which looks at the class of the evidence, and those classes are
private. So `replace(tested, outcome=Outcome.PROVED)` proves nothing, while rewording a proof, or
sending it to another process, keeps it one. The cache holds finished verdicts and gives their
evidence back as plain data, which is equal to the original and cannot ground another verdict.
"""

from collections.abc import Callable
from dataclasses import replace

from checker.engines.evidence import Budget, Consequence, Engine, Evidence, Instance, Outcome, Step


class _Grounded(Evidence):
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Evidence) and self.__getstate__() == other.__getstate__()


class _Proof(_Grounded):
    pass


class _Clash(_Grounded):
    pass


class _Withdrawn(_Grounded):
    pass


def is_grounded(evidence: Evidence) -> bool:
    """Whether a claim of a proof or a clash was made here. Other evidence claims neither."""
    if evidence.outcome is Outcome.PROVED:
        return isinstance(evidence, _Proof)
    if evidence.outcome is Outcome.CONTRADICTORY:
        return isinstance(evidence, _Clash)
    return True


def by_derivation(
    summary: str, explain: Callable[[Budget], tuple[Step, ...]], clash: tuple[str, ...] = ()
) -> Evidence:
    """The prover derived the goal from the premises, or `False` from the hypotheses in `clash`."""
    kind, outcome = (_Clash, Outcome.CONTRADICTORY) if clash else (_Proof, Outcome.PROVED)
    return kind(Engine.SYMBOLIC, outcome, summary, clash=clash, lacks_steps=True, explain=explain)


def by_exhaustion(
    summary: str, held: int, example: Instance | None = None, clash: tuple[str, ...] = ()
) -> Evidence:
    """The evaluator judged every assignment: the goal holds on the `held` that meet the premises.

    With a `clash`, none meets those hypotheses.
    """
    if not clash:
        return _Proof(Engine.SEARCH, Outcome.PROVED, summary, example, details={"instances": held})
    if held or example:
        raise ValueError("hypotheses that an instance meets do not clash")
    return _Clash(Engine.SEARCH, Outcome.CONTRADICTORY, summary, clash=clash)


def by_instances(
    engine: Engine, summary: str, instances: tuple[Consequence, ...], clash: tuple[str, ...] = ()
) -> Evidence:
    """Instances of the hypotheses, or the values that they force, give the goal in types of any
    size. With a `clash`, those of the hypotheses in it give `False`."""
    kind, outcome = (_Clash, Outcome.CONTRADICTORY) if clash else (_Proof, Outcome.PROVED)
    return kind(engine, outcome, summary, clash=clash, consequences=instances)


def by_unbounded_check(checked: Evidence) -> Evidence:
    """The bounded engine covered every value, and had to bound no type and no number to do so."""
    if checked.outcome is not Outcome.BOUNDED or not (
        checked.covered and checked.covered.exhaustive
    ):
        raise ValueError("a check within bounds is not a proof")
    return replace(_Proof(**vars(checked)), outcome=Outcome.PROVED)


def withdrawn(engine: Engine, summary: str) -> Evidence:
    """An engine had a proof, and a check of that proof showed the engine to be at fault."""
    return _Withdrawn(engine, Outcome.INCONCLUSIVE, summary)


def is_withdrawn(evidence: Evidence) -> bool:
    return isinstance(evidence, _Withdrawn)
