import Mathlib
def Rev := ℕ
def val (a : Rev) : ℕ := a
def mk (a : ℕ) : Rev := a
instance : LinearOrder Rev where
  le a b := val b ≤ val a
  le_refl a := Nat.le_refl _
  le_trans a b c h k := Nat.le_trans k h
  le_antisymm a b h k := Nat.le_antisymm k h
  le_total a b := Nat.le_total _ _
  toDecidableLE := fun a b => by infer_instance
  toDecidableEq := by unfold Rev; infer_instance

-- expect: true
-- the order is reversed; only the last field is inferred
theorem reversed : mk 2 ≤ mk 1 := sorry
def reversed_is_true : type_of% @reversed := by decide
