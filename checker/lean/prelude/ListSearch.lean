-- Lists: tests, searches and sorting. `==` need not be symmetric, so its sides are in Lean's order.

def List.any (l : List α) (p : α → Bool) : Bool :=
  match l with
  | [] => false
  | a :: rest => p a || List.any rest p

def List.all (l : List α) (p : α → Bool) : Bool :=
  match l with
  | [] => true
  | a :: rest => p a && List.all rest p

def List.or (bs : List Bool) : Bool := bs.any fun b => b

def List.and (bs : List Bool) : Bool := bs.all fun b => b

def List.elem [BEq α] (a : α) (l : List α) : Bool := l.any fun b => a == b

def List.contains [BEq α] (as : List α) (a : α) : Bool := as.any fun b => a == b

def List.countP (p : α → Bool) (l : List α) : Nat := (l.filter p).length

def List.count [BEq α] (a : α) (l : List α) : Nat := l.countP fun b => b == a

def List.find? (p : α → Bool) (l : List α) : Option α :=
  match l with
  | [] => none
  | a :: rest => if p a then some a else List.find? p rest

def List.findSome? (f : α → Option β) (l : List α) : Option β :=
  match l with
  | [] => none
  | a :: rest =>
    match f a with
    | none => List.findSome? f rest
    | some b => some b

def List.findRev? (p : α → Bool) (l : List α) : Option α := l.reverse.find? p

def List.findSomeRev? (f : α → Option β) (l : List α) : Option β := l.reverse.findSome? f

def List.findIdx (p : α → Bool) (l : List α) : Nat :=
  match l with
  | [] => 0
  | a :: rest => if p a then 0 else List.findIdx p rest + 1

def List.findIdx? (p : α → Bool) (l : List α) : Option Nat :=
  if l.any p then some (l.findIdx p) else none

def List.findFinIdx? (p : α → Bool) (l : List α) : Option (Fin l.length) :=
  (l.findIdx? p).map fun i => Fin.mk i sorry

def List.idxOf [BEq α] (a : α) (l : List α) : Nat := l.findIdx fun b => b == a

def List.idxOf? [BEq α] (a : α) (l : List α) : Option Nat := l.findIdx? fun b => b == a

def List.finIdxOf? [BEq α] (a : α) (l : List α) : Option (Fin l.length) :=
  l.findFinIdx? fun b => b == a

def List.lookup [BEq α] (a : α) (l : List (α × β)) : Option β :=
  match l with
  | [] => none
  | (key, value) :: rest => if a == key then some value else List.lookup a rest

-- Adding and removing by value.

protected def List.insert [BEq α] (a : α) (l : List α) : List α := if l.elem a then l else a :: l

def List.eraseP (p : α → Bool) (l : List α) : List α :=
  match l with
  | [] => []
  | a :: rest => if p a then rest else a :: List.eraseP p rest

protected def List.erase [BEq α] (l : List α) (a : α) : List α := l.eraseP fun b => b == a

def List.replace [BEq α] (l : List α) (a b : α) : List α := l.set (l.findIdx fun x => a == x) b

def List.removeAll [BEq α] (xs ys : List α) : List α := xs.filter fun a => !ys.contains a

def List.eraseDupsBy (r : α → α → Bool) (as : List α) : List α :=
  match as with
  | [] => []
  | a :: rest => a :: List.eraseDupsBy r (rest.filter fun b => !r b a)

def List.eraseDups [BEq α] (as : List α) : List α := as.eraseDupsBy fun a b => a == b

def List.eraseRepsBy (r : α → α → Bool) (l : List α) : List α :=
  match l with
  | [] => []
  | a :: rest => a :: List.eraseRepsBy r (rest.dropWhile (r a))

def List.eraseReps [BEq α] (as : List α) : List α := as.eraseRepsBy fun a b => a == b

-- Comparing two lists.

def List.isEqv (as bs : List α) (eqv : α → α → Bool) : Bool :=
  match as, bs with
  | [], [] => true
  | a :: xs, b :: ys => eqv a b && List.isEqv xs ys eqv
  | _, _ => false

protected def List.beq [BEq α] (as bs : List α) : Bool := as.isEqv bs fun a b => a == b

def List.isPrefixOf [BEq α] (l₁ l₂ : List α) : Bool := l₁.beq (l₂.take l₁.length)

def List.isSuffixOf [BEq α] (l₁ l₂ : List α) : Bool := l₁.reverse.isPrefixOf l₂.reverse

def List.isPrefixOf? [BEq α] (l₁ l₂ : List α) : Option (List α) :=
  if l₁.isPrefixOf l₂ then some (l₂.drop l₁.length) else none

def List.isSuffixOf? [BEq α] (l₁ l₂ : List α) : Option (List α) :=
  if l₁.isSuffixOf l₂ then some (l₂.take (l₂.length - l₁.length)) else none

def List.isInfixOf_internal [BEq α] (l₁ l₂ : List α) : Bool := l₂.tails.any l₁.isPrefixOf

def List.isSublist [BEq α] (l₁ l₂ : List α) : Bool :=
  match l₁, l₂ with
  | [], _ => true
  | _, [] => false
  | a :: as, b :: bs => List.isSublist (if a == b then as else l₁) bs

def List.isPerm [BEq α] (l₁ l₂ : List α) : Bool :=
  match l₁ with
  | [] => l₂.isEmpty
  | a :: rest => l₂.elem a && List.isPerm rest (l₂.erase a)

def List.lex [BEq α] (l₁ l₂ : List α) (lt : α → α → Bool := by exact (· < ·)) : Bool :=
  match l₁, l₂ with
  | a :: as, b :: bs => lt a b || (a == b && List.lex as bs lt)
  | _, _ => !l₂.isEmpty

protected def List.compareLex (cmp : α → α → Ordering) (l₁ l₂ : List α) : Ordering :=
  match l₁, l₂ with
  | [], [] => Ordering.eq
  | [], _ => Ordering.lt
  | _, [] => Ordering.gt
  | a :: as, b :: bs => (cmp a b).then (List.compareLex cmp as bs)

-- Extremes. Of two elements that are equally good, the earlier is taken.

def List.min? [Min α] (l : List α) : Option α :=
  l.head?.map fun first => l.tail.foldl (fun a b => Min.min a b) first

def List.max? [Max α] (l : List α) : Option α :=
  l.head?.map fun first => l.tail.foldl (fun a b => Max.max a b) first

protected def List.min [Min α] (l : List α) (h : l ≠ []) : α := l.min?.get sorry

protected def List.max [Max α] (l : List α) (h : l ≠ []) : α := l.max?.get sorry

def minOn [LE β] [DecidableLE β] (f : α → β) (x y : α) : α := if f x ≤ f y then x else y

def maxOn [LE β] [DecidableLE β] (f : α → β) (x y : α) : α := if f y ≤ f x then x else y

protected def List.minOn? [LE β] [DecidableLE β] (f : α → β) (l : List α) : Option α :=
  l.head?.map fun first => l.tail.foldl (_root_.minOn f) first

protected def List.maxOn? [LE β] [DecidableLE β] (f : α → β) (l : List α) : Option α :=
  l.head?.map fun first => l.tail.foldl (_root_.maxOn f) first

protected def List.minOn [LE β] [DecidableLE β] (f : α → β) (l : List α) (h : l ≠ []) : α :=
  (l.minOn? f).get sorry

protected def List.maxOn [LE β] [DecidableLE β] (f : α → β) (l : List α) (h : l ≠ []) : α :=
  (l.maxOn? f).get sorry

def List.minIdxOn? [LE β] [DecidableLE β] (f : α → β) (xs : List α) : Option Nat :=
  (xs.zipIdx.minOn? fun (x : α × Nat) => f x.1).map fun x => x.2

def List.maxIdxOn? [LE β] [DecidableLE β] (f : α → β) (xs : List α) : Option Nat :=
  (xs.zipIdx.maxOn? fun (x : α × Nat) => f x.1).map fun x => x.2

def List.minIdxOn [LE β] [DecidableLE β] (f : α → β) (xs : List α) (h : xs ≠ []) : Nat :=
  (xs.minIdxOn? f).get sorry

def List.maxIdxOn [LE β] [DecidableLE β] (f : α → β) (xs : List α) (h : xs ≠ []) : Nat :=
  (xs.maxIdxOn? f).get sorry

-- Sorting. `le` need not be an order, so the list is halved just where Lean halves it.

def List.merge (xs ys : List α) (le : α → α → Bool := by exact fun a b => a ≤ b) : List α :=
  match xs, ys with
  | a :: as, b :: bs => if le a b then a :: List.merge as ys le else b :: List.merge xs bs le
  | _, _ => xs ++ ys

def List.mergeSort (xs : List α) (le : α → α → Bool := by exact fun a b => a ≤ b) : List α :=
  if xs.length < 2 then xs
  else
    let half := (xs.length + 1) / 2
    List.merge (List.mergeSort (xs.take half) le) (List.mergeSort (xs.drop half) le) le

def List.zipIdxLE (le : α → α → Bool) (a b : α × Nat) : Bool :=
  le a.1 b.1 && (!le b.1 a.1 || decide (a.2 ≤ b.2))
