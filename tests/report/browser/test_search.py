"""Search, filters and the summary's counts, by mouse and by keyboard."""

from dataclasses import replace

import pytest
from selenium.webdriver import Keys

from checker.judge.results import Report
from tests.report import samples
from tests.report.browser.page import card


def described(name, description):
    result = samples.unread(name)
    return replace(result, declaration=replace(result.declaration, description=description))


def test_search_is_forgiving_and_covers_modules_and_constants(page):
    written = {
        "straight": "Hall's Polya Cauchy-Schwarz h1 x=y",
        "curly": "Hall’s Pólya Cauchy–Schwarz h₁ x≠y Łoś",
    }
    results = (*(described(*each) for each in written.items()), samples.checked().results[1])
    page.open(Report("check", results))
    both, bayes = ["straight", "curly"], ["posterior_apply_singleton"]
    cases = {
        **dict.fromkeys(("hall's", "HALL’S", "polya", "Pólya", "cauchy-schwarz h1"), both),
        **dict.fromkeys(("Bayes’ rule", "Linglib.Core", "Measure.bind"), bayes),
        "x=": ["straight"],
        "x≠ los": ["curly"],
        "Big.lean": both,
        "no such thing": [],
    }
    for query, expected in cases.items():
        page.search(query)
        assert (query, page.shown()) == (query, expected)
    assert page.each(".nothing") == ["No theorem matches."]


@pytest.mark.parametrize("width", [1280, 390])
def test_matches_are_shown_from_partway_down(page, width):
    page.open(Report("check", samples.checked().results * 3), width=width)
    assert page.is_in_view(".filters button")
    page.scroll_to("#page-graph h2")
    page.press("/", "urn")
    assert page.is_in_view(".theorem > summary")
    page.scroll_to("#page-graph h2")
    if width < 600:
        assert page.is_in_view(".to-filters")
        page.click(".to-filters")
    page.click("button[value=tested]")
    assert page.is_in_view(".theorem > summary")
    assert page.each("output") == ["3 of 12 theorems"]


def test_counts_and_filters_choose_theorems(page):
    page.open(samples.checked())
    page.click("button[value=proved]")
    page.click("button[value=tested]")
    assert page.shown() == ["sum_polyaUrnPredictive", "polyaUrnPredictive_zero"]
    assert len(page.each(".node.excluded")) == 2
    page.click(".lede a")
    assert page.shown() == ["posterior_apply_singleton"]
    page.click(".legend .unsupported a")
    assert (page.shown(), page.view()["pressed"]) == (["reverse"], ["unsupported"])
    page.click(".clear")
    assert len(page.shown()) == 4
    page.click(".unfold")
    assert page.each(".theorem details:not([open])") == []


def test_the_keyboard_is_enough(page):
    page.open(samples.compared())
    page.press("/", "Old.n")
    assert page.shown() == ["polyaUrnPredictive_nonneg"]
    page.press(Keys.ESCAPE, Keys.TAB, Keys.TAB, Keys.SPACE)
    assert (page.shown(), page.view()["pressed"]) == (["countVec_zero"], ["same"])
    page.each(".node.failed", "e.focus()")
    page.press(Keys.ENTER)
    assert page.each(":target > summary:focus h3") == ["ProbabilityTheory.polyaUrnProb_pos"]


def test_a_long_page_builds_entries_when_they_are_opened(page):
    page.open(samples.long_run(501), "#ProbabilityTheory.posterior_apply_singleton")
    assert page.is_in_view(":target > summary")
    assert page.run("return document.querySelectorAll('.card:has(pre)').length") == 1
    page.search("Big.t432")
    page.click(f"{card('Big.t432')} > summary")
    page.expect(lambda: page.each("pre"), ["(l : List ℕ) : l = l"])
