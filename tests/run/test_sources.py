"""Which files a run reads, and what it says of a bad spec file."""

import os
import sys
from pathlib import Path

import pytest

from checker.judge.results import Result
from checker.judge.verdict import Judgement, Verdict
from checker.logic.definitions import Location
from checker.logic.statement import Declaration
from checker.run.errors import RunError
from checker.run.policy import Selection, marked
from checker.run.sources import find_sources
from checker.run.specs import catalogue

SPEC = """from checker import Nat, theorem
{before}
@theorem("mine")
def mine(given):
    n = given.var("n", Nat)
    return {claim}
"""


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(path, text=""):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def specs(path):
    (source,) = find_sources([path])
    return source.declarations


def test_a_folder_yields_lean_files_in_order_and_runs_no_python():
    for name in "p/b.lean", "p/a/z.lean", "p/.lake/x.lean", "p/notes.txt", "p/index.html":
        write(name)
    write("p/specs.py", "raise SystemExit")
    found = find_sources(["p/b.lean", "p", "./p/a"])
    assert [Path(file.path).as_posix() for file in found] == ["p/b.lean", "p/a/z.lean"]


@pytest.mark.parametrize("name, complaint", [("gone.py", "no such file"), ("x.md", "not a source")])
def test_a_path_that_is_no_source_is_named(name, complaint):
    write("x.md")
    with pytest.raises(RunError, match=f"^{name}: {complaint}"):
        find_sources([name])


@pytest.mark.parametrize(
    "text, complaint",
    [
        ("x = 1\n", r"s\.py:1: no theorem"),
        ("x = 1\ndef (:\n", r"s\.py:2: invalid syntax"),
        ("import sys\nsys.exit(0)\n", r"s\.py:2: SystemExit"),
        (SPEC.format(before="import absent_module", claim="n == n"), r"s\.py:2: ModuleNotFound"),
        (SPEC.format(before="", claim="n == 0.5"), r"s\.py:6: .*float"),
        (SPEC.format(before="", claim="None"), r"s\.py:3: .*return"),
    ],
)
def test_a_bad_spec_file_gets_one_line_with_its_place(text, complaint):
    write("s.py", text)
    with pytest.raises(RunError, match=f"^{complaint}[^\n]*$"):
        specs("s.py")


def test_a_spec_file_imports_its_own_neighbours_but_not_their_theorems(capsys):
    for folder, value in ("old", 1), ("new", 2):
        write(f"{folder}/helper.py", SPEC.format(before=f"K = {value}", claim="n == n"))
        write(f"{folder}/s.py", SPEC.format(before="from helper import K; print(K)", claim="n < K"))
    claims = [[repr(s.statement.conclusion) for s in specs(f"{f}/s.py")] for f in ("old", "new")]
    assert claims == [["n < 1"], ["n < 2"]]
    assert capsys.readouterr().out == ""


def test_a_helper_edited_within_the_second_is_read_again(monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    write("s.py", SPEC.format(before="from helper import K", claim="n < K"))
    for value in 1, 2:
        write("helper.py", f"K = {value}")
        os.utime("helper.py", (0, 0))
        assert repr(specs("s.py")[0].statement.conclusion) == f"n < {value}"


def test_a_fault_in_a_helper_is_placed_and_the_current_folder_is_kept(tmp_path):
    write("a/helper.py", "import os\nos.chdir('a')\n1 / 0")
    write("a/s.py", "import helper")
    with pytest.raises(RunError, match=r"s\.py:1: ZeroDivisionError.*helper\.py:3"):
        specs("a/s.py")
    assert Path.cwd() == tmp_path


def test_a_spec_file_may_have_a_bom_and_crlf():
    text = SPEC.format(before="", claim="n == n")
    write("plain.py", text)
    Path("saved.py").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert specs("saved.py")[0].statement == specs("plain.py")[0].statement


def test_the_catalogue_has_its_theorems_and_definitions():
    assert (len(catalogue().theorems), len(catalogue().definitions)) == (40, 3)


def test_a_pattern_matches_the_full_name_or_what_follows_a_dot():
    matched = [
        p for p in ("A.B.foo", "B.foo", "foo", "f*", "oo", "A") if Selection([p]).matches("A.B.foo")
    ]
    assert matched == ["A.B.foo", "B.foo", "foo", "f*"]
    assert Selection(["«a[0]»"]).matches("A.«a[0]»")


@pytest.mark.parametrize(
    "verdict, is_spec, required, before, failed",
    [
        ("tested", False, None, None, False),
        ("tested", True, None, None, True),
        ("tested", True, "tested", None, False),
        ("bounded", False, "proved-finite", None, True),
        ("unsupported", False, "tested", None, True),
        ("vacuous", False, None, None, True),
        ("refuted", False, None, "refuted", False),
        ("refuted", False, None, "unknown", True),
        ("refuted", True, None, "unknown", True),
        ("unknown", True, None, "unknown", False),
        ("tested", False, None, "proved", True),
        ("bounded", False, None, "proved", False),
        ("bounded", False, "proved", "proved", True),
        ("unknown", False, None, "tested", False),
    ],
)
def test_what_fails(verdict, is_spec, required, before, failed):
    declaration = Declaration("t", Location("t.lean", 1), None, is_spec=is_spec)
    result = Result(declaration, Judgement(Verdict(verdict), ""))
    assert (
        marked(result, required and Verdict(required), before and Verdict(before)).failed is failed
    )


@pytest.mark.parametrize("package", ["theorems", "helpers"])
def test_each_spec_file_gets_the_package_beside_it_and_the_catalogue_stays(package):
    from theorems import posterior

    text = SPEC.format(before=f"from {package} import posterior", claim="n < posterior.K")
    for folder, value in ("old", 1), ("new", 2):
        write(f"{folder}/{package}/posterior.py", f"K = {value}")
        write(f"{folder}/s.py", text)
        assert repr(specs(f"{folder}/s.py")[0].statement.conclusion) == f"n < {value}"
    assert sys.modules["theorems.posterior"] is posterior


@pytest.mark.parametrize("beside", ["notes.md", "theorems/A.lean"])
def test_a_spec_file_may_import_the_catalogue(beside):
    write(beside)
    write("s.py", SPEC.format(before="from theorems.polya_urn import urn", claim="n == n"))
    assert [spec.name for spec in specs("s.py")] == ["mine"]
