"""Symbols, with names that Python can read."""

import keyword
import re
import unicodedata
from collections.abc import Hashable, Iterator
from typing import Any

import sympy
from sympy import Symbol

from checker.logic.types import Type, is_integral, is_signed

Place = tuple[
    Any, ...
]  # a variable's name, then the arguments and fields that lead to a part of it


class Symbols:
    def __init__(self) -> None:
        self._known: dict[tuple[Place, Type, Hashable], Symbol] = {}
        self.places: dict[Symbol, Place] = {}
        self.types: set[Type] = set()
        self._names: set[str] = set()

    def of(self, place: Place, type_: Type, meaning: Hashable = None) -> Symbol:
        """`meaning` tells apart symbols that are in no variable, and have the same place."""
        if (place, type_, meaning) not in self._known:
            kind = {"integer" if is_integral(type_) else "real": True}
            sign = {} if is_signed(type_) else {"nonnegative": True}
            name = _python_name(place)
            while name in self._names:
                name += "_"
            self._names.add(name)
            self._known[place, type_, meaning] = symbol = Symbol(name, **kind, **sign)
            self.places[symbol] = place
            self.types.add(type_)
        return self._known[place, type_, meaning]


def indices(place: Place) -> Iterator[str]:
    for part in place:
        yield from indices(part) if isinstance(part, tuple) else [str(part)]


def _python_name(place: Place) -> str:
    """`κ_0_1` for the mass that `κ 0` gives to 1. No name is one that sympy has, such as `E`."""
    text = unicodedata.normalize("NFKC", "_".join(indices(place)))
    name = re.sub(r"\W", "_", text.replace("'", "_prime").replace("-", "minus_"))
    name = name if name.isidentifier() else f"x_{name.encode().hex()}"
    return f"{name}_" if keyword.iskeyword(name) or hasattr(sympy, name) else name
