macro "t2" : tactic => `(tactic| (
  -- step 1) simplify, then end the goal
  simp))
def k : Nat := 0
namespace N
def k : Nat := 1
macro "t3" : tactic => `(tactic|
  -- 1) at the end of a proof
  simp)

-- expect: true
-- a `)` in a comment does not close the quotation
theorem quotation_comment_a : k = 1 := rfl
end N
