"""Facts, closed under instances, witnesses and the properties of their atoms, to a fixed depth."""

from collections.abc import Iterator
from typing import Any

from checker.engines.symbolic.facts import Fact, Provenance, by_rule
from checker.engines.symbolic.normal.forms import (
    FALSE,
    All,
    And,
    App,
    Fn,
    FormOp,
    Formula,
    Grade,
    Indicator,
    NormalForm,
    Not,
    Poly,
    Relation,
    Role,
    Symbol,
    SymbolSort,
)
from checker.engines.symbolic.normal.formulas import (
    belongs,
    conjuncts,
    disjunction,
    implies,
    negation,
)
from checker.engines.symbolic.normal.polynomials import of, variable
from checker.engines.symbolic.normal.substitution import substitute
from checker.engines.symbolic.normal.traversal import ArgumentPlace, arguments, witness
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.solver.instances import candidates
from checker.engines.symbolic.solver.properties import (
    Properties,
    pair_properties,
    properties,
    relation_properties,
)
from checker.engines.symbolic.work import remembered, spend

# A fact that the rules here derive is a generation later than what it comes from.
MAX_TERM_GENERATION = 1
MAX_GENERATION = 3
MAX_PEERS = 8
MAX_DERIVED = 400  # at the first generation, half of it at the second, and so on


@remembered
def counterexample(formula: All) -> Formula:
    """That the body fails at a new constant, as it can be taken to wherever the ∀ does."""
    point = variable(witness("w", formula.var.sort))
    return negation(substitute(formula.body, {formula.var: point}))


class GroundFacts:
    """With `congruence`, equal arguments give equal values by facts, and not by the solver."""

    def __init__(self, *, congruence: bool = True) -> None:
        self.facts: dict[Formula, Provenance] = {}
        self._congruence = congruence
        self._seen: dict[object, None] = {}
        self._universals: dict[tuple[All, int], None] = {}
        self._pool: dict[ArgumentPlace | SymbolSort, dict[tuple[Poly, int], None]] = {}
        self._peers: dict[Symbol | FormOp, dict[App | Fn, None]] = {}

    def assume(self, *facts: Fact) -> None:
        for fact in facts:
            self._add(fact, 0)
        start = len(self.facts)
        while wanted := sorted(self._wanted(), key=lambda item: item[2]):
            for formula, point, generation in wanted:
                is_new = self._is_new((formula, point), generation)
                if is_new and (len(self.facts) - start) * generation < MAX_DERIVED:
                    self._instance(formula, point, generation)

    def tables(self) -> list[dict[Any, Any]]:
        """Each only ever grows, so it is restored by dropping its last entries."""
        own: list[dict[Any, Any]] = [self.facts, self._seen, self._universals]
        return [*own, self._pool, self._peers, *self._pool.values(), *self._peers.values()]

    def _add(self, fact: Fact, generation: int) -> None:
        for formula in conjuncts(fact.formula):
            if formula not in self.facts:
                spend(2)
                self.facts[formula] = fact.origin
            self._scan(formula, True, generation)

    def _derive(self, found: Properties, generation: int) -> None:
        if generation <= MAX_GENERATION:
            for rule, formula in found:
                self._add(by_rule(rule, formula), generation)

    def _is_new(self, key: object, generation: int) -> bool:
        """Whether this is the first time at so early a generation."""
        if (key, generation) in self._seen:
            return False
        for later in range(generation, MAX_GENERATION + 1):
            self._seen[key, later] = None
        return True

    def _scan(self, formula: Formula, holds: bool, generation: int) -> None:
        if isinstance(formula, Not):
            formula, holds = formula.formula, not holds
        if not self._is_new((formula, holds), generation):
            return
        match formula:
            case And(parts):
                for part in parts:
                    self._scan(part, holds, generation)
            case Relation(_, poly):
                self._meet(poly, generation)
                self._derive(relation_properties(formula, holds), generation)
            case All() if holds:
                self._universals[formula, generation] = None
                self._enter(formula, generation)
            case All() if generation < MAX_GENERATION:
                witnessed = disjunction(formula, counterexample(formula))
                self._derive(((ProofRule.WITNESS, witnessed),), generation)

    def _enter(self, form: NormalForm, generation: int) -> None:
        if generation <= MAX_TERM_GENERATION:
            for place, argument in arguments(form):
                self._pool.setdefault(place, {})[argument, generation] = None
            if isinstance(form, App) and form.grade is Grade.POINT:
                self._pool.setdefault(form.symbol.sort, {})[of(form), generation] = None

    def _meet(self, poly: Poly, generation: int) -> None:
        for atom in poly.atoms:
            if not self._is_new(atom, generation):
                continue
            if isinstance(atom, Indicator):
                for holds in (True, False):
                    self._scan(atom.condition, holds, generation)
                continue
            self._enter(atom, generation)
            self._derive(properties(atom), generation + 1)
            if isinstance(atom, App | Fn):
                for argument in atom.args:
                    self._meet(argument, generation)
                if isinstance(atom, Fn):
                    self._pair(
                        atom, FormOp.LOG if atom.op is FormOp.EXP else atom.op, generation + 1
                    )
                elif self._congruence:
                    self._pair(atom, atom.symbol, MAX_GENERATION)

    def _pair(self, atom: App | Fn, family: Symbol | FormOp, generation: int) -> None:
        peers = self._peers.setdefault(family, {})
        others = [other for other in list(peers)[:MAX_PEERS] if other is not atom]
        peers[atom] = None
        for other in others if generation <= MAX_GENERATION else ():
            self._derive(pair_properties(other, atom), generation)

    def _wanted(self) -> Iterator[tuple[All, Poly, int]]:
        for formula, own in self._universals:
            sort = formula.var.sort
            points = list(candidates(formula, self._pool))
            if not points and sort.grade is Grade.POINT:
                anyone = variable(Symbol("any", sort, Role.WITNESS, 0))
                points = list(self._pool.get(sort, ()))[:1] or [(anyone, 1)]
            for point, earlier in points:
                if ((formula, point), generation := max(own, earlier + 1)) not in self._seen:
                    yield formula, point, generation

    def _instance(self, formula: All, point: Poly, generation: int) -> None:
        applies = belongs(point, formula.var.sort)
        if applies is not FALSE:
            instance = implies(applies, substitute(formula.body, {formula.var: point}))
            if formula in self.facts:
                self._add(Fact(instance, self.facts[formula]), generation)
            else:
                self._add(by_rule(ProofRule.INSTANCE, implies(formula, instance)), generation)
