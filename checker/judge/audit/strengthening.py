"""Whether a changed conclusion says more than the original.

Both hold under the hypotheses, and often under none, so each implies the other for no better reason
than that. The question is therefore put without the hypotheses, and with an unknown in the place of
each part that the two share. `n % 2 ≤ 1` says more than `n % 2 ≤ 2`, since `u ≤ 1` implies `u ≤ 2`
and some `u` meets only the second. As in a comparison, the project's definitions stay opaque.
"""

from checker.judge.audit.mutations import free_arguments, free_operands
from checker.judge.compare.canonical_hash import Keys
from checker.judge.compare.spelling import plain
from checker.judge.compare.syntactic_entailment import is_evident
from checker.judge.side_queries import SideQueries
from checker.logic import build
from checker.logic.binding import walk
from checker.logic.definitions import Binder, Hypothesis, Origin, Variable
from checker.logic.names import HYGIENE_MARK
from checker.logic.statement import Statement
from checker.logic.terms import Apply, Bind, Call, Lit, Prim, Term, Var
from checker.logic.types import Number, Proposition, TypeVar, function_type


def is_stronger(mutant: Term, statement: Statement, queries: SideQueries) -> bool:
    """Whether the mutant is proved to imply the conclusion, and the converse has a
    counterexample."""
    sharing = _Sharing(mutant, statement.conclusion)
    new, old = sharing.hidden(mutant), sharing.hidden(statement.conclusion)
    binders = (*_context(statement, new, old), *map(Variable, sharing.unknowns.values()))

    def implication(premise: Term, conclusion: Term) -> Statement:
        return Statement.of((*binders, Hypothesis("", premise)), conclusion)

    if not queries.ask(implication(old, new)).counterexample:
        return False
    scope = Keys().scope(binders)
    return is_evident([plain(new)], plain(old), scope) or queries.proves(implication(new, old))


def _context(statement: Statement, *claims: Term) -> list[Binder]:
    """The variables that the claims mention, and the instances that give them their laws."""
    used = frozenset().union(*(claim.free for claim in claims))
    return [
        binder
        for binder in statement.binders
        if (
            binder.var in used
            if isinstance(binder, Variable)
            else binder.instance and binder.prop.free <= used
        )
    ]


class _Sharing:
    """Replaces the parts that two terms share, and calls of project definitions, with unknowns."""

    def __init__(self, one: Term, other: Term) -> None:
        self._shared = set(walk(one)).intersection(walk(other))
        self.unknowns: dict[Term, Var] = {}

    def hidden(self, term: Term) -> Term:
        head = build.spine(term)[0]
        is_opaque = isinstance(head, Call) and head.definition.origin is not Origin.LIBRARY
        if term in self._shared or is_opaque:
            return self._unknown(term)
        match term:
            case Prim(op, args, type_):
                own = {index: self.hidden(arg) for index, arg in free_operands(term)}
                return Prim(op, tuple(own.get(*each) for each in enumerate(args)), type_)
            case Call(definition, args, type_):
                own = {index: self.hidden(arg) for index, arg in free_arguments(term)}
                return Call(definition, tuple(own.get(*each) for each in enumerate(args)), type_)
            case Apply(function, argument, type_):
                return Apply(self.hidden(function), self.hidden(argument), type_)
            case Bind(kind, var, body, guard, type_):
                return Bind(kind, var, self.hidden(body), guard, type_)
        return term

    def _unknown(self, term: Term) -> Term:
        """An unknown function of the term's bound variables. Variables, numerals and data are
        kept."""
        bound = sorted(
            (v for v in term.free if isinstance(v, Var) and v.level), key=lambda v: v.level
        )
        is_plain = isinstance(term.type, Number | Proposition | TypeVar)
        is_dependent = any(not var.type.free.isdisjoint(bound) for var in bound)
        if isinstance(term, Var | Lit) or not is_plain or is_dependent or _is_numeral(term):
            return term
        type_ = function_type([var.type for var in bound], term.type)
        unknown = Var(f"u{HYGIENE_MARK}{len(self.unknowns)}", type_)
        return build.apply(self.unknowns.setdefault(term, unknown), *bound)


def _is_numeral(term: Term) -> bool:
    """Such as `-1` or `1 / 2`."""
    return isinstance(term, Lit) or (isinstance(term, Prim) and all(map(_is_numeral, term.args)))
