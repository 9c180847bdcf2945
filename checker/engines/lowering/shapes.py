"""Shapes: types as lowering sees them. A shape says how a value is split into leaves.

A leaf is a term of a ground type, or a curried function between such. A pair or a structure has
the leaves of its parts, in order. A sum has a tag and then the fields of all its constructors, so
`Option ℝ` has the leaves `Fin 2` and `ℝ`. A function on a sum is one function for each summand,
so `Option α → ℝ` has the leaves `ℝ` and `α → ℝ`. A value of a recursive type has no leaves.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, product

from checker.engines.lowering.values import Lowered
from checker.logic.definitions import Inductive, TypeConstant, TypeDefinition
from checker.logic.errors import Unsupported, unhandled
from checker.logic.frozen import frozen
from checker.logic.terms import Lit, Term
from checker.logic.types import (
    NAT,
    Fin,
    Ground,
    Number,
    Proposition,
    Type,
    TypeVar,
    function_type,
    ground,
    signature,
)

MAX_SUMMANDS = 64

Arguments = tuple[Lowered, ...]  # of a named type: a shape or a value for each of its variables


@frozen
class PairShape:
    left: Shape
    right: Shape


@frozen
class ArrowShape:
    domain: Shape
    codomain: Shape


@frozen
class SubsetShape:
    """A type whose values are those of a carrier. The carrier of an enumeration is `Fin n`."""

    definition: TypeDefinition | Inductive
    carrier: Shape
    invariant: Callable[[Lowered], Term] | None
    view: Callable[[Lowered], Lowered] | None = None  # what to compare in place of the value itself
    omits_finiteness: bool = False  # its invariant is left out, as a finite carrier meets it
    arguments: Arguments = field(default=(), compare=False)


@dataclass(frozen=True, eq=False)
class VariantShape:
    """An inductive type that has a field, or one summand of such a type."""

    definition: Inductive
    arguments: Arguments
    field_shapes: Callable[[], dict[str, tuple[Shape, ...]]]  # lazy, as the type may be recursive
    conditions: Callable[[str, Sequence[Lowered]], Term]  # what a constructor asks of its fields

    @cached_property
    def constructors(self) -> dict[str, tuple[Shape, ...]]:
        return self.field_shapes()


@dataclass(frozen=True, eq=False)
class OpaqueShape:
    """A type whose values cannot even be compared: a quotient, or one that was not read.

    With no definition, it is that of a field which depends on another field.
    """

    definition: TypeConstant | None = None
    arguments: Arguments = ()

    @property
    def name(self) -> str:
        return self.definition.name if self.definition else "dependent field"


class InfiniteType(TypeVar):
    """A type variable that, unlike the others, may not be taken to be finite."""

    __slots__ = ()


@dataclass(frozen=True, eq=False)
class AbstractShape:
    """A recursive or opaque type whose values `generalising` takes as the points of a new sort."""

    sort: InfiniteType
    inner: VariantShape | OpaqueShape
    point: Callable[[Lowered], Term]


Shape = Ground | PairShape | ArrowShape | SubsetShape | VariantShape | OpaqueShape | AbstractShape


def is_enumeration(definition: Inductive) -> bool:
    return not any(each.fields for each in definition.constructors)


def tag_type(definition: Inductive) -> Fin:
    return Fin(Lit(len(definition.constructors), NAT))


def is_omitted(shape: Shape) -> bool:
    """Whether a variable of this shape gets no leaves. Its value is then `Omitted`."""
    match shape:
        case VariantShape():
            return shape.definition.cycle is not None
        case ArrowShape(domain):
            return not is_complete(domain)
    return isinstance(shape, OpaqueShape)


def is_complete(shape: Shape) -> bool:
    """Whether the leaves of a value determine it."""
    return not is_omitted(shape) and all(map(is_complete, components(shape)))


def components(shape: Shape) -> Sequence[Shape]:
    """The shapes of the values that the leaves of a value hold. A function holds its results."""
    if isinstance(shape, Ground | OpaqueShape | AbstractShape) or is_omitted(shape):
        return ()
    match shape:
        case PairShape(left, right):
            return left, right
        case ArrowShape(_, codomain):
            return (codomain,)
        case SubsetShape(_, carrier):
            return (carrier,)
        case VariantShape():
            return [each for fields in shape.constructors.values() for each in fields]
    raise unhandled(shape)


def is_tagged(shape: Shape) -> bool:
    return isinstance(shape, VariantShape) and not is_omitted(shape) and len(shape.constructors) > 1


def leaf_types(shape: Shape) -> list[Type]:
    if isinstance(shape, Ground):
        return [shape]
    if isinstance(shape, AbstractShape):
        return [shape.sort]
    inner = [leaf for part in components(shape) for leaf in leaf_types(part)]
    if isinstance(shape, ArrowShape) and inner:
        domains = map(leaf_types, summands(shape.domain))
        return [function_type(arguments, result) for arguments in domains for result in inner]
    if isinstance(shape, VariantShape) and is_tagged(shape):
        return [tag_type(shape.definition), *inner]
    return inner


def summands(shape: Shape) -> list[Shape]:
    """The shape as a disjoint union of shapes that need no tag, except in a function's result.

    `Option α × Bool` has the summands `none × Bool` and `some α × Bool`.
    """
    if isinstance(shape, Ground):
        return [shape]
    found = list(islice(_summands(shape), MAX_SUMMANDS + 1))
    if len(found) > MAX_SUMMANDS:
        raise Unsupported(f"a type has more than {MAX_SUMMANDS} forms", "unfolding limit")
    return found


def _summands(shape: Shape) -> Iterator[Shape]:
    match shape:
        case PairShape(left, right):
            yield from (PairShape(*sides) for sides in product(summands(left), summands(right)))
        case SubsetShape(_, carrier):
            yield from (replace(shape, carrier=each) for each in summands(carrier))
        case VariantShape() if not is_omitted(shape):
            for name, fields in shape.constructors.items():
                for chosen in product(*map(summands, fields)):
                    yield replace(shape, field_shapes={name: chosen}.copy)
        case _:
            yield shape


def is_restricted(shape: Shape) -> bool:
    """Whether some values of the leaves make no value of the type."""
    match shape:
        case SubsetShape(invariant=own) if own:
            return True
        case VariantShape(definition) if not is_omitted(shape):
            if any(definition.constructor(name).conditions for name in shape.constructors):
                return True
    return any(map(is_restricted, components(shape)))


def is_redundant(shape: Shape) -> bool:
    """Whether several values of the leaves can stand for one value of the type.

    `none : Option ℝ` is the tag 0 with any real in the other leaf. A function on `{n // 0 < n}` is
    a function on ℕ with any value at 0. A sum over such leaves would count one value many times.
    """
    match shape:
        case ArrowShape(domain) if is_restricted(domain):
            return True
        case SubsetShape(view=view) if view:
            return True
    return is_tagged(shape) or any(map(is_redundant, components(shape)))


def is_countable_by_leaves(shape: Shape) -> bool:
    """Whether values correspond one to one with the admissible leaves of the summands.

    Only then does a sum over the leaves count each value once.
    """
    return is_complete(shape) and not any(map(is_redundant, summands(shape)))


def is_faithful(shape: Shape, nonempty: Collection[TypeVar] = ()) -> bool:
    """Whether a quantifier over the leaves, under the invariant, means one over the values.

    That needs two things. Every value must be made by some leaves. `none : Option α` is not if α is
    empty, since the unused field of `some` is a leaf too. Likewise a function on a subtype must
    extend to the carrier. So the types of unused leaves must be known to have a value.

    Conversely, all leaves must make a value. A part that is omitted must therefore be of a type
    that is known to have one.
    """
    if is_omitted(shape):
        return has_default(shape)
    has_unused_leaves = is_tagged(shape)
    if isinstance(shape, ArrowShape):
        if not is_countable_by_leaves(shape.domain):
            return False
        has_unused_leaves = is_restricted(shape.domain)
    return all(
        is_faithful(part, nonempty)
        and not (has_unused_leaves and not all(is_inhabited(t, nonempty) for t in leaf_types(part)))
        for part in components(shape)
    )


def has_default(shape: Shape, within: tuple[Inductive, ...] = ()) -> bool:
    """Whether a value of the type can be written down, such as `0`, `[]` or `fun _ => 0`."""
    if isinstance(shape, Ground):
        return is_inhabited(shape)
    match shape:
        case PairShape(left, right):
            return has_default(left, within) and has_default(right, within)
        case ArrowShape(_, codomain):
            return has_default(codomain, within)
        case SubsetShape(_, carrier, own):
            return own is None and has_default(carrier, within)
        case VariantShape():
            return default_constructor(shape, within) is not None
        case OpaqueShape():
            return False
        case AbstractShape():
            return has_default(shape.inner, within)
    raise unhandled(shape)


def default_constructor(shape: VariantShape, within: tuple[Inductive, ...] = ()) -> str | None:
    """A constructor whose fields all have defaults, without recursing into a type in `within`."""
    definition = shape.definition
    for name, fields in () if definition in within else shape.constructors.items():
        is_free = not definition.constructor(name).conditions
        if is_free and all(has_default(each, (*within, definition)) for each in fields):
            return name
    return None


def is_finite_shape(shape: Shape) -> bool:
    """Whether a type is known to be finite, given that the type variables are."""
    return is_complete(shape) and all(map(is_finite, leaf_types(shape)))


def is_finite(type_: Type, infinite: Collection[TypeVar] = ()) -> bool:
    """Whether a lowered type is finite, given that all but the `infinite` type variables are."""
    domains, result = signature(type_)
    match found := ground(result):
        case Number() | InfiniteType():
            return False
        case Proposition() | TypeVar() | Fin():
            return result not in infinite and all(is_finite(each, infinite) for each in domains)
    raise unhandled(found)


def is_inhabited(type_: Type, nonempty: Collection[TypeVar] = ()) -> bool:
    """Whether a lowered type has a value whatever the sizes are."""
    match result := ground(signature(type_)[1]):
        case Fin(bound):
            return isinstance(bound, Lit) and bound.value > 0
        case TypeVar():
            return result in nonempty
        case Number() | Proposition():
            return True
    raise unhandled(result)


def evident_points(shape: Shape) -> set[TypeVar]:
    """The type variables that cannot be empty if the shape has a value: α for `α × ℕ`."""
    if isinstance(shape, ArrowShape) or is_tagged(shape):
        return set()
    point = shape.sort if isinstance(shape, AbstractShape) else shape
    own = {point} if isinstance(point, TypeVar) else set()
    return own.union(*map(evident_points, components(shape)))


def presumed_finite(shape: Shape) -> set[TypeVar]:
    """The types that must be finite for the leaves to make only values of the type.

    `Finset α` is lowered as `Set α` is, so `∀ s : Finset α` has its meaning only if α is finite.
    """
    if isinstance(shape, SubsetShape) and shape.omits_finiteness:
        return type_variables(shape)
    domain = [shape.domain] if isinstance(shape, ArrowShape) else []
    return {var for part in (*domain, *components(shape)) for var in presumed_finite(part)}


def type_variables(shape: Shape) -> set[TypeVar]:
    return {var for leaf in leaf_types(shape) for var in leaf.free if isinstance(var, TypeVar)}
