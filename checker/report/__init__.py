"""Turns results into a report. The module of each format is loaded when it is used."""

from importlib import import_module
from pathlib import Path

from checker.judge.results import Report
from checker.report.options import Options

_MODULES = {
    "text": "terminal",
    "json": "json_report",
    "jsonl": "jsonl",
    "markdown": "markdown",
    "html": "site",
    "junit": "junit",
    "sarif": "sarif",
    "lines": "lines",
    "lean": "lean_file",
}
FORMATS = tuple(_MODULES)


def render(
    report: Report,
    format: str = "text",
    *,
    colour: bool = False,
    width: int = 100,
    verbose: bool = False,
    folder: Path | None = None,
) -> str:
    """The whole report, with its last newline. `Options` explains the keywords."""
    module = import_module(f"{__name__}.{_MODULES[format]}")
    text: str = module.render(report, Options(colour, width, verbose, folder))
    return text
