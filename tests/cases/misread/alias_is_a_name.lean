def g (a : Nat := 0) : Nat := a
def alias : Nat := 5
def v : Nat := g alias

-- expect: true
-- without Batteries `alias` is an ordinary name
theorem alias_is_a_name_a : v = 5 := rfl
