import Mathlib.Tactic.Variable
def z : Nat := 0
-- expect: true
theorem s : 1 = 1 := rfl
variable? (m : Int) => (m : Int)

-- expect: false
-- `variable?` declares m : Int
theorem variable_question_a : 0 ≤ m + 0 := sorry
#check (absurd (variable_question_a (-1)) (by decide) : False)
