"""Whatever a run skipped or assumed is in every format."""

import json
from dataclasses import replace

import pytest
from junitparser import Error, JUnitXml

from checker.api import Checked, CheckedAll
from checker.judge.results import Change, Comparison, Omission, Report, Result
from checker.report import FORMATS, render
from checker.report.markdown import MAX_COMMENT
from checker.report.show import show
from tests.report import samples

LATIN = Omission("Latin.lean", "the file is not UTF-8", 7)
VENDOR = Omission("vendor", "a submodule")
SAME = Comparison(Change.SAME)

every_format = pytest.mark.parametrize("format", FORMATS)
every_command = pytest.mark.parametrize("command", ["check", "link", "diff"])


def proved(name="fine", missing=(), path="A.lean", **flags):
    declaration = replace(samples.unread(name, path=path).declaration, missing_imports=missing)
    return Result(declaration, replace(samples.PROVED, **flags))


def report_of(command, *results, **omissions):
    if command != "check":
        results = tuple(replace(each, comparison=each.comparison or SAME) for each in results)
    return Report(command, results, **omissions)


@every_format
@every_command
@pytest.mark.parametrize("results", [(), (proved(),)])
def test_an_unreadable_file_is_named_and_nothing_says_that_none_failed(format, command, results):
    text = render(report_of(command, *results, unreadable=(LATIN,), skipped=(VENDOR,)), format)
    assert all(part in text for part in ("Latin.lean", "not UTF-8", "vendor", "a submodule"))
    assert "none failed" not in text


def test_tools_are_told_of_an_unreadable_file_in_their_own_terms():
    report = report_of("check", proved(), unreadable=(LATIN,), skipped=(VENDOR,))
    summary = json.loads(render(report, "json"))["summary"]
    assert summary["unreadable"] == [{"path": "Latin.lean", "line": 7, "reason": LATIN.reason}]
    assert summary["skipped"] == [{"path": "vendor", "reason": "a submodule"}]
    suites = JUnitXml.fromstring(render(report, "junit").encode())
    assert (suites.tests, suites.errors, suites.skipped) == (3, 1, 1)
    broken = [c.name for suite in suites for c in suite if Error in map(type, c.result)]
    assert broken == ["Latin.lean"]
    [run] = json.loads(render(report, "sarif"))["runs"]
    assert run["invocations"] == [{"executionSuccessful": False}]
    levels = {each["ruleId"]: each["level"] for each in run["results"]}
    assert levels == {"unreadable-file": "error", "skipped-source": "note"}


@pytest.mark.parametrize("format", [each for each in FORMATS if "json" not in each])
@every_command
def test_a_missing_import_is_named_once(format, command):
    results = (proved(name, ("Dep.Gone",)) for name in "abc")
    assert render(report_of(command, *results), format).count("Dep.Gone") == 1


@every_format
def test_an_import_that_only_the_old_side_lacks_is_named(format):
    old = proved(missing=("Dep.Gone",), path="Old.lean").declaration
    result = replace(proved(), comparison=replace(SAME, old=old))
    assert "Dep.Gone" in render(report_of("diff", result), format)


def test_json_lists_the_files_that_need_each_missing_module():
    results = proved("a", ("X", "Y")), proved("b", ("X", "Y")), proved("c", ("Y",), "B.lean")
    assert json.loads(render(Report("check", results), "json"))["summary"]["missing_imports"] == [
        {"module": "X", "paths": ["A.lean"]},
        {"module": "Y", "paths": ["A.lean", "B.lean"]},
    ]


# A file of certificates lists only findings.
@pytest.mark.parametrize("format", [each for each in FORMATS if each != "lean"])
@every_command
@pytest.mark.parametrize("others", [0, 501])
@pytest.mark.parametrize(
    "flag, signs",
    [
        ("lacks_instance", ("lacks_instance", "no-instance", "No instance")),
        ("timed_out", ("timed_out", "timed-out", "time limit")),
    ],
)
def test_a_caveat_is_shown_with_its_theorem(format, command, others, flag, signs):
    def body(**flags):
        results = proved("doubtful", **flags), *[proved()] * others
        return render(report_of(command, *results), format).rpartition("</style>")[2]

    text = body(**{flag: True})
    assert "doubtful" in text and any(sign in text for sign in signs)
    assert others or not any(sign in body() for sign in signs)


def test_show_and_the_api_give_imports_caveats_and_what_was_skipped():
    result = proved("t", ("Dep.Gone",), lacks_instance=True, timed_out=True)
    one, many = Checked(result, (VENDOR,)), CheckedAll([Checked(result)])
    many.skipped = (VENDOR,)
    assert (one.missing_imports, one.lacks_instance, one.timed_out) == (("Dep.Gone",), True, True)
    shown = show(Report("check", (result, proved("u", ("Other",))), skipped=(VENDOR,)), "t")
    assert "Other" not in shown
    for text in shown, repr(one), one._repr_html_(), repr(many), many._repr_html_():
        words = " ".join(text.split())
        assert all(part in words for part in ("Dep.Gone", "No instance", "time limit", "vendor"))


def test_a_comment_keeps_to_its_size_however_much_was_not_seen():
    results = (proved(f"t{n}", (f"Dep.M{n}",), timed_out=True) for n in range(5000))
    text = render(report_of("diff", *results), "markdown")
    assert len(text) < MAX_COMMENT and "Dep.M0" in text and "more" in text
