"""The options that say how to take the rows of a data set."""

import click

from checker.cli.commands.options import Handler

_OPTIONS = (
    click.option(
        "--statement-field",
        metavar="FIELD",
        help="Where a row of a .jsonl has its Lean. Default: formal_statement.",
    ),
    click.option("--header-field", metavar="FIELD", help="Likewise, its header. Default: header."),
    click.option("--name-field", metavar="FIELD", help="Likewise, its name. Default: name."),
    click.option("--header", metavar="FILE", help="Lean to put before each row with no header."),
)


def fields(command: Handler) -> Handler:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
