instance : Coe Prop Bool := ⟨fun _ => false⟩
def f (b : Bool) : Bool := b
def g (p : Prop) : Prop := p

-- expect: false
-- `decide` is a `CoeDep`, which comes first
theorem decide_first : f (1 < 2) = false := sorry
def decide_first_is_false : ¬ type_of% @decide_first := by decide

section
local instance (priority := low) : Coe Bool Prop := ⟨fun b => b = false⟩

-- expect: true
-- it loses to the usual one
theorem low : g true := sorry
def low_is_true : type_of% @low := (rfl : true = true)
end

instance [Subsingleton Bool] : Coe Bool Prop := ⟨fun _ => False⟩

-- expect: true
-- its premise fails, so the usual one applies
theorem premise : g true := sorry
def premise_is_true : type_of% @premise := (rfl : true = true)
