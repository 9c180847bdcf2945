"""What a report needs to know about where it is going."""

from dataclasses import dataclass
from pathlib import Path

SMALL_RUN = 500  # theorems; a longer run gives failures in full and the rest as counts


@dataclass(frozen=True)
class Options:
    colour: bool = False
    width: int = 100  # of the terminal
    verbose: bool = False  # list every result, however many
    folder: Path | None = None  # where the report is saved, if not in the current one

    def lists_all(self, count: int) -> bool:
        return self.verbose or count <= SMALL_RUN
