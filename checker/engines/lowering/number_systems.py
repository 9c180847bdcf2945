"""The arithmetic of ℂ, `EReal` and `ZMod n`, in terms of that of their carriers."""

from fractions import Fraction
from functools import reduce
from math import comb

from checker.engines.lowering import folding
from checker.engines.lowering.shapes import Shape, SubsetShape
from checker.engines.lowering.values import Lowered, choose, force
from checker.library.mathlib.extended_reals import ABOVE, BELOW, FINITE
from checker.logic import build
from checker.logic.build import conjunction, disjunction, prim
from checker.logic.errors import Unsupported
from checker.logic.terms import Binding, Lit, Op, Prim, Term
from checker.logic.types import ENNREAL, INT, NAT, REAL, Fin, Number

MAX_EXPONENT = 24  # of a complex number, whose power is multiplied out

_ZERO, _ONE = build.numeral(0, REAL), build.numeral(1, REAL)


class NumberSystem:
    """What a subclass does not provide is declined."""

    def __init__(self, shape: SubsetShape) -> None:
        self.name = shape.definition.name

    def declined(self, what: str) -> Unsupported:
        return Unsupported(f"the solvers take no {what} in {self.name}", f"{what} in {self.name}")

    def numeral(self, value: int | Fraction) -> Lowered:
        return self.cast(Lit(value, NAT if isinstance(value, int) else REAL))

    def cast(self, number: Term) -> Lowered:
        raise self.declined("cast")

    def arithmetic(self, op: Op, *args: Lowered) -> Lowered:
        match op:
            case Op.SUB:
                return self.arithmetic(Op.ADD, args[0], self.arithmetic(Op.NEG, args[1]))
            case Op.DIV:
                return self.arithmetic(Op.MUL, args[0], self.arithmetic(Op.INV, args[1]))
        raise self.declined(f"`{op}`")

    def scale(self, scalar: Lowered, vector: Lowered) -> Lowered:
        own = self.cast(scalar) if isinstance(scalar, Term) else scalar
        return self.arithmetic(Op.MUL, own, vector)

    def power(self, base: Lowered, exponent: Term) -> Lowered:
        raise self.declined("power")

    def at_most(self, left: Lowered, right: Lowered) -> Term:
        raise self.declined("order")

    def big(self, kind: Binding, over: Lowered, body: Lowered) -> Lowered:
        """A big operator on this type. `over` applies it to a term of a plain number type."""
        raise self.declined(f"`{kind}`")


class _Complexes(NumberSystem):
    """A value is a pair of real terms."""

    def cast(self, number: Term) -> Lowered:
        return folding.cast(number, REAL), _ZERO

    def arithmetic(self, op: Op, *args: Lowered) -> Lowered:
        match op, args:
            case Op.ADD, ((a, b), (c, d)):
                return _plus(a, c), _plus(b, d)
            case Op.NEG, ((a, b),):
                return _negative(a), _negative(b)
            case Op.MUL, ((a, b), (c, d)):
                re = _plus(_times(a, c), _negative(_times(b, d)))
                return re, _plus(_times(a, d), _times(b, c))
            case Op.INV, ((a, b),) if b == _ZERO:
                return prim(Op.INV, a), _ZERO
            case Op.INV, ((a, b),):
                scale = prim(Op.INV, _plus(_times(a, a), _times(b, b)))
                return _times(a, scale), _negative(_times(b, scale))
        return super().arithmetic(op, *args)

    def power(self, base: Lowered, exponent: Term) -> Lowered:
        re, im = base
        match exponent:
            case _ if im == _ZERO:
                return prim(Op.POW, re, exponent), _ZERO
            case Prim(Op.NEG, (Lit() as size,)):
                return self.arithmetic(Op.INV, self.power(base, size))
            case Lit(int(n)) if n <= MAX_EXPONENT:
                terms = [_binomial_term(re, im, n, k) for k in range(n + 1)]
                return reduce(_plus, terms[::2]), reduce(_plus, terms[1::2], _ZERO)
        return super().power(base, exponent)

    def at_most(self, left: Lowered, right: Lowered) -> Term:
        return conjunction((prim(Op.LE, left[0], right[0]), folding.equality(left[1], right[1])))

    def big(self, kind: Binding, over: Lowered, body: Lowered) -> Lowered:
        if body[1] == _ZERO and kind in (Binding.SUM, Binding.PRODUCT):
            return over(body[0]), _ZERO
        return tuple(map(over, body)) if kind is Binding.SUM else super().big(kind, over, body)


def _binomial_term(re: Term, im: Term, n: int, k: int) -> Term:
    """The k-th term of `(re + im * i) ^ n`, without its factor i if k is odd."""
    powers = (prim(Op.POW, x, Lit(m, NAT)) if m > 1 else x for x, m in ((re, n - k), (im, k)) if m)
    size = (
        _ZERO if re == _ZERO and k < n else reduce(_times, powers, build.numeral(comb(n, k), REAL))
    )
    return _negative(size) if k % 4 > 1 else size


def _plus(left: Term, right: Term) -> Term:
    return left if right == _ZERO else right if left == _ZERO else prim(Op.ADD, left, right)


def _times(left: Term, right: Term) -> Term:
    if _ZERO in (left, right):
        return _ZERO
    return left if right == _ONE else right if left == _ONE else prim(Op.MUL, left, right)


def _negative(term: Term) -> Term:
    return term if term == _ZERO else prim(Op.NEG, term)


_TAGS = [build.fin_mk(Lit(tag, NAT), Fin(Lit(3, NAT))) for tag in range(3)]
_TOP, _BOTTOM = (_TAGS[ABOVE], _ZERO), (_TAGS[BELOW], _ZERO)


class _ExtendedReals(NumberSystem):
    """A value is a tag in `Fin 3` and a real term, which is 0 unless the tag is `FINITE`."""

    def cast(self, number: Term) -> Lowered:
        if number.type != ENNREAL:
            return _TAGS[FINITE], folding.cast(number, REAL)
        is_top = folding.equality(number, build.extreme(Op.TOP, ENNREAL))
        return choose(is_top, _TOP, self.cast(prim(Op.FINITE_PART, number)))

    def arithmetic(self, op: Op, *args: Lowered) -> Lowered:
        def some_is(tag: int) -> Term:
            return disjunction(_is(tag, each) for each in args)

        match op, args:
            case ((Op.TOP | Op.BOT), ()):
                return _TOP if op is Op.TOP else _BOTTOM
            case ((Op.MAX | Op.MIN), _):
                return choose(self.at_most(*args), *(args[::-1] if op is Op.MAX else args))
            case Op.NEG, ((_, x),):
                finite = self.cast(_negative(x))
                return choose(some_is(BELOW), _TOP, choose(some_is(ABOVE), _BOTTOM, finite))
            case Op.INV, ((_, x),):
                return self.cast(prim(Op.INV, x))
            case Op.ADD, ((_, x), (_, y)):
                finite = self.cast(_plus(x, y))
                return choose(some_is(BELOW), _BOTTOM, choose(some_is(ABOVE), _TOP, finite))
            case Op.MUL, ((_, x), (_, y)):
                # Where a side is infinite its real is 0, which is also the product of ⊤ and 0.
                is_infinite = disjunction((some_is(BELOW), some_is(ABOVE)))
                (up, down), (other_up, other_down) = map(self._signs, args)
                rises = disjunction(map(conjunction, ((up, other_up), (down, other_down))))
                falls = disjunction(map(conjunction, ((up, other_down), (down, other_up))))
                rest = choose(conjunction((is_infinite, falls)), _BOTTOM, self.cast(_times(x, y)))
                return choose(conjunction((is_infinite, rises)), _TOP, rest)
        return super().arithmetic(op, *args)

    def _signs(self, value: Lowered) -> tuple[Term, Term]:
        """Whether it is positive, and whether it is negative."""
        positive = disjunction((_is(ABOVE, value), prim(Op.LT, _ZERO, value[1])))
        return positive, disjunction((_is(BELOW, value), prim(Op.LT, value[1], _ZERO)))

    def power(self, base: Lowered, exponent: Term) -> Lowered:
        if base[0] == _TAGS[FINITE]:
            return self.cast(prim(Op.POW, base[1], exponent))
        return super().power(base, exponent)

    def at_most(self, left: Lowered, right: Lowered) -> Term:
        reals = (_is(FINITE, left), _is(FINITE, right), prim(Op.LE, left[1], right[1]))
        return disjunction((_is(BELOW, left), _is(ABOVE, right), conjunction(reals)))


def _is(tag: int, value: Lowered) -> Term:
    return folding.equality(value[0], _TAGS[tag])


class _IntegersModulo(NumberSystem):
    """A value is an integer term, reduced by the modulus."""

    def __init__(self, shape: SubsetShape) -> None:
        super().__init__(shape)
        self.modulus = folding.cast(force(shape.arguments[0]), INT)

    def cast(self, number: Term) -> Lowered:
        if number.type not in (NAT, INT):
            return super().cast(number)
        return prim(Op.MOD, folding.cast(number, INT), self.modulus)

    def _unreduced(self, term: Term) -> Term:
        """Drop an operand's outer `% modulus`, which is redundant when the result is reduced."""
        match term:
            case Prim(Op.MOD, (whole, modulus)) if modulus == self.modulus:
                return whole
        return term

    def arithmetic(self, op: Op, *args: Lowered) -> Lowered:
        if op in (Op.ADD, Op.SUB, Op.MUL, Op.NEG):
            return self.cast(prim(op, *map(self._unreduced, args)))
        return super().arithmetic(op, *args)

    def power(self, base: Lowered, exponent: Term) -> Lowered:
        if (isinstance(exponent, Lit) and exponent.value > MAX_EXPONENT) or exponent.type != NAT:
            return super().power(base, exponent)
        return self.cast(prim(Op.POW, self._unreduced(base), exponent))

    def big(self, kind: Binding, over: Lowered, body: Lowered) -> Lowered:
        if kind in (Binding.SUM, Binding.PRODUCT):
            return self.cast(over(self._unreduced(body)))
        return super().big(kind, over, body)


_SYSTEMS = {"Complex": _Complexes, "EReal": _ExtendedReals, "ZMod": _IntegersModulo}


def number_system(shape: Shape) -> NumberSystem | None:
    if isinstance(shape, SubsetShape) and shape.definition.own:
        return _SYSTEMS[shape.definition.name](shape)
    return None


def cast(number: Lowered, source: Shape, target: SubsetShape) -> Lowered:
    system = _SYSTEMS[target.definition.name](target)
    if isinstance(source, Fin):
        return system.cast(folding.cast(number, NAT))
    if isinstance(source, Number) and source in target.definition.casts:
        return system.cast(number)
    raise system.declined("such cast")
