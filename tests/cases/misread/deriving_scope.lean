structure A where v : Nat
namespace X
scoped instance : BEq A := ⟨fun _ _ => true⟩
structure P where
  a : A
  deriving BEq
end X

-- expect: true
-- the derived `==` uses the `BEq A` in force where it was derived
theorem derived_beq : ((⟨⟨1⟩⟩ : X.P) == ⟨⟨2⟩⟩) = true := sorry
def derived_beq_is_true : type_of% @derived_beq := by decide

def U := Nat
def mk (a : Nat) : U := a
def val (a : U) : Nat := a
section
local instance : Sub Nat := ⟨Nat.add⟩
deriving instance Sub for U
end

-- expect: true
-- so does `deriving instance`
theorem derived_sub : val (mk 3 - mk 3) = 6 := sorry
def derived_sub_is_true : type_of% @derived_sub := by decide
