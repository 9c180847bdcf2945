"""Writes Lean theorems as a spec file."""

from checker.spec.writing.spec_file import SpecText, is_untouched, write_specs

__all__ = ["SpecText", "is_untouched", "write_specs"]
