"""Reads a solver's model back: a term for each variable of a statement, in terms of its leaves.

For `o : Option ℝ`, with the leaves `o.1 : Fin 2` and `o.2 : ℝ`, it is
`if o.1 = 0 then none else some o.2`. What has no leaves gets a default, such as `[]`.
"""

from collections.abc import Iterator, Sequence

from checker.engines.lowering.leaves import tag
from checker.engines.lowering.shapes import (
    ArrowShape,
    PairShape,
    Shape,
    SubsetShape,
    VariantShape,
    default_constructor,
    is_omitted,
    is_tagged,
    leaf_types,
    summands,
)
from checker.logic import build
from checker.logic.binding import fresh, substitute
from checker.logic.data import Alternative, construct, inductive, match
from checker.logic.definitions import Inductive
from checker.logic.errors import Unhandled
from checker.logic.terms import FALSE, Lit, Op, Term, Var
from checker.logic.types import NAT, PROP, Fin, Fun, Ground, Named, Prod, Type


def reading(type_: Type, shape: Shape, leaves: Iterator[Term]) -> Term:
    """The term that the next few leaves stand for. The shape must be faithful."""
    if is_omitted(shape):
        return _default(type_, shape, ())
    match type_, shape:
        case _, _ if isinstance(shape, Ground):
            return _retyped(next(leaves), type_)
        case Prod(), PairShape():
            left = reading(type_.left, shape.left, leaves)
            return build.prim(Op.PAIR, left, reading(type_.right, shape.right, leaves))
        case Fun(), ArrowShape():
            return _function(type_, shape, leaves)
        case Named(), SubsetShape(Inductive() as definition):
            return _by_tag(type_, next(leaves), [construct(type_, c) for c in definition.tags])
        case Named(), SubsetShape():
            return build.wrap(reading(build.carrier(type_), shape.carrier, leaves), type_)
        case Named(), VariantShape():
            own = next(leaves) if is_tagged(shape) else None
            forms = [
                construct(type_, name, *(reading(*f, leaves) for f in _fields(type_, shape, name)))
                for name in shape.constructors
            ]
            return _by_tag(type_, own, forms) if own else forms[0]
    raise Unhandled(shape)


def _by_tag(type_: Type, leaf: Term, forms: Sequence[Term]) -> Term:
    """The form whose constructor the tag leaf names."""
    definition, _ = inductive(type_)
    if not forms:
        return match(leaf, [], type_)
    result = forms[-1]
    for name, form in reversed(list(zip(definition.tags, forms[:-1], strict=False))):
        result = build.prim(Op.ITE, build.prim(Op.EQ, leaf, tag(definition, name)), form, result)
    return result


def _function(type_: Fun, shape: ArrowShape, leaves: Iterator[Term]) -> Term:
    argument, rows = fresh("x", type_.domain), []
    for summand in summands(shape.domain):
        variables: list[Var] = []
        pattern, arguments = _pattern(type_.domain, summand, variables)
        results = [build.apply(next(leaves), *arguments) for _ in leaf_types(shape.codomain)]
        body = reading(type_.codomain, shape.codomain, iter(results))
        if isinstance(pattern, Var):
            return build.function([pattern], body)
        rows.append(Alternative(tuple(variables), pattern, body))
    return build.function([argument], match(argument, rows, type_.codomain))


def _pattern(type_: Type, summand: Shape, variables: list[Var]) -> tuple[Term, list[Term]]:
    """A pattern that just the values of a summand fit, and their leaves.

    The leaves are terms in the pattern's variables, which are appended to `variables`.
    """
    match type_, summand:
        case Prod(), PairShape():
            left, firsts = _pattern(type_.left, summand.left, variables)
            right, seconds = _pattern(type_.right, summand.right, variables)
            return build.prim(Op.PAIR, left, right), firsts + seconds
        case Named(), SubsetShape(definition, carrier) if not isinstance(definition, Inductive):
            inner, leaves = _pattern(build.carrier(type_), carrier, variables)
            return build.wrap(inner, type_), leaves
        case Named(), VariantShape():
            [name] = summand.constructors
            fields = [_pattern(*field, variables) for field in _fields(type_, summand, name)]
            leaves = [leaf for _, own in fields for leaf in own]
            return construct(type_, name, *(pattern for pattern, _ in fields)), leaves
    variables.append(var := fresh("x", type_))
    match type_, summand:
        case _, _ if isinstance(summand, Ground):
            return var, [_retyped(var, summand)]
        case Named(), SubsetShape(Inductive() as definition, Fin() as carrier):
            rows = [
                Alternative((), construct(type_, c), tag(definition, c)) for c in definition.tags
            ]
            return var, [match(var, rows, carrier)]
        case Fun(), ArrowShape():
            return var, list(_tables(var, type_, summand))
    raise Unhandled(summand)


def _tables(function: Term, type_: Fun, shape: ArrowShape) -> Iterator[Term]:
    """The leaves of a function that is itself an argument."""
    [codomain] = summands(shape.codomain)
    for summand in summands(shape.domain):
        points = [fresh("x", each) for each in leaf_types(summand)]
        result = build.apply(function, reading(type_.domain, summand, iter(points)))
        variables: list[Var] = []
        pattern, leaves = _pattern(type_.codomain, codomain, variables)
        for leaf in leaves:
            row = Alternative(tuple(variables), pattern, leaf)
            yield build.function(points, match(result, [row], leaf.type))


def _default(type_: Type, shape: Shape, within: tuple[Inductive, ...]) -> Term:
    """Some value of a type that has no leaves. `shapes.has_default` says when there is one."""
    match type_, shape:
        case Fin(), _:
            return build.fin_mk(Lit(0, NAT), type_)
        case _, _ if isinstance(shape, Ground):
            return FALSE if type_ == PROP else Lit(0, type_)
        case Prod(), PairShape():
            left = _default(type_.left, shape.left, within)
            return build.prim(Op.PAIR, left, _default(type_.right, shape.right, within))
        case Fun(), ArrowShape():
            result = _default(type_.codomain, shape.codomain, within)
            return build.function([fresh("x", type_.domain)], result)
        case Named(), SubsetShape(Inductive() as definition):
            return construct(type_, definition.constructors[0].name)
        case Named(), SubsetShape():
            return build.wrap(_default(build.carrier(type_), shape.carrier, within), type_)
        case Named(), VariantShape(definition) if name := default_constructor(shape, within):
            fields = (_default(*f, (*within, definition)) for f in _fields(type_, shape, name))
            return construct(type_, name, *fields)
    raise Unhandled(shape)


def _fields(type_: Type, shape: VariantShape, constructor: str) -> list[tuple[Type, Shape]]:
    definition, values = inductive(type_)
    types = (substitute(field.type, values) for field in definition.constructor(constructor).fields)
    return list(zip(types, shape.constructors[constructor], strict=True))


def _retyped(term: Term, type_: Type) -> Term:
    """The size of a `Fin` may be spelt one way in a statement and another in its leaves."""
    if isinstance(type_, Fin) and term.type != type_:
        return build.fin_mk(build.cast(term, NAT), type_)
    return term
