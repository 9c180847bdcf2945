import B

-- expect: true
-- an import declares k through a command of the project; it is no auto-bound variable
theorem cmdimp_a : k = 1 := rfl
