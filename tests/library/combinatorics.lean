import Mathlib
open Pointwise

/-! Known values of the constants in the prelude's Combinatorics.lean and Functions.lean. -/

example : finRotate 3 2 = 0 ∧ finRotate 3 0 = 1 ∧ (finRotate 3).symm 0 = 2 ∧ finRotate 1 = 1 := sorry
example : (Equiv.Perm.finPairsLT 3).card = 3 ∧ ∀ p ∈ Equiv.Perm.finPairsLT 3, p.2 < p.1 := sorry
example : (permsOfFinset ({0, 2} : Finset (Fin 3))).card = 2 := sorry
example : (Equiv.swap (0 : Fin 4) 1).Disjoint (Equiv.swap 2 3) ∧ ¬(finRotate 2).Disjoint (finRotate 2) := sorry
example : (finRotate 2).IsSwap ∧ ¬(finRotate 3).IsSwap ∧ ¬(1 : Equiv.Perm (Fin 2)).IsSwap := sorry
example : (finRotate 3).SameCycle 1 0 ∧ ¬(Equiv.swap (0 : Fin 3) 1).SameCycle 0 2 := sorry
example : (finRotate 3).IsCycle ∧ ¬(finRotate 1).IsCycle ∧ (finRotate 3).IsThreeCycle := sorry
example : (finRotate 4 ^ 2).cycleType = {2, 2} ∧ (1 : Equiv.Perm (Fin 2)).cycleType = 0 := sorry
example : (⟨{2, 1}, by simp, by simp⟩ : Nat.Partition 3).parts.card = 2 := sorry
example : Finset.SupIndep ({{0}, {1}} : Finset (Finset (Fin 2))) id := sorry
example : ¬Finset.SupIndep ({{0}, {0, 1}} : Finset (Finset (Fin 2))) id := sorry
example : ∀ P : Finpartition (Finset.univ : Finset (Fin 2)), P.parts.card = 1 ∨ P.parts.card = 2 := sorry
example : (Fintype.elems : Finset (Fin 3)).card = 3 ∧ hammingDist ![1, 2, 3] ![1, 0, 0] = 2 := sorry
example : (0, 1) ∈ Set.offDiag {0, 1} ∧ (1, 1) ∉ Set.offDiag {0, 1} := sorry
example : ({1, 2} : Set ℕ).Countable ∧ ¬Uncountable (Fin 2) := sorry
example : ({1, 2} + {10, 11} : Finset ℕ) = {11, 12, 13} ∧ ({1, 3} - {2} : Finset ℕ) = {0, 1} := sorry
example : ({1, 2} * {3} : Finset ℕ) = {3, 6} ∧ ({3} / {0, 2} : Finset ℕ) = {0, 1} := sorry
example : (-{1} : Finset ℤ) = {-1} ∧ ({0, 2} : Finset ℚ)⁻¹ = {0, 1 / 2} ∧ ({1} + ∅ : Finset ℕ) = ∅ := sorry
example : 12 ∈ ({1, 2} + {10} : Set ℕ) ∧ 0 ∈ ({1} - {2} : Set ℕ) ∧ 5 ∉ ({2} * {3} : Set ℕ) := sorry
example : 1 ∈ ({3} / {2} : Set ℕ) ∧ -1 ∈ (-{1} : Set ℤ) ∧ 2 ∈ ({1 / 2} : Set ℚ)⁻¹ := sorry
example : Function.Periodic (fun i : Fin 4 => i.val % 2) 2 ∧ ¬Function.Periodic (fun i : Fin 4 => i) 2 := sorry
example : Function.Antiperiodic (![1, -1] : Fin 2 → ℤ) 1 ∧ ¬Function.Antiperiodic (![1, 1] : Fin 2 → ℤ) 1 := sorry
example : Function.IsPeriodicPt (finRotate 3) 0 1 ∧ ¬Function.IsPeriodicPt (finRotate 3) 2 1 := sorry
example : 1 ∈ Function.periodicPts (finRotate 3) ∧ Function.minimalPeriod (finRotate 3) 1 = 3 := sorry
example : Function.invFun (finRotate 3) 0 = 2 := sorry
example : Function.HasLeftInverse (![0] : Fin 1 → Fin 2) ∧ ¬Function.HasRightInverse (![0] : Fin 1 → Fin 2) := sorry
example : Set.RightInvOn (· - 1) (· + 1) ({1} : Set ℕ) ∧ ¬Set.InvOn (· - 1) (· + 1) ({0} : Set ℕ) {0} := sorry
example : (1, 2) ∈ Set.graphOn (· + 1) ({1} : Set ℕ) ∧ (2, 3) ∉ Set.graphOn (· + 1) ({1} : Set ℕ) := sorry
example : Set.restrict ({1} : Set ℕ) (· + 1) ⟨1, by simp⟩ = 2 := sorry
example : fwdDiff (2 : ℤ) (fun n : ℤ => n * n) 3 = 16 := sorry
example : ∑ᶠ i : Fin 3, i.val = 3 ∧ ∏ᶠ i ∈ ({2} : Set (Fin 3)), i.val = 2 := sorry
example : (Nat.rec 1 (fun n product => (n + 1) * product) 4 : ℕ) = 24 := sorry
example : Real.sign (-3) = -1 ∧ Real.sign 0 = 0 ∧ Real.sign 2 = 1 ∧ discrim (1 : ℤ) 2 3 = -8 := sorry
example : ({4, 6} : Multiset ℕ).gcd = 2 ∧ ({-4, 6} : Multiset ℤ).lcm = 12 ∧ ({-4} : Multiset ℤ).gcd = 4 := sorry
example : (∅ : Finset ℕ).gcd id = 0 ∧ (∅ : Finset ℕ).lcm id = 1 ∧ (Finset.Icc 1 6).lcm id = 60 := sorry
example : (7 : ℕ) ⌈/⌉ (2 : ℕ) = 4 ∧ (7 : ℕ) ⌈/⌉ (0 : ℕ) = 0 ∧ ordProj[2] 12 = 4 ∧ ordCompl[2] 12 = 3 := sorry
example : Nat.isPowerOfTwo 1 ∧ Nat.isPowerOfTwo 8 ∧ ¬Nat.isPowerOfTwo 0 ∧ ¬Nat.isPowerOfTwo 6 := sorry
example : Nat.Pseudoperfect 12 ∧ ¬Nat.Pseudoperfect 0 ∧ Nat.Weird 70 ∧ ¬Nat.Weird 12 := sorry
example : Nat.ProbablePrime 7 2 ∧ Nat.FermatPsp 341 2 ∧ ¬Nat.FermatPsp 7 2 := sorry
example : (∅ : Finset ℕ).max.getD 7 = 7 ∧ ({2, 3} : Finset ℕ).min.getD 7 = 2 := sorry
example : (1 : ℝ) ∉ Metric.ball (0 : ℝ) 1 ∧ (1 : ℝ) ∈ Metric.closedBall (0 : ℝ) 1 := sorry
example : (0, 2) ∈ Metric.sphere ((1, 0) : ℝ × ℝ) 2 ∧ (0 : ℝ) ∉ Metric.closedBall (0 : ℝ) (-1) := sorry
example : Fintype.bijInv (show Function.Bijective (fun i : Fin 3 => i + 1) by decide) 0 = 2 := sorry
example : (Equiv.ofBijective (fun i : Fin 3 => i + 1) (by decide)).symm 0 = 2 ∧ Fin.revPerm (0 : Fin 3) = 2 := sorry
example : ∀ s : Sym (Fin 2) 3, s.val.card = 3 := sorry
example : (⟨[2, 1], by simp, by simp⟩ : Composition 3).length = 2 := sorry
example : (Finset.Nat.antidiagonalTuple 3 2).card = 6 ∧ (Finset.ssubsets {1, 2}).card = 3 ∧ Nat.bell 4 = 15 ∧ Nat.bell 0 = 1 := sorry
example : Set.Intersecting ({{0}, {0, 1}} : Set (Finset (Fin 2))) ∧ ¬Set.Intersecting ({∅} : Set (Finset (Fin 2))) := sorry
example : Set.Sized 1 ({{0}, {1}} : Set (Finset (Fin 2))) ∧ Finset.vcDim ({{0}, {1}} : Finset (Finset (Fin 2))) = 1 := sorry
example : ThreeAPFree ({1, 2, 4} : Set ℕ) ∧ ¬ThreeAPFree ({1, 2, 3} : Set ℕ) ∧ rothNumberNat 4 = 3 := sorry
example : Nat.card (Fin 2 ↪o Fin 4) = 6 ∧ ({7, 3, 5} : Finset ℕ).orderEmbOfFin (k := 3) rfl 1 = 5 := sorry
example : Function.Even (fun x : ZMod 3 => x ^ 2) ∧ ¬Function.Odd (fun x : ZMod 3 => x ^ 2) := sorry
example : Function.extend (fun i : Fin 2 => i.val + 1) ![7, 8] id 2 = 8 ∧ Function.extend (fun i : Fin 2 => i.val + 1) ![7, 8] id 3 = 3 := sorry
example : Function.mulSupport ![1, 0, 2] = {1, 2} ∧ 2 ∈ Set.uIoo 3 1 ∧ 1 ∉ Set.uIoo 3 1 := sorry
example (h : {n : ℕ | n < 3}.Finite) : h.toFinset = {0, 1, 2} := sorry
example : taylorCoeffWithin (fun x : ℝ => x ^ 3) 2 Set.univ 1 = 3 ∧ taylorWithinEval Real.exp 2 Set.univ 0 1 = 5 / 2 := sorry
example : signHom (-2 : ℤ) = -1 ∧ (2 : Fin 4) ⋖ 3 ∧ ¬(1 : Fin 4) ⋖ 3 := sorry
example : (((Stream'.iterate (· * 2) 1).tail.drop 1).map (· + 1)).take 2 = [5, 9] ∧ (Stream'.iterate (· * 2) 1).head = 1 := sorry
example : (Stream'.iterate (· * 2) 1).Any (· = 8) ∧ ¬(Stream'.iterate (· * 2) 1).All (· < 8) := sorry
example : (⨆ i : Fin 2, ![1, ⊤] i : ℕ∞) = ⊤ ∧ (⨅ i : Fin 2, ![1, ⊤] i : ℕ∞) = 1 ∧ (⨆ i : Fin 3, (i.val : ℕ∞)) = 2 := sorry
example : sSup (∅ : Set ℕ∞) = 0 ∧ sInf (∅ : Set ℕ∞) = ⊤ := sorry
example : WellFounded (· < · : Fin 3 → Fin 3 → Prop) ∧ ¬WellFounded (· ≤ · : Fin 3 → Fin 3 → Prop) := sorry
example : Acc (fun a b : Fin 2 => b = 1) 0 ∧ ¬Acc (fun a b : Fin 2 => b = 1) 1 := sorry
example : ∀ a : Fin 2, a ∉ Interval.coeHom (⊥ : Interval (Fin 2)) ∧ ∃ s : Interval (Fin 2), a ∈ s := sorry
example : (({1, 2} : Finset ℕ).toList.map (· * 2)).sum = 6 ∧ ({1, 2} : Multiset ℕ).toList.permutations.toFinset = {[1, 2], [2, 1]} := sorry
