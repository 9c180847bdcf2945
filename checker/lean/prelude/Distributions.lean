-- Laws on the real line, and more on finite types.

/-- it is known for probability measures only -/
private opaque ProbabilityTheory.unnormalisedCdf (μ : MeasureTheory.Measure ℝ) (x : ℝ) : ℝ

def ProbabilityTheory.cdf (μ : MeasureTheory.Measure ℝ) (x : ℝ) : ℝ :=
  if μ Set.univ = 1 then μ.real (Set.Iic x) else ProbabilityTheory.unnormalisedCdf μ x

def ProbabilityTheory.gaussianPDFReal (μ : ℝ) (v : NNReal) (x : ℝ) : ℝ :=
  Real.exp (-(x - μ) ^ 2 / (2 * v)) / √(2 * Real.pi * v)

def ProbabilityTheory.gaussianPDF (μ : ℝ) (v : NNReal) (x : ℝ) : ENNReal :=
  ENNReal.ofReal (ProbabilityTheory.gaussianPDFReal μ v x)

def ProbabilityTheory.gaussianReal (μ : ℝ) (v : NNReal) : MeasureTheory.Measure ℝ :=
  if v = 0 then MeasureTheory.Measure.dirac μ
  else (MeasureTheory.volume : MeasureTheory.Measure ℝ).withDensity (ProbabilityTheory.gaussianPDF μ v)

def PMF.bindOnSupport (p : PMF α) (f : (a : α) → a ∈ p.support → PMF β) : PMF β :=
  PMF.mk (fun b => ∑' a, if h : a ∈ p.support then p a * f a h b else 0) sorry
