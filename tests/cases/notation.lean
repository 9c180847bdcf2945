/-! The notation of data and of programs. Lean proves each statement by evaluation. -/

set_option linter.unusedVariables false

theorem escapes : "a\n\x41\u03b1\"".toList = ['a', '\n', 'A', 'α', '"'] := by decide
theorem raw_string : r#"a"\n"# = "a\"\\n" := by decide
theorem string_gap : "one \
    two" = "one two" := by decide
theorem characters : ['\'', '(', '⟨', ' ', '-', '«'].map Char.toNat = [39, 40, 10216, 32, 45, 171] := by
  decide
theorem interpolation : s!"{1 + 1}\{{s!"<{"x"}>"}" = "2{<x>" := by decide

theorem cons_binds_tighter : [1] ++ 2 :: [3] ++ [] = [1, 2, 3] := by decide
theorem list_takes_its_type_first : ([1 - 2] : List Int) = [-1] := by decide
theorem append_waits_for_the_type : [1 - 2] ++ [(0 : Int)] = [-1, 0] := by decide
theorem arrays : #[1] ++ #[2] ++ [3] = #[1, 2, 3] := by decide
theorem members : 2 ∈ [1, 2] ∧ 2 ∈ some 2 ∧ 3 ∉ #[1, 2] ∧ [2, 2] ⊆ [1, 2] := by decide
open List in
theorem list_relations : [1, 3] <+ [1, 2, 3] ∧ [1, 2] ~ [2, 1] ∧ [1] <+: [1, 2] ∧ ¬ [1] <:+ [1, 2] := by
  decide
theorem bits : 6 &&& 3 ||| 8 = 10 ∧ 5 ^^^ 1 = 4 ∧ 1 <<< 4 >>> 1 = 8 := by decide

def primes : List Nat := [2, 3, 5]
theorem indexing : primes[1] = 3 ∧ primes[3]? = none ∧ primes[7]! = 0 ∧ primes[2]'(by decide) = 5 := by
  decide
theorem index_in_fin : primes[(4 : Fin 3)]! = 3 ∧ primes.toArray[0]?.map (· + 1) = some 3 := by decide

def small (n : Nat) : Prop := n < 4
instance : DecidablePred small := fun n => inferInstanceAs (Decidable (n < 4))
theorem predicate_as_test : primes.filter small = [2, 3] ∧ primes.all (· < 6) && 1 ≤ 2 := by decide
def orNone (n : Nat) : Option Nat := if n > 0 then n - n else none
theorem into_option : orNone 2 = some 0 ∧ primes.head? = primes.length - primes.tail.length.pred := by
  decide

theorem functor : (· + 1) <$> some 1 = some 2 ∧ some 1 <&> (· * 3) = some 3 := by decide
theorem applicative : (Prod.mk <$> some 1 <*> some 2) = some (1, 2) := by decide
theorem sequencing : (some 1 <* some 2) = some 1 ∧ (some 1 *> none : Option Nat) = none := by decide
theorem alternative : (failure <|> some 2 <|> some 3) = some 2 := by decide
theorem kleisli : (orNone >=> orNone) 1 = none ∧ (orNone =<< some 1) = some 0 := by decide
theorem traversals : [1, 2].mapM orNone = some [0, 0] ∧ [1, 0].mapM orNone = none ∧
    primes.foldlM (fun s p => some (s * 10 + p)) 0 = some 235 := by decide

def total (xs : List Nat) : Nat := Id.run do
  let mut sum := 0
  let mut count := 0
  for x in xs, weight in [1:10:2] do
    if x = 0 then continue
    else if x > 8 then break
    unless x % 2 = 0 do count := count + 1
    (sum, count) := (sum + x * weight, count)
  return 100 * count + sum
theorem loop : total [1, 0, 2, 3, 9, 1] = 232 := by decide +kernel

def pairSum (xs : Array Nat) (target : Nat) : Option (Nat × Nat) := do
  for i in 0...xs.size do
    for j in i<...xs.size do
      if xs[i]! + xs[j]! = target then return (i, j)
  failure
theorem early_return : pairSum #[1, 4, 6, 2] 6 = some (1, 3) ∧ pairSum #[1] 2 = none := by
  decide +kernel

def half (n : Nat) : Except String Nat := do
  if n % 2 = 1 then throw s!"odd {n}"
  return n / 2
def recover (n : Nat) : Except String Nat := do
  let mut steps := 0
  try
    steps := steps + 1
    steps := steps + (← half (← half n))
  catch e => steps := steps + 10 * e.length
  return steps
theorem catch_forgets_assignments : (recover 8).toOption = some 3 ∧ (recover 6).toOption = some 50 := by
  decide +kernel

def second (xs : List Nat) : Option Nat := do
  let _ :: rest := xs | return 9
  let some y := rest.head? | none
  let z ← match y with
    | 0 => return 7
    | k + 1 => pure k
  guard (z < 5)
  pure (z + 1)
theorem patterns : [[], [1], [1, 0], [1, 3], [1, 8]].map second = [some 9, none, some 7, some 3, none] := by
  decide

def lazyCondition : Option Nat := do
  if true then pure 1 else if (← (none : Option Bool)) then pure 2 else pure 3
theorem else_if_runs_late : lazyCondition = some 1 := by decide

def dangling (p q : Bool) : Nat := Id.run do
  let mut x := 0
  if p then
    x ←
        if q then pure 1
    else pure 2
  return x
theorem else_goes_by_its_block : dangling true false = 2 ∧ dangling false false = 0 := by decide

def before (xs : List Int) : Int := Id.run do
  let mut s := 0
  let y := xs[0]!
  s := s - 1
  return s
def after (xs : List Int) : Int := Id.run do
  let mut s := 0
  let y := xs[0]?
  s := s - 1
  return s
theorem indexing_settles_numerals : before [] = 0 ∧ after [] = -1 := by decide

structure Point where
  x : Nat := 0
  y : Nat := 0
structure Height where
  y : Nat
theorem sources : { ({ y := 2 } : Height), ({ x := 1 } : Point) with : Point }.y = 2 := by decide
theorem source_waits : ([{}].map fun (p : Point) => { p with x := 3 }).map (·.x) = [3] := by decide

section
inductive Category | noun | over (result argument : Category) deriving DecidableEq
local notation:60 a "/" b => Category.over a b
local notation:max f "[" a " ↦ " b "]" => fun k => ite (k = a) b (f k)
open Category in
theorem longest_parse : (noun / noun / noun) = over noun (over noun noun) ∧ (7 / 2 : Nat) = 3 := by
  decide
theorem beside_indexing : Nat.succ[1 ↦ 0] 1 + primes[0]! + List.length [1] = 3 := by decide
end
