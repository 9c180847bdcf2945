"""Quick questions about the facts of the branch in hand, answered by linear arithmetic."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from checker.engines.smt.solver import Status
from checker.engines.symbolic.facts import denial
from checker.engines.symbolic.normal.forms import FALSE, TRUE, Formula
from checker.engines.symbolic.normal.formulas import negation
from checker.engines.symbolic.solver.instantiate import GroundFacts
from checker.engines.symbolic.solver.session import LINEAR, SolverSession
from checker.engines.symbolic.solver.writer import Writer
from checker.engines.symbolic.work import current, spend

# Retracting facts after a hard question can take z3 minutes, so then it is started afresh.
HARD_QUESTION = 400  # in fuel


class _Loaded:
    """A solver that holds the first `count` facts."""

    def __init__(self, session: SolverSession) -> None:
        self.assertions = session.open(LINEAR)
        self.writer = Writer(linear=True, integers=True)
        self.count = 0
        self.marks: list[tuple[int, int]] = []  # the counts of facts and of texts at each push
        self.is_worn = False

    def load(self, facts: dict[Formula, Any], count: int) -> None:
        if self.count < count:
            for formula in islice(facts, self.count, count):
                self.writer.add(formula)
            self.assertions.add(self.writer.script.take())
            self.count = count

    def push(self) -> None:
        self.marks.append((self.count, len(self.writer.texts)))
        self.assertions.push()

    def pop(self) -> None:
        self.count, texts = self.marks.pop()
        _truncate(self.writer.texts, texts)
        self.assertions.pop()


class LinearOracle(GroundFacts):
    def __init__(self, session: SolverSession) -> None:
        super().__init__(congruence=False)
        self.session = session
        self._loaded: _Loaded | None = None
        self._scopes: list[int] = []  # the count of facts as each began
        self._answers: dict[object, None] = {}

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Whatever is assumed inside is forgotten at the end."""
        sizes = [(table, len(table)) for table in (*self.tables(), self._answers)]
        self._scopes.append(len(self.facts))
        try:
            yield
        finally:
            self._scopes.pop()
            for table, size in sizes:
                _truncate(table, size)
            if self._loaded and len(self._loaded.marks) > len(self._scopes):
                if self._loaded.is_worn or not self._scopes:
                    self._loaded = None
                else:
                    self._loaded.pop()

    def is_refuted(self) -> bool:
        if self._loaded is None:
            spend(60 + len(self.facts))
        loaded = self._loaded = self._loaded or _Loaded(self.session)
        for count in self._scopes[len(loaded.marks) :]:
            loaded.load(self.facts, count)
            loaded.push()
        loaded.load(self.facts, len(self.facts))
        fuel = current().fuel
        try:
            return self.session.run(loaded.assertions, LINEAR) is Status.UNSAT
        finally:
            loaded.is_worn |= fuel - current().fuel > HARD_QUESTION

    def entails(self, claim: Formula) -> bool:
        """Variables that no fact mentions are arbitrary, so a claim may have generic ones."""
        if claim is TRUE or claim in self.facts or claim in self._answers:
            return True
        doubt = claim, len(self.facts)
        if claim is FALSE or negation(claim) in self.facts or doubt in self._answers:
            return False
        with self.scope():
            self.assume(denial(negation(claim)))
            follows = self.is_refuted()
        self._answers[claim if follows else doubt] = None
        return follows


def _truncate(table: dict[Any, Any], size: int) -> None:
    while len(table) > size:
        table.popitem()
