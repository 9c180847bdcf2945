inductive Col | red | blue
def Foo.red : Col := .blue
class C (c : Col) where x : Nat
instance : C c := ⟨0⟩
@[reducible] def Bar.red : Col := .blue
instance : C .blue := ⟨1⟩

-- expect: false
-- `Bar.red` is no constructor; it reduces to `.blue`: 1
theorem named_red : C.x Bar.red = 0 := sorry
def named_red_is_false : ¬ type_of% @named_red := by decide
