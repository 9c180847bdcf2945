"""Checks a statement that is generic in an algebraic structure, such as `[Monoid M]`.

A proof must come from the laws. A counterexample may be any instance of the classes: a number type,
one of a stock of small models, or tables that search or a solver finds to meet the laws.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Protocol

from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.judge.results import Settings
from checker.judge.small_models import Model, models_of
from checker.judge.special_cases import with_choices
from checker.judge.structures import Structure, opened, structures, with_laws
from checker.judge.verdict import Judgement, Verdict, decide, undecided
from checker.library.assumptions import specialisations
from checker.logic import build
from checker.logic.binding import substitute
from checker.logic.errors import Unsupported
from checker.logic.node import Node
from checker.logic.statement import Statement
from checker.logic.types import Type, TypeVar

MAX_KNOWN_TYPES = 8
MAX_MODELS = 7
MAX_SOLVER_SEARCHES = 3
KNOWN_EFFORT = 2  # shared among the known types
MODEL_EFFORT = 0.1  # for each


@dataclass(frozen=True)
class Glance:
    """Asks for search alone, and says how much."""

    effort: float
    is_wide: bool = False  # a solver searches too, and ℕ is tried for the other types


class Check(Protocol):
    """Gives its verdict to a statement that has no algebraic structure."""

    def __call__(
        self,
        statement: Statement,
        settings: Settings,
        budget: Budget,
        *,
        glance: Glance | None = None,
    ) -> Judgement: ...


def check_generic(
    statement: Statement, settings: Settings, budget: Budget, check: Check
) -> Judgement:
    return _Generic(statement, settings, budget, check).judgement()


class _Generic:
    def __init__(self, statement: Statement, settings: Settings, budget: Budget, check: Check):
        self.statement, self.settings, self.budget, self.check = statement, settings, budget, check
        self.structures = structures(statement)
        self.evidence: list[Evidence] = []
        self.declined: Judgement | None = None

    def judgement(self) -> Judgement:
        """One search comes before the proof, as it does for any statement."""
        searches = self._searches() if Engine.SEARCH in self.settings.engines else iter(())
        next(searches, None)
        proof = None if self._found(Outcome.REFUTED) else self._proof()
        is_settled = proof and proof.verdict is not Verdict.PROVED_FINITE
        if not is_settled or self.settings.challenge_proofs:
            any(
                self._found(Outcome.REFUTED)
                for _ in ([] if self._found(Outcome.REFUTED) else searches)
            )
        if proof and is_settled:
            is_bare = proof.verdict.is_proof and not any(each.instance for each in self.evidence)
            is_bare &= Engine.SEARCH in self.settings.engines
            return (
                proof
                if proof.verdict is Verdict.ERROR
                else decide([*self.evidence, *proof.evidence], "", is_bare)
            )
        if proof and not self._found(Outcome.REFUTED) and self.has_finite_instance:
            return replace(proof, evidence=(*self.evidence, *proof.evidence))
        if self.evidence:
            return decide(self.evidence)
        if Engine.SEARCH not in self.settings.engines:
            return undecided("No proof was found from the laws of its algebraic structure.")
        return self.declined or undecided(
            "No known type has all the algebraic structure that it assumes."
        )

    has_finite_instance = False

    def _found(self, outcome: Outcome) -> bool:
        return any(each.outcome is outcome for each in self.evidence)

    def _proof(self) -> Judgement | None:
        if Engine.SYMBOLIC not in self.settings.engines:
            return None
        try:
            statement = with_laws(
                opened(self.statement, self.structures), self.structures, every=False
            )
        except Unsupported:
            return None
        settings = replace(self.settings, engines=(Engine.SYMBOLIC,), challenge_proofs=False)
        found = self.check(statement, settings, self.budget.share(0.3))
        return found if found.verdict.is_proof or found.verdict.fails else None

    def _searches(self) -> Iterator[None]:
        """Pauses after each."""
        choices = list(islice(specialisations(self.statement), MAX_KNOWN_TYPES))
        wide = 0
        for index, choice in enumerate(choices):
            is_wide = wide < MAX_SOLVER_SEARCHES and (index == 0 or not self._found(Outcome.TESTED))
            wide += is_wide
            glance = Glance(min(1, KNOWN_EFFORT / len(choices)), is_wide)
            share = self.budget.share(1 / (len(choices) - index + 1))
            self._note(
                self.check(self.statement.instantiate(choice), self.settings, share, glance=glance),
                choice,
            )
            yield
        with suppress(Unsupported):
            yield from self._other_structures()

    def _other_structures(self) -> Iterator[None]:
        """A type for which the stock has no model may have no finite one, and stays a known type."""
        free = [
            each
            for each in self.structures
            if each.is_complete and (models_of(each) or not each.laws)
        ]
        rest = [each for each in self.structures if each not in free]
        if not free or not all(each.known for each in rest):
            return
        choice = {each.type: each.known[0] for each in rest}
        statement = opened(self.statement.instantiate(choice), free)
        stocked = [each for each in free if each.laws]
        for index in range(min(MAX_MODELS, max((len(models_of(s)) for s in stocked), default=0))):
            models = {each: models_of(each)[index % len(models_of(each))] for each in stocked}
            self._at_models(statement, models, choice)
            yield
        glance = Glance(MODEL_EFFORT if stocked else 1, is_wide=True)
        self._note(
            self.check(
                with_laws(statement, free), self.settings, self.budget.share(0.6), glance=glance
            ),
            choice,
        )
        yield

    def _at_models(
        self,
        statement: Statement,
        models: Mapping[Structure, Model],
        choice: Mapping[TypeVar, Type],
    ) -> None:
        values: dict[Node, Node] = {}
        for structure, model in models.items():
            values |= model.values(structure)
        share, glance = self.budget.share(0.2), Glance(MODEL_EFFORT)
        found = self.check(statement.instantiate(values), self.settings, share, glance=glance)
        self.has_finite_instance |= not choice and any(each.instance for each in found.evidence)
        if found.verdict is Verdict.REFUTED:
            laws = substitute(build.conjunction(law for s in models for law in s.laws), values)
            checked = self.check(Statement((), laws), self.settings, self.budget, glance=Glance(1))
            if checked.verdict is not Verdict.PROVED:
                return
        elif self._found(Outcome.TESTED):
            return
        shown = tuple(
            each for structure, model in models.items() for each in model.shown(structure)
        )
        evidence = (
            replace(
                each, instance=replace(each.instance, variables=shown + each.instance.variables)
            )
            if each.instance
            else each
            for each in found.evidence
        )
        types = {structure.type: model.type for structure, model in models.items()}
        self._note(replace(found, evidence=tuple(evidence)), {**choice, **types})

    def _note(self, found: Judgement, choice: Mapping[TypeVar, Type]) -> None:
        """What was shown of a special case only tests the generic statement."""
        if found.verdict is Verdict.UNSUPPORTED:
            self.declined = self.declined or found
        for each in found.evidence:
            outcome = each.outcome
            if outcome in (Outcome.PROVED, Outcome.CONTRADICTORY, Outcome.BOUNDED):
                outcome = Outcome.TESTED if each.instance else Outcome.INCONCLUSIVE
            self.evidence.append(
                with_choices(replace(each, outcome=outcome, clash=()), dict(choice.items()))
            )
