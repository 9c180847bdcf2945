"""What a worker does with a row."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any

from checker.judge.results import Reading
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict, unsupported
from checker.logic.statement import Declaration
from checker.run.cache.store import Cache
from checker.run.jobs import Plan, examine
from checker.run.policy import Selection
from checker.run.pool.serving import retire
from checker.run.reading import Stamp
from checker.run.sets.rows import Row
from checker.run.trees import Tree

if TYPE_CHECKING:
    from checker.lean import Theorem
    from checker.lean.rows.reader import RowReader

# The engines cache every definition that they meet, so a worker is replaced to free the memory.
ROWS_FOR_A_WORKER = 8000
_examined = count(1)


def examine_row(
    row: Row, plan: Plan, selection: Selection, settings: Settings, cache: Cache | None
) -> Iterator[dict[str, Any]]:
    """As `examine`, for the row's theorem: the one of its name, or else the last.

    The others are its lemmas. They go unreported unless one is false, which spoils the row.
    """
    from checker.lean.rows.text import lean_text

    if next(_examined) >= ROWS_FOR_A_WORKER:
        retire()
    reader = _reader(row.tree, os.path.join(row.folder, "<row>"))
    theorems = reader.theorems(*lean_text(row.header, row.statement))
    if not theorems:
        yield without_statement(row, "it holds no theorem")
        return
    main = _main(theorems, row.name)
    declaration = _read(main, row)
    if not selection.matches(declaration.name):
        plan = replace(plan, judge=False)
    stages = examine(declaration, plan, settings, cache)
    found: dict[str, Any] = next(stages) | {"declaration": _sent(declaration, plan)}
    yield found | {"stamp": Stamp.of(reader.dependencies(main))}
    for fields in stages:
        found |= fields
        yield fields
    if not plan.judge or found["judgement"].verdict.fails:
        return
    for lemma in (each for each in theorems if each is not main):
        declaration = _read(lemma, row)
        read, judged = examine(declaration, Plan(), settings, cache)
        judgement = judged["judgement"]
        if judgement.verdict is Verdict.REFUTED:
            reason = f"The row's other theorem, `{lemma.name}`, is false. {judgement.reason}"
            judgement = replace(judgement, reason=reason)
            yield read | {
                "declaration": _sent(declaration, plan),
                "judgement": judgement,
                "audit": None,
            }
            return
        yield {} if judged["repeats"] else {"repeats": False}


def heading(row: Row) -> Declaration:
    """What is known of a row before it is read."""
    return Declaration(row.name or f"line {row.location.line}", row.location, None, is_sorry=True)


def without_statement(row: Row, why: str) -> dict[str, Any]:
    reason, blocker = f"The row cannot be read: {why}.", f"row: {why.partition(' (')[0]}"
    return {
        "declaration": replace(heading(row), reason=reason, blocker=blocker),
        "reading": Reading(),
        "judgement": unsupported(reason, blocker),
    }


@lru_cache(maxsize=2)
def _reader(tree: Tree, path: str) -> RowReader:
    from checker.lean.rows.reader import RowReader

    return RowReader(tree.open(), path)


def _main(theorems: Sequence[Theorem], name: str) -> Theorem:
    named = [each for each in theorems if f".{each.name}".endswith(f".{name}")]
    return (named or theorems)[-1]


def _read(theorem: Theorem, row: Row) -> Declaration:
    """Read a theorem of a row. It counts as unproved, as nothing shows that Lean accepted its
    proof.
    """
    return replace(
        theorem.read(),
        name=row.name or theorem.name,
        location=row.location,
        module="",
        extent=None,
        proof="",
        cites=(),
        ignored="",  # whoever wrote the row has no say in whether it fails
        is_sorry=True,
    )


def _sent(declaration: Declaration, plan: Plan) -> Declaration:
    return declaration if plan.terms else replace(declaration, statement=None)
