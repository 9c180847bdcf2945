"""Standard input, `FILE.lean:LINE`, the `lines` format and a baseline, without a new process."""

import gc
import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from checker.cli.commands import lemmascope
from tests.cli.conftest import QUICK

SOURCE = """import P.Base
/-- About `f`,
at length. -/
@[simp] theorem wrong (n : Nat) : f n = n := by
  sorry

-- A comment.
theorem fine (b : Bool) : (b && b) = b := sorry
def s := "é" theorem unread : missing = 0 := sorry
"""


@pytest.fixture
def check(shell, monkeypatch):
    shell.write("lakefile.toml", 'name = "p"\nsrcDir = "src"\nleanOptions = {autoImplicit = false}')
    shell.write("src/P/Base.lean", "def f (n : Nat) := n + 1")
    shell.write("src/P/A.lean", SOURCE)
    monkeypatch.chdir(shell.folder)
    for name in "disable", "freeze":
        monkeypatch.setattr(gc, name, lambda: None)
    return lambda *words, text=None: CliRunner().invoke(
        lemmascope, ["check", *QUICK, *words], input=text, catch_exceptions=False
    )


def names(ended):
    return [result["name"] for result in json.loads(ended.stdout)["results"]]


def test_standard_input_is_read_as_a_file_that_need_not_exist(check):
    text = b"\xef\xbb\xbf" + SOURCE.replace("\n", "\r\n").encode()
    ended = check("-", "--stdin-path", "src/P/New/B.lean", "--format", "lines", text=text)
    wrong, unread = ended.stdout.splitlines()
    assert wrong.startswith("src/P/New/B.lean:4:9: error: refuted: wrong: ") and "n := 0" in wrong
    assert unread.startswith("src/P/New/B.lean:9:14: note: unsupported: unread: `missing`")
    assert ended.exit_code == 1 and not Path("src/P/New").exists()


def test_standard_input_hides_the_file_and_its_cached_results(check):
    assert check("src/P/A.lean").exit_code == 1
    mended = SOURCE.replace("f n = n", "f 0 = 1")
    assert check("-", "--stdin-path", "src/P/A.lean", text=mended).exit_code == 0
    assert check("src/P/A.lean").exit_code == 1


def test_a_certificate_for_standard_input_holds_a_copy_and_imports_no_saved_file(check):
    Path("lakefile.toml").write_text('name = "p"\nsrcDir = "src"\n[[lean_lib]]\nname = "P"')
    text = check("-", "--stdin-path", "src/P/A.lean", "--format", "lean", text=SOURCE).stdout
    assert "import P.A" not in text and "theorem wrong (n" in text


def test_a_line_selects_the_theorem_from_its_docstring_to_the_end_of_its_proof(check):
    for line in "2", "4:9", "5":
        assert names(check(f"src/P/A.lean:{line}", "--format", "json")) == ["wrong"]
    both = check("src/P/A.lean:8", "./src/P/A.lean:9", "--format", "json")
    assert (both.exit_code, names(both)) == (0, ["fine", "unread"])
    piped = check("-", "--stdin-path", "src/P/A.lean:8", "--format", "lines", "-v", text=SOURCE)
    assert piped.stdout.startswith("src/P/A.lean:8:1: note: proved: fine: ")


@pytest.mark.parametrize(
    ("words", "text", "message"),
    [
        (
            ["src/P/A.lean:6"],
            None,
            ":6: no theorem is at this line; the nearest is wrong, at line 4",
        ),
        (["src/P/A.lean:0"], None, ":0: no theorem is at this line"),
        (["src/P/A.lean:8", "--only", "wrong"], None, "no theorem's name matches wrong"),
        (["src/P/Gone.lean:3"], None, "src/P/Gone.lean: no such file"),
        (["src/P/A.lean", "--stdin-path", "B.lean"], None, "--stdin-path goes with the source -"),
        (["-", "--stdin-path", "specs.py"], "print(1)", "must name a .lean file"),
        (["-"], b"theorem \xff", "stdin.lean:1: the file is not UTF-8"),
        (["-"], "", "no theorem was found"),
    ],
)
def test_a_bad_request_gets_its_cause(check, words, text, message):
    ended = check(*words, text=text)
    assert ended.exit_code == 2 and message in ended.stderr


def test_what_passed_in_the_baseline_is_checked_thoroughly_before_it_fails(check):
    Path("B.lean").write_text(
        "theorem b (a b c : Fin 28) : a.val * b * c = c * b * a.val := by decide"
    )
    report = json.loads(check("B.lean", "--format", "json").stdout)
    assert report["results"][0]["verdict"] == "tested"
    report["results"][0]["verdict"] = "proved"
    Path("base.json").write_text(json.dumps(report))
    words = "B.lean", "--baseline", "base.json", "--format", "lines", "-v"
    again, quick = check(*words), check(*words, "--effort", "quick")
    assert (again.exit_code, quick.exit_code) == (0, 1)
    assert "note: proved" in again.stdout and "error: tested" in quick.stdout


def test_settings_that_could_let_a_failure_pass_are_named(check):
    Path("lemmascope.toml").write_text('only = ["fine", "x"]\nallow-empty = true\nverbose = true')
    ended = check("src/P/A.lean")
    note = "lemmascope: from lemmascope.toml: only = fine, x; allow-empty = true\n"
    assert (ended.exit_code, ended.stderr) == (0, note)
    assert not check("src/P/A.lean", "--only", "fine", "--no-allow-empty").stderr
    Path("lemmascope.toml").write_text(f"baseline = '{os.devnull}'")
    assert "lemmascope.toml: baseline: not a regular file" in check("src/P/A.lean").stderr


def test_a_narrowed_run_does_not_replace_a_baseline_that_it_would_shorten(check):
    false = "theorem {} : 1 = 2 := sorry\n".format
    Path("B.lean").write_text(false("b") + "theorem c : 1 = 1 := rfl\n")
    Path("C.lean").write_text(false("d"))
    check("B.lean", "C.lean", "--format", "json", "-o", "base.json")
    saved = Path("base.json").read_text()
    update = "--baseline", "base.json", "--format", "json", "-o", "base.json"
    both = "B.lean", "C.lean"
    for narrowed in (*both, "--only", "b"), (*both, "--sorry"), ("B.lean:1", "C.lean"), both[:1]:
        ended = check(*narrowed, *update)
        assert ended.exit_code == 2 and "did not check" in ended.stderr
    Path("C.lean").write_bytes(b"\xff")
    assert check(*both, *update).exit_code == 2
    assert Path("base.json").read_text() == saved
    Path("C.lean").unlink()
    Path("B.lean").write_text(false("b"))
    assert check("B.lean", *update).exit_code == 0
    assert [each["name"] for each in json.loads(Path("base.json").read_text())["results"]] == ["b"]
