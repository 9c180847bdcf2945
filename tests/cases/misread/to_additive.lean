import Mathlib.Algebra.Group.Nat.Defs
def twice (n : Nat) : Nat := 0
namespace N
@[to_additive twice] def square {M : Type} [Monoid M] (x : M) : M := x * x

-- expect: true
-- to_additive declares N.twice
theorem to_additive_a : twice (3 : Nat) = 6 := rfl
end N
