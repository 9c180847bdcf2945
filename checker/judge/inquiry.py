"""Puts a series of side questions to the engines, within one time limit."""

import time
from dataclasses import replace
from functools import lru_cache

from checker.engines.evidence import Budget, Engine, Instance
from checker.judge.check import check_statement
from checker.judge.results import Settings
from checker.judge.verdict import Judgement, undecided
from checker.logic.statement import Statement

# Every theorem that uses a rewritten definition asks the same question about it.
_check = lru_cache(maxsize=128)(check_statement)


class Inquiry:
    """Each question may take `each` of the time limit for a theorem, and all of them `total`."""

    def __init__(self, settings: Settings, *, each: float, total: float) -> None:
        # Only a proof or a counterexample settles a side question, so covering is a last resort.
        engines = tuple(engine for engine in settings.engines if engine is not Engine.BOUNDED)
        self.settings = replace(
            settings, engines=engines or settings.engines, timeout=each * settings.timeout
        )
        self.budget = Budget(time.monotonic() + total * settings.timeout)

    def judge(self, statement: Statement) -> Judgement:
        return self._ask(statement, self.settings.engines)

    def counterexample(self, statement: Statement) -> Instance | None:
        return self.search(statement).counterexample

    def search(self, statement: Statement) -> Judgement:
        """Judge without trying for a proof."""
        engines = tuple(engine for engine in self.settings.engines if engine is not Engine.SYMBOLIC)
        return self._ask(statement, engines)

    def _ask(self, statement: Statement, engines: tuple[Engine, ...]) -> Judgement:
        seconds = min(self.settings.timeout, self.budget.seconds)
        if seconds <= 0:
            return undecided("The time limit was reached.")
        return _check(statement, replace(self.settings, engines=engines, timeout=seconds))
