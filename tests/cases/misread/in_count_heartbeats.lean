import Mathlib.Util.CountHeartbeats
variable (n : Nat) (h : 5 < n)

-- expect: true
-- `include h in` reaches through `#count_heartbeats in`
include h in
#count_heartbeats in
theorem in_count_heartbeats_a : 3 < n := by omega
