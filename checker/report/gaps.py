"""What a run did not see: files that it could not read or skipped, and imports that it lacked."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from checker.judge.results import Omission, Report
from checker.report.paths import shown_path

UNREADABLE, SKIPPED, MISSING_IMPORT = "unreadable-file", "skipped-source", "missing-import"
UNCONFIRMED = "lean-incomplete"
TITLES = {
    UNREADABLE: "Could not be read",
    SKIPPED: "Skipped",
    MISSING_IMPORT: "Imports that were not found, and are assumed to redefine no notation",
    UNCONFIRMED: "Lean could not check in full",
}
MAX_PATHS = 3  # how many are named, before the rest are counted


class Gap(NamedTuple):
    kind: str
    omission: Omission

    @property
    def text(self) -> str:
        return f"{TITLES[self.kind]}: {self.omission.reason}"


def by_file(report: Report) -> Iterator[Gap]:
    """For the formats that attach each message to a file."""
    yield from (Gap(UNREADABLE, each) for each in report.unreadable)
    yield from (Gap(SKIPPED, each) for each in report.skipped)
    yield from (Gap(UNCONFIRMED, each) for each in report.unconfirmed)
    for path, modules in _missing_imports(report).items():
        yield Gap(MISSING_IMPORT, Omission(path, ", ".join(modules)))


def by_kind(
    report: Report, shown: Callable[[str], str] = shown_path
) -> dict[str, list[tuple[str, str]]]:
    """For the formats that people read: each file or module once, with what to say of it."""

    def placed(omissions: Sequence[Omission]) -> list[tuple[str, str]]:
        return [(shown(o.path) + (f":{o.line}" if o.line else ""), o.reason) for o in omissions]

    found = {
        UNREADABLE: placed(report.unreadable),
        SKIPPED: placed(report.skipped),
        MISSING_IMPORT: [
            (module, f"needed by {some(list(map(shown, paths)), MAX_PATHS)}")
            for module, paths in importers(report).items()
        ],
        UNCONFIRMED: _by_reason(placed(report.unconfirmed)),
    }
    return {kind: rows for kind, rows in found.items() if rows}


def importers(report: Report) -> dict[str, list[str]]:
    """Each module that was not found, with the files that import it, directly or not."""
    found: dict[str, list[str]] = {}
    for path, modules in _missing_imports(report).items():
        for module in modules:
            found.setdefault(module, []).append(path)
    return found


def some(names: Sequence[str], most: int) -> str:
    rest = len(names) - most
    return ", ".join(names[:most]) + (f" and {rest:,} more" if rest > 0 else "")


def _missing_imports(report: Report) -> dict[str, dict[str, None]]:
    """By file. An import that either side lacks bears on a comparison, so both count."""
    found: dict[str, dict[str, None]] = {}
    for result in (*report.results, *report.linked):
        for side in result.declaration, result.comparison.old if result.comparison else None:
            if side and side.missing_imports:
                found.setdefault(side.location.path, {}).update(dict.fromkeys(side.missing_imports))
    return found


def _by_reason(rows: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """A missing Lean or an unbuilt project stops every file for the same reason."""
    places: dict[str, list[str]] = {}
    for place, reason in rows:
        places.setdefault(reason, []).append(place)
    return [(some(found, MAX_PATHS), reason) for reason, found in places.items()]
