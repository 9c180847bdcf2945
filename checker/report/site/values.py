"""An example or a counterexample: its values, with tables, and bars for weights."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations

from markupsafe import Markup

from checker.engines.evidence import Fact, Instance, Shown, Table
from checker.report.details import WHY, fact_words, with_decimal
from checker.report.site.markup import Content, element, fragment

MAX_CELLS = 150

_RATIO = re.compile(r"\(?(\d{1,40})(?: ?/ ?([1-9]\d{0,40}))?\)?")
_INFINITE = ("∞", "⊤")


def values(instance: Instance) -> Markup:
    given = (*instance.variables, *instance.exhibits)
    figures, facts = list(_figures(given)), list(map(_fact, instance.why))
    return fragment(
        figures and element("div.figures", figures),
        _listed(given, "table.values"),
        _listed((*instance.parts, *instance.sides), "table.values.sides"),
        facts and element("ul.why", facts, aria_label=WHY),
    )


def _fact(fact: Fact) -> Markup:
    words = fact_words(fact)
    return element("li", [element("code", text) if is_lean else text for text, is_lean in words])


def _listed(shown: Sequence[Shown], selector: str) -> Content:
    rows = [_row(each.name, element("td", with_decimal(each))) for each in shown]
    return rows and element(selector, rows)


def _row(label: str, cells: Content) -> Markup:
    return element("tr", element("th", label, scope="row"), cells)


def _figures(shown: Sequence[Shown]) -> Iterator[Markup]:
    """Each posterior is drawn beside its prior. Every other table stands alone."""
    tables = {
        each.name: each.table
        for each in shown
        if each.table and sum(map(len, each.table.cells)) <= MAX_CELLS
    }
    lists = {name: t for name, t in tables.items() if t.is_weights and not t.columns}
    paired: set[str] = set()
    for (name, posterior), (other, prior) in permutations(lists.items(), 2):
        if _is_posterior(name) and _last_argument_is(other, name) and prior.rows == posterior.rows:
            cells = tuple(a + b for a, b in zip(prior.cells, posterior.cells, strict=True))
            both = Table(prior.rows, ("prior", "posterior"), cells, is_weights=True)
            paired |= {name, other}
            yield _figure(f"{other} and {name}", both, "update")
    for name, table in tables.items():
        if name not in paired:
            yield _figure(name, table, "posterior" if _is_posterior(name) else "")


def _is_posterior(name: str) -> bool:
    """Whether this is how `(posterior κ μ) x` is printed."""
    return re.fullmatch(r"\((\w+\.)*posterior .*\) \S+", name) is not None


def _last_argument_is(prior: str, posterior: str) -> bool:
    return posterior.rpartition(" ")[0].endswith((f" {prior})", f" ({prior}))"))


def _figure(caption: str, table: Table, kind: str) -> Markup:
    weights = [_weight(cell) or 0 for row in table.cells for cell in row]
    scale = max([Fraction(1), *weights]) if table.is_weights else None
    head = [element("th", column, scope="col") for column in table.columns]
    rows = (
        _row(label, (_cell(cell, scale) for cell in cells))
        for label, cells in zip(table.rows, table.cells, strict=True)
    )
    header = head and element("tr", element("td"), head)
    return element("table.figure", element("caption", caption), header, rows, class_=kind)


def _cell(text: str, scale: Fraction | int | None) -> Markup:
    weight = _weight(text)
    if scale and text in _INFINITE:
        bar = element("span.bar.infinite")
    elif scale and weight is not None:
        bar = element("span.bar", style=f"width:{float(weight / scale):.1%}")
    else:
        return element("td", text)
    return element("td.weight", bar, text)


def _weight(text: str) -> Fraction | None:
    ratio = _RATIO.fullmatch(text)
    return Fraction(int(ratio[1]), int(ratio[2] or 1)) if ratio else None
