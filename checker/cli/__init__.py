"""The `lemmascope` command and the pytest plugin. Importing this loads neither."""

import os
import signal
import sys

INTERRUPTED = 130


def main() -> None:
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    sys.set_int_max_str_digits(0)  # as in a worker, for a report that prints the terms
    # A worker may start as `python -c`, which would import from the folder that is being checked.
    os.environ["PYTHONSAFEPATH"] = "1"
    signal.signal(signal.SIGINT, _interrupt)
    try:
        from checker.cli.commands import lemmascope

        lemmascope(prog_name="lemmascope")
    except _Interrupted:
        print("lemmascope: interrupted", file=sys.stderr)
        raise SystemExit(INTERRUPTED) from None


class _Interrupted(BaseException):
    """Not KeyboardInterrupt, which click turns into the status of a theorem that failed."""


def _interrupt(number: int, frame: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a second Ctrl-C must not stop the tidying up
    raise _Interrupted
