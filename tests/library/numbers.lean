import Mathlib

/-! Known values of the library's numbers, junk values included. -/

section
open Complex ComplexConjugate
example : I * I = -1 ∧ (1 + 2 * I) * (3 - I) = 5 + 5 * I ∧ (1 + I) ^ 8 = 16 := sorry
example : (0 : ℂ)⁻¹ = 0 ∧ I / 0 = 0 ∧ (1 + I)⁻¹ = (1 - I) / 2 ∧ (0 : ℂ) ^ 0 = 1 := sorry
example : I ^ (-3 : ℤ) = I ∧ (0 : ℂ) ^ (-1 : ℤ) = 0 ∧ (0.25 : ℂ) * 4 = 1 := sorry
example : (Complex.mk 1 2).im = 2 ∧ (⟨1, 2⟩ : ℂ).re = 1 ∧ ofReal 2 = 2 ∧ (2 : ℝ) • I = I + I := sorry
example : ((2 - 3 : ℕ) : ℂ) = 0 ∧ ((2 : ℕ) - (3 : ℕ) : ℂ) = -1 ∧ ((1 / 2 : ℚ) : ℂ) * 2 = 1 := sorry
example : conj I = -I ∧ star (2 + I) = 2 - I ∧ starRingEnd ℝ 2 = 2 ∧ star (2 : ℤ) = 2 := sorry
example : normSq (3 + 4 * I) = 25 ∧ ‖I‖ = 1 ∧ ‖(-2 : ℂ)‖₊ = 2 ∧ ‖I‖ₑ = 1 := sorry
example : dist I 0 = 1 ∧ nndist I 0 = 1 ∧ nndist (1 : ℝ) 0 = 1 ∧ IsUnit I ∧ ¬IsUnit (0 : ℂ) := sorry
example : I ∈ slitPlane ∧ -1 ∉ slitPlane ∧ I ∈ {0} ×ℂ {1} := sorry
example : arg 0 = 0 ∧ arg (-1) = Real.pi ∧ arg (-I) = -(Real.pi / 2) := sorry
example : log 0 = 0 ∧ log (-1) = Real.pi * I ∧ cexp (Real.pi * I) = -1 := sorry
example : (0 : ℂ) ^ (0 : ℂ) = 1 ∧ (0 : ℂ) ^ I = 0 ∧ I ^ (2 : ℂ) = -1 ∧ Complex.sqrt (-1) = I := sorry
example : sin I = sinh 1 * I ∧ cos I = cosh 1 ∧ tan I = tanh 1 * I := sorry
example : tan (Real.pi / 2) = 0 ∧ cot 0 = 0 ∧ arctan 0 = 0 := sorry
example : ∑ k ∈ Finset.range 4, I ^ k = 0 ∧ ∏ k ∈ Finset.range 2, (I + k) = I - 1 := sorry
open ComplexOrder in
example : I ≤ 1 + I ∧ ¬0 ≤ I ∧ ¬I < I := sorry
end

example : (⊤ + ⊥ : EReal) = ⊥ ∧ (⊤ - ⊤ : EReal) = ⊥ ∧ (⊥ - ⊥ : EReal) = ⊥ ∧ (⊤ + 1 : EReal) = ⊤ := sorry
example : (0 * ⊤ : EReal) = 0 ∧ (⊥ * ⊥ : EReal) = ⊤ ∧ (-1 * ⊤ : EReal) = ⊥ ∧ (⊥ : EReal) ^ 2 = ⊤ := sorry
example : (⊤ : EReal)⁻¹ = 0 ∧ (0 : EReal)⁻¹ = 0 ∧ (⊤ / ⊤ : EReal) = 0 ∧ (⊤ / 0 : EReal) = 0 := sorry
example : (⊥ : EReal) < 0 ∧ max (⊥ : EReal) 1 = 1 ∧ min (⊤ : EReal) 1 = 1 ∧ 0 • (⊤ : EReal) = 0 := sorry
example : ENNReal.toEReal ⊤ = ⊤ ∧ Real.toEReal 1 = 1 ∧ EReal.toReal ⊤ = 0 := sorry
example : EReal.toENNReal ⊥ = 0 ∧ EReal.toENNReal ⊤ = ⊤ ∧ EReal.abs ⊥ = ⊤ := sorry
example : EReal.neg ⊤ = ⊥ ∧ EReal.inv ⊥ = 0 ∧ EReal.mul ⊤ ⊥ = ⊥ := sorry
example : ⨆ _ : Fin 0, (1 : EReal) = ⊥ ∧ ⨅ _ : Fin 0, (1 : EReal) = ⊤ := sorry
example : sSup (∅ : Set EReal) = ⊥ ∧ sInf ({1, ⊤} : Set EReal) = 1 := sorry
example : ((⊤ : ℕ∞) : ENNReal) = ⊤ ∧ (⊤ - ⊤ : ℕ∞) = 0 ∧ (0 * ⊤ : ℕ∞) = 0 := sorry

example : (5 : ZMod 3) = 2 ∧ (-1 : ZMod 5).val = 4 ∧ (1 : ZMod 1) = 0 ∧ (2 : ZMod 7) ^ 100 = 2 := sorry
example : (3 : ZMod 7)⁻¹ = 5 ∧ (0 : ZMod 7)⁻¹ = 0 ∧ (4 : ZMod 6)⁻¹ = 5 ∧ ZMod.inv 4 2 = 1 := sorry
example : (-3 : ZMod 0).val = 3 ∧ (-3 : ZMod 0)⁻¹ = -1 ∧ ((-3 : ZMod 0).cast : ℤ) = -3 := sorry
example : ((-1 : ZMod 5).cast : ZMod 3) = 1 ∧ (2 : ZMod 4).valMinAbs = 2 ∧ (3 : ZMod 4).valMinAbs = -1 := sorry
example : IsUnit (3 : ZMod 4) ∧ ¬IsUnit (2 : ZMod 4) ∧ (4 : ZMod 6) ∣ 2 ∧ ¬(2 : ZMod 4) ∣ 1 := sorry
example : Fintype.card (ZMod 8)ˣ = 4 ∧ ∀ u : (ZMod 5)ˣ, u ^ 4 = 1 ∧ u / u = u * u⁻¹ ∧ -u ≠ u := sorry
example : (ZMod.unitOfCoprime 2 (by decide : Nat.Coprime 2 5) : ZMod 5) = 2 := sorry
example : Nat.xgcd 12 42 = (-3, 1) ∧ Nat.gcdA 0 5 = 0 ∧ Nat.gcdB 5 0 = 0 := sorry
example : Nat.xgcdAux 0 1 2 3 4 5 = (3, 4, 5) ∧ Int.gcdA (-12) 42 = 3 ∧ Int.gcdB 12 (-42) = -1 := sorry
example : IsPrimitiveRoot (3 : ZMod 7) 6 ∧ ¬IsPrimitiveRoot (2 : ZMod 7) 6 := sorry

section
open Real
example : cot 0 = 0 ∧ sinc 0 = 1 ∧ sinc π = 0 ∧ arccos 2 = 0 ∧ arccos (-1) = π := sorry
example : sinh 0 = 0 ∧ cosh 1 ^ 2 - sinh 1 ^ 2 = 1 ∧ tanh 0 = 0 := sorry
example : arsinh (sinh 2) = 2 ∧ arcosh 1 = 0 ∧ artanh 1 = 0 ∧ artanh 2 = 0 := sorry
example : posLog (1 / 2) = 0 ∧ Real.sign 0 = 0 ∧ Real.sign (-2) = -1 ∧ nnabs (-1) = 1 := sorry
example : conjExponent 1 = 0 ∧ goldenRatio + goldenConj = 1 ∧ 0 < goldenRatio := sorry
example : NNReal.rpow 0 0 = 1 ∧ ENNReal.rpow 0 (-1) = ⊤ := sorry
example : beattySeq 2 3 = 6 ∧ beattySeq' 2 3 = 5 := sorry
end

example : mkRat 1 0 = 0 ∧ Rat.divInt 1 (-2) = -1 / 2 ∧ Rat.ofInt 2 = 2 ∧ Rat.toNNRat (-1) = 0 := sorry
example : Rat.floor (-1 / 2) = -1 ∧ Rat.ceil (1 / 2) = 1 ∧ Int.succ 1 = 2 ∧ Int.pred 0 = -1 := sorry
example : Int.sqrt (-4) = 0 ∧ Rat.sqrt (5 / 9) = 2 / 3 ∧ Nat.nthRoot 0 5 = 1 ∧ Nat.nthRoot 3 26 = 2 := sorry
example : bernoulli 1 = -1 / 2 ∧ bernoulli' 1 = 1 / 2 ∧ bernoulli 4 = -1 / 30 := sorry
example : Int.log 2 (1 / 3 : ℚ) = -2 ∧ Int.clog 2 (1 / 3 : ℚ) = -1 ∧ Int.log 2 (-1 : ℚ) = 0 := sorry
example : Nat.pair 1 2 = 5 ∧ Nat.unpair 7 = (2, 1) ∧ Nat.superFactorial 3 = 12 := sorry
example : (Nat.toPNat' 0).val = 1 ∧ (Nat.succPNat 2).natPred = 2 ∧ (Nat.toPNat 2 (by decide)).val = 2 := sorry

example : Nat.size 0 = 0 ∧ Nat.size 4 = 3 ∧ Nat.bit true 2 = 5 ∧ Nat.bodd 3 = true ∧ Nat.div2 5 = 2 := sorry
example : Nat.bits 6 = [false, true, true] ∧ Nat.ldiff 7 2 = 5 ∧ Int.testBit (-2) 9 = true := sorry
example : Int.lnot 0 = -1 ∧ Int.land (-3) 6 = 4 ∧ Int.lor (-3) 6 = -1 := sorry
example : Int.xor (-3) 6 = -5 ∧ Int.ldiff (-3) 6 = -7 := sorry

example : Nat.primesBelow 5 = {2, 3} ∧ Nat.primesLE 2 = {2} ∧ Nat.primeCounting' 5 = 2 := sorry
example : primorial 5 = 30 ∧ Nat.fermatNumber 2 = 17 ∧ mersenne 0 = 0 := sorry
example : 6 ∈ Nat.smoothNumbers 4 ∧ 6 ∉ Nat.smoothNumbers 3 ∧ 0 ∉ Nat.smoothNumbers 4 := sorry
example : Nat.primeFactorsList 12 = [2, 2, 3] ∧ Nat.primeFactorsList 0 = [] := sorry
example : IsPrimePow 8 ∧ ¬IsPrimePow 1 ∧ ¬IsPrimePow 0 ∧ IsRelPrime 0 1 ∧ ¬IsRelPrime 0 2 := sorry
example : multiplicity 1 5 = 1 ∧ multiplicity 2 0 = 1 ∧ multiplicity 0 5 = 0 ∧ ¬FiniteMultiplicity 1 5 := sorry
example : padicValInt 2 (-12) = 2 ∧ padicValRat 2 (3 / 8) = -3 ∧ padicNorm 2 12 = 1 / 4 ∧ padicNorm 2 0 = 0 := sorry
example : Nat.Perfect 6 ∧ ¬Nat.Perfect 0 ∧ Nat.Abundant 12 ∧ ¬Nat.Deficient 0 := sorry
example : jacobiSym 2 15 = 1 ∧ jacobiSym 5 0 = 1 ∧ jacobiSym 3 2 = 1 ∧ jacobiSym 6 9 = 0 ∧ legendreSym 3 2 = -1 := sorry
example : ∃ p : Nat.Primes, (p : ℕ) = 2 := sorry

section
open ArithmeticFunction
example : sigma 2 4 = 21 ∧ sigma 0 0 = 0 ∧ cardFactors 12 = 3 ∧ cardDistinctFactors 12 = 2 := sorry
example : moebius 0 = 0 ∧ moebius 1 = 1 ∧ moebius 30 = -1 ∧ moebius 4 = 0 ∧ liouville 12 = -1 := sorry
example : zeta 0 = 0 ∧ zeta 5 = 1 ∧ ArithmeticFunction.id 5 = 5 := sorry
example : vonMangoldt 1 = 0 ∧ ArithmeticFunction.log 1 = 0 ∧ ¬cardFactors.IsMultiplicative := sorry
end

section
open Real
example : 3.14159265358979 < π ∧ π < 3.14159265358980 := sorry
example : sin (π / 6) = 1 / 2 ∧ sin (-7 * π) = 0 ∧ 0.8414 < sin 1 ∧ sin 1 < 0.8415 := sorry
example : cos (3 * π / 4) = -√2 / 2 ∧ cos 0 = 1 ∧ -0.4162 < cos 2 ∧ cos 2 < -0.4161 := sorry
example : arctan (-1) = -π / 4 ∧ 1.1071 < arctan 2 ∧ arctan 2 < 1.1072 := sorry
example : arcsin (-2) = -π / 2 ∧ arcsin (√3 / 2) = π / 3 ∧ ⌊100 * arcsin (1 / 3)⌋ = 33 := sorry
example : Gamma (-1) = 0 ∧ Gamma 5 = 24 ∧ Gamma (-1 / 2) = -2 * √π ∧ Gamma (1 / 3) > 2.67 := sorry
example : ⌊10 ^ 12 * eulerMascheroniConstant⌋ = 577215664901 := sorry
example : ((6 : ℚ) / -4).num = -3 ∧ ((1 : ℚ) / 0).num = 0 := sorry
example : ((6 : ℚ) / -4).den = 2 ∧ (0 : ℚ).den = 1 := sorry
example : Irrational √2 ∧ Irrational (π + √2) ∧ ¬ Irrational (√2 * √8) := sorry
example : Nat.nth Nat.Prime 99 = 541 ∧ Nat.nth (· < 3) 2 = 2 ∧ Nat.nth (· < 3) 3 = 0 := sorry
example : tan (π / 2) = 0 ∧ tan (π / 3) = √3 := sorry
end
example : Complex.abs (3 + 4 * Complex.I) = 5 := sorry
example : ¬Even (1 : ZMod 4) ∧ Even (1 : ZMod 5) ∧ Odd (2 : ZMod 5) ∧ ¬Odd (2 : ZMod 4) := sorry
