-- The units of a monoid.

structure Units (α : Type) [Monoid α] where
  val : α
  inv : α
  val_inv : val * inv = 1
  inv_val : inv * val = 1

private def Units.coe [Monoid α] (u : Units α) : α := u.val

private def Units.one [Monoid α] : Units α := ⟨1, 1, sorry, sorry⟩

private def Units.mul [Monoid α] (u v : Units α) : Units α :=
  ⟨u.val * v.val, v.inv * u.inv, sorry, sorry⟩

private def Units.invOp [Monoid α] (u : Units α) : Units α := ⟨u.inv, u.val, sorry, sorry⟩

private def Units.div [Monoid α] (u v : Units α) : Units α := u * v⁻¹

private def Units.neg [Ring α] (u : Units α) : Units α := ⟨-u.val, -u.inv, sorry, sorry⟩

private def Units.pow [Monoid α] (u : Units α) (n : Nat) : Units α :=
  ⟨u.val ^ n, u.inv ^ n, sorry, sorry⟩

def ZMod.unitOfCoprime {n : Nat} (x : Nat) (h : Nat.Coprime x n) : Units (ZMod n) :=
  ⟨(x : ZMod n), (x : ZMod n)⁻¹, sorry, sorry⟩

private def Units.zpow [Monoid α] (u : Units α) (k : Int) : Units α :=
  if k < 0 then u⁻¹ ^ k.natAbs else u ^ k.natAbs
