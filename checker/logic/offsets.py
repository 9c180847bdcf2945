"""Natural numbers in the form `base + step`, such as the `n + 1` of `Fin (n + 1)`."""

from checker.logic.terms import Lit, Op, Prim, Term
from checker.logic.types import NAT


def offset(term: Term) -> tuple[Term | None, int]:
    """`n + 1 + 2` is `(n, 3)`, a numeral has no base, and any other term has the step 0."""
    match term:
        case Lit(int(value)):
            return None, value
        case Prim(Op.ADD, (rest, Lit(int(step)))):
            base, more = offset(rest)
            return base, step + more
    return term, 0


def plus(base: Term | None, step: int) -> Term:
    """The inverse of `offset`."""
    if base is None:
        return Lit(step, NAT)
    return Prim(Op.ADD, (base, Lit(step, NAT)), NAT) if step else base
