import Lean
/-! Reads programs from standard input, each a JSON list of commands on one line, and answers each
with a line that has one mark for each command:

* `x`: Lean rejects it, and the program goes on as if it had not been there;
* `T`, `F`, `?`: it states a theorem named `claim…` that is true, false or undecided;
* `.`: any other command that Lean accepts.

Each program starts from `Init` alone. Truth is found from the theorem's elaborated type by the
kernel's reduction, with no instance search and no parsing, so no program can mislead the judge. -/
open Lean Elab Meta

def reduced (e : Expr) : MetaM Expr := do
  ofExceptKernelException (Kernel.whnf (← getEnv) (← getLCtx) e)

partial def number (e : Expr) : OptionT MetaM Nat := do
  match ← reduced e with
  | .lit (.natVal n) => return n
  | .const ``Nat.zero _ => return 0
  | .app (.const ``Nat.succ _) n => return (← number n) + 1
  | _ => failure

/-- Whether all hold. One that fails decides, even if others are undecided. -/
def every (items : List α) (holds : α → OptionT MetaM Bool) : OptionT MetaM Bool := .mk do
  let mut result := some true
  for item in items do
    match ← (holds item).run with
    | some false => return some false
    | none => result := none
    | _ => pure ()
  return result

def constructor (e : Expr) : OptionT MetaM (ConstructorVal × Array Expr) :=
  .mk do constructorApp? (← reduced e)

partial def equal (a b : Expr) : OptionT MetaM Bool := do
  if (← reduced (← inferType a)).isConstOf ``Nat then return (← number a) == (← number b)
  if ← isProof a then return true
  let (left, xs) ← constructor a
  let (right, ys) ← constructor b
  if left.name != right.name then return false
  every ((xs.zip ys).toList.drop left.numParams) fun (x, y) => equal x y

def maxPoints := 200

mutual
/-- Some values of a type, and whether they are all of them. A true proposition has one. -/
partial def points (type : Expr) : OptionT MetaM (List Expr × Bool) := do
  if ← isProp type then
    let proof ← mkSorry type false
    return (if ← truth type then [proof] else [], true)
  let type ← reduced type
  if type.isConstOf ``Nat then return ((List.range 8).map mkRawNatLit, false)
  if let .app (.const ``Fin _) size := type then
    let values ← (List.range (← number size)).mapM fun i => do
      let value := mkApp2 (mkConst ``Fin.mk) size (mkRawNatLit i)
      return value.app (← mkSorry (← inferType value).bindingDomain! false)
    return (values, true)
  if let .forallE name domain result _ := type then
    guard !result.hasLooseBVars
    return ((← points result).1.map (.lam name domain · .default), false)
  let .const name levels := type.getAppFn | failure
  let .inductInfo info ← getConstInfo name | failure
  guard (!info.isRec && info.numIndices == 0)
  gather info.ctors fun name => completions (mkAppN (.const name levels) type.getAppArgs)

/-- The values that a constructor gives when its remaining fields are filled. -/
partial def completions (value : Expr) : OptionT MetaM (List Expr × Bool) := do
  let .forallE _ field _ _ ← inferType value | return ([value], true)
  let (choices, isAll) ← points field
  let (values, areAll) ← gather choices fun choice => completions (value.app choice)
  return (values, isAll && areAll)

partial def gather {α : Type} (items : List α) (each : α → OptionT MetaM (List Expr × Bool)) :
    OptionT MetaM (List Expr × Bool) := do
  let parts ← items.mapM each
  let values := parts.flatMap (·.1)
  return (values.take maxPoints, parts.all (·.2) && values.length ≤ maxPoints)

/-- Part of a type can only refute. The rest is covered if the body holds of an unknown value. -/
partial def always (type : Expr) (holds : Expr → OptionT MetaM Bool) : OptionT MetaM Bool := do
  let (values, isAll) ← points type <|> pure ([], false)
  if isAll then return ← every values holds
  let unknown : OptionT MetaM Bool := .mk (withLocalDeclD `x type fun x => (holds x).run)
  if ← unknown <|> pure false then return true
  guard !(← every values holds)
  return false

partial def truth (claim : Expr) : OptionT MetaM Bool := do
  let claim ← reduced claim
  if let .forallE _ type body _ := claim then
    return ← always type fun x => truth (body.instantiate1 x)
  match_expr claim with
  | True => return true
  | False => return false
  | And p q => every [p, q] truth
  | Or p q => not <$> every [p, q] (not <$> truth ·)
  | Iff p q => return (← truth p) == (← truth q)
  | Exists type p => not <$> always type fun x => not <$> truth (p.app x)
  | Eq _ a b => equal a b
  | Nat.le a b => return (← number a) ≤ (← number b)
  | Int.NonNeg z => return (← constructor z).1.name == ``Int.ofNat
  | _ =>
    let .const name levels := claim.getAppFn | failure
    guard (isStructure (← getEnv) name)
    let make := mkConst (getStructureCtor (← getEnv) name).name levels
    let (proofs, isAll) ← completions (mkAppN make claim.getAppArgs)
    guard (isAll || !proofs.isEmpty)
    return !proofs.isEmpty
end

def mark (before after : Environment) : IO Char := do
  let isNew (name : Name) := name.isStr && name.getString!.startsWith "claim" && !before.contains name
  let some (_, claim) := after.constants.map₂.toList.find? (isNew ·.1) | return '.'
  let context := { fileName := "", fileMap := default, initHeartbeats := ← IO.getNumHeartbeats }
  match ← ((truth claim.type).run.run'.toIO context { env := after }).toBaseIO with
  | .ok (some true, _) => return 'T'
  | .ok (some false, _) => return 'F'
  | _ => return '?'

def judge (start : Environment) (commands : Array String) (explain : Bool) : IO String := do
  let mut state := Command.mkState start {} (Elab.async.set {} false)
  let mut marks := ""
  for text in commands do
    let next ← IO.processCommands (Parser.mkInputContext text "") {} state
    let errors := next.commandState.messages.toList.filter (·.severity == .error)
    if let error :: _ := errors then
      if explain then IO.eprintln s!"{text}\n  ✗ {(← error.data.toString).take 300}"
      marks := marks.push 'x'
    else
      marks := marks.push (← mark state.env next.commandState.env)
      state := { next.commandState with messages := {} }
  return marks

unsafe def main (arguments : List String) : IO Unit := do
  initSearchPath (← findSysroot (← IO.appPath).toString)
  enableInitializersExecution
  let start ← importModules #[{ module := `Init }] {} (loadExts := true)
  repeat
    let line ← (← IO.getStdin).getLine
    if line.isEmpty then break
    let commands ← IO.ofExcept (Json.parse line >>= fromJson?)
    IO.println (← judge (start.setMainModule `Program) commands (arguments == ["explain"]))
    (← IO.getStdout).flush
