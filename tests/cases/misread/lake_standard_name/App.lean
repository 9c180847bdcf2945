import Plausible

-- expect: true
-- the project has its own module of that name, which is never read
theorem stdname_a : k = 1 := rfl
