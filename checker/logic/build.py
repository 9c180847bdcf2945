"""The typing rules: each function makes one kind of term, or raises `IllTyped`."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce

from checker.logic.binding import bind, opened, substitute
from checker.logic.definitions import Definition, TypeDefinition
from checker.logic.errors import IllTyped, Unhandled, unhandled
from checker.logic.node import Node
from checker.logic.terms import FALSE, TRUE, Apply, Bind, Binding, Call, Lit, Op, Prim, Term, Var
from checker.logic.types import (
    ENNREAL,
    FRACTIONAL,
    INT,
    INTEGRAL,
    NAT,
    NNRAT,
    NNREAL,
    NUMBERS,
    PROP,
    RAT,
    REAL,
    SIGNED,
    Fin,
    Fun,
    Named,
    Number,
    Prod,
    Proposition,
    Type,
    TypeVar,
    embeds,
)

FIELD_OPERATIONS = frozenset({Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.NEG, Op.INV, Op.POW, Op.SMUL})
_ORDER = (Op.LT, Op.LE, Op.MAX, Op.MIN)
_ON_FIN = (*_ORDER, Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD, Op.NEG, Op.POW, Op.TOP, Op.BOT)
_ON_NUMBERS: dict[Op, tuple[Number, ...]] = {
    **dict.fromkeys((*_ORDER, Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.POW, Op.SMUL), NUMBERS),
    Op.NEG: SIGNED,
    Op.INV: FRACTIONAL,
    Op.MOD: INTEGRAL,
    Op.TOP: (ENNREAL,),
    Op.BOT: (NAT, NNRAT, NNREAL, ENNREAL),
}
_FIXED: dict[Op, dict[tuple[Type, ...], Type]] = {
    Op.TRUE: {(): PROP},
    Op.FALSE: {(): PROP},
    Op.NOT: {(PROP,): PROP},
    **{op: {(PROP, PROP): PROP} for op in (Op.AND, Op.OR, Op.IMPLIES, Op.IFF)},
    Op.FINITE_PART: {(ENNREAL,): NNREAL},
    Op.CLAMP: {(INT,): NAT, (RAT,): NNRAT, (REAL,): NNREAL},
    Op.CHOOSE: {(NAT, NAT): NAT},
    Op.GCD: {(NAT, NAT): NAT},
    Op.EXP: {(REAL,): REAL},
    Op.LOG: {(REAL,): REAL},
}


def supports(type_: Type, op: Op) -> bool:
    """Whether a type has an arithmetic or order operation. A type variable may have any."""
    if op not in _ON_NUMBERS:
        raise Unhandled(op)
    match type_:
        case Number():
            return type_ in _ON_NUMBERS[op]
        case Fin():
            return op in _ON_FIN
        case Fun():
            return supports(type_.codomain, op)
        case Prod():
            return supports(type_.left, op) and supports(type_.right, op)
        case Named():
            return op in type_.definition.lifted or op in type_.definition.own
        case TypeVar():
            return True
        case Proposition():
            return op in (*_ORDER, Op.TOP, Op.BOT)
    raise unhandled(type_)


def is_number_system(type_: Type) -> bool:
    """Whether it is ℂ or another named type on which the primitives have a meaning of their own."""
    return isinstance(type_, Named) and bool(type_.definition.own)


def has_cast(narrow: Type, wide: Type) -> bool:
    if isinstance(wide, Named):
        return (NAT if isinstance(narrow, Fin) else narrow) in wide.definition.casts
    return embeds(narrow, wide)


def prim(op: Op, *args: Term) -> Term:
    """A primitive operation whose type follows from its arguments."""
    return Prim(op, args, _result_type(op, args))


def _result_type(op: Op, args: tuple[Term, ...]) -> Type:
    types = tuple([arg.type for arg in args])
    if op in _FIXED:
        if types in _FIXED[op]:
            return _FIXED[op][types]
        raise _misfit(op, args)
    match op, types:
        case ((Op.EQ | Op.SAME_ATOM), (left, right)) if left == right:
            return PROP
        case ((Op.LT | Op.LE), (left, right)) if left == right and supports(left, op):
            return PROP
        case Op.ITE, (condition, left, right) if condition == PROP and left == right:
            return left
        case (
            (Op.ADD | Op.SUB | Op.MUL | Op.DIV | Op.MOD | Op.MAX | Op.MIN),
            (left, right),
        ) if left == right and supports(left, op):
            return left
        case ((Op.NEG | Op.INV), (operand,)) if supports(operand, op):
            return operand
        case Op.POW, (base, exponent) if _has_power(base, exponent):
            return base
        case Op.SMUL, (Number() | TypeVar(), vector) if supports(vector, op):
            return vector
        case Op.SMUL, (scalar, vector) if is_number_system(scalar) and supports(vector, op):
            return vector
        case Op.RISING, ((Number() | TypeVar()) as base, count) if count == NAT:
            return base
        case Op.FLOOR, (operand,) if operand in (RAT, REAL) or isinstance(operand, TypeVar):
            return INT
        case Op.PAIR, (left, right):
            return Prod(left, right)
        case Op.FST, (Prod(left, _),):
            return left
        case Op.SND, (Prod(_, right),):
            return right
        case Op.UNWRAP, (Named() as named,):
            return carrier(named)
        case Op.FINITE, (Fun(),):
            return PROP
        case Op.CONDITIONAL, (Fun(_, Fun(_, weight)) as joint, *_) if weight == ENNREAL:
            return joint
    raise _misfit(op, args)


def _has_power(base: Type, exponent: Type) -> bool:
    if exponent == REAL:
        return base in (REAL, NNREAL, ENNREAL)
    return supports(base, Op.POW) and (
        exponent == NAT or (exponent == INT and supports(base, Op.INV))
    )


def _misfit(op: Op, args: tuple[Term, ...]) -> IllTyped:
    operands = " and ".join(f"`{arg}` in {arg.type}" for arg in args)
    numeric = {arg.type for arg in args if isinstance(arg.type, Number)}
    hint = "; cast one to the type of the other" if len(numeric) > 1 else ""
    return IllTyped(f"`{op}` does not apply to {operands}{hint}")


def numeral(value: int | Fraction, type_: Type) -> Term:
    if value < 0:
        return prim(Op.NEG, numeral(-value, type_))
    needs = Op.ADD if value.denominator == 1 else Op.INV
    has_only_zero = isinstance(type_, Named) and not is_number_system(type_)
    if not supports(type_, needs) or (has_only_zero and value != 0):
        raise IllTyped(f"{value} is not a value of {type_}")
    return Lit(value, type_)


def extreme(op: Op, type_: Type) -> Term:
    """`⊤` or `⊥`."""
    if not supports(type_, op):
        raise IllTyped(f"{type_} has no {op}")
    return Prim(op, (), type_)


def cast(term: Term, target: Type) -> Term:
    """The same number in a wider type."""
    if term.type == target:
        return term
    is_generic = isinstance(target, TypeVar) and isinstance(term.type, Number)
    if not is_generic and not has_cast(term.type, target):
        raise IllTyped(f"`{term}` is in {term.type}, which has no cast to {target}")
    return Prim(Op.CAST, (term,), target)


def fin_mk(value: Term, target: Fin) -> Term:
    expect(value, NAT, "a value of Fin")
    return Prim(Op.FIN_MK, (value,), target)


def carrier(type_: Named) -> Type:
    if not isinstance(type_.definition, TypeDefinition):
        raise IllTyped(f"{type_} has no carrier")
    return substitute(type_.definition.carrier, type_.definition.at(type_.args))


def wrap(value: Term, target: Named) -> Term:
    expect(value, carrier(target), f"a value of {target.definition.name}")
    return Prim(Op.WRAP, (value,), target)


def apply(function: Term, *arguments: Term) -> Term:
    for argument in arguments:
        if not isinstance(function.type, Fun):
            raise IllTyped(f"`{function}` is in {function.type}, so it takes no argument")
        if argument.type != function.type.domain:
            expect(argument, function.type.domain, f"the argument of `{function}`")
        function = Apply(function, argument, function.type.codomain)
    return function


def reduced(function: Term, *arguments: Term) -> Term:
    """As `apply`, but with a `fun` beta-reduced."""
    for argument in arguments:
        if isinstance(function, Bind) and function.kind is Binding.LAMBDA:
            expect(argument, function.var.type, "the argument of a function")
            var, body, _ = opened(function)
            function = substitute(body, {var: argument})
        else:
            function = apply(function, argument)
    return function


def function(variables: Sequence[Var], body: Term) -> Term:
    for var in reversed(variables):
        body = bind(Binding.LAMBDA, var, body)
    return body


def is_positive(size: Term) -> bool:
    """Whether a natural number is positive by its form, as `3` and `n + 1` are."""
    if isinstance(size, Prim) and size.op is Op.ADD:
        return any(map(is_positive, size.args))
    return isinstance(size, Lit) and size.value > 0


def call(definition: Definition, *args: Node) -> Term:
    """A definition at a type or term for each of its variables, implicit ones included."""
    values = definition.at(args)
    for var, arg in zip(definition.variables, args, strict=True):
        if isinstance(var, Var) and isinstance(arg, Term):
            expect(arg, substitute(var.type, values), f"{var.name} of {definition.name}")
        elif isinstance(var, Var) or not isinstance(arg, Type):
            raise IllTyped(f"`{arg}` cannot stand for {var.name} of {definition.name}")
    return Call(definition, args, substitute(definition.type, values))


def spine(term: Term) -> tuple[Term, tuple[Term, ...]]:
    """The head of an application, and its arguments."""
    arguments = []
    while isinstance(term, Apply):
        arguments.append(term.argument)
        term = term.function
    return term, tuple(reversed(arguments))


def operands(op: Op, term: Term) -> list[Term]:
    """The operands of a nest of one operation, from left to right."""
    found, pending = [], [term]
    while pending:
        term = pending.pop()
        if isinstance(term, Prim) and term.op is op:
            pending += reversed(term.args)
        else:
            found.append(term)
    return found


def conjunction(props: Iterable[Term]) -> Term:
    """All of the propositions, leaving out `True`."""
    return _connect(Op.AND, TRUE, FALSE, props)


def disjunction(props: Iterable[Term]) -> Term:
    """Any of the propositions, leaving out `False`."""
    return _connect(Op.OR, FALSE, TRUE, props)


def _connect(op: Op, neutral: Term, absorbing: Term, props: Iterable[Term]) -> Term:
    kept = [prop for prop in props if prop != neutral]
    if absorbing in kept:
        return absorbing
    return reduce(lambda rest, first: prim(op, first, rest), reversed(kept)) if kept else neutral


def expect(term: Term, type_: Type, role: str) -> None:
    if term.type != type_:
        raise IllTyped(f"{role} must be in {type_}, but `{term}` is in {term.type}")
