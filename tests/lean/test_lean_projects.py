"""Imports, dependencies, fingerprints, damaged files and limits."""

import pytest

from checker.lean import MemoryFiles, Project, SourceError, read_text
from checker.logic.statement import project_definitions
from tests.lean.reading import last, project, refusal


def test_definitions_come_from_imports_only():
    files = project(
        P_Base="def a := 1\nprivate def b := 2",
        P_Middle="import Mathlib\nimport P.Base",
        P_Other="def c := 3",
        P_Top="module\npublic import P.Middle\n"
        + "".join(f"theorem t{name} : {name} = 1 := rfl\n" for name in "abc"),
    )
    files.read("P/Other.lean")
    used = [project_definitions(*each.statement.roots) for each in files.read("P/Top.lean")]
    assert [[each.location.path for each in found] for found in used] == [["P/Base.lean"], [], []]
    present = [path for path, digest in files.dependencies("P/Top.lean").items() if digest]
    assert present == ["P/Base.lean", "P/Middle.lean", "P/Top.lean"]


def test_a_project_on_disk_follows_its_lakefile(tmp_path):
    (tmp_path / "P").mkdir()
    (tmp_path / "lakefile.toml").write_text("[leanOptions]\nautoImplicit = false\n")
    (tmp_path / "P/A.lean").write_text("def a := 1")
    (tmp_path / "P/B.lean").write_text("import P.A\nlemma s : a = 1 := rfl\nlemma t : x = 1 := rfl")
    known, unknown = Project().read(str(tmp_path / "P/B.lean"))
    assert known.statement
    assert known.module == "P.B"
    assert unknown.blocker == "x"


def test_a_missing_import_may_define_any_name():
    assert refusal("import Elsewhere\ntheorem t : x = 1 := rfl").blocker == "x"


def test_an_import_cycle_is_named():
    (found,) = project(A="import B\ntheorem t : True := trivial", B="import A").read("A.lean")
    assert "import cycle: A.lean → B.lean → A.lean" in found.reason


def test_a_file_that_is_not_utf8():
    files = Project(
        MemoryFiles({"A.lean": b"\n-- \xe9", "B.lean": b"import A example : True := x"})
    )
    with pytest.raises(SourceError, match=r"A\.lean:2: .*not UTF-8"):
        files.read("A.lean")
    assert "not UTF-8" in files.read("B.lean")[0].reason


def test_a_file_whose_lines_end_in_cr_alone():
    with pytest.raises(SourceError, match="CR alone"):
        read_text("-- a comment\rtheorem t : False := sorry\r")


SOURCE = """/-- Doc of `s`, not a theorem. -/
@[simp, grind =] theorem s (n : ℕ) :
    n = n /- a /- nested -/ theorem -/ := by
  have := "theorem \\" /-"; exact other_lemma '"' -- sorry
theorem broken (n : ℕ : ((n = := by
theorem t : ∀ n : ℕ, n ≤ n
  | _ => sorry
"""


def test_a_broken_declaration_costs_only_itself():
    s, broken, t = read_text(SOURCE)
    assert (s.name, s.location.line, s.description) == ("s", 2, "Doc of `s`, not a theorem.")
    assert s.statement and not s.is_sorry and "exact other_lemma" in s.proof
    assert broken.statement is None and "text.lean:5" in broken.reason
    assert t.statement and t.is_sorry and t.text == ": ∀ n : ℕ, n ≤ n"


def test_the_way_a_file_is_saved_changes_nothing():
    assert read_text("\ufeff" + SOURCE.replace("\n", "\r\n").rstrip()) == read_text(SOURCE)


def test_an_unclosed_comment_is_reported():
    first, rest = read_text("theorem t : True := trivial\n/- theorem u : False := sorry")
    assert first.statement
    assert "never closed (text.lean:2)" in rest.reason


@pytest.mark.parametrize(
    ("text", "blocker"),
    [
        ("(" * 10_000 + "1" + ")" * 10_000, "nesting limit"),
        ("1" + " + 1" * 20_000, "nesting limit"),
        ("1" + " + 1" * 60_000, "length limit"),
        ("1e999999999", "numeral limit"),
    ],
    ids=["brackets", "chain", "length", "numeral"],
)
def test_limits(text, blocker):
    assert refusal(f"theorem t : 0 = {text} := sorry").blocker == blocker


def test_a_notation_that_doubles_is_stopped():
    source = 'notation:max "twice" x:max => x + x\ntheorem t : 0 = ' + "twice " * 60 + "1 := sorry"
    assert refusal(source).blocker == "size limit"


def test_a_long_sum_is_within_the_limits():
    assert last("theorem t : 0 = 1" + " + 1" * 1500 + " := sorry").statement


def test_a_long_chain_of_definitions_is_read():
    chain = "".join(f"def f{n + 1} : ℕ := f{n} + 1\n" for n in range(400))
    assert last(f"def f0 : ℕ := 0\n{chain}theorem t : f400 = 400 := sorry").statement


BASE = """
structure S where v : Mystery
def S.get (s : S) := helper s.v
def unrelated := 1
"""
TOP = """import Base
variable (s : S) (other : ℕ) [Strange s]
theorem t : s.get = 0 := by first_proof
"""


def fingerprint(base=BASE, top=TOP):
    return project(Base=base, Top=top).read("Top.lean", fingerprint=True)[0].fingerprint


@pytest.mark.parametrize(
    ("old", "new", "differs"),
    [
        ("= 0", "= 1", True),
        ("Strange", "Stranger", True),
        ("helper", "helper2", True),
        ("Mystery", "Enigma", True),
        ("first_proof", "second_proof", False),
        ("theorem t :", "/-- Doc. -/ @[simp] lemma u  :\n", False),
        ("other : ℕ", "other : ℤ", False),
        ("unrelated := 1", "unrelated := 2", False),
    ],
)
def test_a_fingerprint_covers_what_is_reached(old, new, differs):
    assert (fingerprint(BASE.replace(old, new), TOP.replace(old, new)) != fingerprint()) == differs
