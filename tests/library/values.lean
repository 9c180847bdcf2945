import Mathlib

/-! Values that the lowered form must give. Junk values are among them. -/

open MeasureTheory ProbabilityTheory ENNReal NNReal
noncomputable def μ : Measure (Fin 2) := (1 / 4 : ℝ≥0∞) • Measure.dirac 0 + (3 / 4 : ℝ≥0∞) • Measure.dirac 1
noncomputable def heavy : Measure (Fin 2) := Measure.dirac 0 + (∞ : ℝ≥0∞) • Measure.dirac 1
noncomputable def flip2 : Kernel (Fin 2) (Fin 2) := Kernel.deterministic (fun i => i + 1) (by fun_prop)
noncomputable def coin : PMF (Fin 2) := PMF.uniformOfFintype (Fin 2)
noncomputable def v (i : Fin 2) : ℝ := 4 * i.val

example : (∞ : ℝ≥0∞).toReal = 0 ∧ ENNReal.ofReal (-1) = 0 ∧ Real.toNNReal (-2) = 0 := sorry
example : Real.sqrt (-4) = 0 ∧ Real.sqrt 9 = 3 ∧ Nat.sqrt 15 = 3 := sorry
example : Real.log 0 = 0 ∧ Real.exp 0 = 1 ∧ Real.sigmoid 0 = 1 / 2 := sorry
example : Int.toNat (-3) = 0 ∧ Int.natAbs (-3) = 3 ∧ Int.sign (-3) = -1 := sorry
example : Int.tdiv (-7) 2 = -3 ∧ Int.tmod (-7) 2 = -1 ∧ Int.tmod 7 0 = 7 := sorry
example : Int.fdiv 7 (-2) = -4 ∧ Int.fmod 7 (-2) = -1 ∧ Int.fdiv 7 0 = 0 := sorry
example : ⌊(-1 / 2 : ℚ)⌋ = -1 ∧ ⌈(1 / 2 : ℝ)⌉ = 1 ∧ ⌊(-1 / 2 : ℝ)⌋₊ = 0 ∧ Int.fract (-1 / 4 : ℚ) = 3 / 4 := sorry
example : Nat.choose 2 3 = 0 ∧ Nat.factorial 0 = 1 ∧ Nat.multichoose 0 0 = 1 ∧ Nat.multichoose 3 2 = 6 := sorry
example : Nat.ascFactorial 3 2 = 12 ∧ Nat.descFactorial 3 2 = 6 ∧ Nat.descFactorial 2 3 = 0 := sorry
example : (ascPochhammer ℝ 3).eval (-2) = 0 ∧ (descPochhammer ℝ 2).eval (-1) = 2 := sorry
example : 0 ∣ 0 ∧ ¬ 0 ∣ 3 ∧ Nat.lcm 0 0 = 0 ∧ Nat.lcm 4 6 = 12 ∧ Int.gcd (-4) 6 = 2 ∧ Odd (-3 : ℤ) := sorry
example : ¬ Nat.Prime 1 ∧ Nat.Prime 2 ∧ ¬ Nat.Prime 9 ∧ Nat.totient 1 = 1 ∧ Nat.totient 12 = 4 := sorry
example : Nat.divisors 0 = ∅ ∧ Nat.properDivisors 6 = {1, 2, 3} ∧ Nat.primeFactors 12 = {2, 3} := sorry
example : Nat.fib 10 = 55 ∧ (fun k : ℕ => 2 * k + 1)^[3] 0 = 7 := sorry
example : Finset.Icc 5 2 = ∅ ∧ (Finset.Ioc (-1 : ℤ) 1).card = 2 ∧ (Finset.antidiagonal 3).card = 4 := sorry
example : ((Finset.range 4).image (· % 2)).card = 2 ∧ (Finset.univ : Finset (Fin 3)).powerset.card = 8 := sorry
example : Fintype.card (Equiv.Perm (Fin 3)) = 6 ∧ Fintype.card (Bool × Unit) = 2 := sorry
example : (Equiv.swap (0 : Fin 3) 1 * Equiv.swap (1 : Fin 3) 2) 1 = 2 := sorry
example : Fin.cons 7 v 0 = 7 ∧ Fin.snoc v 7 2 = 7 ∧ Fin.rev (0 : Fin 3) = 2 := sorry
example : Fin.succAbove (1 : Fin 3) 1 = 2 ∧ Fin.succAbove (1 : Fin 3) 0 = 0 := sorry
example : (⨅ _i : Fin 0, (1 : ℝ≥0∞)) = ∞ ∧ (⨅ _i : Fin 0, (1 : ℝ)) = 0 ∧ (⨆ i, -1 - v i) = -1 := sorry
example : Monovary v v ∧ ¬ Antivary v v ∧ StrictMono v ∧ ¬ Antitone v := sorry
example : μ {1} = 3 / 4 ∧ μ[|{1}] {1} = 1 ∧ μ[|∅] = 0 ∧ heavy[|Set.univ] = 0 := sorry
example : heavy.real Set.univ = 0 ∧ ∫ _x, (1 : ℝ) ∂heavy = 0 ∧ ∫ x, 4 - v x ∂heavy = 4 := sorry
example : SFinite heavy ∧ ¬ SigmaFinite heavy ∧ IsProbabilityMeasure μ := sorry
example : ∫ x, v x ∂μ = 3 ∧ variance v μ = 3 ∧ ∫⁻ _x, 0 ∂heavy = 0 := sorry
example : (flip2 ∘ₘ μ) {0} = 3 / 4 ∧ (μ ⊗ₘ flip2) {(0, 1)} = 1 / 4 ∧ (μ ⊗ₘ flip2).fst = μ := sorry
example : (flip2†μ) 0 = Measure.dirac 1 ∧ flip2 ∘ₖ flip2 = Kernel.id := sorry
example : IndepSet {z | z.1 = 0} {z | z.2 = 0} (μ.prod μ) ∧ ¬ IndepSet {0} {0} μ := sorry
example : IndepFun Prod.fst Prod.snd (μ.prod μ) ∧ ¬ IndepFun v v μ := sorry
example : (∀ᵐ x ∂Measure.dirac (0 : Fin 2), x = 0) ∧ Measure.dirac 0 ≪ μ ∧ ¬ μ ≪ Measure.dirac 0 := sorry
example : coin.map (fun _ => (0 : Fin 2)) = PMF.pure 0 ∧ coin.toOuterMeasure {1} = 1 / 2 := sorry
example : coin.filter {1} (by simp) = PMF.pure 1 ∧ PMF.bernoulli (1 / 4) (by norm_num) true = 1 / 4 := sorry
example : ‖(1 : ℤ) / 2‖ = 0 ∧ ‖(-1 : ℚ) / 2‖ = 1 / 2 ∧ dist (1 / 2 : ℕ) 2 = 2 ∧ ‖(-2 : ℝ)‖ₑ = 2 := sorry
example : ⌈(1 / 2 : ℝ≥0)⌉₊ = 1 ∧ ⌈(-3 / 2 : ℚ)⌉₊ = 0 := sorry
example : round (-1 / 2 : ℚ) = 0 ∧ round (5 / 2 : ℝ) = 3 ∧ (-2 : ℤ)⁺ = 0 ∧ (-2 : ℝ)⁻ = 2 := sorry
example : Real.binEntropy 0 = 0 ∧ Real.HolderConjugate 3 (3 / 2) ∧ ¬ Real.HolderConjugate (1 / 2) (-1) := sorry
example : Nat.log 10 999 = 2 ∧ Nat.log 10 1000 = 3 ∧ Nat.log 1 5 = 0 ∧ Nat.log2 0 = 0 := sorry
example : Nat.clog 2 8 = 3 ∧ Nat.clog 2 9 = 4 ∧ Nat.clog 2 1 = 0 ∧ Nat.clog 0 5 = 0 := sorry
example : padicValNat 4 32 = 2 ∧ padicValNat 2 0 = 0 ∧ padicValNat 1 5 = 0 ∧ padicValNat 0 5 = 0 := sorry
example : Nat.factorization 32 4 = 0 ∧ Nat.factorization 24 2 = 3 ∧ Nat.primeCounting 11 = 5 := sorry
example : gcd (-4 : ℤ) 6 = 2 ∧ lcm 4 6 = 12 ∧ 2 ∈ Set.uIcc (3 : ℝ) 1 ∧ 2 ∉ unitInterval := sorry
example : (1 : ℕ+) - (1 + 1) = 1 ∧ ((1 : ℕ+) - (1 : ℕ+) : ℕ) = 0 ∧ ((1 + 1 : ℕ+) ^ 3).val = 8 := sorry
example : Transitive (fun a b : Fin 3 => a < b) ∧ ¬ Reflexive (fun a b : Fin 3 => a < b) := sorry
example : Nat.minFac 0 = 2 ∧ Nat.minFac 1 = 1 ∧ Nat.minFac 35 = 5 ∧ (Nat.divisorsAntidiagonal 6).card = 4 := sorry
example : Prime (-3 : ℤ) ∧ ¬ Prime (1 : ℕ) ∧ IsCoprime (-1 : ℤ) 0 ∧ ¬ IsCoprime (4 : ℤ) 6 := sorry
example : Squarefree (1 : ℕ) ∧ Squarefree (-6 : ℤ) ∧ ¬ Squarefree (0 : ℕ) ∧ ¬ Squarefree (18 : ℕ) := sorry
example : catalan 4 = 14 ∧ harmonic 3 = 11 / 6 ∧ Nat.doubleFactorial 5 = 15 ∧ Nat.count Even 5 = 3 := sorry
example : numDerangements 0 = 1 ∧ numDerangements 4 = 9 ∧ (derangements (Fin 3)).ncard = 2 := sorry
example : Nat.stirlingFirst 4 2 = 11 ∧ Nat.stirlingSecond 4 2 = 7 ∧ Nat.stirlingSecond 0 0 = 1 := sorry
example : {k : ℕ | k < 5 ∧ k ≠ 2}.ncard = 4 ∧ Nat.card {k : ℕ // k ≤ 3} = 4 ∧ Nat.card (Fin 2 × Bool) = 4 := sorry
example : sSup ({1, 3} : Set ℝ) = 3 ∧ sSup (∅ : Set ℝ) = 0 ∧ sInf (Set.range v) = 0 := sorry
example : sInf (∅ : Set ℝ≥0∞) = ∞ ∧ sInf (∅ : Set ℕ) = 0 ∧ (⨅ _i : Fin 0, (1 : ℕ)) = 0 := sorry
example : (∅ : Finset ℕ).inf (fun _ => (1 : ℝ≥0∞)) = ∞ ∧ (Finset.uIcc 3 1).card = 3 := sorry
example : Finset.univ.expect v = 2 ∧ (∅ : Finset (Fin 2)).expect v = 0 ∧ Finset.univ.centerMass v v = 4 := sorry
example : dotProduct v v = 16 ∧ ![1 / 4, 3 / 4] ∈ stdSimplex ℝ (Fin 2) ∧ HasSum v 4 := sorry
example : ({0} : Finset (Fin 3)).dens = 1 / 3 ∧ (Finset.range 3).diag.card = 3 := sorry
example : Fintype.card (Fin 2 ↪ Fin 3) = 6 ∧ (Finset.range 2).map ⟨(· + 5), sorry⟩ = {5, 6} := sorry
example : (Equiv.swap (0 : Fin 3) 1 ^ 2) 0 = 0 ∧ (Equiv.swap (0 : Fin 3) 1 ^ 3).support = {0, 1} := sorry
example : (2 : Fin 5) ^ 3 = 3 ∧ ∑ i : Fin 4, i = 2 ∧ Finset.univ.sup (fun i : Fin 3 => i) = 2 := sorry
example : (Fin.castLE sorry (1 : Fin 2) : Fin 4) = 1 ∧ Fin.natAdd 2 (1 : Fin 2) = 3 := sorry
example : Set.BijOn v {1} {4} ∧ ¬ Set.SurjOn v {1} {0} ∧ Set.mulIndicator {0} v 1 = 1 := sorry
example : IsCompl ({0} : Set (Fin 2)) {1} ∧ IsMin (0 : Fin 2) ∧ ¬ IsLowerSet ({1} : Set (Fin 2)) := sorry
example : μ.comap (fun _ : Fin 2 => 1) = 0 ∧ μ.comap (fun _ : Unit => 1) Set.univ = 3 / 4 := sorry
example : Measure.dirac 0 ⟂ₘ μ.restrict {1} ∧ MemLp v ∞ heavy ∧ ¬ MemLp v 2 heavy := sorry
example : evariance v heavy = ∞ ∧ variance v heavy = 0 ∧ moment v 2 μ = 12 ∧ centralMoment v 3 μ = -6 := sorry
example : IdentDistrib v (fun i => v (i + 1)) μ (flip2 ∘ₘ μ) ∧ ¬ IdentDistrib v v μ (flip2 ∘ₘ μ) := sorry
example : iIndepFun ![Prod.fst, Prod.snd] (μ.prod μ) ∧ ¬ iIndepSet (fun _ : Fin 0 => ∅) heavy := sorry
example : ¬ iIndepSet ![{z | z.1 = 0}, {z | z.2 = 0}, {z | z.1 = z.2}] (coin.toMeasure.prod coin.toMeasure) := sorry
example : (flip2 ∥ₖ flip2) ∘ₖ Kernel.copy (Fin 2) = flip2 ×ₖ flip2 ∧ flip2 ≤ flip2 + flip2 := sorry
example : Kernel.swap (Fin 2) Bool (0, true) {(true, 0)} = 1 ∧ (Kernel.discard (Fin 2) ∘ₘ μ) {()} = 1 := sorry
example : Kernel.boolKernel μ heavy false = μ ∧ Kernel.prodMkLeft Bool flip2 (true, 0) {1} = 1 := sorry
example : PMF.binomial (1 / 4) sorry 2 1 = 3 / 8 ∧ PMF.binomial 0 sorry 2 0 = 1 := sorry
example : ((Finset.range 4).powersetCard 2).card = 6 ∧ (Finset.range 3).offDiag.card = 6 := sorry
example : (Finset.range 3).biUnion (fun k => {2 * k}) = {0, 2, 4} ∧ (Finset.range 3).erase 1 = {0, 2} := sorry
example : (Fintype.piFinset fun _ : Fin 2 => (Finset.Ioi 0 : Finset (Fin 3))).card = 4 := sorry
example : Finset.univ.sup' sorry (fun i => -1 - v i) = -1 ∧ Finset.min' {3, (-2 : ℤ)} sorry = -2 := sorry
example : IsMaxOn v Set.univ 1 ∧ IsMinOn v {1} 0 ∧ ¬ IsMaxOn v {1} 0 ∧ AntivaryOn v v {1} := sorry
example : IsLUB (∅ : Set (Fin 2)) 0 ∧ ¬ IsGreatest (∅ : Set (Fin 2)) 0 ∧ IsUpperSet ({1} : Set (Fin 2)) := sorry
example : IsAntichain (· ≤ ·) ({(0, 1), (1, 0)} : Set (Fin 2 × Fin 2)) ∧ Set.piecewise {0} v 1 1 = 1 := sorry
example : Function.RightInverse (fun _ : Unit => (0 : Fin 2)) (fun _ => ()) ∧ Function.const Bool 3 true = 3 := sorry
example : Fin.tail ![1, 2, 3] = ![2, 3] ∧ Fin.init ![1, 2, 3] = ![1, 2] ∧ Fin.castAdd 2 (1 : Fin 2) = 1 := sorry
example : Nat.ModEq 3 1 4 ∧ ¬ Int.ModEq 0 1 4 ∧ Nat.dist 2 5 = 3 ∧ IsUnit (2 : ℚ) ∧ ¬ IsUnit (∞ : ℝ≥0∞) := sorry
example : Function.comp (· + 1) (· * 2) (3 : ℕ) = 7 ∧ Prod.fst (Prod.mk 1 2) = 1 ∧ Prod.snd (1, 2) = 2 := sorry
example : Function.update ![1, 2] 0 5 = ![5, 2] ∧ Prod.map (· + 1) (· * 2) ((1, 2) : ℕ × ℕ) = (2, 4) := sorry
example : flip (fun a b : ℕ => a - b) 1 3 = 2 ∧ Function.swap (fun a b : ℕ => a - b) 3 1 = 0 := sorry
example : Function.curry (fun p : ℕ × ℕ => p.1) 1 2 = 1 ∧ Function.uncurry (fun a b : ℕ => a - b) (3, 1) = 2 := sorry
example : Function.onFun (fun a b : ℕ => a - b) (fun n : ℕ => n * n) 3 2 = 5 := sorry
example : Function.Involutive (fun i : Fin 3 => -i) ∧ ¬ Function.Involutive (fun i : Fin 3 => i + 1) := sorry
example : Function.IsFixedPt (fun n : ℕ => n * n) 1 ∧ Function.fixedPoints (fun i : Fin 3 => -i) = {0} := sorry
example : Pairwise (fun i j : Fin 2 => i + j = 1) ∧ Symmetric (fun i j : Fin 2 => i ≠ j) ∧ ¬ Symmetric (fun i j : Fin 2 => i < j) := sorry
example : Equiv.toFun (Equiv.swap (0 : Fin 3) 1) 0 = 1 ∧ Equiv.invFun (Equiv.swap (0 : Fin 3) 1) 2 = 2 ∧ (Equiv.swap (0 : Fin 3) 1).toEmbedding 1 = 0 := sorry
example : Nat.succ Nat.zero = 1 ∧ Nat.pred 0 = 0 ∧ Int.negSucc 2 = -3 ∧ Nat.add 1 2 = 3 ∧ Nat.sub 1 2 = 0 ∧ Nat.mul 2 3 = 6 := sorry
example : Nat.div 7 0 = 0 ∧ Nat.mod 7 0 = 7 ∧ Nat.max 1 2 = 2 ∧ Nat.min 1 2 = 1 ∧ Nat.pow 0 0 = 1 := sorry
example : Int.ediv (-7) 2 = -4 ∧ Int.emod (-7) (-2) = 1 ∧ Inv.inv (0 : ℚ) = 0 ∧ Neg.neg (2 : ℤ) = -2 := sorry
example : NNReal.toReal (NNReal.sqrt 4) = 2 ∧ NNReal.val (NNReal.mk 2 (by norm_num)) = 2 ∧ ENNReal.ofNNReal 2 = 2 := sorry
example : Real.rpow 0 0 = 1 ∧ Real.rpow 4 (1 / 2) = 2 ∧ Real.logb 1 5 = 0 ∧ Real.logb 2 0 = 0 := sorry
example : Real.negMulLog 0 = 0 ∧ Real.negMulLog 1 = 0 ∧ InformationTheory.klFun 0 = 1 ∧ InformationTheory.klFun 1 = 0 := sorry
example : IsSquare (0 : ℤ) ∧ IsSquare (49 : ℕ) ∧ ¬ IsSquare (-4 : ℤ) ∧ Nat.multinomial {0, 1} ![2, 2] = 6 := sorry
example : Xor True False ∧ ¬ Xor True True ∧ Bool.xor true true = false ∧ xor true false = true := sorry
example : Bool.toNat true = 1 ∧ _root_.cond false 1 2 = 2 ∧ Char.ofNat 97 = 'a' ∧ Char.ofNat 55296 = Char.ofNat 0 := sorry
example : List.cons 1 List.nil = [1] ∧ Option.some 1 ≠ Option.none := sorry
example : Ord.compare 1 2 = Ordering.lt ∧ Ord.compare 2 2 = Ordering.eq ∧ Ord.compare 3 2 = Ordering.gt := sorry
example : Set.preimage (fun i : Fin 3 => i + 1) {0} = {2} ∧ Function.support ![0, 2, 0] = {1} := sorry
example : symmDiff ({0, 1} : Set (Fin 3)) {1, 2} = {0, 2} ∧ Set.powerset ({0} : Set (Fin 2)) = {∅, {0}} := sorry
example : Set.sUnion ({{0}, {1}} : Set (Set (Fin 3))) = {0, 1} ∧ Set.sInter (∅ : Set (Set (Fin 2))) = Set.univ := sorry
example : Set.EqOn ![1, 2] ![1, 3] {0} ∧ ![0, 1] ∈ Set.pi {0} (fun _ : Fin 2 => ({0} : Set ℕ)) ∧ (0, 1) ∉ Set.diagonal (Fin 2) := sorry
example : Set.Ico (0 : Fin 3) 2 = {0, 1} ∧ Set.PairwiseDisjoint Set.univ (fun i : Fin 2 => ({i} : Set (Fin 2))) := sorry
example : ({0} : Finset (Fin 3))ᶜ = {1, 2} ∧ ({0} ∪ {1} : Finset ℕ) = {0, 1} ∧ ({0, 1} \ {1, 2} : Finset ℕ) = {0} ∧ ({0} : Finset ℕ) ⊂ {0, 1} := sorry
example : Finset.cons 1 {2} (by decide) = {1, 2} ∧ Finset.disjUnion {1} {2} (by decide) = {1, 2} ∧ Finset.max' {1, 4} (by decide) = 4 := sorry
example : Finset.Ico 3 1 = ∅ ∧ Finset.Ioo 1 4 = {2, 3} ∧ Finset.Iio 2 = {0, 1} ∧ Finset.Iic 1 = {0, 1} ∧ Finset.Ici (1 : Fin 3) = {1, 2} := sorry
example : MonotoneOn ![1, 2, 0] {0, 1} ∧ AntitoneOn ![1, 2, 2] {1, 2} ∧ ¬ StrictMonoOn ![1, 2, 2] {1, 2} := sorry
example : StrictAnti ![3, 2, 1] ∧ StrictAntiOn ![1, 2, 0] {1, 2} ∧ MonovaryOn ![1, 2, 0] ![1, 2, 3] {0, 1} := sorry
example : BddAbove (∅ : Set (Fin 1)) ∧ ¬ BddBelow (∅ : Set (Fin 0)) ∧ IsMax (2 : Fin 3) ∧ ¬ IsMax (1 : Fin 3) := sorry
example : (Fin.cast (by rfl) (1 : Fin 2) : Fin 2) = 1 ∧ (Fin.castLT (1 : Fin 3) (by decide) : Fin 2) = 1 := sorry
example : Fin.last 2 = 2 ∧ (Fin.pred (2 : Fin 3) (by decide) : Fin 2) = 1 := sorry
example : MeasurableSet ({0} : Set (Fin 2)) ∧ NullMeasurableSet {0} μ ∧ StronglyMeasurable v ∧ AEMeasurable v μ ∧ AEStronglyMeasurable v μ := sorry
example : Measure.count (Set.univ : Set (Fin 3)) = 3 ∧ uniformOn ({0, 1} : Set (Fin 3)) {1, 2} = 1 / 2 ∧ uniformOn (∅ : Set (Fin 2)) = 0 := sorry
example : Measure.map (fun i => i + 1) μ {0} = 3 / 4 ∧ (μ ⊗ₘ flip2).snd {0} = 3 / 4 ∧ μ.withDensity ![4, 0] = Measure.dirac 0 := sorry
example : IntegrableOn v {0} heavy ∧ ¬ IntegrableOn v {1} heavy ∧ Measure.sum ![μ, μ] {0} = 1 / 2 ∧ Measure.pi ![μ, μ] {![0, 1]} = 3 / 16 := sorry
example : AEDisjoint (Measure.dirac (0 : Fin 2)) {0, 1} {1} ∧ ¬ AEDisjoint μ {0, 1} {1} ∧ IsZeroOrProbabilityMeasure (0 : Measure (Fin 2)) := sorry
example : MeasurePreserving (fun i => i) μ μ ∧ ¬ MeasurePreserving (fun i => i + 1) μ μ := sorry
example : IsMarkovKernel flip2 ∧ ¬ IsMarkovKernel (Kernel.const (Fin 1) heavy) ∧ IsSFiniteKernel flip2 ∧ IsZeroOrMarkovKernel (0 : Kernel (Fin 1) (Fin 1)) := sorry
example : Kernel.ofFunOfCountable ![μ, 0] 0 = μ ∧ Kernel.mk ![μ, 0] .of_discrete 1 = 0 ∧ Kernel.sum ![flip2, flip2] 0 {1} = 2 := sorry
example : Kernel.map flip2 (fun i => i + 1) 0 {0} = 1 ∧ Kernel.comap flip2 (fun _ : Fin 1 => 1) (by fun_prop) 0 {0} = 1 := sorry
example : Kernel.fst (Kernel.compProd flip2 (Kernel.prodMkRight (Fin 2) (Kernel.const (Fin 2) μ))) 0 {1} = 1 := sorry
example : Kernel.snd (Kernel.swapRight (Kernel.const (Fin 1) (μ ⊗ₘ flip2))) 0 = μ := sorry
example : Kernel.sectR (Kernel.swapLeft (Kernel.prodMkRight (Fin 1) flip2)) 0 1 {0} = 1 := sorry
example : (PMF.ofFintype ![1, 0] (by simp)).support = {0} ∧ (coin.bind fun _ => PMF.pure (1 : Fin 2)) 1 = 1 := sorry
example : PMF.ofFinset ![1, 0] {0} (by simp) (by simp) 0 = 1 ∧ PMF.uniformOfFinset ({0, 2} : Finset (Fin 3)) (by simp) 2 = 1 / 2 := sorry
example : (Measure.dirac (0 : Fin 2)).toPMF 0 = 1 ∧ (Measure.dirac ((0, 1) : Fin 2 × Fin 2)).condKernel 0 {1} = 1 := sorry
example : covariance v v μ = 3 ∧ mgf v μ 0 = 1 ∧ cgf v μ 0 = 0 := sorry
example : Finite (Fin 2) ∧ ¬ Infinite (Fin 2) ∧ Countable (Fin 2) ∧ Subsingleton (Fin 1) ∧ ¬ Subsingleton (Fin 2) := sorry
example : NeZero (2 : ℕ) ∧ ¬ NeZero (0 : ℕ) ∧ MeasurableSingletonClass (Fin 2) ∧ DiscreteMeasurableSpace (Fin 2) := sorry
example : NNReal.IsConjExponent 2 2 ∧ ¬ NNReal.IsConjExponent 1 0 ∧ PMF.mk ![1, 0] (by simp) 0 = 1 := sorry
