class C where x : Nat
instance : C := ⟨1⟩

-- expect: true
-- `A → B` does not put `A` in the context of `B`, so it is no instance
theorem arrow_data : C → C.x = 1 := sorry
def arrow_data_is_true : type_of% @arrow_data := fun _ => rfl

class Good : Prop where ok : True
class D where y : Nat
instance : D := ⟨1⟩
instance [Good] : D := ⟨2⟩

-- expect: false
-- likewise: `D.y` is 1
theorem arrow_premise : Good → D.y = 2 := sorry
def arrow_premise_is_false : ¬ type_of% @arrow_premise := fun h => absurd (h ⟨trivial⟩) (by decide)
