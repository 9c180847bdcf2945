"""What the user's Lean is asked to confirm: our readings, and certificates of our findings.

This package writes the questions. `run/confirm` starts Lean, and `driver` answers inside it.
"""
