"""The ways in which building, reading or walking a term can fail."""

from enum import Enum
from typing import Never


class IllTyped(TypeError):
    """A term was put together from parts that do not fit."""


class Unsupported(Exception):
    """A statement whose meaning cannot be given with certainty.

    `blocker` is a short label, the same for every statement that is stopped by the same thing.
    """

    def __init__(self, reason: str, blocker: str = "") -> None:
        super().__init__(reason, blocker)
        self.reason = reason
        self.blocker = blocker or reason

    def __str__(self) -> str:
        return self.reason


class Unhandled(Exception):
    """A pass met a kind of type, term or operation for which it has no case.

    That is a fault in lemmascope, not in the statement, so no engine catches it.
    """

    def __init__(self, case: object) -> None:
        # Not `repr`: the printer is a pass too, and may lack the same case.
        name = case.name if isinstance(case, Enum) else getattr(case, "name", "")
        super().__init__(f"no case for {type(case).__name__} {name}".rstrip())


def unhandled(case: Never) -> Unhandled:
    """To raise after a dispatch on a closed union. As with `assert_never`, mypy names a gap."""
    return Unhandled(case)
