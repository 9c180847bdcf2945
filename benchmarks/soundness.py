"""Tries to catch a false proof: `python -m benchmarks.soundness [SOURCE…]`.

It gives the prover false mutants of the statements that it proves. Each is refuted by the exact
evaluator, at values that search or z3 found. With `--challenge` it takes the statements as they
are, and has the other engines try to refute each proof and each clash.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum, auto
from itertools import islice

import click

from checker.engines.bounded import search_models
from checker.engines.evidence import Budget, Outcome
from checker.engines.grounds import is_withdrawn
from checker.engines.lowering import Problem, lower
from checker.engines.search.numeric import search
from checker.engines.symbolic import contradict, prove
from checker.judge.audit.mutations import mutations
from checker.judge.check import check_statement
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict
from checker.logic.definitions import Hypothesis
from checker.logic.errors import IllTyped, Unsupported
from checker.logic.statement import Statement
from checker.printing.lean import show_statement
from checker.run.reading import outline
from checker.run.sources import Specs, sources_or_catalogue

SECONDS = 30
SEARCH_EFFORT = 0.1
MAX_CHANGES = 3


class Refuter(Enum):
    SEARCH = auto()
    Z3 = auto()


def neighbours(statement: Statement) -> list[Statement]:
    """With the conclusion changed, or with one hypothesis changed or left out."""
    found = [mutation.statement for mutation in mutations(statement)]
    for n, binder in enumerate(statement.binders):
        if isinstance(binder, Hypothesis) and not binder.structural:
            before, after = statement.binders[:n], statement.binders[n + 1 :]
            changed = () if binder.instance else mutations(Statement(before, binder.prop))
            choices = [(), *((replace(binder, prop=m.statement.conclusion),) for m in changed)]
            found += [replace(statement, binders=(*before, *one, *after)) for one in choices]
    return found


def mutants(statements: Iterable[Statement], seed: int) -> Iterator[Problem]:
    """Distinct mutants of those that are proved, in a seeded order, with fewest changes first."""
    chance = random.Random(seed)
    generation = [statement for statement in statements if _is_proved(_lowered(statement))]
    seen = set()
    for _ in range(MAX_CHANGES):
        generation = [mutant for statement in generation for mutant in neighbours(statement)]
        chance.shuffle(generation)
        for statement in generation:
            if problem := _lowered(statement):
                key = problem.goal, tuple(premise.formula for premise in problem.premises)
                if key not in seen:
                    seen.add(key)
                    yield problem


def false_mutants(statements: Iterable[Statement], seed: int) -> Iterator[Problem]:
    """The mutants that a short search refutes."""
    return filter(_is_plainly_false, mutants(statements, seed))


def refuter(problem: Problem) -> Refuter | None:
    """What it takes to refute a problem. z3 counts only where a run's first search would fail."""
    outcome = search(problem, _budget(), effort=SEARCH_EFFORT).outcome
    if outcome is Outcome.REFUTED:
        return Refuter.SEARCH
    if outcome in (Outcome.PROVED, Outcome.CONTRADICTORY):
        return None
    if search_models(problem, _budget()).outcome is not Outcome.REFUTED:
        return None
    return Refuter.SEARCH if search(problem, _budget()).outcome is Outcome.REFUTED else Refuter.Z3


def is_fooled(problem: Problem) -> bool:
    """Whether the prover proves a false problem, or says that no values meet its hypotheses.

    A proof that the check of normal forms withdrew counts too: no user is misled, but it is a bug.
    """
    answers = (attempt(problem, _budget()) for attempt in (prove, contradict))
    return any(one.outcome is not Outcome.INCONCLUSIVE or is_withdrawn(one) for one in answers)


def _is_plainly_false(problem: Problem) -> bool:
    return search(problem, _budget(), effort=SEARCH_EFFORT).outcome is Outcome.REFUTED


def _lowered(statement: Statement) -> Problem | None:
    try:
        return lower(statement)
    except (Unsupported, IllTyped):
        return None


def _is_proved(problem: Problem | None) -> bool:
    return problem is not None and prove(problem, _budget()).outcome is Outcome.PROVED


def _budget() -> Budget:
    return Budget.of(SECONDS)


def statements_of(paths: tuple[str, ...]) -> Iterator[Statement]:
    for source in sources_or_catalogue(paths):
        if isinstance(source, Specs):
            declarations = source.declarations
        else:
            declarations = tuple(read(False) for read in outline(source).readers)
        yield from (found.statement for found in declarations if found.statement)


def try_mutants(statements: Iterable[Statement], count: int, seed: int) -> bool:
    refuted = ((each, how) for each in mutants(statements, seed) if (how := refuter(each)))
    tally: Counter[Refuter] = Counter()
    faults = 0
    for problem, how in islice(refuted, count):
        tally[how] += 1
        if is_fooled(problem):
            faults += 1
            click.echo(f"Proved, and false: {show_statement(problem.statement)}")
    click.echo(
        f"{tally.total():,} refuted mutants ({tally[Refuter.Z3]:,} by z3 alone),"
        f" of which {faults} were proved."
    )
    return not faults and tally.total() == count


def challenge_proofs(statements: Iterable[Statement]) -> bool:
    tally: Counter[Verdict] = Counter()
    for statement in statements:
        judgement = check_statement(statement, Settings(timeout=SECONDS, challenge_proofs=True))
        tally[judgement.verdict] += 1
        if judgement.verdict is Verdict.ERROR:
            click.echo(f"{judgement.reason} In: {show_statement(statement)}")
    proofs = tally[Verdict.PROVED] + tally[Verdict.PROVED_FINITE]
    click.echo(
        f"Of {tally.total():,} statements, {proofs:,} proofs and {tally[Verdict.VACUOUS]:,} clashes"
        f" stood, and {tally[Verdict.ERROR]} fell."
    )
    return not tally[Verdict.ERROR]


@click.command()
@click.argument("sources", nargs=-1)
@click.option("--count", default=5000, show_default=True, help="How many false mutants to try.")
@click.option("--seed", default=0, show_default=True)
@click.option("--challenge", is_flag=True, help="Try to refute the sources' own proofs instead.")
def main(sources: tuple[str, ...], count: int, seed: int, challenge: bool) -> None:
    """Exit with 1 if a proof is shown to be wrong, or if there are too few false mutants."""
    statements = statements_of(sources)
    passes = challenge_proofs(statements) if challenge else try_mutants(statements, count, seed)
    raise SystemExit(not passes)


if __name__ == "__main__":
    main()
