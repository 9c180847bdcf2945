"""A proof's steps as the parts of a report: sentences, and calculations."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from checker.engines.evidence import Step
from checker.printing.latex import Math
from checker.report.document import Block, Calculation, Line, Paragraph
from checker.report.phrases import prose


def proof_blocks(steps: Sequence[Step]) -> Iterator[Block]:
    for is_calculation, group in groupby(steps, lambda step: bool(step.formula)):
        if is_calculation:
            yield from _calculations(list(group))
            continue
        for step in group:
            yield Paragraph(_words(step) or prose(step.text))


def _calculations(lines: list[Step]) -> Iterator[Calculation]:
    """A line with no reason begins a new one."""
    starts = [n for n, line in enumerate(lines) if not (n and line.words)]
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=True):
        rows = ((tuple(map(Math, line.formula)), _words(line)) for line in lines[start:stop])
        yield Calculation(tuple(rows))


def _words(step: Step) -> Line:
    parts = ((Math(each.latex),) if each.latex else prose(each.text) for each in step.words)
    return tuple(inline for part in parts for inline in part)
