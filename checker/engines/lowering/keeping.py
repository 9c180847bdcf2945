"""Lowers a statement for search alone, leaving in place the calls that cannot be unfolded.

The solvers can make nothing of `q.den = 3` or `(Nat.digits 10 n).sum = 9`. But the evaluator can
test them, and search needs a lowered problem in order to solve the statement's other equations.
"""

from checker.engines import rounds
from checker.engines.lowering.problem import Problem
from checker.engines.lowering.statements import lower_with
from checker.engines.lowering.unfolding import Extension, LoweredEnv, Unfolding
from checker.engines.lowering.values import Lowered, force
from checker.engines.rounds import Round
from checker.logic.binding import substitute, walk
from checker.logic.errors import Unsupported
from checker.logic.statement import Statement
from checker.logic.terms import Bind, Call, Term, Unread, Var
from checker.logic.types import PROP, Number, Type, signature


def lower_for_search(statement: Statement, round: Round = Round.THIRD) -> Problem | None:
    """None unless every variable is a number, or a function of numbers."""
    types = (signature(var.type) for var in statement.variables)
    if statement.types or not all(all(map(_is_plain, (*each, last))) for each, last in types):
        return None
    keeping = _Keeping({}, set(walk(*statement.roots)), Extension(), rounds.GENERALISING[round])
    try:
        return lower_with(keeping, statement)
    except Unsupported:
        return None


def _is_plain(type_: Type) -> bool:
    return isinstance(type_, Number) or type_ == PROP


class _Keeping(Unfolding):
    """A lowering that keeps a number or a proposition as it stands, where it would decline."""

    def value(self, term: Term, env: LoweredEnv) -> Lowered:
        try:
            return super().value(term, env)
        except Unsupported:
            is_over_data = isinstance(term, Bind) and not _is_plain(term.var.type)
            is_hopeless = isinstance(term, Unread) or self.steps > self.max_steps
            if is_over_data or is_hopeless or not _is_plain(term.type):
                raise
            if isinstance(term, Call) and all(map(_is_plain_term, term.args)):
                args = (self.value(arg, env) for arg in term.args if isinstance(arg, Term))
                return Call(term.definition, tuple(args), term.type)
            if not all(map(_is_plain_term, term.free)):
                raise
            return substitute(term, {var: force(env[var]) for var in term.free if type(var) is Var})

    def call(self, term: Call, env: LoweredEnv) -> Lowered:
        if term.definition.cycle:
            raise Unsupported("a recursion is left to the evaluator")
        return super().call(term, env)


def _is_plain_term(node: object) -> bool:
    return isinstance(node, Term) and _is_plain(node.type)
