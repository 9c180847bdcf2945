"""Implications that hold by the form of the propositions, whatever their parts may mean."""

from collections.abc import Sequence

from checker.judge.compare.canonical_hash import KeyScope
from checker.judge.compare.spelling import is_trivial
from checker.library.hierarchy import derives
from checker.logic.binding import opened, substitute
from checker.logic.build import operands, prim
from checker.logic.terms import FALSE, TRUE, Bind, Binding, Op, Prim, Term, Var

MAX_STEPS = 5_000


def is_evident(facts: Sequence[Term], goal: Term, scope: KeyScope) -> bool:
    """Whether the goal follows by logic alone, as `a ≤ b` from `a < b`, or `A → B` from `A ↔ B`.

    The terms must have been through `spelling.plain`.
    """
    return _Deduction(scope).follows(list(facts), goal)


class _Deduction:
    def __init__(self, scope: KeyScope) -> None:
        self.key, self.has_laws = scope.key, scope.has_laws
        self.steps = 0

    def follows(self, facts: list[Term], goal: Term) -> bool:
        self.steps += 1
        if self.steps > MAX_STEPS:
            return False
        facts = [part for fact in facts for part in operands(Op.AND, fact)]
        if self._holds_outright(goal) or any(self._says(fact, goal) for fact in facts):
            return True
        return self._by_goal(facts, goal) or any(
            self._by_fact(fact, facts[:index] + facts[index + 1 :], goal)
            for index, fact in enumerate(facts)
        )

    def _holds_outright(self, goal: Term) -> bool:
        match goal:
            case Prim(Op.LE, (left, _)) if not self.has_laws(left.type, Op.LE):
                return False
        return goal == TRUE or is_trivial(goal)

    def _says(self, fact: Term, goal: Term) -> bool:
        if fact == FALSE or derives(fact, goal):
            return True
        weakenings = [fact]
        match fact:
            case Prim(Op.LT | Op.EQ, (left, _)) if not self.has_laws(left.type, Op.LE):
                pass  # a bare `<` may hold of equal things, and need not imply `≤`
            case Prim(Op.LT, (left, right)):
                weakenings += [prim(Op.LE, left, right), prim(Op.NOT, prim(Op.EQ, left, right))]
            case Prim(Op.EQ, (left, right)) if isinstance(goal, Prim) and goal.op is Op.LE:
                weakenings += [
                    Prim(Op.LE, sides, fact.type) for sides in (fact.args, (right, left))
                ]
        return self.key(goal) in map(self.key, weakenings)

    def _by_goal(self, facts: list[Term], goal: Term) -> bool:
        match goal:
            case Prim(Op.AND, sides):
                return all(self.follows(facts, side) for side in sides)
            case Prim(Op.OR, sides):
                return any(self.follows(facts, side) for side in sides)
            case Prim(Op.IMPLIES, (premise, conclusion)):
                return self.follows([*facts, premise], conclusion)
            case Prim(Op.IFF, (left, right)):
                return self.follows([*facts, left], right) and self.follows([*facts, right], left)
            case Bind(Binding.FORALL):
                var, body, _ = opened(goal)
                return self.follows([_at(fact, var) for fact in facts], body)
        return False

    def _by_fact(self, fact: Term, others: list[Term], goal: Term) -> bool:
        match fact, goal:
            case Prim(Op.IMPLIES, (premise, conclusion)), _:
                return self.follows(others, premise) and self.follows([*others, conclusion], goal)
            case Prim(Op.IFF, (left, right)), _:
                return any(
                    self.follows(others, one) and self.follows([*others, other], goal)
                    for one, other in ((left, right), (right, left))
                )
            case Prim(Op.OR, sides), _:
                return all(self.follows([*others, side], goal) for side in sides)
            case Prim(Op.NOT, (denied,)), Prim(Op.NOT, (assumed,)):
                return self.follows([*others, assumed], denied)
            case Bind(Binding.EXISTS, own), Bind(Binding.EXISTS, var, body) if own.type == var.type:
                witness, known, _ = opened(fact)
                return self.follows([*others, known], substitute(body, {var: witness}))
            case Bind(Binding.FORALL, own), _:
                points = (v for v in goal.free if isinstance(v, Var) and v.type == own.type)
                return any(
                    self.follows([*others, _at(fact, point)], goal)
                    for point in sorted(points, key=lambda var: (var.name, var.level))
                )
        return False


def _at(fact: Term, point: Var) -> Term:
    """A universal fact at a point of its type. Any other fact stays as it is."""
    match fact:
        case Bind(Binding.FORALL, var, body) if var.type == point.type:
            return substitute(body, {var: point})
    return fact
