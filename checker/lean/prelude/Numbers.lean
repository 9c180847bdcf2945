-- Recursions and tests on numbers and truth values.

def Nat.beq (a b : Nat) : Bool := decide (a = b)

def Nat.ble (a b : Nat) : Bool := decide (a ≤ b)

def Nat.blt (a b : Nat) : Bool := decide (a < b)

protected def Nat.le (n m : Nat) : Prop := n ≤ m

protected def Nat.lt (n m : Nat) : Prop := n < m

protected def Int.add (m n : Int) : Int := m + n

protected def Int.sub (m n : Int) : Int := m - n

protected def Int.mul (m n : Int) : Int := m * n

protected def Int.neg (n : Int) : Int := -n

def Nat.repeat (f : α → α) (n : Nat) (a : α) : α := Nat.iterate f n a

def Nat.fold {α : Type} (n : Nat) (f : (i : Nat) → i < n → α → α) (init : α) : α :=
  (List.range n).foldl (fun a i => f i sorry a) init

def Nat.all (n : Nat) (f : (i : Nat) → i < n → Bool) : Bool := (List.range n).all fun i => f i sorry

def Nat.any (n : Nat) (f : (i : Nat) → i < n → Bool) : Bool := (List.range n).any fun i => f i sorry

private def Nat.firstFrom (p : Nat → Prop) (n : Nat) : Nat :=
  if p n then n else Nat.firstFrom p (n + 1)

protected def Nat.find {p : Nat → Prop} [DecidablePred p] (H : ∃ n, p n) : Nat := Nat.firstFrom p 0

def Nat.findGreatest (P : Nat → Prop) [DecidablePred P] (n : Nat) : Nat :=
  if n = 0 ∨ P n then n else Nat.findGreatest P (n - 1)

def Fin.foldl {α : Type} (n : Nat) (f : α → Fin n → α) (init : α) : α :=
  (List.finRange n).foldl f init

def Fin.foldr {α : Type} (n : Nat) (f : Fin n → α → α) (init : α) : α :=
  (List.finRange n).foldr f init

def Fin.append {m n : Nat} {α : Type} (a : Fin m → α) (b : Fin n → α) (i : Fin (m + n)) : α :=
  if i.val < m then a (Fin.mk i.val sorry) else b (Fin.mk (i.val - m) sorry)

def Bool.toInt (b : Bool) : Int := if b then 1 else 0

def Bool.atLeastTwo (a b c : Bool) : Bool := if a then b || c else b && c
