"""Puts a series of side questions to the engines, within one time limit.

`link`, `diff` and `audit` reach the engines through this module alone, and it alone says what
counts as a proof. A proof for finite types does not: `∑' x, (f x + g x) = ∑' x, f x + ∑' x, g x`
has one, and yet a definition that is rewritten by it changes its value on ℕ.
"""

from dataclasses import replace
from functools import lru_cache

from checker.engines.clock import note_timeout, timeouts
from checker.engines.evidence import Budget, Engine, Instance, Outcome
from checker.engines.lowering import lower
from checker.judge.abstraction import abstractions
from checker.judge.check import check_statement
from checker.judge.settings import Settings
from checker.judge.verdict import Judgement, Verdict, decide, undecided
from checker.logic.errors import Unsupported
from checker.logic.frozen import frozen
from checker.logic.statement import Statement


@lru_cache(maxsize=128)
def _check(statement: Statement, settings: Settings) -> tuple[Judgement, bool]:
    """The judgement, and whether the clock cut it short.

    It is cached, as every theorem that uses a rewritten definition asks the same question about it.
    The timeout is returned so that each of them hears of it.
    """
    with timeouts() as timeout:
        return check_statement(statement, settings), timeout.occurred


@frozen
class Answer:
    is_proved: bool  # as stated, for types of any size and any σ-algebra
    counterexample: Instance | None
    unspecified: Instance | None  # values at which truth turns on what Mathlib leaves open
    verdict: Verdict  # to be shown; a finding rests on the fields above
    reason: str
    instances: int = 0  # on which search found it to hold
    undecided: int = 0  # that search tried and could not decide

    @classmethod
    def of(cls, judgement: Judgement) -> "Answer":
        counts = [each.details for each in judgement.evidence if each.outcome is Outcome.TESTED]
        return cls(
            judgement.verdict is Verdict.PROVED,
            judgement.counterexample,
            judgement.instance(Outcome.UNSPECIFIED),
            judgement.verdict,
            judgement.reason,
            max((each.get("instances", 0) for each in counts), default=0),
            sum(each.get("undecided", 0) for each in counts),
        )


class SideQueries:
    """Each question may take `each` of the time limit for a theorem, and all of them `total`."""

    def __init__(self, settings: Settings, *, each: float, total: float) -> None:
        self.settings = replace(settings, timeout=each * settings.timeout)
        self.budget = Budget.of(total * settings.timeout)

    def ask(self, statement: Statement, *preferred: Engine) -> Answer:
        """By the preferred engines if the settings allow any of them, and otherwise by all."""
        return Answer.of(self._judge(statement, preferred))

    def proves(self, statement: Statement) -> bool:
        """Whether it is proved as stated. A proof for finite types is retried on its
        `abstractions`.
        """
        answer = self.ask(statement)
        if answer.verdict is Verdict.PROVED_FINITE:
            return any(self.ask(general).is_proved for general in abstractions(statement))
        return answer.is_proved

    def sample(self, statement: Statement) -> Answer:
        """A first look, with no solver. It may refute, and never proves."""
        return replace(Answer.of(self._sample(statement)), is_proved=False)

    def _judge(self, statement: Statement, preferred: tuple[Engine, ...]) -> Judgement:
        allowed = self.settings.engines
        engines = tuple(engine for engine in allowed if engine in preferred) or allowed
        if self.budget.cuts_short():
            return undecided("The time limit was reached.")
        seconds = min(self.settings.timeout, self.budget.seconds)
        settings = replace(self.settings, engines=engines, timeout=seconds)
        judgement, timed_out = _check(statement, settings)
        if timed_out:
            note_timeout()
        return judgement

    def _sample(self, statement: Statement) -> Judgement:
        if Engine.SEARCH not in self.settings.engines:
            return undecided("Search is turned off.")
        from checker.engines.search import sample
        from checker.engines.search.numeric import search

        seconds = min(self.settings.timeout, self.budget.seconds)
        budget = Budget.of(seconds, self.settings.max_size)
        try:
            return decide([search(lower(statement), budget.share(0.3))])
        except Unsupported:
            return decide([sample(statement, budget.share(0.3), effort=0.5)])
