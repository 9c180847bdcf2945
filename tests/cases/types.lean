/-! Declarations of types. Lean proves each statement by evaluation. -/

inductive Rose (α : Type) where
  /-- A value and its children. -/
  | node (value : α) (children : List (Rose α)) (weight : Nat := 1)
  | protected pair : Rose α → Rose α → Rose α
def Rose.width : Rose α → Nat
  | .node _ children weight => children.length * weight
  | .pair _ _ => 2
theorem nested : (Rose.node 1 [.node 2 [], .pair (.node 3 []) (.node 4 [])]).width = 2 := by decide

section
variable (β : Type) {γ : Type} (bound : Nat)
inductive Stack | empty | push (top : β) (rest : Stack)
structure Capped where
  size : Nat := bound
end
def Stack.height : Stack β → Nat | .empty => 0 | .push _ rest => rest.height + 1
theorem section_variable : (Stack.push true .empty : Stack Bool).height = 1 := by decide
theorem variable_in_default : ({} : Capped 7).size = 7 := by decide

mutual
inductive Even | zero | succ (n : Odd)
inductive Odd | succ : Even → Odd
end
def Even.isZero : Even → Bool | .zero => true | .succ (.succ _) => false
theorem mutual_types : (Even.succ (.succ .zero)).isZero = false := by decide

inductive Small | mk {n : Nat} (i : Fin n) (h : n < 5)
def Small.size : Small → Nat | @Small.mk n _ _ => n
theorem implicit_field : (Small.mk (1 : Fin 3) (by decide)).size = 3 := by decide

structure Point where
  x : Nat := 1
  y : Nat := x + 1
structure Tall extends Point where
  below : Fin 4 := 2
  y := 70
structure Wide extends Point where
  w : Nat := 30
  x := w
structure Both extends Tall, Wide where
  sum : Nat := w + y
theorem default_of_earlier : ({ x := 4 } : Point).y = 5 := by decide
theorem override_by_later : ({ w := 8 } : Wide).y = 9 := by decide
theorem diamond : ({} : Both).x = 30 ∧ ({} : Both).y = 70 ∧ ({} : Both).sum = 100 := by decide
theorem copied_parent : (⟨⟨⟨1, 2⟩, 3⟩, 4, 5⟩ : Both).toWide.w = 4 := by decide
theorem numbered : (⟨⟨⟨1, 2⟩, 3⟩, 4, 5⟩ : Both).2 = 4 := by decide
theorem whole_parent : ({ toPoint := ⟨6, 7⟩ } : Wide).x = 6 := by decide
def origin : Point := ⟨0, 0⟩
theorem source_before_default : ({ origin with w := 3 } : Wide).x = 0 := by decide
theorem update_keeps : ({ ({ x := 2 } : Point) with x := 9 }).y = 3 := by decide

structure Segment where
  make ::
  (start stop : Point)
  label :
    Nat := 0
def unit : Segment := .make origin { x := 1 } 0
theorem nested_update : ({ unit with stop.x := 5 }).stop.y = 2 := by decide

structure Row where
  size : Nat
  entry : Fin size → Nat
  first : Fin size
def row : Row := { size := 3, entry := fun i => i.val + 10, first := 2 }
theorem dependent_field : row.entry row.first = 12 := by decide

structure Folder where
  name : String
  inside : List Folder := []
theorem recursive_structure : ({ name := "a", inside := [{ name := "b" }] } : Folder).inside.length = 1 := by decide

structure Frame where
  World : Type
  [decides : DecidableEq World]
  step : World → World
structure Model extends Frame where
  start : World
def Model.next (M : Model) : M.World := M.step M.start
@[reducible] def clock : Frame := { World := Fin 3, step := (· + 1) }
@[reducible] def late : Model := { clock with start := (2 : Fin 3) }
theorem type_field : late.next = (0 : Fin 3) := by decide

inductive Ty | nat | bool | fn (domain range : Ty)
@[reducible] def Ty.denote : Ty → Type
  | .nat => Nat
  | .bool => Bool
  | .fn a b => a.denote → b.denote
def isBig : (Ty.fn .nat .bool).denote := fun n => decide (n - 5 > 0)
theorem computed_type : isBig 3 = false := by decide

inductive Vec (α : Type) : Nat → Type
  | nil : Vec α 0
  | cons : α → Vec α n → Vec α (n + 1)
def Vec.toList : Vec α n → List α | .nil => [] | .cons a v => a :: v.toList
def Vec.map (f : α → β) : Vec α n → Vec β n | .nil => .nil | .cons a v => .cons (f a) (v.map f)
theorem indexed : ((Vec.cons 1 (.cons 2 .nil)).map (· * 3)).toList = [3, 6] := by decide

class Container (C : Type) (E : outParam Type) where
  first : C → E
instance : Container Point Nat := ⟨Point.x⟩
instance : Container Folder Bool := ⟨fun _ => true⟩
theorem output_parameter : Container.first origin - 1 = 0 := by decide

structure Priced where
  count : Nat
  price : Float := 1.5
def apples : Priced := { count := 3, price := Float.sqrt 2.0 }
theorem beside_unread_field : apples.count = 3 ∧ ({ count := 4 } : Priced).count = 4 := by decide
