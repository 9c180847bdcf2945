"""Makes values from leaves, and leaves from values."""

from collections.abc import Callable, Iterator, Sequence

from checker.engines.lowering import folding
from checker.engines.lowering.shapes import (
    AbstractShape,
    ArrowShape,
    OpaqueShape,
    PairShape,
    Shape,
    SubsetShape,
    VariantShape,
    is_omitted,
    is_restricted,
    is_tagged,
    leaf_types,
    summands,
    tag_type,
)
from checker.engines.lowering.values import (
    Guarded,
    GuardedUnion,
    Lowered,
    Omitted,
    Point,
    first_of,
    force,
)
from checker.logic import build
from checker.logic.binding import fresh
from checker.logic.build import conjunction
from checker.logic.definitions import Inductive
from checker.logic.errors import Unsupported, unhandled
from checker.logic.terms import FALSE, TRUE, Lit, Term, Var
from checker.logic.types import NAT, Ground


def tag(definition: Inductive, constructor: str) -> Term:
    return build.fin_mk(Lit(definition.tags[constructor], NAT), tag_type(definition))


def assemble(shape: Shape, leaves: Iterator[Term]) -> Lowered:
    """Take as many leaves as the shape has from the iterator, and make a value of them."""
    if isinstance(shape, Ground):
        return next(leaves)
    if isinstance(shape, OpaqueShape) or is_omitted(shape):
        return _omitted(shape)
    match shape:
        case PairShape(left, right):
            return assemble(left, leaves), assemble(right, leaves)
        case SubsetShape(_, carrier):
            return assemble(carrier, leaves)
        case AbstractShape():
            return Point(next(leaves), shape.point)
        case ArrowShape():
            return _function(shape, leaves)
        case VariantShape(definition):
            own = next(leaves) if is_tagged(shape) else None
            cases = {}
            for name, fields in shape.constructors.items():
                guard = folding.equality(own, tag(definition, name)) if own else TRUE
                cases[name] = Guarded(guard, tuple([assemble(field, leaves) for field in fields]))
            return GuardedUnion(cases)
    raise unhandled(shape)


def _omitted(shape: Shape) -> Omitted:
    if isinstance(shape, VariantShape):
        return Omitted(shape.definition.name)
    return Omitted(shape.name if isinstance(shape, OpaqueShape) else "function on a recursive type")


def _function(shape: ArrowShape, leaves: Iterator[Term]) -> Lowered:
    """A function from its leaves: one group for each summand of its domain."""
    width = len(leaf_types(shape.codomain))
    tables = [(each, [next(leaves) for _ in range(width)]) for each in summands(shape.domain)]

    def applied(argument: Lowered) -> Lowered:
        rows = []
        for summand, heads in tables:
            if (guard := _lies_in(summand, argument)) != FALSE:
                arguments = leaves_of(summand, argument)
                results = (build.apply(head, *arguments) for head in heads)
                rows.append((guard, assemble(shape.codomain, results)))
        return first_of(rows)

    return applied


def _lies_in(summand: Shape, value: Lowered) -> Term:
    """The condition that a value has the constructors of this summand."""
    match summand:
        case PairShape(left, right):
            return conjunction((_lies_in(left, value[0]), _lies_in(right, value[1])))
        case SubsetShape(_, carrier):
            return _lies_in(carrier, value)
        case VariantShape():
            [(name, shapes)] = summand.constructors.items()
            if name not in value.cases:
                return FALSE
            guard, fields = value.cases[name]
            return conjunction((guard, *map(_lies_in, shapes, map(force, fields))))
    return TRUE


def leaves_of(shape: Shape, value: Lowered) -> list[Term]:
    """The leaves of a value whose shape needs no tag."""
    if isinstance(shape, Ground):
        return [value]
    if isinstance(shape, OpaqueShape) or is_omitted(shape):
        _omitted(shape)()
    match shape:
        case PairShape(left, right):
            return leaves_of(left, value[0]) + leaves_of(right, value[1])
        case SubsetShape(_, carrier):
            return leaves_of(carrier, value)
        case ArrowShape(domain, codomain):
            return [
                build.function(variables, leaf)
                for variables, argument in (generic("x", each) for each in summands(domain))
                for leaf in leaves_of(codomain, value(argument))
            ]
        case AbstractShape():
            return [shape.point(value)]
        case VariantShape(definition):
            if is_tagged(shape):
                raise Unsupported(f"a table of values in {definition.name}", definition.name)
            [(name, shapes)] = shape.constructors.items()
            fields = zip(shapes, value.cases[name].fields, strict=True)
            return [leaf for each, field in fields for leaf in leaves_of(each, force(field))]
    raise unhandled(shape)


def generic(name: str, shape: Shape) -> tuple[list[Var], Lowered]:
    """Fresh variables, and the value that they make up."""
    variables = [fresh(name, type_) for type_ in leaf_types(shape)]
    return variables, assemble(shape, iter(variables))


def invariant(shape: Shape, value: Lowered) -> Term:
    """The condition under which leaves make a value of the type, such as a PMF's summing to 1."""
    if isinstance(shape, Ground | OpaqueShape | AbstractShape) or not is_restricted(shape):
        return TRUE
    match shape:
        case PairShape(left, right):
            return conjunction((invariant(left, value[0]), invariant(right, value[1])))
        case ArrowShape(domain, codomain):
            return everywhere(domain, lambda argument: invariant(codomain, value(argument)))
        case SubsetShape(_, carrier, own):
            return conjunction((invariant(carrier, value), own(value) if own else TRUE))
        case VariantShape():
            return conjunction(
                folding.implication(guard, _of_fields(shape, name, fields))
                for name, (guard, fields) in value.cases.items()
            )
    raise unhandled(shape)


def _of_fields(shape: VariantShape, constructor: str, fields: Sequence[Lowered]) -> Term:
    own = map(invariant, shape.constructors[constructor], map(force, fields))
    return conjunction((*own, shape.conditions(constructor, fields)))


def everywhere(shape: Shape, holds: Callable[[Lowered], Term], name: str = "x") -> Term:
    """`∀ x : shape, holds x`, as quantifiers over the leaves of each summand."""
    found = []
    for summand in summands(shape):
        variables, value = generic(name, summand)
        body = folding.implication(invariant(summand, value), holds(value))
        found.append(folding.for_all(variables, body))
    return conjunction(found)


def somewhere(shape: Shape, holds: Callable[[Lowered], Term], name: str = "x") -> Term:
    """`∃ x : shape, holds x`, likewise."""
    found = []
    for summand in summands(shape):
        variables, value = generic(name, summand)
        body = conjunction((invariant(summand, value), holds(value)))
        found.append(folding.exists(variables, body))
    return build.disjunction(found)
