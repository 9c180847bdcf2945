"""The section of an entry that shows the check in sympy."""

from collections.abc import Iterator

from checker.engines.evidence import Engine
from checker.judge.verdict import Judgement
from checker.printing.latex import Math
from checker.report.document import Block, Display, Paragraph, Section, Verbatim
from checker.report.phrases import prose
from checker.report.sympy_wording import Formula, account

TITLE = "The check in sympy"


def sympy_sections(judgement: Judgement, is_typeset: bool = True) -> Iterator[Section]:
    for evidence in judgement.evidence:
        if evidence.engine is Engine.SYMPY:
            yield Section(TITLE, tuple(_block(part, is_typeset) for part in account(evidence)))


def _block(part: str | Formula, is_typeset: bool) -> Block:
    if isinstance(part, str):
        return Paragraph(prose(part))
    if is_typeset:
        return Display(tuple(map(Math, part["latex"])))
    return Verbatim((part["sympy"],), is_lean=False)
