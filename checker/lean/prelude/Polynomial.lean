-- Polynomials in one variable, as their coefficients from the lowest degree up. A bundled map such as
-- `C` or `derivative` is a plain function. The ring need not commute, so factors are in Mathlib's order.

inductive Polynomial (R : Type) where
  | private mk (list : List R) (trimmed : list.getLast? ≠ some 0)

private def Polynomial.list (p : Polynomial R) : List R :=
  match p with
  | .mk list _ => list

private def Polynomial.trim (l : List R) : List R :=
  match l with
  | [] => []
  | a :: rest =>
    match Polynomial.trim rest with
    | [] => if a = 0 then [] else [a]
    | b :: kept => a :: b :: kept

private def Polynomial.ofList (l : List R) : Polynomial R := .mk (Polynomial.trim l) sorry

def Polynomial.C (a : R) : Polynomial R := Polynomial.ofList [a]

def Polynomial.X {R : Type} : Polynomial R := Polynomial.ofList [0, 1]

def Polynomial.monomial (n : Nat) (a : R) : Polynomial R :=
  Polynomial.ofList (List.replicate n 0 ++ [a])

-- The ring operations.

private def Polynomial.zero {R : Type} : Polynomial R := .mk [] sorry

private def Polynomial.one {R : Type} : Polynomial R := Polynomial.C 1

private def Polynomial.ofNat {R : Type} (n : Nat) : Polynomial R := Polynomial.C (n : R)

private def Polynomial.natCast {R : Type} (n : Nat) : Polynomial R := Polynomial.C (n : R)

private def Polynomial.intCast {R : Type} (n : Int) : Polynomial R := Polynomial.C (n : R)

private def Polynomial.plus (l m : List R) : List R :=
  match l, m with
  | [], _ => m
  | _, [] => l
  | a :: l, b :: m => (a + b) :: Polynomial.plus l m

private def Polynomial.times (l m : List R) : List R :=
  match l with
  | [] => []
  | a :: l => Polynomial.plus (m.map fun b => a * b) (0 :: Polynomial.times l m)

private def Polynomial.add (p q : Polynomial R) : Polynomial R :=
  Polynomial.ofList (Polynomial.plus p.list q.list)

private def Polynomial.neg (p : Polynomial R) : Polynomial R := .mk (p.list.map fun a => -a) sorry

private def Polynomial.sub (p q : Polynomial R) : Polynomial R := p + -q

private def Polynomial.mul (p q : Polynomial R) : Polynomial R :=
  Polynomial.ofList (Polynomial.times p.list q.list)

private def Polynomial.pow (p : Polynomial R) (n : Nat) : Polynomial R :=
  match n with
  | 0 => 1
  | k + 1 => p * Polynomial.pow p k

private def Polynomial.smul {S R : Type} (s : S) (p : Polynomial R) : Polynomial R :=
  Polynomial.ofList (p.list.map fun a => s • a)

private def Polynomial.sumOver {ι R : Type} (s : Finset ι) (f : ι → Polynomial R) : Polynomial R := s.sum f

private def Polynomial.productOver {ι R : Type} (s : Finset ι) (f : ι → Polynomial R) : Polynomial R :=
  s.prod f

-- Coefficients and degrees.

def Polynomial.coeff (p : Polynomial R) (n : Nat) : R := p.list.getD n 0

def Polynomial.constantCoeff (p : Polynomial R) : R := p.coeff 0

def Polynomial.natDegree (p : Polynomial R) : Nat := p.list.length - 1

def Polynomial.degree (p : Polynomial R) : WithBot Nat :=
  if p.list.isEmpty then ⊥ else WithBot.some p.natDegree

def Polynomial.leadingCoeff (p : Polynomial R) : R := p.coeff p.natDegree

def Polynomial.nextCoeff (p : Polynomial R) : R :=
  if p.natDegree = 0 then 0 else p.coeff (p.natDegree - 1)

def Polynomial.Monic (p : Polynomial R) : Prop := p.leadingCoeff = 1

def Polynomial.support (p : Polynomial R) : Finset Nat :=
  (Finset.range p.list.length).filter fun n => p.coeff n ≠ 0

def Polynomial.coeffs (p : Polynomial R) : Finset R := p.support.image p.coeff

def Polynomial.sum {R S : Type} (p : Polynomial R) (f : Nat → R → S) : S :=
  ∑ n ∈ p.support, f n (p.coeff n)

def Polynomial.trailingDegree (p : Polynomial R) : ENat := p.support.min

def Polynomial.natTrailingDegree (p : Polynomial R) : Nat := ENat.toNat p.trailingDegree

def Polynomial.trailingCoeff (p : Polynomial R) : R := p.coeff p.natTrailingDegree

def Polynomial.erase (n : Nat) (p : Polynomial R) : Polynomial R := Polynomial.ofList (p.list.set n 0)

def Polynomial.eraseLead (f : Polynomial R) : Polynomial R := f.erase f.natDegree

def Polynomial.divX (p : Polynomial R) : Polynomial R := .mk p.list.tail sorry

def Polynomial.reverse (f : Polynomial R) : Polynomial R := Polynomial.ofList f.list.reverse

def Polynomial.derivative (p : Polynomial R) : Polynomial R :=
  Polynomial.ofList (p.list.zipIdx.tail.map fun term => term.1 * (term.2 : R))

-- Substitution.

def Polynomial.eval₂ {R S : Type} (f : R → S) (x : S) (p : Polynomial R) : S :=
  p.list.foldr (fun a higher => f a + higher * x) 0

def Polynomial.eval (x : R) (p : Polynomial R) : R := p.eval₂ (fun a => a) x

def Polynomial.aeval {R A : Type} (x : A) (p : Polynomial R) : A := p.eval₂ (fun a => a • 1) x

def Polynomial.comp (p q : Polynomial R) : Polynomial R := p.eval₂ Polynomial.C q

def Polynomial.map {R S : Type} (f : R → S) (p : Polynomial R) : Polynomial S :=
  Polynomial.ofList (p.list.map f)

def Polynomial.expand (R : Type) (p : Nat) (f : Polynomial R) : Polynomial R :=
  f.comp (Polynomial.X ^ p)

def Polynomial.taylor (r : R) (f : Polynomial R) : Polynomial R :=
  f.comp (Polynomial.X + Polynomial.C r)

def algebraMap (R A : Type) (r : R) : A := r • 1

def Nat.castRingHom (α : Type) (n : Nat) : α := (n : α)

def Int.castRingHom (α : Type) (n : Int) : α := (n : α)

def ascPochhammer (S : Type) (n : Nat) : Polynomial S :=
  ∏ i ∈ Finset.range n, (Polynomial.X + Polynomial.C (i : S))

def descPochhammer (R : Type) (n : Nat) : Polynomial R :=
  ∏ i ∈ Finset.range n, (Polynomial.X - Polynomial.C (i : R))

-- Division.

/-- Each step removes the leading term of p, as q is monic. -/
private def Polynomial.quotient (p q : Polynomial R) : Polynomial R :=
  if p.list.length < q.list.length ∨ p.list.isEmpty then 0 else
  let term := Polynomial.monomial (p.natDegree - q.natDegree) p.leadingCoeff
  term + Polynomial.quotient (p - q * term) q

def Polynomial.divByMonic (p q : Polynomial R) : Polynomial R := if q.Monic then p.quotient q else 0

def Polynomial.modByMonic (p q : Polynomial R) : Polynomial R := p - q * p.divByMonic q

def Polynomial.div (p q : Polynomial R) : Polynomial R :=
  Polynomial.C q.leadingCoeff⁻¹ * p.divByMonic (q * Polynomial.C q.leadingCoeff⁻¹)

def Polynomial.mod (p q : Polynomial R) : Polynomial R :=
  p.modByMonic (q * Polynomial.C q.leadingCoeff⁻¹)

/-- Division decides it where the divisor leads with a unit. -/
private def Polynomial.Divides (p q : Polynomial R) : Prop :=
  if q = 0 ∨ p = 0 then q = 0
  else if p.Monic then q.modByMonic p = 0
  else if p.leadingCoeff * p.leadingCoeff⁻¹ = 1 then q.mod p = 0
  else ∃ r, q = p * r

private def Dvd.«dvd@Polynomial» (p q : Polynomial R) : Prop := p.Divides q

private def «IsUnit@Polynomial» (p : Polynomial R) : Prop := p.Divides 1

/-- Euclid's algorithm, for as long as the leading coefficients are units. -/
private def Polynomial.Coprime (p q : Polynomial R) : Prop :=
  if q = 0 then IsUnit p
  else if q.leadingCoeff * q.leadingCoeff⁻¹ = 1 then Polynomial.Coprime q (p.mod q)
  else ∃ a b : Polynomial R, a * p + b * q = 1

private def «IsCoprime@Polynomial» (p q : Polynomial R) : Prop := p.Coprime q

def Polynomial.Separable (f : Polynomial R) : Prop := f.Coprime f.derivative

/-- it is known over ℤ, ℚ, ℝ, ℂ and `ZMod p` only -/
private opaque «Irreducible@Polynomial» {R : Type} [Semiring R] (p : Polynomial R) : Prop

/-- it is known over ℚ, ℝ, ℂ and `ZMod p` only -/
private opaque Polynomial.OverField {R : Type} [Semiring R] (p : Polynomial R) : Prop

/-- it is known over ℤ, ℚ, ℝ, ℂ and `ZMod p` only -/
private opaque Polynomial.OverDomain {R : Type} [Semiring R] (p : Polynomial R) : Prop

/-- The fields that the evaluator knows are perfect. -/
private def «Squarefree@Polynomial» (p : Polynomial R) : Prop :=
  if p.OverField then p.Separable else ∀ q, q * q ∣ p → IsUnit q

def Polynomial.cyclotomic (n : Nat) (R : Type) : Polynomial R :=
  if n = 0 then 1
  else (Polynomial.X ^ n - 1 : Polynomial R).divByMonic (∏ d ∈ n.properDivisors, Polynomial.cyclotomic d R)

-- Roots.

def Polynomial.IsRoot (p : Polynomial R) (a : R) : Prop := p.eval a = 0

def Polynomial.rootMultiplicity (a : R) (p : Polynomial R) : Nat :=
  if p ≠ 0 ∧ p.IsRoot a
  then Polynomial.rootMultiplicity a (p.divByMonic (Polynomial.X - Polynomial.C a)) + 1
  else 0

/-- Of a polynomial other than 0. The evaluator has other ways for the number types. -/
private def Polynomial.distinctRoots (p : Polynomial R) : List R :=
  (Finset.univ.filter p.IsRoot).val.representative

def Polynomial.roots (p : Polynomial R) : Multiset R :=
  if p = 0 then 0
  else Multiset.ofList (p.distinctRoots.flatMap fun a => List.replicate (p.rootMultiplicity a) a)

def Polynomial.Splits (f : Polynomial R) : Prop :=
  if f.OverDomain then f.roots.card = f.natDegree
  else ∃ m : List R, f = Polynomial.C f.leadingCoeff * (m.map fun a => Polynomial.X + Polynomial.C a).prod

def Polynomial.nthRoots (n : Nat) (a : R) : Multiset R := (Polynomial.X ^ n - Polynomial.C a).roots

def Polynomial.aroots (p : Polynomial T) (S : Type) : Multiset S := (p.map (algebraMap T S)).roots

def Polynomial.rootSet (p : Polynomial T) (S : Type) : Set S := Finset.toSet (p.aroots S).toFinset

def Multiset.esymm (s : Multiset R) (n : Nat) : R := ((s.powersetCard n).map Multiset.prod).sum

-- More operations, and polynomials that have names.

def Polynomial.IsMonicOfDegree (p : Polynomial R) (n : Nat) : Prop := p.natDegree = n ∧ p.Monic

def Polynomial.hasseDeriv {R : Type} (k : Nat) (p : Polynomial R) : Polynomial R :=
  Polynomial.ofList ((p.list.zipIdx.drop k).map fun term => (term.2.choose k : R) * term.1)

def Polynomial.mirror (p : Polynomial R) : Polynomial R := p.reverse * Polynomial.X ^ p.natTrailingDegree

def Polynomial.scaleRoots (p : Polynomial R) (s : R) : Polynomial R :=
  Polynomial.ofList (p.list.zipIdx.map fun term => term.1 * s ^ (p.natDegree - term.2))

def Polynomial.wronskian (a b : Polynomial R) : Polynomial R := a * b.derivative - a.derivative * b

def Polynomial.evalEval (x y : R) (p : Polynomial (Polynomial R)) : R := (p.eval (Polynomial.C y)).eval x

def Polynomial.content (p : Polynomial Int) : Int := p.list.foldr (fun a g => (Int.gcd a g : Int)) 0

def Polynomial.IsPrimitive (p : Polynomial Int) : Prop := p.content = 1

/-- The nth of the sequence that starts with p and q, and that Chebyshev's recurrence continues. -/
private def Polynomial.Chebyshev.after (p q : Polynomial R) (n : Nat) : Polynomial R :=
  match n with
  | 0 => p
  | k + 1 => Polynomial.Chebyshev.after q (2 * Polynomial.X * q - p) k

def Polynomial.Chebyshev.T (R : Type) (n : Int) : Polynomial R :=
  Polynomial.Chebyshev.after 1 Polynomial.X n.natAbs

def Polynomial.Chebyshev.U (R : Type) (n : Int) : Polynomial R :=
  Polynomial.Chebyshev.after 0 (if n < 0 then -1 else 1) (n + 1).natAbs

def Polynomial.bernoulli (n : Nat) : Polynomial ℚ :=
  ∑ i ∈ Finset.range (n + 1), Polynomial.monomial (n - i) (_root_.bernoulli i * n.choose i)
