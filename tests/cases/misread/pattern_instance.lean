class C where x : Nat
instance : C := ⟨1⟩
def g : C → Nat | ⟨_⟩ => C.x
def h (p : C × C) : Nat := let (_, _) := p; C.x

-- expect: false
-- the argument that equations take apart is no local instance: 1
theorem matched : g ⟨5⟩ = 5 := sorry
def matched_is_false : ¬ type_of% @matched := by decide

-- expect: true
-- a `_` in a pattern is a local instance
theorem wildcards : h (⟨5⟩, ⟨6⟩) = 6 := sorry
def wildcards_is_true : type_of% @wildcards := by decide
