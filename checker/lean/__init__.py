"""Lean source, read into statements: `syntax` parses, `project` resolves, `elaborate` types.

The reader loads on first use, as a run that the cache answers needs only the files.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from checker.lean.errors import SourceError
from checker.lean.project.files import DiskFiles, Files, MemoryFiles

__all__ = ["DiskFiles", "Files", "MemoryFiles", "Project", "SourceError", "Theorem", "read_text"]

if TYPE_CHECKING:
    from checker.lean.reader import Project, Theorem, read_text
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'checker.lean' has no attribute {name!r}")
        return getattr(import_module("checker.lean.reader"), name)
