"""Removes the differences between two ways of writing one term."""

from collections.abc import Callable
from typing import Any

from checker.logic.binding import field_of, map_parts, substitute
from checker.logic.data import alternatives
from checker.logic.definitions import Definition, Origin
from checker.logic.node import Node
from checker.logic.terms import (
    Apply,
    Bind,
    Binding,
    Call,
    Construct,
    Lit,
    Op,
    Prim,
    Project,
    Str,
    Term,
    Var,
)
from checker.logic.types import NAT, Number

_ABBREVIATIONS = ("Function.comp", "id", "Nat.succ")
_NOT_NOTATION = (Op.WRAP, Op.UNWRAP, Op.FINITE)
MAX_REORDERED_ROWS = 300


def is_notation(definition: Definition) -> bool:
    """Whether a library constant is only another name for a primitive, as `Prod.fst` is."""
    if definition.origin is not Origin.LIBRARY or definition.finite or definition.discrete:
        return False
    match definition.body:
        case Construct(_, args) if all(isinstance(arg, Var) for arg in args):
            return True
        case Project(_, Var()):
            return True
        case Prim(op, args) if args and all(isinstance(arg, Var) for arg in args):
            return op not in _NOT_NOTATION
    return definition.name in _ABBREVIATIONS


def is_trivial(conclusion: Term) -> bool:
    """Whether its sides are identical. `a + b = a + b` must not pass for `a + b = b + a`."""
    match conclusion:
        case Prim(Op.EQ | Op.LE | Op.IFF, (left, right)):
            return left == right
    return False


def exclusive_runs(term: Prim) -> list[int]:
    """The lengths of the runs of a match's alternatives within which no value fits two.

    The first alternative that fits applies, so the order within such a run cannot matter. In `| []
    => a | [x] => b | _ => c` the first two may change places, and the last may not move.
    """
    patterns = [row.pattern for row in alternatives(term)]
    runs: list[list[Term]] = [[]]
    for pattern in patterns:
        if len(runs[-1]) >= MAX_REORDERED_ROWS or not all(_exclude(pattern, p) for p in runs[-1]):
            runs.append([])
        runs[-1].append(pattern)
    return list(map(len, runs))


def _exclude(one: Term, other: Term) -> bool:
    """Whether two patterns are known to fit no common value. In `Fin 2`, 0 and 2 are one."""
    match one, other:
        case Construct(), Construct():
            differ = one.constructor != other.constructor
            return differ or any(map(_exclude, one.args, other.args))
        case Prim(Op.PAIR, parts), Prim(Op.PAIR, others):
            return any(map(_exclude, parts, others))
        case (Str(), Str()) | (Lit(_, Number()), Lit()):
            return one != other
        case Lit(value), Prim(Op.ADD, (_, Lit(least))):
            return one.type == NAT and value < least
        case Prim(Op.ADD), Lit():
            return _exclude(other, one)
    return False


def plain(term: Term, unfolds: Callable[[Definition], bool] = is_notation) -> Term:
    """The term with some definitions unfolded, and no redex, `let` or needless cast."""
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
            case Prim(Op.MATCH, (subject, Bind(_, var, Prim(_, (pattern, body))))) if (
                pattern == var
            ):
                return visit(substitute(body, {var: subject}))
            case Project(field, Construct() as value):
                return field_of(value, field)
            case Prim(Op.CAST, (Lit(value, Number()),), Number() as target):
                return Lit(value, target)
            case Prim(Op.CAST, (Prim(Op.CAST, inner),), Number() as target):
                return Prim(Op.CAST, inner, target)
        return term

    result: Term = visit(term)
    return result
