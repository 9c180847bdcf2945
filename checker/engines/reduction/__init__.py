"""Restates a statement so that its counterexamples are easier to find, and carries them back."""
