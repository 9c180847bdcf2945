"""Unknown values and functions. Their solver variables are made when they are first used.

z3 sees no function symbols. Each application is a variable of its own, a cell, with the constraint
that equal arguments give equal values. That is Ackermann's reduction.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from checker.engines.bounded.backend import polynomials as poly
from checker.engines.bounded.backend.arithmetic import Arithmetic
from checker.engines.bounded.backend.formulas import VariableDomain, truth
from checker.engines.bounded.backend.polynomials import Rational
from checker.engines.bounded.values import (
    MAX_SELECTED,
    Encoded,
    EncodedSort,
    FiniteSort,
    FunctionSort,
    equal,
    is_inhabited,
    lifted,
    nodes_in,
    select,
)
from checker.engines.smt.ennreal import ExtendedReal
from checker.logic.errors import Unhandled
from checker.logic.types import ENNREAL, PROP, is_integral, is_signed

CONGRUENCE_STEPS = 3  # the work of one congruence constraint, for each argument


class UnknownCell(NamedTuple):
    """An unknown at some arguments. At constants, it is the same in every query of a problem."""

    owner: Hashable  # the variable, if the unknown is one of the problem's
    args: tuple[Encoded, ...] = ()


Pin = bool | Rational
Pins = Mapping[UnknownCell, Pin]


class OpenCell(NamedTuple):
    """The sort and the encoded value of a cell that is not pinned."""

    sort: EncodedSort
    value: Encoded


class Dependent(Exception):
    """An unknown is applied to a variable that a quantifier of the solver binds."""


class UnknownFunction:
    def __init__(self, unknowns: "Unknowns", owner: Hashable, sort: EncodedSort) -> None:
        self.owner = owner
        self.sort = sort if isinstance(sort, FunctionSort) else FunctionSort((), sort)
        self.cells: dict[tuple[Encoded, ...], Encoded] = {}
        self._symbolic: list[tuple[Encoded, ...]] = []  # the arguments that are not all constant
        self._unknowns = unknowns

    def __call__(self, *args: Encoded) -> Encoded:
        if args in self.cells:
            return self.cells[args]
        return select(self._unknowns.smt, self.sort, args, self._cell)

    def _cell(self, args: tuple[Encoded, ...]) -> Encoded:
        if args in self.cells:
            return self.cells[args]
        smt, result = self._unknowns.smt, self.sort.result
        value = self._unknowns.value(UnknownCell(self.owner, args), result)
        is_symbolic = bool(nodes_in(*args))
        for other in self.cells if is_symbolic else self._symbolic:
            smt.spend(CONGRUENCE_STEPS * len(args))
            sides = zip(self.sort.domains, args, other, strict=True)
            same = smt.all_of(equal(smt, *side) for side in sides)
            smt.assume(smt.implies(same, equal(smt, result, value, self.cells[other])))
        if is_symbolic:
            self._symbolic.append(args)
        self.cells[args] = value
        return value


class Unknowns:
    """The unknowns of one encoding, and an account of where it is not exact."""

    def __init__(self, smt: Arithmetic, pins: Pins) -> None:
        self.smt, self.pins = smt, pins
        self.all: dict[Hashable, UnknownFunction] = {}
        self.bound: set[int] = set()  # by the solver's quantifiers around the term in hand
        self.approximated: list[str] = []
        self.needed: dict[UnknownCell, OpenCell] = {}  # pinning these makes it more exact
        self._origins: dict[int, tuple[UnknownCell, OpenCell]] = {}

    def named(self, owner: Hashable, sort: EncodedSort) -> UnknownFunction:
        if owner not in self.all:
            self.all[owner] = UnknownFunction(self, owner, sort)
        return self.all[owner]

    def value(self, cell: UnknownCell, sort: EncodedSort) -> Encoded:
        """The value of a new cell."""
        smt = self.smt
        if self.bound and not self.bound.isdisjoint(smt.reachable(nodes_in(*cell.args))):
            raise Dependent
        if cell in self.pins:
            value = pinned(sort, self.pins[cell])
        else:
            value = self.arbitrary(sort)
            self._origins.update(dict.fromkeys(nodes_in(value), (cell, OpenCell(sort, value))))
        if isinstance(sort, FiniteSort) and (cell in self.pins or not _is_listed(sort)):
            smt.assume(smt.implies(is_inhabited(smt, sort), smt.less(value, sort.size)))
        return value

    def arbitrary(self, sort: EncodedSort) -> Encoded:
        """Fresh variables for a value. Of finite sorts, only a small one confines them."""
        smt = self.smt
        if sort == PROP:
            return smt.proposition()
        if isinstance(sort, FiniteSort):
            size = int(poly.value_of(sort.size) or 0) if _is_listed(sort) else None
            return smt.variable(VariableDomain(is_whole=True, is_signed=False, size=size))
        if isinstance(sort, FunctionSort):
            raise Unhandled(sort)
        number = smt.variable(VariableDomain(is_whole=is_integral(sort), is_signed=is_signed(sort)))
        return ExtendedReal(smt.proposition(), number) if sort == ENNREAL else number

    def approximate(self, what: str, needs: Sequence[Encoded] = ()) -> None:
        """Record that `what` is approximated, and would be exact if `needs` were constants."""
        self.approximated.append(what)
        self.needed.update(self.behind(nodes_in(*needs)))

    def behind(self, nodes: Iterable[int]) -> dict[UnknownCell, OpenCell]:
        """The cells at constant arguments on which some nodes depend."""
        cells = {}
        for node in self.smt.reachable(nodes):
            if node in self._origins:
                cell, open_ = self._origins[node]
                arguments = nodes_in(*cell.args)
                cells.update(self.behind(arguments) if arguments else {cell: open_})
        return cells


def pinned(sort: EncodedSort, pin: Pin) -> Encoded:
    return truth(pin) if isinstance(pin, bool) else lifted(sort, poly.constant(pin))


def _is_listed(sort: FiniteSort) -> bool:
    return 0 < (poly.value_of(sort.size) or 0) <= MAX_SELECTED
