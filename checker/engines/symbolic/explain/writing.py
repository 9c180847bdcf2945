"""Writes normal forms as lowered terms: the reverse of `translate`, laid out as on paper.

A normal form has no quotients and no subtraction, only `⁻¹` and negative coefficients. Here it is
factored where that is shorter, inverses go below a fraction bar, and each side of a comparison gets
the terms that are positive on it.
"""

from collections.abc import Sequence
from functools import partial, reduce

from checker.engines.symbolic.explain.notation import Notation
from checker.engines.symbolic.normal.forms import (
    FALSE,
    IS_INFINITE,
    TRUE,
    ZERO,
    All,
    And,
    App,
    Atom,
    Big,
    Fn,
    FormOp,
    Formula,
    Grade,
    Index,
    Indicator,
    Monomial,
    Not,
    Poly,
    Rational,
    Relation,
    Role,
    Symbol,
    SymbolSort,
)
from checker.engines.symbolic.normal.polynomials import (
    combination,
    factors,
    negate,
    of,
    partition,
    primitive,
    shifted,
    term,
)
from checker.engines.symbolic.normal.traversal import conditions
from checker.engines.symbolic.translate.terms import Translator
from checker.logic import build, terms
from checker.logic.binding import bind, fresh
from checker.logic.build import prim
from checker.logic.errors import Unhandled
from checker.logic.terms import Binding, Lit, Op, Term, Var
from checker.logic.types import (
    ENNREAL,
    INT,
    NAT,
    NUMBERS,
    PROP,
    REAL,
    Fin,
    Type,
    TypeVar,
    function_type,
    is_signed,
    signature,
)

_BINDINGS = {
    FormOp.SUM: Binding.SUM,
    FormOp.PRODUCT: Binding.PRODUCT,
    FormOp.GREATEST: Binding.GREATEST,
}
_Power = tuple[Poly, int]
_Factored = tuple[Rational, tuple[_Power, ...]]


def halves(poly: Poly) -> tuple[Poly, Poly]:
    """Two polynomials with no negative coefficient, whose difference is the given one."""
    positive = combination((term(monomial), scale) for monomial, scale in poly.terms if scale > 0)
    return positive, combination((term(m), -scale) for m, scale in poly.terms if scale < 0)


class Writer:
    def __init__(self, reader: Translator, notation: Notation) -> None:
        self._reader = reader
        self._variables: dict[Symbol, Var] = {}  # for the symbols that stand for no term
        self._notation = notation

    def formula(self, form: Formula, holds: bool = True) -> Term:
        match form:
            case _ if form in (TRUE, FALSE):
                return terms.TRUE if (form is TRUE) == holds else terms.FALSE
            case Not(inner):
                return self.formula(inner, not holds)
            case And(parts):
                joined = build.conjunction if holds else build.disjunction
                return joined([self.formula(part, holds) for part in parts])
            case All(var, body):
                kind = Binding.FORALL if holds else Binding.EXISTS
                return bind(kind, self._variable(var), self.formula(body, holds))
            case Relation(FormOp.HOLDS, Poly(atom=App(symbol) as call)):
                claim = self._application(call)
                if symbol.sort == IS_INFINITE:
                    claim = prim(Op.EQ, claim, build.extreme(Op.TOP, ENNREAL))
            case Relation(FormOp.NEGATIVE, poly) if poly.is_whole and poly.offset == -1:
                gap = negate(shifted(poly, 1))  # among whole numbers, `a < b + 1` is `a ≤ b`
                return self.formula(Relation(FormOp.NEGATIVE, gap), not holds)
            case Relation(op, poly):
                left, right = (self.number(half, _common_type(poly)) for half in halves(poly))
                if op is FormOp.NEGATIVE:
                    return prim(Op.LT, left, right) if holds else prim(Op.LE, right, left)
                claim = prim(Op.EQ, *sorted((left, right), key=lambda side: isinstance(side, Lit)))
            case _:
                raise Unhandled(form)
        return claim if holds else prim(Op.NOT, claim)

    def number(self, poly: Poly, type_: Type | None = None) -> Term:
        """In a type with no negative numbers, a negative value is written as one that is 0."""
        type_ = type_ or _own_type(poly)
        if isinstance(type_, Fin):
            return build.fin_mk(self.number(poly, NAT), type_)
        if poly.atom:
            return self._atom(poly.atom, type_)
        if poly is ZERO:
            return Lit(0, type_)
        unit, whole = primitive(poly)
        ways: list[_Factored] = [(abs(unit), ((whole if unit > 0 else negate(whole), 1),))]
        if unit.denominator == 1:
            ways.insert(0, (1, ((poly, 1),)))
        scale, pieces = factors(poly)
        if is_signed(type_) or all(halves(piece)[1] is ZERO for piece, _ in pieces):
            ways.insert(0, (scale, pieces))
        written = (self._product(*way, type_) for way in dict.fromkeys(ways))
        return min(written, key=lambda each: each.size)

    def _product(self, scale: Rational, powers: Sequence[_Power], type_: Type) -> Term:
        if scale < 0:
            for n, (piece, power) in enumerate(powers):
                if power % 2 and ZERO not in halves(piece):  # -(a - b) is b - a
                    turned = [*powers[:n], (negate(piece), power), *powers[n + 1 :]]
                    return self._product(-scale, turned, type_)
            size = self._product(-scale, powers, type_)
            return prim(Op.NEG, size) if is_signed(type_) else prim(Op.SUB, Lit(0, type_), size)
        above: list[Term] = [Lit(scale.numerator, type_)] * (scale.numerator != 1)
        below: list[Term] = [Lit(scale.denominator, type_)] * (scale.denominator != 1)
        for piece, power in sorted(powers, key=lambda item: self._place(item[0])):
            if isinstance(piece.atom, Fn) and piece.atom.op is FormOp.INV:
                below.append(_raised(self.number(piece.atom.args[0], type_), power))
            else:
                above.append(_raised(self._sum(piece, type_), power))
        product = _joined(Op.MUL, above or [Lit(1, type_)])
        return prim(Op.DIV, product, _joined(Op.MUL, below)) if below else product

    def _sum(self, poly: Poly, type_: Type) -> Term:
        if poly.atom:
            return self._atom(poly.atom, type_)

        def written(half: Poly) -> list[Term]:
            ordered = sorted(half.terms, key=lambda item: self._place(term(item[0])))
            return [self._product(scale, _powers(monomial), type_) for monomial, scale in ordered]

        added, taken = map(written, halves(poly))
        if not added:
            added = [prim(Op.NEG, taken.pop(0)) if is_signed(type_) else Lit(0, type_)]
        return _joined(Op.SUB, [_joined(Op.ADD, added), *taken])

    def _place(self, poly: Poly) -> tuple[bool, bool, bool, int, list[int]]:
        """Plain factors come first, and sums last, where they need no brackets. Numerals end a
        sum. Otherwise the order is that of the statement's variables."""
        is_big = len(poly.terms) == 1 and any(isinstance(atom, Big) for atom in poly.atoms)
        meanings = {self._reader.meanings.get(symbol) for symbol in poly.free}
        places = [n for n, var in enumerate(self._reader.variables) if var in meanings]
        return poly.value is not None, is_big, isinstance(poly.atom, Indicator), poly.size, places

    def _atom(self, atom: Atom, type_: Type) -> Term:
        match atom:
            case App():
                return _converted(self._application(atom), type_)
            case Indicator(condition):
                return prim(Op.ITE, self.formula(condition), Lit(1, type_), Lit(0, type_))
            case Fn():
                return _converted(self._function(atom, type_), type_)
            case Big(op, indices, body, guard):
                if op is FormOp.SUM:  # its conditions, as `i ∈ s`, may go under the sign
                    tests, rest = partition(body.terms[0][0], lambda a: isinstance(a, Indicator))
                    body, guard = (
                        term(rest),
                        And(tuple(a.condition for a in conditions(term(tests)))),
                    )
                own = INT if type_ == NAT and not body.is_nonnegative else type_
                inside, limit = self.number(body, own), self.formula(guard)
                for index in reversed(indices):
                    inside, limit = self._big(op, index, inside, limit), terms.TRUE
                return _converted(inside, type_)
        raise Unhandled(atom)

    def _function(self, atom: Fn, type_: Type) -> Term:
        first, last = atom.args[0], atom.args[-1]
        own = type_ if first.is_nonnegative or is_signed(type_) else _own_type(first)
        match atom.op:
            case FormOp.INV:
                return prim(Op.DIV, Lit(1, own), self.number(first, own))
            case FormOp.POW if not (last.is_whole and last.is_nonnegative):
                return prim(Op.POW, self.number(first, REAL), self.number(last))
            case FormOp.POW | FormOp.RISING:
                return prim(Op[atom.op.name], self.number(first, own), self.number(last, NAT))
            case FormOp.EXP | FormOp.LOG | FormOp.FLOOR:
                return prim(Op[atom.op.name], self.number(first, REAL))
            case FormOp.QUOTIENT:
                whole = NAT if first.is_nonnegative and last.is_nonnegative else INT
                return prim(Op.DIV, self.number(first, whole), self.number(last, whole))
            case FormOp.GCD | FormOp.CHOOSE:
                value = prim(Op[atom.op.name], self.number(first, NAT), self.number(last, NAT))
                unsure = [self.number(arg) for arg in atom.args if not arg.is_nonnegative]
                natural = build.conjunction(prim(Op.LE, Lit(0, INT), arg) for arg in unsure)
                return prim(Op.ITE, natural, value, Lit(0, NAT)) if unsure else value
        raise Unhandled(atom.op)

    def _big(self, op: FormOp, index: Index, body: Term, guard: Term) -> Term:
        var, kind = self._variable(index.var), _BINDINGS[op]
        if index.bound is None:
            return bind(kind, var, body, guard)
        bound = self.number(index.bound, var.type)
        if var.type == NAT:
            return bind(kind, var, body, build.conjunction([prim(Op.LT, var, bound), guard]))
        zero = Lit(0, INT)  # as `Index` says, a range may run backward
        forward, backward = (
            bind(kind, var, body, prim(Op.AND, prim(Op.LE, start, var), prim(Op.LT, var, stop)))
            for start, stop in ((zero, bound), (bound, zero))
        )
        return prim(Op.SUB, forward, backward)

    def _application(self, call: App) -> Term:
        function = self._reader.meanings.get(call.symbol) or self._variable(call.symbol, call.args)
        for argument in call.args:
            domain = signature(function.type)[0][0]
            if domain == PROP:
                value = prim(Op.EQ, self.number(argument, INT), Lit(1, INT))
            else:
                value = self.number(argument, domain)
            function = build.reduced(function, value)
        return function

    def _variable(self, symbol: Symbol, arguments: Sequence[Poly] = ()) -> Var:
        if symbol not in self._variables:
            type_ = function_type([_own_type(each) for each in arguments], _type_of(symbol.sort))
            self._variables[symbol] = fresh(self._name(symbol), type_)
        return self._variables[symbol]

    def _name(self, symbol: Symbol) -> str:
        if symbol.role is Role.BOUND:
            return "i"  # `Notation` renames it
        taken = {var.name for own, var in self._variables.items() if own.role is not Role.BOUND}
        if symbol.role is Role.LOCAL:
            taken = set(self._names_of_locals(symbol.number))
        return next(name for name in self._notation.unused_names() if name not in taken)

    def _names_of_locals(self, number: int) -> list[str]:
        """Those that the locals before this one would get, and those of the proof's constants."""
        constants = [v.name for own, v in self._variables.items() if own.role is Role.WITNESS]
        free = (name for name in self._notation.unused_names() if name not in constants)
        return [*constants, *(next(free) for _ in range(number - 1))]


def _joined(op: Op, operands: Sequence[Term]) -> Term:
    return reduce(partial(prim, op), operands)


def _raised(base: Term, power: int) -> Term:
    return base if power == 1 else prim(Op.POW, base, Lit(power, NAT))


def _powers(monomial: Monomial) -> list[_Power]:
    return [(of(atom), power) for atom, power in monomial.factors]


def _type_of(sort: SymbolSort) -> Type:
    if sort.grade is Grade.POINT:
        return sort.functions or TypeVar(sort.name)
    return PROP if sort.grade is Grade.TRUTH else next(t for t in NUMBERS if t.name == sort.name)


def _own_type(poly: Poly) -> Type:
    if poly.grade is Grade.POINT:
        return _common_type(poly)
    return REAL if not poly.is_whole else NAT if poly.is_nonnegative else INT


def _common_type(comparison: Poly) -> Type:
    """One in which both sides of a comparison can be written."""
    for atom in comparison.atoms:
        if isinstance(atom, App) and atom.grade is Grade.POINT:
            return _type_of(atom.symbol.sort)
    is_natural = all(of(atom).is_nonnegative for atom in comparison.atoms)
    return REAL if not comparison.is_whole else NAT if is_natural else INT


def _converted(value: Term, type_: Type) -> Term:
    if value.type == type_:
        return value
    if value.type == ENNREAL:
        value = prim(Op.FINITE_PART, value)
    if isinstance(value.type, Fin):
        value = build.cast(value, NAT)
    if is_signed(value.type) and not is_signed(type_):
        value = prim(Op.CLAMP, value)
    return build.cast(value, type_)
