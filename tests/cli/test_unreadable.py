"""An unreadable file is in the report of every command, and the status is 2."""

import json

import pytest

from tests.cli.test_commands import SPEC, TRUE

NAMED = {"path": "B: 1.lean", "line": 1, "reason": "the file is not UTF-8; save it as UTF-8"}


@pytest.fixture(autouse=True)
def files(shell):
    shell.write("A.lean", TRUE)
    shell.write(".specs/s.py", SPEC)
    (shell.folder / "B: 1.lean").write_bytes("-- é".encode("latin-1"))


@pytest.mark.parametrize(
    "words, theorems",
    [
        (("check", "."), 1),
        (("check", "B: 1.lean"), 0),
        (("audit", ".", "--only", "absent"), 0),
        (("link", ".", "--specs", ".specs/s.py"), 1),
        (("diff", ".", "."), 0),
        (("show", "absent", "."), 0),
    ],
)
def test_json_names_it(shell, words, theorems):
    ended = shell.run(*words, "--format", "json")
    summary = json.loads(ended.stdout)["summary"]
    assert (ended.returncode, summary["unreadable"], summary["theorems"]) == (2, [NAMED], theorems)
    assert ended.stderr.count("B: 1.lean:1: ") == 1


def test_show_names_it(shell):
    ended = shell.run("show", "fine", ".")
    assert ended.returncode == 2 and "Could not be read:\n  B: 1.lean:1" in ended.stdout


def test_a_site_of_an_earlier_run_is_replaced(shell):
    page = shell.write("site.html", "none failed")
    assert shell.run("check", "B: 1.lean", "--format", "html", "-o", "site.html").returncode == 2
    assert "0 theorems; 1 file could not be read" in page.read_text()
