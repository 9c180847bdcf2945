-- Lengths. A name such as `Norm.«norm@Prod»` is the method of a class at that type.

private def Norm.«norm@EuclideanSpace» (x : EuclideanSpace ℝ ι) : ℝ := √(∑ i, x i ^ 2)

private def Dist.«dist@EuclideanSpace» (x y : EuclideanSpace ℝ ι) : ℝ := ‖x - y‖

-- Pairs and plain functions have the sup norm.

private def Norm.«norm@Prod» (x : α × β) : ℝ := Max.max ‖x.1‖ ‖x.2‖

private def Dist.«dist@Prod» (x y : α × β) : ℝ := Max.max (dist x.1 y.1) (dist x.2 y.2)

private def Norm.«norm@Function» (x : ι → α) : ℝ := NNReal.toReal (Finset.univ.sup fun i => ‖x i‖₊)

private def Dist.«dist@Function» (x y : ι → α) : ℝ :=
  NNReal.toReal (Finset.univ.sup fun i => Real.toNNReal (dist (x i) (y i)))

/-- it is known on ℝ, ℂ and Euclidean spaces over ℝ only -/
opaque Inner.inner {E : Type} (𝕜 : Type) (x y : E) : 𝕜

private def Inner.«inner@EuclideanSpace» {ι : Type} (𝕜 : Type) (x y : EuclideanSpace ℝ ι) : ℝ :=
  ∑ i, x i * y i

private def Inner.«inner@Real» (𝕜 : Type) (x y : ℝ) : ℝ := x * y

private def Inner.«inner@Complex» (𝕜 : Type) (x y : ℂ) : ℂ := y * ⟨x.re, -x.im⟩

def EuclideanSpace.single {ι 𝕜 : Type} (i : ι) (a : 𝕜) : EuclideanSpace 𝕜 ι :=
  WithLp.toLp 2 (Pi.single i a)

def EuclideanSpace.equiv (ι 𝕜 : Type) : Equiv (EuclideanSpace 𝕜 ι) (ι → 𝕜) :=
  Equiv.mk (fun x i => x i) (fun x => WithLp.toLp 2 x) sorry sorry

-- The points of a Euclidean space are its vectors.

def VSub.vsub (p q : EuclideanSpace ℝ ι) : EuclideanSpace ℝ ι := p - q

def HVAdd.hVAdd (v p : EuclideanSpace ℝ ι) : EuclideanSpace ℝ ι := v + p

-- Angles. The angle with 0 is a right one, as a quotient by 0 is 0.

def InnerProductGeometry.angle (x y : EuclideanSpace ℝ ι) : ℝ :=
  Real.arccos (inner ℝ x y / √(inner ℝ x x * inner ℝ y y))

def EuclideanGeometry.angle (p₁ p₂ p₃ : EuclideanSpace ℝ ι) : ℝ :=
  InnerProductGeometry.angle (p₁ - p₂) (p₃ - p₂)

-- Points on lines, in any vector space.

def midpoint {P : Type} (R : Type) (x y : P) : P := ((2 : R)⁻¹) • (x + y)

def segment {E : Type} (𝕜 : Type) (x y : E) : Set E :=
  {z | ∃ t : 𝕜, 0 ≤ t ∧ t ≤ 1 ∧ (1 - t) • x + t • y = z}

def openSegment {E : Type} (𝕜 : Type) (x y : E) : Set E :=
  {z | ∃ t : 𝕜, 0 < t ∧ t < 1 ∧ (1 - t) • x + t • y = z}

def affineSegment {P : Type} (R : Type) (x y : P) : Set P := segment R x y

def Wbtw {P : Type} (R : Type) (x y z : P) : Prop := y ∈ segment R x z

def Sbtw {P : Type} (R : Type) (x y z : P) : Prop := y ≠ x ∧ y ≠ z ∧ Wbtw R x y z

def StarConvex {E : Type} (𝕜 : Type) (x : E) (s : Set E) : Prop :=
  ∀ y ∈ s, ∀ t : 𝕜, 0 ≤ t → t ≤ 1 → (1 - t) • x + t • y ∈ s

def SameRay {M : Type} (R : Type) (v₁ v₂ : M) : Prop :=
  v₁ = 0 ∨ v₂ = 0 ∨ ∃ r : R, 0 < r ∧ ∃ s : R, 0 < s ∧ r • v₁ = s • v₂

def Collinear {P : Type} (k : Type) (s : Set P) : Prop :=
  ∀ a ∈ s, ∀ b ∈ s, a = b ∨ ∀ c ∈ s, ∃ t : k, c - a = t • (b - a)

/-- With no `∃`, for the solvers: each 2 × 2 minor of two differences is 0. -/
private def «Collinear@EuclideanSpace» {ι : Type} (k : Type) (s : Set (EuclideanSpace k ι)) : Prop :=
  ∀ a ∈ s, ∀ b ∈ s, ∀ c ∈ s, ∀ i j, (b i - a i) * (c j - a j) = (b j - a j) * (c i - a i)

-- Spans and hulls of finitely many points, which the evaluator works out in coordinates.

/-- it is known on spaces of finitely many real or rational coordinates only -/
private opaque affineDimension {P : Type} (k : Type) [AddCommGroup P] (s : Set P) : Nat

/-- it is known on spaces of finitely many real or rational coordinates only -/
private opaque InAffineSpan {P : Type} (k : Type) [AddCommGroup P] (s : Set P) (x : P) : Prop

/-- it is known on spaces of finitely many real or rational coordinates only -/
private opaque InConvexHull {E : Type} (𝕜 : Type) [AddCommGroup E] (s : Set E) (x : E) : Prop

def convexHull {E : Type} (𝕜 : Type) (s : Set E) : Set E := {x | InConvexHull 𝕜 s x}

def Coplanar {P : Type} (k : Type) (s : Set P) : Prop := affineDimension k s ≤ 2

def AffineIndependent {P ι : Type} (k : Type) (p : ι → P) : Prop :=
  (Finset.univ : Finset ι).card ≤ affineDimension k (Set.range p) + 1

inductive AffineSubspace (k P : Type) where
  | private mk (points : Set P)
    (closed : ∀ a ∈ points, ∀ b ∈ points, ∀ c ∈ points, ∀ t : k, t • (a - b) + c ∈ points)

private def AffineSubspace.coe (s : AffineSubspace k P) : Set P :=
  match s with
  | .mk points _ => points

private def AffineSubspace.Mem (s : AffineSubspace k P) (p : P) : Prop := p ∈ s.coe

def affineSpan {P : Type} (k : Type) (s : Set P) : AffineSubspace k P := .mk {x | InAffineSpan k s x} sorry

structure Affine.Simplex (k P : Type) (n : Nat) where
  points : Fin (n + 1) → P
  independent : AffineIndependent k points

abbrev Affine.Triangle (k P : Type) : Type := Affine.Simplex k P 2

def Affine.Simplex.Equilateral {ι : Type} {n : Nat} (s : Affine.Simplex ℝ (EuclideanSpace ℝ ι) n) : Prop :=
  ∀ i j, i ≠ j → dist (s.points i) (s.points j) = dist (s.points 0) (s.points 1)

def Affine.Simplex.AcuteAngled {ι : Type} {n : Nat} (s : Affine.Simplex ℝ (EuclideanSpace ℝ ι) n) : Prop :=
  ∀ i j k, i ≠ j → i ≠ k → j ≠ k → 0 < inner ℝ (s.points i - s.points j) (s.points k - s.points j)

def Affine.Simplex.centroid {ι : Type} {n : Nat} (s : Affine.Simplex ℝ (EuclideanSpace ℝ ι) n) : EuclideanSpace ℝ ι :=
  ((n : ℝ) + 1)⁻¹ • ∑ i, s.points i

/-- The vector along the simplex that has these inner products with the edges from its first point. -/
private def Affine.Simplex.dual {ι : Type} {n : Nat} (s : Affine.Simplex ℝ (EuclideanSpace ℝ ι) n)
    (products : Fin n → ℝ) : EuclideanSpace ℝ ι :=
  let edge := fun i : Fin n => s.points i.succ - s.points 0
  let weights := (Matrix.of fun i j => inner ℝ (edge i) (edge j))⁻¹.mulVec products
  ∑ i, weights i • edge i

def Affine.Simplex.circumcenter {ι : Type} {n : Nat} (s : Affine.Simplex ℝ (EuclideanSpace ℝ ι) n) : EuclideanSpace ℝ ι :=
  s.points 0 + s.dual fun i => inner ℝ (s.points i.succ - s.points 0) (s.points i.succ - s.points 0) / 2

def Affine.Simplex.circumradius {ι : Type} {n : Nat} (s : Affine.Simplex ℝ (EuclideanSpace ℝ ι) n) : ℝ :=
  dist s.circumcenter (s.points 0)

def Affine.Simplex.circumsphere {ι : Type} {n : Nat} (s : Affine.Simplex ℝ (EuclideanSpace ℝ ι) n) :
    EuclideanGeometry.Sphere (EuclideanSpace ℝ ι) :=
  ⟨s.circumcenter, s.circumradius⟩

def Affine.Simplex.mongePoint {ι : Type} {n : Nat} (s : Affine.Simplex ℝ (EuclideanSpace ℝ ι) n) : EuclideanSpace ℝ ι :=
  (((n + 1 : Nat) : ℝ) / ((n - 1 : Nat) : ℝ)) • (s.centroid - s.circumcenter) + s.circumcenter

def Affine.Triangle.orthocenter (t : Affine.Triangle ℝ (EuclideanSpace ℝ ι)) : EuclideanSpace ℝ ι :=
  t.mongePoint

/-- The gradient of the affine function that is 1 at this point and 0 on the opposite face. -/
private def Affine.Simplex.gradient {ι : Type} {n : Nat} (s : Affine.Simplex ℝ (EuclideanSpace ℝ ι) n)
    (i : Fin (n + 1)) : EuclideanSpace ℝ ι :=
  s.dual fun j => if i = 0 then -1 else if i = j.succ then 1 else 0

def Affine.Simplex.altitudeFoot {ι : Type} {n : Nat} (s : Affine.Simplex ℝ (EuclideanSpace ℝ ι) n)
    (i : Fin (n + 1)) : EuclideanSpace ℝ ι :=
  let g := s.gradient i
  s.points i - (inner ℝ g g)⁻¹ • g

def Affine.Simplex.height {ι : Type} {n : Nat} (s : Affine.Simplex ℝ (EuclideanSpace ℝ ι) n)
    (i : Fin (n + 1)) : ℝ :=
  ‖s.gradient i‖⁻¹

def Affine.Simplex.inradius {ι : Type} {n : Nat} (s : Affine.Simplex ℝ (EuclideanSpace ℝ ι) n) : ℝ :=
  (∑ i, ‖s.gradient i‖)⁻¹

def Affine.Simplex.incenter {ι : Type} {n : Nat} (s : Affine.Simplex ℝ (EuclideanSpace ℝ ι) n) : EuclideanSpace ℝ ι :=
  s.inradius • ∑ i, ‖s.gradient i‖ • s.points i

-- Spheres.

structure EuclideanGeometry.Sphere (P : Type) where
  center : P
  radius : ℝ

private def EuclideanGeometry.Sphere.Mem (s : EuclideanGeometry.Sphere (EuclideanSpace ℝ ι))
    (p : EuclideanSpace ℝ ι) : Prop :=
  dist p s.center = s.radius

private def EuclideanGeometry.Sphere.coe (s : EuclideanGeometry.Sphere (EuclideanSpace ℝ ι)) :
    Set (EuclideanSpace ℝ ι) :=
  {p | dist p s.center = s.radius}

/-- Points lie on a sphere just when `‖p‖ ^ 2` is an affine function on them, so that as one more
coordinate it adds no dimension. -/
def EuclideanGeometry.Cospherical (ps : Set (EuclideanSpace ℝ ι)) : Prop :=
  affineDimension ℝ ((fun p : EuclideanSpace ℝ ι => (p, inner ℝ p p)) '' ps) = affineDimension ℝ ps

def EuclideanGeometry.Concyclic (ps : Set (EuclideanSpace ℝ ι)) : Prop :=
  EuclideanGeometry.Cospherical ps ∧ Coplanar ℝ ps

def EuclideanGeometry.Sphere.power (s : EuclideanGeometry.Sphere (EuclideanSpace ℝ ι))
    (p : EuclideanSpace ℝ ι) : ℝ :=
  inner ℝ (p - s.center) (p - s.center) - s.radius ^ 2

-- Distances to sets and within them. One that is infinite is given as 0, as `sSup` and `sInf` do.

def EDist.edist (x y : α) : ℝ≥0∞ := ENNReal.ofReal (dist x y)

def Metric.diam (s : Set α) : ℝ := sSup (Set.image2 dist s s)

def Metric.infDist (x : α) (s : Set α) : ℝ := sInf ((fun y => dist x y) '' s)

def Isometry (f : α → β) : Prop := ∀ x y, dist (f x) (f y) = dist x y

-- Affine combinations.

private opaque Finset.noCentroid {ι P : Type} (k : Type) (s : Finset ι) (p : ι → P) : P

def Finset.centroid {ι P : Type} (k : Type) (s : Finset ι) (p : ι → P) : P :=
  if (s.card : k) = 0 then Finset.noCentroid k s p else (s.card : k)⁻¹ • ∑ i ∈ s, p i

def AffineMap.lineMap {k P : Type} (p₀ p₁ : P) (c : k) : P := c • (p₁ - p₀) + p₀

def AffineSubspace.perpBisector (p₁ p₂ : EuclideanSpace ℝ ι) : AffineSubspace ℝ (EuclideanSpace ℝ ι) :=
  .mk {x | inner ℝ (x - p₁) (x - p₁) = inner ℝ (x - p₂) (x - p₂)} sorry

def StrictConvexOn {E β : Type} (𝕜 : Type) (s : Set E) (f : E → β) : Prop :=
  Convex 𝕜 s ∧ ∀ x ∈ s, ∀ y ∈ s, x ≠ y → ∀ t : 𝕜, 0 < t → t < 1 →
    f (t • x + (1 - t) • y) < t • f x + (1 - t) • f y

def StrictConcaveOn {E β : Type} (𝕜 : Type) (s : Set E) (f : E → β) : Prop :=
  Convex 𝕜 s ∧ ∀ x ∈ s, ∀ y ∈ s, x ≠ y → ∀ t : 𝕜, 0 < t → t < 1 →
    t • f x + (1 - t) • f y < f (t • x + (1 - t) • y)
