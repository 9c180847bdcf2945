"""Searches a statement that is generic in a topology, such as `[TopologicalSpace X]`.

The topology becomes a variable, which ranges over those where each point x has a least
neighbourhood. There `𝓝 x` is the principal filter of that set, and all that the library defines
from `𝓝` comes down to quantifiers over points. It is a special case, so it only refutes or tests.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from checker.engines import rounds
from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.rounds import Round
from checker.judge.algebraic import check_generic
from checker.judge.settings import Settings
from checker.judge.special_cases import as_a_test
from checker.judge.verdict import Judgement, Verdict, decide, undecided, unsupported
from checker.library.assumptions import generic_types
from checker.library.constants import is_analytic
from checker.library.hierarchy import class_name
from checker.library.mathlib.filters import eventually, principal
from checker.library.mathlib.finsets import Finset
from checker.library.mathlib.sets import set_of
from checker.library.mathlib.topologies import Topology
from checker.library.notation import Expr, exists, fin_type, forall, fun, unwrap
from checker.logic.binding import map_parts, substitute, walk
from checker.logic.definitions import Binder, Definition, Origin, TypeConstant, Variable
from checker.logic.errors import Unsupported
from checker.logic.names import as_written
from checker.logic.node import Node
from checker.logic.statement import Statement, mentioned_by
from checker.logic.terms import Call, Term, Unread, Var
from checker.logic.types import INT, NAT, Fin, Named, Number, Prod, Type, TypeVar, type_name

EXHAUSTED_SIZES = (2, 3)
MAX_CASES, CASES_WORK = 20_000, 600_000

# These mean the same under every topology.
_OF_FILTERS_ALONE = frozenset(
    f"Filter.{name}"
    for name in [
        "atTop",
        "atBot",
        "cofinite",
        "principal",
        "minOp",
        "maxOp",
        "Eventually",
        "Tendsto",
    ]
)
# These depend on the topology, though their bodies in the library do not show it.
_BY_NAME = ("IsCompact", "T2Space", "tsum", "tprod", "Summable", "HasSum", "StandardBorelSpace")


def spaces(statement: Statement) -> list[Type]:
    """The types on which it assumes a topology."""
    props = (each.prop for each in statement.hypotheses if isinstance(each.prop, Call))
    found = (each.args[0] for each in props if class_name(each) == "TopologicalSpace")
    return [each for each in found if isinstance(each, Type)]


def check_spaces(
    statement: Statement, settings: Settings, budget: Budget, usual: Callable[[Settings], Judgement]
) -> Judgement:
    """Search the small topologies, and then run the `usual` check if that is sound.

    The usual check looks for a proof, and tries number types with their own topologies. It is
    skipped if a topology is assumed on a fixed type such as `[0, 1]`, which it would take to have
    its own.
    """
    try:
        special = (
            _TopologiesAsVariables(statement).statement()
            if Engine.SEARCH in settings.engines
            else None
        )
        found = undecided("An assumed topology is only searched.")
        if special:
            found = _searched(special, settings, budget.share(0.5))
            shown = (as_a_test(each, statement.conclusion, {}) for each in found.evidence)
            found = replace(found, evidence=tuple(shown))
    except Unsupported as error:
        found = unsupported(error.reason, error.blocker)
    if found.verdict.fails or not all(isinstance(each, TypeVar) for each in spaces(statement)):
        return found
    if found.verdict is Verdict.TESTED and budget.round is Round.FIRST:
        settings = replace(settings, engines=tuple(set(settings.engines) & {Engine.SYMBOLIC}))
    other = usual(settings)
    is_open = other.verdict in (Verdict.UNKNOWN, Verdict.UNSUPPORTED)
    return found if is_open and found.verdict.meets(other.verdict) else other


def _searched(special: Statement, settings: Settings, budget: Budget) -> Judgement:
    if generic_types(special):
        only_search = replace(settings, engines=(Engine.SEARCH,))
        return check_generic(special, only_search, budget, lambda *_: undecided(""))
    evidence = []
    for each in _evidence(special, budget):
        if each.outcome is Outcome.REFUTED:
            return decide([each])
        evidence.append(each)
    if blocked := next((each for each in evidence if each.blocker), None):
        return unsupported(blocked.summary, blocked.blocker)
    return decide(evidence)


def _evidence(special: Statement, budget: Budget) -> Iterator[Evidence]:
    from checker.engines.search import exhaust, sample

    if found := exhaust(special, budget.share(0.3), MAX_CASES, CASES_WORK):
        yield as_a_test(found, special.conclusion, {})
        return
    yield sample(special, budget.share(0.6), rounds.SPACE_SAMPLES[budget.round])
    for size in EXHAUSTED_SIZES if budget.round is not Round.FIRST and special.types else ():
        choice = dict.fromkeys(special.types, fin_type(size))
        found = exhaust(special.instantiate(choice), budget.share(0.5), MAX_CASES, CASES_WORK)
        if found and found.outcome is Outcome.REFUTED:
            yield as_a_test(found, special.conclusion, choice)


@cache
def _is_topological(definition: Definition | TypeConstant) -> bool:
    """Whether its meaning may depend on the topology of a type."""
    reached = [definition]
    for each in reached:
        name = as_written(each.name)
        if each.origin is not Origin.LIBRARY:
            pass
        elif (
            name in _BY_NAME
            or "Strongly" in name
            or (is_analytic(each) and name not in _OF_FILTERS_ALONE)
        ):
            return True
        reached += (inner for inner in mentioned_by(each) if inner not in reached)
    return False


class _TopologiesAsVariables:
    """Rewrites a statement so that each assumed topology is a variable: the relation `near x y`."""

    def __init__(self, original: Statement) -> None:
        self._original, self._spaces = original, spaces(original)
        self._variables: dict[Node, Var] = {}  # of the spaces whose binders have been passed
        self._done: dict[Node, Node] = {}

    def statement(self) -> Statement:
        binders: list[Binder] = []
        for each in self._original.binders:
            if isinstance(each, Variable):
                binders.append(replace(each, var=self._rewritten(each.var), default=None))
            elif isinstance(each.prop, Call) and class_name(each.prop) == "TopologicalSpace":
                space = self._rewritten(each.prop.args[0])
                if space != each.prop.args[0]:
                    raise _not_modelled(each.prop.definition.name)
                self._variables[space] = Var(str(each.prop), Topology(space))
                binders.append(Variable(self._variables[space]))
            else:
                binders.append(replace(each, prop=self._rewritten(each.prop)))
        return Statement(tuple(binders), self._rewritten(self._original.conclusion))

    def _rewritten(self, node: Any) -> Any:
        if node not in self._done:
            changed = map_parts(node, self._rewritten)
            if isinstance(changed, Call | Named) and self._is_about_a_space(changed):
                changed = self._spelled_out(changed)
            self._done[node] = changed
        return self._done[node]

    def _is_about_a_space(self, node: Call | Named) -> bool:
        types = (each for each in node.args if isinstance(each, Type))
        return any(each in self._spaces for each in walk(*types))

    def _spelled_out(self, node: Call | Named) -> Node:
        definition = node.definition
        is_library = definition.origin is Origin.LIBRARY
        if is_library and isinstance(node, Call) and (found := self._known(node)) is not None:
            return found.term
        is_at_numbers = getattr(definition, "only_at", ()) and set(node.args) & {*self._spaces}
        if is_at_numbers and not all(isinstance(each, TypeVar) for each in self._spaces):
            raise _not_modelled(definition.name)
        if not _is_topological(definition):
            return node
        # A definition that names a space, such as ℝ, means its own topology by it.
        is_generic = is_library or all(isinstance(each, TypeVar) for each in self._spaces)
        is_plain = isinstance(definition, Definition) and not (
            definition.cycle or definition.only_at
        )
        if not (isinstance(definition, Definition) and is_plain and is_generic):
            raise _not_modelled(definition.name)
        name = as_written(definition.name)
        if isinstance(definition.body, Unread) or name in _BY_NAME or "Strongly" in name:
            raise _not_modelled(name)
        return self._rewritten(substitute(definition.body, definition.at(node.args)))  # type: ignore[no-any-return]

    def _known(self, call: Call) -> Expr | None:
        """The meaning of a constant whose library body is missing, or wrong under an arbitrary
        topology.
        """
        near = self._near
        first: Any = call.args[0]
        match call.definition.name, [Expr(each) for each in call.args if isinstance(each, Term)]:
            case "nhds", [x]:
                return principal(set_of(x.type, lambda y: near(x, y)))
            case "T2Space", []:
                return forall(first, lambda x, y: near(x, y).implies(x == y))
            case "IsCompact", [subset]:
                return subset.Finite | _has_cover(first, subset, near)
            case "Filter.minOp", [left, right]:
                s, t = _generator(left), _generator(right)
                return None if s is None or t is None else principal(s.inter(t))
            case "Filter.Eventually", [p, at] if (around := _generator(at)) is not None:
                return forall(first, lambda y: around.has(y).implies(p(y)))
            case "Filter.Tendsto", [f, at, to] if (t := _generator(to)) is not None:
                inside = eventually(fun(f.type.domain, lambda y: t.has(f(y))), at)  # type: ignore[union-attr]
                return Expr(self._rewritten(inside.term))
            case "Filter.Tendsto", [f, at, to] if (s := _generator(at)) is not None:
                match to.term:  # a number is near no other
                    case Call(nhds, (Number(), Term() as limit)) if nhds.name == "nhds":
                        source = f.type.domain  # type: ignore[union-attr]
                        return forall(source, lambda y: s.has(y).implies(f(y) == Expr(limit)))
        return None

    def _near(self, x: Expr, y: Expr) -> Expr:
        """Whether y is in the least neighbourhood of x."""
        type_ = x.type
        if type_ in self._variables:
            return unwrap(Expr(self._variables[type_]))(x, y)
        if type_ not in self._spaces:
            if isinstance(type_, Prod):
                return self._near(x[0], y[0]) & self._near(x[1], y[1])
            if type_name(type_) == "Subtype":
                return self._near(unwrap(x), unwrap(y))
            if type_ in (NAT, INT) or isinstance(type_, Fin) or type_name(type_) == "Bool":
                return x == y
        raise Unsupported(f"the topology of {type_} is not modelled", "topology of this type")


def _has_cover(point: Type, s: Expr, near: Callable[[Expr, Expr], Expr]) -> Expr:
    """That the least neighbourhoods of finitely many members cover the set, which is compactness
    here.

    A cover by one neighbourhood is stated first, as it is common and much quicker to find.
    """

    def covers(has_near: Callable[[Expr], Expr]) -> Expr:
        return forall(point, lambda y: s.has(y).implies(has_near(y)))

    return exists(point, lambda x: s.has(x) & covers(lambda y: near(x, y))) | exists(
        Finset(point),
        lambda t: covers(lambda y: exists(point, lambda x: t.has(x) & s.has(x) & near(x, y))),
    )


def _generator(filter_: Expr) -> Expr | None:
    """The set of a principal filter."""
    match filter_.term:
        case Call(definition, (_, Term() as s)) if definition == principal.definition:
            return Expr(s)
    return None


def _not_modelled(name: str) -> Unsupported:
    return Unsupported(f"{name} is not modelled under an assumed topology", name)
