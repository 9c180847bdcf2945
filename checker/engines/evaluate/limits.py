"""The ways in which an evaluation ends without a value."""

from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from itertools import takewhile
from typing import TypeVar

from checker.engines.evidence import Budget

T = TypeVar("T")

MAX_BITS = 2**20
MAX_WORK = 20_000_000
_CLOCK_INTERVAL = 20_000


class Undecided(Exception):
    """A part has no known value. The whole may still have one: `False ∧ _`, `0 * _`."""


class Exhausted(Exception):
    """The work or the time allowed is used up."""


class Meter:
    """Counts work, in steps of about one operation each, so that limits repeat."""

    def __init__(self, budget: Budget | None = None) -> None:
        self.budget, self.max_bits = budget, MAX_BITS
        self.spent = 0
        self.allow(MAX_WORK)

    def allow(self, work: int) -> None:
        """Start a task that may take this much work."""
        self._allowed, self._limit = work, self.spent + work
        self._alarm = min(self._limit, self.spent + _CLOCK_INTERVAL)

    @property
    def is_late(self) -> bool:
        return self.budget is not None and self.budget.cuts_short()

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self._alarm:
            if self.spent > self._limit:
                self.spent = self._limit
                raise Exhausted(f"evaluation takes more than the limit of {self._allowed:,} steps")
            if self.is_late:
                raise Exhausted("the time limit was reached")
            self._alarm = min(self._limit, self.spent + _CLOCK_INTERVAL)

    def paying(self, items: Iterable[T], work: int) -> Iterator[T]:
        """The items, each paid for when it is taken."""
        for item in items:
            self.spend(work)
            yield item

    def within(self, items: Iterable[T], work: int) -> Iterator[T]:
        """The items, until this much work has been done since the first was taken."""
        end = self.spent + work
        return takewhile(lambda _: self.spent <= end, items)

    def admit(self, bits: int) -> None:
        """Pay for a number of this size before it is made."""
        if bits > self.max_bits:
            raise Undecided(f"a number is larger than the limit of {self.max_bits:,} bits")
        self.spend(bits >> 4)


RUNNING: ContextVar[Meter | None] = ContextVar("meter", default=None)


def charge(work: int) -> None:
    """Pay the meter of the running evaluation, from an operator that cannot be handed one."""
    if meter := RUNNING.get():
        meter.spend(work)
