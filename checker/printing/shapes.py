"""Nests of terms that are written as one: lists, tuples, vectors and sets."""

import re

from checker.logic.binding import substitute
from checker.logic.data import alternatives
from checker.logic.definitions import Definition, Inductive, Origin, TypeConstant, Variable
from checker.logic.names import SPECIALISED, as_written
from checker.logic.node import Node
from checker.logic.terms import Bind, Binding, Call, Construct, Op, Prim, Term, Unread
from checker.logic.types import PROP, Named, type_name
from checker.printing.lean_notation import FORMS, MEMBERSHIPS
from checker.printing.methods import method, operands, primitive

_METHOD = re.compile(r"(.+)\.inst([A-Z]\w*)(?:\.(\w+))?")
_MADE_UP = re.compile(r"(?:^|\.)(?:inst[A-Z]\w*(?:\.\w+)?|coeFn)$")
# A library operation that the tables lack is written as this one is.
_LIKE = {"Mem": "Set.Mem", "coe": "Finset.toSet", "compl": "Set.compl"}
# Constructors that Lean has only as that of `Subtype`.
_ANONYMOUS = ("PNat.mk", "PMF.mk")
_DERIVED = ("BEq.beq", "Ord.compare", "Inhabited.default")


def notation_name(term: Node) -> str:
    """The name under which the tables of notation know the constant at the head, or "".

    A project's own `List.Perm` has none. The `≤` that an instance gives a project's type is `.le`.
    """
    if not isinstance(term, Call):
        return ""
    name = as_written(term.definition.name)
    if term.definition.origin is Origin.LIBRARY:
        return name if name in FORMS else _LIKE.get(method(term), name)
    if not (found := _METHOD.fullmatch(name)):
        return ""
    owner, class_, field = found.groups()
    if f"{class_}.{field}" in _DERIVED:
        return f"{class_}.{field}"
    key = f".{field or class_.removeprefix('Has').lower()}"
    binders = (each for each in term.definition.binders if isinstance(each, Variable))
    types = [getattr(each.var, "type", PROP) for each in binders if each.explicit]
    # On another name for ℕ the symbol would be taken for that of ℕ.
    is_own = all(as_written(type_name(each)) == owner for each in types or [term.type])
    return key if is_own and key in FORMS and FORMS[key].template.count("{") == len(types) else ""


def as_primitive(term: Node) -> Node:
    """An operation of the library's that has no notation of its own is written as any other is."""
    if not isinstance(term, Call) or (name := notation_name(term)) in FORMS:
        return term
    if name in _ANONYMOUS:
        return Prim(Op.WRAP, tuple(operands(term)), term.type)
    return primitive(term) or term


def is_made_up(definition: Definition | TypeConstant) -> bool:
    """Whether it is an instance, or a part of one, that the reader has named."""
    return bool(_MADE_UP.search(as_written(definition.name)))


def inlined(term: Node) -> Node:
    """With the body in the place of an instance, or a part of one, that the reader has named."""
    while isinstance(term, Call) and term.definition.origin is not Origin.LIBRARY:
        definition = term.definition
        is_unnamed = is_made_up(definition) and not notation_name(term)
        if not is_unnamed or definition.cycle or isinstance(definition.body, Unread):
            break
        term = substitute(definition.body, definition.at(term.args))
    return term


def is_overload(call: Call) -> bool:
    """Whether Lean finds it only by the types of its arguments, as the `Norm.norm@Complex` of
    `‖(2 : ℂ)‖`. A copy that is given operations has a `:` in its name, and is none."""
    name = call.definition.name
    return name == "Complex.cpow" or (SPECIALISED in name and ":" not in name)


def written_arguments(type_: Named) -> tuple[Node, ...]:
    """A specialised type also takes operations, after its types. Lean finds those by itself,
    and also the V of the library's `G.Walk`, which the type of another argument tells."""
    definition, places = type_.definition, list(range(len(type_.args)))
    if operations := definition.name.partition(SPECIALISED)[2]:
        start = sum(not isinstance(arg, Term) for arg in type_.args)
        del places[start : start + operations.count(",") + 1]
    if isinstance(definition, Inductive) and definition.origin is Origin.LIBRARY:
        variables = [definition.variables[at] for at in places]
        told = {each for var in variables for each in var.free - {var}}
        places = [at for at in places if definition.variables[at] not in told]
    return tuple(type_.args[at] for at in places)


def members(term: Node) -> list[Node]:
    """The members of `{a, b, c}`, if the term is such a display."""
    found = []
    while isinstance(term, Call) and notation_name(term) in ("Set.insert", "Finset.insert"):
        _, member, term = term.args
        found.append(member)
    if isinstance(term, Call) and notation_name(term) in ("Set.singleton", "Finset.singleton"):
        return [*found, term.args[1]]
    return []


def membership(term: Node) -> tuple[Term, Term] | None:
    """The collection and the member of `x ∈ s`. `List.Mem` takes them the other way round."""
    match term:
        case Call(_, (*_, Term() as one, Term() as other)) if notation_name(term) in MEMBERSHIPS:
            is_first = isinstance(one.type, Named) and other.type in one.type.args
            return (one, other) if is_first else (other, one)
    return None


def entries(term: Node) -> list[Node] | None:
    """The entries of `![a, b, c]`, if the term is such a vector."""
    found = []
    while isinstance(term, Call) and notation_name(term) == "Fin.cons":
        *_, entry, term = term.args
        found.append(entry)
    return found if notation_name(term) == "Matrix.vecEmpty" else None


def matrix_rows(function: Node) -> list[list[Node]]:
    """Those of `![![a, b], ![c, d]]`. Any other term has none, and nor has an empty matrix."""
    rows = [entries(row) or [] for row in entries(function) or ()]
    return rows if all(rows) else []


def listed(term: Term) -> tuple[list[Term], Term | None]:
    """The items at the front of a list, and the rest of it unless that is `[]`."""
    items = []
    while isinstance(term, Construct) and term.args:
        item, term = term.args
        items.append(item)
    return items, None if isinstance(term, Construct) else term


def components(term: Term, most: int = 0) -> list[Term]:
    """Those of a tuple. Where there are too many, the last is the tuple of the rest."""
    found: list[Term] = []
    while isinstance(term, Prim) and term.op is Op.PAIR and len(found) + 1 != most:
        first, term = term.args
        found.append(first)
    return [*found, term]


def by_cases(function: Term) -> Prim | None:
    """The match of `fun x y => match x, y with …`, if its alternatives use neither variable."""
    variables = []
    while isinstance(function, Bind) and function.kind is Binding.LAMBDA:
        variables.append(function.var)
        function = function.body
    match function:
        case Prim(Op.MATCH, (subject, *rows)) if rows and components(subject) == variables:
            counts = (len(components(row.pattern)) for row in alternatives(function))
            if min(counts) >= len(variables) and all(r.free.isdisjoint(variables) for r in rows):
                return function
    return None


def is_let(term: Prim) -> bool:
    rows = alternatives(term)
    return len(rows) == 1 and rows[0].variables == (rows[0].pattern,)
