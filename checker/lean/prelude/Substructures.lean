-- Sets that are closed under operations, each kind with its lattice, and quotients by them.
-- The evaluator lists the values of such a structure by taking its proof fields for rules.

/-- it is known where it has few members -/
private opaque leastContaining {α : Type} (L : Type) (s : Set α) : L

structure Submonoid (M : Type) [MulOneClass M] where
  carrier : Set M
  mul_mem' : ∀ a b, a ∈ carrier → b ∈ carrier → a * b ∈ carrier
  one_mem' : 1 ∈ carrier

private def Submonoid.Mem [MulOneClass M] (s : Submonoid M) (x : M) : Prop := x ∈ s.carrier

private def Submonoid.coe [MulOneClass M] (s : Submonoid M) : Set M := s.carrier

def Submonoid.closure [MulOneClass M] (s : Set M) : Submonoid M := leastContaining (Submonoid M) s

private def Submonoid.le [MulOneClass M] (s t : Submonoid M) : Prop := s.carrier ⊆ t.carrier

private def Submonoid.lt [MulOneClass M] (s t : Submonoid M) : Prop := s.carrier ⊂ t.carrier

private def Submonoid.top [MulOneClass M] : Submonoid M := ⟨Set.univ, sorry, sorry⟩

private def Submonoid.min [MulOneClass M] (s t : Submonoid M) : Submonoid M :=
  ⟨s.carrier ∩ t.carrier, sorry, sorry⟩

private def Submonoid.max [MulOneClass M] (s t : Submonoid M) : Submonoid M :=
  Submonoid.closure (s.carrier ∪ t.carrier)

private def «iInf@Submonoid» {ι M : Type} [MulOneClass M] (s : ι → Submonoid M) : Submonoid M :=
  ⟨⋂ i, (s i).carrier, sorry, sorry⟩

private def «iSup@Submonoid» {ι M : Type} [MulOneClass M] (s : ι → Submonoid M) : Submonoid M :=
  Submonoid.closure (⋃ i, (s i).carrier)

private def InfSet.«sInf@Submonoid» [MulOneClass M] (S : Set (Submonoid M)) : Submonoid M :=
  ⟨{x | ∀ s ∈ S, x ∈ s}, sorry, sorry⟩

private def SupSet.«sSup@Submonoid» [MulOneClass M] (S : Set (Submonoid M)) : Submonoid M :=
  Submonoid.closure {x | ∃ s ∈ S, x ∈ s}

private def Submonoid.bot [MulOneClass M] : Submonoid M := ⟨{1}, sorry, sorry⟩

structure Subgroup (G : Type) [Group G] where
  carrier : Set G
  mul_mem' : ∀ a b, a ∈ carrier → b ∈ carrier → a * b ∈ carrier
  one_mem' : 1 ∈ carrier
  inv_mem' : ∀ a, a ∈ carrier → a⁻¹ ∈ carrier

private def Subgroup.Mem [Group G] (s : Subgroup G) (x : G) : Prop := x ∈ s.carrier

private def Subgroup.coe [Group G] (s : Subgroup G) : Set G := s.carrier

def Subgroup.closure [Group G] (s : Set G) : Subgroup G := leastContaining (Subgroup G) s

private def Subgroup.le [Group G] (s t : Subgroup G) : Prop := s.carrier ⊆ t.carrier

private def Subgroup.lt [Group G] (s t : Subgroup G) : Prop := s.carrier ⊂ t.carrier

private def Subgroup.top [Group G] : Subgroup G := ⟨Set.univ, sorry, sorry, sorry⟩

private def Subgroup.min [Group G] (s t : Subgroup G) : Subgroup G :=
  ⟨s.carrier ∩ t.carrier, sorry, sorry, sorry⟩

private def Subgroup.max [Group G] (s t : Subgroup G) : Subgroup G :=
  Subgroup.closure (s.carrier ∪ t.carrier)

private def «iInf@Subgroup» {ι G : Type} [Group G] (s : ι → Subgroup G) : Subgroup G :=
  ⟨⋂ i, (s i).carrier, sorry, sorry, sorry⟩

private def «iSup@Subgroup» {ι G : Type} [Group G] (s : ι → Subgroup G) : Subgroup G :=
  Subgroup.closure (⋃ i, (s i).carrier)

private def InfSet.«sInf@Subgroup» [Group G] (S : Set (Subgroup G)) : Subgroup G :=
  ⟨{x | ∀ s ∈ S, x ∈ s}, sorry, sorry, sorry⟩

private def SupSet.«sSup@Subgroup» [Group G] (S : Set (Subgroup G)) : Subgroup G :=
  Subgroup.closure {x | ∃ s ∈ S, x ∈ s}

private def Subgroup.bot [Group G] : Subgroup G := ⟨{1}, sorry, sorry, sorry⟩

structure AddSubgroup (G : Type) [AddGroup G] where
  carrier : Set G
  add_mem' : ∀ a b, a ∈ carrier → b ∈ carrier → a + b ∈ carrier
  zero_mem' : 0 ∈ carrier
  neg_mem' : ∀ a, a ∈ carrier → -a ∈ carrier

private def AddSubgroup.Mem [AddGroup G] (s : AddSubgroup G) (x : G) : Prop := x ∈ s.carrier

private def AddSubgroup.coe [AddGroup G] (s : AddSubgroup G) : Set G := s.carrier

def AddSubgroup.closure [AddGroup G] (s : Set G) : AddSubgroup G := leastContaining (AddSubgroup G) s

private def AddSubgroup.le [AddGroup G] (s t : AddSubgroup G) : Prop := s.carrier ⊆ t.carrier

private def AddSubgroup.lt [AddGroup G] (s t : AddSubgroup G) : Prop := s.carrier ⊂ t.carrier

private def AddSubgroup.top [AddGroup G] : AddSubgroup G := ⟨Set.univ, sorry, sorry, sorry⟩

private def AddSubgroup.min [AddGroup G] (s t : AddSubgroup G) : AddSubgroup G :=
  ⟨s.carrier ∩ t.carrier, sorry, sorry, sorry⟩

private def AddSubgroup.max [AddGroup G] (s t : AddSubgroup G) : AddSubgroup G :=
  AddSubgroup.closure (s.carrier ∪ t.carrier)

private def «iInf@AddSubgroup» {ι G : Type} [AddGroup G] (s : ι → AddSubgroup G) : AddSubgroup G :=
  ⟨⋂ i, (s i).carrier, sorry, sorry, sorry⟩

private def «iSup@AddSubgroup» {ι G : Type} [AddGroup G] (s : ι → AddSubgroup G) : AddSubgroup G :=
  AddSubgroup.closure (⋃ i, (s i).carrier)

private def InfSet.«sInf@AddSubgroup» [AddGroup G] (S : Set (AddSubgroup G)) : AddSubgroup G :=
  ⟨{x | ∀ s ∈ S, x ∈ s}, sorry, sorry, sorry⟩

private def SupSet.«sSup@AddSubgroup» [AddGroup G] (S : Set (AddSubgroup G)) : AddSubgroup G :=
  AddSubgroup.closure {x | ∃ s ∈ S, x ∈ s}

private def AddSubgroup.bot [AddGroup G] : AddSubgroup G := ⟨{0}, sorry, sorry, sorry⟩

structure Subring (R : Type) [NonAssocRing R] where
  carrier : Set R
  mul_mem' : ∀ a b, a ∈ carrier → b ∈ carrier → a * b ∈ carrier
  one_mem' : 1 ∈ carrier
  add_mem' : ∀ a b, a ∈ carrier → b ∈ carrier → a + b ∈ carrier
  zero_mem' : 0 ∈ carrier
  neg_mem' : ∀ a, a ∈ carrier → -a ∈ carrier

private def Subring.Mem [NonAssocRing R] (s : Subring R) (x : R) : Prop := x ∈ s.carrier

private def Subring.coe [NonAssocRing R] (s : Subring R) : Set R := s.carrier

def Subring.closure [NonAssocRing R] (s : Set R) : Subring R := leastContaining (Subring R) s

private def Subring.le [NonAssocRing R] (s t : Subring R) : Prop := s.carrier ⊆ t.carrier

private def Subring.lt [NonAssocRing R] (s t : Subring R) : Prop := s.carrier ⊂ t.carrier

private def Subring.top [NonAssocRing R] : Subring R := ⟨Set.univ, sorry, sorry, sorry, sorry, sorry⟩

private def Subring.min [NonAssocRing R] (s t : Subring R) : Subring R :=
  ⟨s.carrier ∩ t.carrier, sorry, sorry, sorry, sorry, sorry⟩

private def Subring.max [NonAssocRing R] (s t : Subring R) : Subring R :=
  Subring.closure (s.carrier ∪ t.carrier)

private def «iInf@Subring» {ι R : Type} [NonAssocRing R] (s : ι → Subring R) : Subring R :=
  ⟨⋂ i, (s i).carrier, sorry, sorry, sorry, sorry, sorry⟩

private def «iSup@Subring» {ι R : Type} [NonAssocRing R] (s : ι → Subring R) : Subring R :=
  Subring.closure (⋃ i, (s i).carrier)

private def InfSet.«sInf@Subring» [NonAssocRing R] (S : Set (Subring R)) : Subring R :=
  ⟨{x | ∀ s ∈ S, x ∈ s}, sorry, sorry, sorry, sorry, sorry⟩

private def SupSet.«sSup@Subring» [NonAssocRing R] (S : Set (Subring R)) : Subring R :=
  Subring.closure {x | ∃ s ∈ S, x ∈ s}

private def Subring.bot [NonAssocRing R] : Subring R := Subring.closure ∅

-- As in Mathlib, an ideal is a left ideal.

structure Ideal (R : Type) [Semiring R] where
  carrier : Set R
  add_mem' : ∀ a b, a ∈ carrier → b ∈ carrier → a + b ∈ carrier
  zero_mem' : 0 ∈ carrier
  smul_mem' : ∀ c a, a ∈ carrier → c * a ∈ carrier

private def Ideal.Mem [Semiring R] (s : Ideal R) (x : R) : Prop := x ∈ s.carrier

private def Ideal.coe [Semiring R] (s : Ideal R) : Set R := s.carrier

def Ideal.span [Semiring R] (s : Set R) : Ideal R := leastContaining (Ideal R) s

private def Ideal.le [Semiring R] (s t : Ideal R) : Prop := s.carrier ⊆ t.carrier

private def Ideal.lt [Semiring R] (s t : Ideal R) : Prop := s.carrier ⊂ t.carrier

private def Ideal.top [Semiring R] : Ideal R := ⟨Set.univ, sorry, sorry, sorry⟩

private def Ideal.min [Semiring R] (s t : Ideal R) : Ideal R :=
  ⟨s.carrier ∩ t.carrier, sorry, sorry, sorry⟩

private def Ideal.max [Semiring R] (s t : Ideal R) : Ideal R :=
  Ideal.span (s.carrier ∪ t.carrier)

private def «iInf@Ideal» {ι R : Type} [Semiring R] (s : ι → Ideal R) : Ideal R :=
  ⟨⋂ i, (s i).carrier, sorry, sorry, sorry⟩

private def «iSup@Ideal» {ι R : Type} [Semiring R] (s : ι → Ideal R) : Ideal R :=
  Ideal.span (⋃ i, (s i).carrier)

private def InfSet.«sInf@Ideal» [Semiring R] (S : Set (Ideal R)) : Ideal R :=
  ⟨{x | ∀ s ∈ S, x ∈ s}, sorry, sorry, sorry⟩

private def SupSet.«sSup@Ideal» [Semiring R] (S : Set (Ideal R)) : Ideal R :=
  Ideal.span {x | ∃ s ∈ S, x ∈ s}

private def Ideal.bot [Semiring R] : Ideal R := ⟨{0}, sorry, sorry, sorry⟩

-- A value of `G ⧸ H` is the one member that is chosen from its coset. The operations act on those
-- members, which is right wherever Lean has them.

/-- it is known on finite types only -/
private opaque chosenMember {α : Type} (p : α → Prop) : α

private inductive Cosets {α : Type} (r : α → α → Prop) : Type where
  | private mk (member : α) (is_chosen : member = chosenMember (r member))

private def Cosets.of {α : Type} {r : α → α → Prop} (a : α) : Cosets r :=
  .mk (chosenMember (r a)) sorry

private def Cosets.chosen {α : Type} {r : α → α → Prop} (q : Cosets r) : α :=
  match q with
  | .mk a _ => a

private def Cosets.ofNat {α : Type} {r : α → α → Prop} (n : Nat) :
    Cosets r := .of (n : α)

private def Cosets.intCast {α : Type} {r : α → α → Prop} (n : Int) :
    Cosets r := .of (n : α)

private def Cosets.zero {α : Type} {r : α → α → Prop} :
    Cosets r := .of (0 : α)

private def Cosets.one {α : Type} {r : α → α → Prop} :
    Cosets r := .of (1 : α)

private def Cosets.add {α : Type} {r : α → α → Prop} (a b : Cosets r) :
    Cosets r := .of (a.chosen + b.chosen)

private def Cosets.sub {α : Type} {r : α → α → Prop} (a b : Cosets r) :
    Cosets r := .of (a.chosen - b.chosen)

private def Cosets.mul {α : Type} {r : α → α → Prop} (a b : Cosets r) :
    Cosets r := .of (a.chosen * b.chosen)

private def Cosets.div {α : Type} {r : α → α → Prop} (a b : Cosets r) :
    Cosets r := .of (a.chosen / b.chosen)

private def Cosets.neg {α : Type} {r : α → α → Prop} (a : Cosets r) :
    Cosets r := .of (-a.chosen)

private def Cosets.inv {α : Type} {r : α → α → Prop} (a : Cosets r) :
    Cosets r := .of (a.chosen⁻¹)

private def Cosets.pow {α : Type} {r : α → α → Prop} (a : Cosets r) (n : Nat) :
    Cosets r := .of (a.chosen ^ n)

private def Cosets.zpow {α : Type} {r : α → α → Prop} (a : Cosets r) (n : Int) :
    Cosets r := .of (a.chosen ^ n)

private def Subgroup.cosets [Group G] (H : Subgroup G) : G → G → Prop := fun a b => a⁻¹ * b ∈ H

private def AddSubgroup.cosets [AddGroup G] (H : AddSubgroup G) : G → G → Prop := fun a b => -a + b ∈ H

private def Ideal.cosets [Ring R] (I : Ideal R) : R → R → Prop := fun a b => -a + b ∈ I

def QuotientGroup.mk [Group G] {s : Subgroup G} (a : G) : G ⧸ s := .of a

def QuotientGroup.mk' [Group G] (N : Subgroup G) : G →* G ⧸ N := ⟨fun a => .of a, sorry, sorry⟩

def QuotientAddGroup.mk [AddGroup G] {s : AddSubgroup G} (a : G) : G ⧸ s := .of a

def Ideal.Quotient.mk [Ring R] (I : Ideal R) : R →+* R ⧸ I := ⟨fun a => .of a, sorry, sorry, sorry, sorry⟩
