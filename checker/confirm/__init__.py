"""What the user's Lean is asked to confirm: our readings, and certificates of our findings."""
