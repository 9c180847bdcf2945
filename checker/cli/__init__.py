"""The `lemmascope` command and the pytest plugin. Importing this loads neither."""

import gc
import os
import signal
import sys

INTERRUPTED = 130


def main() -> None:
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    sys.set_int_max_str_digits(0)  # as in a worker, for a report that prints the terms
    gc.set_threshold(20_000, 20, 100)  # imports make much, and no garbage
    signal.signal(signal.SIGINT, _interrupt)
    try:
        from checker.cli.commands import lemmascope

        lemmascope(prog_name="lemmascope")
    except Interrupted:
        print("lemmascope: interrupted", file=sys.stderr)
        raise SystemExit(INTERRUPTED) from None


class Interrupted(BaseException):
    """Not KeyboardInterrupt, which click turns into the status of a theorem that failed."""


def _interrupt(number: int, frame: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a second Ctrl-C must not stop the tidying up
    raise Interrupted
