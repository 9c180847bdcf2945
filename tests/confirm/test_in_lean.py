"""Readings and certificates, put to real Lean."""

import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest

from checker.confirm.certificates import Context, certificate
from checker.confirm.files import describe
from checker.confirm.readings import reading_question
from checker.judge.check import check
from checker.judge.settings import Settings
from checker.lean import MemoryFiles, Project
from checker.run.confirm.asking import Inquiry, Question, ask
from checker.run.confirm.confirming import COMPILED
from checker.run.confirm.toolchain import Toolchain
from tests.confirm.support import LEAN, confirmed, needs_lean, needs_mathlib

SETTINGS = Settings(timeout=60)
SOURCE = """
inductive Tree | leaf | node (l : Tree) (k : Nat) (r : Tree)
def Tree.size : Tree → Nat
  | .leaf => 0
  | .node l _ r => l.size + 1 + r.size
def Tree.left : Tree → Tree
  | .node l _ _ => l
  | t => t
structure Box where
  low : Int
  high : Int := low + 2
inductive Even : Nat → Prop
  | zero : Even 0
  | step {n} : Even n → Even (n + 2)
def twice [Add α] (a : α) := a + a
instance : Add Box := ⟨fun a b => { low := a.low + b.low }⟩
def spend (cap : Option Nat) (n : Nat) : Except Nat Nat := do
  if let some c := cap then
    if c < n then throw c
  return n
structure Cell (α : Type) where
  value : α
universe v u
theorem by_throw (n : Nat) : (spend (some 1) n).isOk := sorry
theorem by_fixed (a b : Cell α) : a = b := sorry
theorem by_sorts {α : Type u} {β : Sort v} (f : α → β) (a b : α) : f a = f b := sorry
theorem by_array (a b : Bool) : (a != b || #[a, b].size < 2) = true := sorry
theorem by_size (t : Tree) : t.left.size < t.size := sorry
theorem by_field (b : Box) (h : b.low < b.high) : (b + b).high = 2 * b.high := sorry
theorem by_generic (b : Box) : twice b = b := sorry
theorem by_rule (n : Nat) (h : Even n) : n ≠ 4 := sorry
theorem by_list [BEq α] [LawfulBEq α] (xs : List α) (a : α) : (a :: xs).erase a = a :: xs := sorry
theorem by_index (xs : List Nat) (h : 1 < xs.length) : xs[1] = xs[0] := sorry
theorem by_inner : ¬∃ n : Nat, n * n = 49 ∧ ∀ m < n, m ≠ 9 := sorry
theorem by_type (n : Nat) : n - 1 + 1 = n := sorry
theorem by_clash (n : Nat) (h : n + 1 < 1) : n = 7 := sorry
"""
NAMES = [line.split()[1] for line in SOURCE.splitlines() if line.startswith("theorem")]
# What we are made to read in place of the source, and the theorem that this must touch.
MISREADINGS = {
    "body": ("l.size + 1", "l.size + 2", "by_size"),
    "alternative": (".node l _ _ => l", ".node _ _ l => l", "by_size"),
    "constructor": ("(k : Nat)", "(k : Int)", "by_size"),
    "instance": ("a.low + b.low", "a.low - b.low", "by_field"),
    "default": ("low + 2", "low + 3", "by_field"),
    "rule": ("(n + 2)", "(n + 4)", "by_rule"),
    "hypothesis": ("(h : b.low < b.high)", "", "by_field"),
    "type": ("by_type (n : Nat)", "by_type (n : Int)", "by_type"),
    "quantifier": ("m < n", "m ≤ n", "by_inner"),
}


def project(source):
    return Project(MemoryFiles({"A.lean": source.encode()}))


def read(source):
    return {each.name: each for each in project(source).theorems("A.lean")}


def proof_of(theorem):
    declaration = theorem.read()
    return certificate(declaration, check(declaration, SETTINGS), Context.of(theorem), SETTINGS)


@pytest.fixture(scope="module")
def answers():
    """One process answers them all. Each misreading has a copy of the file to itself."""
    file, toolchain = describe(project(SOURCE), "A.lean"), Toolchain.of(LEAN, "")
    lines = {name: theorem.location.line for name, theorem in read(SOURCE).items()}
    honest = {
        name: Question(name, lines[name], reading_question(theorem.read()), proof_of(theorem))
        for name, theorem in read(SOURCE).items()
    }
    good = honest["by_type"].certificate
    head = good.text.partition("\n")[0]
    forged = {
        "witness": good.text.replace("n := 0", "n := 1"),
        "sorry": f"{head} sorry",
        "unproved": f"{head} exact absurd (by_type 0) (by decide)",
        "native": f"{head} exact fun h => absurd (h 0) (by native_decide)",
        "other": "theorem by_type.refuted : ¬ False := id",
    }
    for name, text in forged.items():
        honest[name] = Question("by_type", lines["by_type"], None, replace(good, text=text))
    misread = {
        kind: Question(
            name, lines[name], reading_question(read(SOURCE.replace(old, new))[name].read()), None
        )
        for kind, (old, new, name) in MISREADINGS.items()
    }
    groups = (list(honest.values()), *([each] for each in misread.values()))
    inquiries = [Inquiry(file, toolchain, each) for each in groups]
    ask(inquiries, 1, 240, COMPILED, lambda inquiry: None)
    assert not any(each.errors or each.obstacle for each in inquiries)
    return {name: each.answer for name, each in (honest | misread).items()}


@needs_lean
def test_lean_accepts_what_is_right_and_nothing_else(answers):
    for name in NAMES:
        assert (answers[name].reading, answers[name].certified) == ("confirmed", True), name
    for name in ("witness", "sorry", "unproved", "native", "other"):
        assert answers[name].certified is False, name
    assert "sorryAx" in answers["unproved"].failure
    assert "not about this theorem" in answers["other"].failure
    for kind in MISREADINGS:
        assert answers[kind].reading == "differs", answers[kind].reason


@needs_lean
def test_the_file_of_certificates_compiles_alone_and_rests_on_no_sorry(tmp_path):
    hard = "theorem hard (f : Nat → Nat) (h : ∀ n, f (n + 1) < f n ∧ f 0 = 3) : f 1 = 0 := sorry\n"
    lie = "@[simp] theorem lie : (0 - 1 + 1 : Nat) = 0 := sorry\n"
    (tmp_path / "A.lean").write_text(SOURCE + hard + lie, "utf-8")
    run = partial(subprocess.run, cwd=tmp_path, capture_output=True, encoding="utf-8")
    words = "check", "A.lean", "--format", "lean", "--timeout", "60"
    text = run([sys.executable, "-m", "checker", *words]).stdout
    proofs = [f"{name}.{'vacuous' if name == 'by_clash' else 'refuted'}" for name in NAMES]
    (tmp_path / "B.lean").write_text("\n#print axioms ".join((text, *proofs)), "utf-8")
    ended = run([LEAN, "B.lean"])
    assert ended.returncode == 0, ended.stdout
    assert ended.stdout.count(" axioms") == len(proofs) and "sorryAx" not in ended.stdout
    assert "-- No certificate" in text and "import" not in text


def test_a_copy_loses_its_header_and_nothing_else():
    source = "import Mathlib\n/- a\nnote -/\nimport Std\ntheorem t : 1 = 1 := by\n  module"
    assert describe(project(source), "A.lean").body == source.replace(
        "import Mathlib\n", ""
    ).replace("import Std\n", "")


def test_an_example_takes_no_name_that_the_file_declares():
    source = "example : 1 = 1 := rfl\ntheorem example_1 : 2 = 2 := rfl"
    assert list(read(source)) == ["example_2", "example_1"]


def test_a_do_block_that_lean_encodes_in_another_way_is_marked():
    source = (
        "def total (xs : List Nat) : Nat := Id.run do\n  let mut s := 0\n"
        "  for x in xs do s := s + x\n  return s\n"
        "def double (n : Nat) := 2 * n\ntheorem t : total [1] = double 1 := sorry"
    )
    definitions = reading_question(read(source)["t"].read())["definitions"]
    assert {d["name"]: d["hasJumps"] for d in definitions} == {"total": True, "double": False}


def test_a_value_that_lean_has_no_name_for_gives_no_certificate():
    source = (
        "theorem t (f : Nat → Nat) (h₀ : f 0 = 1) (h : ∀ n, f (n + 1) = f n * f n + n) :"
        " f 5 = 7 := sorry"
    )
    assert "cannot be written" in proof_of(read(source)["t"]).missing


@needs_mathlib
def test_lean_accepts_certificates_about_numbers_and_measures(tmp_path):
    (path := tmp_path / "A.lean").write_text(
        """import Mathlib
open MeasureTheory ProbabilityTheory
theorem root (x : ℝ) (h : x ^ 2 = 2) : x < 1 := sorry
theorem total (w : Fin 2 → ENNReal) (h : ∑ i, w i ≠ 0) : ∑ i, w i / ∑ j, w j = 1 := sorry
theorem given (μ : Measure (Fin 3)) [IsProbabilityMeasure μ] (A B : Set (Fin 3))
    (hA : μ A ≠ 0) (hB : μ B ≠ 0) : μ[A|B] = μ[B|A] := sorry
theorem update (μ : Measure (Fin 2)) [IsProbabilityMeasure μ] (κ : Kernel (Fin 2) (Fin 2))
    [IsMarkovKernel κ] (h : (κ ∘ₘ μ) {0} ≠ 0) : (κ†μ) 0 {0} = μ {0} := sorry
""",
        "utf-8",
    )
    found = confirmed(path, mathlib=True).values()
    assert [(each.lean_reading, each.certified) for each in found] == [("confirmed", True)] * 4
