"""Compiles `match` and `let`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from checker.engines.evaluate.compile.code import Code, Env
from checker.engines.evaluate.compile.types import is_transparent
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import Value
from checker.logic.data import alternatives, inductive
from checker.logic.errors import Unhandled
from checker.logic.terms import Construct, Lit, Op, Prim, Term, Var

if TYPE_CHECKING:
    from checker.engines.evaluate.compile.compiler import Compiler

Selector = Callable[[Value, Env], Value]  # from a value to one of its parts


class _Row(NamedTuple):
    """A compiled alternative.

    It binds nothing until it is known to fit, as a later alternative may read the same slots.
    """

    fits: Selector | None  # None if it always does
    # Each slot with its part of the subject: a selector, a field's index, or None for the whole.
    bindings: Sequence[tuple[int, Selector | int | None]]
    body: Code


def match(compiler: Compiler, term: Prim) -> Code:
    """Alternatives are tried in order, among those that allow the subject's constructor."""
    subject, found = compiler.lazily(term.args[0]), alternatives(term)
    is_pair = not any(isinstance(row.pattern, Construct) for row in found)
    tags = [_tag(_first(row.pattern) if is_pair else row.pattern) for row in found]
    rows = []
    for (variables, pattern, body), tag in zip(found, tags, strict=True):
        fits = _test(compiler, pattern, variables, knows_tag=tag is not None and not is_pair)
        used = [var for var in variables if var in body.free]
        bindings = [(compiler.slot(var), _way_to(compiler, var, pattern)) for var in used]
        rows.append(_Row(fits, bindings, compiler.compile(body)))
    untagged = [row for row, tag in zip(rows, tags, strict=True) if tag is None]
    by_tag: dict[int, list[_Row]] = {tag: [] for tag in tags if tag is not None}
    for row, tag in zip(rows, tags, strict=True):
        for group in by_tag.values() if tag is None else (by_tag[tag],):
            group.append(row)

    def code(env: Env) -> Value:
        value, candidates = subject(env), untagged
        if by_tag:
            candidates = by_tag.get(value[0][0] if is_pair else value[0], untagged)
        for fits, bindings, body in candidates:
            if fits is None or fits(value, env):
                if not bindings:
                    return body(env)
                inner = env.copy()
                for slot, way in bindings:
                    inner[slot] = (
                        value[way] if type(way) is int else way(value, env) if way else value  # type: ignore[operator]
                    )
                return body(inner)
        raise Undecided("a function is applied where its hypothesis does not hold")

    return code


def _first(pattern: Term) -> Term:
    return pattern.args[0] if isinstance(pattern, Prim) and pattern.op is Op.PAIR else pattern


def _tag(pattern: Term) -> int | None:
    if not isinstance(pattern, Construct):
        return None
    return inductive(pattern.type)[0].tags[pattern.constructor]


def parts(compiler: Compiler, pattern: Term) -> list[tuple[Term, Selector]]:
    """The direct subpatterns, each with a selector for its part of a matching value."""
    match pattern:
        case Construct(_, args):
            return [(arg, _field(at)) for at, arg in enumerate(args, 1)]
        case Prim(Op.PAIR, args):
            return [(arg, _field(at)) for at, arg in enumerate(args)]
        case Prim(Op.ADD, (inner, Lit(step))):
            return [(inner, lambda value, env: value - step)]
        case Prim(Op.FIN_MK, (inner,)):
            return [(inner, lambda value, env: value)]
        case Prim(Op.WRAP, (inner,), type_) if is_transparent(type_):
            return [(inner, lambda value, env: value)]
        case Prim(Op.WRAP, (inner,), type_):
            domain = compiler.compile(type_)
            return [(inner, lambda value, env: domain(env).unwrap(value))]
    raise Unhandled(pattern)


def _field(at: int) -> Selector:
    return lambda value, env: value[at]


def _test(
    compiler: Compiler, pattern: Term, variables: Collection[Var], knows_tag: bool = False
) -> Selector | None:
    """Whether a value fits a pattern; None if all do. `knows_tag` skips the outer constructor."""
    if pattern in variables:
        return None
    is_made = isinstance(pattern, Construct) or getattr(pattern, "op", None) is Op.PAIR
    if not is_made and pattern.free.isdisjoint(variables):
        other = compiler.compile(pattern)
        return lambda value, env: value == other(env)
    tests: list[Selector] = []
    if isinstance(pattern, Construct) and not knows_tag:
        tag = _tag(pattern)
        if inductive(pattern.type)[0].constructors[1:]:
            tests.append(lambda value, env: value[0] == tag)
    elif isinstance(pattern, Prim) and pattern.op is Op.ADD:
        least = compiler.compile(pattern.args[1])
        tests.append(lambda value, env: value >= least(env))
    for inner, step in parts(compiler, pattern):
        if test := _test(compiler, inner, variables):
            tests.append(_then(step, test))
    if len(tests) <= 1:
        return tests[0] if tests else None

    def all_pass(value: Value, env: Env) -> bool:
        for test in tests:  # noqa: SIM110, as a generator costs more than most tests do
            if not test(value, env):
                return False
        return True

    return all_pass


def _then(first: Selector, second: Selector) -> Selector:
    return lambda value, env: second(first(value, env), env)


def _way_to(compiler: Compiler, var: Var, pattern: Term) -> Selector | int | None:
    if pattern == var:
        return None
    if isinstance(pattern, Construct) and var in pattern.args:
        return pattern.args.index(var) + 1
    return _path(compiler, var, pattern)


def _path(compiler: Compiler, var: Var, pattern: Term) -> Selector:
    inner, step = next(each for each in parts(compiler, pattern) if _binds(each[0], var))
    return step if inner == var else _then(step, _path(compiler, var, inner))


def _binds(pattern: Term, var: Var) -> bool:
    """A variable may also occur in the type of another part, which does not bind it."""
    return pattern == var or any(_binds(arg, var) for arg in _inner(pattern))


def _inner(pattern: Term) -> Sequence[Term]:
    return pattern.args if isinstance(pattern, Construct | Prim) else ()
