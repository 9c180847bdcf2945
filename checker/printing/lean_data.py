"""Prints constructors, fields, `match` and `let`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from checker.logic.data import alternatives, inductive
from checker.logic.definitions import Hypothesis, Origin, Variable
from checker.logic.terms import Bind, Construct, Op, Prim, Project, Term
from checker.logic.types import PROP, type_name
from checker.printing.fragments import Fragment, applied, open_ended
from checker.printing.lean_notation import ATOM, CONS, CONSTRUCTOR_SYMBOLS
from checker.printing.shapes import components, is_let, listed

if TYPE_CHECKING:
    from checker.printing.lean_terms import TermPrinter

_WRAPPERS = {
    "Bool": "Decidable.decide",
    "Char": "Char.ofNat",
    "String": "String.ofList",
    "Multiset": "Multiset.ofList",
}
_UNWRAPPERS = {"Char": "toNat", "String": "toList"}


def constructor(p: TermPrinter, term: Construct, known: bool, before: int) -> Fragment:
    known = known or term in p.anchors
    return p.ascribed(_constructor(p, term, before if known else 0), term, known)


def _constructor(p: TermPrinter, term: Construct, before: int) -> Fragment:
    definition, _ = inductive(term.type)
    is_library = definition.origin is Origin.LIBRARY
    if is_library and definition.name == "List":
        items, rest = listed(term)
        if rest is None:
            return Fragment(f"[{_commas(p, items)}]")
        heads = (p.text(item, CONS + 1, True, CONS) for item in items)
        return Fragment(" :: ".join((*heads, p.text(rest, CONS, True, before))), CONS)
    if is_library and (symbol := CONSTRUCTOR_SYMBOLS.get(f"{definition.name}.{term.constructor}")):
        return Fragment(symbol)
    if is_library and definition.name == "Array" and listed(term.args[0])[1] is None:
        return Fragment(f"#[{_commas(p, listed(term.args[0])[0])}]")
    binders, args = definition.constructor(term.constructor).binders, iter(term.args)
    written = [
        (binder, next(args) if isinstance(binder, Variable) else None)
        for binder in binders
        if isinstance(binder, Variable) or (binder.explicit and not binder.instance)
    ]

    def value(arg: Term | None, level: int = 0) -> str:
        return p.elided_proof if arg is None else p.text(arg, level, known=True)

    def name(binder: Variable | Hypothesis) -> str:
        return binder.var.name if isinstance(binder, Variable) else binder.name

    if definition.is_structure and written:
        # `⟨…⟩` would not fit `Subgroup` and the like, whose primed fields Lean has in a parent.
        if is_library and all(each.explicit and name(each)[-1:] != "'" for each, _ in written):
            return Fragment(f"⟨{', '.join(value(arg) for _, arg in written)}⟩")
        return Fragment(f"{{ {', '.join(f'{name(b)} := {value(arg)}' for b, arg in written)} }}")
    texts = [
        value(arg, ATOM) if binder.explicit else f"({name(binder)} := {value(arg)})"
        for binder, arg in written
    ]
    return applied(p.constructor_name(definition.name, term.constructor), texts)


def _commas(p: TermPrinter, items: Sequence[Term]) -> str:
    return ", ".join(p.text(item, known=True) for item in items)


def projection(p: TermPrinter, term: Project) -> Fragment:
    """Only a structure has functions that are named after its fields."""
    definition, _ = inductive(term.subject.type)
    if definition.is_structure:
        return p.field(term.subject, term.field)
    binders = definition.constructors[0].binders
    names = [binder.var.name if isinstance(binder, Variable) else "" for binder in binders]
    return p.field(term.subject, str(names.index(term.field) + 1))


def matching(p: TermPrinter, term: Prim, known: bool, before: int) -> Fragment:
    """A `match` has brackets of its own, as it would take the alternatives of one around it."""
    subject, *rows = term.args
    if not rows:
        return p.ascribed(Fragment(f"nomatch {p.text(subject, ATOM)}", 0), term, known)
    if is_let(term):
        value = p.text(subject)
        with _opened(p, rows[0]) as (pattern, body):
            text = f"let {p.text(pattern)} := {value}; {p.text(body, known=known)}"
        return open_ended(text, 0, before)
    text = " ".join(match_lines(p, term))
    return (
        Fragment(f"({text})")
        if known or term.type == PROP
        else p.ascribed(Fragment(text), term, known)
    )


def match_lines(p: TermPrinter, term: Prim) -> Iterator[str]:
    """`match … with`, and then each alternative. A match on a pair is one on several subjects."""
    subject, *rows = term.args
    patterns = (row.pattern for row in alternatives(term))
    count = min(len(components(each)) for each in (subject, *patterns))
    yield f"match {', '.join(p.text(each, before=1) for each in components(subject, count))} with"
    for row in rows:
        with _opened(p, row) as (pattern, body):
            with p.in_pattern():
                left = _commas(p, components(pattern, count))
            line = f"| {left} => {p.text(body, known=True)}"
        yield line


@contextmanager
def _opened(p: TermPrinter, row: Term) -> Iterator[tuple[Term, Term]]:
    """The pattern and the body of an alternative, with names for its variables."""
    binders = []
    while isinstance(row, Bind):
        binders.append(row)
        row = row.body
    assert isinstance(row, Prim)
    pattern, body = row.args
    with ExitStack() as scope:
        for binder in binders:
            scope.enter_context(p.names.bound(binder, is_wildcard=binder.var not in body.free))
        yield pattern, body


def wrapped(p: TermPrinter, term: Prim, known: bool) -> Fragment | None:
    """`WRAP` and `UNWRAP` at the types that have no anonymous constructor."""
    [operand] = term.args
    if term.op is Op.UNWRAP:
        name = type_name(operand.type)
        if name == "Bool":
            return Fragment(f"({p.text(operand, ATOM)} = {p.names.constant('Bool.true')})")
        return p.field(operand, _UNWRAPPERS[name]) if name in _UNWRAPPERS else None
    name = type_name(term.type)
    if name == "Bool" and isinstance(operand, Prim) and operand.op in (Op.TRUE, Op.FALSE):
        return Fragment(p.names.constant(f"Bool.{operand.op.lower()}"))
    if name in _WRAPPERS:
        return applied(p.names.constant(_WRAPPERS[name]), [p.text(operand, ATOM, known)])
    return None
