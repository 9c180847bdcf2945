"""catalogue.md is what `make docs` would write today."""

import re
import subprocess
import sys

from tests.support import ROOT

# A proof's steps and a witness's values may change with the version of a solver.
_FOLDED = re.compile(r"(?s)<details><summary>(.*?)</summary>.*?</details>")
_WITNESS = re.compile(r"(?m)^ +- At .*\n")
_METHOD = re.compile(r"(?m)^- (Search|Bounded|Symbolic): .*\n")


def settled(markdown):
    """The statements, verdicts, findings and cross references, and which parts each entry has."""
    text = _FOLDED.sub(lambda part: re.sub(r"\d+|s\b", "", part[1]), markdown)
    return _METHOD.sub("", _WITNESS.sub("", text)).splitlines()


def test_the_catalogue_is_current():
    command = "audit --no-cache --timeout 120 --format markdown"  # no verdict may turn on the clock
    program = "from checker.cli import main; main()"
    run = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", program, *command.split()],
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
    )
    assert run.stdout, run.stderr
    saved = (ROOT / "catalogue.md").read_text(encoding="utf-8")
    assert settled(saved) == settled(run.stdout), "catalogue.md is stale: run `make docs`"
    assert str(ROOT) not in saved
