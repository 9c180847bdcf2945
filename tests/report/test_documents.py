"""Markdown, the site's markup, `show` and the notebook display."""

import re
from dataclasses import replace
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from checker.judge.results import Difference, Report
from checker.report import render
from checker.report.names import UnknownName, find
from checker.report.notebook import notebook_html
from checker.report.paths import web_url
from checker.report.show import show
from tests.report import samples
from tests.support import ROOT


@pytest.fixture(autouse=True)
def in_the_project(monkeypatch):
    monkeypatch.chdir(ROOT)


def from_markdown(text):
    return LexborHTMLParser(MarkdownIt("commonmark").enable("table").render(text))


def page(report, format, **options):
    text = render(report, format, **options)
    return from_markdown(text) if format == "markdown" else LexborHTMLParser(text)


def follow_links(document, folder):
    """Every link that stays on this machine leads somewhere. Gives how many there were."""
    ids = [node.attributes["id"] for node in document.css("[id]")]
    assert len(ids) == len(set(ids))
    links = [urlsplit(node.attributes["href"]) for node in document.css("a[href]")]
    local = [link for link in links if link.scheme != "https"]
    for link in local:
        assert not link.scheme
        if link.path:
            lines = (folder / unquote(link.path)).resolve().read_text("utf-8").splitlines()
            assert lines[int(link.fragment.removeprefix("L")) - 1].startswith("@")
        else:
            assert unquote(link.fragment) in ids
    return len(local)


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_every_internal_link_leads_somewhere(format, tmp_path):
    assert follow_links(page(samples.audited(), format, folder=tmp_path), tmp_path) > 150
    assert follow_links(page(samples.hostile(), format), ROOT) > 0


def test_every_link_of_the_catalogue_leads_somewhere():
    assert follow_links(from_markdown((ROOT / "catalogue.md").read_text("utf-8")), ROOT) > 200


@pytest.mark.parametrize("format", ["markdown", "html"])
@pytest.mark.parametrize("command", ["check", "diff"])
def test_awkward_text_stays_text(format, command):
    document = page(samples.hostile(command), format)
    assert len(document.css("script")) == (format == "html")
    assert not [a for a in document.css("a[href]") if "javascript:" in a.attributes["href"]]
    assert len(document.css("h1")) <= 1
    heading = document.css("h4" if (format, command) == ("markdown", "diff") else "h3")[0]
    assert heading.text().startswith('<script>alert(1)</script> a|b ]]> $x$ `` "q" [l](javascript')


def test_awkward_text_keeps_to_its_cell_and_starts_no_formula():
    text = render(samples.hostile(), "markdown")
    row = from_markdown(text).css("tbody tr")[0]
    assert [cell.text() for cell in row.css("td")][1:3] == ["changed", "refuted (fails)"]
    assert "$x$" not in re.sub(r"(?s)```+\w+\n.*?\n```+", "", text)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://example.org/A.html#B.c'", "https://example.org/A.html#B.c%27"),
        ("../docs/a (1).html", "../docs/a%20%281%29.html"),
        ("javascript:alert(1)", ""),
        ("java\tscript:alert(1)", ""),
        (" JAVASCRIPT:alert(1)", ""),
        ("data:text/html,x", ""),
        ("//example.org/x", ""),
        ("/home/user/A.lean", ""),
        ("http://[", ""),
    ],
)
def test_only_web_and_relative_addresses_become_links(url, expected):
    assert web_url(url) == expected


@pytest.mark.parametrize("format", ["markdown", "html", "show", "notebook"])
def test_an_entry_has_all_its_parts(format):
    report, name = samples.audited(), "sum_polyaUrnPredictive"
    [result] = [each for each in report.results if each.declaration.name.endswith(name)]
    if format == "show":
        text = show(report, name, width=500)
    elif format == "notebook":
        text = notebook_html(result)
    else:
        text = page(Report("audit", (result,)), format).html
    text += LexborHTMLParser(text).text()
    parts = (
        result.declaration.description,
        "polyaUrnPredictive θ x c = 1",
        "True as stated.",
        "For every size.",
        "Open the definitions.",
        "Done.",
        "41",
        "False without it.",
        "Proved without it.",
        "off by one",
        f"theorems/polya_urn.py:{result.declaration.location.line}",
        "Exercise 2.2.2",
        "https://linglib.io/docs/Linglib/Core/Probability/PolyaUrn.html#ProbabilityTheory." + name,
        "<math" if format in ("html", "notebook") else r"\sum_{c \in α}",
    )
    assert [part for part in parts if part not in text] == []


def test_a_notebook_display_has_no_script_and_no_dead_link():
    for result in (*samples.hostile().results, *samples.checked().results):
        assert not LexborHTMLParser(notebook_html(result)).css("script, a[href^='#']")


def test_prior_and_posterior_are_bars_in_one_table():
    [figure] = page(samples.checked(), "html").css("table.update")
    assert [cell.text() for cell in figure.css("th[scope=col]")] == ["prior", "posterior"]
    widths = [bar.attributes["style"] for bar in figure.css(".bar")]
    assert widths == ["width:50.0%", "width:75.0%", "width:50.0%", "width:25.0%"]


def test_a_comment_gives_what_changed_with_failures_first():
    text = render(samples.compared(), "markdown")
    assert "countVec_zero" not in text
    assert text.index("polyaUrnProb_pos") < text.index("polyaUrnPredictive_nonneg")
    assert "- old: 0 ≤ θ i\n+ new: 0 < θ i" in text
    assert "Old.name" in text
    assert not from_markdown(text).css("a")


def test_a_comment_fits_on_github():
    weaker = samples.compared().results[-1]
    comparison = replace(weaker.comparison, differences=(Difference("x", "a" * 900, "b" * 900),))
    text = render(Report("diff", (replace(weaker, comparison=comparison),) * 700), "markdown")
    assert len(text) < 65_536
    assert "do not fit" in text


NAMES = ["A.sum_le", "B.sum_le", "A.B.prod_pos", "prod_pos", "A.countVec_zero"]


@pytest.mark.parametrize(
    ("name", "full"),
    [
        ("countVec_zero", "A.countVec_zero"),
        ("prod_pos", "prod_pos"),
        ("B.prod_pos", "A.B.prod_pos"),
    ],
)
def test_a_short_name_is_enough(name, full):
    assert find(name, NAMES) == full


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("sum_le", "could be any of A.sum_le, B.sum_le$"),
        ("countvec_zreo", r"did you mean A.countVec_zero\?"),
        ("Vec", r"did you mean A.countVec_zero\?"),
        ("qqq", "no theorem is called qqq$"),
    ],
)
def test_a_wrong_name_gets_near_matches(name, message):
    with pytest.raises(UnknownName, match=message):
        find(name, NAMES)
