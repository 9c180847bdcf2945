"""The recursive functions of a lowered problem, as tables that are filled on demand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import Value, bits
from checker.engines.evaluate.values import Function, Key
from checker.engines.lowering import Recursive

if TYPE_CHECKING:
    from checker.engines.evaluate.machine import Machine

MAX_DEPTH = 20
_PAST_THE_LIMIT = f"a recursion is deeper than the limit of {MAX_DEPTH}"


class _TooDeep(Exception):
    """Unwinds the stack, and asks the outermost call to compute the value at `key` first."""

    def __init__(self, function: Function, key: Key) -> None:
        self.function, self.key = function, key


class Recursion(Function):
    """A memoised function that keeps Python's stack short, however deep it recurses.

    At `MAX_DEPTH` the evaluation is abandoned, the deep call is computed from an empty stack, and
    the abandoned one is run again. This time it finds the deep value in the table.
    """

    def __init__(self, definition: Recursive, machine: Machine) -> None:
        super().__init__()
        self.definition, self.machine = definition, machine
        self.depth = 0

    def __missing__(self, key: Key) -> Value:
        if self.depth >= MAX_DEPTH:
            raise _TooDeep(self, key)
        if self.depth:
            self[key] = self.search(key)
            return self[key]
        pending = [key]
        while pending:
            try:
                self[pending[-1]] = self.search(pending[-1])
                pending.pop()
            except _TooDeep as deeper:
                if deeper.function is not self:
                    raise
                pending.append(deeper.key)
        return self[key]

    def search(self, key: Key) -> Value:
        if self.depth > MAX_DEPTH:
            raise Undecided(_PAST_THE_LIMIT)
        self.depth += 1
        try:
            value = self.machine.apply(self.definition.body, self.definition.parameters, key)
        except _TooDeep as deeper:
            if deeper.function is self and self.depth == 1 and not _is_hashable(key):
                raise Undecided(_PAST_THE_LIMIT) from None
            raise
        finally:
            self.depth -= 1
        self.machine.meter.admit(bits(value))
        return value


def _is_hashable(key: Key) -> bool:
    try:
        hash(key)
    except TypeError:
        return False
    return True
