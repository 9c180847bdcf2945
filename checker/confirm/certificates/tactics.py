"""Chooses the tactic that computes with a statement's constants, and the Lean that defines it."""

import re
from functools import cache
from pathlib import Path

from checker.confirm.certificates.context import Context
from checker.confirm.names import lean_name
from checker.logic.binding import walk
from checker.logic.definitions import Definition
from checker.logic.frozen import frozen
from checker.logic.names import as_written
from checker.logic.statement import Statement, definition_roots, is_unread, project_definitions
from checker.logic.terms import Call, Term
from checker.logic.types import ENNREAL, Named
from checker.printing.shapes import is_made_up

MAX_UNFOLDED = 24

_TACTICS = {"Core": "evaluate", "Numbers": "calculate", "Extended": "weigh", "Measures": "weigh"}
_MEASURES = re.compile(r"MeasureTheory\.|ProbabilityTheory\.")
_WITH_EXTENDED = re.compile(r"PMF\b|ENNReal\.")


@frozen
class Tactic:
    """The tactic that closes the goals which remain once the variables have values."""

    name: str
    unfolded: tuple[str, ...]  # the project's definitions that it is to unfold
    lemmas: tuple[str, ...]  # the Lean source that defines it

    @classmethod
    def of(cls, statement: Statement, context: Context) -> "Tactic":
        reached = project_definitions(*statement.roots)
        inner = (root for each in reached for root in definition_roots(each))
        nodes = list(walk(*statement.roots, *inner))
        constants = {node.definition.name for node in nodes if isinstance(node, Call | Named)}
        types = {node.type for node in nodes if isinstance(node, Term)}
        files = ["Core"]
        if context.has_tactics:
            files.append("Numbers")
            has_measures = any(map(_MEASURES.match, constants))
            if has_measures or ENNREAL in types or any(map(_WITH_EXTENDED.match, constants)):
                files.append("Extended")
            if has_measures and context.has_posteriors:
                files.append("Measures")
        names = (
            as_written(each.name)
            for each in reached
            if isinstance(each, Definition) and not (is_unread(each) or is_made_up(each))
        )
        unfolded = tuple(map(lean_name, dict.fromkeys(names)))[:MAX_UNFOLDED]
        return cls(_TACTICS[files[-1]], unfolded, tuple(map(_source, files)))

    def __str__(self) -> str:
        return self._unfolding(self.name)

    @property
    def contradiction(self) -> str:
        return self._unfolding("contradict")

    def _unfolding(self, tactic: str) -> str:
        return f"{tactic} [{', '.join(self.unfolded)}]" if self.unfolded else tactic


@cache
def _source(name: str) -> str:
    return Path(__file__).with_name(f"{name}.lean").read_text("utf-8").strip()
