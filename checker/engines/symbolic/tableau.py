"""The search for a refutation: simplify, ask the solver, learn lemmas, and split into cases."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from checker.engines.smt.solver import Status
from checker.engines.symbolic import algebra
from checker.engines.symbolic.equations import equation
from checker.engines.symbolic.facts import Fact, Provenance, denial
from checker.engines.symbolic.lemmas import (
    factorwise,
    hypotheses,
    quadratic,
    rearranging,
    regions,
    termwise,
)
from checker.engines.symbolic.lemmas.branch import Branch
from checker.engines.symbolic.normal.forms import (
    FALSE,
    All,
    Big,
    Fn,
    FormOp,
    Formula,
    Indicator,
    Not,
    Relation,
    Role,
)
from checker.engines.symbolic.normal.formulas import (
    conjunction,
    conjuncts,
    disjuncts,
    negation,
    unnested,
    zero,
)
from checker.engines.symbolic.normal.polynomials import variable
from checker.engines.symbolic.normal.substitution import substitute
from checker.engines.symbolic.normal.traversal import is_closed, walk, witness
from checker.engines.symbolic.proofs import Absurdity, Case, Closure, Decision, Proof, Remark
from checker.engines.symbolic.rewriting import Knowledge, Rewriter
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.solver.instantiate import counterexample
from checker.engines.symbolic.solver.linear_oracle import LinearOracle
from checker.engines.symbolic.solver.nonlinear import nonlinear
from checker.engines.symbolic.solver.session import LINEAR, SolverSession
from checker.engines.symbolic.work import allowance

Stage = tuple[Callable[[Branch], Iterable[Fact]], ...]

# Groups of lemma rules, with the solver asked after each. The cheap and often useful come first.
# A nested proof, of a claim about one term of a sum, tries fewer.
STAGES: tuple[Stage, ...] = (
    (termwise.written, regions.regions, factorwise.ranges, factorwise.compared),
    (hypotheses.multiples, quadratic.among_sums),
    (termwise.towards_goal,),
    (hypotheses.supports, regions.shared_regions),
    (hypotheses.at_points, termwise.written, termwise.differences),
    (hypotheses.multiples, quadratic.with_new_sums),
)
NESTED_STAGES = (*STAGES[:2], (quadratic.with_new_sums,), *STAGES[2:4])
REARRANGING: Stage = (rearranging.joined, rearranging.reindexed)
MAX_ROUNDS = 6
MAX_SPLITS = 10
MAX_NESTING = 2

SIDE_FUEL = 4000
RULE_FUEL = 10_000


class _Closed(Exception):
    """The branch in hand is refuted."""


@dataclass(frozen=True)
class Depth:
    splits: int = 0
    nesting: int = 0  # of proofs at a generic index
    has_factorials: bool = False


class Tableau:
    def __init__(self, session: SolverSession) -> None:
        self.session = session
        self.probe = LinearOracle(session)

    def refute(self, facts: list[Fact], depth: Depth = Depth()) -> Proof | None:
        if any(fact.formula is FALSE for fact in facts):
            return [_absurdity(facts)]
        node = TableauNode(self, depth)
        with self.probe.scope():
            try:
                rest = node.develop(facts)
            except _Closed:
                return node.proof
            return None if rest is None else node.proof + rest


def _absurdity(facts: list[Fact]) -> Absurdity:
    return Absurdity(next(fact for fact in facts if fact.formula is FALSE))


class TableauNode:
    """One branch. `develop` raises `_Closed`, or gives the proofs of its cases, or fails."""

    def __init__(self, search: Tableau, depth: Depth) -> None:
        self.search, self.probe, self.depth = search, search.probe, depth
        self.proof: Proof = []
        self.facts: list[Fact] = []
        self.goals: list[Formula] = []
        self._asked: dict[object, Status] = {}
        self._learnt: set[Formula] = set()
        self._checked = 0  # how many facts the probe had when it was last asked

    def develop(self, facts: list[Fact]) -> Proof | None:
        self._settle(facts)
        forms = list(walk((fact.formula for fact in self._in_view()), binders=True))
        has_operators = any(isinstance(form, Big) for form in forms)
        self._apply(REARRANGING)
        cases = self._alternatives(is_goal=True)
        if (
            not has_operators
            and self._solve(thoroughly=not cases)
            and all(map(_is_elementary, forms))
        ):
            return None
        if cases := cases or self._undecided():
            return self._split(cases)
        if has_operators:
            self._solve(thoroughly=False)
            for number, stage in enumerate(NESTED_STAGES if self.depth.nesting else STAGES):
                if self._apply(stage) or not number:
                    self._solve()
        if not self.depth.has_factorials and (changed := algebra.by_factorials(self.facts)):
            self.proof.append(Remark(ProofRule.FACTORIALS, "writing coefficients with factorials"))
            return self.search.refute(changed, replace(self.depth, has_factorials=True))
        cases = [] if self.depth.nesting else self._alternatives(is_goal=False)
        return self._split(cases) if cases else None

    def _in_view(self) -> list[Fact]:
        """The facts whose sums get lemmas. In a nested proof that is only its own goal, as the
        outer proof looks after the hypotheses."""
        return [fact for fact in self.facts if fact.origin.is_goal or not self.depth.nesting]

    def _settle(self, facts: list[Fact]) -> None:
        """Take in the facts, and simplify them by each other until nothing changes."""
        for _ in range(MAX_ROUNDS):
            self._assume(facts)
            if named := algebra.named_difference(self.facts):
                self.proof.append(named[-1])
                self.probe.assume(named[-1])
                facts = named[:-1]
                continue
            facts = self._rewritten()
            if facts == self.facts:
                break
        self.goals += [fact.formula for fact in self.facts if fact.origin.is_goal]
        cleared = [f.restated(algebra.cleared(f.formula, self.probe)) for f in facts]
        if cleared != facts:
            self.proof.append(Remark(ProofRule.CLEAR, "clearing denominators that are not 0"))
        self._assume(cleared)

    def _assume(self, facts: list[Fact]) -> None:
        self.facts = list({f.formula: f for fact in facts for f in _parts(fact)}.values())
        if any(fact.formula is FALSE for fact in self.facts):
            self.proof.append(_absurdity(self.facts))
            raise _Closed
        self.probe.assume(*self.facts)
        if len(self.probe.facts) > self._checked:
            self._checked = len(self.probe.facts)
            if self.probe.is_refuted():
                self.proof.append(Closure(LINEAR, dict(self.probe.facts)))
                raise _Closed

    def _rewritten(self) -> list[Fact]:
        universals = (f.formula.free for f in self.facts if isinstance(f.formula, All))
        knowledge = Knowledge(self.probe, frozenset().union(*universals))
        result: dict[Fact, Formula] = {}
        for fact in self.facts:
            if equation(fact.formula):
                result[fact] = formula = Rewriter(knowledge)(fact.formula)
                if rule := equation(formula):
                    knowledge.equations[rule] = fact.restated(formula)
        rewrite = Rewriter(knowledge)
        facts = [f.restated(result[f] if f in result else rewrite(f.formula)) for f in self.facts]
        self.proof += knowledge.used
        for formula in knowledge.decided:
            self.proof.append(Decision(formula))
            facts.append(Fact(formula, Provenance("decided above")))
        return facts

    def _solve(self, *, thoroughly: bool = True) -> bool:
        """Ask nonlinear arithmetic. True if it finds that the facts, as it sees them, can hold."""
        closure, is_possible = nonlinear(self.search.session, self.facts, self._asked, thoroughly)
        if closure:
            self.proof.append(closure)
            raise _Closed
        return is_possible

    def _apply(self, stage: Stage) -> bool:
        """Take in the lemmas of some rules. False if they have nothing new."""
        self._learnt.update(fact.formula for fact in self.facts)
        branch = Branch(self.facts, self._in_view(), self.goals, self.probe, self._proves)
        lemmas = []
        for rule in stage:
            with allowance(RULE_FUEL * (3 if rule is termwise.towards_goal else 1)):
                for lemma in rule(branch):
                    if not self._learnt.issuperset(conjuncts(lemma.formula)):
                        self._learnt.update(conjuncts(lemma.formula))
                        lemmas.append(lemma)
        if lemmas:
            self._settle(self.facts + lemmas)
        return bool(lemmas)

    def _proves(self, claim: Formula) -> bool:
        if self.probe.entails(unnested(claim)):
            return True
        if claim is FALSE or self.depth.nesting >= MAX_NESTING:
            return False
        generic = {
            s: variable(witness("i", s.sort)) for s in sorted(claim.free) if s.role is Role.LOCAL
        }
        given = [Fact(f.formula, replace(f.origin, is_goal=False)) for f in self.facts]
        facts = [*given, denial(negation(substitute(claim, generic)))]
        proof = None
        with allowance(SIDE_FUEL * (MAX_NESTING - self.depth.nesting) ** 2):
            proof = self.search.refute(facts, Depth(MAX_SPLITS - 5, self.depth.nesting + 1))
        return proof is not None

    def _alternatives(self, *, is_goal: bool) -> list[list[Fact]]:
        """The cases of a disjunction, each with the other facts."""
        for fact in self.facts:
            cases = disjuncts(fact.formula)
            if len(cases) < 2 or fact.origin.is_goal != is_goal or fact.origin.rule:
                continue
            if any(self.probe.entails(case) for case in cases if case.size < 30 and not is_goal):
                continue
            others = [other for other in self.facts if other is not fact]
            return [
                [
                    *others,
                    fact.restated(conjunction(case, *map(negation, filter(_is_plain, cases[:n])))),
                ]
                for n, case in enumerate(cases)
            ]
        return []

    def _undecided(self) -> list[list[Fact]]:
        """The two cases of a condition in the goal, or of whether one of its denominators is 0."""
        goals = [fact.formula for fact in self.facts if fact.origin.is_goal]
        stated = [fact.formula for fact in self.facts if not fact.origin.rule]
        for form in filter(is_closed, walk(goals or stated, binders=True)):
            match form:
                case Indicator(condition):
                    pass
                case Fn(FormOp.INV, (base,)):
                    condition = zero(base)
                case _:
                    continue
            sides = negation(condition), condition
            if not any(map(self.probe.entails, sides)) and self.depth.splits < MAX_SPLITS:
                return [[*self.facts, Fact(side, Provenance("the case"))] for side in sides]
        return []

    def _split(self, cases: list[list[Fact]]) -> Proof | None:
        proof: Proof = []
        for facts in cases:
            rest = self.search.refute(facts, replace(self.depth, splits=self.depth.splits + 1))
            if rest is None:
                return None
            proof.append(Case(ProofRule.CASES, ("suppose that ", facts[-1].formula, "."), rest))
        return proof


def _parts(fact: Fact) -> Iterator[Fact]:
    """The conjuncts of a fact, with a witness for each ∃."""
    for part in conjuncts(fact.formula):
        if isinstance(part, Not) and isinstance(part.formula, All) and not fact.origin.rule:
            yield from _parts(fact.restated(counterexample(part.formula)))
        else:
            yield fact.restated(part)


def _is_plain(formula: Formula) -> bool:
    return isinstance(formula.formula if isinstance(formula, Not) else formula, Relation)


def _is_elementary(form: object) -> bool:
    """Whether the solver is told all that there is to know of a form."""
    return not isinstance(form, Big | All) and (not isinstance(form, Fn) or form.op is FormOp.INV)
