"""Instance goals, such as `Add ℕ`, and matching the type of an instance against one.

Matching has three answers. None means "perhaps": Lean might find a match by reducing terms that we
do not reduce.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from checker.lean.elaborate.unifier import is_meta
from checker.lean.elaborate.values import Alias
from checker.lean.project.classes import Class
from checker.lean.project.outline import Entry
from checker.logic import build
from checker.logic.binding import parts
from checker.logic.frozen import frozen
from checker.logic.node import Node
from checker.logic.offsets import offset
from checker.logic.terms import Call, Construct, Lit, Term, Var
from checker.logic.types import NAT, Fun, Named, Type, TypeVar, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

Answer = bool | None
Bindings = dict[Node, Node]


@frozen
class Vague:
    """An argument that we cannot read. `head` is its type former, such as `List`, if known."""

    head: Entry | str = ""


OUTPUT = Vague("output")  # in a goal: the instance is to supply this argument
Argument = Node | Vague


@frozen
class Goal:
    class_: Class
    args: tuple[Argument, ...]  # the explicit ones
    redefining: str = ""  # if an operation is named, only instances that may redefine it count


def every(answers: Iterable[Answer]) -> Answer:
    """Three-valued conjunction."""
    result: Answer = True
    for answer in answers:
        if answer is False:
            return False
        result = answer and result
    return result


def reduced(e: Elaborator, node: Node) -> Node:
    """The type as instance search sees it: through an `abbrev`, but not through a `def`."""
    while isinstance(node, Named) and isinstance(node.definition, Alias):
        if e.reducibility(node.definition) != "reducible":
            break
        node = build.carrier(node)
    return node


def is_same(e: Elaborator, left: Type, right: Type) -> bool:
    return left == right or Matcher(e, frozenset()).match(left, right) is True


class Matcher:
    """Matches patterns, in which `variables` stand for anything, and keeps their values."""

    def __init__(self, e: Elaborator, variables: frozenset[Node]) -> None:
        self.e, self.variables = e, variables
        self.bindings: Bindings = {}

    def match_all(self, patterns: Sequence[Argument], actuals: Sequence[Argument]) -> Answer:
        answer = every(map(self.match, patterns, actuals))
        return answer if len(patterns) == len(actuals) or answer is False else None

    def match(self, pattern: Argument, actual: Argument) -> Answer:
        if isinstance(actual, Vague):
            return True if actual is OUTPUT else None
        actual = reduced(self.e, actual)
        if isinstance(pattern, Vague):
            head = self.e.constants.entry(actual) if isinstance(actual, Type) else None
            name = type_name(actual) if isinstance(actual, Type) else pattern.head
            return None if pattern.head in ("", head, name) or is_meta(actual) else False
        pattern = reduced(self.e, pattern)
        if pattern in self.variables:
            known = self.bindings.setdefault(pattern, actual)
            return known is actual or Matcher(self.e, frozenset()).match(known, actual)
        if is_meta(actual) or is_meta(pattern):
            return None
        if isinstance(pattern, Term) and isinstance(actual, Term):
            return self._match_terms(pattern, actual)
        if type(pattern) is not type(actual) or not parts(pattern):
            return pattern == actual
        if isinstance(pattern, Named) and pattern.definition != getattr(actual, "definition", None):
            return False
        return self.match_all(parts(pattern), parts(actual))

    def _match_terms(self, pattern: Term, actual: Term) -> Answer:
        if pattern == actual and self.variables.isdisjoint(pattern.free):
            as_written = self.e.constants.as_written
            return as_written(pattern) == as_written(actual) or None
        if pattern.type == actual.type == NAT:
            (base, step), (other, total) = offset(pattern), offset(actual)
            if base in self.variables and other is None:
                return total >= step and self.match(base or pattern, Lit(total - step, NAT))
            if base and other and step and step == total:
                return self.match(base, other)
        return False if _is_rigid(pattern) and _is_rigid(actual) else None


def _is_rigid(term: Term) -> bool:
    """Whether reduction leaves it alone: a variable, a numeral or a constant constructor."""
    if isinstance(term, Construct):
        return not term.args
    if isinstance(term, Call):
        return term.definition.name in ("Bool.true", "Bool.false")
    return isinstance(term, Var) or (isinstance(term, Lit) and term.type == NAT)


def specificity(e: Elaborator, args: Sequence[Argument], variables: frozenset[Node]) -> list[int]:
    """Lean indexes instances by the symbols of their arguments, from left to right, and tries one
    that has a symbol before one that has a variable at the first place where they differ.

    So `Width Bool`, which gives [1], comes before `Width α`, which gives [0], whichever is older.
    """

    def symbols(arg: Argument) -> Iterator[int]:
        if isinstance(arg, Vague):
            yield 2  # it is uncertain, and so must not hide behind a certain one
            return
        arg = reduced(e, arg)
        if isinstance(arg, Term | TypeVar):
            base = offset(arg)[0] if isinstance(arg, Term) else arg  # `n + 1` counts as `n`
            yield int(base not in variables and not isinstance(arg, TypeVar))
            return
        yield 1
        for part in (arg.domain,) if isinstance(arg, Fun) else parts(arg):
            yield from symbols(part)

    return [symbol for arg in args for symbol in symbols(arg)]
