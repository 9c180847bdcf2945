-- A type with a new least or greatest value. The reader finds an operation by its name, as `WithBot.le`.

inductive WithBot (α : Type) where
  | private bot
  | some (val : α)

def WithBot.unbotD (d : α) (x : WithBot α) : α :=
  match x with
  | .bot => d
  | .some a => a

def WithBot.unbot (x : WithBot α) (h : x ≠ .bot) : α :=
  match x with
  | .some a => a

def WithBot.map (f : α → β) (x : WithBot α) : WithBot β :=
  match x with
  | .bot => .bot
  | .some a => .some (f a)

def WithBot.map₂ (f : α → β → γ) (x : WithBot α) (y : WithBot β) : WithBot γ :=
  match x with
  | .bot => .bot
  | .some a => y.map (f a)

private def WithBot.le [LE α] (x y : WithBot α) : Prop :=
  match x, y with
  | .bot, _ => True
  | _, .bot => False
  | .some a, .some b => a ≤ b

private def WithBot.lt [LT α] (x y : WithBot α) : Prop :=
  match x, y with
  | _, .bot => False
  | .bot, _ => True
  | .some a, .some b => a < b

private def WithBot.top [OrderTop α] : WithBot α := .some ⊤

private def WithBot.min [SemilatticeInf α] (x y : WithBot α) : WithBot α :=
  WithBot.map₂ (fun a b => a ⊓ b) x y

private def WithBot.max [SemilatticeSup α] (x y : WithBot α) : WithBot α :=
  match x, y with
  | .bot, _ => y
  | _, .bot => x
  | .some a, .some b => .some (a ⊔ b)

private def WithBot.zero [Zero α] : WithBot α := .some 0

private def WithBot.one [One α] : WithBot α := .some 1

private def WithBot.ofNat [AddMonoidWithOne α] (n : Nat) : WithBot α := .some (n : α)

private def WithBot.add [Add α] (x y : WithBot α) : WithBot α := WithBot.map₂ (fun a b => a + b) x y

private def WithBot.mul [MulZeroClass α] (x y : WithBot α) : WithBot α :=
  if x = .some 0 ∨ y = .some 0 then .some 0 else WithBot.map₂ (fun a b => a * b) x y

inductive WithTop (α : Type) where
  | private top
  | some (val : α)

def WithTop.untopD (d : α) (x : WithTop α) : α :=
  match x with
  | .top => d
  | .some a => a

def WithTop.untop (x : WithTop α) (h : x ≠ .top) : α :=
  match x with
  | .some a => a

def WithTop.map (f : α → β) (x : WithTop α) : WithTop β :=
  match x with
  | .top => .top
  | .some a => .some (f a)

def WithTop.map₂ (f : α → β → γ) (x : WithTop α) (y : WithTop β) : WithTop γ :=
  match x with
  | .top => .top
  | .some a => y.map (f a)

private def WithTop.le [LE α] (x y : WithTop α) : Prop :=
  match x, y with
  | _, .top => True
  | .top, _ => False
  | .some a, .some b => a ≤ b

private def WithTop.lt [LT α] (x y : WithTop α) : Prop :=
  match x, y with
  | .top, _ => False
  | _, .top => True
  | .some a, .some b => a < b

private def WithTop.bot [OrderBot α] : WithTop α := .some ⊥

private def WithTop.max [SemilatticeSup α] (x y : WithTop α) : WithTop α :=
  WithTop.map₂ (fun a b => a ⊔ b) x y

private def WithTop.min [SemilatticeInf α] (x y : WithTop α) : WithTop α :=
  match x, y with
  | .top, _ => y
  | _, .top => x
  | .some a, .some b => .some (a ⊓ b)

private def WithTop.zero [Zero α] : WithTop α := .some 0

private def WithTop.one [One α] : WithTop α := .some 1

private def WithTop.ofNat [AddMonoidWithOne α] (n : Nat) : WithTop α := .some (n : α)

private def WithTop.add [Add α] (x y : WithTop α) : WithTop α := WithTop.map₂ (fun a b => a + b) x y

private def WithTop.mul [MulZeroClass α] (x y : WithTop α) : WithTop α :=
  if x = .some 0 ∨ y = .some 0 then .some 0 else WithTop.map₂ (fun a b => a * b) x y

-- At ℕ only, as Mathlib has another subtraction for a group.
private def WithTop.sub (x y : WithTop Nat) : WithTop Nat :=
  if y = .top then .some 0 else WithTop.map₂ (fun a b => a - b) x y

abbrev ENat : Type := WithTop Nat

def ENat.toNat (n : ENat) : Nat := WithTop.untopD 0 n

private def WithTop.pow (x : WithTop Nat) (n : Nat) : WithTop Nat :=
  if n = 0 then .some 1 else x.map fun a => a ^ n

def ENat.toENNReal (n : ENat) : ENNReal :=
  match n with
  | .top => ⊤
  | .some k => k

def Set.encard (s : Set α) : ENat := if s.Finite then .some s.ncard else .top

def ENat.card (α : Type) : ENat := (Set.univ : Set α).encard

def emultiplicity [Monoid α] (a b : α) : ENat :=
  if FiniteMultiplicity a b then .some (multiplicity a b) else .top

def List.maximum [Preorder α] [DecidableLT α] (l : List α) : WithBot α :=
  (l.argmax fun a => a).elim .bot .some

def List.minimum [Preorder α] [DecidableLT α] (l : List α) : WithTop α :=
  (l.argmin fun a => a).elim .top .some

def List.maximum_of_length_pos [LinearOrder α] {l : List α} (h : 0 < l.length) : α :=
  l.maximum.unbot sorry

def List.minimum_of_length_pos [LinearOrder α] {l : List α} (h : 0 < l.length) : α :=
  l.minimum.untop sorry

protected def Finset.max [LinearOrder α] (s : Finset α) : WithBot α := s.val.representative.maximum

protected def Finset.min [LinearOrder α] (s : Finset α) : WithTop α := s.val.representative.minimum

-- Predicates of order theory.

def Minimal [LE α] (P : α → Prop) (x : α) : Prop := P x ∧ ∀ y, P y → y ≤ x → x ≤ y

def Maximal [LE α] (P : α → Prop) (x : α) : Prop := P x ∧ ∀ y, P y → x ≤ y → y ≤ x

def MinimalFor {ι α : Type} [LE α] (P : ι → Prop) (f : ι → α) (i : ι) : Prop :=
  P i ∧ ∀ j, P j → f j ≤ f i → f i ≤ f j

def MaximalFor {ι α : Type} [LE α] (P : ι → Prop) (f : ι → α) (i : ι) : Prop :=
  P i ∧ ∀ j, P j → f i ≤ f j → f j ≤ f i

def SupClosed [SemilatticeSup α] (s : Set α) : Prop := ∀ a ∈ s, ∀ b ∈ s, a ⊔ b ∈ s

def InfClosed [SemilatticeInf α] (s : Set α) : Prop := ∀ a ∈ s, ∀ b ∈ s, a ⊓ b ∈ s

def Set.OrdConnected [Preorder α] (s : Set α) : Prop :=
  ∀ a ∈ s, ∀ c ∈ s, ∀ b, a ≤ b → b ≤ c → b ∈ s

def GaloisConnection [Preorder α] [Preorder β] (l : α → β) (u : β → α) : Prop :=
  ∀ a b, l a ≤ b ↔ a ≤ u b

def IsChain (r : α → α → Prop) (s : Set α) : Prop := ∀ a ∈ s, ∀ b ∈ s, a = b ∨ r a b ∨ r b a

def IsIdempotentElem {M : Type} [Mul M] (a : M) : Prop := a * a = a
