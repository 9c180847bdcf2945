"""Classes: core's classes of operators, and those that a program declares."""

from typing import NamedTuple

from tests.oracle.programs.carriers import BOOL, INT, NAT, PROP, SMALL, Carrier

SELF = Carrier("α", None, None)  # in a field's type, the class's parameter


class Field(NamedTuple):
    name: str
    arguments: tuple[Carrier, ...]
    result: Carrier
    uses: tuple[str, ...]  # {0} and {1} are the arguments, {t} the type and {c} the class


class Class(NamedTuple):
    head: str  # {t} is the type, if it takes one, and {c} its name
    fields: tuple[Field, ...]  # with those that it inherits
    name: tuple[str, ...] = ()  # of a program's own class
    ancestors: tuple["Class", ...] = ()

    @property
    def is_typed(self):
        return "{t}" in self.head


def _core(head, name, arguments, result, *uses):
    return Class(head, (Field(name, arguments, result, uses),))


_TWO = (SELF, SELF)
ADD = _core("Add {t}", "add", _TWO, SELF, "{0} + {1}", "{0} + {1}", "{0} + {1} + {0}")
MUL = _core("Mul {t}", "mul", _TWO, SELF, "{0} * {1}", "{0} * {1}", "Mul.mul {0} {1}")
LE = _core("LE {t}", "le", _TWO, PROP, "{0} ≤ {1}", "{0} ≥ {1}")
LT = _core("LT {t}", "lt", _TWO, PROP, "{0} < {1}", "{0} > {1}")
NEG = _core("Neg {t}", "neg", (SELF,), SELF, "-{0}")
ZERO = _core("Zero {t}", "zero", (), SELF, "(0 : {t})")
INHABITED = _core("Inhabited {t}", "default", (), SELF, "(default : {t})")
PARENTS = [ADD, MUL, LE, LT, NEG, ZERO, INHABITED]

# The classes in one group compete for the same notation.
OPERATORS = [
    [ADD],
    [MUL],
    [
        ADD,
        _core("HAdd {t} {t} {t}", "hAdd", _TWO, SELF, "{0} + {1}"),
        _core("HAdd {t} Nat {t}", "hAdd", (SELF, NAT), SELF, "{0} + {1}"),
    ],
    [MUL, _core("HMul Nat {t} {t}", "hMul", (NAT, SELF), SELF, "{0} * {1}")],
    [
        _core("Sub {t}", "sub", _TWO, SELF, "{0} - {1}"),
        _core("HSub {t} {t} Int", "hSub", _TWO, INT, "{0} - {1}"),
    ],
    [NEG],
    [LE],
    [LE, LT],
    [
        ZERO,
        _core("OfNat {t} 0", "ofNat", (), SELF, "(0 : {t})"),
        _core("OfNat {t} n", "ofNat", (), SELF, "(0 : {t})", "(1 : {t})", "(2 : {t})"),
    ],
    [
        _core("One {t}", "one", (), SELF, "(1 : {t})"),
        _core("OfNat {t} 1", "ofNat", (), SELF, "(1 : {t})"),
    ],
    [INHABITED],
    [_core("BEq {t}", "beq", _TWO, BOOL, "{0} == {1}", "{0} != {1}")],
    [_core("Dvd {t}", "dvd", _TWO, PROP, "{0} ∣ {1}")],
    [_core("Max {t}", "max", _TWO, SELF, "max {0} {1}")],
    [_core("Coe {t} Nat", "coe", (SELF,), NAT, "({0} : Nat)", "(↑{0} : Nat)")],
    [_core("CoeFun {t} (fun _ => Nat → Nat)", "coe", (SELF, NAT), NAT, "{0} {1}")],
    [_core("Membership Nat {t}", "mem", (SELF, NAT), PROP, "{1} ∈ {0}", "{1} ∉ {0}")],
]


def head(world, class_, carrier):
    return class_.head.format(t=carrier, c=class_.name and world.spell(class_.name))


def declare_class(world, is_typed, parents=()):
    """A class with one field of its own."""
    name, member = world.fresh("Cost" if is_typed else "Cfg"), world.fresh("n")
    arguments, result = (), world.pick(NAT, SMALL)
    uses = ("{c}.#",)
    if is_typed:
        uses = ("{c}.# {t}", "{c}.# (α := {t})")
        if world.chance(0.5):
            arguments, result, uses = (SELF,), NAT, ("{c}.# {0}",)
    extends = ", ".join(head(world, parent, SELF) for parent in parents)
    type_ = " → ".join(carrier.name for carrier in (*arguments, result))
    world.emit(
        f"class {name}{' (α : Type)' * is_typed}{extends and ' extends '}{extends} where\n"
        f"  {member} : {type_}"
    )
    own = Field(member, arguments, result, tuple(use.replace("#", member) for use in uses))
    inherited = dict.fromkeys(field for parent in parents for field in parent.fields)
    ancestors = tuple(each for parent in parents for each in (parent, *parent.ancestors))
    return Class("{c}" + " {t}" * is_typed, (*inherited, own), world.declare(name), ancestors)


def declare_proposition(world):
    """A class with no data, which can only be a premise."""
    name = world.fresh("Good")
    world.emit(f"class {name} (α : Type) : Prop where\n  ok : True")
    return Class("{c} {t}", (), world.declare(name))
