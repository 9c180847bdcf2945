"""Lean source, read into statements: `syntax` parses, `project` resolves, `elaborate` types."""

from checker.lean.errors import SourceError
from checker.lean.project.files import DiskFiles, Files, MemoryFiles
from checker.lean.reader import Project, Theorem, read_text

__all__ = ["DiskFiles", "Files", "MemoryFiles", "Project", "SourceError", "Theorem", "read_text"]
