"""Numbers, propositions, `Fin n` and the points of a type variable."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial

from flint import fmpq

from checker.engines.evaluate import arithmetic
from checker.engines.evaluate.domains import sample_values
from checker.engines.evaluate.domains.domain import Domain, NoValue, Operation, strictly
from checker.engines.evaluate.domains.numerals import number_term
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.limits import NotRead, Undecided
from checker.engines.evaluate.numbers import INFINITY, Symbolic, Value, is_rational, plain
from checker.engines.evaluate.reals import Real
from checker.engines.evaluate.unknowns import known, some
from checker.logic.build import supports
from checker.logic.terms import FALSE, TRUE, Lit, Op, Term
from checker.logic.types import ENNREAL, NAT, NNRAT, RAT, REAL, Number, Type, is_integral, is_signed


class Numbers(Domain):
    has_invariant = False

    def __init__(self, type_: Number) -> None:
        self.type, self.is_natural = type_, type_ == NAT
        self._operations: dict[Op, Operation] = {}

    def simplest(self) -> Iterable[Value]:
        return sample_values.ascending(self.type)

    def draw(self, source: RandomSource, size: int) -> Value:
        if source.run:
            return next(source.run)
        numbers, irrationals = source.literals.numbers, source.literals.irrationals
        if irrationals and source.palette and self.type == REAL and source.random.random() < 0.5:
            return irrationals[int(len(irrationals) * source.random.random() ** 2)]
        if numbers and source.palette and source.random.random() < 0.2:
            return source.pick(sample_values.near(self.type, [source.pick(numbers)]) or [0])
        palettes = sample_values.palettes(self.type)
        return source.pick(palettes[source.palette % len(palettes)])

    def shrink(self, value: Value) -> Iterator[Value]:
        angles = sample_values.simpler_angles(value) if self.type == REAL else []
        return iter(sample_values.simpler(self.type, value) + angles)

    def _contains(self, value: Value) -> bool:
        type_ = self.type
        if _definite(value) is INFINITY:
            return type_ == ENNREAL
        if type(value) not in ((int,) if is_integral(type_) else (int, fmpq, Real)):
            return False
        is_in_range = is_signed(type_) or value >= 0
        return is_in_range and (type_ not in (RAT, NNRAT) or is_rational(value))

    def term(self, value: Value, type_: Type) -> Term:
        return number_term(known(value), self.type)

    def operation(self, op: Op) -> Operation:
        if op not in self._operations:
            if not supports(self.type, op):
                return super().operation(op)
            self._operations[op] = self._operation(op)
        return self._operations[op]

    def _operation(self, op: Op) -> Operation:
        if op in (Op.TOP, Op.BOT):
            return lambda: INFINITY if op is Op.TOP else 0
        return arithmetic.operation(Op.MUL if op is Op.SMUL else op, self.type)

    def numeral(self, number: Value) -> Value:
        return number if self._contains(number) else super().numeral(number)


@cache
def numbers(type_: Number) -> Numbers:
    return Numbers(type_)


class Truths(Domain):
    """`Prop`, ordered by implication."""

    has_invariant = False

    def size(self) -> int:
        return 2

    def values(self) -> Sequence[Value]:
        return (False, True)

    def draw(self, source: RandomSource, size: int) -> Value:
        return bool(source.palette) and source.random.random() < 0.5

    def shrink(self, value: Value) -> Iterator[Value]:
        return iter([False] if value else [])

    def _contains(self, value: Value) -> bool:
        return type(known(value)) is bool

    def term(self, value: Value, type_: Type) -> Term:
        return TRUE if value else FALSE

    def operation(self, op: Op) -> Operation:
        return _LATTICE[op] if op in _LATTICE else super().operation(op)


def _definite(number: Value) -> Value:
    """The number, unless it varies: a swept one may be an integer at some points only."""
    if isinstance(known(number), Symbolic) and type(number) is not Real and number is not INFINITY:
        raise Undecided("the type of a number that is being swept is not known")
    return number


def _implies(premise: Value, conclusion: Value) -> bool:
    return some(lambda holds: holds(), (lambda: not premise, lambda: conclusion))


_LATTICE: dict[Op, Operation] = {
    Op.TOP: lambda: True,
    Op.BOT: lambda: False,
    Op.NOT: operator.not_,
    Op.MAX: lambda *sides: some(bool, sides),
    Op.MIN: lambda *sides: not some(operator.not_, sides),
    Op.LE: _implies,
    Op.LT: strictly(_implies),
}
TRUTHS = Truths()


class Points(Domain):
    """A finite type with no structure, whose values are `range(bound)`.

    Under a coarse σ-algebra, `atoms` gives each point a label. No measurable set separates two
    points with the same label.
    """

    has_invariant = False

    def __init__(self, bound: Value, atoms: Sequence[int] = ()) -> None:
        self.bound, self.atoms, self.is_coarse = bound, atoms, bool(atoms)

    def size(self) -> int:
        size: int = plain(self.bound)
        return size

    def values(self) -> Sequence[Value]:
        return range(self.size())

    def simplest(self) -> Iterable[Value]:
        return self.values()

    def draw(self, source: RandomSource, size: int) -> Value:
        if not self.size():
            raise NoValue
        return source.random.randrange(self.size()) if source.palette else 0

    def shrink(self, value: Value) -> Iterator[Value]:
        return iter(range(min(value, 8)))

    def _contains(self, value: Value) -> bool:
        return type(_definite(value)) is int and bool(0 <= value < self.bound)

    def term(self, value: Value, type_: Type) -> Term:
        return Lit(plain(value), type_)

    def same_atom(self, left: Value, right: Value) -> bool:
        return self.atoms[left] == self.atoms[right] if self.atoms else self.equal(left, right)


class Residues(Points):
    """`Fin n`, whose arithmetic wraps round."""

    is_natural = True

    def operation(self, op: Op) -> Operation:
        if op in (Op.TOP, Op.BOT):
            return lambda: self.numeral(self.bound - 1 if op is Op.TOP else 0)
        if op is Op.NEG:
            return lambda value: self.numeral(self.bound - value)
        if op is Op.SUB:
            return lambda left, right: self.numeral(self.bound - right + left)
        if op in (Op.ADD, Op.MUL, Op.POW):
            return partial(self._wrapped, numbers(NAT).operation(op))
        if op in (Op.LT, Op.LE, Op.MAX, Op.MIN, Op.DIV, Op.MOD):
            return numbers(NAT).operation(op)
        return super().operation(op)

    def _wrapped(self, operation: Operation, left: Value, right: Value) -> Value:
        return self.numeral(operation(left, right))

    def numeral(self, number: Value) -> Value:
        if type(number) is int and not number:
            return 0
        if not self.size():
            raise Undecided("`Fin 0` has no numerals")
        return plain(number) % self.size()


@lru_cache(256)
def points(size: int) -> Points:
    return Points(size)


_residues = lru_cache(1024)(Residues)


def residues(bound: Value) -> Residues:
    return _residues(bound) if type(bound) is int else Residues(bound)


class Arbitrary(Domain):
    """Any type at all, for a proof that holds of every type.

    Its only values are holes, and all that can be asked of them is whether they are equal.
    """

    has_invariant = False

    is_coarse = True


class NotReadDomain(Domain):
    """A type that could not be read. Whatever needs its values raises `NotRead`."""

    def __init__(self, reason: str, blocker: str) -> None:
        self.reason, self.blocker = reason, blocker

    def draw(self, source: RandomSource, size: int) -> Value:
        raise self.unable("drawn")

    def unable(self, verb: str) -> Undecided:
        return NotRead(self.reason, self.blocker)
