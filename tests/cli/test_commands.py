"""Each command, its options and its exit status."""

import json
import shutil
import subprocess
from importlib import metadata

import pytest
from click.testing import CliRunner

from checker import report
from checker.cli import choices
from checker.cli.commands import lemmascope
from checker.engines.evidence import Engine
from checker.judge.settings import Effort
from checker.judge.verdict import Verdict

TRUE = "theorem fine (n : ℕ) : n < n + 1 := by omega\n"
FALSE = "theorem wrong (n : ℕ) : n - 1 + 1 = n := sorry\n"
UNREAD = "theorem unread : mystery 1 = 2 := by simp\n"
SPEC = """from checker import Nat, theorem

@theorem("fine")
def fine(given):
    n = given.var("n", Nat)
    return n < n + 1
"""


def test_the_choices_are_the_core_s():
    assert choices.FORMATS == report.FORMATS
    assert choices.EFFORTS == tuple(Effort)
    assert choices.ENGINES == tuple(Engine)
    assert set(choices.REQUIREMENTS) == {v for v in Verdict if v.meets(Verdict.TESTED)}


@pytest.mark.parametrize(("release", "shown"), [("1.2", "version 1.2"), (None, "not installed")])
def test_the_version_is_given_whether_or_not_it_is_installed(monkeypatch, release, shown):
    def version(name):
        if release is None:
            raise metadata.PackageNotFoundError(name)
        return release

    monkeypatch.setattr(metadata, "version", version)
    ended = CliRunner().invoke(lemmascope, ["--version"])
    assert ended.exit_code == 0
    assert shown in ended.output


def test_help_and_a_warm_run_load_only_what_they_need(shell):
    def loaded(*words):
        lines = shell.python("-X", "importtime", *words).stderr.splitlines()
        return {line.rpartition("|")[2].strip() for line in lines}

    ours = {name for name in loaded("-m", "checker", "--help") if name.startswith("checker.")}
    assert {name for name in ours if not name.startswith("checker.cli.commands")} == {
        "checker.cli",
        "checker.cli.choices",
    }
    shell.write("s.py", SPEC.replace("n < n + 1", "n < 1"))
    cold, warm = loaded(*shell.words("check", "s.py")), loaded(*shell.words("check", "s.py"))
    assert "checker.judge.check" in cold - warm
    assert not {"z3", "sympy"} & cold
    cold, warm = (loaded(*shell.words("check", "s.py", "--engine", "sympy")) for _ in range(2))
    assert "sympy" in cold - warm
    shell.write("T.lean", FALSE)
    cold, warm = loaded(*shell.words("check", "T.lean")), loaded(*shell.words("check", "T.lean"))
    assert "checker.lean.elaborate.theorems" in cold - warm
    assert not {"tomllib", "watchfiles", "mcp"} & cold


def test_check_reports_every_theorem_and_selects(shell):
    shell.write("T.lean", TRUE + FALSE + UNREAD)
    everything = {"fine": "tested", "wrong": "refuted", "unread": "unsupported"}
    assert shell.results("check", "T.lean") == (1, everything)
    assert shell.results("check", ".", "--only", "f*") == (0, {"fine": "tested"})
    assert shell.results("check", ".", "--only", "f*", "--require", "bounded")[0] == 1
    assert shell.results("check", ".", "--sorry") == (1, {"wrong": "refuted"})
    assert shell.results("check", ".", "--only", "unread") == (2, {"unread": "unsupported"})
    assert "nothing*" in shell.refusal("check", ".", "--only", "nothing*")


def test_specs_require_bounded_unless_told_otherwise(shell):
    shell.write("s.py", SPEC)
    assert shell.results("check", "s.py", "--no-cache") == (1, {"fine": "tested"})
    assert shell.results("check", "s.py", "--no-cache", "--require", "tested")[0] == 0
    assert not (shell.folder / ".lemmascope_cache").exists()


def test_an_unreadable_file_is_named_and_costs_only_itself(shell):
    shell.write("A.lean", TRUE)
    (shell.folder / "B.lean").write_bytes("-- é".encode("latin-1"))
    ended = shell.run("check", ".")
    assert ended.returncode == 2 and "fine" in ended.stdout
    assert "B.lean:1" in ended.stderr and "UTF-8" in ended.stderr


@pytest.mark.parametrize(
    "option",
    [("--timeout", "nan"), ("--jobs", "0"), ("--max-size", "9999999999"), ("--engine", "guess")],
)
def test_a_bad_option_is_refused(shell, option):
    ended = shell.run("check", *option)
    assert ended.returncode == 2 and option[0] in ended.stderr


def test_a_baseline_excuses_only_old_findings(shell):
    shell.write("T.lean", TRUE + FALSE)
    assert shell.run("check", ".", "--format", "json", "--output", "old.json").returncode == 1
    assert shell.run("check", ".", "--baseline", "old.json").returncode == 0
    shell.write("T.lean", TRUE.replace("<", ">") + FALSE)
    failed = shell.results("check", ".", "--baseline", "old.json", key="failed")
    assert failed == (1, {"fine": True, "wrong": False})
    assert "reads" in shell.refusal("check", ".", "--baseline", "old.json", "-o", "old.json")
    shell.write("old.json", '{"format": 1, "resul')
    assert "old.json" in shell.refusal("check", ".", "--baseline", "old.json")


def test_output_goes_to_a_file_or_a_site_and_a_failed_run_leaves_it(shell):
    shell.write("T.lean", TRUE)
    assert shell.run("check", "T.lean", "--format", "html", "--output", "site").stdout == ""
    page = shell.folder / "site/index.html"
    before = page.read_text(encoding="utf-8")
    shell.refusal("check", "Gone.lean", "--format", "html", "--output", "site")
    assert "fine" in before and page.read_text(encoding="utf-8") == before
    assert list(page.parent.iterdir()) == [page]
    assert "no folder" in shell.refusal("check", "T.lean", "--output", "gone/report.txt")
    assert "source" in shell.refusal("check", "--output", "T.lean")
    shell.write("page.txt", "kept")
    assert "reads" in shell.refusal("check", "page.txt", "--output", "./page.txt")


def test_audit_findings_are_advice(shell):
    shell.write("T.lean", "theorem t (n : ℕ) (h : 0 < n) : n - 1 + 1 = n := sorry")
    status, found = shell.results("audit", "T.lean", key="hypotheses")
    assert (status, [(h["name"], h["status"]) for h in found["t"]]) == (0, [("h", "needed")])
    assert '"mutants"' not in shell.run("check", "T.lean", "--format", "json").stdout


def test_link_fails_for_a_spec_that_differs_or_is_gone(shell):
    shell.write("s.py", SPEC)
    other = TRUE.replace("fine", "other").replace("1", "2")
    for text, expected in (
        (TRUE + other, (0, {"fine": "same", "other": "added"})),
        (TRUE.replace("n < n + 1", "n ≠ n * n + 7"), (1, {"fine": "changed"})),
        (other, (1, {"other": "added", "fine": "removed"})),
    ):
        shell.write("T.lean", text)
        assert shell.results("link", "T.lean", "--specs", "s.py", key="change") == expected


def test_a_very_long_statement_is_compared_and_checked(shell):
    text = f"theorem long (a : ℕ) : {' + '.join(['a'] * 1200)} = 1 := sorry"
    shell.write("Old.lean", text)
    shell.write("New.lean", text.replace("long", "renamed"))
    assert shell.results("diff", "Old.lean", "New.lean") == (0, {"renamed": "refuted"})


def test_diff_fails_only_for_what_is_newly_wrong(shell):
    shell.write("Old.lean", TRUE + FALSE + UNREAD)
    shell.write("New.lean", TRUE.replace("fine", "good") + FALSE + UNREAD)
    changes = {"good": "renamed", "wrong": "same", "unread": "unsupported"}
    assert shell.results("diff", "Old.lean", "New.lean", key="change") == (0, changes)
    only = shell.results("diff", "Old.lean", "New.lean", "--only", "fine", key="change")
    assert only == (0, {"good": "renamed"})
    shell.write("New.lean", TRUE + FALSE + UNREAD.replace("2", "3") + "lemma new : 1 = 2 := sorry")
    failed = {"fine": False, "wrong": False, "unread": True, "new": True}
    assert shell.results("diff", "Old.lean", "New.lean", key="failed") == (1, failed)


def test_a_theorem_of_another_name_and_meaning_is_another_theorem(shell):
    shell.write("Old.lean", "def f := 1\ntheorem a : f = 0 := sorry")
    shell.write("New.lean", "def f := 2\ntheorem b : f = 0 := sorry")
    found = json.loads(shell.run("diff", "Old.lean", "New.lean", "--format", "json").stdout)
    assert [(r["name"], r["change"], r["verdict"]) for r in found["results"]] == [
        ("b", "added", "refuted"),
        ("a", "removed", "unknown"),
    ]


@pytest.mark.skipif(not shutil.which("git"), reason="git is absent")
def test_diff_of_revisions_follows_imports_and_leaves_the_working_tree(shell):
    def git(*words):
        identity = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
        subprocess.run(["git", *identity, *words], cwd=shell.folder, check=True)

    shell.environment["GIT_CEILING_DIRECTORIES"] = str(shell.folder.parent)
    assert "git" in shell.refusal("diff", "--git", "HEAD~", "HEAD")
    git("init", "-q")
    shell.write("Lib/Use.lean", "import Base\ntheorem use (n : ℕ) : n ≤ f n := sorry")
    shell.write("Lib/Apart.lean", TRUE + UNREAD)
    for body in "n + 1", "n + 2":
        shell.write("Base.lean", f"def f (n : ℕ) : ℕ := {body}")
        git("add", ".")
        git("commit", "-qm", body)
    shell.write("Lib/Apart.lean", FALSE)
    before = sorted(shell.folder.iterdir())
    expected = 1, {"fine": "same", "unread": "unsupported", "use": "changed"}
    for folder, path in (shell.folder, "Lib"), (shell.folder / "Lib", "."):
        arguments = "diff", "--git", "HEAD~", "HEAD", path
        assert shell.results(*arguments, key="change", cwd=folder) == expected
    edits = "diff", "--git", "HEAD", "Lib/Apart.lean", "--fail-on", "removed"
    assert shell.results(*edits, key="failed") == (1, {"wrong": True, "fine": True, "unread": True})
    assert sorted(shell.folder.iterdir()) == before
    assert "nowhere" in shell.refusal("diff", "--git", "nowhere", "HEAD")
    assert "Gone" in shell.refusal("diff", "--git", "HEAD~", "HEAD", "Gone")


def test_show_takes_a_short_name_and_suggests_for_a_wrong_one(shell):
    shell.write("T.lean", f"namespace Deep\n{TRUE}{FALSE}end Deep")
    ended = shell.run("show", "wrong", "T.lean")
    assert ended.returncode == 1 and "Deep.wrong" in ended.stdout and "refuted" in ended.stdout
    assert "Deep.wrong" in shell.refusal("show", "wrnog", "T.lean")


def test_show_does_not_pass_off_the_spec_s_verdict_as_lean_s(shell):
    shell.write("s.py", SPEC)
    shell.write("T.lean", TRUE.replace("<", ">"))
    assert shell.results("show", "fine", "s.py", "T.lean") == (1, {"fine": "refuted"})
