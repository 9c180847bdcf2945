"""Classes of types. Each is a proposition about the type."""

from typing import Any

from checker.library.constants import Constant, Explicit, define
from checker.library.mathlib.generics import R, α
from checker.library.notation import Expr, exists, false, fin_type, forall, true
from checker.logic.types import ENNREAL, INT, NAT, NNRAT, NNREAL, NUMBERS, PROP, RAT, REAL, Type


def _always(name: str, **traits: Any) -> Constant:
    return define(name, Explicit(α), **traits)(lambda: true)


Fintype = _always("Fintype", finite=(α,))
Finite = _always("Finite", finite=(α,))
Countable = _always("Countable", finite=(α,))
DecidableEq = _always("DecidableEq")
Infinite = define("Infinite", Explicit(α), finite=(α,))(lambda: false)
Decidable = define("Decidable", PROP)(lambda p: true)
DecidablePred = define("DecidablePred", α >> PROP)(lambda p: true)
DecidableRel = define("DecidableRel", α >> (α >> PROP))(lambda r: true)

Nonempty = define("Nonempty", Explicit(α))(lambda: exists(α, lambda a: true))
Inhabited = define("Inhabited", Explicit(α))(lambda: exists(α, lambda a: true))
IsEmpty = define("IsEmpty", Explicit(α))(lambda: forall(α, lambda a: false))
Subsingleton = define("Subsingleton", Explicit(α))(lambda: forall(α, lambda a, b: a == b))
Nontrivial = define("Nontrivial", Explicit(α))(lambda: exists(α, lambda a, b: a != b))
Fact = define("Fact", PROP)(lambda p: p)


@define("NeZero", R)
def NeZero(x: Expr) -> Expr:
    return x != 0


_RINGS = (INT, RAT, REAL)
_FIELDS = (RAT, REAL)
_SEMIFIELDS = (RAT, REAL, NNRAT, NNREAL)
_CANCELLATIVE = (NAT, INT, RAT, REAL, NNRAT, NNREAL)
_ORDERS = (*NUMBERS, fin_type(2), fin_type(3))

# Each algebraic class, under the types known to be instances of it with their usual operations.
_INSTANCES: dict[tuple[Type, ...], str] = {
    _ORDERS: """
        LE LT Preorder PartialOrder LinearOrder Lattice SemilatticeSup SemilatticeInf
        DistribLattice
    """,
    NUMBERS: """
        Zero One Add Mul Sub Monoid CommMonoid AddMonoid AddCommMonoid Semiring CommSemiring
        MulZeroClass MonoidWithZero CommMonoidWithZero NonUnitalNonAssocSemiring
        IsOrderedAddMonoid IsOrderedRing ExistsAddOfLE OrderedSub CharZero AddZeroClass
        MulOneClass Semigroup CommSemigroup AddSemigroup AddCommSemigroup NonAssocSemiring
        AddMonoidWithOne AddCommMonoidWithOne NatCast ZeroLEOneClass NoZeroDivisors Div
        OrderedAddCommMonoid OrderedSemiring OrderedCommSemiring
    """,
    _CANCELLATIVE: """
        IsOrderedCancelAddMonoid IsStrictOrderedRing AddCancelCommMonoid IsDomain Archimedean
        LinearOrderedSemiring LinearOrderedCommSemiring
    """,
    _RINGS: """
        Neg AddGroup AddCommGroup Ring CommRing OrderedAddCommGroup LinearOrderedAddCommGroup
        OrderedRing OrderedCommRing LinearOrderedRing LinearOrderedCommRing
    """,
    _SEMIFIELDS: """
        Semifield DivisionSemiring GroupWithZero CommGroupWithZero Inv LinearOrderedSemifield
    """,
    _FIELDS: "Field DivisionRing LinearOrderedField",
    (NAT, INT): "LocallyFiniteOrder",
    (NAT, NNRAT, NNREAL, ENNREAL): "CanonicallyOrderedAdd OrderBot",
}
for _instances, _names in _INSTANCES.items():
    for _name in _names.split():
        _always(_name, instances=_instances)
