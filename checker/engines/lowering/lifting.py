"""Lambda lifting: conditional laws and recursions become named functions, with defining formulas.

The variables of enclosing binders that one mentions become its first parameters.
"""

from collections.abc import Sequence
from functools import reduce

from checker.engines.lowering import folding
from checker.engines.lowering.leaves import assemble, generic, leaves_of
from checker.engines.lowering.problem import Recursive, Unspecified
from checker.engines.lowering.shapes import (
    ArrowShape,
    PairShape,
    Shape,
    is_complete,
    is_finite,
    is_restricted,
    summands,
)
from checker.engines.lowering.termination import is_structural
from checker.engines.lowering.values import Lowered
from checker.logic import build
from checker.logic.binding import opened, substitute
from checker.logic.build import prim
from checker.logic.errors import Unsupported
from checker.logic.terms import TRUE, Bind, Binding, Lit, Op, Term, Var
from checker.logic.types import ENNREAL


class Lifted:
    """The functions named so far. Equal definitions share one name."""

    def __init__(self) -> None:
        self.unspecified: dict[tuple[Term, ...], Unspecified] = {}
        self.recursive: dict[Term, Recursive] = {}

    def conditional(self, shape: Shape, joint: Lowered, inputs: Sequence[Term]) -> Lowered:
        """The conditional law with these joint weights, as a named function.

        Mathlib chooses the rows at mass 0, and may choose differently for different `inputs` that
        have the same joint weights. So two laws share a name only if their inputs are the same too.
        """
        match shape:
            case ArrowShape(given, ArrowShape(points, _)) if (
                is_complete(shape)
                and not is_restricted(points)
                and len(summands(PairShape(given, points))) == 1
            ):
                observed, x = generic("x", given)
                point, ω = generic("ω", points)
            case _:
                raise Unsupported("a conditional law on a subtype", "function on a subtype")
        if not all(is_finite(var.type) for var in point):
            raise Unsupported("a conditional law on an infinite type")
        weight = joint(x)(ω)
        table = build.function([*observed, *point], weight)
        outer = _outer_variables(table, *inputs)
        key = tuple(build.function(outer, each) for each in (table, *inputs))
        if key not in self.unspecified:
            var = Var(f"posterior✝{len(self.unspecified) or ''}", key[0].type)
            self.unspecified[key] = _characterised(var, (*outer, *observed), tuple(point), weight)
        return assemble(shape, iter([build.apply(self.unspecified[key].var, *outer)]))

    def recursion(self, shape: Shape, step: Lowered, is_known_to_end: bool) -> Lowered | None:
        """The f with `f = step(f)`, whose shape has one leaf. None if the recursion may not end."""
        selves, itself = generic("self", shape)
        known = len(self.unspecified)
        [function] = leaves_of(shape, step(itself))
        outer = _outer_variables(build.function(selves, function))
        key = build.function([*outer, *selves], function)
        if len(self.unspecified) != known:
            raise Unsupported("a posterior inside a recursive definition", "recursion")
        if key not in self.recursive:
            var = Var(
                f"recursive✝{len(self.recursive) or ''}", build.function(outer, function).type
            )
            body = substitute(function, {selves[0]: build.apply(var, *outer)})
            parameters = list(outer)
            while isinstance(body, Bind) and body.kind is Binding.LAMBDA:
                parameter, body, _ = opened(body)
                parameters.append(parameter)
            if not (is_known_to_end or is_structural(var, tuple(parameters), body)):
                return None
            self.recursive[key] = Recursive(var, tuple(parameters), body)
        return assemble(shape, iter([build.apply(self.recursive[key].var, *outer)]))


def _outer_variables(*terms: Term) -> list[Var]:
    """The variables of enclosing binders that the terms mention, outermost first."""
    found = {var for term in terms for var in term.free if isinstance(var, Var) and var.level}
    return sorted(found, key=lambda var: -var.level)


def _characterised(
    var: Var, parameters: tuple[Var, ...], point: tuple[Var, ...], joint: Term
) -> Unspecified:
    law = build.apply(var, *parameters, *point)
    mass = _total(point, joint)
    # Lean's instances imply both guards. Without them no law need exist, and a solver could prove
    # anything from the characterisation.
    has_a_point = folding.exists(point, TRUE)
    is_finite_mass = folding.negation(prim(Op.EQ, mass, build.extreme(Op.TOP, ENNREAL)))
    sums_to_one = folding.implication(has_a_point, prim(Op.EQ, _total(point, law), Lit(1, ENNREAL)))
    factorises = folding.implication(is_finite_mass, prim(Op.EQ, prim(Op.MUL, mass, law), joint))
    characterisation = (
        folding.for_all(parameters, sums_to_one),
        folding.for_all((*parameters, *point), factorises),
    )
    return Unspecified(var, parameters, point, joint, mass, characterisation)


def _total(variables: Sequence[Var], body: Term) -> Term:
    return reduce(
        lambda sum_, var: folding.big(Binding.SUM, var, sum_, TRUE), variables[::-1], body
    )
