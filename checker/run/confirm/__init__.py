"""Running the user's Lean."""
