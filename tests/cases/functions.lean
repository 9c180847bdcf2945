/-! Recursion and local functions. Lean proves each statement by evaluation. -/

def log2 (n : Nat) : Nat := if h : n < 2 then 0 else log2 (n / 2) + 1
termination_by n
decreasing_by omega
theorem well_founded : log2 9 = 3 := by decide +kernel

def count (n : Nat) := match n with | 0 => 1 | k + 1 => count k + 1
theorem no_stated_type : count 3 = 4 := by decide

def depth {α : Type} (a : α) : Nat → Nat
  | 0 => 0
  | n + 1 => depth (a, a) n + 1
theorem polymorphic : depth true 3 = 3 := by decide +kernel

section
variable (k u : Nat)

def total (a : Nat) {b : Nat} (c : Nat) (h : 0 < c) : Nat := go a + two + u
where
  go : Nat → Nat
    | 0 => b + k
    | n + 1 => go n + other n
  other (n : Nat) : Nat := n + (⟨0, h⟩ : Fin c).val
  two := 2

mutual
def even : Nat → Bool
  | 0 => true
  | n + 1 => odd n
def odd : Nat → Bool
  | 0 => k == 1
  | n + 1 => even n
def three : Nat := 3
end
end

theorem auxiliaries : total 1 10 3 (b := 100) 5 (by decide) = 116 := by decide
theorem outside_names : total.go 1 (b := 100) 5 (by decide) 3 = 104 ∧ total.two = 2
    ∧ total.other 5 (by decide) 7 = 7 := by decide
theorem mutual_with_variable : even 0 3 = false ∧ even 1 3 = true ∧ three 9 = 3 := by decide

def captures (a : Nat) : Nat → Nat := fun q =>
  let m := a + 1
  let rec go (n : Nat) : Nat := match n with | 0 => m + q | n + 1 => go n + 1
  go a
theorem let_rec : captures 2 10 = 15 := by decide

def hidden (go : Nat) : Nat := go where go : Nat := 5
theorem where_hides_a_parameter : hidden 1 = 5 := by decide

def nested (a : Nat) : Nat := go 1 where
  go (x : Nat) : Nat := let rec inner (y : Nat) : Nat := y + x + a; inner 2
theorem nested_functions : nested 10 = 13 ∧ nested.go 10 2 = 14 := by decide

inductive Rose | node (label : Nat) (children : List Rose)
def Rose.sum (bonus : Nat) : Rose → Nat
  | .node n children => n + all children
where all : List Rose → Nat
  | [] => bonus
  | first :: rest => first.sum bonus + all rest
theorem auxiliary_calls_its_owner : (Rose.node 1 [.node 2 []]).sum 10 = 23 := by decide +kernel

def A.c := 1
def c := 2
mutual
def A.f : Nat → Nat | 0 => c | n + 1 => B.g n
def B.g : Nat → Nat | 0 => 0 | n + 1 => A.f n
end
theorem mutual_enters_no_namespace : A.f 2 = 2 := by decide

def value : {n : Nat} → Fin n → Nat := fun i => i
def bound : {n : Nat} → Fin n → Nat | n, _ => n
def size : ∀ {α : Type}, List α → Nat := fun {_} l => l.length
theorem implicit_arguments : value (2 : Fin 3) + bound (2 : Fin 3) + size [true] = 6 := by decide

def sumOver : (n : Nat) → (Fin n → Nat) → Nat
  | 0, _ => 0
  | n + 1, v => v 0 + sumOver n (fun i => v i.succ)
def ramp : (n : Nat) → Fin n → Nat
  | 0 => fun _ => 0
  | n + 1 => fun i => if h : i.val < n then ramp n ⟨i, h⟩ + 1 else (Fin.last n - i).val
theorem changing_fin : sumOver 3 (fun i => i + 1) = 6 ∧ ramp 3 0 = 2 := by decide

def first (l : List Nat) (h : l ≠ []) : Nat :=
  match l, h with
  | a :: _, _ => a
  | [], h => absurd rfl h
def pred (n : Nat) (h : n ≠ 0) : Nat := if zero : n = 0 then (h zero).elim else n - 1
def safe (n : Nat) : Nat := dite (n = 0) (fun _ => 0) (fun h => pred n h)
theorem impossible_branches : first [4] (by decide) + safe 3 = 6 := by decide

def twice (n : Nat) : Nat :=
  let half (m : Nat) (_ : m % 2 = 0) := m / 2
  let r := half (2 * n) (by omega)
  have s : Nat := by exact r + r
  s
theorem local_function_of_a_proof : twice 4 = 8 := by decide

def power : Nat → Nat
  | 0 => 1
  | n + 1 => let r := power n; r + r
theorem sharing : power 40 = 1099511627776 := by decide +kernel

def double (n : Nat) : Nat := Id.run do
  let rec go : Nat → Nat | 0 => 0 | k + 1 => go k + 2
  return go n
theorem let_rec_in_do : double 3 = 6 := by decide

def moved (n m : Nat) (h : n = m) (i : Fin n) : Fin m :=
  have := Nat.zero_le n
  h ▸ i
theorem rewriting : moved 3 3 rfl 2 = 2 := by decide
