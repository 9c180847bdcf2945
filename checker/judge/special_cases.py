"""Special cases of a statement that lie outside the engines' models. Only search is given them.

A counterexample to a special case refutes the statement. Nothing else that it shows carries over.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from checker.engines import rounds
from checker.engines.evidence import Budget, Engine, Evidence, Instance, Outcome, Shown
from checker.engines.lowering import Extension, Problem, lower
from checker.judge.finite_models import may_be_infinite
from checker.judge.settings import Settings
from checker.library.mathlib.finsets import Finset, range_of
from checker.library.mathlib.sets import Set, set_of, universe
from checker.library.notation import Expr, fun, number
from checker.logic.errors import Unsupported
from checker.logic.frozen import frozen
from checker.logic.node import Node
from checker.logic.statement import Statement
from checker.logic.terms import Term, Var
from checker.logic.types import FRACTIONAL, NAT, PROP, Fun, Type, TypeVar
from checker.printing.lean import show

MAX_TYPE_CHOICES = 4
MAX_VALUE_CHOICES = 8

_SERIES = Extension(series=True)


@frozen
class SpecialCase:
    problem: Problem
    choices: Mapping[Var | TypeVar, Node]
    effort: float = 1


def refutation(cases: Iterable[SpecialCase], settings: Settings, budget: Budget) -> Evidence | None:
    if Engine.SEARCH not in settings.engines:
        return None
    from checker.engines.search.numeric import search

    effort = rounds.SPECIAL_DRAWS[budget.round]
    for case in cases:
        found = search(case.problem, budget.share(0.5), effort=effort * case.effort)
        if found.outcome is Outcome.REFUTED:
            return with_choices(found, case.choices)
    return None


def with_choices(evidence: Evidence, choices: Mapping[Var | TypeVar, Node]) -> Evidence:
    """Evidence about a special case, saying which case that is."""
    if not choices:
        return evidence
    shown = tuple(Shown(var.name, show(value)) for var, value in choices.items())
    instance = evidence.instance
    return replace(
        evidence,
        summary=in_the_case(", ".join(f"{s.name} = {s.value}" for s in shown), evidence.summary),
        instance=instance
        and replace(
            instance, variables=shown + instance.variables, witness={**choices, **instance.witness}
        ),
    )


def as_a_test(evidence: Evidence, conclusion: Term, choice: Mapping[TypeVar, Type]) -> Evidence:
    """Turn evidence about a special case into evidence about the general statement.

    A counterexample stays one. A proof, a bounded check or a clash shows at most that the statement
    held on an instance.
    """
    outcome, instance = evidence.outcome, evidence.instance
    if outcome in (Outcome.PROVED, Outcome.CONTRADICTORY, Outcome.BOUNDED):
        outcome = Outcome.TESTED if instance else Outcome.INCONCLUSIVE
    instance = instance and _as_written(instance, conclusion)
    test = replace(evidence, outcome=outcome, instance=instance, clash=())
    return with_choices(test, dict(choice.items()))


def _as_written(instance: Instance, conclusion: Term) -> Instance:
    """Name the sides as the generic statement has them: `a * b`, and not a table at a and b."""
    from checker.engines.witness import sides_of

    terms = sides_of(conclusion) if instance.sides[1:] else (conclusion,)
    if len(terms) != len(instance.sides):
        return instance
    pairs = zip(instance.sides, terms, strict=True)
    return replace(instance, sides=tuple(replace(side, name=show(term)) for side, term in pairs))


def in_the_case(case: str, summary: str) -> str:
    """Prefix a summary with "With α = ℕ: ", merging it with any such prefix that is there."""
    rest = summary.removeprefix("With ")
    return f"With {case}{': ' if rest == summary else '; '}{rest}"


def at_types(statement: Statement, types: Mapping[TypeVar, Type]) -> Iterator[SpecialCase]:
    """The statement at some types, unless it needs one of them to be finite, as a measure does."""
    with suppress(Unsupported):
        yield SpecialCase(
            lower(statement.instantiate(types), extension=_SERIES), dict(types.items())
        )


def at_naturals(problem: Problem) -> Iterator[SpecialCase]:
    """Special cases with ℕ for the types that may be infinite: all together, and then each alone.

    After those come cases in which variables also take values that only exist on ℕ.
    """
    wide = may_be_infinite(problem)
    groups = dict.fromkeys([tuple(wide), *((type_,) for type_ in wide)]) if wide else {}
    cases = (at_types(problem.statement, dict.fromkeys(group, NAT)) for group in groups)
    found = []
    for base in islice(chain.from_iterable(cases), MAX_TYPE_CHOICES):
        found.append(base)
        yield base
    choices = ((base, values) for base in found for values in _value_choices(base, problem))
    for base, values in islice(choices, MAX_VALUE_CHOICES):
        with suppress(Unsupported):
            case = lower(base.problem.statement.instantiate(values), extension=_SERIES)
            yield SpecialCase(case, {**base.choices, **values}, effort=0.25)


def _value_choices(base: SpecialCase, problem: Problem) -> list[dict[Var | TypeVar, Node]]:
    """Infinite values for the variables whose types now mention ℕ: all at once, then one by one."""
    options = {
        var: [value.term for value in values]
        for var in base.problem.statement.variables
        if var not in problem.statement.variables and (values := _infinite_values(var.type))
    }
    together: dict[Var | TypeVar, Node] = {var: terms[0] for var, terms in options.items()}
    alone: list[dict[Var | TypeVar, Node]] = [
        {var: term} for var, terms in options.items() for term in terms
    ]
    return [together, *alone] if len(options) > 1 else alone


def _infinite_values(type_: Type) -> list[Expr]:
    """Values on ℕ that no finite type mimics, and that search draws seldom or never."""
    if type_ == Set(NAT):
        return [universe(α=NAT)]
    if not isinstance(type_, Fun) or type_.domain != NAT:
        return []
    result = type_.codomain
    if result == NAT:  # the one is not onto, and the other is not injective
        return [fun(NAT, lambda n: n + 1), fun(NAT, lambda n: n - 1)]
    if result in FRACTIONAL:  # the one has no bound, and the other no least value
        return [
            fun(NAT, lambda n: n.to(result) + 1),
            fun(NAT, lambda n: number(1, result) / (n.to(result) + 1)),
        ]
    if result == Fun(NAT, PROP):
        return [
            fun(NAT, lambda m: fun(NAT, lambda n: m < n)),
            fun(NAT, lambda m: fun(NAT, lambda n: n < m)),
            fun(NAT, lambda m: fun(NAT, lambda n: m <= n)),
        ]
    if result == Set(NAT):
        return [
            fun(NAT, lambda m: set_of(NAT, lambda n: n == m)),
            fun(NAT, lambda m: set_of(NAT, lambda n: m <= n)),
        ]
    return [range_of()] if result == Finset(NAT) else []
