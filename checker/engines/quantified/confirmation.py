"""Judges a statement at values that are given as terms, with the solvers for its quantifiers.

No table meets `∀ x, f (x + 1) = f x + 2 * x + 1`, and evaluation cannot show that `fun x => x ^ 2`
does. Substituting that term leaves a closed formula, which the oracle proves.
"""

from contextlib import suppress
from dataclasses import replace

from checker.engines.evaluate.limits import Exhausted, Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evidence import Engine, Evidence, Instance, Outcome, Shown, Step, Witness
from checker.engines.evidence import exact_instances as counted
from checker.engines.quantified.oracle import Oracle
from checker.engines.quantified.reducer import invariant, is_subset
from checker.engines.reduction.unfolding import instantiated
from checker.engines.replay import DISPLAY_WORK, REPLAYED
from checker.engines.witness import instance, sides_of
from checker.logic import build
from checker.logic.binding import bind, fresh, walk
from checker.logic.build import prim
from checker.logic.data import takes_proof
from checker.logic.statement import Statement
from checker.logic.terms import TRUE, Binding, Call, Op, Term, Var
from checker.logic.types import NAT, Fin, Fun, Prod, TypeVar
from checker.printing.lean import label, show, show_value

SIDES_WORK = 400_000
PROVED_PARTS = "A counterexample was replayed in exact arithmetic, with proofs for its quantifiers."


def confirm(
    statement: Statement,
    witness: Witness,
    oracle: Oracle,
    *,
    wants_example: bool = False,
) -> Evidence:
    """`refuted`, `tested` or inconclusive. The witness has a closed term or type for each variable.

    The hypotheses are proved only if the conclusion fails, unless an example is wanted too.
    """
    hypotheses = (replace(h, prop=instantiated(h.prop, witness)) for h in statement.hypotheses)
    special = Statement(tuple(hypotheses), instantiated(statement.conclusion, witness))
    if not witness.keys() >= {*statement.types, *statement.variables} or any(
        root.free for root in special.roots
    ):
        raise ValueError("a witness must have a closed value for each variable")
    oracle.used.clear()
    pairs = zip(statement.hypotheses, special.hypotheses, strict=True)
    claims = [(f"the hypothesis {label(old)}", new.prop) for old, new in pairs]
    for name, claim in claims:
        if oracle.reducer.peek(claim) is False:
            return _open(f"{name} is false")
    holds = oracle.truth(special.conclusion, None if wants_example else False)
    if holds is None or (holds and not wants_example):
        return _open("the conclusion holds" if holds else "the conclusion cannot be decided")
    for name, claim in claims:
        if not (truth := oracle.truth(claim, wanted=True)):
            return (
                _open(f"{name} is false")
                if truth is False
                else _unproved(f"{name} cannot be decided")
            )
    for var in statement.variables:
        value = witness[var]
        parts = [part for part in walk(value) if not part.free and takes_proof(part)]
        if not all(isinstance(p, Term) and _is_well_typed(p, oracle) for p in (value, *parts)):
            return _unproved(f"{var.name} is not known to lie in its type")
    shown = _instance(statement, special, witness, holds)
    steps = tuple(Step("z3", f"Proved: `{show(claim)}`.") for claim in oracle.used)
    if holds:
        summary, details = f"Held on {counted(1)}.", {"instances": 1}
        return Evidence(Engine.SEARCH, Outcome.TESTED, summary, shown, details=details)
    summary = PROVED_PARTS if steps else REPLAYED
    return Evidence(Engine.SEARCH, Outcome.REFUTED, summary, shown, steps)


def _open(reason: str) -> Evidence:
    return Evidence(Engine.SEARCH, Outcome.INCONCLUSIVE, f"On replay, {reason}.")


def _unproved(reason: str) -> Evidence:
    """Inconclusive only for want of a proof, so the caller may try again with more lemmas."""
    return replace(_open(reason), details={"unproved": True})


def _is_well_typed(value: Term, oracle: Oracle) -> bool:
    """Proofs are erased, so `⟨n - 1, _⟩` passes for a positive number until it is checked."""
    if (claim := typing(value)) is not None:
        return claim == TRUE or oracle.truth(claim, wanted=True) is True
    machine = Machine()
    machine.meter.allow(DISPLAY_WORK)
    with suppress(Undecided, Exhausted, RecursionError):
        return machine.belongs(machine.value(value), value.type)
    return False


def typing(term: Term) -> Term | None:
    """The condition under which a term lies in its type; None if that depends on its data."""
    type_ = term.type
    if isinstance(term, Call) and term.definition.cycle and not takes_proof(term):
        return TRUE  # a definition has its type, given that its arguments have theirs
    if isinstance(type_, Fun):
        point = fresh("x", type_.domain)
        inner = typing(build.reduced(term, point))
        return inner if inner in (None, TRUE) else bind(Binding.FORALL, point, inner or TRUE)
    if isinstance(type_, Fin):
        return prim(Op.LT, build.cast(term, NAT), type_.bound)
    if isinstance(type_, Prod):
        parts = [typing(prim(side, term)) for side in (Op.FST, Op.SND)]
    elif is_subset(type_):
        parts = [typing(prim(Op.UNWRAP, term)), invariant(term)]
    else:
        return None if hasattr(type_, "definition") else TRUE
    return None if None in parts else build.conjunction(filter(None, parts))


def _instance(statement: Statement, special: Statement, witness: Witness, holds: bool) -> Instance:
    machine = Machine()
    machine.meter.allow(SIDES_WORK)
    sides = instance(special, machine, holds).sides
    names = sides_of(statement.conclusion) if len(sides) == 2 else (statement.conclusion,)
    sides = tuple(replace(side, name=show(name)) for side, name in zip(sides, names, strict=True))
    return Instance(_shown(statement, witness), sides, witness=dict(witness))


def _shown(statement: Statement, witness: Witness) -> tuple[Shown, ...]:
    found = []
    variables: tuple[Var | TypeVar, ...] = (*statement.types, *statement.variables)
    for var in variables:
        value = witness[var]
        found.append(Shown(var.name, show_value(value) if isinstance(value, Term) else str(value)))
    return tuple(found)
