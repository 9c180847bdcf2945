-- A type with another order. To Lean `αᵒᵈ` is α under another name, and only a term's written type
-- tells which order applies. Here it is a copy of α, so a term that takes one for the other is
-- refused. It is no structure, or `p.1` would be the whole of a pair `p : α ×ₗ β`.

inductive OrderDual (α : Type) where
  | private mk (val : α)

def OrderDual.toDual (a : α) : OrderDual α := .mk a

def OrderDual.ofDual (a : OrderDual α) : α :=
  match a with
  | .mk a => a

private def OrderDual.le [LE α] (a b : OrderDual α) : Prop := b.ofDual ≤ a.ofDual

private def OrderDual.lt [LT α] (a b : OrderDual α) : Prop := b.ofDual < a.ofDual

private def OrderDual.max [Min α] (a b : OrderDual α) : OrderDual α := .mk (a.ofDual ⊓ b.ofDual)

private def OrderDual.min [Max α] (a b : OrderDual α) : OrderDual α := .mk (a.ofDual ⊔ b.ofDual)

private def OrderDual.top [Bot α] : OrderDual α := .mk ⊥

private def OrderDual.bot [Top α] : OrderDual α := .mk ⊤

inductive Lex (α : Type) where
  | private mk (val : α)

def toLex (a : α) : Lex α := .mk a

def ofLex (a : Lex α) : α :=
  match a with
  | .mk a => a

private def Lex.zero [Zero α] : Lex α := .mk 0

private def Lex.add [Add α] (a b : Lex α) : Lex α := .mk (ofLex a + ofLex b)

-- The order of `Lex α` depends on the shape of α.

private def Prod.Lex.le [LT α] [LE β] (x y : _root_.Lex (α × β)) : Prop :=
  Prod.Lex (· < ·) (· ≤ ·) (ofLex x) (ofLex y)

private def Prod.Lex.lt [LT α] [LT β] (x y : _root_.Lex (α × β)) : Prop :=
  Prod.Lex (· < ·) (· < ·) (ofLex x) (ofLex y)

private def Pi.Lex.lt [LT α] [LT β] (x y : _root_.Lex (α → β)) : Prop :=
  ∃ i, ofLex x i < ofLex y i ∧ ∀ j, j < i → ofLex x j = ofLex y j

private def Pi.Lex.le [LT α] [LT β] (x y : _root_.Lex (α → β)) : Prop := x = y ∨ x < y

private def Pi.Lex.max [LT α] [LT β] (x y : _root_.Lex (α → β)) : _root_.Lex (α → β) :=
  if x ≤ y then y else x

private def Pi.Lex.min [LT α] [LT β] (x y : _root_.Lex (α → β)) : _root_.Lex (α → β) :=
  if x ≤ y then x else y

private def Pi.Lex.bot {α : Type} [Bot β] : _root_.Lex (α → β) := toLex fun _ => ⊥

private def Lex.coeFn (x : Lex (α → β)) : α → β := ofLex x
