"""Links, hidden files and all else in a folder: alike on disk and in a revision."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from checker.run.errors import RunError
from checker.run.git import Repository
from checker.run.reading import outline, read_bytes
from checker.run.sources import find_sources
from checker.run.trees import Disk

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")

SPEC = 'from checker import theorem, true\n\n@theorem("t")\ndef t(given):\n    return true\n'


def git(*words):
    identity = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    subprocess.run(["git", *identity, *words], check=True)


def revision():
    if not shutil.which("git"):
        pytest.skip("git is absent")
    git("commit", "-qm", "all")
    return Repository.current().revision("HEAD")


def committed():
    if shutil.which("git"):
        git("init", "-q")
        git("add", ".")
    return revision()


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=[Disk, committed])
def tree_of(request):
    return request.param


def make(*files, links=None):
    for name in (*files, *(links or {})):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
    for name in files:
        Path(name).write_text(SPEC if name.endswith("specs.py") else f"-- {name}")
    for name, target in (links or {}).items():
        os.symlink(target, name)


def found(tree, *paths):
    skipped = []
    sources = find_sources(paths, tree, skipped.append)
    return [each.path for each in sources if hasattr(each, "path")], [s.path for s in skipped]


def test_links_are_followed_to_each_file_once_and_by_its_own_path(tree_of):
    links = {
        "p/out": "../elsewhere",
        "p/a_alias": "real",
        "p/A_alias.lean": "real/R.lean",
        "p/real/round": "..",
        "elsewhere/back": "../p",
        "p/One.lean": "../lone/L.lean",
    }
    make("p/real/R.lean", "elsewhere/E.lean", "lone/L.lean", links=links)
    tree = tree_of()
    assert found(tree, "p") == (["p/One.lean", "p/out/E.lean", "p/real/R.lean"], [])
    assert found(tree, "p/out/E.lean", "elsewhere/E.lean")[0] == ["p/out/E.lean"]
    assert read_bytes(tree, "p/out/back/One.lean") == b"-- lone/L.lean"


def test_hidden_files_are_sources_only_when_named(tree_of):
    make("p/A.lean", "p/._A.lean", links={"p/.#A.lean": "someone@somewhere.123"})
    assert found(tree_of(), "p", "p/._A.lean") == (["p/A.lean", "p/._A.lean"], [])
    assert found(Disk(), "p") == (["p/A.lean"], [])


@pytest.mark.parametrize("target", ["Gone.lean", "B.lean"])
def test_a_broken_link_to_a_source_is_unreadable(tree_of, target):
    make("A.lean", links={"B.lean": target, "folder": "gone", "logo.png": "gone.png"})
    tree = tree_of()
    assert found(tree, ".") == (["A.lean", "B.lean"], ["folder"])
    with pytest.raises(RunError, match=f"^B.lean: .*link to {target}"):
        outline(find_sources(["B.lean"], tree)[0])


def test_an_unnamed_spec_file_and_a_folder_without_sources_are_noted(tree_of):
    make("p/A.lean", "p/specs.py", "p/tool.py", "q/notes.md")
    tree = tree_of()
    assert found(tree, "p", "q") == (["p/A.lean"], ["p/specs.py", "q"])
    assert found(tree, "p", "p/specs.py") == (["p/A.lean"], [])


def test_a_revision_notes_submodules_and_links_that_leave_it(tmp_path):
    make("A.lean", "real/R.lean", links={"absolute": str(tmp_path / "real"), "up": ".."})
    committed()
    git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor")
    assert found(revision(), ".") == (["A.lean", "real/R.lean"], ["vendor", "absolute", "up"])


def test_a_pipe_and_a_folder_that_cannot_be_listed_are_unreadable(monkeypatch):
    def refusing(call):
        def refuse(path):
            if path.endswith("locked"):
                raise PermissionError(13, "Permission denied")
            return call(path)

        return refuse

    make("locked/A.lean")
    os.mkfifo("Pipe.lean")
    for name in "scandir", "listdir":  # as permissions do not bind root
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    complaints = "Pipe.lean: not a regular file", "locked: Permission denied"
    for source, complaint in zip(find_sources(["."]), complaints, strict=True):
        with pytest.raises(RunError, match=complaint):
            outline(source)


def test_dots_after_a_link_lead_where_the_system_takes_them():
    make("A.lean", "far/A.lean", "far/deep/B.lean", links={"link": "far/deep"})
    [path] = found(Disk(), "link/../A.lean")[0]
    assert os.path.samefile(path, "far/A.lean")
