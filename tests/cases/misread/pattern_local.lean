inductive C | a | b deriving DecidableEq
open C
def f (a : Nat) (p : C × Nat) : Nat := match p with | (a, 0) => 1 | _ => 2

-- expect: true
-- a local hides the constructor, so the pattern a is a variable
theorem pattern_local_a : f 0 (.b, 0) = 1 := rfl
