"""Decides whether a proof for finite discrete types of every size proves the statement.

This is what separates `proved` from `proved-finite`. `_has_finite_models` gives the argument.
"""

from collections.abc import Iterator
from itertools import zip_longest

from checker.engines.lowering import Problem, is_finite
from checker.library.assumptions import declared_discrete, declared_finite
from checker.logic.binding import parts
from checker.logic.definitions import Binder, Variable
from checker.logic.errors import Unhandled
from checker.logic.node import Node
from checker.logic.statement import Statement
from checker.logic.terms import BIG_OPERATORS, FALSE, Bind, Binding, Op, Prim, Var
from checker.logic.types import Fin, Type, TypeVar, ground, signature
from checker.printing.lean import label


def beyond_finite(problem: Problem, *, with_goal: bool = True) -> str:
    """In words, how the statement covers more than finite discrete types. Empty if it does not.

    Without `with_goal`, the question is about the hypotheses alone, as it is for a clash.
    """
    discrete = declared_discrete(problem.statement)
    coarse = [t for t in problem.types if t in problem.discrete_types and t not in discrete]
    widths = [
        (may_be_infinite(problem, with_goal=with_goal), "may be infinite"),
        (coarse, "may carry any σ-algebra"),
    ]
    return " and ".join(f"{_listed(types)} {how}" for types, how in widths if types)


def may_be_infinite(problem: Problem, *, with_goal: bool = True) -> list[TypeVar]:
    """The types that keep a proof for finite types from being a proof as stated.

    A type that is not assumed finite is one of them, unless two things hold. Lowering must have
    used no definition that is right on finite types only, as that of `Set.ncard` is. And any
    counterexample must shrink to a finite one: `f a = f b → f b = f a` speaks of four points, so
    one on an infinite type would give one on those four.
    """
    finite = declared_finite(problem.statement)
    open_ended = [type_ for type_ in problem.types if type_ not in finite]
    is_faithful = problem.finite_types.isdisjoint(open_ended)
    is_enough = is_faithful and _has_finite_models(problem, frozenset(open_ended), with_goal)
    return [] if is_enough else open_ended


def clashing_part(statement: Statement, clash: tuple[str, ...]) -> Statement:
    """The named hypotheses with what they mention, and all that is assumed of their types."""
    named = [hypothesis for hypothesis in statement.hypotheses if label(hypothesis) in clash]
    used = frozenset[Node]().union(*(hypothesis.prop.free for hypothesis in named))
    types = used.intersection(statement.types)

    def is_kept(binder: Binder) -> bool:
        if isinstance(binder, Variable):
            return binder.var in used
        return binder in named or (binder.instance and binder.prop.free <= types)

    return Statement(tuple(filter(is_kept, statement.binders)), FALSE)


def _listed(types: list[TypeVar]) -> str:
    return ", ".join(type_.name for type_ in types)


def _has_finite_models(problem: Problem, wide: frozenset[TypeVar], with_goal: bool) -> bool:
    """Whether any counterexample can be cut down to one in which the wide types are finite.

    Keep only the points that variables, witnesses and sums name. Universal facts survive the cut,
    so it is enough that finitely many points are named. `∀ a, p a` survives any cut, and `∃ a, p a`
    names one point; but `∀ a, ∃ b, r a b` may name a new point for each one that is kept.
    """
    if not wide:
        return True
    if problem.unspecified or problem.recursive:
        return False
    if not all(_names_finitely_many(var.type, wide) for var in problem.variables):
        return False
    # The size in `Fin (if p then 0 else 1)` must stay as it is, and so must p.
    facts: list[tuple[Node, bool | None]] = [(var.type, None) for var in problem.variables]
    facts += [(premise.formula, True) for premise in problem.premises]
    if with_goal:
        facts.append((problem.goal, False))
    return all(_survives(formula, holds, frozenset(), wide) for formula, holds in facts)


def _names_finitely_many(type_: Type, wide: frozenset[TypeVar]) -> bool:
    """Whether a variable of this type names only finitely many points of the wide types.

    `a : α` and `f : Fin 3 → α` do, and `p : α → Prop` names none. `f : α → α` names `f a`, `f (f
    a)` and so on. A function of functions on α is refused too, as a cut changes its domain.
    """
    domains, result = signature(type_)
    if any(signature(domain)[0] and domain.free & wide for domain in domains):
        return False
    return ground(result) not in wide or all(is_finite(domain, wide) for domain in domains)


def _survives(
    node: Node, holds: bool | None, loose: frozenset[Var], wide: frozenset[TypeVar]
) -> bool:
    """Whether a cut that keeps finitely many more points leaves the node's value as it is.

    `holds` is the truth value to keep, or None for either. The `loose` variables are the enclosing
    bound ones that take infinitely many values, so a point that depends on one cannot be kept.
    """
    if wide.isdisjoint(node.free):
        return True
    if not isinstance(node, Bind):
        return all(_survives(part, sign, loose, wide) for part, sign in _signed_parts(node, holds))
    if node.kind not in (Binding.LAMBDA, Binding.FORALL, Binding.EXISTS, *BIG_OPERATORS):
        raise Unhandled(node.kind)
    var = node.var
    depends = not loose.isdisjoint(node.free)
    is_quantifier = node.kind in (Binding.FORALL, Binding.EXISTS)
    is_universal = is_quantifier and holds is (node.kind is Binding.FORALL)
    is_witnessed = is_quantifier and holds is (node.kind is Binding.EXISTS)
    is_point = var.type in wide and node.kind is not Binding.LAMBDA
    if var.type.free & wide and not (is_point and (is_universal or not depends)):
        return False
    # A witness, or a point of a sum, takes finitely many values for each value of those outside.
    is_chosen = is_witnessed or node.kind in BIG_OPERATORS
    is_loose = (
        depends
        if is_chosen
        else not is_finite(var.type, wide) or (depends and isinstance(var.type, Fin))
    )
    inner = loose | {var} if is_loose else loose - {var}
    sign = holds if is_quantifier else None
    # The guard of a sum is read at every point, not only at those that meet it.
    everywhere = inner if is_finite(var.type, wide) else inner | {var}
    return (
        _survives(node.body, sign, inner, wide)
        and _survives(node.guard, None, everywhere, wide)
        and _survives(var.type, None, loose, wide)
    )


def _signed_parts(node: Node, holds: bool | None) -> Iterator[tuple[Node, bool | None]]:
    """Each part with the truth value that it must keep, or None if its whole value must stay."""
    flipped = None if holds is None else not holds
    signs = {
        Op.NOT: [flipped],
        Op.IMPLIES: [flipped, holds],
        Op.AND: [holds] * 2,
        Op.OR: [holds] * 2,
    }
    yield from zip_longest(parts(node), signs.get(node.op, ()) if isinstance(node, Prim) else ())
