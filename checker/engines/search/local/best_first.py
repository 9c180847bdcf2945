"""Best-first search over values for the variables. Half of the work goes to mending the state that
is nearest to a counterexample, and half to new starts.

It only proposes. A constraint that evaluation leaves undecided, such as most `∀` hypotheses on a
formula with a quotient in it, counts as met here, and has yet to be proved.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from heapq import heappop, heappush
from itertools import count, islice
from random import Random

from checker.engines.evaluate.limits import Undecided
from checker.engines.evidence import Budget, Witness
from checker.engines.search.local.choices import Choice, term_of
from checker.engines.search.local.constraints import Constraints, Standing, State
from checker.engines.search.local.fitting import Fitting
from checker.engines.search.local.moves import Moves
from checker.engines.search.sampling import literals_of
from checker.engines.search.trials import fingerprint
from checker.logic.statement import Statement
from checker.logic.terms import Term, Var

MAX_DEPTH = 12
ENOUGH = 12  # states
PATIENCE = 3  # how many times the work is spent while there are fewer
_FIRST_STARTS = 6
_SHRINKINGS = 60
# What a state is charged for each constraint. One with a quantifier is seldom mended by one change.
_FALSE, _BROKEN, _UNDECIDED, _SKIPPED, _MOVE = 10, 25, 2, 1, 2
_STALE = 60  # after so many starts in a row that repeat an earlier state, no more are made


class LocalSearch:
    def __init__(self, statement: Statement, budget: Budget) -> None:
        self.constraints = constraints = Constraints(statement, budget)
        self.meter, self.random = constraints.meter, Random(0)
        self.moves = Moves(constraints, literals_of(statement), self.random)
        self.fitting = Fitting(constraints)
        self._serials, self._turn, self._stale, self._mending = count(), 0, 0, 0
        self._seen: set[str] = set()
        self._open: list[tuple[float, int, int, State, list[Term]]] = []
        self._unrefuted: list[tuple[int, int, State]] = []
        self._is_certain = False

    def proposals(self, work: int) -> Iterator[tuple[Witness, bool]]:
        """Search for so much more work, and yield the new candidates, the likeliest first. Each
        comes with whether evaluation has decided every constraint on it."""
        meter, start = self.meter, self.meter.spent
        self._is_certain = False
        while not (self._is_certain or meter.is_late):
            if meter.spent - start > work * (1 if len(self._seen) >= ENOUGH else PATIENCE):
                break
            is_stale = self._stale >= _STALE
            is_due = self._turn >= _FIRST_STARTS and 2 * self._mending <= meter.spent
            if is_stale and not self._open:
                break
            if self._open and (is_due or is_stale):
                before = meter.spent
                self._mend()
                self._mending += meter.spent - before
            else:
                self._start()
        while self._unrefuted:
            score, _, state = heappop(self._unrefuted)
            if (found := self.constraints.attempt(partial(self._witness, state))) is not None:
                yield found, score < 0

    def _start(self) -> None:
        self.meter.spent += 50
        state = self.constraints.attempt(partial(self.moves.start, self._turn))
        self._turn, self._stale, known = self._turn + 1, self._stale + 1, len(self._seen)
        if state is not None:
            self._note(state, 0)
            self._stale *= len(self._seen) == known
            if self._turn == 1:
                self._fit(state, 0)

    def _mend(self) -> None:
        self.meter.spent += 50
        _, _, depth, state, false = heappop(self._open)
        for changed in self.moves.mendings(state, self.random.choice(false)):
            self._note(changed, depth + 1)
            if self._is_certain:
                return
        if self.random.random() < 0.2:
            self._fit(state, depth)

    def _fit(self, state: State, depth: int) -> None:
        if fitted := self.constraints.attempt(partial(self.fitting.fitted, state)):
            self._note(fitted, depth + 1)

    def _note(self, state: State, depth: int) -> None:
        key = repr([_fingerprint(choice) for choice in state.values()])
        self.meter.spent += 20 + len(key) // 4
        if key in self._seen or self.constraints.attempt(partial(self._misfits, state)):
            return
        self._seen.add(key)
        standing = self.constraints.judged(state)
        false, undecided = standing.false + standing.broken, standing.undecided
        score = _UNDECIDED * undecided + _MOVE * depth
        if not false:
            self._is_certain = not undecided
            state = state if undecided else self._shrunk(state)
            heappush(self._unrefuted, (score if undecided else -1, next(self._serials), state))
        elif depth < MAX_DEPTH:
            score += _FALSE * len(standing.false) + _BROKEN * len(standing.broken)
            score += _SKIPPED * standing.skipped
            noisy = score + 3 * self.random.random()
            heappush(self._open, (noisy, next(self._serials), depth, state, false))

    def _misfits(self, state: State) -> bool:
        """Whether a value plainly breaks the invariant of its type."""
        self.constraints.load(state)
        machine = self.constraints.machine
        for var, choice in state.items():
            domain = machine.domain(var.type)
            if domain.has_invariant and (choice.template or choice.exceptions):
                try:
                    if not domain.contains(machine.get(var)):
                        return True
                except Undecided:
                    continue
        return False

    def _shrunk(self, state: State) -> State:
        constraints, tries = self.constraints, _SHRINKINGS
        for var in state:
            if any(var in other.type.free for other in state):
                continue
            while tries > 0:
                options = constraints.attempt(partial(self._simpler, state, var)) or []
                tries -= len(options)
                changed = (state | {var: each} for each in options)
                if not (better := next(filter(self._meets_all, changed), None)):
                    break
                state = better
        return state

    def _meets_all(self, state: State) -> bool:
        return self.constraints.judged(state) == Standing() and (
            self.constraints.attempt(partial(self._misfits, state)) is False
        )

    def _simpler(self, state: State, var: Var) -> list[Choice]:
        self.constraints.load(state)
        choice, machine = state[var], self.constraints.machine
        found = [
            replace(choice, exceptions=choice.exceptions[:at] + choice.exceptions[at + 1 :])
            for at in range(len(choice.exceptions))
        ]
        if not choice.template:
            domain = machine.domain(var.type)
            values = filter(domain.contains, islice(domain.shrink(choice.value), 6))
            found += (replace(choice, value=value) for value in values)
        return found

    def _witness(self, state: State) -> Witness:
        self.constraints.load(state)
        witness: Witness = {}
        for var, choice in state.items():
            witness[var] = term_of(self.constraints.machine, var, choice, witness)
        return witness


def _fingerprint(choice: Choice) -> object:
    parts = fingerprint((choice.value, choice.parameters, choice.exceptions))
    return id(choice.template), parts
