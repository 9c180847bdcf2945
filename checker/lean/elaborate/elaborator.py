"""The state of elaborating one declaration, and the dispatch on each kind of syntax.

As in Lean, what cannot be elaborated until a type is known is postponed (`when`), and a numeral
whose type nothing fixes gets a default at the end of a `settled` block.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from checker.lean.elaborate import (
    application,
    arithmetic,
    binders,
    lets,
    literals,
    local_functions,
    matching,
    matrices,
    operators,
    proofs,
    records,
    type_fields,
)
from checker.lean.elaborate.coercions import coerce, coerce_to_type
from checker.lean.elaborate.header import Header
from checker.lean.elaborate.instances.reliance import Reliance
from checker.lean.elaborate.overloads import Overloads
from checker.lean.elaborate.unifier import Unifier
from checker.lean.elaborate.values import SORT, Alias, Local, Meaning, Transformed, Untyped, Value
from checker.lean.errors import MAX_STEPS, Doubt, Unreadable, type_as_value
from checker.lean.project.classes import provides
from checker.lean.project.environment import Environment
from checker.lean.syntax import tree
from checker.logic.names import HYGIENE_MARK
from checker.logic.terms import Term
from checker.logic.types import INT, NAT, PROP, Type

if TYPE_CHECKING:
    from checker.lean.elaborate.constants import Constants


@dataclass
class _Postponed:
    ready: Callable[[], bool]
    run: Callable[[], None]
    forcible: bool  # as a last resort, it may run before it is ready
    locals: Mapping[str, Local]
    environment: Environment


class Elaborator:
    def __init__(self, constants: Constants, environment: Environment) -> None:
        self.constants, self.environment = constants, environment
        self.printed = constants.printed  # the text is Lean's output, which hides types
        self.unifier = Unifier()
        self.header = Header(self)
        self.locals: Mapping[str, Local] = {}
        self.postponed: list[_Postponed] = []
        self.untyped: list[tuple[Untyped, Type, int]] = []  # types that may need a default
        self.required: set[Term] = set()  # propositions that the constants used need proofs of
        self.reliance = Reliance(self)
        self.overloads = Overloads(self)
        self.local_functions = local_functions.LocalFunctions()
        self.unread_parts = 0
        self.types_met: set[Type] = set()  # with their aliases, which built terms lose
        self.is_choosing = False  # among the meanings of an overloaded name or notation
        self._steps = 0
        self._floor = 0, 0  # how much of `postponed` and of `untyped` lies outside `apart`

    def step(self, at: int) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise Doubt("elaboration limit", "too many steps to elaborate", at)

    def enter_body(self) -> None:
        """In a `module`, the body of a definition may see more than its header."""
        inner = self.environment.in_body()
        if inner.is_public != self.environment.is_public:
            self.header.build()
            self.reliance.check_noted()
            self.environment, self.reliance = inner, Reliance(self)

    def reducibility(self, alias: Alias) -> str:
        if isinstance(alias, Transformed):
            return "semireducible"
        entry = self.constants.entries.get(alias)
        return self.environment.reducibility(entry) if entry else "reducible"

    def meaning(self, syntax: tree.Syntax, expected: Type | None = None) -> Meaning:
        """`expected` guides elaboration, but the result need not have that type."""
        self.step(syntax.at)
        match syntax:
            case tree.Name() | tree.Apply() | tree.Field() | tree.Constant() | tree.DotName():
                erased = proofs.elaborate(self, syntax, expected)
                found = erased or application.elaborate(self, syntax, expected)
                self.types_met.add(found.type if isinstance(found, Value) else found)
                return found
            case tree.Operator():
                return operators.elaborate(self, syntax, expected)
            case tree.Parentheses():
                return self.meaning(syntax.inner, expected)
            case tree.Choice():
                return self.overloads.notation(syntax, expected)
            case tree.Number():
                return arithmetic.numeral(self, syntax, expected)
            case tree.Text():
                return literals.text(syntax)
            case tree.Binding():
                return binders.elaborate(self, syntax, expected)
            case tree.Ascription():
                return self._ascription(syntax)
            case tree.If():
                return matching.conditional(self, syntax, expected)
            case tree.Let():
                return lets.elaborate(self, syntax, expected)
            case tree.LocalFunctions():
                return local_functions.elaborate(self, syntax, expected)
            case tree.Match():
                return matching.elaborate(self, syntax, expected)
            case tree.Sequence():
                return literals.sequence(self, syntax, expected)
            case tree.Record():
                return records.record(self, syntax, expected)
            case tree.Opening(at, text, body):
                with self.scope(environment=self.environment.opening(text, at)):
                    return self.meaning(body, expected)
            case tree.Embedded():
                embedded: Meaning = syntax.elaborate(expected)
                return embedded
            case tree.Rest() | tree.NamedPattern():
                raise Unreadable("pattern", "a pattern stands where a term belongs", syntax.at)
            case tree.Hole():
                return self.hole(syntax.at, expected)
            case tree.Skipped():
                return proofs.tactics(self, syntax, expected)
            case tree.Explicit():
                raise Unreadable("@", "`@` is not supported", syntax.at)
        raise Unreadable("types as values", "`Type` is not supported here", syntax.at)

    def value(self, syntax: tree.Syntax, expected: Type | None = None) -> Value:
        meaning = self.meaning(syntax, expected)
        if isinstance(meaning, Type):
            raise type_as_value(syntax.at)
        return meaning

    def check(self, syntax: tree.Syntax, expected: Type) -> Value:
        return coerce(self, self.value(syntax, expected), expected)

    def proposition(self, syntax: tree.Syntax) -> Value:
        return self.check(syntax, PROP)

    def sort(self, syntax: tree.Syntax) -> Meaning:
        """A type, or a proposition."""
        return coerce_to_type(self, self.meaning(syntax, SORT))

    def type(self, syntax: tree.Syntax) -> Type:
        meaning = self.sort(syntax)
        if isinstance(meaning, Value):
            raise Unreadable("proofs as data", "a proposition stands for a type", syntax.at)
        return meaning

    def value_type(self, expected: Type | None) -> Type:
        """The type expected of a value, or else one that is still to be found."""
        return expected if expected and expected is not SORT else self.unifier.new_type()

    def hole(self, at: int, expected: Type | None) -> Meaning:
        if expected is SORT:
            return self.unifier.new_type()
        meta = self.unifier.new_term(expected or self.unifier.new_type())
        return Value(at, meta.type, lambda: self.unifier.finished(meta, at))

    def _ascription(self, syntax: tree.Ascription) -> Meaning:
        if syntax.type is None:
            with self.settled():
                return self.value(syntax.inner)
        if isinstance(syntax.type, tree.Sort):
            return self.type(syntax.inner)
        with self.settled():
            type_ = type_fields.to_infer(self, self.type(syntax.type))
        written = self.value(syntax.inner, type_)
        value = coerce(self, written, type_)
        if matrices.is_renaming(self, written.type, type_) and not syntax.is_kept:
            return written
        return Value(value.at, type_, value.build) if syntax.is_kept or self.printed else value

    @contextmanager
    def scope(
        self, locals_: Mapping[str, Local] | None = None, environment: Environment | None = None
    ) -> Iterator[None]:
        """Names bound inside are gone afterwards."""
        outer = self.locals, self.environment
        self.locals = self.locals if locals_ is None else locals_
        self.environment = environment or self.environment
        try:
            yield
        finally:
            self.locals, self.environment = outer

    def bind(self, name: str, local: Local) -> None:
        """Brings a name into scope. A variable that is anonymous or shadowed stays under a hidden
        name, as it may still be an instance."""
        hidden = f"_{len(self.locals)}{HYGIENE_MARK}"
        if name in self.locals:
            self.locals = {hidden if key == name else key: old for key, old in self.locals.items()}
        self.locals = {**self.locals, hidden if name == "_" else name: local}

    def when(
        self,
        at: int,
        ready: Callable[[], bool],
        run: Callable[[], Meaning],
        expected: Type | None,
        forcible: bool = False,
    ) -> Meaning:
        """Elaborate now if ready. Otherwise give a value that is filled in once it is."""
        if ready():
            return run()
        type_ = self.value_type(expected)
        result: list[Value] = []

        def resume() -> None:
            meaning = run()
            if isinstance(meaning, Type):
                raise type_as_value(at)
            result[:] = [coerce(self, meaning, type_)]

        def make() -> Term:
            if not result:
                raise Unreadable("unknown type", "the type of this term cannot be inferred", at)
            return result[0].build()

        self.postponed.append(_Postponed(ready, resume, forcible, self.locals, self.environment))
        return Value(at, type_, make)

    def resume(self, start: int, force: bool = False) -> None:
        """Run what has become ready among the work postponed since `start`."""
        while len(self.postponed) > start:
            waiting = self.postponed[start:]
            ready = [job for job in waiting if job.ready()]
            ready = ready or [job for job in waiting if force and job.forcible][:1]
            if not ready:
                return
            done = set(map(id, ready))
            self.postponed[start:] = [job for job in waiting if id(job) not in done]
            for job in ready:
                with self.scope(job.locals, job.environment), self.apart():
                    job.run()

    @contextmanager
    def settled(self) -> Iterator[None]:
        """At the end of the block, what it has postponed is run, and its numerals get default
        types."""
        with self.apart():
            yield
            self.apply_defaults(force=True)

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Inside the block, `apply_defaults` leaves alone whatever was pending before it."""
        outer, self._floor = self._floor, (len(self.postponed), len(self.untyped))
        try:
            yield
        finally:
            self._floor = outer

    def apply_defaults(self, force: bool = False) -> None:
        start, first = self._floor
        self.resume(start, force)
        while batch := self.untyped[first:]:
            del self.untyped[first:]
            exponents = [type_ for kind, type_, _ in batch if kind is Untyped.EXPONENT]
            for kind, type_, at in sorted(batch, key=lambda item: item[0]):
                if self.unifier.is_unknown(type_):
                    self._default(kind, type_, at, exponents)
                    self.resume(start, force)

    def _default(self, kind: Untyped, type_: Type, at: int, exponents: list[Type]) -> None:
        if self.printed:
            what = "an exponent" if kind is Untyped.EXPONENT else "a numeral"
            raise Unreadable("hidden type", f"the page hides the type of {what}", at)
        self.check_defaults(at)
        if kind is Untyped.DECIMAL:
            raise Unreadable("Float", "a decimal with no stated type is a Float", at)
        resolve = self.unifier.resolve
        if kind is Untyped.NEGATION and resolve(type_) in map(resolve, exponents):
            raise Unreadable("negative exponent", "a negative exponent needs a type", at)
        self.unifier.unify(type_, INT if kind is Untyped.NEGATION else NAT)

    def check_defaults(self, at: int, *operations: str) -> None:
        """Refuses to default a numeral to ℕ if a `@[default_instance]` might give it another type.

        Such an instance matters only while its class is being searched for. `operations` are those
        being searched for. With none, any may be.
        """
        for instance in (each for each in self.environment.instances if each.is_default):
            class_ = instance.class_
            if isinstance(class_, str):
                is_sought = not operations or not provides(class_).isdisjoint(operations)
            else:
                is_sought = bool(self.postponed) and not operations
            if is_sought:
                message = "a `default_instance` may give this numeral another type"
                raise Doubt("default instance", f"{message} ({instance.entry.place()})", at)

    def failure_of(self, attempt: Callable[[], object]) -> Unreadable | None:
        """Runs the attempt, and undoes its unifications and postponed work. Gives its error, if
        any."""
        count, postponed, untyped = len(self.unifier.assigned), self.postponed[:], self.untyped[:]
        try:
            attempt()
        except Unreadable as error:
            return error
        finally:
            self.unifier.undo(count)
            self.postponed, self.untyped = postponed, untyped
        return None
