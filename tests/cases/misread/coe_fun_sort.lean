structure F where f : Nat → Nat
instance : CoeFun F (fun _ => Nat → Nat) := ⟨fun s => s.f⟩
instance : Coe F (Nat → Nat) := ⟨fun _ _ => 9⟩
def app (g : Nat → Nat) := g 0
def ff : F := ⟨id⟩

-- expect: false
-- towards a function type `CoeFun` is tried first: 0
theorem function : app ff = 9 := sorry
def function_is_false : ¬ type_of% @function := by decide

structure A where v : Nat
instance : CoeSort A Prop := ⟨fun _ => True⟩
instance : Coe A Prop := ⟨fun _ => False⟩
def a : A := ⟨0⟩

-- expect: true
-- where a sort is expected `CoeSort` is tried first
theorem sort : a := sorry
def sort_is_true : type_of% @sort := trivial
