macro "t1" : term => `(f ")" ')')
macro "t2" : term => `("(" ++ "x")

-- expect: false
-- easy to lose in silence
theorem lost : 1 = 2 := sorry
def z := ")"
-- expect: true
theorem t : 1 = 1 := rfl
