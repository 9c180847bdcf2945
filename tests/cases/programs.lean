/-! Details of how Lean reads a program. Lean proves each statement by evaluation. -/

set_option linter.unusedVariables false
set_option linter.deprecated false

structure Base where
  x : Nat := 1
  y : Nat := x + 1
  deriving Inhabited
structure Child extends Base where
  z : Nat := x + y
  x := 10
  deriving Inhabited
structure Middle extends Base where
  y := 7
structure Grandchild extends Middle where
  z : Nat := y
  deriving Inhabited
theorem default_of_a_parent : (default : Child).z = 3 ∧ ({} : Child).z = 21 := by decide
theorem default_of_a_grandparent : (default : Grandchild).z = 2 := by decide

inductive Token | number (value : Nat := 5) | plus deriving Inhabited, DecidableEq
theorem default_of_a_constructor : default = Token.number 0 := by decide

structure Bare where k : Nat
inductive Holder | function (f : Nat → Bare) | pair (p : Bare × Nat) | list (l : List Bare)
  deriving Inhabited
theorem default_needs_its_parts : (default : Holder) matches .list _ := by decide

structure Left extends Base where l : Nat := 0
structure Right extends Base where r : Nat := 0
structure Both extends Left, Right
def Base.side (_ : Base) := 0
def Right.side (_ : Right) := 1
theorem method_of_the_nearer_parent : ({} : Both).side = 1 := by decide

namespace Extra
def List.rotate (l : List Nat) (n : Nat) := l
def List.reverse (l : List Nat) := l
end Extra
open Extra in
theorem dot_sees_opened : [1, 2].rotate 1 = [1, 2] ∧ [1, 2].reverse = [2, 1] := by decide

def afterMatch (l : List Nat) : Int :=
  let m := 0 - 1
  let k : Nat := match l with | [] => 0 | _ => 1
  m
def afterPutOff (l : List Nat) : Int :=
  let m := 0 - 1
  let k := match l with | [] => 0 | _ => 1
  m
def afterName (l : List Nat) : Int :=
  let m := 0 - 1
  let k : Nat := match l with | k => k.length
  m
theorem match_settles_numerals : afterMatch [] = 0 ∧ afterPutOff [] = -1 ∧ afterName [] = -1 := by decide

def afterStatement (l : List (Nat × Nat)) : Int := Id.run do
  let mut m := 0
  for (a, b) in l do
    match a with
    | 0 => m := m - 1
    | _ => pure ()
  return m
def afterPair (l : List (Nat × Nat)) : Int := Id.run do
  let mut m := 0
  for p in l do
    let (a, b) := p
    m := m - 1
  return m
theorem statement_settles_none : afterStatement [(0, 0)] = -1 ∧ afterPair [(0, 0)] = 0 := by decide

def afterBlock (p : Nat × Nat) : Int := Id.run do
  let mut m := 0
  let mut other := 0
  let u ← do
    let (a, b) := p
    other := other + 1
    pure a
  m := m - 1
  return m
theorem block_takes_in_the_rest : afterBlock (0, 0) = -1 := by decide

def afterShift (n : Nat) : Int :=
  let m := 0 - 1
  let k := n <<< 1
  m
theorem shift_settles_numerals : afterShift 0 = 0 := by decide

theorem index_twice : #[#[1, 2]][0]![1]! = 2 := by decide
theorem slices : #[1, 2, 3][1:][0]! = 2 ∧ #[1, 2, 3][:7].stop = 3 ∧ #[1, 2, 3][2:1].start = 1 := by decide
theorem vectors : ((Vector.replicate 2 0).set 1 7)[1] = 7 ∧ (default : Vector Nat 2)[5]? = none := by decide

def checked (n : Nat) : Option Nat := do
  if n = 0 then panic! "zero"
  return assert! n < 3; n
theorem panics : [0, 1, 3].map checked = [none, some 1, some 0] ∧ unreachable! = false := by decide

abbrev Result := Except String
def positive (n : Nat) : Result Nat := do
  if n = 0 then throw "zero"
  return n
theorem monad_by_another_name : [0, 1].map (positive · |>.toOption) = [none, some 1] := by decide

theorem arrays_in_a_monad : (#[1, 2].mapM positive).toOption = some #[1, 2] ∧
    (#[1, 0].mapM positive).toOption = none ∧
    #[1, 2].foldlM (init := 5) (fun a b => some (10 * a + b)) = some 512 := by decide +kernel

def same : (a b : Nat) → a = b → Nat | a, .(a), rfl => a + 1
theorem inaccessible : same 2 2 rfl = 3 := by decide

structure Pair where
  x : Nat
  y : Nat
  deriving Ord
instance : LT Pair := ltOfOrd
instance : LE Pair := leOfOrd
instance : Max Pair := maxOfLe
instance : Min Pair := minOfLe
def pair (x y : Nat) : Pair := {y, x}
theorem order_by_compare : pair 1 2 < pair 2 0 ∧ pair 1 2 ≤ pair 1 2 := by decide
theorem lattice_by_order : (max (pair 1 2) (pair 2 0)).y = 0 ∧ (min (pair 1 2) (pair 2 0)).y = 2 := by decide
theorem compare_text : compare "a" "B" = .gt ∧ compare "a" "ab" = .lt ∧ compare 'a' 'a' = .eq := by decide

local instance : LT Nat := ⟨fun a b => Nat.lt b a⟩
local instance (a b : Nat) : Decidable (a < b) := Nat.decLt b a
theorem default_test_is_found_at_the_use : [1].lex [0] := by decide
