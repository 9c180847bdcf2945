"""The command of the pre-commit hook, which is given whatever Lean files a commit touches."""

import re

import pytest

from tests.support import ROOT

HOOK = (ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "status"),
    [("def a := 1", 0), ("theorem t : mystery := sorry", 0), ("theorem t : 1 = 2 := sorry", 1)],
)
def test_only_a_finding_stops_a_commit(shell, text, status):
    shell.write("A.lean", text)
    assert (
        shell.run(*re.search("entry: lemmascope (.*)", HOOK)[1].split(), "A.lean").returncode
        == status
    )
