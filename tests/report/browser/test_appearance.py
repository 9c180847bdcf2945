"""Widths, colours and awkward text."""

from dataclasses import replace

from checker.engines.evidence import Instance, Shown, Table
from checker.judge.results import Report, Result
from checker.lean import read_text
from tests.report import samples

NAMES = [
    f"{word}_variable_with_a_really_long_name" for word in ("first", "second", "third", "last")
]
RATIO = "921680300/4764041767"
WIDE = f"""
theorem {"_".join(NAMES)} ({" ".join(NAMES)} : ℕ) : {" + ".join(NAMES)} = 1 := sorry
theorem quotient (a : ℚ) : ({" + ".join(f"a ^ {n}" for n in range(30))}) / 2 = 1 := sorry
"""
_CLIPS = "getComputedStyle(e).overflowX != 'visible' && e.scrollWidth > e.clientWidth + 1"


def wide_report():
    table = Table(("0",), tuple("012"), ((RATIO,) * 3,))
    witness = Instance((Shown(NAMES[0], RATIO), Shown("f", "9" * 200, table)), ())
    [evidence] = samples.REFUTED.evidence
    refuted = replace(samples.REFUTED, evidence=(replace(evidence, instance=witness),))
    results = tuple(Result(each, refuted, failed=True) for each in read_text(WIDE))
    return Report("check", results + samples.audited().results[-3:])


def test_nothing_is_cut_without_a_sign_on_a_phone(page):
    page.open(wide_report(), width=390)
    page.click(".unfold")

    def cut(is_signed):
        signed = "Boolean(e.previousElementSibling?.matches('.scrolls') && e.tabIndex == 0)"
        found = page.each("main *", f"{_CLIPS} && [{signed}, e.classList[0] ?? e.outerHTML]")
        return {kind for has_sign, kind in filter(None, found) if has_sign == is_signed}

    page.expect(lambda: cut(is_signed=False), set())
    assert cut(is_signed=True) >= {"formula", "figures", "graph"}
    assert page.run("return document.documentElement.scrollWidth") <= 390
    assert page.each(".latex") == []
    assert not any(page.each(".theorem[id^=first] .formula", _CLIPS))  # it wraps
    lines = "(r = new Range(), r.selectNodeContents(e), [e.textContent, r.getClientRects().length])"
    assert [RATIO, 1] in page.each(".values td", lines)

    page.resize(1280)
    page.expect(lambda: page.each(".scrolls + .figures"), [])


def test_brackets_are_as_tall_as_what_they_hold_in_any_font(page):
    [binomial] = read_text("theorem b (n k : ℕ) : n.choose k = 1 := sorry")
    page.open(Report("check", (Result(binomial, samples.TESTED),)))
    heights = ".theorem .formula :is(.fence, mfrac)", "e.getBoundingClientRect().height"
    bracket, inside, _ = page.each(*heights)
    assert bracket > 0.8 * inside


def test_what_fails_is_red_and_nothing_in_it_is_green(page):
    report = samples.compared()
    excused = replace(report.results[-1], failed=False)
    page.open(replace(report, results=(*report.results, excused)))
    green, _, red, amber = page.each(".theorem", "getComputedStyle(e).borderLeftColor")
    assert page.each(".theorem", "getComputedStyle(e).borderLeftColor") == page.each(
        ".node circle", "getComputedStyle(e).fill"
    )
    assert len({green, red, amber}) == 3
    assert page.each(".failures h2", "getComputedStyle(e).color") == [red]
    inside = ".theorem.failed *, .legend .failed, button[value=proved]"
    assert green not in page.each(inside, "getComputedStyle(e).color")


def test_the_theme_is_kept_and_paper_is_light(page):
    def is_dark():
        return page.each("body", "+getComputedStyle(e).color.match(/\\d+/)[0]")[0] > 128

    page.open(samples.compared())
    if not is_dark():
        page.click(".theme")
    page.driver.refresh()
    assert is_dark()
    page.run(  # WebDriver cannot emulate print, so its rules are applied to the screen
        "for (const rule of document.styleSheets[0].cssRules)"
        "  if (rule.media?.mediaText == 'print') rule.media.mediaText = 'all'"
    )
    assert not is_dark()
    assert page.each("body", "getComputedStyle(e).backgroundColor") == ["rgb(255, 255, 255)"]


def test_awkward_text_runs_nothing(page):
    page.open(samples.hostile(), "?q=%3Cimg+src%3Dx+onerror%3Dalert(1)%3E")
    page.click(".node.failed circle")
    assert "<script>alert(1)</script>" in page.each(":target h3")[0]
