"""Inductive types and structures as a spec uses them: `Tree(α)`, `Tree.leaf`, `Point.mk(x=1)`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from checker.library import TYPES
from checker.library.constants import arguments_of, read_off
from checker.library.notation import Expr, Operand, Untyped, term_of
from checker.library.registry import member
from checker.logic.binding import in_type, substitute
from checker.logic.data import construct
from checker.logic.definitions import Constructor, Inductive, TypeConstant
from checker.logic.errors import IllTyped
from checker.logic.node import Node
from checker.logic.terms import Term
from checker.logic.types import Handle, Named, Type


class DataType(Handle):
    """A named type in a spec, with or without its arguments.

    Its attributes are its constructors and, for a library type, the constants of its namespace. So
    that none of those is hidden, its own attributes all start with an underscore.
    """

    def __init__(
        self, definition: Callable[[], TypeConstant], args: tuple[Node, ...] | None = None
    ) -> None:
        self._definition, self._args = definition, args

    def _type(self) -> Named:
        definition = self._definition()
        return Named(definition, self._args or arguments_of(definition, ()))

    def __call__(self, *arguments: Operand) -> "DataType":
        args = arguments_of(self._definition(), arguments)
        return DataType(self._definition, tuple(map(in_type, args)))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def __getitem__(self, name: str) -> Any:
        definition = self._definition()
        if isinstance(definition, Inductive) and name in definition.tags:
            constructor = definition.constructor(name)
            make = partial(self._value, definition, constructor)
            return make if constructor.fields else make()
        constant = member(f"{definition.name}.{name}", f"{definition.name} has no `.{name}`")
        return constant if constant.definition.variables else constant()

    def __repr__(self) -> str:
        return self._definition().name

    def _value(
        self, definition: Inductive, constructor: Constructor, /, *given: Operand, **named: Operand
    ) -> Expr | Untyped:
        fields, label = constructor.fields, f"{definition.name}.{constructor.name}"
        rest = [field.name for field in fields[len(given) :]]
        if len(given) > len(fields) or set(rest) != set(named):
            raise IllTyped(f"{label} takes ({', '.join(field.name for field in fields)})")
        arguments = list(zip(fields, (*given, *(named[name] for name in rest)), strict=True))

        def at(type_: Type) -> Term:
            if not isinstance(type_, Named) or type_.definition != definition:
                raise IllTyped(f"expected a term in {type_}, got {label}")
            values: dict[Node, Any] = definition.at(type_.args)
            for field, argument in arguments:
                values[field] = term_of(argument, substitute(field.type, values))
            return construct(type_, constructor.name, *(values[field] for field in fields))

        known = definition.at(self._args) if self._args else {}
        for field, argument in arguments:
            if isinstance(argument, Expr):
                read_off(field.type, argument.type, known)
        if not known.keys() >= set(definition.variables):
            return Untyped(label, at)
        return Expr(at(Named(definition, tuple(known[var] for var in definition.variables))))


def _of_library(name: str) -> DataType:
    return DataType(lambda: TYPES[name].definition)


Bool, Char, String, Unit = map(_of_library, ("Bool", "Char", "String", "Unit"))
List, Option, Subtype = map(_of_library, ("List", "Option", "Subtype"))
none, some = Option.none, Option.some
