-- Periods, inverses and restrictions of functions, and some formulas on numbers.

def Function.Periodic [Add α] (f : α → β) (c : α) : Prop := ∀ x, f (x + c) = f x

def Function.Antiperiodic [Add α] [Neg β] (f : α → β) (c : α) : Prop := ∀ x, f (x + c) = -f x

def Function.IsPeriodicPt (f : α → α) (n : Nat) (x : α) : Prop := Nat.iterate f n x = x

def Function.periodicPts (f : α → α) : Set α := {x | ∃ n > 0, Function.IsPeriodicPt f n x}

def Function.minimalPeriod (f : α → α) (x : α) : Nat :=
  if x ∈ Function.periodicPts f then Nat.firstFrom (Function.IsPeriodicPt f · x) 1 else 0

private opaque Function.somePreimage (f : α → β) (y : β) : α

def Function.invFun [Nonempty α] (f : α → β) (y : β) : α :=
  if ∃! x, f x = y then ExistsUnique.witness (f · = y) else Function.somePreimage f y

def Function.HasLeftInverse (f : α → β) : Prop := ∃ g, Function.LeftInverse g f

def Function.HasRightInverse (f : α → β) : Prop := ∃ g, Function.RightInverse g f

def Set.RightInvOn (g : β → α) (f : α → β) (t : Set β) : Prop := Set.LeftInvOn f g t

def Set.InvOn (g : β → α) (f : α → β) (s : Set α) (t : Set β) : Prop :=
  Set.LeftInvOn g f s ∧ Set.RightInvOn g f t

def Set.graphOn (f : α → β) (s : Set α) : Set (α × β) := {p | p.1 ∈ s ∧ f p.1 = p.2}

def Set.restrict (s : Set α) (f : α → β) (a : s) : β := f a.val

abbrev Rel (α β : Type) : Type := α → β → Prop

def fwdDiff [Add M] [Sub G] (h : M) (f : M → G) (n : M) : G := f (n + h) - f n

-- A sum or product with endlessly many terms that matter is 0 or 1.
def finsum [AddCommMonoid M] (f : α → M) : M :=
  if Set.Finite {x | f x ≠ 0} then ∑ x ∈ Set.toFinset {x | f x ≠ 0}, f x else 0

def finprod [CommMonoid M] (f : α → M) : M :=
  if Set.Finite {x | f x ≠ 1} then ∏ x ∈ Set.toFinset {x | f x ≠ 1}, f x else 1

def Nat.rec (zero : α) (succ : Nat → α → α) (t : Nat) : α :=
  match t with
  | 0 => zero
  | n + 1 => succ n (Nat.rec zero succ n)

def discrim [Ring R] (a b c : R) : R := b ^ 2 - 4 * a * c

def Multiset.gcd [CommMonoidWithZero α] (s : Multiset α) : α :=
  s.representative.foldr GCDMonoid.gcd 0

def Multiset.lcm [CommMonoidWithZero α] (s : Multiset α) : α :=
  s.representative.foldr GCDMonoid.lcm 1

def Finset.gcd [CommMonoidWithZero α] (s : Finset β) (f : β → α) : α := (s.val.map f).gcd

def Finset.lcm [CommMonoidWithZero α] (s : Finset β) (f : β → α) : α := (s.val.map f).lcm

def CeilDiv.ceilDiv (a b : Nat) : Nat := (a + b - 1) / b

def Nat.isPowerOfTwo (n : Nat) : Prop := n = 2 ^ Nat.log2 n

def Nat.Pseudoperfect (n : Nat) : Prop :=
  0 < n ∧ ∃ s ∈ (Nat.properDivisors n).powerset, ∑ i ∈ s, i = n

def Nat.Weird (n : Nat) : Prop := Nat.Abundant n ∧ ¬Nat.Pseudoperfect n

def Nat.ProbablePrime (n b : Nat) : Prop := n ∣ b ^ (n - 1) - 1

def Nat.FermatPsp (n b : Nat) : Prop := Nat.ProbablePrime n b ∧ ¬Nat.Prime n ∧ 1 < n

-- Lean takes these types for `Option`.

protected def WithBot.getD (x : WithBot α) (d : α) : α := WithBot.unbotD d x

protected def WithTop.getD (x : WithTop α) (d : α) : α := WithTop.untopD d x
