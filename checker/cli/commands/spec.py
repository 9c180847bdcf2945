"""`spec`."""

import click


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option(
    "--only", metavar="GLOB", multiple=True, help="Only theorems of this name. Repeatable."
)
@click.option("--output", "-o", metavar="FILE.py", help="Write the specs here.")
@click.option(
    "--jobs", "-j", metavar="N", type=click.IntRange(1), help="Default: one for each core."
)
@click.option("--no-cache", is_flag=True, hidden=True, expose_value=False)  # it never has one
def spec(
    sources: tuple[str, ...], only: tuple[str, ...], output: str | None, jobs: int | None
) -> None:
    """Print Python specs for Lean theorems, with the definitions that they use.

    A theorem that cannot be written is named, with the reason.
    """
    from checker.cli.spec_files import write

    raise SystemExit(write(sources, only, output, jobs))
