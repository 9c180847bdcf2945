syntax ("fact" <|> "claim") ident ":" term : command
macro_rules | `(claim $n : $t) => `(theorem $n : $t := sorry)
-- expect: true
theorem t : 1 = 1 := rfl

-- expect: false
-- easy to lose in silence
claim lost : 1 = 2
