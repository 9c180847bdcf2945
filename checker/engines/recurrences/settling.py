"""Settles a statement by solving the recurrences among its hypotheses.

A solution is a witness once every hypothesis has been proved of it, and it may then refute the
statement.

If the hypotheses also imply the equations, then every function that meets them is the solution for
some choice of the free values. Whatever evaluates without looking at a free value therefore holds
of all such functions. That can show the conclusion to be true, or it or a hypothesis to be false.
"""

from contextlib import suppress

from checker.engines.evidence import Engine, Evidence, Outcome
from checker.engines.grounds import by_instances
from checker.engines.quantified import Oracle
from checker.engines.quantified.clashes import denied
from checker.engines.quantified.reducer import OutOfWork
from checker.engines.recurrences.equations import Case, Unknown, cases, sequences
from checker.engines.recurrences.solutions import System, is_forced, systems
from checker.engines.recurrences.witnesses import witnesses
from checker.engines.reduction.unfolding import instantiated
from checker.logic import build
from checker.logic.definitions import Definition, Variable
from checker.logic.errors import IllTyped
from checker.logic.names import HYGIENE_MARK
from checker.logic.statement import Statement
from checker.logic.terms import FALSE, Term, Unread
from checker.logic.types import INTEGRAL, signature
from checker.printing.lean import label


def by_recurrence(statement: Statement, oracle: Oracle) -> list[Evidence]:
    """Evidence of a counterexample, an example, a proof, a clash, or a false conclusion."""
    found: list[Evidence] = []
    with suppress(OutOfWork, IllTyped, RecursionError):
        unknowns = sequences(statement)
        readings = cases(statement, unknowns, oracle.reducer)
        defined = {case.function for case in readings if _defines(case)}
        if len(defined) < len(unknowns):
            readings = cases(statement, [f for f in unknowns if f in defined], oracle.reducer)
        for system in systems(readings, oracle) if defined else ():
            if not found and (forced := _forced(statement, system, oracle)):
                found.append(forced)
            if found and found[0].outcome is Outcome.CONTRADICTORY:
                break
            is_proved = bool(found) and found[0].outcome is Outcome.PROVED
            for evidence in witnesses(statement, system, oracle):
                found.append(evidence)
                if is_proved or evidence.outcome is Outcome.REFUTED:
                    break
            if any(each.instance for each in found):
                break
    return found


def _defines(case: Case) -> bool:
    """A function of a real number is left to search, unless its equation is a recurrence."""
    function = case.function
    is_recursive = function.plain in case.value.free
    return case.anchor is None and (is_recursive or function.indices()[0].type in INTEGRAL)


def _forced(statement: Statement, system: System, oracle: Oracle) -> Evidence | None:
    """What evaluation shows of every solution, with the free values left unknown."""
    values = system.solved(_unknown_value).values
    names = list(map(label, statement.hypotheses))
    used = list(dict.fromkeys(names[at] for at in system.hypotheses))
    forces = f"{', '.join(used)} force{'s' * (len(used) == 1)} values"

    def truth(prop: Term) -> bool | None:
        if prop.free.isdisjoint(values):
            return None
        closed = instantiated(prop, values)
        return oracle.reducer.peek(closed) if closed.height else oracle.evaluated(closed)

    for name, hypothesis in zip(names, statement.hypotheses, strict=True):
        if truth(hypothesis.prop) is False:
            clash = tuple(each for each in dict.fromkeys(names) if each in (*used, name))
            summary = f"{forces} at which {name} is false."
            claimed = (
                () if statement.conclusion == FALSE else clash
            )  # for `False`, a clash is a proof
            is_shown = is_forced(system, oracle)
            return by_instances(Engine.SYMBOLIC, summary, (), claimed) if is_shown else None
    is_about = not statement.conclusion.free.isdisjoint(values)
    holds = oracle.evaluated(instantiated(statement.conclusion, values)) if is_about else None
    if holds is None or not is_forced(system, oracle):
        return None
    if holds:
        return by_instances(Engine.SYMBOLIC, f"{forces} at which it evaluates to True.", ())
    return denied(f"{forces} at which the conclusion is false.")


def _unknown_value(function: Unknown) -> Term:
    """A call that evaluation may pass around, and never look into."""
    result = signature(function.plain.type)[1]
    body = Unread(f"the hypotheses leave a value of {function.var.name} free", "", result)
    name = f"{function.var.name}{HYGIENE_MARK}free"
    definition = Definition(name, tuple(map(Variable, function.parameters)), body)
    return build.call(definition, *function.parameters)
