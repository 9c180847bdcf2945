"""Closed forms for a sequence, or for the first rows of a table such as Ackermann's function.

They make values computable that unfolding would never reach. A form is guessed from the first
values, and put before the other cases. It makes no call, so the recursion stays well founded.

Nothing rests on the guess, since the hypotheses are afterwards proved of the new function.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import lcm

from flint import fmpq_mat

from checker.engines.evaluate.numbers import rational
from checker.engines.evidence import Witness
from checker.engines.quantified import Oracle
from checker.engines.quantified.encoding import is_number
from checker.engines.recurrences.equations import Unknown
from checker.engines.recurrences.solutions import Branch, Free, Solution, System
from checker.logic import build
from checker.logic.binding import bind, fresh, walk
from checker.logic.build import prim
from checker.logic.terms import TRUE, Binding, Call, Lit, Op, Term, Var
from checker.logic.types import INTEGRAL, NAT, Type, embeds, signature

MAX_ROWS = 5
TERMS = 7  # of a row, from which its form is guessed
MAX_DEGREE = 4


def with_closed_forms(system: System, free: Free, given: Witness, oracle: Oracle) -> System | None:
    found = system
    for function in system.branches:
        domains, result = signature(function.plain.type)
        *outer, last = function.parameters
        if not (is_number(result) and (last.type == result or embeds(last.type, result))):
            continue
        if not outer and last.type in INTEGRAL:
            if form := _form(system.solved(free, given), function, (), oracle):
                found = System({**found.branches, function: [Branch(TRUE, form)]})
            continue
        for row in range(MAX_ROWS if domains == (NAT, NAT) else 0):
            if not (form := _form(found.solved(free, given), function, (Lit(row, NAT),), oracle)):
                break
            rows = list(found.branches[function])
            rows.insert(row, Branch(prim(Op.EQ, outer[0], Lit(row, NAT)), form))
            found = System({**found.branches, function: rows})
    return None if found is system else found


def _form(
    solution: Solution, function: Unknown, row: Sequence[Term], oracle: Oracle
) -> Term | None:
    """A guess at one row as a formula. A sequence is sampled from 1, as its value at 0 is often
    free.
    """
    x, values = function.parameters[-1], []
    for column in (columns := range(not row, TERMS + (not row))):
        entry = build.reduced(solution.plain[function.plain], *row, Lit(column, x.type))
        if (value := oracle.reducer.rational(entry)) is None:
            return None
        values.append(Fraction(value))
    terms = _polynomial(columns, values, x, entry.type) or _exponential(
        columns, values, x, entry.type
    )
    return _total(terms, entry.type) if terms else None


Terms = list[tuple[Fraction, Term | None]]  # coefficients, each with its factor if it has one


def _polynomial(columns: range, values: Sequence[Fraction], x: Var, type_: Type) -> Terms | None:
    degrees = range(len(values))
    powers = fmpq_mat([[point**degree for degree in degrees] for point in columns])
    solved = powers.solve(fmpq_mat([[rational(value)] for value in values])).entries()
    if any(solved[MAX_DEGREE + 1 :]):
        return None
    base = build.cast(x, type_)
    factors = [None, base, *(prim(Op.POW, base, Lit(degree, NAT)) for degree in degrees[2:])]
    return [(Fraction(int(c.p), int(c.q)), f) for c, f in zip(solved, factors, strict=True)][::-1]


def _exponential(columns: range, values: Sequence[Fraction], x: Var, type_: Type) -> Terms | None:
    """`a * r ^ x + b`, whose differences have the ratio r."""
    steps = [after - before for before, after in pairwise(values)]
    ratio = steps[1] // steps[0] if steps[0] and x.type == NAT else 0
    if ratio < 2 or any(after != ratio * before for before, after in pairwise(steps)):
        return None
    first = steps[0] / (ratio - 1)
    power = prim(Op.POW, Lit(ratio, type_), x)
    return [(first / ratio**columns.start, power), (values[0] - first, None)]


def _total(terms: Terms, type_: Type) -> Term:
    """The terms as a sum. Subtraction and division come last, so that in ℕ neither truncates."""
    divisor = lcm(*(coefficient.denominator for coefficient, _ in terms))

    def added(sign: int) -> list[Term]:
        found = []
        for coefficient, factor in terms:
            if (size := int(sign * coefficient * divisor)) > 0:
                scale = Lit(size, type_)
                found.append(
                    scale if not factor else factor if size == 1 else prim(Op.MUL, scale, factor)
                )
        return found

    total = reduce(lambda a, b: prim(Op.ADD, a, b), added(1) or [Lit(0, type_)])
    total = reduce(lambda a, b: prim(Op.SUB, a, b), added(-1), total)
    return total if divisor == 1 else prim(Op.DIV, total, Lit(divisor, type_))


def lower_bounds(claim: Term, oracle: Oracle) -> Iterator[Term]:
    """Proved lower bounds for the calls in a claim that are too large to compute.

    If a row is proved to be strictly increasing, such a call is above an earlier entry that can be
    computed.
    """
    for entry in walk(claim):
        if not (isinstance(entry, Call) and entry.definition.cycle and entry.type in INTEGRAL):
            continue
        *row, last = entry.args or (None,)
        if entry.free or not (isinstance(last, Term) and last.type == NAT):
            continue
        column = oracle.reducer.rational(last)
        if not isinstance(column, int) or oracle.reducer.rational(entry) is not None:
            continue
        y = fresh("y", NAT)
        points = (
            y,
            prim(Op.ADD, y, Lit(1, NAT)),
            *(Lit(n, NAT) for n in range(min(column, TERMS))),
        )
        here, after, *firsts = (build.call(entry.definition, *row, point) for point in points)
        known = [each for each in firsts if oracle.reducer.rational(each) is not None]
        rises = bind(Binding.FORALL, y, prim(Op.LT, here, after))
        if known and oracle.proves(rises):
            oracle.used[rises] = None
            yield prim(Op.LT, known[-1], entry)
