"""For tests that run real Lean: the one on PATH and, for Mathlib, the command in `MATHLIB_LEAN`."""

import os
import shutil

import pytest

from checker import check_all

LEAN = shutil.which("lean")
MATHLIB_LEAN = os.environ.get("MATHLIB_LEAN")

needs_lean = pytest.mark.skipif(not LEAN, reason="`lean` is not on PATH")
needs_mathlib = pytest.mark.skipif(
    not MATHLIB_LEAN, reason="MATHLIB_LEAN names no command that runs Lean with Mathlib"
)


def confirmed(*subjects, mathlib=False):
    """The results with `--lean`, by name. Each distinct header costs one start of Lean."""
    command = MATHLIB_LEAN if mathlib else None
    found = check_all(*subjects, timeout=120, lean=True, lean_command=command)
    return {checked.name: checked for checked in found}
