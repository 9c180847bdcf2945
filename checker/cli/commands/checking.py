"""`check`, `audit` and `show`."""

from typing import Any

import click

from checker.cli.commands import options, settings

_check_parameters = options.together(
    click.argument("sources", metavar="[SOURCE]...", nargs=-1),
    options.shared,
    options.sorry,
    options.allow_empty,
    options.stdin_path,
    options.watch,
    options.baseline,
    options.lean,
    options.lean_command,
    options.fields,
)


@click.command()
@_check_parameters
def check(sources: tuple[str, ...], **given: Any) -> None:
    """Give each theorem a verdict.

    A SOURCE may also be FILE.lean:LINE, or `-` for Lean on standard input. With no SOURCE, check
    the shipped catalogue.
    """
    _check(sources, given)


@click.command()
@_check_parameters
def audit(sources: tuple[str, ...], **given: Any) -> None:
    """Say which hypotheses are needed, and what could be stronger.

    Drops each hypothesis in turn, and changes the conclusion in small ways. Findings are advice,
    and leave the exit status as `check` would. With no SOURCE, audit the shipped catalogue.
    """
    _check(sources, given)


@click.command()
@click.argument("name")
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@options.shared
def show(name: str, sources: tuple[str, ...], **given: Any) -> None:
    """Print one theorem in full, with its evidence.

    NAME, full or short, is looked for in the sources and in the shipped catalogue.
    """
    options.run(given, lambda session: session.show(name, sources))


def _check(sources: tuple[str, ...], given: dict[str, Any]) -> None:
    if not given.pop("watch"):
        baseline = given.pop("baseline")
        return options.run(given, lambda session: session.check(sources, baseline))
    from checker.cli.watching import watch

    context = click.get_current_context()
    raise SystemExit(
        watch(sources, settings.Options(context, given, not context.meta[settings.SWITCH]))
    )
