"""Puts a series of side questions to the engines, within one time limit."""

import time
from dataclasses import replace
from functools import lru_cache

from checker.engines.evidence import Budget, Engine
from checker.judge.check import check_statement
from checker.judge.results import Settings
from checker.judge.verdict import Judgement, undecided
from checker.logic.statement import Statement

# Every theorem that uses a rewritten definition asks the same question about it.
_check = lru_cache(maxsize=128)(check_statement)


class Inquiry:
    """Each question may take `each` of the time limit for a theorem, and all of them `total`."""

    def __init__(self, settings: Settings, *, each: float, total: float) -> None:
        self.settings = replace(settings, timeout=each * settings.timeout)
        self.budget = Budget(time.monotonic() + total * settings.timeout)

    def judge(self, statement: Statement, *preferred: Engine) -> Judgement:
        """By the preferred engines if the settings allow any of them, and otherwise by all."""
        allowed = self.settings.engines
        engines = tuple(engine for engine in allowed if engine in preferred) or allowed
        seconds = min(self.settings.timeout, self.budget.seconds)
        if seconds <= 0:
            return undecided("The time limit was reached.")
        return _check(statement, replace(self.settings, engines=engines, timeout=seconds))
