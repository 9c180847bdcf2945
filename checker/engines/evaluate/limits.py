"""The count of an evaluation's work, and the exceptions by which it ends without a value."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import takewhile
from typing import Any, TypeVar

from checker.engines.evidence import Budget

T = TypeVar("T")

MAX_BITS = 2**20
MAX_WORK = 20_000_000
REACH = 2000  # how many integers are tried as a witness
_CLOCK_INTERVAL = 20_000


class Undecided(Exception):
    """A part has no known value. The whole may still have one: `False ∧ _`, `0 * _`."""


class NotRead(Undecided):
    """A value turns on something that could not be read, or that the library does not model."""

    def __init__(self, reason: str, blocker: str) -> None:
        super().__init__(reason)
        self.blocker = blocker


class NotPolynomial(Undecided):
    """A function such as `exp` met a swept number. `analysis.pieces` may still decide the test."""


class Exhausted(Exception):
    """The work or the time allowed is used up."""


class Meter:
    """Counts work, in steps of about one operation, so that a limit gives the same result each
    time.

    Compiled code is shared by all statements. So the meter also holds the state that belongs to one
    run, such as its caches.
    """

    def __init__(self, budget: Budget | None = None) -> None:
        self.budget, self.max_bits = budget, MAX_BITS
        self.spent = 0
        self.reach = REACH
        self.rules_end: float | None = None  # `spent` at which to give up an inductive predicate
        self.policy: Any = None  # how to fill the rows that Mathlib leaves open
        self.met_open_row = False
        self.limits = 0  # how many calls on an `analysis` formula are under way
        self.ran_short = False  # something was left undecided that more work might decide
        # Cached values. Were they kept with the compiled code, the work on one statement would
        # depend on which statements were checked before it.
        self.memo: dict[Any, Any] = {}
        self.domains: dict[Any, Any] = {}  # of named types, each of which a run makes once
        self.allow(MAX_WORK)

    def allow(self, work: int) -> None:
        """Start a task that may take this much work."""
        self._allowed, self._limit = work, self.spent + work
        self._alarm = min(self._limit, self.spent + _CLOCK_INTERVAL)
        self._reserve, self._rescued = work // 2, set[object]()

    @property
    def left(self) -> int:
        return self._limit - self.spent

    def rescues(self, key: object, tests: Iterable[Callable[[], Any]]) -> bool:
        """After the work has run out on one conjunct, whether a later conjunct settles the whole.

        `expensive ∧ False` should still be false. Each of `tests` is run on work from a reserve, of
        which it may use a quarter. This is tried once per task for each `key`. If a test passes,
        the task gets a little more work, so that it can finish with the answer.
        """
        if key in self._rescued or self.is_late:
            return False
        self._rescued.add(key)
        for test in tests:
            is_settled, start = False, self.spent
            self._extend(min(self._reserve, self._allowed // 8))
            with suppress(Undecided, Exhausted):
                is_settled = bool(test())
            self._reserve = max(self._reserve - (self.spent - start), 0)
            self._extend(self._allowed // 32 if is_settled else 0)
            if is_settled:
                return True
        return False

    def _extend(self, work: int) -> None:
        self._limit = self._alarm = self.spent + work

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

    @contextmanager
    def running(self) -> Iterator[None]:
        """Make this the meter that compiled code charges, for the length of the block."""
        token = RUNNING.set(self)
        try:
            yield
        finally:
            RUNNING.reset(token)

    @contextmanager
    def nested(self) -> Iterator[int]:
        """Yields how many witnesses a search may try, and lowers that for searches inside it.

        The costs of nested searches multiply, so an inner one must be much shorter.
        """
        reach = self.reach
        self.reach = max(6, reach // 16)
        try:
            yield reach
        finally:
            self.reach = reach

    @property
    def derivation_work(self) -> int:
        return 5000 + 600 * self.reach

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


def running() -> Meter:
    return RUNNING.get() or Meter()


def charge(work: int) -> None:
    if meter := RUNNING.get():
        meter.spend(work)
