-- `Σ _ : α, β` and `Σ' _ : α, β`. Lean's `β` is a family of types, and these are for a constant one.

structure Sigma (α β : Type) where
  fst : α
  snd : β

structure PSigma (α β : Type) where
  fst : α
  snd : β
