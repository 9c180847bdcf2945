"""Terms, statements and definitions as Lean and as LaTeX."""
