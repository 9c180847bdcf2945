def k : Nat := 0
namespace N
def k : Nat := 1
inductive Pos
  |start
  |end

-- expect: true
-- `|end` is a constructor and closes no namespace
theorem constructor_keyword_a : k = 1 := rfl
end N
