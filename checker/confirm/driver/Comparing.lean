/-!
Whether two terms mean the same. The first is ours, and the second is Lean's.

This is definitional equality, widened by the few laws on which our reading relies: a proof, a
`Decidable` or a `Fintype` is as good as any other, and a function is known by its cases.
-/

namespace Reading

/-- The context says, for each imported module, whether it is the project's. -/
abbrev CompareM := ReaderT (Array Bool) MetaM

def isOwn (modules : Array Bool) (env : Environment) (name : Name) : Bool :=
  (env.getModuleIdxFor? name).all (modules[·.toNat]!)

structure Mismatch where
  ours : MessageData
  leans : MessageData
  /-- The two differ in something that the reader takes over as it stands. Otherwise they may be
  equal by a law that is not known here. -/
  isCertain : Bool

def mismatch (a b : Expr) (isCertain : Bool) : MetaM (Option Mismatch) :=
  return some ⟨← addMessageContext a, ← addMessageContext b, isCertain⟩

def doubted (found : Option Mismatch) (isDoubtful := true) : Option Mismatch :=
  if isDoubtful then found.map ({ · with isCertain := false }) else found

/-- Stands for a part that was not read, and so agrees with anything. -/
def mkUnread (type : Expr) : MetaM Expr :=
  return .app (← mkSorry (.forallE `_ (mkConst ``Unit) type .default) false) (mkConst ``Unit.unit)

def isUnread (e : Expr) : Bool :=
  e.isAppOf ``sorryAx && e.getAppNumArgs > 2 && (e.getArg! 2).isConstOf ``Unit.unit

/-- Runs an action on few heartbeats, and gives `otherwise` if they run out, as on `2 ^ 2007`. -/
def briefly {α} (otherwise : α) (action : MetaM α) : MetaM α :=
  withTheReader Core.Context ({ · with maxHeartbeats := 2000 * 1000 }) <| withCurrHeartbeats <|
    tryCatchRuntimeEx action fun _ => pure otherwise

def headName (e : Expr) : Name :=
  e.getAppFn.constName?.getD .anonymous

def isConstructor (env : Environment) (name : Name) : Bool :=
  env.find? name matches some (.ctorInfo _)

/-- A class with at most one instance at each argument. -/
def isSubsingleton (type : Expr) : MetaM Bool :=
  return (← isClass? type).any ([``Decidable, `Fintype].contains ·)

def isLawful (dictionary : Expr) : MetaM Bool := briefly false do
  let .app (.const ``BEq levels) type ← whnfR (← inferType dictionary) | return false
  return (← synthInstance? (mkApp2 (.const ``LawfulBEq levels) type dictionary)).isSome

def isIrrelevant (a b : Expr) : MetaM Bool := do
  isProof b <||> isSubsingleton (← inferType b) <||> (isLawful b <&&> isLawful a)

/-- Erases, at the head of a term, what our reading does not keep: `let`s, casts along an equation,
and the proof that `if h : p` or `∃ h : p` binds. `⨆ h : p, x` becomes `if p then x else sSup ∅`. -/
partial def tidy (e : Expr) : MetaM Expr := do
  let args := e.getAppArgs
  let resume (head : Expr) (used : Nat) := tidy (head.beta (args.extract used))
  let unproved (claim body : Expr) := return body.beta #[← mkSorry claim false]
  match e.getAppFn with
  | .mdata _ inner => resume inner 0
  | .letE _ _ value body _ => resume (body.instantiate1 value) 0
  | head@(.lam ..) => if args.isEmpty then return e else resume head 0
  | .proj type index subject =>
    let some field := (getStructureInfo? (← getEnv) type).bind (·.fieldNames[index]?) | return e
    return mkAppN (← mkProjection subject field) args
  | .const name levels =>
    let is (other : Name) (arity : Nat) := name == other && args.size ≥ arity
    if is ``id 2 then resume args[1]! 2
    else if is ``optParam 2 || is ``autoParam 2 then resume args[0]! 2
    else if is ``Eq.rec 6 || is ``Eq.ndrec 6 then resume args[3]! 6
    else if is ``GE.ge 4 || is ``GT.gt 4 || is ``Ne 3 || is ``letFun 4 then
      tidy ((← delta? e).getD e)
    else if is ``dite 5 then
      let branches := #[← unproved args[1]! args[3]!, ← unproved (mkNot args[1]!) args[4]!]
      return mkAppN (.const ``ite levels) (args.extract 0 3 ++ branches ++ args.extract 5)
    else if ← pure (is ``Exists 2) <&&> isProp args[0]! then
      return mkAnd args[0]! (← unproved args[0]! args[1]!)
    else if ← pure ([(`iSup, 4), (`iInf, 4), (`Set.iUnion, 3), (`Set.iInter, 3)].contains (name, args.size))
        <&&> isProp args[1]! then
      let type ← inferType e
      let empty (type : Expr) := mkAppOptM ``EmptyCollection.emptyCollection #[type, none]
      let otherwise ← match name with
        | `Set.iUnion => empty type
        | `Set.iInter => mkAppOptM `Set.univ #[args[0]!]
        | _ => mkAppM (if name == `iSup then `SupSet.sSup else `InfSet.sInf) #[← empty (← mkAppM `Set #[type])]
      let decision := mkApp (mkConst ``Classical.propDecidable) args[1]!
      mkAppOptM ``ite #[type, args[1]!, decision, ← unproved args[1]! args.back!, otherwise]
    else return e
  | _ => return e

def isBranching (env : Environment) (name : Name) : Bool :=
  name == ``ite || name == ``cond || isMatcherCore env name || isAuxRecursor env name ||
    isSparseCasesOn env name

/-- One step of unfolding, which leaves an `if` or a `match` whole. -/
def unfolded? (e : Expr) : MetaM (Option Expr) := briefly none do
  let (name, args) := (headName e, e.getAppArgs)
  if ← pure (name == ``BEq.beq && args.size == 4) <&&> isLawful args[1]! then
    let claim ← mkEq args[2]! args[3]!
    return mkApp2 (mkConst ``decide) claim (.app (mkConst ``Classical.propDecidable) claim)
  if name == ``decide && args.size == 2 then
    if let some claim := (← tidy args[0]!).not? then
      let decision := .app (mkConst ``Classical.propDecidable) claim
      return mkApp (mkConst ``not) (mkApp2 (mkConst ``decide) claim decision)
  if name == ``Ord.compare && args.size == 4 && args[1]!.isAppOfArity `LinearOrder.toOrd 2 then
    -- A linear order's `compare` is this, by one of its laws.
    let law ← mkAppOptM `LinearOrder.compare_eq_compareOfLessAndEq
      #[none, args[1]!.appArg!, args[2]!, args[3]!]
    return (← inferType law).appArg!
  let reduced ← whnfCore e
  if reduced != e then return ← tidy reduced
  if isBranching (← getEnv) name then return none
  let some body ← unfoldDefinition? e | return none
  unless (← getEnv).isProjectionFn name do return ← tidy body
  let field ← whnfCore body
  if field == body then return none else tidy field

def unfoldings (e : Expr) : MetaM (Array Expr) := do
  let mut found := #[e]
  for _ in [0:12] do
    let some next ← unfolded? found.back! | break
    found := found.push next
  return found

/-- The value on which a term branches first, and a function that reduces the term with a constructor
in that value's place. It reduces the innermost branching first, as the outer ones wait for it. -/
partial def branching? (e : Expr) : MetaM (Option (Expr × (Expr → MetaM Expr))) := do
  let env ← getEnv
  if let some (.recInfo recursor) := env.find? (headName e) then
    let (args, index) := (e.getAppArgs, recursor.getMajorIdx)
    let some subject := args[index]? | return none
    let subject ← tidy subject
    let around (value : Expr) : MetaM Expr :=
      let whole := mkAppN e.getAppFn (args.set! index value)
      briefly whole (whnfCore whole)
    let some (inner, within) ← branching? subject | return some (subject, around)
    return some (inner, within >=> around)
  unless isBranching env (headName e) do return none
  let some body ← delta? e | return none
  branching? (← tidy body)

/-- A numeral as a fraction, at a type where `2.50`, `2.5` and `25e-1` are one number. -/
def fraction? (e : Expr) : Option (Nat × Nat) := do
  let args := e.getAppArgs
  guard ([``Rat, `Real, `NNRat, `NNReal, `Complex].contains (headName (← args[0]?)))
  let natural? (e : Expr) := e.rawNatLit? <|> e.nat?
  if e.isAppOfArity ``OfNat.ofNat 3 then return (← natural? args[1]!, 1)
  guard (e.isAppOfArity ``OfScientific.ofScientific 5)
  let (digits, scale) := (← natural? args[2]!, 10 ^ (← natural? args[4]!))
  return if args[3]!.isConstOf ``true then (digits, scale) else (digits * scale, 1)

/-- Whether a term is an operation at an instance that the project gives. -/
def usesOwnInstance (e : Expr) : CompareM Bool := do
  let (env, modules) := (← getEnv, ← read)
  let some info := env.getProjectionFnInfo? (headName e) | return false
  let some self := e.getAppArgs[info.numParams]? | return false
  return info.fromClass && self.getUsedConstants.any fun name =>
    isOwn modules env name && !isInductiveCore env name

/-- Whether the reader would have put the term's value in its place. -/
def isSeenThrough (e : Expr) : CompareM Bool := do
  let (env, name) := (← getEnv, headName e)
  if let some info := env.getProjectionFnInfo? name then
    return !info.fromClass || (← usesOwnInstance e)
  if isMatcherCore env name then return true
  return e.getAppFn.isConst && isOwn (← read) env name &&
    (← getReducibilityStatus name) != .semireducible

/-- Whether the reader keeps this head as it is, so that a difference here is a misreading. -/
def isPlain (e : Expr) : CompareM Bool := do
  let (env, name) := (← getEnv, headName e)
  unless e.getAppFn.isConst do return !e.isLambda
  if isMatcherCore env name || (← usesOwnInstance e) then return false
  return isOwn (← read) env name || isInductiveCore env name || isConstructor env name ||
    [``Not, ``LE.le, ``LT.lt, ``Dvd.dvd, ``OfNat.ofNat, ``OfScientific.ofScientific, ``Neg.neg,
      ``HAdd.hAdd, ``HSub.hSub, ``HMul.hMul, ``HDiv.hDiv, ``HMod.hMod, ``HPow.hPow, ``Nat.cast,
      ``Int.cast, ``Inv.inv, ``HAppend.hAppend, ``Max.max, ``Min.min, ``and, ``or, ``not].contains name

/-- Whether it is a function, or the type of one, that we read as taking a subtype. -/
def takesProof (e : Expr) : MetaM Bool := do
  if ← isProp e then return false
  forallTelescope (← if e.isLambda then inferType e else pure e) fun xs _ => xs.anyM isProof

/-- Whether two constants have the same arguments, as in `List.take n xs` and `List.drop n xs`. -/
def differsInNameOnly (a b : Expr) : Bool :=
  a.isApp && a.getAppFn.isConst && b.getAppFn.isConst && a.getAppArgs == b.getAppArgs

/-- The case splits made so far: each a term, and the constructor that it is assumed to be. -/
abbrev Cases := List (Expr × Expr)

mutual

/-- None if the two mean the same. -/
partial def compare (cases : Cases) (a b : Expr) : CompareM (Option Mismatch) := do
  if a == b then return none
  checkSystem "the comparison"
  let (a, b) := (← tidy a, ← tidy b)
  if a == b || isUnread a then return none
  withIncRecDepth do
    let alike ← compareParts cases a b
    if let some none := alike then return none
    if ← briefly false (isDefEq a b) then return none
    if let some found := alike then
      unless (← getEnv).isProjectionFn (headName b) && (← unfolded? b).isSome &&
          (← getEnv).getProjectionFnInfo? (headName b) matches some { fromClass := false, .. } do
        return found
    compareUnlike cases a b

/-- Compares part by part. The outer `none` means that the two do not have the same shape. -/
partial def compareParts (cases : Cases) (a b : Expr) : CompareM (Option (Option Mismatch)) := do
  match a, b with
  | .forallE _ domain body _, .forallE name other rest kind
  | .lam _ domain body _, .lam name other rest kind =>
    if let some found ← compare cases domain other then return some (doubted found (← takesProof b))
    withLocalDecl name kind other fun x =>
      some <$> compare cases (body.instantiate1 x) (rest.instantiate1 x)
  | .lam name domain _ kind, _ | _, .lam name domain _ kind =>
    unless (← whnfD (← inferType a)).isForall && (← whnfD (← inferType b)).isForall do return none
    withLocalDecl name kind domain fun x => some <$> compare cases (.app a x) (.app b x)
  | _, _ =>
    let (env, ours, leans) := (← getEnv, a.getAppArgs, b.getAppArgs)
    if let (some (p, q), some (r, s)) := (fraction? a, fraction? b) then
      if ours[0]! == leans[0]! && p * s == r * q && !(← usesOwnInstance b) then return some none
    unless ours.size == leans.size && a.isApp do return none
    let mut start := 0
    if let some info := getMatcherInfoCore? env (headName b) then
      -- Our `match` has a matcher of its own, and may state its type in another way.
      unless isMatcherCore env (headName a) do return none
      let bare (e : Expr) := mkAppRange e.getAppFn 0 info.numParams e.getAppArgs
      unless ← briefly false (isDefEq (bare a) (bare b)) do return none
      if ours.size < info.arity then return none
      return some (← compareMatches cases info a b)
    else if let some { fromClass := true, numParams, .. } := env.getProjectionFnInfo? (headName b) then
      -- At another instance it is another operation.
      start := min (numParams + 1) ours.size
      unless headName a == headName b do return none
      if (← compareAll cases (ours.extract 0 start) (leans.extract 0 start)).isSome then return none
    else unless a.getAppFn == b.getAppFn || (a.getAppFn.isConst && headName a == headName b) do
      return none
    some <$> compareAll cases (ours.extract start) (leans.extract start)

/-- Compares two matches by alternatives. Within one, a subject equals its pattern, so either may
stand for the other. -/
partial def compareMatches (cases : Cases) (info : Match.MatcherInfo) (a b : Expr) :
    CompareM (Option Mismatch) := do
  let (first, alternatives) := (info.getFirstDiscrPos, info.getFirstAltPos)
  let subjects (e : Expr) := e.getAppArgs.extract first alternatives
  let rest (e : Expr) := e.getAppArgs.extract info.arity
  if let some found ← compareAll cases (subjects a ++ rest a) (subjects b ++ rest b) then return found
  let matcher := mkAppRange b.getAppFn 0 info.numParams b.getAppArgs
  withLocalDeclD `motive (← whnf (← inferType matcher)).bindingDomain! fun motive => do
    let types ← inferArgumentTypesN info.numAlts (mkAppN (matcher.app motive) (subjects b))
    for type in types, i in [alternatives:info.arity] do
      let found ← forallTelescope type fun fields result => do
        let put (e : Expr) := (e.getArg! i).replace (fun part =>
          ((subjects e).idxOf? part).map result.getArg!) |>.beta fields
        let some found ← compare cases ((a.getArg! i).beta fields) ((b.getArg! i).beta fields)
          | return none
        let isSettled := put a == (a.getArg! i).beta fields && put b == (b.getArg! i).beta fields
        if isSettled then return some found else compare cases (put a) (put b)
      if found.isSome then return found
    return none

partial def compareAll (cases : Cases) (ours leans : Array Expr) : CompareM (Option Mismatch) := do
  for a in ours, b in leans do
    unless ← pure (a == b) <||> isIrrelevant a b do
      if let some found ← compare cases a b then return found
  return none

partial def compareUnlike (cases : Cases) (a b : Expr) : CompareM (Option Mismatch) := do
  let env ← getEnv
  if ← isSeenThrough b then
    if let some next ← unfolded? b then
      -- We may define the operation of an algebraic class by a law of the class.
      let isInherited := (env.getProjectionFnInfo? (headName b)).any fun info =>
        info.fromClass && env.isProjectionFn (headName (b.getArg! info.numParams))
      return doubted (← compare cases a next) isInherited
  if ← isSeenThrough a then
    if let some next ← unfolded? a then return ← compare cases next b
  let (ours, leans) := (← unfoldings a, ← unfoldings b)
  let isCertain := cases.isEmpty && (a.find? isUnread).isNone &&
    (differsInNameOnly a b || ((← isPlain a) && (← isPlain b)))
  if ← meet cases ours leans then return none
  let byCases ← compareByCases cases a b ours.back! leans.back!
  if let some none := byCases then return none
  if isMatcherCore env (headName a) || isMatcherCore env (headName b) then
    if let some found := byCases then return found
  if let some found ← compareFields cases a b ours.back! leans.back! then
    return doubted found !(isConstructor env (headName a) && isOwn (← read) env (headName a))
  mismatch a b isCertain

/-- Whether the first unfoldings that have one shape agree. -/
partial def meet (cases : Cases) (ours leans : Array Expr) : CompareM Bool := do
  for steps in [1 : ours.size + leans.size - 1] do
    for i in [0 : steps + 1] do
      if let (some a, some b) := (ours[i]?, leans[steps - i]?) then
        if a == b then return true
        if let some found ← compareParts cases a b then return found.isNone
  return false

/-- A value of a structure is known by its fields. -/
partial def compareFields (cases : Cases) (a b lastA lastB : Expr) :
    CompareM (Option (Option Mismatch)) := do
  let env ← getEnv
  if isConstructor env (headName lastA) == isConstructor env (headName lastB) then return none
  let type := headName (← whnfD (← inferType b))
  unless isStructure env type && headName (← whnfD (← inferType a)) == type do return none
  let fields (whole last : Expr) : MetaM (Array Expr) := do
    if let some (constructor, args) ← constructorApp? last then
      return args.extract constructor.numParams
    return (Array.range (getStructureFields env type).size).map (.proj type · whole)
  some <$> compareAll cases (← fields a lastA) (← fields b lastB)

/-- Splits on a value that one side branches on, once unfolded, and compares the two in each case. -/
partial def compareByCases (cases : Cases) (a b lastA lastB : Expr) :
    CompareM (Option (Option Mismatch)) := do
  let (ours, leans) := (← branching? lastA, ← branching? lastB)
  if let some (subject, around) := ours then
    if let some value ← known? cases subject then
      return some (← compare cases (← around value) b)
  if let some (subject, around) := leans then
    if let some value ← known? cases subject then
      return some (← compare cases a (← around value))
  let some (subject, _) := ours <|> leans | return none
  let (a, b) := (if ours.isSome then lastA else a, if leans.isSome then lastB else b)
  let type ← whnfD (← inferType subject)
  let some (.inductInfo info) := (← getEnv).find? (headName type) | return none
  for name in info.ctors do
    let constructor := mkAppRange (.const name type.getAppFn.constLevels!) 0 info.numParams type.getAppArgs
    let found ← forallTelescope (← inferType constructor) fun fields _ => do
      let value := mkAppN constructor fields
      let put (e : Expr) := e.replace fun part => if part == subject then value else none
      let cases := cases.map fun (term, found) => (put term, put found)
      compare (if subject.isFVar then cases else (subject, value) :: cases) (put a) (put b)
    if found.isSome then return some found
  return some none

/-- The term as a constructor at its fields, if it is known which. -/
partial def known? (cases : Cases) (subject : Expr) : CompareM (Option Expr) := do
  let value ← briefly subject (whnfD subject)
  if value.isRawNatLit || isConstructor (← getEnv) (headName value) then return value
  let key (e : Expr) : MetaM Expr := do
    let type ← whnfD (← inferType e)
    return if type.isAppOf ``Decidable then type else e
  for (term, value) in cases do
    if (← compare [] (← key term) (← key subject)).isNone then return value
  return none

end

end Reading
