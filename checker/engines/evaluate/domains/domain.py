"""`Domain`, the interface of a type at run time."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from checker.engines.evaluate.limits import NotRead, Undecided, running
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import Hole, equal, known, some
from checker.logic.frozen import frozen
from checker.logic.terms import Op, Term
from checker.logic.types import Type

if TYPE_CHECKING:
    from checker.engines.evaluate.domains.source import RandomSource

MAX_POINTS = 100_000
HUGE = 2**64  # stands for every larger size

Operation = Callable[..., Value]


class NoValue(Undecided):
    """A random draw failed. That does not show that the type is empty."""

    def __init__(self) -> None:
        super().__init__("no value was found for a variable")


@frozen
class Construction:
    """A constructor, for `boxes`. `make` takes one value for each field, and is injective."""

    fields: Sequence[Domain]
    make: Callable[[Sequence[Value]], Value]
    holds: Callable[[Value], Value] | None = None  # whether what was made is a value of the type


class Domain:
    """A type at run time. What a subclass does not provide is undecided, and never guessed."""

    is_plain = True  # Python's `==` and `hash` agree with Lean's equality
    is_natural = False  # its values are some of 0, 1, 2, …
    has_invariant = True  # something of the right shape may still not be a value
    is_recursive = False  # its `cases` can be split for ever
    is_coarse = False  # some set of its values is not measurable

    def size(self) -> int | None:
        """An upper bound on the number of values, or None if the type is not known to be finite.

        It need not be exact: a subtype reports the size of its carrier.
        """
        return None

    def values(self) -> Iterable[Value]:
        """Each value once."""
        raise self.unable("listed")

    def cases(self, owner: int) -> Sequence[Value] | None:
        """Values with holes of this `owner` in them, which together cover the type; or None."""
        size = self.size()
        return list(self.values()) if size is not None and size <= 64 else None

    def constructions(self) -> Sequence[Construction] | None:
        """Constructors that together make each value exactly once; or None."""
        return None

    def patterns(self) -> Iterable[Value]:
        """A few regular values of a large finite type. They may break its invariant."""
        return ()

    def simplest(self) -> Iterable[Value]:
        """For a type with no `cases`: some of its values, the simplest first."""
        return ()

    def draw(self, source: RandomSource, size: int) -> Value:
        """A random value of about this size. Call it by way of `source.draw`."""
        raise NoValue

    def parts(self, value: Value) -> Iterable[tuple[Domain, Value]]:
        """The direct parts of a value, each with its type."""
        return ()

    def vary(self, value: Value, source: RandomSource) -> Value:
        """A value that has much in common with this one."""
        return source.draw(self, 1)

    def shrink(self, value: Value) -> Iterator[Value]:
        """Simpler values, the simplest first. They may break the type's invariant."""
        return iter(())

    def contains(self, value: Value) -> bool:
        """Whether something of the right shape is a value of the type, with every invariant met.

        A hole stands for some value of its own type, so under `(a : α)` it witnesses `∃ b, b = a`.
        """
        if type(value) is Hole and (value.domain is self or value.domain.whole is self):
            return True
        return self._contains(value)

    def _contains(self, value: Value) -> bool:
        known(value)
        raise self.unable("checked")

    def term(self, value: Value, type_: Type) -> Term:
        """The value as a term. `type_` is this type, with no variable in it."""
        raise self.unable("written")

    def equal(self, left: Value, right: Value) -> bool:
        return equal(left, right)

    def key(self, value: Value) -> Hashable:
        """A hashable form, which is the same for two values just when they are equal.

        If the value holds an unknown or an irrational number, making or hashing the key raises
        `TypeError`.
        """
        key: Hashable = value
        return key

    def check_keys(self, maker: Domain) -> None:
        """Raise unless the keys that the domain `maker` made are valid in this one.

        Shrinking moves values to smaller types, where two functions that differed may become equal.
        """
        if not self.is_plain and maker is not self:
            raise self.unable("checked")

    def from_key(self, key: Value) -> Value:
        return key

    def same_atom(self, left: Value, right: Value) -> bool:
        """Whether no measurable set separates two values."""
        if self.is_coarse:
            raise self.unable("measured")
        return self.equal(left, right)

    def operation(self, op: Op) -> Operation:
        """The type's own `+`, `≤`, `⊤` and so on. `POW` and `SMUL` take a number beside a value."""
        raise NotRead(f"the meaning of `{op}` is not known at this type", "generic algebra")

    def numeral(self, number: Value) -> Value:
        raise NotRead("the meaning of a numeral is not known at this type", "generic algebra")

    def cast(self, source: Domain, number: Value) -> Value:
        """Cast a number into a type such as ℂ, which has its own representation."""
        raise Undecided("a cast between these types is not known")

    @property
    def whole(self) -> Domain:
        """The type whose values include this one's, as ℕ's do those of `{n // 0 < n}`."""
        return self

    def admits(self, value: Value) -> bool:
        """Whether a value of the `whole` is one of this type."""
        return True

    def wrap(self, value: Value) -> Value:
        """The value of a named type that a value of its carrier stands for."""
        raise self.unable("made")

    def unwrap(self, value: Value) -> Value:
        raise self.unable("taken apart")

    @property
    def codomain(self) -> Domain:
        """The result type, if values are functions. That includes `Set α`."""
        raise self.unable("applied")

    def tabulated(self, entries: Sequence[tuple[Value, Value]], source: RandomSource) -> Value:
        """A function value with these entries, and arbitrary ones elsewhere."""
        raise self.unable("applied")

    def unable(self, verb: str) -> Undecided:
        return Undecided(f"the values of a type cannot be {verb}")


def is_small(domain: Domain, limit: int = MAX_POINTS) -> bool:
    size = domain.size()
    return size is not None and size <= limit


def count(points: Sequence[Value]) -> int:
    """`len`, which a long range overflows."""
    return max(0, points.stop - points.start) if type(points) is range else len(points)


def admit(size: int | None) -> None:
    """Raise `Undecided` unless a type of this size may be enumerated."""
    if size is None:
        raise Undecided("a type with infinitely many values would have to be listed")
    if size > MAX_POINTS:
        raise Undecided(f"a type has more than the limit of {MAX_POINTS:,} points")


def keyed(domain: Domain, entries: Iterable[tuple[Value, Value]]) -> dict[Hashable, Value]:
    """The entries by their keys. The draw fails if a point has none, as an irrational has not."""
    try:
        return {domain.key(point): value for point, value in entries}
    except TypeError:
        raise NoValue from None


def distinct(domain: Domain, values: Iterable[Value]) -> list[Value]:
    values = list(values)
    try:
        return list({domain.key(value): value for value in values}.values())
    except (TypeError, Undecided):  # some have no hash, or no key
        kept: list[Value] = []
        for value in running().paying(values, len(values)):
            if not some(partial(domain.equal, value), kept):
                kept.append(value)
        return kept


def strictly(at_most: Operation) -> Operation:
    """`<` from `≤`, as in any preorder."""
    return lambda a, b: (
        not some(lambda holds: holds(), (lambda: not at_most(a, b), lambda: at_most(b, a)))
    )
