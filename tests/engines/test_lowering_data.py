"""What the solvers are given of statements about data, and what lowering declines."""

import pytest

from checker.engines.evidence import Outcome
from checker.engines.lowering import generalised, lower
from checker.engines.symbolic import prove
from checker.judge.finite_models import beyond_finite
from checker.logic.errors import Unsupported
from tests.lean.reading import statement, verdict
from tests.lean_problems import budget

PREAMBLE = """
inductive Day | mon | tue | wed | thu | fri | sat | sun
def Day.next : Day → Day
  | .mon => .tue | .tue => .wed | .wed => .thu | .thu => .fri
  | .fri => .sat | .sat => .sun | .sun => .mon
structure Blank
structure Word where
  form : String
  weight : ℝ
  count : ℕ
structure Odds where
  p : ℝ
  pos : 0 < p
inductive Shape | dot | line (a : ℝ) | box (a b : ℝ)
def Shape.area : Shape → ℝ
  | .box a b => a ^ 2 * b ^ 2
  | _ => 0
def lexicon (x : ℝ) : List Word := [⟨"a", x, 1⟩, ⟨"the", 2 * x, 2⟩]
def score : List ℕ → ℝ
  | [] => 0
  | a :: l => a + score l
def double : ℕ → ℕ
  | 0 => 0
  | n + 1 => double n + 2
def both : ℕ → ℕ → ℕ
  | 0, 0 => 1
  | 0, m + 1 => 2
  | n + 1, m => both n (m + 1)
def fibs : ℕ → ℕ × ℕ
  | 0 => (0, 1)
  | n + 1 => ((fibs n).2, (fibs n).1 + (fibs n).2)
def loop (n : ℕ) : ℕ := loop n + 1
def stuck (n : ℕ) : ℕ := stuck (n - 1) + 1
def first {α : Type} (l : List α) (h : l ≠ []) : α := l.head h
def stay (n m : ℕ) (h : m < n) : ℕ → Fin n
  | 0 => ⟨m, h⟩
  | k + 1 => stay n m h k
inductive Never | more (rest : Never)
"""


def read(signature):
    return statement(f"{PREAMBLE}\ntheorem t {signature} := sorry\n")


def is_proved(claim):
    problem = lower(claim)
    return prove(problem, budget()).outcome is Outcome.PROVED and not beyond_finite(problem)


@pytest.mark.parametrize(
    ("type_", "leaves"),
    [
        ("Day", ["Fin 7"]),
        ("Blank", ["Fin 1"]),
        ("Word", ["ℝ", "ℕ"]),
        ("Shape", ["Fin 3", "ℝ", "ℝ", "ℝ"]),
        ("Option Day → ℝ", ["ℝ", "Fin 7 → ℝ"]),
        ("Day → Option ℕ", ["Fin 7 → Fin 2", "Fin 7 → ℕ"]),
        ("List Day", []),
    ],
)
def test_the_leaves_of_a_variable(type_, leaves):
    problem = lower(read(f"(x : {type_}) : 0 < 1"))
    assert [str(var.type) for var in problem.variables] == leaves
    [(var, reading)] = problem.readings.items()
    assert reading.type == var.type and reading.free <= set(problem.variables)


def test_nested_matches_on_an_enumeration_stay_small():
    problem = lower(read(f"(d : Day) : d{'.next' * 28} = d"))
    assert problem.goal.size < 100


@pytest.mark.parametrize(
    "signature",
    [
        "(o : Odds) : 0 < o.p + o.p",
        "(w : Word) (h : 0 < w.weight) : 0 < w.weight * 2",
        "(s : Shape) : 0 ≤ s.area",
        "(a b : Option ℝ) (ha : a = none) (hb : b = none) : a = b",
        "{α : Type} [Fintype α] (f : Option α → ℝ) (h : ∀ o, 0 ≤ f o) : f none ≤ ∑ o, f o",
        "(x : ℝ) : ((lexicon x).map (·.weight)).sum = 3 * x",
        '(x : ℝ) (h : 0 < x) : ∃ w ∈ lexicon x, w.form = "the" ∧ x < w.weight',
        "(a b c : ℝ) : 0 ≤ ([a, b, c].filter (0 < ·)).sum",
        "(a b : ℝ) : ({a, b} : Multiset ℝ).sum = b + a",
        "(n : ℕ) : double n = 2 * n",
        "(m : ℕ) : both 0 (m + 1) = 2",
        ": (fibs 30).1 = 832040",
    ],
)
def test_it_is_proved(signature):
    assert is_proved(read(signature))


@pytest.mark.parametrize(
    "signature",
    [
        "(v w : Word) (h : v.weight = w.weight) (k : v.count = w.count) : v = w",
        "(f : Word → ℝ) (v w : Word) (h : v.weight = w.weight) (k : v.count = w.count) : f v = f w",
        "{α : Type} (o : Option α) : Nonempty α",
        ": Finite (Day × String)",
        "(n : ℕ) : loop n = 0",
        "(n : ℕ) : stuck n = 0",
        "(l : List ℕ) : score l = 0",
        "(c : Bool) (l m : List ℕ) : (fun x => some x = some l) (if c then l else m)",
        "(n : ℕ) : (List.range n).length = 0",
        ": ([1, 2] : Multiset ℕ) ≠ ([2, 1] : Multiset ℕ)",
    ],
)
def test_it_is_declined_and_its_generalisation_is_not_proved(signature):
    claim = read(signature)
    with pytest.raises(Unsupported):
        lower(claim)
    general = generalised(claim)
    assert general is None or not is_proved(general)


@pytest.mark.parametrize(
    "signature",
    [
        "(l : List ℕ) : 0 ≤ score l ^ 2",
        "(l : List ℕ) (a : ℕ) : score l ≤ score (a :: l)",
        "(x : ℝ) (h : 0 < x) (w : Word) (hw : w ∈ lexicon x) : 0 < w.weight",
        '(f : String → ℝ) (h : ∀ s, 0 < f s) (s : String) : 0 < f "a" + f (s ++ "b")',
        "(f : String → ℝ) (s : Finset String) (h : ∀ w ∈ s, 0 ≤ f w) : 0 ≤ ∑ w ∈ s, f w",
        "(l : List ℝ) (h : ∀ x ∈ l, 0 < x) (y : ℝ) (hy : y ∈ l) : 0 < y + y",
    ],
)
def test_its_generalisation_is_proved(signature):
    assert is_proved(generalised(read(signature)))


@pytest.mark.parametrize(
    "signature",
    [
        ": Finite (List Day)",
        "(f : String → String) (h : Function.Injective f) : Function.Surjective f",
        "(s : Set String) : s.Finite",
        ": ∃ s : Finset String, ∀ w, w ∈ s",
        "{α : Type} (l : List α) (h : ∀ k : l ≠ [], first l k = first l k) : Nonempty α",
        "(n k : ℕ) (l : List ℕ) (g : ∀ h : 0 < n, (stay n 0 h k).val = 0) : 0 < n + l.length",
        "(m : ℕ) (l : List ℕ) (g : ∀ h : m < 3, (stay 3 m h 0).val = m) : m < 3 + l.length",
        """(n : ℕ) (f : Fin n → Never) (p : Never → ℕ) (g : ∀ h : 0 < n, p (f ⟨0, h⟩) = 1) :
           Nonempty Never""",
    ],
)
def test_what_is_false_of_real_data_is_not_proved_of_points(signature):
    general = generalised(read(signature))
    assert general is None or not is_proved(general)


@pytest.mark.parametrize(
    "signature",
    [
        "(l : List ℝ) (x y : ℝ) (h : x ∈ l) (k : y ^ 2 < 0)",
        "(l : List ℕ) (x y : ℝ) (h : x ∈ [y ^ 2, score l ^ 2]) (k : x < 0)",
        "{α : Type} [Preorder α] (l : List α) (x y : α) (h : x ∈ l) (k : y < y)",
    ],
)
def test_a_claim_that_the_hypotheses_clash_is_not_vacuous(signature):
    assert verdict(f"{PREAMBLE}theorem t {signature} : False := sorry") == "proved"
