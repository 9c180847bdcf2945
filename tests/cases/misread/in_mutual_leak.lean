def A.k : Nat := 1
namespace B
def k : Int := -1
end B
open A in
mutual
def ev : Nat → Bool | 0 => true | n+1 => od n
def od : Nat → Bool | 0 => false | n+1 => ev n
end

-- expect: false
-- the `open … in` ends with the mutual block, so k is auto-bound
theorem in_mutual_leak_a : ∃ n : Nat, n = k ∧ k = 1 := sorry
#check (in_mutual_leak_a : ∀ {k : Nat}, ∃ n : Nat, n = k ∧ k = 1)
