"""The `lemmascope` command and the pytest plugin. Importing this loads neither."""

import os
import sys


def main() -> None:
    from checker.cli.commands import lemmascope

    for name in "stdout", "stderr":
        if getattr(sys, name) is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    lemmascope(prog_name="lemmascope")
