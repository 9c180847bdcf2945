"""The types of a program. Each can be made from a natural number and read as one, so that any
operation on any of them can be written, and its result observed."""

import re
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Carrier:
    name: str
    make: Callable[[str], str] | None
    read: Callable[[str], str] | None
    is_finite: bool = False

    def __str__(self):
        return atom(self.name)


def atom(text, loose=False):
    """Bracket what is not an argument already or, if `loose`, an application."""
    outside, count = text, 1
    while count:
        outside, count = re.subn(r"\([^()]*\)", "_", outside)
    return text if re.fullmatch(r"[\w.«» ]+" if loose else r"[\w.«»]+", outside) else f"({text})"


def residue(number, modulus):
    return str(int(number) % modulus) if number.isdigit() else f"{atom(number, True)} % {modulus}"


def fin(size):
    def make(number):
        if number.isdigit():
            return f"({residue(number, size)} : Fin {size})"
        return f"(⟨{atom(number)} % {size}, Nat.mod_lt _ (by decide)⟩ : Fin {size})"

    return Carrier(f"Fin {size}", make, lambda x: f"{atom(x)}.val", True)


def _integer(number):
    if number.isdigit():
        return f"({'-' * (int(number) % 3 == 0)}{number} : Int)"
    return f"Int.ofNat {atom(number)}"


def _boolean(number):
    if number.isdigit():
        return ("false", "true")[int(number) % 2]
    return f"{residue(number, 2)} == 1"


NAT = Carrier("Nat", lambda n: f"({n} : Nat)" if n.isdigit() else n, lambda x: x)
INT = Carrier("Int", _integer, lambda x: f"Int.natAbs {atom(x)}")
# The numbers for a Boolean, as for an enumeration, fall on both sides of each test of a residue.
BOOL = Carrier("Bool", _boolean, lambda x: f"(bif {x} then 1 else 18)", True)
PROP = Carrier("Prop", lambda n: f"{atom(n, True)} % 7 < 3", None)
SMALL = fin(5)
PAIR = Carrier(
    "Nat × Nat",
    lambda n: f"(({n}, 1) : Nat × Nat)",
    lambda x: f"(fun p : Nat × Nat => p.1 + 2 * p.2) {atom(x)}",
)
FUNCTION = Carrier("Nat → Nat", lambda n: f"fun k : Nat => k + {atom(n)}", lambda x: f"{atom(x)} 2")


def structure(world):
    name = world.fresh("Pt")
    world.emit(f"structure {name} where\n  v : Nat")
    forms = [f"{name}.mk (#)", f"(⟨#⟩ : {name})", f"({{ v := # }} : {name})"]
    return Carrier(name, lambda n: world.pick(*forms).replace("#", n), lambda x: f"{atom(x)}.v")


def enumeration(world):
    name, cases = world.fresh("Hue"), ["red", "green", "blue"]
    arms = "\n  | .red => 1\n  | .green => 18\n  | .blue => 14"
    world.emit(
        f"inductive {name} | {' | '.join(cases)}" + " deriving DecidableEq" * world.chance(0.5),
        f"def {name}.code : {name} → Nat{arms}",
        f"def {name}.of (n : Nat) : {name} :=\n"
        "  if n % 3 = 0 then .red else if n % 3 = 1 then .green else .blue",
    )

    def make(number):
        return f"{name}.{cases[int(number) % 3]}" if number.isdigit() else f"{name}.of ({number})"

    return Carrier(name, make, lambda x: f"{name}.code {atom(x)}", True)


def synonym(world, base):
    """Another name for a type, and whether instance search sees through it."""
    name = world.fresh("Syn")
    keyword = world.pick("def", "def", "def", "abbrev", "abbrev", "@[reducible] def", "notation")
    if keyword == "notation":
        world.emit(f'notation "{name}" => {base.name}')
        return Carrier(name, base.make, base.read, base.is_finite), True
    world.emit(
        f"{keyword} {name}{world.pick('', ' : Type')} := {base.name}",
        f"def {name}.of (x : {base.name}) : {name} := x",
        f"def {name}.out (x : {name}) : {base.name} := x",
    )
    carrier = Carrier(
        name,
        lambda n: f"{name}.of {atom(base.make(n))}",
        lambda x: base.read(f"{name}.out {atom(x)}"),
        base.is_finite,
    )
    return carrier, keyword != "def"


def family(world):
    """A few types, some of them synonyms, each with the type that instance search takes it for."""
    found = {}
    for _ in range(world.pick(1, 1, 2)):
        base = world.pick(NAT, NAT, INT, BOOL, SMALL, PAIR, FUNCTION, *[structure, enumeration] * 2)
        base = base if isinstance(base, Carrier) else base(world)
        found[base] = base
    for _ in range(world.pick(0, 0, 1, 1, 2)):
        base = world.pick(*found)
        carrier, is_transparent = synonym(world, base)
        found[carrier] = found[base] if is_transparent else carrier
    return found
