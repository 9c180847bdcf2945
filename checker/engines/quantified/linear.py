"""Collects like terms in a point, so that `2 * n + 1 - 1` and `2 * n` make one instance.

It ignores that subtraction in ℕ stops at 0, and so may change the point's value. That is harmless,
since a `∀` may be instantiated at any point.
"""

from collections import Counter
from fractions import Fraction
from functools import reduce
from typing import Any

from checker.engines.quantified.encoding import is_number
from checker.engines.quantified.reducer import Reducer
from checker.engines.quantified.universals import number_at
from checker.logic.build import prim
from checker.logic.terms import Lit, Op, Prim, Term
from checker.logic.types import NAT, is_integral, is_signed

Form = dict[Term | None, Any]  # the coefficient of each term, and under None the constant


def collected(term: Term, reducer: Reducer) -> Term:
    match term := reducer.head(term):
        case Prim(Op.WRAP | Op.FIN_MK as op, (inner,)) if is_number(inner.type):
            match inner := collected(inner, reducer):
                case Prim(Op.UNWRAP | Op.CAST, (whole,)) if whole.type == term.type:
                    return whole
            return Prim(op, (inner,), term.type)
        case Prim() if is_number(term.type) and term.free:
            return _as_term(_form(term, reducer), term) or term
    return term


def looks_false(condition: Term, reducer: Reducer) -> bool:
    """Whether a comparison in ℕ, such as `2 * n + 1 < n`, seems false for all values."""
    match reducer.head(condition):
        case Prim(Op.LT | Op.LE as op, (left, right)) if left.type == NAT:
            form = _form(prim(Op.SUB, left, right), reducer)
            return min(form.values()) >= 0 and (op is Op.LT or form.get(None, 0) > 0)
    return False


def _form(term: Term, reducer: Reducer) -> Form:
    if (value := reducer.rational(term)) is not None:
        return {None: value}
    match term := reducer.head(term):
        case Prim(Op.NEG, (inner,)):
            return _scaled(_form(inner, reducer), -1)
        case Prim(Op.ADD | Op.SUB as op, (left, right)):
            total = Counter(_form(left, reducer))
            total.update(_scaled(_form(right, reducer), 1 if op is Op.ADD else -1))
            return dict(total)
        case Prim(Op.MUL, sides):
            for one, other in (sides, sides[::-1]):
                if (factor := reducer.rational(one)) is not None:
                    return _scaled(_form(other, reducer), factor)
        case Prim(Op.DIV, (above, below)) if divisor := reducer.rational(below):
            form = _scaled(_form(above, reducer), 1 / Fraction(divisor))
            if not is_integral(term.type):
                return form
            if all(each.denominator == 1 for part, each in form.items() if part):
                return form | {None: form.get(None, 0) // 1}
            return {prim(Op.DIV, collected(above, reducer), reducer.head(below)): 1}
    return {term: 1}


def _scaled(form: Form, factor: int | Fraction) -> Form:
    return {part: each * factor for part, each in form.items()}


def _as_term(form: Form, like: Term) -> Term | None:
    sides: dict[bool, list[Term]] = {True: [], False: []}
    for part, coefficient in sorted(form.items(), key=lambda item: item[0] is None):
        if coefficient:
            if (size := number_at(abs(coefficient), like.type)) is None:
                return None
            whole = part if abs(coefficient) == 1 else part and prim(Op.MUL, size, part)
            sides[coefficient > 0].append(whole or size)
    added, taken = sides[True], sides[False]
    if taken and not added and is_signed(like.type):
        added = [prim(Op.NEG, taken.pop(0))]
    total = reduce(lambda a, b: prim(Op.ADD, a, b), added or [Lit(0, like.type)])
    return reduce(lambda a, b: prim(Op.SUB, a, b), taken, total)
