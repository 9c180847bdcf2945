"""Builds derivations from rules, as a logic program is run.

A variable of a rule starts as a hole, and equations give it a value by unification. So in
`Big c s t → Big d t u → Big (seq c d) s u` the state t is not guessed: the first premise computes
it. A fact that cannot be evaluated yet waits, and narrowing splits the hole that it waits for.

Unification loses no solution, and the cases of a split cover a type. So if every branch fails, the
goal is false. A branch that is cut off, or that ends with a fact undecided, leaves it undecided.
A branch that succeeds may still have holes, whose types may be empty. They are filled, and what was
evaluated while it had holes is evaluated again, before the goal counts as true.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from random import Random
from typing import NamedTuple

from checker.engines.evaluate.compile.code import Env
from checker.engines.evaluate.compile.goals import (
    All,
    Applied,
    Choice,
    Equation,
    Exists,
    Goal,
    Premise,
    Relation,
    Test,
)
from checker.engines.evaluate.domains.domain import Domain
from checker.engines.evaluate.domains.inductives import Data
from checker.engines.evaluate.domains.products import Pairs
from checker.engines.evaluate.domains.scalars import Numbers, Residues
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.limits import Undecided, running
from checker.engines.evaluate.narrowing import SPLIT, Narrowing
from checker.engines.evaluate.numbers import Value, rational
from checker.engines.evaluate.reals import Real
from checker.engines.evaluate.unknowns import (
    Hole,
    NeedsCase,
    Stuck,
    identical,
    known,
    leaves,
    pressing,
    resolved,
)
from checker.logic.types import embeds

HEIGHTS = (2, 3, 4, 5, 6, 8, 12, 20, 50, 200)  # low derivations are tried first
_RULE, _STEP = 20, 6  # the work of trying a rule, and of taking up a part of one


class NoDerivation(Undecided):
    def __init__(self) -> None:
        super().__init__("no derivation was found in the limit")


class _Path(NamedTuple):
    """The premises that are being derived, as a linked list from the innermost outwards."""

    rules: Goal
    arguments: Value
    rest: _Path | None
    height: int


class _Task(NamedTuple):
    """A goal still to be met, with its variables' values and the premises that led to it."""

    goal: Goal
    env: Env
    path: _Path | None
    doubt: Undecided | None = None  # why a fact waits


class Derivation:
    """A backtracking search. A unification is undone by way of the trail `_bound`."""

    def __init__(self, narrowing: Narrowing) -> None:
        self.narrowing, self.meter = narrowing, narrowing.meter
        self.height = 0
        self.source = RandomSource(Random(0))
        self._bound: list[Hole] = []
        self._made: list[Hole] = []
        self._assumed: list[_Task] = []  # facts that held while they had holes
        self._was_cut_off = False

    def holds(self, goal: Goal, values: Sequence[Value]) -> bool:
        """Whether the goal has a derivation, by iterative deepening on its height.

        `values` fill the goal's first slots, and must hold no unknown.
        """
        for height in HEIGHTS:
            self.height = height
            self._was_cut_off = False
            try:
                return self._decide_closed(_Task(goal, dict(enumerate(values)), None))
            except Undecided:
                if not self._was_cut_off or self.meter.spent > self.narrowing.end:
                    raise
        raise NoDerivation

    def meet(
        self, goals: Sequence[Goal], values: Sequence[Value], accept: Callable[[], bool]
    ) -> bool:
        """Bind holes so that the goals are likely to hold, until `accept` returns True.

        This only proposes values. The caller must still evaluate the goals at them.
        """
        env = dict(enumerate(values))
        return self._solve([_Task(goal, env, None) for goal in goals], 2 * self.height, accept)

    def _decide_closed(self, task: _Task) -> bool:
        """Decide a goal with no hole.

        It binds nothing outside itself, so there is no need to backtrack into it for a second
        derivation.
        """
        confirm = partial(self._confirm, len(self._made), len(self._assumed))
        return self._expand(task, [], self.height, confirm)

    def _confirm(self, made: int, assumed: int) -> bool:
        """Check a derivation that has been found: fill its holes, and test again what depended on
        them.

        `made` and `assumed` are the lengths that `_made` and `_assumed` had when it was begun. A
        failure raises, as another filling might have worked.
        """
        holes, facts = self._made[made:], self._assumed[assumed:]
        unbound = self._holes(tuple(holes))
        if not (facts or unbound):  # unification gave each a value, so only invariants can fail
            holes = [hole for hole in holes if hole.domain.has_invariant]
        mark = len(self._bound)
        try:
            for hole, value in zip(
                unbound, self.narrowing.filled(unbound, self.source), strict=True
            ):
                self._bind(hole, value)
            if all(hole.domain.contains(resolved(hole)) for hole in holes) and all(
                map(self._is_true, facts)
            ):
                return True
            raise NoDerivation
        finally:
            self._unbind(mark)

    def _solve(self, tasks: list[_Task], splits: int, accept: Callable[[], bool]) -> bool:
        """Whether all tasks can be met in a way that `accept` agrees to. It undoes its bindings."""
        bound, made, assumed = len(self._bound), len(self._made), len(self._assumed)
        try:
            waiting = self._simplified(tasks)
            if waiting is None:
                return False
            return self._branch(waiting, splits, accept) if waiting else accept()
        finally:
            self._unbind(bound)
            del self._made[made:], self._assumed[assumed:]

    def _simplified(self, tasks: list[_Task]) -> list[_Task] | None:
        """Take every step that needs no choice, until no new hole is bound.

        Returns the tasks that remain, or None if one is false.
        """
        while True:
            pending, waiting, seen = tasks[::-1], list[_Task](), None
            while pending:
                self.meter.spend(_STEP)
                goal, env, path, doubt = task = pending.pop()
                if _still_waits(doubt):
                    waiting.append(task)
                    seen = len(self._bound) if seen is None else seen
                elif isinstance(goal, All):
                    pending += [_Task(part, env, path) for part in reversed(goal.parts)]
                elif isinstance(goal, Exists):
                    self._made.append(self.narrowing.hole(partial(goal.domain, env)))
                    pending.append(_Task(goal.body, {**env, goal.slot: self._made[-1]}, path))
                elif isinstance(goal, Applied):
                    pending.append(_Task(_applied(goal, env), env, path))
                elif isinstance(goal, Test | Equation):
                    try:
                        if not self._is_true(task):
                            return None
                    except Undecided as undecided:
                        waiting.append(_Task(goal, env, path, undecided))
                        seen = len(self._bound) if seen is None else seen
                else:
                    waiting.append(task)
            if seen in (None, len(self._bound)):
                return waiting
            tasks = waiting

    def _branch(self, waiting: list[_Task], splits: int, accept: Callable[[], bool]) -> bool:
        """Make one choice: a rule for a premise, or a case for a hole that a fact waits for.

        Tasks are taken from the left, but a hole is not split if a premise may yet compute it. The
        outermost goals all get a rule before any goes deeper, so that `HasType e t` and `Step e e'`
        soon agree on the shape of e.
        """
        waiting = sorted(waiting, key=lambda task: bool(task.path or task.doubt))
        premises = [task for task in waiting if not task.doubt]
        for at, task in enumerate(waiting):
            need = task.doubt
            if need is None:
                rest = waiting[:at] + waiting[at + 1 :]
                if not self._holes(_inputs(task)):
                    return self._closed_first(task, rest, splits, accept)
                return self._expand(task, rest, splits, accept)
            if isinstance(need, NeedsCase) and need.hole.owner == self.narrowing.owner:
                outputs = (hole for each in premises for hole in self._holes(_inputs(each)))
                if self._is_guided(task, need) or all(hole is not need.hole for hole in outputs):
                    return self._split(need, waiting, splits, accept)
        raise waiting[0].doubt or NoDerivation()

    def _is_guided(self, task: _Task, need: NeedsCase) -> bool:
        """Whether a known value leaves few cases, as in `(a, b) ∈ edges` or `[1, 2] = s ++ t`."""
        if need.other is not None:
            return True
        if not isinstance(task.goal, Equation) or not need.hole.domain.is_recursive:
            return False
        env = _resolved(task)
        return any(
            not any(isinstance(part, Hole | Stuck) for part in leaves(side(env)))
            for side in task.goal.sides
        )

    def _closed_first(
        self, task: _Task, rest: list[_Task], splits: int, accept: Callable[[], bool]
    ) -> bool:
        return self._decide_closed(task) and self._solve(rest, splits, accept)

    def _expand(
        self, task: _Task, rest: list[_Task], splits: int, accept: Callable[[], bool]
    ) -> bool:
        """Try each rule of a premise, or each side of a disjunction.

        A shortest derivation never uses a premise to derive that same premise, so a branch that
        meets one again can fail without losing a solution.
        """
        goal, env, path, _ = task
        if isinstance(goal, Premise):
            env = _resolved(task)
            arguments, rules = tuple([code(env) for code in goal.arguments]), goal.rules()
            height, below = path.height + 1 if path else 1, path
            self.meter.spend(3 * height)
            while below:
                if below.rules is rules and identical(below.arguments, arguments):
                    return False
                below = below.rest
            if height > self.height:
                self._was_cut_off = True
                raise NoDerivation
            env, path = dict(enumerate(arguments)), _Path(rules, arguments, path, height)
            goal = rules
        while isinstance(goal, All) and len(goal.parts) == 1:
            goal = goal.parts[0]
        rules_ = (
            self._ordered(goal.parts, path.height if path else 0)
            if isinstance(goal, Choice)
            else [goal]
        )
        return self._any(
            partial(self._solve, [_Task(rule, env, path), *rest], splits, accept)
            for rule in self.meter.paying(rules_, _RULE)
        )

    def _ordered(self, rules: Sequence[Goal], height: int) -> Sequence[Goal]:
        """A hook: the order in which to try the rules."""
        return rules

    def _split(
        self, need: NeedsCase, waiting: list[_Task], splits: int, accept: Callable[[], bool]
    ) -> bool:
        def case(cost: int) -> bool:
            if cost > splits:
                self._was_cut_off = True
                raise NoDerivation
            return self._solve(waiting, splits - cost, accept)

        self.meter.spend(SPLIT)
        if need.hole.value is not None:  # a type kept the hole from before it had a value
            raise NoDerivation
        with closing(self.narrowing.branches(need.hole, need.other)) as branches:
            return self._any(partial(case, cost) for cost in branches)

    def _any(self, attempts: Iterator[Callable[[], bool]]) -> bool:
        """Whether an attempt succeeds. If none does and one was undecided, so is the whole."""
        doubt = None
        for attempt in attempts:
            if self.meter.spent > self.narrowing.end:
                raise NoDerivation
            try:
                if attempt():
                    return True
            except Undecided as undecided:
                # The holes of a case are gone when it ends, so nothing outside may split them.
                is_own = isinstance(undecided, NeedsCase) and self._is_own(undecided.hole)
                doubt = pressing(doubt, NoDerivation() if is_own else undecided)
        if doubt:
            raise doubt
        return False

    def _is_true(self, task: _Task) -> bool:
        """Evaluate a test, or unify an equation. One that met holes is noted for `_confirm`."""
        goal, env = task.goal, _resolved(task)
        assert isinstance(goal, Test | Equation)
        self.meter.spend(goal.work)
        read = goal.slots if isinstance(goal, Test) else goal.computed
        holes = self._holes(tuple([env[slot] for slot in read]))
        if holes:
            # A function would keep the hole, and not see the value that it is given later.
            keeps = isinstance(goal, Equation) and not goal.domain(env).is_plain
            waits = [hole for hole in holes if keeps or not _is_data(hole.domain)]
            if waits:
                raise NeedsCase(min(waits, key=lambda hole: hole.serial))
        if isinstance(goal, Test):
            is_true = bool(goal.holds(env))
        else:
            is_true = self._unify(goal.domain(env), goal.sides[0](env), goal.sides[1](env))
        if is_true and holes:
            self._assumed.append(task)
        return is_true

    def _unify(self, domain: Domain, left: Value, right: Value) -> bool:
        doubt, pending = None, [(domain, left, right)]
        while pending:
            self.meter.spend(2)
            domain, left, right = pending.pop()
            left, right = _followed(left), _followed(right)
            if left is right:
                continue
            if self._is_own(right):
                left, right = right, left
            try:
                if self._is_own(left):
                    if not self._assign(left, resolved(right)):
                        return False
                elif isinstance(domain, Pairs) and type(left) is type(right) is tuple:
                    pending += zip(domain.sides, left, right, strict=True)
                elif isinstance(domain, Data) and type(left) is type(right) is tuple:
                    if left[0] != right[0]:
                        return False
                    fields = zip(domain.fields(left), left[1:], right[1:], strict=True)
                    pending += reversed(list(fields))
                elif not domain.equal(resolved(left), resolved(right)):
                    return False
            except Undecided as undecided:
                doubt = pressing(doubt, undecided)
        if doubt:
            raise doubt
        return True

    def _assign(self, hole: Hole, value: Value) -> bool:
        """Bind a hole, or return False if it cannot take the value.

        Casts do nothing at run time, so `↑n = z` may offer -1 to a natural number n, which is no
        solution. For the same reason, of two holes the one of the wider type is bound to the other.
        """
        if isinstance(whole := hole.domain.whole, Numbers | Residues):
            if type(value) is not Hole:
                if not whole.contains(value := rational(known(value))):
                    if isinstance(value, Real):  # it may be an integer, as √(3 + 2√2) - √2 is
                        raise NeedsCase(hole)
                    return False
            elif not _includes(whole, other := value.domain.whole):
                if not (self._is_own(value) and _includes(other, whole)):
                    raise NeedsCase(hole)
                hole, value = value, hole
        parts = list(leaves(value))
        self.meter.spend(len(parts))
        if any(part is hole for part in parts) or (hole.excluded and hole.excludes(value)):
            return False  # the occurs check: `l = a :: l` is false
        for part in parts:
            if isinstance(part, Stuck):
                part.refuse()
        self._bind(hole, value)
        return True

    def _bind(self, hole: Hole, value: Value) -> None:
        hole.value = value
        self._bound.append(hole)

    def _unbind(self, mark: int) -> None:
        while len(self._bound) > mark:
            self._bound.pop().value = None

    def _is_own(self, value: Value) -> bool:
        return type(value) is Hole and value.owner == self.narrowing.owner

    def _holes(self, value: Value) -> list[Hole]:
        """The holes of this search in a value that are still unbound."""
        found, pending, work = [], [value], 0
        while pending:
            work += 1
            if type(part := pending.pop()) is tuple:
                pending += part
                if work > 1000:  # shared parts can make it exponentially large
                    self.meter.spend(work // 3)
                    work = 0
            elif type(part) is Hole:
                if part.value is not None:
                    pending.append(part.value)
                elif part.owner == self.narrowing.owner:
                    found.append(part)
        self.meter.spend(work // 3)
        return found


def _applied(goal: Applied, env: Env) -> Goal:
    relation = resolved(env[goal.head])
    if not isinstance(relation, Relation):
        return goal.otherwise
    captured = [partial(lambda value, env: value, value) for value in relation.captured]
    return Premise(goal.otherwise.slots, relation.rules, [*captured, *goal.arguments])


def _still_waits(doubt: Undecided | None) -> bool:
    """Whether nothing has been learnt of the hole that a fact needs."""
    if not isinstance(doubt, NeedsCase) or doubt.other is not None:
        return False
    return doubt.hole.value is None and not doubt.hole.excluded


def _includes(wide: Domain, narrow: Domain) -> bool:
    if isinstance(wide, Numbers) and isinstance(narrow, Numbers):
        return wide is narrow or embeds(narrow.type, wide.type)
    return wide is narrow or (isinstance(wide, Numbers) and isinstance(narrow, Residues))


def _is_data(domain: Domain) -> bool:
    return domain.is_plain or isinstance(domain, Data | Pairs)


def _followed(value: Value) -> Value:
    while type(value) is Hole and value.value is not None:
        value = value.value
    return value


def _inputs(task: _Task) -> Value:
    return tuple([task.env[slot] for slot in task.goal.slots])  # type: ignore[union-attr]


def _resolved(task: _Task) -> Env:
    return {slot: resolved(task.env[slot]) for slot in task.goal.slots}  # type: ignore[union-attr]


def derived(goal: Goal, values: Sequence[Value]) -> bool:
    """Whether the goal has a derivation at these values, within the running meter's allowance."""
    return Derivation(Narrowing(running().derivation_work)).holds(goal, values)
