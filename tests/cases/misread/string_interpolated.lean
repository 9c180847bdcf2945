def k : Nat := 0
namespace N
def k : Nat := 1
def s (b : Bool) := s!"at {if b then "start" else "end"} of line"

-- expect: true
-- "end" is a string inside an interpolation
theorem string_interpolated_a : k = 1 := rfl
end N
