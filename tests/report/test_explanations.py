"""Reports say which sides were compared, why a theorem fails, and what it does not need."""

import json
import os
from dataclasses import replace

import pytest

from checker.engines.evidence import Engine, Evidence, Outcome
from checker.judge.results import (
    Audit,
    Change,
    Comparison,
    HypothesisFinding,
    Need,
    Omission,
    Report,
    Result,
    Side,
)
from checker.judge.verdict import Verdict, undecided, unsupported
from checker.lean.reader import read_text
from checker.report import render
from checker.report.paths import portable
from checker.report.unneeded import marked_statement
from checker.run.policy import marked
from tests.report import samples
from tests.report.test_documents import page

OLD = """def double (n : Nat) := n + n
theorem gone (n : Nat) : double n = 2 * n := sorry
theorem kept (a b : Nat) (h : a ≤ b) : a < b + 1 := sorry
"""
NEW = "\ntheorem kept (a b : Nat) (h : a < b) : a < b + 1 := sorry\n"
PAGES = ["markdown", "html"]


def words(report, format, **options):
    if format in PAGES:
        return " ".join(page(report, format, **options).text().split())
    return " ".join(render(report, format, **options).split())


@pytest.fixture
def revised(tmp_path, monkeypatch):
    """A commit against the working tree, where `kept` has the line of `gone`."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "A.lean").write_text(NEW, encoding="utf-8")
    (gone, old), (new,) = read_text(OLD, "A.lean"), read_text(NEW, "A.lean")
    results = (
        Result(new, samples.PROVED, True, comparison=Comparison(Change.WEAKER, "", old)),
        Result(gone, undecided("Gone."), True, comparison=Comparison(Change.REMOVED, "", gone)),
    )
    return Report("diff", results, sides=(Side((), "HEAD~1", "abc1234"), Side(root=str(tmp_path))))


@pytest.mark.parametrize("format", ["text", *PAGES])
def test_both_statements_are_whole_and_the_revisions_are_named(revised, format):
    text = words(revised, format)
    for part in ("Old: HEAD~1 (abc1234)", "New: the working tree"):
        assert part in text
    for relation in "≤<":
        assert f"(a b : ℕ) (h : a {relation} b) : a < b + 1" in text


def test_json_names_the_revisions(revised):
    found = json.loads(render(revised, "json"))
    assert found["summary"]["old"] == {"paths": [], "revision": "HEAD~1", "commit": "abc1234"}
    assert found["summary"]["new"] == {"paths": [], "working_tree": True}
    assert "a ≤ b" in found["results"][0]["old_statement"]


def test_nothing_removed_points_at_a_line_of_the_working_tree(revised):
    links = page(revised, "html").css("a[href^='A.lean']")
    assert [link.attributes["href"] for link in links] == ["A.lean#L2"]
    assert "A.lean:1:1: error: removed: gone" in render(revised, "lines")
    [_, gone] = json.loads(render(revised, "sarif"))["runs"][0]["results"]
    assert gone["locations"][0]["physicalLocation"]["region"]["startLine"] == 1
    assert "at line 2 in HEAD~1" in gone["message"]["text"]


@pytest.mark.parametrize("command", ["diff", "link"])
def test_a_weaker_theorem_that_fails_does_not_look_like_a_pass(revised, command):
    report = replace(revised, command=command, results=revised.results[:1])
    text = render(report, "markdown").replace("| **proved** | True as stated", "")
    assert "**weaker**" in text and "This fails the run" in text and "**proved**" not in text
    assert "\x1b[32m" not in render(report, "text", colour=True)


@pytest.mark.parametrize("format", ["text", "lines", "junit", "sarif", *PAGES])
@pytest.mark.parametrize(
    ("required", "before", "demand"),
    [
        (Verdict.PROVED, None, "--require asks for at least proved"),
        (None, None, "A spec must be at least bounded"),
        (Verdict.TESTED, Verdict.PROVED, "In the baseline it is proved"),
    ],
)
def test_a_requirement_that_fails_gives_its_reason(format, required, before, demand):
    stop = Evidence(Engine.SYMBOLIC, Outcome.INCONCLUSIVE, "The prover ran out of work.")
    result = Result(samples.spec("sum_countVec"), replace(samples.TESTED, evidence=(stop,)))
    report = Report("check", (marked(result, required, before),))
    assert f"{demand}, and this run reached tested. {stop.summary}" in words(report, format)
    [found] = json.loads(render(report, "json"))["results"]
    assert found["requirement"]["obstacle"] == stop.summary
    assert demand.endswith(found["requirement"]["required"])


def audited(statement, **statuses):
    [declaration] = read_text(f"theorem t {statement} := sorry")
    findings = (HypothesisFinding(n, Need(s), "") for s, names in statuses.items() for n in names)
    return Result(declaration, samples.PROVED, audit=Audit(tuple(findings)))


def test_an_unneeded_hypothesis_is_marked_in_its_statement():
    statement = "{α : Type} [Nonempty α] (n : ℕ) (h : 0 < n) (g : 1 < n) : 2 < n → 3 < n → n ≠ 0"
    result = audited(statement, unneeded=["Nonempty α", "h", "3 < n"], needed=["g", "2 < n"])
    lean = (
        "[Nonempty α /- unneeded -/] (n : ℕ) (h : 0 < n /- unneeded -/) (g : 1 < n) : "
        "2 < n → (3 < n /- unneeded -/) → n ≠ 0"
    )
    report = Report("audit", (result,))
    for format in ("text", *PAGES):
        assert lean in words(report, format)
    text = render(report, "markdown")
    assert "nonempty (unneeded)" in text
    assert [row[:7] for row in text.split("\n") if r"\textbf{unneeded}" in row] == [
        r"0 \lt n",
        r"3 \lt n",
    ]
    [again] = read_text(f"theorem t {marked_statement(result)} := sorry")
    assert again.statement == result.declaration.statement


def test_a_name_that_two_hypotheses_share_is_not_marked():
    result = audited("(n : ℕ) (h : 0 < n) (h : 1 < n) : n ≠ 1", unneeded=["h"], needed=["h"])
    assert "unneeded" not in marked_statement(result)


@pytest.mark.parametrize("format", PAGES)
@pytest.mark.parametrize("current", ["/", "source", "beside", "elsewhere"])
@pytest.mark.parametrize("output", [None, "/srv/www", "beside"])
def test_a_page_holds_no_absolute_path(format, current, output, tmp_path, monkeypatch):
    source, beside = tmp_path / "my source", tmp_path / "beside"
    source.mkdir(), beside.mkdir()
    path = str(source / "A.lean")
    (source / "A.lean").write_text(OLD, encoding="utf-8")
    folders = {"source": source, "beside": beside, "elsewhere": os.path.dirname(os.__file__)}
    monkeypatch.chdir(folders.get(current, current))
    gone, kept = read_text(OLD, path)
    results = (
        Result(replace(gone, module="", missing_imports=("M",)), samples.TESTED),
        Result(kept, unsupported(f"It is unknown ({path}:3)", "a name")),
        Result(samples.spec("sum_countVec"), samples.TESTED),
    )
    omissions = (Omission(path, f"a broken link to {path}"),)
    sides = Side((path,)), Side((str(source),))
    report = Report("link", results, unreadable=omissions, skipped=omissions, sides=sides)
    text = render(report, format, folder=folders.get(output, output)).replace("\\_", "_")
    assert "A.lean:2" in text and "polya_urn.py:" in text
    installed = os.path.dirname(os.path.dirname(samples.spec("sum_countVec").location.path))
    assert str(tmp_path)[1:] not in text and f"{installed}/" not in text


def test_a_formula_is_no_path():
    text = "a / b, 1/2, /- c -/, /2 and https://example.org/usr/x"
    assert portable(text) == text
