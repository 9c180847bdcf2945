-- Multisets. `representative` is any list of the elements, so no value here may depend on its order.
-- A fold is safe as Lean asks for a proof that it commutes, and a sort as Lean asks for a linear order.

protected def Multiset.zero {α : Type} : Multiset α := Multiset.ofList []

protected def Multiset.singleton (a : α) : Multiset α := Multiset.ofList [a]

def Multiset.cons (a : α) (s : Multiset α) : Multiset α := Multiset.ofList (a :: s.representative)

def Multiset.replicate (n : Nat) (a : α) : Multiset α := Multiset.ofList (List.replicate n a)

def Multiset.range (n : Nat) : Multiset Nat := Multiset.ofList (List.range n)

def Multiset.Nat.antidiagonal (n : Nat) : Multiset (Nat × Nat) :=
  Multiset.ofList (List.Nat.antidiagonal n)

def Multiset.card (s : Multiset α) : Nat := s.representative.length

def Multiset.Mem (s : Multiset α) (a : α) : Prop := a ∈ s.representative

protected def Multiset.Subset (s t : Multiset α) : Prop := s.representative ⊆ t.representative

protected def Multiset.SSubset (s t : Multiset α) : Prop := s.Subset t ∧ ¬t.Subset s

protected def Multiset.Le (s t : Multiset α) : Prop := s.representative.Subperm t.representative

private def Multiset.le (s t : Multiset α) : Prop := s.Le t

private def Multiset.lt (s t : Multiset α) : Prop := s.card < t.card ∧ s.Le t

def Multiset.Nodup (s : Multiset α) : Prop := s.representative.Nodup

def Multiset.Pairwise (r : α → α → Prop) (m : Multiset α) : Prop :=
  ∃ l ∈ m.representative.permutations', List.Pairwise r l

def Multiset.Rel (r : α → β → Prop) (s : Multiset α) (t : Multiset β) : Prop :=
  match s.representative with
  | [] => t.card = 0
  | a :: rest => ∃ b ∈ t.representative, r a b ∧ Multiset.Rel r (Multiset.ofList rest) (t.erase b)

def Multiset.filter (p : α → Prop) [DecidablePred p] (s : Multiset α) : Multiset α :=
  Multiset.ofList (s.representative.filter fun a => decide (p a))

def Multiset.countP (p : α → Prop) [DecidablePred p] (s : Multiset α) : Nat :=
  s.representative.countP fun a => decide (p a)

def Multiset.count [DecidableEq α] (a : α) (s : Multiset α) : Nat := s.countP fun b => a = b

def Multiset.choose (p : α → Prop) [DecidablePred p] (l : Multiset α)
    (hp : ∃! a, a ∈ l ∧ p a) : α :=
  match (l.filter p).representative.dedup with
  | [a] => a

def Multiset.erase [DecidableEq α] (s : Multiset α) (a : α) : Multiset α :=
  Multiset.ofList (s.representative.without a)

def Multiset.dedup [DecidableEq α] (s : Multiset α) : Multiset α :=
  Multiset.ofList s.representative.dedup

protected def Multiset.add (s₁ s₂ : Multiset α) : Multiset α :=
  Multiset.ofList (s₁.representative ++ s₂.representative)

protected def Multiset.sub [DecidableEq α] (s t : Multiset α) : Multiset α :=
  Multiset.ofList (t.representative.foldl List.without s.representative)

def Multiset.union [DecidableEq α] (s t : Multiset α) : Multiset α := s.add (t.sub s)

def Multiset.inter [DecidableEq α] (s t : Multiset α) : Multiset α := s.sub (s.sub t)

def Multiset.ndinsert [DecidableEq α] (a : α) (s : Multiset α) : Multiset α :=
  if a ∈ s then s else s.cons a

def Multiset.ndunion [DecidableEq α] (s t : Multiset α) : Multiset α := s.dedup.union t

def Multiset.ndinter [DecidableEq α] (s t : Multiset α) : Multiset α := s.filter fun a => a ∈ t

def Multiset.map (f : α → β) (s : Multiset α) : Multiset β := Multiset.ofList (s.representative.map f)

def Multiset.filterMap (f : α → Option β) (s : Multiset α) : Multiset β :=
  Multiset.ofList (s.representative.filterMap f)

def Multiset.bind (s : Multiset α) (f : α → Multiset β) : Multiset β :=
  Multiset.ofList (s.representative.flatMap fun a => (f a).representative)

def Multiset.join (S : Multiset (Multiset α)) : Multiset α := S.bind fun s => s

def Multiset.product (s : Multiset α) (t : Multiset β) : Multiset (α × β) :=
  Multiset.ofList (s.representative.product t.representative)

def Multiset.disjSum (s : Multiset α) (t : Multiset β) : Multiset (Sum α β) :=
  Multiset.add (s.map Sum.inl) (t.map Sum.inr)

def Multiset.attach (s : Multiset α) : Multiset { x // x ∈ s } := s.map fun a => ⟨a, sorry⟩

def Multiset.pmap {α β : Type} {p : α → Prop} (f : (a : α) → p a → β) (s : Multiset α)
    (H : ∀ a ∈ s, p a) : Multiset β :=
  s.map fun a => f a sorry

def Multiset.powersetAux (l : List α) : List (Multiset α) := l.sublists.map Multiset.ofList

def Multiset.powersetAux' (l : List α) : List (Multiset α) := l.sublists'.map Multiset.ofList

def Multiset.powersetCardAux (n : Nat) (l : List α) : List (Multiset α) :=
  (l.sublistsLen n).map Multiset.ofList

def Multiset.powerset (s : Multiset α) : Multiset (Multiset α) :=
  Multiset.ofList (Multiset.powersetAux s.representative)

def Multiset.powersetCard (n : Nat) (s : Multiset α) : Multiset (Multiset α) :=
  Multiset.ofList (Multiset.powersetCardAux n s.representative)

def Multiset.antidiagonal (s : Multiset α) : Multiset (Multiset α × Multiset α) :=
  s.powerset.map fun t => (t, s.sub t)

def Multiset.Sections (s : Multiset (Multiset α)) : Multiset (Multiset α) :=
  Multiset.ofList ((s.representative.map Multiset.representative).sections.map Multiset.ofList)

def Multiset.foldl {α β : Type} (f : β → α → β) [RightCommutative f] (b : β) (s : Multiset α) : β :=
  s.representative.foldl f b

def Multiset.foldr (f : α → β → β) [LeftCommutative f] (b : β) (s : Multiset α) : β :=
  s.representative.foldr f b

def Multiset.fold (op : α → α → α) [hc : Std.Commutative op] [ha : Std.Associative op] (b : α)
    (s : Multiset α) : α :=
  s.representative.foldr op b

def Multiset.sum {M : Type} [AddCommMonoid M] (s : Multiset M) : M := s.representative.sum

def Multiset.prod {M : Type} [CommMonoid M] (s : Multiset M) : M := s.representative.prod

def Multiset.sup [SemilatticeSup α] [OrderBot α] (s : Multiset α) : α :=
  s.representative.foldr (fun a b => a ⊔ b) ⊥

def Multiset.inf [SemilatticeInf α] [OrderTop α] (s : Multiset α) : α :=
  s.representative.foldr (fun a b => a ⊓ b) ⊤

def Multiset.sort (s : Multiset α) (r : α → α → Prop := by exact fun a b => a ≤ b) [DecidableRel r]
    [IsTrans α r] [Std.Antisymm r] [Std.Total r] : List α :=
  s.representative.insertionSort r

opaque Multiset.toList (s : Multiset α) : List α

def Multiset.toFinset [DecidableEq α] (s : Multiset α) : Finset α := s.representative.toFinset

-- Finite sets, as the multisets that repeat nothing.

def Finset.mk (val : Multiset α) (nodup : val.Nodup) : Finset α := val.toFinset

opaque Finset.toList (s : Finset α) : List α

def Finset.sort (s : Finset α) (r : α → α → Prop := by exact fun a b => a ≤ b) [DecidableRel r]
    [IsTrans α r] [Std.Antisymm r] [Std.Total r] : List α :=
  s.val.representative.insertionSort r

def Finset.fold {α β : Type} (op : β → β → β) [hc : Std.Commutative op] [ha : Std.Associative op]
    (b : β) (f : α → β) (s : Finset α) : β :=
  (s.val.representative.map f).foldr op b

def Finset.attach (s : Finset α) : Finset { x // x ∈ s } :=
  (s.val.map fun a => (⟨a, sorry⟩ : { x // x ∈ s })).toFinset

def Finset.disjSum (s : Finset α) (t : Finset β) : Finset (Sum α β) := (s.val.disjSum t.val).toFinset

def Finset.toLeft (u : Finset (Sum α β)) : Finset α := (u.val.filterMap Sum.getLeft?).toFinset

def Finset.toRight (u : Finset (Sum α β)) : Finset β := (u.val.filterMap Sum.getRight?).toFinset

def Finset.choose (p : α → Prop) [DecidablePred p] (l : Finset α) (hp : ∃! a, a ∈ l ∧ p a) : α :=
  l.val.choose p sorry

def Finset.image₂ {α β γ : Type} [DecidableEq γ] (f : α → β → γ) (s : Finset α) (t : Finset β) :
    Finset γ :=
  s.biUnion fun a => t.image (f a)

protected def Finset.Nontrivial (s : Finset α) : Prop := 1 < s.card
