"""Problems as PutnamBench, compfiles and formal-conjectures write them."""

import pytest

from checker.judge.results import Reading
from checker.lean import MemoryFiles, Project
from tests.lean.reading import holds, last, project, shown, unread, verdict

SYNTAX = 'syntax (name := Google.answer) "answer(" term ")" : term\n'


def putnam(comment, claim="2 + 3 = q_solution"):
    return f"abbrev q_solution : ℕ := sorry\n{comment}\n/-- Add. -/\ntheorem q : {claim} := sorry"


def conjecture(claim):
    return f"import FormalConjecturesUtil\nnamespace Open\ntheorem q {claim} := sorry"


def test_the_answer_in_a_comment_is_an_assumed_definition():
    assert holds(putnam("-- 5"))
    assert not holds(putnam("--6 -- or so"))
    assert Reading.of(last(putnam("-- 5"))).assumed_definitions == ("q_solution",)


@pytest.mark.parametrize(
    "comment",
    ["", "-- see below", "-- the theorem is hard", "-- 2\n-- + 3", "-- /- 6", '-- "6', "\n-- 6"],
)
def test_any_other_comment_leaves_the_answer_unknown(comment):
    assert unread(putnam(comment))
    assert Reading.of(last(putnam(comment))).assumed_definitions == ()
    assert verdict(putnam(comment)) == "unsupported"


def test_only_a_solution_is_taken_from_a_comment():
    assert unread("abbrev n : ℕ := sorry\n-- 6\ntheorem q : n = 5 := sorry")


def test_another_answer_changes_the_fingerprint():
    def fingerprint(comment):
        return project(A=putnam(comment)).read("A.lean", fingerprint=True)[0].fingerprint

    assert fingerprint("-- 5") == fingerprint("--  5") != fingerprint("-- 6")


def test_an_answer_takes_its_type_from_around_it():
    assert shown(conjecture("(n : ℕ) (x : ℚ) : x = answer(n / 2)")).endswith("(↑n : ℚ) / 2")
    assert holds(conjecture(": answer(False) ↔ Even 3"))
    assert not holds(conjecture(": 2 + 2 = answer(5)"))


@pytest.mark.parametrize(
    "claim",
    [
        ": answer(sorry) ↔ 1 = 2",
        ": answer(sorry) ↔ 1 = 1",
        "(n : ℕ) : n + 1 = answer(sorry)",
        ": ∀ n : ℕ, Even n ↔ answer(sorry)",
        ": (answer(sorry) : ℕ) ≠ answer(sorry)",
    ],
)
def test_nothing_is_refuted_that_some_answer_makes_true(claim):
    assert verdict(conjecture(claim)) == "unsupported"


def test_a_fault_that_no_answer_mends_is_found():
    assert verdict(conjecture("(n : ℕ) (h : n < 0) : n = answer(sorry)")) == "vacuous"


def test_a_lone_conjecture_still_lacks_its_library():
    assert last(conjecture(": Even 2")).missing_imports == ("FormalConjecturesForMathlib",)
    inside = last("import FormalConjecturesUtil\nnamespace Nat\ntheorem q : Even 2 := sorry")
    assert inside.blocker == "missing import"


def test_a_conjecture_in_its_project():
    files = {
        "FormalConjecturesUtil.lean": f"import FormalConjecturesUtil.Attributes\n{SYNTAX}",
        "FormalConjecturesUtil/Attributes.lean": "run_cmd elabCommand (← `(def index := 1))",
        "A.lean": conjecture(": Odd 3 ↔ answer(True)").replace(
            "theorem", "@[category test] theorem"
        ),
    }
    read = Project(MemoryFiles({path: text.encode() for path, text in files.items()})).read
    (declaration,) = read("A.lean")
    assert declaration.statement
    assert declaration.missing_imports == ()


def test_another_macro_of_that_name_is_refused():
    source = 'syntax "answer(" term ")" : term\ntheorem q : answer(1) = 2 := rfl'
    assert last(source).blocker == "notation answer("


@pytest.mark.parametrize(
    "problem",
    [
        "problem_file\nsnip begin\nsnip end\ndetermine k : ℕ := 4\nproblem q : Even k := sorry",
        "fill_in_the_blank k : ℕ := 4\nproblem q : Even k := sorry",
        "#[solution_data]\ndef k : ℕ := 4\n#[problem_statement]\ntheorem q : Even k := sorry",
    ],
)
def test_compfiles_with_and_without_its_commands(problem):
    source = f"import Mathlib.Tactic\nimport ProblemExtraction\nnamespace Imo\n{problem}"
    commands = 'syntax "snip begin" : command\nsyntax "#[problem_statement]" command : command'
    for files in ({}, {"ProblemExtraction": commands}):
        (declaration,) = project(A=source, **files).read("A.lean")
        assert verdict(declaration) == "proved"


def test_a_remainder_is_cast_to_residues_that_may_be_no_field():
    claim = "(a : ℕ) (x : ZMod p) : x = a % 2 := sorry"
    assert "↑(a % 2)" in shown(f"import Mathlib\ntheorem q (p : ℕ) {claim}")
    assert not last(f"import Mathlib\ntheorem q (p : ℕ) [Fact p.Prime] {claim}").statement


def test_a_line_that_starts_with_a_parenthesis_goes_on():
    assert holds("theorem q : Nat.add 2\n(3) = 5 := sorry")
