"""Normal forms: polynomials in atoms, and formulas that compare them with 0.

Every value is a real number. The points of a finite type stand for distinct numbers, and every
such type has a point: the empty ones are dealt with before. Equal forms are the same object.
The constructors here simplify nothing; those of the other modules do.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, IntEnum, auto
from fractions import Fraction
from typing import Any, NamedTuple
from weakref import WeakValueDictionary
from zlib import crc32

from checker.engines.smt import signs as sign
from checker.logic.errors import Unhandled
from checker.logic.types import Fun

Rational = int | Fraction


class Grade(IntEnum):
    """The smallest set of numbers known to hold a value."""

    WHOLE = 0
    RATIONAL = 1
    REAL = 2
    POINT = 3
    TRUTH = 4


class SymbolSort(NamedTuple):
    name: str
    grade: Grade
    signs: int = sign.ANY
    functions: Fun | None = None  # the type, if the points stand for functions


NAT = SymbolSort("ℕ", Grade.WHOLE, sign.NONNEGATIVE)
INT = SymbolSort("ℤ", Grade.WHOLE)
REAL = SymbolSort("ℝ", Grade.REAL)
TRUTH = SymbolSort("Prop", Grade.TRUTH)
IS_INFINITE = SymbolSort("= ∞", Grade.TRUTH)
MEMBER = SymbolSort("Finset", Grade.TRUTH)  # true at finitely many values of its last argument


class Role(IntEnum):
    GIVEN = 0
    WITNESS = 1
    LOCAL = 2  # stands for a bound variable while its binder is open
    BOUND = 3


class FormOp(Enum):
    IF = auto()  # 1 where a formula holds, otherwise 0
    INV = auto()
    POW = auto()
    EXP = auto()
    LOG = auto()
    RISING = auto()  # 1 at a count below 0
    CHOOSE = auto()  # 0 unless 0 ≤ k ≤ n
    QUOTIENT = auto()  # Euclidean
    FLOOR = auto()
    GCD = auto()
    SUM = auto()
    PRODUCT = auto()
    GREATEST = auto()
    NEGATIVE = auto()
    ZERO = auto()
    HOLDS = auto()
    NOT = auto()
    AND = auto()
    ALL = auto()


_forms: WeakValueDictionary[Any, Any] = WeakValueDictionary()


class _Unique(type):
    def __call__(cls, *fields: Any) -> Any:
        key = (cls, fields)
        form = _forms.get(key)
        if form is None:
            form = _forms[key] = super().__call__(*fields)
        return form


class NormalForm(metaclass=_Unique):
    """`order` is a sort key that is the same in every process: the size, then a hash that ignores
    the names of indices, then one that does not."""

    __slots__ = ("__weakref__", "free", "height", "order", "parts")

    free: frozenset[Symbol]
    height: int  # the greatest number of a variable bound inside
    order: tuple[int, int, int]
    parts: tuple[NormalForm, ...]

    def _seal(self, tag: object, parts: Iterable[NormalForm]) -> None:
        self.parts = tuple(parts)
        free: frozenset[Symbol] = frozenset()
        size, height, shapes, digests = 1, 0, 0, []
        for part in self.parts:
            free = free | part.free if free else part.free
            size += part.order[0]
            height = max(height, part.height)
            shapes += hash((part.order[1], 1))
            digests.append(part.order[2])
        self.free, self.height = free, height
        self.order = size, hash((tag, shapes)), hash((tag, *digests))

    @property
    def size(self) -> int:
        return self.order[0]

    def __lt__(self, other: NormalForm) -> bool:
        return self.order < other.order

    def __repr__(self) -> str:
        from checker.engines.symbolic.normal.printing import show  # it knows every kind of form

        return show(self)


class Symbol(NormalForm):
    __slots__ = ("name", "number", "role", "sort")

    def __init__(self, name: str, sort: SymbolSort, role: Role, number: int) -> None:
        self.name, self.sort, self.role, self.number = name, sort, role, number
        shape = crc32(f"{name} {sort.name}".encode())
        self.parts, self.free, self.height = (), frozenset({self}), 0
        self.order = 0, shape, hash((shape, int(role), number))


class Index(NamedTuple):
    """A variable that ranges over its sort or, given a bound, from 0 to just below the bound.

    A sum up to a negative bound is minus the sum from there to -1, so that sums over ranges add
    and shift with no side condition. Any other operator has an empty range there.
    """

    var: Symbol
    bound: Poly | None = None


class NumberForm(NormalForm):
    __slots__ = ("grade", "signs")

    grade: Grade
    signs: int


class Atom(NumberForm):
    __slots__ = ()


class App(Atom):
    """A variable, at all its arguments."""

    __slots__ = __match_args__ = ("symbol", "args")

    def __init__(self, symbol: Symbol, args: tuple[Poly, ...]) -> None:
        self.symbol, self.args = symbol, args
        self.grade, self.signs = symbol.sort.grade, symbol.sort.signs
        self._seal(0, (symbol, *args))


class Fn(Atom):
    __slots__ = __match_args__ = ("op", "args")

    def __init__(self, op: FormOp, args: tuple[Poly, ...]) -> None:
        self.op, self.args = op, args
        self.grade, self.signs = _range_of(op, args)
        self._seal(op.value, args)


class Indicator(Atom):
    __slots__ = __match_args__ = ("condition",)

    def __init__(self, condition: Formula) -> None:
        self.condition = condition
        self.grade, self.signs = Grade.WHOLE, sign.NONNEGATIVE
        self._seal(FormOp.IF.value, (condition,))


class Big(Atom):
    """A sum of one monomial, whose guard is true; a product; or a greatest value (0 if none)."""

    __slots__ = __match_args__ = ("op", "indices", "body", "guard")

    def __init__(self, op: FormOp, indices: tuple[Index, ...], body: Poly, guard: Formula) -> None:
        if op not in (FormOp.SUM, FormOp.PRODUCT, FormOp.GREATEST):
            raise Unhandled(op)
        self.op, self.indices, self.body, self.guard = op, indices, body, guard
        self.grade = body.grade
        bounds = [index.bound for index in indices if index.bound]
        if not sign.is_nonnegative(body.signs):
            self.signs = sign.ANY
        elif op is FormOp.PRODUCT:
            self.signs = body.signs | sign.POSITIVE
        elif op is FormOp.SUM and all(index.var.sort.grade is Grade.POINT for index in indices):
            self.signs = body.signs
        else:
            is_forward = all(sign.is_nonnegative(bound.signs) for bound in bounds)
            self.signs = sign.NONNEGATIVE if is_forward else sign.ANY
        self._seal(op.value, (body, guard, *bounds, *(index.var for index in indices)))
        _bind(self, indices)


class Monomial(NumberForm):
    __slots__ = ("factors",)

    def __init__(self, factors: tuple[tuple[Atom, int], ...]) -> None:
        self.factors = factors
        self.grade, self.signs = Grade.WHOLE, sign.POSITIVE
        for atom, power in factors:
            self.grade = max(self.grade, atom.grade)
            self.signs = sign.times(self.signs, sign.power(atom.signs, power))
        self._seal(tuple(sorted(power for _, power in factors)), (atom for atom, _ in factors))
        size, shape, digest = self.order
        size += sum(power - 1 for _, power in factors)
        self.order = size, shape, hash((digest, *(power for _, power in factors)))


class Poly(NumberForm):
    """Its terms are in increasing order, so a constant comes first."""

    __slots__ = ("terms",)

    def __init__(self, terms: tuple[tuple[Monomial, Rational], ...]) -> None:
        self.terms = terms
        self.grade, self.signs = Grade.WHOLE, sign.ZERO
        for monomial, scale in terms:
            own = Grade.WHOLE if scale.denominator == 1 else Grade.RATIONAL
            self.grade = max(self.grade, monomial.grade, own)
            signs = monomial.signs if scale > 0 else sign.negated(monomial.signs)
            self.signs = sign.plus(self.signs, signs)
        scales = [hash((2 * scale.numerator, scale.denominator)) for _, scale in terms]
        self._seal(sum(scales), (monomial for monomial, _ in terms))
        self.order = *self.order[:2], hash((self.order[2], *scales))

    @property
    def offset(self) -> Rational:
        """The constant term."""
        return self.terms[0][1] if self.terms and not self.terms[0][0].factors else 0

    @property
    def value(self) -> Rational | None:
        """The number that it is, if it is a constant."""
        return None if self.terms and self.terms[-1][0].factors else self.offset

    @property
    def atom(self) -> Atom | None:
        """The atom that it is, if it is just that."""
        match self.terms:
            case ((Monomial(factors=((atom, 1),)), 1),):
                return atom
        return None

    @property
    def atoms(self) -> list[Atom]:
        return list({atom: None for monomial, _ in self.terms for atom, _ in monomial.factors})

    @property
    def is_nonnegative(self) -> bool:
        return sign.is_nonnegative(self.signs)

    @property
    def is_whole(self) -> bool:
        return self.grade is Grade.WHOLE


class Formula(NormalForm):
    __slots__ = ()


class Relation(Formula):
    """That a polynomial is `NEGATIVE` or `ZERO`, or that a predicate `HOLDS`."""

    __slots__ = __match_args__ = ("op", "poly")

    def __init__(self, op: FormOp, poly: Poly) -> None:
        self.op, self.poly = op, poly
        self._seal(op.value, (poly,))


class Not(Formula):
    __slots__ = __match_args__ = ("formula",)

    def __init__(self, formula: Formula) -> None:
        self.formula = formula
        self._seal(FormOp.NOT.value, (formula,))


class And(Formula):
    __slots__ = __match_args__ = ("formulas",)

    def __init__(self, formulas: tuple[Formula, ...]) -> None:
        self.formulas = formulas
        self._seal(FormOp.AND.value, formulas)


class All(Formula):
    __slots__ = __match_args__ = ("var", "body")

    def __init__(self, var: Symbol, body: Formula) -> None:
        self.var, self.body = var, body
        self._seal(FormOp.ALL.value, (body, var))
        _bind(self, (Index(var),))


def _bind(binder: NormalForm, indices: tuple[Index, ...]) -> None:
    binder.free -= {index.var for index in indices}
    binder.height = max(binder.height, *(index.var.number for index in indices))


def _range_of(op: FormOp, args: tuple[Poly, ...]) -> tuple[Grade, int]:
    first, last = args[0], args[-1]
    kept = first.signs | sign.POSITIVE if first.is_nonnegative else sign.ANY
    match op:
        case FormOp.INV:
            return max(first.grade, Grade.RATIONAL), first.signs
        case FormOp.POW if not last.is_whole:
            return Grade.REAL, kept
        case FormOp.POW:
            grade = first.grade if last.is_nonnegative else max(first.grade, Grade.RATIONAL)
            return grade, kept if first.signs & sign.ZERO or first.is_nonnegative else sign.NONZERO
        case FormOp.RISING:
            return first.grade, kept
        case FormOp.EXP:
            return Grade.REAL, sign.POSITIVE
        case FormOp.LOG:
            return Grade.REAL, sign.ANY
        case FormOp.QUOTIENT | FormOp.FLOOR if not (first.is_nonnegative and last.is_nonnegative):
            return Grade.WHOLE, sign.ANY
        case FormOp.QUOTIENT | FormOp.FLOOR | FormOp.CHOOSE | FormOp.GCD:
            return Grade.WHOLE, sign.NONNEGATIVE
    raise Unhandled(op)


UNIT = Monomial(())
ZERO, ONE = Poly(()), Poly(((UNIT, 1),))
TRUE = And(())
FALSE = Not(TRUE)
