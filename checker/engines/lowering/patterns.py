"""Lowers `match` to a chain of conditions. An alternative that cannot apply is never unfolded."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

from checker.engines.lowering import folding
from checker.engines.lowering.leaves import tag
from checker.engines.lowering.operations import arithmetic, relate
from checker.engines.lowering.shapes import is_enumeration
from checker.engines.lowering.values import Lowered, first_of, force
from checker.logic.build import conjunction
from checker.logic.data import Alternative, alternatives, inductive
from checker.logic.errors import Unhandled, Unsupported
from checker.logic.terms import FALSE, TRUE, Construct, Lit, Op, Prim, Term, Var
from checker.logic.types import NAT

if TYPE_CHECKING:
    from checker.engines.lowering.unfolding import LoweredEnv, Unfolding


def match(unfolding: Unfolding, term: Prim, env: LoweredEnv) -> Lowered:
    subject, rows = unfolding.delayed(term.args[0], env), alternatives(term)
    applicable = _applicable(unfolding, subject, rows, env)
    if (
        len(applicable) > 1
        and _is_table(force(subject))
        and all(_is_constant(value) for _, value in applicable)
    ):
        return _composed(unfolding, force(subject), rows, env)
    return first_of(applicable)


def _applicable(
    unfolding: Unfolding, subject: Lowered, rows: list[Alternative], env: LoweredEnv
) -> list[tuple[Term, Lowered]]:
    """Each row that may be the first to fit: its test and its value.

    Lean has checked that some row fits wherever the match is reached.
    """
    found = []
    for variables, pattern, body in rows:
        inner = dict(env)
        test = _fits(unfolding, pattern, subject, variables, inner)
        if test != FALSE:
            found.append((test, unfolding.value(body, inner)))
        if test == TRUE:
            break
    if not found:
        raise Unsupported("no alternative of a match applies", "match")
    return found


def _fits(
    unfolding: Unfolding, pattern: Term, subject: Lowered, own: tuple[Var, ...], env: dict[Any, Any]
) -> Term:
    """The condition that a subject fits a pattern, whose `own` variables get bound in `env`."""
    if isinstance(pattern, Var) and pattern in own:
        env[pattern] = subject
        return TRUE
    subject = force(subject)
    parts: list[tuple[Term, Lowered]]
    match pattern:
        case Construct(name, args):
            definition, _ = inductive(pattern.type)
            if is_enumeration(definition):
                is_only = len(definition.constructors) == 1
                return TRUE if is_only else folding.equality(subject, tag(definition, name))
            if name not in subject.cases:
                return FALSE
            test, fields = subject.cases[name]
            parts = list(zip(args, fields, strict=True))
        case Prim(Op.PAIR, args):
            test, parts = TRUE, list(zip(args, subject, strict=True))
        case _ if pattern.free.isdisjoint(own):
            shape = unfolding.shape(pattern.type, env)
            return relate(Op.EQ, shape, subject, unfolding.value(pattern, env))
        case Prim(Op.WRAP, (inner,)):
            test, parts = TRUE, [(inner, subject)]
        case Prim(Op.FIN_MK, (inner,)):
            test, parts = TRUE, [(inner, folding.cast(subject, NAT))]
        case Prim(Op.ADD, (inner, offset)):
            step = unfolding.value(offset, env)
            test = relate(Op.LE, NAT, step, subject)
            parts = [(inner, arithmetic(Op.SUB, NAT, subject, step))]
        case _:
            raise Unhandled(pattern)
    tests = [test]
    for inner, value in parts:
        if tests[-1] == FALSE:
            break
        tests.append(_fits(unfolding, inner, value, own, env))
    return conjunction(tests)


def _is_constant(value: Lowered) -> bool:
    match value:
        case Lit() | Prim(Op.TRUE | Op.FALSE) | Prim(Op.FIN_MK, (Lit(),)):
            return True
    return False


def _is_table(value: Lowered) -> bool:
    """Whether a value is a nest of `if`s that chooses among constants."""
    match value:
        case Prim(Op.ITE, (_, *branches)):
            return all(_is_constant(each) or _is_table(each) for each in branches)
    return False


def _composed(unfolding: Unfolding, table: Term, rows: list[Alternative], env: LoweredEnv) -> Term:
    """Push a match into the branches of a table, which gives a table of the same size.

    Testing the whole table in each row would make `next (next (next x))` grow exponentially.
    """

    @cache
    def entry(term: Term) -> Any:
        if isinstance(term, Prim) and term.op is Op.ITE:
            return folding.conditional(term.args[0], entry(term.args[1]), entry(term.args[2]))
        return first_of(_applicable(unfolding, term, rows, env))

    result: Term = entry(table)
    return result
