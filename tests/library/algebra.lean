import Mathlib

/-! Values of polynomials, matrices, points and graphs. Junk values are among them. -/

section
open Polynomial

example : ((X + 1) ^ 3 : ℤ[X]) = X ^ 3 + 3 * X ^ 2 + monomial 1 3 + 1 ∧ (X - X : ℤ[X]) = 0 := sorry
example : ((X + 1) ^ 2 : (ZMod 2)[X]) = X ^ 2 + 1 ∧ (X : (ZMod 1)[X]) = 0 := sorry
example : ((X + C Complex.I) * (X - C Complex.I) : ℂ[X]) = X ^ 2 + 1 := sorry
example : ((X + C X) ^ 2 : ℤ[X][X]).coeff 1 = 2 * X := sorry
example : ((3 : ℕ) : ℤ[X]) + ((-1 : ℤ) : ℤ[X]) = 2 ∧ (1 / 2 : ℚ) • (2 * X : ℚ[X]) = X := sorry
example : (0 : ℤ[X]).degree = ⊥ ∧ (0 : ℤ[X]).natDegree = 0 ∧ (5 : ℤ[X]).degree = 0 := sorry
example : (2 * X ^ 2 + 3 * X : ℤ[X]).leadingCoeff = 2 ∧ (2 * X ^ 2 + 3 * X : ℤ[X]).nextCoeff = 3 := sorry
example : (5 : ℤ[X]).nextCoeff = 0 ∧ constantCoeff (X + 5 : ℤ[X]) = 5 ∧ ¬(0 : ℤ[X]).Monic := sorry
example : (X ^ 3 + 2 * X : ℤ[X]).support = {1, 3} ∧ (X ^ 3 + 2 * X : ℤ[X]).coeffs = {1, 2} := sorry
example : (X ^ 3 + 2 * X : ℕ[X]).sum (fun n a => n * a) = 5 ∧ (0 : ℤ[X]).trailingDegree = ⊤ := sorry
example : (X ^ 3 + 2 * X : ℤ[X]).trailingCoeff = 2 ∧ (X ^ 3 + 2 * X : ℤ[X]).eraseLead = 2 * X := sorry
example : (X ^ 3 + 2 * X : ℤ[X]).reverse = 2 * X ^ 2 + 1 ∧ (X ^ 2 + 2 : ℤ[X]).divX = X := sorry
example : derivative (X ^ 3 + 2 * X + 1 : ℤ[X]) = 3 * X ^ 2 + 2 := sorry
example : (X ^ 2 + 1 : ℤ[X]).eval 3 = 10 ∧ aeval (√2) (X ^ 2 - 2 : ℤ[X]) = 0 := sorry
example : aeval Complex.I (X ^ 2 + 1 : ℚ[X]) = 0 ∧ (X ^ 2 : ℤ[X]).comp (X + 1) = (X + 1) ^ 2 := sorry
example : expand ℤ 2 (X + 1) = X ^ 2 + 1 ∧ taylor 1 (X ^ 2 : ℤ[X]) = X ^ 2 + 2 * X + 1 := sorry
example : (2 * X + 1 : ℤ[X]).map (Int.castRingHom (ZMod 2)) = 1 ∧ Nat.castRingHom ℚ 2 = 2 := sorry
example : ascPochhammer ℤ 2 = X ^ 2 + X ∧ descPochhammer ℤ 2 = X ^ 2 - X := sorry
example : (X ^ 2 + 1 : ℤ[X]) /ₘ (X + 1) = X - 1 ∧ (X ^ 2 + 1 : ℤ[X]) %ₘ (X + 1) = 2 := sorry
example : (2 * X : ℤ[X]) /ₘ 2 = 0 ∧ (2 * X : ℤ[X]) %ₘ 2 = 2 * X := sorry
example : (X ^ 2 + 1 : ℚ[X]) / (2 * X) = C (1 / 2) * X ∧ (X ^ 2 + 1 : ℚ[X]) % (2 * X) = 1 := sorry
example : (X : ℚ[X]) / 0 = 0 ∧ (X : ℚ[X]) % 0 = X := sorry
example : (2 * X : ℚ[X]) ∣ X ∧ ¬(2 * X : ℤ[X]) ∣ X ∧ ¬(X + 1 : ℕ[X]) ∣ X ^ 3 + 1 := sorry
example : (X - C √2 : ℝ[X]) ∣ X ^ 2 - 2 ∧ (0 : ℤ[X]) ∣ 0 ∧ ¬(0 : ℤ[X]) ∣ 1 := sorry
example : IsUnit (2 : ℚ[X]) ∧ ¬IsUnit (2 : ℤ[X]) ∧ IsCoprime (X : ℚ[X]) (X + 2) := sorry
example : (X ^ 2 - 1 : ℚ[X]).Separable ∧ ¬(X ^ 2 : ℚ[X]).Separable := sorry
example : Irreducible (2 * X : ℚ[X]) ∧ ¬Irreducible (2 * X : ℤ[X]) ∧ Irreducible (-2 : ℤ[X]) := sorry
example : ¬Irreducible (2 : ℚ[X]) ∧ ¬Irreducible (0 : ℤ[X]) ∧ ¬Irreducible (X ^ 4 + 4 : ℚ[X]) := sorry
example : Irreducible (X ^ 2 - 2 : ℚ[X]) ∧ ¬Irreducible (X ^ 2 - 2 : ℝ[X]) := sorry
example : Irreducible (X ^ 2 + 1 : ℝ[X]) ∧ ¬Irreducible (X ^ 2 + 1 : ℂ[X]) := sorry
example : Irreducible (X ^ 2 + 1 : (ZMod 3)[X]) ∧ ¬Irreducible (X ^ 2 + 1 : (ZMod 5)[X]) := sorry
example : (X ^ 2 * (2 * X - 1) : ℤ[X]).roots = {0, 0} ∧ (0 : ℝ[X]).roots = 0 := sorry
example : (X ^ 2 - 2 : ℝ[X]).roots = {√2, -√2} ∧ nthRoots 2 (-1 : ℂ) = {Complex.I, -Complex.I} := sorry
example : (X ^ 2 + 1 : (ZMod 5)[X]).roots = {2, 3} ∧ rootMultiplicity 1 (0 : ℤ[X]) = 0 := sorry
example : (2 * X - 1 : ℤ[X]).rootSet ℚ = {1 / 2} ∧ ({1, 2, 3} : Multiset ℕ).esymm 2 = 11 := sorry
example : Squarefree (X ^ 2 - 1 : ℚ[X]) ∧ ¬Squarefree (0 : ℚ[X]) ∧ Squarefree (4 : ℝ[X]) := sorry
example : cyclotomic 6 ℤ = X ^ 2 - X + 1 ∧ cyclotomic 0 ℤ = 1 ∧ cyclotomic 1 ℚ = X - 1 := sorry
example : (X ^ 2 - 2 : ℝ[X]).Splits ∧ ¬(2 * X - 1 : ℤ[X]).Splits ∧ (0 : ℚ[X]).Splits := sorry

end

section
open MvPolynomial

example : (Finsupp.single 1 2 + Finsupp.single 1 3 : ℕ →₀ ℕ) 1 = 5 ∧ (0 : ℕ →₀ ℕ).support = ∅ := sorry
example : (Finsupp.single 3 2 : ℕ →₀ ℕ).sum (· * ·) = 6 ∧ (Finsupp.single 3 0 : ℕ →₀ ℕ).prod (· * ·) = 1 := sorry
example : ((X 0 + X 1) * (X 0 - X 1) : MvPolynomial (Fin 2) ℤ) = X 0 ^ 2 - X 1 ^ 2 := sorry
example : (((2 : ℕ) : MvPolynomial ℕ ℤ) + ((-1 : ℤ) : MvPolynomial ℕ ℤ)) * 2 = (2 : ℤ) • 1 := sorry
example : coeff (Finsupp.single 0 1 + Finsupp.single 1 1) ((X 0 + X 1) ^ 2 : MvPolynomial ℕ ℤ) = 2 := sorry
example : (X 0 ^ 2 : MvPolynomial ℕ ℤ).support = {Finsupp.single 0 2} := sorry
example : monomial (Finsupp.single 0 2) 3 = (C 3 * X 0 ^ 2 : MvPolynomial ℕ ℤ) := sorry
example : constantCoeff (X 0 + 2 : MvPolynomial ℕ ℤ) = 2 ∧ (0 : MvPolynomial ℕ ℤ).totalDegree = 0 := sorry
example : (X 0 * X 1 ^ 2 : MvPolynomial ℕ ℤ).totalDegree = 3 ∧ (X 0 * X 1 ^ 2 : MvPolynomial ℕ ℤ).degreeOf 1 = 2 := sorry
example : (X 0 + X 2 - X 0 : MvPolynomial ℕ ℤ).vars = {2} ∧ (0 : MvPolynomial ℕ ℤ).IsHomogeneous 7 := sorry
example : (X 0 + X 1 : MvPolynomial ℕ ℤ) ∣ X 0 ^ 2 - X 1 ^ 2 ∧ ¬(2 : MvPolynomial ℕ ℤ) ∣ X 0 := sorry
example : (2 : MvPolynomial ℕ ℚ) ∣ X 0 ∧ ¬(X 1 : MvPolynomial ℕ ℚ) ∣ X 0 ∧ ¬(0 : MvPolynomial ℕ ℚ) ∣ 1 := sorry
example : eval ![2, 3] (X 0 ^ 2 * X 1 + 1 : MvPolynomial (Fin 2) ℤ) = 13 := sorry
example : aeval ![(1 / 2 : ℚ)] (4 * X 0 : MvPolynomial (Fin 1) ℤ) = 2 := sorry
example : bind₁ (fun _ => X 1 + 1) (X 0 * X 2 : MvPolynomial ℕ ℤ) = ((X 1 + 1) ^ 2 : MvPolynomial ℕ ℤ) := sorry
example : pderiv 1 (X 0 * X 1 ^ 2 + X 0 : MvPolynomial ℕ ℤ) = 2 * X 0 * X 1 := sorry
example : (esymm (Fin 3) ℤ 2).IsSymmetric ∧ esymm (Fin 2) ℤ 2 = X 0 * X 1 ∧ ¬(X 0 : MvPolynomial (Fin 2) ℤ).IsSymmetric := sorry

end

section
open Matrix

example : !![1, 2; 3, 4] * !![0, 1; 1, 0] = (!![2, 1; 4, 3] : Matrix _ _ ℤ) := sorry
example : !![(1 : ℤ), 2] * !![3; 4] = 11 ∧ !![(1 : ℤ), 1; 1, 0] ^ 11 = !![144, 89; 89, 55] := sorry
example : -!![(1 : ℤ), 2; 3, 4] + 2 • 1 - 0 = !![1, -2; -3, -2] ∧ !![(1 : ℤ), 2]ᵀ = !![1; 2] := sorry
example : ((2 : ℕ) : Matrix (Fin 2) (Fin 2) ℤ) + ((1 : ℤ) : Matrix (Fin 2) (Fin 2) ℤ) = diagonal ![3, 3] := sorry
example : !![(1 : ℤ), 2; 3, 4] ⊙ !![0, 1; 1, 0] = !![0, 2; 3, 0] ∧ !![(1 : ℤ), 2; 3, 4].trace = 5 := sorry
example : !![(1 : ℤ), 2; 3, 4] *ᵥ ![1, 0] = ![1, 3] ∧ ![1, 0] ᵥ* !![(1 : ℤ), 2; 3, 4] = ![1, 2] := sorry
example : vecMulVec ![(1 : ℤ), 2] ![3, 4] = !![3, 4; 6, 8] ∧ ![(1 : ℤ), 2, 3] ⨯₃ ![4, 5, 6] = ![-3, 6, -3] := sorry
example : !![1, 2; 3, (4 : ℤ)].submatrix ![1] ![1, 0] = replicateRow (Fin 1) ![4, 3] := sorry
example : !![1, 2; 3, (4 : ℤ)].diag = ![1, 4] ∧ !![1, 2; 3, (4 : ℤ)].row 1 = ![3, 4] ∧ !![1, 2; 3, (4 : ℤ)].col 1 = ![2, 4] := sorry
example : (replicateCol (Fin 2) ![(1 : ℤ), 2]).updateCol 1 0 = single 0 0 1 + single 1 0 2 := sorry
example : (fromBlocks !![(1 : ℤ)] !![2] !![3] !![4]) (.inl 0) (.inr 0) = 2 := sorry
example : circulant ![(1 : ℤ), 2, 3] 0 1 = 3 ∧ (vandermonde ![(1 : ℤ), 2, 4]).det = 6 := sorry
example : !![(1 : ℤ), 1; 1, -1].IsSymm ∧ !![(1 : ℤ), 1; 1, -1].HasOrthogonalCols ∧ ¬!![(1 : ℤ), 1; 0, 1].IsDiag := sorry
example : !![(1 : ℤ), 1; 0, 1].BlockTriangular id ∧ !![(1 : ℤ), 2; 3, 4].permanent = 10 := sorry
example : (0 : Matrix (Fin 0) (Fin 0) ℤ).det = 1 ∧ !![√2, 1; 1, √2].det = 1 := sorry
example : !![(1 : ℤ), 2; 3, 4].charpoly = Polynomial.X ^ 2 - 5 * Polynomial.X - 2 := sorry
example : !![(1 : ℚ), 2; 3, 4]⁻¹ = !![-2, 1; 3 / 2, -1 / 2] ∧ !![(1 : ℚ), 2; 2, 4]⁻¹ = 0 := sorry
example : !![(1 : ℤ), 2; 3, 4]⁻¹ = 0 ∧ !![(0 : ℤ), 1; 1, 2]⁻¹ = !![-2, 1; 1, 0] ∧ !![(2 : ZMod 4)]⁻¹ = 0 := sorry
example : IsUnit !![(2 : ℚ)] ∧ ¬Nonempty (Invertible !![(2 : ℤ)]) := sorry
example : !![(1 : ℤ), 2; 2, 4].rank = 1 ∧ !![√2, 2; 1, √2].rank = 1 ∧ !![(1 : ZMod 2), 1; 1, -1].rank = 1 := sorry
example : !![(2 : ℝ), 1; 1, 2].PosDef ∧ ¬!![(0 : ℝ), 0; 0, -1].PosSemidef ∧ !![(1 : ℝ), 1; 1, 1].PosSemidef := sorry
example : !![(1 : ℝ), 2]ᴴ = !![1; 2] ∧ ¬!![(1 : ℝ), 2; 3, 4].IsHermitian := sorry

end

section
open EuclideanGeometry

example : ‖!₂[(3 : ℝ), 4]‖ = 5 ∧ dist !₂[(1 : ℝ), 1] 0 = √2 ∧ inner ℝ !₂[(1 : ℝ), 2] !₂[3, 4] = 11 := sorry
example : ‖![(3 : ℝ), -4]‖ = 4 ∧ dist ![(1 : ℝ), 1] 0 = 1 ∧ ‖((3, -4) : ℝ × ℝ)‖ = 4 ∧ dist ((1, 1) : ℝ × ℝ) 0 = 1 := sorry
example : inner ℂ Complex.I 1 = -Complex.I ∧ inner ℝ (2 : ℝ) 3 = 6 := sorry
example : EuclideanSpace.single 1 (2 : ℝ) = !₂[0, 2] ∧ (!₂[(1 : ℝ)] -ᵥ !₂[3]) +ᵥ !₂[5] = !₂[(3 : ℝ)] := sorry
example : ∠ !₂[(1 : ℝ), 0] 0 !₂[0, 2] = Real.pi / 2 ∧ ∠ !₂[(1 : ℝ), 0] 0 0 = Real.pi / 2 := sorry
example : ∠ !₂[(1 : ℝ), 0] 0 !₂[1, 1] = Real.pi / 4 ∧ ∠ !₂[(1 : ℝ)] 0 !₂[-2] = Real.pi := sorry
example : midpoint ℝ !₂[(0 : ℝ), 2] !₂[2, 0] ∈ openSegment ℝ !₂[(0 : ℝ), 0] !₂[3, 3] := sorry
example : (1 : ℝ) ∈ affineSegment ℝ 1 2 ∧ ¬Sbtw ℝ (1 : ℝ) 1 2 ∧ Sbtw ℝ (3 : ℝ) 2 1 := sorry
example : StarConvex ℝ (0 : ℝ) {0} ∧ SameRay ℝ (2 : ℝ) 3 ∧ ¬SameRay ℝ (2 : ℝ) (-3) := sorry
example : Collinear ℝ {!₂[(0 : ℝ), 1], !₂[1, 2], !₂[3, 4]} ∧ ¬Collinear ℝ {((0, 0) : ℝ × ℝ), (1, 0), (0, 1)} := sorry
example : ((1, 1) : ℝ × ℝ) ∈ convexHull ℝ {(0, 0), (2, 0), (0, 2)} ∧ ((1, 2) : ℝ × ℝ) ∉ convexHull ℝ {(0, 0), (2, 0), (0, 2)} := sorry
example : (0 : ℝ) ∉ convexHull ℝ ∅ ∧ (0 : ℝ) ∉ affineSpan ℝ ∅ ∧ !₂[(5 : ℝ), 5] ∈ line[ℝ, !₂[(0 : ℝ), 0], !₂[1, 1]] := sorry
example : ¬Coplanar ℝ {!₂[(0 : ℝ), 0, 0], !₂[1, 0, 0], !₂[0, 1, 0], !₂[0, 0, 1]} := sorry
example : AffineIndependent ℝ ![(0 : ℝ), 1] ∧ ¬AffineIndependent ℝ ![(1 : ℝ), 1] := sorry
example : Concyclic {!₂[(0 : ℝ), 0], !₂[1, 0], !₂[0, 1], !₂[1, 1]} ∧ ¬Cospherical {!₂[(0 : ℝ)], !₂[1], !₂[2]} := sorry
example : !₂[(3 : ℝ), 4] ∈ (⟨0, 5⟩ : Sphere (EuclideanSpace ℝ (Fin 2))) := sorry
example : !₂[(3 : ℝ)] ∉ (↑(⟨0, -3⟩ : Sphere (EuclideanSpace ℝ (Fin 1))) : Set (EuclideanSpace ℝ (Fin 1))) := sorry

def right : Affine.Triangle ℝ (EuclideanSpace ℝ (Fin 2)) := ⟨![!₂[1, 1], !₂[5, 1], !₂[1, 4]], sorry⟩

example : right.circumcenter = !₂[3, 5 / 2] ∧ right.circumsphere.radius = 5 / 2 := sorry
example : right.orthocenter = !₂[1, 1] ∧ right.centroid = !₂[7 / 3, 2] ∧ right.incenter = !₂[2, 2] := sorry
example : right.altitudeFoot 1 = !₂[1, 1] ∧ right.height 0 = 12 / 5 ∧ right.inradius = 1 := sorry
example : ¬right.AcuteAngled ∧ ¬right.Equilateral := sorry

end

section
open SimpleGraph

example : s(1, 2) = s(2, 1) ∧ 2 ∈ s(1, 2) ∧ (s(1, 3).map (· % 2)).IsDiag := sorry
example : (cycleGraph 5).edgeFinset.card = 5 ∧ cycleGraph 2 = ⊤ ∧ cycleGraph 1 = emptyGraph (Fin 1) := sorry
example : pathGraph 3 < completeGraph (Fin 3) ∧ pathGraph 3 ⊔ (pathGraph 3)ᶜ = ⊤ ∧ pathGraph 3 ⊓ (pathGraph 3)ᶜ = ⊥ := sorry
example : (cycleGraph 3).deleteEdges {s(0, 2)} = pathGraph 3 ∧ turanGraph 4 2 = cycleGraph 4 := sorry
example : ((pathGraph 2).map Fin.succ).support = {1, 2} ∧ ¬((pathGraph 3).induce {0, 2}).Connected := sorry
example : (pathGraph 2).adjMatrix ℕ = !![0, 1; 1, 0] ∧ (pathGraph 3).incidenceSet 0 = {s(0, 1)} := sorry
example : (pathGraph 3).commonNeighbors 0 2 = {1} ∧ (cycleGraph 4).IsRegularOfDegree 2 := sorry
example : (pathGraph 3).minDegree = 1 ∧ (pathGraph 3).maxDegree = 2 ∧ (pathGraph 0).minDegree = 0 := sorry
example : (cycleGraph 4).CliqueFree 3 ∧ ¬(pathGraph 0).CliqueFree 0 ∧ ((cycleGraph 3).cliqueFinset 2).card = 3 := sorry
example : (cycleGraph 5).cliqueNum = 2 ∧ (pathGraph 5).indepNum = 3 ∧ (pathGraph 3).IsIndepSet {0, 2} := sorry
example : (pathGraph 3).IsNIndepSet 2 {0, 2} ∧ (pathGraph 3).IsVertexCover {1} ∧ (pathGraph 3).IsBipartiteWith {1} {0, 2} := sorry
example : (cycleGraph 5).chromaticNumber = 3 ∧ (pathGraph 0).chromaticNumber = 0 ∧ (completeBipartiteGraph (Fin 2) (Fin 1)).IsBipartite := sorry
example : ¬∃ C : (pathGraph 3).Coloring Bool, C 0 ≠ C 2 := sorry
example : pathGraph 3 ⊑ cycleGraph 3 ∧ (cycleGraph 3).Free (cycleGraph 4) := sorry
example : (pathGraph 4).dist 0 3 = 3 ∧ (⊥ : SimpleGraph Bool).dist true false = 0 ∧ (⊥ : SimpleGraph Bool).diam = 0 := sorry
example : (pathGraph 4).diam = 3 ∧ (pathGraph 4).radius = 2 ∧ (pathGraph 0).Preconnected ∧ ¬(pathGraph 0).IsTree := sorry
example : s(1, 1).toFinset = {1} ∧ ({1, 2} : Finset ℕ).sym2.card = 3 ∧ edge 1 1 = (⊥ : SimpleGraph (Fin 2)) := sorry
example : (pathGraph 2 □ pathGraph 2).IsSRGWith 4 2 0 2 ∧ ((pathGraph 3).incidenceFinset 1).card = 2 := sorry
example : (cycleGraph 3).CliqueFreeOn {0, 1} 3 ∧ {0, 1} ∈ (pathGraph 3).cliqueSet 2 := sorry
example : (cycleGraph 5).IndepSetFree 3 ∧ (pathGraph 4).center = {1, 2} := sorry
example : (cycleGraph 4).girth = 4 ∧ (pathGraph 3).girth = 0 ∧ (pathGraph 3).IsTree := sorry
example : (cycleGraph 4).IsHamiltonian ∧ (pathGraph 1).IsHamiltonian ∧ ¬(pathGraph 2).IsHamiltonian := sorry
example : ∃ p : (pathGraph 3).Walk 0 2, p.length = 2 ∧ p.IsHamiltonian ∧ p.IsEulerian := sorry
example : ∃ p : (cycleGraph 3).Walk 0 0, p.length = 3 ∧ p.IsHamiltonianCycle := sorry

end

-- Further operations on polynomials, matrices and points.
section
open Polynomial
example : (X ^ 2 + 1 : ℤ[X]).IsMonicOfDegree 2 ∧ ¬(2 * X : ℤ[X]).IsMonicOfDegree 1 := sorry
example : hasseDeriv 2 (X ^ 4 + X : ℤ[X]) = 6 * X ^ 2 ∧ (X ^ 3 + 2 * X : ℤ[X]).mirror = 2 * X ^ 3 + X := sorry
example : (X ^ 2 + X + 1 : ℤ[X]).scaleRoots 2 = X ^ 2 + 2 * X + 4 ∧ wronskian (X : ℤ[X]) (X ^ 2) = X ^ 2 := sorry
example : evalEval 2 3 (C X * X ^ 2 : Polynomial ℤ[X]) = 18 := sorry
example : (-4 * X + 6 : ℤ[X]).content = 2 ∧ (2 * X + 3 : ℤ[X]).IsPrimitive ∧ ¬(0 : ℤ[X]).IsPrimitive := sorry
example : Polynomial.Chebyshev.T ℤ (-3) = 4 * X ^ 3 - 3 * X ∧ Polynomial.Chebyshev.U ℤ 2 = 4 * X ^ 2 - 1 := sorry
example : Polynomial.Chebyshev.U ℤ (-1) = 0 ∧ Polynomial.Chebyshev.U ℤ (-3) = -2 * X := sorry
example : Polynomial.bernoulli 2 = X ^ 2 - X + C (1 / 6) := sorry
end

example : Matrix.kronecker !![1, 2; 3, 4] !![0, 5; 6, 7] (1, 0) (0, 1) = 15 := sorry
example : Matrix.cramer !![1, 2; 3, (4 : ℤ)] ![1, 0] = ![4, -3] := sorry
example : Matrix.vecHead ![4, 5] = 4 ∧ Matrix.vecTail ![4, 5] = ![5] := sorry
example : (finRotate 3).permMatrix ℤ = !![0, 1, 0; 0, 0, 1; 1, 0, 0] := sorry
example : IsLinearMap (ZMod 3) (fun x : ZMod 3 => 2 * x) ∧ ¬IsLinearMap (ZMod 3) (fun x : ZMod 3 => x + 1) := sorry
example : (EuclideanSpace.equiv (Fin 2) ℝ).symm ![1, 2] = !₂[1, 2] := sorry
example : (⟨!₂[0, 0], 2⟩ : EuclideanGeometry.Sphere (EuclideanSpace ℝ (Fin 2))).power !₂[3, 0] = 5 := sorry
example : edist (1 : ℝ) 4 = 3 ∧ Metric.diam ({1, 4, 2} : Set ℝ) = 3 := sorry
example : Metric.infDist (0 : ℝ) {3, -2} = 2 ∧ Metric.infDist (1 : ℝ) ∅ = 0 := sorry
example : ¬Isometry (fun x : ℤ => 2 * x) := sorry
example : Finset.univ.centroid ℝ ![(1 : ℝ), 2, 6] = 3 ∧ AffineMap.lineMap (1 : ℝ) 5 (1 / 4 : ℝ) = 2 := sorry
example : !₂[1, 7] ∈ AffineSubspace.perpBisector (!₂[0, 0] : EuclideanSpace ℝ (Fin 2)) !₂[2, 0] := sorry
example : StrictConvexOn ℝ {(1 : ℝ)} (fun x => x) ∧ StrictConcaveOn ℝ {(1 : ℝ)} (fun x => x) := sorry

-- Further properties of graphs, and subgraphs.
section
open SimpleGraph
example : (pathGraph 3).IsSubgraph (cycleGraph 3) ∧ (⨆ i : Fin 3, edge i (i + 1)) = cycleGraph 3 := sorry
example : (pathGraph 3).IsIndContained (cycleGraph 4) ∧ ¬(pathGraph 3).IsIndContained (cycleGraph 3) := sorry
example : (cycleGraph 4).IsCycles ∧ (⊥ : SimpleGraph (Fin 2)).IsCycles ∧ ¬(pathGraph 3).IsCycles := sorry
example : (cycleGraph 3).LocallyLinear ∧ ¬(cycleGraph 4).LocallyLinear ∧ (cycleGraph 4).EdgeDisjointTriangles := sorry
example : ¬(⊤ : SimpleGraph (Fin 4)).EdgeDisjointTriangles := sorry
example : (pathGraph 3).IsMaximumIndepSet {0, 2} ∧ ¬(pathGraph 3).IsMaximumClique {0} := sorry
example : (cycleGraph 5).vertexCoverNum = 3 ∧ extremalNumber 3 (⊤ : SimpleGraph (Fin 3)) = 2 := sorry
example : (pathGraph 3).edgeDensity {0, 1} {1, 2} = 1 / 2 ∧ (pathGraph 3).edgeDensity ∅ {1} = 0 := sorry
example : starGraph (1 : Fin 3) = pathGraph 3 ∧ circulantGraph ({1} : Set (Fin 4)) = cycleGraph 4 := sorry
example : (pathGraph 2).lapMatrix ℤ = !![1, -1; -1, 1] := sorry
example : Sym2.lift ⟨fun a b : ℕ => a + b, Nat.add_comm⟩ s(2, 3) = 5 := sorry
example : (⊤ : (pathGraph 2).Subgraph).IsPerfectMatching ∧ ¬(⊤ : (pathGraph 3).Subgraph).IsMatching := sorry
example : (⊥ : (pathGraph 2).Subgraph) < ⊤ ∧ (⊥ : (pathGraph 2).Subgraph) ⊔ ⊤ = ⊤ ⊓ ⊤ := sorry
example : ((⊤ : (pathGraph 3).Subgraph).deleteVerts {0}).Connected ∧ ¬((⊤ : (pathGraph 3).Subgraph).deleteVerts {1}).Connected := sorry
example : ¬((⊤ : (pathGraph 3).Subgraph).deleteEdges {s(0, 1)}).IsInduced ∧ (⊤ : (pathGraph 3).Subgraph).IsInduced := sorry
example : (⊤ : (pathGraph 3).Subgraph).degree 1 = 2 ∧ (⊤ : (pathGraph 3).Subgraph).neighborSet 0 = {1} := sorry
example : (⊥ : (pathGraph 2).Subgraph).support = ∅ ∧ (⊤ : (pathGraph 2).Subgraph).edgeSet = {s(0, 1)} := sorry
example : (⊤ : (pathGraph 3).Subgraph).coe.cliqueNum = 2 ∧ Nat.card (pathGraph 2).Subgraph = 5 := sorry
example : Nat.card (Digraph (Fin 2)) = 16 := sorry
end

-- Quadratic integers, power series and rational functions.
section
open Polynomial
example : ((⟨1, 2⟩ : GaussianInt) * ⟨3, -1⟩ - 5 + -Zsqrtd.sqrtd) = ⟨0, 4⟩ ∧ (Zsqrtd.sqrtd : ℤ√2) ^ 4 = Zsqrtd.ofInt 4 := sorry
example : (⟨3, 2⟩ : ℤ√2).norm = 1 ∧ IsUnit (⟨1, 1⟩ : ℤ√2) ∧ star (⟨1, 2⟩ : GaussianInt) = ⟨1, -2⟩ := sorry
example : (⟨1, 1⟩ : GaussianInt) ∣ ((2 : ℕ) : GaussianInt) ∧ ¬(⟨1, 1⟩ : GaussianInt) ∣ ((3 : ℤ) : GaussianInt) := sorry
example : PowerSeries.coeff 5 (1 - PowerSeries.X - PowerSeries.X ^ 2 : PowerSeries ℚ)⁻¹ = 8 := sorry
example : PowerSeries.coeff 1 (PowerSeries.X : PowerSeries ℚ)⁻¹ = 0 := sorry
example : PowerSeries.trunc 3 (PowerSeries.rescale 2 (PowerSeries.mk fun n => (n : ℤ))) = 8 * X ^ 2 + 2 * X := sorry
example : PowerSeries.constantCoeff (3 • (((2 : ℕ) : PowerSeries ℤ) + ((-1 : ℤ) : PowerSeries ℤ))) = 3 := sorry
example : PowerSeries.coeff 2 ((X ^ 2 + 1 : ℤ[X]) : PowerSeries ℤ) = 1 := sorry
example : ((RatFunc.X ^ 2 - 1) / (2 * RatFunc.X - 2) : RatFunc ℚ).num = C (1 / 2) * X + C (1 / 2) := sorry
example : (RatFunc.X / 0 : RatFunc ℚ) = 0 ∧ (RatFunc.X⁻¹ : RatFunc ℚ).intDegree = -1 := sorry
example : RatFunc.eval (RingHom.id ℚ) 1 (1 / (RatFunc.X - 1)) = 0 ∧ RatFunc.eval (RingHom.id ℚ) 1 (RatFunc.mk (X - 1) (X - 1)) = 1 := sorry
example : ((2 : ℕ) : RatFunc ℚ) + ((-1 : ℤ) : RatFunc ℚ) = ((1 : ℚ[X]) : RatFunc ℚ) := sorry
end

-- Divisors, prime factors and residues.
example : Nat.IsSemiprime 9 ∧ ¬Nat.IsSemiprime 8 ∧ Nat.IsAtMostAlmostPrime 0 1 ∧ ¬Nat.IsAlmostPrime 0 0 := sorry
example : Nat.abundancyIndex 6 = 2 ∧ Nat.abundancyIndex 0 = 0 ∧ Nat.lcmUpto 6 = 60 ∧ Nat.lcmUpto 0 = 1 := sorry
example : 12 ∈ Nat.factoredNumbers {2, 3} ∧ 0 ∉ Nat.factoredNumbers {2} ∧ Nat.smoothNumbersUpTo 6 3 = {1, 2, 4} := sorry
example : Nat.floorRoot 2 72 = 6 ∧ Nat.ceilRoot 2 72 = 12 ∧ Nat.floorRoot 0 5 = 0 ∧ Nat.bitIndices 13 = [0, 2, 3] := sorry
example : Int.divisors (-2) = {1, -1, 2, -2} ∧ Int.divisors 0 = ∅ ∧ (Int.negOnePow (-3) : ℤ) = -1 := sorry
example : Int.fib (-4) = -3 ∧ Int.fib (-5) = 5 ∧ Int.bmod 3 6 = -3 ∧ Int.bmod 3 7 = 3 ∧ Int.bmod (-2) 0 = -2 ∧ Int.natMod (-1) 3 = 2 := sorry
example : PNat.gcd 4 6 = 2 ∧ PNat.lcm 4 6 = 12 ∧ PNat.Prime 5 ∧ ¬PNat.Coprime 4 6 := sorry
example : Chebyshev.theta 4.5 = Real.log 6 ∧ Chebyshev.psi 4.5 = Real.log 12 ∧ Chebyshev.psi (-1) = 0 := sorry
example : IsAlgebraic ℤ (0 : ℝ) ∧ ¬Transcendental ℤ (1 : ℚ) := sorry
