"""Opening the algebraic structure of a statement into variables and hypotheses.

`[Preorder α] (a b : α) : a < b → a ≤ b` says the same as

    (le : α → α → Prop) (laws : (∀ a, le a a) ∧ …) (a b : α) : le a b ∧ ¬le b a → le a b

which the engines take like any other. With only some of the laws the opened statement is the
stronger one, so a proof of it still counts, and a counterexample does not.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from checker.library import lookup, specialise
from checker.library.assumptions import generic_types
from checker.library.derived import definition_of, source
from checker.library.hierarchy import class_name
from checker.library.mathlib.algebra import CLASSES, OPERATIONS, lineage
from checker.library.mathlib.generics import α
from checker.logic import build
from checker.logic.binding import substitute
from checker.logic.definitions import Binder, Hypothesis, Variable
from checker.logic.errors import Unsupported
from checker.logic.frozen import frozen
from checker.logic.node import Node
from checker.logic.operations import Operation
from checker.logic.statement import Statement, mentioned, mentioned_by, project_definitions
from checker.logic.terms import Term, Var
from checker.logic.types import Type, TypeVar

_BASIC = ("LE", "Top", "Bot", "Zero", "One", "Neg", "Inv")
_OF_SIZE = ("Nonempty", "Nontrivial")
_LATTICES = ("SemilatticeSup", "SemilatticeInf", "DistribLattice")
# The prelude writes these with an operation that Mathlib does not use, and relies on its laws.
_NEEDS_LAWS = {
    "Finsupp": ("Add", "AddZeroClass"),
    "Ring.inverse": ("Inv", "GroupWithZero"),
    "Matrix.inv": ("Inv", "GroupWithZero"),
}


@frozen
class Structure:
    """What a statement assumes of one of its types."""

    type: TypeVar
    assumed: tuple[str, ...]
    known: tuple[Type, ...]  # the types whose usual operations are known to be such a structure

    @cached_property
    def classes(self) -> list[str]:
        return lineage(*self.assumed)

    @property
    def is_complete(self) -> bool:
        return all(CLASSES[name].is_complete for name in self.classes if name in CLASSES)

    @cached_property
    def operations(self) -> dict[str, Var]:
        """A variable for each operation that the laws do not define from others, by its class."""
        found = {}
        for name in (each for each in OPERATIONS if each in self.classes):
            operation = Operation.of_class(name, self.type)
            if not definition_of(operation, self.classes):
                field = name.lower() if name.isupper() else name[0].lower() + name[1:]
                found[name] = Var(f"{name}.{field} (α := {self.type.name})", operation.type)
        return found

    @cached_property
    def laws(self) -> list[Term]:
        """The laws of its classes, in terms of the variables in `operations`."""
        return self.laws_beyond()

    def laws_beyond(self, *classes: str) -> list[Term]:
        """The laws that an instance of the given classes need not meet."""
        given = lineage(*classes)
        return [law for name, laws in self._laws.items() if name not in given for law in laws]

    @cached_property
    def _laws(self) -> dict[str, list[Term]]:
        """The laws by class. A linear order needs no lattice laws, as its `max` and `min` meet
        them.
        """
        implied = _LATTICES if "LinearOrder" in self.classes else ()
        rewrite = specialise.Specialiser(self.function)
        found = {
            name: [rewrite(substitute(law, {α: self.type})) for law in CLASSES[name].laws]
            for name in self.classes
            if name in CLASSES and name not in implied
        }
        sizes = (name for name in _OF_SIZE if name in self.classes)
        return found | {name: [build.call(lookup(name), self.type)] for name in sizes}

    def function(self, operation: Operation) -> Term | None:
        """The term for an operation on this type: its variable, or its definition from the
        others."""
        if operation.subject != self.type:
            return None
        if defined := definition_of(operation, self.classes):
            return specialise.Specialiser(self.function)(defined)  # type: ignore[no-any-return]
        if source(operation) not in self.operations:
            message = f"no class of {self.type} is known to give it `{operation.name}`"
            raise Unsupported(message, "generic algebra")
        return self.operations[source(operation)]


def structures(statement: Statement) -> list[Structure]:
    return [
        Structure(
            type_, tuple(class_name(each.prop) for each in _assumptions(statement, type_)), known
        )
        for type_, known in generic_types(statement).items()
    ]


def _assumptions(statement: Statement, type_: TypeVar) -> list[Hypothesis]:
    return [
        each
        for each in statement.hypotheses
        if class_name(each.prop) in CLASSES and getattr(each.prop, "args", ()) == (type_,)
    ]


def without_classes(statement: Statement, chosen: Sequence[Structure]) -> Statement:
    dropped = [each for structure in chosen for each in _assumptions(statement, structure.type)]
    return Statement(tuple(b for b in statement.binders if b not in dropped), statement.conclusion)


def opened(statement: Statement, chosen: Sequence[Structure]) -> Statement:
    """The statement with variables for the operations of these types, and no laws as yet."""
    by_type: dict[Node, Structure] = {each.type: each for each in chosen}
    if numeric := specialise.uses(*statement.roots).numeric & by_type.keys():
        raise Unsupported(f"{numeric.pop()} is used as a type of numbers", "generic algebra")
    _require_laws(statement, chosen)
    binders: list[Binder] = []
    for binder in without_classes(statement, chosen).binders:
        binders.append(binder)
        if isinstance(binder, Variable) and binder.var in by_type:
            binders += map(Variable, by_type[binder.var].operations.values())

    def supply(operation: Operation) -> Term | None:
        structure = by_type.get(operation.subject)
        return structure.function(operation) if structure else None

    return specialise.statement(Statement(tuple(binders), statement.conclusion), supply)


def _require_laws(statement: Statement, chosen: Sequence[Structure]) -> None:
    for name, (operation, class_) in _NEEDS_LAWS.items():
        if all(class_ in each.classes for each in chosen if operation in each.classes):
            continue
        own = project_definitions(*statement.roots)
        used = chain(mentioned(*statement.roots), *map(mentioned_by, own))
        if any(each.name.startswith(name) for each in used):
            raise Unsupported(f"{name} is known only where `{operation}` has its laws", name)


def with_laws(statement: Statement, chosen: Sequence[Structure], every: bool = True) -> Statement:
    """Add the laws to an opened statement: `every` one, or only those of the operations that it
    uses.
    """
    binders = list(statement.binders)
    operations = {var for each in chosen for var in each.operations.values()}
    used = frozenset[Node]().union(*(r.free for r in statement.roots if r not in operations))
    for each in chosen:
        # The laws of the other operations are stated with these.
        basic = (*_BASIC, "Max", "Min") if "Compl" in each.operations else _BASIC
        helping = (var for name, var in each.operations.items() if name in basic)
        known = used.union([each.type], helping) if used & {*each.operations.values()} else used
        laws = [law for law in each.laws if every or law.free <= known]
        name = " ".join(f"[{class_} {each.type}]" for class_ in each.assumed)
        last = [each.type, *each.operations.values()][-1]
        place = 1 + [getattr(binder, "var", None) for binder in binders].index(last)
        binders[place:place] = [Hypothesis(name, build.conjunction(laws), True)] if laws else []
    return Statement(tuple(binders), statement.conclusion)
