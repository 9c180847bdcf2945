-- Lists: predicates. Lean defines most by rules or with `∃`. Here each is a recursion that decides it.

def List.Mem (a : α) (l : List α) : Prop :=
  match l with
  | [] => False
  | b :: rest => a = b ∨ List.Mem a rest

protected def List.Subset (l₁ l₂ : List α) : Prop := ∀ a ∈ l₁, a ∈ l₂

def List.Disjoint (l₁ l₂ : List α) : Prop := ∀ a ∈ l₁, a ∉ l₂

def List.Forall (p : α → Prop) (l : List α) : Prop := ∀ a ∈ l, p a

def List.Pairwise (R : α → α → Prop) (l : List α) : Prop :=
  match l with
  | [] => True
  | a :: rest => (∀ b ∈ rest, R a b) ∧ List.Pairwise R rest

def List.Nodup (l : List α) : Prop :=
  match l with
  | [] => True
  | a :: rest => a ∉ rest ∧ List.Nodup rest

def List.Duplicate (x : α) (l : List α) : Prop := List.Sublist [x, x] l

def List.Triplewise (p : α → α → α → Prop) (l : List α) : Prop :=
  match l with
  | [] => True
  | a :: rest => List.Pairwise (p a) rest ∧ List.Triplewise p rest

def List.Sorted (R : α → α → Prop) (l : List α) : Prop := List.Pairwise R l

def List.SortedLE [Preorder α] (l : List α) : Prop := List.Pairwise (fun a b => a ≤ b) l

def List.SortedGE [Preorder α] (l : List α) : Prop := List.Pairwise (fun a b => b ≤ a) l

def List.SortedLT [Preorder α] (l : List α) : Prop := List.Pairwise (fun a b => a < b) l

def List.SortedGT [Preorder α] (l : List α) : Prop := List.Pairwise (fun a b => b < a) l

def List.Chain (R : α → α → Prop) (a : α) (l : List α) : Prop :=
  match l with
  | [] => True
  | b :: rest => R a b ∧ List.Chain R b rest

def List.IsChain (R : α → α → Prop) (l : List α) : Prop :=
  match l with
  | [] => True
  | a :: rest => List.Chain R a rest

def List.Chain' (R : α → α → Prop) (l : List α) : Prop := List.IsChain R l

def List.Palindrome (l : List α) : Prop := l.reverse = l

def List.TFAE (l : List Prop) : Prop := ∀ p ∈ l, ∀ q ∈ l, p ↔ q

def List.Forall₂ (R : α → β → Prop) (l₁ : List α) (l₂ : List β) : Prop :=
  match l₁, l₂ with
  | [], [] => True
  | a :: as, b :: bs => R a b ∧ List.Forall₂ R as bs
  | _, _ => False

-- To pair an element with the first that fits loses nothing, as it leaves the most for the rest.

def List.Sublist (l₁ l₂ : List α) : Prop :=
  match l₁, l₂ with
  | [], _ => True
  | _, [] => False
  | a :: as, b :: bs => if a = b then List.Sublist as bs else List.Sublist l₁ bs

def List.SublistForall₂ (R : α → β → Prop) (l₁ : List α) (l₂ : List β) : Prop :=
  match l₁, l₂ with
  | [], _ => True
  | _, [] => False
  | a :: as, b :: bs => if R a b then List.SublistForall₂ R as bs else List.SublistForall₂ R l₁ bs

def List.IsPrefix (l₁ l₂ : List α) : Prop :=
  match l₁, l₂ with
  | [], _ => True
  | _, [] => False
  | a :: as, b :: bs => a = b ∧ List.IsPrefix as bs

def List.IsSuffix (l₁ l₂ : List α) : Prop := l₁ = l₂.drop (l₂.length - l₁.length)

def List.IsInfix (l₁ l₂ : List α) : Prop :=
  match l₂ with
  | [] => l₁ = []
  | _ :: rest => List.IsPrefix l₁ l₂ ∨ List.IsInfix l₁ rest

-- `List.erase` with `=` for `==`.
private def List.without (l : List α) (a : α) : List α :=
  match l with
  | [] => []
  | b :: rest => if a = b then rest else b :: List.without rest a

def List.Subperm (l₁ l₂ : List α) : Prop :=
  match l₁ with
  | [] => True
  | a :: rest => a ∈ l₂ ∧ List.Subperm rest (List.without l₂ a)

def List.Perm (l₁ l₂ : List α) : Prop := l₁.length = l₂.length ∧ List.Subperm l₁ l₂

def List.IsRotated (l l' : List α) : Prop := l' ∈ l.cyclicPermutations

def List.Lex (r : α → α → Prop) (as bs : List α) : Prop :=
  match as, bs with
  | _, [] => False
  | [], _ => True
  | a :: xs, b :: ys => r a b ∨ (a = b ∧ List.Lex r xs ys)

def List.Shortlex (r : α → α → Prop) (s t : List α) : Prop :=
  s.length < t.length ∨ (s.length = t.length ∧ List.Lex r s t)

protected def List.lt [LT α] (as bs : List α) : Prop := List.Lex (fun a b => a < b) as bs

protected def List.le [LT α] (as bs : List α) : Prop := ¬List.lt bs as
