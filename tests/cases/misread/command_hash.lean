def k : Nat := 0
macro "#defk" : command => `(def $(Lean.mkIdent `k) : Nat := 1)
namespace N
-- expect: true
#defk

-- expect: true
-- `#defk` declares N.k
theorem command_hash_a : k = 1 := rfl
end N
