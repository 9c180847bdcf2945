-- Monad transformers, dependent pairs and collections. Lean proves each theorem.

deriving instance DecidableEq for Except

def next : StateM Nat Nat := do
  let n ← get
  set (n + 1)
  return n

def total (l : List Nat) : StateM Nat Unit := do
  for x in l do
    if x = 0 then break
    modify (· + x)

theorem counts : Id.run (next.run 3) = (3, 4) ∧ Id.run (next.run' 3) = 3 := by decide

theorem loops : ((total [1, 2, 0, 5]).run 10).2 = 13 := by decide

theorem maps : Id.run (([7, 8].mapM fun x => do return x + (← next) : StateM Nat _).run 1) = ([8, 10], 3) := by decide

abbrev Stack := StateT (List Int) (Except String)

def pop : Stack Int := do
  match ← get with
  | [] => throw "empty"
  | x :: rest => set rest; pure x

def half (n : Int) : Except String Int := if n % 2 = 0 then .ok (n / 2) else .error "odd"

def halveTop : Stack Unit := do
  let h ← half (← pop)
  modify fun s => h :: s

def attempt : Stack Bool := do
  try halveTop; return true
  catch _ => return false

theorem lifts : [[4, 1], [3], []].map halveTop.run = [.ok ((), [2, 1]), .error "odd", .error "empty"] := by decide

theorem catch_restores_the_state : attempt.run [3, 1] = .ok (false, [3, 1]) := by decide

def spend (n : Nat) : ExceptT String (StateM Nat) Nat := do
  let old ← modifyGet fun s => (s, s - n)
  if old < n then throw "short"
  next

def spendOr (n : Nat) : ExceptT String (StateM Nat) Nat := do
  try spend n catch e => return e.length

theorem catch_keeps_the_state : Id.run ((spendOr 5).run.run 3) = (.ok 5, 0) := by decide

theorem lifts_a_transformer : Id.run ((spend 1).run.run 3) = (.ok 2, 3) := by decide

theorem or_else : Id.run ((spend 5 <|> spend 0).run.run 3) = (.ok 0, 1) := by decide

def spendHalves (l : List Int) : ExceptT String (StateM Nat) Unit :=
  l.forM fun x => do
    let h ← half x
    modify (· + h.toNat)

theorem lifts_an_except : Id.run ((spendHalves [4, 3, 2]).run.run 1) = (.error "odd", 3) := by decide

def scaled (n : Nat) : ReaderT Nat (StateT Nat Option) Nat := do
  let k ← read
  guard (k > 0)
  modify (· + k)
  return n * k + (← get)

theorem reads : [2, 0].map (fun k => ((scaled 5 <|> pure 9).run k).run 1) = [some (13, 3), some (9, 1)] := by decide

def limit : ReaderM Nat Bool := do return (← read) > 2

theorem reader : Id.run (limit.run 3) = true := by decide

def first (l : List Nat) : OptionT Option Nat := do
  let x : Nat ← l.head?
  guard (x > 0)
  return x

theorem a_lift_is_no_some : [[], [0], [1]].map (fun l => (first l).run) = [none, some none, some (some 1)] := by decide

def index (p : Σ n, Fin n) : Nat := match p with | ⟨n, i⟩ => n - i

def packed (l : List α) : Σ n, Fin n → α := ⟨l.length, fun i => l[i]⟩

def width : (Σ k, Fin k → Nat) → Nat
  | ⟨0, _⟩ => 0
  | ⟨k + 1, f⟩ => k + f 0

theorem pairs : index ⟨5, 2⟩ = 3 ∧ index (Sigma.mk 3 4) = 2 ∧ index { fst := 2, snd := 1 } = 1 := by decide

theorem fields : (⟨3, 5⟩ : Σ n, Fin n).2.val = 2 ∧ (packed [true]).fst = 1 := by decide

theorem by_name : ([⟨3, 1⟩] : List ((n : Nat) × Fin n)).map Sigma.fst = [3] ∧ Sigma.snd (packed [true]) ⟨0, by decide⟩ = true := by decide

theorem one_family : width (packed [4, 5]) = 5 := by decide

structure Pile (α : Type) where
  items : List α

instance : EmptyCollection (Pile α) := ⟨⟨[]⟩⟩

instance : Insert α (Pile α) := ⟨fun a p => ⟨p.items ++ [a]⟩⟩

instance : Singleton α (Pile α) where
  singleton a := ⟨[a, a]⟩

instance : GetElem (Pile α) Nat α (fun p i => i + 1 < p.items.length) where
  getElem p i h := p.items[i + 1]

instance : GetElem (Pile Int) Bool Int (fun _ _ => True) where
  getElem p b _ := if b then p.items.sum else 0 - 1

def pile : Pile Int := {1, 2 - 4, 3}

theorem inserts : pile.items = [3, 3, -2, 1] ∧ (insert 1 ∅ : Pile Nat).items = [1] := by decide

theorem indexes : pile[1]'(by decide) = -2 ∧ pile[2]? = some 1 ∧ pile[3]? = none ∧ pile[3]! = 0 := by decide

theorem other_indices : pile[true] = 5 ∧ pile[false]! = -1 ∧ pile[(4 : Fin 3)]! = -2 := by decide
