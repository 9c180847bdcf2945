def x {α : Type} (_ : α) : Nat := 0
structure P where
  protected x: Nat
namespace P

-- expect: true
-- P.x is protected, so x is the root one
theorem field_protected_a : x (⟨1⟩ : P) = 0 := rfl
end P
