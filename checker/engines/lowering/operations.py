"""Equality, order and arithmetic at every shape, in terms of those at ground types."""

from collections.abc import Callable
from fractions import Fraction

from checker.engines.lowering import folding
from checker.engines.lowering.leaves import everywhere
from checker.engines.lowering.number_systems import NumberSystem, number_system
from checker.engines.lowering.shapes import (
    AbstractShape,
    ArrowShape,
    OpaqueShape,
    PairShape,
    Shape,
    SubsetShape,
    VariantShape,
    is_complete,
    is_faithful,
    is_finite,
    summands,
)
from checker.engines.lowering.values import GuardedUnion, Lowered, Point, force
from checker.logic import build
from checker.logic.build import conjunction, prim
from checker.logic.errors import Unhandled, Unsupported, unhandled
from checker.logic.terms import FALSE, TRUE, Binding, Lit, Op, Term, Var
from checker.logic.types import NAT, PROP, Fin, Ground, Number, Type

MAX_EQUATION = 200_000  # nodes


def pointwise(shape: Shape, leaf: Callable[..., Lowered], *values: Lowered) -> Lowered:
    """Apply `leaf(type, *terms)` at each ground position of some values of one shape.

    At a type such as ℂ, `leaf` is instead given its `NumberSystem` and whole values.
    """
    if isinstance(shape, Ground):
        return leaf(shape, *values)
    if system := number_system(shape):
        return leaf(system, *values)
    match shape:
        case PairShape(left, right):
            firsts, seconds = (v[0] for v in values), (v[1] for v in values)
            return pointwise(left, leaf, *firsts), pointwise(right, leaf, *seconds)
        case ArrowShape(_, codomain):
            return lambda x: pointwise(codomain, leaf, *(value(x) for value in values))
        case SubsetShape(_, carrier):
            return pointwise(carrier, leaf, *values)
        case VariantShape() | OpaqueShape() | AbstractShape():
            raise Unsupported("arithmetic on a type of data", "generic algebra")
    raise unhandled(shape)


def relate(op: Op, shape: Shape, left: Lowered, right: Lowered) -> Term:
    """`=`, `≤` or `<`."""
    if op not in (Op.EQ, Op.LE, Op.LT):
        raise Unhandled(op)
    if op is Op.LT and not isinstance(shape, Number | Fin):
        converse = relate(Op.LE, shape, right, left)
        return conjunction((relate(Op.LE, shape, left, right), folding.negation(converse)))
    if op is Op.LE and (system := number_system(shape)):
        return system.at_most(left, right)
    match shape:
        case PairShape(first, second):
            return conjunction(
                (relate(op, first, left[0], right[0]), relate(op, second, left[1], right[1]))
            )
        case AbstractShape(_, inner, point) if op is Op.EQ:
            if isinstance(left, Point) or isinstance(right, Point):
                return folding.equality(point(left), point(right))
            return relate(op, inner, left, right)
        case VariantShape() if op is Op.EQ:
            if not (isinstance(left, GuardedUnion) and isinstance(right, GuardedUnion)):
                return _same_data(shape, left, right)
            if right not in left.equations:
                left.equations[right] = _same_data(shape, left, right)
            return left.equations[right]
        case VariantShape() | OpaqueShape() | AbstractShape():
            raise Unsupported(f"the meaning of `{op}` on this type is not known", "generic algebra")
        case ArrowShape(domain, codomain):
            if not is_complete(domain) or not all(map(is_faithful, summands(domain))):
                raise Unsupported(f"`{op}` between functions on this type", "function on a subtype")
            return everywhere(domain, lambda x: relate(op, codomain, left(x), right(x)))
        case SubsetShape(definition, carrier, _, view):
            if op is not Op.EQ and op not in definition.lifted:
                raise Unsupported(f"the order of {definition.name} is not known")
            return relate(op, carrier, *(view(side) if view else side for side in (left, right)))
    if not isinstance(shape, Ground):
        raise unhandled(shape)
    if op is Op.EQ:
        return folding.equality(left, right)
    if shape == PROP:
        return folding.implication(left, right)
    if isinstance(shape, Fin):
        return folding.operation(op, folding.cast(left, NAT), folding.cast(right, NAT))
    _require_number(shape, op)
    return folding.operation(op, left, right)


def _same_data(shape: VariantShape, left: Lowered, right: Lowered) -> Term:
    """Two values are equal if they have the same constructor, and agree on its fields.

    The leaves for the fields of other constructors may hold anything, and are not compared.
    """
    found = []
    for name, (guard, fields) in left.cases.items():
        if name not in right.cases:
            continue
        other, others = right.cases[name]
        same = [guard, other]
        for field, one, two in zip(shape.constructors[name], fields, others, strict=True):
            if same[-1] == FALSE:
                break
            if one is not two:
                same.append(relate(Op.EQ, field, force(one), force(two)))
        if sum(each.size for each in same) > MAX_EQUATION:
            raise Unsupported("an equation between values of data is too large", "unfolding limit")
        found.append(conjunction(same))
    return build.disjunction(found)


def numeral(type_: Type | NumberSystem, value: int | Fraction) -> Lowered:
    if isinstance(type_, NumberSystem):
        return type_.numeral(value)
    if isinstance(type_, Fin):
        return folding.wrapped(Lit(value, NAT), type_)
    return build.numeral(value, _require_number(type_, "a numeral"))


def arithmetic(op: Op, type_: Ground | NumberSystem, *args: Lowered) -> Lowered:
    """An operation whose operands and result have one type."""
    if isinstance(type_, NumberSystem):
        return type_.arithmetic(op, *args)
    if type_ == PROP and op in (Op.TOP, Op.BOT):
        return TRUE if op is Op.TOP else FALSE
    if type_ == PROP and op in (Op.MAX, Op.MIN):
        return folding.connective(Op.OR if op is Op.MAX else Op.AND, *args)
    if op in (Op.MAX, Op.MIN):
        ordered = relate(Op.LE, type_, *args)
        return folding.conditional(ordered, *(reversed(args) if op is Op.MAX else args))
    if isinstance(type_, Fin) and op in (Op.TOP, Op.BOT):
        last = folding.operation(Op.SUB, type_.bound, Lit(1, NAT))
        return build.fin_mk(last if op is Op.TOP else Lit(0, NAT), type_)
    if isinstance(type_, Fin) and build.supports(type_, op):
        return _modular(op, type_, *(folding.cast(arg, NAT) for arg in args))
    if op in (Op.TOP, Op.BOT):
        extreme = build.extreme(op, _require_number(type_, op))
        return extreme if op is Op.TOP else Lit(0, type_)
    _require_number(type_, op)
    return folding.operation(op, *args)


def big(
    kind: Binding, variables: list[Var], guard: Term, type_: Type | NumberSystem, body: Lowered
) -> Lowered:
    """A big operator over several leaves, as nested operators over one each.

    `∑ (i, j) with g i j, f i j` is `∑ i with (∃ j, g i j), ∑ j with g i j, f i j`. The outer guard
    keeps the range finite. For `⨆` and `⨅` it also keeps out the junk 0 of an empty inner range. A
    sum or a product over finite types needs it for neither reason, and gets none.
    """
    if isinstance(type_, NumberSystem):
        return type_.big(kind, lambda part: big(kind, variables, guard, part.type, part), body)
    if isinstance(type_, Fin):
        return folding.wrapped(big(kind, variables, guard, NAT, folding.cast(body, NAT)), type_)
    if not isinstance(type_, Number):
        raise Unsupported(f"`{kind}` of values in {type_}", "generic algebra")
    if not variables:
        return folding.conditional(guard, body, Lit(int(kind is Binding.PRODUCT), type_))
    for var in reversed(variables):
        body = folding.big(kind, var, body, guard)
        is_neutral = kind in (Binding.SUM, Binding.PRODUCT)
        if is_neutral and all(is_finite(other.type) for other in variables):
            guard = TRUE
        else:
            guard = folding.exists([var], guard)
    return body


def complement(type_: Type, prop: Term) -> Term:
    if type_ != PROP:
        raise Unsupported(f"the complement in {type_} is not known", "generic algebra")
    return folding.negation(prop)


def power(exponent: Term, type_: Type | NumberSystem, base: Lowered) -> Lowered:
    if isinstance(type_, NumberSystem):
        return type_.power(base, exponent)
    if isinstance(type_, Fin):
        return _modular(Op.POW, type_, folding.cast(base, NAT), exponent)
    _require_number(type_, Op.POW)
    return prim(Op.POW, base, exponent)


def scale(scalar: Lowered, type_: Type | NumberSystem, vector: Lowered) -> Lowered:
    if isinstance(type_, NumberSystem):
        return type_.scale(scalar, vector)
    if not isinstance(scalar, Term):
        raise Unsupported("the solvers take only numbers for scalars", "generic algebra")
    return prim(Op.MUL, folding.cast(scalar, _require_number(type_, Op.SMUL)), vector)


def _modular(op: Op, type_: Fin, *values: Term) -> Term:
    if op in (Op.NEG, Op.SUB):
        complement = prim(Op.SUB, type_.bound, values[-1])
        total = complement if op is Op.NEG else prim(Op.ADD, complement, values[0])
        return folding.wrapped(total, type_)
    return folding.wrapped(prim(op, *values), type_)


def _require_number(type_: Type, operation: str) -> Number:
    if not isinstance(type_, Number):
        raise Unsupported(
            f"the meaning of `{operation}` on {type_} is not known", "generic algebra"
        )
    return type_
