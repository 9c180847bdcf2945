"""Compiles a type to code that gives its `Domain`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache, partial
from operator import itemgetter
from typing import TYPE_CHECKING

from checker.engines.evaluate.compile.candidates import solutions
from checker.engines.evaluate.compile.code import Code, Env
from checker.engines.evaluate.compile.rules import rules_of
from checker.engines.evaluate.domains.bijections import Bijections
from checker.engines.evaluate.domains.closed import Closed, Rule, Substructure
from checker.engines.evaluate.domains.domain import MAX_POINTS, Domain
from checker.engines.evaluate.domains.finite_subtypes import FiniteSubtype
from checker.engines.evaluate.domains.functions import functions
from checker.engines.evaluate.domains.graphs import Graphs, UnorderedPairs
from checker.engines.evaluate.domains.inductives import Data, Row, Traits, Variant
from checker.engines.evaluate.domains.number_systems import NUMBER_SYSTEMS
from checker.engines.evaluate.domains.products import pairs
from checker.engines.evaluate.domains.scalars import TRUTHS, NotReadDomain, numbers, residues
from checker.engines.evaluate.domains.sets import Finsets, Multisets, Sets
from checker.engines.evaluate.domains.subsets import Subset
from checker.engines.evaluate.domains.tables import tabulated
from checker.engines.evaluate.domains.text import CHARACTERS, STRINGS
from checker.engines.evaluate.domains.topologies import Topologies
from checker.engines.evaluate.limits import Undecided, running
from checker.engines.evaluate.numbers import Value
from checker.logic.binding import walk
from checker.logic.build import conjunction
from checker.logic.definitions import Constructor, Inductive, Tabulated, TypeDefinition, UnreadType
from checker.logic.errors import Unhandled, unhandled
from checker.logic.node import Node
from checker.logic.operations import is_substructure
from checker.logic.terms import TRUE, Bind, Binding
from checker.logic.types import Fin, Fun, Named, Number, Prod, Proposition, Type, TypeVar, ground

if TYPE_CHECKING:
    from checker.engines.evaluate.compile.compiler import Compiler

# The library's types whose values are not simply those of a carrier.
_FIXED: dict[str, Domain] = {"Char": CHARACTERS, "String": STRINGS}
_KINDS: dict[str, type[Subset]] = {
    "Set": Sets,
    "Finset": Finsets,
    "Multiset": Multisets,
    "Equiv": Bijections,
    "Sym2": UnorderedPairs,
    "TopologicalSpace@small": Topologies,
}


def compile(compiler: Compiler, type_: Type) -> Code:
    match type_:
        case TypeVar():
            return itemgetter(compiler.slot(type_))
        case Number():
            ground(type_)
            return compiler.literal(numbers(type_))
        case Proposition():
            return compiler.literal(TRUTHS)
        case Fin(bound):
            size = compiler.lazily(bound)
            return lambda env: residues(size(env))
        case Prod(left, right) | Fun(left, right):
            first, second = compiler.compile(left), compiler.compile(right)
            make = pairs if isinstance(type_, Prod) else functions
            return lambda env: make(first(env), second(env))
        case Named(UnreadType() as unread):
            return compiler.literal(NotReadDomain(unread.reason, unread.blocker))
        case Named(Tabulated() as model):
            return compiler.literal(tabulated(model))
        case Named(definition) if definition.name in _FIXED:
            return compiler.literal(_FIXED[definition.name])
        case Named():
            return _named(compiler, type_)
    raise unhandled(type_)


def is_transparent(type_: Type) -> bool:
    """Whether a named type always has just the values of its carrier, with nothing to check."""
    definition = type_.definition if isinstance(type_, Named) else None
    if not isinstance(definition, TypeDefinition):
        raise Unhandled(type_)
    return not (definition.name in (*_FIXED, "Finset") or definition.finite or definition.discrete)


def _named(compiler: Compiler, type_: Named) -> Code:
    """Domains are cached for each run by their arguments, so a type is enumerated only once."""
    former = _former(type_.definition, compiler.separate)
    codes = [compiler.lazily(arg) for arg in type_.args]
    key_parts = [_key_part(compiler, *each) for each in zip(type_.args, codes, strict=True)]

    listing, inherits = _listing(compiler, type_), is_substructure(type_)

    def made(env: Env) -> Domain:
        found = former.domain([code(env) for code in codes])
        if inherits and isinstance(found, Subset):
            return Substructure(found.definition, found.carrier, found.invariant)
        if listing and isinstance(found, Subset) and found.size() is None:
            return FiniteSubtype(found, partial(listing, env.copy()))
        return found

    def domain(env: Env) -> Value:
        key = (former, *[part(env) for part in key_parts])
        memo = running().domains
        try:
            found = memo.get(key)
        except TypeError:
            return made(env)
        if found is None:
            found = memo[key] = made(env)
        return found

    return domain


def _listing(compiler: Compiler, type_: Named) -> Callable[[Env], Sequence[Value]] | None:
    """For a subtype, code that lists its values from its condition, as for `{n : ℕ // n < 5}`."""
    condition = type_.args[-1] if type_.definition.name == "Subtype" else None
    if not isinstance(condition, Bind):
        return None
    solve = cache(lambda: solutions(compiler, condition.var, condition.body))

    def listed(env: Env) -> Sequence[Value]:
        if (found := solve()(env, MAX_POINTS)) is None:
            raise Undecided("a subtype is not known to be finite")
        return found

    return listed


def _key_part(compiler: Compiler, argument: Node, code: Code) -> Code:
    """An argument's part of the cache key.

    A lambda is a new closure each time, so `{i // i < n}` is keyed by its term and the value of n.
    """
    if not (isinstance(argument, Bind) and argument.kind is Binding.LAMBDA):
        return code
    slots = [compiler.slot(var) for var in dict.fromkeys(walk(argument)) if var in argument.free]
    return lambda env: (argument, *[env[slot] for slot in slots])


class _Former:
    """A compiled type constant."""

    def __init__(
        self, definition: TypeDefinition | Inductive, compiler: Callable[[], Compiler]
    ) -> None:
        self.definition, self._new_compiler = definition, compiler

    def domain(self, arguments: Row) -> Domain:
        definition = self.definition
        if isinstance(definition, Inductive):
            if self._rules:
                return Closed(self._variants, arguments, self._traits, self._rules)
            data = Graphs if definition.name == "SimpleGraph" else Data
            return data(self._variants, arguments, self._traits)
        if definition.own:
            system: Domain = NUMBER_SYSTEMS[definition.name](definition, *arguments)
            return system
        carrier, invariant, view, *modelled = self._parts
        if any(code(arguments).size() is None for code in modelled):
            reason = f"{definition.name} is modelled on finite types only"
            return NotReadDomain(reason, f"{definition.name} on an infinite type")
        if any(code(arguments).is_coarse for code in modelled[len(definition.finite) :]):
            return NotReadDomain(f"{definition.name} on a coarse σ-algebra", definition.name)
        kind = _KINDS[definition.name] if definition.is_quotient else _KINDS.get(definition.name)
        values = carrier(arguments)
        return (kind or Subset)(
            definition,
            values,
            invariant(arguments) if definition.invariant else None,
            view(arguments) if definition.coarse_view and values.is_coarse else None,
        )

    @cached_property
    def _parts(self) -> list[Callable[[Row], Value]]:
        own = self.definition
        if not isinstance(own, TypeDefinition):
            raise Unhandled(own)
        parts = own.carrier, own.invariant or TRUE, own.coarse_view or TRUE
        return self._compiled(own.variables, [*parts, *own.finite, *own.discrete])

    def _compiled(
        self, scope: Sequence[Node], nodes: Sequence[Node]
    ) -> list[Callable[[Row], Value]]:
        compiler = self._new_compiler()
        for var in scope:
            compiler.slot(var)

        def on_rows(code: Code) -> Callable[[Row], Value]:
            return lambda row: code(dict(enumerate(row)))

        return [on_rows(compiler.compile(node)) for node in nodes]

    @cached_property
    def _rules(self) -> list[Rule]:
        own, found = self.definition, []
        for rule in rules_of(own) if isinstance(own, Inductive) else ():
            [point] = self._compiled((*own.variables, *rule.points), [rule.point])
            values = self._compiled(
                (*own.variables, *rule.results), [rule.value] if rule.value else []
            )
            found.append(Rule(rule.needed, point, next(iter(values), None)))
        return found

    @cached_property
    def _variants(self) -> list[Variant]:
        return [self._variant(each) for each in getattr(self.definition, "constructors", ())]

    def _variant(self, constructor: Constructor) -> Variant:
        fields, cycle = constructor.fields, self.definition.cycle
        if not constructor.binders:
            return Variant((), None, False, frozenset())
        *types, condition = self._compiled(
            (*self.definition.variables, *fields),
            [*(field.type for field in fields), conjunction(constructor.conditions)],
        )
        recursive = frozenset(
            at
            for at, field in enumerate(fields if cycle else ())
            if any(isinstance(n, Named) and n.definition.cycle is cycle for n in walk(field.type))
        )
        is_dependent = any(not field.type.free.isdisjoint(fields) for field in fields)
        return Variant(
            types, condition if constructor.conditions else None, is_dependent, recursive
        )

    @cached_property
    def _traits(self) -> Traits:
        """Found by a walk over every type that a value may hold.

        One function or quotient inside means that values cannot be compared as plain tuples.
        """
        pending: list[Type] = [Named(self.definition)]
        seen, is_plain, has_invariant = set(), True, False
        while pending:
            match type_ := pending.pop():
                case Fun(_, result):
                    is_plain = False
                    pending.append(result)
                case Prod(left, right):
                    pending += left, right
                case Named(definition, args):
                    pending += (arg for arg in args if isinstance(arg, Type))
                    is_known = definition in seen or definition.name in _FIXED
                    if is_known or isinstance(definition, UnreadType):
                        continue
                    seen.add(definition)
                    if isinstance(definition, Inductive):
                        pending += (f.type for each in definition.constructors for f in each.fields)
                        has_invariant |= any(each.conditions for each in definition.constructors)
                    else:
                        pending.append(definition.carrier)
                        is_plain &= not definition.is_quotient
                        has_invariant |= bool(definition.invariant)
                case _:
                    ground(type_)
        return Traits(is_plain, has_invariant)


_former = lru_cache(8192)(_Former)
