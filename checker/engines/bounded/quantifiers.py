"""Encodes quantifiers. One over a few values is expanded into a conjunction or a disjunction.

Any other is first replaced by a new proposition. At the end, when the polarity of that proposition
is known, it is tied to its meaning. An existential use is skolemised. A universal use goes to z3 as
a quantifier, or is weakened to some of its instances.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING

from checker.engines.bounded.backend.formulas import FALSE, TRUE, FormulaId, negation
from checker.engines.bounded.backend.polynomials import ONE, ZERO
from checker.engines.bounded.ranges import EncodedEnv
from checker.engines.bounded.unknowns import Dependent
from checker.engines.bounded.values import (
    MAX_SELECTED,
    Encoded,
    EncodedSort,
    FunctionSort,
    FunctionTable,
    count_all,
    is_inhabited,
    lifted,
    nodes_in,
)
from checker.logic.frozen import frozen
from checker.logic.terms import Bind, Binding
from checker.logic.types import NNRAT, RAT

if TYPE_CHECKING:
    from checker.engines.bounded.encoder import Encoder

MAX_EXPANDED = 256
MAX_INSTANCES = 6
MAX_ROUNDS = 4


@frozen
class _Claim:
    """A universal claim: the body of a `∀` is always true, or that of an `∃` is always false."""

    binder: Bind
    env: EncodedEnv
    sort: EncodedSort
    ordinal: int


class Quantifiers:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self._smt, self._unknowns = encoder, encoder.smt, encoder.unknowns
        self._propositions: dict[Hashable, FormulaId] = {}
        self._claims: dict[FormulaId, _Claim] = {}
        self._seen: set[FormulaId] = set()

    def formula(self, binder: Bind, env: EncodedEnv) -> FormulaId:
        key = self._encoder.key(binder, env)
        if key in self._propositions:
            holds = self._propositions[key]
        else:
            claim = _Claim(binder, env, self._encoder.sort(binder.var.type, env), len(self._claims))
            candidates, _ = self._candidates(claim, MAX_SELECTED)
            if candidates is not None:
                holds = self._at_all(claim, candidates)
            elif self._unknowns.bound:
                holds = self._quantified(claim)
            else:
                holds = self._propositions[key] = self._smt.proposition()
                self._claims[holds] = claim
        return holds if binder.kind is Binding.FORALL else negation(holds)

    def finish(self, may_quantify: bool) -> None:
        """Tie each proposition that stands for a quantifier to its meaning.

        Say q stands for `∀ x, p x`. If q being false could help to satisfy the assertions, we add
        `¬q → ¬p w` for a new w. If q being true could, we add `q → ∀ x, p x`, or only
        `q → p 0 ∧ p 1` where z3 cannot take the quantifier. Each is true of the real q, so no
        counterexample is lost. What is added may have quantifiers of its own, which the next round
        ties.
        """
        if not self._claims:
            return
        smt, ties, scanned = self._smt, [], 0
        pending: list[FormulaId] = []
        for _ in range(MAX_ROUNDS):
            universal = []
            while pending or scanned < len(smt.assertions):
                pending += self._used(smt.assertions[scanned:])
                scanned = len(smt.assertions)
                while pending:
                    used = pending.pop(0)
                    if used in self._claims:
                        universal.append(used)
                    else:
                        meaning = self._witnessed(self._claims[negation(used)])
                        ties.append(smt.implies(used, meaning))
                        pending += self._used([meaning])
            terms = self._ground_terms()
            for used in universal:
                meaning = self._universal(self._claims[used], terms, may_quantify)
                ties.append(smt.implies(used, meaning))
                pending += self._used([meaning])
        if pending or self._used(smt.assertions[scanned:]):
            self._unknowns.approximate("deeply nested quantifiers")
        for tie in ties:
            smt.assume(tie)

    def _used(self, formulas: Iterable[FormulaId]) -> list[FormulaId]:
        """The claims, and negations of claims, that occur positively in the formulas."""
        helpful = self._smt.helpful(formulas, self._seen)
        return [formula for formula in helpful if formula & ~1 in self._claims]

    def _candidates(self, claim: _Claim, limit: int) -> tuple[list[Encoded] | None, list[Encoded]]:
        ranges, binder = self._encoder.ranges(limit), claim.binder
        is_exception = binder.kind is Binding.EXISTS
        found = ranges.candidates(binder.var, binder.body, is_exception, claim.env)
        return found, ranges.open_ends

    def _at(self, claim: _Claim, value: Encoded) -> FormulaId:
        is_member = self._encoder.is_member(claim.sort, value)
        if is_member == FALSE:
            return TRUE
        body = self._encoder.value(claim.binder.body, {**claim.env, claim.binder.var: value})
        holds = body if claim.binder.kind is Binding.FORALL else negation(body)
        return holds if is_member == TRUE else self._smt.implies(is_member, holds)

    def _at_all(self, claim: _Claim, values: Iterable[Encoded]) -> FormulaId:
        return self._smt.all_of(self._at(claim, value) for value in values)

    def _witnessed(self, claim: _Claim) -> FormulaId:
        """That the claim fails at a new Skolem constant."""
        witness = self._unknowns.named(("witness", claim.binder, claim.ordinal), claim.sort)
        fails = negation(self._at(claim, witness if witness.sort.domains else witness()))
        return self._smt.both(is_inhabited(self._smt, claim.sort), fails)

    def _universal(
        self, claim: _Claim, terms: dict[EncodedSort, list[Encoded]], may_quantify: bool
    ) -> FormulaId:
        """A consequence of the claim: all of it if that can be encoded, and otherwise some
        instances.
        """
        candidates, open_ends = self._candidates(claim, MAX_EXPANDED)
        if candidates is not None:
            return self._at_all(claim, candidates)
        if may_quantify and not open_ends:
            try:
                return self._quantified(claim)
            except Dependent:
                pass
        self._unknowns.approximate(f"`{claim.binder.kind}` over {claim.binder.var.type}", open_ends)
        numerals = [] if isinstance(claim.sort, FunctionSort) else [ZERO, ONE]
        instances = [*terms.get(claim.sort, ()), *(lifted(claim.sort, n) for n in numerals)]
        return self._at_all(claim, list(dict.fromkeys(instances))[:MAX_INSTANCES])

    def _quantified(self, claim: _Claim) -> FormulaId:
        """The claim as a z3 quantifier. z3 has no sort for ℚ, nor for functions on a large type."""
        sort, unknowns = claim.sort, self._unknowns
        ground = sort.result if isinstance(sort, FunctionSort) else sort
        cells = count_all(sort.domains) if isinstance(sort, FunctionSort) else 1
        if ground in (RAT, NNRAT) or cells is None:
            raise Dependent
        values = tuple(unknowns.arbitrary(ground) for _ in range(cells))
        bound = nodes_in(*values)
        unknowns.bound.update(bound)
        try:
            holds = self._at(
                claim, FunctionTable(sort, values) if isinstance(sort, FunctionSort) else values[0]
            )
        finally:
            unknowns.bound.difference_update(bound)
        in_range = self._smt.all_of(self._encoder.is_member(ground, value) for value in values)
        return self._smt.for_all(bound, self._smt.implies(in_range, holds))

    def _ground_terms(self) -> dict[EncodedSort, list[Encoded]]:
        """Terms to instantiate with, by sort: the arguments of unknowns, and then the unknowns."""
        terms: dict[EncodedSort, list[Encoded]] = {}
        unknowns = list(self._unknowns.all.values())
        for unknown in unknowns:
            for args in unknown.cells:
                for domain, argument in zip(unknown.sort.domains, args, strict=True):
                    terms.setdefault(domain, []).append(argument)
        for unknown in unknowns:
            if unknown.sort.domains:
                terms.setdefault(unknown.sort, []).append(unknown)
            else:
                terms.setdefault(unknown.sort.result, []).extend(unknown.cells.values())
        return terms
