"""Types that are a subset of a carrier, such as a subtype, `Bool` or a measure."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import reduce
from operator import itemgetter

from checker.engines.evaluate.domains.domain import Construction, Domain, NoValue, Operation
from checker.engines.evaluate.domains.functions import Functions
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import every
from checker.library import CONSTANTS, lookup
from checker.library.notation import Expr
from checker.logic import build
from checker.logic.definitions import TypeDefinition
from checker.logic.errors import Unhandled
from checker.logic.terms import Lit, Op, Prim, Term
from checker.logic.types import ENNREAL, Fun, Named, Type

UnaryFunction = Callable[[Value], Value]


class Subset(Domain):
    """The values of `carrier` that meet `invariant`.

    Under a coarse σ-algebra, two measures with different weights can be equal. `view` then maps a
    value to what `=` and `≤` compare in its place.
    """

    def __init__(
        self,
        definition: TypeDefinition,
        carrier: Domain,
        invariant: UnaryFunction | None = None,
        view: UnaryFunction | None = None,
    ) -> None:
        self.definition, self.carrier = definition, carrier
        self.invariant, self._view = invariant, view
        self.is_plain, self.is_natural = carrier.is_plain, carrier.is_natural
        self.has_invariant = bool(invariant) or carrier.has_invariant
        self.is_coarse, self.is_recursive = carrier.is_coarse, carrier.is_recursive

    @property
    def whole(self) -> Domain:
        return self.carrier.whole

    def admits(self, value: Value) -> bool:
        return self.carrier.admits(value) and self._meets(value)

    def _meets(self, value: Value) -> bool:
        return not self.invariant or bool(self.invariant(value))

    def wrap(self, value: Value) -> Value:
        return value

    def unwrap(self, value: Value) -> Value:
        return value

    def size(self) -> int | None:
        return self.carrier.size()

    def values(self) -> Iterable[Value]:
        values = self.carrier.values()
        return filter(self._meets, values) if self.invariant else values

    def cases(self, owner: int) -> Sequence[Value] | None:
        return self.carrier.cases(owner)

    def constructions(self) -> Sequence[Construction] | None:
        if self._view or self.definition.is_quotient or self.whole is not self.carrier.whole:
            return None
        return [Construction([self.carrier], itemgetter(0), self.invariant)]

    def patterns(self) -> Iterable[Value]:
        return self.carrier.patterns() if self.whole is self.carrier.whole else ()

    def simplest(self) -> Iterable[Value]:
        return self.carrier.simplest()

    def draw(self, source: RandomSource, size: int) -> Value:
        for _ in source.attempts():
            if self._meets(value := source.draw(self.carrier, size, not self.invariant)):
                return value
        raise NoValue

    def shrink(self, value: Value) -> Iterator[Value]:
        return self.carrier.shrink(value)

    def _contains(self, value: Value) -> bool:
        return every(lambda test: test(value), (self.carrier.contains, self._meets))

    def equal(self, left: Value, right: Value) -> bool:
        return self.carrier.equal(self._seen(left), self._seen(right))

    def _seen(self, value: Value) -> Value:
        return self._view(value) if self._view else value

    def key(self, value: Value) -> Hashable:
        return self.carrier.key(self._seen(value))

    def from_key(self, key: Value) -> Value:
        return self.carrier.from_key(key)

    def operation(self, op: Op) -> Operation:
        if op not in self.definition.lifted and op is not Op.NOT:
            return super().operation(op)
        each = self.carrier.operation(op)
        if op in (Op.LE, Op.LT) and self._view:
            return lambda left, right: each(self._seen(left), self._seen(right))
        return each

    def numeral(self, number: Value) -> Value:
        if (
            number
            or Op.ADD not in self.definition.lifted
            or not self._meets(self.carrier.numeral(0))
        ):
            return super().numeral(number)
        return self.carrier.numeral(0)

    @property
    def codomain(self) -> Domain:
        return self.carrier.codomain

    def tabulated(self, entries: Sequence[tuple[Value, Value]], source: RandomSource) -> Value:
        return self.carrier.tabulated(entries, source)

    def term(self, value: Value, type_: Type) -> Term:
        if not isinstance(type_, Named):
            raise Unhandled(type_)
        name, carrier = self.definition.name, build.carrier(type_)
        if name == "Bool":
            return build.call(lookup("Bool.true" if value else "Bool.false"))
        if name == "MeasureTheory.Measure":
            return self._point_masses(value, type_, carrier)
        inner = self.carrier.term(value, carrier)
        if name == "ProbabilityTheory.Kernel":
            return CONSTANTS[f"{name}.ofFunOfCountable"](Expr(inner)).term
        return Prim(Op.WRAP, (inner,), type_)

    def _point_masses(self, value: Value, type_: Named, carrier: Type) -> Term:
        if not (isinstance(self.carrier, Functions) and isinstance(carrier, Fun)):
            raise Unhandled(carrier)
        masses, points = [], self.carrier.argument
        for point in points.values():
            if weight := value(point):
                at = Expr(points.term(point, carrier.domain))
                mass = CONSTANTS["MeasureTheory.Measure.dirac"](at).term
                scale = self.codomain.term(weight, ENNREAL)
                masses.append(mass if weight == 1 else build.prim(Op.SMUL, scale, mass))
        return reduce(lambda a, b: build.prim(Op.ADD, a, b), masses) if masses else Lit(0, type_)
