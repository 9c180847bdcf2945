"""`--watch`, as an editor drives it: saves go in, and rounds of output come out."""

import json
import os
import re
import shutil
import signal
import subprocess
import threading
from contextlib import contextmanager, suppress

import psutil
import pytest
from click.testing import CliRunner

from checker.cli.commands import lemmascope
from tests.cli.test_commands import SPEC
from tests.support import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it sends signals")

TRUE, FALSE = "(b : Bool) : f b = b := sorry\n", "(b : Bool) : f b = !b := sorry\n"
SAME, OPPOSITE = "def f (b : Bool) := b\n", "def f (b : Bool) := !b\n"


def documented_task():
    page = (ROOT / "docs" / "editors.md").read_text(encoding="utf-8")
    [task] = json.loads(re.search(r'```json\n(\{\n  "version".*?)```', page, re.DOTALL)[1])["tasks"]
    return task


class Editor:
    """Takes the output as VS Code does, by the problem matcher in the docs."""

    def __init__(self, process):
        self.process, self.others = process, []
        self.matcher = documented_task()["problemMatcher"]

    def round(self):
        marks, lines = self.matcher["background"], None
        for line in self.process.stdout:
            if re.search(marks["beginsPattern"], line):
                lines = []
            elif re.search(marks["endsPattern"], line):
                return lines
            else:
                (self.others if lines is None else lines).append(line.rstrip("\n"))
        raise AssertionError(f"the watcher has ended: {self.others} {lines}")

    def problems(self, *wanted):
        """A slow machine may see one change as two, so rounds pass until the list is right."""
        pattern, seen = self.matcher["pattern"], []
        keys = "file", "line", "column", "severity", "code"
        while not seen or sorted(seen[-1]) != sorted(wanted):
            matches = [re.search(pattern["regexp"], line) for line in self.round()]
            seen.append([" ".join(found[pattern[key]] for key in keys) for found in matches])
            print(seen[-1])
        return seen[-1]


def is_worker(process):
    with suppress(psutil.Error):
        return "spawn_main" in " ".join(process.cmdline())
    return False


@contextmanager
def watching(shell, *words):
    process = shell.start(*shell.words(*words), stderr=subprocess.STDOUT)
    watchdog = threading.Timer(120, process.kill)
    watchdog.start()
    try:
        yield Editor(process)
    finally:
        watchdog.cancel()
        process.kill()
        process.communicate()


def test_the_documented_task_keeps_the_problem_list_true(shell):
    folder = shell.folder
    shell.write("lakefile.toml", 'name = "p"')
    shell.write("P/Base.lean", SAME)
    shell.write("P/A.lean", f"import P.Base\ntheorem a {TRUE}theorem b {FALSE}")
    with watching(shell, *documented_task()["args"]) as editor:
        editor.problems("P/A.lean 3 1 error refuted")

        shell.write("P/A.lean", f"import P.Base\n\ntheorem b {FALSE}  theorem a {FALSE}")
        both = "P/A.lean 4 3 error refuted", "P/A.lean 3 1 error refuted"
        assert editor.problems(*both) == list(both)  # the edited one comes first

        shell.write("P/.Base.tmp", OPPOSITE).replace(folder / "P/Base.lean")
        editor.problems()

        shell.write("P/New/Deep/B.lean", f"import P.Later\ntheorem c {TRUE}")
        unread = "P/New/Deep/B.lean 2 1 note unsupported"
        editor.problems(unread, "P/New/Deep/B.lean 1 1 warning missing-import")
        shell.write("P/Later.lean", OPPOSITE)
        editor.problems("P/New/Deep/B.lean 2 1 error refuted")

        (folder / "P/New").rename(folder / "P/Old")
        editor.problems("P/Old/Deep/B.lean 2 1 error refuted")
        shutil.rmtree(folder / "P/Old")
        editor.problems()

        text = f"import P.Base\ntheorem α {TRUE}".encode()
        with open(folder / "P/A.lean", "wb", buffering=0) as file:
            file.write(text[:23])
            editor.problems("P/A.lean 2 1 error unreadable-file")
            file.write(text[23:])
        editor.problems("P/A.lean 2 1 error refuted")

        workers = list(filter(is_worker, psutil.Process(editor.process.pid).children()))
        editor.process.send_signal(signal.SIGINT)
        assert editor.process.wait() == 130
        assert workers and not any(map(is_worker, workers))


def test_a_watcher_goes_on_past_bad_settings_and_a_deleted_file(shell):
    def verdicts():
        editor.round()
        report = json.loads((shell.folder / "report.json").read_text())
        return [each["verdict"] for each in report["results"]], report["summary"]

    shell.write("lemmascope.toml", "only = ")
    shell.write("A.lean", f"{SAME}theorem a {TRUE}theorem b {FALSE}")
    words = "check", "A.lean", "--watch", "--no-cache", "--format", "json", "-o", "report.json"
    with watching(shell, *words) as editor:
        assert verdicts()[0] == ["proved", "refuted"]
        assert "not valid TOML" in editor.others[0] and "going on without" in editor.others[0]
        shell.write("new", 'only = "b"').replace(shell.folder / "lemmascope.toml")
        assert verdicts()[0] == ["refuted"]
        shell.write("new", "lean = true").replace(shell.folder / "lemmascope.toml")
        (shell.folder / "A.lean").unlink()
        assert verdicts()[1]["unreadable"] == [
            {"path": "A.lean", "reason": "no such file or folder"}
        ]
        assert "--lean" in editor.others[1] and "going on as before" in editor.others[1]
        shell.write("new", f"{OPPOSITE}theorem a {TRUE}theorem b {FALSE}").replace(
            shell.folder / "A.lean"
        )
        assert verdicts()[0] == ["proved"]
    assert not (shell.folder / ".lemmascope_cache").exists()


@pytest.mark.slow
def test_a_spec_is_run_again_with_what_it_imports_until_its_folder_goes(shell):
    shell.write("p/helper.py", "K = 1")
    shell.write("p/s.py", "import helper\n" + SPEC.replace("n + 1", "n + helper.K"))
    shell.folder /= "p"
    with watching(
        shell, "check", "s.py", "--watch", "--format", "lines", "--require", "tested"
    ) as editor:
        editor.problems()
        shell.write("helper.py", "K = 0")
        editor.problems("s.py 4 1 error refuted")
        shutil.rmtree(shell.folder)
        assert "has been moved or removed" in editor.process.stdout.read()
        assert editor.process.wait() == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "needs files or folders"),
        (["-"], "takes no standard input"),
        (["Gone.lean"], "no such file"),
        ([".", "--lean"], "none of --lean"),
    ],
)
def test_what_cannot_be_watched_is_refused(tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    ended = CliRunner().invoke(lemmascope, ["check", "--watch", *words], catch_exceptions=False)
    assert ended.exit_code == 2 and message in ended.stderr
