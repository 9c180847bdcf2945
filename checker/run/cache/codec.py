"""Dataclasses to JSON values and back. The type asked for, never the data, says what is built."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")


def encode(value: Any) -> dict[str, Any]:
    """The `default` of `json.dumps`: the fields of a dataclass that differ from their defaults."""
    defaults = _defaults(value.__class__)
    return {name: content for name, usual in defaults if (content := getattr(value, name)) != usual}


@cache
def _defaults(kind: type) -> list[tuple[str, Any]]:
    return [(field.name, field.default) for field in fields(kind) if field.compare]


def decode(kind: type[T], data: Any) -> T:
    """Raises TypeError, ValueError or KeyError where the data does not fit."""
    value: T = _decoder(kind)(data)  # type: ignore[arg-type]
    return value


@cache
def _decoder(kind: Any) -> Callable[[Any], Any]:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType:
        (present,) = (each for each in arguments if each is not NoneType)
        return lambda data: None if data is None else _decoder(present)(data)
    if origin is tuple:
        item = _decoder(arguments[0])
        return lambda data: tuple(map(item, _checked(data, list)))
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind)
        return lambda data: kind(
            **{name: _decoder(hints[name])(part) for name, part in _checked(data, dict).items()}
        )
    if isinstance(kind, type) and issubclass(kind, Enum):
        return kind
    return lambda data: _checked(data, origin or kind)


def _checked(data: Any, kind: type) -> Any:
    if not isinstance(data, kind):
        raise TypeError(f"expected {kind.__name__}")
    return data
