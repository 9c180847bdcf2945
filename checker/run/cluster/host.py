"""An actor on the cluster. It keeps one worker, under the limits that a local pool enforces."""

import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from checker.run.cache.digests import version
from checker.run.cluster.packing import run_packed
from checker.run.pool.parent import Request
from checker.run.pool.serving import Stop
from checker.run.pool.workers import Task, Worker

_TURN_SECONDS = 0.25

Job = tuple[bytes, Sequence[float]]  # a packed task, and its limits


@dataclass
class Turn:
    """What has happened in an actor since the pool last called `Host.work`."""

    finished: list[tuple[list[bytes], Stop | None]] = field(default_factory=list)  # in order
    requests: list[Request] = field(default_factory=list)  # only the last can want a reply
    returned: int = 0  # how many of the last jobs it gives back, as they would have to wait

    @property
    def wants_reply(self) -> bool:
        return bool(self.requests) and self.requests[-1].wants_reply


class Host(Worker):
    def __init__(self) -> None:
        super().__init__()
        self._turn = Turn()

    def version(self) -> str:
        return version()

    def attend(self, request: Request) -> None:
        self._turn.requests.append(request)

    def work(self, jobs: Sequence[Job], reply: Any) -> Turn:
        """Queue the jobs, and run until all are done, the worker needs a reply, or it is time to
        report.

        `reply` answers the request with which the last turn ended, if there was one.
        """
        if self._turn.wants_reply:
            self.send_reply(reply)
        self.queue += (Task(run_packed, (task,), limits) for task, limits in jobs)
        turn = self._turn = Turn()
        end = time.monotonic() + _TURN_SECONDS
        while (self.task or self.queue) and not turn.wants_reply:
            if not self.task:
                self.begin(self.queue.popleft())
            has_spoken = self.pipe.poll(max(0, end - time.monotonic()))
            if task := self.receive() if has_spoken else self.enforce():
                turn.finished.append((task.values, task.stop))
            if time.monotonic() >= end:
                turn.returned, self.queue = len(self.queue), deque()
                break
        return turn
