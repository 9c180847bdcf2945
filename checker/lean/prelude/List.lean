-- Lists: building them, taking them apart and folding them.

def List.length (l : List α) : Nat :=
  match l with
  | [] => 0
  | _ :: rest => List.length rest + 1

protected def List.append (xs ys : List α) : List α :=
  match xs with
  | [] => ys
  | a :: rest => a :: List.append rest ys

protected def List.singleton (a : α) : List α := [a]

def List.concat (l : List α) (a : α) : List α := l ++ [a]

def List.isEmpty (l : List α) : Bool :=
  match l with
  | [] => true
  | _ :: _ => false

def List.reverseAux (l done : List α) : List α :=
  match l with
  | [] => done
  | a :: rest => List.reverseAux rest (a :: done)

def List.reverse (as : List α) : List α := List.reverseAux as []

def List.replicate (n : Nat) (a : α) : List α :=
  match n with
  | 0 => []
  | k + 1 => a :: List.replicate k a

def List.range' (start len : Nat) (step : Nat := 1) : List Nat :=
  match len with
  | 0 => []
  | k + 1 => start :: List.range' (start + step) k step

def List.range (n : Nat) : List Nat := List.range' 0 n 1

def List.finRange (n : Nat) : List (Fin n) := (List.range n).map fun i => Fin.mk i sorry

def List.ofFn {α : Type} {n : Nat} (f : Fin n → α) : List α := (List.finRange n).map f

def List.leftpad (n : Nat) (a : α) (l : List α) : List α := List.replicate (n - l.length) a ++ l

def List.rightpad (n : Nat) (a : α) (l : List α) : List α := l ++ List.replicate (n - l.length) a

-- The ends, and single elements. Where Lean takes a proof, the impossible case has no value.

def List.head (as : List α) (h : as ≠ []) : α :=
  match as with
  | a :: _ => a

def List.head? (l : List α) : Option α :=
  match l with
  | [] => none
  | a :: _ => some a

def List.headD (as : List α) (fallback : α) : α :=
  match as with
  | [] => fallback
  | a :: _ => a

def List.head! [Inhabited α] (l : List α) : α := l.headD default

def List.tail (l : List α) : List α :=
  match l with
  | [] => []
  | _ :: rest => rest

def List.tail? (l : List α) : Option (List α) :=
  match l with
  | [] => none
  | _ :: rest => some rest

def List.tailD (l fallback : List α) : List α := l.tail?.getD fallback

def List.tail! (l : List α) : List α := l.tail

def List.getLastD (as : List α) (fallback : α) : α :=
  match as with
  | [] => fallback
  | a :: rest => List.getLastD rest a

def List.getLast (as : List α) (h : as ≠ []) : α :=
  match as with
  | a :: rest => rest.getLastD a

def List.getLast? (l : List α) : Option α :=
  match l with
  | [] => none
  | a :: rest => some (rest.getLastD a)

def List.getLast! [Inhabited α] (l : List α) : α := l.getLastD default

def List.dropLast (l : List α) : List α :=
  match l with
  | [] => []
  | [_] => []
  | a :: rest => a :: List.dropLast rest

def List.get?Internal (as : List α) (i : Nat) : Option α := (as.drop i).head?

def List.get!Internal [Inhabited α] (as : List α) (i : Nat) : α := as.getD i default

def List.get (as : List α) (i : Fin as.length) : α :=
  match as.drop i.val with
  | a :: _ => a

def List.getD (as : List α) (i : Nat) (fallback : α) : α := (as.drop i).headD fallback

-- Parts.

def List.take (n : Nat) (xs : List α) : List α :=
  match n, xs with
  | k + 1, a :: rest => a :: List.take k rest
  | _, _ => []

def List.drop (n : Nat) (xs : List α) : List α :=
  match n, xs with
  | k + 1, _ :: rest => List.drop k rest
  | _, _ => xs

def List.extract (l : List α) (start : Nat := 0) (stop : Nat := l.length) : List α :=
  (l.take stop).drop start

def List.splitAt (n : Nat) (l : List α) : List α × List α := (l.take n, l.drop n)

def List.takeWhile (p : α → Bool) (xs : List α) : List α :=
  match xs with
  | [] => []
  | a :: rest => if p a then a :: List.takeWhile p rest else []

def List.dropWhile (p : α → Bool) (l : List α) : List α :=
  match l with
  | [] => []
  | a :: rest => if p a then List.dropWhile p rest else l

def List.span (p : α → Bool) (as : List α) : List α × List α := (as.takeWhile p, as.dropWhile p)

def List.rotateLeft (xs : List α) (i : Nat := 1) : List α :=
  xs.drop (i % xs.length) ++ xs.take (i % xs.length)

def List.rotateRight (xs : List α) (i : Nat := 1) : List α :=
  xs.rotateLeft (xs.length - i % xs.length)

def List.splitOnP (p : α → Bool) (l : List α) : List (List α) :=
  match l with
  | [] => [[]]
  | a :: rest =>
    if p a then [] :: List.splitOnP p rest else (List.splitOnP p rest).modifyHead (List.cons a)

def List.splitOnPPrepend (p : α → Bool) (l acc : List α) : List (List α) :=
  (l.splitOnP p).modifyHead (List.reverseAux acc)

def List.splitOn [BEq α] (a : α) (as : List α) : List (List α) := as.splitOnP fun x => x == a

def List.splitBy (R : α → α → Bool) (l : List α) : List (List α) :=
  match l with
  | [] => []
  | [a] => [[a]]
  | a :: b :: rest =>
    if R a b then (List.splitBy R (b :: rest)).modifyHead (List.cons a)
    else [a] :: List.splitBy R (b :: rest)

-- Changes at a position.

def List.modifyHead (f : α → α) (l : List α) : List α :=
  match l with
  | [] => []
  | a :: rest => f a :: rest

def List.modifyTailIdx (l : List α) (i : Nat) (f : List α → List α) : List α :=
  match i, l with
  | 0, _ => f l
  | _, [] => []
  | k + 1, a :: rest => a :: List.modifyTailIdx rest k f

def List.modify (l : List α) (i : Nat) (f : α → α) : List α := l.modifyTailIdx i (List.modifyHead f)

def List.set (l : List α) (n : Nat) (a : α) : List α :=
  match l, n with
  | [], _ => []
  | _ :: rest, 0 => a :: rest
  | b :: rest, k + 1 => b :: List.set rest k a

def List.insertIdx (xs : List α) (i : Nat) (a : α) : List α :=
  if i ≤ xs.length then xs.take i ++ a :: xs.drop i else xs

def List.eraseIdx (l : List α) (i : Nat) : List α := l.take i ++ l.drop (i + 1)

-- Maps and folds.

def List.map (f : α → β) (l : List α) : List β :=
  match l with
  | [] => []
  | a :: rest => f a :: List.map f rest

def List.mapIdx (f : Nat → α → β) (as : List α) : List β := as.zipIdx.map fun x => f x.2 x.1

def List.filter (p : α → Bool) (l : List α) : List α :=
  match l with
  | [] => []
  | a :: rest => if p a then a :: List.filter p rest else List.filter p rest

def List.filterMap (f : α → Option β) (l : List α) : List β :=
  match l with
  | [] => []
  | a :: rest =>
    match f a with
    | none => List.filterMap f rest
    | some b => b :: List.filterMap f rest

def List.reduceOption (l : List (Option α)) : List α := l.filterMap fun x => x

def List.partition (p : α → Bool) (as : List α) : List α × List α :=
  (as.filter p, as.filter fun a => !p a)

def List.partitionMap (f : α → Sum β γ) (l : List α) : List β × List γ :=
  ((l.map f).filterMap Sum.getLeft?, (l.map f).filterMap Sum.getRight?)

def List.flatten (l : List (List α)) : List α :=
  match l with
  | [] => []
  | first :: rest => first ++ List.flatten rest

def List.flatMap (b : α → List β) (as : List α) : List β :=
  match as with
  | [] => []
  | a :: rest => b a ++ List.flatMap b rest

def List.intersperse (sep : α) (l : List α) : List α := (l.flatMap fun a => [sep, a]).tail

def List.intercalate (sep : List α) (xs : List (List α)) : List α := (xs.intersperse sep).flatten

def List.foldl (f : α → β → α) (init : α) (l : List β) : α :=
  match l with
  | [] => init
  | b :: rest => List.foldl f (f init b) rest

def List.foldr (f : α → β → β) (init : β) (l : List α) : β :=
  match l with
  | [] => init
  | a :: rest => f a (List.foldr f init rest)

def List.scanl (f : β → α → β) (init : β) (as : List α) : List β :=
  match as with
  | [] => [init]
  | a :: rest => init :: List.scanl f (f init a) rest

def List.scanr (f : α → β → β) (init : β) (as : List α) : List β :=
  (as.reverse.scanl (fun b a => f a b) init).reverse

def List.sum [Add α] [Zero α] (l : List α) : α :=
  match l with
  | [] => 0
  | a :: rest => a + List.sum rest

def List.prod [Mul α] [One α] (l : List α) : α :=
  match l with
  | [] => 1
  | a :: rest => a * List.prod rest

-- Several lists side by side.

def List.zipWith (f : α → β → γ) (xs : List α) (ys : List β) : List γ :=
  match xs, ys with
  | a :: as, b :: bs => f a b :: List.zipWith f as bs
  | _, _ => []

def List.zip (xs : List α) (ys : List β) : List (α × β) :=
  match xs, ys with
  | a :: as, b :: bs => (a, b) :: List.zip as bs
  | _, _ => []

def List.zipWithAll (f : Option α → Option β → γ) (xs : List α) (ys : List β) : List γ :=
  match xs, ys with
  | [], [] => []
  | _, _ => f xs.head? ys.head? :: List.zipWithAll f xs.tail ys.tail

def List.unzip (l : List (α × β)) : List α × List β := (l.map fun x => x.1, l.map fun x => x.2)

def List.zipIdx (l : List α) (n : Nat := 0) : List (α × Nat) :=
  match l with
  | [] => []
  | a :: rest => (a, n) :: List.zipIdx rest (n + 1)

-- Elements that carry a proof.

def List.attachWith (l : List α) (P : α → Prop) (H : ∀ x ∈ l, P x) : List { x // P x } :=
  l.map fun a => ⟨a, sorry⟩

def List.attach (l : List α) : List { x // x ∈ l } := l.map fun a => ⟨a, sorry⟩

def List.unattach {α : Type} {p : α → Prop} (l : List (Subtype p)) : List α := l.map fun x => x.val

def List.pmap {α β : Type} {P : α → Prop} (f : (a : α) → P a → β) (l : List α)
    (H : ∀ a ∈ l, P a) : List β :=
  l.map fun a => f a sorry

def List.mapFinIdx {α β : Type} (as : List α) (f : (i : Nat) → α → i < as.length → β) : List β :=
  as.mapIdx fun i a => f i a sorry
