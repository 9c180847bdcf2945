/-!
Runs Lean's frontend on each file, and asks about each theorem just after the command that declares
it. The files get the imports that they name and no others, so nothing here changes their meaning.
Those that name the same imports share them, which is most of the cost of a short file.

The files come from `questions.json`. Each step adds a line to `answers.jsonl`, so that a run that
is stopped loses only the rest.
-/

structure Question where
  id : Nat
  name : String
  line : Nat
  reading : Option Json
  certificate : Option Certificate
  deriving FromJson

structure File where
  path : String
  module : String
  source : String
  options : Array (String × String)
  libraries : Array String
  unproved : Array (String × String)
  questions : Array Question
  deriving FromJson

abbrev Say := String → List (String × Json) → IO Unit

def errorsIn (log : MessageLog) : List Message :=
  log.toList.filter (·.severity == .error)

/-- The errors of a command. It waits for the proofs, which Lean checks on other threads. -/
def errorsOf (state : Command.State) : List Message :=
  let later := state.snapshotTasks.toList.flatMap (·.get.getAll.toList)
  (state.messages :: later.map (·.diagnostics.msgLog)).flatMap errorsIn

/-- A name of this file, whether private or not. -/
def declared? (env : Environment) (name : String) : Option ConstantInfo :=
  [mkPrivateName env name.toName, name.toName].findSome? fun each =>
    if (env.getModuleIdxFor? each).isSome then none else env.find? each

/-- Leaves every section and namespace, and drops the file's own options, as a file may lift the
limit on heartbeats or turn the kernel off. -/
def atRoot (options : Options) : CommandElabM Unit := do
  for _ in (← getScopes).tail do
    popScope
  let options := options.setBool `debug.byAsSorry false |>.setBool `debug.proofAsSorry false
    |>.setBool `debug.skipKernelTC false |>.setBool `autoImplicit false
    |>.setBool `Elab.async false
  modify ({ · with scopes := [{ header := "", opts := options }], messages := {} })

def attempt {α} (action : CommandElabM α) : CommandElabM (Except String α) := do
  let before ← get
  try
    return .ok (← action)
  catch error =>
    return .error (← error.toMessageData.toString)
  finally
    set before

/-- Throws the first error. -/
def runCommands (text : String) : CommandElabM Unit := do
  let mut state : Frontend.State := { commandState := ← get, parserState := {}, cmdPos := 0 }
  repeat
    let (isLast, next) ← Frontend.processCommand ⟨Parser.mkInputContext text "certificate"⟩ |>.run state
    state := next
    if let error :: _ := errorsOf state.commandState then
      throwError error.data
    if isLast then break
  set state.commandState

def answer (say : Say) (file : File) (options : Options) (session : Reading.Session)
    (question : Question) (theorem_ : ConstantInfo) : CommandElabM Unit := do
  let id := ("id", toJson question.id)
  if let some reading := question.reading then
    let found ← attempt do
      atRoot options
      if theorem_.type.hasSyntheticSorry then
        throwError "its statement does not compile"
      liftTermElabM (Reading.check session theorem_ reading)
    let found := match found with
      | .ok found => found
      | .error reason => { outcome := "unchecked", reason }
    say "reading" [id, ("answer", toJson found)]
  if let some certificate := question.certificate then
    let found ← attempt do
      atRoot options
      for (attribute_, name) in file.unproved do
        try runCommands s!"attribute [-{attribute_}] {name}" catch _ => pure ()
      runCommands s!"open Lemmascope\n{certificate.text}"
      let some proof := declared? (← getEnv) certificate.name | throwError "it declares nothing"
      liftTermElabM <|
        checkCertificate theorem_ proof certificate.isClash (file.libraries.map (·.toName))
    say "certificate" [id, ("failure", match found with | .ok _ => "" | .error reason => reason)]

/-- Each command's errors are reported and dropped, as Lean too goes on after them. -/
def runFile (say : Say) (file : File) (options : Options) : Frontend.FrontendM Unit := do
  -- The tactics that certificates share are scoped, so the file itself cannot see them.
  let lemmas := file.questions.flatMap fun each => (each.certificate.map (·.lemmas)).getD #[]
  for text in lemmas.toList.eraseDups do
    Frontend.runCommandElabM (try runCommands text catch _ => pure ())
  let session ← Reading.Session.new (← Frontend.getCommandState).env (file.libraries.map (·.toName))
  let positions := (← read).inputCtx.fileMap
  let lineOf (position : String.Pos.Raw) := (positions.toPosition position).line
  repeat
    let before := (← Frontend.getCommandState).env
    let isLast ← Frontend.processCommand
    for error in errorsOf (← Frontend.getCommandState) do
      say "error" [("line", toJson error.pos.line), ("message", ← error.data.toString)]
    Frontend.runCommandElabM (modify ({ · with messages := {}, snapshotTasks := #[] }))
    say "line" [("line", toJson (lineOf (← Frontend.getParserState).pos))]
    -- A name that is declared twice stands for the first, so the second is not asked about.
    let some range := (← get).commands.back?.bind (·.getRange?) | if isLast then break else continue
    for question in file.questions do
      if lineOf range.start ≤ question.line && question.line ≤ lineOf range.stop &&
          (declared? before question.name).isNone then
        if let some theorem_ := declared? (← Frontend.getCommandState).env question.name then
          Frontend.runCommandElabM (answer say file options session question theorem_)
    if isLast then break

unsafe def runFiles (folder : System.FilePath) (given : Options) : IO Unit := do
  let text ← IO.FS.readFile (folder / "questions.json")
  let files : Array File ← IO.ofExcept (Json.parse text >>= fromJson?)
  let answers ← IO.FS.Handle.mk (folder / "answers.jsonl") .append
  let say : Say := fun event fields => do
    answers.putStrLn (Json.mkObj (("event", event) :: fields)).compress
    answers.flush
  let mut imported : Option (String × Environment × MessageLog) := none
  for file in files do
    say "begin" []
    let input := Parser.mkInputContext file.source file.path
    let (header, parserState, log) ← Parser.parseHeader input
    if imported.all (·.1 != toString header) then
      enableInitializersExecution
      imported := some (toString header, ← processHeader header given log input)
    let some (_, env, log) := imported | unreachable!
    if let error :: _ := errorsIn log then
      say "imports" [("message", ← error.data.toString)]
    else
      -- Only now are the options known that the imports declare.
      let options ← Language.Lean.reparseOptions <| file.options.foldl
        (fun options (name, value) => options.set (`weak ++ name.toName) value) given
      let commandState := mkState (env.setMainModule file.module.toName) {} options
      runFile say file options ⟨input⟩ |>.run' { commandState, parserState, cmdPos := parserState.pos }
    say "done" []
