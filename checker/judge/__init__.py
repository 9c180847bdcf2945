"""From evidence to verdicts, audits and comparisons."""
