"""What the prover and the bounded engine share: z3, and the arithmetic that both encode."""
