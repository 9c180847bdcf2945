"""doc-gen4 pages, in HTML or as text: taken apart, written out as Lean, and read as that."""

from checker.lean.pages.html_page import is_page
from checker.lean.pages.reading import read_page

__all__ = ["is_page", "read_page"]
