"""Tries the tableau alone, and then under one induction: on a number, or on a finite set."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from checker.engines.smt.signs import ANY
from checker.engines.symbolic.facts import INDUCTION_HYPOTHESIS, Fact, ProofText, denial
from checker.engines.symbolic.normal.forms import (
    FALSE,
    NAT,
    TRUE,
    TRUTH,
    ZERO,
    App,
    Big,
    FormOp,
    Formula,
    Grade,
    NormalForm,
    Poly,
    Relation,
    Symbol,
    SymbolSort,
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
from checker.engines.symbolic.normal.substitution import applied, opened, replaced, substitute
from checker.engines.symbolic.normal.traversal import (
    arguments,
    is_closed,
    local,
    make,
    walk,
    witness,
)
from checker.engines.symbolic.proofs import Case, Proof
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.solver.session import SolverSession
from checker.engines.symbolic.tableau import Tableau
from checker.engines.symbolic.work import allowance, current

ATTEMPT_FUEL = 50_000  # for the direct proof, and for each induction, if there is not far more
MAX_SCHEMES = 3
MAX_GENERALISED = 2

_RECURSIONS = (
    (FormOp.SUM, 0),
    (FormOp.PRODUCT, 0),
    (FormOp.POW, 1),
    (FormOp.RISING, 1),
    (FormOp.CHOOSE, 0),
)


class Obligation(NamedTuple):
    heading: ProofText
    facts: list[Fact]
    at: tuple[Symbol, Poly] | None = None


def refutation(facts: list[Fact], session: SolverSession) -> Proof | None:
    fuel = max(ATTEMPT_FUEL, 0.45 * current().fuel)
    with allowance(fuel):
        if (proof := Tableau(session).refute(facts)) is not None:
            return proof
    for scheme in _schemes(facts):
        with allowance(fuel):
            parts: Proof = []
            for heading, obligation, at in scheme:
                if (part := Tableau(session).refute(obligation)) is None:
                    break
                parts.append(Case(ProofRule.INDUCTION, heading, part, at))
            else:
                return parts
    return None


def _schemes(facts: list[Fact]) -> Iterator[tuple[Obligation, Obligation]]:
    """Pairs of a base and a step. If both of a pair are refuted, so are the facts.

    The facts are the premises and the denied goal, so values that meet them are a counterexample.
    Take one with the least n. Either n is 0, which is the base, or it is `m + 1` and the facts that
    mention n fail at m, which is the step. For `∑ i < n, 1 = n`, the step has
    `∑ i < m + 1, 1 ≠ m + 1` and `∑ i < m, 1 = m`. A subset of a finite type is treated alike, by
    its number of members.
    """
    goals = [fact.formula for fact in facts if fact.origin.is_goal]
    forms = list(walk(goals, binders=True))
    on_sets = (_on_set(*found) for found in _sets(facts, forms))
    on_numbers = (_on_number(facts, n) for n in _counts(forms, goals))
    return islice((scheme for group in (on_sets, on_numbers) for scheme in group), MAX_SCHEMES)


def _counts(forms: list[NormalForm], goals: list[Formula]) -> list[Symbol]:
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
    step = [*at(shifted(variable(n), 1)), denial(claim, INDUCTION_HYPOTHESIS)]
    if (general := _generalised(facts, n)) is not None:
        step.append(Fact(general, replace(step[-1].origin, is_goal=False)))
    base = Obligation(("Use induction on ", n, ". First let it be 0."), at(ZERO), (n, ZERO))
    heading = "Now assume the claim at ", n, ", and go on to ", shifted(variable(n), 1), "."
    return base, Obligation(heading, step, (n, shifted(variable(n), 1)))


def _generalised(facts: list[Fact], n: Symbol) -> Formula | None:
    """A stronger induction hypothesis: the claim at `n`, for all values of some other variables.

    The step for `choose (n + 1) k` needs the claim at `k - 1` too. We may assume it for every k, as
    the base and the step are themselves proved for an arbitrary k.
    """
    others: dict[Symbol, None] = {}
    for form in walk(fact.formula for fact in facts if fact.origin.is_goal):
        if n in form.free and (isinstance(form, App) or getattr(form, "op", None) is FormOp.CHOOSE):
            scalars = (a for _, arg in arguments(form) for a in arg.atoms if isinstance(a, App))
            others |= {a.symbol: None for a in scalars if not a.args and a.symbol is not n}
    varied = [s for s in others if s.sort == NAT or s.sort.signs == ANY][:MAX_GENERALISED]
    if not varied:
        return None
    about = (fact.formula for fact in facts if not fact.formula.free.isdisjoint((n, *varied)))
    claim = negation(conjunction(*about))
    for symbol in varied:
        var = local(symbol.sort, claim)
        claim = for_all(var, substitute(claim, {symbol: variable(var)}))
    return claim


def _sets(
    facts: list[Fact], forms: list[NormalForm]
) -> Iterator[tuple[list[Fact], Symbol, SymbolSort]]:
    """For a product in the goal over a finite type: the facts, and the set of its factors."""
    products = (f for f in forms if isinstance(f, Big) and f.op is FormOp.PRODUCT and is_closed(f))
    for product in islice(products, 1):
        var = product.indices[0].var
        match product.guard:
            case _ if var.sort.grade is not Grade.POINT:
                pass
            case Relation(FormOp.HOLDS, Poly(atom=App(symbol, args))) if args == (variable(var),):
                yield facts, symbol, var.sort
            case guard if guard is TRUE:
                members = witness("s", TRUTH)
                yield [_restricted(fact, members, var.sort) for fact in facts], members, var.sort


def _restricted(fact: Fact, members: Symbol, sort: SymbolSort) -> Fact:
    """The goal with each sum and product over the sort kept to a new set, to do induction on.

    `∏ i, f i ≤ 1` becomes `∏ i ∈ s, f i ≤ 1`. If that holds for every s, it holds for the set of
    all points, where it is the goal.
    """

    def kept(form: NormalForm) -> Poly | None:
        if not isinstance(form, Big):
            return None
        indices, body, guard = opened(form)
        inside = (holds(applied(members, variable(i))) for i, _ in indices if i.sort == sort)
        result: Poly = make(form.op, indices, body, conjunction(guard, *inside))
        return result

    return fact.restated(replaced(fact.formula, kept)) if fact.origin.is_goal else fact


def _on_set(facts: list[Fact], members: Symbol, sort: SymbolSort) -> tuple[Obligation, Obligation]:
    point = variable(witness("a", sort))
    smaller = witness(members.name, TRUTH)

    def at(has: Callable[[Poly], Formula]) -> list[Fact]:
        def membership(form: NormalForm) -> Formula | None:
            match form:
                case Relation(FormOp.HOLDS, Poly(atom=App(symbol, (x,)))) if symbol is members:
                    return has(replaced(x, membership))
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
        denial(claim, INDUCTION_HYPOTHESIS),
    ]
    heading = "Now assume the claim for some set, and add a new point ", point, " to it."
    opening = "Use induction on the set of the product's indices. First let it be empty."
    base = Obligation((opening,), at(lambda _: FALSE))
    return base, Obligation(heading, step)
