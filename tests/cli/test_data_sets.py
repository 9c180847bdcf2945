"""Data sets and JSON Lines, from the command and from pools of processes."""

import json
import sqlite3
import time
from contextlib import closing, suppress
from importlib.util import find_spec

import psutil
import pytest

from checker.run.cache.store import FOLDER
from tests.cli.test_mishaps import BROKEN_ENGINE, on_posix

FALSE = "theorem t (n : ℕ) : n - 1 + 1 = n := by"
IN_A_POOL = """
import multiprocessing, sys
from functools import partial
import checker, psutil

check = partial(checker.check, engines=["search"], timeout=0.1)
def answer(row):
    workers = psutil.Process().children
    return {"verdict": check(row).verdict, "workers": [each.pid for each in workers()]}
rows = [{"name": name, "formal_statement": "theorem t : 1 = 2 := by"} for name in "ad"]
"""


def write_rows(shell, names):
    lines = (json.dumps({"id": name, "code": FALSE}) + "\n" for name in names)
    shell.write("set.jsonl", "".join(lines))
    return "check", "set.jsonl", "--statement-field=code", "--name-field=id", "--format=jsonl"


def test_lines_are_the_results_of_the_json_report_and_name_what_was_not_read(shell):
    words = *write_rows(shell, "xy"), "T.lean", "Bad.lean"
    shell.write("T.lean", FALSE)
    shell.write("Bad.lean", "").write_bytes(b"\xff")
    ended = shell.run(*words)
    *lines, gap = map(json.loads, ended.stdout.splitlines())
    assert lines == json.loads(shell.run(*words, "--format=json").stdout)["results"]
    assert [each["name"] for each in lines] == ["x", "y", "t"]
    assert (ended.returncode, gap["name"], gap["omission"]) == (2, "Bad.lean", "unreadable-file")
    assert "which this run reads" in shell.refusal(*words, "--output=set.jsonl")


def wait_for_an_entry(cache):
    for _ in range(2000):
        for path in cache.glob("*.sqlite3"):
            with closing(sqlite3.connect(path)) as database, suppress(sqlite3.OperationalError):
                if database.execute("SELECT 1 FROM entries").fetchall():
                    return
        time.sleep(0.05)
    pytest.fail("nothing was stored")


@on_posix
def test_a_killed_run_leaves_the_old_output_and_resumes(shell):
    words = *write_rows(shell, "da"), "--output=out.jsonl"
    report = shell.write("out.jsonl", "old")
    shell.before_every_process(BROKEN_ENGINE)
    process = shell.start(*shell.words(*words))
    assert process.stderr.readline() == "hanging\n"
    try:
        wait_for_an_entry(shell.folder / FOLDER)  # a worker starts `a` before `d` is stored
    finally:
        process.kill()
    process.communicate(timeout=100)
    assert report.read_text() == "old" and not list(shell.folder.glob(".out*"))
    # Were `d` checked again, it would now be the one that fails. The text changes its length, or
    # Python would take the bytecode that it saved in the same second.
    shell.before_every_process(BROKEN_ENGINE.replace('"a"', '"none"').replace('"c"', '"d"'))
    assert shell.run(*words).returncode == 1
    assert [json.loads(x)["verdict"] for x in report.read_text().splitlines()] == ["refuted"] * 2


def assert_limits_held_and_no_worker_is_left(shell, script):
    shell.before_every_process(BROKEN_ENGINE.replace("PATIENCE = 3", "PATIENCE = 0"))
    ended = shell.python("-c", IN_A_POOL + script)  # returns once every worker has closed the pipe
    found = json.loads(ended.stdout)
    assert [each["verdict"] for each in found] == ["unknown", "refuted"]
    workers = [psutil.Process(p) for each in found for p in each["workers"] if psutil.pid_exists(p)]
    assert found[1]["workers"]
    assert all(each.status() == "zombie" for each in psutil.wait_procs(workers, 5)[1])


@on_posix
def test_the_api_works_in_a_pool_of_processes(shell):
    script = """
import json
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(json.dumps(pool.map(answer, rows)))
    assert pool.apply(checker.check, rows[1:]).counterexample
"""
    assert_limits_held_and_no_worker_is_left(shell, script)


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("datasets"), reason="Hugging Face's datasets is not installed")
def test_the_api_works_in_a_map_over_a_hugging_face_data_set(shell):
    shell.environment.update(HF_HOME=str(shell.folder), HF_HUB_OFFLINE="1")
    script = """
import json, datasets
print(json.dumps(datasets.Dataset.from_list(rows).map(answer, num_proc=2).to_list()))
"""
    assert_limits_held_and_no_worker_is_left(shell, script)
