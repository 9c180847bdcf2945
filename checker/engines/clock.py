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
