-- Classes of propositions, and the instances that the library's types have of `BEq`, `Inhabited`,
-- `Ord` and `ToString`. The reader finds an instance by its name: the type's, `.inst`, the class's.

def bne [BEq α] (a b : α) : Bool := !(a == b)

def ReflBEq (α : Type) [BEq α] : Prop := ∀ a : α, (a == a) = true

def LawfulBEq (α : Type) [BEq α] : Prop := ∀ a b : α, (a == b) = true ↔ a = b

def PartialEquivBEq (α : Type) [BEq α] : Prop :=
  (∀ a b : α, (a == b) = true → (b == a) = true) ∧
    ∀ a b c : α, (a == b) = true → (b == c) = true → (a == c) = true

def EquivBEq (α : Type) [BEq α] : Prop := ReflBEq α ∧ PartialEquivBEq α

def Std.Associative (op : α → α → α) : Prop := ∀ a b c, op (op a b) c = op a (op b c)

def Std.Commutative (op : α → α → α) : Prop := ∀ a b, op a b = op b a

def Std.IdempotentOp (op : α → α → α) : Prop := ∀ a, op a a = a

def Std.LawfulLeftIdentity (op : α → β → β) (o : α) : Prop := ∀ a, op o a = a

def Std.LawfulRightIdentity (op : α → β → α) (o : β) : Prop := ∀ a, op a o = a

def Std.LawfulIdentity (op : α → α → α) (o : α) : Prop := ∀ a, op o a = a ∧ op a o = a

def LeftCommutative (op : α → β → β) : Prop := ∀ a a' b, op a (op a' b) = op a' (op a b)

def RightCommutative {α β : Type} (op : β → α → β) : Prop :=
  ∀ b a a', op (op b a) a' = op (op b a') a

def Std.Refl (r : α → α → Prop) : Prop := ∀ a, r a a

def Std.Irrefl (r : α → α → Prop) : Prop := ∀ a, ¬ r a a

def Std.Symm (r : α → α → Prop) : Prop := ∀ a b, r a b → r b a

def Std.Asymm (r : α → α → Prop) : Prop := ∀ a b, r a b → ¬ r b a

def Std.Antisymm (r : α → α → Prop) : Prop := ∀ a b, r a b → r b a → a = b

def Std.Total (r : α → α → Prop) : Prop := ∀ a b, r a b ∨ r b a

def Std.Trichotomous (r : α → α → Prop) : Prop := ∀ a b, ¬ r a b → ¬ r b a → a = b

def Trans (r : α → β → Prop) (s : β → γ → Prop) (t : α → γ → Prop) : Prop :=
  ∀ a b c, r a b → s b c → t a c

def IsRefl (α : Type) (r : α → α → Prop) : Prop := Std.Refl r

def IsIrrefl (α : Type) (r : α → α → Prop) : Prop := Std.Irrefl r

def IsSymm (α : Type) (r : α → α → Prop) : Prop := Std.Symm r

def IsAsymm (α : Type) (r : α → α → Prop) : Prop := Std.Asymm r

def IsAntisymm (α : Type) (r : α → α → Prop) : Prop := Std.Antisymm r

def IsTotal (α : Type) (r : α → α → Prop) : Prop := Std.Total r

def IsTrichotomous (α : Type) (lt : α → α → Prop) : Prop := Std.Trichotomous lt

def IsTrans (α : Type) (r : α → α → Prop) : Prop := ∀ a b c, r a b → r b c → r a c

def IsPreorder (α : Type) (r : α → α → Prop) : Prop := Std.Refl r ∧ IsTrans α r

def IsPartialOrder (α : Type) (r : α → α → Prop) : Prop := IsPreorder α r ∧ Std.Antisymm r

def IsLinearOrder (α : Type) (r : α → α → Prop) : Prop := IsPartialOrder α r ∧ Std.Total r

def IsEquiv (α : Type) (r : α → α → Prop) : Prop := IsPreorder α r ∧ Std.Symm r

def IsStrictOrder (α : Type) (r : α → α → Prop) : Prop := Std.Irrefl r ∧ IsTrans α r

def IsStrictWeakOrder (α : Type) (lt : α → α → Prop) : Prop :=
  IsStrictOrder α lt ∧ ∀ a b c, ¬ lt a b ∧ ¬ lt b a → ¬ lt b c ∧ ¬ lt c b → ¬ lt a c ∧ ¬ lt c a

def IsStrictTotalOrder (α : Type) (lt : α → α → Prop) : Prop :=
  Std.Trichotomous lt ∧ IsStrictOrder α lt

def Std.IsPreorder (α : Type) [LE α] : Prop :=
  (∀ a : α, a ≤ a) ∧ ∀ a b c : α, a ≤ b → b ≤ c → a ≤ c

def Std.IsPartialOrder (α : Type) [LE α] : Prop :=
  Std.IsPreorder α ∧ ∀ a b : α, a ≤ b → b ≤ a → a = b

def Std.IsLinearPreorder (α : Type) [LE α] : Prop := Std.IsPreorder α ∧ ∀ a b : α, a ≤ b ∨ b ≤ a

def Std.IsLinearOrder (α : Type) [LE α] : Prop := Std.IsPartialOrder α ∧ ∀ a b : α, a ≤ b ∨ b ≤ a

def Std.LawfulOrderLT (α : Type) [LT α] [LE α] : Prop := ∀ a b : α, a < b ↔ a ≤ b ∧ ¬ b ≤ a

def Std.MinEqOr (α : Type) [Min α] : Prop := ∀ a b : α, min a b = a ∨ min a b = b

def Std.MaxEqOr (α : Type) [Max α] : Prop := ∀ a b : α, max a b = a ∨ max a b = b

def Std.LawfulOrderInf (α : Type) [Min α] [LE α] : Prop :=
  ∀ a b c : α, a ≤ min b c ↔ a ≤ b ∧ a ≤ c

def Std.LawfulOrderSup (α : Type) [Max α] [LE α] : Prop :=
  ∀ a b c : α, max a b ≤ c ↔ a ≤ c ∧ b ≤ c

def Std.LawfulOrderLeftLeaningMin (α : Type) [Min α] [LE α] : Prop :=
  ∀ a b : α, min a b = if a ≤ b then a else b

def Std.LawfulOrderLeftLeaningMax (α : Type) [Max α] [LE α] : Prop :=
  ∀ a b : α, max a b = if b ≤ a then a else b

def Std.LawfulOrderMin (α : Type) [Min α] [LE α] : Prop := Std.MinEqOr α ∧ Std.LawfulOrderInf α

def Std.LawfulOrderMax (α : Type) [Max α] [LE α] : Prop := Std.MaxEqOr α ∧ Std.LawfulOrderSup α

-- `BEq`. Each of these is equality where the instances that it takes are, and the reader relies on that.

private def List.sameBy (f : α → α → Bool) : List α → List α → Bool
  | [], [] => true
  | a :: as, b :: bs => f a b && List.sameBy f as bs
  | _, _ => false

private def List.instBEq [BEq α] : BEq (List α) := ⟨List.sameBy fun a b => a == b⟩

private def Array.instBEq [BEq α] : BEq (Array α) := ⟨fun a b => a.toList == b.toList⟩

private def Option.instBEq [BEq α] : BEq (Option α) :=
  ⟨fun
    | none, none => true
    | some a, some b => a == b
    | _, _ => false⟩

private def Sum.instBEq [BEq α] [BEq β] : BEq (Sum α β) :=
  ⟨fun
    | .inl a, .inl b => a == b
    | .inr a, .inr b => a == b
    | _, _ => false⟩

private def Prod.instBEq [BEq α] [BEq β] : BEq (α × β) := ⟨fun a b => a.1 == b.1 && a.2 == b.2⟩

private def Subtype.instBEq {p : α → Prop} [BEq α] : BEq (Subtype p) := ⟨fun a b => a.val == b.val⟩

-- `Inhabited`. In a number type the default is 0.

private def Bool.instInhabited : Inhabited Bool := ⟨false⟩

private def Unit.instInhabited : Inhabited Unit := ⟨()⟩

private def Prop.instInhabited : Inhabited Prop := ⟨True⟩

private def Char.instInhabited : Inhabited Char := ⟨'A'⟩

private def String.instInhabited : Inhabited String := ⟨""⟩

private def Ordering.instInhabited : Inhabited Ordering := ⟨.lt⟩

private def List.instInhabited : Inhabited (List α) := ⟨[]⟩

private def Array.instInhabited : Inhabited (Array α) := ⟨#[]⟩

private def Option.instInhabited : Inhabited (Option α) := ⟨none⟩

private def Set.instInhabited : Inhabited (Set α) := ⟨∅⟩

private def Finset.instInhabited : Inhabited (Finset α) := ⟨∅⟩

private def Multiset.instInhabited : Inhabited (Multiset α) := ⟨Multiset.ofList []⟩

private def WithBot.instInhabited : Inhabited (WithBot α) := ⟨⊥⟩

private def WithTop.instInhabited : Inhabited (WithTop α) := ⟨⊤⟩

private def Except.instInhabited [Inhabited ε] : Inhabited (Except ε α) := ⟨.error default⟩

private def Prod.instInhabited [Inhabited α] [Inhabited β] : Inhabited (α × β) :=
  ⟨(default, default)⟩

private def Function.instInhabited [Inhabited β] : Inhabited (α → β) := ⟨fun _ => default⟩

-- `Ord`. A linear order that has none of these compares by `<` and `=`.

private def Ordering.rank : Ordering → Nat
  | .lt => 0
  | .eq => 1
  | .gt => 2

private def Ordering.instOrd : Ord Ordering := ⟨fun a b => compare (Ordering.rank a) (Ordering.rank b)⟩

private def Option.instOrd [Ord α] : Ord (Option α) :=
  ⟨fun
    | none, none => .eq
    | none, some _ => .lt
    | some _, none => .gt
    | some a, some b => compare a b⟩

private def List.orderBy (f : α → α → Ordering) : List α → List α → Ordering
  | [], [] => .eq
  | [], _ => .lt
  | _, [] => .gt
  | a :: as, b :: bs => if f a b = .eq then List.orderBy f as bs else f a b

private def List.instOrd [Ord α] : Ord (List α) := ⟨List.orderBy fun a b => compare a b⟩

private def Array.instOrd [Ord α] : Ord (Array α) := ⟨fun a b => compare a.toList b.toList⟩

private def Subtype.instOrd {p : α → Prop} [Ord α] : Ord (Subtype p) :=
  ⟨fun a b => compare a.val b.val⟩

private def Unit.instOrd : Ord Unit := ⟨fun _ _ => .eq⟩

private def Char.instOrd : Ord Char := ⟨fun a b => compare a.toNat b.toNat⟩

private def String.instOrd : Ord String := ⟨fun a b => compare a.toList b.toList⟩

def compareOn {β α : Type} [Ord β] (f : α → β) (x y : α) : Ordering := compare (f x) (f y)

def compareLex {α β : Type} (cmp₁ cmp₂ : α → β → Ordering) (a : α) (b : β) : Ordering :=
  (cmp₁ a b).then (cmp₂ a b)

def lexOrd {α β : Type} [Ord α] [Ord β] : Ord (α × β) :=
  ⟨fun a b => (compare a.1 b.1).then (compare a.2 b.2)⟩

-- The operation of each of Lean's ways to make an instance, such as `instance : LT T := ltOfOrd`.

private def ltOfOrd.operation [Ord α] (a b : α) : Prop := compare a b = .lt

private def leOfOrd.operation [Ord α] (a b : α) : Prop := compare a b ≠ .gt

private def maxOfLe.operation [LE α] (a b : α) : α := if a ≤ b then b else a

private def minOfLe.operation [LE α] (a b : α) : α := if a ≤ b then a else b

-- `ToString`.

private def Nat.decimal (n : Nat) (rest : List Char) : List Char :=
  if n < 10 then Char.ofNat (48 + n) :: rest else Nat.decimal (n / 10) (Char.ofNat (48 + n % 10) :: rest)

private def Nat.instToString : ToString Nat := ⟨fun n => String.ofList (Nat.decimal n [])⟩

private def Int.instToString : ToString Int :=
  ⟨fun z => if z < 0 then "-" ++ toString z.natAbs else toString z.natAbs⟩

private def Fin.instToString {n : Nat} : ToString (Fin n) := ⟨fun i => toString i.val⟩

private def Bool.instToString : ToString Bool := ⟨fun b => if b then "true" else "false"⟩

private def Unit.instToString : ToString Unit := ⟨fun _ => "()"⟩

private def Char.instToString : ToString Char := ⟨fun c => String.ofList [c]⟩

private def String.instToString : ToString String := ⟨fun s => s⟩

private def String.withCommas : List String → String
  | [] => ""
  | [s] => s
  | s :: rest => s ++ ", " ++ String.withCommas rest

private def List.instToString [ToString α] : ToString (List α) :=
  ⟨fun l => "[" ++ String.withCommas (l.map fun a => toString a) ++ "]"⟩

private def Array.instToString [ToString α] : ToString (Array α) :=
  ⟨fun a => "#" ++ toString a.toList⟩

private def Prod.instToString [ToString α] [ToString β] : ToString (α × β) :=
  ⟨fun p => "(" ++ toString p.1 ++ ", " ++ toString p.2 ++ ")"⟩

private def Subtype.instToString {p : α → Prop} [ToString α] : ToString (Subtype p) :=
  ⟨fun a => toString a.val⟩

private def String.asArgument (s : String) : String :=
  match s.toList with
  | '(' :: _ | '[' :: _ | '{' :: _ | '#' :: '[' :: _ => s
  | cs => if ∃ c ∈ cs, c = ' ' ∨ c = '\t' ∨ c = '\r' ∨ c = '\n' then "(" ++ s ++ ")" else s

private def Option.instToString [ToString α] : ToString (Option α) :=
  ⟨fun
    | none => "none"
    | some a => "(some " ++ String.asArgument (toString a) ++ ")"⟩

private def Sum.instToString [ToString α] [ToString β] : ToString (Sum α β) :=
  ⟨fun
    | .inl a => "(inl " ++ String.asArgument (toString a) ++ ")"
    | .inr b => "(inr " ++ String.asArgument (toString b) ++ ")"⟩

-- Operations that the library's types have by way of their orders.

private def List.maxOp [LT α] (a b : List α) : List α := if a ≤ b then b else a

private def List.minOp [LT α] (a b : List α) : List α := if a ≤ b then a else b

private def String.maxOp (a b : String) : String := if a ≤ b then b else a

private def String.minOp (a b : String) : String := if a ≤ b then a else b

private def Char.maxOp (a b : Char) : Char := if a ≤ b then b else a

private def Char.minOp (a b : Char) : Char := if a ≤ b then a else b

private def Multiset.maxOp (s t : Multiset α) : Multiset α := Multiset.union s t

private def Multiset.minOp (s t : Multiset α) : Multiset α := Multiset.inter s t

private def Multiset.botOp {α : Type} : Multiset α := Multiset.zero

private def Multiset.smulOp (n : Nat) (s : Multiset α) : Multiset α :=
  match n with
  | 0 => 0
  | k + 1 => Multiset.smulOp k s + s

private def Bool.complOp (b : Bool) : Bool := !b

private def Finset.topOp [Fintype α] : Finset α := Finset.univ
