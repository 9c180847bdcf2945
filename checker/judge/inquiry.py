"""Puts a series of side questions to the engines, within one time limit."""

from dataclasses import replace
from functools import lru_cache

from checker.engines.evidence import Budget, Engine
from checker.engines.lowering import lower
from checker.judge.check import check_statement
from checker.judge.results import Settings
from checker.judge.verdict import Judgement, Verdict, decide, undecided, unsupported
from checker.logic.binding import walk
from checker.logic.errors import Unsupported
from checker.logic.statement import Statement, definition_roots, project_definitions
from checker.logic.terms import Call

# Every theorem that uses a rewritten definition asks the same question about it.
_check = lru_cache(maxsize=128)(check_statement)

_ZERO_WHEN_INFINITE = ("Set.ncard", "Nat.card")


class Inquiry:
    """Each question may take `each` of the time limit for a theorem, and all of them `total`."""

    def __init__(self, settings: Settings, *, each: float, total: float) -> None:
        self.settings = replace(settings, timeout=each * settings.timeout)
        self.budget = Budget.of(total * settings.timeout)

    def judge(self, statement: Statement, *preferred: Engine) -> Judgement:
        """By the preferred engines if the settings allow any of them, and otherwise by all."""
        allowed = self.settings.engines
        engines = tuple(engine for engine in allowed if engine in preferred) or allowed
        seconds = min(self.settings.timeout, self.budget.seconds)
        if seconds <= 0:
            return undecided("The time limit was reached.")
        judgement = _check(statement, replace(self.settings, engines=engines, timeout=seconds))
        if judgement.verdict is Verdict.PROVED_FINITE and _counts_a_set(statement):
            return undecided("It holds on finite types, but counts a set that may be infinite.")
        return judgement

    def sample(self, statement: Statement) -> Judgement:
        """A first look, with no solver."""
        if Engine.SEARCH not in self.settings.engines:
            return undecided("Search is turned off.")
        from checker.engines.search import search

        seconds = min(self.settings.timeout, self.budget.seconds)
        budget = Budget.of(seconds, self.settings.max_size)
        try:
            return decide([search(lower(statement), budget.share(0.3))])
        except Unsupported as error:
            return unsupported(error.reason, error.blocker)


def _counts_a_set(statement: Statement) -> bool:
    """`s.ncard = 0` says that `s` is empty on every finite type, and on no other."""
    reached = (root for d in project_definitions(*statement.roots) for root in definition_roots(d))
    return any(
        isinstance(node, Call) and node.definition.name in _ZERO_WHEN_INFINITE
        for node in walk(*statement.roots, *reached)
    )
