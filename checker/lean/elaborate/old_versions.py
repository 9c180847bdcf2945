"""Where a project's `lean-toolchain` is old enough that a term means something else.

Until June 2025 Mathlib cast ℕ to `Fin n`, modulo `n`, and today it does after `open Fin.NatCast`.
Each of the two types is then below the other, so an expression takes the type of its first leaf:
with `i : Fin 3` and `k : ℕ`, `i < k` compares in `Fin 3`, and `k > i` in ℕ.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from checker.lean.elaborate.instances import search
from checker.lean.elaborate.values import Value
from checker.lean.errors import Doubt
from checker.lean.syntax import tree
from checker.library.registry import lookup
from checker.logic import build
from checker.logic.terms import Call, Lit, Op, Prim, Term, Var
from checker.logic.types import INT, NAT, Fin

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_LAST_WITH_CAST, _FIRST_WITHOUT_CAST = (4, 20, 1), (4, 21, 1)
_FIRST_WITH_EXPONENTS_APART = (4, 3, 0)
_LAST_WITHOUT_FINSET_BUILDER = (4, 10, 1)
_OF_INTEGERS = frozenset({"Fin.CommRing", "Fin.IntCast"})
_OF_NATURALS = frozenset({"Fin.CommRing", "Fin.NatCast"})
_MAY_GIVE_NONZERO = re.compile(r"\b(?:NeZero|Fact)\b")


def into_fin(e: Elaborator, value: Value, target: Fin) -> Value | None:
    """The cast of a value in ℕ, or in another `Fin`, if Lean has one."""
    at, source, environment = value.at, e.unifier.head(value.type), e.environment
    imports, scopes = environment.imports, _OF_INTEGERS if source == INT else _OF_NATURALS
    version = imports.version if "Mathlib" in imports.packages else None
    is_open = not scopes.isdisjoint(environment.open_namespaces)
    if source not in (NAT, INT) and not isinstance(source, Fin):
        return None
    if not (is_open or (version and version < _FIRST_WITHOUT_CAST)):
        return None
    is_sure = is_open or (version is not None and version <= _LAST_WITH_CAST)
    is_nonzero = _is_nonzero(e, target.bound) if e.unifier.is_complete(target) else None
    if is_nonzero is False:
        return None
    if not (is_sure and is_nonzero) or source == INT:
        raise Doubt("Fin.NatCast", f"Lean may cast {source} to {target} here", at)

    def make() -> Term:
        finished, number = e.unifier.finished(target, at), build.cast(value.build(), NAT)
        e.required.add(build.call(lookup("NeZero"), NAT, finished.bound))
        return build.fin_mk(build.prim(Op.MOD, number, finished.bound), finished)

    return Value(at, target, make)


def _is_nonzero(e: Elaborator, size: Term) -> bool | None:
    """Whether Lean finds `NeZero size`. None if we cannot tell."""
    if any(goal.class_ == "NeZero" and size in goal.args for goal, _ in search.assumptions(e)):
        return True
    may_be_assumed = bool(_MAY_GIVE_NONZERO.search(e.environment.module.code.text))
    match size:
        case Lit(value):
            return value != 0
        case Call(definition) if definition.name == "PNat.val":
            return True
        case Call(definition) if definition.name in ("List.length", "Finset.card"):
            return None if may_be_assumed else False
        case Prim(Op.ADD | Op.MUL | Op.POW as op, parts):
            found = [_is_nonzero(e, each) for each in (parts[:1] if op is Op.POW else parts)]
            if (any if op is Op.ADD else all)(found):
                return True
            return None if None in found or may_be_assumed else False
        case Var() | Prim(Op.SUB | Op.DIV) if size.free and not may_be_assumed:
            return False
    return None


def has_finset_builder(e: Elaborator) -> bool:
    """Until August 2024, `{x ∈ s | p x}` was a `Set` even where `s` was a `Finset`."""
    version = e.environment.imports.version
    return version is None or version > _LAST_WITHOUT_FINSET_BUILDER


def check_exponent(e: Elaborator, exponent: tree.Syntax) -> None:
    """Before Lean 4.3 an exponent was cast with the base, so `x ^ (1 / 2)` was a square root."""
    version = e.environment.imports.version
    if version and version < _FIRST_WITH_EXPONENTS_APART:
        for part in tree.descendants(exponent):
            if isinstance(part, tree.Operator) and part.symbol in ("-", "/", "%"):
                raise Doubt("old exponent", "so old a Lean types an exponent otherwise", part.at)
