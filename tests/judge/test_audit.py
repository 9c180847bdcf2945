"""Dropped hypotheses and mutated conclusions."""

import pytest

from checker.engines.evidence import Engine
from checker.judge.audit import _is_believed, audit
from checker.judge.audit.hypotheses import examine
from checker.judge.audit.mutations import mutations
from checker.judge.results import Need
from checker.judge.settings import Settings
from checker.judge.side_queries import Answer, SideQueries
from checker.judge.verdict import Verdict
from checker.lean import read_text
from checker.printing.lean import label, show

SETTINGS = Settings(timeout=60)
SPACE = "{α : Type} [MeasurableSpace α] (μ : Measure α)"
BAYES = """{Ω X : Type} [MeasurableSpace Ω] [MeasurableSpace X] [MeasurableSingletonClass X]
  [StandardBorelSpace Ω] [Nonempty Ω] (κ : Kernel Ω X) (μ : Measure Ω) [IsFiniteKernel κ] (x : X)"""


def statement(text, top=""):
    header = "open MeasureTheory ProbabilityTheory\nopen scoped ENNReal\n"
    [declaration] = read_text(f"{header}{top}\ntheorem t {text} := sorry")
    assert declaration.statement, declaration.reason
    return declaration.statement


def finding(text, name, top=""):
    found = statement(text, top)
    index = [label(hypothesis) for hypothesis in found.hypotheses].index(name)
    return examine(found, index, SideQueries(SETTINGS, each=1, total=1))


def test_needed_has_a_counterexample_and_unneeded_a_proof():
    found = audit(statement("(a : ℕ) (h : 0 < a) (g : a < 9) : a - 1 < a"), SETTINGS)
    needed, unneeded = found.hypotheses
    assert (needed.name, needed.status) == ("h", Need.NEEDED)
    assert [(v.name, v.value) for v in needed.counterexample.variables] == [("a", "0")]
    assert (unneeded.name, unneeded.status, unneeded.verdict) == (
        "g",
        Need.UNNEEDED,
        Verdict.PROVED,
    )


def test_testing_alone_never_makes_a_hypothesis_unneeded():
    settings = Settings(engines=(Engine.SEARCH,), timeout=60)
    [found] = audit(statement("(a : ℝ) (h : 0 < a) : 0 ≤ a * a"), settings).hypotheses
    assert found.status is Need.UNDECIDED


def test_a_hypothesis_that_excludes_an_unspecified_value_is_needed():
    text = f"""{BAYES} [IsFiniteMeasure μ] (ω : Ω) (hω : μ {{ω}} = 0) (hne : ∃ v, μ {{v}} ≠ 0)
      (hx : (μ.bind κ) {{x}} ≠ 0) : posterior κ μ x {{ω}} = 0"""
    found = finding(text, "hx")
    assert (found.status, found.verdict) == (Need.NEEDED, Verdict.UNKNOWN)
    assert found.counterexample


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("{α : Type} [Fintype α] (f : α → ℕ) : 0 ≤ ∑ a, f a", "Fintype α"),
        ("{α β : Type} [Fintype α] [Fintype β] : 0 ≤ Fintype.card (α × β)", "Fintype β"),
        ("{α : Type} [DecidableEq α] (a b : α) : (if a = b then 1 else 0) ≤ 1", "DecidableEq α"),
        ("(p : Prop) [Decidable p] : (if p then 1 else 0) ≤ 1", "Decidable p"),
        (f"{SPACE} : 0 ≤ μ Set.univ", "MeasurableSpace α"),
        (f"{BAYES} [IsFiniteMeasure μ] : posterior κ μ x Set.univ = 1", "IsFiniteMeasure μ"),
        (f"{BAYES} [IsProbabilityMeasure μ] : posterior κ μ x ∅ = 0", "IsProbabilityMeasure μ"),
        (f"{BAYES} [IsFiniteMeasure μ] : posterior κ μ x Set.univ = 1", "Nonempty Ω"),
        ("(n : ℕ) (h : 0 < n) : (⟨0, h⟩ : Fin n).val = 0", "h"),
        ("(n : ℕ) (h : 2 < n) : (⟨1, by omega⟩ : Fin n).val = 1", "h"),
        ("(n : ℕ) [NeZero n] : (0 : Fin n).val = 0", "NeZero n"),
        ("{R : Type} [Field R] [LinearOrder R] (a : R) : a - a ≤ 0", "Field R"),
    ],
)
def test_what_the_statement_cannot_be_written_without(text, name):
    assert finding(text, name).status is Need.STRUCTURAL


def test_an_instance_that_lean_derives_from_another_is_not_structural():
    text = f"{BAYES} [IsFiniteMeasure μ] [IsProbabilityMeasure μ] : posterior κ μ x ∅ = 0"
    assert finding(text, "IsFiniteMeasure μ").status is Need.UNNEEDED


@pytest.mark.parametrize(
    ("text", "name", "status"),
    [
        ("{α : Type} [Finite α] (a b : α) (h : a = b) : b = a", "Finite α", Need.UNNEEDED),
        (
            "{α : Type} [Finite α] [Nonempty α] (f : α → ℕ) : ∃ a, ∀ b, f b ≤ f a",
            "Finite α",
            Need.NEEDED,
        ),
        ("{α : Type} (f : α → Fin 2) (h : Function.Injective f) : Finite α", "h", Need.NEEDED),
        (f"{SPACE} (s : Set α) (h : MeasurableSet s) : μ s + μ sᶜ = μ Set.univ", "h", Need.NEEDED),
        (f"{SPACE} (s : Set α) (h : MeasurableSet s) : μ s ≤ μ Set.univ", "h", Need.UNDECIDED),
        (
            f"{SPACE} [IsFiniteMeasure μ] (f : α → ℝ) (h : Integrable f μ) :"
            "∫ a, (f a + 1) ∂μ = ∫ a, f a ∂μ + ∫ a, (1 : ℝ) ∂μ",
            "h",
            Need.UNDECIDED,
        ),
    ],
)
def test_what_finite_models_meet_by_themselves(text, name, status):
    assert finding(text, name).status is status


def test_a_survivor_is_a_candidate_strengthening():
    found = audit(statement("(a : ℝ) (h : 0 < a) : 0 ≤ a * a"), SETTINGS)
    survivors = {mutant.change: mutant for mutant in found.survived}
    assert survivors["≤ to <"].conclusion == "0 < a * a"
    assert survivors["≤ to <"].verdict is Verdict.PROVED
    assert "swapped arguments of ≤" in [mutant.change for mutant in found.killed]


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("(n : ℕ) : n % 2 ≤ 1", []),  # `≤ 2` holds and says less; `n % 1 ≤ 1` says something else
        ("(n : ℕ) : n % 2 ≤ 2", ["n % 2 < 2", "n % 2 ≤ 1"]),
        ("(n : ℕ) : ∃ m, n < m", []),
        (": 0 < double 5", ["1 < double 5"]),  # not `0 < double 4`
        ("(n : ℕ) (h : n ≠ n) : n ≤ 1", []),
        ("(l : List Bool) : (l.take 25).count true ≤ 25", []),  # no sample is long enough
    ],
)
def test_only_what_says_more_is_offered(text, offered):
    found = audit(statement(text, "def double (n : ℕ) := n + n"), SETTINGS)
    assert [each.conclusion for each in found.survived] == offered


@pytest.mark.parametrize(
    ("text", "instances", "undecided", "is_offered"),
    [
        ("(n : ℕ) : 0 ≤ n", 100, 0, True),
        ("(n : ℕ) : 0 ≤ n", 3, 0, False),
        ("(n : ℕ) : 0 ≤ n", 100, 1, False),
        ("(x : ℝ) : Real.sin (x + 1) ≤ 1", 100, 0, False),
    ],
)
def test_what_counts_as_well_tested(text, instances, undecided, is_offered):
    [strict] = [each for each in mutations(statement(text)) if each.change == "≤ to <"]
    answer = Answer(False, None, None, Verdict.TESTED, "", instances, undecided)
    assert _is_believed(strict, answer) is is_offered


def test_the_cases_of_a_type_quantifier_are_not_edited():
    found = mutations(statement("(p : Prop) : p ∨ ∃ (W : Type) (a b : W), a ≠ b ∧ 1 ≤ 2"))
    assert [each.change for each in found] == ["∨ to ∧"]


def test_a_bare_proposition_is_negated():
    found = audit(statement("(p : Prop) (h : p) : p"), SETTINGS)
    assert [mutant.conclusion for mutant in found.killed] == ["¬p"]


def conclusions(text, top=""):
    return [show(each.statement.conclusion) for each in mutations(statement(text, top), limit=99)]


def test_mutants_are_neither_the_same_nor_plainly_weaker():
    found = conclusions("(a b : ℕ) : a < a + b")
    assert "a + b < a" in found
    assert "a ≤ a + b" not in found
    assert "a < b + a" not in found
    assert len(found) == len(set(found))


def test_an_argument_that_a_proof_is_about_stays():
    found = conclusions(
        "(a b : ℕ) (h : 0 < a) : f a h b = 1", "def f (a : ℕ) (h : 0 < a) (b : ℕ) := a / b"
    )
    assert found
    assert all(conclusion.startswith("f a ") for conclusion in found)


DATA = """inductive C where | red | green
structure P where
  x : ℕ
  y : ℕ
  h : 0 < x
def count {α : Type} (n : ℕ) : List α → ℕ | [] => n | _ :: t => count (n + 1) t
"""


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("(o : Option ℕ) : (match o with | some 7 => True | _ => False)", []),
        ("(c : C) : c = .red", ["red to green"]),
        ('(s : String) : s = "x"', ['"x" to "a"']),
        ("(p : P) : p = ⟨5, 0, by omega⟩", ["0 to 1"]),
        ("(l : List Prop) : if h : 2 < l.length then l.get ⟨2, h⟩ else False", []),
    ],
)
def test_mutations_leave_patterns_and_what_proofs_are_about(text, changes):
    assert [each.change for each in mutations(statement(text, DATA))] == changes


@pytest.mark.parametrize(
    "text",
    [
        "(l : List ℕ) (i : ℕ) (h : i < l.length) : l[i] ∈ l",
        "(l : List ℕ) (h : 3 < l.length) : l[0] ∈ l",
        "(l : List ℕ) (h : l ≠ []) : l.head h ∈ l",
        "(n : ℕ) (h : 0 < n) : (P.mk n 0 h).y = 0",
    ],
)
def test_a_hypothesis_that_data_needs_is_structural(text):
    assert finding(text, "h", DATA).status is Need.STRUCTURAL


def test_a_recursion_whose_arguments_grow_is_followed_once():
    text = "{α : Type} [h : Nonempty α] (l : List α) : count 0 l = count 0 l"
    assert finding(text, "h", DATA).status is not Need.NEEDED
