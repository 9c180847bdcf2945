"""Prints terms in Lean's notation, with casts, types and brackets made plain.

What is printed reads back as the same term, in the setting that its `Dialect` describes. An `if`
may need `open Classical`.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from checker.logic.definitions import (
    Binder,
    Definition,
    Hypothesis,
    Inductive,
    TypeConstant,
    TypeDefinition,
    UnreadType,
    Variable,
)
from checker.logic.errors import Unhandled
from checker.logic.names import as_written
from checker.logic.node import Node
from checker.logic.statement import Statement
from checker.logic.terms import Bind, Op, Prim, Term, Unread, Var
from checker.logic.types import Named, TypeVar
from checker.printing.dialects import REPORT, Dialect
from checker.printing.lean_data import match_lines
from checker.printing.lean_notation import ARROW, ATOM
from checker.printing.lean_terms import TermPrinter
from checker.printing.lean_values import ValuePrinter
from checker.printing.shapes import by_cases


def show(node: Node, dialect: Dialect = REPORT) -> str:
    return TermPrinter(node.free, (), dialect).text(node)


def show_value(term: Term, dialect: Dialect = REPORT) -> str:
    """A value of a counterexample, whose type the reader of a report already knows."""
    return ValuePrinter(term.free, (), dialect).text(term, known=True)


def label(hypothesis: Hypothesis) -> str:
    """What reports call a hypothesis: its name or, failing that, what it says."""
    return hypothesis.name or show(hypothesis.prop)


def show_statement(statement: Statement, dialect: Dialect = REPORT) -> str:
    """The binders, a colon and the conclusion, as they follow a theorem's name."""
    printer = _printer(statement.binders, dialect)
    binders = list(statement.binders)
    claims = [statement.conclusion]
    while binders and isinstance(last := binders[-1], Hypothesis):
        if last.name or last.instance:
            break
        claims.append(last.prop)
        binders.pop()
    premises = [printer.text(claim, ARROW + 1, before=ARROW) for claim in reversed(claims[1:])]
    conclusion = printer.text(statement.conclusion, ARROW if premises else 0)
    return " ".join((*_binders(printer, binders), ":", " → ".join((*premises, conclusion))))


def show_declaration(definition: Definition | TypeConstant) -> str:
    """On one line. A definition that was not read is `opaque`."""
    if isinstance(definition, Definition):
        return _function(definition)
    parameters = tuple(map(Variable, definition.variables))
    printer = _printer(parameters)
    head = " ".join((as_written(definition.name), *_binders(printer, parameters)))
    match definition:
        case UnreadType():
            return f"opaque {head} : Type"
        case TypeDefinition(carrier=carrier, invariant=invariant):
            body = (
                f"Subtype {printer.text(invariant, ATOM)}" if invariant else printer.text(carrier)
            )
            return f"def {head} := {body}"
        case Inductive(constructors=constructors, is_structure=is_structure):
            words = ["structure" if is_structure else "inductive", head, "where"]
            for each in constructors:
                words += () if is_structure else ("|", each.name)
                words += _binders(_printer((*parameters, *each.binders)), each.binders)
            return " ".join(words)
    raise Unhandled(definition)


def _function(definition: Definition) -> str:
    printer, body = _printer(definition.binders), definition.body
    binders = _binders(printer, definition.binders)
    head = " ".join((as_written(definition.name), *binders, ":", printer.text(definition.type)))
    match body:
        case Unread():
            return f"opaque {head}"
        case Bind() if cases := by_cases(body):
            return " ".join(("def", head, *list(match_lines(printer, cases))[1:]))
        case Prim(Op.MATCH, (_, _, _, *_)):
            text = " ".join(match_lines(printer, body))
        case _:
            text = printer.text(body, known=True)
    is_least = definition.is_inductive and definition.cycle
    return f"def {head} := {text}{' inductive_fixpoint' if is_least else ''}"


def _printer(binders: Sequence[Binder], dialect: Dialect = REPORT) -> TermPrinter:
    return TermPrinter(
        [binder.var for binder in binders if isinstance(binder, Variable)],
        [binder for binder in binders if isinstance(binder, Hypothesis) and binder.name],
        dialect,
    )


def _as_written(binders: Sequence[Binder]) -> list[Binder]:
    """`(M : Model)` is read as `{M.W : Type} [Fintype M.W] (M : Model M.W)`, where the structure
    has those as fields. This closes it again."""
    found: list[Binder] = []
    for binder in binders:
        match binder:
            case Variable(Var(name, Named(definition, args))):
                own = [a for a in args if isinstance(a, TypeVar) and a.name.startswith(f"{name}.")]
                starts = [
                    i for i, b in enumerate(found) if isinstance(b, Variable) and b.var in own
                ]
                if starts:
                    del found[starts[0] :]
                    closed = Named(definition, args[: -len(own)])
                    binder = replace(binder, var=Var(name, closed))
        found.append(binder)
    return found


def _binders(printer: TermPrinter, binders: Sequence[Binder]) -> list[str]:
    """Neighbouring variables of one type share their brackets."""

    def shape(binder: Binder) -> tuple[str, str, object]:
        if isinstance(binder, Hypothesis):
            return "[]" if binder.instance else "()", printer.text(binder.prop), object()
        var = binder.var
        type_ = printer.text(var.type) if isinstance(var, Var) else printer.dialect.any_type
        if binder.instance and isinstance(var, Var) and isinstance(var.type, Named):
            return "[]", type_, object()
        return "()" if binder.explicit else "{}", type_, None

    def name(binder: Binder) -> str:
        if isinstance(binder, Variable):
            return binder.var.name
        return binder.name or ("" if binder.instance else "_")

    texts = []
    for (brackets, type_, _), group in groupby(_as_written(binders), shape):
        names = " ".join(map(name, group))
        texts.append(f"{brackets[0]}{names}{' : ' if names else ''}{type_}{brackets[1]}")
    return texts
