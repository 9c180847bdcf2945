"""The library's constants and types by their Lean names, those of the prelude included."""

from difflib import get_close_matches
from functools import cache

from checker.library import CONSTANTS, TYPES
from checker.library.constants import Constant, Narrowed
from checker.library.mathlib import sets
from checker.library.mathlib.generics import R, α
from checker.library.registry import FINDERS
from checker.logic.definitions import Definition, TypeConstant
from checker.logic.errors import IllTyped
from checker.logic.names import SPECIALISED, as_written, join
from checker.logic.terms import Call
from checker.logic.types import REAL, Named, Type, TypeVar
from checker.spec.data import DataType

# Lean text may use these at other types too. In a spec, they give `{a}` or `lambda x: 1` its type.
_NARROWED: dict[str, tuple[TypeVar, Type]] = {
    "symmDiff": (α, sets.Set(α)),
    "MeasureTheory.Integrable": (R, REAL),
    "MeasureTheory.IntegrableOn": (R, REAL),
    "MeasureTheory.MemLp": (R, REAL),
}


def mathlib(name: str) -> Constant:
    """Any constant of the library, by its full Lean name."""
    if name in _NARROWED:
        return Narrowed(CONSTANTS[name], *_NARROWED[name])
    if constant := CONSTANTS.get(name) or _constant(name):
        return constant
    raise _missing("constant", name, list(CONSTANTS))


def mathlib_type(name: str) -> DataType:
    """Any type of the library, by its full Lean name."""
    found = _defined(name, is_type=True)
    if found is None or isinstance(found, Definition):
        raise _missing("type", name, list(TYPES))
    return DataType(lambda: found)


def _missing(kind: str, name: str, known: list[str]) -> IllTyped:
    from checker.lean.project import prelude

    near = get_close_matches(name, [*known, *prelude.index()], 1)
    hint = "".join(f"; did you mean {match}?" for match in near if match != name)
    return IllTyped(f"the library has no {kind} {name}{hint}")


@cache
def _constant(name: str) -> Constant | None:
    found = _defined(name, is_type=False)
    return Constant(lambda: found) if isinstance(found, Definition) else None


def _defined(name: str, is_type: bool) -> Definition | TypeConstant | None:
    table = TYPES if is_type else CONSTANTS
    if name in table:
        return table[name].definition
    if SPECIALISED in name and ":" in name:  # a copy that takes operations as arguments
        from checker.library.specialise import copy_named

        original = _defined(as_written(name), is_type)
        return original and copy_named(original, name)
    return _in_prelude(name)


def _in_prelude(name: str) -> Definition | TypeConstant | None:
    """The reader is imported only here, so that a spec about numbers does without it."""
    from checker.lean.elaborate import library
    from checker.lean.project import prelude

    space, _, last = name.rpartition(".")
    written = next((n for n in (name, join(space, f"«{last}»")) if n in prelude.index()), "")
    if not (constant := library.find(written)):
        return None
    use = constant.make([each.var for each in constant.parameters if each.var])
    return use.definition if isinstance(use, Call | Named) and use.definition.name == name else None


FINDERS.append(_constant)
