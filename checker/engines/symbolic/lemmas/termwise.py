"""The sign of a combination of sums, from the sign of its term at a generic index."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, islice

from checker.engines.symbolic.facts import Fact, by_rule
from checker.engines.symbolic.lemmas.branch import Branch
from checker.engines.symbolic.normal import signs as sign
from checker.engines.symbolic.normal.forms import (
    NAT,
    ONE,
    TRUE,
    ZERO,
    All,
    Big,
    Form,
    Formula,
    Grade,
    Monomial,
    Not,
    Op,
    Poly,
    Relation,
    Role,
    Sort,
    Symbol,
)
from checker.engines.symbolic.normal.formulas import (
    at_most,
    conjunction,
    disjunction,
    equal,
    exists,
    for_all,
    indicator,
    negation,
    nonnegative,
    nonzero,
    zero,
)
from checker.engines.symbolic.normal.polynomials import (
    add,
    multiply,
    negate,
    of,
    over,
    partition,
    primitive,
    scaled,
    subtract,
    term,
    variable,
)
from checker.engines.symbolic.normal.substitution import opened, substitute
from checker.engines.symbolic.normal.sums import is_sum, term_at, total, weight
from checker.engines.symbolic.normal.traversal import walk
from checker.engines.symbolic.rewriting import clause, equation
from checker.engines.symbolic.rules import Rule

MAX_POINTS = 3
MAX_PAIRS = 10
MAX_MULTIPLES = 12


@dataclass(frozen=True)
class Combination:
    """`value` is the sum of `term` over every value of `var`."""

    value: Poly
    var: Symbol
    term: Poly

    def at(self, point: Poly) -> Poly:
        return substitute(self.term, {self.var: point})

    def __neg__(self) -> "Combination":
        return Combination(negate(self.value), self.var, negate(self.term))


def written(branch: Branch) -> Iterator[Fact]:
    """Each sum, and each combination of sums that a fact speaks of."""
    polys = [*branch.polynomials(), *map(of, branch.operators(Op.SUM))]
    for poly in dict.fromkeys(primitive(poly)[1] for poly in polys if poly is not ZERO):
        for combination in _readings(branch, poly):
            yield from _bounds(branch, combination)


def differences(branch: Branch) -> Iterator[Fact]:
    """Two sums that speak of some function in common."""
    pairs = (
        subtract(of(first), of(second))
        for first, second in combinations(branch.operators(Op.SUM), 2)
        if first.free & second.free and _sorts(first) == _sorts(second)
    )
    for poly in islice(pairs, MAX_PAIRS):
        for combination in islice(_readings(branch, poly), 1):
            yield from _bounds(branch, combination, split=False)


def multiples(branch: Branch) -> Iterator[Fact]:
    """A ∀ hypothesis, weighted so that one of its terms sums to a sum that is there, and summed."""
    known = set(branch.operators(Op.SUM))
    found = dict.fromkeys(_weighted_hypotheses(branch))
    ranked = sorted(found, key=lambda c: sum(is_sum(a) and a not in known for a in c.value.atoms))
    for combination in ranked[:MAX_MULTIPLES]:
        yield from _bounds(branch, combination)


def towards_goal(branch: Branch) -> Iterator[Fact]:
    """The very comparisons that would close the branch, by a small proof at a generic index."""
    for formula in dict.fromkeys(
        (*(f.formula for f in branch.facts if f.origin.is_goal), *branch.goals)
    ):
        relation = formula.formula if isinstance(formula, Not) else formula
        if not isinstance(relation, Relation) or relation.op is Op.HOLDS:
            continue
        for combination in _readings(branch, relation.poly):
            if relation.op is Op.NEGATIVE:
                wanted = combination if relation is formula else -combination
                found = _signed(branch, wanted, branch.proves)
            elif relation is formula:
                found = _signed(branch, combination, branch.proves)
                found = found or _signed(branch, -combination, branch.proves)
            else:
                is_zero = branch.proves(zero(combination.term))
                found = [_vanishing(combination)] if is_zero else []
            yield from found


def _sorts(sum_: Big) -> list[Sort]:
    return [
        var.sort if var.sort.grade is Grade.POINT else _numbers(var.sort) for var, _ in sum_.indices
    ]


def _numbers(sort: Sort) -> Sort:
    return Sort("ℤ", sort.grade) if sort.grade is Grade.WHOLE else sort


def _readings(branch: Branch, poly: Poly) -> Iterator[Combination]:
    """A polynomial as one sum, over each sort that it sums over.

    Terms with no such sum are left out, or else spread by a sum that is known to be a constant.
    """
    sums = [atom for atom in poly.atoms if isinstance(atom, Big) and atom.op is Op.SUM]
    for sort in dict.fromkeys(sort for sum_ in sums for sort in _sorts(sum_)):
        plain = _reading(poly, sort)
        rest = subtract(poly, plain.value)
        if rest is not ZERO:
            for unit in _units(branch, sort):
                yield _reading(add(plain.value, multiply(rest, unit)), sort)
        if plain.value is not ZERO:
            yield plain


def _reading(poly: Poly, sort: Sort) -> Combination:
    chosen = []
    for monomial, scale in poly.terms:
        sums = [
            a for a, _ in monomial.factors if isinstance(a, Big) and is_sum(a) and sort in _sorts(a)
        ]
        if sums:
            chosen.append((monomial, scale, sums[-1], _sorts(sums[-1]).index(sort)))
    if sort.grade is Grade.WHOLE and all(s.indices[n].var.sort == NAT for *_, s, n in chosen):
        sort = NAT
    var = Symbol("", sort, Role.LOCAL, 1)
    terms = (
        multiply(term(over(m, Monomial(((sum_, 1),))) or m, scale), term_at(sum_, n, variable(var)))
        for m, scale, sum_, n in chosen
    )
    return Combination(add(*(term(m, scale) for m, scale, *_ in chosen)), var, add(*terms))


def _units(branch: Branch, sort: Sort) -> Iterator[Poly]:
    """Multiples of sums that the facts make 1."""
    rules = (equation(fact.formula) for fact in branch.facts)
    units = (
        scaled(of(rule.atom), 1 / primitive(rule.value)[0])
        for rule in rules
        if rule and not rule.variables and rule.value.value
        if isinstance(rule.atom, Big) and rule.atom.op is Op.SUM and sort in _sorts(rule.atom)
    )
    return islice(units, 2)


def _weighted_hypotheses(branch: Branch) -> Iterator[Combination]:
    for fact in branch.facts:
        if not isinstance(fact.formula, All) or fact.origin.rule:
            continue
        variables, cases = clause(fact.formula)
        relations = [f for f in walk(cases) if isinstance(f, Relation) and f.op is not Op.HOLDS]
        for relation in relations:
            if relation.poly.grade is Grade.POINT or (len(relation.poly.terms) == 1):
                continue
            for var in variables:
                for claim in _specialised(branch, relation.poly, var, variables):
                    yield from _weighted(branch, var, claim)


def _specialised(
    branch: Branch, poly: Poly, var: Symbol, variables: tuple[Symbol, ...]
) -> list[Poly]:
    """A polynomial in one of the variables, with the others at named points."""
    polys = [poly] if var in poly.free else []
    for other in variables:
        if other is not var and other in poly.free:
            points = branch.points(other.sort)[:MAX_POINTS]
            polys = [substitute(p, {other: point}) for p in polys for point in points]
    return polys


def _weighted(branch: Branch, var: Symbol, claim: Poly) -> Iterator[Combination]:
    for sum_ in branch.operators(Op.SUM):
        indices, body, _ = opened(sum_)
        for index in indices:
            if index.var.sort.grade != var.sort.grade or (
                var.sort.grade is Grade.POINT and index.var.sort != var.sort
            ):
                continue
            point = variable(index.var)
            own = substitute(claim, {var: point})
            summand = total(tuple(other for other in indices if other is not index), body)
            if len(summand.terms) != 1:
                continue
            for monomial, _scale in own.terms:
                varying = partition(monomial, lambda atom, i=index.var: i in atom.free)[0]  # type: ignore[misc]
                factor = over(summand.terms[0][0], varying)
                if factor and (varying.factors or not factor.factors):
                    product = multiply(term(factor), own)
                    value = total((index,), product)
                    if value is not ZERO:
                        yield Combination(value, index.var, multiply(weight(index, point), product))


def _bounds(branch: Branch, combination: Combination, *, split: bool = True) -> list[Fact]:
    if len(combination.value.terms) == 1 and combination.value.signs != sign.ANY:
        # Its sign is plain, and the solver is told of single terms. It may yet be supported.
        upward = combination if combination.value.is_nonnegative else -combination
        points = _named(branch, combination)
        return _apart(branch, -upward, points, branch.entails) + (
            _apart(branch, upward, points, branch.entails) if len(points) > 1 else []
        )
    if split:
        return [f for c in (combination, -combination) for f in _signed(branch, c, branch.entails)]
    return [f for c in (combination, -combination) for f in _everywhere(c, branch.entails)]


def _named(branch: Branch, combination: Combination) -> list[Poly]:
    is_point = combination.var.sort.grade is Grade.POINT
    points = branch.points(combination.var.sort)
    return [point for point in points if is_point or point.is_nonnegative][:MAX_POINTS]


def _signed(
    branch: Branch, combination: Combination, proves: Callable[[Formula], bool]
) -> list[Fact]:
    """Facts that bound a combination from below."""
    points = _named(branch, combination)
    found = _everywhere(combination, proves)
    if found:
        return found + (_apart(branch, combination, points, lambda _: True) if points[1:] else [])
    return _apart(branch, combination, points, proves) if points else []


def _everywhere(combination: Combination, proves: Callable[[Formula], bool]) -> list[Fact]:
    value, var, summand = combination.value, combination.var, combination.term
    if not proves(nonnegative(summand)):
        return []
    formula = conjunction(
        nonnegative(value),
        for_all(var, at_most(summand, value)),
        disjunction(zero(value), exists(var, nonzero(summand))),
    )
    reason: tuple[str | Form, ...] = (
        "At a generic index ",
        nonnegative(summand),
        ", so ",
        nonnegative(value),
        ".",
    )
    return [by_rule(Rule.TERMWISE, formula, *reason)]


def _apart(
    branch: Branch, combination: Combination, points: list[Poly], proves: Callable[[Formula], bool]
) -> list[Fact]:
    """A combination is at least its terms at the named points, if no other term is negative."""
    is_named = disjunction(*(equal(variable(combination.var), point) for point in points))
    claim = disjunction(is_named, nonnegative(combination.term))
    if not proves(claim):
        return []
    parts = []
    for n, point in enumerate(points):
        is_first = conjunction(*(negation(equal(point, earlier)) for earlier in points[:n]))
        counts = ONE if is_first is TRUE or branch.entails(is_first) else indicator(is_first)
        parts.append(multiply(counts, combination.at(point)))
    formula = at_most(add(*parts), combination.value)
    return [by_rule(Rule.POINTS, formula, "At a generic index ", claim, ", so ", formula, ".")]


def _vanishing(combination: Combination) -> Fact:
    formula = zero(combination.value)
    return by_rule(
        Rule.TERMWISE, formula, "At a generic index ", zero(combination.term), ", so ", formula, "."
    )
