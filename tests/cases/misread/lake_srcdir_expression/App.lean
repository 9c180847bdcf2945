import Util

-- expect: true
-- srcDir is no string literal, so it is taken for "."
theorem srcexpr_a : k = 1 := rfl
