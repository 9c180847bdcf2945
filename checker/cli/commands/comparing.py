"""`link` and `diff`."""

from typing import Any

import click

from checker.cli.commands import options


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
@click.argument("new")
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option("--git", is_flag=True, help="OLD and NEW are revisions of the current repository.")
@options.shared
def diff(old: str, new: str, paths: tuple[str, ...], git: bool, **given: Any) -> None:
    """Compare two sources, or two git revisions.

    With --git, each PATH is a file or folder to compare. With none, the whole repository is.
    """
    from checker.cli import comparisons

    if git:
        options.run(given, lambda session: comparisons.diff_revisions(session, old, new, paths))
    elif paths:
        raise click.UsageError("diff compares two sources; a PATH goes only with --git")
    else:
        options.run(given, lambda session: comparisons.diff(session, old, new))
