"""Special cases in which a statement's natural-number variables have small values.

A number that is the size of a type, a degree or the end of a range keeps the other variables from
being solved for. Once it is fixed, a polynomial becomes its coefficients, and a `∀` a few
equations.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import product

from checker.engines.evidence import Budget
from checker.engines.quantified.reducer import OutOfWork, Reducer
from checker.engines.reduction.defined import is_on_infinite_type, without_defined
from checker.engines.reduction.reduction import Reduction
from checker.engines.reduction.rewriting import rewritten
from checker.logic.binding import opened, substitute
from checker.logic.build import conjunction, operands
from checker.logic.errors import IllTyped
from checker.logic.statement import Statement
from checker.logic.terms import Bind, Binding, Lit, Op, Prim, Term
from checker.logic.types import NAT

MAX_PARAMETERS = 3
MAX_VALUE = 6
MAX_UNROLLED = 12
WORK = 400_000


def at_small_parameters(statement: Statement, budget: Budget) -> Iterator[Reduction]:
    """The cases, smallest first, that break no hypothesis about those numbers alone."""
    numbers = [var for var in statement.variables if var.type == NAT]
    if not 0 < len(numbers) <= MAX_PARAMETERS or len(numbers) == len(statement.variables):
        return
    parts = (part for each in statement.hypotheses for part in operands(Op.AND, each.prop))
    own, reducer = [part for part in parts if part.free <= set(numbers)], Reducer(budget, WORK)
    with suppress(OutOfWork, IllTyped):
        whole = without_defined(Reduction.of(statement), lambda var: is_on_infinite_type(var.type))
        for point in sorted(product(range(MAX_VALUE + 1), repeat=len(numbers)), key=sum):
            values = {var: Lit(n, NAT) for var, n in zip(numbers, point, strict=True)}
            if not any(reducer.value(substitute(part, values)) is False for part in own):
                rules = (partial(rule, reducer) for rule in (_numeral, _unrolled))
                yield rewritten(whole.assigned(dict(values)), *rules)


def _numeral(reducer: Reducer, term: Term) -> Term | None:
    value = reducer.rational(term) if term.type == NAT and isinstance(term, Prim) else None
    return None if value is None or term.height else Lit(value, NAT)


def _unrolled(reducer: Reducer, term: Term) -> Term | None:
    """`∀ x, p x → q x`, where few x meet p."""
    match term:
        case Bind(Binding.FORALL, _, Prim(Op.IMPLIES)) if term.free:
            var, body, _ = opened(term)
            assert isinstance(body, Prim)
            guard, claim = body.args
            points = reducer.listed(var, [guard]) if guard.free == {var} else None
            if points is not None and len(points) <= MAX_UNROLLED:
                return conjunction(substitute(claim, {var: point}) for point in points)
    return None
