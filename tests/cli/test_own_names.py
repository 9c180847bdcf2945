"""A project may have a `checker` or a `theorems` of its own."""

import shutil
import tomllib

import pytest

from tests.support import ROOT

SPEC = """from checker import Nat, number, theorem
from theorems.posterior import K

@theorem("mine")
def mine(given):
    return number(2, Nat) + 2 == K
"""
ASKED = "--lemmascope", "--lemmascope-engine=search", "--lemmascope-timeout=120"
SPAWNING = "import multiprocessing\nmultiprocessing.set_start_method('spawn')\n"


@pytest.fixture
def run(shell):
    """Loads the plugin as pyproject.toml installs it."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    module = project["project"]["entry-points"]["pytest11"]["lemmascope"]
    copies = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    shell.before_every_process("")
    for source, target in copies.items():
        shutil.copy(ROOT / source, shell.folder / ".site" / target)
    shell.environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    return lambda *words, flags=(): (
        shell.python(*flags, "-m", "pytest", "-p", module, *words).stdout
    )


@pytest.mark.parametrize(
    "file, module, flags",
    [
        ("checker.py", "checker", ()),
        ("checker/__init__.py", "checker", ("-P",)),  # as the `pytest` script runs
        ("checker/cli.py", "checker.cli", ()),
    ],
)
@pytest.mark.slow
def test_tests_get_their_own_checker_while_theorems_get_ours(run, shell, file, module, flags):
    shell.write(file, "MINE = True")
    shell.write("conftest.py", f"{SPAWNING}from {module} import MINE")
    shell.write("test_own.py", f"def test_own():\n    from {module} import MINE")
    shell.write("T.lean", "theorem fine : 2 + 2 = 4 := rfl")
    assert " 1 passed in " in run(flags=flags)
    assert " 2 passed in " in run(*ASKED, flags=flags)


def test_without_one_tests_and_specs_share_ours(run, shell):
    shell.write("checker/Notes.lean", "")
    shell.write("helper.py", "from checker import Nat, number\nK = number(4, Nat)")
    shell.write("specs.py", SPEC.replace("theorems.posterior", "helper"))
    shell.write("test_a.py", "import helper\ndef test_a():\n    from checker import check")
    assert " 2 passed in " in run(*ASKED, "test_a.py", "specs.py")


@pytest.mark.parametrize("is_package", [False, True])
@pytest.mark.parametrize("spec, folder", [("sub/s.py", "sub/"), ("theorems/s.py", "")])
def test_a_spec_gets_its_own_theorems(shell, is_package, spec, folder):
    shell.write(spec, SPEC)
    shell.write(f"{folder}theorems/posterior.py", "K = 4")
    if is_package:
        shell.write(f"{folder}theorems/__init__.py", "")
    ended = shell.python("-P", *shell.words("check", spec))
    assert ended.returncode == 0 and "1 proved" in ended.stdout, ended.stderr
