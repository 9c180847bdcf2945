-- Quadratic integers, power series and rational functions.

structure Zsqrtd (d : Int) where
  re : Int
  im : Int

abbrev GaussianInt : Type := Zsqrtd (-1)

def Zsqrtd.ofInt {d : Int} (n : Int) : Zsqrtd d := ⟨n, 0⟩

def Zsqrtd.sqrtd {d : Int} : Zsqrtd d := ⟨0, 1⟩

private def Zsqrtd.ofNat {d : Int} (n : Nat) : Zsqrtd d := ⟨n, 0⟩

private def Zsqrtd.natCast {d : Int} (n : Nat) : Zsqrtd d := ⟨n, 0⟩

private def Zsqrtd.intCast {d : Int} (n : Int) : Zsqrtd d := ⟨n, 0⟩

private def Zsqrtd.add {d : Int} (z w : Zsqrtd d) : Zsqrtd d := ⟨z.re + w.re, z.im + w.im⟩

private def Zsqrtd.neg {d : Int} (z : Zsqrtd d) : Zsqrtd d := ⟨-z.re, -z.im⟩

private def Zsqrtd.sub {d : Int} (z w : Zsqrtd d) : Zsqrtd d := ⟨z.re - w.re, z.im - w.im⟩

private def Zsqrtd.mul {d : Int} (z w : Zsqrtd d) : Zsqrtd d :=
  ⟨z.re * w.re + d * z.im * w.im, z.re * w.im + z.im * w.re⟩

private def Zsqrtd.pow {d : Int} (z : Zsqrtd d) (n : Nat) : Zsqrtd d := Nat.iterate (z * ·) n 1

def Zsqrtd.norm {d : Int} (n : Zsqrtd d) : Int := n.re * n.re - d * n.im * n.im

private def Star.«star@Zsqrtd» {d : Int} (z : Zsqrtd d) : Zsqrtd d := ⟨z.re, -z.im⟩

private def «IsUnit@Zsqrtd» {d : Int} (z : Zsqrtd d) : Prop := z.norm.natAbs = 1

/-- Where z is no divisor of zero, the quotient can only be `w * star z / z.norm`. -/
private def Dvd.«dvd@Zsqrtd» {d : Int} (z w : Zsqrtd d) : Prop :=
  if z.norm ≠ 0 then z.norm ∣ (w * star z).re ∧ z.norm ∣ (w * star z).im
  else if z = 0 then w = 0
  else ∃ q, w = z * q

-- A power series is the sequence of its coefficients.

inductive PowerSeries (R : Type) where
  | mk (f : Nat → R)

def PowerSeries.coeff {R : Type} (n : Nat) (φ : PowerSeries R) : R :=
  match φ with
  | .mk f => f n

def PowerSeries.constantCoeff (φ : PowerSeries R) : R := PowerSeries.coeff 0 φ

def PowerSeries.monomial {R : Type} (n : Nat) (a : R) : PowerSeries R :=
  .mk fun k => if k = n then a else 0

def PowerSeries.C (a : R) : PowerSeries R := PowerSeries.monomial 0 a

def PowerSeries.X {R : Type} : PowerSeries R := PowerSeries.monomial 1 1

private def PowerSeries.ofNat {R : Type} (n : Nat) : PowerSeries R := PowerSeries.C (n : R)

private def PowerSeries.natCast {R : Type} (n : Nat) : PowerSeries R := PowerSeries.C (n : R)

private def PowerSeries.intCast {R : Type} (n : Int) : PowerSeries R := PowerSeries.C (n : R)

private def PowerSeries.polynomialCast (p : Polynomial R) : PowerSeries R := .mk p.coeff

private def PowerSeries.add (φ ψ : PowerSeries R) : PowerSeries R :=
  .mk fun n => PowerSeries.coeff n φ + PowerSeries.coeff n ψ

private def PowerSeries.neg (φ : PowerSeries R) : PowerSeries R := .mk fun n => -PowerSeries.coeff n φ

private def PowerSeries.sub (φ ψ : PowerSeries R) : PowerSeries R := φ + -ψ

private def PowerSeries.smul {S R : Type} (s : S) (φ : PowerSeries R) : PowerSeries R :=
  .mk fun n => s • PowerSeries.coeff n φ

private def PowerSeries.mul (φ ψ : PowerSeries R) : PowerSeries R :=
  .mk fun n => ∑ i ∈ Finset.range (n + 1), PowerSeries.coeff i φ * PowerSeries.coeff (n - i) ψ

private def PowerSeries.pow (φ : PowerSeries R) (n : Nat) : PowerSeries R := Nat.iterate (φ * ·) n 1

/-- The first n coefficients of the inverse, the last of them first. -/
private def PowerSeries.inverted (φ : PowerSeries R) (n : Nat) : List R :=
  match n with
  | 0 => []
  | k + 1 =>
    let known := PowerSeries.inverted φ k
    let rest := known.zipIdx.foldr (fun term sum => PowerSeries.coeff (term.2 + 1) φ * term.1 + sum) 0
    φ.constantCoeff⁻¹ * ((if k = 0 then 1 else 0) - rest) :: known

/-- Over a field. It is 0 if the constant coefficient is. -/
private def PowerSeries.invOp (φ : PowerSeries R) : PowerSeries R :=
  .mk fun n => (φ.inverted (n + 1)).headD 0

def PowerSeries.trunc {R : Type} (n : Nat) (φ : PowerSeries R) : Polynomial R :=
  Polynomial.ofList ((List.range n).map fun k => PowerSeries.coeff k φ)

def PowerSeries.rescale (a : R) (φ : PowerSeries R) : PowerSeries R :=
  .mk fun n => a ^ n * PowerSeries.coeff n φ

-- A rational function over a field, in lowest terms and with a monic denominator.

inductive RatFunc (K : Type) where
  | private reduced (num denom : Polynomial K) (lowest : denom.Monic ∧ num.Coprime denom)

def RatFunc.num (x : RatFunc K) : Polynomial K :=
  match x with
  | .reduced num _ _ => num

def RatFunc.denom (x : RatFunc K) : Polynomial K :=
  match x with
  | .reduced _ denom _ => denom

private def Polynomial.commonFactor (p q : Polynomial K) : Polynomial K :=
  if q = 0 then p else Polynomial.commonFactor q (p.mod q)

protected def RatFunc.mk (p q : Polynomial K) : RatFunc K :=
  if q = 0 then .reduced 0 1 sorry else
  let common := p.commonFactor q
  let factor := common * Polynomial.C (q.div common).leadingCoeff
  .reduced (p.div factor) (q.div factor) sorry

private def RatFunc.polynomialCast (p : Polynomial K) : RatFunc K := .reduced p 1 sorry

def RatFunc.C (a : K) : RatFunc K := RatFunc.polynomialCast (Polynomial.C a)

def RatFunc.X {K : Type} : RatFunc K := RatFunc.polynomialCast Polynomial.X

private def RatFunc.ofNat {K : Type} (n : Nat) : RatFunc K := RatFunc.C (n : K)

private def RatFunc.natCast {K : Type} (n : Nat) : RatFunc K := RatFunc.C (n : K)

private def RatFunc.intCast {K : Type} (n : Int) : RatFunc K := RatFunc.C (n : K)

private def RatFunc.addOp (x y : RatFunc K) : RatFunc K :=
  RatFunc.mk (x.num * y.denom + y.num * x.denom) (x.denom * y.denom)

private def RatFunc.negOp (x : RatFunc K) : RatFunc K := .reduced (-x.num) x.denom sorry

private def RatFunc.subOp (x y : RatFunc K) : RatFunc K := x + -y

private def RatFunc.mulOp (x y : RatFunc K) : RatFunc K := RatFunc.mk (x.num * y.num) (x.denom * y.denom)

private def RatFunc.invOp (x : RatFunc K) : RatFunc K := RatFunc.mk x.denom x.num

private def RatFunc.divOp (x y : RatFunc K) : RatFunc K := x * y⁻¹

private def RatFunc.pow (x : RatFunc K) (n : Nat) : RatFunc K := .reduced (x.num ^ n) (x.denom ^ n) sorry

def RatFunc.eval {K L : Type} (f : K → L) (a : L) (p : RatFunc K) : L :=
  p.num.eval₂ f a / p.denom.eval₂ f a

def RatFunc.intDegree (x : RatFunc K) : Int := (x.num.natDegree : Int) - x.denom.natDegree
