"""How the check gives up. Its limits count work or size, and the clock is only a backstop."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from checker.engines.evidence import Budget

T = TypeVar("T")

_BETWEEN_LOOKS = 500  # steps, from one look at the clock to the next


class Undecided(Exception):
    """The statement cannot be translated, or not within the limits. The message says why."""


class Excluded(Exception):
    """No values fall under the case at hand."""


class Work:
    """A step is about one node of a term, or one term of a polynomial."""

    def __init__(self, limit: int, budget: Budget | None = None) -> None:
        self.limit, self.budget, self.spent = limit, budget, 0
        self._next_look = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self._next_look:
            if self.spent > self.limit:
                raise TooMuchWork("there is too much to expand")
            if self.budget and self.budget.cuts_short():
                raise TooMuchWork("the time limit was reached")
            self._next_look = min(self.limit, self.spent + _BETWEEN_LOOKS)

    def paying(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            self.spend(1)
            yield item


class TooMuchWork(Undecided):
    pass
