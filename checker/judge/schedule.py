"""Runs the engines on one problem, cheapest first.

As a rule the first proof or clash ends the work. When it is challenged, the other engines go on as
if it had not been found, so whatever they can refute is refuted, and the disagreement is an error.
"""

from dataclasses import replace

from checker.engines import rounds
from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.grounds import by_unbounded_check, is_withdrawn, withdrawn
from checker.engines.lowering import Problem, coarsenings, lower
from checker.judge.finite_models import beyond_finite, clashing_part
from checker.judge.settings import Settings
from checker.logic.terms import FALSE
from checker.logic.types import Number, TypeVar, signature

MAX_COARSE_POINTS = 3


class Schedule:
    """The evidence about one problem. Each engine is imported when it is first needed."""

    def __init__(self, problem: Problem, settings: Settings, budget: Budget) -> None:
        self.problem, self.settings, self.budget = problem, settings, budget
        self.engines, self.challenges = settings.engines, settings.challenge_proofs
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
        return self._has_failed or self.found(Outcome.CONTRADICTORY, Outcome.PROVED)

    @property
    def _has_failed(self) -> bool:
        return self.found(Outcome.REFUTED) or any(map(is_withdrawn, self.evidence))

    def _is_open_to(self, engine: Engine) -> bool:
        """Whether an engine has more to do. It has nothing to say against a proof of its own."""
        if self._has_failed or not self.challenges:
            return not self.is_settled
        claims = (Outcome.PROVED, Outcome.CONTRADICTORY)
        return not any(item.engine is engine and item.outcome in claims for item in self.evidence)

    def gather(self, second_opinion: bool, may_clash: bool = True) -> None:
        """Search, look for a clash, prove, check within bounds, and then search further.

        With a `second_opinion`, the bounded engine runs even after a proof, and if it settles
        nothing, z3 looks for a larger counterexample. `challenge_proofs` adds the longer search.
        """
        searches = Engine.SEARCH in self.engines
        checks_bounds = Engine.BOUNDED in self.engines and self._may_be_bounded()
        proves = Engine.SYMBOLIC in self.engines
        self.challenges |= second_opinion
        if searches:
            self.search(rounds.FIRST_DRAWS[self.budget.round])
        if self.found(Outcome.REFUTED):
            return
        if proves and may_clash and not self.has_instance:
            self.contradict()
        is_small = self.problem.size <= rounds.PROOF_SIZE[self.budget.round]
        if proves and is_small and not self.is_settled:
            self.prove()
        if checks_bounds and self._is_open_to(Engine.BOUNDED):
            self.check_bounds(
                may_prove=proves and not self.is_settled, share=0.4 if searches else 0.9
            )
        if not searches or self._has_failed:
            return
        if self.settings.challenge_proofs or not self.is_settled:
            self.look_further()
        elif not self.found(Outcome.BOUNDED):
            self.look_further(search_again=False)

    def _may_be_bounded(self) -> bool:
        problem, now = self.problem, self.budget.round
        is_small = problem.size <= rounds.BOUNDED_SIZE[now]
        return is_small and len(problem.types) <= rounds.BOUNDED_TYPES[now]

    def beyond(self) -> str:
        """How the statement ranges wider than finite discrete types, or "" if it does not.

        A clash is judged by its own hypotheses: `x < 0` and `0 < x` clash whatever α is, though
        another hypothesis sums over α. The first proof of the clash may have used that α is finite,
        so the clash is proved again without the rest of the statement.
        """
        clash = next((item.clash for item in self.evidence if item.clash), None)
        if clash is None:
            return beyond_finite(self.problem)
        wider = beyond_finite(self.problem, with_goal=False)
        if wider:  # perhaps only through parts that have nothing to do with the clash
            core = lower(clashing_part(self.problem.statement, clash))
            narrower = beyond_finite(core, with_goal=False)
            if narrower != wider and self._clashes(core, is_decisive=not narrower):
                return narrower
        return wider

    def _clashes(self, core: Problem, is_decisive: bool) -> bool:
        """Whether hypotheses still clash without the rest of their statement."""
        from checker.engines.symbolic import contradict

        found = contradict(core, self.budget.share(0.5))
        if found.outcome is Outcome.CONTRADICTORY and self.challenges and is_decisive:
            others = tuple(engine for engine in self.engines if engine is not Engine.SYMBOLIC)
            rival = Schedule(core, replace(self.settings, engines=others), self.budget)
            rival.gather(second_opinion=False)
            if rival.found(Outcome.REFUTED):  # its goal is `False`
                summary = f"The prover says that {', '.join(found.clash)} cannot hold, and they do."
                found = withdrawn(Engine.SYMBOLIC, summary)
        if is_withdrawn(found):
            self.evidence.append(found)
        return found.outcome is Outcome.CONTRADICTORY

    def search(self, effort: float) -> None:
        """Search with every set measurable, and then under coarser σ-algebras."""
        from checker.engines.search.numeric import search

        self.evidence.append(search(self.problem, self.budget.share(0.3), effort=effort))
        size = min(self.budget.max_size or MAX_COARSE_POINTS, MAX_COARSE_POINTS)
        for coarse in coarsenings(self.problem):
            if self.found(Outcome.REFUTED):
                break
            found = search(coarse, replace(self.budget.share(0.1), max_size=size), effort=effort)
            if found.outcome is Outcome.REFUTED:
                self.evidence = [found]  # what held on discrete types does not disagree with it

    def look_further(self, search_again: bool = True) -> None:
        """Search further: on more and larger instances, and then with a solver."""
        covered = self._covered()
        # Once the small sizes are covered, z3's model search does the work of more draws. Draws are
        # still better at finding numbers.
        has_numbers = any(isinstance(signature(v.type)[1], Number) for v in self.problem.variables)
        may_gain = search_again and self.has_instance and (has_numbers or covered is None)
        if may_gain and self._is_open_to(Engine.SEARCH):
            self._search_again()
        if not rounds.MODELS[self.budget.round]:
            return
        if self._is_open_to(Engine.SEARCH) and covered != {}:
            self._search_models(example=False, covered=covered)
        is_vacuous = self.found(Outcome.CONTRADICTORY) and not self._is_open_to(Engine.SEARCH)
        if self.lacks_instance and not is_vacuous:
            self._search_models(example=True)

    def _covered(self) -> dict[TypeVar, int] | None:
        """The sizes up to which every value has been covered, if it has."""
        for item in self.evidence:
            if item.covered:
                return {type_: item.covered.sizes[type_.name] for type_ in self.problem.types}
        return None

    def _search_again(self) -> None:
        from checker.engines.search.numeric import search

        draws = rounds.MORE_REAL_DRAWS if self.problem.has_fractions else rounds.MORE_DRAWS
        if not (effort := draws[self.budget.round]):
            return
        found = search(self.problem, self.budget.share(0.3), effort=effort)
        first = self.evidence[0]
        if found.outcome is not Outcome.TESTED or first.outcome is not Outcome.TESTED:
            self.evidence.append(found)
        elif found.details["instances"] > first.details["instances"]:
            self.evidence[0] = found  # the verdict is the same, and this is the count to show

    def _search_models(self, example: bool, covered: dict[TypeVar, int] | None = None) -> None:
        from checker.engines.bounded import search_models

        share = self.budget.share(0.6)
        self.evidence.append(search_models(self.problem, share, example=example, covered=covered))

    def check_bounds(self, may_prove: bool, share: float) -> None:
        """Run the bounded engine. A check that needed no bound at all is a proof.

        `(x y : ℝ) : 2 * x * y ≤ x ^ 2 + y ^ 2` has no type variable and no count to bound. So z3's
        `unsat` is about every value, and not only those within a scope.
        """
        from checker.engines.bounded import check_within_bounds

        found = check_within_bounds(self.problem, self.budget.share(share))
        is_exhaustive = found.covered is not None and found.covered.exhaustive
        if may_prove and found.outcome is Outcome.BOUNDED and is_exhaustive:
            found = by_unbounded_check(found)
        self.evidence.append(found)

    def prove(self) -> None:
        from checker.engines.symbolic import prove

        self.evidence.append(prove(self.problem, self.budget.share(0.5)))

    def contradict(self) -> None:
        """Look for a clash among the hypotheses. Not if the goal is `False`: the theorem then
        claims that they clash, so it is proved and not vacuous."""
        if self.problem.statement.conclusion != FALSE and self.problem.statement.hypotheses:
            from checker.engines.symbolic import contradict

            found = contradict(self.problem, self.budget.share(0.3))
            if found.outcome is Outcome.CONTRADICTORY or is_withdrawn(found):
                self.evidence.append(found)
