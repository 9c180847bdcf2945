"""Makes formulas true, or false, by changing a few values at a time.

Nothing here is trusted: an instance is judged afresh when the repair is done.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from random import Random

from checker.engines.evaluate.compile.code import Env
from checker.engines.evaluate.domains.sample_values import is_storable
from checker.engines.evaluate.exists import samples
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import INFINITY, RATIONAL, Value, floor, inverse
from checker.engines.evaluate.sweep import Piece, Test, attempt, pieces
from checker.engines.evaluate.values import internal
from checker.engines.lowering.folding import body_under
from checker.engines.search.numeric.generate import Generator
from checker.engines.search.numeric.linear import LinearSystems
from checker.engines.search.numeric.space import Cell, Space
from checker.logic.build import operands, spine
from checker.logic.terms import Bind, Binding, Op, Prim, Term, Var
from checker.logic.types import INTEGRAL, SIGNED, Fun, Number, Type

ROUNDS = 4
CELLS_TRIED = 3
MAX_SCANNED = 1000


class Repair:
    def __init__(self, space: Space, drawing: Generator, random: Random) -> None:
        self.space, self.machine, self.drawing, self.random = space, space.machine, drawing, random
        self.frozen: Cell | None = None
        self._kept: Sequence[Term] = ()  # formulas that a change should leave true
        self._linear = LinearSystems(space, random)
        self._sums = [(part, _summands(part, space)) for part in space.conditions]

    def meet_conditions(self) -> bool:
        """Whether the instance is now worth judging: no hypothesis is known to be false."""
        conditions = self.space.conditions
        for _ in range(ROUNDS):
            is_intact = True
            for index, condition in enumerate(conditions):
                truth = self.space.truth(condition)
                if truth is None:
                    return True
                if not truth:
                    self._kept, is_intact = conditions[:index], False
                    is_solved = self._linear.solve(condition, self.frozen)
                    if not is_solved and not self._mend(condition, True, {}):
                        return False
            if is_intact:
                break
        return True

    def break_goal(self) -> bool:
        self._kept = self.space.conditions
        return self._mend(self.space.problem.goal, False, {})

    def _truth(self, formula: Term, bound: Env) -> bool | None:
        self.machine.env.update(bound)
        return self.space.truth(formula)

    def _ensure(self, formula: Term, wanted: bool, bound: Env) -> bool:
        return self._truth(formula, bound) == wanted or self._mend(formula, wanted, bound)

    def _mend(self, formula: Term, wanted: bool, bound: Env) -> bool:
        """Move towards the wanted truth value. False if no move was found."""
        if not self.space.readable(formula):
            return False
        self.space.meter.spend(20)
        match formula:
            case Prim(Op.NOT, (inner,)):
                return self._mend(inner, not wanted, bound)
            case Prim(Op.AND | Op.OR as op):
                aims = [(part, wanted) for part in operands(op, formula)]
                return self._mend_parts(aims, wanted == (op is Op.AND), bound)
            case Prim(Op.IMPLIES, (premise, conclusion)):
                aims = [(premise, not wanted), (conclusion, wanted)]
                return self._mend_parts(aims, not wanted, bound)
            case Prim(Op.IFF, sides):
                left, right = self.random.sample(sides, 2)
                for fixed, moved in ((left, right), (right, left)):
                    truth = self._truth(fixed, bound)
                    if truth is not None and self._mend(moved, truth == wanted, bound):
                        return True
                return False
            case Bind():
                return self._mend_quantifier(formula, wanted, bound)
        return self._mend_atom(formula, wanted, bound)

    def _mend_parts(self, aims: list[tuple[Term, bool]], needs_all: bool, bound: Env) -> bool:
        if needs_all:
            return all(self._ensure(part, wanted, bound) for part, wanted in aims)
        self.random.shuffle(aims)
        return any(self._mend(part, wanted, bound) for part, wanted in aims[:3])

    def _mend_quantifier(self, formula: Bind, wanted: bool, bound: Env) -> bool:
        slot, type_, body = self.machine.slot(formula.var), formula.var.type, formula.body
        needs_all = wanted == (formula.kind is Binding.FORALL)
        if isinstance(type_, Fun):
            return self._mend_atom(formula, wanted, bound)
        if not isinstance(type_, Number):
            self.machine.env.update(bound)  # the size of a `Fin` may be a bound variable
            points = list(self.machine.points(type_)[:MAX_SCANNED])
        elif needs_all:
            points = self._offenders(formula, wanted, bound)
        else:
            points = list(self.drawing.pool(Var("point✝", type_)))
        if needs_all:
            return all(self._ensure(body, wanted, {**bound, slot: point}) for point in points)
        self.random.shuffle(points)
        return any(self._mend(body, wanted, {**bound, slot: point}) for point in points[:3])

    def _offenders(self, formula: Bind, wanted: bool, bound: Env) -> list[Value]:
        """Some numbers at which the body of a quantifier may not be as wanted."""
        slot, type_ = self.machine.slot(formula.var), formula.var.type

        def is_fine(point: Value) -> bool:
            self.machine.env.update({**bound, slot: point})
            return bool(self.machine.value(formula.body) == wanted)

        found: list[Value] = []
        for piece in pieces(type_, is_fine, self.space.meter):
            if piece.truth is not True:
                found += _inside(type_, piece, 12 if piece.length is not INFINITY else 2)
        return found[:24]

    def _mend_atom(self, atom: Term, wanted: bool, bound: Env) -> bool:
        sides = atom.args if isinstance(atom, Prim) and atom.op is Op.EQ and wanted else ()
        if sides and self._rescale(atom, sides, bound):
            return True
        cells = self.space.cells_read(atom, bound)
        self.random.shuffle(cells)
        direct = self._direct(sides, bound)
        cells = [*direct, *(cell for cell in cells if cell not in direct)]
        fallback = None
        for cell in [cell for cell in cells if cell != self.frozen][:CELLS_TRIED]:
            move = _Move(self.space, cell, self._partner(cell))
            kept = [part for part in self._kept if cell.var in self.space.readable(part)]

            def is_wanted(value: Value, move: _Move = move) -> bool:
                self.machine.env.update(bound)
                return move.make(value) and bool(self.machine.value(atom) == wanted)

            try:
                for value in direct.get(cell) or self._candidates(cell, is_wanted, kept, not sides):
                    if attempt(is_wanted, value) is True:
                        if all(map(self.space.truth, kept)):
                            return True
                        fallback = fallback or partial(move.make, value)
            except Undecided:
                pass
            move.undo()
        return fallback is not None and fallback()

    def _partner(self, cell: Cell) -> Cell | None:
        """A cell to change by the opposite amount, where a hypothesis fixes their sum. Sometimes
        none is chosen, so that both kinds of move are tried."""
        sums = [terms for part, terms in self._sums if cell.var in terms and part in self._kept]
        if not sums or cell.key is None or self.random.random() < 0.3:
            return None
        if cell.key:
            row = [key for key in self.machine.get(cell.var) if key[:-1] == cell.key[:-1]]
            others = [Cell(cell.var, key) for key in row]
        else:
            others = [Cell(var) for var in sums[0] if var.type == cell.var.type]
        others = [other for other in others if other not in (cell, self.frozen)]
        return self.random.choice(others) if others else None

    def _candidates(
        self, cell: Cell, is_wanted: Test, kept: Sequence[Term], is_roomy: bool
    ) -> Iterator[Value]:
        """Values for a cell: random ones where many will do, and then those that a sweep finds."""
        type_ = cell.type
        if not isinstance(type_, Number):
            points = self.machine.points(type_)[:MAX_SCANNED]
            start = self.random.randrange(max(1, len(points)))
            yield from chain(points[start:], points[:start])
            return
        if is_roomy:
            pool = self.drawing.pool(cell.var)
            yield from self.random.sample(pool, min(3, len(pool)))

        def suits(value: Value) -> bool:
            if not is_wanted(value):
                return False
            return not is_roomy or all(self.machine.value(part) for part in kept)

        found = [p for p in pieces(type_, suits, self.space.meter) if p.truth is not False]
        self.random.shuffle(found)
        for piece in sorted(found, key=lambda piece: piece.truth is not True)[:4]:
            points = _inside(type_, piece, 8)
            self.random.shuffle(points)
            yield from points[:1] if piece.truth is True else points

    def _direct(self, sides: Sequence[Term], bound: Env) -> dict[Cell, list[Value]]:
        """The sides of an equation that are single cells, each with the value of the other."""
        found = {}
        for side, other in zip(sides, sides[::-1], strict=True):
            head, arguments = spine(side)
            if isinstance(head, Var) and head in self.space.readable(side):
                self.machine.env.update(bound)
                try:
                    key = tuple([self.machine.value(argument) for argument in arguments])
                    value = self.machine.value(other)
                except Undecided:
                    continue
                if is_storable(value) and all(isinstance(part, RATIONAL) for part in key):
                    found[Cell(head, key)] = [internal(value)]
        return dict(self.random.sample(list(found.items()), len(found)))

    def _rescale(self, equation: Term, sides: Sequence[Term], bound: Env) -> bool:
        """Normalise the terms of a sum."""
        total, target = sides if _is_sum(sides[0]) else sides[::-1]
        if not _is_sum(total) or total.type in INTEGRAL:
            return False
        cells = [cell for cell in self.space.cells_read(total, bound) if cell != self.frozen]
        cells = [c for c in cells if isinstance(c.type, Number) and c.type not in INTEGRAL]
        if tables := [cell.var for cell in cells if cell.key]:
            chosen = self.random.choice(tables)
            cells = [cell for cell in cells if cell.var == chosen]
        try:
            have, want = self.machine.value(total), self.machine.value(target)
        except Undecided:
            return False
        if not (isinstance(have, RATIONAL) and isinstance(want, RATIONAL) and have * want > 0):
            return False
        factor, olds = want * inverse(have), [self.space.read(cell) for cell in cells]
        for cell, old in zip(cells, olds, strict=True):
            self.space.write(cell, old * factor)
        if self._truth(equation, bound):
            return True
        for cell, old in zip(cells, olds, strict=True):
            self.space.write(cell, old)
        return False


class _Move:
    """A change to one cell. A partner changes by the opposite amount."""

    def __init__(self, space: Space, cell: Cell, partner: Cell | None) -> None:
        self.space, self.cell, self.partner = space, cell, partner
        self.old = {each: space.read(each) for each in (cell, partner) if each}
        self.is_signed = cell.type in SIGNED
        if any(value is INFINITY for value in self.old.values()):
            self.partner = None

    def make(self, value: Value) -> bool:
        if self.partner:
            if value is INFINITY:
                return False
            rest = sum(self.old.values()) - value
            if not self.is_signed and rest < 0:
                return False
            self.space.write(self.partner, rest)
        self.space.write(self.cell, value)
        return True

    def undo(self) -> None:
        for cell, value in self.old.items():
            self.space.write(cell, value)


def _summands(condition: Term, space: Space) -> list[Var]:
    """The variables whose values are added up on one side of an equation."""
    condition = body_under(Binding.FORALL, condition)
    found = []
    if isinstance(condition, Prim) and condition.op is Op.EQ:
        for total in filter(_is_sum, condition.args):
            found += [spine(body_under(Binding.SUM, term))[0] for term in operands(Op.ADD, total)]
    return [var for var in space.contents if var in found]


def _is_sum(term: Term) -> bool:
    return getattr(term, "kind", None) is Binding.SUM or getattr(term, "op", None) is Op.ADD


def _inside(type_: Type, piece: Piece, reach: int) -> list[Value]:
    """Simple points of a piece."""
    if not (is_storable(piece.start) and is_storable(piece.length)):
        return []
    if type_ in INTEGRAL:
        return list(samples(type_, piece, min(reach, piece.length)))
    if not piece.length:
        return [piece.start] if piece.truth is True or isinstance(piece.start, RATIONAL) else []
    low = piece.start * piece.direction
    high = low + min(piece.length, 4)
    found: list[Value] = []
    try:
        for scale in (1, 2, 3, 5, 10, 100, 10**4, 10**8):
            for numerator in range(floor(low * scale) + 1, floor(low * scale) + 3):
                if numerator < high * scale:
                    found.append(internal(piece.direction * numerator * inverse(scale)))
            if len(found) >= min(reach, 3):
                break
    except Undecided:
        pass
    return found[:reach] or list(samples(type_, piece, reach))
