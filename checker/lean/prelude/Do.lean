-- What `do` blocks are read as.

-- How a statement ended: at its end, or by `return`, `break` or `continue`. `σ` holds the mutable
-- variables.
private inductive Do.Exit (α ρ σ : Type) where
  | next (value : α) (state : σ)
  | leave (result : ρ)
  | stop (state : σ)
  | skip (state : σ)

-- A `for` loop. `μ` is the monad at `Do.Exit Unit ρ σ`, and `unit` and `andThen` are its operations.
private def Do.loop {α ρ σ μ : Type} (unit : Do.Exit Unit ρ σ → μ)
    (andThen : μ → (Do.Exit Unit ρ σ → μ) → μ) (body : α → σ → μ) : List α → σ → μ
  | [], s => unit (.next () s)
  | a :: rest, s => andThen (body a s) fun
    | .next _ t | .skip t => Do.loop unit andThen body rest t
    | .stop t => unit (.next () t)
    | .leave r => unit (.leave r)

-- `repeat`, and so `while`. A run that does not end has no known value.
private def Do.forever {ρ σ μ : Type} (unit : Do.Exit Unit ρ σ → μ)
    (andThen : μ → (Do.Exit Unit ρ σ → μ) → μ) (body : Unit → σ → μ) (s : σ) : μ :=
  andThen (body () s) fun
    | .next _ t | .skip t => Do.forever unit andThen body t
    | .stop t => unit (.next () t)
    | .leave r => unit (.leave r)

-- `List.foldlM`, given the monad in the same way.
private def Do.fold {α σ μ : Type} (unit : σ → μ) (andThen : μ → (σ → μ) → μ) (step : σ → α → μ) :
    List α → σ → μ
  | [], s => unit s
  | a :: rest, s => andThen (step s a) fun t => Do.fold unit andThen step rest t

private def Do.range (start stop step : Nat) : List Nat :=
  List.range' start ((stop - start + step - 1) / step) step

def Id (α : Type) := α

def Id.run {α : Type} (x : Id α) : α := x

abbrev StateM (σ α : Type) := StateT σ Id α

abbrev ReaderM (ρ α : Type) := ReaderT ρ Id α

private def Id.instInhabited [Inhabited α] : Inhabited (Id α) := ⟨(default : α)⟩
