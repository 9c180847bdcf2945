"""A pool of processes in which a task can hang, crash or exhaust memory and cost only itself.

Each worker has a pipe of its own and shares no lock, so it can be killed at any moment.

A ready-made pool such as pebble's gives a task one result and one time limit, on whichever worker
is free. Here a task hands over each finding as it has it, so a kill loses only the rest; each stage
has its own limit, in CPU time; and the theorems of a file stay with the worker that has read it.
"""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import wait
from types import ModuleType
from typing import Any, Protocol, TypeVar

from checker.run.pool.channel import Channel
from checker.run.pool.cores import usable_cores
from checker.run.pool.parent import Request
from checker.run.pool.serving import Message, Stop, serve
from checker.run.pool.stopwatch import Stopwatch
from checker.run.stack import deeply

T = TypeVar("T")

MAX_WORKERS = 60  # Windows waits on no more pipes than that
_THREADS = "/proc/self/task"  # `threading` does not know of all of them
_LONGEST_WAIT = 0.25  # seconds; on Windows, Ctrl-C does not interrupt a wait
_SHORT_WAIT = 0.02
_SAFE_PATH = "PYTHONSAFEPATH"
_STARTING_SECONDS = 60.0


@dataclass(eq=False)
class Task:
    """A call of a generator function. `limits` are the CPU seconds it has for each value."""

    function: Callable[..., Iterator[Any]]
    arguments: tuple[Any, ...]
    limits: Sequence[float]
    values: list[Any] = field(default_factory=list)  # these stand even if the task is stopped
    stop: Stop | None = None

    @property
    def limit(self) -> float:
        return self.limits[min(len(self.values), len(self.limits) - 1)]

    def pickled_by(self, send: Callable[[object], T]) -> T:
        """Give the call to something that pickles it, on a deep stack if its terms need one."""
        call = self.function, self.arguments
        with suppress(RecursionError):
            return send(call)
        with suppress(RecursionError):
            return deeply(lambda: send(call))
        return send((_overflow, ()))


class Pool(Protocol):
    """Runs tasks: on this machine, or on a cluster."""

    @property
    def size(self) -> int: ...

    def run(self, batches: Iterable[Iterable[Task]], done: Callable[[Task], None]) -> None: ...

    def close(self) -> None: ...


class Waiting:
    """The batches that no worker has taken yet."""

    def __init__(self, batches: Iterable[Iterable[Task]]) -> None:
        self._batches = iter(batches)
        self.has_ended = False

    def take(self) -> deque[Task]:
        batch = next(self._batches, None)
        self.has_ended = batch is None
        return deque(batch or ())


class WorkerPool:
    """Workers start when there is work for them, and stay until the pool is closed."""

    def __init__(self, size: int | None = None) -> None:
        self.size = min(size or usable_cores(), MAX_WORKERS)
        self.meanwhile: Callable[[], None] | None = None  # called many times a second in `run`
        self._workers = [Worker() for _ in range(self.size)]

    def run(self, batches: Iterable[Iterable[Task]], done: Callable[[Task], None]) -> None:
        """A batch stays with one worker, which has its file in memory, until others are idle.

        Batches are taken as workers need them. An empty one means that there is none for now.
        """
        waiting = Waiting(batches)
        try:
            while (busy := self._assign(waiting)) or not waiting.has_ended:
                if self.meanwhile:
                    self.meanwhile()
                seconds = _SHORT_WAIT if self.meanwhile else _LONGEST_WAIT
                ready = wait([worker.pipe for worker in busy], seconds) if busy else ()
                ended = [w.receive() if w.pipe in ready else w.enforce() for w in busy]
                if any(ended):
                    self._assign(waiting)  # no worker should wait while results are written
                for task in filter(None, ended):
                    done(task)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        for worker in self._workers:
            worker.queue.clear()
            worker.kill()

    def _assign(self, waiting: Waiting) -> list["Worker"]:
        for worker in self._workers:
            if worker.task:
                continue
            worker.queue = worker.queue or waiting.take()
            if queue := worker.queue or max((other.queue for other in self._workers), key=len):
                worker.begin(queue.popleft())
        return [worker for worker in self._workers if worker.task]


class Worker:
    """One worker process as the pool sees it, with the task that it is on and those that wait for
    it.
    """

    def __init__(self) -> None:
        self.queue: deque[Task] = deque()
        self.task: Task | None = None
        self.pipe: Any = None
        self._channel: Channel
        self._process: Any = None
        self._is_ready = False  # its process has started up
        self._cpu = 0.0  # the seconds that the process had used when it was last heard from
        self._stopwatch: Stopwatch

    def begin(self, task: Task) -> None:
        if not (self._process and self._process.is_alive()):
            self._start()
        self.task, self._stopwatch = task, Stopwatch(self._process.pid, self._cpu)
        with suppress(OSError):  # `receive` then finds the pipe closed
            task.pickled_by(self._channel.send)

    def receive(self) -> Task | None:
        """Take one message. Returns the task if that ended it."""
        try:
            message, content, self._cpu = self._channel.receive()
        except (EOFError, OSError):
            return self._abandon(Stop("the worker process was killed, or ran out of memory"))
        if message is Message.REQUEST:
            self.attend(content)
            return None
        self._is_ready, self._stopwatch = True, Stopwatch(self._process.pid, self._cpu)
        if message is Message.VALUE and self.task:
            self.task.values.append(content)
        elif message in (Message.DONE, Message.SPENT) and self.task:
            task, self.task = self.task, None
            task.stop = content
            if message is Message.SPENT:
                self.kill()
            return task
        return None

    def attend(self, request: Request) -> None:
        reply = request.reply()
        if request.wants_reply:
            self.send_reply(reply)

    def send_reply(self, reply: Any) -> None:
        with suppress(OSError):
            self._channel.send(reply)

    def enforce(self) -> Task | None:
        """Stop the worker if it is over its limit, and then return its task."""
        limit = self.task.limit if self.task and self._is_ready else _STARTING_SECONDS
        reason = self._stopwatch.overrun(limit)
        return self._abandon(Stop(reason, timed_out=True)) if reason else None

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self.pipe.close()
        self._process = self.task = None

    def _abandon(self, stop: Stop) -> Task | None:
        task = self.task
        self.kill()
        if task:
            task.stop = stop
        return task

    def _start(self) -> None:
        self.kill()
        context: Any = multiprocessing.get_context("fork" if _can_fork() else "spawn")
        self.pipe, theirs = context.Pipe()
        self._channel = Channel(self.pipe, 0)
        process = context.Process(target=serve, args=(theirs,), daemon=True)
        with _interrupts_deferred(), _own_modules_only(), _children_allowed():
            process.start()
            self._process, self._is_ready, self._cpu = process, False, 0.0
        theirs.close()


def _overflow() -> None:
    """Stands in for a task that is too deep to send."""
    raise RecursionError


def _can_fork() -> bool:
    """Forking saves the imports, but is safe only on Linux, in a process with one thread."""
    return (
        sys.platform == "linux"
        and os.path.isdir(_THREADS)
        and len(os.listdir(_THREADS)) == 1
        and "fork" in multiprocessing.get_all_start_methods()
        and multiprocessing.get_start_method(allow_none=True) in (None, "fork")
    )


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """A new worker inherits the mask, so Ctrl-C cannot catch it before it is set up."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _children_allowed() -> Iterator[None]:
    """Let a daemon, such as a worker of `multiprocessing.Pool`, start our workers.

    Python forbids that because its children might outlive it. Ours end with their parent.
    """
    current = multiprocessing.current_process()
    was_daemon, current.daemon = current.daemon, False
    try:
        yield
    finally:
        current.daemon = was_daemon


@contextmanager
def _own_modules_only() -> Iterator[None]:
    """Keep a spawned worker from running the user's script again, and from importing a file such as
    `signal.py` in the current folder in place of Python's own.
    """
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    is_added = _SAFE_PATH not in os.environ
    os.environ.setdefault(_SAFE_PATH, "1")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        if is_added:
            os.environ.pop(_SAFE_PATH, None)
