"""Turns terms and types into Python closures over an environment.

`compiler` dispatches on the kind of term, to `primitives`, `patterns`, `definitions`, `binders` and
`types`. `candidates`, `ranges`, `equations` and `functions` find the few values that a binder needs
to visit. `natives` and `counting` replace slow library definitions.
"""
