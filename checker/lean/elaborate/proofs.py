"""Data that is written with the help of a proof, which is erased."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from checker.lean.elaborate import matching
from checker.lean.elaborate.calls import call_library
from checker.lean.elaborate.refinement import carried
from checker.lean.elaborate.values import SORT, Meaning, Value
from checker.lean.errors import Unreadable
from checker.lean.syntax import tree
from checker.library.hierarchy import class_name
from checker.logic.terms import Bind, Binding, Call, Term
from checker.logic.types import Fun, Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_THEOREM = re.compile(r"(?:\w+\.)*[a-z][A-Za-z0-9]*(?:_\w+)+'*")
_PROOFS_TAKEN = {"absurd": 2, "False.elim": 1, "False.rec": 2}


def elaborate(e: Elaborator, syntax: tree.Syntax, expected: Type | None) -> Meaning | None:
    """`absurd h h'`, `h.elim`, `h.choose` and `dite`. None for any other term."""
    if chosen := _choice(e, syntax, expected):
        return chosen
    match syntax:
        case tree.Apply(at, tree.Name(_, name) as head, arguments, ()):
            if _PROOFS_TAKEN.get(name) == len(arguments) and _is_upstream(e, head):
                for each in arguments:
                    e.header.use_proof(each)
                return matching.impossible(e, at, expected)
            if name == "dite" and len(arguments) == 3 and _is_upstream(e, head):
                then, otherwise = map(_branch, arguments[1:])
                if then and otherwise:
                    return e.meaning(tree.If(at, arguments[0], then, otherwise), expected)
        case tree.Field(_, _, "elim") | tree.Name() if _is_elimination(e, syntax, expected):
            e.header.use_proof(syntax)
            return matching.impossible(e, syntax.at, expected)
    return None


def _choice(e: Elaborator, syntax: tree.Syntax, expected: Type | None) -> Value | None:
    """`h.choose` or `Classical.choose h`, for a hypothesis `h`. For an `∃!` it is the one witness.

    A built proposition has lost its aliases, so the expected type must already be known.
    """
    match syntax:
        case tree.Name(at, text, origin) if text.partition(".")[2] == "choose":
            proof = tree.Name(at, text.partition(".")[0], origin)
        case tree.Apply(at, tree.Name(_, "Classical.choose") as head, (tree.Name() as proof,), ()):
            if not _is_upstream(e, head):
                return None
        case _:
            return None
    local = e.header.is_local(proof) and e.header.local(proof.text, proof.origin)
    rivals = (e.header.exact(f"{owner}.choose") for owner in ("Exists", "ExistsUnique"))
    if not local or not local.proves or any(each and each.entry for each in rivals):
        return None
    if expected is None or expected is SORT or not e.unifier.is_complete(expected):
        return None
    match local.proves.build():
        case Call(_, (_, Term() as predicate)) as stated if class_name(stated) == "ExistsUnique":
            e.header.use_proof(proof)
            chosen = call_library(e, at, "ExistsUnique.witness", Value.of(at, predicate))
        case Bind(Binding.EXISTS):
            chosen = call_library(e, at, "Classical.choose", proof)
        case _:
            return None
    return Value(at, expected, chosen.build) if e.unifier.unify(chosen.type, expected) else None


def is_proof(e: Elaborator, syntax: tree.Syntax) -> bool:
    """As `Header.is_proof`, but it also knows Lean's and Mathlib's theorems by their names: only a
    theorem is written in snake case, as `Nat.zero_le` is."""
    head = tree.bare(syntax)
    while isinstance(head, tree.Apply):
        head = tree.bare(head.function)
    if isinstance(head, tree.Name) and _THEOREM.fullmatch(head.text):
        first = tree.Name(head.at, head.text.partition(".")[0], head.origin)
        found, fields = e.header.resolve(head)
        if (fields or not found) and _is_upstream(e, first) and _is_upstream(e, head):
            return not e.environment.unread
    return e.header.is_proof(syntax)


def rewritten(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Meaning:
    """`h ▸ v` is the value `v`, in a type that `h` shows to be equal to its own."""
    if expected is None or expected is SORT or not e.unifier.is_complete(expected):
        raise Unreadable("notation ▸", "the type that `▸` gives is not known", syntax.at)
    proof, inner = syntax.operands
    e.header.use_proof(proof)
    with e.settled():
        return carried(e, e.value(inner), expected)


def _is_upstream(e: Elaborator, name: tree.Name) -> bool:
    """Whether the name is Lean's or Mathlib's: no local and no constant of the project hides it."""
    return not e.header.is_local(name) and not any(each.entry for each in e.header.resolve(name)[0])


def _is_elimination(e: Elaborator, syntax: tree.Syntax, expected: Type | None) -> bool:
    """Whether this is `h.elim` for `h : False`. No other `elim` gives data with no argument."""
    if isinstance(syntax, tree.Name):
        first, _, rest = syntax.text.partition(".")
        if rest != "elim" or not e.header.is_local(tree.Name(syntax.at, first, syntax.origin)):
            return False
    is_data = expected not in (None, SORT) and not isinstance(e.unifier.head(expected or SORT), Fun)
    return is_data and e.header.is_proof(syntax)


def _branch(syntax: tree.Syntax) -> tree.Syntax | None:
    match tree.bare(syntax):
        case tree.Binding(_, "fun", binder, body) if not binder.pattern:
            return tree.with_proofs([binder.name], body)
    return None


def tactics(e: Elaborator, syntax: tree.Skipped, expected: Type | None) -> Meaning:
    """`by exact t` is `t`, read once its type is known, since a tactic settles no type."""
    term = syntax.term
    if term is None or expected is None or expected is SORT:
        raise syntax.error
    return e.when(
        syntax.at,
        lambda: e.unifier.is_complete(expected),
        lambda: e.check(term, expected),
        expected,
    )
