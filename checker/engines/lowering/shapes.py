"""Values while they are being lowered, and the shapes that say how to take them apart.

A value of a ground type is a lowered term, a pair is a tuple, and a function is a Python function.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

from checker.engines.lowering import folding
from checker.logic import build
from checker.logic.binding import fresh
from checker.logic.definitions import TypeDefinition
from checker.logic.errors import unhandled
from checker.logic.terms import Lit, Term, Var
from checker.logic.types import (
    Fin,
    Fun,
    Ground,
    Number,
    Proposition,
    Type,
    TypeVar,
    ground,
    signature,
)

Value = Any


@dataclass(frozen=True)
class Pair:
    left: "Shape"
    right: "Shape"


@dataclass(frozen=True)
class Arrow:
    domain: "Shape"
    codomain: "Shape"


@dataclass(frozen=True)
class Subset:
    """A named type. Its values are those of the carrier."""

    definition: TypeDefinition
    carrier: "Shape"
    invariant: Callable[[Value], Term] | None
    view: Callable[[Value], Value] | None  # what to compare in place of the value itself
    omits_finiteness: bool = False  # its invariant is left out, as a finite carrier meets it


Shape = Ground | Pair | Arrow | Subset


def leaf_types(shape: Shape) -> list[Type]:
    if isinstance(shape, Ground):
        return [shape]
    match shape:
        case Pair(left, right):
            return leaf_types(left) + leaf_types(right)
        case Subset(_, carrier):
            return leaf_types(carrier)
        case Arrow(domain, codomain):
            results = leaf_types(codomain)
            for argument in reversed(leaf_types(domain)):
                results = [Fun(argument, result) for result in results]
            return results
    raise unhandled(shape)


def assemble(shape: Shape, leaves: Iterator[Term]) -> Value:
    """The value that has the next few leaves."""
    if isinstance(shape, Ground):
        return next(leaves)
    match shape:
        case Pair(left, right):
            return assemble(left, leaves), assemble(right, leaves)
        case Subset(_, carrier):
            return assemble(carrier, leaves)
        case Arrow(domain, codomain):
            heads = [next(leaves) for _ in leaf_types(codomain)]

            def applied(argument: Value) -> Value:
                arguments = leaves_of(domain, argument)
                return assemble(codomain, (build.apply(head, *arguments) for head in heads))

            return applied
    raise unhandled(shape)


def leaves_of(shape: Shape, value: Value) -> list[Term]:
    if isinstance(shape, Ground):
        return [value]
    match shape:
        case Pair(left, right):
            return leaves_of(left, value[0]) + leaves_of(right, value[1])
        case Subset(_, carrier):
            return leaves_of(carrier, value)
        case Arrow(domain, codomain):
            variables, argument = generic("x", domain)
            return [
                folding.lambdas(variables, leaf) for leaf in leaves_of(codomain, value(argument))
            ]
    raise unhandled(shape)


def generic(name: str, shape: Shape) -> tuple[list[Var], Value]:
    """Fresh variables, and the value that they make up."""
    variables = [fresh(name, type_) for type_ in leaf_types(shape)]
    return variables, assemble(shape, iter(variables))


def invariant(shape: Shape, value: Value) -> Term:
    """What makes a value of the carriers a value of the type."""
    if not is_restricted(shape):
        return build.conjunction(())
    match shape:
        case Pair(left, right):
            return build.conjunction((invariant(left, value[0]), invariant(right, value[1])))
        case Arrow(domain, codomain):
            return everywhere(domain, lambda argument: invariant(codomain, value(argument)))
        case Subset(_, carrier, own) if own:
            return build.conjunction((invariant(carrier, value), own(value)))
    return invariant(bare(shape), value)


def everywhere(shape: Shape, holds: Callable[[Value], Term], name: str = "x") -> Term:
    variables, value = generic(name, shape)
    return folding.for_all(variables, folding.implication(invariant(shape, value), holds(value)))


def bare(shape: Shape) -> Shape:
    return shape.carrier if isinstance(shape, Subset) else shape


def is_restricted(shape: Shape) -> bool:
    """Whether some values of the carriers are not values of the type."""
    if isinstance(shape, Ground):
        return False
    match shape:
        case Pair(left, right):
            return is_restricted(left) or is_restricted(right)
        case Arrow(_, codomain):
            return is_restricted(codomain)
        case Subset(_, carrier, own):
            return own is not None or is_restricted(carrier)
    raise unhandled(shape)


def is_redundant(shape: Shape) -> bool:
    """Whether several values of the carriers can stand for one value of the type."""
    if isinstance(shape, Ground):
        return False
    match shape:
        case Pair(left, right):
            return is_redundant(left) or is_redundant(right)
        case Arrow(domain, codomain):
            return is_restricted(domain) or is_redundant(codomain)
        case Subset(_, carrier, _, view):
            return view is not None or is_redundant(carrier)
    raise unhandled(shape)


def is_finite(type_: Type, infinite: Collection[TypeVar] = ()) -> bool:
    """Whether a lowered type is finite, given that all but the `infinite` type variables are."""
    domains, result = signature(type_)
    match found := ground(result):
        case Number():
            return False
        case Proposition() | TypeVar() | Fin():
            return result not in infinite and all(is_finite(each, infinite) for each in domains)
    raise unhandled(found)


def is_inhabited(type_: Type) -> bool:
    """Whether a lowered type has a value whatever the sizes are."""
    match result := ground(signature(type_)[1]):
        case Fin(bound):
            return isinstance(bound, Lit) and bound.value > 0
        case TypeVar():
            return False
        case Number() | Proposition():
            return True
    raise unhandled(result)


def presumed_finite(shape: Shape) -> set[TypeVar]:
    """The types that must be finite for the carriers to hold only values of the type.

    `Finset α` is lowered as `Set α` is, so `∀ s : Finset α` has its meaning only if α is finite.
    """
    if isinstance(shape, Ground):
        return set()
    match shape:
        case Pair(left, right) | Arrow(left, right):
            return presumed_finite(left) | presumed_finite(right)
        case Subset(carrier=carrier, omits_finiteness=omits_finiteness):
            return type_variables(carrier) if omits_finiteness else presumed_finite(carrier)
    raise unhandled(shape)


def type_variables(shape: Shape) -> set[TypeVar]:
    return {var for leaf in leaf_types(shape) for var in leaf.free if isinstance(var, TypeVar)}
