import Mathlib

/-! Known values: what Lean cannot compute, what draws seldom meet, and the usual notation. -/

example : Array.Mem #[1, 2] 2 ∧ 3 ∉ #[1, 2] ∧ #[1, 2].Perm #[2, 1] ∧ ¬#[1].Perm #[1, 1] := sorry
example : [1, 2][1] = 2 ∧ #[1, 2][1] = 2 ∧ #[1, 2][2]! = 0 ∧ #[1] < #[1, 0] ∧ ¬#[2] ≤ #[1, 5] := sorry
example : List.splitOnPPrepend (· == 0) [1, 0, 2] [4, 3] = [[3, 4, 1], [2]] := sorry
example : ([1, 2] : List ℕ).attach.unattach = [1, 2] := sorry
example : (some 1 : Option ℕ).attach.unattach = some 1 := sorry
example : ([5, 6] : List ℕ).mapFinIdx (fun i a _ => i + a) = [5, 7] := sorry
example : [1, 2].pmap (fun (a : ℕ) (_ : 0 < a) => a - 1) (by decide) = [0, 1] := sorry
example : (some 1).pmap (fun (a : ℕ) (_ : 0 < a) => a - 1) (by decide) = some 0 := sorry
example : Multiset.pmap (fun (a : ℕ) (_ : 0 < a) => a - 1) {1} (by decide) = {0} := sorry
example : (some 1 : Option ℕ).pbind (fun a _ => some (a + 1)) = some 2 := sorry
example : (some 1 : Option ℕ).pelim 5 (fun a _ => a + 1) = 2 := sorry
example : (some 1 : Option ℕ).pfilter (fun a _ => a == 2) = none := sorry
example : [1, 4, 6].choose (· % 2 = 0) (by decide) = 4 := sorry
example : [1, 2, 1].toFinset = {1, 2} ∧ (some 1).toFinset = {1} := sorry
example : [1, 2, 3].prev 1 (by decide) = 3 ∧ [1, 2, 3, 2].prev 2 (by decide) = 1 := sorry
example : List.Mem 2 [1, 2] ∧ 3 ∉ [1, 2] ∧ [2, 2] ⊆ [1, 2] ∧ ¬[3] ⊆ [1, 2] := sorry
example : [1, 2].Forall (0 < ·) ∧ ¬[1, 0].Forall (0 < ·) := sorry
example : [1, 2, 1].Duplicate 1 ∧ ¬[1, 2, 1].Duplicate 2 := sorry
example : [1, 2, 4].Triplewise (· + · < ·) ∧ ¬[1, 2, 4, 5].Triplewise (· + · < ·) := sorry
example : [1, 1, 2].Sorted (· ≤ ·) ∧ [1, 1, 2].SortedLE ∧ ¬[1, 1, 2].SortedLT ∧ [1, 2].SortedLT := sorry
example : [2, 1, 1].SortedGE ∧ ¬[2, 1, 1].SortedGT ∧ [2, 1].SortedGT ∧ ¬[1, 2].SortedGE := sorry
example : List.Forall₂ (· < ·) [1, 2] [2, 3] ∧ [1, 2].any (· == 3) = false := sorry
example : '7'.isDigit ∧ 'Z'.isUpper ∧ "1_0".isNat := sorry
example : [1, 2, 1].Palindrome ∧ ¬[1, 2].Palindrome := sorry
example : [1 = 2, 2 = 3].TFAE ∧ ¬[1 = 1, 2 = 3].TFAE := sorry
example : List.Shortlex (· < ·) [9] [1, 1] ∧ ¬List.Shortlex (· < ·) [2] [1] := sorry

example : (0 : Multiset ℕ) = ⊥ ∧ ({1, 2} : Multiset ℕ) = {2, 1} ∧ ({1} : Multiset ℕ) ≠ {1, 1} := sorry
example : ({1, 1} : Multiset ℕ) ⊂ {1, 2} ∧ ¬({1} : Multiset ℕ) ⊂ {1, 1} := sorry
example : ({1} : Multiset ℕ) < {1, 1} ∧ ¬({1, 1} : Multiset ℕ) ≤ {1, 2} := sorry
example : ({1, 1, 2} : Multiset ℕ) ⊔ {1, 3} = {1, 1, 2, 3} := sorry
example : ({1, 1, 2} : Multiset ℕ) ⊓ {1, 3} = {1} ∧ 2 • ({1} : Multiset ℕ) = {1, 1} := sorry
example : ({1, 4, 4} : Multiset ℕ).choose (· % 2 = 0) sorry = 4 := sorry
example : ({1, 1} : Multiset ℕ).attach.map Subtype.val = {1, 1} := sorry
example : ({{1, 2}, {3}} : Multiset (Multiset ℕ)).Sections = {{1, 3}, {2, 3}} := sorry
example : ({1, 2} : Multiset ℕ).foldl (· + ·) 4 = 7 ∧ ({1, 2} : Multiset ℕ).foldr (· + ·) 4 = 7 := sorry
example : ({1, 2} : Multiset ℕ).fold (· + ·) 4 = 7 := sorry
example : ({3, 3} : Multiset ℕ).sum = 6 ∧ ({3, 3} : Multiset ℕ).prod = 9 := sorry
example : ({1, 2} : Multiset ℕ).sup = 2 ∧ ({true, false} : Multiset Bool).inf = false := sorry
example : ({2, 1, 2} : Multiset ℕ).sort = [1, 2, 2] ∧ ({2, 1, 2} : Multiset ℕ).toFinset = {1, 2} := sorry

example : Finset.mk {1, 2} (by decide) = {2, 1} ∧ ({1, 2} : Finset ℕ).sort (· ≥ ·) = [2, 1] := sorry
example : (Finset.range 3).fold (· + ·) 1 (· * 2) = 7 ∧ (Finset.range 3).attach.card = 3 := sorry
example : (Finset.range 1).disjSum (Finset.range 1) = {.inl 0, .inr 0} := sorry
example : Finset.image₂ (· + ·) (Finset.range 2) (Finset.range 2) = Finset.range 3 := sorry
example : (Finset.range 2).Nontrivial ∧ ¬(Finset.range 1).Nontrivial := sorry
example : (Finset.range 3).max = 2 ∧ (Finset.range 0).max = ⊥ ∧ (Finset.range 3).min = 0 := sorry

example : Nat.find (p := (5 < · ^ 2)) ⟨3, by decide⟩ = 3 ∧ Nat.ofDigits 10 [1, 2] = 21 := sorry
example : Nat.fold 3 (fun i _ a => 2 * a + i) 1 = 12 ∧ ¬Nat.all 3 (fun i _ => i < 2) := sorry
example : Nat.any 3 (fun i _ => i = 2) ∧ ¬Nat.any 3 (fun i _ => i = 3) := sorry
example : Fin.append ![1, 2] ![3] 2 = 3 ∧ Fin.append ![1, 2] ![3] 1 = 2 := sorry
example : 'a' < 'b' ∧ ¬'b' ≤ 'a' ∧ "a" < "ab" ∧ ¬"b" ≤ "ab" := sorry

example : Option.Rel (· < ·) (some 1) (some 2) ∧ ¬Option.Rel (· < · : ℕ → ℕ → _) none (some 2) := sorry
example : none < some 0 ∧ some 1 ≤ some 1 ∧ ¬some 0 ≤ none ∧ 1 ∈ some 1 ∧ 1 ∉ some 2 := sorry

example : (⊥ : WithBot ℕ) < 0 ∧ (1 : WithBot ℕ) ≤ 2 ∧ ¬(0 : WithBot ℕ) ≤ ⊥ := sorry
example : (⊥ : WithBot ℕ) + 1 = ⊥ ∧ (⊥ : WithBot ℕ) * 0 = 0 ∧ (2 : WithBot ℕ) * 3 = 6 := sorry
example : (⊥ : WithBot ℕ) ⊔ 1 = 1 ∧ (⊥ : WithBot ℕ) ⊓ 1 = ⊥ ∧ (⊤ : WithBot Bool) = true := sorry
example : (⊥ : WithBot ℕ).unbotD 4 = 4 ∧ ((1 : WithBot ℕ).map (· + 1)).unbot (by decide) = 2 := sorry
example : (1 : ℕ∞) < ⊤ ∧ ¬(⊤ : ℕ∞) ≤ 5 ∧ (⊤ : ℕ∞) + 1 = ⊤ ∧ (⊤ : ℕ∞) * 0 = 0 := sorry
example : (⊤ : ℕ∞) - 1 = ⊤ ∧ (⊤ : ℕ∞) - ⊤ = 0 ∧ (1 : ℕ∞) - 2 = ⊥ := sorry
example : (⊤ : ℕ∞) ⊔ 1 = ⊤ ∧ (⊤ : ℕ∞) ⊓ 1 = 1 ∧ (⊤ : ℕ∞).toNat = 0 := sorry
example : (3 : WithTop ℕ).untop (by decide) = 3 := sorry
example : [1, 3, 2].maximum = 3 ∧ ([] : List ℕ).maximum = ⊥ ∧ ([] : List ℕ).minimum = ⊤ := sorry
example : List.maximum_of_length_pos (l := [1, 3]) (by decide) = 3 := sorry
example : List.minimum_of_length_pos (l := [1, 3]) (by decide) = 1 := sorry

def step (a b : Fin 4) : Prop := a.val + 1 = b.val ∧ b ≠ 3
def half (a : Fin 4) : Fin 4 := a / 2

example : Minimal (0 < ·) (1 : Fin 4) ∧ ¬Minimal (0 < ·) (2 : Fin 4) := sorry
example : Maximal (· < 3) (2 : Fin 4) ∧ ¬Maximal (· < 3) (1 : Fin 4) := sorry
example : MinimalFor (fun _ => True) half 1 ∧ ¬MaximalFor (fun _ => True) half 1 := sorry
example : MaximalFor (fun _ => True) half 2 ∧ ¬MinimalFor (fun _ => True) half 2 := sorry
example : SupClosed {x : Bool × Bool | x.1 ∨ x.2} ∧ ¬InfClosed {x : Bool × Bool | x.1 ∨ x.2} := sorry
example : ({1, 2} : Set (Fin 4)).OrdConnected ∧ ¬({1, 3} : Set (Fin 4)).OrdConnected := sorry
example : GaloisConnection (fun _ : Fin 4 => (0 : Fin 4)) (fun _ => 3) ∧ ¬GaloisConnection half id := sorry
example : IsChain step {0, 1} ∧ ¬IsChain step {0, 1, 2} := sorry
example : ({1, 2} : Set (Fin 4)).Nontrivial ∧ ¬({1} : Set (Fin 4)).Nontrivial := sorry
example : Relation.ReflGen step 3 3 ∧ Relation.ReflGen step 0 1 ∧ ¬Relation.ReflGen step 0 2 := sorry
example : Relation.TransGen step 0 2 ∧ Relation.ReflTransGen step 3 3 := sorry
example : ¬Relation.TransGen step 0 0 ∧ ¬Relation.ReflTransGen step 2 0 := sorry
example : Relation.SymmGen step 1 0 ∧ Relation.EqvGen step 2 0 := sorry
example : Relation.Comp step step 0 2 ∧ ¬Relation.Comp step step 0 1 := sorry
example : Relation.Join step 0 0 ∧ ¬Relation.Join step 0 1 := sorry
example : Relation.Map step half id 0 2 ∧ ¬Relation.Map step half id 1 2 := sorry
example : Relator.LiftFun step (· ≤ ·) half half ∧ ¬Relator.LiftFun step step half half := sorry
example : Relator.LeftTotal (half · = ·) ∧ ¬Relator.RightTotal (half · = ·) := sorry
example : Relator.RightUnique (half · = ·) ∧ ¬Relator.LeftUnique (half · = ·) := sorry
example : Relator.BiUnique step ∧ ¬Relator.BiTotal step := sorry
example : Equivalence (InvImage Eq half) ∧ ¬Equivalence step := sorry
example : Function.FactorsThrough half id ∧ ¬Function.FactorsThrough id half := sorry
example : Trans step step (· < ·) ∧ ¬Trans step step step := sorry
example : Function.Injective2 (Prod.mk : Bool → Bool → _) ∧ ¬Function.Injective2 and := sorry
example : IsIdempotentElem 1 ∧ ¬IsIdempotentElem 2 := sorry

example : SignType.sign (-2 : ℤ) = -1 ∧ SignType.sign 0 = 0 ∧ SignType.neg * .neg = 1 := sorry
example : (⊥ : SignType) < 0 ∧ (0 : SignType) < ⊤ ∧ ¬(1 : SignType) ≤ 0 := sorry
example : (0 : SignType) ⊔ -1 = 0 ∧ (0 : SignType) ⊓ 1 = 0 := sorry
example : (Part.mk True fun _ => 1).get trivial = 1 ∧ ¬(Part.mk False fun _ => 1).Dom := sorry
example : 2 ∈ (Part.ofOption (some 1)).map (· + 1) ∧ Part.assert False (fun _ => .some 1) = ⊥ := sorry
example : Part.none < Part.some 1 ∧ ¬Part.some 1 ≤ Part.some 2 := sorry

def oneToThree : NonemptyInterval ℕ := ⟨(1, 3), by decide⟩

example : 3 ∈ oneToThree ∧ 0 ∉ oneToThree ∧ 2 ∈ (oneToThree : Set ℕ) := sorry
example : NonemptyInterval.pure 2 < oneToThree ∧ ¬NonemptyInterval.pure 4 ≤ oneToThree := sorry
example : Setoid.ker half 0 1 ∧ ¬(Setoid.comap half ⊥).r 1 2 := sorry
example : Setoid.ker half < ⊤ ∧ Setoid.ker half ⊓ ⊥ ≤ ⊥ := sorry
example : {0, 1} ∈ (Setoid.ker half).classes ∧ Setoid.IsPartition (Setoid.ker half).classes := sorry
example : [2, 1] ∈ Language.reverse {[1, 2]} ∧ [2] ∈ Language.leftQuotient {[1, 2]} [1] := sorry
example : "ab".take 1 == "ca".drop 1 ∧ toString ("ab".take 1) = "a" := sorry
example : (Option.choice Bool).isSome ∧ Option.choice Empty = none := sorry

section
open OrderDual
example : toDual 2 < toDual 1 ∧ toDual 2 ≤ toDual 2 ∧ ¬toDual 1 ≤ toDual 2 := sorry
example : ofDual (toDual 1 ⊔ toDual 2) = 1 ∧ ofDual (toDual 1 ⊓ toDual 2) = 2 := sorry
example : (⊤ : Boolᵒᵈ) = toDual false ∧ (⊥ : Boolᵒᵈ) = toDual true := sorry
example : [2, 1, 3].argmax toDual = some 1 ∧ toLex (toDual 2, 1) < toLex (toDual 1, 0) := sorry
end
example : toLex (1, 5) ≤ toLex (2, 0) ∧ ¬toLex (1, 5) ≤ toLex (1, 4) ∧ ¬toLex (1, 5) < toLex (1, 5) := sorry
example : toLex ![1, 5] < toLex ![2, 0] ∧ ¬toLex ![1, 5] ≤ toLex ![1, 4] ∧ toLex ![1] ≤ toLex ![1] := sorry
example : (toLex ![1, 5] ⊔ toLex ![2, 0]) 1 = 0 ∧ ofLex (toLex ![1, 5] ⊓ toLex ![2, 0]) 1 = 5 := sorry
example : toLex ![1, 5] + toLex ![2, 0] = toLex ![3, 5] ∧ toLex ![0] = 0 ∧ toLex ![0] = ⊥ := sorry
example : Antitone (compl : Set Bool → Set Bool) ∧ ¬Monotone (compl : Set Bool → Set Bool) := sorry
example : ({1, 2} : Set ℕ).encard = 2 ∧ (Set.Ioi (3 : ℕ)).encard = ⊤ ∧ (∅ : Set ℝ).encard = 0 := sorry
example : ENat.card Bool = 2 ∧ ENat.card ℤ = ⊤ := sorry
example : ENat.toENNReal ⊤ = ⊤ ∧ ENat.toENNReal 3 = 3 := sorry
example : emultiplicity 2 24 = 3 ∧ emultiplicity 1 5 = ⊤ ∧ emultiplicity (2 : ℤ) 0 = ⊤ := sorry
example : (⊤ : ℕ∞) ^ 0 = 1 ∧ (⊤ : ℕ∞) ^ 2 = ⊤ ∧ (2 : ℕ∞) ^ 3 = 8 := sorry
example : @BEq.beq Nat instBEqOfDecidableEq 1 1 = true := sorry
example : @Ord.compare Nat (Ord.mk fun _ _ => .gt) 1 2 = .gt := sorry
