import Lean
open Lean in
@[macro «term_+_»] def ex : Macro := fun s => `(Nat.mul $(⟨s[0]⟩) $(⟨s[2]⟩))

-- expect: true
-- `@[macro]` rewrites `+`
theorem macro_attribute_a : 2 + 3 = 6 := rfl
