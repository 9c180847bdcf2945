"""Recursive definitions. Only structural recursion on ℕ is accepted: it always has one solution."""

from __future__ import annotations

from checker.lean.errors import Unreadable
from checker.logic import build
from checker.logic.binding import bind, fresh, map_parts, opened, parts, substitute, walk
from checker.logic.definitions import Definition
from checker.logic.node import Node
from checker.logic.terms import Apply, Bind, Binding, Call, Lit, Op, Prim, Term, Var
from checker.logic.types import NAT, Fun


def unreadable_recursion(at: int | None = None) -> Unreadable:
    return Unreadable("recursion", "recursion is read only in a `def` whose type is written", at)


def tie(stand_in: Definition, body: Term) -> Term:
    """The body, with its calls of `stand_in` turned into recursion."""
    calls = [node for node in walk(body) if isinstance(node, Call) and node.definition is stand_in]
    if not calls:
        return body
    variables = stand_in.variables
    varying = [n for n, var in enumerate(variables) if any(call.args[n] != var for call in calls)]
    passed = [var for n in varying if isinstance(var := variables[n], Var)]
    type_ = body.type
    for var in reversed(passed):
        type_ = Fun(var.type, type_)
    if len(passed) < len(varying) or type_.free & set(passed):
        raise Unreadable("dependent recursion", "a type changes in a recursive call")
    itself = fresh("self", type_)

    def replace(node: Node) -> Node:
        if not isinstance(node, Term):
            return node
        node = map_parts(node, replace)
        if isinstance(node, Call) and node.definition is stand_in:
            return build.apply(
                itself, *(arg for n in varying if isinstance(arg := node.args[n], Term))
            )
        return node

    function = replace(body)
    if not isinstance(function, Term):
        raise TypeError("a term became a type")
    for var in reversed(passed):
        bound = fresh(var.name, var.type)
        function = bind(Binding.LAMBDA, bound, substitute(function, {var: bound}))
    _check_structural(itself, function)
    return build.apply(build.prim(Op.RECURSE, bind(Binding.LAMBDA, itself, function)), *passed)


def _check_structural(itself: Var, function: Term) -> None:
    arguments = []
    while isinstance(function, Bind) and function.kind is Binding.LAMBDA:
        var, function, _ = opened(function)
        arguments.append(var)
    for position, var in enumerate(arguments):
        if var.type == NAT and _descends(function, itself, position, var, 0):
            return
    raise Unreadable("recursion", "only structural recursion on ℕ is supported")


def _descends(node: Node, itself: Var, position: int, var: Var, least: int) -> bool:
    """Whether every recursive call is at a number below `var`, which is at least `least`."""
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
    """The d for which the term is exactly `var - d`."""
    match term:
        case Prim(Op.ADD | Op.SUB, (rest, Lit(int(step)))):
            drop = _drop(rest, var, least)
            if drop is None:
                return None
            drop += step if term.op is Op.SUB else -step
            return drop if drop <= least else None
    return 0 if term == var else None
