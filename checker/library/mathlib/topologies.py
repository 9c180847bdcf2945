"""The topologies that search tries: those in which each point has a least neighbourhood.

Every topology on a finite type is one, as are the discrete and the indiscrete on any type. It is
stored as the preorder "y is in every open set that x is in". No Lean text can name these.
"""

from checker.library.constants import define, define_type
from checker.library.mathlib.generics import α
from checker.library.mathlib.sets import Set
from checker.library.notation import Expr, forall, fun, wrap
from checker.logic.types import PROP

Topology = define_type(
    "TopologicalSpace@small",
    (α,),
    α >> (α >> PROP),
    lambda near: (
        forall(α, lambda x: near(x, x))
        & forall(α, lambda x, y, z: (near(x, y) & near(y, z)).implies(near(x, z)))
    ),
)


@define("TopologicalSpace.generateFrom@small", Set(Set(α)))
def generated(sets: Expr) -> Expr:
    def is_near(x: Expr, y: Expr) -> Expr:
        return forall(Set(α), lambda s: (sets.has(s) & s.has(x)).implies(s.has(y)))

    return wrap(Topology(α), fun(α, lambda x: fun(α, lambda y: is_near(x, y))))
