inductive C | a | b deriving DecidableEq
open C
variable (a : Nat)
def f : C → Nat → Nat
  | a, 0 => 1
  | _, _ => 2

-- expect: true
-- a section variable hides the constructor, so the pattern a is a variable
theorem pattern_variable_a : f .b 0 = 1 := rfl
