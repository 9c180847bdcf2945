/-!
Our text as a term of Lean's. `confirm/terms.py` writes it.

The library's constants are in Lean's notation, and are elaborated with the project's notation and
instances switched off: otherwise an instance that we had overlooked would be found again here. All
that is the project's own is a marker, such as `«lemmascope call» "Tree.size" Nat α t`, which gives
every argument that we know of.
-/

namespace Reading

structure Binder where
  name : String
  /-- Of a variable, and empty if that is a type; or the claim of a hypothesis. -/
  type : String
  /-- The constant at the head of `type`. -/
  head : String
  isVariable : Bool
  isInstance : Bool
  deriving FromJson, Inhabited

structure Constructor where
  name : String
  binders : Array Binder
  deriving FromJson, Inhabited

structure Definition where
  /-- What markers call it. -/
  key : String
  name : String
  /-- The components of its file's path, without the suffix. -/
  path : List String
  /-- `function`, `derived`, `unnamed`, `assumed`, `unread`, `inductive` or `unread type`. -/
  kind : String
  isRecursive : Bool
  /-- Its body has the constants by which we read the loops and jumps of a `do` block. -/
  hasJumps : Bool
  binders : Array Binder
  type : String
  body : String
  /-- Of a derived operation, the text by which Lean finds it. -/
  use : String
  constructors : Array Constructor
  deriving FromJson

structure Answer where
  /-- `confirmed`, `differs` or `unchecked`. -/
  outcome : String
  reason : String := ""
  /-- Where the two differ, and how each has it. -/
  part : String := ""
  ours : String := ""
  leans : String := ""
  deriving ToJson

/-- For each of Lean's binders, which of our variables it is. -/
abbrev Alignment := Array (Option Nat)

/-- What lasts for one file. -/
structure Session where
  modules : Array Bool
  /-- The constants of the project's imported modules, and the instances that they declare. -/
  imported : Array Name
  /-- By key. -/
  counterparts : IO.Ref (Std.HashMap String (Option (Name × Alignment)))
  answers : IO.Ref (Std.HashMap String Answer)

structure Setting extends Session where
  definitions : Std.HashMap String Definition
  /-- The values of our variables. -/
  frame : IO.Ref (Array Expr)

def Setting.definition (s : Setting) (key : String) : MetaM Definition :=
  s.definitions[key]?.getDM (throwError "no definition {key} was sent")

def Session.agree (s : Session) (a b : Expr) : MetaM Bool :=
  return (← compare [] a b s.modules).isNone

def userName (name : Name) : Name :=
  (privateToUserName? name).getD name

/-- Whether we keep a value for a binder. Most of the library's classes are claims to us. -/
def isValue (s : Session) (ours : Array Binder) (x : Expr) : MetaM Bool := do
  if ← isProof x then return false
  let some name ← isClass? (← inferType x) | return true
  return isOwn s.modules (← getEnv) name || ours.any (·.head.toName == name)

/-- Pairs Lean's binders with our variables: by name where that is clear, and otherwise in order.
Any pairing is sound, as it is used for a definition and for its calls alike. -/
def align (s : Session) (binders : Array Binder) (xs : Array Expr) : MetaM Alignment := do
  let ours := binders.filter (·.isVariable)
  let names ← xs.mapM (·.fvarId!.getUserName)
  let values ← xs.mapM (isValue s ours)
  let mut found : Alignment := names.zipWith (bs := values) fun name isValue => do
    guard (isValue && names.count name == 1 && !name.hasMacroScopes)
    guard (ours.all (·.name != s!"{name}_1"))
    ours.findIdx? (·.name.toName == name)
  for i in [0:xs.size] do
    if values[i]! && found[i]!.isNone then
      found := found.set! i ((List.range ours.size).find? (!found.contains ·))
  return found

/-- The project's constant of that name. Of private ones, that in the definition's own file. -/
def constant? (s : Session) (d : Definition) : MetaM (Option ConstantInfo) := do
  let (env, name) := (← getEnv, d.name.toName)
  let module := d.path.foldl Name.str .anonymous
  let homes := (env.header.modules.map (·.module)).push env.mainModule |>.filter (·.isSuffixOf module)
  let names := homes.map (mkPrivateNameCore · name) ++ #[name, mkPrivateNameCore env.mainModule name]
  return names.findSome? fun each => if isOwn s.modules env each then env.find? each else none

/-- Lean's constant for a definition of ours. The reader also names things that Lean does not. -/
def counterpart? (s : Session) (d : Definition) : MetaM (Option (Name × Alignment)) := do
  if let some found := (← s.counterparts.get)[d.key]? then return found
  let found ← OptionT.run do
    guard (d.kind != "unnamed" && d.kind != "derived")
    let info ← OptionT.mk (constant? s d)
    guard (!info.isCtor && !(← getEnv).isProjectionFn info.name)
    OptionT.mk <| forallTelescopeReducing info.type fun xs result => do
      -- Of an instance of the library's classes we keep the operation, which may have its name.
      let env ← getEnv
      if (← isClass? result).any (!isOwn s.modules env ·) && d.kind == "function" then
        unless d.isRecursive do return none
      let found ← align s d.binders xs
      let mut used := found.popWhile (·.isNone)
      let ours := d.binders.filter (·.isVariable)
      let values ← xs.mapM (isValue s ours)
      while values[used.size]? == some false do
        used := used.push none
      let isWhole := used.countP (·.isSome) == ours.size &&
        (used.zip values).all fun (index, isValue) => index.isSome == isValue
      if isWhole then return some (info.name, used)
      if d.kind == "function" && !d.isRecursive then return none
      throwError "{d.name} has other parameters in Lean"
  s.counterparts.modify (·.insert d.key found)
  return found

/-- Opens a constructor that has its parameters. The fields of a parent are its own, unless we have
a field for the parent. -/
partial def withFields {α} (s : Session) (ours : Array Binder) (constructor : Expr)
    (use : Array Expr → Expr → TermElabM α) (fields : Array Expr := #[]) : TermElabM α := do
  let .forallE name type _ kind ← whnfCore (← inferType constructor) | use fields constructor
  let env ← getEnv
  let owner := (← getConstInfoCtor (headName constructor)).induct
  let isOpened (parent : Name) := isOwn s.modules env parent && ours.all (·.name.toName != name)
  if let some parent := (isSubobjectField? env owner name).filter isOpened then
    let type ← whnfD type
    let inner := mkAppN (.const (getStructureCtor env parent).name type.getAppFn.constLevels!) type.getAppArgs
    withFields s ours inner (fun fields value => withFields s ours (.app constructor value) use fields) fields
  else
    withLocalDecl name kind type fun x => withFields s ours (.app constructor x) use (fields.push x)

/-- The type's constructor of that name, applied to the type's parameters. -/
def constructorOf (type : Expr) (name : String) : MetaM Expr := do
  let type ← whnfD type
  let info ← getConstInfoInduct (headName type)
  let some found := info.ctors.find? (·.getString! == name.toName.getString!)
    | throwError "{info.name} has no constructor {name}"
  return mkAppRange (.const found type.getAppFn.constLevels!) 0 info.numParams type.getAppArgs

/-- The function at our values. Lean finds the instances, and the proofs do not matter. -/
def applied (function : Expr) (alignment : Alignment) (values : Array Expr) : MetaM Expr := do
  let mut (whole, type) := (function, ← inferType function)
  for index in alignment do
    let .forallE _ domain rest _ ← whnfD type | throwError "{whole} is no function"
    let domain ← instantiateMVars domain
    let value ← if let some index := index then pure values[index]! else
      if ← isProp domain <||> isSubsingleton domain then mkSorry domain false
      else if (← isClass? domain).isSome then synthInstance domain
      else throwError "{whole} takes an argument that we lack"
    -- Our types may hold other instances of `Decidable` than Lean's do.
    unless (← isDefEq domain (← inferType value)) || (domain.find? (·.isAppOf ``Decidable)).isSome do
      throwError "{whole} does not take {value}"
    (whole, type) := (whole.app value, rest.instantiate1 value)
  return whole.headBeta

/-- Ascribes our type to a value. We read `def Score := Nat` as `Nat`, so our text must find the
instances of `Nat` for it. -/
def retyped (value type : Expr) : MetaM Expr := do
  let actual ← instantiateMVars (← inferType value)
  if actual == type then return value
  unless ← isDefEq actual type do throwError "{value} is in {actual}, and not in {type}"
  let type ← instantiateMVars type
  if actual == type then return value else mkExpectedTypeHint value type

def elaborate (s : Setting) (frame : Array Expr) (text : String) (type : Option Expr := none) :
    TermElabM Expr := do
  let parsed ← ofExcept (Parser.runParserCategory (← getEnv) `term text "our text")
  let outer ← s.frame.swap frame
  try
    instantiateMVars (← Term.withSynthesize (Term.elabTermEnsuringType parsed type))
  finally
    s.frame.set outer

def call (s : Setting) (d : Definition) (values : Array Expr) (type : Option Expr) :
    TermElabM Expr := do
  if let some (name, alignment) ← counterpart? s.toSession d then
    return ← applied (← mkConstWithFreshMVarLevels name) alignment values
  match d.kind, type with
  | "derived", _ => elaborate s values d.use
  | "unread type", _ => mkFreshTypeMVar
  | _, some type =>
    if d.body.isEmpty then mkUnread type
    else if d.isRecursive then throwError "Lean has no {d.name}"
    else elaborate s values d.body type
  | _, none => throwError "Lean has no {d.name}"

def withAligned {α} (s : Session) (ours : Constructor) (type : Expr)
    (use : Array Expr → Expr → Alignment → TermElabM α) : TermElabM α := do
  withFields s ours.binders (← constructorOf type ours.name) fun fields whole => do
    use fields whole (← align s ours.binders fields)

def elabMarker (s : Setting) : Term.TermElab := fun stx expected => do
  let .str .anonymous marker := stx[0].getId | throwUnsupportedSyntax
  unless marker.startsWith "lemmascope " do throwUnsupportedSyntax
  let args := stx[1].getArgs
  let number (i : Nat) := args[i]!.isNatLit?.getD 0
  let definition := s.definition (args[0]!.isStrLit?.getD "")
  let term (i : Nat) := do instantiateMVars (← Term.withSynthesize (Term.elabTerm args[i]! none))
  let termsFrom (i : Nat) := (Array.range' i (args.size - i)).mapM term
  let constructor := do return (← definition).constructors[number 1]!
  match marker with
  | "lemmascope variable" => return (← s.frame.get)[number 0]!
  | "lemmascope type" => call s (← definition) (← termsFrom 1) none
  | "lemmascope call" =>
    let type ← term 1
    retyped (← call s (← definition) (← termsFrom 2) type) type
  | "lemmascope constructor" =>
    let (type, values) := (← term 2, ← termsFrom 3)
    let (function, alignment) ← withAligned s.toSession (← constructor) type fun fields whole alignment =>
      return (← mkLambdaFVars fields whole, alignment)
    unless alignment.countP (·.isSome) == values.size do throwError "{type} has other fields"
    applied function alignment values
  | "lemmascope field" =>
    let subject ← term 4
    let type ← whnfD (← inferType subject)
    let (index, name) ← withAligned s.toSession (← constructor) type fun fields _ alignment => do
      let some index := alignment.idxOf? (some (number 2)) | throwError "{type} has other fields"
      return (index, ← fields[index]!.fvarId!.getUserName)
    let isStructure := isStructure (← getEnv) (headName type)
    let field ← if isStructure then mkProjection subject name else pure (.proj (headName type) index subject)
    retyped field (← term 3)
  | "lemmascope given" =>
    -- We pass an operation where Lean passes an instance, which has to hold that operation.
    let (ours, leans) := (← term 0, ← term 1)
    unless ← s.agree ours leans do throwError "an instance has {leans} where we have {ours}"
    Term.elabTerm args[2]! expected
  | _ => throwUnsupportedSyntax

/-- Whether our text may rely on an instance of the project's: if it gives nothing a meaning, is a
class's parent, or is about a type of the project's, where we have no operation of the library's. -/
def isHarmless (s : Session) (name : Name) : MetaM Bool := do
  let (env, type) := (← getEnv, (← getConstInfo name).type)
  pure (env.isProjectionFn name) <||> isProp type <||> isSubsingleton type <||>
    forallTelescopeReducing type fun _ result => result.getAppArgs.anyM fun argument => do
      let head := headName (← whnfR argument)
      return isInductiveCore env head && isOwn s.modules env head

def instanceName? : ScopedEnvExtension.Entry InstanceEntry → Option Name
  | .global entry | .scoped _ entry => entry.globalName?

def isSyntaxRule (env : Environment) (name : Name) : Bool :=
  (macroAttribute.ext.getState env).declNames.contains name ||
    (Term.termElabAttribute.ext.getState env).declNames.contains name

def Session.new (env : Environment) (libraries : Array Name) : IO Session := do
  let modules := env.header.moduleNames.map (!libraries.contains ·.getRoot)
  let mut imported := #[]
  for isOwn in modules, data in env.header.moduleData, index in [0:modules.size] do
    if isOwn then
      imported := imported ++ data.constNames.filter (isSyntaxRule env) ++
        (instanceExtension.ext.getModuleEntries env index).filterMap instanceName?
  return { modules, imported, counterparts := ← IO.mkRef {}, answers := ← IO.mkRef {} }

/-- Changes the environment to that in which our text is to be read. -/
def Setting.enter (s : Setting) : TermElabM Unit := do
  let mut env ← getEnv
  let names := env.constants.map₂.foldl (fun names name _ => names.push name) s.imported ++
    (instanceExtension.ext.getState env).newEntries.filterMap instanceName?
  for name in names do
    if isInstanceCore env name then
      unless ← isHarmless s.toSession name do
        env := instanceExtension.modifyState env (·.eraseCore name)
    else if isSyntaxRule env name then
      env := macroAttribute.ext.modifyState env fun state => { state with erased := state.erased.insert name }
      env := Term.termElabAttribute.ext.modifyState env fun state =>
        { state with erased := state.erased.insert name }
  setEnv <| Term.termElabAttribute.ext.modifyState env (·.insert
    { key := ``Parser.Term.app, declName := `lemmascope, isBuiltin := true, value := elabMarker s })
  activateScoped `Classical
  activateScoped `Pointwise

end Reading
