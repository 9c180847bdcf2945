def k : Nat := 0
namespace N
def k : Nat := 1
inductive Pos
  | /-- first -/ start
  | /-- last -/ end

-- expect: true
-- this `end` is a constructor and closes no namespace
theorem constructor_keyword_doc_a : k = 1 := rfl
end N
