"""Normal forms of sums. What remains is a sum of one monomial that no rule takes apart."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import permutations
from math import comb
from typing import TypeGuard

from checker.engines.symbolic.normal.forms import (
    INT,
    MEMBER,
    NAT,
    TRUE,
    ZERO,
    App,
    Atom,
    Big,
    FormOp,
    Formula,
    Grade,
    Index,
    Indicator,
    Monomial,
    NormalForm,
    Poly,
    Relation,
    Role,
    Symbol,
)
from checker.engines.symbolic.normal.formulas import (
    conjunction,
    indicator,
    is_of,
    less,
    minimum,
    negative,
    nonnegative,
    pinned,
)
from checker.engines.symbolic.normal.polynomials import (
    add,
    combination,
    multiply,
    of,
    over,
    partition,
    raised,
    scaled,
    shifted,
    solved_for,
    subtract,
    term,
    variable,
)
from checker.engines.symbolic.normal.substitution import by_cases, opened, substitute
from checker.engines.symbolic.normal.traversal import arguments, bound_numbers, constructor, local
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.work import OutOfReach, note, remembered

Indices = tuple[Index, ...]

MAX_INDICES = 4
MAX_UNROLLED = 64


@constructor(FormOp.SUM)
def total(indices: Indices, body: Poly, guard: Formula = TRUE) -> Poly:
    """The sum over indices whose bounds mention none of them."""
    body = multiply(body, indicator(guard))
    if len(body.terms) > 1:
        note(ProofRule.LINEAR)
    return combination((_sum(indices, monomial), scale) for monomial, scale in body.terms)


def prefix(var: Symbol, body: Poly, bound: Poly) -> Poly:
    """The sum from 0 to just below a bound. The body is taken as it is written, at any integer."""
    index = local(NAT if bound.is_nonnegative else INT, body, bound)
    return total((Index(index, bound),), substitute(body, {var: variable(index)}))


def weight(index: Index, point: Poly) -> Poly:
    """How often a sum counts a point: 1 or 0, or -1 in a backward range."""
    is_value = is_of(point, index.var.sort)
    if index.bound is None:
        return indicator(is_value)
    return subtract(indicator(less(point, index.bound)), indicator(negative(point)))


def within(index: Index) -> Formula:
    """That the variable is in its range, if that does not run backward."""
    point = variable(index.var)
    return conjunction(nonnegative(point), less(point, index.bound)) if index.bound else TRUE


@remembered
def term_at(sum_: Big, position: int, point: Poly) -> Poly:
    """What one value of an index adds to a sum."""
    indices, body, _ = opened(sum_, point)
    index, others = indices[position], indices[:position] + indices[position + 1 :]
    return multiply(weight(index, point), total(others, substitute(body, {index.var: point})))


def is_sum(form: NormalForm | None) -> TypeGuard[Big]:
    return isinstance(form, Big) and form.op is FormOp.SUM


def is_finite_range(index: Index, conditions: Iterable[Formula]) -> bool:
    """Whether finitely many values of an index meet all the conditions."""
    var, bound = index
    is_confined = bound is not None or var.sort.grade is Grade.POINT
    return is_confined or any(_is_member(condition, var) for condition in conditions)


def inner_sums(indices: Indices, monomial: Monomial) -> Iterator[tuple[Poly, Indices, Poly]]:
    """For each index: the sum over it alone, the other indices, and the other factors."""
    for index in indices:
        own, rest = depending(monomial, index.var)
        others = tuple(other for other in indices if other is not index)
        yield total((index,), term(own)), others, term(rest)


def depending(monomial: Monomial, *variables: Symbol) -> tuple[Monomial, Monomial]:
    return partition(monomial, lambda atom: not atom.free.isdisjoint(variables))


def _is_member(formula: Formula, var: Symbol) -> bool:
    """Whether a condition holds at finitely many values, being membership of a finite set."""
    match formula:
        case Relation(FormOp.HOLDS, Poly(atom=App(symbol, (*others, last)))) if (
            symbol.sort == MEMBER
        ):
            return last is variable(var) and not any(var in other.free for other in others)
    return False


@remembered
def _sum(indices: Indices, monomial: Monomial) -> Poly:
    if not indices:
        return term(monomial)
    inside, outside = depending(monomial, *(index.var for index in indices))
    if outside.factors:
        note(ProofRule.LINEAR)
        return multiply(term(outside), _sum(indices, inside))
    for index in indices:
        own, rest = depending(monomial, index.var)
        if result := _alone(index, own):
            others = tuple(other for other in indices if other is not index)
            return total(others, multiply(result, term(rest)))
    if result := _flattened(indices, monomial) or _separated(indices, monomial):
        return result
    if len(indices) > 1:
        for inner, others, factor in inner_sums(indices, monomial):
            if inner.atom and inner.atom not in (cancelled := multiply(inner, factor)).atoms:
                return total(others, cancelled)
    return _closed(indices, monomial)


def _flattened(indices: Indices, monomial: Monomial) -> Poly | None:
    """One sum over all the indices, in place of a sum inside a sum."""
    variables = [index.var for index in indices]
    bounds = [index.bound for index in indices if index.bound]
    for atom, _ in monomial.factors:
        if not is_sum(atom):
            continue
        is_fixed = all(not i.bound or i.bound.free.isdisjoint(variables) for i in atom.indices)
        rest = over(monomial, Monomial(((atom, 1),)))
        if rest and is_fixed and len(indices) + len(atom.indices) <= MAX_INDICES:
            note(ProofRule.SWAP)
            inner, body, _ = opened(atom, monomial, *variables, *bounds)
            return total(indices + inner, multiply(body, term(rest)))
    return None


def _separated(indices: Indices, monomial: Monomial) -> Poly | None:
    """A product of sums, if some indices share no factor with the others."""
    group = {indices[0].var}
    variables = {index.var for index in indices}
    for _ in indices:
        for atom, _power in monomial.factors:
            if atom.free & group:
                group |= atom.free & variables
    if group == variables:
        return None
    own, rest = depending(monomial, *group)
    return multiply(
        _sum(tuple(index for index in indices if index.var in group), own),
        _sum(tuple(index for index in indices if index.var not in group), rest),
    )


@remembered
def _alone(index: Index, monomial: Monomial) -> Poly | None:
    """The sum over one index, if a rule applies to it."""
    var, bound = index
    for atom, _ in monomial.factors:
        if isinstance(atom, Indicator) and (point := pinned(atom.condition, var)):
            note(ProofRule.COLLAPSE)
            return multiply(
                weight(index, point), substitute(_without(monomial, atom), {var: point})
            )
    if bound is None:
        return None
    body = term(monomial)
    if result := by_cases(lambda limit: prefix(var, body, limit), bound):
        return result
    if (var.sort == NAT) != bound.is_nonnegative:
        return prefix(var, body, bound)
    if all(atom is App(var, ()) for atom, _ in monomial.factors):
        return _sum_of_powers(sum(power for _, power in monomial.factors), bound)
    count = bound.value
    if count is None or not -MAX_UNROLLED <= count <= MAX_UNROLLED:
        result = _cut(var, monomial, bound) or _centred(var, body, bound)
    return result or _peeled(var, body, bound)


def _without(monomial: Monomial, factor: Atom) -> Poly:
    return term(partition(monomial, lambda atom: atom is factor)[1])


def _cut(var: Symbol, monomial: Monomial, bound: Poly) -> Poly | None:
    """Move a condition such as `i < c` into the range."""
    for atom, _ in monomial.factors:
        match atom:
            case Indicator(Relation(FormOp.NEGATIVE, poly)) if (
                line := solved_for(poly, var)
            ) and line[1].is_whole:
                note(ProofRule.ENDS)
                rest, is_upper = _without(monomial, atom), line[0] > 0
                limit = line[1] if is_upper else shifted(line[1], 1)
                below = subtract(*(prefix(var, rest, minimum(end, limit)) for end in (bound, ZERO)))
                return below if is_upper else subtract(prefix(var, rest, bound), below)
    return None


def _centred(var: Symbol, body: Poly, bound: Poly) -> Poly | None:
    """Shift or reflect the range, so that the first function is applied to the index itself."""
    lines: dict[tuple[str, int], list[tuple[bool, Poly]]] = {}
    for (head, position), argument in arguments(body):
        line = solved_for(argument, var)
        is_count = isinstance(head, Symbol) or (head is FormOp.CHOOSE and position == 1)
        if is_count and line and abs(line[0]) == 1 and line[1].is_whole:
            lines.setdefault((head.name, position), []).append((line[0] > 0, line[1]))
    if not lines:
        return None
    first = lines[min(lines)]
    if (True, ZERO) in first:
        first = [line for line in first if line[0] and line[1].value is not None]
    is_forward, root = max(first, key=lambda line: (line[0], line[1].offset))
    if is_forward and root is ZERO:
        return None
    note(ProofRule.SHIFT)
    new = local(INT, body, bound, var)
    moved = substitute(body, {var: add(root, scaled(variable(new), 1 if is_forward else -1))})
    if is_forward:
        ends = subtract(bound, root), subtract(ZERO, root)
    else:
        ends = shifted(root, 1), shifted(subtract(root, bound), 1)
    return subtract(*(prefix(new, moved, end) for end in ends))


def _peeled(var: Symbol, body: Poly, bound: Poly) -> Poly | None:
    """Take the last terms out, so that the bound has no constant term."""
    count = int(bound.offset)
    if bound is ZERO:
        note(ProofRule.NO_TERMS)
        return ZERO
    if not 0 < abs(count) <= MAX_UNROLLED:
        return None
    note(ProofRule.ENDS)
    rest = shifted(bound, -count)
    steps = range(count) if count > 0 else range(count, 0)
    ends = add(*(substitute(body, {var: shifted(rest, step)}) for step in steps))
    return add(prefix(var, body, rest), scaled(ends, 1 if count > 0 else -1))


@remembered
def _sum_of_powers(exponent: int, bound: Poly) -> Poly:
    """From the telescoping sum of (i + 1) ^ (k + 1) - i ^ (k + 1)."""
    if exponent:
        note(ProofRule.POWER_SUM)
    lower = [(_sum_of_powers(k, bound), -comb(exponent + 1, k)) for k in range(exponent)]
    return scaled(
        combination([(raised(bound, exponent + 1), 1), *lower]), Fraction(1, exponent + 1)
    )


def _closed(indices: Indices, monomial: Monomial) -> Poly:
    """The sum as an atom, with its indices in the one order that equal sums share."""
    conditions = [atom.condition for atom, _ in monomial.factors if isinstance(atom, Indicator)]
    if not all(is_finite_range(index, conditions) for index in indices):
        raise OutOfReach  # it may have infinitely many terms
    ranges = sorted(_range(index) for index in indices)
    numbers = bound_numbers(monomial, *(index.bound for index in indices if index.bound))
    slots = [next(numbers) for _ in indices]
    arrangements = []
    for order in permutations(indices):
        if [_range(index) for index in order] == ranges:
            new = tuple(
                Index(Symbol("", var.sort, Role.BOUND, slot), bound)
                for (var, bound), slot in zip(order, slots, strict=True)
            )
            names = {old.var: variable(index.var) for old, index in zip(order, new, strict=True)}
            arrangements.append((new, substitute(term(monomial), names)))
    new, body = min(arrangements, key=lambda item: _rank(item[1]))
    return combination((of(Big(FormOp.SUM, new, term(m), TRUE)), scale) for m, scale in body.terms)


def _range(index: Index) -> tuple[str, tuple[int, ...]]:
    return index.var.sort.name, index.bound.order if index.bound else ()


def _rank(body: Poly) -> list[tuple[int, ...]]:
    """The largest factor that is not a condition decides, so like sums list indices alike."""
    atoms = sorted(
        body.atoms, key=lambda atom: (isinstance(atom, Indicator), -atom.size, atom.order)
    )
    return [*(atom.order for atom in atoms), body.order]
