"""States a claim about functions at their arguments, where search can draw them.

No instance settles `map id = id` or `Injective reverse`, since each speaks of every list. But the
first says just that `map id l = id l` for each `l`, and the second that `reverse a = reverse b`
gives `a = b`. Each step here, extensionality or the unfolding of a definition, keeps the meaning,
so an instance or a counterexample of the new statement is one of the old.
"""

from checker.engines.reduction.unfolding import equals_its_body
from checker.logic import build
from checker.logic.binding import bind, fresh, substitute
from checker.logic.statement import Statement
from checker.logic.terms import Apply, Bind, Binding, Call, Op, Prim, Term
from checker.logic.types import Fun

MAX_STEPS = 40


def pointwise(statement: Statement) -> Statement | None:
    """An equivalent statement with more variables, if the conclusion hides a leading `∀`."""
    found = statement
    for _ in range(MAX_STEPS):
        if not (conclusion := _step(found.conclusion)):
            break
        found = Statement.of(found.binders, conclusion)
    return found if len(found.variables) > len(statement.variables) else None


def _step(claim: Term) -> Term | None:
    match claim:
        case Prim(Op.EQ, (left, right)) if isinstance(left.type, Fun):
            point = fresh("x", left.type.domain)
            sides = (build.reduced(each, point) for each in (left, right))
            return bind(Binding.FORALL, point, build.prim(Op.EQ, *sides))
        case Call(definition, args) if equals_its_body(definition):
            return substitute(definition.body, definition.at(args))
        case Apply():
            head, arguments = build.spine(claim)
            inner = head if isinstance(head, Bind) else _step(head)
            return inner and build.reduced(inner, *arguments)
    return None
