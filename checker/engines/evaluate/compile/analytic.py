"""Hands the constants about limits to `analysis`, which is imported when it is first needed."""

from collections.abc import Callable
from functools import cache

from checker.engines.evaluate.compile.code import Code, Env
from checker.engines.evaluate.domains.explicit import ExplicitFunction, explicit_terms, has_explicit
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import Value
from checker.library import lookup
from checker.library.constants import is_analytic
from checker.library.mathlib.generics import α
from checker.logic.binding import walk
from checker.logic.definitions import Definition, Origin
from checker.logic.node import Node
from checker.logic.statement import project_definitions
from checker.logic.terms import Bind, Binding, Call, Term
from checker.logic.types import PROP, Type

MAX_OWN = 8  # functions of the statement's own that are tried

_SERIES = frozenset({"tsum", "Summable", "tprod"})
# The library defines these on finite types, and analysis on some infinite ones.
_ALSO_INFINITE = _SERIES | {
    f"MeasureTheory.{name}"
    for name in (
        "Measure.coeFn",
        "Measure.restrict",
        "Measure.withDensity",
        "Integrable",
        "integral",
    )
}


def with_analysis(definition: Definition, body: Code) -> Code:
    """Wrap the code of a definition, so that `analysis` is tried first where it may apply."""
    is_shared = definition.origin is Origin.LIBRARY and definition.name in _ALSO_INFINITE
    if not (is_shared or is_analytic(definition)):
        return body
    slot = definition.variables.index(α) if is_shared else None

    @cache
    def native() -> Code:
        from checker.engines.evaluate.analysis import natives

        return natives.native(definition)

    def code(env: Env) -> Value:
        if slot is not None and env[slot].size() is not None:
            return body(env)
        try:
            value = native()(env)
        except Undecided as doubt:
            if definition.name not in _SERIES:
                raise
            try:
                return body(env)
            except Undecided:
                raise doubt from None
        return body(env) if value is None else value

    return code


def as_convergence(term: Bind) -> Term | None:
    """Rewrite `∃ y, Tendsto f l (𝓝 y)` or `∃ y, HasSum f y` to a test of convergence.

    That can often be decided where the limit y has no closed form.
    """
    body = term.body
    if term.kind is not Binding.EXISTS or not isinstance(body, Call) or not body.args:
        return None
    *others, last = body.args
    if body.definition.origin is not Origin.LIBRARY or any(term.var in x.free for x in others):
        return None
    if body.definition.name == "HasSum" and last == term.var:
        return Call(lookup("Summable"), tuple(others), PROP)
    is_near = isinstance(last, Call) and last.definition == lookup("nhds")
    if body.definition.name == "Filter.Tendsto" and is_near and last.args[-1] == term.var:  # type: ignore[attr-defined]
        return Call(lookup("Filter.Converges✝"), tuple(others), PROP)
    return None


def speaks_of_limits(*roots: Node) -> bool:
    called = (node.definition for node in walk(*roots) if isinstance(node, Call))
    return any(each.origin is Origin.LIBRARY and _is_about_limits(each) for each in called)


@cache
def _is_about_limits(definition: Definition) -> bool:
    if is_analytic(definition) or definition.name in _SERIES:
        return True
    return not definition.cycle and speaks_of_limits(definition.body)


def explicit_functions(
    type_: Type, roots: tuple[Node, ...], compile: Callable[[Node], Code]
) -> list[ExplicitFunction]:
    """Functions with a known formula, to try for a variable of this type.

    There are none unless `roots` mention limits. The stock functions come first, then the closed
    lambdas of that type in `roots`.
    """
    if not has_explicit(type_):
        return []
    used = (each for each in project_definitions(*roots) if isinstance(each, Definition))
    roots = (*roots, *(each.body for each in used))
    if not speaks_of_limits(*roots):
        return []
    own = [x for x in walk(*roots) if isinstance(x, Bind) and x.type == type_ and not x.free]
    found: list[ExplicitFunction] = []
    for term in dict.fromkeys((*explicit_terms(type_), *own[:MAX_OWN])):
        is_own = term in own[:MAX_OWN]
        found.append(ExplicitFunction(term, compile(term)({}), tuple(found), is_own))
    return found
