"""Prints `fun`, quantifiers, and the notations that bind a variable, such as `∑`."""

from __future__ import annotations

from contextlib import ExitStack
from itertools import groupby
from typing import TYPE_CHECKING

from checker.logic.binding import substitute
from checker.logic.definitions import Variable
from checker.logic.node import Node
from checker.logic.terms import (
    TRUE,
    Bind,
    Binding,
    Call,
    Term,
    Var,
)
from checker.logic.types import (
    REAL,
    Fun,
)
from checker.printing.abbreviations import has_notation, restriction
from checker.printing.ascriptions import Slot, slots
from checker.printing.fragments import (
    Fragment,
    open_ended,
)
from checker.printing.lean_notation import (
    ATOM,
    RELATION,
    BinderForm,
)
from checker.printing.shapes import is_overload, notation_name

if TYPE_CHECKING:
    from checker.printing.lean_terms import TermPrinter


def binder(p: TermPrinter, term: Bind, known: bool, before: int) -> Fragment:
    if term.kind is Binding.LAMBDA and (partial := _partial_application(p, term)):
        return partial
    if term.kind in (Binding.LAMBDA, Binding.FORALL, Binding.EXISTS):
        return open_ended(nested(p, term, known), 0, before)
    with p.names.bound(term) as name:
        condition = "" if term.guard == TRUE else f" with {p.text(term.guard)}"
        body = p.text(term.body, 67, known, before if before <= RELATION else 0)
    head = f"{term.kind} {name} : {p.text(term.var.type)}{condition}"
    return open_ended(f"{head}, {body}", RELATION, before)


def nested(p: TermPrinter, term: Bind, known: bool) -> str:
    if restricted := restriction(term):
        with p.names.bound(term) as name:
            collection, claim = (p.text(part) for part in restricted)
        return f"{term.kind} {name} ∈ {collection}, {claim}"
    variables: list[tuple[str, str]] = []
    inner: Term = term
    with ExitStack() as scope:
        while isinstance(inner, Bind) and inner.kind is term.kind and not restriction(inner):
            type_ = p.text(inner.var.type)
            variables.append((scope.enter_context(p.names.bound(inner)), type_))
            inner = inner.body
        body = p.text(inner, known=known or term.kind is not Binding.LAMBDA)
    groups = [
        f"{' '.join(name for name, _ in group)} : {type_}"
        for type_, group in groupby(variables, lambda variable: variable[1])
    ]
    head = groups[0] if len(groups) == 1 else " ".join(f"({group})" for group in groups)
    return f"{term.kind} {head}{' =>' if term.kind is Binding.LAMBDA else ','} {body}"


def _partial_application(p: TermPrinter, function: Bind) -> Fragment | None:
    """`fun c => f a c` as `f a`, where f is a constant and `a` tells Lean all the rest."""
    variables: list[Node] = []
    call: Term = function
    while isinstance(call, Bind) and call.kind is Binding.LAMBDA:
        variables.append(call.var)
        call = call.body
    if not isinstance(call, Call) or has_notation(notation_name(call)):
        return None
    written = slots(call)
    kept, dropped = written[: -len(variables)], written[-len(variables) :]
    inferred = p.anchors.fixed_by(kept) | {parameter for parameter, _ in dropped}
    inferred |= {b.var for b in call.definition.binders if isinstance(b, Variable) and b.instance}
    is_partial = (
        [argument for _, argument in dropped] == variables
        and inferred >= set(call.definition.variables)
        and all(argument.free.isdisjoint(variables) for _, argument in kept)
        and not any(isinstance(b, Variable) and b.default for b in call.definition.binders)
    )
    return p.named_call(call, kept, known=False) if is_partial else None


def notation(
    p: TermPrinter, form: BinderForm, call: Call, function: Bind, known: bool, before: int
) -> Fragment:
    written = slots(call)
    over = condition = ""
    domain = written[0].argument if len(written) > 1 else None
    is_sum = "{range}" in form.template
    match domain:
        case Call(definition, (_, Bind() as test, base)) if definition.name == "Finset.filter":
            domain = base
            guard = substitute(test.body, {test.var: function.var})
            function = Bind(function.kind, function.var, function.body, guard, function.type)
    is_whole = isinstance(domain, Call) and domain.definition.name == "Finset.univ"
    if domain and not is_whole:
        over = p.text(domain, form.over, known=not is_sum)
    known = known or not (_is_generic(written[-1]) or is_overload(call))
    follows = before if form.template.endswith("{body}") and before <= form.stops_at else 0
    with p.names.bound(function) as name:
        if function.guard != TRUE:
            condition = f" with {p.text(function.guard)}"
        body = p.text(function.body, form.body, known, follows)
    head = f"{name} : {p.text(function.var.type)}"
    range_ = (head if is_whole else f"{name} ∈ {over}") + condition
    text = form.template.format(head=head, range=range_, over=over, body=body)
    return Fragment(text) if form.stops_at == ATOM else open_ended(text, form.stops_at, before)


def _is_generic(function: Slot) -> bool:
    """Whether the constant leaves open the type of its function's values."""
    match function.parameter:
        case Var(type=Fun(_, codomain)):
            return bool(codomain.free) or codomain == REAL  # ∫ is generic in Mathlib
    return True
