-- Reads questions.txt, where a line has a name and its uses, parted by tabs. Writes the same line
-- to answers.txt, with the signature after the name, and for each use its value. What is not known
-- is `-`. A name with no signature and no value is left out.

open Lean Meta Elab

def signatureOf (name : Name) : MetaM String := do
  unless (← getEnv).contains name do return "-"
  let parameters ← forallTelescope (← getConstInfo name).type fun xs _ => xs.mapM fun x => do
    let d ← x.fvarId!.getDecl
    let shown := if d.userName.hasMacroScopes then "_" else d.userName.toString
    let optional := if d.type.isOptParam || d.type.isAutoParam then "=" else ""
    return match d.binderInfo with
      | .default => shown ++ optional
      | .instImplicit => "[]"
      | _ => "{" ++ shown ++ "}"
  let marks := if isProtected (← getEnv) name then ["protected"] else []
  return " ".intercalate (marks ++ parameters.toList)

instance {r : α → β → Prop} [∀ a b, Decidable (r a b)] : ∀ x y, Decidable (Option.Rel r x y)
  | none, none => isTrue .none
  | none, some _ | some _, none => isFalse nofun
  | some a, some b => decidable_of_iff (r a b) (by simp)

instance [DecidableEq α] (a : α) (l : List α) : Decidable (List.Mem a l) :=
  inferInstanceAs (Decidable (a ∈ l))

instance (m n : Nat) : Decidable (Nat.le m n) := Nat.decLe m n

/-- A `Bool` that is true just when `p` is. Where no instance decides `p`, it follows Lean's own
definition: a structure is the conjunction of its fields, and a type of one field is that field. -/
partial def truth (p : Expr) : MetaM Expr := do
  let p ← whnfCore p.consumeMData
  let quantified (isAll : Bool) (domain : Expr) (body : Expr → Expr) : MetaM Expr := do
    if ← isProp domain then
      let rest ← truth (body (mkApp (mkConst ``lcProof) domain))
      return ← mkAppM ``cond #[← truth domain, rest, toExpr isAll]
    let over (domain : Expr) (value : Expr → MetaM Expr) := withLocalDeclD `x domain fun x => do
      let holds ← mkEq (← truth (body (← value x))) (toExpr true)
      if isAll then mkDecide (← mkForallFVars #[x] holds)
      else mkDecide (← mkAppM ``Exists #[← mkLambdaFVars #[x] holds])
    match domain with
    | .const name _ => over (mkApp (mkConst ``Fin) (mkNatLit 3)) (mkAppM (name ++ `mk) #[·])
    | _ => over domain pure
  if let some found ← observing? (mkDecide p) then return found
  if let .forallE _ domain body _ := p then return ← quantified true domain body.instantiate1
  if let some (domain, body) := p.app2? ``Exists then
    return ← quantified false domain (body.beta #[·])
  if let some (a, b) := p.app2? ``Or then return ← mkAppM ``or #[← truth a, ← truth b]
  if let some unfolded ← withTransparency .all (unfoldDefinition? p) then return ← truth unfolded
  if let .proj _ n whole := p then
    if let some field ← withTransparency .all (project? whole n) then return ← truth field
  if let .app .. := p then
    if let .proj _ n whole := p.getAppFn then
      if let some field ← withTransparency .all (project? whole n) then
        return ← truth (field.beta p.getAppArgs)
  let .const name levels := p.getAppFn | failure
  guard (isStructure (← getEnv) name)
  let constructor := mkConst (getStructureCtor (← getEnv) name).name levels
  forallTelescope (← inferType (mkAppN constructor p.getAppArgs)) fun fields _ =>
    fields.foldlM (fun all field => do mkAppM ``and #[all, ← truth (← inferType field)]) (toExpr true)

def isClassical (term : Expr) : Bool := (term.find? (·.isConstOf ``Classical.propDecidable)).isSome

def elaborated (use : String) : TermElabM Expr := do
  let text := s!"open Classical in (repr ({use})).pretty 9999"
  let stx ← ofExcept (Parser.runParserCategory (← getEnv) `term text)
  let term ← Term.withoutErrToSorry (Term.elabTermAndSynthesize stx none)
  guard !(term.hasSorry || term.hasMVar)
  Meta.transform term (pre := fun part => do
    let some (p, instance_) := part.app2? ``Decidable.decide | return .continue
    if isClassical instance_ then return .done (← truth p) else return .continue)

def termOf (use : String) : TermElabM (Option Expr) := withCurrHeartbeats do
  let term ← tryCatchRuntimeEx (some <$> elaborated use) fun _ => pure none
  Core.resetMessageLog
  return term

unsafe def valuesOf (uses : List String) : TermElabM (List String) := withoutModifyingEnv do
  let terms ← uses.mapM termOf
  let all ← withCurrHeartbeats (mkListLit (mkConst ``String) (terms.map (·.getD (mkStrLit "-"))))
  let values ← try withCurrHeartbeats (do evalExpr (List String) (← inferType all) all .unsafe)
    catch _ => Core.resetMessageLog; pure (uses.map fun _ => "-")
  return values.map fun value => if value.length < 400 then value else "-"

set_option maxHeartbeats 20000 in
run_elab
  let out ← IO.FS.Handle.mk "answers.txt" .write
  for line in ← IO.FS.lines "questions.txt" do
    let name :: uses := line.splitOn "\t" | continue
    let row ← withCurrHeartbeats do
      return (← signatureOf name.toName) :: (← unsafe valuesOf uses)
    if row.any (· != "-") then out.putStrLn ("\t".intercalate (name :: row))
  out.flush
