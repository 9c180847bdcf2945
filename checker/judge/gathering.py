"""Runs the engines on one problem, cheapest first."""

from dataclasses import replace

from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.grounds import by_unbounded_check
from checker.engines.lowering import Problem, coarsenings, lower
from checker.judge.results import Settings
from checker.judge.scope import beyond_finite, clashing_part
from checker.logic.terms import FALSE
from checker.logic.types import Number, TypeVar, signature

MAX_COARSE_POINTS = 3
SECOND_SEARCH_EFFORT = 6


class Gathering:
    """The evidence about one problem. Each engine is imported when it is first needed."""

    def __init__(self, problem: Problem, settings: Settings, budget: Budget) -> None:
        self.problem, self.engines, self.budget = problem, settings.engines, budget
        self.evidence: list[Evidence] = []

    def found(self, *outcomes: Outcome) -> bool:
        return any(item.outcome in outcomes for item in self.evidence)

    @property
    def has_instance(self) -> bool:
        """Whether the hypotheses are known to be satisfiable."""
        return any(item.instance for item in self.evidence) or self.found(
            Outcome.TESTED, Outcome.BOUNDED
        )

    @property
    def lacks_instance(self) -> bool:
        """Whether an instance that meets the hypotheses was wanted, and search found none."""
        is_wanted = bool(self.problem.premises) and self.problem.goal != FALSE
        return is_wanted and Engine.SEARCH in self.engines and not self.has_instance

    @property
    def is_settled(self) -> bool:
        return self.found(Outcome.REFUTED, Outcome.CONTRADICTORY, Outcome.PROVED)

    def gather(self, second_opinion: bool) -> None:
        searches = Engine.SEARCH in self.engines
        covers = Engine.BOUNDED in self.engines
        proves = Engine.SYMBOLIC in self.engines
        if searches:
            self.search()
        if self.found(Outcome.REFUTED):
            return
        if proves and not self.has_instance:
            self.contradict()
        if proves and not self.is_settled:
            self.prove()
        wants_second = second_opinion and self.found(Outcome.PROVED)
        if covers and (wants_second or not self.is_settled):
            self.cover(may_prove=proves and not wants_second, share=0.4 if searches else 0.9)
        if searches and not self.found(Outcome.CONTRADICTORY, Outcome.REFUTED):
            self.look_further()

    def beyond(self) -> str:
        """How what was shown for finite discrete types falls short of the statement."""
        clash = next((item.clash for item in self.evidence if item.clash), None)
        if clash is None:
            return beyond_finite(self.problem)
        wider = beyond_finite(self.problem, with_goal=False)
        if wider:  # perhaps only through parts that have nothing to do with the clash
            from checker.engines.symbolic import contradict

            core = lower(clashing_part(self.problem.statement, clash))
            if contradict(core, self.budget).outcome is Outcome.CONTRADICTORY:
                return beyond_finite(core, with_goal=False)
        return wider

    def search(self, effort: float = 1) -> None:
        from checker.engines.search import search

        self.evidence.append(search(self.problem, self.budget.share(0.3), effort=effort))
        size = min(self.budget.max_size or MAX_COARSE_POINTS, MAX_COARSE_POINTS)
        for coarse in coarsenings(self.problem):
            if self.found(Outcome.REFUTED):
                break
            found = search(coarse, replace(self.budget.share(0.1), max_size=size))
            if found.outcome is Outcome.REFUTED:
                self.evidence = [found]  # what held on discrete types does not disagree with it

    def look_further(self, search_again: bool = True) -> None:
        """Search further: on more and larger instances, and then with a solver."""
        covered = self._covered()
        # On larger types the solver finds what more draws would, unless there are numbers to tune.
        has_numbers = any(isinstance(signature(v.type)[1], Number) for v in self.problem.variables)
        may_gain = search_again and self.has_instance and (has_numbers or covered is None)
        if may_gain and not self.is_settled:
            self._search_again()
        if not self.is_settled and covered != {}:
            self._hunt(example=False, covered=covered)
        if self.lacks_instance:
            self._hunt(example=True)

    def _covered(self) -> dict[TypeVar, int] | None:
        """The sizes up to which every value has been covered, if it has."""
        for item in self.evidence:
            if item.engine is Engine.BOUNDED and item.details.get("counts") == {}:
                return {type_: item.details["sizes"][type_.name] for type_ in self.problem.types}
        return None

    def _search_again(self) -> None:
        from checker.engines.search import search

        found = search(self.problem, self.budget.share(0.3), effort=SECOND_SEARCH_EFFORT)
        first = self.evidence[0]
        if found.outcome is not Outcome.TESTED or first.outcome is not Outcome.TESTED:
            self.evidence.append(found)
        elif found.details["instances"] > first.details["instances"]:
            self.evidence[0] = found

    def _hunt(self, example: bool, covered: dict[TypeVar, int] | None = None) -> None:
        from checker.engines.bounded import hunt

        share = self.budget.share(0.6)
        self.evidence.append(hunt(self.problem, share, example=example, covered=covered))

    def cover(self, may_prove: bool, share: float) -> None:
        """A cover that needed no bound at all is a proof."""
        from checker.engines.bounded import cover

        found = cover(self.problem, self.budget.share(share))
        if may_prove and found.outcome is Outcome.BOUNDED and found.details.get("exhaustive"):
            found = by_unbounded_check(found)
        self.evidence.append(found)

    def prove(self) -> None:
        from checker.engines.symbolic import prove

        self.evidence.append(prove(self.problem, self.budget.share(0.5)))

    def contradict(self) -> None:
        """A goal of `False` claims that the hypotheses clash, so it is never vacuous."""
        if self.problem.statement.conclusion != FALSE and self.problem.statement.hypotheses:
            from checker.engines.symbolic import contradict

            found = contradict(self.problem, self.budget.share(0.3))
            if found.outcome is Outcome.CONTRADICTORY:
                self.evidence.append(found)
