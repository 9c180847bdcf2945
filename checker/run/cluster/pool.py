"""A pool whose workers are on a Ray cluster. The tasks of a node that is lost go to the others."""

import logging
import os
import pickle
import socket
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable
from contextlib import chdir
from functools import cached_property
from typing import Any

from checker.run.cache.digests import INSTALLATION, version
from checker.run.cluster.host import Host, Turn
from checker.run.cluster.packing import packed
from checker.run.errors import RunError
from checker.run.pool.serving import Stop
from checker.run.pool.workers import Task, Waiting

MAX_LOSSES = 3  # a task is given up when this many actors have died while running it
STARTING_SECONDS = 120.0  # how long to wait for the cluster to start any actor
_CONNECTING_SECONDS = 5.0
_LONGEST_WAIT = 0.25
_MOST_AT_ONCE = 64  # tasks in one call, which costs about as much as a cheap task
_log = logging.getLogger(__name__)


class Cluster:
    """It connects when it is first needed. Actors stay until it is closed."""

    def __init__(self, address: str, size: int | None = None) -> None:
        self._address, self._wanted = address, size
        self._actors: list[_Actor] = []
        self._orphans: deque[Task] = deque()
        self._losses: Counter[Task] = Counter()

    @cached_property
    def size(self) -> int:
        return self._wanted or int(self._ray.cluster_resources().get("CPU", 0)) or 1

    def run(self, batches: Iterable[Iterable[Task]], done: Callable[[Task], None]) -> None:
        waiting, last_ready = Waiting(batches), time.monotonic()
        self._actors = self._actors or [_Actor(self._host) for _ in range(self.size)]
        try:
            while True:
                for actor in self._actors:
                    if not actor.call:
                        self._assign(actor, waiting)
                if waiting.has_ended and not (self._orphans or any(a.sent for a in self._actors)):
                    return
                for actor in self._heard_from():
                    self._hear(actor, done)
                if any(actor.is_ready for actor in self._actors):
                    last_ready = time.monotonic()
                elif time.monotonic() - last_ready > STARTING_SECONDS:
                    raise RunError(
                        f"the Ray cluster has had no free CPU for {STARTING_SECONDS:g} s"
                    )
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        for actor in self._actors:
            self._ray.kill(actor.handle)
        self._actors, self._orphans = [], deque()

    def _assign(self, actor: "_Actor", waiting: Waiting) -> None:
        """As in a local pool, but small batches are joined."""
        while len(actor.queue) < actor.at_once:
            if self._orphans:
                actor.queue.append(self._orphans.popleft())
            elif batch := waiting.take():
                actor.queue += batch
            else:
                break
        queue = actor.queue or max((other.queue for other in self._actors), key=len)
        if count := min(actor.at_once, len(queue) if actor.queue else (len(queue) + 1) // 2):
            actor.send([queue.popleft() for _ in range(count)])

    def _heard_from(self) -> list["_Actor"]:
        calls = {actor.call: actor for actor in self._actors if actor.call}
        if not calls or not self._ray.wait(list(calls), timeout=_LONGEST_WAIT)[0]:
            return []
        ready, _ = self._ray.wait(list(calls), num_returns=len(calls), timeout=0)
        return [calls[call] for call in ready]

    def _hear(self, actor: "_Actor", done: Callable[[Task], None]) -> None:
        call, actor.call = actor.call, None
        try:
            answer = self._ray.get(call)
        except self._ray.exceptions.RayError as error:
            self._replace(actor, error, done)
            return
        if actor.is_ready:
            for task in actor.take(answer):
                done(task)
        elif answer != version():
            raise RunError(
                "a node of the Ray cluster has another version of lemmascope, its solvers or Python"
            )
        else:
            actor.is_ready = True

    def _replace(self, actor: "_Actor", error: Exception, done: Callable[[Task], None]) -> None:
        failures = 0 if actor.is_ready else actor.failures + 1
        if failures >= MAX_LOSSES:
            cause = str(error).strip().rpartition("\n")[2]
            raise RunError(
                f"lemmascope cannot start on the Ray cluster; every node needs it: {cause}"
            )
        if actor.is_ready:
            _log.warning("lemmascope: the cluster lost a worker, and its tasks go to the others")
        self._ray.kill(actor.handle)
        self._actors[self._actors.index(actor)] = _Actor(self._host, failures)
        if len(actor.sent) == 1:  # a new actor starts with one task, so the culprit is soon alone
            self._losses[actor.sent[0]] += 1
            if self._losses[actor.sent[0]] >= MAX_LOSSES:
                actor.sent[0].stop = Stop(f"the cluster lost its worker {MAX_LOSSES} times")
                done(actor.sent.pop())
        self._orphans += (*actor.sent, *actor.queue)

    @cached_property
    def _host(self) -> Any:
        return self._ray.remote(num_cpus=1, scheduling_strategy="SPREAD")(Host)

    @cached_property
    def _ray(self) -> Any:
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        try:
            import ray
        except ImportError as error:
            raise RunError("--ray needs Ray: install lemmascope with its extra `ray`") from error
        # Ray prints news of the cluster on standard output, which is the report's.
        ray._private.worker.print_to_stdstream = lambda *news, **options: None
        try:
            _require_reachable(self._address)
            # Ray has its workers import from the current folder, and that is the user's.
            with chdir(INSTALLATION):
                ray.init(self._address, logging_level=logging.ERROR, log_to_driver=False)
        except (OSError, ValueError, RuntimeError, ImportError) as error:
            raise RunError(f"cannot use the Ray cluster at {self._address}: {error}") from error
        return ray


class _Actor:
    def __init__(self, host: Any, failures: int = 0) -> None:
        self.handle = host.remote()
        self.call: Any = self.handle.version.remote()  # the one that is under way
        self.is_ready = False
        self.failures = failures  # how many of its predecessors failed to start
        self.at_once = 1  # tasks in one call; it grows while they prove quick
        self.sent: deque[Task] = deque()
        self.queue: deque[Task] = deque()

    def send(self, tasks: list[Task], reply: Any = None) -> None:
        self.sent += tasks
        self.call = self.handle.work.remote([(packed(t), t.limits) for t in tasks], reply)

    def take(self, turn: Turn) -> list[Task]:
        """Take in a turn: answer its requests, and return the tasks that it finished."""
        replies = [request.reply() for request in turn.requests]
        finished = [self.sent.popleft() for _ in turn.finished]
        for task, (values, stop) in zip(finished, turn.finished, strict=True):
            task.values, task.stop = list(map(pickle.loads, values)), stop
        self.queue.extendleft([self.sent.pop() for _ in range(turn.returned)])
        if turn.returned:
            self.at_once = max(1, self.at_once // 2)
        elif not self.sent:
            self.at_once = min(_MOST_AT_ONCE, self.at_once + len(finished))
        if self.sent:
            self.send([], replies[-1] if turn.wants_reply else None)
        return finished


def _require_reachable(address: str) -> None:
    """Fail fast: Ray retries a wrong address for minutes, and starts a new cluster for `local`."""
    if address != "auto":
        host, _, port = address.removeprefix("ray://").rpartition(":")
        if not (host and port.isdecimal() and int(port) < 2**16):
            raise ValueError("an address is HOST:PORT, or `auto`")
        socket.create_connection((host.strip("[]"), int(port)), _CONNECTING_SECONDS).close()
