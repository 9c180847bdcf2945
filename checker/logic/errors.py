"""The two ways in which building or reading a term can fail."""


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
