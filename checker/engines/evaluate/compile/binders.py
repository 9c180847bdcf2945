"""Compiles quantifiers, big operators and finiteness.

Each visits the candidates that its conditions leave or, failing that, the whole type.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial, reduce
from itertools import islice
from typing import TYPE_CHECKING

from checker.engines.evaluate.boxes import Endless, all_members, fails_far_out, listing
from checker.engines.evaluate.compile import goals
from checker.engines.evaluate.compile.analytic import as_convergence
from checker.engines.evaluate.compile.candidates import (
    MANY,
    TINY,
    candidates,
    first_members,
    solutions,
)
from checker.engines.evaluate.compile.code import Code, Env
from checker.engines.evaluate.compile.functions import function_witness
from checker.engines.evaluate.compile.ranges import as_image, by_index, witness_conditions
from checker.engines.evaluate.derivation import derived
from checker.engines.evaluate.domains.domain import MAX_POINTS, Domain, count, is_small
from checker.engines.evaluate.domains.functions import Functions
from checker.engines.evaluate.domains.scalars import Numbers
from checker.engines.evaluate.domains.sets import listed_members
from checker.engines.evaluate.domains.subsets import Subset
from checker.engines.evaluate.exists import has_witness, in_boxes
from checker.engines.evaluate.limits import Undecided, charge, running
from checker.engines.evaluate.numbers import INFINITY, Value, bits, plain
from checker.engines.evaluate.series import series, tail
from checker.engines.evaluate.sweep import Piece, Test, pieces
from checker.engines.evaluate.unknowns import NeedsCase, every, has_unknown, known, pressing, some
from checker.engines.lowering.folding import lambda_parts
from checker.logic.binding import bind, fresh, opened, substitute, walk
from checker.logic.build import prim
from checker.logic.errors import Unhandled
from checker.logic.terms import TRUE, Bind, Binding, Op, Prim, Term, Var
from checker.logic.types import INTEGRAL, NAT, Fun, Named, Number, Prod, Type

if TYPE_CHECKING:
    from checker.engines.evaluate.compile.compiler import Compiler

SHORT = 64  # a loop this long is paid for in advance
LONG = 2000  # a longer range is swept
_COMBINED_BY = {
    Binding.SUM: Op.ADD,
    Binding.PRODUCT: Op.MUL,
    Binding.GREATEST: Op.MAX,
    Binding.LEAST: Op.MIN,
}


class _Endless(Undecided):
    """Infinitely many values meet the guard of a big operator."""


def quantifier(compiler: Compiler, term: Bind) -> Code:
    """Compile `∃` or `∀` as a search for a witness: a point where the body is true, or false."""
    if convergence := as_convergence(term):
        return compiler.compile(convergence)
    term = by_index(term)
    wanted, work = term.kind is Binding.EXISTS, term.body.size + 2
    slot, body = compiler.slot(term.var), compiler.compile(term.body)
    domain_of = compiler.compile(term.var.type)
    few = cache(lambda: candidates(compiler, term.var, witness_conditions(term)))
    first = cache(lambda: first_members(compiler, term.var, witness_conditions(term)))
    among_functions = cache(lambda: function_witness(compiler, term))
    together = cache(lambda: compiler.compile(joined) if (joined := _joined(term)) else None)
    by_rules = cache(lambda: _by_rules(compiler, term, wanted))

    def test(env: Env, point: Value) -> bool:
        charge(work)
        env[slot] = point
        return (not body(env)) is not wanted

    def code(env: Env) -> bool:
        env, domain = env.copy(), domain_of(env)
        if not is_small(domain, TINY):
            return on_large_type(env, domain) == wanted
        doubt, meter = None, running()
        for point in domain.values():  # `some`, written out as it is the innermost loop
            env[slot] = point
            meter.spend(work)
            try:
                if (not body(env)) is not wanted:
                    return wanted
            except Undecided as undecided:
                doubt = pressing(doubt, undecided)
        if doubt:
            raise doubt
        return not wanted

    def on_large_type(env: Env, domain: Domain) -> bool:
        """Whether there is a witness, by the first method that applies.

        In order: the few candidates that the body's conditions leave; the rules of an inductive
        predicate; sample functions; two quantifiers as one; and the general methods of `exists`.
        """
        try:
            points = few()(env.copy())
        except NeedsCase as need:
            return some(partial(test, env), first()(env) or (), need)
        if points is not None and (type(points) is not range or count(points) <= LONG):
            return some(partial(test, env), points)
        if domain.size() is None and (derive := by_rules()) and (found := derive(env)) is not None:
            return found
        if domain.size() is None and (special := among_functions()):
            try:
                return special(env, partial(test, env))
            except Undecided as doubt:
                if (found := in_boxes(domain, partial(test, env), doubt)) is None:
                    raise
                return found
        if domain.size() is None and (both := together()):
            return bool(both(env) == wanted)
        return has_witness(domain, partial(test, env), _likely(compiler, term, env.copy()))

    return code


def _by_rules(compiler: Compiler, term: Bind, truth: bool) -> Callable[[Env], bool | None] | None:
    """Code that finds a witness by running an inductive predicate's rules, or None if there are
    none.

    That computes the t of `∃ t, Big c s t`. Inside such rules the code gives None, as `Derivation`
    has already been tried on them.
    """
    if not goals.has_premise(term, truth):
        return None
    free = list(term.free)
    codes, goal = (
        list(map(compiler.compile, free)),
        goals.goal_over(compiler.separate(), free, [(term, truth)]),
    )
    if isinstance(goal.parts[0], goals.Test):
        return None

    def derive(env: Env) -> bool | None:
        meter, values = running(), tuple([code(env) for code in codes])
        if meter.rules_end is None and not has_unknown(values):
            with suppress(Undecided):
                return derived(goal, values)
        return None

    return derive


def _joined(term: Bind) -> Term | None:
    """`∃ x, ∃ y, …` on data as one quantifier over pairs.

    One narrowing can then split whichever is needed. With two, each case of x would search for y
    again.
    """
    x, inner, _ = opened(term)
    if not (isinstance(inner, Bind) and inner.kind is term.kind) or x in inner.var.type.free:
        return None
    y, body, _ = opened(inner)
    if not isinstance(x.type, Named | Prod) or isinstance(y.type, Number | Fun):
        return None
    pair = fresh(x.name, Prod(x.type, y.type))
    parts = {x: prim(Op.FST, pair), y: prim(Op.SND, pair)}
    return bind(term.kind, pair, substitute(body, parts))


def _likely(compiler: Compiler, term: Bind, env: Env) -> Iterator[Value]:
    """Guesses at a witness: the numbers that occur in the body, and their successors."""
    if not isinstance(term.var.type, Number):
        return
    charge(4 * term.size)
    parts = (
        part
        for part in walk(term.body)
        if isinstance(part, Term) and part.type == term.var.type
        if part.free <= term.free and term.var not in part.free and not _is_alternative(part)
    )
    for part in islice(parts, 6):
        try:
            value = known(compiler.compile(part)(env))
        except Undecided:
            continue
        yield from (value, value + 1)


def _is_alternative(part: Term) -> bool:
    """An alternative of a match has the type of its body, but cannot be evaluated alone."""
    if isinstance(part, Bind):
        return part.kind is Binding.PATTERN
    return isinstance(part, Prim) and part.op is Op.ALTERNATIVE


def big_operator(compiler: Compiler, term: Bind) -> Code:
    """Compile `∑`, `∏`, `⨆` or `⨅`.

    A finite range is visited. An infinite one in ℕ goes to `series`. A range that depends on the
    variable of a limit goes to `analysis.sums`.
    """
    if term.kind not in _COMBINED_BY:
        raise Unhandled(term.kind)
    slot, body, work = compiler.slot(term.var), compiler.compile(term.body), term.body.size + 2
    chosen, result_of = members(compiler, term.var, term.guard), compiler.compile(term.type)
    domain_of = compiler.compile(term.var.type)

    def paid(env: Env) -> Iterable[Value]:
        points, meter = chosen(env), running()
        size = count(points)
        if size > SHORT:
            meter.spend(size)
            return meter.paying(points, work)
        meter.spend(size * work)
        return points

    def total(env: Env) -> Value:
        result: Value = 0
        for step, point in enumerate(paid(env)):
            env[slot] = point
            result += body(env)
            if step > SHORT:
                running().admit(bits(result))
        return result

    def product(env: Env) -> Value:
        result: Value = 1
        doubt, meter = None, running()
        for point in paid(env):
            env[slot] = point
            try:
                result *= body(env)
                meter.admit(bits(result))
            except Undecided as undecided:
                doubt = pressing(doubt, undecided)
        if doubt and result:
            raise doubt
        return result

    def folded(env: Env) -> Value:
        result, found = result_of(env), []
        for point in paid(env):
            env[slot] = point
            found.append(body(env))
        combine = result.operation(_COMBINED_BY[term.kind])
        return reduce(combine, found) if found else _of_empty_range(term.kind, result)

    of_numbers = {Binding.SUM: total, Binding.PRODUCT: product}.get(term.kind, folded)
    sequences = cache(lambda: [_sequence(compiler, term.var, p) for p in (term.guard, term.body)])

    def code(env: Env) -> Value:
        try:
            return over_members(env)
        except Undecided as doubt:
            if not running().limits or term.kind not in (Binding.SUM, Binding.PRODUCT):
                raise
            from checker.engines.evaluate.analysis.sums import varying

            guard, terms = (partial(_on_a_copy, each, env.copy()) for each in sequences())
            try:
                return varying(
                    term.kind is Binding.SUM, domain_of(env), result_of(env), guard, terms
                )
            except Undecided as other:
                raise pressing(doubt, other) from None

    def over_members(env: Env) -> Value:
        env, result = env.copy(), result_of(env)
        if not isinstance(result, Numbers):
            return folded(env)
        try:
            return of_numbers(env)
        except _Endless:
            if getattr(domain_of(env), "type", None) != NAT:
                raise
        guard, terms = (partial(each, env) for each in sequences())
        return series(term.kind, result.type, guard, terms, running())

    return code


def _on_a_copy(sequence: Callable[[Env, Value], Value], env: Env, point: Value) -> Value:
    return sequence(env.copy(), point)


def _of_empty_range(kind: Binding, result: Domain) -> Value:
    if kind is Binding.GREATEST:
        with suppress(Undecided):
            return result.operation(Op.BOT)()
    return result.numeral(int(kind is Binding.PRODUCT))


def _sequence(compiler: Compiler, var: Var, term: Term) -> Callable[[Env, Value], Value]:
    """Compile a term as a function of one of its variables."""
    slot, code = compiler.slot(var), compiler.compile(term)

    def at(env: Env, point: Value) -> Value:
        charge(term.size + 2)
        env[slot] = point
        return code(env)

    return at


def members(compiler: Compiler, var: Var, guard: Term) -> Callable[[Env], Sequence[Value]]:
    """Code for the finitely many values that meet a guard. It writes to its environment.

    A variable of the statement is tried under a new name. A machine takes such a variable to change
    only when it is `set`, and would answer each `∃` in the guard as it did at the first value.
    """
    if not var.level:
        point = fresh(var.name, var.type)
        var, guard = point, substitute(guard, {var: point})
    domain_of, solve = compiler.compile(var.type), solutions(compiler, var, guard)
    holds = _sequence(compiler, var, guard)

    def listed(env: Env) -> Sequence[Value]:
        domain = domain_of(env)
        is_plain = not domain.has_invariant or is_small(domain, MANY)
        if guard == TRUE and is_plain and domain.size() is not None:
            points = domain.values()
            return points if isinstance(points, range | list | tuple) else list(points)
        if (found := solve(env, None)) is not None:
            return found
        if not isinstance(whole := domain.whole, Numbers):
            raise Undecided("a big operator ranges over a type that is not known to be finite")
        try:
            return list(
                _swept_members(whole.type, lambda x: domain.admits(x) and bool(holds(env, x)))
            )
        except Undecided as doubt:
            is_open = whole.type in INTEGRAL and not isinstance(doubt, _Endless | NeedsCase)
            if not is_open or (found := all_members(domain, partial(holds, env))) is None:
                raise
            return found

    return listed


def _swept_members(type_: Type, test: Test) -> Iterator[Value]:
    meter = running()
    for piece in pieces(type_, test, meter):
        if piece.truth is False:
            continue
        if _is_infinite(type_, piece):
            kind = _Endless if piece.truth is True else Undecided
            doubt = kind(f"a big operator over {type_} has no finite range that can be found")
            raise pressing(doubt, piece.truth) if isinstance(piece.truth, Undecided) else doubt
        if type_ in INTEGRAL:
            points = meter.paying(map(piece.at, range(plain(piece.length))), 20)
            yield from points if piece.truth is True else filter(test, points)
        elif piece.truth is True:
            yield piece.start
        else:
            raise piece.truth


def _is_infinite(type_: Type, piece: Piece) -> bool:
    return piece.length is INFINITY or (type_ not in INTEGRAL and bool(piece.length))


def finiteness(compiler: Compiler, predicate: Term) -> Code:
    """Compile "this predicate holds at finitely many points".

    A set of tuples is finite just when each of its projections is.
    """
    variables, body = lambda_parts(predicate)
    projections = [predicate]
    if variables[1:]:
        projections = [_projection(var, variables, body) for var in variables]
    codes = [(compiler.compile(each.type), compiler.compile(each)) for each in projections]
    image = as_image(variables[0], body) if len(variables) == 1 else None
    sequences = [_sequence(compiler, image[0], part) for part in image[1:]] if image else []

    def is_finite(env: Env) -> bool:
        if sequences:  # the range of a sequence that is strictly monotone in the end is infinite
            value, guard = (partial(sequence, env.copy()) for sequence in sequences)
            with suppress(Undecided):
                if tail(guard, value, running())[1].direction:
                    return False
        return every(lambda each: _is_finite(each[0](env), each[1](env)), codes)

    return is_finite


def _projection(var: Var, variables: Sequence[Var], body: Term) -> Term:
    for other in variables:
        if other != var:
            body = bind(Binding.EXISTS, other, body)
    return bind(Binding.LAMBDA, var, body)


def _is_finite(predicates: Functions, predicate: Value) -> bool:
    domain = predicates.argument
    if domain.size() is not None:
        return True
    with suppress(Undecided):
        if listed_members(predicate, SHORT) is not None:
            return True
        if isinstance(domain, Subset) and listed_members(domain.invariant, SHORT) is not None:
            return True
    if not isinstance(whole := domain.whole, Numbers):
        return _is_bounded(
            domain, known(predicate), Undecided("the finiteness of a set is not known")
        )

    def is_member(x: Value) -> bool:
        return domain.admits(x) and bool(predicate(x))

    if whole.type in INTEGRAL and fails_far_out(whole.type, is_member):
        return True
    doubt = None
    for piece in pieces(whole.type, is_member, running(), classes=running().reach):
        if piece.truth is not False and _is_infinite(whole.type, piece):
            if piece.truth is True:
                return False
            doubt = piece.truth
    return not doubt or _is_bounded(domain, predicate, doubt)


def _is_bounded(domain: Domain, predicate: Value, doubt: Undecided) -> bool:
    """Decide finiteness by boxes, or by listing the members. Failing both, raise `doubt`."""
    try:
        with listing(domain, lambda x: bool(predicate(x))) as found:
            found.bounded()
    except Endless:
        return False
    except Undecided:
        with suppress(Undecided):
            if listed_members(predicate, MAX_POINTS) is not None:
                return True
        raise doubt from None
    return True
