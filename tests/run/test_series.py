"""A worker keeps what it has read from one tree of a series to the next."""

import random
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from checker.judge.results import Reading
from checker.judge.settings import Settings
from checker.judge.verdict import undecided
from checker.run import reading
from checker.run.cache.digests import digest
from checker.run.errors import RunError
from checker.run.jobs import Plan
from checker.run.pool.workers import WorkerPool
from checker.run.reading import File, outline
from checker.run.runner import Runner
from checker.run.sources import find_sources
from checker.run.trees import Disk
from checker.run.watching.cut_short import CutShort

THEOREMS = """
theorem a (n : Nat) : f n = g n := sorry
theorem b (n : Nat) : n +++ n = k := sorry
theorem c (c : Colour) : c = default := sorry
"""
COLOUR = "inductive Colour | {} | {}\n  deriving Inhabited\n"
VERSIONS = {
    "lakefile.toml": [
        'name = "p"',
        'name = "p"\nleanOptions = {autoImplicit = false}',
        'name = "p"\nsrcDir = "src"',
        "name =",
        None,
    ],
    "Base.lean": [
        "def f (n : Nat) := n + 1\n" + COLOUR.format("red", "green"),
        "def f (n : Nat) := n + 2\n" + COLOUR.format("green", "red"),
        'def f (n : Nat) := n\ndef k := 3\ninfixl:65 " +++ " => Nat.mul',
        "import Mid\ndef f (n : Nat) := n",
        "def f (n : \udcff",
        None,
    ],
    "src/Base.lean": ["def f (n : Nat) := 7", None],
    "Mid.lean": [
        "import Base\ndef g (n : Nat) := f n",
        'import Base\ndef g (n : Nat) := f (f n)\ninfixl:65 " +++ " => Nat.sub',
        "def g (n : Nat) := n",
        "import Base\ndef g (n : Na",
    ],
    "Top.lean": ["import Mid" + THEOREMS, "import Base\ndef g := f\n" + THEOREMS],
    "Other.lean": ["import Mid\n" + THEOREMS],
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("src").mkdir()


def save(path, text):
    if text is None:
        Path(path).unlink(missing_ok=True)
    else:
        Path(path).write_bytes(text.encode(errors="surrogateescape"))


def read(tree, path):
    found = outline(File(tree, path))
    declarations = [reader(False) for reader in found.readers]
    return found.stamp, [
        (Reading.of(d), digest(d.statement), d.reason, d.missing_imports) for d in declarations
    ]


@pytest.mark.parametrize("seed", range(3))
def test_after_any_saves_a_file_reads_as_it_does_from_scratch(seed):
    rng, tree = random.Random(seed), Disk()
    for path, versions in VERSIONS.items():
        save(path, versions[0])
    for _ in range(40):
        for path in rng.sample(sorted(VERSIONS), rng.choice([1, 1, 2])):
            save(path, rng.choice([VERSIONS[path][0], *VERSIONS[path]]))
        tree, path = tree.later(), rng.choice(["Top.lean", "Other.lean", "Mid.lean"])
        assert read(tree, path) == read(Disk(), path)


def test_only_a_changed_file_and_its_importers_are_outlined_again():
    for path, versions in VERSIONS.items():
        save(path, versions[0])
    tree = Disk()
    before = read(tree, "Top.lean")
    save("Mid.lean", VERSIONS["Mid.lean"][1])
    later = tree.later()
    assert read(later, "Top.lean") != before
    assert {each.path for each in reading.lean_project(later).graph.retired} == {
        "Mid.lean",
        "Top.lean",
    }


def test_unsaved_text_stands_in_for_a_file_in_its_importers_too():
    for path, versions in VERSIONS.items():
        save(path, versions[0])
    text = VERSIONS["Base.lean"][1]
    tree = Disk()
    on_disk, unsaved = (
        read(tree, "Top.lean"),
        read(tree.holding("Base.lean", text.encode()), "Top.lean"),
    )
    assert read(tree, "Top.lean") == on_disk != unsaved
    save("Base.lean", text)
    assert read(Disk(), "Top.lean") == unsaved


def test_nothing_outside_a_root_is_read(tmp_path, monkeypatch):
    save("Secret.lean", "def f := 41\ntheorem s : f = 0 := sorry")
    save("src/A.lean", "import Secret\nimport Link\nimport Up.Secret\ntheorem a : f = 0 := sorry")
    Path("src/Link.lean").symlink_to("../Secret.lean")
    Path("src/Up").symlink_to("..")
    monkeypatch.chdir("src")
    tree, skipped = Disk(root=str(tmp_path.resolve() / "src")), []
    assert read(tree, "A.lean")[1][0][-1] == ("Secret", "Link", "Up.Secret")
    assert read(Disk(), "A.lean")[1][0][-1] == ()
    assert [each.path for each in find_sources(["."], tree, skipped.append)] == [
        "A.lean",
        "Link.lean",
    ]
    assert [each.path for each in skipped] == ["Up"]
    for path in "Link.lean", "../Secret.lean", "../Absent.lean", "Up/Secret.lean":
        with pytest.raises(RunError, match="outside the project's root"):
            read(tree, path)


def test_a_check_that_was_cut_short_stands_until_its_meaning_changes():
    def listed(text):
        save("A.lean", f"{text}\ntheorem a (n : Nat) : f n = n := sorry")
        return runner.theorems([File(tree.later(), "A.lean")])

    tree, cut_short = Disk(), CutShort()
    with closing(WorkerPool(1)) as pool:
        runner = Runner(Settings(), pool)
        [first] = listed("def f (n : Nat) := n")
        runner.examine([first], Plan(judge=False))
        late = replace(undecided("It ran out of time."), timed_out=True)
        first.findings = replace(first.findings, judgement=late, repeats=False)
        cut_short.note(runner, [first])
        for text, judgement in ("\ndef f (n : Nat) := n", late), ("\ndef f (n : Nat) := 0", None):
            [later] = listed(text)
            cut_short.recall(runner, [later])
            assert later.findings.judgement == judgement
            assert later.findings.declaration.location.line == 3
