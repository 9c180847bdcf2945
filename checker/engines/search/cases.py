"""Proves a statement by case analysis, or shows in the same way that its hypotheses clash.

Each variable is a hole, and each type variable is any type at all. Narrowing splits a hole only
where evaluation has to look into it, so `(p.update q).login = p.login` needs the one constructor of
`p` and nothing of its strings. If the conclusion is true or a hypothesis is false in every case,
the statement holds for every value, in types of any size.

Proofs are erased, so a term may be evaluated where the proof that it needs does not exist: `⟨i, h⟩`
is a `Fin n` only under `h : i < n`, which may be undecided in the case at hand. No harm comes of
that. Where h is true the value is the real one, and where h is false there is nothing to prove.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial

from checker.engines import rounds
from checker.engines.evaluate import Assignment, evaluate
from checker.engines.evaluate.domains.scalars import Arbitrary
from checker.engines.evaluate.limits import Exhausted, Undecided
from checker.engines.evaluate.narrowing import CutOff, Narrowing, is_possible
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import Hole, NeedsCase, resolved
from checker.engines.evidence import Budget, Evidence
from checker.engines.grounds import by_exhaustion
from checker.engines.lowering.folding import exists
from checker.engines.search.trials import NO_CASE, Trials, Valuation
from checker.logic.build import conjunction
from checker.logic.definitions import Hypothesis
from checker.logic.statement import Statement
from checker.logic.terms import FALSE, Term, Var
from checker.logic.types import INTEGRAL
from checker.printing.lean import label

DEPTH = 9
MAX_INTEGERS = 3


def by_cases(statement: Statement, budget: Budget) -> Evidence | None:
    cases = _count_cases(statement, statement.hypotheses, statement.conclusion, budget)
    if cases is None:
        return None
    how = f"Each of {cases:,} cases" if cases > 1 else "Unfolding"
    return by_exhaustion(f"{how} makes it true, whatever the values in it are.", 0)


def clash(statement: Statement, budget: Budget) -> Evidence | None:
    """A smallest set of hypotheses that no values meet. A goal of `False` claims one.

    They clash if case analysis proves `False` from them: `l = []` and `a ∈ l` do, as in each case
    one of them is false. That search met no instance is never a reason to say so.
    """
    needed = statement.hypotheses
    if statement.conclusion == FALSE or not _cannot_hold(statement, needed, budget):
        return None
    for hypothesis in statement.hypotheses:
        rest = tuple(other for other in needed if other is not hypothesis)
        if _cannot_hold(statement, rest, budget):
            needed = rest
    return by_exhaustion(NO_CASE, 0, clash=tuple(map(label, needed))) if needed else None


def _cannot_hold(statement: Statement, hypotheses: Sequence[Hypothesis], budget: Budget) -> bool:
    """By case analysis, or else by evaluating `∃` over a few integers. Case analysis tries integers
    one at a time and never ends, but `∃` cuts them into intervals, which settles `x * y = 64`."""
    if _count_cases(statement, hypotheses, FALSE, budget) is not None:
        return True
    simplest_first = sorted((each.prop for each in hypotheses), key=lambda prop: prop.size)
    variables, whole = statement.variables, conjunction(simplest_first)
    if len(variables) > MAX_INTEGERS or whole.height or statement.types:
        return False
    is_integral = all(var.type in INTEGRAL for var in variables)
    work = rounds.CASE_ANALYSIS[budget.round]
    return is_integral and evaluate(exists(variables, whole), Assignment(), work=work) is False


def _count_cases(
    statement: Statement, hypotheses: Sequence[Hypothesis], goal: Term, budget: Budget
) -> int | None:
    """How many cases it took, or None if some case stayed open."""
    trials, work = Trials(statement, budget), rounds.CASE_ANALYSIS[budget.round]
    trials.meter.reach = 24
    trials.meter.allow(2 * work)
    types = [Arbitrary() for _ in statement.types]
    with trials.meter.running():
        narrowing = Narrowing(work, is_hasty=True)
        holes = [hole_for(var, trials, narrowing) for var in trials.variables]

        def may_fail() -> bool:
            if could_meet(trials, Valuation(types, holes), hypotheses, goal):
                raise CutOff
            return False

        try:
            narrowing.search(may_fail, DEPTH)
        except (Undecided, Exhausted, RecursionError):
            return None
    return narrowing.cases


def hole_for(var: Var, trials: Trials, narrowing: Narrowing) -> Hole:
    domain = partial(trials.machine.domain, var.type)
    depends = any(isinstance(each, Var) for each in var.type.free)
    return narrowing.hole(domain if depends else cache(domain))


def could_meet(
    trials: Trials, partly: Valuation, hypotheses: Sequence[Hypothesis], goal: Term
) -> bool:
    """Whether values with holes meet the hypotheses, and not the goal. It may ask for a split."""
    machine, values = trials.machine, [resolved(value) for value in partly.values]
    trials.load(Valuation(partly.types, values))
    tests: list[Callable[[], Value]] = [partial(machine.value, each.prop) for each in hypotheses]
    tests.append(lambda: not machine.value(goal))
    for value, given in zip(values, partly.values, strict=True):
        if isinstance(given, Hole) and not isinstance(value, Hole) and given.domain.has_invariant:
            tests.append(partial(is_possible, given.domain, value))
    doubts = []
    for test in tests:
        try:
            if not test():
                return False
        except Undecided as undecided:
            doubts.append(undecided)
    if doubts:
        raise min(doubts, key=_distance)
    return True


def _distance(doubt: Undecided) -> tuple[int, int]:
    """The order in which holes are split: those with finitely many cases first, and among the
    others the oldest, so that none waits for ever."""
    if not isinstance(doubt, NeedsCase):
        return 4, 0
    if doubt.other is not None:
        return 0, 0
    try:
        domain = doubt.hole.domain
        kind = 2 if domain.is_recursive else 1 if domain.cases(doubt.hole.owner) is not None else 3
    except Undecided:
        kind = 3
    return kind, doubt.hole.serial if kind > 1 else 0
