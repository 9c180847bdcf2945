"""The command `mcp`."""

import os

import click

from checker.cli.commands import checking, options, settings


@click.command()
@click.option(
    "--root",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, executable=True),
    default=".",
    help="The project, outside which nothing is read. Default: the current folder.",
)
@options.jobs
@click.pass_context
def mcp(context: click.Context, root: str, jobs: int | None) -> None:
    """Serve check and audit to a coding agent, on standard input and output.

    It speaks the Model Context Protocol, and needs the extra `mcp`.
    """
    try:
        from checker.cli.mcp.server import serve
    except ModuleNotFoundError as error:
        extra = "install lemmascope with its extra `mcp`, as in: pip install '.[mcp]'"
        raise click.UsageError(f"{error}; {extra}") from error

    def defaults(command: click.Command) -> settings.Options:
        usual = command.make_context(command.name, ["--no-settings"], context.parent)
        return settings.Options(usual, usual.params)

    os.chdir(root)
    serve({"check": defaults(checking.check), "audit": defaults(checking.audit)}, jobs)
