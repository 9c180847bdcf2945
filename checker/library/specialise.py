"""Giving generic definitions the operations of the types that they are used at.

In `def double [Add α] (a : α) := a + a`, the `+` is the primitive. That is right when α is ℕ. Where
α is a type with a `+` of its own, the call goes to a copy of the definition that takes `+` as a
parameter, `double@α:Add (add : α → α → α) (a : α) := add a a`. A copy is made once, and hands the
parameter on to copies of the definitions and types that it uses.

The reader does this for a project's instances and for data such as lists. The judge does it to make
the operations of `[Monoid M]` variables of the statement.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from checker.library.derived import GENERAL, big_operator
from checker.library.mathlib.algebra import OPERATIONS, lineage
from checker.library.notation import Expr
from checker.logic import build
from checker.logic.binding import fresh, map_parts, opened, substitute, walk
from checker.logic.definitions import (
    Binder,
    Definition,
    Hypothesis,
    Inductive,
    Origin,
    TypeConstant,
    UnreadType,
    Variable,
)
from checker.logic.names import SPECIALISED
from checker.logic.node import Node
from checker.logic.operations import PRIMITIVES, Operation, applied
from checker.logic.recursion import Cycle, function_stand_in, type_stand_in
from checker.logic.statement import Statement, definition_roots, unused_name
from checker.logic.terms import TRUE, Bind, Binding, Call, Lit, Op, Prim, Term, Unread, Var
from checker.logic.types import INT, NAT, Fun, Named, Type, TypeVar

Generic = Definition | TypeConstant
Supply = Callable[[Operation], Term | None]  # a function, or None to leave the primitive

_BIG_OPERATORS = {Binding.SUM: (Op.ADD, 0), Binding.PRODUCT: (Op.MUL, 1)}
_OF_NUMBERS_ONLY = (Op.RISING, Op.FLOOR, Op.CAST)
_MOST_REMEMBERED = 100_000


@dataclass
class Uses:
    """The operations that some terms apply at types where the primitives have no meaning."""

    operations: dict[Operation, None] = field(default_factory=dict)  # in order
    in_types: set[Operation] = field(default_factory=set)  # those in the invariant of a type
    # The types that are treated as numbers, as by `⌊x⌋`, so that no parameter would do.
    numeric: set[Type] = field(default_factory=set)

    def add(self, operation: Operation, is_in_type: bool = False) -> None:
        for part in operation.parts():
            self.add(part, is_in_type)
        if _is_open(operation.subject) and not is_own(operation):
            self.operations[operation] = None
            if is_in_type:
                self.in_types.add(operation)

    def add_numeric(self, type_: Type) -> None:
        for part in Operation("LE", type_).parts():
            self.add_numeric(part.subject)
        if _is_open(type_):
            self.numeric.add(type_)


def _is_open(type_: Type) -> bool:
    return isinstance(type_, TypeVar) or (isinstance(type_, Named) and not type_.definition.lifted)


def is_own(operation: Operation) -> bool:
    """Whether the primitive already means this operation, at a number system such as ℂ."""
    subject, name, detail = operation.subject, operation.name, operation.detail
    if not build.is_number_system(subject):
        return False
    if name == "Coe":
        return isinstance(detail, Type) and build.has_cast(detail, subject)
    if name == "Pow":
        return detail in (NAT, INT)
    return name == "OfNat" or (name != "Compl" and build.supports(subject, PRIMITIVES[name][0]))


def uses(*roots: Node) -> Uses:
    found = Uses()
    for node in walk(*roots):
        if assumed := _of_class(node):
            found.add(assumed)
        elif isinstance(node, Call | Named):
            _add_call(found, node)
        elif isinstance(node, Bind) and node.kind in _BIG_OPERATORS:
            op, unit = _BIG_OPERATORS[node.kind]
            found.add(Operation(op.name.title(), node.type))
            found.add(Operation("OfNat", node.type, unit))
        elif isinstance(node, Bind) and node.kind in (Binding.GREATEST, Binding.LEAST):
            found.add_numeric(node.type)
        elif isinstance(node, Prim | Lit):
            if operation := Operation.of(node):
                found.add(operation)
            if isinstance(node, Prim) and node.op in _OF_NUMBERS_ONLY:
                found.add_numeric(node.args[0].type)
    return found


def _of_class(node: Node) -> Operation | None:
    """An operation that a class such as `Lattice α` has laws about. Assuming the class uses it."""
    if not isinstance(node, Call) or node.definition.instances is None:
        return None
    name = next((each for each in lineage(node.definition.name) if each in OPERATIONS), None)
    subject = node.args[0]
    return Operation.of_class(name, subject) if name and isinstance(subject, Type) else None


def _add_call(found: Uses, node: Call | Named) -> None:
    inner = uses_of(node.definition)
    if inner.operations or inner.numeric:
        values = node.definition.at(node.args)
        for each in inner.operations:
            found.add(each.at(values), isinstance(node, Named) or each in inner.in_types)
        for type_ in inner.numeric:
            found.add_numeric(substitute(type_, values))


_uses: dict[Generic, Uses] = {}


def uses_of(definition: Generic) -> Uses:
    if (known := _uses.get(definition)) is not None:
        return known
    if len(_uses) > _MOST_REMEMBERED:
        _uses.clear()
    group = definition.cycle.members if definition.cycle else (definition,)
    _uses.update((each, Uses()) for each in group)
    try:
        for _ in range(2 + 2 * len(group) * len(definition.variables)):
            before = [_uses[each] for each in group]
            _uses.update((each, _own_uses(each)) for each in group)
            if not definition.cycle or before == [_uses[each] for each in group]:
                break
    except BaseException:
        for each in group:
            _uses.pop(each, None)
        raise
    return _uses[definition]


def _own_uses(definition: Generic) -> Uses:
    if not isinstance(definition, Definition):
        return uses(*definition_roots(definition))
    found = uses(*definition.variables, general_body(definition))
    if isinstance(definition.body, Unread):  # it may use all that its classes give
        for each in _given(definition.binders):
            found.add(each)
    is_listed = definition.origin is Origin.LIBRARY and definition.name in GENERAL
    if not GENERAL[definition.name] if is_listed else definition.only_at:
        found.numeric |= {each.subject for each in found.operations}
    return found


def _given(binders: Iterable[Binder]) -> Iterator[Operation]:
    for prop in (each.prop for each in binders if isinstance(each, Hypothesis)):
        if isinstance(prop, Call) and (assumed := _of_class(prop)):
            names = (each for each in lineage(prop.definition.name) if each in OPERATIONS)
            yield from (Operation.of_class(each, assumed.subject) for each in names)


def general_body(definition: Definition) -> Term:
    general = definition.origin is Origin.LIBRARY and GENERAL.get(definition.name)
    if not general:
        return definition.body
    return general(*(Expr(each) for each in definition.variables if isinstance(each, Var))).term  # type: ignore[no-any-return]


def call(node: Call, given: Mapping[Operation, Term]) -> Term:
    """The call with a function for some operations of its definition."""
    definition = node.definition
    own = Operation.of(definition.body)
    operands = tuple(each for each in definition.variables if isinstance(each, Var))
    if own and own in given and getattr(definition.body, "args", ()) == operands:  # as `max` is
        return applied(given[own], *(each for each in node.args if isinstance(each, Term)))
    return Call(_copy(definition, tuple(given)), _arranged(node.args, given.values()), node.type)


def statement(original: Statement, supply: Supply) -> Statement:
    rewrite = Specialiser(supply)
    return Statement(tuple(map(rewrite.binder, original.binders)), rewrite(original.conclusion))


def _arranged(own: Sequence[Any], added: Iterable[Any]) -> tuple[Any, ...]:
    """The operations come after the types, which they mention, and before the values."""
    types = [each for each in own if isinstance(getattr(each, "var", each), Type)]
    return (*types, *added, *(each for each in own if not any(each is t for t in types)))


class Specialiser:
    """Puts the functions that are supplied in the place of primitives, at any depth."""

    def __init__(self, supply: Supply, copy: Callable[..., Any] | None = None) -> None:
        self._supply, self._copy = supply, copy or _copy
        self._functions: dict[Operation, Term | None] = {}
        self._done: dict[Node, Node] = {}

    def function(self, operation: Operation) -> Term | None:
        if operation not in self._functions:
            parts = [self.function(each) for each in operation.parts()]
            if any(parts):
                self._functions[operation] = operation.pointwise(parts)
            else:
                is_open = _is_open(operation.subject) and not is_own(operation)
                self._functions[operation] = self._supply(operation) if is_open else None
        return self._functions[operation]

    def binder(self, binder: Binder) -> Binder:
        if isinstance(binder, Variable):
            return replace(binder, var=self(binder.var), default=None)
        return replace(binder, prop=self(binder.prop))

    def __call__(self, node: Any) -> Any:
        if node not in self._done:
            self._done[node] = self._rewritten(map_parts(node, self))
        return self._done[node]

    def _rewritten(self, node: Node) -> Node:
        if assumed := _of_class(node):
            return TRUE if self.function(assumed) else node
        if isinstance(node, Call | Named):
            values = node.definition.at(node.args)
            wanted = uses_of(node.definition).operations
            given = {each: found for each in wanted if (found := self.function(each.at(values)))}
            if not given:
                return node
            if isinstance(node, Call) and not node.definition.cycle:
                return call(node, given)
            copy, args = (
                self._copy(node.definition, tuple(given)),
                _arranged(node.args, given.values()),
            )
            return Call(copy, args, node.type) if isinstance(node, Call) else Named(copy, args)
        if isinstance(node, Bind) and node.kind in _BIG_OPERATORS:
            op, unit = _BIG_OPERATORS[node.kind]
            if not self.function(Operation(op.name.title(), node.type)):
                return node
            var, body, guard = opened(node)
            function = fresh("f", Fun(var.type, node.type))
            predicate = fresh("p", Fun(var.type, guard.type))
            folded = self(big_operator(op, Lit(unit, node.type), function, predicate))
            values = {
                function: build.function([var], body),
                predicate: build.function([var], guard),
            }
            return substitute(folded, values)  # type: ignore[no-any-return]
        operation = Operation.of(node)
        function_ = operation and self.function(operation)
        return applied(function_, *getattr(node, "args", ())) if function_ else node


_copies: dict[tuple[Generic, tuple[Operation, ...]], Any] = {}
_origins: dict[Generic, tuple[Generic, tuple[Operation, ...]]] = {}


def operations_of(copy: Generic) -> dict[Var, Operation]:
    """The parameters that a copy was given, with the operation that each stands for."""
    if SPECIALISED not in copy.name or copy not in _origins:
        return {}
    original, operations = _origins[copy]
    added = (each.var for each in _parameters(original, operations) if isinstance(each.var, Var))
    return operations_of(original) | dict(zip(added, operations, strict=True))


def _remembered(key: tuple[Generic, tuple[Operation, ...]], copy: Any) -> Any:
    _origins[copy] = key
    return _copies.setdefault(key, copy)


def _copy(definition: Generic, operations: tuple[Operation, ...]) -> Any:
    """The definition with a parameter for each of these operations."""
    key = definition, operations
    if key in _copies:
        return _copies[key]
    if len(_copies) > _MOST_REMEMBERED:
        _copies.clear()
        _origins.clear()
    if not definition.cycle:
        return _remembered(key, _abstracted(definition, operations, _copy))
    wanted = [key]

    def stand_in(member: Generic, own: tuple[Operation, ...]) -> Any:
        if member.cycle is not definition.cycle and member.cycle != definition.cycle:
            return _copy(member, own)
        if (member, own) not in wanted:
            wanted.append((member, own))
        binders = _arranged([Variable(v) for v in member.variables], _parameters(member, own))
        if isinstance(member, Definition):
            return function_stand_in(_name(member, own), binders, member.type)
        return type_stand_in(_name(member, own), [each.var for each in binders])

    cycle = Cycle(*(_abstracted(*each, stand_in) for each in wanted))
    for each, member in zip(wanted, cycle.members, strict=True):
        _remembered(each, member)
    return _copies[key]


def copy_named(definition: Generic, name: str) -> Generic | None:
    """The copy that has this name, of the definition or of another of its copies."""
    for words in name.removeprefix(definition.name).split(SPECIALISED)[1:]:
        used = {_word(each): each for each in uses_of(definition).operations}
        if not used.keys() >= set(words.split(",")):
            return None
        definition = _copy(definition, tuple(used[word] for word in words.split(",")))
    return definition


def _name(definition: Generic, operations: Iterable[Operation]) -> str:
    """The library's constants are told apart by their names alone."""
    return definition.name + SPECIALISED + ",".join(map(_word, operations))


def _word(operation: Operation) -> str:
    detail = "" if operation.detail is None else operation.detail
    return f"{operation.subject}:{operation.name}{detail}".replace(".", "/")


def _parameters(definition: Generic, operations: Iterable[Operation]) -> list[Variable]:
    taken = {each.name for each in definition.variables}
    if isinstance(definition, Inductive):
        taken |= {var.name for each in definition.constructors for var in each.fields}
    found = []
    for each in operations:
        taken.add(name := unused_name(variable_name(each), taken))
        found.append(Variable(Var(name, each.type), explicit=False, instance=True))
    return found


def variable_name(operation: Operation) -> str:
    if operation.name == "OfNat":
        return {0: "zero", 1: "one"}.get(operation.detail, "ofNat")  # type: ignore[arg-type]
    return operation.name.lower()


def _abstracted(
    definition: Generic, operations: tuple[Operation, ...], copy: Callable[..., Any]
) -> Any:
    added = _parameters(definition, operations)
    supplied: dict[Operation, Any] = dict(
        zip(operations, (each.var for each in added), strict=True)
    )
    rewrite, name = Specialiser(supplied.get, copy), _name(definition, operations)
    if isinstance(definition, Definition):
        kept = {each.name: getattr(definition, each.name) for each in fields(Definition)}
        binders = _arranged([rewrite.binder(each) for each in definition.binders], added)
        body, coarse = rewrite(general_body(definition)), definition.coarse
        changed = {
            "name": name,
            "binders": binders,
            "body": body,
            "coarse": coarse and rewrite(coarse),
            "only_at": definition.only_at if general_body(definition) is definition.body else (),
        }
        return Definition(**kept | changed)
    variables = _arranged([rewrite(each) for each in definition.variables], supplied.values())
    if isinstance(definition, Inductive):
        constructors = tuple(
            replace(each, binders=tuple(map(rewrite.binder, each.binders)))
            for each in definition.constructors
        )
        return replace(definition, name=name, variables=variables, constructors=constructors)
    if isinstance(definition, UnreadType):
        return replace(definition, name=name, variables=variables)
    carrier, invariant = rewrite(definition.carrier), definition.invariant
    return replace(
        definition,
        name=name,
        variables=variables,
        carrier=carrier,
        invariant=invariant and rewrite(invariant),
    )
