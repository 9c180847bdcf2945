"""Compiles a proposition to a goal for `Derivation`, as the clauses of a logic program."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from checker.engines.evaluate.compile.code import Code
from checker.engines.evaluate.numbers import Value
from checker.logic.binding import fresh, walk
from checker.logic.build import operands, spine
from checker.logic.definitions import Definition
from checker.logic.node import Node
from checker.logic.terms import Apply, Bind, Binding, Call, Construct, Op, Prim, Term, Unread, Var
from checker.logic.types import PROP, Type

if TYPE_CHECKING:
    from checker.engines.evaluate.compile.compiler import Compiler


@dataclass(frozen=True, eq=False)
class Test:
    """A proposition that is left to evaluation."""

    slots: tuple[int, ...]
    work: int
    holds: Code


@dataclass(frozen=True, eq=False)
class Equation:
    """An equation that is solved by unification."""

    slots: tuple[int, ...]
    work: int
    domain: Code
    sides: tuple[Code, Code]
    computed: tuple[int, ...]  # the slots that are read by more than constructors


@dataclass(frozen=True, eq=False)
class Exists:
    """A variable of a rule, which starts as a hole."""

    slot: int
    domain: Code
    body: Goal


@dataclass(frozen=True, eq=False)
class All:
    """A conjunction."""

    parts: Sequence[Goal]


@dataclass(frozen=True, eq=False)
class Choice:
    """A disjunction, such as that of a predicate's rules."""

    slots: tuple[int, ...]
    parts: Sequence[Goal]


@dataclass(frozen=True, eq=False)
class Premise:
    """A predicate at some arguments. Its rules take them in their first slots."""

    slots: tuple[int, ...]
    rules: Callable[[], Goal]
    arguments: Sequence[Code]


@dataclass(frozen=True, eq=False)
class Applied:
    """A relation that is a variable, as `r a b` is in the rules of a closure."""

    head: int
    arguments: Sequence[Code]
    otherwise: Test


Goal = Test | Equation | Exists | All | Choice | Premise | Applied


class Relation:
    """A function that is also known by its rules, so that `Star Step` can look into `Step`."""

    __slots__ = ("captured", "function", "rules")

    def __init__(self, function: Value, rules: Callable[[], Goal], captured: list[Value]) -> None:
        self.function, self.rules, self.captured = function, rules, captured

    def __call__(self, argument: Value) -> Value:
        return self.function(argument)


def relation(compiler: Compiler, term: Bind, closure: Code) -> Code:
    """The code of a lambda, which keeps its rules if it is a relation that has some."""
    parameters: list[Node] = []
    body: Term = term
    while isinstance(body, Bind) and body.kind is Binding.LAMBDA:
        parameters, body = [*parameters, body.var], body.body
    if not (parameters[1:] and isinstance(body, Call) and has_rules(body.definition)):
        return closure
    free = list(term.free)
    codes = [compiler.compile(var) for var in free]
    rules = cache(lambda: goal_over(compiler.separate(), [*free, *parameters], [(body, True)]))
    return lambda env: Relation(closure(env), rules, [code(env) for code in codes])


@lru_cache(4096)
def has_rules(definition: Definition) -> bool:
    """Whether it is an inductive predicate, or a plain definition that can be opened to one."""
    body = definition.body
    is_restricted = definition.only_at or definition.finite or definition.discrete
    if body.type != PROP or is_restricted or definition.instances is not None:
        return False
    if isinstance(body, Unread) or definition.cycle:
        return definition.is_inductive and not isinstance(body, Unread)
    return has_premise(body) or _is_by_cases(body)


def _is_by_cases(body: Term) -> bool:
    """Whether it is `(∃ …) ∨ (∃ …) ∨ …`, as an inductive predicate with no recursion is read."""
    return any(isinstance(part, Bind) for part in operands(Op.OR, body)[1:]) and all(
        getattr(part, "kind", Binding.EXISTS) is Binding.EXISTS for part in operands(Op.OR, body)
    )


def has_premise(term: Term, truth: bool = True) -> bool:
    """Whether giving a proposition this truth value may need an inductive predicate's rules."""
    if _is_existential(term, truth):
        return has_premise(term.body, truth)  # type: ignore[attr-defined]
    if found := _operands(term, truth):
        return any(has_premise(*part) for part in found[1])
    return truth and isinstance(term, Call) and has_rules(term.definition)


def intermediates(definition: Definition) -> list[Var]:
    """The variables of rules that matching the conclusion leaves open.

    In `R a b → R b c → R a c`, that is b.
    """

    def is_matched(var: Var, body: Term) -> bool:
        while _is_existential(body, True):
            body = body.body  # type: ignore[attr-defined]
        return any(
            _is_matched(var, side)
            for fact in operands(Op.AND, body)
            if isinstance(fact, Prim) and fact.op is Op.EQ
            for side in fact.args
        )

    binders = (node for node in walk(definition.body) if isinstance(node, Bind))
    opened = (each for each in binders if _is_existential(each, True))
    return [each.var for each in opened if not is_matched(each.var, each.body)]


def _is_matched(var: Var, side: Term) -> bool:
    if isinstance(side, Prim) and side.op is Op.ADD and not side.args[1].free:
        return _is_matched(var, side.args[0])
    return side == var or any(_is_matched(var, part) for part in _fields(side) or ())


def _fields(term: Node) -> Sequence[Term] | None:
    is_made = isinstance(term, Construct) or (isinstance(term, Prim) and term.op is Op.PAIR)
    return term.args if is_made else None  # type: ignore[attr-defined]


def _computed(term: Node) -> frozenset[Node]:
    """The variables that a term computes with, as opposed to those that it only puts in
    constructors.
    """
    if (fields := _fields(term)) is not None:
        return frozenset().union(*map(_computed, fields))
    return frozenset() if isinstance(term, Var) else term.free


def _is_existential(term: Term, truth: bool) -> bool:
    """Whether it is a `∃` that is to be true, or a `∀` that is to be false."""
    kind = Binding.EXISTS if truth else Binding.FORALL
    return isinstance(term, Bind) and term.kind is kind


def _operands(term: Term, truth: bool) -> tuple[bool, list[tuple[Term, bool]]] | None:
    """Split a connective: whether all parts are needed or just one, and the truth asked of each."""
    match term:
        case Prim(Op.AND | Op.OR as op):
            return (op is Op.AND) == truth, [(part, truth) for part in operands(op, term)]
        case Prim(Op.IMPLIES, (premise, conclusion)) if not truth:
            return True, [(premise, True), (conclusion, False)]
        case Prim(Op.NOT, (denied,)):
            return True, [(denied, not truth)]
    return None


def goal_over(
    compiler: Compiler, variables: Sequence[Node], claims: Sequence[tuple[Term, bool]]
) -> All:
    """The goal that each claim has its truth value.

    The compiler must be a new one, so that `variables` take its first slots.
    """
    for var in variables:
        compiler.slot(var)
    return All([_goal(compiler, *claim) for claim in claims])


@lru_cache(4096)
def rules_of(definition: Definition, compiler: Callable[[], Compiler]) -> Goal:
    return goal_over(compiler(), definition.variables, [(definition.body, True)])


def _goal(compiler: Compiler, term: Term, truth: bool) -> Goal:
    slots = _slots(compiler, term.free)
    if isinstance(term, Bind) and _is_existential(term, truth) and not _is_in_a_type(term):
        slot, domain = compiler.slot(term.var), compiler.compile(term.var.type)
        return Exists(slot, domain, _goal(compiler, term.body, truth))
    if found := _operands(term, truth):
        parts = [_goal(compiler, *part) for part in found[1]]
        if found[0]:
            return All(parts)
        if not all(isinstance(part, Test) for part in parts):
            return Choice(slots, parts)
    code = compiler.compile(term)
    test = Test(slots, term.size + 5, code if truth else lambda env: not code(env))
    match term:
        case Prim(Op.EQ, (left, right)) if truth and left.type != PROP:
            return _equation(compiler, left, right)
        case Call(definition, args) if truth and has_rules(definition):
            return _premise(compiler, definition, args)
        case Apply() if truth:
            head, arguments = spine(term)
            if isinstance(head, Var) and not any(map(_computed, arguments)):
                return Applied(compiler.slot(head), list(map(compiler.compile, arguments)), test)
    return test


def _slots(compiler: Compiler, variables: Iterable[Node]) -> tuple[int, ...]:
    return tuple(sorted({compiler.slot(var) for var in variables}))


def _is_in_a_type(term: Bind) -> bool:
    """Whether the variable occurs in a type, as in `Fin n`, and so cannot start as a hole.

    The type's domain would keep the hole, and not see the value that it is bound to later.
    """
    return any(isinstance(node, Type) and term.var in node.free for node in walk(term.body))


def _equation(compiler: Compiler, left: Term, right: Term) -> Equation:
    return Equation(
        _slots(compiler, left.free | right.free | left.type.free),
        left.size + right.size + 5,
        compiler.compile(left.type),
        (compiler.lazily(left), compiler.lazily(right)),
        _slots(compiler, _computed(left) | _computed(right)),
    )


def _premise(compiler: Compiler, definition: Definition, args: Sequence[Node]) -> Goal:
    """An argument that is computed gets a name: `P (f x)` is `∃ y, y = f x ∧ P y`."""
    names = {arg: fresh("y", arg.type) for arg in args if isinstance(arg, Term) and _computed(arg)}
    named = [names.get(arg, arg) for arg in args]  # type: ignore[call-overload]
    for var in names.values():
        compiler.slot(var)
    slots = _slots(compiler, [var for arg in named for var in arg.free])
    rules = cache(lambda: rules_of(definition, compiler.separate))
    goal: Goal = Premise(slots, rules, [compiler.lazily(arg) for arg in named])
    for arg, var in names.items():
        body = All([_equation(compiler, var, arg), goal])
        goal = Exists(compiler.slot(var), compiler.compile(var.type), body)
    return goal
