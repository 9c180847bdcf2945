"""The options that commands share."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from checker.cli.choices import EFFORTS, ENGINES, FORMATS, REQUIREMENTS, seconds, size
from checker.cli.commands import settings

if TYPE_CHECKING:
    from checker.cli.session import Session

Handler = Callable[..., Any]


def together(*parameters: Callable[[Handler], Handler]) -> Callable[[Handler], Handler]:
    """One decorator for several parameters, which `--help` lists in this order."""

    def decorate(command: Handler) -> Handler:
        for parameter in reversed(parameters):
            command = parameter(command)
        return command

    return decorate


def _load_settings(context: click.Context, option: click.Parameter, is_off: bool) -> None:
    """Make the settings file the command's defaults. A watcher loads it itself, after each edit."""
    context.meta[settings.SWITCH] = is_off
    if not (is_off or context.params.get("watch")):
        try:
            name = str(context.command.name)
            context.default_map = settings.load(settings.nearest(), context, name)
        except settings.SettingsError as error:
            from checker.cli.output import complain

            complain(str(error))
            context.exit(2)


no_settings = click.option(
    "--no-settings",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_load_settings,
    help=f"Do not read {settings.NAME}.",
)

only = click.option(
    "--only", metavar="GLOB", multiple=True, help="Only theorems of this name. Repeatable."
)
jobs = click.option(
    "--jobs", "-j", metavar="N", type=click.IntRange(1), help="Default: one for each core."
)
shared = together(
    only,
    click.option("--format", type=click.Choice(FORMATS), default="text", help="Default: text."),
    click.option("--output", "-o", metavar="PATH", help="Write the report here."),
    click.option(
        "--timeout",
        metavar="SECONDS",
        type=seconds,
        help="For each theorem. Default: 10.",
    ),
    click.option(
        "--effort",
        type=click.Choice(EFFORTS),
        help="How many rounds an open theorem gets. Default: normal.",
    ),
    click.option("--max-size", metavar="N", type=size, help="The largest finite type to try."),
    jobs,
    click.option("--ray", metavar="ADDRESS", help="Run on this Ray cluster."),
    click.option(
        "--engine", type=click.Choice(ENGINES), multiple=True, help="Repeatable. Default: all."
    ),
    click.option(
        "--require",
        type=click.Choice(REQUIREMENTS),
        help="Fail every theorem below this verdict. Python specs require bounded by default.",
    ),
    click.option("--no-cache/--cache", help="Neither read nor write .lemmascope_cache."),
    click.option("--verbose/--no-verbose", "-v", help="List every theorem in full, however many."),
    no_settings,
)
sorry = click.option("--sorry/--no-sorry", help="Only theorems that have no proof yet.")
allow_empty = click.option(
    "--allow-empty/--no-allow-empty", help="Pass if no theorem is found, or none can be read."
)
stdin_path = click.option(
    "--stdin-path",
    metavar="FILE",
    help="The file of the project that the source `-` stands for. It need not exist.",
)
watch = click.option(
    "--watch", is_flag=True, is_eager=True, help="Check again what each save affects."
)
baseline = click.option(
    "--baseline", metavar="REPORT.json", help="Fail only on what has got worse since this report."
)
lean = click.option(
    "--lean",
    is_flag=True,
    help="Have your Lean confirm each reading and counterexample. This runs the project's code.",
)
lean_command = click.option(
    "--lean-command",
    metavar="COMMAND",
    help="How --lean runs Lean. Default: `lake env lean` in a Lake project, and otherwise `lean`.",
)


fields = together(
    click.option(
        "--statement-field",
        metavar="FIELD",
        help="Where a row of a .jsonl has its Lean. Default: formal_statement.",
    ),
    click.option("--header-field", metavar="FIELD", help="Likewise, its header. Default: header."),
    click.option("--name-field", metavar="FIELD", help="Likewise, its name. Default: name."),
    click.option("--header", metavar="FILE", help="Lean to put before each row with no header."),
)


def run(options: dict[str, Any], command: Callable[[Session], int]) -> None:
    from checker.cli.output import complain
    from checker.cli.session import Arguments, Session

    context = click.get_current_context()
    if note := settings.lax(context):
        complain(note)
    raise SystemExit(Session(str(context.command.name), Arguments(**options)).run(command))
