-- Optional values, sums, and results that may be errors.

private def Option.Mem (o : Option α) (a : α) : Prop := o = some a

def Option.isSome (o : Option α) : Bool :=
  match o with
  | none => false
  | some _ => true

def Option.isNone (o : Option α) : Bool := !o.isSome

def Option.isEqSome [BEq α] (o : Option α) (b : α) : Bool := o.any fun a => a == b

def Option.get (o : Option α) (h : o.isSome = true) : α :=
  match o with
  | some a => a

def Option.getD (opt : Option α) (dflt : α) : α :=
  match opt with
  | none => dflt
  | some a => a

def Option.get! [Inhabited α] (o : Option α) : α := o.getD default

def Option.iget [Inhabited α] (o : Option α) : α := o.getD default

protected def Option.elim (o : Option α) (b : β) (f : α → β) : β :=
  match o with
  | none => b
  | some a => f a

protected def Option.map (f : α → β) (o : Option α) : Option β :=
  match o with
  | none => none
  | some a => some (f a)

protected def Option.bind (o : Option α) (f : α → Option β) : Option β :=
  match o with
  | none => none
  | some a => f a

def Option.map₂ (f : α → β → γ) (a : Option α) (b : Option β) : Option γ :=
  match a, b with
  | some x, some y => some (f x y)
  | _, _ => none

def Option.join (x : Option (Option α)) : Option α := x.getD none

protected def Option.all (p : α → Bool) (o : Option α) : Bool := o.elim true p

protected def Option.any (p : α → Bool) (o : Option α) : Bool := o.elim false p

protected def Option.filter (p : α → Bool) (o : Option α) : Option α := if o.any p then o else none

def Option.guard (p : α → Bool) (a : α) : Option α := if p a then some a else none

def Option.choice (α : Type) : Option α := if Nonempty α then some (Classical.choice sorry) else none

def Option.or (first second : Option α) : Option α := if first.isSome then first else second

protected def Option.orElse (first : Option α) (second : Unit → Option α) : Option α :=
  if first.isSome then first else second ()

protected def Option.tryCatch (x : Option α) (handle : Unit → Option α) : Option α := x.orElse handle

def Option.merge (fn : α → α → α) (first second : Option α) : Option α :=
  match first, second with
  | some a, some b => some (fn a b)
  | _, _ => first.or second

protected def Option.min [Min α] (first second : Option α) : Option α :=
  Option.map₂ (fun a b => Min.min a b) first second

protected def Option.max [Max α] (first second : Option α) : Option α :=
  Option.merge (fun a b => Max.max a b) first second

def Option.toList (o : Option α) : List α :=
  match o with
  | none => []
  | some a => [a]

def Option.toArray (o : Option α) : Array α := o.toList.toArray

def Option.toFinset (o : Option α) : Finset α := o.toList.toFinset

def Option.attach (xs : Option α) : Option { x // xs = some x } := xs.map fun a => ⟨a, sorry⟩

def Option.unattach {α : Type} {p : α → Prop} (o : Option (Subtype p)) : Option α :=
  o.map fun x => x.val

def Option.attachWith (xs : Option α) (P : α → Prop) (H : ∀ x, xs = some x → P x) :
    Option { x // P x } :=
  xs.map fun a => ⟨a, sorry⟩

def Option.pmap {α β : Type} {p : α → Prop} (f : (a : α) → p a → β) (o : Option α)
    (H : ∀ a, o = some a → p a) : Option β :=
  o.map fun a => f a sorry

def Option.pbind {α β : Type} (o : Option α) (f : (a : α) → o = some a → Option β) : Option β :=
  o.bind fun a => f a sorry

def Option.pelim (o : Option α) (b : β) (f : (a : α) → o = some a → β) : β :=
  o.elim b fun a => f a sorry

def Option.pfilter (o : Option α) (p : (a : α) → o = some a → Bool) : Option α :=
  o.filter fun a => p a sorry

def Option.Rel (r : α → β → Prop) (first : Option α) (second : Option β) : Prop :=
  List.Forall₂ r first.toList second.toList

protected def Option.lt (r : α → β → Prop) (first : Option α) (second : Option β) : Prop :=
  match first, second with
  | _, none => False
  | none, _ => True
  | some a, some b => r a b

protected def Option.le (r : α → β → Prop) (first : Option α) (second : Option β) : Prop :=
  match first, second with
  | none, _ => True
  | _, none => False
  | some a, some b => r a b

private def Option.ltOp [LT α] (x y : Option α) : Prop := Option.lt (fun a b => a < b) x y

private def Option.leOp [LE α] (x y : Option α) : Prop := Option.le (fun a b => a ≤ b) x y

inductive Sum (α β : Type) where
  | inl (val : α)
  | inr (val : β)

protected def Sum.elim {α β γ : Type} (f : α → γ) (g : β → γ) (x : Sum α β) : γ :=
  match x with
  | .inl a => f a
  | .inr b => g b

protected def Sum.map (f : α → α') (g : β → β') (x : Sum α β) : Sum α' β' :=
  match x with
  | .inl a => .inl (f a)
  | .inr b => .inr (g b)

def Sum.swap (x : Sum α β) : Sum β α :=
  match x with
  | .inl a => .inr a
  | .inr b => .inl b

def Sum.getLeft? (x : Sum α β) : Option α :=
  match x with
  | .inl a => some a
  | .inr _ => none

def Sum.getRight? (x : Sum α β) : Option β := x.swap.getLeft?

def Sum.isLeft (x : Sum α β) : Bool := x.getLeft?.isSome

def Sum.isRight (x : Sum α β) : Bool := !x.isLeft

def Sum.getLeft (ab : Sum α β) (h : ab.isLeft = true) : α := ab.getLeft?.get sorry

def Sum.getRight (ab : Sum α β) (h : ab.isRight = true) : β := ab.getRight?.get sorry

def Sum.LiftRel (r : α → γ → Prop) (s : β → δ → Prop) (x : Sum α β) (y : Sum γ δ) : Prop :=
  match x, y with
  | .inl a, .inl c => r a c
  | .inr b, .inr d => s b d
  | _, _ => False

def Sum.Lex (r : α → α → Prop) (s : β → β → Prop) (x y : Sum α β) : Prop :=
  Sum.LiftRel r s x y ∨ (x.isLeft = true ∧ y.isRight = true)

private def Sum.le [LE α] [LE β] (x y : Sum α β) : Prop :=
  Sum.LiftRel (fun a b => a ≤ b) (fun a b => a ≤ b) x y

private def Sum.lt [LT α] [LT β] (x y : Sum α β) : Prop :=
  Sum.LiftRel (fun a b => a < b) (fun a b => a < b) x y

inductive Except (ε α : Type) where
  | error (e : ε)
  | ok (a : α)

protected def Except.pure {ε α : Type} (a : α) : Except ε α := .ok a

protected def Except.bind (ma : Except ε α) (f : α → Except ε β) : Except ε β :=
  match ma with
  | .error e => .error e
  | .ok a => f a

protected def Except.tryCatch (ma : Except ε α) (handle : ε → Except ε α) : Except ε α :=
  match ma with
  | .error e => handle e
  | .ok _ => ma

def Except.orElseLazy (x : Except ε α) (y : Unit → Except ε α) : Except ε α :=
  if x.isOk then x else y ()

protected def Except.map {ε α β : Type} (f : α → β) (x : Except ε α) : Except ε β :=
  x.bind fun a => .ok (f a)

protected def Except.mapError (f : ε → ε') (x : Except ε α) : Except ε' α :=
  match x with
  | .error e => .error (f e)
  | .ok a => .ok a

protected def Except.toOption (x : Except ε α) : Option α :=
  match x with
  | .error _ => none
  | .ok a => some a

protected def Except.toBool (x : Except ε α) : Bool := x.toOption.isSome

def Except.isOk (x : Except ε α) : Bool := x.toBool

def Ordering.swap (o : Ordering) : Ordering :=
  match o with
  | .lt => .gt
  | .eq => .eq
  | .gt => .lt

def Ordering.then (a b : Ordering) : Ordering := if a = .eq then b else a

def Ordering.isEq (o : Ordering) : Bool := decide (o = .eq)

def Ordering.isNe (o : Ordering) : Bool := decide (o ≠ .eq)

def Ordering.isLT (o : Ordering) : Bool := decide (o = .lt)

def Ordering.isLE (o : Ordering) : Bool := decide (o ≠ .gt)

def Ordering.isGT (o : Ordering) : Bool := decide (o = .gt)

def Ordering.isGE (o : Ordering) : Bool := decide (o ≠ .lt)

def Fin.elim0 {α : Type} (i : Fin 0) : α := nomatch i

def Empty.elim {C : Type} (a : Empty) : C := nomatch a
