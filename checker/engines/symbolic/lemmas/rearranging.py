"""Equations between sums or products that differ in the order or the grouping of their terms."""

from collections.abc import Iterator
from itertools import permutations

from checker.engines.symbolic.facts import Fact, ProofText, lemma
from checker.engines.symbolic.lemmas.branch import Branch
from checker.engines.symbolic.normal.forms import (
    App,
    Big,
    Fn,
    FormOp,
    Grade,
    Index,
    Not,
    Poly,
    Symbol,
)
from checker.engines.symbolic.normal.formulas import (
    belongs,
    conjuncts,
    equal,
    implies,
    less,
    pinned,
)
from checker.engines.symbolic.normal.functions import rising
from checker.engines.symbolic.normal.polynomials import add, multiply, of, variable
from checker.engines.symbolic.normal.products import factor_at, product, without
from checker.engines.symbolic.normal.substitution import applied, opened, replaced, substitute
from checker.engines.symbolic.normal.sums import within
from checker.engines.symbolic.normal.traversal import local, make, walk
from checker.engines.symbolic.rules import ProofRule

_SPLIT = ("a rising factorial of m + k factors is its first m factors times its last k",)


def reindexed(branch: Branch) -> Iterator[Fact]:
    """An operator whose body has `σ i`, over the values of σ."""
    everything = list(walk((fact.formula for fact in branch.facts), binders=True))
    unary = dict.fromkeys(f.symbol for f in everything if isinstance(f, App) and len(f.args) == 1)
    bigs = [
        big for op in (FormOp.SUM, FormOp.PRODUCT, FormOp.GREATEST) for big in branch.operators(op)
    ]
    bounds = dict.fromkeys(index.bound for big in bigs for index in big.indices if index.bound)
    for big in bigs:
        indices, body, guard = opened(big)
        for index in indices:
            for call in walk((body, guard), binders=True):
                if isinstance(call, App) and call.args == (variable(index.var),):
                    sort = call.symbol.sort
                    inverses = [s for s in unary if s.sort == index.var.sort]
                    for bound in bounds if index.bound else (None,):
                        for inverse in inverses:
                            new = Index(local(sort, big, *(i.var for i in indices)), bound)
                            yield from _through(branch, big, index, new, call.symbol, inverse)


def _through(
    branch: Branch, big: Big, old: Index, new: Index, forth: Symbol, back: Symbol
) -> Iterator[Fact]:
    is_range = old.bound and new.bound and old.bound.is_nonnegative and new.bound.is_nonnegative
    is_type = old.var.sort.grade is new.var.sort.grade is Grade.POINT
    if not (is_type or (is_range and old.var.sort == new.var.sort)):
        return
    for source, target, there, home in ((old, new, forth, back), (new, old, back, forth)):
        point = variable(source.var)
        image = applied(there, point)
        lands = less(image, target.bound) if target.bound else belongs(image, target.var.sort)
        if not branch.entails(implies(within(source), lands, equal(applied(home, image), point))):
            return
    indices, body, guard = opened(big)
    source_point = applied(back, variable(new.var))
    undo = {App(forth, (source_point,)): variable(new.var)}.get
    at = {old.var: source_point}
    body = replaced(substitute(body, at), undo, new.var)
    guard = replaced(substitute(guard, at), undo, new.var)
    moved: Poly = make(big.op, tuple(new if i == old else i for i in indices), body, guard)
    point = variable(old.var)
    reason = "reindex, as the map from ", point, " to ", applied(forth, point), " is a bijection"
    yield _equation(ProofRule.REINDEX, of(big), moved, reason)


def joined(branch: Branch) -> Iterator[Fact]:
    """(a)ₘ (a + m)ₖ = (a)ₘ₊ₖ, alone and in each factor; and a product with one factor apart."""
    risings = [form for form in branch.forms if isinstance(form, Fn) and form.op is FormOp.RISING]
    for first, second in permutations(risings, 2):
        if whole := _continued(of(first), of(second)):
            yield _equation(ProofRule.JOIN, whole, multiply(of(first), of(second)), _SPLIT)
    for one, other in permutations(branch.operators(FormOp.PRODUCT), 2):
        (index,), body, guard = opened(one)
        (same,), rest, condition = opened(other)
        if index != same:
            continue
        if guard is condition and (whole := _continued(body, rest)):
            sides = product((index,), whole, guard), multiply(of(one), of(other))
            yield _equation(ProofRule.JOIN, *sides, _SPLIT)
        for part in conjuncts(condition):
            if isinstance(part, Not) and (point := pinned(part.formula, index.var)):
                apart = without(index, body, guard, point)
                value = multiply(factor_at(index, body, guard, point), apart)
                yield _equation(ProofRule.JOIN, of(one), value, ("take out the factor at ", point))


def _continued(first: Poly, second: Poly) -> Poly | None:
    match first.atom, second.atom:
        case Fn(FormOp.RISING, (a, m)), Fn(FormOp.RISING, (b, k)) if b is add(a, m):
            return rising(a, add(m, k)) if m.is_nonnegative and k.is_nonnegative else None
    return None


def _equation(rule: ProofRule, left: Poly, right: Poly, reason: ProofText) -> Fact:
    return lemma(rule, equal(left, right), reason, equates=(left, right))
