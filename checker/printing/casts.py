"""When a formula without its casts would say something else.

A reader takes `+` and `=` for those of the reals. That is harmless for `(n : ℝ) + 1`, and wrong
for `((i + 1 : Fin 3) : ℕ)`, which wraps round before it is cast.
"""

from checker.logic.terms import Lit, Op, Prim, Term
from checker.logic.types import INTEGRAL, SIGNED, Fin, Number, Type, type_name

ARITHMETIC = (Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD, Op.NEG, Op.INV, Op.POW, Op.SMUL)
_EXTENSIONS = ("Complex", "EReal")


def may_merge(target: Type) -> bool:
    """Whether two numbers may become one in this type, as in `ZMod n` or an arbitrary ring."""
    return not isinstance(target, Number) and type_name(target) not in _EXTENSIONS


def rounds_or_wraps(term: Term) -> bool:
    """Whether its arithmetic may give another number than the same formula does in the reals."""
    match term:
        case Lit(value, Fin(Lit(bound))):
            return value >= bound
        case Lit(value, Fin()):
            return value > 0
        case Prim(op, args, type_) if op in ARITHMETIC:
            truncates = op is Op.SUB and isinstance(type_, Number) and type_ not in SIGNED
            rounds = op is Op.DIV and type_ in INTEGRAL
            inner = (arg for arg in args if arg.type == type_)
            return isinstance(type_, Fin) or truncates or rounds or any(map(rounds_or_wraps, inner))
    return False


def hides_its_type(term: Term) -> bool:
    """Whether it is made of numerals alone, in a type where `2 = 0` may hold."""
    match term:
        case Lit():
            return may_merge(term.type)
        case Prim(op, args, type_) if op in ARITHMETIC:
            return all(hides_its_type(arg) for arg in args if arg.type == type_)
    return False
