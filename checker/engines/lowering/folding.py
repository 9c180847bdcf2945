"""Constructors of lowered terms that fold constants, and a few helpers for binders."""

from collections.abc import Callable, Sequence

from checker.logic import build
from checker.logic.binding import N, bind, map_parts, substitute
from checker.logic.build import conjunction, disjunction, operands, prim
from checker.logic.errors import Unhandled
from checker.logic.terms import FALSE, TRUE, Bind, Binding, Lit, Op, Prim, Term, Var
from checker.logic.types import NAT, PROP, Fin, Type

_SMALL = 2**32
_ON_NATURALS: dict[Op, Callable[[int, int], int]] = {
    Op.ADD: lambda a, b: a + b,
    Op.SUB: lambda a, b: max(a - b, 0),
    Op.MUL: lambda a, b: a * b,
    Op.DIV: lambda a, b: a // b if b else 0,
    Op.MOD: lambda a, b: a % b if b else a,
}


def negation(prop: Term) -> Term:
    return FALSE if prop == TRUE else TRUE if prop == FALSE else prim(Op.NOT, prop)


def implication(premise: Term, conclusion: Term) -> Term:
    if premise == TRUE:
        return conclusion
    if premise == FALSE or conclusion == TRUE:
        return TRUE
    return prim(Op.IMPLIES, premise, conclusion)


def equality(left: Term, right: Term) -> Term:
    if left == right:
        return TRUE
    if left.type == PROP:
        if TRUE in (left, right):
            return right if left == TRUE else left
        if FALSE in (left, right):
            return negation(right if left == FALSE else left)
        return prim(Op.IFF, left, right)
    match left, right:
        case (Lit(), Lit()) | (Prim(Op.FIN_MK, (Lit(),)), Prim(Op.FIN_MK, (Lit(),))):
            return FALSE
    return prim(Op.EQ, left, right)


def operation(op: Op, *args: Term) -> Term:
    """Arithmetic or order. Small numerals in ℕ are folded, so that a recursion on them ends."""
    match args:
        case (Lit(int(a)), Lit(int(b))) if args[0].type == NAT and max(a, b) < _SMALL:
            if op in (Op.LE, Op.LT):
                return TRUE if a < b or (a == b and op is Op.LE) else FALSE
            if op in _ON_NATURALS:
                return Lit(_ON_NATURALS[op](a, b), NAT)
    return prim(op, *args)


def conditional(condition: Term, then: Term, otherwise: Term) -> Term:
    if condition in (TRUE, FALSE):
        return then if condition == TRUE else otherwise
    return prim(Op.ITE, condition, then, otherwise)


def cast(term: Term, target: Type) -> Term:
    """One cast between number types, after one from `Fin n` to ℕ if need be."""
    if term.type == target:
        return term
    if isinstance(term.type, Fin):
        if isinstance(term, Prim) and term.op is Op.FIN_MK:
            return cast(term.args[0], target)
        return cast(build.cast(term, NAT), target)
    checked = build.cast(term, target)
    match term:
        case Lit(value):
            return Lit(value, target)
        case Prim(Op.CAST, (inner,)) if not isinstance(inner.type, Fin):
            return build.cast(inner, target)
    return checked


def wrapped(value: Term, target: Fin) -> Term:
    """A natural number modulo the size of `Fin n`."""
    match value, target.bound:
        case Lit(0), _:
            return build.fin_mk(value, target)
        case Lit(number), Lit(size) if size:
            return build.fin_mk(Lit(number % size, NAT), target)
    return build.fin_mk(prim(Op.MOD, value, target.bound), target)


def lambda_parts(term: Term) -> tuple[list[Var], Term]:
    """The inverse of `build.function`."""
    variables = []
    while isinstance(term, Bind) and term.kind is Binding.LAMBDA:
        variables.append(term.var)
        term = term.body
    return variables, term


def body_under(kind: Binding, term: Term) -> Term:
    """What is left of a term inside its leading binders of one kind."""
    while isinstance(term, Bind) and term.kind is kind:
        term = term.body
    return term


def replaced(node: N, old: N, new: N) -> N:
    """The node with `new` in place of each occurrence of `old`, which must have a free variable."""
    if node == old:
        return new
    return map_parts(node, lambda part: replaced(part, old, new)) if old.free <= node.free else node


def for_all(variables: Sequence[Var], body: Term) -> Term:
    for var in reversed(variables):
        if body != TRUE:
            body = bind(Binding.FORALL, var, body)
    return body


def exists(variables: Sequence[Var], body: Term) -> Term:
    """`∃ variables, body`, with the one-point rule: `∃ x, x = t ∧ p x` is `p t`."""
    for var in reversed(variables):
        if body != FALSE:
            point, rest = _pinned(var, operands(Op.AND, body))
            body = substitute(rest, {var: point}) if point else bind(Binding.EXISTS, var, body)
    return body


def big(kind: Binding, var: Var, body: Term, guard: Term) -> Term:
    """A big operator. A sum at one point is its term, so that `μ {x}` is just a weight."""
    if kind is not Binding.SUM:
        return bind(kind, var, body, guard)
    zero = Lit(0, body.type)
    conditions = operands(Op.AND, guard)
    while isinstance(body, Prim) and body.op is Op.ITE and body.args[2] == zero:
        conditions += operands(Op.AND, body.args[0])
        body = body.args[1]
    point, rest = _pinned(var, conditions)
    if point:
        return conditional(substitute(rest, {var: point}), substitute(body, {var: point}), zero)
    # A condition of finiteness stays, as without it the sum might have endless terms.
    inner = [p for p in conditions if var in p.free or (isinstance(p, Prim) and p.op is Op.FINITE)]
    outer = conjunction(prop for prop in conditions if prop not in inner)
    return conditional(outer, bind(kind, var, body, conjunction(inner)), zero)


def connective(op: Op, left: Term, right: Term) -> Term:
    if op is Op.AND:
        return conjunction((left, right))
    if op is Op.OR:
        return disjunction((left, right))
    if op is Op.IMPLIES:
        return implication(left, right)
    if op is Op.IFF:
        return equality(left, right)
    raise Unhandled(op)


def _pinned(var: Var, conditions: list[Term]) -> tuple[Term | None, Term]:
    """The value that one of the conditions gives the variable, and the other conditions."""
    for index, prop in enumerate(conditions):
        if isinstance(prop, Prim) and prop.op is Op.EQ and var in prop.args:
            point = prop.args[1] if prop.args[0] == var else prop.args[0]
            if var not in point.free:
                return point, conjunction(conditions[:index] + conditions[index + 1 :])
    return None, conjunction(conditions)
