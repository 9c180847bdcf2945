"""What the evaluator may conclude of statements about data, and what it must leave open."""

import math
from dataclasses import replace

import pytest

from checker.engines.evaluate import Assignment
from checker.engines.evaluate.compile import definitions, types
from checker.engines.evaluate.limits import Meter
from checker.engines.evidence import Budget, Engine, Outcome
from checker.engines.grounds import is_withdrawn
from checker.engines.lowering import lower
from checker.engines.replay import replay
from checker.engines.search import by_cases, clash, exhaust, sample, trials
from checker.logic.terms import FALSE
from tests.lean.reading import statement
from tests.lean_problems import values_of

BUDGET = Budget(math.inf)
DECLARATIONS = """
inductive Far : ℕ → Prop | top : Far 1000 | down : Far (n + 1) → Far n
inductive Path : List ℕ → Prop | long : l.length = 50 → Path l | drop : Path (a :: l) → Path l
inductive Never | more : Never → Never
inductive Wide | leaf | node (children : ℕ → Wide)
inductive Tree | leaf | node (left : Tree) (key : ℕ) (right : Tree)
def Tree.keys : Tree → List ℕ | .leaf => [] | .node l k r => l.keys ++ k :: r.keys
def Wide.depth : Wide → ℕ | .leaf => 0 | .node f => (f 0).depth + 1
structure Bounded where
  n : ℕ
  index : {i : Fin n // 0 < i.val}
def Bounded.get : Bounded → ℕ | ⟨_, ⟨i, _⟩⟩ => i.val
structure Proven where
  items : List ℕ
  proof : Mystery items
opaque hidden : ℕ → List ℕ
def patchy (n : ℕ) : ℕ := if n = 0 then 1 else sorry
def gaps (n : ℕ) : List ℕ := [patchy (n + 1), patchy (n + 2)]
partial def spin (n : ℕ) : List ℕ := spin n
def squares : ℕ → ℕ | 0 => 2 | n + 1 => squares n * squares n
def grows : ℕ → ℚ | 0 => 2 | n + 1 => grows n + (grows n)⁻¹
def fib : ℕ → ℕ | 0 => 0 | 1 => 1 | n + 2 => fib n + fib (n + 1)
def table : List ℕ := (List.range 12).map fib
"""


def read(signature):
    return statement(f"{DECLARATIONS}theorem t {signature} := sorry")


def outcomes(signature):
    found = read(signature)
    engines = by_cases(found, BUDGET), clash(found, BUDGET), sample(found, BUDGET, 0.05)
    return {each.outcome for each in engines if each}


@pytest.mark.parametrize(
    "signature",
    [
        # A derivation or a witness that is out of reach.
        "(n : ℕ) (h : n < 5) : Far n",
        "(h : Far 0) : Far 1",
        ": Path []",
        ": ∃ l : List ℕ, l.length = 40",
        ": ∃ s : String, s.length = 40",
        "(s : Finset (List ℕ)) : ∃ l, l ∉ s",
        # A hypothesis that holds on the first values only.
        "(h : ∀ l : List Bool, l.length < 40) : False",
        "(f : List ℕ → ℕ) (h : ∀ l, l.length ≤ f l) : 0 < f [7]",
        # Values that are equal though written differently.
        "(f : Multiset ℕ → List ℕ) (a b : ℕ) : f {a, b} = f {b, a}",
        "(f : ℚ → List ℕ) : f (1 / 2 + 1 / 2) = f 1",
        "(f : Set ℕ → List ℕ) : f {x | x < 2} = f {0, 1}",
        "(f g : Never → ℕ) : f = g",
        "(s : Finset (Set Never)) : s.card ≤ 1",
        "(f : ℕ → Wide) (w : Wide) (h : w = .node f) : f 0 ≠ w",
        # Arguments that have no key.
        "(f : Finset ℝ → List ℕ) : f {1} = f {√2} → f {√2} = f {1}",
        "(f : Finset ℕ → List ℕ) (a : ℕ) (h : f {0} = []) (k : f {a} = [1]) : a ≠ 0",
        "(f : Multiset ℕ → List ℕ) (h : f {0} = [1]) : ∃ n, f {n} = [1]",
        # Candidates that meet only one condition of several.
        ": {n : ℕ | n ∈ [1, 2, 3] ∧ n ≠ 2}.ncard = 2",
        # Proof fields.
        "(b : Bounded) : 0 < b.get",
        # Values that are too large to be made.
        ": 3 ∈ (Finset.range (10 ^ 30)).val",
        ": ({Finset.range (10 ^ 12), ∅} : Finset (Finset ℕ)).card = 2",
        ": (Finset.range (10 ^ 12) ∩ {1, 2}).card = 2",
        ": 0 < Fintype.card (Fin 40 → Bool)",
        ": 0 < squares 50",
        ": 0 < grows 50",
    ],
)
def test_a_true_statement_is_not_refuted(signature):
    assert not outcomes(signature) & {Outcome.REFUTED, Outcome.CONTRADICTORY}


def test_a_table_drawn_for_a_larger_type_refutes_nothing():
    """The hypotheses are narrow, so search varies n in instances that it has found."""
    found = read(
        """(n : ℕ) (p : List (Fin n) → Prop) (h : p (List.finRange n)) (h2 : p []) (h3 : 0 < n)
           (h4 : p ((List.finRange n).take 1)) : ¬ ∃ m, p m ∧ n < m.dedup.length"""
    )
    assert sample(found, BUDGET).outcome is Outcome.TESTED


@pytest.mark.parametrize(
    ("signature", "witness"),
    [
        ("{α : Type} (l : List α) : ∃ a : α, a = a", {"α": "Fin 0"}),
        ("{α : Type} (a : α) : ∃ b, [a] ≠ [b]", {"α": "Fin 1"}),
        ("{α : Type} (a b : α) : ∃ f : α → Option Bool, f a ≠ f b", {"α": "Fin 1"}),
        ("{α : Type} (l : List α) : l.reverse = l", {"α": "Fin 2"}),
        ("(n : ℕ) (l : List (Fin n)) : ∃ i : Fin n, l = l", {"n": "0"}),
        ("(x : ℤ) : ∃ p : ℕ × List ℕ, (p.1 : ℤ) = x", {"x": "-1"}),
        ("(n : ℕ) : [n - 1 + 1] = [n]", {"n": "0"}),
        ("(n : ℕ) (h : n ≠ 0) (k : n ≠ 1) : 2 < n", {"n": "2"}),
        ("(x : ℝ) (n : ℕ) (h : x ≠ n) : x = 0 ∨ 0 ≤ x", {"x": "-1"}),
        ("{α : Type} (a b c : α) : a = b ∨ b = c ∨ a = c", {"α": "Fin 3"}),
        ("(l : List ℕ) : l.length < 3", {"l": "[0, 0, 0]"}),
        ("(l : List ℕ) (h : l.Nodup) : l.sum < 2", {"l": "[2]"}),
        ("(a b : String) : a ++ b = b ++ a → a = b", {"a": '""', "b": '"a"'}),
        ("(t : Tree) : t.keys.Nodup", {"t": ".node (.node .leaf 0 .leaf) 0 .leaf"}),
        ("(s : Multiset ℕ) : s.dedup = s", {"s": "{0, 0}"}),
        ("(w : Wide) : w.depth < 1", {"w": ".node (fun x => .leaf)"}),
        (
            "(f : Finset ℕ × Bool → Bool) : f ({1}, true) → f (∅, true)",
            {"f": "fun x => if x = ({1}, true) then true else false"},
        ),
    ],
)
def test_a_false_statement_has_no_proof_and_a_smallest_witness(signature, witness):
    """Another witness will do if it is no longer."""
    found = read(signature)
    assert not by_cases(found, BUDGET) and not clash(found, BUDGET)
    shown = values_of(sample(found, BUDGET))
    assert sum(len(shown[name]) for name in witness) <= sum(map(len, witness.values())), shown


@pytest.mark.parametrize(
    "signature",
    [
        ": hidden 0 = hidden 1",
        ": hidden 0 ≠ hidden 1",
        ": gaps 0 = gaps 1",
        ": (gaps 0).reverse = gaps 0",
        ": spin 0 = []",
        ": ({1, 2} : Finset ℕ).toList = [1, 2]",
        "(n : ℕ) : patchy n = 1",
        "(a b : ℕ) : (fun x => hidden (x + a)) = fun x => hidden (x + b)",
        "(h : hidden 0 = []) : [1] = [2]",
        "(p : Proven) : p.items = []",
    ],
)
def test_what_turns_on_an_unread_part_is_left_open(signature):
    assert outcomes(signature) == {Outcome.INCONCLUSIVE}
    assert sample(read(signature), BUDGET, 0.05).blocker


@pytest.mark.parametrize(
    ("signature", "outcome"),
    [
        ("(n : ℕ) : (gaps n).length = 2", Outcome.PROVED),
        ("(n : ℕ) : (hidden n, 1).1 = hidden n", Outcome.PROVED),
        ("(n : ℕ) (h : n = 0) : patchy n = 1", Outcome.PROVED),
        ("(n : ℕ) : patchy n = 2", Outcome.REFUTED),
        ("(n : ℕ) : 0 :: hidden n = 1 :: hidden n", Outcome.REFUTED),
    ],
)
def test_an_unread_part_costs_nothing_where_it_is_not_looked_into(signature, outcome):
    assert outcome in outcomes(signature)


@pytest.mark.parametrize("fault", ["goal", "premises"])
def test_a_counterexample_to_a_faulty_lowering_is_withdrawn(fault):
    problem = lower(read("(n : ℕ) (h : n ≠ 0) : n - 1 + 1 = n"))
    faulty = replace(problem, goal=FALSE) if fault == "goal" else replace(problem, premises=())
    at = Assignment({}, {problem.variables[0]: 1 if fault == "goal" else 0})
    assert replay(problem, at, Engine.BOUNDED).outcome is not Outcome.REFUTED
    assert is_withdrawn(replay(faulty, at, Engine.BOUNDED))


@pytest.mark.parametrize(
    "signature",
    [
        "(i : Fin 12) : table.getD i 0 = fib i",
        "(t : Tree) (h : t.keys.Pairwise (· < ·)) : t.keys.sum ∈ table",
        "(s : Finset (Fin 3)) (b : Bounded) : ∑ i ∈ s, fib i < b.get + 2",
    ],
)
def test_counted_work_does_not_depend_on_what_was_checked_before(signature, monkeypatch):
    def run():
        meters = []
        monkeypatch.setattr(trials, "Meter", lambda budget: kept(meters, Meter(budget)))
        found = read(signature)
        evidence = by_cases(found, BUDGET), exhaust(found, BUDGET, 99, 10**5)
        return *evidence, sample(found, BUDGET, 0.1), [meter.spent for meter in meters]

    def kept(meters, meter):
        meters.append(meter)
        return meter

    definitions.compiled.cache_clear()
    types._former.cache_clear()
    cold = run()
    outcomes("(n : ℕ) (t : Tree) : fib n ∈ table ++ t.keys")
    assert run() == cold
