"""The typing rules of constructors, fields, `match` and `let`.

A pattern is a term, of one of these forms:

- a variable of its alternative, which occurs only once (a wildcard is a variable too);
- a constructor applied to patterns, or a pair of patterns;
- `p + k` in ℕ, `FIN_MK p` or `WRAP p`;
- a term with none of those variables, such as a numeral or a string, which the subject must equal.
"""

from collections.abc import Sequence
from typing import NamedTuple

from checker.logic.binding import bind, substitute, walk
from checker.logic.build import expect
from checker.logic.definitions import Hypothesis, Inductive
from checker.logic.errors import IllTyped
from checker.logic.node import Node
from checker.logic.terms import Bind, Binding, Call, Construct, Op, Prim, Project, Term, Var
from checker.logic.types import PROP, Named, Number, Type, signature


class Alternative(NamedTuple):
    variables: tuple[Var, ...]
    pattern: Term
    body: Term


def inductive(type_: Type) -> tuple[Inductive, dict[Node, Node]]:
    """The definition of an inductive type, and what stands for each of its variables."""
    if not (isinstance(type_, Named) and isinstance(type_.definition, Inductive)):
        raise IllTyped(f"{type_} is not an inductive type")
    return type_.definition, type_.definition.at(type_.args)


def construct(type_: Type, constructor: str, *args: Term) -> Construct:
    definition, values = inductive(type_)
    for field, arg in zip(definition.constructor(constructor).fields, args, strict=True):
        expect(arg, substitute(field.type, values), f"{field.name} of {definition.name}")
        values[field] = arg
    return Construct(constructor, args, type_)


def project(subject: Term, name: str) -> Project:
    definition, values = inductive(subject.type)
    for field in definition.constructors[0].fields if len(definition.constructors) == 1 else ():
        values[field] = found = Project(field.name, subject, substitute(field.type, values))
        if field.name == name:
            return found
    raise IllTyped(f"{subject.type} has no field {name}")


def takes_proof(node: Node) -> bool:
    """Whether the head of a term has a place for a proof, which was erased when it was read."""
    match node:
        case Call(definition):
            return any(isinstance(b, Hypothesis) and not b.instance for b in definition.binders)
        case Construct(name):
            return bool(inductive(node.type)[0].constructor(name).conditions)
    return isinstance(node, Prim) and node.op in (Op.FIN_MK, Op.WRAP)


def shows_a_value(term: Term) -> bool:
    """Whether the term shows that its type is nonempty, so that a variable may replace it.

    `⟨0, h⟩ : Fin n` does not, as it may stand under a condition `h : 0 < n` that fails. A new
    variable of type `Fin n` would silently rule out `n = 0`.
    """
    result = signature(term.type)[1]
    return isinstance(result, Number) or result == PROP or not any(map(takes_proof, walk(term)))


def match(subject: Term, rows: Sequence[Alternative], type_: Type) -> Prim:
    """A `match`. Several subjects are matched as a pair.

    The rows are not checked to be exhaustive. If none fits, the match has no value.
    """
    closed = []
    for variables, pattern, body in rows:
        expect(pattern, subject.type, "a pattern")
        expect(body, type_, "an alternative")
        row: Term = Prim(Op.ALTERNATIVE, (pattern, body), type_)
        for var in reversed(variables):
            row = bind(Binding.PATTERN, var, row)
        closed.append(row)
    return Prim(Op.MATCH, (subject, *closed), type_)


def let(var: Var, value: Term, body: Term) -> Prim:
    return match(value, [Alternative((var,), var, body)], body.type)


def alternatives(term: Prim) -> list[Alternative]:
    """The alternatives of a match. Their variables are still the bound ones, and not fresh."""
    found = []
    for row in term.args[1:]:
        variables = []
        while isinstance(row, Bind):
            variables.append(row.var)
            row = row.body
        if not isinstance(row, Prim) or row.op is not Op.ALTERNATIVE:
            raise IllTyped(f"`{row}` is not an alternative")
        found.append(Alternative(tuple(variables), *row.args))
    return found
