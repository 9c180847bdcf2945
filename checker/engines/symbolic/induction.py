"""One induction, on a natural number or on a subset of a finite type."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from checker.engines.symbolic.facts import Fact, Phrase, denial
from checker.engines.symbolic.normal.forms import (
    FALSE,
    NAT,
    TRUTH,
    ZERO,
    App,
    Big,
    Form,
    Formula,
    Grade,
    Op,
    Poly,
    Relation,
    Symbol,
)
from checker.engines.symbolic.normal.formulas import (
    conjunction,
    disjunction,
    equal,
    for_all,
    holds,
    negation,
)
from checker.engines.symbolic.normal.polynomials import shifted, variable
from checker.engines.symbolic.normal.substitution import applied, replaced, substitute
from checker.engines.symbolic.normal.traversal import arguments, local, walk, witness

MAX_SCHEMES = 3
MAX_GENERALISED = 2

_RECURSIONS = ((Op.SUM, 0), (Op.PRODUCT, 0), (Op.POW, 1), (Op.RISING, 1), (Op.CHOOSE, 0))


class Obligation(NamedTuple):
    heading: Phrase
    facts: list[Fact]


def schemes(facts: list[Fact]) -> Iterator[tuple[Obligation, Obligation]]:
    """A base and a step. If both are refuted, so are the facts."""
    goals = [fact.formula for fact in facts if fact.origin.is_goal]
    forms = list(walk(goals, binders=True))
    on_sets = (_on_set(facts, *found) for found in _sets(forms))
    on_numbers = (_on_number(facts, n) for n in _counts(forms, goals))
    return islice((scheme for group in (on_sets, on_numbers) for scheme in group), MAX_SCHEMES)


def _counts(forms: list[Form], goals: list[Formula]) -> list[Symbol]:
    """Natural variables on which something in the goal recurses, the likeliest first."""
    ranks: dict[Symbol, int] = {}
    scalars = [
        f.symbol for f in forms if isinstance(f, App) and not f.args and f.symbol.sort == NAT
    ]
    for place, argument in (item for goal in goals for item in arguments(goal)):
        if place in _RECURSIONS or isinstance(place[0], Symbol):
            rank = _RECURSIONS.index(place) if place in _RECURSIONS else len(_RECURSIONS)
            for symbol in scalars:
                if symbol in argument.free:
                    ranks[symbol] = min(rank, ranks.get(symbol, rank))
    return sorted(ranks, key=ranks.__getitem__)


def _on_number(facts: list[Fact], n: Symbol) -> tuple[Obligation, Obligation]:
    def at(value: Poly) -> list[Fact]:
        return [fact.restated(substitute(fact.formula, {n: value})) for fact in facts]

    claim = negation(conjunction(*(fact.formula for fact in facts if n in fact.formula.free)))
    step = [*at(shifted(variable(n), 1)), denial(claim, "the induction hypothesis")]
    if (general := _generalised(facts, n)) is not None:
        step.append(Fact(general, replace(step[-1].origin, is_goal=False)))
    return Obligation(("Base: ", n, " = 0."), at(ZERO)), Obligation(
        ("Step: from ", n, " to ", n, " + 1."), step
    )


def _generalised(facts: list[Fact], n: Symbol) -> Formula | None:
    """The claim at `n`, for all values of the variables that stand beside it as arguments."""
    others: dict[Symbol, None] = {}
    for form in walk(fact.formula for fact in facts if fact.origin.is_goal):
        if n in form.free and (isinstance(form, App) or getattr(form, "op", None) is Op.CHOOSE):
            scalars = (a for _, arg in arguments(form) for a in arg.atoms if isinstance(a, App))
            others |= {a.symbol: None for a in scalars if not a.args and a.symbol is not n}
    varied = [
        s
        for s in others
        if s.sort in (NAT, NAT._replace(name="ℤ", signs=7))
        or s.sort.grade is Grade.POINT
        or s.sort.signs == 7
    ][:MAX_GENERALISED]
    if not varied:
        return None
    about = (fact.formula for fact in facts if not fact.formula.free.isdisjoint((n, *varied)))
    claim = negation(conjunction(*about))
    for symbol in varied:
        var = local(symbol.sort, claim)
        claim = for_all(var, substitute(claim, {symbol: variable(var)}))
    return claim


def _sets(forms: list[Form]) -> Iterator[tuple[Symbol, Symbol]]:
    """Predicates on a finite type that a product in the goal ranges over, each with its index."""
    seen = set()
    for form in forms:
        match form:
            case Big(Op.PRODUCT, ((var, _),), _, Relation(Op.HOLDS, Poly(atom=App(symbol, args)))):
                if (
                    args == (variable(var),)
                    and var.sort.grade is Grade.POINT
                    and symbol not in seen
                ):
                    seen.add(symbol)
                    yield symbol, var


def _on_set(facts: list[Fact], members: Symbol, index: Symbol) -> tuple[Obligation, Obligation]:
    point = variable(witness("a", index.sort))
    smaller = witness(members.name, TRUTH)

    def at(has: object) -> list[Fact]:
        def membership(form: Form) -> Formula | None:
            match form:
                case Relation(Op.HOLDS, Poly(atom=App(symbol, (x,)))) if symbol is members:
                    return has(replaced(x, membership))  # type: ignore
            return None

        return [fact.restated(replaced(fact.formula, membership)) for fact in facts]

    def was_member(x: Poly) -> Formula:
        return holds(applied(smaller, x))

    before = zip(facts, at(was_member), strict=True)
    claim = negation(
        conjunction(*(new.formula for old, new in before if members in old.formula.free))
    )
    step = [
        *at(lambda x: disjunction(equal(x, point), was_member(x))),
        denial(negation(was_member(point)), "the point is new"),
        denial(claim, "the induction hypothesis"),
    ]
    heading = "Step: from ", smaller, " to the set with one more point, ", point, "."
    return Obligation(("Base: ", members, " is empty."), at(lambda _: FALSE)), Obligation(
        heading, step
    )
