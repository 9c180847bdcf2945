def y {α : Type} (_ : α) : Nat := 0
class Q where (x : Nat) (m : Nat)
instance : Q := ⟨1, 2⟩
open Q

-- expect: true
-- m is Q.m, not auto-bound
theorem fields_one_line_open_a : m = 2 := rfl
