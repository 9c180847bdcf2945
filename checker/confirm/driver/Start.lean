import Lean

/-!
What the user's Lean is given to run. It starts the driver, which lies beside it.

Compiling the driver costs more than checking most files, so its code is saved for later processes.
It is not saved as a module: to import that we would have to set the command's search path, or load
all of Lean a second time.
-/

open Lean Elab Command

unsafe def loadDriver (folder : System.FilePath) : CommandElabM Unit := do
  let compiled := folder / s!"{Lean.githash}.compiled"
  if ← compiled.pathExists then
    let (code, _) ← CompactedRegion.read (α := Array IR.Decl) compiled #[]
    return ← liftCoreM (IR.addDecls code)
  let input := Parser.mkInputContext (← IO.FS.readFile (folder / "Driver.lean")) "Driver.lean"
  let state := (← IO.processCommands input {} (mkState (← getEnv))).commandState
  if let some error := state.messages.toList.find? (·.severity == .error) then
    throwError "this version of Lean cannot compile lemmascope's driver: {← error.toString}"
  let code := (IR.getDecls state.env).toArray.reverse
  discard (CompactedRegion.save compiled `Driver code #[] none)
  setEnv state.env

#eval show CommandElabM Unit from do
  let folder := (System.FilePath.mk (← getFileName)).parent.get!
  loadDriver folder
  let run ← ofExcept <|
    (← getEnv).evalConst (System.FilePath → Options → IO Unit) {} `runFiles (checkMeta := false)
  run folder (← getOptions)
