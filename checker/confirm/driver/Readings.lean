/-! Whether a theorem is what we read. -/

structure ReadingAnswer where
  /-- `confirmed`, `differs` or `unchecked`. -/
  outcome : String
  reason : String := ""
  /-- Where the two differ, and how each has it. -/
  part : String := ""
  ours : String := ""
  leans : String := ""
  deriving ToJson

def checkReading (theorem_ : ConstantInfo) (reading : Json) : TermElabM ReadingAnswer := do
  let ours ← IO.ofExcept (reading.getObjValAs? String "statement")
  let parsed ← IO.ofExcept (Parser.runParserCategory (← getEnv) `term ours)
  let term ← Term.withoutErrToSorry (Term.elabTermAndSynthesize parsed none)
  let stated ← inferType (← mkConstWithFreshMVarLevels theorem_.name)
  if ← isDefEq term stated then
    return { outcome := "confirmed" }
  return { outcome := "differs", part := "statement", ours, leans := toString (← ppExpr stated) }
