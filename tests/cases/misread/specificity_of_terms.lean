class A (n : Int) where x : Nat
instance : A 3 := ⟨1⟩
instance : A n := ⟨2⟩
class B (f : Nat → Nat) where x : Nat
def dbl (n : Nat) := n + n
instance : B dbl := ⟨1⟩
instance : B f := ⟨2⟩
class C (α : Type) where x : Nat
instance : C {n : Nat // n > 0} := ⟨1⟩
instance {p : Nat → Prop} : C (Subtype p) := ⟨2⟩
class D (p : Prop) where x : Nat
instance : D True := ⟨1⟩
instance : D p := ⟨2⟩
class E {α : Type} (a : α) where x : Nat
instance (a : Bool) : E a := ⟨1⟩
instance {α : Type} (a : α) : E a := ⟨2⟩

-- expect: false
-- `3 : Int` is a key of the index, so the older instance is first: 1
theorem integer : A.x 3 = 2 := sorry
def integer_is_false : ¬ type_of% @integer := by decide

-- expect: false
-- `dbl` is a key of the index, so the older instance is first: 1
theorem constant : B.x dbl = 2 := sorry
def constant_is_false : ¬ type_of% @constant := by decide

-- expect: false
-- a `fun` is a key of the index, so the older instance is first: 1
theorem lambda : C.x {n : Nat // n > 0} = 2 := sorry
def lambda_is_false : ¬ type_of% @lambda := by decide

-- expect: false
-- `True` is a key of the index, so the older instance is first: 1
theorem prop : D.x True = 2 := sorry
def prop_is_false : ¬ type_of% @prop := by decide

-- expect: false
-- the implicit `Bool` is a key of the index, so the older instance is first: 1
theorem implicit : E.x true = 2 := sorry
def implicit_is_false : ¬ type_of% @implicit := by decide
