-- Mathlib's small types of data. The reader finds an operation by its name, as `SignType.mul`.

inductive SignType where
  | zero
  | neg
  | pos

private def SignType.toInt (s : SignType) : Int :=
  match s with
  | .zero => 0
  | .neg => -1
  | .pos => 1

def SignType.sign [Zero α] [Preorder α] [DecidableLT α] (a : α) : SignType :=
  if 0 < a then .pos else if a < 0 then .neg else .zero

private def SignType.one : SignType := .pos

private def SignType.top : SignType := .pos

private def SignType.bot : SignType := .neg

private def SignType.negOp (s : SignType) : SignType := SignType.sign (-s.toInt)

private def SignType.mul (s t : SignType) : SignType := SignType.sign (s.toInt * t.toInt)

private def SignType.le (s t : SignType) : Prop := s.toInt ≤ t.toInt

private def SignType.lt (s t : SignType) : Prop := s.toInt < t.toInt

private def SignType.max (s t : SignType) : SignType := if s ≤ t then t else s

private def SignType.min (s t : SignType) : SignType := if s ≤ t then s else t

-- A partial value is classically an optional one.

inductive Part (α : Type) where
  | none
  | some (a : α)

def Part.mk (Dom : Prop) (get : Dom → α) : Part α := if Dom then .some (get sorry) else .none

def Part.Dom (self : Part α) : Prop := self ≠ .none

def Part.get (self : Part α) (h : self.Dom) : α :=
  match self with
  | .some a => a

protected def Part.Mem (o : Part α) (a : α) : Prop := o = .some a

def Part.ofOption (o : Option α) : Part α := o.elim .none .some

protected def Part.bind (f : Part α) (g : α → Part β) : Part β :=
  match f with
  | .none => .none
  | .some a => g a

def Part.map (f : α → β) (o : Part α) : Part β := o.bind fun a => .some (f a)

def Part.assert (p : Prop) (f : p → Part α) : Part α := if p then f sorry else .none

private def Part.bot {α : Type} : Part α := .none

private def Part.le (x y : Part α) : Prop := x = .none ∨ x = y

private def Part.lt (x y : Part α) : Prop := x = .none ∧ y ≠ .none

structure NonemptyInterval (α : Type) [LE α] where
  toProd : α × α
  fst_le_snd : toProd.1 ≤ toProd.2

def NonemptyInterval.fst [LE α] (s : NonemptyInterval α) : α := s.toProd.1

def NonemptyInterval.snd [LE α] (s : NonemptyInterval α) : α := s.toProd.2

def NonemptyInterval.pure [Preorder α] (a : α) : NonemptyInterval α := ⟨(a, a), sorry⟩

private def NonemptyInterval.Mem [Preorder α] (s : NonemptyInterval α) (a : α) : Prop :=
  s.fst ≤ a ∧ a ≤ s.snd

private def NonemptyInterval.coe [Preorder α] (s : NonemptyInterval α) : Set α :=
  Set.Icc s.fst s.snd

private def NonemptyInterval.le [LE α] (s t : NonemptyInterval α) : Prop :=
  t.fst ≤ s.fst ∧ s.snd ≤ t.snd

private def NonemptyInterval.lt [Preorder α] (s t : NonemptyInterval α) : Prop := s ≤ t ∧ ¬t ≤ s

class Setoid (α : Type) where
  r : α → α → Prop
  iseqv : Equivalence r

private def Setoid.coeFn (s : Setoid α) : α → α → Prop := s.r

def Setoid.ker (f : α → β) : Setoid α := ⟨fun a b => f a = f b, sorry⟩

def Setoid.comap (f : α → β) (r : Setoid β) : Setoid α := ⟨fun a b => r.r (f a) (f b), sorry⟩

def Setoid.classes (r : Setoid α) : Set (Set α) := Set.range fun b => {a | r.r a b}

def Setoid.IsPartition (c : Set (Set α)) : Prop := ∅ ∉ c ∧ ∀ a : α, ∃! s, s ∈ c ∧ a ∈ s

private def Setoid.le (s t : Setoid α) : Prop := ∀ a b, s.r a b → t.r a b

private def Setoid.lt (s t : Setoid α) : Prop := s ≤ t ∧ ¬t ≤ s

private def Setoid.bot {α : Type} : Setoid α := ⟨fun a b => a = b, sorry⟩

private def Setoid.top {α : Type} : Setoid α := ⟨fun _ _ => True, sorry⟩

private def Setoid.min (s t : Setoid α) : Setoid α := ⟨fun a b => s.r a b ∧ t.r a b, sorry⟩

-- Its `+` and `*` are not those of sets, and are not read.
def Language (α : Type) : Type := Set (List α)

def Language.reverse (l : Language α) : Language α := {w : List α | w.reverse ∈ l}

def Language.leftQuotient (L : Language α) (x : List α) : Language α := {y : List α | x ++ y ∈ L}
