"""Cross references for `show`, and for the reports that set a spec beside its Lean theorem."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from checker.judge.results import Report, Result
from checker.run.checking import examined
from checker.run.jobs import Plan
from checker.run.runner import Runner
from checker.run.sources import Source, sources_or_catalogue
from checker.run.stack import deeply

# `show` lists the theorems that share a definition. Past this many, it looks only in one file.
MAX_NEIGHBOURS = 1_000


def linked(runner: Runner, results: Sequence[Result]) -> tuple[Result, ...]:
    """The Lean results that have a spec of the same name among the results, compared with it."""
    specs = {r.declaration.name: r.declaration for r in results if r.declaration.is_spec}
    lean = [r for r in results if not r.declaration.is_spec and r.declaration.name in specs]
    if not lean:
        return ()
    from checker.judge.compare import pair_up
    from checker.run.diff.matching import compare_pairs

    pairs = deeply(lambda: [pair_up([specs[r.declaration.name]], [r.declaration])[0] for r in lean])
    comparisons = compare_pairs(runner, pairs)
    return tuple(replace(r, comparison=c) for r, c in zip(lean, comparisons, strict=True))


def one_in_full(
    runner: Runner, sources: Sequence[Source], choose: Callable[[list[str], list[str]], str]
) -> tuple[Report, list[Result]]:
    """A report on all the theorems in sight, and the results for the one name that is checked.

    `choose` picks that name from those of the sources and those of the catalogue.
    """
    from checker.judge.compare import mismatches

    theorems = runner.theorems(sources)
    if not theorems:
        runner.raise_problems()
    own_specs = {theorem.name for theorem in theorems if theorem.home is None}
    shipped = [t for t in runner.theorems(sources_or_catalogue(())) if t.name not in own_specs]
    name = choose([theorem.name for theorem in theorems], [theorem.name for theorem in shipped])
    if any(theorem.name == name for theorem in shipped):
        theorems = shipped + theorems
    named = [theorem for theorem in theorems if theorem.name == name]
    homes = {theorem.home for theorem in named}
    near = [t for t in theorems if len(theorems) <= MAX_NEIGHBOURS or t.home in homes]
    runner.examine(near, Plan(judge=False, terms=True))
    own = examined(runner, named, Plan(audit=True, terms=True))
    lean_side = linked(runner, own)
    if any(result.comparison and mismatches(result.comparison) for result in lean_side):
        own = list(lean_side)  # the spec's verdict would be of another statement
    elif lean_side:
        own = [result for result in own if result.declaration.is_spec]
    others = [theorem.result() for theorem in theorems if theorem.name != name]
    return Report("check", (*own, *others), lean_side), own
