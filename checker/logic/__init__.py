"""The term language, on which every other package builds.

`types` and `terms` are the syntax trees, and `definitions` gives names their meanings. `binding`
substitutes, and `build` and `data` are the typing rules. `statement` is what a reader produces and
what the engines check.
"""
