"""The proposition that a proof proves, for the few values that depend on it.

Proofs are erased, but the predicate of `Nat.find (exists_root n)` is known only from the statement
of `exists_root`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from checker.lean.elaborate.values import Constant, Value
from checker.lean.errors import Unreadable
from checker.lean.project.outline import Entry
from checker.lean.syntax import declarations, tree
from checker.logic.binding import substitute
from checker.logic.terms import Bind, Binding, Call, Op, Prim, Term

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


def of_proof(e: Elaborator, proof: tree.Syntax) -> Value | None:
    """What `show p from …` proves, or a theorem or hypothesis applied to arguments. None if
    unknown.

    Every binder is treated as explicit. If one is implicit, too few are instantiated, and the
    result is still a `∀` or a `→`, from which the caller infers nothing.
    """
    whole = tree.bare(proof)
    if isinstance(whole, tree.Ascription) and (shown := whole.type):
        return None if e.failure_of(lambda: e.proposition(shown)) else e.proposition(shown)
    if e.failure_of(lambda: _applied(e, whole)):
        return None
    return _applied(e, whole)


def stated(e: Elaborator, proof: tree.Syntax) -> Value:
    """`type_of% t`, of a theorem."""
    return Value.of(proof.at, _of_name(e, tree.bare(proof), is_whole=True))


def method(e: Elaborator, claim: Value, name: str) -> tuple[Constant, int] | None:
    """For `h.name` with `h : P x`, the definition `P.name`, and the place of `h`."""
    prop = None if e.failure_of(claim.build) else claim.build()
    if not isinstance(prop, Call):
        return None
    owner = e.constants.entries.get(prop.definition) or prop.definition
    found = e.header.exact(f"{owner.name}.{name}")
    if not found or (found.entry and not found.entry.is_definition):
        return None
    constant = e.constants.get(e, found, claim.at)
    for place, slot in enumerate(each for each in constant.parameters if each.explicit):
        if isinstance(slot.prop, Call) and slot.prop.definition == prop.definition:
            return constant, place
    return None


def _applied(e: Elaborator, proof: tree.Syntax) -> Value:
    applied = proof if isinstance(proof, tree.Apply) and not proof.named else None
    head, arguments = (applied.function, applied.arguments) if applied else (proof, ())
    prop = _of_name(e, head)
    for argument in arguments:
        match prop:
            case Bind(Binding.FORALL, var, body):
                with e.settled():
                    value = e.check(argument, var.type)
                prop = substitute(body, {var: value.build()})
            case Prim(Op.IMPLIES, (_, conclusion)):
                prop = conclusion
            case _:
                raise _unknown(proof.at)
    return Value.of(proof.at, prop)


def _of_name(e: Elaborator, name: tree.Syntax, is_whole: bool = False) -> Term:
    if not isinstance(name, tree.Name):
        raise _unknown(name.at)
    if local := e.header.local(name.text, name.origin):
        if not local.proves or is_whole:
            raise _unknown(name.at)
        return local.proves.build()
    found, fields = e.header.resolve(name)
    entry = found[0].entry if len(found) == 1 and not fields and not found[0].doubt else None
    if not entry or entry.is_definition or entry.scope.variables:
        raise _unknown(name.at)
    return _of_theorem(e, entry, is_whole)


def _of_theorem(e: Elaborator, entry: Entry, is_whole: bool) -> Term:
    there = e.constants.elaborator(entry)
    there.header.is_open = False
    tokens = declarations.before_proof(there.environment.tokens(), entry.module.code.text)
    try:
        parser = there.environment.parser(tokens)
        signature = declarations.signature(parser)
        parser.expect_end()
        # `type_of%` fills in the implicit arguments of what it is given.
        is_explicit = all(each.bracket == "(" for each in signature.uncurried().binders)
        if signature.type is None or (is_whole and not is_explicit):
            raise _unknown(entry.header)
        with there.settled():
            claim = there.proposition(tree.bind("∀", signature.binders, signature.type))
        term = claim.build()
        there.reliance.check_noted()
    except Unreadable as error:
        error.place = error.place or entry.place(error.at)
        raise
    return term


def _unknown(at: int) -> Unreadable:
    return Unreadable("proofs as data", "it is not known what this proof proves", at)
