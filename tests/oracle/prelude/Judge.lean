-- Reads questions.txt, where a line has a name and its uses, parted by tabs. Writes the same line
-- to answers.txt, with the signature after the name, and for each use its value. What is not known
-- is `-`, as is the signature of a pasted definition.

open Lean Meta Elab

def signatureOf (name : Name) : MetaM String := do
  unless (← getEnv).isImportedConst name do return "-"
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

def termOf (use : String) : TermElabM (Option Expr) := do
  let .ok stx := Parser.runParserCategory (← getEnv) `term s!"(repr ({use})).pretty 9999"
    | return none
  try
    let term ← Term.withoutErrToSorry (Term.elabTermAndSynthesize stx none)
    return if term.hasSorry || term.hasMVar then none else some term
  catch _ => return none
  finally Core.resetMessageLog

unsafe def valuesOf (uses : List String) : TermElabM (List String) := withoutModifyingEnv do
  let terms ← uses.mapM termOf
  let all ← mkListLit (mkConst ``String) (terms.map (·.getD (mkStrLit "-")))
  let values ← try evalExpr (List String) (← inferType all) all .unsafe
    catch _ => pure (uses.map fun _ => "-")
  return values.map fun value => if value.length < 400 then value else "-"

run_elab
  let out ← IO.FS.Handle.mk "answers.txt" .write
  for line in ← IO.FS.lines "questions.txt" do
    let name :: uses := line.splitOn "\t" | continue
    if (← getEnv).contains name.toName then
      withCurrHeartbeats do
        let values ← unsafe valuesOf uses
        out.putStrLn ("\t".intercalate (name :: (← signatureOf name.toName) :: values))
  out.flush
