"""How edits to a theorem, and to the definitions under it, are classified."""

import pickle
import random

import pytest

from checker.judge.compare import compare, mismatches, pair_up
from checker.judge.results import Change, Comparison
from checker.judge.settings import Settings
from checker.lean import MemoryFiles, read_text
from checker.lean.reader import Project

HEADER = "open MeasureTheory ProbabilityTheory\nopen scoped ENNReal NNReal\n"
SPACE = "{α : Type} [MeasurableSpace α] (μ : Measure α) (s t : Set α)"


def compared(old, new, readable=True):
    """The comparison of each theorem of two files, by name."""
    files = (MemoryFiles({"T.lean": (HEADER + source).encode()}) for source in (old, new))
    sides = [Project(each).read("T.lean", fingerprint=True) for each in files]
    if readable:
        assert [d.reason for side in sides for d in side if not d.statement] == []
    pairs = pickle.loads(pickle.dumps(pair_up(*sides)))
    return {(pair.new or pair.old).name: compare(pair, Settings(timeout=60)) for pair in pairs}


def edited(old, new, before="", after=None):
    """The comparison of one statement, under definitions that may differ too."""
    files = ((before, old), (before if after is None else after, new))
    return compared(*(f"{top}\ntheorem t {statement} := sorry" for top, statement in files))["t"]


SAME = [
    ("(a b : ℝ) (h : a < b) : a ≤ b + 1", "{y x : ℝ} (g : y > x) : 1 + y ≥ x"),
    ("(a b c : ℕ) : a * b * c = c - a", "(a b c : ℕ) : c - a = c * (b * a)"),
    ("(a b : ℕ) : a ≠ b ↔ a < b ∨ b < a", "(a b : ℕ) : b < a ∨ a < b ↔ b ≠ a"),
    ("(a : ℝ) (h : 0 < a) (g : a < 1) : a ^ 2 < a", ": ∀ a : ℝ, a < 1 ∧ 0 < a → a ^ 2 < a"),
    (
        "(f : ℕ → ℕ) (h : ∀ i j, i < j → f i < f j) : 1 ≤ f 1",
        "(f : ℕ → ℕ) (h : ∀ j i, i < j → f i < f j) : 1 ≤ f 1",
    ),
    ("(f : ℕ → ℝ) : f - f = 0", "(f : ℕ → ℝ) : f - f = fun _ => 0"),
    (": ∃ a b : ℕ, a < b ∧ b = 2", ": ∃ b a : ℕ, 2 = b ∧ a < b"),
    (
        "(f : ℕ → ℝ) (g : ℕ → ℕ) : (Finset.range 3).sum (f ∘ g) = 0",
        "(f : ℕ → ℝ) (g : ℕ → ℕ) : ∑ i ∈ Finset.range 3, f (g i) = 0",
    ),
    (f"{SPACE} : μ (s ∩ t) ≤ μ s", f"{SPACE} : μ (t ∩ s) ≤ μ s"),
    ("(a b : ℕ) : ({a, b} : Finset ℕ).card ≤ a", "(a b : ℕ) : ({b, a} : Finset ℕ).card ≤ a"),
    (
        "{R : Type} [CommRing R] (a b : R) : a * b = a",
        "{S : Type} [CommRing S] (a b : S) : b * a = a",
    ),
]

STRONGER = [
    ("(a : ℝ) (h : 0 < a) : 0 ≤ a * a", "(a : ℝ) : 0 ≤ a * a"),
    ("(a : ℝ) (h : 1 < a) : 0 < a ^ 3", "(b : ℝ) (h : 0 < b) : 0 < b ^ 3"),
    (
        "(a b : ℝ) (h : 0 < a) (g : 0 < b) : 0 < a * b * 2",
        "(a b : ℝ) (h : 0 < a * b) : 0 < a * b * 2",
    ),
    ("(a : ℝ) (h : 1 < a) : 0 ≤ a", "(a : ℝ) (h : 1 < a) : 0 < a"),
    ("(a : ℝ) (h : 2 < a) : 0 < a", "(a : ℝ) (h : 2 < a) : 1 < a"),
    ("(a b : ℕ) : a < b → a + 1 ≤ b", "(a b : ℕ) : a < b ↔ a + 1 ≤ b"),
    ("(a b : ℕ) (h : a + 1 ≤ b) : a < b", "(a b : ℕ) : a < b ↔ a + 1 ≤ b"),
    ("(a : ℕ) (h : 2 < a) : 0 < a", "(a : ℕ) (h : 2 < a) : 0 < a ∧ a ≠ 2"),
    (": True", ": 2 + 2 = 4"),
    (": 1 = 1", "(a b : ℕ) : a + b = b + a"),
    ("(a b : ℕ) : a + b = a + b", "(a b : ℕ) : a + b = b + a"),
    (": (1 : ℝ) = 1", ": ((1 : ℕ) : ℝ) = 1"),
    # Only the other hypothesis makes the two forms of this one agree.
    ("(a : ℝ) (h : 0 < a) (g : a ≠ 0) : 0 < a ^ 3", "(a : ℝ) (h : 0 ≤ a) (g : a ≠ 0) : 0 < a ^ 3"),
    ("(f : ℕ → ℕ) (h : f = 0) : f 3 = 0", "(f : ℕ → ℕ) (h : f = 0) (n : ℕ) : f n = 0"),
    ("{α : Type} [Fintype α] (a b : α) : a = b", "{α : Type} (a b : α) : a = b"),
    ("{α : Type} [Fintype α] (a b : α) : a = b", "{α : Type} [Finite α] (a b : α) : a = b"),
    (f"{SPACE} (h : MeasurableSet s) : μ s ≤ μ t", f"{SPACE} : μ s ≤ μ t"),
    (f"{SPACE} [IsFiniteMeasure μ] : μ s ≠ ∞", f"{SPACE} [SigmaFinite μ] : μ s ≠ ∞"),
    (f"{SPACE} [IsProbabilityMeasure μ] : μ s ≠ ∞", f"{SPACE} [IsFiniteMeasure μ] : μ s ≠ ∞"),
    (
        "(a b : ℝ) : a * b - a = a * (b - 1)",
        "{K : Type} [Field K] (a b : K) : a * b - a = a * (b - 1)",
    ),
    ("(f : Fin 3 → ℕ) : 0 ≤ ∑ i, f i", "{ι : Type} [Fintype ι] (f : ι → ℕ) : 0 ≤ ∑ i, f i"),
]

EQUIVALENT = [
    ("(a b : ℝ) (h : ¬ a < b) : 0 ≤ a - b", "(a b : ℝ) (h : b ≤ a) : 0 ≤ a - b"),
    ("(a : ℝ≥0∞) (h : a ≠ 0) : a⁻¹ ≠ ∞", "(a : ℝ≥0∞) (h : 0 < a) : a⁻¹ ≠ ∞"),
    ("(w : Fin 3 → ℝ) (h : ∀ i, 0 ≤ w i) : 0 ≤ w 1", "(w : Fin 3 → ℝ) (h : 0 ≤ w) : 0 ≤ w 1"),
    ("(n : ℕ) (h : 3 < n) : 0 < n", "(n : ℕ) (h : 3 < n) : n ≠ 0"),
    ("(a : ℝ) : 0 ≤ a ^ 2", "(a : ℝ) : ¬ a ^ 2 < 0"),
    ("(p q : Prop) (h : p ↔ q) : p → q", "(p q : Prop) (h : p ↔ q) : ¬ q → ¬ p"),
]

CHANGED = [
    # Both are true, and so each implies the other.
    ("(p q : Prop) : p ∧ q ↔ q ∧ p", "(p q : Prop) : p ∨ q ↔ q ∨ p"),
    ("(a b : ℝ) : (a + b) * b = a * b + b * b", "(a b : ℝ) : (a + b) * b = (a + b + 0) * b"),
    ("(a b : ℕ) (h : a < b) : a - b = 0", "(a b : ℕ) (h : a < b) : b - a = 0"),
    ("(a b : ℕ) : a - b ≤ a", "(a b : ℤ) : a - b ≤ a"),
    ("(a b : ℝ) : a + b - b = a", "(a b : ℝ) : a - b + b = a"),
    # One conclusion holds outright, so the other implies it for no good reason.
    ("(a : ℝ) (h : 1 < a) : 0 ≤ a * a", "(a : ℝ) (h : 1 < a) : a ≠ 0"),
    # These agree only under the hypothesis.
    ("(a b : ℝ) (h : a = 2 * b) : 0 < a", "(a b : ℝ) (h : a = 2 * b) : 0 < b"),
    ("(a : ℝ) (h : 0 < a) : 0 < a ^ 3", "(a : ℝ) : 0 ≤ a ^ 3"),
    ("{R : Type} [Ring R] (a b : R) : a * b = a", "{R : Type} [Ring R] (a b : R) : b * a = a"),
    (": ∀ a : ℕ, ∃ b : ℕ, a = b + b", ": ∀ b : ℕ, ∃ a : ℕ, a = b + b"),
    (
        f"{SPACE} (h : MeasurableSet s) : μ s ≤ μ t",
        f"{SPACE} (h : MeasurableSet t) : μ s ≤ μ t",
    ),
]


@pytest.mark.parametrize(("old", "new"), SAME)
def test_the_same_needs_no_solver(old, new):
    [pair] = pair_up(*(read_text(f"{HEADER}theorem t {side} := sorry") for side in (old, new)))
    assert pair.comparison.change is Change.SAME


@pytest.mark.parametrize(("old", "new"), STRONGER)
def test_stronger_one_way_is_weaker_the_other(old, new):
    assert edited(old, new).change is Change.STRONGER
    assert edited(new, old).change is Change.WEAKER


@pytest.mark.parametrize(("old", "new"), EQUIVALENT)
def test_equivalent_either_way(old, new):
    assert edited(old, new).change is Change.EQUIVALENT
    assert edited(new, old).change is Change.EQUIVALENT


@pytest.mark.parametrize(("old", "new"), CHANGED)
def test_changed_either_way(old, new):
    assert edited(old, new).change is Change.CHANGED
    assert edited(new, old).change is Change.CHANGED


def test_sameness_is_that_of_the_graph_which_the_hypotheses_form():
    """Every variable of a cycle plays the same part, so only trying one tells them apart."""
    chance = random.Random(1)

    def graph(*cycles):
        names = chance.sample("abcdef", 6)
        edges = [(c[i], c[(i + 1) % len(c)]) for c in cycles for i in range(len(c))]
        chance.shuffle(edges)
        premises = " ".join(f"(_ : {names[i]} ≤ {names[j]})" for i, j in edges)
        return read_text(f"theorem t (a b c d e f : ℕ) {premises} : False := sorry")

    for _ in range(10):
        assert pair_up(graph(range(6)), graph(range(6)))[0].comparison.change is Change.SAME
        assert pair_up(graph(range(6)), graph((0, 1, 2), (3, 4, 5)))[0].comparison is None


def test_the_differing_parts_and_an_instance_are_shown():
    found = edited(
        "(a : ℕ) (h : 0 < a) (g : a < 9) : 0 < a - 1", "(a : ℕ) (h : 0 < a) (g : a < 8) : 0 ≤ a - 1"
    )
    assert [(d.part, d.old, d.new) for d in found.differences] == [
        ("hypothesis g", "a < 9", "a < 8"),
        ("conclusion", "0 < a - 1", "0 ≤ a - 1"),
    ]
    assert [(v.name, v.value) for v in found.disagreement.variables] == [("a", "1")]
    assert [(v.name, v.value) for v in found.disagreement.sides] == [
        ("old conclusion", "False"),
        ("new conclusion", "True"),
    ]


def test_a_definition_may_be_written_out():
    top = "def Pos (n : ℕ) : Prop := 0 < n\ndef two : ℕ := 2\ntheorem k : Pos two := sorry"
    assert edited("(n : ℕ) : Pos (n + 1)", "(n : ℕ) : 0 < n + 1", top).change is Change.EQUIVALENT
    assert edited(": 1 < two", ": 1 < 2", top).change is Change.CHANGED
    assert edited(": 1 < two", ": 1 < 2", top, "").change is Change.EQUIVALENT
    assert edited(": two = 2", ": 2 = 2", top, "").change is Change.WEAKER


def test_project_definitions_stay_opaque():
    top = "def f (n : ℕ) : ℕ := n + 2\ndef g (n : ℕ) : ℕ := n + 1"
    assert edited("(n : ℕ) : 5 < f n", "(n : ℕ) : 5 < g n", top).change is Change.CHANGED
    assert edited("(n : ℕ) : 0 < f n", "(n : ℕ) : 1 < f n", top).change is Change.STRONGER


USE = "(a b : ℕ) : f a b ≤ 7"
PLAIN = "def f (a b : ℕ) : ℕ := 2 * a + b"


@pytest.mark.parametrize(
    ("rewritten", "use"),
    [
        ("def f (x y : ℕ) : ℕ := y + x * 2", USE),
        ("def f (a b : ℕ) : ℕ := a + b + a", USE),
        ("def f : ℕ → ℕ → ℕ := fun a b => 2 * a + b", USE),
        ("def twice (a : ℕ) : ℕ := 2 * a\ndef f (a b : ℕ) : ℕ := twice a + b", USE),
        ("def f (b a : ℕ) : ℕ := 2 * a + b", "(a b : ℕ) : f b a ≤ 7"),
        ("def A.f (b a : ℕ) : ℕ := a + b + a", "(a b : ℕ) : A.f b a ≤ 7"),
        ("def g (a b : ℕ) : ℕ := 2 * a + b", "(a b : ℕ) : g a b ≤ 7"),
    ],
)
def test_a_definition_may_be_rewritten_with_the_same_meaning(rewritten, use):
    assert edited(USE, use, PLAIN, rewritten).change is Change.SAME
    assert edited(use, USE, rewritten, PLAIN).change is Change.SAME


def test_a_changed_definition_flags_just_the_theorems_that_reach_it():
    rest = """
def g (a : ℕ) : ℕ := f a a
theorem direct (a : ℕ) : a ≤ f a 0 := sorry
theorem indirect (a : ℕ) : a ≤ g a := sorry
theorem apart (a : ℕ) : a ≤ a + 1 := sorry"""
    found = compared(PLAIN + rest, PLAIN.replace("2 * a", "3 * a") + rest)
    assert [c.change for c in found.values()] == [Change.CHANGED, Change.CHANGED, Change.SAME]
    assert found["indirect"].differences[0].part == "definition f"
    assert [side.name for side in found["indirect"].disagreement.sides] == ["old body", "new body"]


def test_bodies_need_agree_only_under_the_preconditions():
    def files(binder):
        return (f"def f (a : ℕ) {binder} : ℕ := {body}" for body in ("a - 1 + 1", "a"))

    guarded, bare = "(a : ℕ) (h : 0 < a) : 0 < f a h", "(a : ℕ) (h : 0 < a) : 0 < f a"
    assert edited(guarded, guarded, *files("(h : 0 < a)")).change is Change.SAME
    assert edited(bare, bare, *files("")).change is Change.CHANGED


def test_finite_models_do_not_hide_a_change_to_a_predicate():
    old = "def Null {α : Type} [MeasurableSpace α] (μ : Measure α) (s : Set α) : Prop := μ s = 0"
    use = f"{SPACE} (h : Null μ s) : Null μ (s ∩ t)"
    assert edited(use, use, old, old + " ∧ MeasurableSet s").change is Change.CHANGED


def test_finite_models_do_not_hide_that_an_infinite_set_counts_as_empty():
    old = "def Void {α : Type} (s : Set α) : Prop := s = ∅"
    use = "{α : Type} (s : Set α) (h : Void s) : s ⊆ ∅"
    assert edited(use, use, old, old.replace("s = ∅", "s.ncard = 0")).change is Change.CHANGED


def test_a_conclusion_that_repeats_a_hypothesis_is_not_stronger():
    given = "(a b : ℝ) (h : 0 < a) :"
    assert edited(f"{given} a * b / a = b", f"{given} 0 < a").change is Change.CHANGED
    assert edited(f"{given} ¬ a ≤ 0", f"{given} 0 < a").change is Change.CHANGED


def test_one_definition_is_not_exchanged_for_another_that_both_sources_have():
    top = "def a : ℕ := 1\ndef b : ℕ := 1\ntheorem both : a = b := sorry"
    assert edited(": 0 < a", ": 0 < b", top).change is Change.CHANGED


@pytest.mark.parametrize(
    ("condition", "change"), [("¬ p < 0", Change.SAME), ("0 < p", Change.CHANGED)]
)
def test_a_structure_is_compared_by_its_conditions(condition, change):
    def structure(condition):
        return f"structure Coin where\n  p : ℚ\n  valid : {condition}"

    use = "(c : Coin) : 0 ≤ c.p"
    assert edited(use, use, structure("0 ≤ p"), structure(condition)).change is change


def test_a_variable_line_is_followed():
    assert edited(": 0 < a + 1", ": 0 < a + 1", "variable (a : ℕ)", "variable (a : ℤ)").change is (
        Change.CHANGED
    )


def test_renames_allow_for_renamed_definitions():
    found = compared(
        f"{PLAIN}\ntheorem f_le {USE} := sorry\ntheorem gone : 1 < 2 := sorry",
        f"{PLAIN}\ntheorem fresh : 1 < 3 := sorry\ntheorem f_le {USE} := sorry".replace(
            " f ", " g "
        ).replace("f_le", "g_le"),
    )
    assert [(name, c.change) for name, c in found.items()] == [
        ("fresh", Change.ADDED),
        ("g_le", Change.RENAMED),
        ("gone", Change.REMOVED),
    ]
    assert found["g_le"].old.name == "f_le"


def test_an_example_keeps_its_identity_when_its_number_shifts():
    old = "example : 1 < 2 := sorry\nexample (n : ℕ) : n < 3 := sorry"
    found = compared(old, f"example : 5 = 7 := sorry\n{old}")
    assert [c.change for c in found.values()] == [Change.ADDED, Change.SAME, Change.SAME]
    found = compared(old, old.replace("<", "≤"))
    assert [c.change for c in found.values()] == [Change.WEAKER, Change.WEAKER]


def test_an_example_is_paired_by_what_it_says_before_its_position():
    old = "example (a b : ℕ) : a + b = b + a := sorry\nexample (n : ℕ) : n ≤ n * n := sorry"
    new = "example (x y : ℕ) : x + y = y + x := sorry\nexample (m : ℕ) : m ≤ m * m := sorry"
    found = compared(old, f"example (k : ℕ) : k ≤ k + 5 := sorry\n{new}")
    assert [c.change for c in found.values()] == [Change.ADDED, Change.SAME, Change.SAME]


def test_theorems_that_share_a_name_are_paired_by_file():
    def source(*order):
        return [d for n in order for d in read_text(f"theorem t : 0 < {n} := sorry", f"F{n}.lean")]

    assert [p.comparison.change for p in pair_up(source(1, 2), source(2, 1))] == [Change.SAME] * 2


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("", "", Change.UNSUPPORTED),
        (":= sorry", ":= by\n  -- at last\n  rfl", Change.UNSUPPORTED),
        ("= k", "= k + 1", Change.CHANGED),
        ("mystery 1", "mystery 2", Change.CHANGED),
        ("(k : ℕ)", "(k : ℤ)", Change.CHANGED),
    ],
)
def test_what_cannot_be_read_is_compared_by_tokens(old, new, change):
    source = "def f := mystery 1\nvariable (k : ℕ)\ntheorem t : f = k := sorry"
    assert compared(source, source.replace(old, new), readable=False)["t"].change is change


def test_definitions_that_unfold_exponentially_are_compared_quickly():
    chain = "".join(f"def f{n + 1} (a : ℕ) : ℕ := f{n} a + f{n} (a + 1)\n" for n in range(40))
    old, new = (f"def f0 (a : ℕ) : ℕ := {body}\n{chain}" for body in ("a + a", "2 * a"))
    assert edited(": 0 < f40 1", ": 0 < f40 1", old).change is Change.SAME
    assert edited(": 0 < f40 1", ": 0 < f40 1", old, new).change is Change.SAME


def test_which_changes_fail():
    def failing(rule):
        return {change.value for change in Change if rule(Comparison(change))}

    assert failing(lambda found: found.change.regresses) == {"weaker", "changed", "removed"}
    assert failing(mismatches) == {"weaker", "changed", "removed", "stronger", "renamed"}


def test_a_tautology_that_moves_to_any_type_is_stronger():
    claim = "(p : {0} → Prop) (i : {0}) (h : ∀ j, p j) : p i"
    general = "{α : Type} [Fintype α] " + claim.format("α")
    assert edited(claim.format("Fin 3"), general).change is Change.STRONGER
