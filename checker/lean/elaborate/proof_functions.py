"""Functions that take a proof, as the `f` of `List.pmap f` does.

Our function types are not dependent, so such a function takes all its arguments up to the proof at
once, as a member of a subtype. `(i : ℕ) → α → i < n → β` is `{x : ℕ × α // x.1 < n} → β`, and
`p → β` is `{x : Unit // p} → β`. The two have the same values, as all proofs of `p` are equal.
While it is elaborated the type has an alias, which tells how many arguments come before the proof.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from checker.lean.elaborate import library
from checker.lean.elaborate.values import Alias, Value
from checker.lean.errors import Unreadable
from checker.lean.syntax.tree import Syntax
from checker.library import lookup
from checker.logic import build
from checker.logic.binding import bind, fresh, map_parts, substitute
from checker.logic.names import HYGIENE_MARK
from checker.logic.terms import Apply, Binding, Op, Prim, Term, Var
from checker.logic.types import Fun, Named, Prod, Type, TypeVar

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


class OfProof(Alias):
    """The alias for such a function type. Its arguments are the subtype and the result type, and
    its name ends in the number of arguments before the proof."""


@cache
def _alias(arguments: int) -> OfProof:
    domain, result = TypeVar("α"), TypeVar("β")
    return OfProof(f"Function{HYGIENE_MARK}{arguments}", (domain, result), Fun(domain, result))


def arity(e: Elaborator, type_: Type | None) -> int | None:
    """How many arguments come before the proof. None for any other type."""
    found = type_ and e.unifier.resolve(type_)
    if not (isinstance(found, Named) and isinstance(found.definition, OfProof)):
        return None
    return int(found.definition.name.rpartition(HYGIENE_MARK)[2])


def check_takes_none(e: Elaborator, type_: Type) -> None:
    if arity(e, type_) is not None:
        raise Unreadable("function of a proof", "a function takes a proof")


def of_proof(at: int, prop: Term, result: Type) -> Type:
    """`prop → result`."""
    return _type(at, 0, fresh("x", library.named(at, "Unit")), prop, result)


def constant(e: Elaborator, prop: Term, body: Value) -> Value:
    """`fun (h : prop) => body`."""
    type_ = of_proof(body.at, prop, body.type)
    return Value(body.at, type_, lambda: build.function([_member(e, body.at, type_)], body.build()))


def taking(e: Elaborator, at: int, variable: Value, inner: Type) -> Type:
    """`(variable : _) → inner`."""
    var = variable.build()
    assert isinstance(var, Var)
    before, (domain, result) = arity(e, inner) or 0, _parts(e, inner)
    if var in result.free or var in build.carrier(domain).free:
        raise Unreadable("dependent type", "a type depends on a bound variable", at)
    whole = fresh("x", Prod(var.type, build.carrier(domain))) if before else var
    first, rest = _split(whole, before)
    prop = substitute(_condition(domain, rest), {var: first})
    return _type(at, before + 1, whole, prop, result)


def function(e: Elaborator, variable: Value, inner: Value) -> Value:
    """`fun variable => inner`."""
    at = variable.at
    type_ = taking(e, at, variable, inner.type)

    def make() -> Term:
        whole = _member(e, at, type_)
        first, rest = _split(build.prim(Op.UNWRAP, whole), arity(e, inner.type) or 0)
        body = build.reduced(inner.build(), build.wrap(rest, _domain(e, at, inner.type)))
        return build.function([whole], _projected(substitute(body, {variable.build(): first})))

    return Value(at, type_, make)


def remaining(e: Elaborator, at: int, type_: Type, variable: Value) -> Type | None:
    """What is expected of `inner`, where `fun variable => inner` is in that type."""
    before, (domain, result) = (arity(e, type_) or 0) - 1, _parts(e, type_)
    first, *others = _argument_types(domain, min(before + 1, 2))
    e.unifier.unify(variable.type, first)
    if not e.unifier.is_complete(domain):
        return None
    if not others:
        return of_proof(at, _condition(_domain(e, at, type_), variable.build()), result)
    rest = fresh("x", e.unifier.finished(others[0], at))
    prop = _condition(_domain(e, at, type_), build.prim(Op.PAIR, variable.build(), rest))
    return _type(at, before, rest, prop, result)


def expected_proof(e: Elaborator, type_: Type) -> tuple[Term, Type]:
    """The two sides of `prop → result`."""
    domain, result = _parts(e, type_)
    return _condition(domain, _tuple(())), result


def apply(e: Elaborator, function: Value, arguments: Sequence[object]) -> Value:
    """Applies the function to its arguments up to and including the proof. Later ones are left."""
    at, before = function.at, arity(e, function.type) or 0
    written = [each for each in arguments[: before + 1] if isinstance(each, Syntax)]
    if len(written) <= before:
        raise Unreadable("function of a proof", "a function lacks the proof that it takes", at)
    domain, result = _parts(e, function.type)
    values = list(map(e.check, written, _argument_types(domain, before)))
    e.header.use_proof(written[-1])

    def make() -> Term:
        whole = _tuple([each.build() for each in values])
        return build.apply(function.build(), build.wrap(whole, _domain(e, at, function.type)))

    return Value(at, result, make)


def _type(at: int, before: int, whole: Var, prop: Term, result: Type) -> Type:
    """The type for `(whole : _) → prop → result`. The predicate is η-reduced, so that a
    metavariable `?P` can be unified with it."""
    predicate: Term = bind(Binding.LAMBDA, whole, prop)
    if isinstance(prop, Apply) and prop.argument == whole and whole not in prop.function.free:
        predicate = prop.function
    return Named(_alias(before), (library.named(at, "Subtype", whole.type, predicate), result))


def _parts(e: Elaborator, type_: Type) -> tuple[Named, Type]:
    shape = e.unifier.head(type_)
    assert isinstance(shape, Fun) and isinstance(shape.domain, Named)
    return shape.domain, shape.codomain


def _domain(e: Elaborator, at: int, type_: Type) -> Named:
    return e.unifier.finished(_parts(e, type_)[0], at)


def _member(e: Elaborator, at: int, type_: Type) -> Var:
    return fresh("x", _domain(e, at, type_))


def _condition(domain: Named, whole: Term) -> Term:
    predicate = domain.args[1]
    assert isinstance(predicate, Term)
    condition: Term = _projected(build.reduced(predicate, whole))
    return condition


def _projected(node: Any) -> Any:
    """With `a` for `(a, b).1`, as types are compared by their text."""
    node = map_parts(node, _projected)
    match node:
        case Prim(Op.FST | Op.SND as side, (Prim(Op.PAIR, pair),)):
            return pair[side is Op.SND]
        case Prim(Op.UNWRAP, (Prim(Op.WRAP, (inside,)),)):
            return inside
    return node


def _argument_types(domain: Named, before: int) -> list[Type]:
    types = [build.carrier(domain)][:before]
    while len(types) < before and isinstance(last := types[-1], Prod):
        types[-1:] = last.left, last.right
    return types


def _split(whole: Term, later: int) -> tuple[Term, Term]:
    """The first argument, and the tuple of the later ones."""
    return (build.prim(Op.FST, whole), build.prim(Op.SND, whole)) if later else (whole, _tuple(()))


def _tuple(terms: Sequence[Term]) -> Term:
    if len(terms) > 1:
        return build.prim(Op.PAIR, terms[0], _tuple(terms[1:]))
    return terms[0] if terms else build.call(lookup("Unit.unit"))
