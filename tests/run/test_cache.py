"""The cache answers only for what it was asked before, and damage costs only time."""

import os
import random
import shutil
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from checker.engines.evidence import UNSHOWN, Budget, Engine
from checker.judge.settings import Settings
from checker.judge.verdict import Judgement, Verdict, undecided
from checker.lean import read_text
from checker.run import jobs
from checker.run.cache import database
from checker.run.cache.digests import digest
from checker.run.cache.store import FOLDER, Cache
from checker.run.checking import check_sources
from checker.run.confirm import confirming
from checker.run.confirm.toolchain import Compiled
from checker.run.jobs import Plan
from checker.run.policy import Selection
from checker.run.pool.workers import WorkerPool
from checker.run.runner import Runner
from checker.run.sources import find_sources

SEARCH = Settings((Engine.SEARCH,), timeout=120.0)
BASE = "def double (n : Nat) : Nat := n + n\n"
USER = """import Base
theorem even (n : Nat) : double n = 2 * n := sorry
theorem wrong (n : Nat) : double n = n := sorry
theorem unread : mystery 1 = 2 := sorry
"""


class CountingPool(WorkerPool):
    """Records the theorems that reach a worker."""

    def run(self, batches, done):
        self.tasks += [task for batch in batches for task in batch]
        super().run(batches, done)


@pytest.fixture(scope="module")
def pool():
    pool = CountingPool(1)
    yield pool
    pool.close()


@pytest.fixture
def check(pool, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Base.lean").write_text(BASE)
    Path("User.lean").write_text(USER)
    Path("Other.lean").write_text("theorem other (n : Nat) : n < n + 1 := sorry\n")

    def check(settings=SEARCH, plan=None, only=()):
        pool.tasks = []
        runner = Runner(settings, pool, Cache.at("cache"))
        return check_sources(runner, find_sources(["."]), plan or Plan(), Selection(only))

    return check


def verdicts(results):
    return {result.declaration.name: result.judgement.verdict for result in results}


def files_read(pool):
    return {task.arguments[0].file.path for task in pool.tasks if task.function is jobs.examine}


def test_a_second_run_gives_the_same_results_with_no_worker(check, pool):
    first = check()
    assert verdicts(first)["wrong"] is Verdict.REFUTED
    second = check()
    assert pool.tasks == []
    assert [r.declaration for r in second] == [r.declaration for r in first]
    assert [r.reading for r in second] == [r.reading for r in first]
    assert [r.judgement.counterexample for r in second] == [
        r.judgement.counterexample for r in first
    ]


def test_editing_an_import_redoes_only_the_files_that_reach_it(check, pool):
    assert verdicts(check())["even"] is not Verdict.REFUTED
    Path("Base.lean").write_text(BASE.replace("n + n", "n + 0"))
    after = verdicts(check())
    assert after["even"] is Verdict.REFUTED and after["wrong"] is not Verdict.REFUTED
    assert files_read(pool) == {"User.lean"}


def test_an_import_that_appears_is_noticed(check):
    Path("Base.lean").unlink()
    assert verdicts(check())["wrong"] is Verdict.UNSUPPORTED
    Path("Base.lean").write_text(BASE)
    assert verdicts(check())["wrong"] is Verdict.REFUTED


def test_missing_imports_are_kept_with_a_file(check, pool):
    runner = Runner(SEARCH, pool, Cache.at("cache"))
    pool.tasks = []
    (theorem,) = runner.theorems(find_sources(["Other.lean"]))
    runner.examine([theorem], Plan(judge=False, terms=True))
    declaration = replace(theorem.findings.declaration, missing_imports=("Gone", "Also.Gone"))
    theorem.findings = replace(theorem.findings, declaration=declaration)
    runner.examine([theorem], Plan())
    (recalled,) = runner.theorems(find_sources(["Other.lean"]))
    assert recalled.findings.judgement
    assert recalled.result().declaration.missing_imports == ("Gone", "Also.Gone")


def test_other_settings_miss(check, pool):
    check()
    check(replace(SEARCH, max_size=2))
    assert files_read(pool) == {"Other.lean", "User.lean"}


def test_a_partial_run_is_completed_and_terms_are_read_again(check, pool):
    assert list(verdicts(check(only=["wrong"]))) == ["wrong"]
    assert len(check()) == 4 and len(pool.tasks) == 3
    results = check(plan=Plan(terms=True))
    assert [bool(r.declaration.statement) for r in results] == [True, True, True, False]


def test_a_longer_timeout_keeps_what_was_settled(check, pool):
    check()
    check(replace(SEARCH, timeout=500.0))
    assert pool.tasks == []


def test_a_result_without_its_example_serves_only_a_run_that_shows_none(check, pool):
    blind = replace(SEARCH, shows_examples=False)
    assert UNSHOWN in [result.judgement.example for result in check(blind)]
    assert UNSHOWN not in [result.judgement.example for result in check()]
    assert len(pool.tasks) == 2
    check(blind)
    assert pool.tasks == []


def test_a_report_does_not_depend_on_whether_an_earlier_run_improved_its_examples(check):
    hasty = replace(SEARCH, improves_examples=False)
    improved = [each.judgement.example for each in check(replace(SEARCH, improves_examples=True))]
    assert [each.judgement.example for each in check(hasty)] != improved


def test_damage_to_entries_changes_no_verdict(check):
    expected, chance = verdicts(check()), random.Random(0)
    (path,) = Path("cache").glob("*.sqlite3")
    damages = (
        lambda content, others: content[: chance.randrange(len(content))],
        lambda content, others: chance.choice([None, 7, "text", chance.randbytes(100)]),
        lambda content, others: chance.choice(others),
    )
    for damage in damages:
        with closing(sqlite3.connect(path)) as connection, connection:
            entries = dict(connection.execute("SELECT key, value FROM entries"))
            assert entries
            for key, content in entries.items():
                damaged = damage(content, list(entries.values()))
                connection.execute("UPDATE entries SET value = ? WHERE key = ?", (damaged, key))
        assert verdicts(check()) == expected


def test_a_damaged_or_deleted_database_is_begun_again(tmp_path):
    cache, chance = Cache.at(str(tmp_path / "cache")), random.Random(0)
    damages = (
        lambda content: content[: len(content) // 2],
        lambda content: chance.randbytes(len(content)),
        lambda content: content[:4096] + chance.randbytes(len(content) - 4096),
        lambda content: b"",
        None,
    )
    for damage in damages:
        for number in range(200):
            cache.store(str(number), number)
        (path,) = Path(cache.folder).glob("*.sqlite3")
        if damage:
            path.write_bytes(damage(path.read_bytes()))
            database._database.cache_clear()  # as in the next run
        else:
            shutil.rmtree(cache.folder)
        for number in range(200):
            assert cache.load(str(number), int) in (number, None)
        cache.store("after", 1)
        assert cache.load("after", int) == 1
    assert Path(cache.folder, ".gitignore").exists()


def test_the_size_is_bounded_and_the_oldest_entries_go(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "MAX_BYTES", 100_000)
    cache, chance = Cache.at(str(tmp_path)), random.Random(0)
    for number in range(600):
        cache.store(str(number), chance.randbytes(400).hex())
    assert sum(path.stat().st_size for path in tmp_path.glob("*.sqlite3*")) <= 100_000
    kept = [number for number in range(600) if cache.load(str(number), str)]
    assert len(kept) > 100 and kept == list(range(kept[0], 600))


def test_other_versions_are_removed_and_nothing_else(tmp_path):
    replace(Cache.at(str(tmp_path)), version="a" * 64).store("key", 1)
    for folder, name in ("b" * 16, "0" * 64), ("c" * 16, "notes.txt"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).touch()
    cache = Cache.at(str(tmp_path))
    cache.store("key", 2)
    left = {path.name.partition(".")[0] for path in tmp_path.iterdir()}
    assert left == {"", "c" * 16, cache.version[:16]}


def test_a_database_that_stays_locked_is_only_a_miss(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.01)
    cache = Cache.at(str(tmp_path))
    cache.store("old", 1)
    with closing(sqlite3.connect(next(tmp_path.glob("*.sqlite3")))) as other:
        other.execute("BEGIN EXCLUSIVE")
        cache.store("new", 2)
        assert cache.load("old", int) is None
    assert (cache.load("old", int), cache.load("new", int)) == (1, None)


def test_the_compiled_driver_is_stored_once(tmp_path, monkeypatch):
    def ask(inquiries, jobs, limit, compiled, done):
        compiled.files["4.33.compiled"] = "code"

    stored, write = [], database.write
    monkeypatch.setattr(confirming, "ask", ask)
    monkeypatch.setattr(database, "write", lambda *entry: stored.append(write(*entry)))
    for _ in range(2):
        monkeypatch.setattr(confirming, "COMPILED", Compiled())
        runner = Runner(SEARCH, WorkerPool(1), Cache.at(str(tmp_path)))
        confirming.LeanRun(asks=True)._ask(runner, [None], {})
    assert len(stored) == 1


def test_a_cache_that_cannot_be_written_is_only_a_miss(check):
    Path("cache").write_text("a file where the folder should be")
    assert verdicts(check())["wrong"] is Verdict.REFUTED


@pytest.mark.skipif(not shutil.which("git"), reason="git is absent")
def test_a_cache_that_came_with_a_checkout_is_not_used(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run(["git", "init", "-q"], check=True)
    Cache.usual().store("key", 1)
    assert Cache.usual().load("key", int) == 1
    subprocess.run(["git", "add", "--force", FOLDER], check=True)
    assert Cache.usual() is None


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
def test_a_cache_that_is_a_link_is_not_used(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.symlink(tmp_path, FOLDER)
    assert Cache.usual() is None


def test_another_version_sees_nothing(tmp_path):
    cache = Cache.at(str(tmp_path))
    cache.store("key", undecided("why"))
    assert cache.load("key", Judgement) == undecided("why")
    assert replace(cache, version=cache.version[:-1] + "x").load("key", Judgement) is None


@pytest.mark.parametrize("deadline, is_stored", [(0.0, False), (float("inf"), True)])
def test_what_the_clock_cut_short_is_not_stored(tmp_path, monkeypatch, deadline, is_stored):
    monkeypatch.setattr(
        "checker.judge.check.check", lambda *_: undecided(f"{Budget(deadline).cuts_short()}")
    )
    (theorem,) = read_text("theorem t (n : Nat) : n = n := sorry")
    cache = Cache.at(str(tmp_path))
    *_, last = jobs.examine(theorem, Plan(), SEARCH, cache)
    assert last["repeats"] is is_stored
    assert last["judgement"].timed_out is not is_stored
    assert bool(jobs.stored(cache, Judgement, theorem, SEARCH)) is is_stored


def test_the_key_tells_apart_all_that_a_result_shows():
    def key(text):
        return digest(read_text(text)[-1].statement)

    text = "def g (n : Nat) := n + 1\ndef f (n : Nat) := g n\ntheorem t (a : Nat) (h : 0 < a) : f a = a := sorry"  # noqa: E501
    edits = ("n + 1", "n + 2"), ("0 < a", "0 ≤ a"), ("(h :", "(k :"), ("f a = a", "a = f a")
    assert len({key(text), *(key(text.replace(*edit)) for edit in edits)}) == len(edits) + 1
    assert key(text) == key("-- moved\n\n" + text.replace("theorem t", "lemma u"))
