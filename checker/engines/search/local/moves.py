"""Changes to one variable that make a false constraint true.

A number is swept, which gives exact roots and the ends of ranges. The number may be a variable, a
parameter of a template, or the value of a function at one of the points where it was applied.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest
from random import Random

from flint import fmpq

from checker.engines.evaluate.domains import sample_values
from checker.engines.evaluate.domains.domain import Domain, NoValue, distinct, is_small
from checker.engines.evaluate.domains.scalars import Numbers
from checker.engines.evaluate.domains.sets import FiniteSet
from checker.engines.evaluate.domains.source import Literals, RandomSource
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import INFINITY, RATIONAL, Symbolic, Value, floor, rational
from checker.engines.evaluate.sweep import Piece, Test, attempt, pieces
from checker.engines.evaluate.unknowns import leaves
from checker.engines.search.local.choices import Choice, Point, domains, value_of
from checker.engines.search.local.constraints import COSTLY, Constraints, State
from checker.engines.search.local.templates import Setting, Template, shape, templates
from checker.logic.terms import Term, Var
from checker.logic.types import INTEGRAL, REAL, Number

MAX_PIECES = 12
MAX_EXCEPTIONS = 6
MAX_MEMBERS = 40  # of a drawn set
MOVE_WORK = 20_000
_VARIABLES = 3  # that are tried for one constraint
_VALUES = 3  # that are kept for one number
_SCANNED = 24
_DRAWS = 5


class Moves:
    def __init__(self, constraints: Constraints, literals: Literals, random: Random) -> None:
        self.constraints, self.literals, self.random = constraints, literals, random
        self.machine = constraints.machine
        self._in_types = {each for var in constraints.variables for each in var.type.free}
        self.starts = {var: _starts(var) for var in constraints.variables}

    def start(self, turn: int) -> State:
        """The first function takes its next template at each turn. In the first turns each later
        function is one template further on, so that they differ. All else is drawn."""
        state: State = {}
        functions = [var for var, starts in self.starts.items() if starts]
        for var, starts in self.starts.items():
            self.constraints.load(state)
            place = functions.index(var) if starts and turn else 0
            rank = turn - turn // 6 + place if turn < 5 or not place else len(starts)
            if starts and turn % 6 != 5 and rank < len(starts):
                state[var] = self._from_template(*starts[rank])
            else:
                state[var] = self._any(var, is_plain=not turn)
        return state

    def mendings(self, state: State, prop: Term) -> Iterator[State]:
        variables = [var for var in state if var in prop.free]
        for var in self.random.sample(variables, min(len(variables), _VARIABLES)):
            work = MOVE_WORK + 4 * self.constraints.cost[prop]
            for task in self._tasks(state, var, prop):
                for choice in self.constraints.attempt(partial(self._run, state, task), work) or ():
                    if changed := self.constraints.attempt(partial(self._with, state, var, choice)):
                        yield changed

    def _run(self, state: State, task: Callable[[], Iterable[Choice]]) -> list[Choice]:
        self.constraints.load(state)
        return list(task())

    def _with(self, state: State, var: Var, choice: Choice) -> State:
        """A variable whose type has changed with it is chosen anew."""
        changed: State = {}
        for each, old in state.items():
            if var in each.type.free:
                self.constraints.load(changed)
            is_stale = var in each.type.free
            changed[each] = choice if each == var else self._any(each) if is_stale else old
        return changed

    def _tasks(self, state: State, var: Var, prop: Term) -> list[Callable[[], Iterable[Choice]]]:
        choice = state[var]
        if var in self._in_types:
            return [lambda: [self._any(var), self._any(var)]]
        if not self.starts[var] and not shape(var.type)[0] and type(choice.value) is not FiniteSet:
            return [partial(self._solved, var, prop, choice.value, var, Choice)]
        tasks: list[Callable[[], Iterable[Choice]]] = []
        for at, parameter in enumerate(choice.template.parameters if choice.template else ()):
            change = partial(_with_parameter, choice, at)
            tasks.append(partial(self._solved, var, prop, choice.parameters[at], parameter, change))
        is_costly = self.constraints.cost[prop] > COSTLY
        tasks = self.random.sample(tasks, min(len(tasks), 1 if is_costly else 4))
        if type(choice.value) is FiniteSet and not choice.exceptions:
            tasks.append(partial(self._other_sets, state, choice.value))
        elif shape(var.type)[0] and not is_costly and len(choice.exceptions) < MAX_EXCEPTIONS:
            tasks.append(partial(self._exceptions, var, prop, choice))
        return [*tasks, lambda: [self._any(var)]]

    def _exceptions(self, var: Var, prop: Term, choice: Choice) -> Iterator[Choice]:
        """Change the function at one point. Evaluating a `∀` stops where it fails, so the points
        that were asked for last are the ones to change."""
        asked: list[Point] = []
        self.constraints.forget(var)
        self.machine.set(var, value_of(self.machine, var, choice, asked))
        attempt(self.machine.value, prop)
        axes, result = domains(self.machine, var)
        plain = {repr(point): point for point in asked[-20:] if _is_definite(axes, point)}
        for point in list(plain.values())[:-4:-1]:
            old = value_of(self.machine, var, choice)
            for argument in point:
                old = old(argument)
            change = partial(_with_exception, choice, point)
            yield from self._solved(var, prop, old, result, change)

    def _solved(
        self, var: Var, prop: Term, old: Value, of: Var | Domain, change: Callable[[Value], Choice]
    ) -> list[Choice]:
        """Choices that differ in one value. If they can, they keep the other constraints too."""
        constraints = self.constraints
        domain = self.machine.domain(of.type) if isinstance(of, Var) else of
        others = [
            each
            for each in constraints.props
            if var in each.free and each != prop and constraints.cost[each] < COSTLY // 8
        ]

        def meets(props: Sequence[Term], value: Value) -> bool:
            constraints.put(var, change(value))
            return domain.admits(value) and constraints.all_hold(props)

        found = None
        if isinstance(whole := domain.whole, Numbers) and constraints.cost[prop] < COSTLY:
            for props in ([prop, *others], [prop])[not others :]:
                task = partial(self._swept, whole.type, partial(meets, props))
                if (found := constraints.attempt(task, MOVE_WORK)) or found is None:
                    break
        if found is None:
            work = MOVE_WORK + 2 * constraints.cost[prop]
            found = constraints.attempt(partial(self._tried, domain, partial(meets, [prop])), work)
        return list(map(change, self._some_of(found or [], old)))

    def _swept(self, type_: Number, test: Test) -> list[Value] | None:
        """None if the sweep found no value, and could not rule one out."""
        swept = list(islice(pieces(type_, test, self.constraints.meter), MAX_PIECES))
        found = [x for each in swept if each.truth is True for x in _points(each, type_)]
        return found if found or all(each.truth is False for each in swept) else None

    def _tried(self, domain: Domain, test: Test) -> list[Value]:
        tried: Iterable[Value]
        if isinstance(whole := domain.whole, Numbers):
            near = sample_values.near(whole.type, self.literals.numbers[:8])
            simple = sample_values.simplest(
                whole.type, _SCANNED * (10 if whole.type in INTEGRAL else 1)
            )
            irrationals = self.literals.irrationals[:8] if whole.type == REAL else ()
            tried = [*irrationals, *dict.fromkeys([*simple[:4], *near, *simple])]
        elif is_small(domain, _SCANNED):
            tried = domain.values()
        else:
            tried = [self._drawn(domain) for _ in range(_DRAWS)]
        tried = self.constraints.meter.within(tried, MOVE_WORK // 3)
        passing = (x for x in tried if attempt(test, x) is True)
        return list(islice(passing, 2 * _VALUES))

    def _some_of(self, found: list[Value], old: Value) -> list[Value]:
        """Those nearest the old value, which disturb other constraints least, and one more."""
        if isinstance(old, RATIONAL):
            found.sort(key=lambda x: _distance(x, old))
        rest = found[_VALUES - 1 :]
        return [*found[: _VALUES - 1], *self.random.sample(rest, min(len(rest), 1))]

    def _other_sets(self, state: State, members: FiniteSet) -> Iterator[Choice]:
        """With a member less, with one more, or of a size that the statement names."""
        element, old = members.element, list(members.members)
        alike = [c.value for v, c in state.items() if self.machine.domain(v.type) is element]
        options = [[*old, new] for new in [*alike[:2], self._drawn(element)] if new is not None]
        if old:
            at = self.random.randrange(len(old))
            options.append(old[:at] + old[at + 1 :])
        sizes = [n for n in self.literals.numbers if type(n) is int and 1 < n <= MAX_MEMBERS]
        if sizes:
            size = self.random.choice(sizes)
            drawn = [self._drawn(element) for _ in range(3 * size)]
            options.append(distinct(element, old + drawn)[:size])
        return (Choice(FiniteSet(element, distinct(element, each))) for each in options)

    def _any(self, var: Var, is_plain: bool = False) -> Choice:
        if (starts := self.starts[var]) and self.random.random() < 0.7:
            return self._from_template(*starts[int(len(starts) * self.random.random() ** 3)])
        return Choice(self._drawn(self.machine.domain(var.type), is_plain))

    def _from_template(self, template: Template, setting: Setting) -> Choice:
        parameters = tuple(
            self._drawn(self.machine.domain(var.type)) if value is None else rational(value)
            for var, value in zip(template.parameters, setting, strict=True)
        )
        return Choice(None, template, parameters)

    def _drawn(self, domain: Domain, is_plain: bool = False) -> Value:
        palette = 0 if is_plain else self.random.choice((1, 1, 2, 2, 3, 3, 4, 5))
        for each in (palette, 2, 4):
            source = RandomSource(self.random, self.literals, each, self.random.choice((0, 0, 0.5)))
            with suppress(NoValue):
                value = source.draw(domain, self.random.randint(0, 4))
                source.freeze()
                return value
        raise NoValue


def _starts(var: Var) -> list[tuple[Template, Setting]]:
    """The first few settings of the first template, and then one of each template in turn."""
    rows = [
        [(template, each) for each in template.settings if _fits(template, each)]
        for template in templates(var.type)
    ]
    first, *others = rows or [[]]
    columns = zip_longest(first[4::2], first[5::2], *others)
    return [*first[:4], *(start for column in columns for start in column if start)]


def _fits(template: Template, setting: Setting) -> bool:
    pairs = zip(template.parameters, setting, strict=True)
    return all(x is None or sample_values.within(var.type, [rational(x)]) for var, x in pairs)


def _with_parameter(choice: Choice, at: int, value: Value) -> Choice:
    return replace(
        choice, parameters=(*choice.parameters[:at], value, *choice.parameters[at + 1 :])
    )


def _with_exception(choice: Choice, point: Point, value: Value) -> Choice:
    others = (each for each in choice.exceptions if repr(each[0]) != repr(point))
    return replace(choice, exceptions=((point, value), *others))


def _distance(one: Value, other: Value) -> Value:
    return max(one - other, other - one) if not isinstance(one, Symbolic) else 10**9


def _is_definite(axes: Sequence[Domain], point: Point) -> bool:
    parts = (part for part in leaves(point) if isinstance(part, Symbolic))
    return all(axis.is_plain for axis in axes) and all(map(sample_values.is_storable, parts))


def _points(piece: Piece, type_: Number) -> list[Value]:
    """Some at or near the ends of a piece."""
    if type_ in INTEGRAL:
        return [piece.start, piece.at(1 if piece.length is INFINITY else piece.length - 1)]
    if piece.length is not INFINITY and not piece.length:
        return [piece.start]
    found = []
    with suppress(Undecided):
        start, direction = piece.start * piece.direction, piece.direction
        for scale in (1, 2, 10, 1000):
            point = rational(fmpq(floor(start * scale) + 1, scale))
            if piece.length is INFINITY or point < start + piece.length:
                found.append(direction * point)
    return found[:1] + found[1:][-1:] or [piece.at(piece.length * fmpq(1, 2))]
