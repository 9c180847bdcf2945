/-! Whether a certificate that Lean has accepted shows what it claims, and honestly. -/

structure Certificate where
  /-- Of the theorem that `text` proves. -/
  name : String
  /-- Commands that the text relies on. -/
  lemmas : Array String
  text : String
  /-- It shows that the hypotheses clash, and not that the theorem is false. -/
  isClash : Bool
  deriving FromJson

/-- An axiom beyond Lean's own three that a constant rests on. That covers `sorry`, in the
certificate or in any theorem of the project that it uses, and `native_decide`. The standard
libraries are trusted, and not entered. -/
def foreignAxiom (env : Environment) (libraries : Array Name) (start : Name) : Option Name :=
  Id.run do
    let modules := env.header.moduleNames
    let mut seen : NameSet := {}
    let mut pending := [start]
    repeat
      let name :: rest := pending | break
      pending := rest
      if seen.contains name || [``propext, ``Classical.choice, ``Quot.sound].contains name then
        continue
      seen := seen.insert name
      let some info := env.find? name | return some name
      let isStandard := (env.getModuleIdxFor? name).any fun index =>
        libraries.contains modules[index.toNat]!.getRoot
      match info with
      -- A `module` sees the theorems of its imports as axioms.
      | .axiomInfo _ =>
        if !isStandard || [``sorryAx, `Lean.ofReduceBool, `Lean.ofReduceNat].contains name then
          return some name
      | _ => unless isStandard do
          pending := info.getUsedConstantsAsSet.toList ++ pending
    return none

/-- Whether `proved` is `∀ xs, False`, where `stated` begins with the same binders. -/
partial def isClashOf (proved stated : Expr) : MetaM Bool := do
  if proved.isConstOf ``False then
    return true
  let .forallE name domain body kind ← whnf proved | return false
  let .forallE _ statedDomain statedBody _ ← whnf stated | return false
  unless ← isDefEq domain statedDomain do
    return false
  withLocalDecl name kind domain fun x =>
    isClashOf (body.instantiate1 x) (statedBody.instantiate1 x)

/-- Fails, with the reason, unless the certificate settles the theorem. A counterexample may pick
the universes, but a clash must hold in them all. -/
def checkCertificate (theorem_ proof : ConstantInfo) (isClash : Bool) (libraries : Array Name) :
    MetaM Unit := do
  if let some name := foreignAxiom (← getEnv) libraries proof.name then
    throwError "it rests on {name}"
  let fits ← if isClash then
      isClashOf (← inferType (← mkConstWithFreshMVarLevels proof.name)) theorem_.type
    else
      isDefEq proof.type (mkNot (← inferType (← mkConstWithFreshMVarLevels theorem_.name)))
  unless fits do
    throwError "it is not about this theorem"
