"""A theorem as tokens, with every declaration that they reach. It is all that is known of a
statement that cannot be read."""

from collections.abc import Mapping
from dataclasses import dataclass

from checker.logic.definitions import Location

# How the labels of two kinds of link start.
INSTANCE = "instance"
ONLY_FIELD = "only field"  # `x.f` may be this `T.f`, and could be nothing else if `x` is a `T`


@dataclass(frozen=True, eq=False)
class Reached:
    """One declaration. Its bound variables have no names, nor have the definitions that it uses."""

    name: str
    location: Location
    text: str  # as written
    skeleton: str  # a digest of all but its words
    words: tuple[str, ...]  # the parts of its other identifiers, in order
    declares: frozenset[str]  # its own last name, and those of its constructors or fields
    links: tuple[tuple[str, int], ...]  # how it comes to each declaration, and the key of that
    movable: frozenset[str]  # constructors whose order matters only to what is positional
    is_positional: bool
    counts_fields: bool  # it may tell which field of a structure comes first
    in_order: "Reached | None" = None  # with its binders or its fields in one order


@dataclass(frozen=True, eq=False)
class Reach:
    root: Reached
    declarations: Mapping[int, Reached]
    in_sight: frozenset[str]  # the names that its file and that file's imports declare
