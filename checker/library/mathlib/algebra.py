"""Mathlib's classes of algebra and order: what each extends, and the laws that it adds.

In a statement `[Monoid M]` is a hypothesis that holds trivially, and `*` on `M` is the primitive.
This table says what the two stand for. A class that extends nothing and has no law, such as `Mul`,
is one operation. A mixin such as `IsOrderedRing` states laws of operations that others give.
"""

from collections.abc import Callable
from functools import cache

from checker.library.constants import Explicit, define
from checker.library.mathlib.generics import α
from checker.library.notation import Body, Expr, exists, fin_type, forall, number, operation, true
from checker.logic.frozen import frozen
from checker.logic.terms import Op, Prim, Term
from checker.logic.types import ENNREAL, INT, NAT, NNRAT, NNREAL, RAT, REAL, Type


@frozen
class Class:
    parents: tuple[str, ...]
    bodies: tuple[Body, ...]  # of its own laws, each for all values of its parameters
    # Whether, on a finite type, the laws are all that the class asks. Only then is a type that
    # meets them an instance, as a counterexample needs. A proof may use them in any case.
    is_complete: bool

    @property
    def laws(self) -> list[Term]:
        return [forall(α, body).term for body in self.bodies]


CLASSES: dict[str, Class] = {}


def _class(name: str, parents: str = "", *laws: Body, is_complete: bool = True) -> None:
    CLASSES[name] = Class(tuple(parents.split()), laws, is_complete)


def _sup(a: Expr, b: Expr) -> Expr:
    return operation(Op.MAX, a, b)


def _inf(a: Expr, b: Expr) -> Expr:
    return operation(Op.MIN, a, b)


def _compl(a: Expr) -> Expr:
    return Expr(Prim(Op.NOT, (a.term,), α))


_TOP, _BOT = Expr(Prim(Op.TOP, (), α)), Expr(Prim(Op.BOT, (), α))
_ZERO, _ONE = number(0, α), number(1, α)

OPERATIONS = [
    "LE",
    "LT",
    "Max",
    "Min",
    "Top",
    "Bot",
    "Compl",
    "Zero",
    "One",
    "Add",
    "Mul",
    "Sub",
    "Div",
    "Mod",
    "Neg",
    "Inv",
    "NatCast",
    "IntCast",
]
for _name in OPERATIONS:
    _class(_name)

# Orders. A law that only defines one operation from others, as that of `<`, is in `derived.py`.
_class("Preorder", "LE LT", lambda a: a <= a, lambda a, b, c: ((a <= b) & (b <= c)).implies(a <= c))
_class("PartialOrder", "Preorder", lambda a, b: ((a <= b) & (b <= a)).implies(a == b))
_class(
    "SemilatticeSup",
    "PartialOrder Max",
    lambda a, b: (a <= _sup(a, b)) & (b <= _sup(a, b)),
    lambda a, b, c: ((a <= c) & (b <= c)).implies(_sup(a, b) <= c),
)
_class(
    "SemilatticeInf",
    "PartialOrder Min",
    lambda a, b: (_inf(a, b) <= a) & (_inf(a, b) <= b),
    lambda a, b, c: ((c <= a) & (c <= b)).implies(c <= _inf(a, b)),
)
_class("Lattice", "SemilatticeSup SemilatticeInf")
_class(
    "DistribLattice", "Lattice", lambda a, b, c: _inf(_sup(a, b), _sup(a, c)) <= _sup(a, _inf(b, c))
)
_class(
    "LinearOrder",
    "DistribLattice DecidableEq DecidableLE DecidableLT",
    lambda a, b: (a <= b) | (b <= a),
)
_class("OrderTop", "Top", lambda a: a <= _TOP)
_class("OrderBot", "Bot", lambda a: _BOT <= a)
_class("BoundedOrder", "OrderTop OrderBot")
_class(
    "BooleanAlgebra",
    "DistribLattice BoundedOrder Compl",
    lambda a: _inf(a, _compl(a)) <= _BOT,
    lambda a: _TOP <= _sup(a, _compl(a)),
)
_class(
    "ComplementedLattice",
    "",
    lambda a: exists(α, lambda b: (_inf(a, b) == _BOT) & (_sup(a, b) == _TOP)),
)
_class(
    "IsModularLattice",
    "",
    lambda a, b, c: (a <= c).implies(_inf(_sup(a, b), c) <= _sup(a, _inf(b, c))),
)
_class("NoMaxOrder", "", lambda a: exists(α, lambda b: a < b))
_class("NoMinOrder", "", lambda a: exists(α, lambda b: b < a))
_class("DenselyOrdered", "", lambda a, b: (a < b).implies(exists(α, lambda c: (a < c) & (c < b))))
# Every finite order is locally finite, and every finite lattice that has a point is complete.
_class("LocallyFiniteOrder")
_class("LocallyFiniteOrderBot")
_class("LocallyFiniteOrderTop")
_class("ConditionallyCompleteLattice", "Lattice Nonempty")
_class("ConditionallyCompleteLinearOrder", "ConditionallyCompleteLattice LinearOrder")
_class("CompleteLattice", "ConditionallyCompleteLattice BoundedOrder")
_class("CompleteLinearOrder", "CompleteLattice ConditionallyCompleteLinearOrder")
_class("CompleteDistribLattice", "CompleteLattice DistribLattice")
_class("OmegaCompletePartialOrder", "PartialOrder")
_class("CompleteBooleanAlgebra", "CompleteLattice BooleanAlgebra")


def _one_operation(
    named: Callable[[str], str], op: Body, unit: Expr, inverse: Body, parts: tuple[str, ...]
) -> None:
    """The classes that exist both for `*` and for `+`. `named` gives the additive name."""
    mul, one, inv, div = parts

    def declare(name: str, parents: str, *laws: Body) -> None:
        _class(named(name), " ".join(map(named, parents.split())), *laws)

    declare("Semigroup", mul, lambda a, b, c: op(op(a, b), c) == op(a, op(b, c)))
    declare("CommMagma", mul, lambda a, b: op(a, b) == op(b, a))
    declare("CommSemigroup", "Semigroup CommMagma")
    declare("MulOneClass", f"{mul} {one}", lambda a: (op(unit, a) == a) & (op(a, unit) == a))
    declare("Monoid", "Semigroup MulOneClass")
    declare("CommMonoid", "Monoid CommSemigroup")
    declare("IsLeftCancelMul", "", lambda a, b, c: (op(a, b) == op(a, c)).implies(b == c))
    declare("IsRightCancelMul", "", lambda a, b, c: (op(b, a) == op(c, a)).implies(b == c))
    declare("IsCancelMul", "IsLeftCancelMul IsRightCancelMul")
    declare("LeftCancelMonoid", "Monoid IsLeftCancelMul")
    declare("RightCancelMonoid", "Monoid IsRightCancelMul")
    declare("CancelMonoid", "Monoid IsCancelMul")
    declare("CancelCommMonoid", "CommMonoid CancelMonoid")
    declare("DivInvMonoid", f"Monoid {inv} {div}")
    declare(
        "DivisionMonoid",
        "DivInvMonoid",
        lambda a: inverse(inverse(a)) == a,
        lambda a, b: inverse(op(a, b)) == op(inverse(b), inverse(a)),
        lambda a, b: (op(a, b) == unit).implies(inverse(a) == b),
    )
    declare("DivisionCommMonoid", "DivisionMonoid CommMonoid")
    declare("Group", "DivisionMonoid CancelMonoid", lambda a: op(inverse(a), a) == unit)
    declare("CommGroup", "Group DivisionCommMonoid CancelCommMonoid")
    declare("MulLeftMono", "", lambda a, b, c: (b <= c).implies(op(a, b) <= op(a, c)))
    declare("MulRightMono", "", lambda a, b, c: (b <= c).implies(op(b, a) <= op(c, a)))
    declare("MulLeftStrictMono", "", lambda a, b, c: (b < c).implies(op(a, b) < op(a, c)))
    declare("MulRightStrictMono", "", lambda a, b, c: (b < c).implies(op(b, a) < op(c, a)))
    declare("MulLeftReflectLE", "", lambda a, b, c: (op(a, b) <= op(a, c)).implies(b <= c))
    declare("MulLeftReflectLT", "", lambda a, b, c: (op(a, b) < op(a, c)).implies(b < c))
    declare("IsOrderedMonoid", "MulLeftMono MulRightMono")
    declare("IsOrderedCancelMonoid", "IsOrderedMonoid MulLeftReflectLE")
    declare("ExistsMulOfLE", "", lambda a, b: (a <= b).implies(exists(α, lambda c: b == op(a, c))))
    declare(
        "CanonicallyOrderedMul", "ExistsMulOfLE", lambda a, b: (a <= op(a, b)) & (a <= op(b, a))
    )


_ADDITIVE = {
    "MulOneClass": "AddZeroClass",
    "DivInvMonoid": "SubNegMonoid",
    "DivisionMonoid": "SubtractionMonoid",
    "DivisionCommMonoid": "SubtractionCommMonoid",
    "IsOrderedMonoid": "IsOrderedAddMonoid",
    "IsOrderedCancelMonoid": "IsOrderedCancelAddMonoid",
}


def _additive(name: str) -> str:
    if name in OPERATIONS:
        return name
    return _ADDITIVE.get(name) or (name.replace("Mul", "Add") if "Mul" in name else f"Add{name}")


_one_operation(str, lambda a, b: a * b, _ONE, lambda a: a.inv(), ("Mul", "One", "Inv", "Div"))
_one_operation(_additive, lambda a, b: a + b, _ZERO, lambda a: -a, ("Add", "Zero", "Neg", "Sub"))

# Rings and fields.
_class("MulZeroClass", "Mul Zero", lambda a: (0 * a == 0) & (a * 0 == 0))
_class("MulZeroOneClass", "MulOneClass MulZeroClass")
_class("MonoidWithZero", "Monoid MulZeroOneClass")
_class("CommMonoidWithZero", "CommMonoid MonoidWithZero")
_class(
    "GroupWithZero",
    "MonoidWithZero DivisionMonoid Nontrivial NoZeroDivisors",
    lambda: (_ZERO.inv() == 0) & (_ZERO != 1),
    lambda a: (a != 0).implies(a * a.inv() == 1),
)
_class("CommGroupWithZero", "GroupWithZero CommMonoidWithZero DivisionCommMonoid")
_class("AddMonoidWithOne", "AddMonoid One NatCast")
_class("AddCommMonoidWithOne", "AddCommMonoid AddMonoidWithOne")
_class("AddGroupWithOne", "AddGroup AddMonoidWithOne IntCast")
_class("AddCommGroupWithOne", "AddCommGroup AddGroupWithOne AddCommMonoidWithOne")
_class(
    "Distrib",
    "Mul Add",
    lambda a, b, c: a * (b + c) == a * b + a * c,
    lambda a, b, c: (a + b) * c == a * c + b * c,
)
_class("NonUnitalNonAssocSemiring", "AddCommMonoid Distrib MulZeroClass")
_class("NonUnitalSemiring", "NonUnitalNonAssocSemiring Semigroup")
_class("NonUnitalCommSemiring", "NonUnitalSemiring CommSemigroup")
_class("NonAssocSemiring", "NonUnitalNonAssocSemiring AddCommMonoidWithOne MulZeroOneClass")
_class("Semiring", "NonUnitalSemiring NonAssocSemiring MonoidWithZero")
_class("CommSemiring", "Semiring CommMonoidWithZero NonUnitalCommSemiring")
_class("NonUnitalNonAssocRing", "NonUnitalNonAssocSemiring AddCommGroup")
_class("NonUnitalRing", "NonUnitalNonAssocRing NonUnitalSemiring")
_class("NonAssocRing", "NonUnitalNonAssocRing NonAssocSemiring AddCommGroupWithOne")
_class("Ring", "Semiring NonUnitalRing NonAssocRing")
_class("CommRing", "Ring CommSemiring")
_class("DivisionSemiring", "Semiring GroupWithZero")
_class("Semifield", "CommSemiring DivisionSemiring CommGroupWithZero")
_class("DivisionRing", "Ring DivisionSemiring")
_class("Field", "CommRing DivisionRing Semifield")
_class("NoZeroDivisors", "", lambda a, b: (a * b == 0).implies((a == 0) | (b == 0)))
_class(
    "IsCancelMulZero",
    "",
    lambda a, b, c: ((a != 0) & ((a * b == a * c) | (b * a == c * a))).implies(b == c),
)
_class("IsDomain", "IsCancelMulZero Nontrivial")

# Ordered rings.
_class("ZeroLEOneClass", "", lambda: _ZERO <= 1)
_class("OrderedSub", "", lambda a, b, c: (a - b <= c).iff(a <= c + b))
_class("PosMulMono", "", lambda a, b, c: ((0 <= a) & (b <= c)).implies(a * b <= a * c))
_class("MulPosMono", "", lambda a, b, c: ((0 <= a) & (b <= c)).implies(b * a <= c * a))
_class("PosMulStrictMono", "", lambda a, b, c: ((0 < a) & (b < c)).implies(a * b < a * c))
_class("MulPosStrictMono", "", lambda a, b, c: ((0 < a) & (b < c)).implies(b * a < c * a))
_class("PosMulReflectLT", "", lambda a, b, c: ((0 <= a) & (a * b < a * c)).implies(b < c))
_class("IsOrderedRing", "IsOrderedAddMonoid ZeroLEOneClass PosMulMono MulPosMono")
_class(
    "IsStrictOrderedRing",
    "IsOrderedRing IsOrderedCancelAddMonoid Nontrivial PosMulStrictMono MulPosStrictMono",
)

# Classes whose laws are not written here. All but the first six are from older versions.
for _name, _parents in {
    **dict.fromkeys(("CharZero", "Archimedean", "FloorSemiring", "FloorRing"), ""),
    **dict.fromkeys(("TopologicalSpace", "T2Space"), ""),
    "OrderedAddCommMonoid": "AddCommMonoid PartialOrder IsOrderedAddMonoid",
    "OrderedAddCommGroup": "AddCommGroup OrderedAddCommMonoid",
    "OrderedSemiring": "Semiring OrderedAddCommMonoid",
    "OrderedCommSemiring": "CommSemiring OrderedSemiring",
    "OrderedRing": "Ring OrderedSemiring OrderedAddCommGroup",
    "OrderedCommRing": "CommRing OrderedRing OrderedCommSemiring",
    "LinearOrderedAddCommGroup": "OrderedAddCommGroup LinearOrder",
    "LinearOrderedSemiring": "OrderedSemiring LinearOrder",
    "LinearOrderedCommSemiring": "LinearOrderedSemiring OrderedCommSemiring",
    "LinearOrderedRing": "OrderedRing LinearOrderedSemiring LinearOrderedAddCommGroup",
    "LinearOrderedCommRing": "LinearOrderedRing OrderedCommRing LinearOrderedCommSemiring",
    "LinearOrderedSemifield": "Semifield LinearOrderedCommSemiring",
    "LinearOrderedField": "Field LinearOrderedCommRing LinearOrderedSemifield",
}.items():
    _class(_name, _parents, is_complete=False)


def lineage(*names: str) -> list[str]:
    """These classes and all that they extend, each after its parents."""
    found: dict[str, None] = {}
    for name in names:
        found |= dict.fromkeys(_lineage(name))
    return list(found)


@cache
def _lineage(name: str) -> tuple[str, ...]:
    return (*lineage(*CLASSES[name].parents), name) if name in CLASSES else (name,)


WITH_SUPREMA = (NAT, INT, REAL, NNREAL, ENNREAL)

_NUMBER = """
    OrderedCommSemiring LinearOrder IsOrderedRing Sub Div OrderedSub ExistsAddOfLE CharZero
    NoZeroDivisors TopologicalSpace T2Space
"""
_CANCELLATIVE = f"""{_NUMBER}
    LinearOrderedCommSemiring IsStrictOrderedRing AddCancelCommMonoid IsDomain Archimedean
    AddLeftStrictMono AddRightStrictMono AddLeftReflectLT PosMulReflectLT FloorSemiring NoMaxOrder
"""
_RING = f"{_CANCELLATIVE} LinearOrderedCommRing FloorRing NoMinOrder"
_SEMIFIELD = f"{_CANCELLATIVE} LinearOrderedSemifield DenselyOrdered"
_CANONICAL = "CanonicallyOrderedAdd OrderBot IsOrderedMonoid"
_SUPREMA = "ConditionallyCompleteLinearOrder"
# The types that are tried first for a generic one, in this order, with classes of which their usual
# operations make them instances. The finite ones lead, as there every quantifier is decided.
_KNOWN: dict[Type, str] = {
    fin_type(2): "LinearOrder LocallyFiniteOrder LocallyFiniteOrderBot LocallyFiniteOrderTop",
    fin_type(3): "LinearOrder LocallyFiniteOrder LocallyFiniteOrderBot LocallyFiniteOrderTop",
    fin_type(2) * fin_type(2): "DistribLattice",
    NAT: f"{_CANCELLATIVE} {_CANONICAL} {_SUPREMA} LocallyFiniteOrder LocallyFiniteOrderBot Mod",
    INT: f"{_RING} {_SUPREMA} LocallyFiniteOrder Mod",
    RAT: f"{_RING} {_SEMIFIELD} LinearOrderedField",
    REAL: f"{_RING} {_SEMIFIELD} {_SUPREMA} LinearOrderedField",
    ENNREAL: f"{_NUMBER} {_CANONICAL} CompleteLinearOrder DenselyOrdered",
    NNRAT: f"{_SEMIFIELD} {_CANONICAL}",
    NNREAL: f"{_SEMIFIELD} {_CANONICAL} {_SUPREMA}",
}
_CLASSES_OF = {type_: set(lineage(*names.split())) for type_, names in _KNOWN.items()}
for _name in CLASSES:
    _instances = tuple(type_ for type_, names in _CLASSES_OF.items() if _name in names)
    define(_name, Explicit(α), instances=_instances)(lambda: true)
