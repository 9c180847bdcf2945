instance : BEq Bool := ⟨fun _ _ => true⟩

-- expect: false
-- `==` turns propositions into `Bool`, and uses its `BEq`
theorem props : ((1 < 2) == (2 < 1)) = false := sorry
def props_is_false : ¬ type_of% @props := by decide
