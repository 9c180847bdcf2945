"""Chooses the free values of a solution, and has the statement judged at it.

All of this only proposes. `confirm` then proves every hypothesis, from the solution's equations.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

from checker.engines.evidence import Evidence, Outcome, Shown, Witness
from checker.engines.lowering.folding import for_all
from checker.engines.quantified import Oracle, confirm
from checker.engines.quantified.universals import number_at, universal
from checker.engines.recurrences.closed_forms import lower_bounds, with_closed_forms
from checker.engines.recurrences.equations import Unknown, plainly
from checker.engines.recurrences.solutions import Free, System
from checker.engines.reduction.reduction import Reduction
from checker.engines.reduction.unfolding import instantiated
from checker.engines.search import sample
from checker.logic import build
from checker.logic.binding import substitute, walk
from checker.logic.build import prim, spine
from checker.logic.definitions import Variable
from checker.logic.names import HYGIENE_MARK
from checker.logic.statement import Statement
from checker.logic.terms import Apply, Lit, Op, Term, Var
from checker.logic.types import NAT, Number, TypeVar, signature
from checker.printing.lean import show_value

SAMPLING_EFFORT = 0.5
MAX_FREE = 3  # values at small arguments that are chosen apart from the rest
MAX_LEMMAS = 4
_FAR = 1000


def witnesses(statement: Statement, system: System, oracle: Oracle) -> Iterator[Evidence]:
    """Evidence at a solution: first with 1 for each free value, then with what search proposes."""
    own = {each.var for each in system.branches}
    others = [*statement.types, *(var for var in statement.variables if var not in own)]
    ones = {f: number_at(1, signature(f.plain.type)[1]) for f in system.branches}
    simplest = {function: value for function, value in ones.items() if value}
    is_met = False
    if not others and len(simplest) == len(ones):
        if is_met := bool(found := _judged(statement, system, simplest.__getitem__, {}, oracle)):
            yield from filter(None, [found])
        if is_met and not _has_gaps(system, oracle):
            return
    free, chosen = _free_variables(system, oracle)
    budget = replace(oracle.budget.share(0.5), shows_examples=True)  # its values are needed
    found = sample(_solved(statement, system, free, chosen), budget, SAMPLING_EFFORT)
    if found.instance and not (is_met and found.outcome is Outcome.TESTED):
        by_name = {var.name: value for var, value in found.instance.witness.items()}
        wanted: list[Var | TypeVar] = [*others, *chosen]  # type: ignore[list-item]
        if all(each.name in by_name for each in wanted):
            given = {each: by_name[each.name] for each in wanted}
            yield from filter(None, [_judged(statement, system, free, given, oracle)])


def _gaps(function: Unknown, system: System, oracle: Oracle) -> list[Term]:
    """The first few arguments that no case covers."""
    x, *more = function.indices()
    covered = build.disjunction(row.condition for row in system.branches[function])
    small = (Lit(n, x.type) for n in range(0 if more else MAX_FREE + 1))
    return [n for n in small if oracle.reducer.peek(substitute(covered, {x: n})) is False]


def _has_gaps(system: System, oracle: Oracle) -> bool:
    return any(f.indices()[1:] or _gaps(f, system, oracle) for f in system.branches)


def _free_variables(system: System, oracle: Oracle) -> tuple[Free, list[Var]]:
    """Variables for the free values, for search to draw.

    Each of the first few gaps gets one, and the first of those serves for all other gaps. For a
    function of several arguments, the free values are one function variable.
    """
    bodies, variables = {}, list[Var]()

    def new(function: Unknown) -> Term:
        arguments = function.parameters if function.parameters[1:] else ()
        type_ = function.plain.type if arguments else signature(function.plain.type)[1]
        variables.append(Var(f"{function.var.name}{HYGIENE_MARK}{len(variables)}", type_))
        return build.apply(variables[-1], *arguments)

    for function in system.branches:
        body = new(function)
        for point in _gaps(function, system, oracle)[1:]:
            body = prim(Op.ITE, prim(Op.EQ, function.indices()[0], point), new(function), body)
        bodies[function] = body
    return bodies.__getitem__, variables


def _solved(statement: Statement, system: System, free: Free, chosen: list[Var]) -> Statement:
    """The statement at the solution, less the recurrences, which evaluation cannot confirm."""
    recurrences = [h for at in system.hypotheses if (h := statement.hypotheses[at]).prop.height]
    kept = (binder for binder in statement.binders if binder not in recurrences)
    wider = Statement((*map(Variable, chosen), *kept), statement.conclusion)
    return Reduction.of(wider).assigned(system.solved(free).values).statement


def _judged(
    statement: Statement, system: System, free: Free, given: Witness, oracle: Oracle
) -> Evidence | None:
    """Confirm at a solution. A closed form is tried first: it is easier to run, prove and read."""
    for each in filter(None, (with_closed_forms(system, free, given, oracle), system)):
        solution = each.solved(free, given)
        wanted = (*statement.types, *statement.variables)
        witness: Witness = {var: value for var, value in given.items() if var in wanted}
        witness.update(solution.values.items())
        oracle.lemmas = list(solution.equations)
        conclusion = instantiated(statement.conclusion, witness)
        if each is not system and (bounds := list(lower_bounds(conclusion, oracle))):
            oracle.settle(conclusion, bounds)
        attempt = partial(confirm, statement, witness, oracle, wants_example=True)
        found = attempt()
        if found.details.get("unproved") and each is system:
            guesses = [instantiated(g, solution.plain) for g in _guesses(statement, system, oracle)]
            found = attempt() if _learns(guesses, oracle) else found
        oracle.lemmas = []
        if found.instance:
            formulas = {var.name: show_value(term) for var, term in solution.formulas.items()}
            shown = (Shown(v.name, formulas.get(v.name, v.value)) for v in found.instance.variables)
            return replace(found, instance=replace(found.instance, variables=tuple(shown)))
    return None


def _learns(guesses: list[Term], oracle: Oracle) -> bool:
    """Prove what guesses it can, and add them to the oracle's lemmas. True if there was one."""
    likely = [each for each in guesses if not each.free and oracle.reducer.peek(each) is not False]
    before = len(oracle.lemmas)
    for guess in likely[:MAX_LEMMAS]:
        if oracle.proves(guess):
            oracle.lemmas.append(guess)
    return len(oracle.lemmas) > before


def _guesses(statement: Statement, system: System, oracle: Oracle) -> list[Term]:
    """Guesses at lemmas that keep a subtraction from truncating, or a divisor from being 0.

    They say that one of the earlier terms in an equation is at most another, or that the function
    is positive.
    """
    functions, found = list(system.branches), list[Term]()
    heads = {each.plain for each in functions if each.plain.type == NAT >> NAT}
    for at in system.hypotheses:
        fact = universal(plainly(statement.hypotheses[at].prop, functions), oracle.reducer)
        far = {var: number_at(_FAR, var.type) or var for var in fact.variables}
        places = {
            call: place
            for call in walk(fact.claim)
            if isinstance(call, Apply) and spine(call)[0] in heads and len(far) == 1
            if (place := oracle.reducer.rational(substitute(call.argument, far))) is not None
        }
        for pair in combinations(sorted(places, key=places.__getitem__)[:-1], 2):
            found.append(for_all(fact.variables, replace(fact, claim=prim(Op.LE, *pair)).body))
    for function in functions:
        value = build.apply(function.plain, *function.parameters)
        if isinstance(value.type, Number):
            found.append(for_all(function.parameters, prim(Op.LT, Lit(0, value.type), value)))
    return list(dict.fromkeys(found))
