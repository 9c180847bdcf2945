"""Terms that bind a variable: quantifiers, functions, big operators and set-builders."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.lean.elaborate import (
    library,
    matrices,
    old_versions,
    pairs,
    patterns,
    proof_functions,
    type_quantifiers,
)
from checker.lean.elaborate.calls import call_library
from checker.lean.elaborate.coercions import coerce
from checker.lean.elaborate.values import Local, Meaning, Value, carries_data, hides_data
from checker.lean.errors import Unreadable
from checker.lean.syntax import tree
from checker.logic import build
from checker.logic.binding import bind, fresh, substitute
from checker.logic.names import HYGIENE_MARK
from checker.logic.terms import Binding, Op, Term, Var
from checker.logic.types import PROP, Fun, Type, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_OF_A_FUNCTION = {
    "∑'": "tsum",
    "∏'": "tprod",
    "∑ᶠ": "finsum",
    "∏ᶠ": "finprod",
    "⋃": "Set.iUnion",
    "⋂": "Set.iInter",
    "⨆": "iSup",
    "⨅": "iInf",
    "∃!": "ExistsUnique",
}
_OF_A_MEASURE = {
    "∫": "MeasureTheory.integral",
    "∫⁻": "MeasureTheory.lintegral",
    "∀ᵐ": "MeasureTheory.Measure.almostEverywhere",
}
_NEUTRAL: dict[str, Callable[[int], tree.Syntax]] = {
    "∑ᶠ": lambda at: tree.number(at, 0),
    "∏ᶠ": lambda at: tree.number(at, 1),
    "⋃": lambda at: tree.Constant(at, "Set.empty"),
    "⋂": lambda at: tree.Constant(at, "Set.univ"),
    "⨆": lambda at: tree.call(at, "SupSet.sSup", tree.Constant(at, "Set.empty")),
    "⨅": lambda at: tree.call(at, "InfSet.sInf", tree.Constant(at, "Set.empty")),
}
_BIG_OPERATORS = {"∑": "Finset.sum", "∏": "Finset.prod"}
_INTERVALS = {"<": "Finset.Iio", "≤": "Finset.Iic", ">": "Finset.Ioi", "≥": "Finset.Ici"}


def display_name(name: str) -> str:
    written = name.partition(HYGIENE_MARK)[0]
    return "x" if written == "_" else written


def variable(e: Elaborator, at: int, name: str, type_: Type) -> Value:
    return patterns.variable(e, at, fresh(display_name(name), type_))


def bound(kind: Binding, var: Value, body: Value) -> Term:
    term = var.build()
    if not isinstance(term, Var):
        raise TypeError(f"{term} is no variable")
    return bind(kind, term, body.build())


def function(var: Value, body: Value) -> Value:
    return Value(var.at, Fun(var.type, body.type), lambda: bound(Binding.LAMBDA, var, body))


def elaborate(e: Elaborator, syntax: tree.Binding, expected: Type | None) -> Meaning:
    at, symbol = syntax.at, syntax.symbol
    if symbol in ("∀", "∃"):
        return _quantifier(e, syntax)
    if symbol in ("Σ", "Σ'"):
        return _pairs(e, syntax)
    if symbol == "fun":
        return _lambda(e, syntax, expected)
    if symbol in _BIG_OPERATORS:
        return _big_operator(e, syntax, expected)
    if symbol == "{|}":
        return _set_builder(e, syntax, expected)
    if symbol == "{//}":
        domain = e.unifier.new_type()
        with e.settled():
            predicate = e.check(_as_function(syntax, syntax.body), Fun(domain, PROP))
        return library.named(at, "Subtype", e.unifier.resolve(domain), predicate.build())
    if symbol in _NEUTRAL and (condition := _proof_binder(e, syntax.binder)):
        choice = tree.If(at, condition, syntax.body, _neutral(syntax), syntax.binder.name)
        return e.meaning(choice, expected)
    body = _as_function(syntax, _restricted_body(syntax))
    if syntax.extra is None:
        return call_library(e, at, _OF_A_FUNCTION[symbol], body, expected=expected)
    measure = syntax.extra
    if symbol != "∀ᵐ" and syntax.binder.relation:
        measure = tree.call(
            at, "MeasureTheory.Measure.restrict", measure, syntax.binder.relation[1]
        )
    return call_library(e, at, _OF_A_MEASURE[symbol], measure, body)


def _pairs(e: Elaborator, syntax: tree.Binding) -> Meaning:
    at, binder = syntax.at, syntax.binder
    with e.scope(), e.settled():
        domain = e.sort(binder.type) if binder.type else e.unifier.new_type()
        if isinstance(domain, Value) or binder.relation:
            raise Unreadable("dependent type", "a pair holds a proof", at)
        var = fresh(display_name(binder.name), domain)
        e.bind(binder.name, Local(binder.name, at, patterns.variable(e, at, var)))
        family = e.sort(_body(syntax))
    if isinstance(family, Value):
        raise Unreadable("dependent type", "a pair holds a proof", at)
    name = "Sigma" if syntax.symbol == "Σ" else "PSigma"
    var = e.unifier.resolve(var)
    family = substitute(e.unifier.resolve(family), {e.unifier.unaliased(var): var})
    if var not in family.free:
        return library.named(at, name, domain, family)
    return pairs.pair(e, at, name, var, family)


def _as_function(syntax: tree.Binding, body: tree.Syntax) -> tree.Syntax:
    return tree.Binding(syntax.at, "fun", replace(syntax.binder, relation=None), body)


def _condition(binder: tree.Binder) -> tree.Syntax | None:
    """The `x ∈ s` of `∀ x ∈ s`."""
    if binder.relation is None:
        return None
    symbol, other = binder.relation
    return tree.Operator(binder.at, symbol, (tree.Name(binder.at, binder.name), other))


def _restricted_body(syntax: tree.Binding) -> tree.Syntax:
    """The body, made neutral where the binder's condition fails."""
    at, symbol, condition = syntax.at, syntax.symbol, _condition(syntax.binder)
    if condition is None or symbol in ("∫", "∫⁻"):
        return syntax.body
    if symbol in ("∃!", "∀ᵐ"):
        return tree.Operator(at, "∧" if symbol == "∃!" else "→", (condition, syntax.body))
    if symbol in _NEUTRAL:
        return tree.If(at, condition, syntax.body, _neutral(syntax))
    raise Unreadable(f"{symbol} with a condition", at=at)


def _neutral(syntax: tree.Binding) -> tree.Syntax:
    return _NEUTRAL[syntax.symbol](syntax.at)


def _proof_binder(e: Elaborator, binder: tree.Binder) -> tree.Syntax | None:
    """The proposition `p`, if the binder is `(h : p)`, as in `⨆ (h : p), x`."""
    stated = binder.type
    return stated if stated and e.failure_of(lambda: e.type(stated)) else None


def _introduce(e: Elaborator, binder: tree.Binder, type_: Type) -> Value:
    var = variable(e, binder.at, binder.name, type_)
    e.bind(binder.name, Local(binder.name, binder.at, var))
    return var


def destructuring(binder: tree.Binder, subject: tree.Syntax, body: tree.Syntax) -> tree.Syntax:
    """As in Lean, a pattern in the place of a name is a `match`."""
    if not binder.pattern:
        return body
    return tree.Match(binder.at, (subject,), (tree.Alternative((binder.pattern,), body),))


def _body(syntax: tree.Binding) -> tree.Syntax:
    binder = syntax.binder
    return destructuring(binder, tree.Name(binder.at, binder.name), syntax.body)


def _named(binder: tree.Binder) -> tree.Binder:
    """With a name that its condition can use."""
    return (
        replace(binder, name=f"x{HYGIENE_MARK}")
        if binder.name == "_" and binder.relation
        else binder
    )


def arrow(e: Elaborator, at: int, domain: tree.Syntax, body: tree.Syntax) -> Meaning:
    return _quantifier(e, tree.Binding(at, "∀", tree.Binder(at, "_", domain), body), is_arrow=True)


def _quantifier(e: Elaborator, syntax: tree.Binding, is_arrow: bool = False) -> Meaning:
    at, binder, universal = syntax.at, _named(syntax.binder), syntax.symbol == "∀"
    connective = Op.IMPLIES if universal else Op.AND
    if binder.type and isinstance(sort := tree.bare(binder.type), tree.Sort):
        return type_quantifiers.elaborate(e, syntax, sort)
    domain = e.sort(binder.type) if binder.type else e.unifier.new_type()
    with e.scope():
        if isinstance(domain, Value):
            e.bind(binder.name, Local(binder.name, at, proves=domain, is_premise=is_arrow))
            conclusion = e.sort(syntax.body)
            if isinstance(conclusion, Type):
                _check_plain(binder, universal)
                return proof_functions.of_proof(at, no_data(domain), conclusion)
            return Value(
                at, PROP, lambda: build.prim(connective, no_data(domain), conclusion.build())
            )
        var = variable(e, at, "_", domain) if is_arrow else _introduce(e, binder, domain)
        condition = _condition(binder)
        guard = condition and e.proposition(condition)
        body = e.sort(_body(syntax))
    if isinstance(body, Type) and (guard or proof_functions.arity(e, body) is not None):
        _check_plain(binder, universal)
        inner_type = proof_functions.of_proof(at, no_data(guard), body) if guard else body
        return proof_functions.taking(e, at, var, inner_type)
    if isinstance(body, Type):
        depends = any(
            free.name == display_name(binder.name)
            for free in e.unifier.resolve(body).free
            if isinstance(free, Var) and free.level
        )
        if binder.bracket != "(":
            raise Unreadable("dependent type", "a function has an implicit argument", at)
        if depends or not universal:
            raise Unreadable("dependent type", "a type depends on a bound variable", at)
        return Fun(domain, body)
    inner = (
        Value(at, PROP, lambda: build.prim(connective, guard.build(), body.build()))
        if guard
        else body
    )
    return Value(
        at, PROP, lambda: bound(Binding.FORALL if universal else Binding.EXISTS, var, inner)
    )


def _check_plain(binder: tree.Binder, is_universal: bool) -> None:
    if binder.bracket != "(" or not is_universal:
        raise Unreadable("function of a proof", "a function takes a proof unseen", binder.at)


def no_data(premise: Value) -> Term:
    """The premise as a term. It is refused if it is a class that carries data, as in
    `∀ [Add α], …`, since an implication would lose the operation that it binds."""
    if carries_data(prop := premise.build()) or hides_data(prop):
        raise Unreadable("inner instance", f"`{prop}` is bound inside a formula", premise.at)
    return prop


def _lambda(e: Elaborator, syntax: tree.Binding, expected: Type | None) -> Value:
    binder = syntax.binder
    shape = expected and e.unifier.head(matrices.unfolded(e, expected))
    if shape and type_name(shape) == "Set":
        shape = Fun(library.element(shape), PROP)
    if binder.relation or binder.bracket != "(":
        raise Unreadable("implicit lambda", "a function has an implicit binder", binder.at)
    domain = e.sort(binder.type) if binder.type else e.unifier.new_type()
    before = proof_functions.arity(e, expected)
    if isinstance(domain, Value) or before == 0:
        return _lambda_of_proof(e, syntax, domain, expected if before == 0 else None)
    if isinstance(shape, Fun) and not before:
        e.unifier.unify(domain, shape.domain)
    with e.scope():
        var = _introduce(e, binder, domain)
        inner = _body(syntax)
        if expected and before:
            wanted = proof_functions.remaining(e, binder.at, expected, var)
            body = e.check(inner, wanted) if wanted else e.value(inner)
        else:
            body = e.check(inner, shape.codomain) if isinstance(shape, Fun) else e.value(inner)
    if proof_functions.arity(e, body.type) is not None:
        return proof_functions.function(e, var, body)
    return function(var, body)


def _lambda_of_proof(
    e: Elaborator, syntax: tree.Binding, stated: Meaning, expected: Type | None
) -> Value:
    binder, result = syntax.binder, None
    if expected:
        prop, result = proof_functions.expected_proof(e, expected)
        stated = Value.of(binder.at, prop)
    if binder.pattern or not isinstance(stated, Value):
        raise Unreadable("function of a proof", "a function takes a proof apart", binder.at)
    with e.scope():
        e.bind(binder.name, Local(binder.name, binder.at, proves=stated))
        body = e.check(syntax.body, result) if result else e.value(syntax.body)
    return proof_functions.constant(e, no_data(stated), body)


def _big_operator(e: Elaborator, syntax: tree.Binding, expected: Type | None) -> Value:
    at, binder = syntax.at, syntax.binder
    finsets = library.named(
        at, "Finset", e.type(binder.type) if binder.type else e.unifier.new_type()
    )
    range_ = e.value(_range(syntax), finsets)
    if type_name(e.unifier.head(range_.type)) == "Set":  # which Lean finds to be finite
        range_ = call_library(e, at, "Set.toFinset", range_)
    range_ = coerce(e, range_, finsets)
    if syntax.extra:
        range_ = call_library(e, at, "Finset.filter", _as_function(syntax, syntax.extra), range_)
    name = _BIG_OPERATORS[syntax.symbol]
    return call_library(e, at, name, range_, _as_function(syntax, syntax.body), expected=expected)


def _range(syntax: tree.Binding) -> tree.Syntax:
    """The finset of the values that the binder's condition allows."""
    at, binder = syntax.at, syntax.binder
    everything = tree.Constant(at, "Finset.univ")
    symbol, other = binder.relation or ("∈", everything)
    if symbol in _INTERVALS:
        return tree.call(at, _INTERVALS[symbol], other)
    if symbol == "≠":
        return tree.call(at, "Finset.erase", everything, other)
    if symbol in "∈∉":
        return other if symbol == "∈" else tree.Operator(at, "ᶜ", (other,))
    raise Unreadable(f"{syntax.symbol} over {symbol}", at=at)


def _set_builder(e: Elaborator, syntax: tree.Binding, expected: Type | None) -> Value:
    """It makes a `Finset` if one is expected, or if it selects from one and no `Set` is."""
    at, binder = syntax.at, syntax.binder
    wanted = type_name(e.unifier.head(expected)) if expected else ""
    symbol, other = binder.relation or ("", None)

    def from_finset() -> None:
        if not other or type_name(e.unifier.head(e.value(other).type)) != "Finset":
            raise Unreadable("no Finset")

    may_select = wanted != "Set" and symbol == "∈" and old_versions.has_finset_builder(e)
    if wanted == "Finset" or (may_select and not e.failure_of(from_finset)):
        over = _range(syntax)
        predicate = _as_function(syntax, syntax.body)
        return call_library(e, at, "Finset.filter", predicate, over, expected=expected)
    condition = _condition(binder)
    body = tree.Operator(at, "∧", (condition, syntax.body)) if condition else syntax.body
    return call_library(e, at, "setOf", _as_function(syntax, body), expected=expected)
