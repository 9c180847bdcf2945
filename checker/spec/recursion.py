"""`with recursive():`, within which definitions and types may mention themselves and each other.

Their functions run when the block ends, by which time Python has bound all their names. One that is
mentioned before it is finished gives a stand-in, which `Cycle` then replaces.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from checker.logic.binding import walk
from checker.logic.definitions import Definition, Inductive
from checker.logic.errors import IllTyped
from checker.logic.names import HYGIENE_MARK
from checker.logic.node import Node
from checker.logic.recursion import Cycle, Member, function_stand_in, type_stand_in
from checker.logic.terms import Bind, Binding, Call, Op, Prim
from checker.logic.types import Fun, Named, Prod
from checker.spec.context import Context, DataContext


class _Unfinished:
    def __init__(self, name: str, given: Context, make: Callable[[], Member]) -> None:
        self.name, self.given, self.make = name, given, make
        self.may_start = self.is_started = False
        self.equation: Member | None = None
        self.finished: Member | None = None
        self.stand_in: Member | None = None

    def start(self) -> None:
        if not self.may_start:
            raise IllTyped(f"{self.name} is not defined until its `with recursive()` ends")
        if not self.is_started:
            self.is_started = True
            self.equation = self.make()

    def __call__(self) -> Any:
        if not (self.finished or self.stand_in):
            self.start()
            self.stand_in = self.stand_in or self._stand_in()
        return self.finished or self.stand_in

    def _stand_in(self) -> Member:
        if isinstance(self.given, DataContext):
            return type_stand_in(self.name, self.given.variables)
        result = self.equation.type if isinstance(self.equation, Definition) else self.given.result
        if result is None:
            raise IllTyped(f"{self.name} is recursive, so it must first say `given.returns(type)`")
        return function_stand_in(self.name, self.given.binders, result)


_block: ContextVar[list[_Unfinished] | None] = ContextVar("block", default=None)


def is_in_block() -> bool:
    return _block.get() is not None


def defined(name: str, given: Context, make: Callable[[], Member]) -> Callable[[], Any]:
    """A function that returns the definition. Outside a block it is made now, so errors raise
    here."""
    if (block := _block.get()) is None:
        made = make()
        return lambda: made
    block.append(_Unfinished(name, given, make))
    return block[-1]


@contextmanager
def recursive() -> Iterator[None]:
    if is_in_block():
        raise IllTyped("one `with recursive()` cannot be inside another")
    block: list[_Unfinished] = []
    token = _block.set(block)
    try:
        yield
        for each in block:
            each.may_start = True
        for each in block:
            each.start()
    finally:
        _block.reset(token)
    equations = [each.equation for each in block if each.equation]
    if len({each.name for each in block}) < len(block) or len(set(map(type, equations))) > 1:
        raise IllTyped("a `with recursive()` holds definitions or types, of different names")
    for each, equation in zip(block, equations, strict=True):
        if each.stand_in and each.stand_in.variables != equation.variables:
            raise IllTyped(f"{each.name} is used before it has asked for all its parameters")
        _check_positive(equation)
    for each, member in zip(block, Cycle(*equations).members, strict=True):
        each.finished = member


def _check_positive(equation: Member) -> None:
    """Require strict positivity, as Lean does. Without it the type or predicate may not exist."""
    roots: list[Node] = []
    if isinstance(equation, Inductive):
        roots += (field.type for each in equation.constructors for field in each.fields)
    elif equation.is_inductive:
        roots.append(equation.body)
    if not all(map(_is_positive, roots)):
        raise IllTyped(f"{equation.name} occurs in its own definition, and not positively")


def _is_positive(node: Node) -> bool:
    match node:
        case Prim(Op.AND | Op.OR, operands) | Named(Inductive(), operands):
            return all(map(_is_positive, operands))
        case Prod(left, right):
            return _is_positive(left) and _is_positive(right)
        case (
            Prim(Op.IMPLIES, (before, after))
            | Fun(before, after)
            | Bind(Binding.FORALL | Binding.EXISTS, before, after)
        ):
            return not _recurses(before) and _is_positive(after)
        case Call(_, args):
            return not _recurses(*args)
    return not _recurses(node)


def _recurses(*roots: Node) -> bool:
    uses = (node for node in walk(*roots) if isinstance(node, Call | Named))
    return any(use.definition.name.endswith(HYGIENE_MARK) for use in uses)
