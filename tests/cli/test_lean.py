"""`--lean`: what is run and when, and what each mishap costs. Most use a stand-in for Lean."""

import json
import shlex
import sys

import psutil
import pytest

from checker import RunError, check, check_all
from checker.judge.results import LeanFile
from checker.report import FORMATS
from checker.run.confirm.asking import Inquiry, Question, ask
from checker.run.confirm.toolchain import Compiled, Toolchain
from tests.confirm.support import needs_lean

SOURCE = """\
theorem small (n : Nat) : n < 3 := sorry
theorem fine : 2 + 2 = 4 := rfl
"""

# It answers as the driver does, and behaves as the name of each theorem asks.
STAND_IN = """\
import json, os, pathlib, subprocess, sys
folder = pathlib.Path(sys.argv[1]).parent
with open(pathlib.Path(__file__).with_name("starts"), "a") as starts:
    print("x", end="", file=starts)
def say(event, **fields):
    with open(folder / "answers.jsonl", "a") as answers:
        print(json.dumps({"event": event, **fields}), file=answers)
for file in json.loads((folder / "questions.json").read_text("utf-8")):
    say("begin")
    if "import Absent" in file["source"]:
        say("imports", message="unknown module prefix 'Absent'")
        file["questions"] = []
    for question in file["questions"]:
        name, id = question["name"], question["id"]
        say("line", line=question["line"] + 1)
        if name == "crashes":
            sys.exit("out of memory")
        if name == "hangs":
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            pathlib.Path(__file__).with_name("child").write_text(str(child.pid))
            child.wait()
        answer = dict.fromkeys(("reason", "part", "ours", "leans"), "") | {"outcome": "confirmed"}
        if name == "misread":
            answer |= {"outcome": "differs", "part": "conclusion", "ours": "OURS", "leans": "LEANS"}
        say("reading", id=id, answer=answer)
        if question["certificate"]:
            say("certificate", id=id, failure="decide failed" * (name == "hard"))
    say("done")
"""


@pytest.fixture
def stand_in(shell):
    return shlex.join((sys.executable, "-S", str(shell.write("stand_in.py", STAND_IN))))


def starts(shell):
    path = shell.folder / "starts"
    return len(path.read_text()) if path.exists() else 0


def outcomes(ended):
    keys = "verdict", "lean_reading", "certified"
    return {r["name"]: tuple(map(r.get, keys)) for r in json.loads(ended.stdout)["results"]}


def test_only_the_flag_runs_lean_and_files_share_one_cached_run(shell, stand_in):
    shell.write("A.lean", SOURCE)
    shell.write("B.lean", "theorem other : 1 = 1 := rfl")
    words = "check", "A.lean", "B.lean", "--format", "json", "--lean-command", stand_in
    assert outcomes(shell.run(*words))["small"] == ("refuted", None, None)
    assert starts(shell) == 0
    for _ in range(2):
        assert outcomes(shell.run(*words, "--lean")) == {
            "small": ("refuted", "confirmed", True),
            "fine": ("proved", "confirmed", None),
            "other": ("proved", "confirmed", None),
        }
        assert starts(shell) == 1
    shell.write("B.lean", "theorem other : 2 = 2 := rfl")
    shell.run(*words, "--lean")
    assert starts(shell) == 2


def test_each_outcome_is_in_every_format(stand_in):
    source = "".join(
        f"theorem {name} (n : Nat) : n < 3 := sorry\n"
        for name in ("misread", "hard", "crashes", "small")
    )
    found = check_all(source, lean=True, lean_command=stand_in)
    assert [(each.verdict, each.lean_reading, each.certified) for each in found] == [
        ("unsupported", "differs", None),
        ("refuted", "confirmed", False),
        ("refuted", "unchecked", False),
        ("refuted", "confirmed", True),
    ]
    assert found[0].counterexample is None
    for format in FORMATS:
        text = found.render(format)
        assert all(word in text for word in ("OURS", "LEANS", "decide failed")), format


def test_the_file_holds_only_the_certificates_that_lean_accepted(shell, stand_in):
    shell.write("A.lean", f"{SOURCE}theorem crashes (n : Nat) : n < 3 := sorry\n")
    words = "check", "A.lean", "--format", "lean", "--lean", "--lean-command", stand_in
    text = shell.run(*words).stdout
    assert "\ntheorem small.refuted" in text and "\n-- theorem crashes.refuted" in text


def test_files_share_a_file_of_certificates_unless_they_would_clash(shell):
    shell.write("lakefile.toml", 'name = "p"\n[[lean_lib]]\nname = "P"\n')
    hidden = "@[simp] private theorem lie : 1 = 1 := sorry\nexample : 1 = 1 := rfl\n"
    shell.write("Loose.lean", "theorem loose : 1 = 2 := sorry\n")
    for name in "AB":
        shell.write(f"P/{name}.lean", f"import Mathlib\n{hidden}theorem {name} : 1 = 2 := sorry\n")
    text = shell.run("check", "P", "Loose.lean", "--format", "lean").stdout
    assert "\ntheorem A.refuted" in text and "\ntheorem B.refuted" in text
    assert "[-simp]" not in text and "\n-- theorem loose.refuted" in text


def test_a_missing_lean_keeps_the_verdicts_and_says_so(shell):
    shell.write("A.lean", SOURCE)
    ended = shell.run("check", "A.lean", "--format", "json", "--lean", "--lean-command", "no-lean")
    assert ended.returncode == 2
    assert "there is no program no-lean" in ended.stderr
    assert outcomes(ended)["small"] == ("refuted", "unchecked", False)


@pytest.mark.parametrize(
    ("source", "command", "message"),
    [
        ("import Absent\n", None, "cannot load its imports: unknown module prefix 'Absent'"),
        ("", f"{shlex.quote(sys.executable)} -S -c pass", "ended with status 0 and no answer"),
        ("", "lean 'x", "empty or badly quoted"),
    ],
)
def test_a_lean_that_cannot_start_gets_a_plain_message(stand_in, source, command, message):
    with pytest.raises(RunError, match=message):
        check(f"{source}example : True := trivial", lean=True, lean_command=command or stand_in)


def test_a_question_that_hangs_costs_only_itself_and_leaves_no_process(shell, stand_in):
    names = "first", "hangs", "last"
    questions = [Question(name, line, {"any": 1}, None) for line, name in enumerate(names)]
    file = LeanFile("A.lean", "", "A", ())
    ask(
        [Inquiry(file, Toolchain.of(stand_in, ""), questions)],
        1,
        3,
        Compiled(),
        lambda inquiry: None,
    )
    assert [(each.answer.reading, each.repeats) for each in questions] == [
        ("confirmed", True),
        ("unchecked", False),
        ("confirmed", True),
    ]
    assert "time limit" in questions[1].answer.reason
    child = int((shell.folder / "child").read_text())
    assert not psutil.pid_exists(child) or psutil.Process(child).status() == psutil.STATUS_ZOMBIE


@needs_lean
def test_lean_catches_a_misreading_planted_in_the_reader(shell):
    """In a Lake project, whose options hold, and in a file with a broken proof."""
    shell.before_every_process(
        "from checker.lean.project import imports\n"
        "outline = imports.outline\n"
        "imports.outline = lambda path, source: outline(path, source.replace('≤', '<'))\n"
    )
    lakefile = 'name = "a"\n[leanOptions]\nautoImplicit = false\n[[lean_lib]]\nname = "A"\n'
    shell.write("lakefile.toml", lakefile)
    shell.write(
        "A.lean",
        f"\ufeff{SOURCE}theorem misread (n : Nat) : n ≤ n := sorry\n"
        "example (n : Nat) : n + 1 = 2 := sorry\n"
        "def unbound (xs : List α) := xs\n"
        "theorem again : 1 = 1 := rfl\ntheorem again : 2 = 3 := sorry\n".replace("\n", "\r\n"),
    )
    ended = shell.run("check", "A.lean", "--format", "json", "--lean")
    assert outcomes(ended) == {
        "small": ("refuted", "confirmed", True),
        "fine": ("proved", "confirmed", None),
        "misread": ("unsupported", "differs", None),
        "example_1": ("refuted", "confirmed", True),
        "again": ("refuted", "unchecked", False),
    }
    report = json.loads(ended.stdout)
    difference = report["results"][2]["lean_difference"]
    assert "<" in difference["ours"] and "≤" in difference["lean"]
    assert "counterexample" not in report["results"][2]
    (trouble,) = report["summary"]["lean_incomplete"]
    assert trouble["line"] == 5 and "does not compile" in trouble["reason"]
