"""Lowers the primitive operations, at any shape."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from checker.engines.lowering import folding, number_systems, operations, patterns
from checker.engines.lowering.leaves import invariant, leaves_of
from checker.engines.lowering.membership import listed_members
from checker.engines.lowering.operations import pointwise, relate
from checker.engines.lowering.shapes import (
    AbstractShape,
    ArrowShape,
    OpaqueShape,
    PairShape,
    Shape,
    SubsetShape,
    VariantShape,
    is_countable_by_leaves,
    is_finite_shape,
    leaf_types,
    type_variables,
)
from checker.engines.lowering.values import GuardedUnion, Lowered, choose
from checker.logic import build
from checker.logic.build import conjunction, prim
from checker.logic.definitions import TypeDefinition
from checker.logic.errors import Unsupported, unhandled
from checker.logic.terms import (
    FALSE,
    TRUE,
    Op,
    Prim,
    Term,
)
from checker.logic.types import (
    RAT,
    REAL,
    Fun,
    Ground,
    Named,
    Number,
    Type,
    TypeVar,
)

if TYPE_CHECKING:
    from checker.engines.lowering.unfolding import LoweredEnv, Unfolding

_RELATIONS = (Op.EQ, Op.LT, Op.LE)
_ARITHMETIC = frozenset(
    {Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD, Op.NEG, Op.INV, Op.MAX, Op.MIN, Op.TOP, Op.BOT}
)


def primitive(unfolding: Unfolding, term: Prim, env: LoweredEnv) -> Lowered:
    op = term.op
    if op is Op.ITE:
        return _conditional(unfolding, term, env)
    if op is Op.MATCH:
        return patterns.match(unfolding, term, env)
    if op in (Op.AND, Op.OR, Op.IMPLIES):
        return _connective(unfolding, term, env)
    args = [unfolding.value(arg, env) for arg in term.args]
    if op in _ARITHMETIC:
        return pointwise(
            algebra(unfolding, term, op, env), partial(operations.arithmetic, op), *args
        )
    if op in _RELATIONS:
        return relate(op, unfolding.shape(term.args[0].type, env), *args)
    match op:
        case Op.IFF:
            return folding.equality(*args)
        case Op.WRAP | Op.UNWRAP if _is_quotient(term.type) or _is_quotient(term.args[0].type):
            # A known multiset is one of its lists. Its shape is opaque, so it is never compared.
            if not isinstance(args[0], GuardedUnion):
                raise Unsupported("the solvers take no arbitrary quotient", "quotient")
            return args[0]
        case Op.MEMBERS:
            return listed_members(unfolding.shape(term.args[0].type, env), args[0])
        case Op.WRAP:
            unfolding.shape(term.type, env)  # which checks what the type asks of its parameters
            return args[0]
        case Op.UNWRAP:
            return args[0]
        case Op.FLOOR if args[0].type != RAT:
            return prim(op, folding.cast(args[0], REAL))
        case Op.NOT:
            return pointwise(unfolding.shape(term.type, env), operations.complement, args[0])
        case Op.PAIR:
            return tuple(args)
        case Op.FST | Op.SND:
            return args[0][op is Op.SND]
        case Op.POW:
            return pointwise(
                algebra(unfolding, term, op, env), partial(operations.power, args[1]), args[0]
            )
        case Op.SMUL:
            return pointwise(
                algebra(unfolding, term, op, env), partial(operations.scale, args[0]), args[1]
            )
        case Op.CAST:
            target = unfolding.shape(term.type, env)
            source = unfolding.shape(term.args[0].type, env)
            if isinstance(target, SubsetShape) and target.definition.own:
                return number_systems.cast(args[0], source, target)
            is_number = isinstance(args[0], Term) and not number_systems.number_system(source)
            if not (isinstance(target, Number) and is_number):
                raise Unsupported(f"a cast to {term.type}", "generic algebra")
            return folding.cast(args[0], target)
        case Op.FIN_MK:
            return Prim(op, (args[0],), leaf_types(unfolding.shape(term.type, env))[0])
        case Op.FINITE:
            shape = unfolding.shape(term.args[0].type, env)
            if is_finite_shape(shape):
                unfolding.finite_types |= type_variables(shape)
                return TRUE
            return _finiteness(shape, args[0])
        case Op.SAME_ATOM:
            return _same_atom(unfolding, unfolding.shape(term.args[0].type, env), *args)
        case Op.CONDITIONAL:
            shape, *others = (unfolding.shape(arg.type, env) for arg in term.args)
            inputs = [leaf for each in map(leaves_of, others, args[1:]) for leaf in each]
            return unfolding.lifted.conditional(shape, args[0], inputs)
    if op is Op.RISING and not isinstance(getattr(args[0], "type", None), Number):
        raise Unsupported(f"a rising factorial in {term.type}", "generic algebra")
    return prim(op, *args)


def _conditional(unfolding: Unfolding, term: Prim, env: LoweredEnv) -> Lowered:
    condition, then, otherwise = term.args
    return choose(
        unfolding.value(condition, env),
        unfolding.delayed(then, env),
        unfolding.delayed(otherwise, env),
    )


def _connective(unfolding: Unfolding, term: Prim, env: LoweredEnv) -> Term:
    """The right side is not lowered if the left decides: that may be what ends a recursion."""
    left = unfolding.value(term.args[0], env)
    if left == (TRUE if term.op is Op.OR else FALSE):
        return FALSE if term.op is Op.AND else TRUE
    return folding.connective(term.op, left, unfolding.value(term.args[1], env))


def algebra(unfolding: Unfolding, term: Term, op: Op, env: LoweredEnv) -> Shape:
    """The shape of an operation's result, after a check that the type has the operation.

    A generic definition can be called at a type that has not.
    """
    shape = unfolding.shape(term.type, env)
    if not _has_operation(shape, op):
        raise Unsupported(f"the meaning of `{op}` in `{term}` is not known", "generic algebra")
    return shape


def _same_atom(unfolding: Unfolding, shape: Shape, left: Lowered, right: Lowered) -> Term:
    """That no measurable set separates two points. In a discrete type, that they are equal."""
    unfolding.discrete_types |= type_variables(shape)
    if isinstance(shape, PairShape):
        return conjunction(
            map(partial(_same_atom, unfolding), (shape.left, shape.right), left, right)
        )
    if isinstance(shape, TypeVar) and shape in unfolding.atoms:
        return folding.equality(*(build.apply(unfolding.atoms[shape], x) for x in (left, right)))
    if unfolding.is_coarse(shape):
        raise Unsupported("a coarse σ-algebra inside another type")
    return relate(Op.EQ, shape, left, right)


def _is_quotient(type_: Type) -> bool:
    definition = type_.definition if isinstance(type_, Named) else None
    return isinstance(definition, TypeDefinition) and definition.is_quotient


def _finiteness(shape: Shape, predicate: Lowered) -> Term:
    if not isinstance(shape, ArrowShape) or not is_countable_by_leaves(shape.domain):
        raise Unsupported("finiteness of a set of functions on a subtype", "function on a subtype")
    domain = shape.domain
    members = leaves_of(shape, lambda x: conjunction((invariant(domain, x), predicate(x))))
    return conjunction(prim(Op.FINITE, each) for each in members if isinstance(each.type, Fun))


def _has_operation(shape: Shape, op: Op) -> bool:
    if isinstance(shape, Ground):
        return build.supports(shape, op)
    match shape:
        case PairShape(left, right):
            return _has_operation(left, op) and _has_operation(right, op)
        case ArrowShape(_, codomain):
            return _has_operation(codomain, op)
        case SubsetShape(definition):
            return op in definition.lifted or op in definition.own
        case VariantShape() | OpaqueShape() | AbstractShape():
            return False
    raise unhandled(shape)
