"""Evaluates `s.toList` where its order does not matter.

Lean leaves that order unspecified, so the list itself is unknown. But `(s.toList.map f).sum` is the
same for every order, and there any one order may be used.
"""

from checker.library import lookup
from checker.logic import build
from checker.logic.definitions import Origin
from checker.logic.node import Node
from checker.logic.terms import Call, Term
from checker.logic.types import Number

# The list is the last argument of each. If it is permuted, these keep their values,
_ORDER_FREE = frozenset(
    {"List.length", "List.Mem", "List.Nodup", "List.toFinset", "Multiset.ofList"}
)
_ORDER_FREE_ON_NUMBERS = frozenset({"List.sum", "List.prod"})
# and the values of these are permuted.
_PERMUTED = frozenset({"List.map", "List.filter", "List.filterMap", "List.permutations"})


def in_some_order(call: Call) -> Call:
    name = _library_name(call)
    if name in _ORDER_FREE or (name in _ORDER_FREE_ON_NUMBERS and isinstance(call.type, Number)):
        return _at_listed(call) or call
    return call


def _at_listed(call: Call) -> Call | None:
    found = _listed(call.args[-1])
    return Call(call.definition, (*call.args[:-1], found), call.type) if found else None


def _listed(items: Node) -> Term | None:
    """For `s.toList`, or a map or filter of it, the same with a fixed order. Otherwise None."""
    if not isinstance(items, Call):
        return None
    name = _library_name(items)
    if name not in ("Multiset.toList", "Finset.toList"):
        return _at_listed(items) if name in _PERMUTED else None
    element, members = items.args
    if name == "Finset.toList":
        members = build.call(lookup("Finset.val"), element, members)
    return build.call(lookup("Multiset.representative"), element, members)


def _library_name(call: Call) -> str:
    return call.definition.name if call.definition.origin is Origin.LIBRARY else ""
