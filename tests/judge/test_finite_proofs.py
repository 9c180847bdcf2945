"""A proof for finite types, or a law that no class gives, supports no finding."""

import pytest

from checker.judge.audit import audit
from checker.judge.audit.hypotheses import examine
from checker.judge.audit.mutations import mutations
from checker.judge.compare import compare, pair_up
from checker.judge.results import Change, Need
from checker.judge.settings import Settings
from checker.judge.side_queries import SideQueries
from checker.judge.verdict import Verdict
from checker.lean import read_text
from checker.printing.lean import label
from tests.support import ROOT

SETTINGS = Settings(timeout=120)
CASES = ROOT / "tests" / "cases" / "miscompared"
SPACE = "[MeasurableSpace α] (μ : Measure α)"


def read(name):
    return read_text((CASES / name).read_text(encoding="utf-8"))


def declared(text, top=""):
    header = "open MeasureTheory ProbabilityTheory\n"
    [declaration] = read_text(f"{header}{top}\ntheorem t {{α : Type}} {text} := sorry")
    assert declaration.statement, declaration.reason
    return declaration


def change(old, new):
    [pair] = pair_up([old], [new])
    return compare(pair, SETTINGS).change


def status(statement, name):
    index = [label(hypothesis) for hypothesis in statement.hypotheses].index(name)
    return examine(statement, index, SideQueries(SETTINGS, each=1, total=1)).status


def test_the_labelled_edits_are_changes():
    pairs = [pair for pair in pair_up(read("old.lean"), read("new.lean")) if pair.new.statement]
    assert len(pairs) >= 4
    assert {compare(pair, SETTINGS).change for pair in pairs} == {Change.CHANGED}


@pytest.mark.parametrize(
    ("theorem", "name", "need"),
    [
        ("finite_only_unneeded_a", "hb", Need.NEEDED),
        ("finite_only_unneeded_b", "h", Need.NEEDED),
        ("structural_unneeded_a", "h", Need.STRUCTURAL),
        ("structural_unneeded_b", "Nonempty α", Need.STRUCTURAL),
        ("structural_unneeded_c", "Fintype α", Need.STRUCTURAL),
        ("structural_unneeded_c", "Nonempty α", Need.STRUCTURAL),
    ],
)
def test_the_labelled_hypotheses(theorem, name, need):
    [found] = (each for each in read("audit.lean") if each.name == theorem)
    assert status(found.statement, name) is need


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(s : Set α) (h : s = ∅) : s ⊆ ∅", "(s : Set α) (h : s.ncard = 0) : s ⊆ ∅"),
        (
            "(f : α → α) (a : α) (h : Function.Bijective f) : ∃ b, f b = a",
            "(f : α → α) (a : α) (h : ∀ x y, f x = f y → x = y) : ∃ b, f b = a",
        ),
        (
            f"{SPACE} (a : α) (h : μ = 0) : μ Set.univ < 1",
            f"{SPACE} (a : α) (h : ∀ x, μ {{x}} = 0) : μ Set.univ < 1",
        ),
    ],
)
def test_what_agrees_on_finite_types_only_is_not_stronger(old, new):
    assert change(declared(old), declared(new)) in (Change.CHANGED, Change.WEAKER)


@pytest.mark.parametrize(
    ("old", "new"),
    [("1 < μ {a}", "0 < μ {a}"), ("∀ x, 1 < μ {x}", "0 < μ {a}"), ("s = {a}", "s.Nonempty")],
)
def test_what_needs_nothing_of_a_measure_is_proved_for_any_space(old, new):
    context = f"{SPACE} (a : α) (s : Set α) (g : μ s ≠ 3)"
    sides = (declared(f"{context} (h : {side}) : μ Set.univ ≠ 0") for side in (old, new))
    assert change(*sides) is Change.STRONGER


@pytest.mark.parametrize(
    ("classes", "found"),
    [
        ("[Preorder α]", Change.WEAKER),
        ("[CompleteLattice α]", Change.WEAKER),
        ("[LE α] [LT α]", Change.CHANGED),
    ],
)
@pytest.mark.parametrize(
    ("old", "new"),
    [("a < b", "a ≤ b"), ("a < b", "a ≠ b"), ("a = b", "a ≤ b"), ("a ≠ b", "a ≤ a")],
)
def test_only_a_preorder_has_the_laws_of_one(classes, found, old, new):
    assert change(*(declared(f"{classes} (a b : α) : {side}") for side in (old, new))) is found


def test_a_mutant_uses_no_relation_that_the_type_lacks():
    found = mutations(declared("[LE α] (a b : α) : a ≤ b").statement)
    assert "≤ to <" not in [each.change for each in found]


def test_a_mutant_that_holds_on_finite_types_only_is_not_proved():
    found = audit(
        declared(f"{SPACE} (s : Set α) (h : μ Set.univ = 1) : μ s ≤ 2").statement, SETTINGS
    )
    verdicts = {mutant.change: mutant.verdict for mutant in found.survived}
    assert verdicts["2 to 1"] is Verdict.PROVED_FINITE


@pytest.mark.parametrize(
    ("text", "name", "need"),
    [
        (f"{SPACE} (h : μ Set.univ = 1) (g : ∀ a, μ {{a}} = 0) : μ = 0", "h", Need.UNDECIDED),
        (f"{SPACE} (s : Set α) (h : 1 < μ s) (g : 0 < μ s) : μ ≠ 0", "g", Need.UNNEEDED),
        ("[Fintype α] [Finite α] : 0 ≤ Fintype.card α", "Finite α", Need.UNNEEDED),
        ("[Fintype α] [DecidableEq α] : 0 ≤ Fintype.card α", "DecidableEq α", Need.UNNEEDED),
        ("[Fintype α] (f : α → ℕ) : 0 ≤ dotProduct f f", "Fintype α", Need.STRUCTURAL),
        ("[Fintype α] [DecidableEq α] : 0 ≤ Fintype.card (α → α)", "DecidableEq α", Need.UNDECIDED),
        ("[DecidableEq α] (s t : Finset α) : s ≤ s ⊔ t", "DecidableEq α", Need.STRUCTURAL),
        ("(a b : α) [d : Decidable (a = b)] : (if a = b then 1 else 0) ≤ 1", "d", Need.UNDECIDED),
        (
            "(p : α → Prop) [d : ∀ a, Decidable (p a)] (s : Finset α) : s.filter p ⊆ s",
            "d",
            Need.UNDECIDED,
        ),
        ("[DecidableEq α] (a : α) : decide (a = a) = true", "DecidableEq α", Need.STRUCTURAL),
        (
            "[DecidableEq α] (s t : Finset α) : (if s ⊆ t then 1 else 0) ≤ 1",
            "DecidableEq α",
            Need.UNDECIDED,
        ),
        (
            "[Fintype α] (f : α → ℕ) : (if ∀ a, f a = 0 then 1 else 0) ≤ 1",
            "Fintype α",
            Need.UNDECIDED,
        ),
        (
            "(p : α → Prop) [DecidablePred p] (s : Finset α) : s.filter p ⊆ s",
            "DecidablePred p",
            Need.STRUCTURAL,
        ),
        (
            "[Fintype α] [MeasurableSpace α] (p : PMF α) : p.toMeasure = p.toMeasure",
            "MeasurableSpace α",
            Need.STRUCTURAL,
        ),
        (
            "[Fintype α] (h : Nonempty α) (a : α) : 0 ≤ PMF.uniformOfFintype α a",
            "h",
            Need.STRUCTURAL,
        ),
        (
            "(n : ℕ) (h : 1 < n) (g : 0 < n + 1) : (⟨0, by omega⟩ : Fin n).val = 0",
            "g",
            Need.UNNEEDED,
        ),
        (
            "(n : ℕ) (h : 1 < n) (g : (⟨1, by omega⟩ : Fin n).val < n) : 0 ≤ n",
            "h",
            Need.STRUCTURAL,
        ),
    ],
)
def test_a_hypothesis_is_unneeded_only_if_the_rest_stands_alone(text, name, need):
    assert status(declared(text).statement, name) is need
