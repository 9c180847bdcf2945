import Mathlib
def S := ℤ
instance : NegZeroClass S := { zero := (0:ℤ), neg := id, neg_zero := rfl }
def a : S := (3 : ℤ)
def val (s : S) : ℤ := s

-- expect: false
-- `NegZeroClass` gives `-`
theorem neg_zero_class : val (-a) = -3 := sorry
def neg_zero_class_is_false : ¬ type_of% @neg_zero_class := by decide
