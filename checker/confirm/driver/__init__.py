"""The Lean program that puts our questions to the user's files. `Main.lean` says how."""

from pathlib import Path

_HEADER = "import Lean\n\nopen Lean Meta Elab Command\n"
_PARTS = ("Readings", "Certificates", "Main")


def program() -> str:
    """One file, since Lean can import only what has been built."""
    parts = (Path(__file__).with_name(f"{part}.lean").read_text("utf-8") for part in _PARTS)
    return "\n".join((_HEADER, *parts))
