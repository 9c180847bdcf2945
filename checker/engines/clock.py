"""The clock behind every time limit, and the record of whether it had a say in a result.

Time is the CPU time of this process, so a pause or a busy machine uses none of it. It still
differs from one machine to the next. Whoever gives up for lack of time therefore calls
`note_timeout`, and whoever would keep or compare the result computes it inside `timeouts()`.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

now = time.process_time

_FRESH = 0.002  # seconds on the wall
_reading = (0.0, 0.0)  # the time on the wall until which it serves, and the CPU time


def recently() -> float:
    """`now`, as it was within the last moment. It takes a system call, and the wall clock none."""
    global _reading
    if time.monotonic() > _reading[0]:
        _reading = time.monotonic() + _FRESH, now()
    return _reading[1]


@dataclass
class Timeouts:
    occurred: bool = False


_records: ContextVar[tuple[Timeouts, ...]] = ContextVar("timeouts", default=())


@contextmanager
def timeouts() -> Iterator[Timeouts]:
    """Records whether any work in the block was cut short. Blocks may be nested."""
    record = Timeouts()
    token = _records.set((*_records.get(), record))
    try:
        yield record
    finally:
        _records.reset(token)


def note_timeout() -> None:
    for record in _records.get():
        record.occurred = True
