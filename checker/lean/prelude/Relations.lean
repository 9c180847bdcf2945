-- Relations and their closures.

inductive Relation.TransGen {α : Type} (r : α → α → Prop) : α → α → Prop
  | single {a b : α} : r a b → Relation.TransGen r a b
  | tail {a b c : α} : r b c → Relation.TransGen r a b → Relation.TransGen r a c

def Relation.ReflGen (r : α → α → Prop) (a b : α) : Prop := a = b ∨ r a b

def Relation.ReflTransGen (r : α → α → Prop) (a b : α) : Prop := a = b ∨ Relation.TransGen r a b

def Relation.SymmGen (r : α → α → Prop) (a b : α) : Prop := r a b ∨ r b a

def Relation.EqvGen (r : α → α → Prop) (a b : α) : Prop :=
  Relation.ReflTransGen (Relation.SymmGen r) a b

def Relation.Comp (r : α → β → Prop) (p : β → γ → Prop) (a : α) (c : γ) : Prop := ∃ b, r a b ∧ p b c

def Relation.Join (r : α → α → Prop) (a b : α) : Prop := ∃ c, r a c ∧ r b c

protected def Relation.Map (r : α → β → Prop) (f : α → γ) (g : β → δ) (c : γ) (d : δ) : Prop :=
  ∃ a, f a = c ∧ ∃ b, g b = d ∧ r a b

def Relator.LiftFun (R : α → β → Prop) (S : γ → δ → Prop) (f : α → γ) (g : β → δ) : Prop :=
  ∀ a b, R a b → S (f a) (g b)

def Relator.LeftTotal (R : α → β → Prop) : Prop := ∀ a, ∃ b, R a b

def Relator.RightTotal (R : α → β → Prop) : Prop := ∀ b, ∃ a, R a b

def Relator.BiTotal (R : α → β → Prop) : Prop := Relator.LeftTotal R ∧ Relator.RightTotal R

def Relator.LeftUnique (R : α → β → Prop) : Prop := ∀ a a' b, R a b → R a' b → a = a'

def Relator.RightUnique (R : α → β → Prop) : Prop := ∀ a b b', R a b → R a b' → b = b'

def Relator.BiUnique (R : α → β → Prop) : Prop := Relator.LeftUnique R ∧ Relator.RightUnique R

def Equivalence (r : α → α → Prop) : Prop :=
  (∀ a, r a a) ∧ (∀ a b, r a b → r b a) ∧ ∀ a b c, r a b → r b c → r a c

def InvImage {α β : Type} (r : β → β → Prop) (f : α → β) (a b : α) : Prop := r (f a) (f b)

protected def Prod.Lex (ra : α → α → Prop) (rb : β → β → Prop) (x y : α × β) : Prop :=
  ra x.1 y.1 ∨ (x.1 = y.1 ∧ rb x.2 y.2)

def Function.FactorsThrough {α β γ : Type} (g : α → γ) (f : α → β) : Prop :=
  ∀ a b, f a = f b → g a = g b

def Function.Injective2 (f : α → β → γ) : Prop := ∀ a a' b b', f a b = f a' b' → a = a' ∧ b = b'

def Function.Semiconj (f : α → β) (ga : α → α) (gb : β → β) : Prop := ∀ a, f (ga a) = gb (f a)

protected def Function.Commute (f g : α → α) : Prop := ∀ a, f (g a) = g (f a)

def Directed {α ι : Type} (r : α → α → Prop) (f : ι → α) : Prop :=
  ∀ i j, ∃ k, r (f i) (f k) ∧ r (f j) (f k)

def DirectedOn (r : α → α → Prop) (s : Set α) : Prop := ∀ a ∈ s, ∀ b ∈ s, ∃ c ∈ s, r a c ∧ r b c

opaque Classical.choice {α : Type} (h : Nonempty α) : α

opaque Classical.choose {α : Type} {p : α → Prop} (h : ∃ x, p x) : α

protected def Set.Nontrivial (s : Set α) : Prop := ∃ a ∈ s, ∃ b ∈ s, a ≠ b
