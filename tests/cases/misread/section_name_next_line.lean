def k : Nat := 0
namespace N
def k : Nat := 1
section
  A.B
end A.B

-- expect: true
-- the section is named A.B
theorem section_name_next_line_a : k = 1 := rfl
end N
