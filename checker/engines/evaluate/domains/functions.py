"""Functions. A value is anything that Python can call with one argument."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice, product
from random import Random

from checker.engines.evaluate.domains.domain import (
    HUGE,
    Construction,
    Domain,
    Operation,
    admit,
    is_small,
    keyed,
    strictly,
)
from checker.engines.evaluate.domains.explicit import ExplicitFunction
from checker.engines.evaluate.domains.scalars import TRUTHS, Numbers, Points
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.exists import has_witness
from checker.engines.evaluate.limits import Undecided, charge, running
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import identical, known
from checker.library import lookup
from checker.logic.binding import bind, fresh
from checker.logic.errors import Unhandled
from checker.logic.terms import Binding, Call, Lit, Op, Prim, Term
from checker.logic.types import NAT, PROP, Fin, Fun, Type, embeds

MAX_DRAWN = 16  # a function with more arguments than this is drawn only where it is asked
MAX_LISTED = 200
MAX_CELLS = 1000  # of a function that is made one value at a time
_SHUFFLES = 4
_ENTRY_SIZE = 2
_NAMES = "xyzuvw"


class KeyedTable:
    """A function as a dict, by the keys of arguments. Off it, `default + slope * argument`."""

    __slots__ = ("argument", "default", "entries", "slope")

    def __init__(
        self, argument: Domain, entries: dict[Value, Value], default: Value = None, slope: Value = 0
    ) -> None:
        self.argument, self.entries, self.default, self.slope = argument, entries, default, slope

    def __call__(self, point: Value) -> Value:
        if not self.entries and type(self) is KeyedTable:
            return self.elsewhere(point)
        try:
            key = point if self.argument.is_plain else self.argument.key(point)
        except (TypeError, Undecided):  # it has no key, as `{√2}` has none
            return self._search(point, lambda listed: self._is_at(listed, point))
        try:
            return self.entries[key]
        except KeyError:
            return self._missing(point, key)
        except TypeError:  # it can be compared, but not hashed
            return self._search(point, lambda listed: listed == key)

    def _search(self, point: Value, is_its_key: Callable[[Hashable], bool]) -> Value:
        charge(len(self.entries))
        for listed, value in self.entries.items():
            if is_its_key(listed):
                return value
        return self.elsewhere(point)

    def _is_at(self, key: Hashable, point: Value) -> bool:
        return self.argument.equal(self.argument.from_key(key), point)

    def _missing(self, point: Value, key: Hashable) -> Value:
        return self.elsewhere(point)

    def elsewhere(self, point: Value) -> Value:
        if self.default is None:
            raise Undecided("a function is applied outside its domain")
        return self.default + self.slope * point if self.slope else self.default


class GrowingTable(KeyedTable):
    """A random function on a large type, which draws each entry when it is first asked for.

    So it differs at just the arguments that the statement reads. Once its source is frozen, any new
    argument gets the default. Only from then on is it a fixed function, so the instance is judged
    once more after that.

    An entry that can hold a function must not repeat an earlier value, which might hold this very
    table: with `f 0 = Tree.node f`, the tree would be infinite, and no value of its type.
    """

    __slots__ = ("result", "size", "source")
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, domain: Functions, source: RandomSource, size: int) -> None:
        super().__init__(domain.argument, {}, source.draw(domain.codomain, min(size, 1)))
        self.result, self.size = domain.codomain, size
        self.source: RandomSource | None = source
        source.growing.append(self)

    def _missing(self, point: Value, key: Hashable) -> Value:
        if self.source is None:
            return self.default
        source = self.source if self.result.is_plain else self.source.forgetful()
        self.entries[key] = value = source.draw(self.result, self.size)
        return value


class Functions(Domain):
    is_plain = False

    def __init__(self, argument: Domain, result: Domain) -> None:
        self.argument, self._result = argument, result
        self.has_invariant = result.has_invariant
        self.is_coarse = argument.is_coarse or result.is_coarse

    @property
    def codomain(self) -> Domain:
        return self._result

    def size(self) -> int | None:
        cells, choices = self.argument.size(), self._result.size()
        if cells == 0:
            return 1
        if cells is None or choices is None:
            return None
        return min(int(max(choices, 1) ** min(cells, 64)), HUGE)

    def values(self) -> Iterable[Value]:
        admit(self.argument.size())
        keys = [self.argument.key(point) for point in self.argument.values()]
        if keys:
            admit(self._result.size())
        choices = list(self._result.values()) if keys else ()
        rows = running().paying(product(choices, repeat=len(keys)), len(keys))
        return (self._table(keys, row) for row in rows)

    def cases(self, owner: int) -> Sequence[Value] | None:
        return list(self.values()) if is_small(self, 16) else None

    def constructions(self) -> Sequence[Construction] | None:
        if not is_small(self.argument, MAX_CELLS):
            return None
        keys = [self.argument.key(point) for point in self.argument.values()]
        charge(len(keys))
        return [Construction([self._result] * len(keys), partial(self._table, keys))]

    def _table(self, keys: Sequence[Hashable], row: Sequence[Value]) -> Value:
        return KeyedTable(self.argument, dict(zip(keys, row, strict=True)))

    def patterns(self) -> Iterator[Value]:
        """Constant functions, and ones that spread their values evenly: cyclic, in blocks, or
        shuffled.

        Counting arguments such as the pigeonhole principle are tight at those.
        """
        if not (is_small(self.argument, MAX_CELLS) and is_small(self._result)):
            return
        keys = [self.argument.key(point) for point in self.argument.values()]
        values = list(islice(self._result.values(), MAX_CELLS))
        cells, choices, random = range(len(keys)), len(values), Random(0)
        if not (keys and values):
            return
        in_turn = [at % choices for at in cells]
        rows = [[0] * len(keys), in_turn, sorted(in_turn), in_turn[::-1], [-1] * len(keys)]
        rows += ([(at + 1) % choices for at in cells], [at * choices // len(keys) for at in cells])
        rows += (random.sample(in_turn, len(keys)) for _ in range(_SHUFFLES))
        rows += ([random.randrange(choices) for _ in cells] for _ in range(_SHUFFLES))
        for row in running().paying(rows, 2 * len(keys)):
            yield self._table(keys, [values[at] for at in row])

    def draw(self, source: RandomSource, size: int) -> Value:
        explicit = source.literals.functions.get((self.argument, self._result))
        if explicit and source.palette and (chance := source.random.random()) < 0.9:
            own = [each for each in explicit if each.is_own]
            return source.pick(own if own and chance < 0.2 else explicit)
        if shaped := source.palette and source.random.random() < 0.3 and self._shaped(source):
            return shaped
        # A type may recurse through a function, and then its values must get smaller.
        size = _ENTRY_SIZE if self._result.is_plain else min(size, _ENTRY_SIZE)
        if source.palette and not is_small(self.argument, MAX_DRAWN):
            return GrowingTable(self, source, size)
        return self.tabulated((), source, size)

    def _shaped(self, source: RandomSource) -> Value:
        """A linear function, a permutation or an order, which hypotheses need and chance seldom
        gives.
        """
        argument, result = self.argument, self._result
        if argument is result and isinstance(result, Numbers):
            return KeyedTable(argument, {}, source.pick((0, 1)), source.pick((1, 1, 2)))
        if not isinstance(argument, Points) or argument.size() > MAX_DRAWN:
            return None
        points = argument.values()
        if argument is result:
            return KeyedTable(argument, dict(enumerate(source.random.sample(points, len(points)))))
        if isinstance(result, Functions) and result.argument is argument and result.is_predicate:
            holds = source.pick((int.__eq__, int.__eq__, int.__le__, int.__lt__, int.__ne__))
            rows = {a: KeyedTable(argument, {b: holds(a, b) for b in points}) for a in points}
            return KeyedTable(argument, rows)
        return None

    @property
    def is_predicate(self) -> bool:
        return self._result.whole is TRUTHS

    def tabulated(
        self, entries: Sequence[tuple[Value, Value]], source: RandomSource, size: int = _ENTRY_SIZE
    ) -> Value:
        table = keyed(self.argument, reversed(entries))
        if not is_small(self.argument, MAX_DRAWN):
            return KeyedTable(self.argument, table, source.draw(self._result, min(size, 1)))
        keys = map(self.argument.key, self.argument.values())
        return KeyedTable(
            self.argument,
            {key: table[key] if key in table else source.draw(self._result, size) for key in keys},
        )

    def shrink(self, value: Value) -> Iterator[Value]:
        if isinstance(value, ExplicitFunction):
            yield from value.simpler
        if not isinstance(value, KeyedTable):
            return
        argument, entries, default = self.argument, value.entries, value.default
        if value.slope:
            yield KeyedTable(argument, entries, default)
        if default is not None:
            for key in entries:
                rest = {other: entry for other, entry in entries.items() if other is not key}
                yield KeyedTable(argument, rest, default, value.slope)
            yield from (
                KeyedTable(argument, entries, each, value.slope)
                for each in self._result.shrink(default)
            )
        for key, entry in entries.items():
            for simpler in self._result.shrink(entry):
                yield KeyedTable(argument, {**entries, key: simpler}, default, value.slope)

    def _contains(self, value: Value) -> bool:
        """Whether a function is of this type. Shrinking may have made it for a larger one.

        If a table has a default, its entries are read as the list of exceptions, so each must be at
        a real argument. An entry at `[2]` would make `∃ l, p l` look true, though `[2]` is no
        `List (Fin 2)`. A table with no default is only ever asked at real arguments, and must have
        an entry for each.
        """
        result, argument = self._result, self.argument
        if isinstance(known(value), KeyedTable):
            argument.check_keys(value.argument)
            if value.slope and not (self._may_slope() and result.contains(value.slope)):
                return False
            if value.default is None:
                keys = map(argument.key, argument.values()) if is_small(argument) else [None]
                if not all(key in value.entries for key in keys):
                    return False
            elif not all(argument.contains(argument.from_key(key)) for key in value.entries):
                return False
            elif all(map(result.contains, (value.default, *value.entries.values()))):
                return True
        elif not self.has_invariant:  # it is computed by a term of this type
            return True
        return self.everywhere(lambda point: result.contains(value(point)))

    def _may_slope(self) -> bool:
        argument, result = self.argument, self._result
        if not (isinstance(argument, Numbers) and isinstance(result, Numbers)):
            return False
        return argument is result or embeds(argument.type, result.type)

    def everywhere(self, holds: Callable[[Value], Value]) -> bool:
        return not has_witness(self.argument, lambda point: not holds(point))

    def equal(self, left: Value, right: Value) -> bool:
        if identical(left, right):
            return True
        return self.everywhere(lambda point: self._result.equal(left(point), right(point)))

    def key(self, value: Value) -> tuple[Hashable, ...]:
        """Its results in order, with those of a curried function in one row."""
        admit(self.argument.size())
        keys = [self._result.key(value(point)) for point in self.argument.values()]
        charge(3 * len(keys))
        is_curried = isinstance(self._result, Functions)
        return tuple(key for row in keys for key in row) if is_curried else tuple(keys)  # type: ignore[attr-defined]

    def from_key(self, key: Value) -> Value:
        points = [self.argument.key(point) for point in self.argument.values()]
        if isinstance(self._result, Functions) and points:
            width = len(key) // len(points)
            key = [key[at * width : (at + 1) * width] for at in range(len(points))]
        return KeyedTable(
            self.argument, dict(zip(points, map(self._result.from_key, key), strict=True))
        )

    def operation(self, op: Op) -> Operation:
        if op is Op.LT:
            return strictly(self.operation(Op.LE))
        each = self._result.operation(op)
        if op is Op.LE:
            return lambda f, g: self.everywhere(lambda point: each(f(point), g(point)))
        if op is Op.POW:
            return lambda f, n: _paid(lambda point: each(f(point), n))
        if op is Op.SMUL:
            return lambda n, f: _paid(lambda point: each(n, f(point)))
        return lambda *fs: _paid(lambda point: each(*[f(point) for f in fs]))

    def numeral(self, number: Value) -> Value:
        return KeyedTable(self.argument, {}, self._result.numeral(number))

    def listed(self, value: Value) -> tuple[list[Value], bool]:
        """The arguments to show, and whether the function has no others."""
        if is_small(self.argument, MAX_LISTED):
            return list(self.argument.values()), True
        if not isinstance(known(value), KeyedTable):
            raise Undecided("a function on an infinite type cannot be listed")
        keys = list(value.entries)
        with suppress(TypeError):
            keys.sort()
        return list(map(self.argument.from_key, keys)), value.default is None

    def term(self, value: Value, type_: Type, depth: int = 0) -> Term:
        if not isinstance(type_, Fun):
            raise Unhandled(type_)
        if isinstance(value, ExplicitFunction):
            return value.term
        result, codomain = self._result, type_.codomain

        def written(entry: Value) -> Term:
            if isinstance(result, Functions):
                return result.term(entry, codomain, depth + 1)
            return result.term(entry, codomain)

        points, is_all = self.listed(value)
        entries = [written(value(point)) for point in points]
        if is_all and isinstance(type_.domain, Fin):
            return _vector(entries, codomain)
        var = fresh(_NAMES[depth % len(_NAMES)], type_.domain)
        if is_all and not points:
            return bind(Binding.LAMBDA, var, Prim(Op.MATCH, (var,), codomain))
        body = last = entries.pop() if is_all else written(value.default)
        if not is_all and value.slope:
            line: Term = var if var.type == codomain else Prim(Op.CAST, (var,), codomain)
            if value.slope != 1:
                line = Prim(Op.MUL, (written(value.slope), line), codomain)
            body = last = Prim(Op.ADD, (last, line), codomain) if value.default else line
        for point, entry in reversed(list(zip(points, entries, strict=False))):
            if entry != last:
                here = Prim(Op.EQ, (var, self.argument.term(point, type_.domain)), PROP)
                body = Prim(Op.ITE, (here, entry, body), codomain)
        return bind(Binding.LAMBDA, var, body)


functions = lru_cache(4096)(Functions)


def _paid(function: Callable[[Value], Value]) -> Callable[[Value], Value]:
    """Charge for each call. Nested pointwise operations can take exponential time."""

    def at(point: Value) -> Value:
        charge(4)
        return function(point)

    return at


def _vector(entries: Sequence[Term], type_: Type) -> Term:
    vector = Call(lookup("Matrix.vecEmpty"), (type_,), Fun(Fin(Lit(0, NAT)), type_))
    for size, entry in enumerate(reversed(entries)):
        args = (type_, Lit(size, NAT), entry, vector)
        vector = Call(lookup("Matrix.vecCons"), args, Fun(Fin(Lit(size + 1, NAT)), type_))
    return vector
