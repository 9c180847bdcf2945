/-!
Whether a theorem, and each definition of the project's that it reaches, is what we read.

Each of our definitions is given Lean's constant as its meaning. If they all meet their equations
under that meaning, and the statement is then Lean's, whatever we derive from them holds in Lean.
-/

namespace Reading

structure Question where
  binders : Array Binder
  conclusion : String
  definitions : Array Definition
  /-- The constants that we took to be the library's. -/
  library : Array String
  deriving FromJson

/-- It ends at the first part that is not confirmed. -/
abbrev CheckM := ExceptT Answer TermElabM

def shown (e : Expr) : MetaM String := do
  let e ← Core.transform e (post := fun e => return .done (if e.isAppOfArity ``id 2 then e.appArg! else e))
  return (← ppExpr e).pretty 1000

def fail {α} (part ours leans : String) (isCertain : Bool) : CheckM α :=
  throwThe Answer <| if isCertain then { outcome := "differs", part, ours, leans } else
    { outcome := "unchecked", reason := s!"in the {part}, Lean could not tell whether {ours} is {leans}" }

/-- Reports both forms whole if they are short, and otherwise only the parts that differ. -/
def failAt {α} (part : String) (a b : Expr) (found : Mismatch) : CheckM α := do
  let (ours, leans) := (← shown a, ← shown b)
  if found.isCertain && ours != leans && ours.length + leans.length < 300 then
    fail part ours leans true
  else
    fail part (← found.ours.toString) (← found.leans.toString) found.isCertain

/-- Fails if our term still has a hole, which unification could make agree with anything. -/
def finished (e : Expr) : MetaM Expr := do
  let e ← instantiateMVars e
  if e.hasExprMVar || e.hasSyntheticSorry then throwError "{e} is incomplete"
  return e

def expect (s : Setting) (part : String) (a b : Expr) (isDoubtful := false) : CheckM Unit := do
  let a ← finished a
  if let some found := doubted (← compare [] a b s.modules) isDoubtful then failAt part a b found

/-- The frame, with the Lean binder for each of our variables, once their types agree. -/
def checkVariables (s : Setting) (part : String) (binders : Array Binder) (xs : Array Expr)
    (alignment : Alignment) (frame : Array Expr) : CheckM (Array Expr) := do
  let mut frame := frame
  for binder in binders.filter (·.isVariable), i in [0:binders.size] do
    let some index := alignment.idxOf? (some i)
      | fail part s!"a variable {binder.name}" "no such variable" false
    let (x, part) := (xs[index]!, s!"type of {binder.name} in the {part}")
    let actual ← inferType x
    if binder.type.isEmpty then
      let sort ← whnfD actual
      unless sort.isSort && !sort.isProp do fail part "Type" (← shown actual) false
      frame := frame.push x
    else
      let type ← elaborate s frame binder.type
      if type.hasExprMVar then discard (isDefEq type actual)  -- a type that was not read
      expect s part type actual (binder.isInstance || (← isClass? actual).isSome)
      frame := frame.push (← try retyped x type catch _ => pure x)
  return frame

/-- Each of our hypotheses is one of Lean's or an instance that follows from them, and each of
Lean's is one of ours or an instance that exists anyway. -/
def checkHypotheses (s : Setting) (owner : String) (binders : Array Binder) (others : Array Expr)
    (frame : Array Expr) : CheckM (Array Expr) := do
  let mut (others, claims) := (others, #[])
  let isInstance (x : Expr) : MetaM Bool := return (← isClass? (← inferType x)).isSome
  for binder in binders.filter (!·.isVariable) do
    let claim ← finished (← elaborate s frame binder.type)
    claims := claims.push claim
    let isClass := (← isClass? claim).isSome
    let (alike, unlike) ← others.toList.partitionM fun x => return (← isInstance x) == isClass
    if let some x ← (alike ++ unlike).findM? fun x => do s.agree claim (← inferType x) then
      others := others.erase x
    else unless ← pure claim.isTrue <||> (pure isClass <&&> return (← synthInstance? claim).isSome) do
      let part := s!"hypothesis {binder.name}".trimAscii.toString ++ owner
      let x :: _ := alike | fail part (← shown claim) "no such hypothesis" !isClass
      expect s part claim (← inferType x) isClass
  let instances := (← getLocalInstances).filter (!others.contains ·.fvar)
  for x in others do
    let type ← inferType x
    let isClass ← isInstance x
    -- A lawful `==` is the one that any type has, so we need no variable for it.
    let isForced := type.isAppOfArity ``LawfulBEq 2 && others.contains type.appArg! ||
      (type.isAppOf ``BEq && (← isLawful x))
    let isGiven ← pure isForced <||> pure isClass <&&>
      withLCtx (← getLCtx) instances do return (← synthInstance? type).isSome
    unless isGiven do
      fail s!"binders{owner}" "no such binder" s!"{(← x.fvarId!.getUserName).eraseMacroScopes} : {← shown type}"
        (!isClass && (← isProp type))
  return claims ++ others

/-- Hides local instances such as `[Add ℕ]`, which would change what our text means. -/
def withoutRivals {α} (action : CheckM α) : CheckM α := do
  let context ← getLCtx
  let instances ← (← getLocalInstances).filterM fun each => do
    let type ← inferType each.fvar
    pure type.hasFVar <||> withLCtx context #[] do return (← synthInstance? type).isNone
  withLCtx context instances action

def checkBinders (s : Setting) (part owner : String) (binders : Array Binder) (xs : Array Expr)
    (frame : Array Expr) : CheckM (Array Expr) := do
  let alignment ← align s.toSession binders xs
  let frame ← checkVariables s part binders xs alignment frame
  let others := (xs.zip alignment).filterMap fun (x, index) => if index.isNone then x else none
  discard (checkHypotheses s owner binders others frame)
  return frame

/-- Opens the leading binders, and unfolds the rest for as long as some of ours are wanting. -/
partial def withBinders {α} (type : Expr) (wanting : Nat) (use : Array Expr → Expr → CheckM α)
    (xs : Array Expr := #[]) : CheckM α := do
  let opened ← if wanting == 0 then pure type.consumeMData else briefly type (do whnfD (← tidy type))
  let .forallE name domain body kind := opened | use xs type
  let wanting := if (← isClass? domain).isSome then wanting else wanting - 1
  withLocalDecl name kind domain fun x => withBinders (body.instantiate1 x) wanting use (xs.push x)

def checkStatement (s : Setting) (question : Question) (type : Expr) : CheckM Unit := do
  let env ← getEnv
  let wanting := question.binders.countP fun each => !each.isInstance && !isClass env each.head.toName
  withBinders type wanting fun xs conclusion => withoutRivals do
    let frame ← checkBinders s "statement" "" question.binders xs #[]
    expect s "conclusion" (← elaborate s frame question.conclusion) conclusion

/-- That a rule applies at these indices, in the form that `elaborate/predicates.py` gives it. -/
def ruleAt (fields values indices : Array Expr) : MetaM Expr := do
  let mut (old, new, equations) := (#[], #[], #[])
  for index in indices, value in values do
    if fields.contains value && !old.contains value then
      (old, new) := (old.push value, new.push index)
    else equations := equations.push (← mkEq index value)
  let (proofs, data) ← fields.toList.partitionM isProof
  let mut facts := equations
  for proof in proofs do
    let claim := (← inferType proof).replaceFVars old new
    (old, new, facts) := (old.push proof, new.push (← mkSorry claim false), facts.push claim)
  let rec go (bound : List Expr) : List Expr → MetaM Expr
    | [] => close bound (mkConst ``True)
    | fact :: rest => do
      let (here, later) := bound.partition (fact.containsFVar ·.fvarId!)
      close here (← if rest.isEmpty && later.isEmpty then pure fact else mkAnd fact <$> go later rest)
    , close (bound : List Expr) (body : Expr) : MetaM Expr :=
    bound.foldrM (init := body) fun x body => do mkAppM ``Exists #[← mkLambdaFVars #[x] body]
  return (← go (data.filter (!old.contains ·)) (facts.toList.map (·.replaceFVars old new))).replaceFVars old new

/-- What Lean defines the constant as. For a recursive one, this is the text before its recursion
is compiled, which Lean proves to be its equation. -/
def valueOf (s : Setting) (info : ConstantInfo) (xs : Array Expr) : TermElabM Expr := do
  let env ← getEnv
  if let .inductInfo type := info then
    let rules ← type.ctors.mapM fun name =>
      let constructor := mkAppRange (.const name (info.levelParams.map .param)) 0 type.numParams xs
      withFields s.toSession #[] constructor fun fields whole => do
        let values := (← whnfCore (← inferType whole)).getAppArgs
        ruleAt fields (values.extract type.numParams) (xs.extract type.numParams)
    return rules.dropLast.foldr mkOr (rules.getLastD (mkConst ``False))
  let some value := (Structural.eqnInfoExt.find? env info.name).map (·.value) <|>
      (WF.eqnInfoExt.find? env info.name).map (·.value) <|> info.value?
    | throwError "Lean hides its value"
  if value.hasSyntheticSorry && !(← getOptions).getBool `debug.byAsSorry then
    throwError "it does not compile"
  return value.beta xs

def checkConstructors (s : Setting) (d : Definition) (info : ConstantInfo) (xs frame : Array Expr) :
    CheckM Unit := do
  let .inductInfo type := info | throwError "it is not an inductive type"
  let listed (names : List String) := " | ".intercalate names
  let ours := d.constructors.toList.map (·.name.toName.getString!)
  let leans := type.ctors.map (·.getString!)
  unless ours == leans do fail s!"constructors of {d.name}" (listed ours) (listed leans) true
  let whole := mkAppN (.const info.name (info.levelParams.map .param)) xs
  for constructor in d.constructors do
    let part := s!"constructor {d.name}.{constructor.name}"
    ExceptT.mk <| withFields s.toSession constructor.binders (← constructorOf whole constructor.name) fun fields value => do
      -- To us an index is a parameter, and each constructor has an equation for it.
      let indices := (← whnfCore (← inferType value)).getAppArgs.extract type.numParams
      let equations ← ((xs.extract type.numParams).zip indices).mapM fun (x, index) =>
        return (`index, ← mkEq x index)
      withLocalDeclsDND equations fun proofs => ExceptT.run do
        discard (checkBinders s part s!" of the {part}" constructor.binders (fields ++ proofs) frame)

/-- A derived operation has no name that we know, so it is compared where our variables are. -/
partial def checkDerived (s : Setting) (d : Definition) (frame : Array Expr := #[]) : CheckM Unit := do
  let some binder := (d.binders.filter (·.isVariable))[frame.size]?
    | expect s s!"instance {d.name}" (← elaborate s frame d.body) (← finished (← elaborate s frame d.use)) true
  let type ← if binder.type.isEmpty then pure (.sort 1) else elaborate s frame binder.type
  withLocalDeclD binder.name.toName type fun x => checkDerived s d (frame.push x)

def checkDefinition (s : Setting) (d : Definition) : CheckM Unit := do
  if d.kind == "derived" then return ← checkDerived s d
  -- One that Lean has no name for is put in the place of each call, and compared there.
  let some (name, alignment) ← counterpart? s.toSession d | return
  let info ← getConstInfo name
  let part := s!"definition of {d.name}"
  forallBoundedTelescope info.type alignment.size fun xs result => withoutRivals do
    let frame ← checkVariables s part d.binders xs alignment #[]
    if d.kind == "inductive" then return ← checkConstructors s d info xs frame
    if d.kind == "unread type" then return
    -- We read a class of algebraic laws as a claim.
    expect s s!"type of {d.name}" (← elaborate s frame d.type) result (isClass (← getEnv) name)
    if d.kind == "unread" then return
    if d.hasJumps then
      throwError "its `do` block has a loop, or a branch that assigns or leaves, and Lean encodes those in another way"
    let value ← valueOf s info xs
    if d.kind == "assumed" && value.hasSorry then
      throwThe Answer { outcome := "assumed", reason := d.name }
    expect s part (← elaborate s frame d.body) value

def outcomeOf (part : String) (check : CheckM Unit) : TermElabM Answer :=
  tryCatchRuntimeEx (withCurrHeartbeats do
      let .error answer ← check.run | return { outcome := "confirmed" }
      return answer)
    fun error => do
      let why ← if error.isRuntime then pure "it reached Lean's limit on work" else error.toMessageData.toString
      return { outcome := "unchecked", reason := s!"Lean could not compare {part}: {why}" }

def check (session : Session) (theorem_ : ConstantInfo) (json : Json) : TermElabM Answer := do
  let question : Question ← ofExcept (fromJson? json)
  let env ← getEnv
  let definitions := .ofArray (question.definitions.map fun d => (d.key, d))
  let s : Setting := { session with definitions, frame := ← IO.mkRef #[] }
  s.enter
  let options (o : Options) := o.setBool `bootstrap.genMatcherCode false
    |>.setBool `match.ignoreUnusedAlts true
  withOptions options <| Term.withDeclName `_reading <| Term.withoutErrToSorry do
    let run (part : String) (check : CheckM Unit) := do
      let state ← Term.saveState
      try outcomeOf part check finally state.restore
    let mut answers := #[← run "the statement" (checkStatement s question theorem_.type)]
    for d in question.definitions do
      let answer ← (← s.answers.get)[d.key]?.getDM (run d.name (checkDefinition s d))
      s.answers.modify (·.insert d.key answer)
      answers := answers.push answer
    let having (outcome : String) := answers.filter (·.outcome == outcome)
    if let some answer := (having "differs" ++ having "unchecked")[0]? then return answer
    -- Our text would have found the project's constant, where we mean the library's.
    if let some name := question.library.find? fun name =>
        [name.toName, mkPrivateName env name.toName].any fun each =>
          env.contains each && isOwn s.modules env each then
      return { outcome := "unchecked", reason := s!"the project has a {name} of its own" }
    let assumed := (having "assumed").toList.map (·.reason)
    if assumed.isEmpty then return { outcome := "confirmed" }
    let reason := s!"all is as we read it, but for the assumed {", ".intercalate assumed}: Lean has only `sorry` there"
    return { outcome := "unchecked", reason }

end Reading
