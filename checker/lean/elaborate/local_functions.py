"""The functions of `let rec` and `where`, each of which becomes a definition of its own."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from checker.lean.elaborate import recursion
from checker.lean.elaborate.functions import Function
from checker.lean.elaborate.values import Constant, Local, Meaning, Value
from checker.lean.errors import Unreadable, type_as_value
from checker.lean.syntax import tree
from checker.lean.syntax.declarations import Signature
from checker.logic import build
from checker.logic.definitions import Definition, Hypothesis, Location, Variable
from checker.logic.names import HYGIENE_MARK, join, short_name
from checker.logic.node import Node
from checker.logic.statement import unused_name
from checker.logic.terms import Term, Var
from checker.logic.types import Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


@dataclass
class _Written:
    function: Function
    uses: list[Local]  # what its text mentions from outside it


@dataclass
class LocalFunctions:
    """The local functions of one definition, while it is read."""

    owner: str = ""  # the enclosing function. It is "" in a theorem, which may have none.
    depth: int = 0  # how many are being read
    equations: recursion.Equations = field(default_factory=dict)
    written: dict[str, _Written] = field(default_factory=dict)


def elaborate(e: Elaborator, syntax: tree.LocalFunctions, expected: Type | None) -> Meaning:
    state = e.local_functions
    if not state.owner:
        raise Unreadable("let rec", "a local function is read only in a definition", syntax.at)
    pairs = [(each, _declare(e, each)) for each in syntax.functions]
    named = {
        each.name: Local(each.name, each.at, constant=function.constant(function.locals))
        for each, function in pairs
    }
    with e.scope():
        outside = e.locals
        for name, local in named.items():
            e.bind(name, local)
            if syntax.is_recursive:
                e.bind(join(short_name(state.owner), name), local)
        seen = e.locals if syntax.is_recursive else outside
        values = [_value(e, each, function, seen) for each, function in pairs]
        body = e.meaning(syntax.body, expected)
    if isinstance(body, Type):
        raise type_as_value(syntax.at)

    def make() -> Term:
        for (_, function), value in zip(pairs, values, strict=True):
            state.equations[function.name] = _equation(e, function, value.build())
        names = [*(function.name for _, function in pairs), *recursion.callees(body.build())]
        return recursion.lift(state.equations, names)(body.build())

    return Value(syntax.at, body.type, make)


def _declare(e: Elaborator, syntax: tree.LocalFunction) -> Function:
    state, start = e.local_functions, len(e.header.own)
    name = join(state.owner, syntax.name.partition(HYGIENE_MARK)[0])
    name = unused_name(name, set(state.written))
    try:
        with e.scope():
            function = Function(e, name, syntax.at, Signature(syntax.binders, syntax.type))
    finally:
        del e.header.own[start:]
    state.written[name] = _Written(function, [])
    return function


def _value(
    e: Elaborator, syntax: tree.LocalFunction, function: Function, seen: Mapping[str, Local]
) -> Value:
    state, owner = e.local_functions, e.local_functions.owner
    with e.scope(seen):
        names = (each.text for each in tree.descendants(syntax) if isinstance(each, tree.Name))
        dotted = {name for name in names if "." in name and name in e.locals}
        found = (e.header.local(name) for name in sorted(tree.free_names(syntax) | dotted))
        state.written[function.name].uses = [each for each in found if each]
        for binder, local in zip(syntax.binders, function.locals, strict=False):
            e.bind(binder.name, local)
        function.scope = e.locals
    state.owner, state.depth = function.name, state.depth + 1
    try:
        value = function.body(syntax.value)
    finally:
        state.owner, state.depth = owner, state.depth - 1
    if isinstance(value, Type):
        raise type_as_value(syntax.at)
    return value


def _equation(e: Elaborator, function: Function, body: Term) -> Definition:
    binders = tuple(
        Hypothesis(each.name, each.prop, each.instance, True, each.explicit)
        if each.prop
        else Variable(each.var or Var("", each.type), each.explicit)
        for each in map(e.header.parameter, function.locals)
    )
    module = e.environment.module
    place = Location(module.path, module.code.line(function.at))
    return Definition(function.name, binders, body, e.constants.origin, location=place)


def outside_names(e: Elaborator, done: Mapping[str, Definition]) -> dict[str, Constant]:
    """The local functions as other declarations can name them, such as `f.go`.

    Lean prepends the parameters of `f` that `go` uses, proofs included, in their order and with
    their brackets. A function that captures any other variable is left out, as we do not know its
    order.
    """
    state, found = e.local_functions, {}
    for name, written in state.written.items():
        owner, _, short = name.rpartition(".")
        if name in done and owner == state.owner and (known := _outside(e, written, done[name])):
            found[short] = known
    return found


def _outside(e: Elaborator, written: _Written, made: Definition) -> Constant | None:
    state, header, function = e.local_functions, e.header, written.function
    uses, outer = list(written.uses), header.locals()
    for local in uses:
        inner = state.written[local.constant.name].uses if local.constant else ()
        uses += [each for each in inner if each not in uses]
    if any(not each.constant and each not in outer for each in uses):
        return None
    free = set[Node](made.variables)
    for each in (header.parameter(local) for local in outer if local in uses):
        free.update((each.var or each.prop or each.type).free)
    captured = [each for each in outer if each in uses or header.parameter(each).var in free]
    parameters = tuple(map(header.parameter, (*captured, *function.locals)))
    variables = [each.var for each in parameters if each.var]
    if not set(made.variables) <= set(variables):
        return None

    def make(args: Sequence[Node]) -> Term:
        return build.call(made, *(args[variables.index(each)] for each in made.variables))

    result = e.unifier.resolve(function.result)
    return Constant(made.name, parameters, result, make, has_tactics=header.has_tactics)
