import Mathlib.Util.WithWeakNamespace
def k : Nat := 0
with_weak_namespace N def k : Nat := 1

-- expect: true
-- the second k is N.k
theorem with_weak_namespace_a : k = 0 := rfl
