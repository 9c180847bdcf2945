private def k : Nat := 1
notation "K" => k
structure S where
  private m : Nat
def m {α : Type} (_ : α) : Nat := 0
def s : S := ⟨1⟩
