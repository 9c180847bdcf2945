"""Instance resolution: which instance Lean finds, or else a refusal.

`rules` reads what an instance is an instance of, and `search` finds the one that Lean tries first.
`operations` decides between a project's instance and the usual meaning of an operator, and
`reliance` checks that no such instance reaches into a constant that we read with the usual one.
"""
