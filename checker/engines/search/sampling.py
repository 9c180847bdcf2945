"""Looks for a counterexample among real values, drawn at random and from small to large.

Where drawn values miss a hypothesis, some variables become holes, and narrowing chooses their parts
at random as the hypotheses ask for them. So a sorted tree is built one key at a time, a wrong key
costs one step back, and `h : run p = some r` simply gives `r` its value.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from checker.engines import rounds
from checker.engines.evaluate.compile.analytic import explicit_functions
from checker.engines.evaluate.compile.compiler import Compiler
from checker.engines.evaluate.domains.domain import Domain, NoValue
from checker.engines.evaluate.domains.explicit import has_explicit
from checker.engines.evaluate.domains.scalars import Numbers
from checker.engines.evaluate.domains.source import Literals, RandomSource
from checker.engines.evaluate.limits import MAX_WORK, Exhausted, Undecided
from checker.engines.evaluate.narrowing import Narrowing
from checker.engines.evaluate.numbers import Value, rational
from checker.engines.evaluate.trial import Finding, Trial
from checker.engines.evaluate.unknowns import Hole, has_unknown
from checker.engines.evidence import Budget, Evidence, Witness
from checker.engines.search.cases import could_meet, hole_for
from checker.engines.search.deriving import Deriving, has_derivations
from checker.engines.search.directions import directions
from checker.engines.search.irrationals import irrationals
from checker.engines.search.shrinking import shrunk
from checker.engines.search.trials import Trials, Valuation, length
from checker.logic.binding import walk
from checker.logic.definitions import Definition
from checker.logic.statement import Statement, project_definitions
from checker.logic.terms import FALSE, TRUE, Call, Lit, Str, Term, Var
from checker.logic.types import type_name

WORK = 100_000  # for a statement that keeps holding
PATIENCE = 3  # how many times that is spent while instances are scarce
ENOUGH = 100  # instances
INSTANCE_BITS = 2**14
INSTANCE_REACH = 24
MAX_SIZE = 12  # constructors in one value
MAX_POINTS = 4
MAX_LITERALS = 40
MAX_UNDECIDED = 40
MAX_SCANNED = 3000  # nodes of definitions, for literals
_STEPS = 15  # evaluations, in one attempt to meet the hypotheses
_DERIVING = 1200  # the work of one attempt at a derivation, for each unit of size
_LONGEST = 400  # characters of a computed value that is taken as an instance
_LONG = 30  # characters, for each variable of a witness
_HOPELESS = 12  # undecided instances, with no other


def sample(statement: Statement, budget: Budget, effort: float = 1) -> Evidence:
    """`effort` multiplies the work, and each effort draws its own instances."""
    trials, work = Trials(statement, budget), int(effort * WORK)
    ways = directions(statement) if effort >= 1 else []
    share = work // (1 + len(ways))
    with trials.meter.running():
        sampling = _Sampling(trials, Random(effort), budget.max_size)
        sampling.run(share)
        for way in ways:
            if not trials.counterexample and (found := _proposed(way, budget, share)):
                own = Valuation(found.types, found.values[: len(trials.variables)])
                if (evidence := Trials(statement, budget).refuted(own)).instance:
                    return evidence
        if found := trials.counterexample:
            return trials.refuted(sampling.smallest(found))
        return trials.sampled()


def undecided(statement: Statement, budget: Budget) -> Iterator[Witness]:
    """Drawn instances that evaluation may be unable to judge, as terms, the shortest first.

    An undecided conclusion takes much of the work, so more are drawn for the hypotheses alone.
    """
    if not (statement.types or statement.variables):
        yield {}
        return
    whole, alone = Trials(statement, budget), Trials(replace(statement, conclusion=TRUE), budget)
    for trials in (whole, alone)[: 1 + bool(statement.hypotheses)]:
        with trials.meter.running():
            _Sampling(trials, Random(0), budget.max_size).run(WORK // 4, patience=2)
    seen: list[Witness] = []
    for valuation in sorted(whole.undecided + alone.examples, key=length)[:MAX_UNDECIDED]:
        if (witness := whole.written(valuation)) is not None and witness not in seen:
            seen.append(witness)
            yield witness


def _proposed(direction: Statement, budget: Budget, work: int) -> Valuation | None:
    trials = Trials(direction, budget)
    with trials.meter.running():
        sampling = _Sampling(trials, Random(work), budget.max_size)
        sampling.run(work, patience=1)
        return sampling.smallest(trials.counterexample) if trials.counterexample else None


class _Sampling:
    def __init__(self, trials: Trials, random: Random, max_size: int | None) -> None:
        self.trials, self.meter, self.random = trials, trials.meter, random
        self.max_points = MAX_POINTS if max_size is None else max_size
        self.literals = literals_of(trials.statement)
        # For each set of variables that was made holes: the instances gained, and the work spent.
        self._records: dict[frozenset[Var], list[int]] = {}
        self._deriving = Deriving(trials) if has_derivations(trials.statement) else None
        self._results = [_results(trials.statement, var) for var in trials.variables]
        self._has_excluded = False  # some instance has missed a hypothesis
        self._listed = 0  # the work of going through small cases
        self._cost = 0  # of judging the latest instance
        size = sum(root.size for root in trials.statement.roots)
        trials.allowance = rounds.ONE_INSTANCE[trials.budget.round] + 8 * size
        self.meter.max_bits, self.meter.reach = INSTANCE_BITS, INSTANCE_REACH

    def run(self, work: int, patience: int = PATIENCE) -> None:
        trials, meter, turn = self.trials, self.meter, 0
        has_listed = work < WORK // 4
        least = min(1.5, patience) if self._deriving else 1  # an instance is derived twice
        while not (trials.counterexample or meter.is_late):
            if meter.spent > work * (least if trials.held >= ENOUGH else patience) and turn > 3:
                return
            if not trials.held and trials.obstacles.total() >= _HOPELESS + turn * 3 // 4:
                return
            if not has_listed and meter.spent > work // 2:
                has_listed = True
                before = meter.spent
                self._list_small(work // 3)
                self._listed = meter.spent - before
            self._try(turn)
            turn += 1

    def smallest(self, found: Valuation) -> Valuation:
        """Parts that only work together, such as a list and an index into it, do not shrink one at
        a time. So if a witness stays long, small instances get another chance."""
        trials = self.trials
        found = shrunk(trials, found, self._mended)
        if length(found) > _LONG * len(found.values):
            trials.counterexample, end = None, self.meter.spent + WORK
            self._list_small(WORK // 2)
            while not trials.counterexample and self.meter.spent < end:
                self._try(self.random.randint(1, 5))
            if other := trials.counterexample:
                found = min(found, shrunk(trials, other, self._mended), key=length)
        return found

    def _list_small(self, work: int) -> None:
        """Go through every case up to a depth, which finds a small witness however rare it is."""
        trials, source = self.trials, RandomSource(self.random, self.literals)
        statement, narrowing = trials.statement, Narrowing(work)
        holes = [hole_for(var, trials, narrowing) for var in trials.variables]
        partly = Valuation([min(2, self.max_points)] * len(trials.types), holes)

        def fails() -> bool:
            meets = could_meet(trials, partly, statement.hypotheses, statement.conclusion)
            return meets and is_counterexample(
                Valuation(partly.types, narrowing.filled(holes, source))
            )

        def is_counterexample(found: Valuation) -> bool:
            return self._judge(found, source, is_well_typed=False).finding is Finding.FAILS

        self.meter.allow(work + trials.allowance)
        with suppress(Undecided, Exhausted, RecursionError):
            if self._deriving:
                self._deriving.list_small(partly, narrowing, source, is_counterexample)
            else:
                narrowing.deepening(fails, range(2, 3 * MAX_SIZE, 2))

    def _try(self, turn: int) -> None:
        """The first instance is the simplest, and later ones may be larger."""
        random, trials = self.random, self.trials
        size = min(random.randint(1, random.choice((2, 3, 4, 7, MAX_SIZE))), 1 + turn // 3)
        palette = random.randint(1, 3 if turn < 12 else 8) if turn else 0
        source = RandomSource(
            random, self.literals, palette, random.choice((0, 0, 0, 0.2, 0.2, 0.5, 0.95))
        )
        source.is_balanced = turn % 5 in (1, 2)
        sizes = (0, 1, 1, 2) if turn % 8 == 5 or not turn else (2, 2, 3, MAX_POINTS)
        types = [min(random.choice(sizes), self.max_points) for _ in trials.types]
        self.meter.allow(trials.allowance)
        try:
            self.meter.spend(30)
            is_narrow = trials.held * 3 <= turn
            is_sorted = turn % (3 if is_narrow else 8) == 2
            if is_sorted:
                source.repeats, size = 0.8, min(random.randint(3, MAX_SIZE), 1 + turn // 3)
            nearby = 0.7 if is_narrow else 0.3 if self._has_excluded else 0
            if not is_sorted and trials.examples and random.random() < nearby:
                valuation, kept = self._neighbour(source)
            else:
                valuation, kept = self._drawn(types, source, size, is_sorted), None
            is_whole = len(valuation.values) == len(trials.variables)
            if self._deriving and turn > 1:
                self._mend(valuation, None, kept, source, size)
                return
            trial = self._judge(valuation, source, is_well_typed=not kept) if is_whole else None
            is_missed = trial and trial.finding is Finding.EXCLUDED
            if not trial or (is_missed and (is_narrow or turn % 8 == 0) and self._is_mending_due()):
                self._mend(valuation, trial.culprit if trial else None, kept, source, size)
        except NoValue:
            pass
        except Undecided as undecided:
            trials.obstruct(str(undecided), undecided)
        except (Exhausted, RecursionError):
            self.meter.spent += 1000
        finally:
            source.freeze()
            self.meter.allow(MAX_WORK)

    def _is_mending_due(self) -> bool:
        """Mending may have a third of the work, or its share of the instances if that is more."""
        gained = sum(gained - 1 for gained, _ in self._records.values())
        spent = sum(spent for _, spent in self._records.values())
        share = max(1 / 3, (gained + 3) / (self.trials.held + 3))
        return spent <= share * (self.meter.spent - self._listed)

    def _neighbour(self, source: RandomSource) -> tuple[Valuation, Var | None]:
        """An instance that met the hypotheses, as a rule a recent one, with a variable changed."""
        trials, random = self.trials, self.random
        recent = [trials.examples[int(len(trials.examples) * random.random() ** 0.4)] for _ in "ab"]
        known = max(recent, key=length)
        trials.load(known)
        domains = [trials.machine.domain(var.type) for var in trials.variables]
        for domain, value in zip(domains, known.values, strict=True):
            source.recall(domain, value)
        if not domains:
            return known, None
        source.palette, source.repeats = random.randint(3, 5), 0.25
        [at] = random.choices(range(len(domains)), [1 + 2 * d.is_recursive for d in domains])
        values, results = list(known.values), self._results[at]
        if results and domains[at].is_plain and random.random() < 0.4:
            values[at] = trials.machine.value(source.pick(results))
            if has_unknown(values[at]) or len(repr(values[at])) > _LONGEST:
                raise NoValue
        else:
            values[at] = domains[at].vary(values[at], source)
        source.repeats = 0.6
        for index, domain in enumerate(domains):  # a key is most telling beside the other keys
            is_key = isinstance(domain, Numbers) and domains[at].is_recursive
            if (is_key and random.random() < 0.5) or (index == at and isinstance(domain, Numbers)):
                values[index] = source.draw(domain, 1)
        return Valuation(known.types, values), trials.variables[at]

    def _drawn(
        self, types: list[int], source: RandomSource, size: int, is_sorted: bool
    ) -> Valuation:
        """If a variable could not be drawn, it and the later ones are missing."""
        trials, values = self.trials, list[Value]()
        trials.load(valuation := Valuation(types, values))
        for var in trials.variables:
            share = self.random.choice((size, size, self.random.randint(0, size)))
            domain = trials.machine.domain(var.type)
            pairs = zip(trials.variables, values, strict=False)
            like = [value for other, value in pairs if other.type == var.type]
            try:
                if like and domain.is_recursive and source.palette and self.random.random() < 0.4:
                    values.append(domain.vary(source.pick(like), source))
                elif is_sorted and domain.is_recursive:
                    values.append(source.sorted(domain, share))
                else:
                    values.append(source.draw(domain, share))
            except NoValue:
                break
            trials.machine.set(var, values[-1])
        return valuation

    def _judge(
        self, valuation: Valuation, source: RandomSource, is_well_typed: bool = True
    ) -> Trial:
        before = self.meter.spent
        trial = self.trials.judge(valuation, is_well_typed)
        self._cost = self.meter.spent - before
        if trial.finding in (Finding.HOLDS, Finding.FAILS) and source.freeze():
            # A table that has grown may break a proof field.
            trial = self.trials.judge(valuation, is_well_typed=False)
        self._has_excluded |= trial.finding is Finding.EXCLUDED
        self.trials.note(valuation, trial)
        return trial

    def _mend(
        self,
        valuation: Valuation,
        culprit: Term | None,
        kept: Var | None,
        source: RandomSource,
        size: int,
    ) -> None:
        """Make some variables holes, and solve the hypotheses for them. An output is cheap to solve
        for and an input is not, so each set of variables is chosen by its past yield."""
        trials, variables = self.trials, self.trials.variables
        missing = frozenset(variables[len(valuation.values) :])
        suspects = [var for var in variables if culprit and var in culprit.free and var != kept]
        choices = [missing | {var} for var in suspects] + [missing | set(suspects)]
        choices += [missing | set(variables[at:]) - {kept} for at in range(len(variables))]
        if self._deriving:  # any variable may be an input, and any an output
            choices += [missing | each - {kept} for each in self._deriving.outputs]
            choices.append(missing)  # the drawn values may do as they are
        if culprit:
            choices = [each for each in choices if not each.isdisjoint(culprit.free)]
        if not (choices := [each for each in dict.fromkeys(choices) if each or self._deriving]):
            return
        records = [self._records.setdefault(each, [1, 0]) for each in choices]
        weights = [(gained / (spent + 2000)) ** 2 for gained, spent in records]
        [at] = self.random.choices(range(len(choices)), weights)
        held, spent = trials.held, self.meter.spent
        goal = trials.statement.conclusion if self.random.random() < 0.3 else FALSE
        try:
            opened = set(choices[at])
            found = self._narrowed(valuation, opened, goal, source, size) if opened else valuation
            if found:
                self._judge(found, source, is_well_typed=False)
        finally:
            records[at][0] += trials.held - held
            records[at][1] += self.meter.spent - spent

    def _mended(self, valuation: Valuation, opened: set[Var]) -> Valuation | None:
        """A counterexample that differs from these values in just those variables."""
        source = RandomSource(self.random, self.literals)
        with suppress(Undecided, Exhausted, RecursionError):
            return self._narrowed(valuation, opened, self.trials.statement.conclusion, source, 1)
        return None

    def _narrowed(
        self, valuation: Valuation, opened: set[Var], goal: Term, source: RandomSource, size: int
    ) -> Valuation | None:
        """With new values for some variables, which meet the hypotheses and not the goal."""
        trials, found = self.trials, list[Valuation]()
        work = _DERIVING * (size + 2) if self._deriving else _STEPS * (self._cost + 150)
        narrowing = _Random(work, source, size, bool(self._deriving))
        values = []
        for index, var in enumerate(trials.variables):
            if var in opened or not opened.isdisjoint(var.type.free):
                opened.add(var)
                values.append(hole_for(var, trials, narrowing))
            else:
                values.append(valuation.values[index])
        partly = Valuation(valuation.types, values)

        def meets() -> bool:
            if not could_meet(trials, partly, trials.statement.hypotheses, goal):
                return False
            found.append(Valuation(partly.types, narrowing.filled(values, source, min(size, 3))))
            return True

        self.meter.allow(trials.allowance + narrowing.end - self.meter.spent)
        if self._deriving:
            return self._deriving.completed(partly, goal != FALSE, narrowing, source, size)
        with suppress(Undecided):
            narrowing.search(meets, 3 * size + 4)
        return found[0] if found else None


class _Random(Narrowing):
    def __init__(self, work: int, source: RandomSource, size: int, is_derivation: bool) -> None:
        """A derivation tries few values of a hole, as it more often fails for an earlier choice."""
        super().__init__(work)
        self.is_derivation = is_derivation
        self.source, self.size = source, size

    def branches(self, hole: Hole, other: Value) -> Generator[int, None, None]:
        """A whole value saves a step for each of its parts, if it happens to do."""
        source, domain = self.source, hole.domain
        if other is None and domain.is_recursive and source.random.random() < 0.3:
            with suppress(NoValue):
                whole = source.draw(domain, source.random.randint(0, self.size))
                yield from self._equal(hole, whole, 0)
        if not (self.is_derivation and other is None and hole.excluded[1:]):
            yield from super().branches(hole, other)

    def _ordered(self, cases: Sequence[Value]) -> Sequence[Value]:
        """A constructor with more fields is likelier to come first."""
        if not self.source.palette:
            return cases
        random = self.source.random.random
        return sorted(cases, key=lambda case: random() / (len(case) if type(case) is tuple else 1))

    def _guess(self, hole: Hole) -> Value:
        source = self.source
        for _ in source.attempts():
            value = source.draw(hole.domain, source.random.randint(0, 3), not hole.excluded)
            if not hole.excludes(value):
                return value
        return super()._guess(hole)


def _results(statement: Statement, var: Var) -> list[Term]:
    """What the statement computes of a variable's type. An operation such as `t.insert x` is
    meant to keep the invariant that the hypotheses ask of t, so it leads to larger instances."""
    known = {*statement.types, *statement.variables}
    calls = (node for node in walk(statement.conclusion) if isinstance(node, Call))
    return [call for call in calls if call.type == var.type and call.free <= known]


def literals_of(statement: Statement) -> Literals:
    roots, room = list(statement.roots), MAX_SCANNED
    for definition in project_definitions(*statement.roots)[:50]:
        if isinstance(definition, Definition) and definition.body.size <= room:
            roots.append(definition.body)
            room -= definition.body.size
    found: dict[str, list[Value]] = {"": [], "String": [], "Char": []}
    for node in walk(*roots):
        if isinstance(node, Lit):
            found[""].append(rational(node.value))
        elif isinstance(node, Str):
            found[type_name(node.type)].append(node.value)
    numbers, strings, characters = (list(dict.fromkeys(e))[:MAX_LITERALS] for e in found.values())
    return Literals(numbers, strings, characters, irrationals(statement), _explicit(statement))


def _explicit(statement: Statement) -> dict[tuple[Domain, Domain], Sequence[Value]]:
    """Also for the rows of a variable such as `f : ℕ → ℝ → ℝ`."""
    types = filter(has_explicit, walk(*(var.type for var in statement.variables)))
    compile = Compiler().compile
    return {
        (compile(each.domain)({}), compile(each.codomain)({})): explicit_functions(
            each, tuple(statement.roots), compile
        )
        for each in types
    }
