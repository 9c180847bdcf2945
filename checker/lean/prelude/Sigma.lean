-- `Σ _ : α, β` and `Σ' _ : α, β`. These are for a constant `β`. Each other family gets its own.

structure Sigma (α β : Type) where
  fst : α
  snd : β

structure PSigma (α β : Type) where
  fst : α
  snd : β
