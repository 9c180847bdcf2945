"""The commands and their options. So that `--help` is quick, each imports its work when it runs."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from checker.cli.choices import ENGINES, FORMATS, REQUIREMENTS, seconds, size

if TYPE_CHECKING:
    from checker.cli.session import Session

Handler = Callable[..., Any]


_SHARED = (
    click.option(
        "--only", metavar="GLOB", multiple=True, help="Only theorems of this name. Repeatable."
    ),
    click.option("--format", type=click.Choice(FORMATS), default="text", help="Default: text."),
    click.option("--output", "-o", metavar="PATH", help="Write the report here."),
    click.option(
        "--timeout",
        metavar="SECONDS",
        type=seconds,
        help="For each theorem. Default: 10.",
    ),
    click.option("--max-size", metavar="N", type=size, help="The largest finite type to try."),
    click.option(
        "--jobs", "-j", metavar="N", type=click.IntRange(1), help="Default: one for each core."
    ),
    click.option(
        "--engine", type=click.Choice(ENGINES), multiple=True, help="Repeatable. Default: all."
    ),
    click.option(
        "--require",
        type=click.Choice(REQUIREMENTS),
        help="Fail every theorem below this verdict. Python specs require bounded by default.",
    ),
    click.option("--no-cache", is_flag=True, help="Neither read nor write .lemmascope_cache."),
    click.option("--verbose", "-v", is_flag=True, help="List every theorem in full, however many."),
)
_sorry = click.option("--sorry", is_flag=True, help="Only theorems that have no proof yet.")
_baseline = click.option(
    "--baseline", metavar="REPORT.json", help="Fail only on what has got worse since this report."
)
_lean = click.option(
    "--lean",
    is_flag=True,
    help="Have your Lean confirm each reading and counterexample. This runs the project's code.",
)
_lean_command = click.option(
    "--lean-command",
    metavar="COMMAND",
    help="How --lean runs Lean. Default: `lake env lean` in a Lake project, and otherwise `lean`.",
)


def _shared(command: Handler) -> Handler:
    for option in reversed(_SHARED):
        command = option(command)
    return command


def _print_version(context: click.Context, option: click.Parameter, is_asked: bool) -> None:
    if not is_asked:
        return
    from importlib.metadata import PackageNotFoundError, version

    try:
        click.echo(f"lemmascope, version {version('lemmascope')}")
    except PackageNotFoundError:
        click.echo("lemmascope, version unknown: it is run from its source, and not installed")
    context.exit()


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version and exit.",
)
def lemmascope() -> None:
    """A second opinion on Lean 4 theorem statements, with no Lean toolchain.

    A SOURCE is a Python spec file, a .lean file, a doc-gen4 page (.html or .txt) or a folder.

    Exit status: 0 nothing failed; 1 something failed; 2 bad usage, an unreadable source, or not
    one theorem could be read.
    """


@lemmascope.command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@_shared
@_sorry
@_baseline
@_lean
@_lean_command
def check(sources: tuple[str, ...], baseline: str | None, **options: Any) -> None:
    """Give each theorem a verdict.

    With no SOURCE, check the shipped catalogue.
    """
    _run(options, lambda session: session.check(sources, baseline, audit=False))


@lemmascope.command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@_shared
@_sorry
@_baseline
@_lean
@_lean_command
def audit(sources: tuple[str, ...], baseline: str | None, **options: Any) -> None:
    """Say which hypotheses are needed, and what could be stronger.

    Drops each hypothesis in turn, and changes the conclusion in small ways. Findings are advice,
    and leave the exit status as `check` would. With no SOURCE, audit the shipped catalogue.
    """
    _run(options, lambda session: session.check(sources, baseline, audit=True))


@lemmascope.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--specs", metavar="FILE", multiple=True, help="Repeatable. Default: the catalogue.")
@_shared
def link(sources: tuple[str, ...], specs: tuple[str, ...], **options: Any) -> None:
    """Compare Python specs with the Lean theorems of the same names."""
    _run(options, lambda session: session.link(specs, sources))


@lemmascope.command()
@click.argument("old")
@click.argument("new")
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option("--git", is_flag=True, help="OLD and NEW are revisions of the current repository.")
@_shared
def diff(old: str, new: str, paths: tuple[str, ...], git: bool, **options: Any) -> None:
    """Compare two sources, or two git revisions.

    With --git, each PATH is a file or folder to compare. With none, the whole repository is.
    """
    if git:
        _run(options, lambda session: session.diff_revisions(old, new, paths))
    elif paths:
        raise click.UsageError("diff compares two sources; a PATH goes only with --git")
    else:
        _run(options, lambda session: session.diff(old, new))


@lemmascope.command()
@click.argument("name")
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@_shared
def show(name: str, sources: tuple[str, ...], **options: Any) -> None:
    """Print one theorem in full, with its evidence.

    NAME, full or short, is looked for in the sources and in the shipped catalogue.
    """
    _run(options, lambda session: session.show(name, sources))


def _run(options: dict[str, Any], command: Callable[[Session], int]) -> None:
    from checker.cli.session import Arguments, Session

    name = str(click.get_current_context().command.name)
    raise SystemExit(Session(name, Arguments(**options)).run(command))
