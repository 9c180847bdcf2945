-- Divisors, prime factors and residues.

def Nat.IsAlmostPrime (k n : Nat) : Prop := n ≠ 0 ∧ n.primeFactorsList.length = k

def Nat.IsAtMostAlmostPrime (k n : Nat) : Prop := n ≠ 0 ∧ n.primeFactorsList.length ≤ k

def Nat.IsSemiprime (n : Nat) : Prop := Nat.IsAlmostPrime 2 n

def Nat.abundancyIndex (n : Nat) : ℚ := ((∑ i ∈ n.divisors, i : Nat) : ℚ) / n

def Nat.lcmUpto (n : Nat) : Nat := (Finset.Icc 1 n).lcm id

def Nat.factoredNumbers (s : Finset Nat) : Set Nat := {m | m ≠ 0 ∧ m.primeFactors ⊆ s}

def Nat.smoothNumbersUpTo (N k : Nat) : Finset Nat := (Finset.range (N + 1)).filter (· ∈ Nat.smoothNumbers k)

def Nat.floorRoot (n a : Nat) : Nat :=
  if n = 0 ∨ a = 0 then 0 else ∏ p ∈ a.primeFactors, p ^ (a.factorization p / n)

def Nat.ceilRoot (n a : Nat) : Nat :=
  if n = 0 ∨ a = 0 then 0 else ∏ p ∈ a.primeFactors, p ^ ((a.factorization p + n - 1) / n)

def Nat.bitIndices (n : Nat) : List Nat := (List.range n.size).filter n.testBit

def Int.divisors (z : Int) : Finset Int := z.natAbs.divisors.biUnion fun d => {(d : Int), -(d : Int)}

def Int.negOnePow (n : Int) : Units Int := if Even n then 1 else -1

def Int.fib (n : Int) : Int := if n < 0 ∧ Even n then -(n.natAbs.fib : Int) else n.natAbs.fib

def Int.bmod (x : Int) (m : Nat) : Int := if x % m < (m + 1) / 2 then x % m else x % m - m

def Int.natMod (m n : Int) : Nat := (m % n).toNat

def PNat.gcd (n m : PNat) : PNat := ⟨Nat.gcd n.val m.val, sorry⟩

def PNat.lcm (n m : PNat) : PNat := ⟨Nat.lcm n.val m.val, sorry⟩

def PNat.Prime (p : PNat) : Prop := Nat.Prime p.val

def PNat.Coprime (m n : PNat) : Prop := Nat.Coprime m.val n.val

def Chebyshev.theta (x : ℝ) : ℝ := ∑ p ∈ (Finset.Ioc 0 ⌊x⌋₊).filter Nat.Prime, Real.log p

def Chebyshev.psi (x : ℝ) : ℝ := Real.log (Nat.lcmUpto ⌊x⌋₊)

-- Algebraic numbers.

def IsAlgebraic {A : Type} (R : Type) (x : A) : Prop := ∃ p : Polynomial R, p ≠ 0 ∧ Polynomial.aeval x p = 0

def Transcendental {A : Type} (R : Type) (x : A) : Prop := ¬IsAlgebraic R x
