def T := Nat
def mk (a : Nat) : T := a
def val (a : T) : Nat := a
class Z (α : Type) extends Add α where
  op : α → α → α
  add := op
instance : Z T where
  op := Nat.mul

-- expect: false
-- the class gives `add` a default, so the instance gives `+` without naming it: 9
theorem by_default : val (mk 3 + mk 3) = 6 := sorry
def by_default_is_false : ¬ type_of% @by_default := by decide
