"""A reading, as the question that `driver/Readings.lean` answers."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePath
from typing import Any

from checker.confirm.terms import ExplicitPrinter, as_primitives, is_own, key
from checker.library.mathlib.dictionaries import METHODS, class_of
from checker.logic.binding import substitute
from checker.logic.definitions import (
    Binder,
    Defined,
    Definition,
    Hypothesis,
    Inductive,
    Origin,
    UnreadType,
    Variable,
)
from checker.logic.errors import Unhandled
from checker.logic.names import as_written
from checker.logic.node import Node
from checker.logic.statement import Declaration
from checker.logic.terms import Call, Unread, Var
from checker.logic.types import Named, TypeVar
from checker.printing.fragments import applied
from checker.printing.lean_notation import ATOM
from checker.printing.shapes import is_made_up

Json = dict[str, Any]
_DERIVED = {".instBEq.beq": "BEq.beq", ".instOrd.compare": "Ord.compare"}


def reading_question(declaration: Declaration) -> Json | None:
    if (statement := declaration.statement) is None:
        return None
    writer = _Writer({})
    binders = writer.bind(statement.binders, keeps_dictionaries=True)
    conclusion = writer.text(statement.conclusion)
    definitions: dict[str, Json] = {}
    met, library = list(writer.met), set()
    for definition in met:
        if not is_own(definition):
            library.add(_name(definition))
        elif key(definition) not in definitions:
            definitions[key(definition)], inner = _definition(definition, definition.location)
            met += inner
    return {
        "binders": binders,
        "conclusion": conclusion,
        "definitions": list(definitions.values()),
        "library": sorted(library),
    }


class _Writer:
    """Writes terms under the binders so far."""

    def __init__(self, values: dict[Node, Node], variables: Sequence[Var | TypeVar] = ()) -> None:
        self._values, self.variables = values, list(variables)
        self.met: dict[Defined, None] = {}

    def text(self, node: Node, level: int = 0) -> str:
        printer = ExplicitPrinter(self.variables)
        text = printer.text(substitute(node, self._values), level)
        self.met |= printer.met
        return text

    def bind(self, binders: Sequence[Binder], keeps_dictionaries: bool = False) -> list[Json]:
        """Bring binders into scope, and describe each for the driver.

        An unused `[BEq α]` is a hypothesis to us and a value to Lean. With `keeps_dictionaries` it
        gets a variable, so that the two lists of variables line up.
        """
        found = []
        for binder in binders:
            stated: Node
            if isinstance(binder, Hypothesis):
                name, stated = binder.name, binder.prop
            elif binder.var in self._values:
                continue
            else:
                name, stated = binder.var.name, getattr(binder.var, "type", binder.var)
            head = _name(stated.definition) if isinstance(stated, Call | Named) else ""
            is_type = isinstance(binder, Variable) and isinstance(binder.var, TypeVar)
            is_variable = isinstance(binder, Variable) or (keeps_dictionaries and head in METHODS)
            found.append(
                {
                    "name": name,
                    "type": "" if is_type else self.text(stated),
                    "head": head,
                    "isVariable": is_variable,
                    "isInstance": binder.instance,
                }
            )
            if isinstance(binder, Variable):
                self.variables.append(substitute(binder.var, self._values))
            elif is_variable:
                self.variables.append(TypeVar(f"unused {len(found)}"))
        return found


@lru_cache(maxsize=4096)
def _definition(definition: Defined, place: object) -> tuple[Json, list[Defined]]:
    """Its description, and the definitions that it mentions.

    `place` only serves as part of the cache's key, since equal definitions may be in different
    files.
    """
    values = as_primitives(definition)
    writer, location = _Writer(values), definition.location
    found: Json = {
        "key": key(definition),
        "name": _name(definition),
        "path": PurePath(location.path).with_suffix("").parts if location else (),
        "isRecursive": bool(definition.cycle),
        "binders": writer.bind([Variable(var) for var in definition.variables]),
        **dict.fromkeys(("type", "body", "use"), ""),
        "constructors": [],
    }
    match definition:
        case Definition():
            found |= _function(definition, writer)
        case Inductive():
            found["kind"] = "inductive"
            for constructor in definition.constructors:
                inner = _Writer(values, writer.variables)
                binders = inner.bind(constructor.binders)
                found["constructors"].append({"name": constructor.name, "binders": binders})
                writer.met |= inner.met
        case UnreadType():
            found["kind"] = "unread type"
        case _:
            raise Unhandled(definition)
    library = (_name(each) for each in writer.met if not is_own(each))
    found["hasJumps"] = any(name.startswith("Do.") for name in library)
    return found, list(writer.met)


def _function(definition: Definition, writer: _Writer) -> Json:
    name, is_read = _name(definition), not isinstance(definition.body, Unread)
    found = {"type": writer.text(definition.type)}
    found["body"] = writer.text(definition.body) if is_read else ""
    method = next((method for end, method in _DERIVED.items() if name.endswith(end)), None)
    if method and is_read:
        variables = [each for each in writer.variables if isinstance(each, Var)]
        printer = ExplicitPrinter(writer.variables)
        use = applied(method, [printer.text(each, ATOM) for each in variables[-2:]])
        use = printer.under([each for each in variables if class_of(each.type)], use)
        return found | {"kind": "derived", "use": use.text}
    if is_made_up(definition):
        return found | {"kind": "unnamed"}
    if definition.origin is Origin.ASSUMED:
        return found | {"kind": "assumed"}
    return found | {"kind": "function" if is_read else "unread"}


def _name(definition: Defined) -> str:
    return as_written(definition.name).removeprefix("_root_.")
