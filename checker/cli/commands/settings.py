"""`lemmascope.toml`: a project's defaults for the options of the commands.

The file may come from anyone who can open a pull request. So it sets no option that runs code,
reaches another machine or writes a file, and none that says what a run is about.
"""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

NAME = "lemmascope.toml"
MAX_BYTES = 100_000
SWITCH = "no_settings"  # a command that has this option takes settings

_REFUSED = {
    **dict.fromkeys(("lean", "lean-command", "specs"), "it has code run"),
    "ray": "it sends statements to other machines",
    "output": "it overwrites a file",
    "header": "it puts the text of a file before the statements",
    **dict.fromkeys(("git", "watch", "stdin-path", "no-settings"), "it belongs to a single run"),
}
_FROM_ITS_FOLDER = ("baseline",)  # paths, which are relative to the settings file
_NEVER_LAX = ("require", "format", "verbose", "jobs", "no_cache")  # these hide no failure

Defaults = dict[str, Any]  # by the name of the parameter, as they would be typed


class SettingsError(Exception):
    """Its message is one line, for the user."""


def places() -> list[str]:
    """Where the file is looked for, nearest first."""
    here = Path.cwd()
    return [os.path.relpath(folder / NAME) for folder in (here, *here.parents)]


def nearest() -> str | None:
    return next(filter(os.path.lexists, places()), None)


def load(path: str | None, context: click.Context, command: str) -> Defaults:
    """The defaults for one command. The whole file is validated, so that a mistake shows at
    once."""
    if path is None:
        return {}
    options = _options(context)
    table = _parsed(path)
    sections = {name: table.pop(name) for name in options if isinstance(table.get(name), dict)}
    found: dict[str, Defaults] = {name: {} for name in options}
    for section, entries in {"": table, **sections}.items():
        takers = {section: options[section]} if section else options
        for written, value in entries.items():
            key = written.replace("_", "-")
            try:
                _check_key(key, value, takers)
                for name, known in takers.items():
                    if option := known.get(key):
                        found[name][str(option.name)] = _typed(option, value, path, context)
            except SettingsError as error:
                shown = f"{section}.{written}" if section else written
                raise SettingsError(f"{path}: {shown}: {error}") from None
    return found[command]


def lax(context: click.Context) -> str:
    """A line that names the settings in force that could let a failure pass. Empty if none
    could."""
    taken = [
        f"{name.replace('_', '-')} = {_shown(value)}"
        for name, value in (context.default_map or {}).items()
        if context.get_parameter_source(name) is ParameterSource.DEFAULT_MAP
        and name not in _NEVER_LAX
        and value
    ]
    return f"from {nearest()}: {'; '.join(taken)}" if taken else ""


def _shown(value: bool | str | list[str]) -> str:
    return ", ".join(value) if isinstance(value, list) else "true" if value is True else str(value)


@dataclass(frozen=True)
class Options:
    """The command line of `--watch` or `mcp`, which outlive edits to the settings file."""

    context: click.Context
    given: dict[str, Any]  # by the command line, with the usual defaults for the rest
    takes_settings: bool = True

    @property
    def command(self) -> str:
        return str(self.context.command.name)

    def under(self, path: str | None) -> dict[str, Any]:
        """The arguments for the command's function, with the defaults from this settings file."""
        context, found = self.context, dict(self.given)
        defaults = load(path if self.takes_settings else None, context, self.command)
        for option in _options(context)[self.command].values():
            name = str(option.name)
            is_typed = context.get_parameter_source(name) is ParameterSource.COMMANDLINE
            if name in defaults and not is_typed:
                found[name] = option.type_cast_value(context, defaults[name])
        return found


def _options(context: click.Context) -> dict[str, dict[str, click.Option]]:
    """For each command that takes settings, its options by their long names."""
    commands: dict[str, click.Command] = getattr(context.find_root().command, "commands", {})
    return {
        name: {
            max(each.opts, key=len).lstrip("-"): each
            for each in command.params
            if isinstance(each, click.Option)
        }
        for name, command in commands.items()
        if any(each.name == SWITCH for each in command.params)
    }


def _parsed(path: str) -> dict[str, Any]:
    import tomllib

    if not os.path.isfile(path):
        raise SettingsError(f"{path}: not a regular file")
    try:
        with open(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise SettingsError(f"{path}: larger than the limit of {MAX_BYTES // 1000} kB")
        return tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise SettingsError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise SettingsError(f"{path}: the file is not UTF-8; save it as UTF-8") from error
    except (ValueError, RecursionError) as error:
        raise SettingsError(f"{path}: not valid TOML: {error}") from error


def _check_key(key: str, value: Any, takers: dict[str, dict[str, click.Option]]) -> None:
    if key in _REFUSED:
        raise SettingsError(f"only the command line may give --{key}, as {_REFUSED[key]}")
    known = sorted({name for options in takers.values() for name in options} - _REFUSED.keys())
    if key in known:
        return
    if isinstance(value, dict):
        raise SettingsError("no such table; options stand at the top, or under a command's name")
    from difflib import get_close_matches

    near = get_close_matches(key, known, 1)
    hint = f"did you mean {near[0]}?" if near else f"there are {', '.join(known)}"
    raise SettingsError(f"no such option; {hint}")


def _typed(option: click.Option, value: Any, path: str, context: click.Context) -> Any:
    """Validate a TOML value, and convert it to what would be typed on the command line."""
    if option.is_flag:
        if not isinstance(value, bool):
            raise SettingsError("it takes true or false, without quotes")
        return value
    values = value if option.multiple and isinstance(value, list) else [value]
    if not all(type(each) in (str, int, float) for each in values):
        also = ", or a list of them" if option.multiple else ""
        raise SettingsError(f"it takes a string or a number{also}")
    words = list(map(str, values))
    if any("\0" in word for word in words):
        raise SettingsError("it holds a null character")
    if option.name in _FROM_ITS_FOLDER:
        words = [os.path.join(os.path.dirname(path), word) for word in words]
        if any(os.path.exists(word) and not os.path.isfile(word) for word in words):
            raise SettingsError("not a regular file")  # reading a pipe or a device may never end
    typed = words if option.multiple else words[0]
    try:
        option.type_cast_value(context, typed)
    except click.BadParameter as error:
        raise SettingsError(error.message) from error
    return typed
