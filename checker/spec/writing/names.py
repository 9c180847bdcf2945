"""Python identifiers for Lean's names."""

import builtins
import keyword
import re
from collections.abc import Container, Iterator
from functools import cache
from itertools import chain, count
from unicodedata import normalize

from checker import spec
from checker.library.constants import Constant
from checker.logic.definitions import Defined, Definition, Origin
from checker.logic.errors import IllTyped, Unsupported
from checker.logic.names import as_written
from checker.spec.data import DataType
from checker.spec.writing.code import Code, Invocation, Literal, Member, Name

CONTEXT = "given"


def identifier(name: str) -> str:
    """A Python identifier for a Lean name, in NFKC form, as Python treats `ω₁` and `ω1` as one."""
    letters = (
        c if f"a{c}".isidentifier() and c.isprintable() else "_" for c in normalize("NFKC", name)
    )
    word = re.sub("_+", "_", "".join(letters)).lstrip("_")
    word = normalize("NFKC", word if word.isidentifier() else f"x{word}")
    return f"{word}_" if keyword.iskeyword(word) else word


def is_plain(name: str) -> bool:
    """Whether Python code can have it as an attribute or a keyword argument."""
    return identifier(name) == name


def unused(taken: Container[str], *wanted: str) -> str:
    """The first of these that is free, or else the last with a number."""
    numbered = (f"{wanted[-1].rstrip('_')}_{number}" for number in count(2))
    return next(word for word in chain(wanted, numbered) if word not in taken)


def members(subject: Code, name: str) -> Iterator[Code]:
    if is_plain(name):
        yield Member(subject, name, is_attribute=True)
    yield Member(subject, name)


@cache
def exported(word: str) -> Name:
    return Name(word, getattr(spec, word))


@cache
def _exported_definitions() -> dict[tuple[bool, str], str]:
    """The word of each constant and type that has one, by whether it is a constant, and name."""
    found = {}
    for word in spec.__all__:
        value = getattr(spec, word)
        if isinstance(value, DataType):
            found[False, repr(value)] = word
        elif isinstance(value, Constant) or word in ("Set", "Finset", "Measure", "Kernel", "PMF"):
            found[isinstance(value, Constant), value.definition.name] = word
    return found


def has_word(definition: Definition) -> bool:
    return (True, definition.name) in _exported_definitions()


class Globals:
    """The names at the level of one file."""

    def __init__(self) -> None:
        self._taken = {*spec.__all__, *vars(builtins), CONTEXT}
        self._names: dict[Defined, Name] = {}

    def new(self, name: str) -> str:
        """A free name, from the last part of a Lean name or from as many parts as make it
        unique."""
        parts = as_written(name).removeprefix("_root_.").split(".")
        endings = (identifier("_".join(parts[-length:])) for length in range(1, 4))
        self._taken.add(word := unused(self._taken, *endings))
        return word

    def __getitem__(self, definition: Defined) -> Name:
        if definition not in self._names:
            self._names[definition] = self._name(definition)
        return self._names[definition]

    def _name(self, definition: Defined) -> Name:
        is_constant = isinstance(definition, Definition)
        if definition.origin is not Origin.LIBRARY:
            kind = Constant if is_constant else DataType
            return Name(self.new(definition.name), kind(lambda: definition))  # type: ignore[arg-type,return-value]
        if word := _exported_definitions().get((is_constant, definition.name)):
            return exported(word)
        finder = exported("mathlib" if is_constant else "mathlib_type")
        source = Invocation(finder, Literal(definition.name))
        try:
            value = source.value({})
        except IllTyped as error:
            reason = f"it uses `{as_written(definition.name)}` in a form that a spec cannot name"
            raise Unsupported(reason) from error
        return Name(self.new(definition.name), value, source)
