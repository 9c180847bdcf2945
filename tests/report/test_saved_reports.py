"""Reading a JSON report back as a baseline."""

from dataclasses import replace

import pytest

from checker.judge.results import Reading, Report
from checker.judge.verdict import Verdict
from checker.report import render
from checker.report.baseline import BaselineError, load_baseline
from tests.report import samples


def saved(tmp_path, *results, encoding="utf-8"):
    path = tmp_path / "report.json"
    path.write_text(render(Report("check", results), "json"), encoding=encoding)
    return load_baseline(path)


def example(statement, judgement):
    return replace(samples.unread("example"), judgement=judgement, printed=Reading(statement))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_report_reads_back(tmp_path, encoding):
    results = samples.checked().results
    baseline = saved(tmp_path, *results, encoding=encoding)
    expected = [result.judgement.verdict for result in results]
    assert baseline.verdicts([*results, samples.unread("new")]) == [*expected, None]


def test_an_old_finding_excuses_only_one_theorem_of_its_name(tmp_path):
    true, false = example(": 1 = 1", samples.PROVED), example(": 1 = 2", samples.REFUTED)
    baseline = saved(tmp_path, true, false)
    now = [example(": 1 = 3", samples.REFUTED), false, true]
    assert baseline.verdicts(now) == [None, Verdict.REFUTED, Verdict.PROVED]


def test_a_finding_follows_an_example_whose_number_shifts(tmp_path):
    def numbered(number, statement):
        result = example(statement, samples.REFUTED)
        return replace(result, declaration=replace(result.declaration, name=f"example_{number}"))

    baseline = saved(tmp_path, numbered(1, ": 1 = 2"))
    now = [numbered(1, ": 1 = 3"), numbered(2, ": 1 = 2")]
    assert baseline.verdicts(now) == [None, Verdict.REFUTED]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (None, "report.json: "),
        (b"", "not JSON"),
        (b'{"format": 1, "results": [{"na', "not JSON"),
        (b"\xff\xfe\xfd", "not JSON"),
        (b"[" * 5000, "not JSON"),
        (b"[]", "not a report"),
        (b'{"format": 1, "results": 3}', "not a report"),
        (b'{"format": 2, "results": []}', "format 2"),
        (b'{"format": 1, "results": [{"name": "a", "verdict": "fine"}]}', "result 1"),
        (b'{"format": 1, "results": [null]}', "result 1"),
    ],
    ids=range(10),
)
def test_a_damaged_baseline_gets_one_line(tmp_path, content, problem):
    path = tmp_path / "report.json"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(BaselineError, match=problem) as caught:
        load_baseline(path)
    assert "\n" not in str(caught.value)
