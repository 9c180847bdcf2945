"""The top of the page: the counts, the search and filters, and the list of failures."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from markupsafe import Markup

from checker.judge.results import Change, Report, Result
from checker.judge.verdict import Verdict
from checker.report import wording
from checker.report.paths import portable
from checker.report.phrases import anchor_url, prose
from checker.report.references import TheoremEntry
from checker.report.site import standing
from checker.report.site.blocks import gap_cards, line
from checker.report.site.markup import Content, element
from checker.report.site.standing import CHANGE, FAILED, FINDING, VERDICT, Filter

MAX_FAILURES = 10

Passing = dict[Filter, list[Result]]

_KEYS = {"Verdicts": VERDICT, "Changes": CHANGE}  # by the label of a total; the rest are findings


def passing(results: Sequence[Result]) -> Passing:
    """The results that pass each filter. Verdicts and changes come in their usual order."""
    found = defaultdict(list)
    for result in results:
        for each in standing.filters(result):
            found[each].append(result)
    first = (*((VERDICT, v) for v in Verdict), *((CHANGE, c) for c in Change), (FINDING, FAILED))
    return {each: found[each] for each in (*first, *found) if each in found}


def summary(report: Report, passed: Passing) -> Iterator[Content]:
    main = CHANGE if any(key == CHANGE for key, _ in passed) else VERDICT
    legend = {word: results for (key, word), results in passed.items() if key == main}
    failed = len(passed.get((FINDING, FAILED), ()))
    headline = element("b", f"{wording.headline(report)}.")
    if failed:
        headline = _link(headline, finding=FAILED)
    yield element("p.lede", headline, class_=bool(failed or report.unreadable) and FAILED)
    shares = Counter(
        standing.shared_tone(word, [result]) for word in legend for result in legend[word]
    )
    tones = sorted(shares, key=lambda tone: tone != FAILED)
    bars = (element("span", class_=tone, style=f"flex:{shares[tone]}") for tone in tones)
    yield element("div.shares", bars, aria_hidden="true")
    yield element("ul.legend", (_legend_row(main, word, legend[word]) for word in legend))
    totals = (
        element("li", f"{label}: ", Markup(", ").join(_counts(key, counts, passed)))
        for label, counts in wording.tallies(report)
        if (key := _KEYS.get(label, FINDING)) != main
    )
    yield element("ul.totals", totals)


def _legend_row(key: str, word: str, results: Sequence[Result]) -> Markup:
    failed = sum(result.failed for result in results)
    failures = _link(f"{failed:,} failed.", **{key: word, FINDING: FAILED})
    return element(
        "li",
        _link(element("b", f"{len(results):,} {word}"), **{key: word}),
        " ",
        wording.MEANINGS[Verdict(word) if word in set(Verdict) else Change(word)],
        (" ", element("strong.failed", failures)) if failed else None,
        class_=standing.shared_tone(word, results),
    )


def _counts(key: str, counts: dict[str, str], passed: Passing) -> Iterator[str]:
    for word, text in counts.items():
        yield _link(text, **{key: word}) if (key, word) in passed else wording.plain(text)


def _link(label: str, **view: str) -> Markup:
    """Leads to the theorems, with this search or these filters and no others."""
    return element("a.view", label, href=f"?{urlencode(view)}#page-main")


def toolbar(results: Sequence[Result], passed: Passing) -> Markup:
    box = element(
        "input",
        id="page-search",
        type="search",
        placeholder="Search ( / )",
        aria_label="Search names, statements, modules and constants",
        aria_keyshortcuts="/",
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
    )
    count = element("output", wording.counted(len(results), "theorem"), aria_live="polite")
    actions = (
        element("button.clear", "Clear", type="button", hidden=True),
        element("button.unfold", "Open all", type="button"),
        element("a", "Top", href="#page-top"),
    )
    groups = (_filters(key, passed) for key in (VERDICT, CHANGE, FINDING))
    return element(
        "div.toolbar",
        element("div.searchbar", box, count, element("a.to-filters", "Filters", href="#page-main")),
        element("div.choices", groups, element("div.actions", actions)),
        role="search",
        hidden=not results,
    )


def _filters(key: str, passed: Passing) -> Content:
    buttons = [
        element(
            "button.tag",
            f"{word} ",
            element("b", f"{len(results):,}"),
            class_=standing.shared_tone(word, results) + " routine" * standing.is_routine(word),
            type="button",
            value=word,
            aria_pressed="false",
        )
        for (group, word), results in passed.items()
        if group == key
    ]
    label = f"Filter by {key}"
    return buttons and element("div.filters", buttons, role="group", aria_label=label, data_key=key)


def findings(report: Report, theorems: Sequence[TheoremEntry]) -> Iterator[Content]:
    """What a reader must know before the theorems."""
    if assumed := wording.assumed(report.results):
        yield element("p", f"{wording.ASSUMED}: {', '.join(assumed)}.")
    yield gap_cards(report)
    if failed := [theorem for theorem in theorems if theorem.result.failed]:
        yield element("div.failures", element("h2", "Failed"), element("ul", _failures(failed)))
    blockers = wording.blockers(report.results)[: wording.MAX_BLOCKERS]
    if ranking := [(portable(name), count) for name, count in blockers]:
        rows = (
            (element("dt", f"{count:,}"), element("dd", _link(name, q=name, verdict="unsupported")))
            for name, count in ranking
        )
        title = element("summary", "What blocked the unsupported theorems")
        yield element("details.fold", title, element("dl", rows), id="page-blockers")


def _failures(failed: Sequence[TheoremEntry]) -> Iterator[Markup]:
    for theorem in failed[:MAX_FAILURES]:
        result = theorem.result
        yield element(
            "li",
            element("span.tag.failed", wording.finding_kind(result)),
            " ",
            element("a", element("code", theorem.name), href=anchor_url(theorem)),
            " ",
            line(prose(_why_it_fails(result))),
        )
    if len(failed) > MAX_FAILURES:
        yield element("li", _link(f"and {len(failed) - MAX_FAILURES:,} more", finding=FAILED))


def _why_it_fails(result: Result) -> str:
    """Nothing where the tag beside the name says it all."""
    if result.judgement.verdict.fails or wording.fails_by_change(result):
        return ""
    if result.shortfall:
        return f"It must be at least {result.shortfall.required}."
    return wording.shortfall(result)
