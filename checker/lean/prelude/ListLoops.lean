-- The loops and marks inside Lean's own definitions, which its lemmas mention.

def wfParam (a : α) : α := a

def List.lengthTRAux (l : List α) (n : Nat) : Nat := l.length + n

def List.range.loop (n : Nat) (acc : List Nat) : List Nat := List.range n ++ acc

def List.replicateTR.loop (a : α) (n : Nat) (acc : List α) : List α := List.replicate n a ++ acc

def List.mapTR.loop (f : α → β) (l : List α) (acc : List β) : List β := acc.reverse ++ l.map f

def List.filterTR.loop (p : α → Bool) (l acc : List α) : List α := acc.reverse ++ l.filter p

def List.countP.go (p : α → Bool) (l : List α) (acc : Nat) : Nat := acc + l.countP p

def List.findIdx?.go (p : α → Bool) (l : List α) (i : Nat) : Option Nat :=
  (l.findIdx? p).map fun k => i + k

def List.splitAt.go (l xs : List α) (n : Nat) (acc : List α) : List α × List α :=
  if n < xs.length then (acc.reverse ++ xs.take n, xs.drop n) else (l, [])
