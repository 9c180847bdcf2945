"""`lemmascope spec`, as a user runs it."""

import pytest

from checker.cli.spec_files import _check_destination
from checker.run.errors import RunError

SOURCE = """
def double (n : Nat) : Nat := n + n
theorem double_even (n : Nat) : double n % 2 = 0 := sorry
theorem double_le (n : Nat) : n ≤ double n := sorry
theorem unread : mystery = 1 := sorry
"""


def spec(shell, *arguments):
    return shell.python("-m", "checker", "spec", "--jobs", "1", *arguments)


def test_specs_are_written_link_and_are_not_overwritten_once_edited(shell):
    shell.write("A.lean", SOURCE)
    ended = spec(shell, "A.lean", "--only", "double_le", "--only", "unread", "-o", "specs.py")
    assert (ended.returncode, ended.stdout) == (0, "")
    assert "A.lean:5: unread has no spec: " in ended.stderr
    assert shell.results("link", "A.lean", "--specs", "specs.py", key="change") == (
        0,
        {"double_even": "added", "double_le": "same", "unread": "added"},
    )

    path = shell.folder / "specs.py"
    _check_destination(str(path))
    shell.write("specs.py", path.read_text(encoding="utf-8").replace("<=", "<"))
    with pytest.raises(RunError, match="edited by hand"):
        _check_destination(str(path))
