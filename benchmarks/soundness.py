"""Gives the prover false statements: `python -m benchmarks.soundness [SOURCE…]`.

They are mutants of the statements that it proves, each refuted by the exact evaluator.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import click

from checker.engines.evidence import Budget, Outcome
from checker.engines.lowering import Problem, lower
from checker.engines.search import search
from checker.engines.symbolic import prove
from checker.judge.audit.mutations import mutations
from checker.logic.definitions import Hypothesis
from checker.logic.errors import IllTyped, Unsupported
from checker.logic.printing import show_statement
from checker.logic.statement import Statement
from checker.run.reading import outline
from checker.run.sources import Specs, sources_or_catalogue

SECONDS = 30
SEARCH_EFFORT = 0.1
MAX_CHANGES = 3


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


def false_mutants(statements: Iterable[Statement], seed: int) -> Iterator[Problem]:
    """Distinct refuted mutants in a seeded order: those with one change first, and so on."""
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
                    if search(problem, _budget(), effort=SEARCH_EFFORT).outcome is Outcome.REFUTED:
                        yield problem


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


@click.command()
@click.argument("sources", nargs=-1)
@click.option("--count", default=5000, show_default=True, help="How many false mutants to try.")
@click.option("--seed", default=0, show_default=True)
def main(sources: tuple[str, ...], count: int, seed: int) -> None:
    """Exit with 1 if a false mutant is proved, or if there are too few."""
    tally: Counter[bool] = Counter()
    for problem in islice(false_mutants(statements_of(sources), seed), count):
        tally[is_proved := _is_proved(problem)] += 1
        if is_proved:
            click.echo(f"Proved, and false: {show_statement(problem.statement)}")
    click.echo(f"{tally.total():,} refuted mutants, of which {tally[True]} were proved.")
    raise SystemExit(tally[True] > 0 or tally.total() < count)


if __name__ == "__main__":
    main()
