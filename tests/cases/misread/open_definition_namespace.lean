def B.k : Nat := 2
namespace M
def B : Nat → Nat | 0 => 0 | n+1 => B n
open B

-- expect: false
-- M.B is a namespace (of M.B.match_1), so `open B` is that one and k is auto-bound
theorem open_definition_namespace_a : k = 2 := sorry
#check (absurd (@open_definition_namespace_a 0) (by decide) : False)
end M
