"""Finds the theorem that a person means by a name."""

from collections.abc import Iterable

from checker.logic.names import short_name
from checker.report.gaps import some
from checker.report.wording import plain

MAX_SUGGESTIONS = 5


class UnknownName(LookupError):
    """Its message is one line, for the user."""


def find(name: str, names: Iterable[str]) -> str:
    """The full name that is `name`, or the only one that ends in it."""
    known = list(dict.fromkeys(names))
    if name in known:
        return name
    matches = [full for full in known if full.endswith(f".{name}")]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise UnknownName(plain(f"{name} could be any of {some(matches, MAX_SUGGESTIONS)}"))
    near = _near(name, known)
    hint = f"; did you mean {', '.join(near[:MAX_SUGGESTIONS])}?" if near else ""
    raise UnknownName(plain(f"no theorem is called {name}{hint}"))


def _near(name: str, known: list[str]) -> list[str]:
    """Names spelt much the same, then those that contain this one."""
    from difflib import get_close_matches

    wanted = short_name(name).casefold()
    by_short: dict[str, list[str]] = {}
    for full in known:
        by_short.setdefault(short_name(full).casefold(), []).append(full)
    close = get_close_matches(wanted, by_short, MAX_SUGGESTIONS, cutoff=0.7)
    containing = sorted((short for short in by_short if wanted and wanted in short), key=len)
    return [full for short in dict.fromkeys(close + containing) for full in by_short[short]]
