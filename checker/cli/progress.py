"""Progress on standard error: a bar on a terminal, and elsewhere a line now and then."""

import shutil
import time
from contextlib import suppress
from typing import TextIO

_REDRAW_SECONDS = 0.1
_LOG_SECONDS = 15.0
_BAR_WIDTH = 30


class ProgressLine:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._is_terminal = stream.isatty()
        self._drawn = 0  # columns
        self.restart()

    def restart(self) -> None:
        self._began = self._last = time.monotonic()

    def update(self, doing: str, done: int, total: int) -> None:
        now = time.monotonic()
        counts = f"{done:,}/{total:,}  {now - self._began:.0f} s"
        if self._is_terminal and (not done or now - self._last >= _REDRAW_SECONDS):
            bar = "#" * (_BAR_WIDTH * done // total)
            line = f"{doing} [{bar:-<{_BAR_WIDTH}}] {counts}"
            line = line.ljust(self._drawn)[: shutil.get_terminal_size().columns - 1]
            self._write(f"\r{line}")
            self._drawn, self._last = len(line), now
        elif now - self._last >= _LOG_SECONDS:
            self._write(f"{doing} {counts}\n")
            self._last = now

    def clear(self) -> None:
        if self._drawn:
            self._write(f"\r{' ' * self._drawn}\r")
            self._drawn = 0

    def _write(self, text: str) -> None:
        with suppress(OSError):  # nobody is watching any more, but the report is still wanted
            self._stream.write(text)
            self._stream.flush()
