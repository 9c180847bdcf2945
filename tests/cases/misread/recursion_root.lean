def f (n : Nat) : Nat := 0
def _root_.A.f : Nat → Nat | 0 => 1 | n+1 => 2 * f n

-- expect: true
-- f in the body is A.f
theorem recursion_root_a : A.f 2 = 4 := by decide
