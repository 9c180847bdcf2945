"""The monads that we read, and the terms that their operations make.

Our type variables cannot range over monads. So each operation is expanded for the monad at hand:
`>>=` on `Option` becomes `Option.bind`.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import dropwhile, takewhile
from typing import TYPE_CHECKING, cast

from checker.lean.elaborate import library
from checker.lean.elaborate.calls import call_library
from checker.lean.elaborate.instances.goals import reduced
from checker.lean.elaborate.instances.reliance import may_change_meaning
from checker.lean.elaborate.values import Transformed, Value
from checker.lean.errors import Unreadable, mismatch
from checker.lean.project.classes import Class
from checker.lean.project.instances import Instance
from checker.lean.syntax.tokens import words
from checker.logic import build, data
from checker.logic.binding import bind, fresh, opened
from checker.logic.frozen import frozen
from checker.logic.terms import Bind, Binding, Term
from checker.logic.types import Fun, Named, Type, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_PURE = {
    "Option": "Option.some",
    "Except": "Except.ok",
    "Id": "",
    **{name: f"{name}.singleton" for name in ("List", "Multiset")},
    "PMF": "PMF.pure",
}
_FAILURE = {"Option": "Option.none", "List": "List.nil"}
_CLASSES = words(
    "Monad Functor Applicative Pure Bind Seq SeqLeft SeqRight Alternative AlternativeMonad OrElse "
    "HOrElse MonadExcept MonadExceptOf MonadState MonadStateOf MonadReader MonadReaderOf "
    "MonadLift MonadLiftT"
)


def is_monadic(class_: Class, _: str) -> bool:
    return class_ in _CLASSES


@frozen
class Monad:
    e: Elaborator
    at: int
    type: Named  # the monad at some type, which is its last argument

    @classmethod
    def of(cls, e: Elaborator, at: int, type_: Type) -> Monad:
        found = e.unifier.resolve(type_)
        found = found if type_name(found) == "Id" else seen(e, found)
        alias = found.definition if isinstance(found, Named) else None
        kind: type[Monad] = alias.kind if isinstance(alias, Transformed) else Monad
        if not isinstance(found, Named) or (kind is Monad and type_name(found) not in _PURE):
            raise Unreadable("monad", f"{e.unifier.resolve(type_)} is in no monad that is read", at)
        for instance in e.constants.monads.at(e.environment):
            if _may_be_about(e, instance, type_name(found)):
                raise may_change_meaning(instance)
        return kind(e, at, found)

    @property
    def name(self) -> str:
        return type_name(self.type)

    @property
    def inner(self) -> Type:
        return next(each for each in reversed(self.type.args) if isinstance(each, Type))

    @property
    def layers(self) -> list[Monad]:
        """Itself, and each monad beneath it."""
        return [self]

    @property
    def error(self) -> Type:
        if self.name not in ("Except", "Option"):
            raise self._lacks("throw")
        is_except = self.name == "Except"
        return library.element(self.type) if is_except else library.named(self.at, "Unit")

    def __call__(self, inner: Type) -> Type:
        return Named(self.type.definition, (*self.type.args[:-1], inner))

    def _finished(self, inner: Type) -> Type:
        return self.e.unifier.finished(self(inner), self.at)

    def inner_of(self, action: Term) -> Type:
        """The `α` of an action in `m α`. It takes unification, as a built term has lost the alias
        `StateT …` from its type."""
        unifier, inner = self.e.unifier, self.e.unifier.new_type()
        if not unifier.unify(self(inner), action.type):
            raise mismatch(f"a term in {action.type} is used in {self.name}", self.at)
        return unifier.finished(inner, self.at)

    def _lacks(self, operation: str) -> Unreadable:
        return Unreadable("monad", f"no `{operation}` is known for {self.name}", self.at)

    def call(self, name: str, result: Type, *arguments: Term) -> Term:
        return applied(self.e, self.at, name, result, *arguments)

    def pure(self, value: Term) -> Term:
        if self.name == "Id":
            return value
        return self.call(_PURE[self.name], self._finished(value.type), value)

    def bind(self, action: Term, then: Term) -> Term:
        result = _codomain(then)
        if self.name == "Id":
            return _let(then, action)
        if self.name == "List":
            return self.call("List.flatMap", result, then, action)
        return self.call(f"{self.name}.bind", result, action, then)

    def then(self, action: Term, rest: Callable[[Term], Term]) -> Term:
        return self.bind(action, function(self.inner_of(action), rest))

    def map(self, change: Term, action: Term) -> Term:
        if self.name == "Id":
            return _let(change, action)
        return self.call(f"{self.name}.map", self._finished(_codomain(change)), change, action)

    def failure(self, inner: Type) -> Term:
        if self.name not in _FAILURE:
            raise self._lacks("failure")
        return self.call(_FAILURE[self.name], self._finished(inner))

    def throw(self, error: Term, inner: Type) -> Term:
        if self.name == "Option":
            return self.failure(inner)
        return self.call("Except.error", self._finished(inner), error)

    def catch(self, action: Term, handler: Term) -> Term:
        return self.call(f"{self.name}.tryCatch", action.type, action, handler)

    def or_else(self, first: Term, second: Term) -> Term:
        if self.name == "Except":
            error = self.e.unifier.finished(self.error, self.at)
            return self.catch(first, function(error, lambda _: second))
        if self.name not in ("Option", "List"):
            raise self._lacks("<|>")
        name = "Option.or" if self.name == "Option" else "List.append"
        return self.call(name, first.type, first, second)

    def iterate(self, name: str, inner: Type, *arguments: Term) -> Term:
        """One of the prelude's loops, which take the monad's operations at one type."""
        whole = self._finished(inner)
        then = function(whole, lambda x: function(Fun(inner, whole), lambda f: self.bind(x, f)))
        return self.call(name, whole, function(inner, self.pure), then, *arguments)


def seen(e: Elaborator, type_: Type) -> Type:
    """The type as instance search sees it: through an `abbrev`, but not through a `def`."""
    return cast(Type, reduced(e, e.unifier.resolve(type_)))


def applied(e: Elaborator, at: int, name: str, result: Type, *arguments: Term) -> Term:
    with e.settled():
        value = call_library(e, at, name, *(Value.of(at, a) for a in arguments), expected=result)
        if not e.unifier.unify(value.type, result):
            raise mismatch(f"`{name}` is used for a term in {result}", at)
    return value.build()


def function(domain: Type, body: Callable[[Term], Term]) -> Term:
    var = fresh("x", domain)
    return bind(Binding.LAMBDA, var, body(var))


def _codomain(term: Term) -> Type:
    if not isinstance(term.type, Fun):
        raise TypeError(f"{term} is no function")
    return term.type.codomain


def _let(then: Term, value: Term) -> Term:
    if not isinstance(then, Bind):
        return build.apply(then, value)
    var, body, _ = opened(then)
    return data.let(var, value, body)


def _may_be_about(e: Elaborator, instance: Instance, monad: str) -> bool:
    """Whether a project's instance of `Monad` or the like may apply to this monad: its type names
    the monad, or an `abbrev` for it, or only variables."""
    environment = e.environment.shared.at(instance.entry)
    header = takewhile(lambda token: token.text not in ("where", ":="), environment.tokens())
    stated = dropwhile(lambda token: token.text != instance.class_, header)
    names = [token.text for token in stated if token.kind == "name"][1:]
    found = [each for name in names for each in environment.resolve(name)[0]]
    aliases = (each.entry for each in found if each.entry and each.entry.keyword == "abbrev")
    stem = monad.removesuffix("T")  # `StateM` is `StateT`
    is_named = not {monad, f"{stem}M"}.isdisjoint(names)
    return not found or is_named or any(stem in each.text for each in aliases)
