def S := Nat
class W (α : Type) where w : Nat
instance : W Nat := ⟨2⟩
instance : W S := ⟨1⟩
attribute [reducible] S

-- expect: false
-- `W S` was indexed under `S` before it became reducible, and is never found: 2
theorem later : W.w Nat = 1 := sorry
def later_is_false : ¬ type_of% @later := by decide
