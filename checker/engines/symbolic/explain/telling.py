"""Puts the parts of a written proof in order."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from checker.engines.evidence import Budget, Phrase, Step
from checker.engines.lowering import Problem
from checker.engines.symbolic.explain import calculation, needs, reasons
from checker.engines.symbolic.explain.argument import Argument
from checker.engines.symbolic.explain.calculation import Chain
from checker.engines.symbolic.explain.context import Context, listed, named
from checker.engines.symbolic.explain.moves import Line
from checker.engines.symbolic.explain.notation import Notation, has_notation
from checker.engines.symbolic.explain.unfolding import lowered, pointwise, sides_of
from checker.engines.symbolic.facts import denial
from checker.engines.symbolic.induction import refutation
from checker.engines.symbolic.normal.forms import TRUE
from checker.engines.symbolic.normal.formulas import negation
from checker.engines.symbolic.proofs import CaseProof
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.solver.session import SolverSession
from checker.engines.symbolic.translate.problems import GOAL_PREMISE, cases
from checker.engines.symbolic.work import working
from checker.logic.terms import Var
from checker.printing.lean import label

MAX_STEPS = 60
MAX_CALCULATED = 400  # nodes of a goal; the lines of a larger one would be too long to read
FUEL = 60_000

# Mostly a limit on work. But whatever goes wrong in telling a proof, the theorem is still proved.
_FAILURES = (Exception,)


_CONTRADICTION = "A contradiction follows"
_TOO_LONG = Step(ProofRule.SOLVER.title, "The rest of the proof is too long to show.")
_UNFOLDED = Step(ProofRule.UNFOLD.title, "With its definitions unfolded, the claim is evident.")


def steps(
    problem: Problem,
    proofs: Sequence[CaseProof],
    names: int,
    fuel: float,
    budget: Budget,
    is_clash: bool,
) -> tuple[Step, ...]:
    """`proofs` are the prover's, one for each choice of empty types, and none if it needed none.
    They took `fuel`, and brought in so many `names`."""
    session = SolverSession()
    told = _told(problem, proofs, names, budget, is_clash, session)
    silent: list[str] = []
    if is_clash:  # the prover has left out each hypothesis that it can
        stated = (each.name for each in proofs[0].case.premises if not each.is_invariant)
        silent = [name for name in dict.fromkeys(stated) if not needs.is_cited(name, told)]
    elif _TOO_LONG not in told:
        with suppress(*_FAILURES):
            silent = needs.uncited(problem.statement, told, fuel, budget, session)
    if not silent:
        return told
    text = f"The proof also rests on {''.join(map(str, named(silent)))}."
    return (*told, Step(ProofRule.REWRITE.title, text, words=(Phrase(text),)))


def _told(
    problem: Problem,
    proofs: Sequence[CaseProof],
    names: int,
    budget: Budget,
    is_clash: bool,
    session: SolverSession,
) -> tuple[Step, ...]:
    """The first case, in which no type is empty, is worked out again as a calculation.

    If that leads nowhere, it is told as the prover found it, as the others are. A proof about data
    that lowering has encoded, such as an enumeration, is only summed up: its formulas would be
    about the codes.
    """
    told: list[Step] = []
    is_writable = has_notation(problem)
    if is_writable and not is_clash and problem.goal.size <= MAX_CALCULATED:
        with suppress(*_FAILURES), working(budget, FUEL):
            told = _calculated(problem, session)
    try:
        with working(budget, FUEL, names):
            ending = "" if is_clash else "The claim follows"
            contexts = ((Context(problem, case, session), p) for case, p in proofs[bool(told) :])
            arguments = [Argument(context, proof) for context, proof in contexts]
            if arguments and not is_writable:
                return (arguments[0].in_brief(ending or _CONTRADICTION),)
            if arguments and not told:
                main = arguments.pop(0)
                told = list(_argued(main, ending))
                told[:0] = _opening(main.context, problem, told)
            told += _when_empty(arguments, ending)
    except _FAILURES:
        told.append(_TOO_LONG)
    return (*told[:MAX_STEPS], _TOO_LONG) if told[MAX_STEPS:] else tuple(told or [_UNFOLDED])


def _calculated(problem: Problem, session: SolverSession) -> list[Step]:
    """The proof where no type is empty. It has no steps if the calculation led nowhere."""
    statement, points = pointwise(problem.statement, Notation(problem).unused_names())
    problem, lowered_sides = lowered(statement)
    context = Context(problem, next(cases(problem, problem.premises, problem.goal)), session)
    if context.case.goal == problem.goal:
        sides = sides_of(statement.conclusion)
    else:  # it unfolds to a ∀ or an implication, and what is left to show is the end of that
        sides = lowered_sides = sides_of(context.case.goal)
    chains = calculation.calculate(context, sides, lowered_sides)
    steps = _concluded(context, chains)
    return [*_opening(context, problem, steps, points), *steps] if steps else []


def _concluded(context: Context, chains: list[Chain]) -> list[Step]:
    """The calculation, and what closes it. There are no steps if the prover cannot."""
    claim = calculation.last_claim(chains)
    if calculation.meet(context, chains):
        steps = calculation.lines_of(context, chains, Line(claim, ProofRule.NORMALISE))
        same = context.line(ProofRule.NORMALISE, claim, ("the two sides are the same",))
        return steps if steps[1:] else [same]
    proof = refutation([*context.facts, denial(negation(context.claim(claim)))], context.session)
    if proof is None:
        return []
    argument = Argument(context, proof)
    if chains[1:] and argument.is_short:
        link = Line(claim, argument.rule, (reasons.for_agreement(context, argument, claim),))
        return calculation.lines_of(context, chains, link)
    alone = (calculation.lines_of(context, [chain], None) for chain in chains)
    steps = [step for lines in alone if lines[1:] for step in lines]
    if steps and chains[1:]:
        steps.append(context.line(ProofRule.NORMALISE, claim, ("what is left to show",)))
    if not steps and argument.is_short:
        reason = argument.grounds() if context.claim(claim) is not TRUE else ("by algebra",)
        return [context.line(argument.rule, claim, reason)]
    if context.claim(claim) is TRUE:
        return [*steps, context.sentence(ProofRule.SIGNS, *reasons.for_truth(context, claim))]
    return [*steps, *_argued(argument, "The claim follows")]


def _argued(argument: Argument, ending: str) -> Iterator[Step]:
    """Without an `ending`, the hypotheses clash."""
    context = argument.context
    is_induction = any(case.rule is ProofRule.INDUCTION for case, _ in argument.cases)
    if ending and (is_induction or argument.is_direct()):
        if argument.lemmas:
            facts = "these facts" if len(argument.lemmas) > 1 else "this fact"
            yield context.sentence(ProofRule.SOLVER, f"The proof turns on {facts}.")
        yield from argument.steps(ending)
    else:
        if ending:
            yield context.sentence(ProofRule.CASES, "Suppose that the claim fails.")
        yield from argument.steps(_CONTRADICTION)


def _opening(
    context: Context, problem: Problem, steps: list[Step], points: Sequence[Var] = ()
) -> Iterator[Step]:
    """The variables that the proof brings in, and the hypotheses that it cites, written out."""
    rule, spoken = ProofRule.UNFOLD, context.case.goal.free
    if points:
        yield context.sentence(rule, "Compare the two sides at any ", *listed(points), ".")
    if new := [v for v in context.case.variables if v in spoken and v not in problem.variables]:
        yield context.sentence(rule, "Take any ", *listed(new), ".")
    stated = {label(each): each.prop for each in problem.statement.hypotheses}
    for premise in context.case.premises:
        name, formula = f"`{premise.name}`", premise.formula
        if premise.name == GOAL_PREMISE:
            yield context.sentence(rule, "Assume that ", formula, ".")
        elif needs.is_cited(premise.name, steps):
            original = stated.get(premise.name)
            if original is None or context.latex(original) != context.latex(formula):
                yield context.sentence(rule, f"Written out, {name} gives ", formula, ".")


def _when_empty(arguments: list[Argument], ending: str) -> Iterator[Step]:
    """The cases that need nothing but algebra are told together."""
    plain = [each for each in arguments if each.is_short and each.grounds() == ("by ", "algebra")]
    alone = [each.context.case.empty[0] for each in plain if not each.context.case.empty[1:]]
    is_joined = len(plain) == len(arguments) and len(alone) > 1
    for argument in arguments[:1] if is_joined else arguments:
        context = argument.context
        types = alone if is_joined else context.case.empty
        names = listed((f"`{type_.name}`" for type_ in types), "or" if is_joined else "and")
        verb, them = ("are", "them") if types[1:] and not is_joined else ("is", "it")
        opening = "If ", *names, f" {verb} empty, each sum over {them} is 0, and each product 1."
        if argument.is_short:
            words = (*opening, f" {ending or _CONTRADICTION} ", *argument.grounds(), ".")
            yield context.sentence(ProofRule.EMPTY, *words)
        else:
            yield context.sentence(ProofRule.EMPTY, *opening)
            yield from _argued(argument, ending)
