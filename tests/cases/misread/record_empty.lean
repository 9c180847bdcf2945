structure S where
  a : Nat := 1
  h : a > 5
instance : EmptyCollection S := ⟨⟨9, by decide⟩⟩

-- expect: false
-- the literal lacks the proof `h`, so `{}` is `∅`: 9
theorem empty : ({} : S).a = 1 := sorry
def empty_is_false : ¬ type_of% @empty := by decide
