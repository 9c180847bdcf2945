"""The Lean of a data set's rows: `text` finds it in the fields, and `reader` reads it."""
