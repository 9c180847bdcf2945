-- Permutations, partitions, and sums and differences of sets.

def finRotate (n : Nat) : Equiv.Perm (Fin n) :=
  Equiv.mk (fun i => Fin.mk ((i.val + 1) % n) sorry) (fun i => Fin.mk ((i.val + n - 1) % n) sorry)
    sorry sorry

def Equiv.Perm.finPairsLT (n : Nat) : Finset (Σ _ : Fin n, Fin n) :=
  Finset.univ.filter fun p => p.2 < p.1

def permsOfFinset [DecidableEq α] (s : Finset α) : Finset (Equiv.Perm α) :=
  Set.toFinset {f | ∀ x, f x ≠ x → x ∈ s}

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

-- More bijections.

def Fintype.bijInv {α β : Type} {f : α → β} (h : Function.Bijective f) (b : β) : α :=
  ExistsUnique.witness (f · = b)

def Equiv.ofBijective (f : α → β) (h : Function.Bijective f) : Equiv α β :=
  Equiv.mk f (fun b => ExistsUnique.witness (f · = b)) sorry sorry

def Fin.revPerm {n : Nat} : Equiv.Perm (Fin n) := Equiv.mk Fin.rev Fin.rev sorry sorry

-- Ways to choose and to add up.

def Sym (α : Type) (n : Nat) : Type := {s : Multiset α // s.card = n}

structure Composition (n : Nat) where
  blocks : List Nat
  blocks_pos : ∀ i, i ∈ blocks → 0 < i
  blocks_sum : blocks.sum = n

def Composition.length {n : Nat} (c : Composition n) : Nat := c.blocks.length

def Finset.Nat.antidiagonalTuple (k n : Nat) : Finset (Fin k → Nat) :=
  (Fintype.piFinset fun _ : Fin k => Finset.range (n + 1)).filter fun f => ∑ i, f i = n

def Finset.ssubsets (s : Finset α) : Finset (Finset α) := s.powerset.erase s

protected def Nat.bell (n : Nat) : Nat := ∑ k ∈ Finset.range (n + 1), Nat.stirlingSecond n k

-- Families of sets, and progressions.

def Set.Intersecting [SemilatticeInf α] [OrderBot α] (s : Set α) : Prop := ∀ a ∈ s, ∀ b ∈ s, ¬Disjoint a b

def Set.Sized (r : Nat) (A : Set (Finset α)) : Prop := ∀ s ∈ A, s.card = r

def Finset.Shatters (𝒜 : Finset (Finset α)) (s : Finset α) : Prop :=
  ∀ t ∈ s.powerset, ∃ u ∈ 𝒜, s ∩ u = t

def Finset.vcDim (𝒜 : Finset (Finset α)) : Nat :=
  ((𝒜.biUnion Finset.powerset).filter 𝒜.Shatters).sup Finset.card

def ThreeAPFree [AddMonoid α] (s : Set α) : Prop := ∀ a ∈ s, ∀ b ∈ s, ∀ c ∈ s, a + c = b + b → a = b

def rothNumberNat (n : Nat) : Nat :=
  ((Finset.range n).powerset.filter fun t => ThreeAPFree (Finset.toSet t)).sup Finset.card

-- Embeddings of orders.

inductive OrderEmbedding (α β : Type) [LE α] [LE β] where
  | ofMapLEIff (f : α → β) (hf : Function.Injective f ∧ ∀ a b, f a ≤ f b ↔ a ≤ b)

private def OrderEmbedding.coeFn [LE α] [LE β] (e : OrderEmbedding α β) : α → β :=
  match e with
  | .ofMapLEIff f _ => f

def Finset.orderEmbOfFin [LinearOrder α] (s : Finset α) {k : Nat} (h : s.card = k) : OrderEmbedding (Fin k) α :=
  .ofMapLEIff (fun i => (s.sort (· ≤ ·)).get (Fin.mk i.val sorry)) sorry
