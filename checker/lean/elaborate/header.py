"""A declaration's binders: the section variables it takes, auto-bound names, and its own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from checker.lean.elaborate import library, type_fields
from checker.lean.elaborate.binders import display_name
from checker.lean.elaborate.values import (
    SORT,
    Constant,
    Local,
    Meaning,
    Parameter,
    Value,
    carries_data,
)
from checker.lean.errors import Doubt, Unreadable, mismatch
from checker.lean.project.environment import Environment
from checker.lean.project.names import Global
from checker.lean.project.outline import Entry
from checker.lean.project.variables import SectionVariable, may_auto_bind
from checker.lean.syntax import tree
from checker.lean.syntax.notation import claimed_notation
from checker.library.hierarchy import shared_operations
from checker.library.registry import lookup
from checker.logic import build
from checker.logic.definitions import Binder, Hypothesis, Variable
from checker.logic.node import Node
from checker.logic.statement import unused_name
from checker.logic.terms import Call, Term, Var
from checker.logic.types import Type, TypeVar, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

# Instances of `Decidable`, any two of which agree, as two proofs do.
_DECISIONS = ("Classical.dec", "Classical.propDecidable")


class Header:
    """The binders of one declaration.

    A section variable is elaborated when it is first mentioned, so an unreadable one costs only the
    declarations that take it.
    """

    def __init__(self, e: Elaborator) -> None:
        self.e = e
        self._outermost = e.environment
        self.section = e.constants.sections.at(e.environment.entry)
        self.taken: set[SectionVariable] = set()
        self.auto_bound: dict[str, Local] = {}
        self.equated: set[str] = set()  # the names that a hypothesis equates with a `fun`
        self.own: list[Local] = []
        self.is_open = True  # auto-binding ends where the body of a definition starts
        self.has_tactics = False
        # The free variables of the propositions that are proved inside the declaration, by tactics
        # and by other terms. See `_within_reach`.
        self.in_tactics: set[Node] = set()
        self.in_proofs: set[Node] = set()
        self.defining: dict[Entry, Constant] = {}  # how a body sees what is being declared
        self._elaborated: dict[SectionVariable, Local] = {}
        self.names: set[str] = set()  # of the variables made so far
        self._in_progress: list[SectionVariable] = []
        if self.section.fault:
            raise self.section.fault

    def environment(self, origin: tree.Origin | None = None) -> Environment:
        if origin and isinstance(origin.notation, Entry):
            return self.e.environment.shared.at(origin.notation)
        return self.e.environment

    def resolve(self, name: tree.Name) -> tuple[list[Global], list[str]]:
        return self.environment(name.origin).resolve(name.text, self._own_entry())

    def exact(self, name: str) -> Global | None:
        entry = self._own_entry()
        return (
            Global(name, entry) if entry and entry.name == name else self.e.environment.exact(name)
        )

    def _own_entry(self) -> Entry | None:
        entry = self.e.environment.entry
        return entry if entry in self.defining and not self._in_progress else None

    def local(self, name: str, origin: tree.Origin | None = None) -> Local | None:
        found = self._lookup(name, origin)
        if not isinstance(found, SectionVariable):
            return found
        return self.peek(found) if self._in_progress and not origin else self.take(found)

    def is_local(self, name: tree.Name) -> bool:
        """Whether the name is bound. Unlike `local`, this does not take a section variable."""
        if self._in_progress and not name.origin:
            earlier = (each.binder.name for each in self.in_scope())
            return name.text in self.e.locals or name.text in earlier
        return bool(self._lookup(name.text, name.origin))

    def _lookup(self, name: str, origin: tree.Origin | None) -> Local | SectionVariable | None:
        if found := self.e.locals.get(tree.marked(name, origin)):
            return found
        section = self.section
        if origin and isinstance(origin.notation, Entry):
            if origin.notation not in self.e.environment.scope.local:
                return None
            section = self.e.constants.sections.at(origin.notation)
        elif self._in_progress:
            mentions = self._in_progress[-1].mentions
            return next((each for each in mentions if each.binder.name == name), None)
        return section.by_name.get(name) or self.auto_bound.get(name)

    def auto_bind(self, name: tree.Name) -> Local | None:
        allowed = self.is_open and not (name.origin or self._in_progress or self.e.printed)
        if not allowed or not may_auto_bind(
            name.text, self.e.environment, name.text in self.equated
        ):
            return None
        local = Local(name.text, name.at, explicit=False)
        return self.auto_bound.setdefault(name.text, local)

    def meaning(self, local: Local, at: int, expected: Type | None) -> Meaning:
        if local.proves:
            raise Unreadable("proofs as data", f"the proof `{local.name}` is used as data", at)
        if local.meaning is None:
            type_ = SORT if expected is SORT else self.e.unifier.new_type()
            local.meaning = self._variable(local, type_)
        meaning = local.meaning
        return meaning if isinstance(meaning, Type) else Value(at, meaning.type, meaning.build)

    def is_proof(self, syntax: tree.Syntax) -> bool:
        """Whether a term is plainly a proof: a hypothesis or a theorem is at its head."""
        match tree.bare(syntax):
            case tree.Apply(_, head) | tree.Field(_, head):
                return self.is_proof(head)
            case tree.Name() as name:
                if local := self.local(name.text.partition(".")[0], name.origin):
                    return bool(local.proves) and not local.instance
                entries = [each.entry for each in self.resolve(name)[0]]
                is_theorem = [bool(entry and not entry.is_definition) for entry in entries]
                return all(is_theorem) if entries else name.text.startswith(_DECISIONS)
        return False

    def use_proof(self, proof: tree.Syntax) -> Value | None:
        """Note what a proof mentions. If it is just a hypothesis, give what that says."""
        whole = tree.bare(proof)
        self.has_tactics |= any(isinstance(each, tree.Skipped) for each in tree.descendants(proof))
        for name in sorted(tree.free_names(proof)):
            if local := self.local(name):
                local.passed_on = True
        local = self.local(whole.text) if isinstance(whole, tree.Name) else None
        if isinstance(whole, tree.Number) or (local and local.meaning):
            raise mismatch("a value stands where a proof is expected", proof.at)
        return local.proves if local else None

    def in_scope(self) -> Sequence[SectionVariable]:
        """The section variables that are visible. In the type of one, only the earlier ones are."""
        variables = self.section.variables
        return (
            variables[: variables.index(self._in_progress[-1])] if self._in_progress else variables
        )

    def may_occur(self, variable: SectionVariable) -> bool:
        """Whether a term that has been elaborated so far can mention it."""
        return variable in self._elaborated

    def build(self) -> None:
        """Build the declaration's own binders, which may take section variables as instances."""
        for local in self.own:
            if local.proves:
                local.proves.build()

    def take(self, variable: SectionVariable) -> Local:
        for each in variable.closure():
            self.peek(each)
            self.taken.add(each)
        return self.peek(variable)

    def peek(self, variable: SectionVariable) -> Local:
        """Elaborate a section variable without taking it."""
        if variable not in self._elaborated:
            self._elaborated[variable] = self._elaborate(variable)
            if variable.binder.type is None:
                # Its type is settled by the first variable that mentions it.
                users = [each for each in self.section.variables if variable in each.mentions]
                if users and users[0] not in self._in_progress:
                    self.peek(users[0])
        return self._elaborated[variable]

    def _elaborate(self, variable: SectionVariable) -> Local:
        """Lean elaborates a `variable` anew for each declaration, so the names in its type are
        resolved at the declaration."""
        e, name = self.e, variable.binder.name
        if variable.is_auto_bound and self._outermost.resolve(name)[0]:
            message = f"`{name}` was a variable, and has since been declared"
            raise Doubt("shadowed variable", message, place=variable.entry.place())
        if rewritten := self._outermost.rewritten_since(variable.entry, variable.tokens):
            raise claimed_notation(rewritten, self._outermost.entry.command.at)
        bracket = self.section.brackets.get(variable, variable.binder.bracket)
        self._in_progress.append(variable)
        try:
            with e.scope({}, self._outermost), e.settled():
                local = self._local(replace(variable.binder, bracket=bracket))
            self._check(local)
        except Unreadable as error:
            error.place = error.place or variable.entry.place(error.at)
            raise
        finally:
            self._in_progress.pop()
        return local

    def _check(self, local: Local) -> None:
        """Builds a variable's type and term now. The variable is cached, so it must not depend on
        unifications that `failure_of` may undo later."""
        unifier = self.e.unifier
        for value in (local.proves, local.meaning):
            if isinstance(value, Value) and not unifier.is_unknown(value.type):
                value.type = unifier.resolve(value.type)
                value.build()

    def declare(self, binder: tree.Binder) -> Local:
        match binder.type and tree.bare(binder.type):
            case tree.Operator(_, "=", (tree.Name(_, name), right)):
                if isinstance(value := tree.bare(right), tree.Binding) and value.symbol == "fun":
                    self.equated.add(name)
        local = self._local(binder)
        self.own += (*local.before, local)
        for each in local.before:
            self.e.bind("_", each)
        self.e.bind(binder.name, local)
        return local

    def add_parameter(self, name: str, type_: Type) -> Term:
        """Adds a parameter that the source does not write, such as an operand of an instance."""
        local = Local(name, self.e.environment.entry.command.at)
        local.meaning = value = self._value(local, type_)
        self.own.append(local)
        return value.build()

    def _local(self, binder: tree.Binder) -> Local:
        e, bracket = self.e, binder.bracket
        if binder.relation or binder.pattern:
            raise Unreadable("binder", "this binder is not supported", binder.at)
        local = Local(binder.name, binder.at, instance=bracket == "[", explicit=bracket == "(")
        if binder.type is None and binder.default is None:
            return local
        stated = binder.type or tree.Hole(binder.at)
        match tree.bare(stated):
            case tree.Apply(_, tree.Name(_, "outParam" | "semiOutParam" as marker), (stated,)):
                local.is_output = marker == "outParam"
        type_ = SORT if isinstance(tree.bare(stated), tree.Sort) else e.sort(stated)
        if isinstance(type_, Value):
            local.proves, local.optional = type_, binder.default is not None
            return local
        if local.instance and type_name(type_) == library.MEASURE:
            local.name = "volume"  # of `[MeasureSpace α]`
        type_ = type_fields.opened(e, type_, partial(self._type_field, local))
        for prop in dict.fromkeys(type_fields.instances(e, type_)) if local.before else ():
            proves = Value.of(local.at, prop)
            local.before += (Local("_", local.at, proves=proves, instance=True, explicit=False),)
        local.meaning = self._variable(local, type_)
        if default := binder.default:
            local.optional = True
            # A default that cannot be read matters only to those who leave the argument out.
            is_used = e.environment.entry.is_definition or binder.type is None
            if is_used and not e.failure_of(lambda: self._default(default, type_)):
                local.default = self._default(default, type_)
        return local

    def _type_field(self, owner: Local, name: str) -> Type:
        local = Local(f"{display_name(owner.name)}.{name}", owner.at, explicit=False)
        local.meaning = made = TypeVar(self._unused(local))
        owner.before += (local,)
        return made

    def _default(self, syntax: tree.Syntax, type_: Type) -> Value:
        with self.e.settled():
            value = self.e.check(syntax, type_)
        return Value.of(value.at, value.build())

    def _variable(self, local: Local, type_: Type) -> Meaning:
        return TypeVar(self._unused(local)) if type_ is SORT else self._value(local, type_)

    def _value(self, local: Local, type_: Type) -> Value:
        name = self._unused(local)
        return Value(local.at, type_, lambda: Var(name, self.e.unifier.finished(type_, local.at)))

    def _unused(self, local: Local) -> str:
        is_anonymous = local.instance and local.name in ("", "_")
        name = unused_name("inst" if is_anonymous else display_name(local.name), self.names)
        self.names.add(name)
        return name

    def section_names(self) -> set[str]:
        """Those that the section's variables have taken so far."""
        meanings = (one.meaning for v in self._elaborated.values() for one in (*v.before, v))
        known = (
            m for m in meanings if not isinstance(m, Value) or self.e.unifier.is_complete(m.type)
        )
        found = (each.build() if isinstance(each, Value) else each for each in known)
        return {each.name for each in found if isinstance(each, Var | TypeVar)}

    def locals(self) -> list[Local]:
        """All the binders, in Lean's order: section variables, auto-bound names, then its own."""
        taken = [self.peek(each) for each in self.section.variables if each in self.taken]
        taken = [each for local in taken for each in (*local.before, local)]
        return [*taken, *self.auto_bound.values(), *self.own]

    def parameter(self, local: Local) -> Parameter:
        name = "" if local.name == "_" else local.name
        common = {
            "explicit": local.explicit,
            "instance": local.instance,
            "optional": local.optional,
            "is_output": local.is_output,
        }
        if local.proves:
            return Parameter(name, None, SORT, local.proves.build(), default=None, **common)
        meaning = local.meaning
        var = meaning.build() if isinstance(meaning, Value) else meaning
        if not isinstance(var, Var | TypeVar):
            raise Unreadable("unknown type", f"`{local.name}` has no known type", local.at)
        type_ = self.e.unifier.resolve(meaning.type) if isinstance(meaning, Value) else SORT
        default = local.default.build() if local.default else None
        return Parameter(name, var, type_, None, default=default, **common)

    def binders(self) -> list[Binder]:
        """The finished binders. Call it after every term is built, since only then is it known
        which hypotheses are passed to a term as proofs."""
        pairs = [(local, self.parameter(local)) for local in self.locals()]
        binders: list[Binder] = []
        reached = self._within_reach([each.prop for _, each in pairs if each.prop])
        structures: list[Call] = []
        for local, each in pairs:
            if each.instance and each.var and type_name(each.type) == library.MEASURE:
                # `[MeasureSpace α]` brings a σ-algebra along with its measure.
                points = self.e.unifier.unaliased(library.element(each.type))
                space = build.call(lookup("MeasurableSpace"), points)
                self._add_structure(structures, space, local)
            if each.var:
                binders.append(Variable(each.var, each.explicit, each.default, each.instance))
            elif prop := each.prop:
                instance = each.instance or carries_data(prop)
                is_reached = not prop.free.isdisjoint(reached[instance])
                structural = local.passed_on or prop in self.e.required or is_reached
                binders.append(Hypothesis(each.name, prop, instance, structural, each.explicit))
                self._add_structure(structures, prop, local)
                self._check_shown(prop, local)
        return binders

    def _check_shown(self, prop: Term, local: Local) -> None:
        """A page hides instances. An author binds one as `{le : LE β}`, with no square brackets, so
        as to make another from it: `maxOn f xs = minOn f xs` is true with `le.opposite` on the
        right. Only σ-algebras are bound so as a matter of course."""
        has_operations = isinstance(prop, Call) and prop.definition.instances is not None
        if self.e.printed and has_operations and not local.instance:
            message = f"the page hides which terms use `{local.name}`, and which another instance"
            raise Doubt("hidden instance", message, local.at)

    def _within_reach(self, hypotheses: list[Term]) -> dict[bool, frozenset[Node]]:
        """The variables whose hypotheses (at `False`) or instances (at `True`) a proof inside the
        statement may use without naming them.

        `⟨j, by omega⟩ : Fin n` may use any fact about `j` and `n`, and then any about the variables
        of those facts. The proof `Finset.univ_nonempty` may use any instance about its type.
        """
        reached = frozenset(self.in_tactics)
        while wider := [p.free for p in hypotheses if p.free & reached and p.free - reached]:
            reached = reached.union(*wider)
        return {False: reached, True: reached | self.in_proofs}

    def _add_structure(self, structures: list[Call], prop: Term, local: Local) -> None:
        """Records a class that carries data, such as `Monoid M`, and refuses it if it is ambiguous.

        Our terms do not say which instance an operation comes from. So the class must be on a type
        variable, must not be assumed twice, and must share no operation with another class.
        """
        if isinstance(prop, Call) and carries_data(prop):
            # The judge tries other topologies on a known type, as it does on a type variable.
            is_free = isinstance(prop.args[0], TypeVar) or (
                prop.definition.name == "TopologicalSpace"
                and not self.e.environment.entry.is_definition
            )
            if prop in structures or not is_free:
                raise Unreadable("second instance", f"`{prop}` adds a second structure", local.at)
            for rival in structures:
                if shared := shared_operations(rival, prop):
                    message = f"`{rival}` and `{prop}` each give their own `{min(shared)}`"
                    raise Unreadable("second instance", message, local.at)
            structures.append(prop)
