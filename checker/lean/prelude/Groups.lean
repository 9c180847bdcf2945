-- Monoids and groups. Each definition is right in an infinite group too, where an order, an index
-- or a `Nat.card` that is infinite is 0.

private def Function.orbit (f : α → α) (x : α) : Set α := {y | ∃ n, Nat.iterate f n x = y}

def orderOf [Monoid G] (x : G) : Nat := Function.minimalPeriod (fun y => x * y) 1

def addOrderOf [AddMonoid G] (x : G) : Nat := Function.minimalPeriod (fun y => x + y) 0

def IsOfFinOrder [Monoid G] (x : G) : Prop := 0 < orderOf x

def IsOfFinAddOrder [AddMonoid G] (x : G) : Prop := 0 < addOrderOf x

def Monoid.IsTorsion (G : Type) [Monoid G] : Prop := ∀ g : G, IsOfFinOrder g

def Monoid.exponent (G : Type) [Monoid G] : Nat :=
  if Set.Finite (Set.univ : Set G) then (Set.toFinset (Set.univ : Set G)).lcm orderOf
  else sInf {n | 0 < n ∧ ∀ g : G, g ^ n = 1}

def Commute [Mul S] (a b : S) : Prop := a * b = b * a

def AddCommute [Add S] (a b : S) : Prop := a + b = b + a

def SemiconjBy [Mul M] (a x y : M) : Prop := a * x = y * a

def IsMulCommutative (M : Type) [Mul M] : Prop := ∀ a b : M, a * b = b * a

def IsConj [Monoid M] (a b : M) : Prop := ∃ c : M, c * a = b * c ∧ ∃ d, c * d = 1 ∧ d * c = 1

def conjugatesOf [Monoid M] (a : M) : Set M := {b | IsConj a b}

def Set.center (M : Type) [Mul M] : Set M :=
  {z | (∀ a, z * a = a * z) ∧ ∀ a b, z * (a * b) = z * a * b ∧ a * b * z = a * (b * z)}

def Set.centralizer [Mul M] (S : Set M) : Set M := {c | ∀ m ∈ S, m * c = c * m}

def Submonoid.powers [Monoid M] (n : M) : Submonoid M := ⟨Function.orbit (fun y => n * y) 1, sorry, sorry⟩

-- Subgroups.

def Subgroup.toSubmonoid [Group G] (H : Subgroup G) : Submonoid G := ⟨H.carrier, sorry, sorry⟩

def Subgroup.zpowers [Group G] (g : G) : Subgroup G := Subgroup.closure {g}

def AddSubgroup.zmultiples [AddGroup G] (g : G) : AddSubgroup G := AddSubgroup.closure {g}

def Subgroup.Normal [Group G] (H : Subgroup G) : Prop := ∀ n ∈ H, ∀ g : G, g * n * g⁻¹ ∈ H

def AddSubgroup.Normal [AddGroup G] (H : AddSubgroup G) : Prop := ∀ n ∈ H, ∀ g : G, g + n + -g ∈ H

def Subgroup.Characteristic [Group G] (H : Subgroup G) : Prop := ∀ e : G ≃* G, ∀ g ∈ H, e g ∈ H

def Subgroup.centralizer [Group G] (s : Set G) : Subgroup G := ⟨Set.centralizer s, sorry, sorry, sorry⟩

def Subgroup.center (G : Type) [Group G] : Subgroup G := Subgroup.centralizer Set.univ

def Subgroup.normalizer [Group G] (S : Set G) : Subgroup G :=
  ⟨{g | ∀ n, n ∈ S ↔ g * n * g⁻¹ ∈ S}, sorry, sorry, sorry⟩

def Subgroup.normalClosure [Group G] (s : Set G) : Subgroup G :=
  Subgroup.closure {x | ∃ g : G, g * x * g⁻¹ ∈ s}

def Subgroup.normalCore [Group G] (H : Subgroup G) : Subgroup G :=
  ⟨{a | ∀ b : G, b * a * b⁻¹ ∈ H}, sorry, sorry, sorry⟩

def Subgroup.subgroupOf [Group G] (H K : Subgroup G) : Subgroup K := ⟨{x | x.val ∈ H}, sorry, sorry, sorry⟩

protected def Subgroup.subtype [Group G] (H : Subgroup G) : H →* G := ⟨fun x => x.val, sorry, sorry⟩

def Subgroup.prod [Group G] [Group N] (H : Subgroup G) (K : Subgroup N) : Subgroup (G × N) :=
  ⟨{p | p.1 ∈ H ∧ p.2 ∈ K}, sorry, sorry, sorry⟩

def Subgroup.map [Group G] [Group N] (f : G →* N) (H : Subgroup G) : Subgroup N :=
  ⟨f '' H.carrier, sorry, sorry, sorry⟩

def Subgroup.comap [Group G] [Group N] (f : G →* N) (H : Subgroup N) : Subgroup G :=
  ⟨{x | f x ∈ H}, sorry, sorry, sorry⟩

def MonoidHom.ker [Group G] [MulOneClass M] (f : G →* M) : Subgroup G := ⟨{x | f x = 1}, sorry, sorry, sorry⟩

def MonoidHom.range [Group G] [Group N] (f : G →* N) : Subgroup N := ⟨Set.range f, sorry, sorry, sorry⟩

def AddSubgroup.map [AddGroup G] [AddGroup N] (f : G →+ N) (H : AddSubgroup G) : AddSubgroup N :=
  ⟨f '' H.carrier, sorry, sorry, sorry⟩

def AddSubgroup.comap [AddGroup G] [AddGroup N] (f : G →+ N) (H : AddSubgroup N) : AddSubgroup G :=
  ⟨{x | f x ∈ H}, sorry, sorry, sorry⟩

def AddMonoidHom.ker [AddGroup G] [AddZeroClass M] (f : G →+ M) : AddSubgroup G :=
  ⟨{x | f x = 0}, sorry, sorry, sorry⟩

def AddMonoidHom.range [AddGroup G] [AddGroup N] (f : G →+ N) : AddSubgroup N :=
  ⟨Set.range f, sorry, sorry, sorry⟩

/-- How many classes of an equivalence meet a set. In a finite group they all have one size. -/
private def Set.classCount (s : Set α) (r : α → α → Prop) (a : α) : Nat :=
  if s.Finite then s.ncard / {b ∈ s | r a b}.ncard else ((fun a => {b | r a b}) '' s).ncard

def Subgroup.index [Group G] (H : Subgroup G) : Nat := Set.classCount Set.univ H.cosets 1

def Subgroup.relIndex [Group G] (H K : Subgroup G) : Nat := Set.classCount K.carrier H.cosets 1

def AddSubgroup.index [AddGroup G] (H : AddSubgroup G) : Nat := Set.classCount Set.univ H.cosets 0

def Subgroup.FiniteIndex [Group G] (H : Subgroup G) : Prop := H.index ≠ 0

private def Subgroup.commutators [Group G] (H : Subgroup G) : Subgroup G :=
  Subgroup.closure (Set.image2 (fun a b => a * b * a⁻¹ * b⁻¹) H.carrier H.carrier)

def commutator (G : Type) [Group G] : Subgroup G := Subgroup.commutators ⊤

def derivedSeries (G : Type) [Group G] (n : Nat) : Subgroup G := Nat.iterate Subgroup.commutators n ⊤

-- Kinds of group.

def IsCyclic (G : Type) [Group G] : Prop := ∃ g : G, Subgroup.zpowers g = ⊤

def IsAddCyclic (G : Type) [AddGroup G] : Prop := ∃ g : G, AddSubgroup.zmultiples g = ⊤

def IsSimpleGroup (G : Type) [Group G] : Prop := Nontrivial G ∧ ∀ H : Subgroup G, H.Normal → H = ⊥ ∨ H = ⊤

def IsSolvable (G : Type) [Group G] : Prop := (⊥ : Subgroup G) ∈ Function.orbit Subgroup.commutators ⊤

/-- `∃ k, n ∣ p ^ k`. The exponent `n + 1` is always large enough, also where n or p is 0. -/
private def Nat.DividesPowerOf (n p : Nat) : Prop := n ∣ p ^ (n + 1)

def IsPGroup (p : Nat) (G : Type) [Group G] : Prop := ∀ g : G, (orderOf g).DividesPowerOf p

private def Subgroup.IsOfPrime [Group G] (H : Subgroup G) (p : Nat) : Prop :=
  ∀ g ∈ H, (orderOf g).DividesPowerOf p

structure Sylow (p : Nat) (G : Type) [Group G] extends Subgroup G where
  isPGroup' : toSubgroup.IsOfPrime p
  is_maximal' : ∀ Q : Subgroup G, toSubgroup < Q → ¬Q.IsOfPrime p

private def Sylow.coe {p : Nat} [Group G] (P : Sylow p G) : Subgroup G := P.toSubgroup

private def Sylow.Mem {p : Nat} [Group G] (P : Sylow p G) (x : G) : Prop := x ∈ P.toSubgroup

-- Permutations.

private def Equiv.div (f g : Equiv.Perm α) : Equiv.Perm α := f * g⁻¹

private def Equiv.zpow (f : Equiv.Perm α) (k : Int) : Equiv.Perm α :=
  if k < 0 then f⁻¹ ^ k.natAbs else f ^ k.natAbs

def Equiv.Perm.SameCycle (f : Equiv.Perm α) (x y : α) : Prop :=
  y ∈ Function.orbit f x ∨ x ∈ Function.orbit f y

def Equiv.Perm.IsCycle (f : Equiv.Perm α) : Prop := ∃ x, f x ≠ x ∧ ∀ y, f y ≠ y → f.SameCycle x y

def Equiv.Perm.IsSwap (f : Equiv.Perm α) : Prop := ∃ x y, x ≠ y ∧ f = Equiv.swap x y

def Equiv.Perm.Disjoint (f g : Equiv.Perm α) : Prop := ∀ x, f x = x ∨ g x = x

/-- One point of each cycle, a fixed point being a cycle too. -/
private def Equiv.Perm.leaders (f : Equiv.Perm α) : Finset α :=
  Finset.univ.filter fun x => x = chosenMember (· ∈ Function.orbit f x)

def Equiv.Perm.cycleType (f : Equiv.Perm α) : Multiset Nat :=
  (f.leaders.val.map (Function.minimalPeriod f)).filter (1 < ·)

def Equiv.Perm.IsThreeCycle (f : Equiv.Perm α) : Prop := f.cycleType = {3}

def Equiv.Perm.sign {α : Type} : Equiv.Perm α →* Units Int :=
  ⟨fun f => if (Fintype.card α - f.leaders.card) % 2 = 0 then 1 else -1, sorry, sorry⟩

def Equiv.Perm.signAux {n : Nat} (a : Equiv.Perm (Fin n)) : Units Int := Equiv.Perm.sign a

def alternatingGroup (α : Type) : Subgroup (Equiv.Perm α) :=
  ⟨{f | Equiv.Perm.sign f = 1}, sorry, sorry, sorry⟩

-- Some groups by name. To Lean `Multiplicative α` is α, and here it is a copy.

inductive Multiplicative (α : Type) where
  | ofAdd (a : α)

def Multiplicative.toAdd (x : Multiplicative α) : α :=
  match x with
  | .ofAdd a => a

private def Multiplicative.one [Zero α] : Multiplicative α := .ofAdd 0

private def Multiplicative.mul [Add α] (x y : Multiplicative α) : Multiplicative α := .ofAdd (x.toAdd + y.toAdd)

private def Multiplicative.inv [Neg α] (x : Multiplicative α) : Multiplicative α := .ofAdd (-x.toAdd)

private def Multiplicative.pow [AddMonoid α] (x : Multiplicative α) (n : Nat) : Multiplicative α :=
  Nat.iterate (x * ·) n 1

inductive DihedralGroup (n : Nat) where
  | r (i : ZMod n)
  | sr (i : ZMod n)

private def DihedralGroup.one {n : Nat} : DihedralGroup n := .r 0

private def DihedralGroup.mul {n : Nat} (x y : DihedralGroup n) : DihedralGroup n :=
  match x, y with
  | .r i, .r j => .r (i + j)
  | .r i, .sr j => .sr (j - i)
  | .sr i, .r j => .sr (i + j)
  | .sr i, .sr j => .r (j - i)

private def DihedralGroup.inv {n : Nat} (x : DihedralGroup n) : DihedralGroup n :=
  match x with
  | .r i => .r (-i)
  | .sr _ => x

private def DihedralGroup.pow {n : Nat} (x : DihedralGroup n) (k : Nat) : DihedralGroup n :=
  Nat.iterate (x * ·) k 1
