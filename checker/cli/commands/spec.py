"""The command `spec`."""

import click

from checker.cli.commands import options


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@options.only
@click.option("--output", "-o", metavar="FILE.py", help="Write the specs here.")
@options.jobs
@click.option("--no-cache", is_flag=True, hidden=True, expose_value=False)  # accepted, unused
def spec(
    sources: tuple[str, ...], only: tuple[str, ...], output: str | None, jobs: int | None
) -> None:
    """Print Python specs for Lean theorems, with the definitions that they use.

    A theorem that cannot be written is named, with the reason.
    """
    from checker.cli.spec_files import write

    raise SystemExit(write(sources, only, output, jobs))
