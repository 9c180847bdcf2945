"""Proofs in first-order logic by z3, for types of any size, finite or not.

Only the connectives, `=` and the quantifiers are given their meaning. Each type is a sort and each
other symbol a function of which nothing is known, so every counterexample to the problem is a model
of the script, and a script that has no model is a proof. A premise that does not fit is left out.

A sort is never empty, and a type may be. So each has a flag that says whether the type has a point,
and a quantifier looks at the sort only if so. `∀ x : α, p x` is written
`(=> has_α (forall ((x α)) (p x)))`.
"""

from functools import partial

from checker.engines import rounds
from checker.engines.evidence import Budget, Engine, Evidence, Outcome, Phrase, Step
from checker.engines.grounds import by_derivation
from checker.engines.lowering import Problem
from checker.engines.smt.solver import Solver, Status
from checker.logic import build
from checker.logic.terms import FALSE, Apply, Bind, Binding, Lit, Op, Prim, Term, Var
from checker.logic.types import PROP, Fin, Number, Type, TypeVar, signature

MAX_SIZE = 20_000  # nodes of one formula

_LOGIC = {
    **{op: op.name.lower() for op in (Op.TRUE, Op.FALSE, Op.NOT, Op.AND, Op.OR, Op.ITE)},
    Op.IMPLIES: "=>",
    Op.IFF: "=",
    Op.EQ: "=",
}
_GOAL = "goal"


class _NotFirstOrder(Exception):
    pass


def prove(problem: Problem, budget: Budget, may_clash: bool) -> Evidence:
    """With `may_clash`, it first asks whether the hypotheses can hold at all."""
    script, premises = _Script(), {}
    for var in problem.variables:
        script.note(var)
    for number, premise in enumerate(problem.premises):
        if script.assume(f"p{number}", premise.formula):
            premises[f"p{number}"] = premise
    if not script.assume(_GOAL, build.prim(Op.NOT, problem.goal)):
        return Evidence(Engine.SYMBOLIC, Outcome.INCONCLUSIVE, "The goal is not first-order.")
    solver = Solver().open((), rounds.FIRST_ORDER[budget.round])
    solver.add("\n".join(script.lines))

    def core(switches: list[str]) -> list[str] | None:
        is_refuted = solver.check(budget.deadline, switches) is Status.UNSAT
        return sorted(solver.core(), key=switches.index) if is_refuted else None

    def step(used: list[str], _: Budget) -> tuple[Step, ...]:
        cited = [premises[each] for each in used if each != _GOAL]
        names = ", ".join(dict.fromkeys(f"`{premise.name}`" for premise in cited))
        text = f"It follows in first-order logic{f', from {names}' if names else ''}."
        facts = tuple(str(premise.formula) for premise in cited)
        return (Step("z3", text, facts, words=(Phrase(text),)),)

    if may_clash and problem.goal != FALSE and (needed := core(list(premises))):
        for each in list(needed):
            needed = core([other for other in needed if other != each]) or needed
        if clash := tuple(premises[p].name for p in needed if not premises[p].is_invariant):
            summary = "The hypotheses cannot all hold, in first-order logic."
            return by_derivation(summary, partial(step, needed), clash)
    if (used := core([*premises, _GOAL])) is not None:
        summary = "Proved for types of any size, in first-order logic."
        return by_derivation(summary, partial(step, used))
    return Evidence(Engine.SYMBOLIC, Outcome.INCONCLUSIVE, "No first-order proof was found.")


class _Script:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._sorts: dict[Type, str] = {PROP: "Bool"}
        self._symbols: dict[object, str] = {}
        self._bound = 0

    def assume(self, switch: str, formula: Term) -> bool:
        try:
            if formula.size > MAX_SIZE:
                raise _NotFirstOrder
            text = self._text(formula, {})
        except _NotFirstOrder:
            return False
        self.lines += (f"(declare-const {switch} Bool)", f"(assert (=> {switch} {text}))")
        return True

    def note(self, var: Var) -> None:
        """A function from types that have points goes to one that has."""
        domains, result = signature(var.type)
        try:
            flags = [self._has_point(each) for each in (*domains, result)]
        except _NotFirstOrder:
            return
        self.lines.append(f"(assert (=> true {' '.join(flags)}))")

    def _sort(self, type_: Type) -> str:
        is_fixed = isinstance(type_, Fin) and not any(var.level for var in _variables(type_))
        if type_ not in self._sorts:
            if not (is_fixed or isinstance(type_, TypeVar | Number)):
                raise _NotFirstOrder
            self._sorts[type_] = name = f"s{len(self._sorts)}"
            self.lines += (f"(declare-sort {name} 0)", f"(declare-const has_{name} Bool)")
        return self._sorts[type_]

    def _has_point(self, type_: Type) -> str:
        sort = self._sort(type_)
        return "true" if type_ == PROP or isinstance(type_, Number) else f"has_{sort}"

    def _text(self, term: Term, bound: dict[Var, str]) -> str:
        match term:
            case Var() if term in bound:
                return bound[term]
            case Prim(op, args) if op in _LOGIC and (op is not Op.NOT or term.type == PROP):
                return _applied(_LOGIC[op], [self._text(each, bound) for each in args])
            case Bind(Binding.FORALL | Binding.EXISTS as kind, var, body):
                self._bound += 1
                name, sort = f"x{self._bound}", self._sort(var.type)
                link, word = ("=>", "forall") if kind is Binding.FORALL else ("and", "exists")
                inner = self._text(body, bound | {var: name})
                return f"({link} {self._has_point(var.type)} ({word} (({name} {sort})) {inner}))"
            case Prim(op, args):
                return self._unknown(op, args, term.type, bound)
            case Lit():
                return self._unknown(term, (), term.type, bound)
            case Var() | Apply():
                head, arguments = build.spine(term)
                if isinstance(head, Var) and head not in bound:
                    return self._unknown(head, arguments, term.type, bound)
        raise _NotFirstOrder

    def _unknown(
        self, head: object, args: tuple[Term, ...], result: Type, bound: dict[Var, str]
    ) -> str:
        sorts = tuple(self._sort(each) for each in (*(arg.type for arg in args), result))
        if (head, sorts) not in self._symbols:
            self._symbols[head, sorts] = name = f"f{len(self._symbols)}"
            self.lines.append(f"(declare-fun {name} ({' '.join(sorts[:-1])}) {sorts[-1]})")
        return _applied(self._symbols[head, sorts], [self._text(each, bound) for each in args])


def _variables(type_: Type) -> list[Var]:
    return [each for each in type_.free if isinstance(each, Var)]


def _applied(name: str, operands: list[str]) -> str:
    return f"({name} {' '.join(operands)})" if operands else name
