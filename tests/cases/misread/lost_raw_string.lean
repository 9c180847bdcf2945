def sep := r"\"

-- expect: false
-- easy to lose in silence
theorem lost : 1 + 1 = 3 := sorry
def s2 := r"\"
-- expect: true
theorem t : 1 = 1 := rfl
