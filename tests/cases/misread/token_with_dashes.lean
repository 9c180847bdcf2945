infixr:25 " <--> " => Iff
postfix:max "⁻--" => Nat.pred
def dec (n : Nat) : Nat := n - 1
infixl:65 " +-- " => fun (a b : Nat) => a + b + 1
def v : Nat := 1 +-- 2 +
  3

-- expect: true
-- `+--` is a token and starts no comment
theorem token_with_dashes_a : v = 7 := rfl
