"""Lean's dotted names."""

from collections.abc import Iterator

HYGIENE_MARK = "✝"  # no source can write a name that holds it


def join(namespace: str, name: str) -> str:
    return f"{namespace}.{name}" if namespace and name else namespace or name


def short_name(name: str) -> str:
    return name.rpartition(".")[2] or name


def enclosing(namespace: str) -> Iterator[str]:
    """A namespace and those around it, innermost first, without the root."""
    while namespace:
        yield namespace
        namespace = namespace.rpartition(".")[0]


# A copy of a generic constant that takes operations as arguments is named like `List.sum@α:Add`.
SPECIALISED = "@"


def as_written(name: str) -> str:
    """The name that Lean has for a constant, without what follows `SPECIALISED`."""
    return name.partition(SPECIALISED)[0]
