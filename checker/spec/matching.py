"""`match` and `let`. A pattern is a value with `...` in the place of each of its variables."""

from collections.abc import Iterator
from typing import NamedTuple

from checker.library.mathlib.basics import BOOL
from checker.library.notation import HOLE, Body, Expr, Operand, Untyped, parameter_names, term_of
from checker.logic import build, data
from checker.logic.binding import fresh, substitute
from checker.logic.coverage import covers
from checker.logic.errors import IllTyped
from checker.logic.terms import Construct, Lit, Op, Prim, Term, Var
from checker.logic.types import NAT, Handle, Type, a_type


class Case(NamedTuple):
    pattern: Operand
    body: Operand


def case(pattern: Operand, body: Operand) -> Case:
    """The body is a value, or a lambda with an argument for each `...`, from left to right."""
    return Case(pattern, body)


def succ(pattern: Operand, step: int = 1) -> Expr:
    """The pattern `n + step`."""
    return Expr(build.prim(Op.ADD, term_of(pattern, NAT), term_of(step, NAT)))


def match(
    subject: Operand,
    *cases: Case,
    returns: Type | Handle | None = None,
    rest_impossible: bool = False,
) -> Expr:
    """The first case that fits applies. Plain bodies take the type of the others.

    `rest_impossible` vouches that the subject fits one, as a hypothesis may ensure in Lean.
    """
    if not all(isinstance(each, Case) for each in cases):
        raise IllTyped("`match` takes a subject, and then `case(pattern, body)` for each case")
    term = term_of(subject)
    rows = [_opened(each, term.type) for each in cases]
    variables = frozenset(var for own, _, _ in rows for var in own)
    if not (rest_impossible or covers([pattern for _, pattern, _ in rows], variables)):
        raise IllTyped(f"the cases do not cover {term.type}: add the others, or `case(..., body)`")
    type_ = a_type(returns) if returns else _type_of([body for *_, body in rows])
    alternatives = [data.Alternative(own, p, term_of(body, type_)) for own, p, body in rows]
    return Expr(data.match(term, alternatives, type_))


def let(value: Operand, body: Body) -> Expr:
    return match(value, case(..., body))


def _type_of(bodies: list[Operand]) -> Type:
    if not bodies:
        raise IllTyped("a `match` with no case needs `returns=`")
    first = next((body for body in bodies if isinstance(body, Expr)), bodies[0])
    if isinstance(first, Untyped):
        raise IllTyped(f"cannot tell the type of `{first!r}` here: give the `match` `returns=`")
    return BOOL if isinstance(first, bool) else term_of(first).type


def _opened(row: Case, type_: Type) -> tuple[tuple[Var, ...], Term, Operand]:
    pattern = term_of(row.pattern, type_)
    holes = list(_holes(pattern))
    if len(set(holes)) != len(holes):
        raise IllTyped(f"one `...` stands twice in the pattern `{pattern}`")
    binds = bool(holes) and callable(row.body) and not isinstance(row.body, Expr)
    names = parameter_names(row.body) if binds else ("_",) * len(holes)
    if len(names) != len(holes):
        raise IllTyped(f"the lambda for `{pattern}` must take one argument for each `...`")
    variables: dict[Var, Var] = {}
    for hole, name in zip(holes, names, strict=True):
        variables[hole] = fresh(name, substitute(hole.type, variables))
    body = row.body(*map(Expr, variables.values())) if binds else row.body
    return tuple(variables.values()), substitute(pattern, variables), body


def _holes(pattern: Term) -> Iterator[Var]:
    match pattern:
        case Var() if _is_hole(pattern):
            yield pattern
        case Construct(_, args) | Prim(Op.PAIR | Op.FIN_MK | Op.WRAP, args):
            for each in args:
                yield from _holes(each)
        case Prim(Op.ADD, (rest, Lit())) if pattern.type == NAT:
            yield from _holes(rest)
        case _ if any(map(_is_hole, pattern.free - pattern.type.free)):
            raise IllTyped(f"`{pattern}` is no pattern: only constructors may hold a `...`")


def _is_hole(var: object) -> bool:
    return isinstance(var, Var) and var.name == HOLE and var.level < 0
