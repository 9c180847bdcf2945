"""The commands and their options. So that `--help` is quick, each imports its work when it runs."""

import click

from checker.cli.commands import checking, comparing, serving, spec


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

    A SOURCE is a Python spec file, a .lean file, a doc-gen4 page (.html or .txt), a data set
    (.jsonl) or a folder.

    Exit status: 0 nothing failed; 1 something failed; 2 bad usage, an unreadable source, or not
    one theorem could be read.
    """


for command in (
    checking.check,
    checking.audit,
    checking.show,
    comparing.link,
    comparing.diff,
    spec.spec,
    serving.mcp,
):
    lemmascope.add_command(command)
