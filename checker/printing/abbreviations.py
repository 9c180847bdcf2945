"""The shapes of term that Lean has a shorter way to write."""

from checker.logic.names import as_written
from checker.logic.node import Node
from checker.logic.terms import Bind, Binding, Lit, Op, Prim, Term, Var
from checker.logic.types import NAT, Fin, Named, Number
from checker.printing import lean_notation as notation
from checker.printing.ascriptions import Slot
from checker.printing.shapes import membership


def is_count(term: Term) -> bool:
    """Whether it is a numeral in ℕ, as Lean takes an exponent or a scalar to be."""
    return isinstance(term, Lit) and term.type == NAT


def has_notation(name: str) -> bool:
    tables = notation.FORMS, notation.BINDERS, notation.MEMBERSHIPS, notation.PRODUCTS
    return any(name in table for table in (*tables, notation.POCHHAMMERS)) or name.endswith(
        (".coeFn", ".toSet", "et.singleton", "abs", "Fin.cons", ".vecEmpty")
    )


def restriction(term: Bind) -> tuple[Node, Term] | None:
    """The collection and the claim of `∀ x ∈ s, claim` or `∃ x ∈ s, claim`."""
    match term.kind, term.body:
        case (Binding.FORALL, Prim(Op.IMPLIES, (test, claim))) | (
            Binding.EXISTS,
            Prim(Op.AND, (test, claim)),
        ) if sides := membership(test):
            collection, member = sides
            if member == term.var and member not in collection.free:
                return collection, claim
    return None


def subject_slot(name: str, written: list[Slot]) -> int | None:
    """The argument that may stand before the dot: the first of the constant's own type."""
    owner = name.rpartition(".")[0]
    for index, (parameter, _) in enumerate(written):
        match parameter:
            case Var(type=Named(definition)) if as_written(definition.name) == owner:
                return index
            case Var(type=Number(number)) if notation.NAMESPACES.get(number) == owner:
                return index
            case Var(type=Fin()) if owner == "Fin":
                return index
    return None
