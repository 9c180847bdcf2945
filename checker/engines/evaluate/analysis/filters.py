"""Explicit filters, and the limits of a function along one.

A filter is a finite join of parts, such as "near 0, within s". A part splits further into ways to
approach: from the left, from the right and at the point itself; or, in ℕ, along each residue class.
On one way a function is a single formula, and a property holds eventually along the filter just
when it does on every way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from flint import fmpq

from checker.engines.evaluate.analysis.elementary import PI
from checker.engines.evaluate.analysis.enclosures import varies
from checker.engines.evaluate.analysis.expansions import Limit
from checker.engines.evaluate.analysis.formulas import WAVES, Formula, Variable, depends
from checker.engines.evaluate.analysis.pieces import Function, run, with_period
from checker.engines.evaluate.domains.domain import Domain
from checker.engines.evaluate.domains.functions import Functions
from checker.engines.evaluate.domains.number_systems import Complexes, ExtendedReals
from checker.engines.evaluate.domains.products import Pairs
from checker.engines.evaluate.domains.scalars import Numbers
from checker.engines.evaluate.domains.subsets import Subset
from checker.engines.evaluate.exists import has_witness
from checker.engines.evaluate.limits import NotRead, Undecided
from checker.engines.evaluate.numbers import INFINITY, Value, inverse, sign
from checker.engines.evaluate.unknowns import known, pressing, some
from checker.library.mathlib.extended_reals import FINITE
from checker.logic.types import ENNREAL, INTEGRAL, Number, is_signed

Use = Callable[[Value, "Variable | None"], Value]


def not_modelled(what: str = "limits") -> NotRead:
    reason = f"{what} are modelled on the real numbers and their subtypes only"
    return NotRead(reason, f"{what} at this type")


def number_type(domain: Domain) -> Number:
    """The number type that a domain is, or is a subtype of. Limits are not modelled elsewhere."""
    while isinstance(domain, Subset) and domain.definition.name in ("Subtype", "PNat"):
        domain = domain.carrier
    if not isinstance(domain, Numbers):
        raise not_modelled()
    return domain.type


def is_compound(domain: Domain) -> bool:
    """Whether it has the product topology."""
    return isinstance(domain, Pairs | Functions | Complexes)


class Opaque:
    """A value that raises if it is compared or hashed, since equal ones may look different."""

    __hash__ = None  # type: ignore[assignment]

    def __eq__(self, other: object) -> bool:
        raise Undecided("two filters or measures are compared")


@dataclass(frozen=True, eq=False)
class Part:
    """The points that meet some conditions, and are near a centre or near ±∞ if one is given."""

    conditions: tuple[Function, ...] = ()
    centre: Value = None
    side: int = 0

    def admits(self, point: Value) -> bool:
        return not some(lambda condition: not condition(point), self.conditions)


class Filter(Opaque):
    """The join of its parts."""

    def __init__(self, domain: Domain, parts: Sequence[Part]) -> None:
        self.domain, self.parts = domain, parts

    def meet(self, other: Filter) -> Filter:
        parts = []
        for one, two in ((one, two) for one in self.parts for two in other.parts):
            located = [each for each in (one, two) if each.side or each.centre is not None]
            if located[1:] and not self._is_same_place(one, two):
                continue
            place = located[0] if located else one
            parts.append(replace(place, conditions=one.conditions + two.conditions))
        return Filter(self.domain, parts)

    def _is_same_place(self, one: Part, two: Part) -> bool:
        number_type(self.domain)
        return one.side == two.side and (bool(one.side) or bool(one.centre == two.centre))

    def along(self, use: Use) -> list[Value]:
        """The results of `use` on each way to approach, with any `Undecided` returned as a result.

        `use` takes a point and the variable that it depends on, or None for a fixed point. Ways
        that the filter's conditions exclude give no result. So each result is for a filter that is
        not ⊥, and this filter is the join of those.
        """
        found: list[Value] = []
        for part in self.parts:
            for way in self._ways(part):
                try:
                    found += way(partial(_if_admitted, self.domain, part, use))
                except Undecided as undecided:
                    found.append(undecided)
        return [each for each in found if each is not None]

    def _ways(self, part: Part) -> Iterator[Callable[[Use], list[Value]]]:
        if not part.side and part.centre is None:
            if has_witness(self.domain, part.admits):
                raise Undecided("a limit is taken along a principal filter")
            return
        if is_compound(self.domain):
            raise Undecided("a limit is taken in several variables")
        type_, centre = number_type(self.domain), part.centre
        if type_ == ENNREAL:
            raise not_modelled()
        if part.side:
            yield partial(_far, part.side, type_ in INTEGRAL)
            return
        yield lambda use: [use(known(centre), None)]
        if type_ not in INTEGRAL:
            yield partial(_near, centre, 1)
            if is_signed(type_) or centre > 0:
                yield partial(_near, centre, -1)

    def eventually(self, holds: Function) -> bool:
        def fails(part: Part) -> bool:
            if part.side or part.centre is not None:
                truths = Filter(self.domain, [part]).along(lambda x, _: bool(run(holds, x)))
                return some(lambda truth: not decided(truth), truths)
            return has_witness(self.domain, lambda x: part.admits(x) and not holds(x))

        return not some(fails, self.parts)


def decided(result: Value) -> Value:
    if isinstance(result, Undecided):
        raise result
    return result


def _if_admitted(domain: Domain, part: Part, use: Use, x: Value, variable: Variable) -> Value:
    return use(x, variable) if domain.admits(x) and part.admits(x) else None


def _near(centre: Value, side: int, use: Use) -> list[Value]:
    variable = Variable(is_far=False)
    return [use(centre + side * variable.u, variable)]


def _far(side: int, is_integer: bool, use: Use) -> list[Value]:
    def residues(variable: Variable, period: int) -> list[Value]:
        found = []
        for r in range(period):
            try:
                found.append(use(side * (period * variable.u + r), variable))
            except Undecided as undecided:
                found.append(undecided)
        return found

    if is_integer:
        return with_period(residues)
    variable = Variable(is_far=True)
    return [use(side * variable.u, variable)]


@dataclass(frozen=True, eq=False)
class Clusters:
    """Cluster points of a function along a filter. If there is no `doubt`, they are all of them."""

    limits: list[Limit]
    doubt: Undecided | None = None
    bounds: tuple[Value, ...] = ()  # balls in which it stays, on ways where it oscillates

    def all_are(self, wanted: Limit) -> bool:
        seen = [*self.limits, *((0, each) for each in self.bounds)]
        return not some(lambda limit: not is_same(limit, wanted), seen, self.doubt)

    def common(self) -> Limit | None:
        """The limit, or None if there are several cluster points. It raises if the filter is ⊥."""
        if not self.limits:
            raise self.doubt or Undecided("a limit along ⊥ is unspecified")
        first = self.limits[0]
        return first if replace(self, limits=self.limits[1:]).all_are(first) else None


def is_same(one: Limit, other: Limit) -> bool:
    return one[0] == other[0] and (bool(one[0]) or bool(one[1] == other[1]))


def joined(results: Sequence[Clusters | Undecided]) -> Clusters:
    parts = [each if isinstance(each, Clusters) else Clusters([], each) for each in results]
    doubt = None
    for part in parts:
        doubt = pressing(doubt, part.doubt) if part.doubt else doubt
    limits = [limit for part in parts for limit in part.limits]
    return Clusters(limits, doubt, tuple(bound for part in parts for bound in part.bounds))


def extended(domain: Domain, value: Value) -> Limit:
    """A value of a number type or of `EReal`, on the extended line."""
    if isinstance(domain, ExtendedReals):
        return known(value[0]) - FINITE, value[1]
    number_type(domain)
    return (1, 0) if value is INFINITY else (0, value)


def clusters(value: Value, variable: Variable | None) -> Clusters:
    """The cluster points of a real value, as its variable tends to 0 or to ∞."""
    if not (variable and depends(known(value), variable)):
        return Clusters([(0, known(value))])
    bounds: tuple[Value, ...] = ()
    try:
        side, limit = value.limit()
        if not varies(limit):
            return Clusters([(side, limit)])
        bounds, doubt = (limit,), Undecided("a function oscillates, and its limits are not known")
    except Undecided as undecided:
        doubt = undecided
    return Clusters(list(_along_phases(value)), doubt, bounds)


def _along_phases(formula: Formula) -> Iterator[Limit]:
    """Some cluster points of an oscillating formula, which may show that it has no limit.

    They are its limits along sequences on which a periodic atom, such as `sin (1 / u)`, is
    constant.
    """
    degree = 1 if formula.variable.is_far else -1
    atoms = (atom for monomial in formula.terms for atom, _ in monomial)
    for atom in () if formula.variable.is_integer else atoms:
        rows = [(m, c) for m, c in getattr(atom.argument, "terms", {}).items() if m]
        if atom.name not in (*WAVES, "fract") or len(rows) != 1:
            continue
        [(monomial, speed)] = rows
        if [(each.name, e) for each, e in monomial] != [("u", degree)]:
            continue
        for quarter in range(4):
            with suppress(Undecided):
                step = (1 if atom.name == "fract" else 2 * PI) * inverse(sign(speed) * speed)
                if step > 0:
                    yield from with_period(partial(_at_phase, formula, step, fmpq(quarter, 4)))
        return


def _at_phase(formula: Formula, step: Value, phase: Value, n: Variable, period: int) -> list[Limit]:
    point = step * (period * n.u + phase)
    return clusters(formula.at(point if formula.variable.is_far else inverse(point)), n).limits


def clusters_of(function: Function, along: Filter, target: Domain) -> Clusters:
    def at(x: Value, variable: Variable | None) -> Clusters:
        side, value = extended(target, run(function, x))
        return Clusters([(side, 0)]) if side else clusters(value, variable)

    return joined(along.along(at))
