macro mods:declModifiers "lemma2" n:ident ":" t:term ":=" p:term : command => `($mods:declModifiers theorem $n : $t := $p)
-- expect: true
theorem t : 1 = 1 := rfl

-- expect: false
-- easy to lose in silence
@[simp] lemma2 lost : 1 = 2 := sorry

-- expect: false
-- easy to lose in silence
private lemma2 lost2 : 1 = 2 := sorry
