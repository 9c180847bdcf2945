"""Running Python spec files, the shipped catalogue among them."""

import os
import sys
import traceback
from contextlib import chdir, redirect_stdout
from functools import cache
from types import ModuleType

from checker.library.constants import Constant
from checker.logic.definitions import Definition, Origin
from checker.logic.errors import IllTyped
from checker.logic.frozen import frozen
from checker.logic.statement import Declaration
from checker.run.cache.digests import INSTALLATION
from checker.run.errors import RunError
from checker.run.spec_imports import importing
from checker.spec.modules import collecting


@frozen
class SpecFile:
    theorems: tuple[Declaration, ...]
    definitions: tuple[Definition, ...]


def run_spec_file(path: str, content: bytes, folder: str | None = None) -> SpecFile:
    """`folder` holds the modules that the file may import. Their theorems are not the file's."""
    module = ModuleType("lemmascope_specs")
    module.__file__ = path
    with importing(module, folder) as imported, collecting() as made, redirect_stdout(sys.stderr):
        try:
            with chdir(os.curdir):  # to come back, should the file move elsewhere
                exec(compile(content, path, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            raise RunError(_complaint(path, folder, error)) from error
    theorems = tuple(spec for spec in made if _is_own(spec, path, imported))
    if not theorems:
        raise RunError(f"{path}:1: no theorem is defined here; a spec is marked with @theorem(…)")
    constants = (value.definition for value in vars(module).values() if isinstance(value, Constant))
    return SpecFile(theorems, tuple(c for c in constants if c.origin is not Origin.LIBRARY))


@cache
def catalogue() -> SpecFile:
    """Found beside the package, as a folder of the user's may also be called `theorems`."""
    files = [
        run_spec_file(path.relative_to(INSTALLATION).as_posix(), path.read_bytes())
        for path in sorted(INSTALLATION.glob("theorems/[!_]*.py"))
    ]
    return SpecFile(
        tuple(theorem for file in files for theorem in file.theorems),
        tuple(definition for file in files for definition in file.definitions),
    )


def _is_own(spec: Declaration, path: str, imported: list[ModuleType]) -> bool:
    """Whether a spec belongs to the file, and not to a module that the file imported."""
    return spec.location.path == path or not any(
        value is spec for module in imported for value in getattr(module, "__dict__", {}).values()
    )


def _complaint(path: str, folder: str | None, error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{error.filename or path}:{error.lineno or 1}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    line = next((frame.lineno for frame in reversed(frames) if frame.filename == path), 1)
    kind = "" if isinstance(error, IllTyped) else f"{type(error).__name__}: "
    in_imports = [
        f" (at {os.path.basename(frame.filename)}:{frame.lineno})"
        for frame in frames
        if os.path.dirname(frame.filename) == folder and frame.filename != path
    ]
    return f"{path}:{line}: {kind}{' '.join(str(error).split())}{''.join(in_imports[-1:])}"
