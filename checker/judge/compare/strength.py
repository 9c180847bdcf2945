"""Whether one statement says at least what another does, without asking if either is true."""

from enum import IntEnum
from typing import Any

from checker.engines.clock import timeouts
from checker.judge.classes import is_trivial_when_finite
from checker.judge.compare.alignment import variables_of
from checker.judge.compare.canonical_hash import Keys
from checker.judge.compare.opacity import Opacity
from checker.judge.compare.spelling import is_trivial, plain
from checker.judge.compare.syntactic_entailment import is_evident
from checker.judge.side_queries import SideQueries
from checker.library.assumptions import FINITE_CLASSES
from checker.logic.binding import bind, map_parts, walk
from checker.logic.build import conjunction, operands, prim
from checker.logic.definitions import Definition, Hypothesis, Origin, Variable
from checker.logic.errors import Unsupported
from checker.logic.frozen import frozen
from checker.logic.statement import Statement
from checker.logic.terms import FALSE, TRUE, Bind, Binding, Call, Lit, Op, Prim, Term, Var
from checker.logic.types import PROP

_GENERAL = "✝term"


class Basis(IntEnum):
    """How an implication is known, from the plainest way to none at all."""

    AS_WRITTEN = 0
    BY_FORM = 1
    PROVED = 2
    NONE = 3


@frozen
class _Obligation:
    facts: tuple[Term, ...]
    goal: Term
    is_conclusion: bool


class Implication:
    """That `source` is at least as strong as `target`. Their variables must be aligned.

    The hypotheses of the target must imply those of the source, and the conclusion of the source
    must imply that of the target without the help of any hypothesis that they share. With that
    help any true conclusion would follow from any other, and every edit would pass for `stronger`.
    """

    def __init__(self, source: Statement, target: Statement, keys: Keys) -> None:
        self.source, self.target = source, target
        self.scope = keys.scope(target.binders)
        self._written: dict[tuple[Term, ...], set[str]] = {}
        # Whether, in the basis last found, a part of the conclusion needed no premise at all.
        self.is_tautology = False
        self.readings = self._readings()

    def without_solver(self) -> Basis:
        return self._basis(None)

    def by_proof(self, queries: SideQueries) -> Basis:
        return self._basis(queries)

    def _basis(self, queries: SideQueries | None) -> Basis:
        for obligations in self.readings:
            basis, self.is_tautology = Basis.AS_WRITTEN, False
            for obligation in obligations:
                basis = max(basis, self._discharge(obligation, queries))
                if basis is Basis.NONE:
                    break
            else:
                return basis
        return Basis.NONE

    def _readings(self) -> list[list[_Obligation]]:
        """The sets of obligations, any one of which shows the implication.

        `Statement.of` has moved the `A` of a conclusion `A → B` among the hypotheses. So a premise
        that only one side has is read both ways: as a hypothesis, and as part of the conclusion.
        """
        source, target = self.source, self.target
        if not set(source.types) <= set(target.types):
            return []
        if not self.scope.keys.scope(source.binders).laws <= self.scope.laws:
            return []  # the target's operations may not be those that the source is about
        readings = []
        for with_arrows in (False, True):
            needed, source_claim = self._split(source, target, with_arrows)
            _, target_claim = self._split(target, source, with_arrows)
            given = tuple(plain(hypothesis.prop) for hypothesis in target.hypotheses)
            obligations = [
                *(_Obligation(given, goal, False) for h in needed for goal in operands(Op.AND, h)),
                *(
                    _Obligation((source_claim,), goal, True)
                    for goal in operands(Op.AND, target_claim)
                ),
            ]
            if obligations not in readings:
                readings.append(obligations)
        return readings

    def _split(
        self, one: Statement, other: Statement, with_arrows: bool
    ) -> tuple[list[Term], Term]:
        """The hypotheses, and the conclusion closed over the variables that the other lacks."""
        own = set(one.variables) - set(other.variables)
        shared = {self.scope.key(plain(hypothesis.prop)) for hypothesis in other.hypotheses}
        # To take the key of every part of a long sum would be quadratic.
        sizes = {plain(hypothesis.prop).size for hypothesis in one.hypotheses}
        inner = (each for each in walk(plain(other.conclusion)) if each.size in sizes)
        mentioned = set(map(self.scope.key, inner))
        hypotheses, claim = [], plain(one.conclusion)
        for binder in reversed(one.binders):
            if isinstance(binder, Hypothesis):
                prop = plain(binder.prop)
                key = self.scope.key(prop)
                is_arrow = not (binder.name or binder.instance) or key in mentioned
                if prop.free & own or (with_arrows and is_arrow and key not in shared):
                    claim = prim(Op.IMPLIES, prop, claim)
                else:
                    hypotheses.append(prop)
            elif isinstance(binder.var, Var) and binder.var in own:
                claim = bind(Binding.FORALL, binder.var, claim)
        return hypotheses[::-1], claim

    def _discharge(self, obligation: _Obligation, queries: SideQueries | None) -> Basis:
        facts, goal = obligation.facts, obligation.goal
        if facts not in self._written:
            self._written[facts] = {self.scope.key(p) for f in facts for p in operands(Op.AND, f)}
        if self.scope.key(goal) in self._written[facts]:
            return Basis.AS_WRITTEN
        if obligation.is_conclusion and self._is_computed(goal):
            return Basis.NONE
        if is_evident(facts, goal, self.scope):
            self.is_tautology |= obligation.is_conclusion and (
                is_evident((), goal, self.scope) or is_evident(facts, FALSE, self.scope)
            )
            return Basis.BY_FORM
        if queries is None:
            return Basis.NONE
        fact = conjunction(facts)
        if not self._proves(fact, goal, queries):
            return Basis.NONE
        if not obligation.is_conclusion or self._needs(fact, goal, queries):
            return Basis.PROVED
        # `0 ≤ a ^ 2` holds outright, and yet gives `¬ a ^ 2 < 0` whatever stands for `a ^ 2`.
        general = _of_any_terms(fact, goal)
        is_proved = general and self._proves(*general, queries) and self._needs(*general, queries)
        return Basis.PROVED if is_proved else Basis.NONE

    def _needs(self, fact: Term, goal: Term, queries: SideQueries) -> bool:
        """Whether an implication says something: its goal is not proved alone, nor its premise
        refuted.
        """
        with timeouts() as timeout:
            is_free = self._proves(TRUE, goal, queries) or self._proves(fact, FALSE, queries)
        return not (is_free or timeout.occurred)

    def _is_computed(self, goal: Term) -> bool:
        """Whether a claim became trivial only by simplification, as `(1, 2).1 = 1` does.

        Anything implies such a claim, so an edit that made it false would pass for `stronger`.
        """
        claims = (each for each in walk(self.target.conclusion) if isinstance(each, Term))
        return is_trivial(goal) and goal not in (plain(c) for c in claims if is_trivial(c))

    def _proves(self, fact: Term, goal: Term, queries: SideQueries) -> bool:
        opacity = Opacity(_is_opaque, self.scope)
        try:
            premises = [Hypothesis("", opacity.term(part)) for part in operands(Op.AND, fact)]
            goal = opacity.term(goal)
        except Unsupported:
            return False
        general = (var for var in fact.free | goal.free if var.name.startswith(_GENERAL))
        variables = (*variables_of(self.target.binders), *sorted(general, key=lambda v: v.name))
        binders = (*map(Variable, variables), *opacity.binders)
        question = Statement.of((*binders, *_type_classes(self.target), *premises), goal)
        return queries.proves(question)


def _of_any_terms(fact: Term, goal: Term) -> tuple[Term, Term] | None:
    """Both claims with a variable for each compound term. None unless they relate the same
    terms."""
    variables: dict[Term, Var] = {}

    def general(term: Any, related: set[Term]) -> Any:
        if not isinstance(term, Term) or isinstance(term, Lit):
            return term
        if isinstance(term, Prim | Bind) and term.type == PROP and not _is_match(term):
            return map_parts(term, lambda part: general(part, related))
        related.add(term)
        if isinstance(term, Var) or any(isinstance(v, Var) and v.level for v in term.free):
            return term
        return variables.setdefault(term, Var(f"{_GENERAL}{len(variables)}", term.type))

    given, wanted = set[Term](), set[Term]()
    found = general(fact, given), general(goal, wanted)
    return found if variables and given == wanted else None


def _is_match(term: Term) -> bool:
    return isinstance(term, Prim) and term.op is Op.MATCH


def _is_opaque(definition: Definition) -> bool:
    return definition.origin is not Origin.LIBRARY or is_trivial_when_finite(definition)


def _type_classes(statement: Statement) -> list[Hypothesis]:
    """Its hypotheses such as `Fintype α`, without which a proof would be for finite types only."""
    return [
        hypothesis
        for hypothesis in statement.hypotheses
        if isinstance(prop := hypothesis.prop, Call)
        and prop.definition.origin is Origin.LIBRARY
        and (prop.definition.body == TRUE or prop.definition.name in FINITE_CLASSES)
    ]
