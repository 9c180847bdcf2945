"""Compiles the primitive operations. At a type that is not a number, its domain supplies them."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from checker.engines.evaluate import arithmetic
from checker.engines.evaluate.arithmetic import sized
from checker.engines.evaluate.compile import binders, types
from checker.engines.evaluate.compile.code import Code, Env
from checker.engines.evaluate.conditionals import conditional_law
from checker.engines.evaluate.domains.domain import Domain
from checker.engines.evaluate.domains.inductives import linked
from checker.engines.evaluate.domains.scalars import Numbers, Residues, numbers
from checker.engines.evaluate.domains.sets import members
from checker.engines.evaluate.limits import Exhausted, Undecided, running
from checker.engines.evaluate.numbers import INFINITY, Value
from checker.engines.evaluate.unknowns import is_infinite, pressing
from checker.logic.build import operands
from checker.logic.errors import Unhandled
from checker.logic.terms import Op, Prim, Term
from checker.logic.types import PROP, REAL, Fin, Number, Type, embeds

if TYPE_CHECKING:
    from checker.engines.evaluate.compile.compiler import Compiler

_OF_A_TYPE = frozenset(
    {Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD, Op.NEG, Op.INV, Op.POW, Op.SMUL, Op.NOT}
    | {Op.LT, Op.LE, Op.MAX, Op.MIN, Op.TOP, Op.BOT}
)
_OF_NUMBERS = frozenset(
    {Op.FINITE_PART, Op.CLAMP, Op.FLOOR, Op.RISING, Op.CHOOSE, Op.GCD, Op.EXP, Op.LOG, Op.IFF}
)


def compile(compiler: Compiler, term: Prim) -> Code:
    code = _compile(compiler, term)
    is_closed = term.args and not term.free and term.op in _OF_A_TYPE | _OF_NUMBERS
    return compiler.remembered(term, code) if term.op is Op.FINITE or is_closed else code


def _compile(compiler: Compiler, term: Prim) -> Code:
    op, args = term.op, term.args
    match op:
        case Op.TRUE | Op.FALSE:
            return compiler.literal(op is Op.TRUE)
        case Op.AND | Op.OR:
            return _connective(op is Op.OR, [compiler.compile(each) for each in operands(op, term)])
        case Op.FINITE:
            return binders.finiteness(compiler, args[0])
        case Op.PAIR:
            first, second = map(compiler.lazily, args)
            if first in compiler.literals and second in compiler.literals:
                return compiler.literal((first({}), second({})))
            return lambda env: (first(env), second(env))
    codes = [compiler.compile(arg) for arg in args]
    match op, codes:
        case Op.IMPLIES, [premise, conclusion]:
            return _connective(True, [lambda env: not premise(env), conclusion])
        case Op.ITE, [condition, then, otherwise]:
            return lambda env: then(env) if condition(env) else otherwise(env)
        case Op.NOT, [operand] if term.type == PROP:
            return lambda env: not operand(env)
        case Op.EQ, _:
            return _equality(compiler, *args)
        case ((Op.FST | Op.SND), [pair]):
            side = int(op is Op.SND)
            return lambda env: pair(env)[side]
        case Op.FIN_MK, [same]:
            return same
        case Op.CAST, [number]:
            return _embedded(compiler, args[0].type, term.type, number)
        case ((Op.WRAP | Op.UNWRAP), [value]):
            return _converted(compiler, term, value)
        case ((Op.SAME_ATOM | Op.MEMBERS | Op.CONDITIONAL), [first, *rest]):
            domain = compiler.compile(args[0].type)
            if op is Op.SAME_ATOM:
                return lambda env: domain(env).same_atom(first(env), rest[0](env))
            if op is Op.MEMBERS:
                return lambda env: linked(members(domain(env).argument, first(env)))
            return lambda env: conditional_law(domain(env), first(env))
    if op in _OF_NUMBERS:
        if op in (Op.FLOOR, Op.RISING):
            wide = REAL if op is Op.FLOOR else args[0].type
            codes[0] = _embedded(compiler, args[0].type, wide, codes[0])
        return _strict(arithmetic.operation(op, term.type), codes)
    if op in _OF_A_TYPE:
        return _operation(compiler, term, codes)
    raise Unhandled(op)


def _operation(compiler: Compiler, term: Prim, codes: list[Code]) -> Code:
    op, args = term.op, term.args
    type_ = args[0].type if op in (Op.LT, Op.LE) else term.type
    if op is Op.SMUL:
        codes[0] = _embedded(compiler, args[0].type, args[0].type, codes[0])
    if isinstance(type_, Number):
        match op, codes:
            case Op.TOP, _:
                return compiler.literal(INFINITY)
            case Op.ADD, [left, right]:
                return lambda env: left(env) + right(env)
            case Op.MUL, [left, right]:
                return _multiplication(left, right)
            case ((Op.LT | Op.LE | Op.SUB | Op.DIV | Op.POW), _):
                return _strict(numbers(type_).operation(op), codes)
    domain = compiler.compile(type_)
    return lambda env: domain(env).operation(op)(*[code(env) for code in codes])


def _strict(compute: arithmetic.Arithmetic, codes: list[Code]) -> Code:
    if codes[1:]:
        left, right = codes
        return lambda env: compute(left(env), right(env))
    return lambda env: compute(codes[0](env))


def _equality(compiler: Compiler, one: Term, other: Term) -> Code:
    if isinstance(one.type, Number) and getattr(other, "op", None) is Op.TOP:
        value = compiler.compile(one)
        return lambda env: is_infinite(value(env))
    if isinstance(one.type, Number | Fin) or one.type == PROP:
        first, second = compiler.compile(one), compiler.compile(other)
        return lambda env: first(env) == second(env)
    domain, left, right = compiler.compile(one.type), compiler.lazily(one), compiler.lazily(other)
    return lambda env: domain(env).equal(left(env), right(env))


def _embedded(compiler: Compiler, source: Type, target: Type, number: Code) -> Code:
    """Code for a cast. It does nothing where one number type is a subset of the other.

    In a generic definition the types are known only at run time, so the test is made then.
    """
    if isinstance(target, Number) and (source == target or embeds(source, target)):
        return number
    narrow, wide = compiler.compile(source), compiler.compile(target)

    def checked(env: Env) -> Value:
        own, other = narrow(env), wide(env)
        return number(env) if _embeds(own, other) else other.cast(own, number(env))

    return checked


def _embeds(narrow: Domain, wide: Domain) -> bool:
    if not isinstance(wide, Numbers):
        return False
    is_narrower = isinstance(narrow, Numbers) and embeds(narrow.type, wide.type)
    return is_narrower or narrow is wide or isinstance(narrow, Residues)


def _converted(compiler: Compiler, term: Prim, value: Code) -> Code:
    named = term.type if term.op is Op.WRAP else term.args[0].type
    if types.is_transparent(named):
        return value
    domain = compiler.compile(named)
    if term.op is Op.WRAP:
        return lambda env: domain(env).wrap(value(env))
    return lambda env: domain(env).unwrap(value(env))


def _connective(decisive: bool, parts: list[Code]) -> Code:
    """A three-valued `∨` if `decisive` is True, and `∧` if it is False.

    One part with the decisive value settles it, even if an earlier part is undecided.
    """

    def connective(env: Env) -> bool:  # `some`, written out as it is the innermost loop
        doubt = None
        for part in parts:
            try:
                if (not part(env)) is not decisive:
                    return decisive
            except Undecided as undecided:
                doubt = pressing(doubt, undecided)
            except Exhausted:
                later = parts[parts.index(part) + 1 :]
                if running().rescues(connective, (partial(decides, each, env) for each in later)):
                    return decisive
                raise
        if doubt:
            raise doubt
        return not decisive

    def decides(part: Code, env: Env) -> bool:
        return (not part(env)) is not decisive

    return connective


def _multiplication(left: Code, right: Code) -> Code:
    """A product is 0 if one factor is, even if the other is undecided."""

    def multiplication(env: Env) -> Value:
        try:
            first = left(env)
        except Undecided:
            if right(env):
                raise
            return 0
        try:
            return sized(first * right(env))
        except Undecided:
            if first:
                raise
            return 0

    return multiplication
