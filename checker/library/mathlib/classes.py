"""Classes of types. Each is a proposition about the type."""

from typing import Any

from checker.library.constants import Constant, Explicit, define
from checker.library.mathlib.functions import injective
from checker.library.mathlib.generics import R, is_finite_type, α
from checker.library.notation import Body, exists, false, fin_type, forall, ite, true
from checker.logic.types import (
    ENNREAL,
    FRACTIONAL,
    INT,
    NAT,
    NNRAT,
    NNREAL,
    NUMBERS,
    PROP,
    RAT,
    REAL,
    Type,
)


def _always(name: str, **traits: Any) -> Constant:
    return define(name, Explicit(α), **traits)(lambda: true)


def _of_size(name: str, body: Body) -> Constant:
    return define(name, Explicit(α), finite=(α,), on_naturals=True)(body)


Fintype = _of_size("Fintype", lambda: is_finite_type(α))
Finite = _of_size("Finite", lambda: is_finite_type(α))
_of_size("Infinite", lambda: ~is_finite_type(α))
Countable = _of_size(
    "Countable", lambda: ite(is_finite_type(α), true, exists(α >> NAT, lambda f: injective(f)))
)
DecidableEq = _always("DecidableEq")
for _name in ("DecidableLE", "DecidableLT", "Repr", "Hashable", "LawfulHashable"):
    _always(_name)
# These three and `Inhabited` are types. The propositions stand for an instance that is not used.
for _name in ("BEq", "Ord", "ToString"):
    _always(_name)
define("Decidable", PROP)(lambda p: true)
define("DecidablePred", α >> PROP)(lambda p: true)
define("DecidableRel", α >> (α >> PROP))(lambda r: true)

Nonempty = define("Nonempty", Explicit(α))(lambda: exists(α, lambda a: true))
define("Inhabited", Explicit(α))(lambda: exists(α, lambda a: true))
IsEmpty = define("IsEmpty", Explicit(α))(lambda: forall(α, lambda a: false))
Subsingleton = define("Subsingleton", Explicit(α))(lambda: forall(α, lambda a, b: a == b))
Nontrivial = define("Nontrivial", Explicit(α))(lambda: exists(α, lambda a, b: a != b))
define("Fact", PROP)(lambda p: p)
define("NeZero", R)(lambda x: x != 0)


WITH_SUPREMA = (NAT, INT, REAL, NNREAL, ENNREAL)
_RINGS = (INT, RAT, REAL)
_FIELDS = (RAT, REAL)
_SEMIFIELDS = (RAT, REAL, NNRAT, NNREAL)
_CANCELLATIVE = (NAT, INT, RAT, REAL, NNRAT, NNREAL)
_FINITE_CHAINS = (fin_type(2), fin_type(3))
_DIAMOND = fin_type(2) * fin_type(2)  # the one order here that is not linear
# Only the first few are tried. The finite ones lead, as there every quantifier is decided.
_ORDERS = (*_FINITE_CHAINS, _DIAMOND, NAT, INT, RAT, REAL, ENNREAL, NNRAT, NNREAL)

# Each algebraic class, under the types known to be instances of it with their usual operations.
_INSTANCES: dict[tuple[Type, ...], str] = {
    _ORDERS: "LE LT Max Min Preorder PartialOrder Lattice SemilatticeSup SemilatticeInf DistribLattice",
    tuple(order for order in _ORDERS if order != _DIAMOND): "LinearOrder",
    NUMBERS: """
        Zero One Add Mul Sub Monoid CommMonoid AddMonoid AddCommMonoid Semiring CommSemiring
        MulZeroClass MonoidWithZero CommMonoidWithZero NonUnitalNonAssocSemiring
        IsOrderedAddMonoid IsOrderedRing ExistsAddOfLE OrderedSub CharZero AddZeroClass
        MulOneClass Semigroup CommSemigroup AddSemigroup AddCommSemigroup NonAssocSemiring
        AddMonoidWithOne AddCommMonoidWithOne NatCast ZeroLEOneClass NoZeroDivisors Div
        OrderedAddCommMonoid OrderedSemiring OrderedCommSemiring MulZeroOneClass NonUnitalSemiring
        NonUnitalCommSemiring AddLeftMono AddRightMono PosMulMono MulPosMono TopologicalSpace
        T2Space
    """,
    _CANCELLATIVE: """
        IsOrderedCancelAddMonoid IsStrictOrderedRing AddCancelCommMonoid IsDomain Archimedean
        LinearOrderedSemiring LinearOrderedCommSemiring AddLeftStrictMono AddRightStrictMono
        AddLeftReflectLE AddLeftReflectLT PosMulStrictMono MulPosStrictMono PosMulReflectLT
        IsCancelAdd IsCancelMulZero FloorSemiring NoMaxOrder
    """,
    _RINGS: """
        Neg AddGroup AddCommGroup Ring CommRing OrderedAddCommGroup LinearOrderedAddCommGroup
        OrderedRing OrderedCommRing LinearOrderedRing LinearOrderedCommRing NonUnitalNonAssocRing
        NonAssocRing NonUnitalRing SubtractionMonoid SubtractionCommMonoid AddGroupWithOne
        AddCommGroupWithOne FloorRing
    """,
    _SEMIFIELDS: """
        Semifield DivisionSemiring GroupWithZero CommGroupWithZero Inv LinearOrderedSemifield
        DivInvMonoid DivisionMonoid DivisionCommMonoid
    """,
    _FIELDS: "Field DivisionRing LinearOrderedField",
    (NAT, INT, *_FINITE_CHAINS): "LocallyFiniteOrder",
    (NAT, NNRAT, NNREAL, ENNREAL): "CanonicallyOrderedAdd OrderBot IsOrderedMonoid MulLeftMono",
    FRACTIONAL: "DenselyOrdered",
    WITH_SUPREMA: "ConditionallyCompleteLattice ConditionallyCompleteLinearOrder",
    (ENNREAL,): "OrderTop BoundedOrder CompleteLattice CompleteLinearOrder",
}
for _instances, _names in _INSTANCES.items():
    for _name in _names.split():
        _always(_name, instances=_instances)
