"""Simplifies forms by the equations and conditions that the facts of a branch settle."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from checker.engines.symbolic.algebra import denominators, multiplied_out
from checker.engines.symbolic.equations import Equation, instances_about
from checker.engines.symbolic.facts import Fact
from checker.engines.symbolic.normal.forms import (
    FALSE,
    TRUE,
    ZERO,
    All,
    App,
    Atom,
    Big,
    Fn,
    FormOp,
    Formula,
    Index,
    Indicator,
    NormalForm,
    Poly,
    Relation,
    Symbol,
)
from checker.engines.symbolic.normal.formulas import (
    conjunction,
    disjunction,
    disjuncts,
    for_all,
    implies,
    indicator,
    negation,
    nonnegative,
    nonzero,
    positive,
)
from checker.engines.symbolic.normal.functions import split_power
from checker.engines.symbolic.normal.polynomials import (
    add,
    coefficients,
    multiply,
    of,
    raised,
    shifted,
)
from checker.engines.symbolic.normal.substitution import opened, opened_all, rebuilt
from checker.engines.symbolic.normal.sums import inner_sums, total, within
from checker.engines.symbolic.normal.traversal import is_closed, make
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.solver.linear_oracle import LinearOracle
from checker.engines.symbolic.work import note, spend

MAX_DEPTH = 40
MAX_LOWERED = 3


@dataclass
class Knowledge:
    """What a round of rewriting goes by, and what it used."""

    probe: LinearOracle
    universal: frozenset[Symbol]  # the functions that some ∀ speaks of
    equations: dict[Equation, Fact] = field(default_factory=dict)
    used: dict[Fact, None] = field(default_factory=dict)
    decided: dict[Formula, None] = field(default_factory=dict)
    depth: int = 0


class Rewriter:
    """`given` is the condition on the variables of the binders that have been entered."""

    def __init__(self, knowledge: Knowledge, given: Formula = TRUE) -> None:
        self.knowledge, self.given = knowledge, given
        self._done: dict[NormalForm, Any] = {}

    def __call__(self, form: NormalForm) -> Any:
        if form not in self._done:
            spend(1)
            self._done[form] = self._rewritten(form)
        return self._done[form]

    def _rewritten(self, form: NormalForm) -> Any:
        match form:
            case Indicator(condition):
                return indicator(self._settled(self(condition)))
            case All():
                var, body = opened_all(form, self.given)
                changed = self._under(_guard(body))(body)
                return form if changed is body else for_all(var, implies(_guard(body), changed))
            case Atom():
                result = self._big(form) if isinstance(form, Big) else rebuilt(form, self)
                return rebuilt(result, lambda atom: self.replacement(atom) or of(atom))
        return rebuilt(form, self)

    def _under(self, condition: Formula) -> Rewriter:
        if condition is TRUE:
            return self
        return Rewriter(self.knowledge, conjunction(self.given, condition))

    def _follows(self, claim: Formula) -> bool:
        return self.knowledge.probe.entails(disjunction(negation(self.given), claim))

    def _settled(self, condition: Formula) -> Formula:
        is_ground = is_closed(condition)
        is_constrained = not condition.free.isdisjoint(self.knowledge.universal | self.given.free)
        if condition not in (TRUE, FALSE) and (is_ground or is_constrained):
            for claim, truth in ((negation(condition), FALSE), (condition, TRUE)):
                if self._follows(claim):
                    if is_ground and self.given is TRUE:
                        self.knowledge.decided[claim] = None
                    note(ProofRule.DECIDE)
                    return truth
        return condition

    def _big(self, big: Big) -> Poly:
        indices, body, guard = opened(big, self.given)
        ranges = tuple(Index(var, bound and self(bound)) for var, bound in indices)
        forward = [
            i for i in indices if big.op is not FormOp.SUM or (i.bound or ZERO).is_nonnegative
        ]
        inside = self._under(conjunction(*map(within, forward)))
        new_guard, new_body = inside(guard), inside(body)
        if (ranges, new_body, new_guard) != (indices, body, guard):
            result: Poly = make(big.op, ranges, new_body, new_guard)
            return result
        if len(indices) > 1 and len(body.terms) == 1 and body.terms[0][1] == 1:
            for inner, others, rest in inner_sums(indices, body.terms[0][0]):
                outside = self._under(conjunction(*(within(i) for i in forward if i in others)))
                if inner.atom and (value := outside.replacement(inner.atom)):
                    return total(others, multiply(value, rest))
        return of(big)

    def replacement(self, atom: Atom) -> Poly | None:
        knowledge = self.knowledge
        if knowledge.depth >= MAX_DEPTH:
            return None
        for rule, fact in knowledge.equations.items():
            for guard, value in instances_about(rule, atom):
                if self._follows(guard):
                    knowledge.used[fact] = None
                    knowledge.depth += 1
                    result: Poly = self(value)
                    knowledge.depth -= 1
                    return result
        return self._function(atom) if isinstance(atom, Fn) else None

    def _function(self, atom: Fn) -> Poly | None:
        """The laws whose guards are not plain from the form of the arguments."""
        base, count = atom.args[0], atom.args[-1]
        parts = split_power(base, count) if atom.op is FormOp.POW else None
        if parts and self._follows((nonzero if count.is_whole else positive)(base)):
            note(ProofRule.POWER)
            return parts
        if atom.op in (FormOp.POW, FormOp.RISING) and count.is_whole and not is_closed(count):
            fewer = shifted(count, -1)
            if count.offset > -MAX_LOWERED and self._follows(nonnegative(fewer)):
                note(ProofRule.POWER if atom.op is FormOp.POW else ProofRule.RISING)
                last = base if atom.op is FormOp.POW else add(base, fewer)
                return multiply(last, self(make(atom.op, base, fewer)))
        if atom.op in (FormOp.INV, FormOp.LOG):
            for inverse in denominators(base):
                if self._follows(nonzero(inverse.args[0])):
                    note(ProofRule.TOGETHER)
                    degree = max(coefficients(base, inverse))
                    above = multiplied_out(base, inverse, degree)
                    result: Poly = make(atom.op, multiply(above, raised(of(inverse), degree)))
                    return result
        return None


def _guard(body: Formula) -> Formula:
    """What the body of a ∀ assumes by plain comparisons of whole numbers, such as `i < n`."""
    cases = disjuncts(body)
    plain = (
        negation(case)
        for case in cases
        if len(cases) > 1
        and isinstance(relation := negation(case), Relation)
        and relation.op is FormOp.NEGATIVE
        and relation.poly.is_whole
        and all(isinstance(atom, App) and not atom.args for atom in relation.poly.atoms)
    )
    return conjunction(*plain)
