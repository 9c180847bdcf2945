"""Shows that some facts cannot all hold, from finitely many instances of their quantifiers.

z3 sees no quantifier. An `∃` that is asserted is skolemised to a new constant. A `∀` becomes a
proposition of its own, which implies each instance that is chosen for it. If the facts hold, then
the script has a model: take for each constant a witness where there is one, and give each such
proposition its real truth value. So `unsat` refutes the facts.

Each fact and each instance is guarded by a switch, a proposition that is passed to z3 as an
assumption. The unsatisfiable core then says which of them were needed.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from checker.engines.quantified.encoding import BOOL, OTHER, Encoder, sort_of
from checker.engines.quantified.points import Point, Points
from checker.engines.quantified.reducer import OutOfWork, Reducer
from checker.engines.quantified.universals import Universal, negated, universal
from checker.engines.smt.script import applied
from checker.engines.smt.solver import Solver, Status
from checker.logic import build
from checker.logic.binding import substitute
from checker.logic.errors import IllTyped
from checker.logic.frozen import frozen
from checker.logic.names import HYGIENE_MARK
from checker.logic.terms import TRUE, Bind, Binding, Op, Prim, Term, Var
from checker.logic.types import PROP, Type

CHECK_WORK = 120_000  # in z3's units, for each question
SOLVER_RATE = 4  # of z3's units in one step of the evaluator
MAX_FAILURES = 2  # questions that z3 leaves open
MAX_MATCHES = 24  # instances of one fact in one round
MAX_SHRUNK = 24  # facts and instances in a refutation that is made smaller
MAX_EXPANDED = 16
_LEMMA = -1  # in place of the position of a fact


@frozen
class Instantiation:
    """The body of a `∀` within a fact, at some values of its variables."""

    fact: int  # its position among the facts
    quantified: Term
    values: tuple[tuple[str, Term], ...]
    claim: Term


@frozen
class Refuted:
    facts: tuple[int, ...]  # the positions of those that it needs
    instances: tuple[Instantiation, ...]


@frozen
class _Quantified:
    fact: int
    prop: Term
    parts: Universal
    switch: str
    points: Points


class Refutation:
    """One z3 session, in which several selections of the facts may be tested.

    `variables` are assumed to have values, and `lemmas` to be true.
    """

    def __init__(
        self,
        variables: Sequence[Var],
        facts: Sequence[Term],
        reducer: Reducer,
        solver: Solver,
        lemmas: Sequence[Term] = (),
    ) -> None:
        self.reducer, self.encoder, self.facts = reducer, Encoder(reducer), facts
        self._variables, self._lemmas = variables, lemmas
        self._assertions = solver.open((), CHECK_WORK, {"arith.nl.nra": False})
        self._named: dict[Type, list[Var]] = {}
        self._witnessed: dict[Var, str] = {}  # for each new constant, that it has a value
        self._quantified: list[_Quantified] = []
        self._switches: list[str] = []  # of the facts
        self._instances: dict[str, Instantiation] = {}
        self._known: dict[tuple[Term, bool], str] = {}
        self._failures = self._primitives = 0

    def search(
        self, selections: Sequence[Sequence[int]], most: int, *, is_shown: bool = True
    ) -> Refuted | None:
        """Refute one of the selections of facts, with up to `most` instances; or give None.

        With `is_shown`, facts and instances that the refutation does not need are removed.
        """
        with suppress(OutOfWork, RecursionError, IllTyped):
            for _ in self._stages(most):
                for selection in selections:
                    facts = [self._switches[at] for at in selection]
                    if (core := self._check([*facts, *self._instances])) is not None:
                        return self._refuted(self._shrunk(core) if is_shown else core)
                if self._failures >= MAX_FAILURES * len(selections):
                    break
        return None

    def _stages(self, most: int) -> Iterator[None]:
        """Add instances. It yields before the first, and whenever their number has doubled."""
        script = self.encoder.script
        if not self._switches:
            for var in self._variables:
                self._named.setdefault(var.type, []).append(var)
                script.require(self.encoder.membership(var))
            for at, fact in enumerate(self.facts):
                self._switches.append(switch := self.encoder.constant(BOOL))
                script.require(f"(=> {switch} {self._asserted(fact, True, at)})")
            for lemma in self._lemmas:
                script.require(self._asserted(lemma, True, _LEMMA))
        yield
        asked, guesses = len(self._instances), 2
        while len(self._instances) < most:
            before, guesses = len(self._instances), 2 * guesses
            self._add_primitives()
            matches = [
                list(islice(each.points.matches(), MAX_MATCHES)) for each in self._quantified
            ]
            for each, points in zip(self._quantified[: len(matches)], matches, strict=True):
                for point in chain(points, each.points.guesses(guesses)):
                    if len(self._instances) < most:
                        self._instantiate(each, point)
                if len(self._instances) > 2 * asked:
                    asked = len(self._instances)
                    yield
            if len(self._instances) == before and guesses > most:
                break
        if len(self._instances) > asked:
            yield

    def _add_primitives(self) -> None:
        """What the library states of `Real.sin` and its like."""
        for primitive in self.encoder.primitives[self._primitives :]:
            self._primitives += 1
            self.encoder.script.require(self._asserted(primitive.facts(), True, _LEMMA))

    def _asserted(self, prop: Term, holds: bool, fact: int) -> str:
        """A formula that is satisfiable if the proposition has this truth value."""
        if (prop, holds) not in self._known:
            text = self._skeleton(prop, holds, fact)
            match prop:
                # Sets or functions are compared at their points, and also as wholes.
                case Prim(Op.EQ, (left, right)) if sort_of(left.type) == OTHER:
                    same = f"(= {self.encoder.text(left)} {self.encoder.text(right)})"
                    text = f"(and {text} {same if holds else f'(not {same})'})"
            self._known[prop, holds] = text
        return self._known[prop, holds]

    def _skeleton(self, prop: Term, holds: bool, fact: int) -> str:
        def part(inner: Term, truth: bool) -> str:
            return self._asserted(inner, truth, fact)

        match reduced := self.reducer.head(prop):
            case Prim(Op.NOT, (inner,)):
                return part(inner, not holds)
            case Prim(Op.AND | Op.OR | Op.IMPLIES as op, (left, right)):
                word = "and" if (op is Op.AND) == holds else "or"
                return f"({word} {part(left, holds != (op is Op.IMPLIES))} {part(right, holds)})"
            case Prim(Op.IFF, (left, right)):
                return self._skeleton(build.prim(Op.ITE, left, right, negated(right)), holds, fact)
            case Prim(Op.ITE, (condition, then, otherwise), type_) if type_ == PROP:
                cases = zip((True, False), (then, otherwise), strict=True)
                text = applied(
                    "or", (f"(and {part(condition, c)} {part(p, holds)})" for c, p in cases)
                )
                self.encoder.script.require(f"(= {(name := self.encoder.constant(BOOL))} {text})")
                return name
            case Bind(Binding.FORALL | Binding.EXISTS as kind):
                atom, claim = self.encoder.text(reduced), reduced if holds else negated(reduced)
                atom = atom if holds else f"(not {atom})"
                if (kind is Binding.FORALL) == holds:
                    parts = universal(claim, self.reducer)
                    points = Points(parts, self.encoder, self._named, fact == _LEMMA)
                    self._quantified.append(_Quantified(fact, claim, parts, atom, points))
                    return atom
                return f"(and {atom} {self._witness(reduced, holds, fact)})"
        return self.encoder.text(reduced) if holds else f"(not {self.encoder.text(reduced)})"

    def _witness(self, binder: Bind, holds: bool, fact: int) -> str:
        """An existential use of a quantifier: a disjunction over a few values, or a Skolem
        constant.

        The constant's type may be empty, so a flag says that it has a value. Instances that use it
        are conditional on that flag.
        """

        def at(point: Term) -> str:
            return self._asserted(substitute(binder.body, {binder.var: point}), holds, fact)

        denial = universal(negated(binder) if holds else binder, self.reducer)
        if denial.variables[0].type == binder.var.type:
            points = self.reducer.listed(denial.variables[0], denial.conjuncts)
            if points is not None and len(points) <= MAX_EXPANDED:
                return applied("or", ["false", *map(at, points)])
        var = Var(f"{binder.var.name}{HYGIENE_MARK}{len(self._witnessed) or ''}", binder.var.type)
        while var in self._variables or var in self._witnessed:
            var = Var(var.name + "'", var.type)
        self._witnessed[var] = has_value = self.encoder.constant(BOOL)
        self._named.setdefault(var.type, []).append(var)
        return f"(and {has_value} {self.encoder.membership(var)} {at(var)})"

    def _instantiate(self, source: _Quantified, point: Point) -> None:
        variables = source.parts.variables
        claim = substitute(source.parts.body, dict(zip(variables, point, strict=True)))
        self.reducer.spend(2 * claim.size)
        if self.reducer.head(claim) == TRUE:
            return
        guards = [self.encoder.constant(BOOL), source.switch, *map(self.encoder.membership, point)]
        for term in point:
            if sort_of(term.type) == OTHER:
                guards += sorted(self._witnessed[var] for var in term.free & self._witnessed.keys())
        body = self._asserted(claim, True, source.fact)
        self.encoder.script.require(f"(=> {applied('and', guards)} {body})")
        values = tuple(zip((var.name for var in variables), point, strict=True))
        self._instances[guards[0]] = Instantiation(source.fact, source.prop, values, claim)

    def _shrunk(self, core: list[str]) -> list[str]:
        """Minimise a core, one switch at a time: facts first, then the latest instances."""
        instances = [each for each in reversed(core) if each in self._instances]
        facts = [each for each in core if each not in self._instances]
        with suppress(OutOfWork):
            for switch in facts + instances if len(core) <= MAX_SHRUNK else ():
                if switch in core:
                    smaller = self._check([each for each in core if each != switch])
                    core = core if smaller is None else smaller
        return core

    def _check(self, switches: Sequence[str]) -> list[str] | None:
        """The unsatisfiable core under these switches, or None if z3 does not say `unsat`."""
        self._assertions.add(self.encoder.script.take())
        status = self._assertions.check(self.reducer.budget.deadline, switches)
        work = 100 + 5 * len(switches) + self._assertions.take_work() // SOLVER_RATE
        if status is Status.UNSAT:
            self.reducer.meter.spent += work
            needed = set(self._assertions.core())
            return [each for each in switches if each in needed]
        self._failures += status is Status.UNKNOWN
        self.reducer.spend(work)
        return None

    def _refuted(self, core: Sequence[str]) -> Refuted:
        facts = tuple(at for at, switch in enumerate(self._switches) if switch in core)
        instances = (self._instances[each] for each in core if each in self._instances)
        return Refuted(facts, tuple(each for each in instances if each.fact != _LEMMA))
