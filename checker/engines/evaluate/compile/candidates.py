"""Finds the values of a variable that meet some conditions, without trying every value.

A condition such as `x = t`, `x ∈ l`, `t = some x` or `x < 5` leaves few candidates. Callers rely on
two things: every value that meets the conditions is a candidate, and every candidate is a value of
the variable's type. If a source is marked exact, each of its candidates also meets the conditions,
and need not be tested.

The code made here writes variables into the environment, so it is given a copy.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from checker.engines.evaluate.boxes import all_members
from checker.engines.evaluate.compile.code import Env
from checker.engines.evaluate.compile.ranges import interval_of, span_of
from checker.engines.evaluate.domains.domain import count, distinct, is_small
from checker.engines.evaluate.domains.inductives import NIL, items
from checker.engines.evaluate.domains.scalars import Numbers
from checker.engines.evaluate.domains.sets import listed_members, subsets
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import NeedsCase, known
from checker.library.mathlib.complex import COMPLEX
from checker.library.mathlib.generics import R
from checker.logic.binding import substitute
from checker.logic.build import conjunction, operands
from checker.logic.data import inductive
from checker.logic.definitions import Definition
from checker.logic.node import Node
from checker.logic.terms import (
    FALSE,
    TRUE,
    Apply,
    Bind,
    Binding,
    Call,
    Construct,
    Op,
    Prim,
    Term,
    Unread,
    Var,
)
from checker.logic.types import INT, Number, TypeVar

if TYPE_CHECKING:
    from checker.engines.evaluate.compile.compiler import Compiler

TINY = 16  # a type with no more values than this is simply listed
MANY = 5000  # one with more is cut into boxes, of which many may be dropped whole
MAX_UNFOLDED = 200
MAX_SUPERSET = 16

Found = Sequence[Value] | None  # None where the candidates are not known to be few
Finder = Callable[[Env], Found]
LimitedFinder = Callable[[Env, int | None], Found]  # it gives up on more candidates than the number


class _Source(NamedTuple):
    find: Finder
    is_exact: bool


def candidates(compiler: Compiler, var: Var, conditions: Sequence[Term]) -> Finder:
    sources = cache(lambda: list(_sources(compiler, var, conditions, frozenset())))
    return lambda env: _first(sources(), env)[0]


def first_members(compiler: Compiler, var: Var, conditions: Sequence[Term]) -> Finder:
    """For `var ∈ a :: b :: l`, where l is unknown: a and b. There may be other candidates."""
    lists = []
    for condition in conditions:
        match _unfolded(condition, var):
            case Call(definition, (_, member, list_)) if definition.name == "List.Mem":
                if member == var and var not in list_.free:
                    lists.append(compiler.lazily(list_))

    def find(env: Env) -> Found:
        found, cell = [], lists[0](env) if lists else NIL
        while type(cell) is tuple and cell[0]:
            _, item, cell = cell
            found.append(item)
        return found

    return find


def solutions(compiler: Compiler, var: Var, formula: Term) -> LimitedFinder:
    """Just the values that meet a formula, each once."""
    slot, work = compiler.slot(var), formula.size + 2
    domain_of, holds = compiler.compile(var.type), compiler.compile(formula)
    sources = cache(lambda: list(_sources(compiler, var, operands(Op.AND, formula), frozenset())))

    def meets(env: Env, point: Value) -> bool:
        charge(work)
        env[slot] = point
        return bool(holds(env))

    def solve(env: Env, limit: int | None) -> Found:
        domain = domain_of(env)
        found, is_exact = (None, False) if is_small(domain, TINY) else _first(sources(), env)
        if found is None:
            is_boxed = not (limit or is_small(domain, MANY) or isinstance(domain.whole, Numbers))
            if is_boxed and (found := all_members(domain, partial(meets, env))) is not None:
                return found
            if not (is_small(domain, limit) if limit else domain.size() is not None):
                return None
            return [point for point in domain.values() if meets(env, point)]
        if type(found) is not range:
            found = distinct(domain, found)
        if limit and count(found) > limit and (type(found) is range or not is_exact):
            return None
        return found if is_exact else [x for x in found if meets(env, x)]

    return solve


def _first(sources: Sequence[_Source], env: Env) -> tuple[Found, bool]:
    """The candidates of the first source that has some, and whether they are exact."""
    need = None
    for find, is_exact in sources:
        try:
            if (found := find(env)) is not None:
                return found, is_exact
        except NeedsCase as case:
            need = need or case
        except Undecided:
            continue
    if need:
        raise need
    return None, False


def _sources(
    compiler: Compiler, var: Var, conditions: Sequence[Term], hidden: frozenset[Var]
) -> Iterator[_Source]:
    """Each way to list candidates that the conditions offer, equations first.

    `hidden` are the variables of inner binders, which have no value here.
    """
    conditions = [part for each in conditions for part in operands(Op.AND, _unfolded(each, var))]
    relevant = [each for each in conditions if var in each.free or each == FALSE]
    for condition in sorted(relevant, key=lambda each: getattr(each, "op", None) is not Op.EQ):
        for find, is_exact in _from_one(compiler, var, condition, hidden):
            yield _Source(find, is_exact and len(conditions) == 1 and not hidden)
    usable = [each for each in relevant if hidden.isdisjoint(each.free)]
    if usable == conditions and (interval := interval_of(compiler, var, usable)):
        yield _Source(interval, True)
    if usable and isinstance(var.type, Number | TypeVar):
        yield _Source(span_of(compiler, var, usable), False)


def _unfolded(condition: Term, var: Var) -> Term:
    """The condition with the definitions at its head unfolded, such as that of `x ∈ s`."""
    while var in condition.free:
        match condition:
            case Call(definition, args) if _may_unfold(definition, args):
                condition = substitute(definition.body, definition.at(args))
            case Apply(Bind(Binding.LAMBDA, parameter, body), argument):
                condition = substitute(body, {parameter: argument})
            case _:
                break
    return condition


def _may_unfold(definition: Definition, args: tuple[Node, ...]) -> bool:
    is_elsewhere = definition.only_at and definition.at(args).get(R) not in definition.only_at
    is_restricted = is_elsewhere or definition.finite or definition.discrete
    is_hidden = isinstance(definition.body, Unread) or definition.instances is not None
    is_plain = not (definition.cycle or is_restricted or is_hidden)
    return is_plain and definition.body.size <= MAX_UNFOLDED


def _from_one(
    compiler: Compiler, var: Var, condition: Term, hidden: frozenset[Var]
) -> Iterator[_Source]:
    def has_value(term: Term) -> bool:
        return var not in term.free and hidden.isdisjoint(term.free)

    match condition:
        case Prim(Op.FALSE):
            yield _Source(lambda env: (), True)
        case Prim(Op.EQ, sides):
            for pattern, other in (sides, sides[::-1]):
                if has_value(other) and (path := _path(var, pattern)) is not None:
                    yield _Source(_following(path, compiler.compile(other)), not path)
            if sides[0].type == var.type == COMPLEX and hidden.isdisjoint(condition.free):
                from checker.engines.evaluate.compile.equations import Equation  # it builds on this

                equation = Equation(compiler, var, condition, lambda term: _unfolded(term, var))
                yield _Source(equation.candidates, False)
        case Call(definition, (_, member, Term() as list_)) if definition.name == "List.Mem":
            if has_value(list_) and isinstance(member, Term):
                yield from _among(var, member, compiler.compile(list_), items)
        case Apply(predicate, member) if has_value(predicate):
            yield from _among(var, member, compiler.compile(predicate), _members)
        case Prim(Op.OR):
            branches = [
                list(_sources(compiler, var, [each], hidden)) for each in operands(Op.OR, condition)
            ]
            if all(branches):
                is_exact = all(source.is_exact for branch in branches for source in branch)
                yield _Source(_union(branches), is_exact)
        case Bind(Binding.EXISTS, inner, body):
            conjuncts = operands(Op.AND, body)
            for find, _ in _sources(compiler, var, conjuncts, hidden | {inner}):
                yield _Source(find, False)
            if hidden.isdisjoint(condition.free) and var not in inner.type.free:
                yield from _image(compiler, var, inner, conjuncts)
        case Bind(Binding.FORALL, x, Prim(Op.IMPLIES, (inside, allowed))) if has_value(allowed):
            if _is_member(x, var, inside):
                yield _Source(_subsets(compiler, x, allowed), False)


def _members(predicate: Value) -> Found:
    return listed_members(known(predicate))


Path = tuple[tuple[int | None, int], ...]  # at each step, the constructor and the field's position


def _path(var: Var, pattern: Term) -> Path | None:
    """Where the variable stands inside constructors and pairs."""
    if pattern == var:
        return ()
    steps: list[tuple[tuple[int | None, int], Term]] = []
    if isinstance(pattern, Construct):
        tag = inductive(pattern.type)[0].tags[pattern.constructor]
        steps = [((tag, at), arg) for at, arg in enumerate(pattern.args, 1)]
    elif isinstance(pattern, Prim) and pattern.op is Op.PAIR:
        steps = [((None, at), arg) for at, arg in enumerate(pattern.args)]
    for step, part in steps:
        if var in part.free and (rest := _path(var, part)) is not None:
            return step, *rest
    return None


def _follow(path: Path, value: Value) -> tuple[Value, ...]:
    for tag, at in path:
        if tag is not None and value[0] != tag:
            return ()
        value = value[at]
    return (value,)


def _following(path: Path, code: Callable[[Env], Value]) -> Finder:
    return lambda env: _follow(path, code(env))


def _among(
    var: Var, member: Term, code: Callable[[Env], Value], listed: Callable[[Value], Found]
) -> Iterator[_Source]:
    """For `pattern ∈ collection`: the part at the variable's place, in each member that fits."""

    def find(env: Env) -> Found:
        found = listed(code(env))
        return [x for each in found for x in _follow(path, each)] if path and found else found

    if (path := _path(var, member)) is not None:
        yield _Source(find, not path)


def _union(branches: Sequence[Sequence[_Source]]) -> Finder:
    def find(env: Env) -> Found:
        found: list[Value] = []
        for branch in branches:
            if (part := _first(branch, env)[0]) is None:
                return None
            charge(count(part))
            found += part
        return found

    return find


def _image(compiler: Compiler, var: Var, inner: Var, conjuncts: list[Term]) -> Iterator[_Source]:
    """For `∃ y, p y ∧ q y x`: go through each y with `p y`, and collect the x with `q y x`."""
    rest = [each for each in conjuncts if var in each.free]
    guard = conjunction(each for each in conjuncts if var not in each.free)
    points, holds = solutions(compiler, inner, guard), compiler.compile(guard)
    slot, sources = compiler.slot(inner), list(_sources(compiler, var, rest, frozenset()))
    domain = compiler.compile(inner.type)

    def meets(env: Env, point: Value) -> bool:
        charge(guard.size)
        env[slot] = point
        return bool(holds(env))

    def find(env: Env) -> Found:
        env, found = env.copy(), list[Value]()
        if (outer := points(env, None)) is None and inner.type == INT and guard != TRUE:
            outer = all_members(domain(env), partial(meets, env))
        if outer is None:
            return None
        for point in outer:
            env[slot] = point
            if (part := _first(sources, env)[0]) is None:
                return None
            charge(count(part) + 5)
            found += part
        return found

    if sources:
        yield _Source(find, all(source.is_exact for source in sources))


def _is_member(x: Var, set_: Var, condition: Term) -> bool:
    match _unfolded(condition, set_):
        case Apply(Prim(Op.UNWRAP, (subject,)) | subject, member):
            return subject == set_ and member == x
    return False


def _subsets(compiler: Compiler, x: Var, allowed: Term) -> Finder:
    """The sets that a condition `∀ x ∈ var, allowed` leaves."""
    points, domain = solutions(compiler, x, allowed), compiler.compile(x.type)

    def find(env: Env) -> Found:
        found = points(env.copy(), None)
        if found is None or count(found) > MAX_SUPERSET:
            return None
        charge((20 + len(found)) << len(found))
        return list(subsets(domain(env), found))

    return find
