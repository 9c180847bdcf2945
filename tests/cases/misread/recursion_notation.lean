def f (n : Nat) : Nat := 7
namespace N
local notation "F" => f
def f : Nat → Nat | 0 => 1 | n+1 => F n

-- expect: true
-- F was bound to the root f before N.f existed
theorem recursion_notation_a : f 2 = 7 := by decide
end N
