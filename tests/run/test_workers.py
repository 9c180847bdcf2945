"""Whatever happens to one task, the others finish."""

import multiprocessing
import os
import sys

import pytest

from checker.run.pool import stopwatch, workers
from checker.run.pool.workers import Task, WorkerPool
from tests.run import misbehaving as jobs


@pytest.fixture(params=["default", "spawn"])
def pool(request, monkeypatch):
    if request.param == "spawn":
        monkeypatch.setattr(workers, "_can_fork", lambda: False)
    pool = WorkerPool(1)
    yield pool
    pool.close()


def task(function, *arguments, limits=(600,)):
    return Task(function, arguments, limits)


def run(pool, *tasks):
    finished = []
    pool.run([tasks], finished.append)
    assert sorted(map(id, finished)) == sorted(map(id, tasks))
    return tasks


def test_a_hang_a_death_and_an_exception_each_cost_one_task(pool, monkeypatch):
    monkeypatch.setattr(stopwatch, "PATIENCE", 0)
    hung, dead, raised, last = run(
        pool,
        task(jobs.hang_after, "kept", limits=(600, 0.01)),
        task(jobs.die),
        task(jobs.raise_error),
        task(jobs.echo, "last"),
    )
    assert hung.values == ["kept"] and "time limit" in hung.stop.reason
    assert hung.stop.timed_out and not dead.stop.timed_out
    assert dead.values == ["before"] and "killed" in dead.stop.reason
    assert not hung.stop.is_fault and not dead.stop.is_fault
    assert raised.stop.is_fault and "ZeroDivisionError" in raised.stop.reason
    assert (last.values, last.stop) == (["last"], None)


def test_a_limit_counts_cpu_time_and_not_time_on_the_wall(pool, monkeypatch):
    monkeypatch.setattr(stopwatch, "PATIENCE", 600)
    busy, resting = run(
        pool,
        task(jobs.spin_after, "kept", limits=(600, 0.05)),
        task(jobs.nap_after, "asleep", 0.8, limits=(600, 0.2)),
    )
    assert busy.values == ["kept"] and busy.stop.timed_out and "CPU time" in busy.stop.reason
    assert (resting.values, resting.stop) == (["asleep", "awake"], None)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_memory_is_capped(pool):
    greedy, last = run(pool, task(jobs.hoard), task(jobs.echo, 1))
    assert "out of memory" in greedy.stop.reason and not greedy.stop.is_fault
    assert last.values == [1]


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="later Pythons limit C calls themselves")
def test_the_stack_is_deep_and_ends_in_an_answer(pool):
    deep, endless = run(pool, task(jobs.recurse, 9_000), task(jobs.recurse, -1))
    assert deep.values == [9_000]
    assert "stack" in endless.stop.reason


def test_a_worker_killed_while_idle_costs_nothing(pool):
    before = set(multiprocessing.active_children())
    (first,) = run(pool, task(jobs.own_pid))
    (worker,) = set(multiprocessing.active_children()) - before
    worker.kill()
    worker.join()
    (second,) = run(pool, task(jobs.own_pid))
    assert second.stop is None and second.values[0] not in (first.values[0], os.getpid())


def test_a_worker_that_retires_is_replaced_after_its_task(pool):
    last, first = run(pool, task(jobs.last_task), task(jobs.own_pid))
    assert last.stop is None and last.values != first.values


def test_an_idle_worker_takes_from_another_batch_and_all_end_with_the_pool():
    before = set(multiprocessing.active_children())
    pool = WorkerPool(2)
    tasks = run(pool, *(task(jobs.own_pid) for _ in range(4)))
    pool.close()
    assert len({each.values[0] for each in tasks}) == 2
    assert set(multiprocessing.active_children()) <= before
