"""The graph, as SVG: theorems down both sides, and what they rest on between them.

Columns keep every name legible and take linear time, which a general layout does not. A long
report is drawn in parts.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean

from markupsafe import Markup

from checker.logic.frozen import frozen
from checker.report import wording
from checker.report.phrases import anchor_url, display_name
from checker.report.references import Concept, TheoremEntry
from checker.report.site import standing
from checker.report.site.markup import element

PART = 60  # theorems
ROW, LETTER, GUTTER, PADDING = 22, 6.7, 105, 10  # pixels
MAX_LABEL = 48

Vertex = TheoremEntry | Concept


@frozen
class _Place:
    left: float  # where edges meet it, on either side
    right: float
    y: float


def parts(theorems: Sequence[TheoremEntry]) -> Iterator[tuple[str, Sequence[TheoremEntry]]]:
    """A title and the theorems, for each drawing."""
    if len(theorems) <= PART:
        yield "", theorems
        return
    for home, group in groupby(theorems, lambda theorem: wording.home(theorem.result)):
        members = list(group)
        for start in range(0, len(members), PART):
            part = members[start : start + PART]
            span = f" ({start + 1}–{start + len(part)})" if len(members) > PART else ""
            yield home + span, part


def drawing(theorems: Sequence[TheoremEntry]) -> Markup:
    half = (len(theorems) + 1) // 2
    left, right = theorems[:half], theorems[half:]
    edges: list[tuple[Vertex, Vertex]] = [
        *((theorem, concept) for theorem in theorems for concept in theorem.mentions),
        *((theorem, cited) for theorem in theorems for cited in theorem.cites),
    ]
    rows: dict[Vertex, int] = {t: row for side in (left, right) for row, t in enumerate(side)}
    middle = _middle(edges, rows)
    edges += [
        (concept, other)
        for concept in middle
        if isinstance(concept, Concept)
        for other in concept.mentions
        if other in middle
    ]
    height = max(half, len(middle) * 1.25, 1) * ROW
    left_x = _width(left) + 2 * PADDING
    centre = left_x + GUTTER + _width(middle) / 2 + PADDING
    right_x = 2 * centre - left_x
    width = right_x + _width(right) + 2 * PADDING

    places: dict[Vertex, _Place] = {}
    for side, x in (left, left_x), (right, right_x):
        places |= {t: _Place(x, x, (rows[t] + 0.5) * height / half) for t in side}
    for row, target in enumerate(middle):
        reach = _width([target]) / 2 + PADDING
        places[target] = _Place(centre - reach, centre + reach, (row + 0.5) * height / len(middle))
    numbers = {target: number for number, target in enumerate(places)}
    lines = (
        element(
            "path.cites" if isinstance(end, TheoremEntry) else "path.uses",
            data_ends=f"{numbers[start]} {numbers[end]}",
            d=_curve(places[start], places[end], centre),
        )
        for start, end in edges
    )
    return element(
        "svg",
        lines,
        (_node(target, places[target], numbers[target], centre) for target in places),
        viewBox=f"0 0 {width:.0f} {height:.0f}",
        width=round(width),
        style=f"min-width:{width * 0.8:.0f}px",
        role="group",
        aria_label="Theorems and what they rest on",
    )


def _middle(edges: Sequence[tuple[Vertex, Vertex]], rows: dict[Vertex, int]) -> list[Vertex]:
    """What the theorems rest on, each near the mean of its users, so that few edges cross."""
    users: dict[Vertex, list[int]] = {}
    for start, end in edges:
        if end not in rows:
            users.setdefault(end, []).append(rows[start])
    return sorted(users, key=lambda target: fmean(users[target]))


def _label(target: Vertex) -> str:
    name = wording.plain(display_name(target))
    return name if len(name) <= MAX_LABEL else f"{name[: MAX_LABEL - 1]}…"


def _width(targets: Sequence[Vertex]) -> float:
    return LETTER * max((len(_label(target)) for target in targets), default=0)


def _curve(start: _Place, end: _Place, centre: float) -> str:
    """Within a column an edge bows out and back; between columns it is an S."""
    if abs(start.left + start.right - end.left - end.right) < 1:
        x1, x2 = start.right, end.right
        bow = min(20 + abs(start.y - end.y) / 4, GUTTER * 0.8)
        turn = min(x1, x2) - bow if start.left > centre else max(x1, x2) + bow
    else:
        x1, x2 = (start.right, end.left) if start.left < end.left else (start.left, end.right)
        turn = (x1 + x2) / 2
    return (
        f"M{x1:.0f} {start.y:.0f}C{turn:.0f} {start.y:.0f} {turn:.0f} {end.y:.0f} "
        f"{x2:.0f} {end.y:.0f}"
    )


def _node(target: Vertex, place: _Place, number: int, centre: float) -> Markup:
    tone = said = "definition"
    if isinstance(target, TheoremEntry):
        tone, said = standing.tone(target.result), ", ".join(standing.tags(target.result))
    left, y = round(place.left), round(place.y)
    if place.left == place.right:
        align, x = ("end", left - PADDING) if left < centre else ("start", left + PADDING)
        shape = element("circle", cx=left, cy=y, r=5)
    else:
        align, x = "middle", round(centre)
        shape = element("rect", x=left, y=y - 11, width=round(place.right - left), height=22, rx=11)
    return element(
        "a.node",
        element("title", f"{target.name}: {said}"),
        shape,
        element("text", _label(target), x=x, y=y + 4, text_anchor=align),
        class_=tone,
        data_node=number,
        href=anchor_url(target),
    )
