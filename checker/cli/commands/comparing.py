"""`link` and `diff`."""

from typing import Any

import click

from checker.cli.commands import options

# Written out, so that `--help` imports nothing.
FAILURES = (
    "weaker",
    "changed",
    "removed",
    "lost-proof",
    "stronger",
    "equivalent",
    "renamed",
    "added",
    "unsupported",
)


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--specs", metavar="FILE", multiple=True, help="Repeatable. Default: the catalogue.")
@options.shared
def link(sources: tuple[str, ...], specs: tuple[str, ...], **given: Any) -> None:
    """Compare Python specs with the Lean theorems of the same names."""
    from checker.cli import comparisons

    options.run(given, lambda session: comparisons.link(session, specs, sources))


@click.command()
@click.argument("old")
@click.argument("rest", metavar="[NEW] [PATH]...", nargs=-1)
@click.option("--git", is_flag=True, help="OLD and NEW are revisions of the current repository.")
@click.option(
    "--fail-on",
    type=click.Choice(FAILURES),
    multiple=True,
    help=f"Only these changes fail. Repeatable. Default: {', '.join(FAILURES[:4])}.",
)
@options.shared
def diff(
    old: str, rest: tuple[str, ...], git: bool, fail_on: tuple[str, ...], **given: Any
) -> None:
    """Compare two sources, two git revisions, or a revision and the working tree.

    With --git, NEW is the working tree if it is left out. Each PATH is a file or folder to compare.
    With none, the whole repository is.
    """
    from checker.cli import comparisons

    own = comparisons.DiffOptions(fail_on, given["verbose"])
    if git:
        options.run(given, lambda session: comparisons.diff_revisions(session, old, rest, own))
    elif not rest:
        raise click.UsageError("diff compares two sources; NEW may be left out only with --git")
    elif rest[1:]:
        raise click.UsageError("diff compares two sources; a PATH goes only with --git")
    else:
        options.run(given, lambda session: comparisons.diff(session, old, rest[0], own))
