def fib (n : Nat) : Nat := 0
namespace N
def fib (n : Nat) := match n with
  | 0 => (1 : Nat)
  | n+1 => fib n + 1

-- expect: true
-- fib calls itself though its result type is not written
theorem recursion_untyped_a : fib 2 = 3 := rfl
end N
