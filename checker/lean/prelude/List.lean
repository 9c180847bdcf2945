-- Lists: building them and taking them apart.

def List.length : List α → Nat
  | [] => 0
  | _ :: rest => List.length rest + 1

protected def List.append : List α → List α → List α
  | [], bs => bs
  | a :: rest, bs => a :: List.append rest bs

def List.map (f : α → β) (l : List α) : List β :=
  match l with
  | [] => []
  | a :: rest => f a :: List.map f rest

def List.Mem (as : List α) (a : α) : Prop :=
  match as with
  | [] => False
  | b :: rest => a = b ∨ List.Mem rest a

protected def List.Subset (l₁ l₂ : List α) : Prop := ∀ a ∈ l₁, a ∈ l₂

def List.singleton (a : α) : List α := List.cons a List.nil
