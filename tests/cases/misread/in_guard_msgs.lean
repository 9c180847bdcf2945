variable (n : Nat) (h : 5 < n)

-- expect: true
-- `include h in` reaches through `#guard_msgs in`
include h in
#guard_msgs in
theorem in_guard_msgs_a : 3 < n := by omega
