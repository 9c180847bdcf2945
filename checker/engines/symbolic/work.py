"""The work limit and the memo table of the proof in hand. Each proof starts with fresh ones."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar, cast

from checker.engines.evidence import Budget
from checker.engines.symbolic.rules import ProofRule

F = TypeVar("F", bound=Callable[..., Any])


class OutOfReach(Exception):
    """This line of attack is too large, or leaves the prover's language."""


class OutOfFuel(Exception):
    """The repeatable work limit is reached."""


class OutOfTime(Exception):
    """The clock, which is only a backstop, has run out."""


@dataclass
class Work:
    budget: Budget
    fuel: float  # a unit is about the cost of building one term
    names: int = 0
    applied: dict[ProofRule, None] = field(default_factory=dict)
    memory: dict[Any, Any] = field(default_factory=dict)


_work: ContextVar[Work] = ContextVar("work")
current = _work.get


@contextmanager
def working(budget: Budget, fuel: float, names: int = 0) -> Iterator[Work]:
    """To go on from an earlier proof, pass its count of `names`, so that new ones are new."""
    token = _work.set(Work(budget, fuel, names))
    try:
        yield current()
    finally:
        _work.reset(token)


@contextmanager
def allowance(fuel: float) -> Iterator[None]:
    """Let a side attempt spend at most this much. It is abandoned if that is too little."""
    work = current()
    reserve = max(0.0, work.fuel - fuel)
    work.fuel -= reserve
    try:
        yield
    except OutOfReach:
        pass
    except OutOfFuel:
        if not reserve:
            raise
    finally:
        work.fuel += reserve


def spend(units: float) -> None:
    work = current()
    work.fuel -= units
    if work.fuel < 0:
        raise OutOfFuel
    if work.budget.cuts_short():
        raise OutOfTime


@contextmanager
def applied_rules() -> Iterator[dict[ProofRule, None]]:
    """Collects the rules applied within. Memory is put aside, as it would skip them."""
    work = current()
    before = work.applied, work.memory
    work.applied, work.memory = {}, {}
    try:
        yield work.applied
    finally:
        work.applied, work.memory = before


def note(rule: ProofRule) -> None:
    current().applied[rule] = None


def remembered(function: F) -> F:
    """Compute a pure function once in each proof, at the cost of a unit."""

    @wraps(function)
    def recall(*args: Any) -> Any:
        memory, key = current().memory, (function, args)
        try:
            return memory[key]
        except KeyError:
            pass
        spend(1)
        result = memory[key] = function(*args)
        return result

    return cast(F, recall)
