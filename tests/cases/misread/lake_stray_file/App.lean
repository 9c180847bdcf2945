import Util

-- expect: true
-- no library of this package claims Util, so Lake takes that of dep, not the stray ./Util.lean
theorem stray_a : k = 1 := rfl
