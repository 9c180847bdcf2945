"""Decides whether some value passes a test, by choosing only the parts that the test looks at.

The test is run on a hole. If it needs to look into one, the hole is split into cases that cover its
type, and the test is run again on each. A test that fails while holes remain fails for every value
that they could take. So `∃ l : List ℕ, l.isEmpty ∧ l.length = 1` is false after two cases, `[]` and
`_ :: _`, and `∃ s : String, s = "a" ∧ s = "b"` after `"a"` and any other string.

A test that passes while holes remain shows less, as their types may be empty or their cases
impossible. The holes are then filled, and only a whole value that passes counts as a witness.
A case that is cut off leaves the question undecided.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, count, islice
from random import Random

from checker.engines.evaluate.domains.domain import Domain, NoValue, is_small
from checker.engines.evaluate.domains.scalars import Numbers, Residues
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.limits import Undecided, running
from checker.engines.evaluate.numbers import Value, rational
from checker.engines.evaluate.unknowns import Hole, NeedsCase, every, pressing, resolved

SPLIT = 20  # the work of one split
_FILLINGS = 6  # random draws for a hole that must differ from some values
_owners = count()


class CutOff(Undecided):
    def __init__(self) -> None:
        super().__init__("a quantifier over data is not settled by finitely many cases")


class Narrowing:
    """The case analysis of one quantifier. It splits only the holes that it made itself.

    With `is_hasty` it gives up at the first undecided case. That suits a proof, which needs every
    case, but not a search for a witness.
    """

    def __init__(self, work: int, is_hasty: bool = False) -> None:
        self.owner, self.is_hasty, self.meter = next(_owners), is_hasty, running()
        self.end = self.meter.spent + work
        self.cases = 0  # in which the test failed
        self._was_cut_off = False

    def hole(self, domain: Callable[[], Domain]) -> Hole:
        return Hole(self.owner, domain)

    def deepening(self, test: Callable[[], bool], depths: Sequence[int]) -> bool:
        """Iterative deepening: search to each depth in turn, until no case is cut off."""
        for depth in depths[:-1]:
            self._was_cut_off = False
            try:
                return self.search(test, depth)
            except Undecided:
                if not self._was_cut_off or self.meter.spent > self.end:
                    raise
        return self.search(test, depths[-1])

    def search(self, test: Callable[[], bool], depth: int) -> bool:
        """Whether the test passes in some case. False means that it fails in all.

        `depth` bounds the splits on one path that could be repeated for ever, such as that of a
        list into a head and a tail.
        """
        try:
            passes = test()
        except NeedsCase as need:
            if need.hole.owner != self.owner:
                raise
            if need.hole.value is not None:  # a type kept the hole from before it had a value
                raise CutOff from None
            hole, other = need.hole, need.other
        else:
            self.cases += not passes
            return passes
        self.meter.spend(SPLIT)
        doubt = None
        with closing(self.branches(hole, other)) as branches:
            for cost in branches:
                if self.meter.spent > self.end:
                    raise doubt or CutOff()
                try:
                    if cost > depth:
                        self._was_cut_off = True
                        raise CutOff
                    if self.search(test, depth - cost):
                        return True
                except Undecided as undecided:
                    if self.is_hasty:
                        raise
                    doubt = pressing(doubt, undecided)
        if doubt:
            raise doubt
        return False

    def branches(self, hole: Hole, other: Value) -> Generator[int, None, None]:
        """Put the hole into each of its cases in turn, and yield how much depth that case uses.

        `other` is a value that the test compared the hole with, if there is one. The cases are then
        "equal to it" and "not equal". Otherwise they are the type's constructors.
        """
        domain = hole.domain
        if other is not None and _may_stand_for(other := rational(other), domain):
            yield from self._equal_or_not(hole, other, 0)
        elif (cases := domain.cases(self.owner)) is not None:
            for case in self._ordered(cases):
                if not hole.excludes(case):
                    yield from self._equal(hole, case, int(domain.is_recursive and len(case) > 1))
        else:
            yield from self._equal_or_not(hole, self._guess(hole), 1)

    def _ordered(self, cases: Sequence[Value]) -> Sequence[Value]:
        """A hook: the order in which to try the cases."""
        return cases

    def _guess(self, hole: Hole) -> Value:
        for value in hole.domain.simplest():
            if not hole.excludes(value):
                return value
        raise hole.domain.unable("split into cases")

    def _equal(self, hole: Hole, value: Value, cost: int) -> Iterator[int]:
        hole.value = value
        try:
            yield cost
        finally:
            hole.value = None

    def _equal_or_not(self, hole: Hole, value: Value, cost: int) -> Iterator[int]:
        """Two cases cover any type: the hole is the value, or it is not.

        Either may be impossible, as `a ≠ b` is in a type of one point. A test that fails in both
        has still failed on every value, which is all that is concluded from them.
        """
        whole = hole.domain.whole
        # A cast leaves a number as it is, so a natural number may be compared with 1/2.
        if isinstance(value, Hole) or not _is_numeric(whole) or whole.contains(value):
            yield from self._equal(hole, value, 0)
        hole.excluded.append(value)
        try:
            # A point of `Fin 2` that is neither 0 nor 1 is no case at all.
            if not (
                is_small(whole, len(hole.excluded)) and all(map(hole.excludes, whole.values()))
            ):
                yield cost
        finally:
            hole.excluded.pop()

    def filled(self, values: Sequence[Value], source: RandomSource, size: int = 0) -> list[Value]:
        """The values with one drawn for each hole of this quantifier. Outer holes stay."""
        assigned: list[Hole] = []

        def fill(value: Value) -> Value:
            if type(value) is tuple:
                return tuple([fill(part) for part in value])
            if type(value) is not Hole or value.owner != self.owner:
                return value
            if value.value is None:
                assigned.append(value)
                entries = [(fill(x), fill(y)) for x, y in value.results if y.value is not None]
                value.value = _drawn(value, entries, source, size)
            return fill(value.value)

        try:
            return [fill(value) for value in values]
        finally:
            for hole in assigned:
                hole.value = None


def _drawn(
    hole: Hole, entries: list[tuple[Value, Value]], source: RandomSource, size: int
) -> Value:
    """A value for a hole: none of those excluded and, for a function, with the given entries."""
    domain = hole.domain
    if entries:
        try:
            return domain.tabulated(entries, source)
        except TypeError:  # an argument holds an outer hole, and so has no hash
            raise NoValue from None
    if not hole.excluded:
        return source.draw(domain, source.random.randint(0, size))
    wider = RandomSource(source.random, source.literals, source.palette or 3)
    drawn = (wider.draw(domain, attempt) for attempt in range(_FILLINGS))
    simplest = islice(domain.simplest(), len(hole.excluded) + 1)
    for value in chain(drawn, simplest) if source.palette else chain(simplest, drawn):
        wider.freeze()
        if not hole.excludes(value):
            return value
    raise NoValue


def _is_numeric(domain: Domain) -> bool:
    return isinstance(domain, Numbers | Residues)


def _may_stand_for(value: Value, domain: Domain) -> bool:
    """Whether a hole of this domain may be bound to the value.

    A hole for a natural number must not be bound to one for a real, which may later become 1/2.
    """
    if not isinstance(value, Hole) or not _is_numeric(domain.whole):
        return True
    return value.domain.whole is domain.whole


def narrowed(domain: Domain, test: Callable[[Value], Value], work: int) -> bool:
    """Whether some value of a type passes a test."""
    narrowing = Narrowing(work)
    hole = narrowing.hole(lambda: domain)

    def is_witness() -> bool:
        value = resolved(hole)
        if not every(lambda each: each(value), (test, partial(is_possible, domain))):
            return False
        [whole] = narrowing.filled([hole], RandomSource(Random(0)))
        if domain.contains(whole) and test(whole):
            return True
        raise CutOff

    return narrowing.deepening(is_witness, (2, 5, 12))


def is_possible(domain: Domain, value: Value) -> bool:
    """False if a value breaks its invariant whatever its holes are. May raise `NeedsCase`."""
    try:
        return not domain.has_invariant or domain.contains(value)
    except NeedsCase:
        raise
    except Undecided:
        return True
