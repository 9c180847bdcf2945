"""The site in headless Chromium, opened from disk."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from checker.report import render
from tests.report import samples

BAYES = '[id="ProbabilityTheory.posterior_apply_singleton"]'

expect.set_options(timeout=60_000)  # a busy machine is no failure


@pytest.fixture(scope="module")
def browser():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))
    if (executable := next(filter(None, found), None)) is None:
        pytest.skip("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        try:
            launched = playwright.chromium.launch(executable_path=executable)
        except Error as error:
            pytest.skip(f"Chromium does not start: {error.message.splitlines()[0]}")
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report, and fails the test on any request, error or dialog."""
    path, problems = tmp_path / "report.html", []
    page = browser.new_page()
    page.on("request", lambda r: r.url.startswith(path.as_uri()) or problems.append(r.url))
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))

    def visit(report, fragment=""):
        path.write_text(render(report, "html", folder=tmp_path), encoding="utf-8")
        page.goto(path.as_uri() + fragment)
        return page

    yield visit
    page.close()
    assert problems == []


def test_search_filter_and_graph(visit):
    page = visit(samples.checked())
    shown = page.locator(".theorem:visible")
    expect(shown).to_have_count(4)
    page.get_by_role("searchbox").fill("PRIOR times")
    expect(shown).to_have_count(1)
    expect(page.locator("output")).to_have_text("1 of 4 theorems")
    page.get_by_role("searchbox").fill("no such thing")
    expect(page.get_by_text("No theorem matches.")).to_be_visible()
    page.get_by_role("searchbox").fill("")
    page.get_by_role("button", name="proved 1").click()
    page.get_by_role("button", name="tested 1").click()
    expect(shown).to_have_count(2)
    expect(page.locator(".node.excluded")).to_have_count(2)

    page.locator(".node.refuted text").click()  # leads even to what the filter hides
    expect(page.locator(BAYES)).to_be_in_viewport()
    assert page.url.endswith("#ProbabilityTheory.posterior_apply_singleton")
    colours = "nodes => nodes.map(node => getComputedStyle(node).fill)"
    assert len(set(page.locator(".node circle").evaluate_all(colours))) == 4


def test_the_keyboard_is_enough(visit):
    page = visit(samples.compared())
    page.keyboard.press("/")
    page.keyboard.type("Old.name")
    expect(page.locator(".theorem:visible")).to_have_count(1)
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="same 1")).to_have_attribute("aria-pressed", "true")
    page.locator(".node.definition").first.focus()
    page.keyboard.press("Enter")
    expect(page.locator(".definition:target > summary")).to_be_focused()


def test_a_phone_needs_no_sideways_scrolling_and_dark_is_dark(visit):
    page = visit(replace(samples.audited(), results=samples.audited().results[-8:]))
    page.set_viewport_size({"width": 360, "height": 700})
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator(".latex").count() == 0

    def brightness():
        return page.evaluate("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")

    assert brightness() > 200
    page.emulate_media(color_scheme="dark")
    assert brightness() < 50
    page.get_by_role("button", name="Light or dark").click()
    assert brightness() > 200


def test_awkward_text_runs_nothing(visit):
    page = visit(samples.hostile())
    page.locator(".node.refuted circle").click()
    expect(page.locator(":target h3")).to_contain_text("<script>alert(1)</script>")


def test_a_long_page_builds_entries_when_they_are_opened(visit):
    page = visit(samples.long_run(600), "#ProbabilityTheory.posterior_apply_singleton")
    expect(page.locator(f"{BAYES} .update")).to_be_visible()
    assert page.locator("pre").count() == 1
    page.locator("#page-search").fill("Big.t432")
    page.locator('[id="Big.t432"] > summary').click()
    expect(page.locator('[id="Big.t432"] pre')).to_have_text("(l : List ℕ) : l = l")
    page.locator("select").select_option(label="Big3.lean (61–100)")
    page.locator(".graph:visible .node text").first.click()
    expect(page.locator('[id="Big.t360"] pre')).to_be_visible()
