structure Bundle where carrier : Type
abbrev S : Bundle := ⟨Nat⟩
class C (α : Type) where x : Nat
instance : C Nat := ⟨1⟩
instance : C S.carrier := ⟨2⟩

-- expect: false
-- `S.carrier` reduces to `Nat`: 2
theorem carrier : C.x Nat = 1 := sorry
def carrier_is_false : ¬ type_of% @carrier := by decide
