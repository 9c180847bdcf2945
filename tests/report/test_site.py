"""The site's markup, where no browser is needed."""

from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from math_core import LatexToMathML
from selectolax.lexbor import LexborHTMLParser

from checker.judge.results import Omission, Report
from checker.report import render
from checker.report.site.formulas import mathml
from checker.report.site.markup import element
from checker.report.wording import plain
from tests.report import samples

quickly = settings(max_examples=60, derandomize=True, deadline=None)

FORMULAS = st.recursive(
    st.sampled_from(["x", "12345", r"\mathrm{name}", r"\text{a<b}", "-y"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                *(f"{{}} {sign} {{}}" for sign in ("+", "=", r"\lt", ",", r"\,", r"\iff")),
                "({} - {})^2",
                r"\frac{{{}}}{{{}}}",
                r"\left({} + {}\right)",
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=20,
)


@quickly
@given(st.text() | st.just(samples.HOSTILE))
def test_a_string_is_text_wherever_it_goes(text):
    written = element("p.a", [text, None, element("b", text)], title=text, class_=text)
    [paragraph] = LexborHTMLParser(written).css("body > *")
    assert [node.tag for node in paragraph.css("*")] == ["p", "b"]
    assert set(paragraph.attributes) == {"class", "title"}
    assert (paragraph.attributes["title"] or "") == plain(text)
    assert paragraph.text() == plain(text) * 2


@quickly
@given(FORMULAS, st.booleans())
def test_a_formula_in_parts_has_all_its_signs_in_order(latex, is_large):
    def signs(markup):
        nodes = LexborHTMLParser(markup).css("math :is(mi, mn, mo, mtext, mfrac, msup)")
        return [(node.tag, node.text()) for node in nodes if node.text()]

    whole = LatexToMathML().convert_with_local_state(latex, displaystyle=is_large)
    assert signs(mathml(latex, is_large)) == signs(whole)


def test_a_formula_breaks_at_its_loosest_sign_first():
    parsed = LexborHTMLParser(mathml("1000000 + 2000000 = (3000000 + 4000000) - 5000000", True))
    left, right = parsed.css("body > .parts > *")
    assert left.text() == "1000000+2000000"
    assert [part.text() for part in right.iter()] == ["=(3000000+4000000)", "−5000000"]


@pytest.mark.parametrize("report", [samples.checked, samples.audited, samples.compared])
def test_each_count_leads_to_theorems_through_buttons_that_exist(report):
    page = LexborHTMLParser(render(report(), "html"))
    links = page.css("header a.view")
    assert len(links) >= 5
    for link in links:
        view = parse_qsl(urlsplit(link.attributes["href"]).query)
        assert all(page.css(f"[data-key={key}] button[value={word}]") for key, word in view)
        found = page.css(".theorem" + "".join(f"[data-{key}~={word}]" for key, word in view))
        assert found
        if link.parent.parent.attributes.get("class") == "legend":
            assert link.text().startswith(f"{len(found)} ")


def test_a_proved_theorem_that_fails_is_marked_as_failed_everywhere():
    proved = replace(samples.checked().results[0], failed=True)
    page = LexborHTMLParser(render(Report("check", (proved,)), "html"))
    marked = ".theorem, .node:has(circle), .shares span, .legend li, button[value=proved]"
    assert {node.attributes["class"].split()[-1] for node in page.css(marked)} == {"failed"}
    assert "stronger verdict" in page.css_first(".failures").text()


def test_a_long_list_of_files_is_folded():
    files = tuple(Omission(f"F{n}.lean", "it is not UTF-8") for n in range(30))
    page = LexborHTMLParser(render(Report("check", (), unreadable=files), "html"))
    assert page.css_first(".gap details:not([open]) summary").text() == "Could not be read (30)"
