"""Checks a statement that is generic in an algebraic structure, such as `[Monoid M]`.

A proof must come from the laws. A counterexample may be any instance of the classes: a number type,
one of a stock of small models, or tables that a solver finds to meet the laws.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product

from checker.engines import rounds
from checker.engines.evidence import Budget, Engine, Evidence, Instance, Outcome
from checker.engines.lowering import Problem, generalised, lower
from checker.engines.rounds import Round
from checker.judge import real_values
from checker.judge.coordinates import has_coordinates
from checker.judge.ordered_fields import at_reals
from checker.judge.schedule import Schedule
from checker.judge.settings import Settings
from checker.judge.small_models import Fit, models_of
from checker.judge.special_cases import at_naturals, at_types, refutation, with_choices
from checker.judge.structures import Structure, opened, structures, with_laws, without_classes
from checker.judge.verdict import Judgement, Verdict, decide, undecided, unsupported
from checker.library.assumptions import declared_finite, specialisations
from checker.logic.binding import walk
from checker.logic.errors import Unsupported
from checker.logic.statement import Statement
from checker.logic.terms import FALSE, Lit, Term
from checker.logic.types import NAT, Number, Type, TypeVar
from checker.printing.lean import show

MAX_MODELS = 7  # the rest are tried lightly
MAX_MIXED = 5  # models of one type that are tried beside each of another
MAX_NUMERALS = 6
LIGHT_WORK = 60_000
MAX_SOLVER_SEARCHES = 3
MAX_SOLVED_POINTS = 4


def check_generic(
    statement: Statement, settings: Settings, budget: Budget, prove: real_values.Solve
) -> Judgement:
    """One search comes before the proof, as for any statement. After a proof, search goes on only
    until it has an instance of the hypotheses, unless the proof is to be challenged."""
    search = _Search(statement, settings, budget)
    search.until(lambda: True)
    proof = None
    is_over_reals = False
    if Engine.SYMBOLIC in settings.engines and not search.found(Outcome.REFUTED):
        proof = _proof_over_reals(statement, search, prove)
        is_over_reals = proof is not None
        with suppress(Unsupported):
            proof = proof or _proof(statement, search, prove)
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
    is_met = search.has_instance if is_over_reals else search.has_finite_instance
    if proof and is_met and not search.found(Outcome.REFUTED):
        return replace(proof, evidence=(*search.evidence, *proof.evidence))
    return search.judgement()


def _proof_over_reals(
    statement: Statement, search: "_Search", prove: real_values.Solve
) -> Judgement | None:
    special = at_reals(statement, search.structures)
    found = special and prove(special, not search.has_instance)
    decisive = (Verdict.PROVED, Verdict.PROVED_FINITE, Verdict.VACUOUS, Verdict.ERROR)
    return found if found and found.verdict in decisive else None


def _proof(statement: Statement, search: "_Search", prove: real_values.Solve) -> Judgement | None:
    """By first-order logic, or by cases on data, or where there are numbers, by the prover."""
    from checker.engines.search import by_cases
    from checker.engines.symbolic import first_order

    budget, chosen = search.budget.share(0.3), search.structures
    lawless = opened(statement, chosen)
    lawful = with_laws(lawless, chosen, every=False)
    problem = _lowered(lawful, budget)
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


def _lowered(statement: Statement, budget: Budget) -> Problem | None:
    """It, or failing that a more general one."""
    try:
        return lower(statement, round=budget.round)
    except Unsupported:
        general = generalised(statement, budget.round)
    with suppress(Unsupported):
        return lower(general, round=budget.round) if general else None
    return None


class _Search:
    """Of one special case after another. What holds of one only tests the generic statement."""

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
        """A type that no stock model fits may have no finite model, and stays a known type."""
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
        is_bound = not has_laws and self.is_deep and statement.hypotheses
        stock = [s for s in free if s.laws or (is_bound and models_of(s))]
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
        """Of what the models show, one of each kind is kept."""
        if found.outcome is Outcome.REFUTED:
            return True
        if found.instance:
            return not self.has_instance
        kinds = (each.blocker for each in self.evidence if each.outcome is Outcome.INCONCLUSIVE)
        return not self.has_instance and found.blocker not in kinds

    def _sizes(self) -> tuple[int, ...]:
        """The numerals of its hypotheses, any of which may be the size that they ask for."""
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


def as_a_test(evidence: Evidence, conclusion: Term, choice: Mapping[TypeVar, Type]) -> Evidence:
    """Evidence about a special case, as what it shows of the statement."""
    outcome, instance = evidence.outcome, evidence.instance
    if outcome in (Outcome.PROVED, Outcome.CONTRADICTORY, Outcome.BOUNDED):
        outcome = Outcome.TESTED if instance else Outcome.INCONCLUSIVE
    instance = instance and _as_written(instance, conclusion)
    test = replace(evidence, outcome=outcome, instance=instance, clash=())
    return with_choices(test, dict(choice.items()))


def _cases_of(stocks: Sequence[Sequence[Fit]]) -> list[tuple[Fit, ...]]:
    """A model for each type: first the same for all, and then some that differ."""
    count = max(map(len, stocks), default=0)
    same = [tuple(each[n % len(each)] for each in stocks) for n in range(count)]
    mixed = islice(product(*(each[:MAX_MIXED] for each in stocks)), MAX_MIXED**2 if stocks else 0)
    return list(dict.fromkeys([*same[:MAX_MODELS], *mixed, *same]))


def _is_plain_group(structure: Structure) -> bool:
    """The stock has every small one, so a solver would find no other."""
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


def _size(fits: Sequence[Fit]) -> int:
    return sum(each.model.size for each in fits)
