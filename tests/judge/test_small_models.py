"""Statements about any group, ring or space, in the small ones."""

from collections import Counter
from itertools import product

import pytest

from checker.engines.evaluate.intervals import Interval
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.machine import Machine
from checker.judge.algebraic.small_models import models_of
from checker.judge.algebraic.stock import stock
from checker.judge.check import check_statement
from checker.judge.settings import Settings
from checker.judge.structures import Structure
from checker.judge.verdict import Verdict
from checker.lean import read_text
from checker.library.mathlib.generics import α
from checker.logic.terms import Op
from tests.lean.reading import statement
from tests.library.reaching import unreached

HEADER = "import Mathlib\nopen Topology TopologicalSpace\nvariable {G X Y : Type}\n"
SPACE = "[TopologicalSpace X]"


def judged(signature):
    found = statement(f"{HEADER}theorem t {signature} := sorry")
    return check_statement(found, Settings(timeout=60))


@pytest.mark.parametrize(
    ("signature", "model"),
    [
        ("[Group G] (H : Subgroup G) : H.Normal", "Equiv.Perm (Fin 3)"),
        ("[Group G] (H : Subgroup G) (a : G) (x : H) : x * a ∈ H", "Multiplicative (ZMod 2)"),
        ("[Group G] (h : Nat.card G = 4) : IsCyclic G", "Multiplicative (ZMod 2 × ZMod 2)"),
        ("[Group G] (f : G →* G) : f.ker = ⊥", "Multiplicative (ZMod 2)"),
        ("[CommRing G] [Finite G] (I : Ideal G) (h : I ≠ ⊤) : I.IsPrime", "ZMod 4"),
    ],
)
def test_a_counterexample_names_the_smallest_model(signature, model):
    assert judged(signature).counterexample.variables[0].value == model


def test_hypotheses_that_no_finite_group_meets_are_not_vacuous():
    assert judged("[Group G] (h : Nat.card G = 0) : ∃ x : G, x ≠ 1").verdict is Verdict.UNKNOWN


def test_the_groups_of_the_stock_are_groups_and_there_are_enough():
    """Below 16 points, groups differ in the orders of their elements or in being abelian."""
    kinds = set()
    for model in (each for each in stock() if each.class_ in ("Group", "CommGroup")):
        mul, one, inv = (model.tables[name] for name in ("Mul", "One", "Inv"))
        points = range(model.size)
        assert all(mul[mul[a][b]][c] == mul[a][mul[b][c]] for a, b, c in product(points, repeat=3))
        assert all(mul[a][one] == a and mul[inv[a]][a] == one for a in points)
        powers, ones = list(points), []
        for _ in points:
            ones.append(powers.count(one))
            powers = [mul[a][b] for a, b in enumerate(powers)]
        kinds.add((model.size, *ones, mul == tuple(zip(*mul, strict=True))))
    counts = Counter(size for size, *_ in kinds)
    assert [counts[n] for n in range(1, 16)] == [1, 1, 1, 2, 1, 2, 1, 5, 2, 2, 1, 5, 1, 2, 1]


def test_a_table_is_undecided_at_a_range_of_points():
    [fit, *_] = models_of(Structure(α, ("Group",), ()))
    multiply = Machine().domain(fit.type).operation(Op.MUL)
    with pytest.raises(Undecided):
        multiply(0, Interval(0, 2))


def test_a_counterexample_shows_its_topology_and_the_sides_as_written():
    claim = "closure (A ∩ B) = closure A ∩ closure B"
    found = judged(f"{SPACE} (A B : Set X) : {claim}").counterexample
    assert found.variables[1].value == "TopologicalSpace.generateFrom ∅"
    assert [each.name for each in found.sides] == ["closure (A ∩ B)", "closure A ∩ closure B"]


def test_an_assumed_topology_on_a_known_type_is_not_its_own():
    assert judged("[TopologicalSpace Bool] : IsOpen {true}").verdict is Verdict.REFUTED
    assert judged("[TopologicalSpace Bool] : IsOpen (∅ : Set Bool)").verdict is Verdict.TESTED


# What holds where the only open sets of `Fin 3` are ∅, {0}, {0, 1} and all of it.
CHAIN = "[TopologicalSpace (Fin 3)] (h : ∀ x : Fin 3, closure {x} = Set.Ici x)"
IN_A_CHAIN = [
    """T0Space (Fin 3) ∧ ¬T1Space (Fin 3) ∧ ¬RegularSpace (Fin 3) ∧ NormalSpace (Fin 3) ∧
       ¬T3Space (Fin 3) ∧ ¬T4Space (Fin 3) ∧ ¬DiscreteTopology (Fin 3) ∧
       Specializes (0 : Fin 3) 2""",
    """CompactSpace (Fin 3) ∧ LocallyCompactSpace (Fin 3) ∧ ConnectedSpace (Fin 3) ∧
       PreconnectedSpace (Fin 3) ∧ ¬TotallyDisconnectedSpace (Fin 3) ∧
       connectedComponent (1 : Fin 3) = Set.univ ∧ IsNowhereDense ({1, 2} : Set (Fin 3)) ∧
       IsTopologicalBasis ({{0}, {0, 1}, Set.univ} : Set (Set (Fin 3)))""",
    """IsOpenMap (fun _ : Fin 3 => (0 : Fin 3)) ∧ ¬IsClosedMap (fun _ : Fin 3 => (0 : Fin 3)) ∧
       DenseRange (fun _ : Fin 3 => (0 : Fin 3)) ∧ ¬IsEmbedding (fun x : Fin 3 => x + 1) ∧
       IsQuotientMap (fun x : Fin 3 => x) ∧ IsHomeomorph (fun x : Fin 3 => x)""",
]
IN_A_CHAIN = [f"{CHAIN} : {each}" for each in IN_A_CHAIN]
OF_OPERATIONS = [
    f"{SPACE} [Group X] [Finite X] : IsTopologicalGroup X",
    f"{SPACE} [Ring X] [Finite X] : IsTopologicalRing X",
]


@pytest.mark.parametrize("signature", IN_A_CHAIN, ids=range(len(IN_A_CHAIN)))
def test_known_values_in_a_space(signature):
    assert judged(signature).verdict is Verdict.TESTED


@pytest.mark.parametrize("signature", OF_OPERATIONS)
def test_an_operation_need_not_be_continuous(signature):
    assert judged(signature).verdict is Verdict.REFUTED


def test_every_constant_of_topology_has_a_known_value():
    examples = "".join(f"example {each} := sorry\n" for each in (*IN_A_CHAIN, *OF_OPERATIONS))
    assert not unreached(read_text(HEADER + examples), ("Topology",))
