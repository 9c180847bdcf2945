"""The instances that `deriving` makes: `BEq`, `Inhabited` and `Ord`.

Each is a definition about the type at its own variables, with a dictionary for each that is a
type. The instances of the fields are those that Lean found where the `deriving` stands.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from checker.lean.elaborate.instances import dictionaries
from checker.lean.elaborate.values import Local, Value
from checker.lean.errors import Absent, Doubt
from checker.lean.project.outline import Entry, names_in
from checker.lean.syntax import tree
from checker.library import lookup
from checker.library.mathlib.basics import BOOL
from checker.library.mathlib.dictionaries import (
    METHODS,
    ORDERING,
    dictionary,
    equality,
    invoke,
    is_equality,
)
from checker.logic import build
from checker.logic.binding import fresh, substitute, walk
from checker.logic.data import Alternative, construct, match
from checker.logic.definitions import Constructor, Definition, Inductive, UnreadType, Variable
from checker.logic.errors import IllTyped
from checker.logic.frozen import frozen
from checker.logic.names import short_name
from checker.logic.node import Node
from checker.logic.recursion import Cycle, function_stand_in
from checker.logic.statement import unused_name
from checker.logic.terms import Op, Term, Unread, Var
from checker.logic.types import Named, Type, TypeVar

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


@frozen
class Derived:
    definition: Definition  # of the method: the type's variables, dictionaries, and the operands
    premises: tuple[TypeVar, ...]  # the variables for which it takes a dictionary
    keeps_equality: bool = False  # of `BEq`: it is equality if each of those dictionaries is


def instance(e: Elaborator, at: int, class_: str, subject: Named, entry: Entry) -> Term:
    key = entry, class_, id(subject.definition)
    if key not in e.constants.derived:
        e.constants.derived[key] = _Deriver(e, at, class_, subject, entry).derive()
    derived = e.constants.derived[key]
    values = subject.definition.at(subject.args)
    given = [dictionaries.find(e, at, class_, substitute(v, values)) for v in derived.premises]
    finished = e.unifier.finished(subject, at)
    if derived.keeps_equality and all(map(is_equality, given)):
        return equality(finished)
    operands = [] if class_ == "Inhabited" else [fresh(name, finished) for name in "ab"]
    body = build.call(derived.definition, *finished.args, *given, *operands)
    return dictionary(class_, finished, build.function(operands, body))


class _Deriver:
    def __init__(self, e: Elaborator, at: int, class_: str, subject: Named, entry: Entry) -> None:
        self.e, self.at, self.class_ = e.constants.elaborator(entry), at, class_
        own, data = e.constants.entry(subject), subject.definition
        if not own or not isinstance(data, Inductive) or class_ == "ToString":
            raise Doubt(f"deriving {class_}", f"the `{class_}` of {subject} is not known", at)
        self.entry, self.data, self.type = own, data, Named(data, data.variables)
        self.place = entry  # where the `deriving` stands
        self.name = f"{data.name}.inst{class_}.{METHODS[class_]}"
        self.dictionaries: dict[TypeVar, Var] = {}

    def derive(self) -> Derived:
        if self.class_ == "Inhabited":
            return self._inhabitant()
        fields = [type_ for each in self.data.constructors for type_ in self._field_types(each)]
        others = [each for each in fields if each != self.type]
        # Lean makes the function `partial`, and so hides its value, if the type is nested or
        # mutual. For `Ord` it does so for any recursive type.
        cycle = self.data.cycle
        inner = (node.definition for node in walk(*others) if isinstance(node, Named))
        if cycle and (self.class_ == "Ord" or cycle.members[1:] or self.data in inner):
            message = f"the `{self.class_}` derived for {self.data.name} is `partial`"
            raise Doubt("partial def", message, self.at)
        keeps = self.class_ == "BEq" and all(is_equality(self._find(each)) for each in others)
        self._assume()
        a, b = (Var(self._unused(name), self.type) for name in "ab")
        hidden = (*self.data.variables, *self.dictionaries.values())
        binders = (*(Variable(each, explicit=False) for each in hidden), Variable(a), Variable(b))
        result = BOOL if self.class_ == "BEq" else ORDERING
        stand_in = function_stand_in(self.name, binders, result)

        def compare(type_: Type, left: Term, right: Term) -> Term:
            if type_ == self.type:
                return build.call(stand_in, *hidden, left, right)
            return invoke(self._find(type_), left, right)

        body: Term
        try:
            body = match(build.prim(Op.PAIR, a, b), self._rows(compare), result)
        except IllTyped:  # the type of a field depends on another
            body = Unread(f"{self.data.name} has a dependent field", "dependent field", result)
        made = Definition(self.name, binders, body, self.data.origin, location=self.data.location)
        made = Cycle(made).member(self.name) if cycle else made
        return Derived(made, tuple(self.dictionaries), keeps)

    def _rows(self, compare: Callable[[Type, Term, Term], Term]) -> list[Alternative]:
        """Values of one constructor are compared field by field. `Ord` puts the constructors in
        the order in which they are declared."""
        rows = []
        for each in self.data.constructors:
            (xs, left), (ys, right) = self._pattern(each), self._pattern(each)
            results = list(map(compare, self._field_types(each), xs, ys))
            rows.append(Alternative((*xs, *ys), _pair(left, right), self._combined(results)))
            if self.class_ == "Ord" and each is not self.data.constructors[-1]:
                other = fresh("_", self.type)
                rows.append(Alternative((*xs, other), _pair(left, other), _ordering("lt")))
                rows.append(Alternative((other, *ys), _pair(other, right), _ordering("gt")))
        if self.class_ == "BEq" and self.data.constructors[1:]:
            rest = fresh("_", self.type * self.type)
            rows.append(Alternative((rest,), rest, build.call(lookup("Bool.false"))))
        return rows

    def _pattern(self, constructor: Constructor) -> tuple[list[Var], Term]:
        fields = [fresh(each.name, each.type) for each in constructor.fields]
        return fields, construct(self.type, constructor.name, *fields)

    def _combined(self, results: Sequence[Term]) -> Term:
        def both(rest: Term, first: Term) -> Term:
            if self.class_ == "BEq":
                return build.call(lookup("Bool.and"), first, rest)
            return build.prim(Op.ITE, build.prim(Op.EQ, first, _ordering("eq")), rest, first)

        if results:
            return reduce(both, reversed(results))
        return build.call(lookup("Bool.true")) if self.class_ == "BEq" else _ordering("eq")

    def _inhabitant(self) -> Derived:
        """The first constructor whose fields all have a `default`. Only if there is none does Lean
        assume that the type's parameters have one, and try again."""
        for _ in range(2):
            for constructor in self.data.constructors:
                try:
                    value = self._default(constructor)
                except Absent:
                    continue
                used = {key: var for key, var in self.dictionaries.items() if var in value.free}
                hidden = (*self.data.variables, *used.values())
                binders = tuple(Variable(each, explicit=False) for each in hidden)
                made = Definition(
                    self.name, binders, value, self.data.origin, location=self.data.location
                )
                return Derived(made, tuple(used))
            self._assume()
        raise Doubt("deriving Inhabited", f"the `default` of {self.type} is not known", self.at)

    def _default(self, constructor: Constructor) -> Term:
        """Each field is the `default` of its type. Only in a structure does it first take its value
        from the `default` of a parent, or failing that from its own default value."""
        declared = self.e.constants.declared(self.entry)
        if constructor.conditions and self.data.constructors[1:]:
            raise Doubt("deriving Inhabited", f"`{constructor.name}` takes a proof", self.at)
        maker = declared.literal or declared.members[constructor.name]
        values: dict[Node, Node] = {var: var for var in self.data.variables}
        inherited = self._inherited(self.type)
        values |= {
            p.var: inherited[p.name] for p in maker.parameters if p.var and p.name in inherited
        }
        pending = [each for each in maker.parameters if each.var and each.var not in values]
        if not declared.literal:
            pending = [replace(each, optional=False, default=None) for each in pending]
        while pending:
            unknown = {each.var for each in pending}
            ready = (p for p in pending if not (p.default or p.type).free & unknown)
            field = next(ready, None)
            if not field or not field.var or (field.optional and not field.default):
                raise Doubt("default value", f"a default in {self.type} is not known", self.at)
            wanted = substitute(field.type, values)
            values[field.var] = (
                substitute(field.default, values) if field.default else invoke(self._find(wanted))
            )
            pending.remove(field)
        value = maker.make([values[each.var] for each in maker.parameters if each.var])
        assert isinstance(value, Term)
        return value

    def _inherited(self, type_: Type) -> dict[str, Term]:
        """The fields that the `default`s of its parents give, or those of their parents in turn."""
        constants, at, found = self.e.constants, self.at, dict[str, Term]()
        structure = constants.structure(type_)
        for name in structure.parents if structure else ():
            parent = self._field(fresh("self", self.e.unifier.finished(type_, at)), name).type
            entry, inner = constants.entry(parent), constants.structure(parent)
            doubt = Doubt("default value", f"a default in {self.type} is not known", at)
            if not (entry and inner and inner.literal) or entry.keyword == "class":
                raise doubt
            try:
                whole = invoke(self._find(parent))
            except Absent:
                fields = self._inherited(parent)
            else:
                data = (
                    p.name for p in inner.literal.parameters if p.var and p.name in inner.leaves
                )
                fields = {each: self._field(whole, each).build() for each in data}
            if any(found.setdefault(each, value) != value for each, value in fields.items()):
                raise doubt
        return found

    def _field(self, whole: Term, name: str) -> Value:
        owner = tree.embedded(self.at, Value.of(self.at, whole))
        return self.e.value(tree.Field(self.at, owner, name))

    def _field_types(self, constructor: Constructor) -> list[Type]:
        """As they are written: a `def` may have instances other than those of its value."""
        constant = self.e.constants.declared(self.entry).members.get(constructor.name)
        written = {each.var: each.type for each in constant.parameters} if constant else {}
        return [written.get(each, each.type) for each in constructor.fields]

    def _find(self, type_: Type) -> Term:
        named = [node for node in walk(type_) if isinstance(node, Named)]
        if any(map(self._may_be_derived_first, named)):
            message = f"`{self.class_}` is derived for {self.type} and {type_} at once"
            raise Doubt(f"deriving {self.class_}", message, self.at)
        if self.class_ == "BEq" and any(isinstance(each.definition, UnreadType) for each in named):
            # It may be `Float`, where `==` is not equality.
            raise Doubt("deriving BEq", f"the `==` of {type_} is not known", self.at)
        return dictionaries.find(self.e, self.at, self.class_, type_)

    def _may_be_derived_first(self, other: Named) -> bool:
        """Whether the same command derives an instance for this other type too. Lean derives them
        in turn, each seeing those before it, and we do not follow that order."""
        entry = self.e.constants.entry(other)
        if not entry or entry is self.entry:
            return False
        if self.place.keyword == "deriving instance":
            return short_name(entry.name) in map(short_name, names_in(self.place.text))
        return entry in (self.entry.mutual or ())

    def _assume(self) -> None:
        for each in self.data.variables:
            if isinstance(each, TypeVar) and each not in self.dictionaries:
                var = Var(self._unused("inst"), dictionaries.class_type(self.class_, each))
                self.dictionaries[each] = var
                self.e.bind("_", Local("_", self.at, Value.of(self.at, var), instance=True))

    def _unused(self, name: str) -> str:
        taken = (*self.data.variables, *self.dictionaries.values())
        return unused_name(name, {each.name for each in taken})


def _pair(left: Term, right: Term) -> Term:
    return build.prim(Op.PAIR, left, right)


def _ordering(name: str) -> Term:
    return construct(ORDERING, name)
