"""The pool for a cluster, with a stand-in for Ray. `cli/test_ray.py` has the real one."""

from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from checker.run.cluster import pool
from checker.run.cluster.host import Host
from checker.run.errors import RunError
from checker.run.pool.workers import Task
from checker.run.trees import Disk
from tests.run import misbehaving as jobs


class Lost(Exception):
    pass


class OneMachine:
    """A call is made when its result is asked for. `is_fatal` tells which lose their actor."""

    exceptions = SimpleNamespace(RayError=Lost)

    def __init__(self, is_fatal):
        self._is_fatal = is_fatal

    def remote(self, **options):
        return lambda kind: SimpleNamespace(remote=self._actor)

    def _actor(self):
        host = Host()

        def method(name):
            def call(*arguments):
                if self._is_fatal(name, arguments):
                    raise Lost("no such module")
                return getattr(host, name)(*arguments)

            return SimpleNamespace(remote=lambda *arguments: lambda: call(*arguments))

        return SimpleNamespace(host=host, version=method("version"), work=method("work"))

    def wait(self, calls, **options):
        return calls, []

    def get(self, call):
        return call()

    def kill(self, actor):
        actor.host.kill()


def run(tasks, is_fatal=lambda name, arguments: False):
    finished = []
    with closing(pool.Cluster("", 1)) as cluster:
        cluster._ray = OneMachine(is_fatal)
        cluster.run(([task] for task in tasks), finished.append)
    assert sorted(map(id, finished)) == sorted(map(id, tasks))


def test_a_task_that_ends_its_actors_costs_only_itself():
    tasks = [Task(jobs.echo, (word,), [600]) for word in ("a", "b", "c", "poison", "d", "e")]
    run(tasks, lambda name, arguments: "poison" in repr(arguments))
    assert [task.values for task in tasks] == [["a"], ["b"], ["c"], [], ["d"], ["e"]]
    assert "lost" in tasks[3].stop.reason and not tasks[3].stop.is_fault


def test_limits_hold_and_files_are_read_where_the_pool_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("T.lean").write_text("text")
    tree = Disk()
    tasks = [
        Task(jobs.echo, ("first",), [600]),
        Task(jobs.spin_after, ("kept",), [600, 0.05]),
        Task(jobs.read_elsewhere, (tree, "T.lean"), [600]),
    ]
    run(tasks)
    assert [task.values for task in tasks] == [["first"], ["kept"], [b"text"]]
    assert tasks[1].stop.timed_out


def test_nodes_without_this_version_are_refused(monkeypatch):
    with pytest.raises(RunError, match="every node needs it: no such module"):
        run([Task(jobs.echo, (1,), [600])], lambda name, arguments: True)
    monkeypatch.setattr(pool, "version", lambda: "another")
    with pytest.raises(RunError, match="another version"):
        run([Task(jobs.echo, (1,), [600])])
