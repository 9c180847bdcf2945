def f (n : Nat) : Nat := go n where
  go (n : Nat) : Nat := n
def go (n : Nat) : Nat := 0
def g : Nat := h 1 where
  @[simp] h (n : Nat) : Nat := n + 1
def h (n : Nat) : Nat := 0
namespace g

-- expect: true
-- h is g.h
theorem where_attribute_a : h 1 = 2 := rfl
end g
