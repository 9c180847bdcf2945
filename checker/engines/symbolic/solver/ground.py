"""Facts, closed under instances, witnesses and the properties of their atoms, to a fixed depth."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from checker.engines.smt.solver import Status
from checker.engines.symbolic.facts import Fact, Origin, by_rule, denial
from checker.engines.symbolic.normal.forms import (
    FALSE,
    TRUE,
    All,
    And,
    App,
    Atom,
    Big,
    Fn,
    Form,
    Formula,
    Grade,
    If,
    Not,
    Op,
    Poly,
    Relation,
    Role,
    Sort,
    Symbol,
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
from checker.engines.symbolic.normal.traversal import Place, arguments, witness
from checker.engines.symbolic.rules import Rule
from checker.engines.symbolic.solver.instances import candidates
from checker.engines.symbolic.solver.properties import (
    Properties,
    pair_properties,
    properties,
    relation_properties,
)
from checker.engines.symbolic.solver.script import Script
from checker.engines.symbolic.solver.session import LINEAR, Session
from checker.engines.symbolic.work import remembered, spend

# A fact that the rules here derive is a generation later than what it comes from.
MAX_TERM_GENERATION = 1
MAX_GENERATION = 3
MAX_PEERS = 14


@remembered
def counterexample(formula: All) -> Formula:
    """That the body fails at a new constant, as it can be taken to wherever the ∀ does."""
    point = variable(witness("w", formula.var.sort))
    return negation(substitute(formula.body, {formula.var: point}))


class Ground:
    def __init__(self) -> None:
        self.facts: dict[Formula, Origin] = {}
        self._seen: dict[object, None] = {}
        self._universals: dict[All, int] = {}
        self._pool: dict[Place | Sort, dict[Poly, int]] = {}
        self._peers: dict[Symbol | Op, dict[Atom, None]] = {}

    def assume(self, *facts: Fact) -> None:
        for fact in facts:
            self._add(fact, 0)
        while self._instantiate():
            pass

    def _tables(self) -> list[dict[Any, Any]]:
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

    def _is_new(self, key: object) -> bool:
        if key in self._seen:
            return False
        self._seen[key] = None
        return True

    def _scan(self, formula: Formula, holds: bool, generation: int) -> None:
        if not self._is_new((formula, holds)):
            return
        match formula:
            case Not(inner):
                self._scan(inner, not holds, generation)
            case And(parts):
                for part in parts:
                    self._scan(part, holds, generation)
            case Relation(_, poly):
                self._meet(poly, generation)
                self._derive(relation_properties(formula, holds), generation)
            case All() if holds:
                self._universals[formula] = generation
                self._enter(formula, generation)
            case All() if generation < MAX_GENERATION:
                excuse = FALSE if negation(formula) in self.facts else formula
                self._derive(
                    ((Rule.WITNESS, disjunction(excuse, counterexample(formula))),), generation
                )

    def _enter(self, form: Form, generation: int) -> None:
        for place, argument in arguments(form):
            self._pool.setdefault(place, {}).setdefault(argument, generation)

    def _meet(self, poly: Poly, generation: int) -> None:
        for atom in poly.atoms:
            if not self._is_new(atom):
                continue
            if isinstance(atom, If):
                for holds in (True, False):
                    self._scan(atom.condition, holds, generation)
                continue
            self._enter(atom, generation)
            if isinstance(atom, App) and atom.grade is Grade.POINT:
                self._pool.setdefault(atom.symbol.sort, {}).setdefault(of(atom), generation)
            if isinstance(atom, App | Fn):
                for argument in atom.args:
                    self._meet(argument, generation)
            self._derive(properties(atom), generation + 1)
            if isinstance(atom, App | Fn | Big):
                peers = self._peers.setdefault(
                    atom.symbol if isinstance(atom, App) else atom.op, {}
                )
                others = list(peers)[:MAX_PEERS]
                peers[atom] = None
                for other in others:
                    self._derive(
                        pair_properties(other, atom), generation + (not isinstance(atom, App))
                    )

    def _instantiate(self) -> bool:
        before = len(self.facts)
        for formula, own in list(self._universals.items()):
            sort = formula.var.sort
            points = list(candidates(formula, self._pool))
            if not points and sort.grade is Grade.POINT:
                anyone = variable(Symbol("any", sort, Role.WITNESS, 0))
                points = list(self._pool.get(sort, {}).items())[:1] or [(anyone, 1)]
            for point, generation in points:
                if generation <= MAX_TERM_GENERATION and self._is_new((formula, point)):
                    self._instance(formula, point, max(own, generation + 1))
        return len(self.facts) > before

    def _instance(self, formula: All, point: Poly, generation: int) -> None:
        applies = belongs(point, formula.var.sort)
        if applies is not FALSE:
            instance = implies(applies, substitute(formula.body, {formula.var: point}))
            if formula in self.facts:
                self._add(Fact(instance, self.facts[formula]), generation)
            else:
                self._add(by_rule(Rule.INSTANCE, implies(formula, instance)), generation)


class Probe(Ground):
    """Answers quick questions about the facts of the branch in hand, by linear arithmetic."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._solver = session.solver(LINEAR)
        self._script = Script(linear=True, integers=True)
        self._written: dict[Formula, None] = {}
        self._entailed: dict[Formula, None] = {}

    @contextmanager
    def scope(self) -> Iterator[None]:
        self._write()
        tables = [*self._tables(), self._script.texts, self._written, self._entailed]
        sizes = [(table, len(table)) for table in tables]
        self._solver.push()
        try:
            yield
        finally:
            self._solver.pop()
            for table, size in sizes:
                while len(table) > size:
                    table.popitem()

    def is_refuted(self) -> bool:
        self._write()
        return self.session.run(self._solver, LINEAR) is Status.UNSAT

    def entails(self, claim: Formula) -> bool:
        """Variables that no fact mentions are arbitrary, so a claim may have generic ones."""
        if claim is TRUE or claim in self.facts or claim in self._entailed:
            return True
        doubt = claim, len(self.facts)
        if claim is FALSE or negation(claim) in self.facts or doubt in self._seen:
            return False
        with self.scope():
            self.assume(denial(negation(claim)))
            follows = self.is_refuted()
        if follows:
            self._entailed[claim] = None
        else:
            self._seen[doubt] = None
        return follows

    def _write(self) -> None:
        if len(self._written) < len(self.facts):
            for formula in list(self.facts)[len(self._written) :]:
                self._written[formula] = None
                self._script.add(formula)
            self._solver.from_string(self._script.take())
