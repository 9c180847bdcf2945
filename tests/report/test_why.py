"""How reports show an instance: why a counterexample fails, and the masses of a measure."""

from functools import cache
from html import unescape

import pytest

from checker import check_all
from checker.engines.evidence import Instance, Shown, Table
from checker.judge.results import Report
from checker.report import render
from checker.report.markdown_blocks import block

SOURCE = """import Mathlib
theorem square : Monotone fun x : ℝ => x ^ 2 := sorry
theorem root : √2 < 1 := sorry
"""
FACT, DECIMAL = "at `a := -1, b := 0`, `a ≤ b` is true", "√2 ≈ 1.41421"


@cache
def report():
    return Report("check", tuple(each.result for each in check_all(SOURCE, engines=["search"])))


@pytest.mark.parametrize(
    ("format", "fact", "decimal"),
    [
        *((format, FACT, DECIMAL) for format in ("text", "lines", "markdown", "junit")),
        ("html", "<li>at <code>a := -1, b := 0</code>, <code>a ≤ b</code> is true", DECIMAL),
        ("json", '"holds": true, "at": {"a": "-1", "b": "0"}', '"decimal": "1.41421"'),
    ],
)
def test_a_counterexample_has_its_facts_and_decimals(format, fact, decimal):
    output = " ".join(unescape(render(report(), format)).split())
    assert fact in output
    assert decimal in output


def test_markdown_gives_a_measure_by_its_masses_and_a_counterexample_also_as_lean():
    prior = Shown("μ", "TERM", Table(("0", "1"), (), (("1/5",), ("4/5",)), is_weights=True))
    kernel = Shown("κ", "TERM", Table(("7",), ("0", "1"), (("2/3", "1/3"),), is_weights=True))
    brief, whole = (block(Instance((prior, kernel), ()), is_brief) for is_brief in (True, False))
    assert brief.splitlines()[2:] == [
        "| `μ`, masses | `0 ↦ 1/5, 1 ↦ 4/5` |",
        "| `κ`, masses in row `7` | `0 ↦ 2/3, 1 ↦ 1/3` |",
    ]
    assert whole.count("`TERM`") == whole.count("masses") == 2


def test_markdown_gives_a_variable_once_though_it_is_a_side():
    a, b = Shown("a", "1"), Shown("b", "2")
    assert block(Instance((a, b), (a, b)), False).splitlines()[2:] == [
        "| `a` | `1` |",
        "| `b` | `2` |",
    ]
