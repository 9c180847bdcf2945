"""Searches a generic statement at one instance of its classes after another.

First come the types that are known to be instances, such as ℤ for `[Ring R]`. Then come random
tables if the operations have no laws, the small models of `stock`, and last tables that z3 finds. A
counterexample at any instance refutes the statement. A proof at one only counts as a test.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product

from checker.engines import rounds
from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.lowering import lower
from checker.engines.rounds import Round
from checker.judge import real_values
from checker.judge.algebraic.small_models import Fit, models_of
from checker.judge.coordinates import has_coordinates
from checker.judge.schedule import Schedule
from checker.judge.settings import Settings
from checker.judge.special_cases import as_a_test, at_naturals, at_types, refutation
from checker.judge.structures import Structure, opened, structures, with_laws, without_classes
from checker.judge.verdict import Judgement, Verdict, decide, undecided, unsupported
from checker.library.assumptions import specialisations
from checker.logic.binding import walk
from checker.logic.errors import Unsupported
from checker.logic.statement import Statement
from checker.logic.terms import Lit
from checker.logic.types import NAT, Type, TypeVar

MAX_MODELS = 7  # that get a thorough search; the rest get a light one
MAX_MIXED = 5  # models of one type that are tried beside each of another
MAX_NUMERALS = 6
LIGHT_WORK = 60_000
MAX_SOLVER_SEARCHES = 3
MAX_SOLVED_POINTS = 4


class InstanceSearch:
    """A search that can be paused, so that a proof can be tried between its steps."""

    def __init__(self, statement: Statement, settings: Settings, budget: Budget) -> None:
        self.statement, self.settings, self.budget = statement, settings, budget
        self.is_deep = budget.round is not Round.FIRST
        self.structures = structures(statement)
        self.evidence: list[Evidence] = []
        self.has_finite_instance = False
        self.has_models = False
        self.held_in: list[Sequence[Fit]] = []
        self._steps = self._cases() if Engine.SEARCH in settings.engines else iter(())

    def until(self, is_done: Callable[[], bool]) -> None:
        """Take steps until `is_done`, until a counterexample is found, or until none is left."""
        while not self.found(Outcome.REFUTED) and next(self._steps, False) and not is_done():
            pass

    def found(self, outcome: Outcome) -> bool:
        return any(each.outcome is outcome for each in self.evidence)

    @property
    def has_instance(self) -> bool:
        return any(each.instance for each in self.evidence)

    def judgement(self) -> Judgement:
        blocked = next((each for each in self.evidence if each.blocker), None)
        if blocked and not (self.held_in or self.found(Outcome.REFUTED)):
            return unsupported(blocked.summary, blocked.blocker)
        if self.has_instance or (self.evidence and not self.has_models):
            found = decide(self.evidence)
            if found.verdict is Verdict.TESTED and self.held_in[1:]:
                largest = max(fit.model.size for each in self.held_in for fit in each)
                models = f"{len(self.held_in)} small models, of up to {largest} points"
                return replace(found, reason=f"{found.reason} It held in {models}.")
            return found
        if self.has_models:
            reason = "No instance was found, in a known type or a small model."
            return replace(undecided(reason), evidence=tuple(self.evidence))
        if Engine.SEARCH not in self.settings.engines:
            return undecided("No proof was found from the laws of its algebraic structure.")
        return undecided("No known type has all the algebraic structure that it assumes.")

    def _cases(self) -> Iterator[bool]:
        """Do the search, and yield after each step."""
        most, solved = rounds.KNOWN_TYPES[self.budget.round], 0
        choices = list(islice(specialisations(self.statement), most))
        for index, choice in enumerate(choices):
            effort = min(1, rounds.KNOWN_DRAWS[self.budget.round] / len(choices))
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
        try:
            yield from self._other_structures()
        except Unsupported as error:
            if not self.evidence and not self.has_models:
                outcome = Outcome.INCONCLUSIVE
                self.evidence.append(
                    Evidence(Engine.SEARCH, outcome, error.reason, blocker=error.blocker)
                )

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
                schedule = Schedule(lower(statement, round=budget.round), self.settings, budget)
                schedule.search(effort=effort)
                return [*schedule.evidence], schedule
            if found := refutation(at_types(statement, {}), self.settings, budget):
                return [found], None
        most = 2 * real_values.sampling_effort(self.statement, budget)
        effort = min(effort * rounds.ON_REAL_VALUES[budget.round], most)
        return [sample(statement, budget.share(0.5), effort)], None

    def _other_structures(self) -> Iterator[bool]:
        """Search tables and small models. A type that no stock model fits stays at a known type.

        Such a type may have no finite model at all, as with an ordered field.
        """
        free = [s for s in self.structures if s.is_complete and (not s.laws or models_of(s))]
        rest = [each for each in self.structures if each not in free]
        if not free or not all(each.known for each in rest):
            return
        choice = {each.type: each.known[0] for each in rest}
        statement = opened(self.statement.instantiate(choice), free)
        has_laws = any(each.laws for each in free)
        if not has_laws:
            effort = rounds.BARE_DRAWS[self.budget.round]
            evidence, schedule = self._searched(statement, self.budget.share(0.4), effort)
            if schedule and not schedule.is_settled:
                schedule.look_further(search_again=False)
            self._note(schedule.evidence if schedule else evidence, choice)
            yield True
        # Hypotheses may state laws of a bare operation, and random tables seldom meet any.
        is_constrained = not has_laws and self.is_deep and statement.hypotheses
        stock = [s for s in free if s.laws or (is_constrained and models_of(s))]
        cases = _cases_of([models_of(each, self._sizes()) for each in stock])
        self.has_models = bool(cases)
        for index, fits in enumerate(cases):
            if index >= rounds.SMALL_MODELS[self.budget.round] * (1 if self.has_instance else 2):
                break
            evidence = self._at_models(statement, fits, choice, index < MAX_MODELS)
            if _refutes(evidence):
                smaller = sorted((c for c in cases[index:] if _size(c) < _size(fits)), key=_size)
                found = (self._at_models(statement, each, choice, False) for each in smaller)
                evidence = next(filter(_refutes, found), evidence)
            self.evidence += filter(self._is_news, evidence)
            if any(each.outcome is Outcome.TESTED for each in evidence):
                self.held_in.append(fits)
            yield True
        budget = self.budget.share(0.6)
        budget = replace(
            budget, max_size=min(budget.max_size or MAX_SOLVED_POINTS, MAX_SOLVED_POINTS)
        )
        is_ring = any({"Add", "Mul"} <= each.operations.keys() for each in stock)
        is_open = has_laws and not is_ring and not all(map(_is_plain_group, stock))
        if is_open and rounds.MODELS[budget.round]:
            from checker.engines.bounded import search_models

            found_by_solver = search_models(
                lower(with_laws(statement, free)), budget, example=False
            )
            self._note([found_by_solver] if _refutes([found_by_solver]) else [], choice)
        yield True

    def _is_news(self, found: Evidence) -> bool:
        """Whether to keep evidence from a model: any refutation, and otherwise the first of its
        kind.
        """
        if found.outcome is Outcome.REFUTED:
            return True
        if found.instance:
            return not self.has_instance
        kinds = (each.blocker for each in self.evidence if each.outcome is Outcome.INCONCLUSIVE)
        return not self.has_instance and found.blocker not in kinds

    def _sizes(self) -> tuple[int, ...]:
        """The numerals in the hypotheses. `Nat.card G = 20` is met only by a model of that size."""
        nodes = walk(*(each.prop for each in self.statement.hypotheses))
        numerals = (each.value for each in nodes if isinstance(each, Lit) and each.type == NAT)
        return tuple(map(int, islice(numerals, MAX_NUMERALS)))

    def _at_models(
        self,
        statement: Statement,
        fits: Sequence[Fit],
        choice: Mapping[TypeVar, Type],
        is_thorough: bool,
    ) -> list[Evidence]:
        from checker.engines.search import sample

        values = {var: value for each in fits for var, value in each.values.items()}
        case, budget = statement.instantiate(values), self.budget.share(0.2)
        residues = {each.structure.type: each.residues for each in fits if each.residues}
        if len(residues) == len(fits) and has_coordinates(statement):
            # The evaluator has its own code for polynomials and matrices over `ZMod n`.
            general = without_classes(self.statement, [each.structure for each in fits])
            case = general.instantiate({**choice, **residues})
        if budget.cuts_short() or _is_excluded(case):
            return []
        effort = rounds.MODEL_SAMPLES[budget.round]
        if is_thorough and self.is_deep:
            evidence = self._searched(case, budget, effort, may_lower=False)[0]
        else:
            first = real_values.evaluated(case, self.settings, budget, LIGHT_WORK)
            is_settled = first and real_values.is_decisive(first)
            evidence = [first if first and is_settled else sample(case, budget, effort)]
        self.has_finite_instance |= not choice and any(each.instance for each in evidence)
        for fit in reversed(fits):
            evidence = list(map(fit.stated, evidence))
        return [as_a_test(each, self.statement.conclusion, choice) for each in evidence]

    def _note(self, evidence: list[Evidence], choice: Mapping[TypeVar, Type]) -> None:
        self.evidence += (as_a_test(each, self.statement.conclusion, choice) for each in evidence)


def _cases_of(stocks: Sequence[Sequence[Fit]]) -> list[tuple[Fit, ...]]:
    """Choices of a model for each type: first with all types alike, and then some mixed."""
    count = max(map(len, stocks), default=0)
    same = [tuple(each[n % len(each)] for each in stocks) for n in range(count)]
    mixed = islice(product(*(each[:MAX_MIXED] for each in stocks)), MAX_MIXED**2 if stocks else 0)
    return list(dict.fromkeys([*same[:MAX_MODELS], *mixed, *same]))


def _is_plain_group(structure: Structure) -> bool:
    """Whether it is only a group. The stock has every small one, so z3 would find no other."""
    return len(structure.operations) == 3 and not {"Group", "AddGroup"}.isdisjoint(
        structure.classes
    )


def _is_excluded(case: Statement) -> bool:
    """Whether a hypothesis about the model alone, such as its size, fails."""
    from checker.engines.evaluate.limits import Exhausted, Undecided
    from checker.engines.evaluate.machine import Machine

    machine = Machine()
    machine.meter.allow(LIGHT_WORK)
    for each in case.hypotheses:
        with suppress(Undecided, Exhausted, RecursionError):
            if not each.prop.free and not machine.value(each.prop):
                return True
    return False


def _refutes(evidence: list[Evidence]) -> bool:
    return any(each.outcome is Outcome.REFUTED for each in evidence)


def _size(fits: Sequence[Fit]) -> int:
    return sum(each.model.size for each in fits)
