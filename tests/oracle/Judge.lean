import Lean
/-! Answers each line of statements.txt in answers.txt: `true`, `false`, `rejected` or `undecided`.

Core Lean only. What the statements use of Mathlib is stood in for, with Mathlib's precedence
levels and default instances. -/

notation "ℕ" => Nat
notation "ℤ" => Int
notation "ℚ" => Rat

-- Mathlib makes ℕ the default exponent of every monoid.
class Monoid (M : Type) where npow : M → Nat → M
instance : Monoid Nat := ⟨Nat.pow⟩
instance : Monoid Int := ⟨Int.pow⟩
instance : Monoid Rat := ⟨Rat.pow⟩
@[default_instance high] instance {M} [Monoid M] : Pow M Nat := ⟨Monoid.npow⟩

instance : Dvd Rat := ⟨fun a b => a = 0 → b = 0⟩
instance (a b : Rat) : Decidable (a ∣ b) := inferInstanceAs (Decidable (a = 0 → b = 0))
instance {n} : Dvd (Fin n) := ⟨fun a b => ∃ c, b = a * c⟩
instance {n} (a b : Fin n) : Decidable (a ∣ b) := inferInstanceAs (Decidable (∃ c, b = a * c))
instance {n} : Max (Fin n) := maxOfLe
instance {n} : Min (Fin n) := minOfLe

instance : NatCast Nat := ⟨id⟩
instance : SMul Nat Int := ⟨fun a b => a * b⟩
instance : SMul Nat Rat := ⟨fun a b => a * b⟩
instance : SMul Int Rat := ⟨fun a b => a * b⟩

class AddGroup (α : Type) where abs : α → α
instance : AddGroup Int := ⟨fun a => max a (-a)⟩
instance : AddGroup Rat := ⟨fun a => max a (-a)⟩
instance {n} : AddGroup (Fin n) := ⟨fun a => max a (-a)⟩
macro:max atomic("|" noWs) a:term noWs "|" : term => `(AddGroup.abs $a)

def Finset.range := List.range
def Finset.sum {ι α} [Add α] [Zero α] (s : List ι) (f : ι → α) : α := (s.map f).sum
def Finset.prod {ι α} [Mul α] [One α] (s : List ι) (f : ι → α) : α := s.foldr (f · * ·) 1
syntax "∑ " ident " ∈ " term ", " term:67 : term
syntax "∏ " ident " ∈ " term ", " term:67 : term
syntax "∑ " ident " : " term ", " term:67 : term
syntax "∏ " ident " : " term ", " term:67 : term
macro_rules
  | `(∑ $i:ident ∈ $s, $body) => `(Finset.sum $s fun $i => $body)
  | `(∏ $i:ident ∈ $s, $body) => `(Finset.prod $s fun $i => $body)
  | `(∑ $i:ident : $type, $body) => `(Finset.sum (List.finRange _) fun $i : $type => $body)
  | `(∏ $i:ident : $type, $body) => `(Finset.prod (List.finRange _) fun $i : $type => $body)

-- DEFINITIONS

open Lean Elab Term Meta in
def judge (line : String) : TermElabM String := do
  let .ok parsed := Parser.runParserCategory (← getEnv) `term line | return "rejected"
  let some claim ← observing? (withoutErrToSorry do
      let claim ← elabTermEnsuringType parsed (mkSort 0)
      synthesizeSyntheticMVarsNoPostponing
      instantiateMVars claim) | return "rejected"
  if claim.hasExprMVar || claim.hasSorry then return "rejected"
  if claim.getUsedConstants.contains ``Float then return "undecided"
  let some decision ← observing? (mkDecide claim) | return "undecided"
  return match Kernel.whnf (← getEnv) {} decision with
    | .ok (.const ``Bool.true _) => "true"
    | .ok (.const ``Bool.false _) => "false"
    | _ => "undecided"

open Lean Elab Command in
run_cmd do
  for line in ← IO.FS.lines "statements.txt" do
    let answer ← try liftTermElabM (judge line) catch _ => pure "undecided"
    modify ({ · with messages := {} })
    IO.FS.withFile "answers.txt" .append (·.putStrLn answer)
