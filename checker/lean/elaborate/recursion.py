"""Closing definitions that call themselves or each other. Nothing here checks that they end.

While a body is read, a call is one of a stand-in that takes only the function's own parameters.
What else the function takes is known later: a definition takes the section variables that its
body uses, and a local function those that it captures. So in

    def f (a : ℕ) : ℕ := go 3 where go (n : ℕ) : ℕ := if n = 0 then a else go (n - 1)

`go` is lifted to `f.go a n`, and every call of it passes the `a` that is in scope there.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from checker.logic.binding import map_parts, substitute, walk
from checker.logic.definitions import Definition, Variable
from checker.logic.names import HYGIENE_MARK
from checker.logic.node import Node
from checker.logic.recursion import Cycle, function_stand_in
from checker.logic.statement import unused_name
from checker.logic.terms import Call, Term, Var
from checker.logic.types import TypeVar

# Definitions whose bodies call stand-ins, by their names.
Equations = dict[str, Definition]


def callees(term: Term) -> list[str]:
    """The functions whose stand-ins a term calls."""
    names = (node.definition.name for node in walk(term) if isinstance(node, Call))
    return [name[:-1] for name in dict.fromkeys(names) if name.endswith(HYGIENE_MARK)]


def reached(equations: Equations, names: Iterable[str]) -> list[str]:
    """Those of the names that have equations, and all that these call in turn."""
    found = [name for name in dict.fromkeys(names) if name in equations]
    for name in found:
        found += [n for n in callees(equations[name].body) if n in equations and n not in found]
    return found


def in_order(variables: Iterable[Node]) -> list[Var | TypeVar]:
    """Each after those that its type mentions."""
    known = (each for each in variables if isinstance(each, Var | TypeVar))
    return sorted(known, key=lambda v: (len(v.free), isinstance(v, Var), v.name, -_level(v)))


def _level(var: Var | TypeVar) -> int:
    return var.level if isinstance(var, Var) else 0


def lift(equations: Equations, names: Iterable[str]) -> Callable[[Term], Term]:
    """Lambda lifting: adds each function's free variables to its parameters, until none has any.
    Gives a function that updates the calls in another term to match."""
    names = reached(equations, names)
    while True:
        update = _calling(
            {n: function_stand_in(n, equations[n].binders, equations[n].type) for n in names}
        )
        for name in names:
            equations[name] = replace(equations[name], body=update(equations[name].body))
        wider = {name: made for name in names if (made := _widened(equations[name]))}
        if not wider:
            return update
        equations.update(wider)


def _widened(made: Definition) -> Definition | None:
    parts = [each.var if isinstance(each, Variable) else each.prop for each in made.binders]
    free = made.body.free.union(made.type.free, *(each.free for each in parts))
    first = in_order({var for each in free.difference(made.variables) for var in each.free})
    rest = (each for each in made.binders if not (isinstance(each, Variable) and each.var in first))
    captured = (Variable(each, isinstance(each, Var)) for each in first)
    return replace(made, binders=(*captured, *rest)) if first else None


def _calling(targets: Mapping[str, Definition]) -> Callable[[Any], Any]:
    """Gives a function that turns calls of stand-ins into calls of the targets. For a parameter
    that a target has gained, the argument is that same variable."""
    done: dict[Node, Node] = {}

    def visit(node: Any) -> Any:
        if node not in done:
            new = map_parts(node, visit)
            name = new.definition.name if isinstance(new, Call) else ""
            if name.endswith(HYGIENE_MARK) and (target := targets.get(name[:-1])):
                given = new.definition.at(new.args)
                is_same = len(new.args) == len(target.variables)
                args = new.args if is_same else tuple(given.get(v, v) for v in target.variables)
                new = Call(target, args, new.type)
            done[node] = new
        return done[node]

    return visit


def tie(equations: Equations) -> dict[str, Definition]:
    """The finished definitions. Only those that call each other in a circle share a `Cycle`."""
    lift(equations, list(equations))
    reach = {name: reached(equations, callees(each.body)) for name, each in equations.items()}
    done: dict[str, Definition] = {}
    for name in sorted(equations, key=lambda name: len({name, *reach[name]})):
        if name in done:
            continue
        circle = [each for each in equations if each in reach[name] and name in reach[each]]
        update = _calling(done)
        made = [
            _named(replace(equations[each], body=update(equations[each].body)))
            for each in circle or [name]
        ]
        members = Cycle(*made).members if circle else made
        done |= {each.name: each for each in members if isinstance(each, Definition)}
    return done


def _named(made: Definition) -> Definition:
    """Turns the captured variables, which were bound ones with a level, into named parameters."""
    names = {each.name for each in made.variables if not _level(each)}
    values: dict[Node, Node] = {}
    for var in made.variables:
        if isinstance(var, Var) and var.level:
            names.add(name := unused_name(var.name, names))
            values[var] = Var(name, substitute(var.type, values))
    if not values:
        return made
    binders = tuple(
        Variable(substitute(each.var, values), each.explicit)
        if isinstance(each, Variable)
        else replace(each, prop=substitute(each.prop, values))
        for each in made.binders
    )
    return replace(made, binders=binders, body=substitute(made.body, values))
