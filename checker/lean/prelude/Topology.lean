-- General topology, in terms of open sets. These are evaluated in the small spaces of
-- `judge/small_spaces.py`, where the sets can be listed.

def IsOpenMap (f : X → Y) : Prop := ∀ U, IsOpen U → IsOpen (f '' U)

def IsClosedMap (f : X → Y) : Prop := ∀ U, IsClosed U → IsClosed (f '' U)

def Topology.IsQuotientMap (f : X → Y) : Prop := Function.Surjective f ∧ ∀ s, IsOpen s ↔ IsOpen (f ⁻¹' s)

def Topology.IsInducing (f : X → Y) : Prop := ∀ s, IsOpen s ↔ ∃ t, IsOpen t ∧ f ⁻¹' t = s

def Topology.IsEmbedding (f : X → Y) : Prop := Function.Injective f ∧ Topology.IsInducing f

def IsHomeomorph (f : X → Y) : Prop := Function.Bijective f ∧ Continuous f ∧ IsOpenMap f

def DenseRange (f : α → X) : Prop := Dense (Set.range f)

def IsNowhereDense (s : Set X) : Prop := interior (closure s) = ∅

def TopologicalSpace.IsTopologicalBasis (s : Set (Set X)) : Prop :=
  (∀ U ∈ s, IsOpen U) ∧ ∀ U, IsOpen U → ∀ x ∈ U, ∃ V ∈ s, x ∈ V ∧ V ⊆ U

def DiscreteTopology (X : Type) : Prop := ∀ x : X, IsOpen ({x} : Set X)

-- Separation. As in Mathlib, a regular or a normal space need not be T₁.

def Specializes (x y : X) : Prop := y ∈ closure {x}

def Inseparable (x y : X) : Prop := Specializes x y ∧ Specializes y x

def SeparatedNhds (s t : Set X) : Prop := ∃ U, s ⊆ U ∧ IsOpen U ∧ Disjoint (closure U) t

def T0Space (X : Type) : Prop := ∀ x y : X, Inseparable x y → x = y

def T1Space (X : Type) : Prop := ∀ x y : X, Specializes x y → x = y

def RegularSpace (X : Type) : Prop := ∀ s : Set X, IsClosed s → ∀ a, a ∉ s → SeparatedNhds s {a}

def NormalSpace (X : Type) : Prop :=
  ∀ s : Set X, IsClosed s → ∀ t, Disjoint s t → IsClosed t → SeparatedNhds s t

def T3Space (X : Type) : Prop := T0Space X ∧ RegularSpace X

def T4Space (X : Type) : Prop := T1Space X ∧ NormalSpace X

-- Compactness and connectedness.

def CompactSpace (X : Type) : Prop := IsCompact (Set.univ : Set X)

def LocallyCompactSpace (X : Type) : Prop :=
  ∀ n : Set X, ∀ x ∈ interior n, ∃ s, s ⊆ n ∧ x ∈ interior s ∧ IsCompact s

def IsPreconnected (s : Set X) : Prop :=
  ∀ u, u ⊆ s → Disjoint (closure u) (s \ u) → Disjoint u (closure (s \ u)) → u = ∅ ∨ u = s

def IsConnected (s : Set X) : Prop := s.Nonempty ∧ IsPreconnected s

def PreconnectedSpace (X : Type) : Prop := IsPreconnected (Set.univ : Set X)

def ConnectedSpace (X : Type) : Prop := IsConnected (Set.univ : Set X)

def connectedComponent (x : X) : Set X := {y | ∃ s, x ∈ s ∧ y ∈ s ∧ IsPreconnected s}

def TotallyDisconnectedSpace (X : Type) : Prop := ∀ s : Set X, IsPreconnected s → s.Subsingleton

-- Operations that are continuous.

def ContinuousMul (M : Type) [Mul M] : Prop := Continuous fun p : M × M => p.1 * p.2

def ContinuousAdd (M : Type) [Add M] : Prop := Continuous fun p : M × M => p.1 + p.2

def IsTopologicalGroup (G : Type) [Group G] : Prop := ContinuousMul G ∧ Continuous fun a : G => a⁻¹

def IsTopologicalAddGroup (G : Type) [AddGroup G] : Prop := ContinuousAdd G ∧ Continuous fun a : G => -a

def IsTopologicalRing (R : Type) [NonUnitalNonAssocRing R] : Prop := ContinuousMul R ∧ IsTopologicalAddGroup R
