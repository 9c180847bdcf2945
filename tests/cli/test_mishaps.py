"""Broken engines, interruptions, closed pipes, and platforms unlike Linux."""

import os
import signal
from contextlib import suppress

import pytest

THEOREMS = "".join(f"theorem {name} (n : ℕ) : n - 1 + 1 = n := sorry\n" for name in "abcd")
BROKEN_ENGINE = """
import os, sys, time
import checker.engines.search  # loaded now, outside the time limit
from checker.judge import check as module
from checker.run.pool import stopwatch

def check(declaration, settings, sound=module.check):
    name = declaration.name if "MENDED" not in os.environ else ""
    if name == "a":
        print("hanging", file=sys.stderr, flush=True)
        time.sleep(600)
    if name == "b":
        os._exit(9)
    if name == "c":
        raise ValueError("broken")
    return sound(declaration, module.Settings(settings.engines, 120))

module.check = check
stopwatch.PATIENCE = 3
"""
LIKE_WINDOWS = """
import multiprocessing, os, signal, sys
sys.modules["resource"] = None
del os.fork, os.sched_getaffinity, signal.pthread_sigmask
multiprocessing.get_all_start_methods = lambda: ["spawn"]
"""

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def test_a_hang_a_death_and_a_bug_each_cost_one_theorem_and_are_not_cached(shell):
    shell.write("T.lean", THEOREMS)
    shell.before_every_process(BROKEN_ENGINE)
    expected = {"a": "unknown", "b": "unknown", "c": "error", "d": "refuted"}
    assert shell.results("check", "T.lean", "--timeout", "2") == (1, expected)
    shell.environment["MENDED"] = "yes"
    assert shell.results("check", "T.lean", "--timeout", "2")[1] == dict.fromkeys("abcd", "refuted")


@on_posix
@pytest.mark.parametrize("how, status", [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_interrupted_run_leaves_no_process_and_the_old_report(shell, how, status):
    shell.write("T.lean", THEOREMS)
    report = shell.write("report.txt", "old")
    shell.before_every_process(BROKEN_ENGINE)
    process = shell.start(*shell.words("check", "T.lean", "--output", "report.txt"))
    assert process.stderr.readline() == "hanging\n"
    process.send_signal(getattr(signal, how))
    _, messages = process.communicate(timeout=100)  # returns once every worker has closed the pipe
    assert process.returncode == status and "Traceback" not in messages
    assert report.read_text() == "old"


def test_a_closed_pipe_keeps_the_exit_status(shell):
    shell.write("T.lean", THEOREMS)
    process = shell.start(*shell.words("check", "T.lean"))
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 1)


@on_posix
def test_a_terminal_gets_a_bar_and_a_pipe_does_not(shell):
    shell.write("T.lean", THEOREMS)
    ours, theirs = os.openpty()
    process = shell.start(*shell.words("check", "T.lean", "--no-cache"), stderr=theirs)
    output, _ = process.communicate()
    os.close(theirs)
    shown = b""
    with suppress(OSError):  # how Linux ends a terminal's output
        while chunk := os.read(ours, 4096):
            shown += chunk
    assert b"Checking [" in shown and "Checking" not in output
    assert shell.run("check", "T.lean").stderr == ""


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="it is not Linux already")
def test_spawned_workers_on_an_ascii_terminal_give_the_same_results(shell):
    shell.write("T.lean", THEOREMS)
    arguments = "check", "T.lean", "--no-cache"
    expected = shell.run(*arguments).stdout
    shell.before_every_process(LIKE_WINDOWS)
    shell.environment["PYTHONIOENCODING"] = "cp1252"
    ended = shell.run(*arguments, "--jobs", "2")
    assert "ℕ" in expected
    assert (ended.returncode, ended.stdout) == (
        1,
        expected.encode("cp1252", "backslashreplace").decode(),
    )
    script = "import checker\nprint(checker.check('1 = 2', engines=['search']).verdict)"
    assert shell.python(shell.write("unguarded.py", script)).stdout == "refuted\n"
