-- Arrays, each of which is its list. What panics in a program has the value `default` in a statement.

structure Array (α : Type) where
  toList : List α

def List.toArray (xs : List α) : Array α := Array.mk xs

def Array.empty {α : Type} : Array α := Array.mk []

def Array.emptyWithCapacity {α : Type} (c : Nat) : Array α := Array.mk []

def Array.mkEmpty {α : Type} (c : Nat) : Array α := Array.mk []

protected def Array.singleton (v : α) : Array α := Array.mk [v]

def Array.replicate (n : Nat) (v : α) : Array α := Array.mk (List.replicate n v)

def Array.range (n : Nat) : Array Nat := Array.mk (List.range n)

def Array.range' (start size : Nat) (step : Nat := 1) : Array Nat :=
  Array.mk (List.range' start size step)

def Array.ofFn {α : Type} {n : Nat} (f : Fin n → α) : Array α := Array.mk (List.ofFn f)

def Array.size (a : Array α) : Nat := a.toList.length

def Array.isEmpty (xs : Array α) : Bool := xs.toList.isEmpty

def Array.Mem (as : Array α) (a : α) : Prop := a ∈ as.toList

def Array.Perm (as bs : Array α) : Prop := as.toList.Perm bs.toList

private def Array.lt [LT α] (as bs : Array α) : Prop := as.toList < bs.toList

private def Array.le [LT α] (as bs : Array α) : Prop := as.toList ≤ bs.toList

def Array.getD (a : Array α) (i : Nat) (v₀ : α) : α := a.toList.getD i v₀

def Array.back? (xs : Array α) : Option α := xs.toList.getLast?

def Array.back! [Inhabited α] (xs : Array α) : α := xs.back?.get!

def Array.back (xs : Array α) (h : 0 < xs.size := by get_elem_tactic) : α := xs.back?.get sorry

def Array.push (a : Array α) (v : α) : Array α := Array.mk (a.toList ++ [v])

def Array.pop (xs : Array α) : Array α := Array.mk xs.toList.dropLast

protected def Array.append (as bs : Array α) : Array α := Array.mk (as.toList ++ bs.toList)

protected def Array.appendList (as : Array α) (bs : List α) : Array α := Array.mk (as.toList ++ bs)

def Array.reverse (as : Array α) : Array α := Array.mk as.toList.reverse

def Array.setIfInBounds (xs : Array α) (i : Nat) (v : α) : Array α := Array.mk (xs.toList.set i v)

def Array.set! (xs : Array α) (i : Nat) (v : α) : Array α := xs.setIfInBounds i v

def Array.set (xs : Array α) (i : Nat) (v : α) (h : i < xs.size := by get_elem_tactic) : Array α :=
  xs.setIfInBounds i v

def Array.modify (xs : Array α) (i : Nat) (f : α → α) : Array α := Array.mk (xs.toList.modify i f)

def Array.swapIfInBounds (xs : Array α) (i j : Nat) : Array α :=
  match xs.toList.drop i, xs.toList.drop j with
  | a :: _, b :: _ => (xs.set! i b).set! j a
  | _, _ => xs

def Array.swap (xs : Array α) (i j : Nat) (hi : i < xs.size := by get_elem_tactic)
    (hj : j < xs.size := by get_elem_tactic) : Array α :=
  xs.swapIfInBounds i j

def Array.eraseIdxIfInBounds (xs : Array α) (i : Nat) : Array α := Array.mk (xs.toList.eraseIdx i)

def Array.eraseIdx (xs : Array α) (i : Nat) (h : i < xs.size := by get_elem_tactic) : Array α :=
  xs.eraseIdxIfInBounds i

def Array.eraseIdx! (xs : Array α) (i : Nat) : Array α :=
  if i < xs.size then xs.eraseIdxIfInBounds i else Array.empty

def Array.insertIdxIfInBounds (as : Array α) (i : Nat) (a : α) : Array α :=
  Array.mk (as.toList.insertIdx i a)

def Array.insertIdx! (as : Array α) (i : Nat) (a : α) : Array α :=
  if i ≤ as.size then as.insertIdxIfInBounds i a else Array.empty

def Array.extract (as : Array α) (start : Nat := 0) (stop : Nat := as.size) : Array α :=
  Array.mk (as.toList.extract start stop)

def Array.take (xs : Array α) (i : Nat) : Array α := Array.mk (xs.toList.take i)

def Array.shrink (xs : Array α) (n : Nat) : Array α := xs.take n

def Array.drop (xs : Array α) (i : Nat) : Array α := Array.mk (xs.toList.drop i)

def Array.takeWhile (p : α → Bool) (as : Array α) : Array α := Array.mk (as.toList.takeWhile p)

def Array.popWhile (p : α → Bool) (as : Array α) : Array α := Array.mk (as.toList.rdropWhile p)

def Array.map (f : α → β) (as : Array α) : Array β := Array.mk (as.toList.map f)

def Array.mapIdx (f : Nat → α → β) (as : Array α) : Array β := Array.mk (as.toList.mapIdx f)

def Array.mapFinIdx {α β : Type} (as : Array α) (f : (i : Nat) → α → i < as.size → β) : Array β :=
  as.mapIdx fun i a => f i a sorry

def Array.attach (xs : Array α) : Array { x // x ∈ xs } := xs.map fun a => ⟨a, sorry⟩

def Array.attachWith (xs : Array α) (P : α → Prop) (H : ∀ x ∈ xs, P x) : Array { x // P x } :=
  xs.map fun a => ⟨a, sorry⟩

def Array.unattach {α : Type} {p : α → Prop} (xs : Array (Subtype p)) : Array α :=
  xs.map fun x => x.val

def Array.pmap {α β : Type} {P : α → Prop} (f : (a : α) → P a → β) (xs : Array α)
    (H : ∀ a ∈ xs, P a) : Array β :=
  xs.map fun a => f a sorry

def Array.filter (p : α → Bool) (as : Array α) (start : Nat := 0) (stop : Nat := as.size) :
    Array α :=
  Array.mk ((as.toList.extract start stop).filter p)

def Array.filterMap (f : α → Option β) (as : Array α) (start : Nat := 0) (stop : Nat := as.size) :
    Array β :=
  Array.mk ((as.toList.extract start stop).filterMap f)

def Array.partition (p : α → Bool) (as : Array α) : Array α × Array α :=
  (as.filter p, as.filter fun a => !p a)

def Array.flatMap (f : α → Array β) (as : Array α) : Array β :=
  Array.mk (as.toList.flatMap fun a => (f a).toList)

def Array.flatten (xss : Array (Array α)) : Array α := xss.flatMap fun xs => xs

def Array.foldl {α β : Type} (f : β → α → β) (init : β) (as : Array α) (start : Nat := 0)
    (stop : Nat := as.size) : β :=
  (as.toList.extract start stop).foldl f init

def Array.foldr (f : α → β → β) (init : β) (as : Array α) (start : Nat := as.size)
    (stop : Nat := 0) : β :=
  (as.toList.extract stop start).foldr f init

def Array.sum [Add α] [Zero α] (as : Array α) : α := as.toList.sum

def Array.prod [Mul α] [One α] (as : Array α) : α := as.toList.prod

def Array.any (as : Array α) (p : α → Bool) (start : Nat := 0) (stop : Nat := as.size) : Bool :=
  (as.toList.extract start stop).any p

def Array.all (as : Array α) (p : α → Bool) (start : Nat := 0) (stop : Nat := as.size) : Bool :=
  (as.toList.extract start stop).all p

def Array.contains [BEq α] (as : Array α) (a : α) : Bool := as.toList.contains a

def Array.elem [BEq α] (a : α) (as : Array α) : Bool := as.contains a

def Array.countP (p : α → Bool) (as : Array α) : Nat := as.toList.countP p

def Array.count [BEq α] (a : α) (as : Array α) : Nat := as.toList.count a

def Array.find? (p : α → Bool) (as : Array α) : Option α := as.toList.find? p

def Array.findSome? (f : α → Option β) (as : Array α) : Option β := as.toList.findSome? f

def Array.findRev? (p : α → Bool) (as : Array α) : Option α := as.toList.findRev? p

def Array.findSomeRev? (f : α → Option β) (as : Array α) : Option β := as.toList.findSomeRev? f

def Array.findIdx (p : α → Bool) (as : Array α) : Nat := as.toList.findIdx p

def Array.findIdx? (p : α → Bool) (as : Array α) : Option Nat := as.toList.findIdx? p

def Array.idxOf [BEq α] (a : α) (as : Array α) : Nat := as.toList.idxOf a

def Array.idxOf? [BEq α] (xs : Array α) (v : α) : Option Nat := xs.toList.idxOf? v

def Array.findFinIdx? (p : α → Bool) (as : Array α) : Option (Fin as.size) :=
  (as.findIdx? p).map fun i => Fin.mk i sorry

def Array.finIdxOf? [BEq α] (xs : Array α) (v : α) : Option (Fin xs.size) :=
  xs.findFinIdx? fun a => a == v

def Array.erase [BEq α] (as : Array α) (a : α) : Array α := Array.mk (as.toList.erase a)

def Array.eraseP (as : Array α) (p : α → Bool) : Array α := Array.mk (as.toList.eraseP p)

def Array.isEqv (xs ys : Array α) (p : α → α → Bool) : Bool := xs.toList.isEqv ys.toList p

def Array.isPrefixOf [BEq α] (as bs : Array α) : Bool := as.toList.isPrefixOf bs.toList

def Array.lex [BEq α] (as bs : Array α) (lt : α → α → Bool := by exact (· < ·)) : Bool :=
  as.toList.lex bs.toList lt

protected def Array.min [Min α] (arr : Array α) (h : arr ≠ #[]) : α := arr.min?.get sorry

protected def Array.max [Max α] (arr : Array α) (h : arr ≠ #[]) : α := arr.max?.get sorry

protected def Array.min? [Min α] (arr : Array α) : Option α := arr.toList.min?

protected def Array.max? [Max α] (arr : Array α) : Option α := arr.toList.max?

def Array.zip (as : Array α) (bs : Array β) : Array (α × β) := Array.mk (as.toList.zip bs.toList)

def Array.zipWith (f : α → β → γ) (as : Array α) (bs : Array β) : Array γ :=
  Array.mk (List.zipWith f as.toList bs.toList)

def Array.zipWithAll (f : Option α → Option β → γ) (as : Array α) (bs : Array β) : Array γ :=
  Array.mk (List.zipWithAll f as.toList bs.toList)

def Array.zipIdx (xs : Array α) (start : Nat := 0) : Array (α × Nat) :=
  Array.mk (xs.toList.zipIdx start)

def Array.unzip (as : Array (α × β)) : Array α × Array β :=
  (as.map fun x => x.1, as.map fun x => x.2)

def Array.replace [BEq α] (xs : Array α) (a b : α) : Array α := xs.set! (xs.idxOf a) b

def Array.leftpad (n : Nat) (a : α) (xs : Array α) : Array α := Array.mk (xs.toList.leftpad n a)

def Array.rightpad (n : Nat) (a : α) (xs : Array α) : Array α := Array.mk (xs.toList.rightpad n a)

def Array.reduceOption (as : Array (Option α)) : Array α := Array.mk as.toList.reduceOption

protected def Array.finRange (n : Nat) : Array (Fin n) := Array.mk (List.finRange n)

def Array.insertIdx (as : Array α) (i : Nat) (a : α) (h : i ≤ as.size := by get_elem_tactic) :
    Array α :=
  as.insertIdxIfInBounds i a

def Array.toListRev (xs : Array α) : List α := xs.toList.reverse

def Array.swapAt! (xs : Array α) (i : Nat) (v : α) : α × Array α := (xs.getD i v, xs.set! i v)

def Array.getMax? (as : Array α) (lt : α → α → Bool) : Option α :=
  match as.toList with
  | [] => none
  | first :: rest => some (rest.foldl (fun best a => if lt best a then a else best) first)

-- The first element is compared with itself too.
def Array.eraseReps {α : Type} [BEq α] (as : Array α) : Array α :=
  as.foldl (fun kept a => if kept.back?.any (a == ·) then kept else kept.push a) (as.take 1)

def Array.allDiff [BEq α] (as : Array α) : Bool :=
  decide (as.toList.Pairwise fun a b => (b != a) = true)

-- The array need not be sorted, so a binary search takes Lean's very steps, between `lo` and `hi`.

private def Array.bisect (as : Array α) (k : α) (lt : α → α → Bool) (lo hi : Nat) : Option α :=
  let middle := (lo + hi) / 2
  as[middle]?.bind fun a =>
    if lt a k then (if middle < hi then Array.bisect as k lt (middle + 1) hi else none)
    else if lt k a then (if lo < middle then Array.bisect as k lt lo (middle - 1) else none)
    else some a

def Array.binSearch {α : Type} (as : Array α) (k : α) (lt : α → α → Bool) (lo : Nat := 0)
    (hi : Nat := as.size - 1) : Option α :=
  let last := Nat.min hi (as.size - 1)
  if lo ≤ last then as.bisect k lt lo last else none

def Array.binSearchContains {α : Type} (as : Array α) (k : α) (lt : α → α → Bool) (lo : Nat := 0)
    (hi : Nat := as.size - 1) : Bool :=
  (as.binSearch k lt lo hi).isSome

-- Sorting. `lt` need not be an order, and a quicksort is not stable, so each takes Lean's very steps.

def Array.mergeSort (xs : Array α) (le : α → α → Bool := by exact (· ≤ ·)) : Array α :=
  Array.mk (xs.toList.mergeSort le)

def Array.insertionSort (xs : Array α) (lt : α → α → Bool := by exact (· < ·)) : Array α :=
  Array.mk (xs.toList.foldl (fun l a => l.rdropWhile (lt a) ++ a :: l.rtakeWhile (lt a)) [])

private def Array.swapIfLess (xs : Array α) (lt : α → α → Bool) (i j : Nat) : Array α :=
  if lt (xs[i]'sorry) (xs[j]'sorry) then xs.swapIfInBounds i j else xs

private def Array.quicksort (lt : α → α → Bool) (xs : Array α) (lo hi : Nat) : Array α :=
  if hi ≤ lo then xs
  else
    let middle := (lo + hi) / 2
    let ready := ((xs.swapIfLess lt middle lo).swapIfLess lt hi lo).swapIfLess lt middle hi
    let step := fun (x : Array α × Nat) (k : Nat) =>
      if lt (x.1[k]'sorry) (ready[hi]'sorry) then (x.1.swapIfInBounds x.2 k, x.2 + 1) else x
    let (split, cut) := (List.Ico lo hi).foldl step (ready, lo)
    if hi ≤ cut then split
    else Array.quicksort lt (Array.quicksort lt (split.swapIfInBounds cut hi) lo cut) (cut + 1) hi

def Array.qsort (as : Array α) (lt : α → α → Bool := by exact (· < ·)) (lo : Nat := 0)
    (hi : Nat := as.size - 1) : Array α :=
  Array.quicksort lt as lo (Nat.min hi (as.size - 1))
