-- Arrays of a stated size, and stretches of an array.

structure Vector (α : Type) (n : Nat) where
  toArray : Array α
  size_toArray : toArray.size = n

def Array.toVector (xs : Array α) : Vector α xs.size := ⟨xs, sorry⟩

def Vector.size {α : Type} {n : Nat} (xs : Vector α n) : Nat := n

def Vector.toList {α : Type} {n : Nat} (xs : Vector α n) : List α := xs.toArray.toList

def Vector.Mem {α : Type} {n : Nat} (xs : Vector α n) (a : α) : Prop := a ∈ xs.toArray

def Vector.get {α : Type} {n : Nat} (xs : Vector α n) (i : Fin n) : α := xs.toArray[i.val]'sorry

def Vector.replicate {α : Type} (n : Nat) (v : α) : Vector α n := ⟨Array.replicate n v, sorry⟩

def Vector.range (n : Nat) : Vector Nat n := ⟨Array.range n, sorry⟩

def Vector.ofFn {n : Nat} {α : Type} (f : Fin n → α) : Vector α n := ⟨Array.ofFn f, sorry⟩

def Vector.push {α : Type} {n : Nat} (xs : Vector α n) (x : α) : Vector α (n + 1) :=
  ⟨xs.toArray.push x, sorry⟩

def Vector.set! {α : Type} {n : Nat} (xs : Vector α n) (i : Nat) (x : α) : Vector α n :=
  ⟨xs.toArray.set! i x, sorry⟩

def Vector.set {α : Type} {n : Nat} (xs : Vector α n) (i : Nat) (x : α)
    (h : i < n := by get_elem_tactic) : Vector α n :=
  xs.set! i x

def Vector.swap {α : Type} {n : Nat} (xs : Vector α n) (i j : Nat) (hi : i < n := by get_elem_tactic)
    (hj : j < n := by get_elem_tactic) : Vector α n :=
  ⟨xs.toArray.swapIfInBounds i j, sorry⟩

def Vector.reverse {α : Type} {n : Nat} (xs : Vector α n) : Vector α n := ⟨xs.toArray.reverse, sorry⟩

def Vector.map {α β : Type} {n : Nat} (f : α → β) (xs : Vector α n) : Vector β n :=
  ⟨xs.toArray.map f, sorry⟩

def Vector.mapIdx {α β : Type} {n : Nat} (f : Nat → α → β) (xs : Vector α n) : Vector β n :=
  ⟨xs.toArray.mapIdx f, sorry⟩

def Vector.zipWith {α β φ : Type} {n : Nat} (f : α → β → φ) (as : Vector α n) (bs : Vector β n) :
    Vector φ n :=
  ⟨Array.zipWith f as.toArray bs.toArray, sorry⟩

def Vector.foldl {β α : Type} {n : Nat} (f : β → α → β) (b : β) (xs : Vector α n) : β :=
  xs.toList.foldl f b

def Vector.sum {α : Type} {n : Nat} [Add α] [Zero α] (xs : Vector α n) : α := xs.toList.sum

def Vector.all {α : Type} {n : Nat} (xs : Vector α n) (p : α → Bool) : Bool := xs.toList.all p

def Vector.any {α : Type} {n : Nat} (xs : Vector α n) (p : α → Bool) : Bool := xs.toList.any p

private def Vector.instBEq {α : Type} {n : Nat} [BEq α] : BEq (Vector α n) :=
  ⟨fun a b => a.toList == b.toList⟩

private def Vector.instInhabited {α : Type} {n : Nat} [Inhabited α] : Inhabited (Vector α n) :=
  ⟨Vector.replicate n default⟩

structure Subarray (α : Type) where
  private mk ::
  array : Array α
  start : Nat
  stop : Nat
  start_le_stop : start ≤ stop
  stop_le_array_size : stop ≤ array.size

def Array.toSubarray (as : Array α) (start : Nat := 0) (stop : Nat := as.size) : Subarray α :=
  ⟨as, Nat.min start (Nat.min stop as.size), Nat.min stop as.size, sorry, sorry⟩

def Subarray.toArray (xs : Subarray α) : Array α := xs.array.extract xs.start xs.stop

def Subarray.toList (xs : Subarray α) : List α := xs.toArray.toList

def Subarray.size (xs : Subarray α) : Nat := xs.stop - xs.start

def Subarray.foldl {α β : Type} (f : β → α → β) (init : β) (xs : Subarray α) : β :=
  xs.toList.foldl f init

private def Subarray.coe (xs : Subarray α) : Array α := xs.toArray
