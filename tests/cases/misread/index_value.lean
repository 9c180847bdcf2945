class C (n : Nat) where x : Nat
def k : Nat := 3
instance : C n := ⟨2⟩
instance : C 3 := ⟨1⟩
class W (α : Type) where x : Nat
instance : W α := ⟨2⟩
instance : W (Fin 3) := ⟨1⟩

-- expect: false
-- search does not unfold `k`: 2
theorem by_def : C.x k = 1 := sorry
def by_def_is_false : ¬ type_of% @by_def := by decide

-- expect: false
-- nor inside `Fin`: 2
theorem in_fin : W.x (Fin k) = 1 := sorry
def in_fin_is_false : ¬ type_of% @in_fin := by decide

-- expect: false
-- the index does not compute `1 * 3`: 2
theorem product : W.x (Fin (1 * 3)) = 1 := sorry
def product_is_false : ¬ type_of% @product := by decide

instance : Add (Fin k) := ⟨fun a _ => a⟩

-- expect: true
-- the instance is about `Fin k`, not `Fin 3`
theorem operator : (1 + 1 : Fin 3) = 2 := sorry
def operator_is_true : type_of% @operator := by decide
