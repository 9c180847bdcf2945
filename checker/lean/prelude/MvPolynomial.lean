-- Functions of finite support, as the pairs of their graphs that are not 0.

inductive Finsupp (α M : Type) where
  | private mk (graph : Multiset (α × M))
    (reduced : (graph.map fun pair => pair.1).Nodup ∧ ∀ pair ∈ graph.representative, pair.2 ≠ 0)

/-- In an order on which nothing may depend. -/
private def Finsupp.pairs (f : Finsupp α M) : List (α × M) :=
  match f with
  | .mk graph _ => graph.representative

private def Finsupp.totalAt (pairs : List (α × M)) (a : α) : M :=
  pairs.foldr (fun pair total => if pair.1 = a then pair.2 + total else total) 0

/-- One pair for each point at which the values do not add up to 0. -/
private def Finsupp.collected (pairs : List (α × M)) : List (α × M) :=
  ((pairs.map fun pair => pair.1).dedup.map fun a => (a, Finsupp.totalAt pairs a)).filter
    fun pair => decide (pair.2 ≠ 0)

private def Finsupp.ofPairs (pairs : List (α × M)) : Finsupp α M :=
  .mk (Multiset.ofList (Finsupp.collected pairs)) sorry

private def Finsupp.coeFn (f : Finsupp α M) : α → M := fun a => Finsupp.totalAt f.pairs a

private def Finsupp.zero {α M : Type} : Finsupp α M := .mk 0 sorry

private def Finsupp.add (f g : Finsupp α M) : Finsupp α M := Finsupp.ofPairs (f.pairs ++ g.pairs)

def Finsupp.single (a : α) (b : M) : Finsupp α M := Finsupp.ofPairs [(a, b)]

def Finsupp.support (self : Finsupp α M) : Finset α := (self.pairs.map fun pair => pair.1).toFinset

def Finsupp.sum {α M N : Type} (f : Finsupp α M) (g : α → M → N) : N := ∑ a ∈ f.support, g a (f a)

def Finsupp.prod {α M N : Type} (f : Finsupp α M) (g : α → M → N) : N := ∏ a ∈ f.support, g a (f a)

def Finsupp.toMultiset (f : Finsupp α Nat) : Multiset α :=
  Multiset.ofList (f.pairs.flatMap fun pair => List.replicate pair.2 pair.1)

def Multiset.toFinsupp (s : Multiset α) : Finsupp α Nat :=
  Finsupp.ofPairs (s.representative.map fun a => (a, 1))

-- Polynomials in several variables. A monomial is the multiset of its variables.

inductive MvPolynomial (σ R : Type) where
  | private mk (coefficients : Finsupp (Multiset σ) R)

private def MvPolynomial.terms (p : MvPolynomial σ R) : List (Multiset σ × R) :=
  match p with
  | .mk coefficients => coefficients.pairs

private def MvPolynomial.ofTerms (terms : List (Multiset σ × R)) : MvPolynomial σ R :=
  .mk (Finsupp.ofPairs terms)

def MvPolynomial.C {σ R : Type} (a : R) : MvPolynomial σ R := MvPolynomial.ofTerms [(0, a)]

def MvPolynomial.X {σ R : Type} (n : σ) : MvPolynomial σ R := MvPolynomial.ofTerms [({n}, 1)]

def MvPolynomial.monomial (s : Finsupp σ Nat) (a : R) : MvPolynomial σ R :=
  MvPolynomial.ofTerms [(s.toMultiset, a)]

private def MvPolynomial.zero {σ R : Type} : MvPolynomial σ R := .mk 0

private def MvPolynomial.one {σ R : Type} : MvPolynomial σ R := MvPolynomial.C 1

private def MvPolynomial.ofNat {σ R : Type} (n : Nat) : MvPolynomial σ R := MvPolynomial.C (n : R)

private def MvPolynomial.natCast {σ R : Type} (n : Nat) : MvPolynomial σ R := MvPolynomial.C (n : R)

private def MvPolynomial.intCast {σ R : Type} (n : Int) : MvPolynomial σ R := MvPolynomial.C (n : R)

def MvPolynomial.map {σ R S : Type} (f : R → S) (p : MvPolynomial σ R) : MvPolynomial σ S :=
  MvPolynomial.ofTerms (p.terms.map fun term => (term.1, f term.2))

private def MvPolynomial.add (p q : MvPolynomial σ R) : MvPolynomial σ R :=
  MvPolynomial.ofTerms (p.terms ++ q.terms)

private def MvPolynomial.neg (p : MvPolynomial σ R) : MvPolynomial σ R := p.map fun a => -a

private def MvPolynomial.sub (p q : MvPolynomial σ R) : MvPolynomial σ R := p + -q

private def MvPolynomial.smul {S σ R : Type} (s : S) (p : MvPolynomial σ R) : MvPolynomial σ R :=
  p.map fun a => s • a

private def MvPolynomial.mul (p q : MvPolynomial σ R) : MvPolynomial σ R :=
  MvPolynomial.ofTerms (p.terms.flatMap fun s => q.terms.map fun t => (s.1 + t.1, s.2 * t.2))

private def MvPolynomial.pow (p : MvPolynomial σ R) (n : Nat) : MvPolynomial σ R :=
  match n with
  | 0 => 1
  | k + 1 => p * MvPolynomial.pow p k

/-- it is known for rational coefficients in ℤ, ℚ or ℝ only -/
private opaque Dvd.«dvd@MvPolynomial» {σ R : Type} [CommSemiring R] (p q : MvPolynomial σ R) : Prop

def MvPolynomial.coeff (m : Finsupp σ Nat) (p : MvPolynomial σ R) : R :=
  Finsupp.totalAt p.terms m.toMultiset

def MvPolynomial.constantCoeff (p : MvPolynomial σ R) : R := Finsupp.totalAt p.terms 0

def MvPolynomial.support (p : MvPolynomial σ R) : Finset (Finsupp σ Nat) :=
  (p.terms.map fun term => term.1.toFinsupp).toFinset

def MvPolynomial.totalDegree (p : MvPolynomial σ R) : Nat :=
  p.terms.foldr (fun term most => Max.max term.1.card most) 0

def MvPolynomial.degreeOf (n : σ) (p : MvPolynomial σ R) : Nat :=
  p.terms.foldr (fun term most => Max.max (term.1.count n) most) 0

def MvPolynomial.vars (p : MvPolynomial σ R) : Finset σ :=
  (p.terms.flatMap fun term => term.1.representative).toFinset

def MvPolynomial.IsHomogeneous (φ : MvPolynomial σ R) (n : Nat) : Prop :=
  ∀ term ∈ φ.terms, term.1.card = n

def MvPolynomial.eval₂ {σ R S : Type} (f : R → S) (g : σ → S) (p : MvPolynomial σ R) : S :=
  p.terms.foldr (fun term total => term.1.representative.foldl (fun x i => x * g i) (f term.2) + total) 0

def MvPolynomial.eval (f : σ → R) (p : MvPolynomial σ R) : R := p.eval₂ (fun a => a) f

def MvPolynomial.aeval {σ R S : Type} (f : σ → S) (p : MvPolynomial σ R) : S :=
  p.eval₂ (fun a => a • 1) f

def MvPolynomial.bind₁ (f : σ → MvPolynomial τ R) (p : MvPolynomial σ R) : MvPolynomial τ R :=
  p.eval₂ MvPolynomial.C f

def MvPolynomial.rename {σ τ R : Type} (f : σ → τ) (p : MvPolynomial σ R) : MvPolynomial τ R :=
  MvPolynomial.ofTerms (p.terms.map fun term => (term.1.map f, term.2))

def MvPolynomial.pderiv (i : σ) (p : MvPolynomial σ R) : MvPolynomial σ R :=
  MvPolynomial.ofTerms (p.terms.map fun term => (term.1.erase i, term.2 * (term.1.count i : R)))

def MvPolynomial.IsSymmetric (φ : MvPolynomial σ R) : Prop := ∀ e : Equiv.Perm σ, φ.rename e = φ

def MvPolynomial.esymm (σ R : Type) (n : Nat) : MvPolynomial σ R :=
  MvPolynomial.ofTerms (((Finset.univ : Finset σ).val.powersetCard n).representative.map fun s => (s, 1))
