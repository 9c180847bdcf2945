"""Dependent pairs, `Σ a : α, β a`.

No variable of ours stands for a family of types, so each family gets a structure of its own, in
which the type of `snd` mentions `fst`. What the family leaves open becomes a parameter, under a
name that tells only its place. So `Σ n, Vector α n` and `Σ k, Vector ℕ k` are one structure at two
arguments, and a definition about the first applies to the second.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from checker.lean.elaborate import library
from checker.lean.elaborate.values import SORT, Constant, DeclaredType, Parameter
from checker.lean.errors import Unreadable
from checker.lean.project import prelude
from checker.logic.binding import substitute, walk
from checker.logic.data import construct, project
from checker.logic.definitions import Constructor, DependentPair, Variable
from checker.logic.names import HYGIENE_MARK, join
from checker.logic.node import Node
from checker.logic.terms import Call, Var
from checker.logic.types import Fun, Named, Prod, Type, TypeVar

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


def pair(e: Elaborator, at: int, name: str, var: Var, family: Type) -> Type:
    """`name` is `Sigma` or `PSigma`, and the family mentions `var`."""
    arguments: dict[Node, Node] = {}
    family = _generalised(family, var, arguments)
    used = (each.definition for each in walk(var.type, family) if isinstance(each, Call | Named))
    if any(each.name.endswith(HYGIENE_MARK) for each in used):
        raise Unreadable("dependent type", "a `Σ` depends on what is being defined", at)
    renamed: dict[Node, Any] = {}
    for free in _in_order((var.type, family), (var.type.free | family.free) - {var}):
        label = f"p{len(renamed) + 1}"
        is_term = isinstance(free, Var)
        renamed[free] = Var(label, substitute(free.type, renamed)) if is_term else TypeVar(label)
    first = Var("fst", substitute(var.type, renamed))
    second = Var("snd", substitute(family, {**renamed, var: first}))
    over = tuple(renamed.values())
    key = name, over, first, second
    if key not in e.constants.families:
        e.constants.families[key] = _declare(e, at, name, over, (first, second))
    return library.instantiate(e.constants.families[key], [arguments.get(v, v) for v in renamed])


def _generalised(type_: Type, var: Var, arguments: dict[Node, Node]) -> Type:
    """The type, with a new variable for each part that does not mention `var`. A part that is the
    type of a term argument stays. `arguments` records what the variables replace."""

    def part(node: Type) -> Type:
        return _generalised(node, var, arguments)

    match type_:
        case _ if var not in type_.free:
            arguments[new := TypeVar(f"{len(arguments)}{HYGIENE_MARK}")] = type_
            return new
        case Fun(left, right) | Prod(left, right):
            return type(type_)(part(left), part(right))
        case Named(definition, args):
            typing = {v for p in definition.variables if isinstance(p, Var) for v in p.type.free}
            pairs = zip(definition.variables, args, strict=True)
            new_args = (part(a) if isinstance(a, Type) and p not in typing else a for p, a in pairs)
            return Named(definition, tuple(new_args))
    return type_


def _in_order(roots: Sequence[Node], wanted: frozenset[Any]) -> list[Any]:
    """The wanted variables in order of first occurrence, each after those in its type."""
    found: list[Any] = []
    for node in walk(*roots):
        if node in wanted:
            found += _in_order([node.type], wanted) if isinstance(node, Var) else ()
            found.append(node)
    return list(dict.fromkeys(found))


def _declare(
    e: Elaborator, at: int, name: str, written: Sequence[Any], fields: tuple[Var, Var]
) -> DependentPair:
    """Makes the structure for one family. Its members' types keep their aliases, for dot notation,
    though a definition may hold none."""
    over = tuple(e.unifier.finished(each, at) for each in written)
    plain = tuple(e.unifier.finished(each, at) for each in fields)
    constructor = Constructor("mk", tuple(map(Variable, plain)))
    made = DependentPair(library.ROOT + name, over, (constructor,), is_structure=True)
    type_, finish = Named(made, over), dict(zip((*written, *fields), (*over, *plain), strict=True))

    def parameter(var: Any, explicit: bool) -> Parameter:
        stated = substitute(var.type, finish) if isinstance(var, Var) else SORT
        return Parameter(var.name, finish[var], stated, explicit=explicit)

    def member(label: str, own: Sequence[Parameter], result: Type, body: Node) -> Constant:
        parameters = (*(parameter(each, False) for each in written), *own)
        variables = [each.var for each in parameters]

        def make(args: Sequence[Node]) -> Node:
            return substitute(body, dict(zip(variables, args, strict=True)))

        return Constant(join(name, label), parameters, result, make, exact_names=False)

    own, itself = [parameter(each, True) for each in fields], Var("self", type_)
    members = {"mk": member("mk", own, type_, construct(type_, "mk", *plain))}
    for each in own:
        result = substitute(each.type, {plain[0]: project(itself, "fst")})
        subject = Parameter("self", itself, type_)
        members[each.name] = member(each.name, [subject], result, project(itself, each.name))
    literal = replace(members["mk"], exact_names=True)
    e.constants.pairs[made] = DeclaredType(
        library.of_type(made), members, ("fst", "snd"), (), "mk", literal
    )
    if entry := prelude.entry(name):
        e.constants.entries[made] = entry
    return made
