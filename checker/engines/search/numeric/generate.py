"""Draws random instances, already meeting the simplest hypotheses."""

from collections.abc import Iterator, Sequence
from itertools import product, repeat
from math import prod
from random import Random

from checker.engines.evaluate.domains import sample_values
from checker.engines.evaluate.domains.domain import count
from checker.engines.evaluate.domains.sample_values import Pool
from checker.engines.evaluate.numbers import INFINITY, Value
from checker.engines.evaluate.values import Function, Key
from checker.engines.lowering import is_finite
from checker.engines.lowering.folding import body_under, lambda_parts, replaced
from checker.engines.search.numeric.space import Space
from checker.logic.binding import walk
from checker.logic.build import prim, spine
from checker.logic.terms import Apply, Bind, Binding, Lit, Op, Prim, Term, Var
from checker.logic.types import ENNREAL, NAT, Fun, Number, Type, embeds, signature

MAX_SIZE = 5
MAX_CELLS = 256
_SIZE_WEIGHTS = (1, 2, 12, 16, 8, 7)
_DEEP_SIZE_WEIGHTS = (1, 1, 8, 16, 14, 14)


class Generator:
    def __init__(self, space: Space, random: Random, max_size: int | None, is_deep: bool) -> None:
        self.space, self.machine, self.random = space, space.machine, random
        self.max_size, self.is_deep = MAX_SIZE if max_size is None else max_size, is_deep
        self._may_grow = max_size is None  # past MAX_SIZE, where the hypotheses ask for that
        weights = _DEEP_SIZE_WEIGHTS if is_deep else _SIZE_WEIGHTS
        self._size_weights = [*weights, *[weights[-1] / 2] * self.max_size][: self.max_size + 1]
        self._palettes: dict[Var, list[Pool]] = {}
        self._shape_conditions = [part for part in space.conditions if not space.readable(part)]
        is_sized = all(var.type == NAT for var in space.dimensions)
        self._axes = len(space.problem.types) + len(space.dimensions) if is_sized else None
        self._sparse = {var for part in space.conditions if (var := _finite_set(part))}
        self._inverses = dict(filter(None, map(_inverse_pair, space.conditions)))

    def shapes(self) -> Iterator[tuple[int, ...] | None]:
        """The sizes of the smallest shapes, and then None for ever, which is any shape."""
        axes = self._axes
        if axes is not None and axes <= 6:
            small = product(range(min(3, self.max_size + 1)), repeat=axes)
            for sizes in sorted(small, key=sum):
                if axes <= 2:
                    yield from [sizes] * (1 if 0 in sizes else 6 // max(axes, 1))
                elif sizes.count(0) <= 1 and self.random.random() < 40 / 3**axes:
                    yield sizes
        yield from repeat(None)

    def modest_sizes(self) -> tuple[int, ...] | None:
        if self._axes is None:
            return None
        return tuple(
            min(self.max_size, size) for size in self.random.choices((1, 2, 2), k=self._axes)
        )

    def shape(self, sizes: tuple[int, ...] | None = None) -> bool:
        """Set a shape, at random unless its sizes are given. False if the hypotheses forbid it."""
        if sizes is not None:
            for axis, size in zip(
                (*self.space.problem.types, *self.space.dimensions), sizes, strict=True
            ):
                self.machine.set(axis, size)
            return self._is_possible()
        for attempt in range(14):
            self.space.meter.spend(40)
            for type_ in self.space.problem.types:
                is_larger = self._may_grow and attempt >= 10
                self.machine.set(type_, self.random.randint(2, 12) if is_larger else self._size())
            for var in self.space.dimensions:
                if var.type == NAT and attempt < 6:
                    self.machine.set(var, self._size())
                elif not self.draw(var, self.random.randrange(9) if attempt >= 6 else 2):
                    break
            else:
                if self._is_possible():
                    return True
        return False

    def fill(self, is_plain: bool) -> bool:
        """Give values to all that is outside the shape. False if a type has none."""
        random = self.random
        usual = random.randrange(3 if is_plain else 72)
        for var in self.space.contents:
            if not self.draw(var, usual if is_plain or random.random() < 0.6 else None):
                return False
        for inverse, function in self._inverses.items():
            self._invert(function, inverse)
        return True

    def draw(self, var: Var, palette: int | None = None) -> bool:
        arguments, _ = signature(var.type)
        pool = self.pool(var, palette)
        self.space.meter.spend(25)
        if not arguments:
            if pool:
                self.machine.set(var, self._some(pool, 1)[0])
            return bool(pool)
        keys, is_all = self._keys(arguments, var in self._sparse)
        if not pool and (keys or not is_all):
            return False
        self.space.meter.spend(30 + 3 * len(keys))
        table = Function(zip(keys, self._entries(pool, len(keys)), strict=True))
        if not is_all:
            table.default = False if var in self._sparse else self._some(pool, 1)[0]
            if may_slope(var.type) and self.random.random() < 0.3:
                start = self.random.choice((0, table.default))
                table = Function((), start, self._slope(var))
        self.machine.set(var, table)
        return True

    def value(self, var: Var) -> Value:
        return self._some(self.pool(var), 1)[0]

    def pool(self, var: Var, palette: int | None = None) -> Sequence[Value]:
        """Values for a variable, or for the entries of a function."""
        _, result = signature(var.type)
        if not isinstance(result, Number):
            return self.machine.points(result)
        if var not in self._palettes:
            self._palettes[var] = self._allowed(var, result)
        palettes = self._palettes[var]
        return (
            self.random.choice(palettes) if palette is None else palettes[palette % len(palettes)]
        )

    def _size(self) -> int:
        return self.random.choices(range(self.max_size + 1), self._size_weights)[0]

    def _some(self, pool: Sequence[Value], how_many: int) -> list[Value]:
        size = count(pool)
        return [pool[int(self.random.random() * size) % size] for _ in range(how_many)]

    def _is_possible(self) -> bool:
        return all(map(self.space.truth, self._shape_conditions))

    def _entries(self, pool: Sequence[Value], size: int) -> list[Value]:
        """Independent values, or values in one of the patterns that hypotheses often ask for."""
        entries, style = self._some(pool, size), self.random.random()
        if size < 2 or style < 0.6:
            return entries
        if style < 0.66:
            return entries[:1] * size
        if style < 0.76:
            spike = self.random.randrange(size)
            return [entries[index == spike] for index in range(size)]
        if style < 0.84 and size <= count(pool) <= MAX_CELLS:
            return self.random.sample(pool, size)
        return sorted(entries, reverse=style < 0.9)

    def _slope(self, var: Var) -> Value:
        slopes = sample_values.within(signature(var.type)[1], (1, 1, 2, -1))
        return self.random.choice(slopes)

    def _keys(self, arguments: tuple[Type, ...], is_set: bool) -> tuple[Sequence[Key], bool]:
        """The arguments at which a table is given, and whether they are all there are."""
        sizes = [count(self.machine.points(t)) for t in arguments if is_finite(t)]
        if 0 in sizes:
            return (), True
        if len(sizes) == len(arguments) and prod(sizes) <= MAX_CELLS:
            return self.machine.keys(arguments), True
        if arguments[1:]:
            lengths = (0, 0, 1, 2, 3)
        else:
            lengths = (2, 4, 6, 8, 12) if is_set else (0, 1, 2, 4, 7)
        axes = [self._some_arguments(type_, self.random.choice(lengths)) for type_ in arguments]
        return [key for key, _ in zip(product(*axes), range(MAX_CELLS), strict=False)], False

    def _some_arguments(self, type_: Type, how_many: int) -> Sequence[Value]:
        if is_finite(type_):
            return self.machine.points(type_)[:8]
        if isinstance(type_, Fun):
            return ()
        return [value for value in sample_values.simplest(type_, how_many) if value is not INFINITY]

    def _invert(self, function: Var, inverse: Var) -> None:
        forward, backward = self.machine.get(function), self.machine.get(inverse)
        if function in self.space.contents and 0 < len(forward) <= len(backward):
            targets = self.random.sample(list(backward), len(forward))
            for source, target in zip(list(forward), targets, strict=True):
                forward[source], backward[target] = target[0], source[0]
            self.machine.set(function, forward)
            self.machine.set(inverse, backward)

    def _allowed(self, var: Var, type_: Type) -> list[Pool]:
        """The palettes, less the values that a hypothesis about one value at a time rules out."""
        palettes = [
            *sample_values.palettes(type_),
            sample_values.near(type_, self.space.constants) or [0],
        ]
        palettes += [sample_values.large(type_)] * (
            self.is_deep and var not in self.space.dimensions
        )
        entry = Var("entry✝", type_)
        tests = [test for part in self.space.conditions if (test := _on_entry(part, var, entry))]

        def allows(value: Value) -> bool:
            self.machine.set(entry, value)
            return all(self.space.truth(test) for test in tests)

        if not tests:
            return palettes
        kept = [list(filter(allows, palette)) for palette in palettes]
        richest = max(kept, key=len)
        return [pool or richest for pool in kept] if richest else palettes


def _on_entry(condition: Term, var: Var, entry: Var) -> Term | None:
    """What a condition asks of every value of a variable, as a formula in `entry` alone."""
    if var not in condition.free:
        return None
    condition = body_under(Binding.FORALL, condition)
    match condition:
        case Prim(Op.NOT, (Prim(Op.EQ, (total, Prim(Op.TOP))),)) | Prim(
            Op.EQ | Op.LT | Op.LE, (total, Lit()) | (total, Prim(Op.TOP))
        ) if isinstance(total, Bind) and total.type == ENNREAL == entry.type:
            while isinstance(total, Bind) and total.kind is Binding.SUM and not total.guard.free:
                total = total.body
            is_entry = spine(total)[0] == var
            return prim(Op.LT, entry, Prim(Op.TOP, (), ENNREAL)) if is_entry else None
    if condition.size > 40:
        return None
    for node in walk(condition):
        if isinstance(node, Var | Apply) and node.type == entry.type:
            head, arguments = spine(node)
            if head == var and all(isinstance(a, Var) and a.level for a in arguments):
                test = replaced(condition, node, entry)
                return test if test.free == {entry} else None
    return None


def may_slope(type_: Type) -> bool:
    """Whether a multiple of a function's last argument is a value of its result type."""
    arguments, result = signature(type_)
    last = arguments[-1]
    return isinstance(last, Number) and (last == result or embeds(last, result))


def _finite_set(condition: Term) -> Term | None:
    if isinstance(condition, Prim) and condition.op is Op.FINITE:
        return spine(lambda_parts(condition.args[0])[1])[0]
    return None


def _inverse_pair(condition: Term) -> tuple[Var, Var] | None:
    """The g and f of `∀ a, g (f a) = a`, on finite types."""
    match condition:
        case Bind(Binding.FORALL, a, Prim(Op.EQ, (Apply(Var() as g, Apply(Var() as f, b)), c))) if (
            a == b == c and f != g and is_finite(f.type)
        ):
            return g, f
    return None
