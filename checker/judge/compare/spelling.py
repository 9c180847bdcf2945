"""Removes the differences between two ways of writing one term."""

from collections.abc import Callable
from typing import Any

from checker.logic.binding import map_parts, substitute
from checker.logic.definitions import Definition, Origin
from checker.logic.node import Node
from checker.logic.terms import Apply, Bind, Binding, Call, Lit, Op, Prim, Term, Var
from checker.logic.types import Number

_ABBREVIATIONS = ("Function.comp", "id", "Nat.succ")
_NOT_NOTATION = (Op.WRAP, Op.UNWRAP, Op.FINITE)


def is_notation(definition: Definition) -> bool:
    """Whether a library constant is only another name for a primitive, as `Prod.fst` is."""
    if definition.origin is not Origin.LIBRARY or definition.finite or definition.discrete:
        return False
    match definition.body:
        case Prim(op, args) if args and all(isinstance(arg, Var) for arg in args):
            return op not in _NOT_NOTATION
    return definition.name in _ABBREVIATIONS


def is_trivial(conclusion: Term) -> bool:
    """Such as `a + b = a + b`, which is not another way to write `a + b = b + a`."""
    match conclusion:
        case Prim(Op.EQ | Op.LE | Op.IFF, (left, right)):
            return left == right
    return False


def plain(term: Term, unfolds: Callable[[Definition], bool] = is_notation) -> Term:
    """The term with some definitions unfolded, and no redex or needless cast."""
    done: dict[Node, Any] = {}

    def visit(node: Node) -> Any:
        if not isinstance(node, Term) or isinstance(node, Var | Lit):
            return node
        if node not in done:
            done[node] = reduced(map_parts(node, visit))
        return done[node]

    def reduced(term: Term) -> Any:
        match term:
            case Call(definition, args) if unfolds(definition):
                return visit(substitute(definition.body, definition.at(args)))
            case Apply(Bind(Binding.LAMBDA, var, body), argument):
                return visit(substitute(body, {var: argument}))
            case Bind(Binding.LAMBDA, var, Apply(function, argument)) if (
                argument == var and var not in function.free
            ):
                return function
            case Bind(Binding.LAMBDA, _, Lit(value)):
                return Lit(value, term.type)
            case Apply(Lit(value)):
                return Lit(value, term.type)
            case Prim((Op.FST | Op.SND) as op, (Prim(Op.PAIR, components),)):
                return components[op is Op.SND]
            case Prim(Op.CAST, (Lit(value, Number()),), Number() as target):
                return Lit(value, target)
            case Prim(Op.CAST, (Prim(Op.CAST, inner),), Number() as target):
                return Prim(Op.CAST, inner, target)
        return term

    result: Term = visit(term)
    return result
