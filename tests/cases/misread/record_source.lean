structure P where
  x : Nat
def P.y (p : P) : Nat := 100
structure Q where
  w : Nat
  x : Nat
  y : Nat := 3
def p : P := ⟨1⟩

-- expect: false
-- `with` copies only fields; `P.y` is none, so the default holds: 3
theorem method : ({ p with w := 0 } : Q).y = 100 := sorry
def method_is_false : ¬ type_of% @method := by decide

class C where x : Nat
instance : C := ⟨1⟩
structure S where
  [i : C]
  v : Nat
def s : S := { i := ⟨5⟩, v := 0 }

-- expect: false
-- `with` copies a field in brackets too: 5
theorem hidden_field : ({ s with v := 1 } : S).i.x = 1 := sorry
def hidden_field_is_false : ¬ type_of% @hidden_field := by decide
