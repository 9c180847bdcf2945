"""The inside of a worker process: its limits, and the loop that runs its tasks."""

import gc
import multiprocessing
import os
import signal
import sys
import traceback
from contextlib import suppress
from enum import Enum, auto
from typing import Any

from checker.engines import clock
from checker.logic.frozen import frozen
from checker.run.pool import parent
from checker.run.pool.channel import Channel
from checker.run.stack import RECURSION_LIMIT, start_deep_thread

MEMORY_CAP = 2_000_000_000  # bytes of address space
_LEAST_ROOM = 500_000_000  # a task starts with at least this much memory to spare
_is_retiring = False


class Message(Enum):
    READY = auto()
    VALUE = auto()
    REQUEST = auto()
    DONE = auto()
    SPENT = auto()  # done, and the worker should be replaced


@frozen
class Stop:
    """Why a task did not finish."""

    reason: str
    is_fault: bool = False  # it raised an exception, as opposed to running out of something
    timed_out: bool = False


def serve(pipe: Any) -> None:
    """Tasks run on a thread with a deep stack, while this one waits for the parent to end."""
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork inherits its parent's handler
        with suppress(OSError):
            os.dup2(2, 1)  # standard output is the report's
        gc.freeze()
        gc.enable()
        # Young objects are collected while they are in the processor's cache, and old ones seldom.
        gc.set_threshold(2_000, 200, 100)
        # Lean's numbers have any length, and Python prints none of over 4,300 digits unless told.
        # The engines keep to limits of their own.
        sys.set_int_max_str_digits(0)
        cap = max(MEMORY_CAP, _memory_in_use() + 3 * _LEAST_ROOM)  # a fork may start large
        _cap_memory(cap)
        if process := multiprocessing.parent_process():
            _end_with(process.sentinel)
            start_deep_thread(lambda: _run_tasks(Channel(pipe, 1), cap))
            process.join()
    finally:
        os._exit(0)


def retire() -> None:
    """Have this worker replaced when its task is done."""
    global _is_retiring
    _is_retiring = True


def _end_with(sentinel: int) -> None:
    """Have Linux kill this process when the parent's pipe closes.

    The thread that waits for the parent cannot do it while a long call into C holds the GIL. So the
    pipe is set to raise SIGIO, whose default action ends the process.
    """
    if sys.platform == "linux":
        import fcntl

        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(sentinel, fcntl.F_SETFL, os.O_ASYNC)


def _run_tasks(channel: Channel, cap: int) -> None:
    def send(message: Message, content: Any = None) -> None:
        """With the CPU time used so far, from which the parent times the next step."""
        channel.send((message, content, clock.now()))

    def deliver(request: parent.Request) -> Any:
        send(Message.REQUEST, request)
        return channel.receive() if request.wants_reply else None

    parent.deliver = deliver
    try:
        send(Message.READY)
        while True:
            function, arguments = channel.receive()
            stop = None
            try:
                for value in function(*arguments):
                    send(Message.VALUE, value)
            except Exception as error:
                stop = _stop_for(error)
            spent = (stop and not stop.is_fault) or _memory_in_use() > cap - _LEAST_ROOM
            send(Message.SPENT if spent or _is_retiring else Message.DONE, stop)
    finally:
        os._exit(1)


def _stop_for(error: Exception) -> Stop:
    if isinstance(error, MemoryError) or "out of memory" in str(error):  # the latter is z3's
        return Stop("it ran out of memory")
    if isinstance(error, RecursionError):
        return Stop(f"it ran out of stack, {RECURSION_LIMIT:,} calls deep")
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{os.path.basename(frame.filename)}:{frame.lineno}"
    return Stop(f"{type(error).__name__}: {str(error)[:300]} ({place})", is_fault=True)


def _cap_memory(cap: int) -> None:
    """Where the system has such a limit. A lower one that is already in force stays."""
    with suppress(ImportError, AttributeError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or cap < soft:
            resource.setrlimit(resource.RLIMIT_AS, (cap, hard))


def _memory_in_use() -> int:
    """Bytes of address space, or 0 where the system does not say."""
    try:
        with open("/proc/self/statm", "rb") as file:
            return int(file.read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        return 0
