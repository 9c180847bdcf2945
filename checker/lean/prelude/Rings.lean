-- Rings and their ideals. `∣`, `IsUnit`, `Prime` and the like at any ring are in `library/derived.py`.

def IsNilpotent [MonoidWithZero R] (x : R) : Prop := 0 ∈ Function.orbit (fun y => x * y) 1

def IsReduced (R : Type) [MonoidWithZero R] : Prop := ∀ x : R, x * x = 0 → x = 0

def IsField (R : Type) [Semiring R] : Prop :=
  Nontrivial R ∧ (∀ x y : R, x * y = y * x) ∧ ∀ a : R, a ≠ 0 → ∃ b, a * b = 1

def Associated [Monoid M] (x y : M) : Prop := ∃ u, IsUnit u ∧ x * u = y

def ringChar (R : Type) [NonAssocSemiring R] : Nat := Function.minimalPeriod (fun x : R => x + 1) 0

/-- `(n : R) = 0` just where the period of 0 under `· + 1` divides n, so this is Mathlib's condition. -/
def CharP (R : Type) [AddMonoidWithOne R] (p : Nat) : Prop := Function.minimalPeriod (fun x : R => x + 1) 0 = p

def IsLocalRing (R : Type) [Semiring R] : Prop :=
  Nontrivial R ∧ ∀ a b : R, a + b = 1 → IsUnit a ∨ IsUnit b

def IsPrincipalIdealRing (R : Type) [Semiring R] : Prop := ∀ I : Ideal R, ∃ a, I = Ideal.span {a}

def Subring.center (R : Type) [NonAssocRing R] : Subring R := ⟨Set.center R, sorry, sorry, sorry, sorry, sorry⟩

def RingHom.range [NonAssocRing R] [NonAssocRing S] (f : R →+* S) : Subring S :=
  ⟨Set.range f, sorry, sorry, sorry, sorry, sorry⟩

def RingHom.ker [Semiring R] [Semiring S] (f : R →+* S) : Ideal R := ⟨{x | f x = 0}, sorry, sorry, sorry⟩

def Ideal.comap [Semiring R] [Semiring S] (f : R →+* S) (I : Ideal S) : Ideal R :=
  ⟨{x | f x ∈ I}, sorry, sorry, sorry⟩

def Ideal.map [Semiring R] [Semiring S] (f : R →+* S) (I : Ideal R) : Ideal S := Ideal.span (f '' I.carrier)

private def Ideal.zero [Semiring R] : Ideal R := ⊥

private def Ideal.one [Semiring R] : Ideal R := ⊤

private def Ideal.add [Semiring R] (I J : Ideal R) : Ideal R := I ⊔ J

private def Ideal.mul [Semiring R] (I J : Ideal R) : Ideal R :=
  Ideal.span (Set.image2 (fun a b => a * b) I.carrier J.carrier)

private def Ideal.pow [Semiring R] (I : Ideal R) (n : Nat) : Ideal R :=
  if n = 0 then ⊤ else Nat.iterate (· * I) (n - 1) I

def Ideal.IsTwoSided [Semiring R] (I : Ideal R) : Prop := ∀ a ∈ I, ∀ b, a * b ∈ I

def Ideal.IsPrincipal [Semiring R] (I : Ideal R) : Prop := ∃ a, I = Ideal.span {a}

def Ideal.IsPrime [Semiring R] (I : Ideal R) : Prop := (1 : R) ∉ I ∧ ∀ x y, x * y ∈ I → x ∈ I ∨ y ∈ I

def Ideal.IsMaximal [Semiring R] (I : Ideal R) : Prop := (1 : R) ∉ I ∧ ∀ J : Ideal R, I < J → (1 : R) ∈ J

def Ideal.radical [CommSemiring R] (I : Ideal R) : Ideal R :=
  ⟨{r | ∃ x ∈ Function.orbit (fun y => r * y) 1, x ∈ I}, sorry, sorry, sorry⟩

def Ideal.IsRadical [CommSemiring R] (I : Ideal R) : Prop := I.radical ≤ I

def nilradical (R : Type) [CommSemiring R] : Ideal R := Ideal.radical ⊥

def Ideal.jacobson [Ring R] (I : Ideal R) : Ideal R := sInf {J | I ≤ J ∧ J.IsMaximal}

-- Predicates of any order, which are most used of subgroups and ideals.

def IsAtom [Preorder α] [OrderBot α] (a : α) : Prop := a ≠ ⊥ ∧ ∀ b, b < a → b = ⊥

def IsCoatom [Preorder α] [OrderTop α] (a : α) : Prop := a ≠ ⊤ ∧ ∀ b, a < b → b = ⊤
