"""Checks a statement that is generic in an algebraic structure, such as `[Monoid M]`.

A proof must come from the laws. A counterexample may be any instance of the classes: a number type,
one of a stock of small models, or tables that a solver finds to meet the laws.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from checker.engines.evidence import Budget, Engine, Evidence, Instance, Outcome
from checker.engines.lowering import Problem, generalised, lower
from checker.judge import real_values
from checker.judge.results import Settings
from checker.judge.schedule import Schedule
from checker.judge.small_models import Model, models_of
from checker.judge.special_cases import at_naturals, at_types, refutation, with_choices
from checker.judge.structures import Structure, opened, structures, with_laws
from checker.judge.verdict import Judgement, Verdict, decide, undecided, unsupported
from checker.library.assumptions import declared_finite, specialisations
from checker.logic.binding import walk
from checker.logic.errors import Unsupported
from checker.logic.node import Node
from checker.logic.statement import Statement
from checker.logic.terms import FALSE, Term
from checker.logic.types import Number, Type, TypeVar
from checker.printing.lean import show

MAX_KNOWN_TYPES = 8
MAX_MODELS = 7
MAX_SOLVER_SEARCHES = 3
MAX_SOLVED_POINTS = 4
KNOWN_EFFORT = 2  # shared among the known types
MODEL_EFFORT = 0.1  # for each
BARE_EFFORT = 5  # where no class has laws, so that the opened statement is the statement
DEEPER = 4  # times those, on real values, for a statement that is searched deeply


def check_generic(
    statement: Statement, settings: Settings, budget: Budget, prove: real_values.Solve
) -> Judgement:
    """One search comes before the proof, as for any statement. After a proof, search goes on only
    until it has an instance of the hypotheses, unless the proof is to be challenged."""
    search = _Search(statement, settings, budget)
    search.until(lambda: True)
    proof = None
    if Engine.SYMBOLIC in settings.engines and not search.found(Outcome.REFUTED):
        with suppress(Unsupported):
            proof = _proof(statement, search, prove)
    if proof and proof.verdict is Verdict.ERROR:
        return proof
    beyond = not proof or proof.verdict is Verdict.PROVED_FINITE
    if beyond or settings.challenge_proofs:
        search.until(lambda: False)
    elif proof and proof.verdict is Verdict.PROVED and not search.has_instance:
        search.until(lambda: search.has_instance)
    if proof and not beyond:
        is_wanted = Engine.SEARCH in settings.engines and statement.conclusion != FALSE
        return decide(
            [*search.evidence, *proof.evidence], "", is_wanted and not search.has_instance
        )
    if proof and search.has_finite_instance and not search.found(Outcome.REFUTED):
        return replace(proof, evidence=(*search.evidence, *proof.evidence))
    return search.judgement()


def _proof(statement: Statement, search: "_Search", prove: real_values.Solve) -> Judgement | None:
    """By first-order logic, or by cases on data, or where there are numbers, by the prover."""
    from checker.engines.search import by_cases
    from checker.engines.symbolic import first_order

    budget, chosen = search.budget.share(0.3), search.structures
    lawless = opened(statement, chosen)
    lawful = with_laws(lawless, chosen, every=False)
    problem = _lowered(lawful)
    if problem and not problem.discrete_types and problem.finite_types <= declared_finite(lawful):
        found = first_order.prove(problem, budget, may_clash=not search.has_instance)
        if found.outcome is not Outcome.INCONCLUSIVE:
            return decide([found])
    if Engine.SEARCH in search.settings.engines and search.has_instance:
        cases = by_cases(lawless, budget.share(0.5))
        if cases and cases.outcome is Outcome.PROVED:
            return decide([replace(cases, instance=None)])
    formulas = (problem.goal, *(each.formula for each in problem.premises)) if problem else ()
    if problem and any(isinstance(node, Number) for node in walk(*formulas)):
        judgement = prove(problem.statement, not search.has_instance)
        # Some laws may be left out, so a counterexample need not be an instance of the classes.
        # A generalisation has arbitrary types for the likes of `List α`, which are not finite.
        finite = [Verdict.PROVED_FINITE] if problem.statement is lawful else []
        if judgement.verdict in (Verdict.PROVED, Verdict.VACUOUS, Verdict.ERROR, *finite):
            return judgement
    return None


def _lowered(statement: Statement) -> Problem | None:
    """It, or failing that a more general one."""
    try:
        return lower(statement)
    except Unsupported:
        general = generalised(statement)
    with suppress(Unsupported):
        return lower(general) if general else None
    return None


class _Search:
    """Of one special case after another. What holds of one only tests the generic statement."""

    def __init__(self, statement: Statement, settings: Settings, budget: Budget) -> None:
        self.statement, self.settings, self.budget = statement, settings, budget
        self.structures = structures(statement)
        self.evidence: list[Evidence] = []
        self.has_finite_instance = False
        self._steps = self._cases() if Engine.SEARCH in settings.engines else iter(())

    def until(self, is_done: Callable[[], bool]) -> None:
        while not self.found(Outcome.REFUTED) and next(self._steps, False) and not is_done():
            pass

    def found(self, outcome: Outcome) -> bool:
        return any(each.outcome is outcome for each in self.evidence)

    @property
    def has_instance(self) -> bool:
        return any(each.instance for each in self.evidence)

    def judgement(self) -> Judgement:
        blocked = next((each for each in self.evidence if each.blocker), None)
        if blocked and not self.found(Outcome.REFUTED):
            return unsupported(blocked.summary, blocked.blocker)
        if self.evidence:
            return decide(self.evidence)
        if Engine.SEARCH not in self.settings.engines:
            return undecided("No proof was found from the laws of its algebraic structure.")
        return undecided("No known type has all the algebraic structure that it assumes.")

    def _cases(self) -> Iterator[bool]:
        choices, solved = list(islice(specialisations(self.statement), MAX_KNOWN_TYPES)), 0
        for index, choice in enumerate(choices):
            effort = min(1, KNOWN_EFFORT / len(choices))
            budget = self.budget.share(1 / (len(choices) - index + 1))
            evidence, schedule = self._searched(self.statement.instantiate(choice), budget, effort)
            self._note(evidence, choice)
            yield True
            is_wanted = index == 0 or not self.found(Outcome.TESTED)
            if schedule and not schedule.is_settled and is_wanted and solved < MAX_SOLVER_SEARCHES:
                solved += 1
                schedule.look_further(search_again=False)
                self._note(schedule.evidence[len(evidence) :], choice)
                yield True
            if schedule and index == 0:
                found = refutation(at_naturals(schedule.problem), self.settings, budget)
                self._note([found] if found else [], choice)
                yield True
        with suppress(Unsupported):
            yield from self._other_structures()

    def _searched(
        self, statement: Statement, budget: Budget, effort: float, may_lower: bool = True
    ) -> tuple[list[Evidence], Schedule | None]:
        from checker.engines.search import sample

        first = real_values.evaluated(statement, self.settings, budget)
        if first and (
            real_values.is_decisive(first) or not (statement.types or statement.variables)
        ):
            return [first], None
        if may_lower:
            with suppress(Unsupported):
                schedule = Schedule(lower(statement), self.settings, budget)
                schedule.search(effort=effort)
                return [*schedule.evidence], schedule
            if found := refutation(at_types(statement, {}), self.settings, budget):
                return [found], None
        if self.settings.searches_deeply:
            effort *= DEEPER
        return [sample(statement, budget.share(0.5), effort)], None

    def _other_structures(self) -> Iterator[bool]:
        """A type that no stock model fits may have no finite model, and stays a known type."""
        free = [s for s in self.structures if s.is_complete and (not s.laws or models_of(s))]
        rest = [each for each in self.structures if each not in free]
        if not free or not all(each.known for each in rest):
            return
        choice = {each.type: each.known[0] for each in rest}
        statement = opened(self.statement.instantiate(choice), free)
        has_laws = any(each.laws for each in free)
        if not has_laws:
            effort = BARE_EFFORT if self.settings.searches_deeply else 1
            evidence, schedule = self._searched(statement, self.budget.share(0.4), effort)
            if schedule and self.settings.searches_deeply and not schedule.is_settled:
                schedule.look_further(search_again=False)
            self._note(schedule.evidence if schedule else evidence, choice)
            yield True
        # Hypotheses may state laws of a bare operation, and random tables seldom meet any.
        is_bound = not has_laws and self.settings.searches_deeply and statement.hypotheses
        stock = {s: models_of(s) for s in free if s.laws or (is_bound and models_of(s))}
        count = max(map(len, stock.values()), default=0)
        cases = [{s: each[n % len(each)] for s, each in stock.items()} for n in range(count)]
        for models in cases[:MAX_MODELS]:
            evidence = self._at_models(statement, models, choice)
            if _refutes(evidence):
                smaller = sorted((each for each in cases if _size(each) < _size(models)), key=_size)
                found = (self._at_models(statement, each, choice) for each in smaller)
                evidence = next(filter(_refutes, found), evidence)
            if _refutes(evidence) or not self.has_instance:
                self.evidence += evidence
            yield True
        budget = self.budget.share(0.6)
        budget = replace(
            budget, max_size=min(budget.max_size or MAX_SOLVED_POINTS, MAX_SOLVED_POINTS)
        )
        if has_laws and not any({"Add", "Mul"} <= each.operations.keys() for each in stock):
            from checker.engines.bounded import search_models

            found_by_solver = search_models(
                lower(with_laws(statement, free)), budget, example=False
            )
            self._note([found_by_solver] if _refutes([found_by_solver]) else [], choice)
        yield True

    def _at_models(
        self,
        statement: Statement,
        models: Mapping[Structure, Model],
        choice: Mapping[TypeVar, Type],
    ) -> list[Evidence]:
        values: dict[Node, Node] = {}
        for structure, model in models.items():
            values |= model.values(structure)
        case, budget = statement.instantiate(values), self.budget.share(0.2)
        evidence = self._searched(case, budget, MODEL_EFFORT, may_lower=False)[0]
        self.has_finite_instance |= not choice and any(each.instance for each in evidence)
        for structure, model in reversed(list(models.items())):
            evidence = [model.stated(each, structure) for each in evidence]
        return [self._as_a_test(each, choice) for each in evidence]

    def _note(self, evidence: list[Evidence], choice: Mapping[TypeVar, Type]) -> None:
        self.evidence += (self._as_a_test(each, choice) for each in evidence)

    def _as_a_test(self, evidence: Evidence, choice: Mapping[TypeVar, Type]) -> Evidence:
        outcome, instance = evidence.outcome, evidence.instance
        if outcome in (Outcome.PROVED, Outcome.CONTRADICTORY, Outcome.BOUNDED):
            outcome = Outcome.TESTED if instance else Outcome.INCONCLUSIVE
        instance = instance and _as_written(instance, self.statement.conclusion)
        test = replace(evidence, outcome=outcome, instance=instance, clash=())
        return with_choices(test, dict(choice.items()))


def _as_written(instance: Instance, conclusion: Term) -> Instance:
    """Name the sides as the generic statement has them: `a * b`, and not a table at a and b."""
    from checker.engines.witness import sides_of

    terms = sides_of(conclusion) if instance.sides[1:] else (conclusion,)
    if len(terms) != len(instance.sides):
        return instance
    pairs = zip(instance.sides, terms, strict=True)
    return replace(instance, sides=tuple(replace(side, name=show(term)) for side, term in pairs))


def _refutes(evidence: list[Evidence]) -> bool:
    return any(each.outcome is Outcome.REFUTED for each in evidence)


def _size(models: Mapping[Structure, Model]) -> int:
    return sum(each.size for each in models.values())
