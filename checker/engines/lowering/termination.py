"""Which recursive definitions may be given to a solver as an equation.

A file that Lean never compiled may hold `f n = f n + 1`, from which a solver would prove anything.
So a project's equation must be structural on ℕ: in one position, each recursive call has the
parameter less a positive numeral, under conditions that keep that subtraction from stopping at 0.
Such an equation, like `f n = if n = 0 then 1 else 2 * f (n - 1)`, has exactly one solution.
"""

from typing import Any, NamedTuple

from checker.logic import build
from checker.logic.binding import bind, fresh, map_parts, parts, substitute, walk
from checker.logic.definitions import Definition
from checker.logic.errors import Unsupported
from checker.logic.node import Node
from checker.logic.terms import Apply, Binding, Call, Lit, Op, Prim, Term, Var
from checker.logic.types import NAT, Prod, function_type


class Fixpoint(NamedTuple):
    """A definition as `itself = function`, a function of the variables that its calls change."""

    itself: Var
    function: Term
    passed: tuple[Var, ...]


def fixpoint(definition: Definition) -> Fixpoint:
    if definition.cycle and len(definition.cycle.members) > 1:
        raise Unsupported(f"{definition.name} is mutually recursive", "recursion")
    variables, body = definition.variables, definition.body
    calls = [
        node for node in walk(body) if isinstance(node, Call) and node.definition == definition
    ]
    varying = [n for n, var in enumerate(variables) if any(call.args[n] != var for call in calls)]
    passed = tuple(var for n in varying if isinstance(var := variables[n], Var))
    type_ = function_type([var.type for var in passed], body.type)
    fixed = [var.type for var in variables if isinstance(var, Var)]
    if len(passed) < len(varying) or any(each.free & set(passed) for each in (type_, *fixed)):
        raise Unsupported("a type changes in a recursive call", "recursion")
    itself = fresh("self", type_)

    def replace(node: Any) -> Any:
        if not isinstance(node, Term):
            return node
        node = map_parts(node, replace)
        if isinstance(node, Call) and node.definition == definition:
            arguments = (arg for n in varying if isinstance(arg := node.args[n], Term))
            return build.apply(itself, *arguments)
        return _with_last_row_tested(node, itself)

    function = replace(body)
    for var in reversed(passed):
        bound = fresh(var.name, var.type)
        function = bind(Binding.LAMBDA, bound, substitute(function, {var: bound}))
    return Fixpoint(itself, function, passed)


def _with_last_row_tested(term: Term, itself: Var) -> Term:
    """Append an unreachable row to a match on several subjects, if its last row recurses.

    The last row is lowered without its test, since Lean has checked that some row fits. But that
    test may be all that shows the recursive call to descend. So a copy of a row with no call is put
    after it.
    """
    match term:
        case Prim(Op.MATCH, (subject, *rows)) if isinstance(subject.type, Prod) and rows:
            spare = [row for row in rows if itself not in row.free]
            if itself in rows[-1].free:
                return Prim(Op.MATCH, (*term.args, *spare[:1]), term.type)
    return term


def is_structural(function: Var, parameters: tuple[Var, ...], body: Term) -> bool:
    """Whether the lowered equation `function(*parameters) = body` descends in some position."""
    return any(
        var.type == NAT and _descends(body, function, position, var, 0)
        for position, var in enumerate(parameters)
    )


def _descends(node: Node, itself: Var, position: int, var: Var, least: int) -> bool:
    """Whether every recursive call is at a number below `var`, which is at least `least`.

    Each `if` on the way to a call may raise `least`. In `if n = 0 then 1 else f (n - 1)` the call
    is made only where `1 ≤ n`, so `n - 1` is below n. With no such test, it is 0 again at 0.
    """
    if itself not in node.free:
        return True
    inner = [(part, least) for part in parts(node)]
    if isinstance(node, Prim) and node.op is Op.ITE:
        condition, then, otherwise = node.args
        inner = [
            (condition, least),
            (then, _least(condition, True, var, least)),
            (otherwise, _least(condition, False, var, least)),
        ]
    elif isinstance(node, Apply | Var) and build.spine(node)[0] == itself:
        arguments = build.spine(node)[1]
        drop = _drop(arguments[position], var, least) if position < len(arguments) else None
        if drop is None or drop <= 0:
            return False
        inner = [(argument, least) for argument in arguments]
    return all(_descends(part, itself, position, var, bound) for part, bound in inner)


def _least(condition: Term, holds: bool, var: Var, least: int) -> int:
    """A lower bound on `var`, given the old one and that the condition has this truth value."""
    match condition:
        case Prim(Op.NOT, (inner,)):
            return _least(inner, not holds, var, least)
        case Prim(Op.AND, sides) if holds:
            return max(_least(side, holds, var, least) for side in sides)
        case Prim(Op.EQ, (left, Lit(int(value)))) if left == var and not holds:
            return least + (value == least)
        case Prim(Op.LE | Op.LT, (Lit(int(value)), right)) if right == var and holds:
            return max(least, value + (condition.op is Op.LT))
        case Prim(Op.LE | Op.LT, (left, Lit(int(value)))) if left == var and not holds:
            return max(least, value + (condition.op is Op.LE))
        case Prim(Op.OR, sides) if not holds:
            return _least(sides[1], holds, var, _least(sides[0], holds, var, least))
    return least


def _drop(term: Term, var: Var, least: int) -> int | None:
    """The d for which the term is exactly `var - d`, with no truncation at 0; or None."""
    match term:
        case Prim(Op.ADD | Op.SUB, (rest, Lit(int(step)))):
            drop = _drop(rest, var, least)
            if drop is None:
                return None
            drop += step if term.op is Op.SUB else -step
            return drop if drop <= least else None
    return 0 if term == var else None
