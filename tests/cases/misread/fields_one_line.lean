def y {α : Type} (_ : α) : Nat := 0
structure P where (x : Nat) (y : Nat)
namespace P

-- expect: true
-- y is P.y
theorem fields_one_line_a : y (⟨1, 2⟩ : P) = 2 := rfl
end P
