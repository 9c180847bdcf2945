"""A spec file that is written from Lean says, when it is run, just what the Lean said."""

import ast
import random
from dataclasses import replace

import pytest

from checker.judge.compare import pair_up
from checker.lean import read_text
from checker.logic.definitions import Location
from checker.logic.statement import Declaration
from checker.run.specs import catalogue, run_spec_file
from checker.run.stack import deeply
from checker.spec.writing import is_untouched, spellings, terms, write_specs
from tests.logic.test_round_trip import DataTerms, Terms
from tests.random_data import PREAMBLE, RandomClaims
from tests.support import ROOT


def round_trip(theorems):
    """The text, once every theorem has been written and links as the same."""
    specs = deeply(lambda: write_specs(theorems))
    assert [(each.declaration.name, each.reason) for each in specs.left_out] == []
    again = run_spec_file("specs.py", specs.text.encode()).theorems
    pairs = deeply(lambda: pair_up(again, theorems))
    assert [pair.comparison and pair.comparison.change for pair in pairs] == ["same"] * len(again)
    assert [" ".join(each.description.split()) for each in theorems] == [
        each.description for each in again
    ]
    return specs.text


@pytest.mark.parametrize("generator", [Terms, DataTerms])
def test_random_terms(generator):
    make = generator(seed=15).statement
    round_trip([Declaration(f"t{n}", Location("A.lean", n), make()) for n in range(40)])


def test_random_claims_about_data():
    claims = RandomClaims(seed=15)
    lines = (f"theorem t{n} {claims.claim().signature} := sorry" for n in range(40))
    round_trip([each for each in read_text(PREAMBLE + "\n".join(lines)) if each.statement])


@pytest.mark.parametrize("name", ["data", "patterns"])
def test_the_cases_with_data(name):
    source = (ROOT / "tests" / "cases" / f"{name}.lean").read_text(encoding="utf-8")
    round_trip([each for each in read_text(source) if each.statement])


def test_the_catalogue_comes_out_in_its_own_notation():
    text = round_trip(catalogue().theorems)
    assert "return posterior(κ, μ)(x)({ω}) == μ({ω}) * κ(ω)({x}) / μ.bind(κ)({x})" in text
    assert "return countVec(compose(s, σ)) == countVec(s)" in text


TREES = """
inductive Tree (α : Type) | leaf | node (left : Tree α) (value : α) (right : Tree α)
structure Span where
  lo : Nat
  hi : Nat
  le : lo ≤ hi
def Tree.size : Tree α → Nat
  | .leaf => 0
  | .node l _ r => l.size + 1 + r.size
mutual
def even : Nat → Bool | 0 => true | n + 1 => odd n
def odd : Nat → Bool | 0 => false | n + 1 => even n
end
inductive Small : Nat → Prop | zero : Small 0 | step : Small n → n < 3 → Small (n + 1)
class Sized (α : Type) where size : α → Nat
instance : Add Span := ⟨fun a _ => a⟩
instance : Zero Span := ⟨⟨0, 0, by decide⟩⟩
theorem a (t : Tree Nat) (s : Span) (h : even t.size) : Small (s.hi - s.lo) := sorry
theorem b [Sized α] (xs : List α) : (xs.map Sized.size).head? ≠ some 0 := sorry
theorem c (xs : List Span) : xs.sum.lo = 0 ∧ (0.25 : Rat) < 1 / 2 := sorry
"""


LINES = [
    'given.constructor("node", left=Tree(α), value=α, right=Tree(α))',
    'given.require("le", lo <= hi)',
    "case(Tree.node(..., ..., ...), lambda l, _, r: size(l) + 1 + size(r))",
    "case(succ(...), lambda n: odd(n))",
    'given.assume("h", holds(even(size(t))))',
    "return Small(s.hi - s.lo)",
    '["head?"] != some(0)',
    'Decimal("0.25")',
]


def test_it_reads_as_a_person_would_write_it():
    text = round_trip(read_text(TREES))
    assert [line for line in LINES if line not in text] == []


WORDS = """
    lambda None given total all_of Module self type term to x x' x_ x₁ x1 𝓧 X ℓ l __debug__ a? a!
    «class» «x"y» «\\» «+» «#» «1»
"""
NAMES = [*WORDS.split(), "«a b»"]
TEXTS = ['"""', '"', "\\", "'); raise SystemExit #", "\u2028", "\x1b[2J", "\u202e", "{x}", "\r"]


@pytest.mark.parametrize("seed", range(12))
def test_names_and_texts_stay_text(seed):
    chance = random.Random(seed)
    type_, function, theorem, one, two, first, second, x, y, z = chance.sample(NAMES, 10)
    doc = " ".join(chance.choices(TEXTS, k=chance.choice((1, 40))))
    text = "".join(f"\\u{ord(each):04x}" for each in "".join(chance.choices(TEXTS, k=4)))
    source = f"""
namespace N
/-- {doc} -/
inductive T.{type_} | {one} | {two} ({first} {second} : Nat)
structure S where
  ({first} : Nat) ({second} : String)
/-- {doc} -/
def D.{function} ({x} : T.{type_}) : Nat :=
  match {x} with | .{one} => 0 | .{two} {y} {z} => {y} - {z}
/-- {doc} -/
theorem {theorem} ({x} {y} : Nat) (s : S) :
    s.{second} = "{text}" ∧ ∃ {z} : Nat, D.{function} (.{two} {x} {z}) = {y} + s.{first} := sorry
"""
    written = round_trip(read_text(source))
    assert all(each.isprintable() or each == "\n" for each in written)
    kinds = {type(each) for each in ast.parse(written).body[1:]}
    assert kinds <= {ast.ImportFrom, ast.Assign, ast.FunctionDef}


def test_what_cannot_be_written_costs_only_its_theorem():
    deep = "n" + ".succ.log2" * 120
    specs = deeply(
        lambda: write_specs(
            read_text(
                "def f (n : Nat) : Nat := mystery n\ndef g (n : Nat) := n\n"
                "theorem unread : mystery = 1 := sorry\n"
                "theorem uses_unread : f (g 1) = 1 := sorry\n"
                f"theorem deep (n : Nat) : {deep} = 1 := sorry\n"
                "theorem fine : 1 + 1 = 2 := sorry"
            )
        )
    )
    reasons = {each.declaration.name: each.reason for each in specs.left_out}
    assert list(reasons) == ["unread", "uses_unread", "deep"]
    assert "mystery" in reasons["uses_unread"] and "deeply" in reasons["deep"]
    assert "# - uses_unread: " in specs.text and "def g" not in specs.text
    assert [each.name for each in run_spec_file("s.py", specs.text.encode()).theorems] == ["fine"]


def test_an_ignore_comment_and_a_missing_import_are_kept():
    false = Declaration(
        "t", Location("A.lean", 1), read_text("example : 1 = 2 := sorry")[0].statement
    )
    false = replace(false, ignored='a "known" slip', missing_imports=("Gone.Basic",))
    (spec,) = run_spec_file("s.py", write_specs([false]).text.encode()).theorems
    assert (spec.ignored, spec.missing_imports) == (false.ignored, false.missing_imports)


def test_a_fault_in_the_writer_leaves_the_theorem_out(monkeypatch):
    monkeypatch.setattr(spellings, "gives", lambda *_: True)
    monkeypatch.setitem(terms._SYMBOLS, "<", "<=")
    specs = write_specs(read_text("theorem t (a b : Nat) : a < b := sorry"))
    assert (specs.written, specs.left_out[0].reason) == (
        0,
        "its spec would not read back as the same",
    )


def test_an_edit_is_noticed():
    text = write_specs(read_text("theorem t : 1 = 1 := sorry")).text
    assert is_untouched(text)
    assert not any(map(is_untouched, (text.replace("1", "2", 1), text + "# mine\n", "")))
