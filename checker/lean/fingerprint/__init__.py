"""Fingerprints, by which `diff` compares theorems whose statements cannot be read.

A fingerprint is a hash of a theorem's tokens and of every declaration that they lead to. It should
stay the same under harmless edits, such as renaming a bound variable, and must change if the
meaning may have. Nothing here parses a term.

`traces` describes one declaration, with the help of the other modules, and `digests` joins the
traces into a hash.
"""
