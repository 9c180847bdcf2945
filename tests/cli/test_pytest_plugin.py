"""The plugin, in a pytest of its own."""

import pytest

LEAN = """theorem fine : 2 + 2 = 4 := rfl
theorem wrong (n : ℕ) : n - 1 + 1 = n := sorry
theorem unread : mystery 1 = 2 := sorry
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
    assert "1 failed, 2 passed, 1 skipped" in output
    assert "T.lean::wrong" in output and "n = 0" in output.replace(":=", "=")


def test_k_selects_and_require_fails_what_is_open(run):
    output = run(*ASKED, "-k", "not wrong", "--lemmascope-require=tested", "specs.py", ".").stdout
    assert "1 failed, 2 passed, 1 deselected" in output


def test_a_bad_spec_file_is_a_collection_error(run, shell):
    shell.write("specs.py", "\n1 / 0")
    ended = run(*ASKED, "specs.py")
    assert ended.returncode == 2 and "specs.py:2: ZeroDivisionError" in ended.stdout


def test_unasked_it_collects_and_loads_nothing(run, shell):
    claim = "not any(name.startswith(('checker.logic', 'checker.run')) for name in sys.modules)"
    shell.write("test_light.py", f"import sys\ndef test_light():\n    assert {claim}")
    assert " 1 passed in " in run().stdout
