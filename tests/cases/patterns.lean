/-! Patterns. Lean proves each statement by evaluation. -/

inductive Colour | red | green | blue
structure Point where
  x : Nat
  y : Nat := 7

def len {α : Type} : List α → Nat
  | [] => 0
  | _ :: rest => len rest + 1
theorem cons_and_nil : len [1, 2, 3] = 3 := by decide

def firstTwo : List (Nat × Option Nat) → Nat
  | [(a, some b), (c, _)] => a + b + c
  | (a, .none) :: _ => a
  | _ => 0
theorem nested : firstTwo [(1, some 2), (3, none)] = 6 ∧ firstTwo [(5, none)] = 5 := by decide

def warm : Colour → Bool
  | .red | Colour.green => true
  | _ => false
theorem shared_side : warm .green = true ∧ warm .blue = false := by decide

set_option linter.constructorNameAsVariable false in
def anything : Colour → Nat
  | red => 1
theorem unopened_name_is_a_variable : anything .blue = 1 := by decide

open Colour in
def opened : Colour → Nat
  | red => 1
  | other => 2
theorem opened_name_is_a_constructor : opened .blue = 2 := by decide

def suffix : List Nat → List Nat
  | _ :: rest@(_ :: _) => rest
  | whole => whole
theorem named_pattern : suffix [1, 2] = [2] ∧ suffix [1] = [1] := by decide

def half : Nat → Nat
  | n + 2 => half n + 1
  | Nat.succ .zero => 0
  | 0 => 0
theorem offsets : half 7 = 3 := by decide

def code : Int → Option Int → Nat
  | -1, _ => 100
  | .ofNat (n + 1), some (.negSucc k) => n + k
  | Int.negSucc n, _ => n
  | _, _ => 50
theorem integers : code (-1) none = 100 ∧ code 3 (some (-5)) = 6 ∧ code (-4) none = 3
    ∧ code 0 (some (-1)) = 50 ∧ code 3 (some 0) = 50 := by decide

def before : Fin 3 → Nat
  | 0 => 9
  | ⟨k + 1, _⟩ => k
theorem in_fin : before 0 = 9 ∧ before 2 = 1 := by decide

def word : String → Char → Nat
  | "a", 'b' => 1
  | _, _ => 0
theorem text : word "a" 'b' = 1 ∧ word "a" 'c' = 0 := by decide

def abscissa : Point → Nat
  | { x := 0, .. } => 10
  | { x, y := 1 } => x
  | .mk (y := 2) .. => 20
  | ⟨_, (y : Nat)⟩ => y
theorem records : abscissa ⟨0, 3⟩ = 10 ∧ abscissa ⟨4, 1⟩ = 4 ∧ abscissa ⟨4, 2⟩ = 20
    ∧ abscissa ⟨4, 5⟩ = 5 := by decide

@[match_pattern] def single (a : Nat) : List Nat := [a]
def only : List Nat → Nat
  | single a => a
  | _ => 0
theorem own_pattern : only [4] = 4 ∧ only [4, 4] = 0 := by decide

def orZero (o : Option Nat) : Nat := if let some n := o then n else 0
theorem if_let : orZero (some 2) = 2 ∧ (some 3 matches some (_ + 1)) = true := by decide

def head : (l : List Nat) → l ≠ [] → Nat
  | a :: _, _ => a
  | [], h => nomatch h rfl
theorem with_a_proof : head [3] (by decide) = 3 := by decide

def swapSum (p : Nat × Nat) : Nat :=
  let (a, b) := (p.2, p.1 + 1)
  (fun ⟨c, d⟩ => c - d) (a, b)
theorem destructuring : swapSum (1, 5) = 3 := by decide

def named (n : Nat) : Nat := match h : n with | 0 => 1 | k + 1 => k
theorem named_subject : named 3 = 2 := by decide

structure Box extends Point where z : Nat
def volume : Box → Nat
  | { z := 0, .. } => 1
  | { x, y, z } => x * y * z
theorem inherited_fields : volume ⟨⟨2, 3⟩, 4⟩ = 24 ∧ volume ⟨⟨2, 3⟩, 0⟩ = 1 := by decide

def short : Array Nat → Nat | #[] => 0 | #[a] => a | _ => 9
theorem arrays : short #[4] = 4 ∧ short #[4, 4] = 9 := by decide

theorem binders : [Point.mk 1 2].map (fun { x, .. } => x) = [1]
    ∧ [(1, 2)].map (fun ((a, b) : Nat × Nat) => a + b) = [3] := by decide
