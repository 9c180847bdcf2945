"""What compiled code is, and what it costs."""

from collections.abc import Callable

from checker.engines.evaluate.numbers import Value
from checker.logic.binding import walk
from checker.logic.data import alternatives
from checker.logic.terms import Bind, Binding, Op, Prim, Term

Env = dict[int, Value]  # by slot: a variable's value, or a type variable's domain
Code = Callable[[Env], Value]

_LONGEST_PATH = 20


def cost(body: Term) -> int:
    """The work of one run of a function's body. Of a match, only one alternative counts."""
    size = body.size
    if isinstance(body, Prim) and body.op is Op.MATCH and body.args[1:]:
        size = max(row.body.size for row in alternatives(body)) + 2
    return min(size, _LONGEST_PATH) + 2


def is_worth_remembering(body: Term) -> bool:
    """Whether a body has a big operator, which makes it costly enough to cache."""
    return 0 < body.height and any(map(_is_big, walk(body)))


def _is_big(node: object) -> bool:
    if isinstance(node, Bind):
        return node.kind in (Binding.SUM, Binding.PRODUCT, Binding.GREATEST, Binding.LEAST)
    name = getattr(getattr(node, "definition", None), "name", "")
    return name in ("Finset.sum", "Finset.prod", "tsum", "List.sum")
