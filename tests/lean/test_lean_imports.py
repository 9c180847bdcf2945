"""Where imports are found, what they show, and what a missing one puts in doubt."""

import pytest

from checker.judge.compare import compare, pair_up
from checker.judge.settings import Settings
from checker.lean import MemoryFiles, Project
from tests.lean.reading import holds, last, refusal, verdict
from tests.support import CASES

OWN_EVEN = "def Even (n : Nat) : Prop := 0 < n"
USE = "import Dep.Defs\ntheorem t : Even 0 := sorry"


def read(files, path="U.lean", fingerprint=False):
    contents = {name: text.encode() for name, text in files.items()}
    return Project(MemoryFiles(contents)).read(path, fingerprint)[-1]


@pytest.mark.parametrize(
    ("files", "folder"),
    [
        ({"lakefile.toml": '[[lean_lib]]\nname = "Dep"\nsrcDir = "src"'}, "src"),
        ({"lakefile.toml": 'srcDir = "a"\n[[lean_lib]]\nname = "Dep"\nsrcDir = "b"'}, "a/b"),
        ({"lakefile.lean": 'package p\nlean_lib «Dep» where\n  srcDir := "x" / "y"'}, "x/y"),
        ({"lakefile.toml": '[[require]]\nname = "dep"\npath = "libs/dep"'}, "libs/dep"),
        (
            {
                "lakefile.lean": 'require dep from "libs" / "dep" -- from "old"',
                "libs/dep/lakefile.toml": 'srcDir = "src"',
            },
            "libs/dep/src",
        ),
        ({"lakefile.toml": ""}, ".lake/packages/any"),
        ({"lakefile.toml": 'packagesDir = "vendor"'}, "vendor/any"),
    ],
)
def test_an_import_is_found_where_lake_finds_it(files, folder):
    found = read({**files, f"{folder}/Dep/Defs.lean": OWN_EVEN, "U.lean": USE})
    assert (verdict(found), found.missing_imports) == ("refuted", ())


def test_the_library_that_claims_a_module_has_it():
    targets = "".join(
        f'[[lean_lib]]\nname = "{n}"\nsrcDir = "{n.lower()}"\n' for n in ("Old", "Dep")
    )
    files = {"old/Dep/Defs.lean": "def Even (n : Nat) := True", "dep/Dep/Defs.lean": OWN_EVEN}
    assert verdict(read({**files, "lakefile.toml": targets, "U.lean": USE})) == "refuted"


def test_a_package_that_is_downloaded_later_is_a_change(tmp_path):
    (tmp_path / "lakefile.toml").write_text("")
    (tmp_path / "U.lean").write_text(USE)
    before = Project().dependencies(str(tmp_path / "U.lean"))
    (tmp_path / ".lake/packages/dep").mkdir(parents=True)
    after = Project().dependencies(str(tmp_path / "U.lean"))
    assert any(after[path] != digest for path, digest in before.items())


def test_a_damaged_lakefile_is_named():
    assert "lakefile.toml" in read({"lakefile.toml": "[[", "U.lean": USE}).reason


K = {"A.lean": "module\npublic def k := 1\nnamespace P\ndef k := 2"}


@pytest.mark.parametrize(
    ("header", "modifier", "value"),
    [
        ("module\nimport A", "", 1),
        ("module\nimport all A", "", 2),
        ("module\npublic import A\nimport all A", "public ", 1),
        ("import A", "", 1),
    ],
)
def test_a_module_shows_its_private_names_to_import_all_alone(header, modifier, value):
    use = f"{header}\nnamespace P\n{modifier}theorem t : k = {value} := sorry"
    assert verdict(read({**K, "U.lean": use})) == "proved"


@pytest.mark.parametrize(("passed_on", "value"), [("public ", 6), ("", 5)])
def test_a_module_passes_on_its_public_imports_only(passed_on, value):
    files = {
        "A.lean": "module\npublic instance : Add Nat := ⟨Nat.mul⟩",
        "B.lean": f"module\n{passed_on}import A",
        "U.lean": f"module\nimport B\ntheorem t : 2 + 3 = {value} := sorry",
    }
    assert verdict(read(files)) == "proved"


def test_an_instance_that_an_import_erases_is_there():
    files = {
        "A.lean": "class C where n : Nat\ninstance a : C := ⟨1⟩\ninstance b : C := ⟨2⟩\n"
        "attribute [-instance] b instField",
        "U.lean": "import A\ntheorem t : C.n + 2 = 4 := sorry",
    }
    assert verdict(read(files)) == "proved"


@pytest.mark.parametrize(
    "rest",
    [
        "theorem t : Even 0",
        "import Mathlib\nnamespace P\ntheorem t : Even 0",
        "import Mathlib\nopen Dep\ntheorem t : 1 + 1 = 2",
        "def k := 1\ntheorem P.t : k = 1",
    ],
)
def test_what_a_missing_import_may_declare_is_not_guessed(rest):
    found = refusal(f"import Dep\n{rest} := sorry")
    assert (found.blocker, found.missing_imports) == ("missing import", ("Dep",))
    assert "Dep" in found.reason


@pytest.mark.parametrize(
    "rest",
    [
        "theorem t (n : Nat) : n < n + 1",
        "import Mathlib\ntheorem t : Even 0",
        "import Mathlib\nnamespace P\ndef k := 1\ntheorem t : ∑ i ∈ Finset.range 2, i = k",
    ],
)
def test_the_rest_is_read_and_the_missing_import_is_named(rest):
    source = f"import Dep\n{rest} := sorry"
    assert holds(source)
    assert last(source).missing_imports == ("Dep",)


UNREAD = "import Mathlib\n{}\ntheorem t (l : List ℕ) : sqrt 2 = l.sum := sorry"


@pytest.mark.parametrize(
    ("old", "new", "differs"),
    [
        ("open Nat", "open Real", True),
        ("open Int", "", True),
        ("open Nat", "namespace Real", True),
        ("import Dep", "import Other", True),
        ("open Nat", "open Nat Finset", False),
        ("instance : Add ℕ := ⟨Nat.mul⟩", "instance (priority := low) : Add ℕ := ⟨Nat.mul⟩", True),
    ],
)
def test_a_fingerprint_covers_what_the_names_mean(old, new, differs):
    one, other = (read({"U.lean": UNREAD.format(each)}, fingerprint=True) for each in (old, new))
    assert (one.fingerprint != other.fingerprint) == differs


def test_diff_does_not_vouch_for_a_missing_import():
    found = read({"U.lean": USE}, fingerprint=True)
    (pair,) = pair_up([found], [found])
    assert "Dep.Defs, which was not found" in compare(pair, Settings()).reason


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("lake_stray_file", "proved"),
        ("lake_standard_name", "proved"),
        ("module_namespace", "proved"),
        ("lake_srcdir_expression", "unsupported"),
    ],
)
def test_a_namesake_is_not_taken_for_what_lake_imports(case, expected):
    assert verdict(Project().read(str(CASES / "misread" / case / "App.lean"))[-1]) == expected


@pytest.mark.parametrize("owner", ["package p", "lean_lib Dep"])
@pytest.mark.parametrize("folder", ["src", '"." / src', '"." ++ "/v2"'])
def test_a_source_folder_that_is_computed_leaves_the_import_missing(owner, folder):
    lakefile = f"{owner} where srcDir := {folder}\nlean_lib «Dep»"
    found = read({"lakefile.lean": lakefile, "Dep/Defs.lean": OWN_EVEN, "U.lean": USE})
    assert found.missing_imports == ("Dep.Defs",)


@pytest.mark.parametrize(("package", "expected"), [("mathlib", "proved"), ("app", "refuted")])
def test_mathlib_is_not_read_even_from_within(package, expected):
    files = {"lakefile.lean": f"package {package}\nlean_lib Mathlib", "Mathlib/A.lean": OWN_EVEN}
    use = "import Mathlib.A\ntheorem t : _root_.Even 0 := sorry"
    assert verdict(read({**files, "U.lean": use})) == expected
