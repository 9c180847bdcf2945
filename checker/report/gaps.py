"""What a run did not see: files that it could not read or skipped, and imports that it lacked."""

from collections.abc import Iterator, Sequence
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
MAX_IMPORTERS = 3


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


def by_kind(report: Report) -> dict[str, list[tuple[str, str]]]:
    """For the formats that people read: each file or module once, with what to say of it."""
    found = {
        UNREADABLE: [(_place(each), each.reason) for each in report.unreadable],
        SKIPPED: [(_place(each), each.reason) for each in report.skipped],
        MISSING_IMPORT: [
            (module, f"needed by {some(list(map(shown_path, paths)), MAX_IMPORTERS)}")
            for module, paths in importers(report).items()
        ],
        UNCONFIRMED: _by_reason(report.unconfirmed),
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
    """By file. A comparison is as blind as the blinder of its two sides, so both count."""
    found: dict[str, dict[str, None]] = {}
    for result in (*report.results, *report.linked):
        for side in result.declaration, result.comparison.old if result.comparison else None:
            if side and side.missing_imports:
                found.setdefault(side.location.path, {}).update(dict.fromkeys(side.missing_imports))
    return found


def _by_reason(omissions: Sequence[Omission]) -> list[tuple[str, str]]:
    """A missing Lean or an unbuilt project stops every file for the same reason."""
    places: dict[str, list[str]] = {}
    for each in omissions:
        places.setdefault(each.reason, []).append(_place(each))
    return [(some(found, MAX_IMPORTERS), reason) for reason, found in places.items()]


def _place(omission: Omission) -> str:
    return shown_path(omission.path) + (f":{omission.line}" if omission.line else "")
