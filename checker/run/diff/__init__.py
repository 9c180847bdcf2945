"""`link` and `diff`: what to read, what to pair, and what fails."""
