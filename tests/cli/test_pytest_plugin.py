"""The plugin, in a pytest of its own."""

import os

import pytest

LEAN = """theorem fine : 2 + 2 = 4 := rfl
theorem wrong (n : ℕ) : n - 1 + 1 = n := sorry
theorem unread : mystery 1 = 2 := sorry
-- lemmascope: ignore (a known slip)
theorem excused : 1 = 2 := sorry
"""
SPEC = """from checker import Nat, number, theorem

@theorem("four")
def four(given):
    return number(2, Nat) + 2 == 4
"""
ASKED = "--lemmascope", "--lemmascope-engine=search", "--lemmascope-timeout=120"


@pytest.fixture
def run(shell):
    shell.write("T.lean", LEAN)
    shell.write("specs.py", SPEC)
    shell.environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    return lambda *words: shell.python("-m", "pytest", "-p", "checker.cli.pytest_plugin", *words)


@pytest.mark.parametrize("sharing", [(), ("-p", "xdist", "-n", "2")])
def test_each_theorem_is_a_test(run, sharing):
    output = run(*ASKED, *sharing, "specs.py", "T.lean").stdout
    assert "1 failed, 2 passed, 2 skipped" in output and "a known slip" in output
    assert "T.lean::wrong" in output and "n = 0" in output.replace(":=", "=")


def test_k_selects_and_require_fails_what_is_open(run):
    output = run(*ASKED, "-k", "not wrong", "--lemmascope-require=tested", "specs.py", ".").stdout
    assert "1 failed, 2 passed, 1 skipped, 1 deselected" in output


def test_a_bad_spec_file_is_a_collection_error(run, shell):
    shell.write("specs.py", "\n1 / 0")
    ended = run(*ASKED, "specs.py")
    assert ended.returncode == 2 and "specs.py:2: ZeroDivisionError" in ended.stdout


def test_unasked_it_collects_and_loads_nothing(run, shell):
    claim = "not any(name.startswith(('checker.logic', 'checker.run')) for name in sys.modules)"
    shell.write("test_light.py", f"import sys\ndef test_light():\n    assert {claim}")
    assert " 1 passed in " in run().stdout


@pytest.mark.parametrize("option", ["engine=guess", "require=refuted", "timeout=0", "max-size=-1"])
def test_a_bad_option_is_refused(run, option):
    ended = run("--lemmascope", f"--lemmascope-{option}")
    assert ended.returncode == 4 and option.partition("=")[0] in ended.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_a_folder_yields_each_file_once_and_no_hidden_one_and_reports_a_broken_link(run, shell):
    (shell.folder / "._T.lean").write_bytes(b"\xff")
    for name, target in {"U.lean": "T.lean", "loop": ".", "V.lean": "gone", "far": "gone"}.items():
        (shell.folder / name).symlink_to(target)
    output = run(*ASKED, "--collect-only").stdout
    assert "4 tests collected, 1 error" in output
    assert "V.lean: a broken link to gone" in output and "far was skipped" in output


def test_the_summary_gives_what_a_passing_test_took_for_granted(run, shell):
    cubes = "(x y z : ℤ) (h : x ^ 3 + y ^ 3 + z ^ 3 = 33)"  # its least solution has 16 digits
    shell.write("T.lean", f"theorem bare {cubes} : x ≤ x + 1 := sorry")
    output = run(*ASKED, "--lemmascope-engine=symbolic", "-p", "xdist", "-n", "1", "T.lean").stdout
    assert "1 passed" in output and "bare is proved. No instance" in output
