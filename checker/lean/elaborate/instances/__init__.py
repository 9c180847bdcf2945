"""Instance resolution: which instance Lean finds, or else a refusal.

A "usual" instance is one of Lean's or Mathlib's, such as `Add ℕ`. Those are not searched for, as
the library's operations stand for them. Only the project's instances are read.

- `rules` reads the type of an instance, and `search` finds the one that Lean tries first.
- `operations` decides between a project's instance and the usual meaning of an operator.
- `standard` passes those operators to generic definitions.
- `reliance` checks that no project's instance could change a constant that takes the usual ones.
- `dictionaries` and `deriving` handle the classes whose instances are values, such as `BEq`.
"""
