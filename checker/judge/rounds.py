"""Which rounds a statement gets, and what their verdicts come to."""

from collections.abc import Callable
from dataclasses import replace

from checker.engines.evidence import Budget, Engine, Outcome
from checker.engines.rounds import Round
from checker.judge.settings import Effort, Settings
from checker.judge.verdict import Judgement, Verdict, failure

_SHARES = (0.5, 0.7)  # of the time that is left, for a round that is not the last


def in_rounds(
    check: Callable[[Budget], Judgement], settings: Settings, has_proof: bool, is_challenged: bool
) -> Judgement:
    """Run `check` with rising limits, until the verdict is settled or `--effort` is spent.

    - What Lean has proved is false only if it was misread, so by default it gets one round. That
      round skips some engines, so there are two if the user has chosen among them.
    - A theorem that would fail for want of a stronger verdict gets every round.
    - If a proof is to be challenged, the first round is skipped: its search is too short for that.
    """
    budget = Budget.of(settings.timeout, settings.max_size)
    budget = replace(budget, shows_examples=settings.shows_examples)
    is_whole = {*settings.engines, Engine.SYMPY} == set(Engine)
    last = last_round(settings.effort, has_proof and is_whole and not is_challenged)
    first = min(last, Round.SECOND) if is_challenged else Round.FIRST
    found: Judgement | None = None
    for each in list(Round)[first:]:
        share = _SHARES[each] if each < last else 1
        judgement = replace(check(replace(budget.share(share), round=each)), round=each + 1)
        found = _together(found, judgement) if found else judgement
        if _is_settled(found) or (each >= last and not _falls_short(found, settings)):
            break
        if each < Round.THIRD and budget.cuts_short():
            break
    assert found
    return found


def last_round(effort: Effort, has_proof: bool = False) -> Round:
    usual = Round.FIRST if has_proof else Round.SECOND
    return {Effort.QUICK: Round.FIRST, Effort.NORMAL: usual, Effort.THOROUGH: Round.THIRD}[effort]


def _is_settled(found: Judgement) -> bool:
    """A proof with no instance of its hypotheses is not: a later round may find that they clash."""
    return found.verdict.fails or (found.verdict is Verdict.PROVED and not found.lacks_instance)


def _falls_short(found: Judgement, settings: Settings) -> bool:
    """Whether to go beyond the last round: the verdict is below what is required, or it is
    `bounded` after round 1, and would pass with almost no search beyond the bounds."""
    is_hasty = found.verdict is Verdict.BOUNDED and found.round == 1
    is_below = bool(settings.required and not found.verdict.meets(settings.required))
    return settings.effort != Effort.QUICK and (is_hasty or is_below)


def _together(earlier: Judgement, later: Judgement) -> Judgement:
    """The verdict after two rounds. It is the later one's, unless that is weaker, as it may be for
    lack of time.

    A weaker verdict does stand if the later round met an unread definition or an unspecified value:
    the instances that held before do not then show that the statement is likely to be true.
    """
    is_met = earlier.verdict in (Verdict.TESTED, Verdict.BOUNDED) or earlier.example
    if (earlier.verdict is Verdict.PROVED and later.verdict is Verdict.REFUTED) or (
        is_met and later.verdict is Verdict.VACUOUS
    ):
        reason = f"Two rounds disagree. {earlier.reason} {later.reason}"
        return replace(failure(reason), round=later.round)
    is_unspecified = any(each.outcome is Outcome.UNSPECIFIED for each in later.evidence)
    has_doubt = is_unspecified or later.verdict is Verdict.UNSUPPORTED
    if later.verdict.fails or (has_doubt and not earlier.verdict.is_proof):
        return later
    return later if later.verdict.meets(earlier.verdict) else replace(earlier, round=later.round)
