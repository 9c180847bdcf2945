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

-- In Lean these types unfold to `Option`, so dot notation finds its `getD`.

protected def WithBot.getD (x : WithBot α) (d : α) : α := WithBot.unbotD d x

protected def WithTop.getD (x : WithTop α) (d : α) : α := WithTop.untopD d x

-- Symmetries and extensions of functions.

protected def Function.Even [Neg α] (f : α → β) : Prop := ∀ a, f (-a) = f a

protected def Function.Odd [Neg α] [Neg β] (f : α → β) : Prop := ∀ a, f (-a) = -f a

def Function.extend (f : α → β) (g : α → γ) (j : β → γ) (b : β) : γ :=
  if ∃ a, f a = b then g (Function.invFun f b) else j b

def Function.mulSupport [One M] (f : α → M) : Set α := {x | f x ≠ 1}

def Set.uIoo [LinearOrder α] (a b : α) : Set α := Set.Ioo (a ⊓ b) (a ⊔ b)

protected def Set.Finite.toFinset {s : Set α} (h : s.Finite) : Finset α := Set.toFinset s

def taylorCoeffWithin (f : ℝ → ℝ) (k : Nat) (s : Set ℝ) (x₀ : ℝ) : ℝ :=
  iteratedDerivWithin k f s x₀ / k.factorial

def taylorWithinEval (f : ℝ → ℝ) (n : Nat) (s : Set ℝ) (x₀ x : ℝ) : ℝ :=
  ∑ k ∈ Finset.range (n + 1), taylorCoeffWithin f k s x₀ * (x - x₀) ^ k

def signHom [Zero α] [Preorder α] (a : α) : SignType := SignType.sign a

-- Streams.

def Stream' (α : Type) : Type := Nat → α

def Stream'.get (s : Stream' α) (n : Nat) : α := s n

def Stream'.head (s : Stream' α) : α := s 0

def Stream'.tail (s : Stream' α) : Stream' α := fun i => s (i + 1)

def Stream'.drop (n : Nat) (s : Stream' α) : Stream' α := fun i => s (i + n)

def Stream'.take (n : Nat) (s : Stream' α) : List α := (List.range n).map s.get

def Stream'.map (f : α → β) (s : Stream' α) : Stream' β := fun n => f (s n)

def Stream'.iterate (f : α → α) (a : α) : Stream' α := fun n => Nat.iterate f n a

def Stream'.All (p : α → Prop) (s : Stream' α) : Prop := ∀ n, p (s n)

def Stream'.Any (p : α → Prop) (s : Stream' α) : Prop := ∃ n, p (s n)

-- Bounds in `ℕ∞`.

private def SupSet.«sSup@WithTop» (s : Set ENat) : ENat :=
  if ⊤ ∈ s ∨ s.Infinite then ⊤ else WithTop.some (sSup (ENat.toNat '' s))

private def InfSet.«sInf@WithTop» (s : Set ENat) : ENat :=
  if ∃ n ∈ s, n ≠ ⊤ then WithTop.some (sInf (ENat.toNat '' {n ∈ s | n ≠ ⊤})) else ⊤

private def «iSup@WithTop» {ι : Type} (f : ι → ENat) : ENat := sSup (Set.range f)

private def «iInf@WithTop» {ι : Type} (f : ι → ENat) : ENat := sInf (Set.range f)

-- An infinite descending chain exists just where some nonempty set has no minimal member.

def Acc (r : α → α → Prop) (x : α) : Prop := ∀ s : Set α, x ∈ s → ∃ a ∈ s, ∀ b ∈ s, ¬r b a

def WellFounded (r : α → α → Prop) : Prop := ∀ s : Set α, s.Nonempty → ∃ a ∈ s, ∀ b ∈ s, ¬r b a

def CovBy [LT α] (a b : α) : Prop := a < b ∧ ∀ c, a < c → ¬c < b

-- The closed intervals, and the empty one.

inductive Interval (α : Type) [LE α] where
  | private empty
  | private of (s : NonemptyInterval α)

private def Interval.bot [LE α] : Interval α := .empty

private def Interval.Mem [Preorder α] (s : Interval α) (a : α) : Prop :=
  match s with
  | .empty => False
  | .of s => a ∈ s

def Interval.coeHom [Preorder α] (s : Interval α) : Set α := {a | a ∈ s}
