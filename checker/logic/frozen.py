"""Immutable dataclasses that cost little at start-up."""

from dataclasses import Field, dataclass, field, fields
from operator import attrgetter
from reprlib import recursive_repr
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field, Field))
def frozen(cls: type[T]) -> type[T]:
    """As `@dataclass(frozen=True)`, but only the type checker forbids assigning to a field.

    That decorator compiles six methods for each class, which for 200 classes was a third of a short
    run. This compiles `__init__` alone, and its plain assignments are quicker too.
    """
    made: Any = dataclass(cls, eq=False, repr=False)
    names = [each.name for each in fields(made) if each.compare]
    key: Any = (
        attrgetter(*names) if names[1:] else lambda self: (*map(self.__getattribute__, names),)
    )

    def equals(self: T, other: object) -> Any:
        return key(self) == key(other) if type(other) is type(self) else NotImplemented

    methods = {"__eq__": equals, "__hash__": lambda self: hash(key(self)), "__repr__": _shown}
    for name, method in methods.items():
        if vars(cls).get(name) is None:
            setattr(cls, name, method)
    return cls


@recursive_repr()
def _shown(self: Any) -> str:
    parts = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(parts)})"
