"""A variable that is a dependent function, and that a hypothesis defines.

No variable of ours has the type `(n : ℕ) → Matrix (Fin n) (Fin n) ℝ`, but a definition may. Just
one `D` meets `∀ n i j, D n i j = …`. So a theorem about every such `D` says the same as one about
that definition, which has neither the variable nor the hypothesis.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.lean.elaborate import definitions, unread
from checker.lean.elaborate.functions import Function, has_no_simple_type
from checker.lean.elaborate.recursion import in_order
from checker.lean.elaborate.values import Constant, Local, Value
from checker.lean.errors import Unreadable
from checker.lean.syntax import tree
from checker.lean.syntax.declarations import Signature
from checker.library.registry import lookup
from checker.logic import build
from checker.logic.binding import bind, opened, substitute, walk
from checker.logic.definitions import Definition, Variable
from checker.logic.names import HYGIENE_MARK, join
from checker.logic.node import Node
from checker.logic.terms import TRUE, Apply, Bind, Binding, Call, Op, Prim, Term, Var

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

# What takes a value as a function, and what makes it from that function.
_MAKERS = {"Matrix.coeFn": "Matrix.of", "EuclideanSpace.coeFn": "EuclideanSpace.toLp"}


def others(e: Elaborator, binders: Sequence[tree.Binder]) -> Iterator[tree.Binder]:
    """Yields the binders, except each such variable and its hypothesis, which it turns into a
    definition. The caller must declare each binder before it asks for the next."""
    waiting: dict[int, tree.Binder] = {}
    for place, binder in enumerate(binders):
        if place in waiting:
            _define(e, waiting[place], binder)
        elif later := _place_of_definition(e, binder, binders[place + 1 :]):
            waiting[place + later] = binder
        else:
            yield binder


def _place_of_definition(e: Elaborator, binder: tree.Binder, later: Sequence[tree.Binder]) -> int:
    """If the binder is a dependent function, the distance to the hypothesis that may define it,
    which must be the first to mention it. Otherwise 0."""
    if not binder.type or binder.default:
        return 0
    if all(each.name == "_" for each in Signature((), binder.type).uncurried(arrows=True).binders):
        return 0
    used = tree.free_names(binder.type) | {binder.name}
    for distance, each in enumerate(later, 1):
        if binder.name in tree.free_names(each):
            is_equation = each.type and tree.is_proposition(each.type)
            return distance if is_equation and _is_dependent(e, binder.type) else 0
        if each.name in used:
            break
    return 0


def _is_dependent(e: Elaborator, type_: tree.Syntax) -> bool:
    """Whether we have no type for such a function. One that only takes a proof does have one."""
    is_implicit = any(each.bracket != "(" for each in Signature((), type_).uncurried().binders)
    is_refused = is_implicit or e.failure_of(lambda: e.type(type_))
    return bool(is_refused) and has_no_simple_type(e, type_)


def _define(e: Elaborator, binder: tree.Binder, hypothesis: tree.Binder) -> None:
    at, header, start = binder.at, e.header, len(e.header.own)
    name = join(e.environment.entry.name or f"«{e.environment.entry.place()}»", binder.name)
    with e.scope():
        function = Function(e, name, at, Signature((), binder.type))
    del header.own[start:]
    constant = function.constant(function.locals)
    parameters = [each.var for each in constant.parameters if isinstance(each.var, Var)]
    if len(parameters) < len(constant.parameters) or not hypothesis.type:
        raise _undefined(binder)
    with e.scope(), e.settled():
        e.bind(binder.name, Local(binder.name, at, constant=constant))
        stated = e.proposition(_pointwise(binder.name, hypothesis.type, constant))
    body = _solution(stated.build(), name + HYGIENE_MARK, parameters)
    if body is None:
        raise _undefined(binder)
    header.names -= {each.name for each in parameters}
    free = body.free.union(*(each.free for each in parameters))
    captured = in_order(free - set(parameters))
    own = map(Variable, (*captured, *parameters))
    assumed = unread.assuming(unread.classes(e), captured)
    made = Definition(name, (*own, *assumed), body, location=definitions.location(e))
    defined = replace(constant, make=lambda args: build.call(made, *captured, *args))
    e.bind(binder.name, Local(binder.name, at, constant=defined))
    e.bind(hypothesis.name, Local(hypothesis.name, at, proves=Value.of(at, TRUE)))


def _pointwise(name: str, stated: tree.Syntax, constant: Constant) -> tree.Syntax:
    """`D = fun n => t` as `∀ n, D n = t`."""
    match tree.bare(stated):
        case tree.Operator(at, "=", (tree.Name(_, text) as head, value)) if text == name:
            binders: list[tree.Binder] = []
            while isinstance(value := tree.bare(value), tree.Binding) and value.symbol == "fun":
                is_new = value.binder.name not in (name, "_", *(each.name for each in binders))
                if value.binder.pattern or not is_new or len(binders) == len(constant.parameters):
                    break
                binders.append(value.binder)
                value = value.body
            left = tree.Apply(at, head, tuple(tree.Name(at, each.name) for each in binders))
            return tree.bind("∀", tuple(binders), tree.Operator(at, "=", (left, value)))
    return stated


def _solution(prop: Term, name: str, parameters: Sequence[Var]) -> Term | None:
    """The function's body at its parameters, if the proposition is just a defining equation such as
    `∀ n i, D n i = t`. Otherwise None."""
    bound: list[Var] = []
    while isinstance(prop, Bind) and prop.kind is Binding.FORALL:
        var, prop, _ = opened(prop)
        bound.append(var)
    if not isinstance(prop, Prim) or prop.op not in (Op.EQ, Op.IFF):
        return None
    left, value = prop.args
    while not (isinstance(left, Call) and left.definition.name == name):
        match left:
            case Apply(function, Var() as var) if var in bound:
                bound.remove(var)
                if var in function.free:
                    return None
                left, value = function, bind(Binding.LAMBDA, var, value)
            case Call(method, (*types, Term() as whole)) if method.name in _MAKERS:
                left, value = whole, build.call(lookup(_MAKERS[method.name]), *types, value)
            case Call(method, (type_, Term() as whole, Var() as var)) if method.name == "Set.Mem":
                if var not in bound or var in whole.free:
                    return None
                bound.remove(var)
                left = whole
                value = build.call(lookup("setOf"), type_, bind(Binding.LAMBDA, var, value))
            case _:
                return None
    is_recursive = any(isinstance(n, Call) and n.definition.name == name for n in walk(value))
    if is_recursive or len(left.args) != len(bound) or set(left.args) != set(bound):
        return None
    values: dict[Node, Node] = dict(zip(left.args, parameters, strict=True))
    return substitute(value, values)


def _undefined(binder: tree.Binder) -> Unreadable:
    message = f"`{binder.name}` is a dependent function, and no hypothesis plainly defines it"
    return Unreadable("dependent type", message, binder.at)
