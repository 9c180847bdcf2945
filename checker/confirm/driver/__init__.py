"""The Lean program that puts our questions to the user's files. `Main.lean` says how."""

from pathlib import Path

START = "Start.lean"
_HEADER = "open Lean Meta Elab Command\n"
_PARTS = ("Comparing", "Elaborating", "Readings", "Certificates", "Main")


def program() -> dict[str, str]:
    """Its files, by name. The parts are joined, since Lean can import only what has been built."""
    parts = (_source(f"{part}.lean") for part in _PARTS)
    return {START: _source(START), "Driver.lean": "\n".join((_HEADER, *parts))}


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
