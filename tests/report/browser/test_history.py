"""Back, Forward and reload return to the reader's view and place."""

import pytest
from selenium.webdriver import Keys

from checker.judge.results import Report
from tests.report import samples
from tests.report.browser.page import card

SUM = card(".sum_polyaUrnPredictive")


def folded_report():
    """Long enough to start folded, and to have its graph in parts."""
    return Report("audit", samples.audited().results[:16] + samples.long_run(50).results[:-1])


@pytest.mark.parametrize("width", [390, pytest.param(1280, marks=pytest.mark.slow)])
def test_back_and_forward_retrace_a_search_and_two_references(page, width):
    page.open(folded_report(), width=width)
    views = [page.view()]
    page.search("sum")
    page.search("sum predictive")  # typing on makes no further entry
    page.click(f"{SUM} > summary")
    page.click(f"{SUM} .fold > summary")
    for link in f"{SUM} dd a[href$='.polyaUrnPredictive']", ":target dd a[href$='_zero']":
        page.scroll_to(link)
        views.append(page.view())
        page.click(link)
        assert page.is_in_view(":target > summary")
    assert views[1]["search"] == views[2]["search"] == "sum predictive"
    assert page.view()["search"] == ""  # it hid the theorem that the link leads to
    page.run("scrollBy(0, 120)")
    views.append(page.view())

    for view in views[-2::-1]:
        page.driver.back()
        page.expect_view(view)
    for view in views[1:]:
        page.driver.forward()
        page.expect_view(view)
    page.driver.refresh()
    page.expect_view(views[-1])
    page.driver.back()
    page.expect_view(views[-2])


@pytest.mark.parametrize("is_cached", [True, False])
def test_the_view_survives_a_visit_to_the_source(page, is_cached):
    (page.folder / "Big0.lean").write_text("-- the source")
    page.open(folded_report(), is_served=True)
    page.run("window.channel = new BroadcastChannel('a'); channel.onmessage = () => {}")
    # Firefox caches no page on which its driver has clicked.
    page.each("select", "(e.selectedIndex = 2, e.dispatchEvent(new Event('change')))")
    page.search("big")
    page.each(f"button[value=unsupported], {card('Big.t30')} > summary", "e.click()")
    link = f"{card('Big.t30')} a[href^='Big0.lean']"
    page.scroll_to(link)
    view = page.view()
    assert view["address"] == f"?graph={view['menu'] + 1}&q=big&verdict=unsupported"
    assert view["menu"] == view["graph"] > 0

    page.driver.get(*page.each(link, "e.href"))
    page.expect(lambda: page.each("body"), ["-- the source"])
    if not is_cached:  # a message for a cached page evicts it
        page.run("new BroadcastChannel('a').postMessage('')")
    page.driver.back()
    page.expect_view(view)
    assert page.run("return Boolean(window.channel)") == is_cached


def test_a_link_to_the_current_entry_can_be_undone(page):
    page.open(samples.checked(), "#ProbabilityTheory.sum_polyaUrnPredictive")
    page.scroll_to(".node.proved")
    view = page.view()
    page.click(".node.proved text")
    assert page.is_in_view(f"{SUM} > summary")
    page.driver.back()
    page.expect_view(view)


def test_an_address_gives_its_view_to_a_new_reader(page):
    page.open(samples.checked(), "?q=P%C3%B3lya&verdict=tested&verdict=none&graph=x&own=1#%zz")
    assert page.shown() == ["polyaUrnPredictive_zero"]
    assert page.view()["search"] == "Pólya"
    page.press("/", Keys.ESCAPE)
    assert "own=1" in page.view()["address"]
    assert "q=" not in page.view()["address"]
