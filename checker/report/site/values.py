"""An example or a counterexample: its values, with tables, and bars for weights."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations

from checker.engines.evidence import Instance, Shown, Table
from checker.report.site.markup import escaped

MAX_CELLS = 150

_RATIO = re.compile(r"\(?(\d{1,40})(?: ?/ ?([1-9]\d{0,40}))?\)?")
_INFINITE = ("∞", "⊤")


def values(instance: Instance) -> str:
    given = (*instance.variables, *instance.exhibits)
    figures = "".join(_figures(given))
    listed = _listed(given, "values") + _listed(instance.sides, "values sides")
    return f'<div class="figures">{figures}</div>{listed}' if figures else listed


def _listed(shown: Sequence[Shown], kind: str) -> str:
    rows = "".join(
        f'<tr><th scope="row">{escaped(each.name)}</th><td>{escaped(each.value)}</td></tr>'
        for each in shown
    )
    return f'<table class="{kind}">{rows}</table>' if rows else ""


def _figures(shown: Sequence[Shown]) -> Iterator[str]:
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


def _figure(caption: str, table: Table, kind: str) -> str:
    weights = [_weight(cell) or 0 for row in table.cells for cell in row]
    scale = max([Fraction(1), *weights]) if table.is_weights else None
    head = "".join(f'<th scope="col">{escaped(column)}</th>' for column in table.columns)
    rows = "".join(
        f'<tr><th scope="row">{escaped(label)}</th>{"".join(_cell(c, scale) for c in cells)}</tr>'
        for label, cells in zip(table.rows, table.cells, strict=True)
    )
    header = f"<tr><td></td>{head}</tr>" if head else ""
    return (
        f'<table class="figure {kind}"><caption>{escaped(caption)}</caption>{header}{rows}</table>'
    )


def _cell(text: str, scale: Fraction | int | None) -> str:
    weight = _weight(text)
    if scale and text in _INFINITE:
        bar = '<span class="bar infinite"></span>'
    elif scale and weight is not None:
        bar = f'<span class="bar" style="width:{float(weight / scale):.1%}"></span>'
    else:
        return f"<td>{escaped(text)}</td>"
    return f'<td class="weight">{bar}{escaped(text)}</td>'


def _weight(text: str) -> Fraction | None:
    ratio = _RATIO.fullmatch(text)
    return Fraction(int(ratio[1]), int(ratio[2] or 1)) if ratio else None
