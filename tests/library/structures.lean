import Mathlib

/-! Values of groups, rings and their maps. Junk values are among them. -/

open Equiv (Perm swap)

abbrev S3 := Perm (Fin 3)
abbrev C (n : ℕ) := Multiplicative (ZMod n)
def t : S3 := swap 0 1
def c : S3 := swap 0 1 * swap 1 2

-- Orders of elements.
example : orderOf t = 2 ∧ orderOf c = 3 ∧ orderOf (2 : ZMod 4) = 0 ∧ orderOf (-1 : ℤ) = 2 := sorry
example : addOrderOf (4 : ZMod 6) = 3 ∧ IsOfFinAddOrder (1 : ZMod 2) ∧ ¬IsOfFinOrder (0 : ℕ) := sorry
example : Monoid.exponent S3 = 6 ∧ Monoid.exponent (ZMod 2) = 0 ∧ Monoid.IsTorsion S3 := sorry
example : ¬Commute t c ∧ AddCommute (1 : ℤ) 2 ∧ SemiconjBy t c c⁻¹ ∧ ¬IsMulCommutative S3 := sorry
example : IsConj c c⁻¹ ∧ ¬IsConj (0 : ZMod 2) 1 ∧ (conjugatesOf t).ncard = 3 := sorry
example : Set.center S3 = {1} ∧ Set.centralizer {t} = {1, t} := sorry
example : c ^ (-1 : ℤ) = c * c ∧ c / c = 1 ∧ (-1 : ℤˣ) ^ (-3 : ℤ) = -1 := sorry

-- Lattices.
example : Nat.card (Subgroup S3) = 6 ∧ Nat.card (Subgroup (DihedralGroup 4)) = 10 := sorry
example : Nat.card (Submonoid (ZMod 3)) = 4 ∧ Nat.card (AddSubgroup (ZMod 2 × ZMod 2)) = 5 := sorry
example : Nat.card (Ideal (ZMod 12)) = 6 ∧ Nat.card (Subring (ZMod 2 × ZMod 2)) = 2 := sorry
example : Nat.card (Ideal (Matrix (Fin 2) (Fin 2) (ZMod 2))) = 5 := sorry
example : let H := Subgroup.closure {t}; let K := Subgroup.zpowers c
    H ⊔ K = ⊤ ∧ H ⊓ K = ⊥ ∧ H < ⊤ ∧ ¬H ≤ K ∧ t ∈ H ∧ (H : Set S3) = {1, t} ∧ sSup {H, K} = ⊤ ∧
    sInf {H, K} = ⊥ ∧ ⨆ i, ![H, K] i = ⊤ ∧ ⨅ i, ![H, K] i = ⊥ := sorry
example : let H := AddSubgroup.closure {(3 : ZMod 6)}; let K := AddSubgroup.zmultiples (2 : ZMod 6)
    H ⊔ K = ⊤ ∧ H ⊓ K = ⊥ ∧ H < ⊤ ∧ ¬H ≤ K ∧ 4 ∈ K ∧ (H : Set (ZMod 6)) = {0, 3} ∧ sSup {H, K} = ⊤ ∧
    sInf {H, K} = ⊥ ∧ ⨆ i, ![H, K] i = ⊤ ∧ ⨅ i, ![H, K] i = ⊥ ∧ H.index = 3 ∧ H.Normal := sorry
example : let H := Submonoid.closure {(0 : ZMod 3)}; let K := Submonoid.powers (2 : ZMod 3)
    H ⊔ K = ⊤ ∧ H ⊓ K = ⊥ ∧ H < ⊤ ∧ ¬H ≤ K ∧ 1 ∈ H ∧ (H : Set (ZMod 3)) = {0, 1} ∧ sSup {H, K} = ⊤ ∧
    sInf {H, K} = ⊥ ∧ ⨆ i, ![H, K] i = ⊤ ∧ ⨅ i, ![H, K] i = ⊥ := sorry
example : let H := Ideal.span {(3 : ZMod 6)}; let K := Ideal.span {(2 : ZMod 6)}
    H ⊔ K = ⊤ ∧ H ⊓ K = ⊥ ∧ H < ⊤ ∧ ¬H ≤ K ∧ 4 ∈ K ∧ (H : Set (ZMod 6)) = {0, 3} ∧ sSup {H, K} = ⊤ ∧
    sInf {H, K} = ⊥ ∧ ⨆ i, ![H, K] i = ⊤ ∧ ⨅ i, ![H, K] i = ⊥ ∧ H + K = 1 ∧ H * K = 0 := sorry
example : let H : Subring (ZMod 2 × ZMod 2) := ⊥; let K := Subring.closure {((0, 1) : ZMod 2 × ZMod 2)}
    H ⊔ K = ⊤ ∧ H ⊓ K = ⊥ ∧ H < K ∧ ¬K ≤ H ∧ (1, 0) ∈ K ∧ (H : Set (ZMod 2 × ZMod 2)) = {0, 1} ∧
    sSup {H, K} = ⊤ ∧ sInf {H, K} = ⊥ ∧ ⨆ i, ![H, K] i = ⊤ ∧ ⨅ i, ![H, K] i = ⊥ := sorry

-- Subgroups.
example : (Subgroup.zpowers c).Normal ∧ ¬(Subgroup.zpowers t).Normal ∧ (Subgroup.zpowers t).index = 3 := sorry
example : (Subgroup.zpowers c).Characteristic ∧ (Subgroup.zpowers t).FiniteIndex := sorry
example : ¬(Subgroup.prod ⊤ ⊥ : Subgroup (C 2 × C 2)).Characteristic := sorry
example : Subgroup.center S3 = ⊥ ∧ Nat.card (Subgroup.center (DihedralGroup 4)) = 2 := sorry
example : Subgroup.normalizer {c} = Subgroup.centralizer {c} ∧ Subgroup.normalizer {c, c⁻¹} = ⊤ := sorry
example : Subgroup.normalClosure {t} = ⊤ ∧ (Subgroup.zpowers t).normalCore = ⊥ := sorry
example : (Subgroup.zpowers t).relIndex (Subgroup.zpowers c) = 3 := sorry
example : (Subgroup.zpowers t).subgroupOf (Subgroup.zpowers c) = ⊥ := sorry
example : (Subgroup.zpowers t).subtype.range = Subgroup.zpowers t := sorry
example : (Subgroup.zpowers t).toSubmonoid = Submonoid.powers t := sorry
example : ∀ x y : Subgroup.zpowers c, x * y = y * x ∧ x ^ 3 = 1 ∧ x⁻¹ = x / x ^ (2 : ℤ) := sorry
example : commutator S3 = alternatingGroup (Fin 3) ∧ derivedSeries S3 2 = ⊥ ∧ IsSolvable S3 := sorry
example : ¬IsCyclic S3 ∧ IsCyclic (C 2 × C 3) ∧ ¬IsAddCyclic (ZMod 2 × ZMod 2) ∧ IsCyclic (ZMod 5)ˣ := sorry
example : IsSimpleGroup (C 3) ∧ ¬IsSimpleGroup (C 1) ∧ ¬IsSimpleGroup S3 := sorry
example : IsPGroup 2 (DihedralGroup 4) ∧ ¬IsPGroup 2 S3 ∧ IsPGroup 0 S3 ∧ IsPGroup 6 S3 ∧ ¬IsPGroup 1 S3 := sorry
example : Nat.card (Sylow 2 S3) = 3 ∧ ∀ P : Sylow 3 S3, c ∈ P ∧ (P : Subgroup S3).Normal := sorry
example : ∀ P : Sylow 5 S3, P.toSubgroup = ⊥ := sorry
example : IsCoatom (Subgroup.zpowers t) ∧ IsAtom (Subgroup.zpowers t) ∧ ¬IsAtom (⊥ : Subgroup S3) := sorry

-- Quotients.
example : Nat.card (S3 ⧸ Subgroup.zpowers t) = 3 ∧ (QuotientGroup.mk t : S3 ⧸ Subgroup.zpowers t) = (1 : S3) := sorry
example : ∀ x : S3 ⧸ alternatingGroup (Fin 3), x * x = 1 ∧ x⁻¹ = x ∧ x ^ 2 = x / x ∧ x ^ (-1 : ℤ) = x := sorry
example : (QuotientGroup.mk' (alternatingGroup (Fin 3))).ker = alternatingGroup (Fin 3) := sorry
example : (QuotientAddGroup.mk 2 : ZMod 4 ⧸ AddSubgroup.zmultiples (2 : ZMod 4)) = 0 := sorry
example : ∀ x : ZMod 6 ⧸ Ideal.span {(3 : ZMod 6)}, x + x = -x ∧ x - 3 = x ∧ x + (6 : ℤ) = x := sorry
example : RingHom.ker (Ideal.Quotient.mk (Ideal.span {(3 : ZMod 6)})) = Ideal.span {3} := sorry

-- Maps.
example : Nat.card (S3 →* S3) = 10 ∧ Nat.card (MulAut S3) = 6 ∧ Nat.card (ZMod 4 →+ ZMod 6) = 2 := sorry
example : Nat.card (ZMod 2 →ₙ* ZMod 2) = 3 ∧ Nat.card (ZMod 6 →ₙ+* ZMod 6) = 4 ∧ Nat.card (ZMod 2 →ₙ+ ZMod 2) = 2 := sorry
example : IsEmpty (ZMod 2 →+* ZMod 4) ∧ Nonempty (ZMod 6 ≃+* ZMod 2 × ZMod 3) ∧ IsEmpty (ZMod 4 ≃+ ZMod 2 × ZMod 2) := sorry
example : Nonempty (DihedralGroup 3 ≃* S3) ∧ MulAut.conj t c = c⁻¹ ∧ (MulAut.conj c ^ 3 = 1) := sorry
example : ∀ e : MulAut S3, e * e⁻¹ = 1 ∧ e.toMonoidHom.comp (e.symm : S3 →* S3) = MonoidHom.id S3 := sorry
example : (MulAut.conj c * MulAut.conj t) (swap 0 2) = c * t * swap 0 2 * t * c⁻¹ := sorry
example : ∀ e : ZMod 3 ≃+ ZMod 3, e.trans e.symm = AddEquiv.refl _ ∧ e.toAddMonoidHom.comp (AddMonoidHom.id _) 0 = 0 := sorry
example : ∀ e : ZMod 3 ≃+* ZMod 3, e.trans e.symm = RingEquiv.refl _ ∧ e.toRingHom.comp (RingHom.id _) 2 = 2 := sorry
example : ∀ f : ZMod 4 →+* ZMod 2, f.toMonoidHom 3 = 1 ∧ f.toAddMonoidHom.ker = AddSubgroup.zmultiples 2 ∧
    f.toAddMonoidHom.range = ⊤ ∧ f.range = ⊤ ∧ (Ideal.span {2}).map f = ⊥ ∧ Ideal.comap f ⊥ = Ideal.span {2} ∧
    AddSubgroup.map f.toAddMonoidHom ⊤ = ⊤ ∧ AddSubgroup.comap f.toAddMonoidHom ⊤ = ⊤ := sorry
example : (Subgroup.zpowers t).map Perm.sign = ⊤ ∧ Subgroup.comap Perm.sign ⊥ = Subgroup.zpowers c := sorry

-- Permutations, and groups by name.
example : Perm.sign t = -1 ∧ Perm.sign c = 1 ∧ Perm.signAux t = -1 ∧ c.cycleType = {3} ∧ (1 : S3).cycleType = 0 := sorry
example : c.IsCycle ∧ ¬(1 : S3).IsCycle ∧ t.IsSwap ∧ c.IsThreeCycle ∧ ¬t.SameCycle 0 2 ∧ ¬t.Disjoint c := sorry
example : let x := Multiplicative.ofAdd (2 : ℤ); (x ^ 3 * x⁻¹ * 1).toAdd = 4 := sorry
example : (.r 1 * .sr 0 : DihedralGroup 4) = .sr 3 ∧ (.r 1 : DihedralGroup 4) ^ 3 = (.r 1)⁻¹ := sorry

-- Rings.
example : IsNilpotent (6 : ZMod 12) ∧ ¬IsNilpotent (2 : ZMod 12) ∧ IsReduced (ZMod 6) ∧ ¬IsReduced (ZMod 4) := sorry
example : IsField (ZMod 5) ∧ ¬IsField (ZMod 1) ∧ IsLocalRing (ZMod 4) ∧ ¬IsLocalRing (ZMod 6) := sorry
example : ringChar (ZMod 2 × ZMod 3) = 6 ∧ CharP (ZMod 1) 1 ∧ ¬CharP (ZMod 4) 2 ∧ Associated (2 : ZMod 6) 4 := sorry
example : IsPrincipalIdealRing (ZMod 4) ∧ (Ideal.span {(2 : ZMod 4)}).IsPrincipal ∧ Ideal.span {(2 : ZMod 8)} ^ 2 = Ideal.span {4} := sorry
example : (Ideal.span {(2 : ZMod 4)}).IsPrime ∧ ¬(⊤ : Ideal (ZMod 4)).IsPrime ∧ ¬(⊥ : Ideal (ZMod 4)).IsMaximal := sorry
example : nilradical (ZMod 12) = Ideal.span {6} ∧ (⊥ : Ideal (ZMod 12)).jacobson = Ideal.span {6} ∧ (⊥ : Ideal (ZMod 6)).IsRadical := sorry
example : ¬(Ideal.span {!![(1 : ZMod 2), 0; 0, 0]}).IsTwoSided ∧ Subring.center (ZMod 2) = ⊤ := sorry
