"""A theorem as tokens, with every declaration that they refer to, directly or not.

`diff` compares this where a statement cannot be read. `judge/compare/tokens.py` says how.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from checker.logic.definitions import Location

# How the labels of two kinds of link start.
INSTANCE = "instance"
ONLY_FIELD = "only field"  # `x.f` may be this `T.f`, and could be nothing else if `x` is a `T`


@dataclass(frozen=True, eq=False)
class Reached:
    """One declaration, with the names of its bound variables and of what it links to abstracted."""

    name: str
    location: Location
    text: str  # as written
    skeleton: str  # a digest of its tokens, without `words`
    words: tuple[str, ...]  # the parts of its other identifiers, in order
    declares: frozenset[str]  # its own last name, and those of its constructors or fields
    links: tuple[tuple[str, int], ...]  # what it refers to: a label, and a key in `declarations`
    movable: frozenset[str]  # its constructors that may be reordered, unless…
    is_positional: bool  # …something reached can observe their order
    counts_fields: bool  # it may tell which field of a structure comes first
    in_order: "Reached | None" = None  # the same, with its binders or fields sorted


@dataclass(frozen=True, eq=False)
class Reach:
    root: Reached
    declarations: Mapping[int, Reached]
    in_sight: frozenset[str]  # the names that its file and that file's imports declare
