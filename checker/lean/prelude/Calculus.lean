/-! Smoothness. The order is a number, or `∞` or `ω`, for both of which the library takes -1. -/

private def smoothness (n : WithTop ENat) : Int :=
  match n with
  | WithTop.some (WithTop.some k) => Int.ofNat k
  | _ => -1

def ContDiffWithinAt (𝕜 : Type) {α β : Type} (n : WithTop ENat) (f : α → β) (s : Set α) (x : α) :
    Prop :=
  ContDiffWithinAt.ofOrder 𝕜 (smoothness n) f s x

def ContDiffAt (𝕜 : Type) {α β : Type} (n : WithTop ENat) (f : α → β) (x : α) : Prop :=
  ContDiffWithinAt 𝕜 n f Set.univ x

def ContDiffOn (𝕜 : Type) {α β : Type} (n : WithTop ENat) (f : α → β) (s : Set α) : Prop :=
  ContDiffOn.ofOrder 𝕜 (smoothness n) f s

def ContDiff (𝕜 : Type) {α β : Type} (n : WithTop ENat) (f : α → β) : Prop :=
  ContDiffOn 𝕜 n f Set.univ
