"""Splits a statement into cases, each of which is one way for it to fail.

A counterexample makes each hypothesis true and the conclusion false. As in a tableau, a true `∃`
or a false `∀` then gives a new variable, and a false `∧` or a true `∨` gives a case for each part.
So `IsLeast S a` fails by `a ∉ S`, or by some `x ∈ S` below a; and `S = T` by one member of either
that the other lacks. A counterexample to any case is one to the statement. Nothing else carries
over, as some cases may be left out.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, reduce

from checker.engines.evaluate.compile.natives import NATIVES
from checker.engines.reduction.defined import at_arguments, is_equational, without_defined
from checker.engines.reduction.reduction import Reduction
from checker.engines.reduction.unfolding import instantiated, unfolded_once
from checker.library import CONSTANTS
from checker.library.mathlib.algebra import WITH_SUPREMA
from checker.library.notation import Expr
from checker.logic.binding import bind, fresh
from checker.logic.build import prim
from checker.logic.definitions import Hypothesis, Origin
from checker.logic.errors import IllTyped
from checker.logic.names import HYGIENE_MARK
from checker.logic.statement import Statement
from checker.logic.terms import FALSE, Bind, Binding, Call, Lit, Op, Prim, Term, Var
from checker.logic.types import INTEGRAL, PROP, Fun, Named, Number, Prod, type_name

MAX_CASES = 32
MAX_STEPS = 400
MAX_UNFOLDINGS = 40  # of one head

Signed = tuple[Term, bool]  # a proposition, and the truth value that it must have
Branches = Sequence[Sequence[Signed]]
Peek = Callable[[Term], bool | None]  # the value of a closed proposition, if it is plain

_CONNECTIVES = (Op.NOT, Op.AND, Op.OR, Op.IMPLIES, Op.IFF, Op.ITE, Op.EQ, Op.LE)
# For each, what says that it is the bound of a set: in a discrete order, and in any other.
_BOUNDS = {
    **dict.fromkeys(("InfSet.sInf", "iInf"), ("IsLeast", "IsGLB")),
    **dict.fromkeys(("SupSet.sSup", "iSup"), ("IsGreatest", "IsLUB")),
}


def cases(statement: Statement, peek: Peek) -> list[Reduction]:
    """The cases of a statement. One is dropped if a closed part of it has the wrong truth value."""
    splitting = _Splitting(cache(peek))
    found, pending = list[Reduction](), deque([Reduction.of(statement).assigned({})])
    while pending:
        case, steps = pending.popleft(), None
        with suppress(IllTyped):
            steps = splitting.step(case, MAX_CASES - len(found) - len(pending))
        if steps is None:
            found.append(case)
        elif len(steps) == 1:
            pending.appendleft(steps[0])
        else:
            pending += steps
    return [each for case in found for each in (*_with_least_sets(case), case)]


class _Splitting:
    def __init__(self, peek: Peek) -> None:
        self.peek, self.steps, self.head = peek, 0, cache(head_of)

    def step(self, case: Reduction, room: int) -> list[Reduction] | None:
        """The cases after one step, or None at the end. Steps that do not branch come first."""
        self.steps += 1
        statement, forks = case.statement, []
        if self.steps > MAX_STEPS:
            return None
        facts = [(each.prop, True) for each in statement.hypotheses]
        for at, (prop, truth) in enumerate([*facts, (statement.conclusion, False)]):
            if not prop.free and (value := self.peek(prop)) is not None:
                if value is not truth:
                    return []
                if truth:
                    return [_replaced(case, at, [])]
                continue
            head = self.head(prop)
            if truth and isinstance(head, Prim) and head.op is Op.NOT:
                head, truth = self.head(head.args[0]), False
            if isinstance(head, Bind) and (head.kind is Binding.EXISTS) is truth:
                case, var = case.new_variable(head.var.name, instantiated(head.var.type, {}))
                return [_replaced(case, at, [(instantiated(head.body, {head.var: var}), truth)])]
            if branches := _branches(head, truth):
                if len(branches) == 1:
                    return [_replaced(case, at, branches[0])]
                if at == len(facts) or _is_worth_splitting(head):
                    forks.append((at, branches))
            elif truth and head != prop and is_equational(head):
                return [_replaced(case, at, [(head, True)])]
        if (smaller := _with_fewer_variables(case)) is not case:
            return [smaller]
        for at, branches in reversed(forks):
            if len(branches) <= room:
                return [_replaced(case, at, branch) for branch in branches]
        return None


def head_of(prop: Term) -> Term:
    """Unfold definitions until a connective, a quantifier or an equation is at the head.

    If none appears, the proposition is unchanged. A constant with native code, such as `Nat.Prime`,
    is not unfolded.
    """
    head: Term | None = prop
    for _ in range(MAX_UNFOLDINGS):
        if isinstance(head, Bind) or (isinstance(head, Prim) and head.op in _CONNECTIVES):
            return head
        if isinstance(head, Call) and head.definition.origin is Origin.LIBRARY:
            terms = [arg for arg in head.args if isinstance(arg, Term)]
            if head.definition.name in NATIVES or all(isinstance(t.type, Number) for t in terms):
                return head
        if head is None or (head := unfolded_once(head)) is None:
            break
    return prop


def _branches(prop: Term, truth: bool) -> Branches | None:
    """Ways to give the proposition that truth value. Each branch is enough on its own."""
    match prop:
        case Prim(Op.NOT, (inner,)):
            return [[(inner, not truth)]]
        case Prim(Op.AND | Op.OR as op, (left, right)):
            parts = [(left, truth), (right, truth)]
            return [parts] if (op is Op.AND) is truth else [[part] for part in parts]
        case Prim(Op.IMPLIES, (left, right)):
            return [[(left, False)], [(right, True)]] if truth else [[(left, True), (right, False)]]
        case Prim(Op.ITE, (condition, then, otherwise)):
            return [[(condition, True), (then, truth)], [(condition, False), (otherwise, truth)]]
        case Prim(Op.IFF | Op.EQ, (left, right)) if left.type == PROP:
            if truth:
                return [[(left, value), (right, value)] for value in (True, False)]
            return [[(left, True), (right, False)], [(right, True), (left, False)]]
        case Prim(Op.EQ, (left, right)) if type_name(left.type) == "Bool":
            return [[(prim(Op.IFF, prim(Op.UNWRAP, left), prim(Op.UNWRAP, right)), truth)]]
        case Prim(Op.EQ, sides) if truth and any(getattr(s, "op", None) is Op.PAIR for s in sides):
            halves = (prim(Op.EQ, *(prim(op, s) for s in sides)) for op in (Op.FST, Op.SND))
            return [[(instantiated(half, {}), True) for half in halves]]
        case Prim(Op.EQ | Op.LE as op, (left, right)) if not truth:
            if pointwise := _pointwise(op, left, right):
                return [[(pointwise, False)]]
            if op is Op.EQ:
                return _other_bound(left, right) or _other_bound(right, left)
    return None


def _pointwise(op: Op, left: Term, right: Term) -> Term | None:
    if isinstance(type_ := left.type, Fun) and op is Op.EQ:
        point = fresh("x", type_.domain)
    elif isinstance(type_, Named) and type_name(type_) == "Set":
        point = fresh("x", type_.args[0])  # type: ignore[arg-type]
        op = Op.IFF if op is Op.EQ else Op.IMPLIES
    else:
        return None
    sides = (at_arguments(side, (point,)) for side in (left, right))
    return bind(Binding.FORALL, point, prim(op, *sides))


def _other_bound(bound: Term, value: Term) -> Branches | None:
    """A way for `sInf S = v` to be false: v is not 0, and is not the greatest lower bound of S.

    A set with no such bound has the junk infimum 0. So any other infimum is the greatest lower
    bound, and in ℕ or ℤ a member too. Likewise for suprema.
    """
    if not (isinstance(bound, Call) and bound.type in WITH_SUPREMA):
        return None
    if (names := _BOUNDS.get(bound.definition.name)) is None:
        return None
    [subject] = [Expr(arg) for arg in bound.args if isinstance(arg, Term)]
    members = CONSTANTS["Set.range"](subject) if isinstance(subject.type, Fun) else subject
    is_best = CONSTANTS[names[bound.type not in INTEGRAL]](members, Expr(value))
    return [[(prim(Op.EQ, value, Lit(0, value.type)), False), (is_best.term, False)]]


def _is_worth_splitting(prop: Term) -> bool:
    """Whether a branch of this hypothesis may define a variable, or has a quantifier to open."""
    if isinstance(prop, Prim) and prop.op is Op.IMPLIES:
        return False
    parts = map(head_of, prop.args) if isinstance(prop, Prim) else ()
    return prop.height > 0 or any(is_equational(part) or part.height for part in parts)


def _replaced(case: Reduction, at: int, facts: Sequence[Signed]) -> Reduction:
    """With some facts in the place of the hypothesis at a position, or of the conclusion."""
    hypotheses, conclusion = list(case.statement.hypotheses), case.statement.conclusion
    name = hypotheses[at].name if at < len(hypotheses) else ""
    if at == len(hypotheses):
        conclusion, facts = (FALSE, facts) if facts[-1][1] else (facts[-1][0], facts[:-1])
    props = (prop if truth else prim(Op.NOT, prop) for prop, truth in facts)
    hypotheses[at : at + 1] = [Hypothesis(name, prop) for prop in props]
    return case.with_hypotheses(hypotheses, conclusion)


def _with_fewer_variables(case: Reduction) -> Reduction:
    """Eliminate the variables that equations define, or else split a pair into its two parts."""
    if (smaller := without_defined(case, lambda var: True)) is not case:
        return smaller
    for var in case.statement.variables:
        if isinstance(var.type, Prod):
            case, left = case.new_variable(var.name + HYGIENE_MARK, var.type.left)
            case, right = case.new_variable(var.name + HYGIENE_MARK, var.type.right)
            return case.assigned({var: prim(Op.PAIR, left, right)})
    return case


def _with_least_sets(case: Reduction) -> Iterator[Reduction]:
    """The special case in which a set has just the members that hypotheses name.

    A hypothesis about all its members then need hold only of those.
    """
    named: dict[Var, list[Term]] = {}
    for hypothesis in case.statement.hypotheses:
        match hypothesis.prop:
            case Call(definition, (_, Var() as whole, Term() as member)):
                if definition.name in ("Set.Mem", "Finset.Mem") and whole not in member.free:
                    named.setdefault(whole, []).append(member)
    values = {var: _set_of(var, members) for var, members in named.items()}
    if values and all(term.free.isdisjoint(values) for term in values.values()):
        with suppress(IllTyped):
            yield case.assigned(values)


def _set_of(var: Var, members: Sequence[Term]) -> Term:
    kind = type_name(var.type)
    last, *rest = map(Expr, reversed(members))
    insert = CONSTANTS[f"{kind}.insert"]
    return reduce(lambda s, x: insert(x, s), rest, CONSTANTS[f"{kind}.singleton"](last)).term
