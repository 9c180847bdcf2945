"""What a clock decided says so, is not stored, and fails no comparison."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from checker.engines.clock import note_timeout
from checker.engines.evidence import Engine, Evidence, Instance, Outcome, Shown
from checker.judge.compare import compare
from checker.judge.results import Audit, Change, Need, Result
from checker.judge.settings import Settings
from checker.judge.verdict import Judgement, Verdict
from checker.lean import read_text
from checker.run import jobs
from checker.run.cache.store import Cache
from checker.run.diff.comparing import diff, link
from checker.run.jobs import Plan
from checker.run.policy import Selection, marked
from checker.run.pool import stopwatch
from checker.run.pool.serving import Stop
from checker.run.pool.workers import WorkerPool
from checker.run.runner import Runner
from checker.run.sources import find_sources

NO_TIME, AMPLE = Settings(timeout=1e-9), Settings(timeout=120.0)
TRUE = "theorem t (n : ℕ) (h : 0 < n) : n - 1 < n := sorry\n"
EXAMPLE = Evidence(Engine.SEARCH, Outcome.TESTED, "", Instance((Shown("n", "1"),), ()))


class InProcess(WorkerPool):
    """Has no limits of its own. It reports tasks of the function `stops` as killed at theirs."""

    stops = None

    def run(self, batches, done):
        for task in (task for batch in batches for task in batch):
            if task.function is self.stops:
                task.stop = Stop("it was stopped at the time limit", timed_out=True)
            else:
                task.values += task.function(*task.arguments)
            done(task)


@pytest.fixture
def late(monkeypatch):
    """Some question of every comparison runs out of time."""
    monkeypatch.setattr("checker.judge.compare.compare", lambda *a: note_timeout() or compare(*a))


@pytest.fixture
def compared(tmp_path):
    def compared(old, new, settings, *, command=diff, required=None, stops=None):
        sides = []
        for side, text in ("old", old), ("new", new):
            path = Path(tmp_path, side, "T.lean")
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
            sides.append(find_sources([str(path)]))
        pool = InProcess(1)
        pool.stops = stops
        return command(Runner(settings, pool), *sides, Selection(), required, False).results

    return compared


@pytest.mark.parametrize(
    ("verdict", "evidence", "is_final"),
    [
        (Verdict.REFUTED, (), True),
        (Verdict.VACUOUS, (), True),
        (Verdict.PROVED, (EXAMPLE,), True),
        (Verdict.PROVED, (), False),
        (Verdict.PROVED_FINITE, (EXAMPLE,), False),
        (Verdict.BOUNDED, (EXAMPLE,), False),
        (Verdict.TESTED, (EXAMPLE,), False),
    ],
)
def test_only_a_final_verdict_outlives_a_timeout(
    tmp_path, monkeypatch, verdict, evidence, is_final
):
    def check(*_):
        note_timeout()
        return Judgement(verdict, "So it is.", evidence)

    monkeypatch.setattr("checker.judge.check.check", check)
    (theorem,), cache = read_text(TRUE), Cache.at(str(tmp_path))
    *_, last = jobs.examine(theorem, Plan(), AMPLE, cache)
    assert last["repeats"] is is_final
    assert last["judgement"].timed_out is not is_final
    assert ("time limit" in last["judgement"].reason) is not is_final
    assert bool(jobs.stored(cache, Judgement, theorem, AMPLE)) is is_final


def test_a_proof_whose_challenge_may_have_been_cut_short_does_not_repeat(monkeypatch):
    proved = Judgement(Verdict.PROVED, "", (EXAMPLE,))
    monkeypatch.setattr("checker.judge.check.check", lambda *_: note_timeout() or proved)
    settings = replace(AMPLE, challenge_proofs=True)
    *_, last = jobs.examine(read_text(TRUE)[0], Plan(), settings, None)
    assert last["judgement"].verdict is Verdict.PROVED and not last["repeats"]


@pytest.mark.parametrize("engine", Engine)
def test_each_engine_owns_up_to_a_timeout(engine, monkeypatch):
    monkeypatch.setattr("checker.judge.check._SYMPY_SECONDS", -1)  # the clock is coarse
    (theorem,) = read_text(TRUE)
    *_, last = jobs.examine(theorem, Plan(), replace(NO_TIME, engines=(engine,)), None)
    assert last["judgement"].timed_out and not last["repeats"]


def test_an_audit_that_was_cut_short_says_so(tmp_path, monkeypatch):
    def audit(*_):
        note_timeout()
        return Audit((jobs.about_whole_audit("Nothing is known."),))

    monkeypatch.setattr("checker.judge.audit.audit", audit)
    (theorem,), cache = read_text(TRUE), Cache.at(str(tmp_path))
    *_, last = jobs.examine(theorem, Plan(audit=True), AMPLE, cache)
    note = last["audit"].hypotheses[-1]
    assert note.status is Need.UNDECIDED and "time limit cut the audit short" in note.reason
    assert not last["repeats"] and jobs.stored(cache, Audit, theorem, AMPLE) is None


@pytest.mark.parametrize(
    ("timed_out", "required", "before", "fails"),
    [
        (True, None, Verdict.PROVED, False),
        (True, Verdict.PROVED, Verdict.PROVED, False),
        (True, Verdict.PROVED, None, True),
        (False, None, Verdict.PROVED, True),
    ],
)
def test_a_timeout_is_no_regression_from_a_baseline(timed_out, required, before, fails):
    result = Result(read_text(TRUE)[0], Judgement(Verdict.TESTED, "", timed_out=timed_out))
    assert marked(result, required, before).failed is fails


def test_a_timeout_fails_a_requirement_in_diff_only_where_the_theorem_is_new(compared):
    added = TRUE + "theorem u (n : ℕ) : n.factorial ≤ n ^ n := sorry\n"
    same, new = compared(TRUE, added, NO_TIME, required=Verdict.PROVED)
    assert same.judgement.timed_out and new.judgement.timed_out
    assert (same.failed, new.failed) == (False, True)


@pytest.mark.parametrize("command", [diff, link])
@pytest.mark.parametrize("name", ["t", "renamed"])
def test_a_comparison_that_was_stopped_fails_nothing(compared, command, name):
    old = "def f (n : ℕ) := n + n\ntheorem t (n : ℕ) : n ≤ f n := sorry\n"
    new = old.replace("n + n", "2 * n").replace(" t ", f" {name} ")
    (result,) = compared(old, new, AMPLE, command=command, stops=jobs.compare_pair)
    assert result.comparison.change is Change.CHANGED and "time limit" in result.comparison.reason
    assert not result.failed


def test_a_comparison_that_ran_out_of_time_fails_nothing(compared, late):
    settings = replace(AMPLE, engines=(Engine.SEARCH,))
    old = "def f (n : ℕ) := n + n\ntheorem t (n : ℕ) : n ≤ f n := sorry\n"
    (unproved,) = compared(old, old.replace("n + n", "2 * n"), settings)
    assert "time limit cut the comparison short" in unproved.comparison.reason
    assert not unproved.failed


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("(n : ℕ) : n / 2 ≤ n", "(n : ℕ) (h : 0 < n) : n / 2 ≤ n", Change.WEAKER),
        ("(n : ℕ) (h : n < 3) : n ≠ 7", "(n : ℕ) (h : 9 < n) : n ≠ 7", Change.CHANGED),
    ],
)
def test_a_change_that_was_shown_fails_in_spite_of_a_timeout(compared, late, old, new, change):
    (result,) = compared(*(f"theorem t {each} := sorry\n" for each in (old, new)), AMPLE)
    assert (result.comparison.change, result.failed) == (change, True)


@pytest.mark.parametrize(
    ("step", "share", "seconds", "reason"),
    [
        (0.25, 1, 13.25, "CPU time"),  # busy
        (0.25, 1 / 16, 208.25, "CPU time"),  # starved
        (0.25, 0, 43.25, "hanging"),
        (0.25, 1 / 1024, 43.25, "hanging"),  # it only polls
        (100, 0, 4400, "hanging"),  # the whole run is suspended, again and again
    ],
)
def test_when_a_worker_is_stopped(monkeypatch, step, share, seconds, reason):
    wall = 0
    monkeypatch.setattr(stopwatch, "time", SimpleNamespace(monotonic=lambda: wall))
    monkeypatch.setattr(stopwatch, "_cpu_time", lambda _: 5 + share * wall)
    watch = stopwatch.Stopwatch(0, 5)
    while not (found := watch.overrun(13)):
        wall += step
    assert wall == seconds and reason in found
