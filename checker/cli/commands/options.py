"""The options that commands share."""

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
sorry = click.option("--sorry", is_flag=True, help="Only theorems that have no proof yet.")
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


def shared(command: Handler) -> Handler:
    for option in reversed(_SHARED):
        command = option(command)
    return command


def run(options: dict[str, Any], command: Callable[[Session], int]) -> None:
    from checker.cli.session import Arguments, Session

    name = str(click.get_current_context().command.name)
    raise SystemExit(Session(name, Arguments(**options)).run(command))
