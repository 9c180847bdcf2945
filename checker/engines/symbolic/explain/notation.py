"""Puts lowered terms back into the statement's own notation, as Lean and as LaTeX.

Lowering turns the measure μ into a function of the same name, so that `μ.real {ω}` becomes the
finite part of `μ ω`. A proof is worked out on lowered terms, and is turned back only to be shown.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import count

from checker.engines.lowering import Problem
from checker.engines.lowering.folding import replaced
from checker.engines.symbolic.translate.function_points import is_outside_binders
from checker.library.notation import Expr
from checker.library.registry import member
from checker.logic import build
from checker.logic.binding import bind, fresh, map_parts, opened, substitute, walk
from checker.logic.data import project
from checker.logic.definitions import Inductive, Origin, TypeConstant
from checker.logic.names import HYGIENE_MARK, short_name
from checker.logic.node import Node
from checker.logic.statement import definition_roots, project_definitions
from checker.logic.terms import TRUE, Apply, Bind, Binding, Call, Lit, Op, Prim, Term, Var
from checker.logic.types import (
    NAT,
    REAL,
    Fin,
    Fun,
    Ground,
    Named,
    Prod,
    Type,
    TypeVar,
    a_type,
    type_name,
)
from checker.printing.shapes import membership

_WITH_VIEWS = ("MeasureTheory.Measure", "ProbabilityTheory.Kernel", "PMF", "Set", "Finset", "Equiv")
_BIG_OPERATORS = {Binding.SUM: "Finset.sum", Binding.PRODUCT: "Finset.prod"}


class Notation:
    def __init__(self, problem: Problem) -> None:
        self._names = {var.name for var in problem.statement.variables}
        self._problem = problem
        self._writes_roots = not any(map(_radicand, walk(*problem.statement.roots)))
        self._shown: dict[Term, Term] = {}

    @cached_property
    def _meanings(self) -> dict[Term, Term]:
        return dict(_meanings(self._problem))

    def shown(self, term: Term) -> Term:
        """The same value, as the statement would write it, with its indices named i, j, k, …"""
        if term not in self._shown:
            restored = self._restored(term)
            taken = self._names | {var.name for var in restored.free}
            self._shown[term] = _renamed(restored, taken)
        return self._shown[term]

    def unused_names(self) -> Iterator[str]:
        """For variables that a proof brings in."""
        return (name for name in index_names() if name not in self._names)

    def _restored(self, node: Term) -> Term:
        head, arguments = build.spine(node)
        if head in self._meanings or (arguments and isinstance(head, Bind)):
            function = self._meanings.get(head) or self._restored(head)
            return _tidied(build.reduced(function, *map(self._restored, arguments)))
        term = _tidied(map_terms(node, self._restored))
        base = _radicand(term) if self._writes_roots else None
        return _root(base) if base else term


def has_notation(problem: Problem) -> bool:
    """Whether its terms can be put back. `Bool` cannot be told from `Prop`, which it is lowered to,
    and a variable that stands in for a part of the statement has no name that a reader knows."""
    statement = problem.statement
    own = (r for each in project_definitions(*statement.roots) for r in definition_roots(each))
    types = (node.definition for node in walk(*statement.roots, *own) if isinstance(node, Named))
    if not all(each.name in _WITH_VIEWS or _is_record(each) for each in types):
        return False
    known = {*dict(_meanings(problem)), *statement.variables}
    return all(var in known and HYGIENE_MARK not in var.name for var in problem.variables)


def _is_record(type_: TypeConstant) -> bool:
    return isinstance(type_, Inductive) and len(type_.constructors) == 1 and not type_.cycle


def index_names() -> Iterator[str]:
    yield from "ijkl"
    yield from (f"i{number}" for number in count(1))


def map_terms(term: Term, change: Callable[[Term], Term]) -> Term:
    """As `map_parts`, but the types stay."""
    return map_parts(term, lambda part: change(part) if isinstance(part, Term) else part)


def _renamed(node: Term, taken: set[str]) -> Term:
    if not node.height:
        return node  # it has no binder
    if not isinstance(node, Bind) or node.kind is Binding.PATTERN:
        return map_terms(node, lambda part: _renamed(part, taken))
    name = next(name for name in index_names() if name not in taken)
    var = fresh(name, node.var.type)
    body, guard = (substitute(part, {node.var: var}) for part in (node.body, node.guard))
    return bind(node.kind, var, _renamed(body, taken | {name}), _renamed(guard, taken | {name}))


def _meanings(problem: Problem) -> Iterator[tuple[Term, Term]]:
    """What each variable of the problem stands for, where the statement has a way to say it."""
    leaves = {leaf.name: leaf for leaf in problem.variables}
    for var in problem.statement.variables:
        views = _leaves(var)
        names = [f"{var.name}.{n + 1}" for n in range(len(views))] if views[1:] else [var.name]
        own = [leaves.get(name) for name in names]
        is_whole = f"{var.name}.{len(views) + 1}" not in leaves
        if (
            var not in own
            and is_whole
            and [leaf and leaf.type for leaf in own] == [view.type for view in views]
        ):
            yield from ((leaf, v) for leaf, v in zip(own, views, strict=True) if leaf)
    calls = [node for node in walk(*problem.statement.roots) if isinstance(node, Call)]
    laws = [call for call in calls if problem.unspecified and _is_conditional_law(call)]
    recursions = {call.definition.name for call in calls if call.definition.cycle}
    for law in problem.unspecified:
        views = _leaves(laws[0]) if len(laws) == len(problem.unspecified) == 1 else ()
        is_known = [view.type for view in views] == [law.var.type]
        yield law.var, views[0] if is_known else _unmarked(law.var)
    for function in problem.recursive:
        is_known = len(recursions) == len(problem.recursive) == 1
        name = short_name(next(iter(recursions))) if is_known else ""
        yield function.var, _unmarked(function.var, name)


def _unmarked(var: Var, name: str = "") -> Var:
    return fresh(name or var.name.replace(HYGIENE_MARK, ""), var.type)


def _is_conditional_law(call: Call) -> bool:
    is_closed = is_outside_binders(call)
    parts = walk(call.definition.body) if call.definition.origin is Origin.LIBRARY else ()
    return is_closed and any(isinstance(p, Prim) and p.op is Op.CONDITIONAL for p in parts)


@lru_cache(maxsize=256)
def _leaves(value: Term) -> tuple[Term, ...]:
    return tuple(_views(Expr(value)))


def _views(value: Expr) -> Iterator[Term]:
    """A term for each leaf of a value, in lowering's order: of μ, `fun ω => μ {ω}`."""
    type_ = value.type
    if isinstance(type_, Ground):
        yield value.term
    elif isinstance(type_, Prod):
        yield from (*_views(value[0]), *_views(value[1]))
    elif isinstance(type_, Fun):
        variables, point = _generic(type_.domain)
        yield from (build.function(variables, view) for view in _views(value(point)))
    elif isinstance(type_, Named):
        yield from _views_of_named(value, type_)


def _views_of_named(value: Expr, type_: Named) -> Iterator[Term]:
    match type_name(type_), type_.definition:
        case ((("MeasureTheory.Measure" | "Set" | "Finset") as name), _):
            variables, point = _generic(a_type(type_.args[0]))
            at = value([point]) if name.endswith("Measure") else value.has(point)
            yield build.function(variables, at.term)
        case (("ProbabilityTheory.Kernel" | "PMF"), _):
            yield from _views(value.as_function())
        case "Equiv", _:
            yield from (*_views(value.as_function()), *_views(value.symm.as_function()))
        case _, Inductive(constructors=(only,), cycle=None):
            for field in only.fields:
                yield from _views(Expr(project(value.term, field.name)))


def _generic(type_: Type) -> tuple[list[Var], Expr]:
    """An arbitrary value, and its variables. Lowering takes a pair as two."""
    if not isinstance(type_, Prod):
        var = fresh("i", type_)
        return [var], Expr(var)
    (first, left), (second, right) = _generic(type_.left), _generic(type_.right)
    return [*first, *second], Expr(build.prim(Op.PAIR, left.term, right.term))


def _tidied(term: Term) -> Term:
    """A primitive at the head of a term, as the constant by which Mathlib writes it."""
    match term:
        case Prim(Op.CAST, (Prim(Op.FINITE_PART, (value,)),)) if term.type == REAL:
            return _real_part(value)
        case Prim(Op.FIN_MK, (Prim(Op.CAST, (point,)),)) if point.type == term.type:
            return point
        case Prim(Op.MUL, (Lit(1), factor) | (factor, Lit(1))):
            return factor
        case Prim(Op.ITE, (Prim(Op.LE, (base, Lit(0))), Lit(0), root)) if (
            base.type == REAL and root == _root(base)
        ):
            return root
        case Prim(Op.ITE, (Prim(Op.LE, (value, Prim(Op.NEG) as minus)), then, otherwise)) if (
            minus.args == (value,) and (then, otherwise) == (minus, value)
        ):
            return abs(Expr(value)).term
        case Bind(Binding.SUM | Binding.PRODUCT):
            return _over_a_finset(term)
    return term


def _radicand(node: Node) -> Term | None:
    """The `x` of `x ^ (1 / 2)`, which is `√x`: both are 0 at a negative number."""
    match node:
        case Prim(Op.POW, (base, Prim(Op.DIV, (Lit(1), Lit(2)), type_))):
            return base if base.type == type_ == REAL else None
    return None


def _root(value: Term) -> Term:
    return member("Real.sqrt")(Expr(value)).term


def _real_part(value: Term) -> Term:
    match value:
        case Apply(Call(definition, (*_, Term() as measure)), event) if (
            definition.name == "MeasureTheory.Measure.coeFn"
        ):
            return Expr(measure).real(Expr(event)).term
    return member("ENNReal.toReal")(Expr(value)).term


def _over_a_finset(big: Bind) -> Term:
    """The first condition that is a range goes under the sign. In a sum the rest become `[p]`."""
    var, body, guard = opened(big)
    conditions = [] if guard == TRUE else build.operands(Op.AND, guard)
    ranged = next((each for each in conditions if _range(var, each)), None)
    over = ranged and _range(var, ranged)
    conditions = [each for each in conditions if each is not ranged]
    points = (part for part in walk(body, *conditions) if isinstance(part, Prim))
    point = next((part for part in points if part.op is Op.FIN_MK and part.args == (var,)), None)
    if point and isinstance(point.type, Fin) and ranged == build.prim(Op.LT, var, point.type.bound):
        index = fresh(var.name, point.type)  # the sum is over `Fin n`, as it was written
        at = partial(_at_index, point, index)
        return _over_a_finset(bind(big.kind, index, at(body), at(build.conjunction(conditions))))
    is_whole = over is None and isinstance(var.type, TypeVar | Fin)
    if not (over or is_whole) or (conditions and big.kind is Binding.PRODUCT):
        return big
    if is_whole and not conditions and big.kind is Binding.SUM and body == Lit(1, body.type):
        return build.cast(member("Fintype.card")(var.type).term, body.type)
    for condition in conditions:
        test = build.prim(Op.ITE, condition, Lit(1, body.type), Lit(0, body.type))
        body = _tidied(build.prim(Op.MUL, body, test))
    members = Expr(over) if over else member("Finset.univ")(α=var.type)
    return member(_BIG_OPERATORS[big.kind])(members, Expr(build.function([var], body))).term


def _at_index(point: Prim, index: Var, term: Term) -> Term:
    """With an index of `Fin n` in place of the natural number from which `point` is made."""
    return substitute(replaced(term, point, index), {point.args[0]: build.cast(index, NAT)})


def _range(var: Var, condition: Term) -> Term | None:
    """The Finset of the values that meet a condition such as `i < n` or `i ∈ s`."""
    members, element = membership(condition) or (None, None)
    if isinstance(condition, Prim) and condition.op is Op.LT and var.type == NAT:
        element, members = condition.args[0], member("Finset.range")(Expr(condition.args[1])).term
    is_range = members and element == var and type_name(members.type) == "Finset"
    return members if members and is_range and var not in members.free else None
