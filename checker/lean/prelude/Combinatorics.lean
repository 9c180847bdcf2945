-- Permutations, partitions, and sums and differences of sets.

def finRotate (n : Nat) : Equiv.Perm (Fin n) :=
  Equiv.mk (fun i => Fin.mk ((i.val + 1) % n) sorry) (fun i => Fin.mk ((i.val + n - 1) % n) sorry)
    sorry sorry

def Equiv.Perm.finPairsLT (n : Nat) : Finset (Σ _ : Fin n, Fin n) :=
  Finset.univ.filter fun p => p.2 < p.1

def permsOfFinset [DecidableEq α] (s : Finset α) : Finset (Equiv.Perm α) :=
  Set.toFinset {f | ∀ x, f x ≠ x → x ∈ s}

def Equiv.Perm.Disjoint (f g : Equiv.Perm α) : Prop := ∀ x, f x = x ∨ g x = x

def Equiv.Perm.IsSwap [DecidableEq α] (f : Equiv.Perm α) : Prop :=
  ∃ x y, x ≠ y ∧ f = Equiv.swap x y

-- On a finite type an orbit is no longer than the type, which bounds the search for a power.
def Equiv.Perm.SameCycle (f : Equiv.Perm α) (x y : α) : Prop :=
  if Finite α then ∃ i < Nat.card α, Nat.iterate f i x = y
  else ∃ i : Nat, Nat.iterate f i x = y ∨ Nat.iterate f i y = x

def Equiv.Perm.IsCycle (f : Equiv.Perm α) : Prop :=
  ∃ x, f x ≠ x ∧ ∀ y, f y ≠ y → f.SameCycle x y

def Equiv.Perm.cycleType [Fintype α] [DecidableEq α] (σ : Equiv.Perm α) : Multiset Nat :=
  (σ.support.image fun x => Finset.univ.filter (σ.SameCycle x)).val.map Finset.card

def Equiv.Perm.IsThreeCycle [Fintype α] [DecidableEq α] (σ : Equiv.Perm α) : Prop :=
  σ.cycleType = {3}

structure Nat.Partition (n : Nat) where
  parts : Multiset Nat
  parts_pos : ∀ i, i ∈ parts → 0 < i
  parts_sum : parts.sum = n

def Finset.SupIndep [Lattice α] [OrderBot α] (s : Finset ι) (f : ι → α) : Prop :=
  ∀ t ∈ s.powerset, ∀ i ∈ s, i ∉ t → Disjoint (f i) (t.sup f)

structure Finpartition [Lattice α] [OrderBot α] (a : α) where
  parts : Finset α
  supIndep : parts.SupIndep id
  sup_parts : parts.sup id = a
  bot_notMem : ⊥ ∉ parts

def Fintype.elems [Fintype α] : Finset α := Finset.univ

def hammingDist [Fintype ι] (x y : ι → β) : Nat := (Finset.univ.filter fun i => x i ≠ y i).card

def Set.offDiag (s : Set α) : Set (α × α) := {x | x.1 ∈ s ∧ x.2 ∈ s ∧ x.1 ≠ x.2}

protected def Set.Countable (s : Set α) : Prop := s.Finite ∨ ∃ f : α → Nat, Set.InjOn f s

def Uncountable (α : Type) : Prop := ¬Set.Countable (Set.univ : Set α)

-- Under `open Pointwise`, an operation acts on sets member by member.

private def Set.add [Add α] (s t : Set α) : Set α := {c | ∃ a ∈ s, ∃ b ∈ t, a + b = c}

private def Set.sub [Sub α] (s t : Set α) : Set α := {c | ∃ a ∈ s, ∃ b ∈ t, a - b = c}

private def Set.mul [Mul α] (s t : Set α) : Set α := {c | ∃ a ∈ s, ∃ b ∈ t, a * b = c}

private def Set.div [Div α] (s t : Set α) : Set α := {c | ∃ a ∈ s, ∃ b ∈ t, a / b = c}

private def Set.neg [Neg α] (s : Set α) : Set α := {a | -a ∈ s}

private def Set.inv [Inv α] (s : Set α) : Set α := {a | a⁻¹ ∈ s}

private def Finset.add [Add α] (s t : Finset α) : Finset α := Finset.image₂ (· + ·) s t

private def Finset.sub [Sub α] (s t : Finset α) : Finset α := Finset.image₂ (· - ·) s t

private def Finset.mul [Mul α] (s t : Finset α) : Finset α := Finset.image₂ (· * ·) s t

private def Finset.div [Div α] (s t : Finset α) : Finset α := Finset.image₂ (· / ·) s t

private def Finset.neg [Neg α] (s : Finset α) : Finset α := s.image (-·)

private def Finset.inv [Inv α] (s : Finset α) : Finset α := s.image (·⁻¹)
