structure S where
  a : Nat
  b : Nat := 2
instance : CoeFun S (fun _ => Nat → S) := ⟨fun s _ => s⟩

-- expect: false
-- a field's default is not an optional argument of `mk`: 7
theorem partial_mk : (let f := S.mk 1; (f 7).b) = 2 := sorry
def partial_mk_is_false : ¬ type_of% @partial_mk := by decide
