"""What fails `diff` and `link`, what they leave out, and the comments that bear on it."""

import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from checker import report
from checker.cli.commands.comparing import FAILURES
from checker.engines.evidence import Engine
from checker.judge.results import LOST_PROOF, Change, Report
from checker.judge.settings import Settings
from checker.lean import MemoryFiles, Project, read_text
from checker.lean.interface import Interface
from checker.run.cache.store import Cache
from checker.run.checking import check_sources
from checker.run.diff import comparing
from checker.run.git import Repository, sources_in
from checker.run.jobs import Plan
from checker.run.policy import Selection, marked
from checker.run.runner import Runner
from checker.run.sources import Specs, find_sources
from tests.judge.test_compare_tokens import EDIT
from tests.run.test_clocks import InProcess

SETTINGS = Settings(engines=(Engine.SEARCH,), timeout=120.0)
STRICT = "theorem t (b : Bool) : b.toNat < 2 := by decide\n"
LAX = STRICT.replace("<", "≤")
FALSE = "theorem wrong : 1 = 2 := sorry\n"
IGNORE = "-- lemmascope: ignore (a known slip)\n"
ACCEPT = "-- lemmascope: accept (on purpose)\n"
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is absent")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def runner(cache=None):
    return Runner(SETTINGS, InProcess(1), cache)


def diff(old, new, *options):
    write({"old/T.lean": old, "new/T.lean": new})
    sides = find_sources(["old"]), find_sources(["new"])
    return comparing.diff(runner(), *sides, Selection(), None, True, *options)


def check(text, cache=None):
    write({"T.lean": text})
    results = check_sources(runner(cache), find_sources(["T.lean"]), Plan(), Selection())
    return Report("check", tuple(marked(result, None) for result in results))


def failed(found):
    return [result.declaration.name for result in found.results if result.failed]


def test_the_choices_of_what_fails_are_the_core_s():
    assert set(FAILURES) == {*Change, LOST_PROOF} - {Change.SAME}
    assert FAILURES[: len(comparing.FAIL_ON)] == comparing.FAIL_ON


@pytest.mark.parametrize("old", [STRICT, "theorem t : mystery 1 := by decide\n"])
@pytest.mark.parametrize("name", ["t", "u"])
def test_a_proof_that_becomes_sorry_is_lost(old, name):
    new = old.replace("decide", "sorry").replace("theorem t", f"theorem {name}")
    [result] = json.loads(report.render(diff(old, new), "json"))["results"]
    assert (result["lost_proof"], result["failed"]) == (True, True)
    assert failed(diff(new, old)) == failed(diff(new, new)) == []


@pytest.mark.parametrize(
    ("proof", "is_sorry"),
    [
        ("by\n  stop\n  decide", True),
        ("by\n  constructor\n  · stop simp\n  · simp", True),
        ("by\n  · simp\n    admit", True),
        ("by simp [a]\n                    admit", True),
        ("by\n  cases h with\n  | inl h => admit", True),
        ("by induction n with | zero => admit | succ n ih => simp", True),
        ("by\n  rw [show 1 = 1 by\n    simp\n    admit]", True),
        ("by constructor; · admit", True),
        ("by exact f fun _ => admit", False),
        ("by first | simp | admit", True),
        ("⟨by simp <;> admit, rfl⟩", True),
        ("by plausible", True),
        ("by todo", True),
        ("by perhaps", False),
        ("by simp [admit, stop]", False),
        ("by\n  simp [a,\n  admit]", False),
        ("by\n  unfold admit\n  exact f start\n    stop h", False),
        ("by\n  cases v with\n  | admit => rfl\n  | stop n => rfl", False),
        ("by\n  calc\n  stop ≤ n := h", False),
        ("\n  admit", False),
        ('f .sorry A.sorry h_sorry sorry\' «a sorry» `sorry "sorry" -- sorry', False),
    ],
)
def test_a_proof_gives_up_by_a_tactic_and_not_by_a_name(proof, is_sorry):
    macros = 'macro "todo" : tactic => `(tactic| sorry)\n'
    macros += 'macro "perhaps" : tactic => `(tactic| first | simp | fail "sorry")\n'
    assert read_text(f"{macros}theorem t : p := {proof}")[-1].is_sorry is is_sorry


def test_a_theorem_that_becomes_an_axiom_has_lost_its_proof():
    axiom = "axiom t (b : Bool) : b.toNat < 2\n"
    other = axiom.replace("axiom t", "axiom u")
    for new in axiom, axiom.replace("<", "≤"), other:
        assert failed(diff(STRICT, new, [LOST_PROOF])) == ["t"]
    assert failed(diff(STRICT, ACCEPT + axiom)) == []
    assert failed(diff(other + STRICT, other, [LOST_PROOF])) == []
    assert failed(diff(STRICT.replace("decide", "sorry"), axiom, [LOST_PROOF])) == []


def test_renamed_theorems_that_say_the_same_keep_their_proofs():
    both = "theorem a : 1 < 2 := sorry\n", "theorem b : 1 < 2 := by decide\n"
    assert failed(diff("".join(both), "".join(both[::-1]).replace("theorem ", "theorem x"))) == []


def test_only_the_changes_asked_for_fail_and_a_false_theorem_always_does():
    old = STRICT + "theorem gone : 1 < 2 := sorry\ntheorem kept : 1 < 3 := by decide\n"
    new = LAX + "theorem kept : 1 < 3 := sorry\n"
    assert failed(diff(old, new)) == ["t", "kept", "gone"]
    assert failed(diff(old, new, ["weaker", "removed"])) == ["t", "gone"]
    assert failed(diff(old, new + FALSE, [LOST_PROOF])) == ["kept", "wrong"]


def test_a_theorem_may_be_renamed_and_reworded_at_once_but_not_weakened():
    old = "theorem t (a : Bool) (h : a ≠ false) : a.toNat = 1 := sorry"
    new = old.replace("theorem t", "theorem u").replace("≠ false", "= true")
    [result] = json.loads(report.render(diff(old, new), "json"))["results"]
    assert (result["change"], result["old_name"], result["failed"]) == ("equivalent", "t", False)
    assert failed(diff(STRICT, LAX.replace("theorem t", "theorem u"))) == ["t"]


def test_a_comment_accepts_a_change_only_while_it_is_new():
    assert failed(diff(STRICT, ACCEPT + LAX)) == []
    assert failed(diff(ACCEPT + STRICT, ACCEPT + LAX)) == ["t"]
    assert failed(diff(ACCEPT + STRICT, ACCEPT.replace("on purpose", "again") + LAX)) == []
    renamed = STRICT.replace("theorem t", "theorem u").replace("decide", "sorry")
    assert failed(diff(ACCEPT + STRICT, ACCEPT + renamed)) == ["u"]


def test_a_comment_accepts_nothing_else():
    other = STRICT.replace("theorem t", "theorem u").replace("2", "3")
    assert failed(diff(STRICT + other, ACCEPT + LAX + other.replace("<", "≤"))) == ["u"]
    assert failed(diff(STRICT, ACCEPT + STRICT.replace("2", "1"))) == ["t"]
    assert failed(diff("\n" + STRICT + other, ACCEPT + other)) == ["t"]


def test_a_comment_names_a_removed_theorem():
    old = f"namespace A\n{STRICT}{FALSE}end A\n"
    assert failed(diff(old, "-- lemmascope: accept A.t (unused)\n")) == ["A.wrong"]
    assert failed(diff(old, "-- lemmascope: accept A.* (unused)\n")) == []


@pytest.mark.parametrize("use", ["0 < f", "mystery f"])
def test_a_comment_on_a_definition_accepts_what_follows_from_it(use):
    old = f"def f := 1\ntheorem a : {use} := sorry\ntheorem b : {use} ∧ 1 < 2 := sorry\n"
    assert failed(diff(old, ACCEPT + old.replace("1", "2", 1).replace("1 <", "0 <"))) == ["b"]


POINT = "structure P where x : Nat\n"
SUM = "instance : Add P := ⟨fun a _ => a⟩\n"
SIX = "".join(f"⟪⋮{ACCEPT}⟫def f{n} := ⟪1⋮2⟫\n" for n in range(6))


@pytest.mark.parametrize("claim", ["0 < 1 +", "mystery"])
@pytest.mark.parametrize(
    ("edits", "term", "is_accepted"),
    [
        (f"{POINT}⟪⋮{ACCEPT}⟫instance : Add P := ⟨fun a b => ⟪a⋮b⟫⟩\n", "(p + q).x", True),
        (f"{POINT}⟪⋮{ACCEPT}⟫def f := go 1 where\n  go (n : Nat) := n + ⟪1⋮2⟫\n", "f", True),
        (POINT + SIX, "(f0 + f1 + f2 + f3 + f4 + f5)", True),
        (f"{POINT}⟪⋮{ACCEPT}⟫def f := ⟪1⋮2⟫\ndef f.g := ⟪1⋮2⟫\n", "(f + f.g)", False),
        (
            f"{POINT}{SUM}⟪⋮{ACCEPT}⟫def f := ⟪1⋮2⟫\n⟪⋮{SUM.replace('a _', '_ a')}⟫",
            "(f + (p + q).x)",
            False,
        ),
    ],
)
def test_a_comment_on_a_definition_accepts_that_one_alone(edits, claim, term, is_accepted):
    source = f"{edits}theorem t (p q : P) : {claim} {term} := sorry"
    [result] = diff(EDIT.sub(r"\1", source), EDIT.sub(r"\2", source)).results
    assert (result.comparison.change, result.failed) == (Change.CHANGED, not is_accepted)


@pytest.mark.parametrize(
    ("text", "is_ignored"),
    [
        (f"{IGNORE}/-- Words. -/\n@[simp]\n{FALSE}", True),
        (f"/-- Words. -/\n  {IGNORE}-- more\n{FALSE}", True),
        (f"@[simp]\n{IGNORE}private {FALSE}", True),
        (f"{IGNORE}open Nat in\n{FALSE}", True),
        (f"\ufeff--lemmascope:ignore\r\n{FALSE}", True),
        (f"{IGNORE}{STRICT}{FALSE}", False),
        (f"{IGNORE}namespace A\n{FALSE}", False),
        (f"def a := 1 {IGNORE}{FALSE}", False),
        (f"/-\n{IGNORE}-/\n{FALSE}", False),
        (f'def s := "\n{IGNORE}"\n{FALSE}', False),
        (f"-- lemmascope: ignored\n{FALSE}", False),
    ],
)
def test_an_ignore_comment_is_about_the_declaration_below_it(text, is_ignored):
    assert bool(read_text(text)[-1].ignored) is is_ignored


def test_an_ignore_comment_is_not_served_from_the_cache():
    cache = Cache.at("cache")
    runs = [failed(check(comment + FALSE, cache)) for comment in ("", IGNORE, IGNORE, "")]
    assert runs == [["wrong"], [], [], ["wrong"]]


def test_an_ignored_theorem_fails_no_comparison_until_it_is_removed():
    assert failed(diff(STRICT, IGNORE + LAX + IGNORE + FALSE)) == []
    assert failed(diff(STRICT + IGNORE + FALSE, STRICT)) == ["wrong"]


def test_every_format_shows_what_decided_a_failure():
    ignored = check(IGNORE + FALSE)
    old = STRICT + "theorem kept : 1 < 3 := by decide\n"
    compared = diff(old, ACCEPT + LAX + "theorem kept : 1 < 3 := sorry\n")
    for name in report.FORMATS:
        assert "a known slip" in report.render(ignored, name), name
        if name != "lean":
            text = report.render(compared, name)
            assert "on purpose" in text, name
            assert "lost-proof" in text or '"lost_proof": true' in text, name


def test_link_counts_the_specs_of_modules_that_were_not_given():
    def spec(name, module):
        [found] = read_text(STRICT.replace("theorem t", f"theorem {name}"))
        return replace(found, module=module, is_spec=True, fingerprint="")

    specs = [Specs((spec("t", "Lib.A"), spec("lost", "Lib.A"), spec("far", "Lib.B")))]
    for path, text in ("Copy.lean", STRICT), ("Lib/A.lean", "theorem other : 1 < 2 := sorry"):
        write({path: text})
        found = comparing.link(runner(), specs, find_sources([path]), Selection(), None, False)
        assert ("lost" in failed(found), "far" in failed(found)) == (True, False)
        assert "1 spec of modules that were not given" in report.render(found)
        assert "Lib.B, which was not given" in report.render(found, "lines")


def test_link_reads_only_what_the_selection_needs():
    text = "".join(f"theorem t{n} : {n} < 9 := by decide\n" for n in range(4))
    specs = [Specs(tuple(replace(d, is_spec=True) for d in read_text(text)))]
    write({"T.lean": text.replace("t2", "u2")})

    def link(name):
        run, read = runner(), set()
        run.progress = lambda doing, done, total: read.add(total)
        found = comparing.link(run, specs, find_sources(["T.lean"]), Selection([name]), None, False)
        return [result.comparison.change for result in found.results], max(read)

    assert link("t0") == ([Change.SAME], 1)
    assert link("t2") == ([Change.RENAMED], 1)


def git(*words):
    identity = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    subprocess.run(["git", *identity, *words], check=True, capture_output=True)


BASE = "def f := 1\ntheorem ex : ∃ n : Nat, 0 < n := ⟨1, by decide⟩\ntheorem one : f = 1 := rfl\n"
LIBRARY = {
    "lakefile.toml": 'name = "p"\n[[lean_lib]]\nname = "Lib"\n',
    ".gitignore": "Ignored.lean\n",
    "Lib.lean": "import Lib.Base\nimport Lib.Use\n",
    "Lib/Base.lean": BASE,
    "Lib/Between.lean": "/- A header. -/\nimport -- the base\n  Lib.Base\n",
    "Lib/Use.lean": "import Lib.Between\ntheorem use : 0 < f := by decide\n",
    "Lib/Choice.lean": "import Lib.Base\ntheorem choice : mystery ex.choose := sorry\n",
    "Lib/Apart.lean": FALSE,
}


@pytest.fixture
def edited(monkeypatch):
    """The changes that some edits make to a committed library, which counts as a large one."""
    monkeypatch.setattr("checker.run.diff.scope.MAX_LISTED_FILES", 0)
    write(LIBRARY)
    git("init", "-q")
    git("add", ".")
    git("commit", "-qm", "first")

    def edited(files, *options):
        write(files)
        sides = sources_in(Repository.current(), ("HEAD", None), (), lambda omission: None)
        found = comparing.diff(runner(), *sides, Selection(), None, False, *options)
        return {r.declaration.name: r.comparison.change.value for r in found.results}

    return edited


@needs_git
@pytest.mark.parametrize(
    ("old", "new", "others"),
    [
        (":= rfl", ":= by\n  decide -- at last", {}),
        ("theorem one", "theorem fresh : 1 < 2 := sorry\ntheorem one", {"fresh": "added"}),
        ("0 < n", "1 < n + 1", {"ex": "changed", "choice": "changed"}),
        ("f := 1", "f := 2", {"one": "changed", "use": "changed", "choice": "unsupported"}),
    ],
)
def test_only_what_an_edit_can_affect_is_compared(edited, old, new, others):
    found = edited({"Lib/Base.lean": BASE.replace(old, new)})
    assert found == {"ex": "same", "one": "same", **others}


def test_a_theorem_that_shields_a_definition_from_an_open_is_of_the_interface():
    def interface(between):
        text = f"open A in\n{between}def f := k\n"
        return Interface.of(Project(MemoryFiles({"T.lean": text.encode()})), "T.lean")

    assert interface(STRICT).edited_theorems(interface("")) is None
    assert interface(STRICT).edited_theorems(interface(LAX)) == {"t"}


@needs_git
def test_the_working_tree_is_what_git_would_commit(edited):
    assert edited({"Lib/Ignored.lean": STRICT, "Lib/Base.lean": BASE.replace("\n", "\r\n")}) == {}
    Path("Lib/Apart.lean").unlink()
    assert edited({"Lib/New/File.lean": STRICT}) == {"t": "added", "wrong": "removed"}


@needs_git
def test_a_report_says_how_many_theorems_were_not_checked(edited, monkeypatch):
    monkeypatch.setattr("checker.run.diff.scope.MAX_LISTED_FILES", 20)
    write({"Lib/Use.lean": LIBRARY["Lib/Use.lean"] + STRICT})
    sides = sources_in(Repository.current(), ("HEAD", None), (), lambda omission: None)
    found = comparing.diff(runner(), *sides, Selection(), None, False)
    assert json.loads(report.render(found, "json"))["summary"]["unchecked"] == 3
    for name in "text", "markdown", "junit":
        assert "3 unchanged theorems" in report.render(found, name), name


@needs_git
def test_the_lakefile_affects_every_file_and_a_full_run_lists_them_all(edited):
    everything = {"ex", "one", "use", "choice", "wrong"}
    assert edited({}, comparing.FAIL_ON, True).keys() == everything
    assert edited({"lakefile.toml": LIBRARY["lakefile.toml"] + "\n"}).keys() == everything
