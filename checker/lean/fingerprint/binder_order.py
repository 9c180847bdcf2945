"""A canonical order for a theorem's binders or a structure's fields, so that `diff` can see that
`(a : ℕ) (b : ℤ)` and `(b : ℤ) (a : ℕ)` say the same.

Two things limit the reordering. A binder stays after those that its type names. And any binder
whose type is a class is an instance for those that follow. So one that may be a class does not move
past one whose type may need an instance.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from checker.lean.fingerprint.spelling import Spelling
from checker.lean.syntax.tokens import nesting, words

# A type that is written with these and variables is no class, and looks for no instance.
_PLAIN = words(
    "Type Type* Sort Sort* Prop * → -> × ( ) Nat ℕ Int ℤ Rat ℚ Real ℝ ℂ Bool String Char Unit "
    "List Array Option Set Finset Multiset Fin"
)
_RELATIONS = words("= ≠ < ≤ > ≥ <= >= ∈ ∉ ⊆ ⊂ ∧ ∨ ↔")
_AUTO_BOUND = re.compile(r"[a-z][0-9'₀-₉]*")


class _Binder(NamedTuple):
    name: str
    type: range
    tokens: list[int]


def binders_in_order(
    spelling: Spelling, header: Sequence[int], free: Collection[str], is_type: Callable[[str], bool]
) -> Spelling | None:
    """The declaration with its binders sorted, or None if their order may matter.

    `header` holds the indices of the binders' opening and closing brackets, and `free` the free
    names. `is_type` tells whether a name is an inductive type or a structure of the project's.
    """
    texts, groups = spelling.texts, list(zip(header[::2], header[1::2], strict=True))
    levels = {texts[at + 1] for at, text in enumerate(texts[:-1]) if text in ("Type", "Sort")}
    if any(_AUTO_BOUND.fullmatch(name) for name in free if name not in levels):
        return None  # an auto-bound name gets its type from its first use
    if "‹" in texts or "assumption" in texts:
        return None  # these take the last binder of a type
    if not groups or any(a[1] + 1 != b[0] for a, b in pairwise(groups)):
        return None
    binders = []
    for start, end in groups:
        if texts[start] == "[":
            name = texts[start + 1] if texts[start + 2] == ":" else "_"
            binders.append(_Binder(name, range(start, end), [*range(start, end + 1)]))
        elif ":" in texts[start:end]:
            colon = texts.index(":", start)
            binders += (
                _Binder(texts[at], range(colon + 1, end), [start, at, *range(colon, end + 1)])
                for at in range(start + 1, colon)
            )
        else:
            return None
    claim = [text.partition(".")[0] for text in texts[header[-1] :]]

    def key(binder: _Binder, placed: dict[str, int]) -> tuple[int, list[str]]:
        parts = (texts[at].partition(".") for at in binder.type)
        shape = [f"{placed.get(head, head)}{dot}{rest}" for head, dot, rest in parts]
        return [*claim, binder.name].index(binder.name) if binder.name != "_" else len(claim), shape

    return _in_order(spelling, binders, key, is_type)


def fields_in_order(
    spelling: Spelling, declared: Collection[int], is_type: Callable[[str], bool]
) -> Spelling | None:
    """The structure with its fields sorted, or None if their order may matter. `declared` holds the
    index of each field's name, which starts a line."""
    texts = spelling.texts
    fields = [
        _Binder(texts[start], range(start + 2, end), [*range(start, end)])
        for start, end in pairwise([*sorted(declared), len(texts)])
    ]
    if not fields or "::" in texts[: min(declared)]:
        return None
    return _in_order(spelling, fields, lambda field, placed: field.name, is_type)


def _in_order(
    spelling: Spelling,
    binders: Sequence[_Binder],
    key: Callable[[_Binder, dict[str, int]], Any],
    is_type: Callable[[str], bool],
) -> Spelling | None:
    texts = spelling.texts
    places = {each.name: at for at, each in enumerate(binders) if each.name != "_"}
    types = [[texts[at] for at in each.type] for each in binders]
    start, end = binders[0].tokens[0], binders[-1].tokens[-1] + 1
    if spelling.marks or any("_" in type_ for type_ in types):
        return None
    plain = [all(t in _PLAIN or t in places for t in type_) for type_ in types]
    is_instance = [
        not (is_plain or _is_no_class(type_, is_type))
        for is_plain, type_ in zip(plain, types, strict=True)
    ]
    earlier: dict[int, set[int]] = {}
    for at, binder in enumerate(binders):
        own = binder.name if types[at][0] == "[" else ""
        heads = {text.partition(".")[0] for text in types[at]} - {own}
        earlier[at] = {places[head] for head in heads if head in places}
        if places.get(binder.name, at) != at or any(other >= at for other in earlier[at]):
            return None  # a name means two things
        others = (each for each in range(at) if not (plain[at] or plain[each]))
        earlier[at].update(each for each in others if is_instance[at] or is_instance[each])
    placed: dict[str, int] = {}
    order = [*range(start)]
    while earlier:
        ready = (at for at, needed in earlier.items() if needed.isdisjoint(earlier))
        first = min(ready, key=lambda at: key(binders[at], placed))
        del earlier[first]
        placed[binders[first].name] = len(order)
        order += binders[first].tokens
    return spelling.rearranged([*order, *range(end, len(texts))])


def _is_no_class(type_: Sequence[str], is_type: Callable[[str], bool]) -> bool:
    """Whether a binder of this type cannot affect which instance is found: it is a structure or
    inductive type of the project's, or a proposition such as `a < b`, all of whose proofs are
    equal."""
    outer: list[str] = []
    depth = 0
    for text in type_:
        depth += nesting(text)
        outer = [] if not depth and text in ("→", "->", ",") else outer + [text] * (not depth)
    is_open = not {"fun", "λ", "if", "<|", "$", ":="}.isdisjoint(type_)
    return bool(outer) and not is_open and (is_type(outer[0]) or not _RELATIONS.isdisjoint(outer))
