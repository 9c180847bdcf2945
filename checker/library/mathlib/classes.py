"""Classes that speak of a type's size, or of what is decidable. Each is a proposition."""

from typing import Any

from checker.library.constants import Constant, Explicit, define
from checker.library.mathlib.functions import injective
from checker.library.mathlib.generics import R, is_finite_type, α, β
from checker.library.notation import Body, exists, false, forall, ite, true
from checker.logic.types import (
    NAT,
    PROP,
)


def _always(name: str, **traits: Any) -> Constant:
    return define(name, Explicit(α), **traits)(lambda: true)


def _of_size(name: str, body: Body, at_any_type: bool = True) -> Constant:
    return define(name, Explicit(α), finite=(α,), on_naturals=True, at_any_type=at_any_type)(body)


Fintype = _of_size("Fintype", lambda: is_finite_type(α))
Finite = _of_size("Finite", lambda: is_finite_type(α))
_of_size("Infinite", lambda: ~is_finite_type(α))
Countable = _of_size(
    "Countable",
    lambda: ite(is_finite_type(α), true, exists(α >> NAT, lambda f: injective(f))),
    at_any_type=False,
)
DecidableEq = _always("DecidableEq")
for _name in ("DecidableLE", "DecidableLT", "Repr", "Hashable", "LawfulHashable"):
    _always(_name)
# Instances of these are values (see `dictionaries.py`). One that is never used is read as `True`.
for _name in ("BEq", "Ord", "ToString"):
    _always(_name)
define("Decidable", PROP)(lambda p: true)
define("DecidablePred", α >> PROP)(lambda p: true)
define("DecidableRel", α >> (β >> PROP))(lambda r: true)

Nonempty = define("Nonempty", Explicit(α))(lambda: exists(α, lambda a: true))
define("Inhabited", Explicit(α))(lambda: exists(α, lambda a: true))
IsEmpty = define("IsEmpty", Explicit(α))(lambda: forall(α, lambda a: false))
Subsingleton = define("Subsingleton", Explicit(α))(lambda: forall(α, lambda a, b: a == b))
Nontrivial = define("Nontrivial", Explicit(α))(lambda: exists(α, lambda a, b: a != b))
Fact = define("Fact", PROP)(lambda p: p)
define("NeZero", R)(lambda x: x != 0)
