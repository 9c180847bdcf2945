"""Restates a new theorem with the old one's definitions, wherever they mean the same."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from checker.engines.evidence import Instance
from checker.judge.classes import is_trivial_when_finite
from checker.judge.compare.alignment import Renaming, fits, renamed, variables_of
from checker.judge.compare.canonical_hash import Keys, shared_keys
from checker.judge.compare.disagreement import witness
from checker.judge.compare.layouts import Layout
from checker.judge.compare.opacity import Opacity
from checker.judge.compare.spelling import is_notation, plain
from checker.judge.side_queries import SideQueries
from checker.logic import build
from checker.logic.binding import bind, map_parts, substitute
from checker.logic.definitions import (
    Binder,
    Constructor,
    Defined,
    Definition,
    Hypothesis,
    Inductive,
    Origin,
    TypeDefinition,
    UnreadType,
    Variable,
)
from checker.logic.errors import Unhandled, Unsupported
from checker.logic.frozen import frozen
from checker.logic.names import HYGIENE_MARK, short_name
from checker.logic.node import Node
from checker.logic.recursion import Cycle
from checker.logic.statement import Statement, mentioned_by, project_definitions, unused_name
from checker.logic.terms import TRUE, Bind, Binding, Call, Construct, Op, Project, Term, Var
from checker.logic.types import PROP, Fun, Named

MAX_UNFOLDED = 50_000
MAX_SHOWN = 500  # nodes


@frozen
class Rewrite:
    """A definition that has its old name and another body."""

    old: Defined
    new: Defined
    is_unchanged: bool  # in meaning, by a proof
    disagreement: Instance | None = None


class Translation:
    """From the definitions of a new source to those of one old statement, innermost first.

    A new definition is replaced by an old one only if their keys are equal or their bodies are
    proved equal, so the statement keeps its meaning. If `double n := n + n` has become `2 * n`,
    the new theorem is restated with the old `double`, and then compared as if that were untouched.
    """

    def __init__(self, old: Statement, keys: Keys, queries: SideQueries) -> None:
        self.keys, self.queries = keys, queries
        self.rewrites: list[Rewrite] = []
        self.layouts: dict[Defined, Layout] = {}
        self._olds = project_definitions(*old.roots)
        self._shared: set[Defined] = set()
        self._meanings: dict[Defined, Any] = {}  # a use of each, at its own variables
        self._cycles: dict[Cycle, Cycle] = {}
        self._stand_ins: set[str] = set()
        self._done: dict[Node, Node] = {}

    def statement(self, new: Statement) -> Statement:
        return Statement(self._binders(new.binders), self._node(new.conclusion))

    def _binders(self, binders: tuple[Binder, ...]) -> tuple[Binder, ...]:
        return tuple(
            replace(binder, prop=self._node(binder.prop))
            if isinstance(binder, Hypothesis)
            else replace(binder, var=self._node(binder.var))
            for binder in binders
        )

    def _node(self, node: Node) -> Any:
        if node not in self._done:
            if isinstance(node, Call | Named) and node.definition.origin is not Origin.LIBRARY:
                definition = node.definition
                meaning = self._translated(definition)
                variables = map(self._node, definition.variables)
                values = dict(zip(variables, map(self._node, node.args), strict=True))
                self._done[node] = substitute(meaning, values)
            else:
                self._done[node] = self._laid_out(node, map_parts(node, self._node))
        return self._done[node]

    def _laid_out(self, written: Node, restated: Any) -> Any:
        match written:
            case Construct(_, _, Named(type_)) | Project(_, Term(type=Named(type_))):
                if layout := self.layouts.get(type_):
                    return layout.term(restated)
        return restated

    def _translated(self, new: Defined) -> Any:
        if new not in self._meanings:
            restated = new if self._stays(new) else self._restated(new)
            if isinstance(restated, Inductive) and (layout := self._layout(restated)):
                self.layouts[new], restated = layout, layout.type(restated)
            self._meanings[new] = self._meaning(restated)
        return self._meanings[new]

    def _layout(self, new: Inductive) -> Layout | None:
        """Constructors and fields take their old names only if the type is then an old one."""
        olds = [old for old in self._olds if isinstance(old, Inductive)]
        namesakes = [old for old in olds if old.name == new.name]
        others = [
            old
            for old in olds
            if self.keys.kept.isdisjoint((old.name, new.name)) and _names(old) & _names(new)
        ]
        if any(self.keys.body(old) == self.keys.body(new) for old in namesakes or others):
            return None
        for old in namesakes or others:
            layout = Layout.between(old, new, renames=True)
            if layout and self.keys.body(layout.type(new)) == self.keys.body(old):
                return layout
        return Layout.between(namesakes[0], new, renames=False) if namesakes else None

    def _stays(self, new: Defined) -> bool:
        """Whether nothing that it mentions changes in translation. Then a large table need not be
        copied.
        """
        inner = (each for each in mentioned_by(new) if each.origin is not Origin.LIBRARY)
        return not new.cycle and all(self._translated(d) == _use(d, d.variables) for d in inner)

    def _restated(self, new: Defined) -> Any:
        if cycle := new.cycle:
            if cycle not in self._cycles:
                self._stand_ins.update(each.name + HYGIENE_MARK for each in cycle.equations)
                self._cycles[cycle] = Cycle(*map(self._restated, cycle.equations))
            return self._cycles[cycle].member(new.name)
        if isinstance(new, Definition):
            return replace(new, binders=self._binders(new.binders), body=self._node(new.body))
        new = replace(new, variables=tuple(map(self._node, new.variables)))
        match new:
            case TypeDefinition(carrier=carrier, invariant=invariant):
                invariant = invariant and self._node(invariant)
                return replace(new, carrier=self._node(carrier), invariant=invariant)
            case Inductive(constructors=constructors):
                restated = (replace(c, binders=self._binders(c.binders)) for c in constructors)
                return replace(new, constructors=tuple(restated))
            case UnreadType():
                return new

    def _meaning(self, new: Defined) -> Any:
        """What to put for a new definition: an old one that means the same, or else itself."""
        if new.name in self._stand_ins:
            return _use(new, new.variables)
        key = self.keys.definition(new)
        olds = sorted(self._olds, key=lambda old: old.name != new.name)
        for old in olds:
            if type(old) is type(new) and self.keys.definition(old) == key:
                self._shared.add(old)
                return _use(old, new.variables)
        former = self._former(new)
        if former is None or self._inherits_change(former, new):
            return _use(new, new.variables)
        return self._rewritten(former, new)

    def _former(self, new: Defined) -> Defined | None:
        """The old definition of the same name or, failing that, the only one that may have moved
        here.
        """
        namesakes = [old for old in self._olds if old.name == new.name]
        moved = [
            old
            for old in self._olds
            if short_name(old.name) == short_name(new.name)
            and self.keys.kept.isdisjoint((old.name, new.name))
            and _are_alike(old, new)
        ]
        return namesakes[0] if namesakes else moved[0] if len(moved) == 1 else None

    def _inherits_change(self, old: Defined, new: Defined) -> bool:
        """Whether it differs only through another definition, whose change is already known."""
        by_name = shared_keys(self.keys.kept, by_name=True)
        is_known = not all(rewrite.is_unchanged for rewrite in self.rewrites)
        return is_known and by_name.body(old) == by_name.body(new)

    def _rewritten(self, old: Defined, new: Defined) -> Any:
        """Try to prove two bodies equal, note the outcome, and return what to put for the new
        one."""
        found = Rewrite(old, new, is_unchanged=False)
        if not _are_alike(old, new):
            self.rewrites.append(found)
            return _use(new, new.variables)
        before, after = _equation(old), _equation(new)
        for renaming in _parameter_pairings(before, after):
            is_proved, instance = self._are_equal(before, renamed(after, renaming))
            if is_proved:
                self._shared.add(old)
                self.rewrites.append(Rewrite(old, new, is_unchanged=True))
                return _old_use(old, new, before, after, renaming)
            found = replace(found, disagreement=found.disagreement or instance)
        self.rewrites += [found] * (old.name == new.name)  # else it may be a mere namesake
        return _use(new, new.variables)

    def _are_equal(self, old: Statement, new: Statement) -> tuple[bool, Instance | None]:
        """Whether two bodies agree wherever the preconditions let both be written."""
        conditions = tuple(h for h in new.hypotheses if h.prop not in old.roots)
        binders = (*old.binders, *conditions)
        scope = self.keys.scope(binders)
        opacity = Opacity(is_trivial_when_finite, scope)
        try:
            left, right = (plain(side.conclusion, self._unfolder()) for side in (old, new))
            if scope.key(left) == scope.key(right):
                return True, None
            goal = opacity.term(_equality(left, right))
        except Unsupported:
            return False, None
        if self.queries.proves(Statement((*binders, *opacity.binders), goal)):
            return True, None
        if not old.variables and old.conclusion.size > MAX_SHOWN:
            return False, None  # a witness would only repeat both tables
        question = Statement(binders, _equality(old.conclusion, new.conclusion))
        return False, witness([(question, "body")], self.queries)

    def _unfolder(self) -> Callable[[Definition], bool]:
        """Helpers that only one of the sources has are unfolded, unless they are recursive."""
        size = 0

        def unfolds(definition: Definition) -> bool:
            nonlocal size
            if definition.origin is Origin.LIBRARY or definition in self._shared:
                return is_notation(definition)
            if definition.cycle:
                return False
            size += definition.body.size
            if size > MAX_UNFOLDED:
                raise Unsupported("the definitions unfold too far")
            return True

        return unfolds


def _names(type_: Inductive) -> set[str]:
    """The names of a type and its members. Types that share none are unrelated, however alike."""
    first, *others = type_.constructors or (Constructor(""),)
    members = type_.tags if others else (field.name for field in first.fields)
    return {short_name(type_.name), *members}


def _use(definition: Defined, args: tuple[Node, ...]) -> Any:
    if isinstance(definition, Definition):
        return build.call(definition, *args)
    return Named(definition, args)


def _equality(left: Term, right: Term) -> Term:
    return build.prim(Op.IFF if left.type == PROP else Op.EQ, left, right)


def _are_alike(old: Defined, new: Defined) -> bool:
    """Whether one could stand for the other. Structures may differ only in their conditions."""
    match old, new:
        case (Definition(), Definition()) | (TypeDefinition(), TypeDefinition()):
            return True
        case Inductive(constructors=(one,)), Inductive(constructors=(other,)):
            names = [[each.name, *(field.name for field in each.fields)] for each in (one, other)]
            return names[0] == names[1]
    return False


def _equation(definition: Defined) -> Statement:
    """A definition as its parameters and its body, applied until the body is no function.

    The body of a type is its invariant, and that of a structure the conditions on its fields.
    """
    binders: list[Binder] = list(map(Variable, definition.variables))
    match definition:
        case Definition():
            binders, body = list(definition.binders), definition.body
        case TypeDefinition(carrier=carrier, invariant=invariant):
            body = invariant or bind(Binding.LAMBDA, Var("✝", carrier), TRUE)
        case Inductive(constructors=(constructor,)):
            binders += map(Variable, constructor.fields)
            body = build.conjunction(constructor.conditions)
        case _:
            raise Unhandled(definition)
    while isinstance(body.type, Fun):
        hint = body.var.name if isinstance(body, Bind) else "x"
        var = Var(unused_name(hint, {var.name for var in variables_of(binders)}), body.type.domain)
        binders.append(Variable(var))
        body = plain(build.apply(body, var), lambda _: False)
    return Statement(tuple(binders), body)


def _parameter_pairings(old: Statement, new: Statement) -> Iterator[Renaming]:
    """The ways to pair the parameters: by position and, if they were reordered, by name."""
    olds, news = variables_of(old.binders), variables_of(new.binders)
    if len(olds) != len(news):
        return
    named = {var.name: var for var in olds}
    orders = [olds]
    if named.keys() == {var.name for var in news}:
        orders.append([named[var.name] for var in news])
    for order in dict.fromkeys(map(tuple, orders)):
        renaming = dict(zip(news, order, strict=True))
        is_typed = substitute(new.conclusion.type, renaming) == old.conclusion.type
        if is_typed and all(fits(renaming[var], var, renaming) for var in news):
            yield renaming


def _old_use(
    old: Defined, new: Defined, before: Statement, after: Statement, renaming: Renaming
) -> Any:
    """The old definition, as a term in the variables of the new one."""
    back = {own: var for var, own in renaming.items()}
    arguments: list[Any] = [back[var] for var in variables_of(before.binders)]
    use = _use(old, tuple(arguments[: len(old.variables)]))
    if isinstance(old, Definition):
        use = build.apply(use, *arguments[len(old.variables) :])
        for var in reversed(after.variables):
            if var not in new.variables:
                use = bind(Binding.LAMBDA, var, use)
    return use
