"""Leads a proof through connectives to the quantifiers that need a witness, and finds each one.

Lean's tactics compute, but seldom guess: `¬ ∀ n : ℕ, …` inside a statement needs its `n`.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from checker.confirm.names import label
from checker.engines.evaluate import Assignment, evaluate
from checker.engines.reduction.unfolding import instantiated, unfolded_once
from checker.judge.check import check_statement
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict
from checker.logic.binding import opened, substitute
from checker.logic.build import prim
from checker.logic.definitions import Origin, Variable
from checker.logic.node import Node
from checker.logic.statement import Statement
from checker.logic.terms import Apply, Bind, Binding, Call, Op, Prim, Term, Var
from checker.logic.types import Fin, type_name
from checker.printing.abbreviations import restriction

MAX_SEARCHES = 12
PEEK_WORK = 100_000

Steps = list[str]  # empty where computing is enough

# Those that the library defines in the very form that Lean does.
_AS_IN_LEAN = ("IsLeast", "IsGreatest", "Set.Mem", "setOf", "lowerBounds", "upperBounds")


class Guide:
    """Writes the steps that lead to each witness. `text` prints a value, and `finish` closes a
    goal.
    """

    def __init__(self, settings: Settings, text: Callable[[Node], str], finish: str) -> None:
        self._settings = replace(settings, timeout=settings.timeout / 4)
        self._text, self._finish = text, finish
        self._searches = MAX_SEARCHES
        self._judged = cache(self._judge)

    def steps(self, claim: Term, truth: bool) -> Steps:
        """Tactics that prove `claim` if `truth` is true, and `¬claim` otherwise."""
        if not _may_need_witness(claim, truth):
            return []
        match claim:
            case Prim(Op.NOT, (inner,)):
                inside = self.steps(inner, not truth)
                return inside if truth or not inside else ["apply not_not_intro", *inside]
            case Prim(op, (left, right)):
                return self._connective(op, left, right, truth)
            case Bind():
                return self._witnessed(claim, truth)
        body = _unfolded(claim)
        return self.steps(body, truth) if body else []

    def _connective(self, op: Op, left: Term, right: Term, truth: bool) -> Steps:
        for tactic, *truths in _RULES[op, truth]:
            goals = [(c, t) for c, t in zip((left, right), truths, strict=True) if t is not None]
            if len(_RULES[op, truth]) == 1 or self._is_so(goals):
                proofs = [self.steps(*goal) for goal in goals]
                if len(proofs) == 1:
                    return [tactic, *(proofs[0] or [self._finish])]
                return [tactic, *map(self._bullet, proofs)] if any(proofs) else []
        return []

    def _is_so(self, goals: list[tuple[Term, bool]]) -> bool:
        return all(self._truth(claim) is truth for claim, truth in goals)

    def _bullet(self, steps: Steps) -> str:
        return "· " + "\n".join(steps or [self._finish]).replace("\n", "\n  ")

    def _witnessed(self, claim: Bind, truth: bool) -> Steps:
        bound, body, _ = opened(claim)
        var = Var(bound.name, bound.type)
        body = substitute(body, {bound: var})
        denied = prim(Op.NOT, body) if truth else body
        value = self._judged(Statement.of([Variable(var)], denied))[1].get(var)
        if value is None or value.free:
            return []
        text = self._text(value)
        step = f"refine ⟨{text}, ?_⟩" if truth else f"take {label(var.name)} := {text}"
        return [step, *(self.steps(instantiated(body, {var: value}), truth) or [self._finish])]

    def _truth(self, claim: Term) -> bool | None:
        if isinstance(value := evaluate(claim, Assignment(), work=PEEK_WORK), bool):
            return value
        return self._judged(Statement.of((), claim))[0]

    def _judge(self, statement: Statement) -> tuple[bool | None, dict[Node, Node]]:
        """Its truth and any counterexample. Passing tests counts as true, as Lean checks the
        result.
        """
        self._searches -= 1
        if self._searches < 0:
            return None, {}
        judgement = check_statement(statement, self._settings)
        if found := judgement.counterexample:
            return False, dict(found.witness.items())
        holds = judgement.verdict.meets(Verdict.TESTED) or judgement.verdict is Verdict.VACUOUS
        return holds or None, {}


# For a connective and its truth, the ways to show it: a tactic, and what it asks of each side.
_RULES: dict[tuple[Op, bool], list[tuple[str, bool | None, bool | None]]] = {
    (Op.AND, True): [("constructor", True, True)],
    (Op.AND, False): [("apply mt And.left", False, None), ("apply mt And.right", None, False)],
    (Op.OR, True): [("left", True, None), ("right", None, True)],
    (Op.OR, False): [("apply not_or_intro", False, False)],
    (Op.IMPLIES, True): [("apply Not.elim", False, None), ("intro", None, True)],
    (Op.IMPLIES, False): [("refine not_imp_of_and_not ⟨?_, ?_⟩", True, False)],
    (Op.IFF, True): [("apply iff_of_true", True, True), ("apply iff_of_false", False, False)],
    (Op.IFF, False): [
        ("refine mt Iff.mp (not_imp_of_and_not ⟨?_, ?_⟩)", True, False),
        ("refine mt Iff.mpr (not_imp_of_and_not (.symm ⟨?_, ?_⟩))", False, True),
    ],
}


def _may_need_witness(claim: Term, truth: bool) -> bool:
    match claim:
        case Prim(Op.NOT, (inner,)):
            return _may_need_witness(inner, not truth)
        case Prim(op, sides) if (op, truth) in _RULES:
            return any(
                asked is not None and _may_need_witness(side, asked)
                for _, *truths in _RULES[op, truth]
                for side, asked in zip(sides, truths, strict=True)
            )
        case Bind(kind, var, body):
            is_listed = isinstance(var.type, Fin) or type_name(var.type) == "Bool"
            is_open = not (is_listed or restriction(claim)) or _may_need_witness(body, truth)
            return is_open and truth == (kind is Binding.EXISTS)
    unfolded = _unfolded(claim)
    return bool(unfolded and _may_need_witness(unfolded, truth))


def _unfolded(claim: Term) -> Term | None:
    match claim:
        case Call(definition) if definition.origin is Origin.LIBRARY:
            return unfolded_once(claim) if definition.name in _AS_IN_LEAN else None
        case Call() | Apply():
            return unfolded_once(claim)
    return None
