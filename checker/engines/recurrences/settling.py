"""Settles a statement by solving the recurrences among its hypotheses.

A solution is a witness once every hypothesis is proved of it, and may then refute the statement.
Where the hypotheses force the solution, what holds of it whatever its free values are also holds of
every function that meets them: the conclusion, or that a hypothesis or the conclusion is false.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations

from checker.engines.evidence import Engine, Evidence, Outcome, Shown, Witness
from checker.engines.grounds import by_instances
from checker.engines.lowering.folding import for_all
from checker.engines.quantified import Oracle, confirm
from checker.engines.quantified.clashes import denied
from checker.engines.quantified.reducer import OutOfWork
from checker.engines.quantified.universals import number_at, universal
from checker.engines.recurrences.closed_forms import lower_bounds, with_closed_forms
from checker.engines.recurrences.equations import Unknown, cases, plainly, sequences
from checker.engines.recurrences.solutions import Free, System, is_forced, systems
from checker.engines.reduction.reduction import Reduction
from checker.engines.reduction.unfolding import instantiated
from checker.engines.search import sample
from checker.logic import build
from checker.logic.binding import walk
from checker.logic.build import prim, spine
from checker.logic.definitions import Definition, Variable
from checker.logic.errors import IllTyped
from checker.logic.names import HYGIENE_MARK
from checker.logic.statement import Statement
from checker.logic.terms import FALSE, Apply, Lit, Op, Term, Unread, Var
from checker.logic.types import NAT, Number, signature
from checker.printing.lean import label, show_value

VALUE_WORK = 3_000_000
SAMPLING_EFFORT = 1
MAX_FREE = 3  # values at small arguments that are chosen apart from the rest
MAX_LEMMAS = 6


def by_recurrence(statement: Statement, oracle: Oracle) -> list[Evidence]:
    """A counterexample, an example, a proof, a clash, or that it is false or vacuous."""
    found: list[Evidence] = []
    with suppress(OutOfWork, IllTyped, RecursionError):
        unknowns = sequences(statement)
        readings = cases(statement, unknowns, oracle.reducer)
        defined = {case.function for case in readings if case.anchor is None}
        readings = [case for case in readings if case.function in defined]
        if len(defined) < len(unknowns):
            readings = cases(statement, [f for f in unknowns if f in defined], oracle.reducer)
        for system in systems(readings, oracle) if defined else ():
            for evidence in _Attempt(statement, system, oracle).evidence():
                found.append(evidence)
                if evidence.outcome in (Outcome.REFUTED, Outcome.CONTRADICTORY):
                    return [evidence]
            if any(each.instance for each in found):
                break
    return found


class _Attempt:
    def __init__(self, statement: Statement, system: System, oracle: Oracle) -> None:
        self.statement, self.system, self.oracle = statement, system, oracle
        self.functions = list(system.branches)
        self.own = {each.var for each in self.functions}
        self.others = [var for var in statement.variables if var not in self.own]
        rows = (row for rows in system.branches.values() for row in rows)
        self.defining = {row.case.hypothesis for row in rows if row.case}

    def evidence(self) -> Iterator[Evidence]:
        forced = self._forced()
        if forced and forced.outcome is Outcome.CONTRADICTORY:
            yield forced
            return
        for witness in self._witnesses():
            yield witness
            if witness.outcome is Outcome.REFUTED or (forced and forced.outcome is Outcome.PROVED):
                break
        yield from filter(None, [forced])

    def _forced(self) -> Evidence | None:
        """The free values are left unknown, so that evaluation cannot depend on them."""
        statement, values = self.statement, self.system.solved(_unknown_value).values
        names = list(map(label, statement.hypotheses))
        used = [names[at] for at in sorted(self.defining)]

        def truth(prop: Term, work: int = 0) -> bool | None:
            closed = instantiated(prop, values)
            value = self.oracle.reducer.peek(closed, work)
            return None if value is None else bool(value)

        def is_sound() -> bool:
            return is_forced(self.system, self.others, self.oracle)

        forces = f"{', '.join(used)} force{'s' * (len(used) == 1)} values"
        for name, hypothesis in zip(names, statement.hypotheses, strict=True):
            work = 0 if hypothesis.prop.height else VALUE_WORK
            if (
                not self.own.isdisjoint(hypothesis.prop.free)
                and truth(hypothesis.prop, work) is False
            ):
                if not is_sound():
                    return None
                clash = tuple(each for each in dict.fromkeys(names) if each in (*used, name))
                is_claimed = statement.conclusion == FALSE
                summary = f"{forces} at which {name} is false."
                return by_instances(Engine.SYMBOLIC, summary, (), () if is_claimed else clash)
        holds = truth(statement.conclusion, VALUE_WORK)
        if holds is None or statement.conclusion == FALSE or not is_sound():
            return None
        if holds:
            return by_instances(Engine.SYMBOLIC, f"{forces} at which it evaluates to True.", ())
        return denied(f"{forces} at which the conclusion is false")

    def _witnesses(self) -> Iterator[Evidence]:
        """First with the simplest free values, and then with those that search proposes."""
        is_met = False
        if not (self.others or self.statement.types) and (simplest := self._constant()):
            found = self._confirmed(self.system, simplest, {}, wants_example=True)
            if not found.instance and (
                table := with_closed_forms(self.system, simplest, self.oracle)
            ):
                found = self._confirmed(table, simplest, {}, wants_example=True)
            if is_met := found.instance is not None:
                yield found
        if (chosen := self._chosen()) is None:
            return
        free, variables = chosen
        reduction = Reduction.of(self.statement)
        own = [
            each
            for at, each in enumerate(reduction.statement.hypotheses)
            if not (at in self.defining and each.prop.height)
        ]
        reduction = reduction.with_hypotheses(own, self.statement.conclusion)
        wider = replace(
            reduction.statement, binders=(*map(Variable, variables), *reduction.statement.binders)
        )
        special = replace(reduction, statement=wider).assigned(self.system.solved(free).values)
        found = sample(special.statement, self.oracle.budget.share(0.5), SAMPLING_EFFORT)
        if found.instance and not (is_met and found.outcome is Outcome.TESTED):
            named = {var.name: value for var, value in found.instance.witness.items()}
            wanted = (*self.statement.types, *self.others, *variables)
            if all(each.name in named for each in wanted):  # type: ignore[attr-defined]
                given = {each: named[each.name] for each in wanted}  # type: ignore[attr-defined]
                if (found := self._confirmed(self.system, free, given, not is_met)).instance:  # type: ignore[arg-type]
                    yield found

    def _constant(self) -> Free | None:
        """1, which is positive and can be divided by."""
        values = {f: number_at(1, signature(f.plain.type)[1]) for f in self.functions}
        found = {function: value for function, value in values.items() if value}
        return found.__getitem__ if len(found) == len(values) else None

    def _chosen(self) -> tuple[Free, list[Var]] | None:
        """A variable for each of the first few arguments that no case covers, and one for all the
        others."""
        bodies, variables = {}, list[Var]()
        for function in self.functions:

            def new(function: Unknown = function) -> Var:
                name = f"{function.var.name}{HYGIENE_MARK}{len(variables)}"
                variables.append(Var(name, signature(function.plain.type)[1]))
                return variables[-1]

            body: Term = new()
            x, *more = function.parameters
            small = (Lit(n, x.type) for n in range(0 if more else MAX_FREE + 1))
            for point in list(filter(partial(self._is_free, function), small))[1:]:
                body = prim(Op.ITE, prim(Op.EQ, x, point), new(), body)
            bodies[function] = body
        is_plain = all(not var.type.free for var in variables)
        return (bodies.__getitem__, variables) if is_plain else None

    def _is_free(self, function: Unknown, point: Term) -> bool:
        covered = build.disjunction(row.condition for row in self.system.branches[function])
        there = instantiated(covered, {function.parameters[0]: point})
        return self.oracle.reducer.peek(there) is False

    def _confirmed(
        self, system: System, free: Free, given: Witness, wants_example: bool
    ) -> Evidence:
        oracle, statement = self.oracle, self.statement
        solution = system.solved(free, given)  # type: ignore[arg-type]
        witness: Witness = {
            var: value for var, value in given.items() if var in (*statement.types, *self.others)
        }
        witness.update(solution.values.items())
        oracle.lemmas = list(solution.equations)
        conclusion = instantiated(statement.conclusion, witness)
        if system is not self.system and (bounds := list(lower_bounds(conclusion, oracle))):
            oracle.settle(conclusion, bounds)
        attempt = partial(
            confirm, statement, witness, oracle, wants_example=wants_example, work=VALUE_WORK
        )
        found = attempt()
        if not found.instance and found.details.get("unproved") and self._learns(solution.plain):
            found = attempt()
        oracle.lemmas = []
        if not found.instance:
            return found
        formulas = {var.name: show_value(term) for var, term in solution.formulas.items()}
        shown = (
            Shown(each.name, formulas.get(each.name, each.value))
            for each in found.instance.variables
        )
        return replace(found, instance=replace(found.instance, variables=tuple(shown)))

    def _learns(self, plain: dict[Var, Term]) -> bool:
        """Proves by induction what keeps a subtraction from stopping at 0, or a divisor from being
        0: that one call in an equation is at most another, or that the function is positive."""
        guesses = [instantiated(each, plain) for each in self._guesses()][: 4 * MAX_LEMMAS]
        likely = [g for g in guesses if not g.free and self.oracle.reducer.peek(g) is not False]
        before = len(self.oracle.lemmas)
        for guess in likely[:MAX_LEMMAS]:
            if self.oracle.proves(guess):
                self.oracle.lemmas.append(guess)
        return len(self.oracle.lemmas) > before

    def _guesses(self) -> list[Term]:
        found: list[Term] = []
        for at in sorted(self.defining):
            prop = plainly(self.statement.hypotheses[at].prop, self.functions)
            fact = universal(prop, self.oracle.reducer)
            calls = _calls(fact.claim, self.functions, fact.variables)
            rising = sorted(calls, key=lambda call: call.size)
            pairs = [
                pair for pair in combinations(rising[:-1], 2) if pair[0].type == pair[1].type == NAT
            ]
            for claim in (prim(Op.LE, *pair) for pair in pairs):
                found.append(for_all(fact.variables, replace(fact, claim=claim).body))
        for function in self.functions:
            call = build.apply(function.plain, *function.parameters)
            if isinstance(call.type, Number):
                found.append(for_all(function.parameters, prim(Op.LT, Lit(0, call.type), call)))
        return list(dict.fromkeys(found))


def _calls(claim: Term, functions: Sequence[Unknown], variables: Sequence[Var]) -> list[Term]:
    heads = {each.plain: len(each.parameters) for each in functions}
    scope = {*variables, *heads}
    return [
        node
        for node in walk(claim)
        if isinstance(node, Apply) and node.free <= scope
        if heads.get(spine(node)[0]) == len(spine(node)[1])  # type: ignore[call-overload]
    ]


def _unknown_value(function: Unknown) -> Term:
    result = signature(function.plain.type)[1]
    body = Unread(f"the hypotheses leave a value of {function.var.name} free", "", result)
    name = f"{function.var.name}{HYGIENE_MARK}free"
    definition = Definition(name, tuple(map(Variable, function.parameters)), body)
    return build.call(definition, *function.parameters)
