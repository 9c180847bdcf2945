"""Time limits count CPU time, and leave a record when they end some work."""

import math
import time

import z3

from checker.engines import clock
from checker.engines.evidence import Budget
from checker.engines.smt.solver import Solver, Status
from checker.engines.smt.watchdog import check_within


def pigeons(holes):
    """One more than there are holes, which takes z3 exponential time to refute."""
    names = [f"p{n}" for n in range(holes + 1)]
    lines = [f"(declare-const {p} Int)(assert (<= 1 {p} {holes}))" for p in names]
    return "".join(lines) + f"(assert (distinct {' '.join(names)}))"


def test_waiting_uses_no_budget():
    budget = Budget.of(0.25)
    time.sleep(0.3)
    assert not budget.cuts_short()


def test_only_giving_up_is_recorded_and_by_every_block_around_it():
    with clock.timeouts() as outer:
        with clock.timeouts() as first:
            assert Budget(0).share(0.5).seconds == 0
            assert not Budget(math.inf).cuts_short()
        with clock.timeouts() as second:
            assert Budget(0).cuts_short()
    assert (outer.occurred, first.occurred, second.occurred) == (True, False, True)


def test_a_query_is_interrupted_at_its_cpu_limit_and_the_context_survives():
    solver = Solver()
    with clock.timeouts() as timeout:
        assert solver.check(pigeons(30), ("smt",), 2**31, 0.05).status is Status.UNKNOWN
    assert timeout.occurred
    assert solver.check(pigeons(3), ("smt",), 2**31, 600).status is Status.UNSAT


def test_a_query_that_reaches_its_work_limit_is_no_timeout():
    with clock.timeouts() as timeout:
        assert Solver().check(pigeons(30), ("smt",), 1000, 600).status is Status.UNKNOWN
    assert not timeout.occurred


def test_a_query_outlasts_its_limit_on_the_wall(monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: 0.0)  # as for a process that is given no CPU
    assert Solver().check(pigeons(6), ("smt",), 2**31, 0.001).status is Status.UNSAT


def test_an_interrupt_that_comes_too_late_does_no_harm():
    class Dawdler(z3.Solver):
        was_interrupted = False

        def check(self):
            result = super().check()
            while not self.was_interrupted:
                time.sleep(0.005)
            return result

        def interrupt(self):
            super().interrupt()
            self.was_interrupted = True

    context = z3.Context()
    solver, x = Dawdler(ctx=context), z3.Int("x", context)
    solver.add(x == 2)
    check_within(0, solver)
    solver.push()
    assert z3.Solver.check(solver) == z3.sat and solver.model().eval(x + 1).as_long() == 3
