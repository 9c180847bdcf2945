"""Runs the benchmarks, and exits 1 if a target is missed."""

import compileall
import os
import platform
import tempfile
from pathlib import Path

import click

from benchmarks import (
    confirming,
    data,
    data_sets,
    editing,
    instances,
    interfaces,
    large_site,
    peers,
    projects,
    public,
    revisions,
    specs,
    subjects,
    sympy_check,
    targets,
    written_reports,
)
from benchmarks.bench import JOBS, ROOT, Bench, Skipped, print_row

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        targets.start_up,
        targets.catalogue,
        sympy_check.sympy_check,
        targets.needles,
        targets.probability,
        targets.audit,
        targets.growth,
        data.labelled_data,
        data.mutants,
        data.list_pages,
        data_sets.data_sets,
        data_sets.data_set_growth,
        subjects.subject_pages,
        peers.plain_z3,
        peers.plausible,
        interfaces.pages,
        interfaces.commands,
        instances.showing,
        large_site.large_site,
        written_reports.written_reports,
        editing.watching,
        revisions.linglib_commit,
        revisions.long_sum,
        specs.specs,
        projects.linglib,
        projects.imo,
        projects.econ,
        public.real_faults,
        public.minif2f,
        public.putnam,
        public.compfiles,
        confirming.lean_cases,
        confirming.lean_mutants,
        confirming.lean_minif2f,
        confirming.lean_files,
        confirming.lean_values,
    )
}
_COLUMNS = ("Work", "Wall (s)", "In F", "CPU (s)", "Peak (MB)", "Target", "Result")
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option("--shared", type=_FOLDER, help="The cases, pages and baselines. Default: ../shared.")
@click.option("--linglib", type=_FOLDER, help="A checkout of hawkrobe/linglib.")
@click.option("--imo", type=_FOLDER, help="A checkout of roozbeh-yz/IMO-Steps.")
@click.option("--econ", type=_FOLDER, help="A checkout of nikhgarg/EconCSLib.")
@click.option("--mutants", type=_FOLDER, help="Files of 400 mutants each, from Mutate.lean.")
@click.option("--docs", type=_FOLDER, help="The docs folder of SmaniaD/Burkholder.")
@click.option("--plausible", type=_FOLDER, help="A built copy of leanprover-community/plausible.")
@click.option("--repositories", type=_FOLDER, help="Clones of benchmarks, each named OWNER+NAME.")
@click.option("--released", type=_FOLDER, help="A checkout of lemmascope at fc7d52a.")
@click.option("--faults", type=_FILE, help="A list of faults. Default: cases/real_faults.jsonl.")
@click.option("--lean-files", type=_FILE, help="A list of Lean files, whose imports are built.")
@click.option("--repeats", type=click.IntRange(1), default=3, help="Of each short run. Default: 3.")
def main(names: tuple[str, ...], repeats: int, **inputs: Path | None) -> None:
    """Time whole processes with a cold cache. With no names, run every benchmark.

    F is the wall time of `python -c "import sympy, z3"`, measured first.
    """
    inputs["shared"] = inputs["shared"] or ROOT.parent / "shared"
    compileall.compile_dir(ROOT / "checker", quiet=1)  # as installing does
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:JOBS])
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), inputs, repeats)
        machine = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
        print(f"F = {bench.unit:.3f} s, with {JOBS} jobs on {machine}.\n")
        print_row(_COLUMNS)
        print_row(["---"] * len(_COLUMNS))
        for name in names or BENCHMARKS:
            try:
                BENCHMARKS[name](bench)
            except Skipped as reason:
                print_row((name, *[""] * (len(_COLUMNS) - 2), f"skipped: {reason}"))
    raise SystemExit(bool(bench.misses))


if __name__ == "__main__":
    main()
