"""What a report needs to know about where it is going."""

from pathlib import Path

from checker.logic.frozen import frozen

SMALL_RUN = 500  # theorems; a longer run gives failures in full and the rest as counts


@frozen
class Options:
    colour: bool = False
    width: int = 100  # of the terminal
    verbose: bool = False  # list every result, however many
    folder: Path | None = None  # where the report is saved, if not in the current one

    def lists_all(self, count: int) -> bool:
        return self.verbose or count <= SMALL_RUN
