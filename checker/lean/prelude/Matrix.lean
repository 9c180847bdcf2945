-- Matrices. To Lean `Matrix m n α` is `m → n → α` under another name, with another product.
-- A bundled map such as `Matrix.of` or `Matrix.scalar` is a plain function.

private def Matrix.zero {m n α : Type} : Matrix m n α := Matrix.of fun _ _ => 0

def Matrix.diagonal {n α : Type} (d : n → α) : Matrix n n α :=
  Matrix.of fun i j => if i = j then d i else 0

def Matrix.scalar {α : Type} (n : Type) (a : α) : Matrix n n α := Matrix.diagonal fun _ => a

private def Matrix.one {n α : Type} : Matrix n n α := Matrix.scalar n 1

private def Matrix.ofNat {n α : Type} (k : Nat) : Matrix n n α := Matrix.scalar n (k : α)

private def Matrix.natCast {n α : Type} (k : Nat) : Matrix n n α := Matrix.scalar n (k : α)

private def Matrix.intCast {n α : Type} (k : Int) : Matrix n n α := Matrix.scalar n (k : α)

def Matrix.map {m n α β : Type} (M : Matrix m n α) (f : α → β) : Matrix m n β :=
  Matrix.of fun i j => f (M i j)

private def Matrix.add (A B : Matrix m n α) : Matrix m n α := Matrix.of fun i j => A i j + B i j

private def Matrix.sub (A B : Matrix m n α) : Matrix m n α := Matrix.of fun i j => A i j - B i j

private def Matrix.neg (A : Matrix m n α) : Matrix m n α := A.map fun a => -a

private def Matrix.smul {S m n α : Type} (s : S) (A : Matrix m n α) : Matrix m n α :=
  A.map fun a => s • a

private def Matrix.mul (A : Matrix l m α) (B : Matrix m n α) : Matrix l n α :=
  Matrix.of fun i k => ∑ j, A i j * B j k

private def Matrix.pow (A : Matrix n n α) (k : Nat) : Matrix n n α :=
  if k = 0 then 1
  else if k = 1 then A
  else if k % 2 = 0 then Matrix.pow (A * A) (k / 2)
  else Matrix.pow (A * A) (k / 2) * A

def Matrix.hadamard (A B : Matrix m n α) : Matrix m n α := Matrix.of fun i j => A i j * B i j

def Matrix.mulVec (M : Matrix m n α) (v : n → α) : m → α := fun i => ∑ j, M i j * v j

def Matrix.vecMul (v : m → α) (M : Matrix m n α) : n → α := fun j => ∑ i, v i * M i j

def Matrix.vecMulVec (w : m → α) (v : n → α) : Matrix m n α := Matrix.of fun i j => w i * v j

def crossProduct (a b : Fin 3 → R) : Fin 3 → R := fun i =>
  a (i + 1) * b (i + 2) - a (i + 2) * b (i + 1)

-- Shapes.

def Matrix.transpose (M : Matrix m n α) : Matrix n m α := Matrix.of fun j i => M i j

def Matrix.submatrix {l m n o α : Type} (A : Matrix m n α) (r : l → m) (c : o → n) : Matrix l o α :=
  Matrix.of fun i j => A (r i) (c j)

def Matrix.diag (A : Matrix n n α) (i : n) : α := A i i

def Matrix.row (A : Matrix m n α) (i : m) (j : n) : α := A i j

def Matrix.col (A : Matrix m n α) (j : n) (i : m) : α := A i j

def Matrix.replicateRow {n α : Type} (ι : Type) (v : n → α) : Matrix ι n α := Matrix.of fun _ j => v j

def Matrix.replicateCol {m α : Type} (ι : Type) (w : m → α) : Matrix m ι α := Matrix.of fun i _ => w i

def Matrix.updateRow (M : Matrix m n α) (i : m) (b : n → α) : Matrix m n α :=
  Matrix.of fun k j => if k = i then b j else M k j

def Matrix.updateCol (M : Matrix m n α) (j : n) (b : m → α) : Matrix m n α :=
  Matrix.of fun i k => if k = j then b i else M i k

def Matrix.single {m n α : Type} (i : m) (j : n) (a : α) : Matrix m n α :=
  Matrix.of fun k l => if k = i ∧ l = j then a else 0

def Matrix.fromBlocks {l m n o α : Type} (A : Matrix n l α) (B : Matrix n m α) (C : Matrix o l α)
    (D : Matrix o m α) : Matrix (Sum n o) (Sum l m) α :=
  Matrix.of fun row column =>
    match row, column with
    | .inl i, .inl j => A i j
    | .inl i, .inr j => B i j
    | .inr i, .inl j => C i j
    | .inr i, .inr j => D i j

def Matrix.circulant (v : n → α) : Matrix n n α := Matrix.of fun i j => v (i - j)

def Matrix.vandermonde {R : Type} {n : Nat} (v : Fin n → R) : Matrix (Fin n) (Fin n) R :=
  Matrix.of fun i j => v i ^ j.val

def Matrix.IsSymm (A : Matrix n n α) : Prop := ∀ i j, A j i = A i j

def Matrix.IsDiag (A : Matrix n n α) : Prop := ∀ i j, i ≠ j → A i j = 0

def Matrix.BlockTriangular {m R α : Type} (M : Matrix m m R) (b : m → α) : Prop :=
  ∀ i j, b j < b i → M i j = 0

def Matrix.HasOrthogonalRows (A : Matrix m n α) : Prop := ∀ i k, i ≠ k → ∑ j, A i j * A k j = 0

def Matrix.HasOrthogonalCols (A : Matrix m n α) : Prop := A.transpose.HasOrthogonalRows

-- Determinants. The rows and the columns are listed in one order, so it does not matter which.

def Matrix.trace (A : Matrix n n R) : R := ∑ i, A i i

/-- Laplace's expansion along the first of the rows, from the first of the columns `ahead` on.
It has `+ -` in place of `-`, so that it has no value over ℕ, where `-` would truncate. -/
private def Matrix.expansion (A : Matrix n n R) (rows passed ahead : List n) : R :=
  match rows, ahead with
  | [], _ => 1
  | _, [] => 0
  | i :: lower, j :: later =>
    A i j * Matrix.expansion A lower [] (passed ++ later) + -Matrix.expansion A rows (passed ++ [j]) later

def Matrix.det (M : Matrix n n R) : R :=
  let indices := (Finset.univ : Finset n).val.representative
  M.expansion indices [] indices

def Matrix.permanent (M : Matrix n n R) : R := ∑ σ : Equiv.Perm n, ∏ i, M (σ i) i

def Matrix.adjugate (A : Matrix n n α) : Matrix n n α :=
  Matrix.of fun i j => (A.updateRow j (Pi.single i 1)).det

def Matrix.charpoly (M : Matrix n n R) : Polynomial R :=
  (Matrix.scalar n Polynomial.X - M.map Polynomial.C).det

/-- Each ring here that has `⁻¹` inverts its units by it. ℤ has none, and its units are ±1. -/
def Ring.inverse (a : M) : M := if a * a⁻¹ = 1 then a⁻¹ else 0

private def Matrix.inv (A : Matrix n n α) : Matrix n n α :=
  let factor := Ring.inverse A.det
  A.adjugate.map fun a => factor * a

private def «IsUnit@Matrix» (A : Matrix n n α) : Prop := A.det * Ring.inverse A.det = 1

/-- Of matrices only. A value holds the inverse, of which there is at most one. -/
inductive Invertible {n α : Type} (A : Matrix n n α) : Type where
  | private mk (unit : IsUnit A)

/-- it is known over ℤ, ℚ, ℝ, ℂ and `ZMod p` only -/
opaque Matrix.rank {m n R : Type} [Semiring R] (A : Matrix m n R) : Nat

-- Real matrices only, where `star` does nothing.

def Matrix.conjTranspose (M : Matrix m n ℝ) : Matrix n m ℝ := M.transpose

def Matrix.IsHermitian (A : Matrix n n ℝ) : Prop := A.IsSymm

/-- The principal minors of a symmetric matrix tell the sign of its quadratic form. -/
private def Matrix.HasMinors (M : Matrix n n ℝ) (sign : ℝ → Prop) : Prop :=
  M.IsSymm ∧ ∀ s ∈ (Finset.univ : Finset n).val.representative.sublists, sign (M.expansion s [] s)

def Matrix.PosSemidef (M : Matrix n n ℝ) : Prop := M.HasMinors fun d => 0 ≤ d

def Matrix.PosDef (M : Matrix n n ℝ) : Prop := M.HasMinors fun d => 0 < d

-- Products of indices, and maps.

def Matrix.kroneckerMap {l m n p α β γ : Type} (f : α → β → γ) (A : Matrix l m α) (B : Matrix n p β) :
    Matrix (l × n) (m × p) γ :=
  Matrix.of fun i j => f (A i.1 j.1) (B i.2 j.2)

def Matrix.kronecker {l m n p α : Type} (A : Matrix l m α) (B : Matrix n p α) : Matrix (l × n) (m × p) α :=
  Matrix.kroneckerMap (· * ·) A B

def Matrix.cramer (A : Matrix n n α) (b : n → α) : n → α := fun i => (A.updateCol i b).det

def Matrix.vecHead {α : Type} {n : Nat} (v : Fin (n + 1) → α) : α := v 0

def Matrix.vecTail {α : Type} {n : Nat} (v : Fin (n + 1) → α) : Fin n → α := fun i => v i.succ

def Equiv.Perm.permMatrix {n : Type} (R : Type) (σ : Equiv.Perm n) : Matrix n n R :=
  Matrix.of fun i j => if σ i = j then 1 else 0

def IsLinearMap {M N : Type} (R : Type) (f : M → N) : Prop :=
  (∀ x y, f (x + y) = f x + f y) ∧ ∀ (c : R) x, f (c • x) = c • f x
