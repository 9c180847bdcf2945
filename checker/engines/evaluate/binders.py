"""Quantifiers and big operators.

Over a finite type they visit every point. Over a number type they visit the range that a guard
gives or, failing that, the pieces of a sweep. Single points of an undecided piece can supply a
witness, but never show that there is none.

The code made here writes its variable into the environment, so only `Machine` may hand it out.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from flint import fmpq

from checker.engines.evaluate import domains
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import INFINITY, Value, bits, plain
from checker.engines.evaluate.ranges import (
    as_image,
    bound,
    by_index,
    is_finite_set,
    least_set,
    span_of,
    witness_conditions,
)
from checker.engines.evaluate.series import series, tail
from checker.engines.evaluate.sweep import Piece, Test, attempt, far_out, pieces, why_unsettled
from checker.engines.evaluate.values import Function, Key
from checker.engines.lowering import is_finite
from checker.engines.lowering.folding import lambda_parts
from checker.logic.binding import bind, walk
from checker.logic.build import operands, prim
from checker.logic.terms import TRUE, Bind, Binding, Op, Term, Var
from checker.logic.types import INTEGRAL, NAT, Fin, Fun, Number, Type, TypeVar, signature

if TYPE_CHECKING:
    from checker.engines.evaluate.machine import Code, Env, Machine

SHORT = 64  # a loop this long is paid for in advance
LONG = 2000  # a longer range is swept
MAX_SWEPT_CELLS = 6
_FRACTIONS = (fmpq(1, 2), fmpq(1, 4), fmpq(3, 4), fmpq(1, 100), fmpq(99, 100))
_STEPS = (1, 2, fmpq(1, 2), 3, 4, 10, fmpq(1, 10), 1000)


class _Endless(Undecided):
    """Infinitely many values meet the guard of a big operator."""


def quantifier(machine: Machine, term: Bind) -> Code:
    """A ∃ looks for a point where its body is true, and a ∀ for one where it is false."""
    term = by_index(term)
    wanted = term.kind is Binding.EXISTS
    slot, body, meter = machine.slot(term.var), machine.compile(term.body), machine.meter
    type_, cost = term.var.type, term.body.size + 2

    def test(env: Env, point: Value) -> bool:
        meter.spend(cost)
        env[slot] = point
        return bool(body(env) == wanted)

    if not is_finite(type_):
        span = span_of(machine, term.var, witness_conditions(term))
        has_witness = (_function_witness if isinstance(type_, Fun) else _number_witness)(
            machine, term
        )

        def among_candidates(env: Env) -> bool:
            points = span(env)
            if points is not None and (type(points) is not range or domains.count(points) <= LONG):
                return _any(partial(test, env), points) == wanted
            return has_witness(env, partial(test, env)) == wanted

        return among_candidates
    every = domains.values(machine, type_)

    def among_points(env: Env) -> bool:  # `_any`, written out as it is the innermost loop
        doubt = None
        for point in every(env):
            env[slot] = point
            meter.spend(cost)
            try:
                if body(env) == wanted:
                    return wanted
            except Undecided as undecided:
                doubt = undecided
        if doubt:
            raise doubt
        return not wanted

    return among_points


def big_operator(machine: Machine, term: Bind) -> Code:
    slot, body, meter = machine.slot(term.var), machine.compile(term.body), machine.meter
    chosen, cost = members(machine, term.var, term.guard), term.body.size + 2

    def paid(env: Env) -> Iterable[Value]:
        points = chosen(env)
        size = domains.count(points)
        if size > SHORT:
            meter.spend(size)
            return meter.paying(points, cost)
        meter.spend(size * cost)
        return points

    def total(env: Env) -> Value:
        result: Value = 0
        for step, point in enumerate(paid(env)):
            env[slot] = point
            result += body(env)
            if step > SHORT:
                meter.admit(bits(result))
        return result

    def product(env: Env) -> Value:
        result: Value = 1
        doubt = None
        for point in paid(env):
            env[slot] = point
            try:
                result *= body(env)
                meter.admit(bits(result))
            except Undecided as undecided:
                doubt = undecided
        if doubt and result:
            raise doubt
        return result

    def extreme(best: Callable[..., Value], env: Env) -> Value:
        found = []
        for point in paid(env):
            env[slot] = point
            found.append(body(env))
        return best(found, default=0)

    combining: dict[Binding, Code] = {
        Binding.SUM: total,
        Binding.PRODUCT: product,
        Binding.GREATEST: partial(extreme, max),
        Binding.LEAST: partial(extreme, min),
    }
    over_members = combining[term.kind]
    if term.var.type != NAT:
        return over_members
    guard, terms = (_sequence(machine, term.var, part) for part in (term.guard, term.body))

    def over_naturals(env: Env) -> Value:
        try:
            return over_members(env)
        except _Endless:
            return series(term, partial(guard, env), partial(terms, env), meter)

    return over_naturals


def _sequence(machine: Machine, var: Var, term: Term) -> Callable[[Env, Value], Value]:
    """Compile a term as a function of one of its variables."""
    slot, code = machine.slot(var), machine.compile(term)

    def at(env: Env, point: Value) -> Value:
        machine.meter.spend(term.size + 2)
        env[slot] = point
        return code(env)

    return at


def members(machine: Machine, var: Var, guard: Term) -> domains.Points:
    """The finitely many values of a variable that meet a guard."""
    slot, holds, meter = machine.slot(var), machine.compile(guard), machine.meter
    type_, cost = var.type, guard.size + 2

    def test(env: Env, point: Value) -> bool:
        meter.spend(cost)
        env[slot] = point
        return bool(holds(env))

    if isinstance(type_, TypeVar | Fin) and guard == TRUE:
        return domains.arguments(machine, type_)
    if is_finite(type_):
        every = domains.values(machine, type_)
        return lambda env: [point for point in every(env) if test(env, point)]
    conditions = operands(Op.AND, guard)
    span = span_of(machine, var, conditions)
    is_interval = type_ in INTEGRAL and all(bound(var, condition) for condition in conditions)

    def among_candidates(env: Env) -> Sequence[Value]:
        points = span(env)
        if points is None:
            if not isinstance(type_, Number):
                raise Undecided(f"a big operator ranges over the infinite type {type_}")
            return list(_swept_members(type_, partial(test, env), machine))
        if is_interval and all(test(env, end) for end in (*points[:1], *points[-1:])):
            return points
        return [point for point in points if test(env, point)]

    return among_candidates


def finiteness(machine: Machine, predicate: Term) -> Code:
    """A set of tuples is finite when each of its projections is."""
    variables, body = lambda_parts(predicate)
    projections = []
    for var in variables:
        if not is_finite(var.type):
            projection = body
            for other in variables:
                if other != var:
                    projection = bind(Binding.EXISTS, other, projection)
            projections.append((var.type, machine.slot(var), machine.compile(projection)))
    image = None if variables[1:] else as_image(variables[0], body)
    sequences = [_sequence(machine, image[0], part) for part in image[1:]] if image else []

    def has_finite_projections(env: Env) -> bool:
        if sequences:  # one that keeps rising or falling takes infinitely many values
            value, guard = (partial(sequence, env) for sequence in sequences)
            with suppress(Undecided):
                if tail(guard, value, machine.meter)[1].direction:
                    return False
        doubt = None
        for type_, slot, holds in projections:
            if not isinstance(type_, Number):
                raise Undecided(f"the finiteness of a set in {type_} is not known")
            for piece in pieces(type_, partial(_holds_at, holds, env, slot), machine.meter):
                if piece.truth is not False and _is_infinite(type_, piece):
                    if piece.truth is True:
                        return False
                    doubt = piece.truth
        if doubt:
            raise doubt
        return True

    return has_finite_projections


def _holds_at(holds: Code, env: Env, slot: int, point: Value) -> bool:
    env[slot] = point
    return bool(holds(env))


def _any(test: Test, points: Iterable[Value], doubt: Undecided | None = None) -> bool:
    """Whether a point passes the test. `doubt` says that the points are not all there are."""
    for point in points:
        truth = attempt(test, point)
        if truth is True:
            return True
        doubt = doubt or truth or None
    if doubt:
        raise doubt
    return False


def _swept(machine: Machine, type_: Type, test: Test, likely: Iterable[Value] = ()) -> bool:
    """Whether some number passes the test."""
    reach = machine.reach
    machine.reach = max(6, reach // 16)  # nested quantifiers multiply their efforts
    try:
        unsettled = []
        for piece in pieces(type_, test, machine.meter):
            if piece.truth is True:
                return True
            if isinstance(piece.truth, Undecided):
                unsettled.append((piece, piece.truth))
        if unsettled and type_ in INTEGRAL and attempt(test, far_out(machine.meter)) is True:
            return True
        doubt = None
        for piece, undecided in unsettled:
            is_listed = type_ in INTEGRAL and type(piece.length) is int
            points: Iterable[Value]
            if is_listed:
                points = map(piece.at, range(piece.length))
            else:
                points = machine.meter.within(samples(type_, piece, reach), 3000 + 200 * reach)
            truth = attempt(partial(_any, test, doubt=None if is_listed else undecided), points)
            if truth is True:
                return True
            doubt = doubt or truth or None
        return doubt is not None and _any(test, likely, doubt)
    finally:
        machine.reach = reach


def samples(type_: Type, piece: Piece, reach: int) -> Iterable[Value]:
    """Some values of the type, in or near a piece."""
    if type_ in INTEGRAL:
        return map(piece.at, range(reach))
    if piece.length is INFINITY:
        return map(piece.at, _STEPS) if _is_plain(piece.start) else ()
    if _is_plain(piece.start) and _is_plain(piece.length) and piece.length:
        return (piece.at(piece.length * fraction) for fraction in _FRACTIONS)
    return ()


def _is_plain(value: Value) -> bool:
    return type(value) in (int, fmpq)


def _is_infinite(type_: Type, piece: Piece) -> bool:
    return piece.length is INFINITY or (type_ not in INTEGRAL and bool(piece.length))


def _swept_members(type_: Type, test: Test, machine: Machine) -> Iterator[Value]:
    for piece in pieces(type_, test, machine.meter):
        if piece.truth is False:
            continue
        if _is_infinite(type_, piece):
            kind = _Endless if piece.truth is True else Undecided
            raise kind(f"a big operator over {type_} has no finite range that can be found")
        if type_ in INTEGRAL:
            points = machine.meter.paying(map(piece.at, range(plain(piece.length))), 20)
            yield from points if piece.truth is True else filter(test, points)
        elif piece.truth is True:
            yield piece.start
        else:
            raise piece.truth


def _function_witness(machine: Machine, term: Bind) -> Callable[[Env, Test], bool]:
    """A few numbers are swept one inside another. Otherwise only simple functions are tried."""
    type_ = term.var.type
    arguments, result = signature(type_)
    doubt = Undecided(why_unsettled(type_))
    cells = domains.keys(machine, arguments) if all(map(is_finite, arguments)) else None
    results = None if isinstance(result, Number) else domains.arguments(machine, result)
    least = least_set(term)
    # A finite set cannot hold infinitely many points: this refutes `∃ s : Finset ℕ, ∀ x, x ∈ s`.
    may_fit = machine.compile(prim(Op.FINITE, least) if least and is_finite_set(term) else TRUE)
    peers = [machine.slot(var) for var in machine.variables if var.type == type_]

    def filled(table: Function, empty: Sequence[Key], test: Test) -> bool:
        if not empty:
            return test(table)
        return _swept(
            machine, result, lambda v: filled(Function({**table, empty[0]: v}), empty[1:], test)
        )

    def has_witness(env: Env, test: Test) -> bool:
        with suppress(Undecided):
            if not may_fit(env):
                return False
        constants = islice(results(env), 3) if results else (0, 1)
        simple = [Function((), constant) for constant in constants]
        simple += [env[slot] for slot in peers if slot in env]
        if least:
            simple.append(machine.compile(least)(env))
        if isinstance(result, Number) and result == arguments[-1]:
            simple.append(Function((), 0, 1))
        if not cells or len(cells(env)) > MAX_SWEPT_CELLS:
            return _any(test, simple, doubt)
        return any(attempt(test, f) is True for f in simple) or filled(Function(), cells(env), test)

    return has_witness


def _number_witness(machine: Machine, term: Bind) -> Callable[[Env, Test], bool]:
    """A sweep and, if that fails, the values of the body's parts that have the right type."""

    def likely(env: Env) -> Iterator[Value]:
        machine.meter.spend(4 * term.size)
        parts = (
            part
            for part in walk(term.body)
            if isinstance(part, Term) and part.type == term.var.type
            if part.free <= term.free
        )
        for part in islice(parts, 6):
            try:
                value = machine.compile(part)(env)
            except Undecided:
                continue
            yield from (value, value + 1)

    return lambda env, test: _swept(machine, term.var.type, test, likely(env))
