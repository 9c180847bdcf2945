"""A limit on the CPU time of a z3 query. z3's own `timeout` counts wall-clock time."""

import gc
import os
import threading
import time
from contextlib import suppress
from functools import cache
from typing import Any

import z3

from checker.engines import clock

_TICK = 0.02  # seconds between two looks at the clock


def check_within(deadline: float, solver: Any, *assumptions: Any) -> Any:
    """`solver.check`, which answers `unknown` if it is still at work at the deadline."""
    watchdog = _watchdog(os.getpid())
    # A collection that began on the watchdog's thread could free terms of the busy context.
    collects = gc.isenabled()
    gc.disable()
    watchdog.watch(solver, deadline)
    try:
        result = solver.check(*assumptions)
    finally:
        was_interrupted = watchdog.release(solver)
        if collects:
            gc.enable()
    if was_interrupted and result == z3.unknown:
        clock.note_timeout()
    return result


class _Watchdog:
    """One thread for all queries, as most of them take less time than starting a thread does."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._deadlines: dict[Any, float] = {}
        self._interrupted: set[Any] = set()
        self._has_work = threading.Event()
        threading.Thread(target=self._run, name="z3 watchdog", daemon=True).start()

    def watch(self, solver: Any, deadline: float) -> None:
        with self._lock:
            self._deadlines[solver] = deadline
            if not self._has_work.is_set():
                self._has_work.set()

    def release(self, solver: Any) -> bool:
        """Whether the solver was interrupted. From now on it will not be."""
        with self._lock:
            del self._deadlines[solver]
            was_interrupted = solver in self._interrupted
            self._interrupted.discard(solver)
        return was_interrupted

    def _run(self) -> None:
        while self._has_work.wait():
            time.sleep(_TICK)
            with self._lock:
                self._interrupt_the_late()
                if not self._deadlines:
                    self._has_work.clear()

    def _interrupt_the_late(self) -> None:
        """z3 ignores an interrupt that comes before its work begins, so each tick sends one."""
        for solver, deadline in self._deadlines.items():
            if clock.now() >= deadline:
                self._interrupted.add(solver)
                with suppress(z3.Z3Exception):  # the query's own, which its thread will raise
                    solver.interrupt()


@cache
def _watchdog(process: int) -> _Watchdog:
    """One watchdog for each process, as a thread does not survive a fork."""
    return _Watchdog()
