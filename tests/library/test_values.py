"""Library constants at known values, junk values included."""

import math
import pickle

import pytest

from checker.engines.evidence import Budget, Outcome
from checker.engines.lowering import lower
from checker.engines.search.numeric import search
from checker.lean import read_text
from checker.lean.listing import listing
from checker.library import CONSTANTS
from checker.logic.binding import walk
from checker.logic.terms import Lit
from checker.logic.types import REAL
from tests.support import ROOT

PRELUDE = """
import Mathlib
open MeasureTheory ProbabilityTheory ENNReal NNReal
def μ : Measure (Fin 2) := (1 / 4 : ℝ≥0∞) • Measure.dirac 0 + (3 / 4 : ℝ≥0∞) • Measure.dirac 1
def heavy : Measure (Fin 2) := Measure.dirac 0 + (∞ : ℝ≥0∞) • Measure.dirac 1
def flip2 : Kernel (Fin 2) (Fin 2) := Kernel.deterministic (fun i => i + 1) (by fun_prop)
def coin : PMF (Fin 2) := PMF.uniformOfFintype (Fin 2)
def v (i : Fin 2) : ℝ := 4 * i.val
"""

FACTS = """
(∞ : ℝ≥0∞).toReal = 0 ∧ ENNReal.ofReal (-1) = 0 ∧ Real.toNNReal (-2) = 0
Real.sqrt (-4) = 0 ∧ Real.sqrt 9 = 3 ∧ Nat.sqrt 15 = 3
Real.log 0 = 0 ∧ Real.exp 0 = 1 ∧ Real.sigmoid 0 = 1 / 2
Int.toNat (-3) = 0 ∧ Int.natAbs (-3) = 3 ∧ Int.sign (-3) = -1
Int.tdiv (-7) 2 = -3 ∧ Int.tmod (-7) 2 = -1 ∧ Int.tmod 7 0 = 7
Int.fdiv 7 (-2) = -4 ∧ Int.fmod 7 (-2) = -1 ∧ Int.fdiv 7 0 = 0
⌊(-1 / 2 : ℚ)⌋ = -1 ∧ ⌈(1 / 2 : ℝ)⌉ = 1 ∧ ⌊(-1 / 2 : ℝ)⌋₊ = 0 ∧ Int.fract (-1 / 4 : ℚ) = 3 / 4
Nat.choose 2 3 = 0 ∧ Nat.factorial 0 = 1 ∧ Nat.multichoose 0 0 = 1 ∧ Nat.multichoose 3 2 = 6
Nat.ascFactorial 3 2 = 12 ∧ Nat.descFactorial 3 2 = 6 ∧ Nat.descFactorial 2 3 = 0
(ascPochhammer ℝ 3).eval (-2) = 0 ∧ (descPochhammer ℝ 2).eval (-1) = 2
0 ∣ 0 ∧ ¬ 0 ∣ 3 ∧ Nat.lcm 0 0 = 0 ∧ Nat.lcm 4 6 = 12 ∧ Int.gcd (-4) 6 = 2 ∧ Odd (-3 : ℤ)
¬ Nat.Prime 1 ∧ Nat.Prime 2 ∧ ¬ Nat.Prime 9 ∧ Nat.totient 1 = 1 ∧ Nat.totient 12 = 4
Nat.divisors 0 = ∅ ∧ Nat.properDivisors 6 = {1, 2, 3} ∧ Nat.primeFactors 12 = {2, 3}
Nat.fib 10 = 55 ∧ (fun k : ℕ => 2 * k + 1)^[3] 0 = 7
Finset.Icc 5 2 = ∅ ∧ (Finset.Ioc (-1 : ℤ) 1).card = 2 ∧ (Finset.antidiagonal 3).card = 4
((Finset.range 4).image (· % 2)).card = 2 ∧ (Finset.univ : Finset (Fin 3)).powerset.card = 8
Fintype.card (Equiv.Perm (Fin 3)) = 6 ∧ Fintype.card (Bool × Unit) = 2
(Equiv.swap (0 : Fin 3) 1 * Equiv.swap (1 : Fin 3) 2) 1 = 2
Fin.cons 7 v 0 = 7 ∧ Fin.snoc v 7 2 = 7 ∧ Fin.rev (0 : Fin 3) = 2
Fin.succAbove (1 : Fin 3) 1 = 2 ∧ Fin.succAbove (1 : Fin 3) 0 = 0
(⨅ _i : Fin 0, (1 : ℝ≥0∞)) = ∞ ∧ (⨅ _i : Fin 0, (1 : ℝ)) = 0 ∧ (⨆ i, -1 - v i) = -1
Monovary v v ∧ ¬ Antivary v v ∧ StrictMono v ∧ ¬ Antitone v
μ {1} = 3 / 4 ∧ μ[|{1}] {1} = 1 ∧ μ[|∅] = 0 ∧ heavy[|Set.univ] = 0
heavy.real Set.univ = 0 ∧ ∫ _x, (1 : ℝ) ∂heavy = 0 ∧ ∫ x, 4 - v x ∂heavy = 4
SFinite heavy ∧ ¬ SigmaFinite heavy ∧ IsProbabilityMeasure μ
∫ x, v x ∂μ = 3 ∧ variance v μ = 3 ∧ ∫⁻ _x, 0 ∂heavy = 0
(flip2 ∘ₘ μ) {0} = 3 / 4 ∧ (μ ⊗ₘ flip2) {(0, 1)} = 1 / 4 ∧ (μ ⊗ₘ flip2).fst = μ
(flip2†μ) 0 = Measure.dirac 1 ∧ flip2 ∘ₖ flip2 = Kernel.id
IndepSet {z | z.1 = 0} {z | z.2 = 0} (μ.prod μ) ∧ ¬ IndepSet {0} {0} μ
IndepFun Prod.fst Prod.snd (μ.prod μ) ∧ ¬ IndepFun v v μ
(∀ᵐ x ∂Measure.dirac (0 : Fin 2), x = 0) ∧ Measure.dirac 0 ≪ μ ∧ ¬ μ ≪ Measure.dirac 0
coin.map (fun _ => (0 : Fin 2)) = PMF.pure 0 ∧ coin.toOuterMeasure {1} = 1 / 2
coin.filter {1} (by simp) = PMF.pure 1 ∧ PMF.bernoulli (1 / 4) (by norm_num) true = 1 / 4
‖(1 : ℤ) / 2‖ = 0 ∧ ‖(-1 : ℚ) / 2‖ = 1 / 2 ∧ dist (1 / 2 : ℕ) 2 = 2 ∧ ‖(-2 : ℝ)‖ₑ = 2
⌈(1 / 2 : ℝ≥0)⌉₊ = 1 ∧ ⌈(-3 / 2 : ℚ)⌉₊ = 0
round (-1 / 2 : ℚ) = 0 ∧ round (5 / 2 : ℝ) = 3 ∧ (-2 : ℤ)⁺ = 0 ∧ (-2 : ℝ)⁻ = 2
Real.binEntropy 0 = 0 ∧ Real.HolderConjugate 3 (3 / 2) ∧ ¬ Real.HolderConjugate (1 / 2) (-1)
Nat.log 10 999 = 2 ∧ Nat.log 10 1000 = 3 ∧ Nat.log 1 5 = 0 ∧ Nat.log2 0 = 0
Nat.clog 2 8 = 3 ∧ Nat.clog 2 9 = 4 ∧ Nat.clog 2 1 = 0 ∧ Nat.clog 0 5 = 0
padicValNat 4 32 = 2 ∧ padicValNat 2 0 = 0 ∧ padicValNat 1 5 = 0 ∧ padicValNat 0 5 = 0
Nat.factorization 32 4 = 0 ∧ Nat.factorization 24 2 = 3 ∧ Nat.primeCounting 11 = 5
gcd (-4 : ℤ) 6 = 2 ∧ lcm 4 6 = 12 ∧ 2 ∈ Set.uIcc (3 : ℝ) 1 ∧ 2 ∉ unitInterval
(1 : ℕ+) - (1 + 1) = 1 ∧ ((1 : ℕ+) - (1 : ℕ+) : ℕ) = 0 ∧ ((1 + 1 : ℕ+) ^ 3).val = 8
Transitive (fun a b : Fin 3 => a < b) ∧ ¬ Reflexive (fun a b : Fin 3 => a < b)
Nat.minFac 0 = 2 ∧ Nat.minFac 1 = 1 ∧ Nat.minFac 35 = 5 ∧ (Nat.divisorsAntidiagonal 6).card = 4
Prime (-3 : ℤ) ∧ ¬ Prime (1 : ℕ) ∧ IsCoprime (-1 : ℤ) 0 ∧ ¬ IsCoprime (4 : ℤ) 6
Squarefree (1 : ℕ) ∧ Squarefree (-6 : ℤ) ∧ ¬ Squarefree (0 : ℕ) ∧ ¬ Squarefree (18 : ℕ)
catalan 4 = 14 ∧ harmonic 3 = 11 / 6 ∧ Nat.doubleFactorial 5 = 15 ∧ Nat.count Even 5 = 3
numDerangements 0 = 1 ∧ numDerangements 4 = 9 ∧ (derangements (Fin 3)).ncard = 2
Nat.stirlingFirst 4 2 = 11 ∧ Nat.stirlingSecond 4 2 = 7 ∧ Nat.stirlingSecond 0 0 = 1
{k : ℕ | k < 5 ∧ k ≠ 2}.ncard = 4 ∧ Nat.card {k : ℕ // k ≤ 3} = 4 ∧ Nat.card (Fin 2 × Bool) = 4
sSup ({1, 3} : Set ℝ) = 3 ∧ sSup (∅ : Set ℝ) = 0 ∧ sInf (Set.range v) = 0
sInf (∅ : Set ℝ≥0∞) = ∞ ∧ sInf (∅ : Set ℕ) = 0 ∧ (⨅ _i : Fin 0, (1 : ℕ)) = 0
(∅ : Finset ℕ).inf (fun _ => (1 : ℝ≥0∞)) = ∞ ∧ (Finset.uIcc 3 1).card = 3
Finset.univ.expect v = 2 ∧ (∅ : Finset (Fin 2)).expect v = 0 ∧ Finset.univ.centerMass v v = 4
dotProduct v v = 16 ∧ ![1 / 4, 3 / 4] ∈ stdSimplex ℝ (Fin 2) ∧ HasSum v 4
({0} : Finset (Fin 3)).dens = 1 / 3 ∧ (Finset.range 3).diag.card = 3
Fintype.card (Fin 2 ↪ Fin 3) = 6 ∧ (Finset.range 2).map ⟨(· + 5), sorry⟩ = {5, 6}
(Equiv.swap (0 : Fin 3) 1 ^ 2) 0 = 0 ∧ (Equiv.swap (0 : Fin 3) 1 ^ 3).support = {0, 1}
(2 : Fin 5) ^ 3 = 3 ∧ ∑ i : Fin 4, i = 2 ∧ Finset.univ.sup (fun i : Fin 3 => i) = 2
(Fin.castLE sorry (1 : Fin 2) : Fin 4) = 1 ∧ Fin.natAdd 2 (1 : Fin 2) = 3
Set.BijOn v {1} {4} ∧ ¬ Set.SurjOn v {1} {0} ∧ Set.mulIndicator {0} v 1 = 1
IsCompl ({0} : Set (Fin 2)) {1} ∧ IsMin (0 : Fin 2) ∧ ¬ IsLowerSet ({1} : Set (Fin 2))
μ.comap (fun _ : Fin 2 => 1) = 0 ∧ μ.comap (fun _ : Unit => 1) Set.univ = 3 / 4
Measure.dirac 0 ⟂ₘ μ.restrict {1} ∧ MemLp v ∞ heavy ∧ ¬ MemLp v 2 heavy
evariance v heavy = ∞ ∧ variance v heavy = 0 ∧ moment v 2 μ = 12 ∧ centralMoment v 3 μ = -6
IdentDistrib v (fun i => v (i + 1)) μ (flip2 ∘ₘ μ) ∧ ¬ IdentDistrib v v μ (flip2 ∘ₘ μ)
iIndepFun ![Prod.fst, Prod.snd] (μ.prod μ) ∧ ¬ iIndepSet (fun _ : Fin 0 => ∅) heavy
¬ iIndepSet ![{z | z.1 = 0}, {z | z.2 = 0}, {z | z.1 = z.2}] (coin.toMeasure.prod coin.toMeasure)
(flip2 ∥ₖ flip2) ∘ₖ Kernel.copy (Fin 2) = flip2 ×ₖ flip2 ∧ flip2 ≤ flip2 + flip2
Kernel.swap (Fin 2) Bool (0, true) {(true, 0)} = 1 ∧ (Kernel.discard (Fin 2) ∘ₘ μ) {()} = 1
Kernel.boolKernel μ heavy false = μ ∧ Kernel.prodMkLeft Bool flip2 (true, 0) {1} = 1
PMF.binomial (1 / 4) sorry 2 1 = 3 / 8 ∧ PMF.binomial 0 sorry 2 0 = 1
((Finset.range 4).powersetCard 2).card = 6 ∧ (Finset.range 3).offDiag.card = 6
(Finset.range 3).biUnion (fun k => {2 * k}) = {0, 2, 4} ∧ (Finset.range 3).erase 1 = {0, 2}
(Fintype.piFinset fun _ : Fin 2 => (Finset.Ioi 0 : Finset (Fin 3))).card = 4
Finset.univ.sup' sorry (fun i => -1 - v i) = -1 ∧ Finset.min' {3, (-2 : ℤ)} sorry = -2
IsMaxOn v Set.univ 1 ∧ IsMinOn v {1} 0 ∧ ¬ IsMaxOn v {1} 0 ∧ AntivaryOn v v {1}
IsLUB (∅ : Set (Fin 2)) 0 ∧ ¬ IsGreatest (∅ : Set (Fin 2)) 0 ∧ IsUpperSet ({1} : Set (Fin 2))
IsAntichain (· ≤ ·) ({(0, 1), (1, 0)} : Set (Fin 2 × Fin 2)) ∧ Set.piecewise {0} v 1 1 = 1
Function.RightInverse (fun _ : Unit => (0 : Fin 2)) (fun _ => ()) ∧ Function.const Bool 3 true = 3
Fin.tail ![1, 2, 3] = ![2, 3] ∧ Fin.init ![1, 2, 3] = ![1, 2] ∧ Fin.castAdd 2 (1 : Fin 2) = 1
Nat.ModEq 3 1 4 ∧ ¬ Int.ModEq 0 1 4 ∧ Nat.dist 2 5 = 3 ∧ IsUnit (2 : ℚ) ∧ ¬ IsUnit (∞ : ℝ≥0∞)
""".strip().splitlines()


@pytest.mark.parametrize("fact", FACTS)
def test_a_known_value(fact):
    [declaration] = read_text(f"{PRELUDE}example : {fact} := sorry")
    assert declaration.statement, declaration.reason
    problem = lower(declaration.statement)
    assert search(problem, Budget(math.inf)).outcome is Outcome.PROVED


def test_a_protected_name_is_no_rival_of_an_opened_one():
    [declaration] = read_text("open Real ENNReal\nexample : toNNReal 2 = 2 := sorry")
    assert Lit(2, REAL) in walk(declaration.statement.conclusion)


@pytest.mark.parametrize(
    "name", ["Finset.inter", "Finset.union", "Finset.sdiff", "Finset.Subset", "Set.empty"]
)
def test_a_name_that_mathlib_lacks_does_not_capture_a_projects(name):
    space, short = name.split(".")
    source = f"def {short} : ℕ := 7\nnamespace {space}\nexample : {short} = 7 := sorry"
    [declaration] = read_text(source)
    assert declaration.statement, declaration.reason
    assert search(lower(declaration.statement), Budget(math.inf)).outcome is Outcome.PROVED


def test_every_constant_is_well_typed_and_pickles_by_name():
    for constant in CONSTANTS.values():
        assert pickle.loads(pickle.dumps(constant.definition)) is constant.definition


def test_the_documented_list_is_current():
    assert (ROOT / "docs" / "constants.md").read_text(encoding="utf-8") == listing()
