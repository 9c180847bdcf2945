-- Lists: the functions of Batteries and Mathlib.

def List.headI [Inhabited α] (l : List α) : α := l.headD default

def List.getLastI [Inhabited α] (l : List α) : α := l.getLastD default

def List.getI [Inhabited α] (l : List α) (n : Nat) : α := l.getD n default

def List.takeD (n : Nat) (l : List α) (a : α) : List α := List.rightpad n a (l.take n)

def List.takeI [Inhabited α] (n : Nat) (l : List α) : List α := List.takeD n l default

def List.rtake (l : List α) (n : Nat) : List α := (l.reverse.take n).reverse

def List.rdrop (l : List α) (n : Nat) : List α := (l.reverse.drop n).reverse

def List.rtakeWhile (p : α → Bool) (l : List α) : List α := l.rtake (l.reverse.takeWhile p).length

def List.rdropWhile (p : α → Bool) (l : List α) : List α := l.take (l.reverse.dropWhile p).length

def List.dropSlice (n m : Nat) (l : List α) : List α := l.take n ++ l.drop (n + m)

def List.modifyLast (f : α → α) (l : List α) : List α := l.modify (l.length - 1) f

def List.rotate (l : List α) (n : Nat) : List α := l.rotateLeft n

def List.rotate' (l : List α) (n : Nat) : List α := l.rotateLeft n

def List.iterate (f : α → α) (a : α) (n : Nat) : List α :=
  match n with
  | 0 => []
  | k + 1 => a :: List.iterate f (f a) k

def List.Ico (n m : Nat) : List Nat := (List.range m).drop n

def List.Nat.antidiagonal (n : Nat) : List (Nat × Nat) := (List.range (n + 1)).revzip

def List.ranges (l : List Nat) : List (List Nat) := l.splitLengths (List.range l.sum)

def List.splitLengths (lengths : List Nat) (l : List α) : List (List α) :=
  match lengths with
  | [] => []
  | n :: rest => l.take n :: List.splitLengths rest (l.drop n)

def List.toChunks (n : Nat) (l : List α) : List (List α) :=
  if l.isEmpty then [] else if n = 0 then [l] else l.take n :: List.toChunks n (l.drop n)

def List.findIdxs (p : α → Bool) (l : List α) (start : Nat := 0) : List Nat :=
  (l.zipIdx start).filterMap fun x => if p x.1 then some x.2 else none

def List.idxsOf [BEq α] (a : α) (xs : List α) (start : Nat := 0) : List Nat :=
  xs.findIdxs (fun b => b == a) start

def List.allSome (l : List (Option α)) : Option (List α) :=
  if l.all Option.isSome then some l.reduceOption else none

def List.choose (p : α → Prop) [DecidablePred p] (l : List α) (hp : ∃ a ∈ l, p a) : α :=
  (l.find? fun a => decide (p a)).get sorry

-- Lists as sets and as bags.

protected def List.union [BEq α] (l₁ l₂ : List α) : List α :=
  match l₁ with
  | [] => l₂
  | a :: rest => List.insert a (List.union rest l₂)

protected def List.inter [BEq α] (l₁ l₂ : List α) : List α := l₁.filter fun a => l₂.contains a

protected def List.diff [BEq α] (l₁ l₂ : List α) : List α :=
  l₂.foldl (fun left a => if left.contains a then left.erase a else left) l₁

protected def List.bagInter [BEq α] (l₁ l₂ : List α) : List α :=
  match l₁ with
  | [] => []
  | a :: rest =>
    if l₂.contains a then a :: List.bagInter rest (l₂.erase a) else List.bagInter rest l₂

def List.isSubperm [BEq α] (l₁ l₂ : List α) : Bool :=
  l₁.all fun a => decide (l₁.count a ≤ l₂.count a)

def List.pwFilter (R : α → α → Prop) [DecidableRel R] (l : List α) : List α :=
  match l with
  | [] => []
  | a :: rest =>
    let kept := List.pwFilter R rest
    if ∀ b ∈ kept, R a b then a :: kept else kept

def List.dedup [DecidableEq α] (l : List α) : List α :=
  match l with
  | [] => []
  | a :: rest => if a ∈ rest then List.dedup rest else a :: List.dedup rest

def List.destutter (R : α → α → Prop) [DecidableRel R] (l : List α) : List α :=
  l.eraseRepsBy fun a b => decide (¬R a b)

def List.destutter' (R : α → α → Prop) [DecidableRel R] (a : α) (l : List α) : List α :=
  List.destutter R (a :: l)

def List.toFinset [DecidableEq α] (l : List α) : Finset α :=
  match l with
  | [] => ∅
  | a :: rest => Finset.insert a (List.toFinset rest)

-- Several lists side by side.

def List.revzip (l : List α) : List (α × α) := l.zip l.reverse

def List.consecutivePairs (l : List α) : List (α × α) := l.zip (l.drop 1)

def List.zipWith3 (f : α → β → γ → δ) (xs : List α) (ys : List β) (zs : List γ) : List δ :=
  List.zipWith (fun a x => f a x.1 x.2) xs (ys.zip zs)

def List.all₂ (r : α → β → Bool) (l₁ : List α) (l₂ : List β) : Bool :=
  decide (List.Forall₂ (fun a b => r a b = true) l₁ l₂)

def List.product (l₁ : List α) (l₂ : List β) : List (α × β) :=
  l₁.flatMap fun a => l₂.map fun b => (a, b)

def List.offDiag (l : List α) : List (α × α) :=
  (List.range l.length).flatMap fun i => ((l.drop i).take 1).product (l.eraseIdx i)

def List.transpose (l : List (List α)) : List (List α) :=
  if l.all List.isEmpty then [] else l.filterMap List.head? :: List.transpose (l.map List.tail)

-- All the lists of some kind, in the order in which Mathlib gives them.

def List.inits (l : List α) : List (List α) := (List.range (l.length + 1)).map fun n => l.take n

def List.tails (l : List α) : List (List α) := (List.range (l.length + 1)).map fun n => l.drop n

def List.sublists (l : List α) : List (List α) :=
  match l with
  | [] => [[]]
  | a :: rest => (List.sublists rest).flatMap fun s => [s, a :: s]

def List.sublists' (l : List α) : List (List α) :=
  match l with
  | [] => [[]]
  | a :: rest =>
    let others := List.sublists' rest
    others ++ others.map (List.cons a)

def List.sublistsLen (n : Nat) (l : List α) : List (List α) :=
  match n, l with
  | 0, _ => [[]]
  | _, [] => []
  | k + 1, a :: rest => List.sublistsLen n rest ++ (List.sublistsLen k rest).map (List.cons a)

def List.sublistsLenAux (n : Nat) (l : List α) (f : List α → β) (r : List β) : List β :=
  (l.sublistsLen n).map f ++ r

def List.sections (l : List (List α)) : List (List α) :=
  match l with
  | [] => [[]]
  | first :: rest => ((List.sections rest).product first).map fun x => x.2 :: x.1

def List.cyclicPermutations (l : List α) : List (List α) :=
  if l.isEmpty then [[]] else (List.range l.length).map fun n => l.rotateLeft n

def List.permutations'Aux (t : α) (l : List α) : List (List α) :=
  (List.range (l.length + 1)).map fun i => l.insertIdx i t

def List.permutations' (l : List α) : List (List α) :=
  l.foldr (fun a others => others.flatMap (List.permutations'Aux a)) [[]]

def List.permutationsAux2 (t : α) (ts : List α) (r : List β) (ys : List α) (f : List α → β) :
    List α × List β :=
  (ys ++ ts, (List.permutations'Aux t ys).dropLast.map (fun s => f (s ++ ts)) ++ r)

def List.permutationsAux (ts is : List α) : List (List α) :=
  match ts with
  | [] => []
  | t :: rest =>
    let moved := fun (ys : List α) => (List.permutations'Aux t ys).dropLast.map fun s => s ++ rest
    (is :: List.permutationsAux is []).flatMap moved ++ List.permutationsAux rest (t :: is)

def List.permutations (l : List α) : List (List α) := l :: List.permutationsAux l []

-- A list as a cycle.

def List.nextOr [DecidableEq α] (l : List α) (x fallback : α) : α :=
  ((l.dropWhile fun a => decide (a ≠ x)).drop 1).headD fallback

def List.next [DecidableEq α] (l : List α) (x : α) (h : x ∈ l) : α := l.nextOr x (l.head sorry)

def List.prev [DecidableEq α] (l : List α) (x : α) (h : x ∈ l) : α :=
  (l.takeWhile fun a => decide (a ≠ x)).getLastD (l.getLast sorry)

-- Sorting and extremes. Of two elements that are equally good, the earlier is taken.

def List.orderedInsert (r : α → α → Prop) [DecidableRel r] (a : α) (l : List α) : List α :=
  l.insertIdx (l.findIdx fun b => decide (r a b)) a

def List.insertionSort (r : α → α → Prop) [DecidableRel r] (l : List α) : List α :=
  match l with
  | [] => []
  | a :: rest => List.orderedInsert r a (List.insertionSort r rest)

def List.argAux (r : α → α → Prop) [DecidableRel r] (a : Option α) (b : α) : Option α :=
  match a with
  | none => some b
  | some best => some (if r b best then b else best)

def List.argmax {α β : Type} [Preorder β] [DecidableLT β] (f : α → β) (l : List α) : Option α :=
  l.foldl (List.argAux fun a best => f best < f a) none

def List.argmin {α β : Type} [Preorder β] [DecidableLT β] (f : α → β) (l : List α) : Option α :=
  l.foldl (List.argAux fun a best => f a < f best) none
