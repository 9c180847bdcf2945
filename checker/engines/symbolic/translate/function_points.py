"""The finite types of functions that a problem sums over, or passes to other functions.

Normal forms have no functions as values, so such a type is read as one more type of points, and
`g i` as an unknown function of the points g and i. The real functions are one model of that.
"""

from checker.engines.lowering import Problem, is_finite
from checker.logic import build
from checker.logic.binding import fresh, walk
from checker.logic.terms import Apply, Bind, Binding, Term, Var
from checker.logic.types import Fun, Type, signature


def function_points(problem: Problem) -> dict[Type, list[Term]]:
    """Each such type, with those of its values that are passed outside any binder of theirs."""
    found: dict[Type, list[Term]] = {}
    for node in walk(problem.goal, *(each.formula for each in problem.premises)):
        match node:
            case Apply(_, argument) if _is_one(argument.type):
                passed = found.setdefault(argument.type, [])
                if is_outside_binders(argument) and argument not in passed:
                    passed.append(argument)
            case Bind(Binding.SUM | Binding.PRODUCT, var) if _is_one(var.type):
                found.setdefault(var.type, [])
    return found


def contracted(function: Term) -> Term:
    """`fun a => f a` as f."""
    if isinstance(function, Bind):
        body = contracted(function.body) if isinstance(function.body.type, Fun) else function.body
        is_passed_on = isinstance(body, Apply) and body.argument == function.var
        if isinstance(body, Apply) and is_passed_on and function.var not in body.function.free:
            return body.function
    return function


def expanded(function: Term) -> Term:
    """f as `fun a => f a`."""
    points = [fresh("i", domain) for domain in signature(function.type)[0]]
    return build.function(points, build.reduced(function, *points))


def _is_one(type_: Type) -> bool:
    return isinstance(type_, Fun) and is_finite(type_) and is_outside_binders(type_)


def is_outside_binders(node: Term | Type) -> bool:
    return not any(isinstance(var, Var) and var.level for var in node.free)
