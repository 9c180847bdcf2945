"""Steps that keep the meaning of a term, and show what is at its head."""

from collections.abc import Iterator, Mapping
from typing import Any

from checker.library.constants import Primitive
from checker.logic import build
from checker.logic.binding import N, field_of, map_parts, substitute
from checker.logic.data import alternatives, inductive, project
from checker.logic.definitions import Definition, TypeDefinition
from checker.logic.node import Node
from checker.logic.statement import is_unread
from checker.logic.terms import Apply, Bind, Binding, Call, Construct, Op, Prim, Project, Term, Var
from checker.logic.types import Named

MAX_COPIED = 100  # nodes of an argument that is put into the body of a `fun`
MAX_UNFOLDED = 1000  # nodes of the body of a definition


def equals_its_body(definition: Definition) -> bool:
    """Whether a definition may be unfolded: it is not recursive, and is right at every type."""
    is_restricted = definition.finite or definition.discrete or definition.only_at
    is_special = definition.instances is not None or isinstance(definition, Primitive)
    is_recursive = definition.cycle or definition.is_inductive
    return not (is_restricted or is_special or is_recursive or is_unread(definition))


def instantiated(node: N, values: Mapping[Any, Node]) -> N:
    """`substitute`, followed by β-reduction and by projection of explicit pairs."""
    done: dict[Node, Node] = {}

    def simplified(part: Any) -> Any:
        if part not in done:
            inner = map_parts(part, simplified)
            step = _contracted(inner) if isinstance(inner, Term) else None
            done[part] = simplified(step) if step else inner
        return done[part]

    result: N = simplified(substitute(node, values))
    return result


def unfolded_once(term: Term) -> Term | None:
    """One step at the head: unfold a definition, or β-reduce. None if there is none."""
    if step := _contracted(term):
        return step
    match term:
        case Call(definition, args) if equals_its_body(definition):
            is_short = definition.body.size <= MAX_UNFOLDED
            return substitute(definition.body, definition.at(args)) if is_short else None
        case Apply(function, argument) if inner := unfolded_once(function):
            return Apply(inner, argument, term.type)
        case Prim(Op.FST | Op.SND | Op.UNWRAP as op, (whole,)) if inner := unfolded_once(whole):
            return Prim(op, (inner,), term.type)
        case Project(field, whole) if inner := unfolded_once(whole):
            return Project(field, inner, term.type)
        case Prim(Op.MATCH, (subject, _)):
            [(variables, pattern, body)] = alternatives(term)
            values = dict(_matched(pattern, subject))
            return instantiated(body, values) if values.keys() == set(variables) else None
    return None


def _contracted(term: Term) -> Term | None:
    match term:
        case Apply(Bind(Binding.LAMBDA) as function, argument) if argument.size <= MAX_COPIED:
            return substitute(function.body, {function.var: argument})
        case Prim(Op.FST | Op.SND as side, (Prim(Op.PAIR, pair),)):
            return pair[side is Op.SND]
        case Prim(Op.UNWRAP, (Prim(Op.WRAP, (inner,), Named(TypeDefinition() as definition)),)):
            is_restricted = definition.is_quotient or definition.finite or definition.discrete
            return None if is_restricted else inner
        case Project(field, Construct() as whole):
            return field_of(whole, field)
    return None


def _matched(pattern: Term, subject: Term) -> Iterator[tuple[Term, Term]]:
    """Each leaf of a pattern, with its part of the subject. If all are variables, it fits."""
    match pattern:
        case Prim(Op.PAIR, (left, right)):
            yield from _matched(left, build.prim(Op.FST, subject))
            yield from _matched(right, build.prim(Op.SND, subject))
        case Prim(Op.WRAP, (inner,)) if isinstance(inner, Var):
            yield inner, build.prim(Op.UNWRAP, subject)
        case Construct(_, args) if (
            len(constructors := inductive(pattern.type)[0].constructors) == 1
        ):
            for field, arg in zip(constructors[0].fields, args, strict=True):
                yield from _matched(arg, project(subject, field.name))
        case _:
            yield pattern, subject
