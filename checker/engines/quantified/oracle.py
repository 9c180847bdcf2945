"""Decides closed propositions that the evaluator alone leaves open, by asking the solvers.

The evaluator still goes first, and does all that it can. Where it cannot decide a quantifier, or a
relation between sets or functions, that part is written out at the values in hand, and the solvers
are asked to prove it or its negation. If they cannot, its own parts are asked about in turn.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from checker.engines.evaluate.compile.code import Code, Env
from checker.engines.evaluate.limits import Exhausted, Meter, NotRead, Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import NeedsCase, known
from checker.engines.evidence import Budget, Outcome
from checker.engines.lowering import lower
from checker.engines.lowering.folding import for_all
from checker.engines.quantified.reducer import OutOfWork, Reducer, is_subset
from checker.engines.quantified.universals import negated, universal
from checker.logic.binding import substitute, walk
from checker.logic.build import prim
from checker.logic.definitions import Definition
from checker.logic.errors import Unsupported
from checker.logic.statement import Statement
from checker.logic.terms import Bind, Binding, Call, Op, Prim, Term, Var
from checker.logic.types import NAT, PROP, Ground

if TYPE_CHECKING:
    from checker.engines.quantified.refutation import Refuted
    from checker.engines.smt.solver import Solver

EVALUATION_RATIO = 2  # of the work of evaluation to that of the questions
FIRST_WORK = 20_000
REACH = 100
QUESTION_WORK = 150_000  # in the evaluator's steps, for one attempt from instances
QUESTION_INSTANCES = 100
MAX_INDUCTIONS = 2
PROVER_FUEL = 8_800
PROVER_COST = 60_000
MAX_MISSES = 3  # questions about parts of one proposition that get no answer
MAX_PARTS = 60
WORK = 1_200_000  # for all questions


class Oracle:
    """One oracle serves all the questions about a statement, with one allowance and one cache."""

    def __init__(self, budget: Budget, work: int = WORK) -> None:
        self.budget, self._work = budget, work
        self.reducer = Reducer(budget, work)
        self.used: dict[Term, None] = {}  # the theorems on which answers have rested
        self.lemmas: list[Term] = []  # closed theorems, such as the equation of a recursion
        self._proved: dict[tuple[Term, int], bool] = {}
        self._settled: dict[Term, bool] = {}
        self._wanted: dict[Term, bool] = {}
        self._asked: list[bool] = []  # whether each question about the present one was answered
        self._meter = Meter(budget)
        self._meter.reach = REACH
        self._machine = _ConsultingMachine(self, self._meter)

    @property
    def is_spent(self) -> bool:
        spent = max(self.reducer.meter.spent, self._meter.spent // EVALUATION_RATIO)
        return spent >= self._work or self.budget.cuts_short()

    def truth(self, prop: Term, wanted: bool | None = None) -> bool | None:
        """The truth of a closed proposition, or None if neither evaluation nor a proof decides it.

        If only one answer is `wanted`, no proof of the other is looked for.
        """
        if prop in self._settled:
            return self._settled[prop]
        self._wanted, self._asked = {} if wanted is None else _polarities(prop, wanted), []
        # A proof about a quantifier may be quicker than a long evaluation.
        for work in (FIRST_WORK, self._spare(prop)):
            self._meter.allow(work)
            try:
                return bool(self._machine.value(prop))
            except Undecided:
                return None
            except (Exhausted, RecursionError):
                if prop.height and work == FIRST_WORK and (truth := self.decide(prop)) is not None:
                    return truth
        return None

    def evaluated(self, prop: Term) -> bool | None:
        """The truth of a closed proposition by the evaluator alone, with a large allowance."""
        self._meter.allow(self._spare(prop))
        with suppress(Undecided, Exhausted, RecursionError):
            return None if prop.free else bool(Machine(meter=self._meter).value(prop))
        return None

    def _spare(self, prop: Term) -> int:
        """A share of the evaluation work left. It is small for a quantifier, where more seldom
        helps.
        """
        left = EVALUATION_RATIO * self._work - self._meter.spent
        return max(left // (20 if prop.height else 2), FIRST_WORK + 1)

    def settle(self, prop: Term, theorems: Sequence[Term]) -> None:
        """Decide a closed proposition from theorems that the caller has proved, if they do."""
        for truth in (False, True):
            if self.refute((), [negated(prop) if truth else prop, *theorems]):
                self._settled[prop] = truth
                return

    def decide(self, prop: Term) -> bool | None:
        """The truth of a closed proposition by the solvers alone.

        An `∃` is first tried as false, since evaluation would have found most witnesses.
        """
        first = not (isinstance(prop, Bind) and prop.kind is Binding.EXISTS)
        if self._asked.count(False) >= MAX_MISSES or len(self._asked) >= MAX_PARTS:
            return None
        truths = [self._wanted[prop]] if prop in self._wanted else [first, not first]
        for truth in truths:
            if self.proves(claim := prop if truth else negated(prop), is_likely=truth is truths[0]):
                self.used[claim] = None
                self._asked.append(True)
                return truth
        self._asked.append(False)
        return None

    def proves(self, claim: Term, is_likely: bool = True) -> bool:
        """Whether a closed proposition is proved. Only a likely one gets the costly methods."""
        mentioned = _recursions(claim)
        lemmas = [each for each in self.lemmas if mentioned & _recursions(each)]
        if (key := (claim, len(lemmas))) not in self._proved:
            is_proved = self.refute((), [negated(claim)], lemmas) is not None
            if is_likely and not is_proved:
                is_proved = self._by_induction(claim, lemmas) if lemmas else self._by_prover(claim)
            self._proved[key] = is_proved
        return self._proved[key]

    def _by_induction(self, claim: Term, lemmas: Sequence[Term]) -> bool:
        """Strong induction: refute that the claim fails at some n, and holds below n."""
        with suppress(OutOfWork):
            fact = universal(claim, self.reducer)
            named = {var: Var(f"{var.name}#{n}", var.type) for n, var in enumerate(fact.variables)}
            failure = negated(substitute(fact.body, named))
            for var in [each for each in named if _size(each)][:MAX_INDUCTIONS]:
                is_less = prim(Op.LT, *filter(None, map(_size, (var, named[var]))))
                below = for_all(fact.variables, prim(Op.IMPLIES, is_less, fact.body))
                if self.refute(list(named.values()), [failure], [below, *lemmas]):
                    return True
        return False

    def refute(
        self, variables: Sequence[Var], facts: Sequence[Term], lemmas: Sequence[Term] = ()
    ) -> "Refuted | None":
        """Show that no values of the variables meet all the facts, given the lemmas; or give None.

        Any other free variable in them also stands for an arbitrary value, if its type has one.
        """
        from checker.engines.quantified.refutation import Refutation

        if self.is_spent:
            return None
        with self.reducer.allowing(QUESTION_WORK):
            refutation = Refutation(variables, facts, self.reducer, self.solver, lemmas)
            return refutation.search([range(len(facts))], QUESTION_INSTANCES, is_shown=False)

    @cached_property
    def solver(self) -> "Solver":
        from checker.engines.smt.solver import Solver

        return Solver()

    def _by_prover(self, claim: Term) -> bool:
        """Ask the symbolic prover, which knows sums, quotients and induction.

        It assumes type variables to be finite, so it is asked only if there is none.
        """
        from checker.engines.symbolic import prove

        with suppress(Unsupported):
            if not self.is_spent and not (problem := lower(Statement.of((), claim))).types:
                self.reducer.meter.spent += PROVER_COST
                found = prove(problem, self.budget, PROVER_FUEL)
                return found.outcome is Outcome.PROVED
        return False


class _ConsultingMachine(Machine):
    """An evaluator that asks the oracle about each quantifier that it cannot decide.

    It asks about the largest undecided part first, as one answer then settles the most. If it gets
    none, it runs that part again, and asks about the parts inside.
    """

    def __init__(self, oracle: Oracle, meter: Meter) -> None:
        super().__init__(meter=meter)
        self._oracle, self._may_ask = oracle, True

    def _term(self, term: Term) -> Code:  # type: ignore[override]
        code = super()._term(term)
        if not _may_quantify(term):
            return code

        def consulting(env: Env) -> Value:
            if not self._may_ask:
                return code(env)
            self._may_ask = False
            try:
                return known(code(env))
            except (NeedsCase, NotRead):
                raise
            except Undecided as doubt:
                if self._oracle.is_spent or (closed := self._closed(term, env)) is None:
                    raise doubt from None
            finally:
                self._may_ask = True
            truth = self._oracle.decide(closed)
            return code(env) if truth is None else truth

        return consulting

    def _closed(self, term: Term, env: Env) -> Term | None:
        """The term with its variables' values put in. None if one has no single value, as in a
        sweep.
        """
        values = {}
        with suppress(Undecided):
            for var in term.free:
                if not isinstance(var, Var) or var.type.free:
                    return None
                values[var] = self.domain(var.type).term(known(env[self.slot(var)]), var.type)
            return substitute(term, values)
        return None


def _polarities(prop: Term, truth: bool) -> dict[Term, bool]:
    """The truth value wanted of each part of a proposition, if this is wanted of the whole."""
    match prop:
        case Prim(Op.NOT, (inner,)):
            return {prop: truth} | _polarities(inner, not truth)
        case Prim(Op.AND | Op.OR | Op.IMPLIES as op, (left, right)):
            return (
                {prop: truth}
                | _polarities(left, truth != (op is Op.IMPLIES))
                | _polarities(right, truth)
            )
    return {prop: truth}


def _recursions(term: Term) -> set[Definition]:
    return {
        each.definition for each in walk(term) if isinstance(each, Call) and each.definition.cycle
    }


def _size(term: Term) -> Term | None:
    """A natural number, or the value of a positive one."""
    if is_subset(term.type):
        term = prim(Op.UNWRAP, term)
    return term if term.type == NAT else None


def _may_quantify(term: Term) -> bool:
    if isinstance(term, Prim):
        is_relation = term.op in (Op.EQ, Op.LE, Op.LT)
        return is_relation and not isinstance(term.args[0].type, Ground)
    return term.type == PROP and isinstance(term, Bind | Call)
