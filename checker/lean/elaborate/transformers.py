"""The monad transformers: their types, and their operations in terms of the monad beneath.

`StateT σ m α` is another name for `σ → m (α × σ)`. No variable of ours stands for `m`, so there is
one such name for each monad beneath, and its arguments are σ, those of `m` but the last, and α.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from checker.lean.elaborate import library
from checker.lean.elaborate.monads import Monad, function
from checker.lean.elaborate.values import Transformed
from checker.lean.errors import Unreadable
from checker.logic import build, data
from checker.logic.binding import fresh
from checker.logic.frozen import frozen
from checker.logic.terms import Op, Term
from checker.logic.types import Fun, Named, Prod, Type, TypeVar


@frozen
class Transformer(Monad):
    OWN = 1  # how many of the type's arguments come before those of the monad beneath

    @staticmethod
    def meaning(base: Monad, inner: Type, *own: Type) -> Type:
        raise NotImplementedError

    @classmethod
    def over(cls, base: Monad, inner: Type, *own: Type) -> Named:
        beneath, known = base.type.definition, base.e.constants.transformed
        if not all(isinstance(each, Type) for each in base.type.args):
            raise Unreadable("monad", f"{base.name} is read under no transformer", base.at)
        if (key := (cls.__name__, id(beneath))) not in known:
            over = tuple(TypeVar(f"α{n}") for n in range(cls.OWN + len(base.type.args)))
            generic = type(base)(base.e, base.at, Named(beneath, over[cls.OWN :]))
            carrier = cls.meaning(generic, over[-1], *over[: cls.OWN])
            known[key] = Transformed(cls.__name__, over, carrier, beneath=beneath, kind=cls)
        return Named(known[key], (*own, *base.type.args[:-1], inner))

    @cached_property
    def base(self) -> Monad:
        if not isinstance(alias := self.type.definition, Transformed):
            raise TypeError(f"{self.type} is of no transformer")
        return Monad.of(self.e, self.at, Named(alias.beneath, self.type.args[self.OWN :]))

    @property
    def layers(self) -> list[Monad]:
        return [self, *self.base.layers]

    @property
    def own(self) -> Type:
        """The state, the context or the error."""
        return self.e.unifier.finished(library.element(self.type), self.at)

    def map(self, change: Term, action: Term) -> Term:
        return self.then(action, lambda a: self.pure(build.apply(change, a)))

    def lift(self, action: Term) -> Term:
        raise NotImplementedError

    def failure(self, inner: Type) -> Term:
        return self.lift(self.base.failure(inner))


class _Passing(Transformer):
    """`StateT` and `ReaderT`, whose actions are functions. After a failure the handler gets the
    same argument, so a `catch` sees the state from before the `try`."""

    def _given(self, body: Callable[[Term], Term]) -> Term:
        return function(self.own, body)

    @property
    def error(self) -> Type:
        return self.base.error

    def throw(self, error: Term, inner: Type) -> Term:
        return self.lift(self.base.throw(error, inner))

    def catch(self, action: Term, handler: Term) -> Term:
        error = self.e.unifier.finished(self.error, self.at)
        return self._given(
            lambda s: self.base.catch(
                build.apply(action, s), function(error, lambda x: _at(handler, x, s))
            )
        )

    def or_else(self, first: Term, second: Term) -> Term:
        return self._given(lambda s: self.base.or_else(_at(first, s), _at(second, s)))


class StateT(_Passing):
    @staticmethod
    def meaning(base: Monad, inner: Type, *own: Type) -> Type:
        return Fun(own[0], base(Prod(inner, own[0])))

    def step(self, change: Callable[[Term], Term]) -> Term:
        """The action that takes a state to a result and a new state."""
        return self._given(lambda s: self.base.pure(change(s)))

    def pure(self, value: Term) -> Term:
        return self.step(lambda s: pair(value, s))

    def bind(self, action: Term, then: Term) -> Term:
        def rest(both: Term) -> Term:
            return _at(then, build.prim(Op.FST, both), build.prim(Op.SND, both))

        return self._given(lambda s: self.base.then(_at(action, s), rest))

    def lift(self, action: Term) -> Term:
        return self._given(lambda s: self.base.then(action, lambda a: self.base.pure(pair(a, s))))

    def result(self, action: Term) -> Term:
        """`run'`."""
        return self._given(
            lambda s: self.base.then(
                _at(action, s), lambda both: self.base.pure(build.prim(Op.FST, both))
            )
        )


class ReaderT(_Passing):
    @staticmethod
    def meaning(base: Monad, inner: Type, *own: Type) -> Type:
        return Fun(own[0], base(inner))

    def read(self) -> Term:
        return self._given(self.base.pure)

    def pure(self, value: Term) -> Term:
        return self.lift(self.base.pure(value))

    def bind(self, action: Term, then: Term) -> Term:
        return self._given(lambda r: self.base.then(_at(action, r), lambda a: _at(then, a, r)))

    def lift(self, action: Term) -> Term:
        return self._given(lambda _: action)


class _Failing(Transformer):
    """`ExceptT` and `OptionT`, whose actions are the base monad's, at `Except` or `Option`."""

    SUCCESS, FAILURE = "", ""  # the constructors

    @classmethod
    def outcome(cls, at: int, inner: Type, *own: Type) -> Named:
        raise NotImplementedError

    def _outcome(self, inner: Type) -> Named:
        own = (self.own,) if self.OWN else ()
        return self.outcome(self.at, self.e.unifier.finished(inner, self.at), *own)

    def _cases(
        self, action: Term, success: Callable[[Term], Term], failure: Callable[..., Term]
    ) -> Term:
        def rest(outcome: Term) -> Term:
            value = fresh("a", self.inner_of(action))
            error = (fresh("e", self.own),) if self.OWN else ()
            good = data.construct(outcome.type, self.SUCCESS, value)
            bad = data.construct(outcome.type, self.FAILURE, *error)
            rows = [
                data.Alternative((value,), good, success(value)),
                data.Alternative(error, bad, failure(*error)),
            ]
            return data.match(outcome, rows, rows[0].body.type)

        return self.base.then(action, rest)

    def _failed(self, inner: Type, *error: Term) -> Term:
        return self.base.pure(data.construct(self._outcome(inner), self.FAILURE, *error))

    def pure(self, value: Term) -> Term:
        return self.base.pure(data.construct(self._outcome(value.type), self.SUCCESS, value))

    def bind(self, action: Term, then: Term) -> Term:
        inner = self.inner_of(_at(then, fresh("a", self.inner_of(action))))
        return self._cases(action, lambda a: _at(then, a), lambda *x: self._failed(inner, *x))

    def lift(self, action: Term) -> Term:
        return self.base.then(action, self.pure)

    def or_else(self, first: Term, second: Term) -> Term:
        self._check_alone("<|>")
        return self._cases(first, self.pure, lambda *_: second)

    def _check_alone(self, operation: str) -> None:
        """Refuses the operation if another layer can fail too. Which layer is meant then depends on
        the order of Lean's instances."""
        if any(each.name not in ("StateT", "ReaderT", "Id") for each in self.base.layers):
            raise self._lacks(operation)


class ExceptT(_Failing):
    SUCCESS, FAILURE = "ok", "error"

    @classmethod
    def outcome(cls, at: int, inner: Type, *own: Type) -> Named:
        return library.named(at, "Except", *own, inner)

    @staticmethod
    def meaning(base: Monad, inner: Type, *own: Type) -> Type:
        return base(ExceptT.outcome(base.at, inner, *own))

    @property
    def error(self) -> Type:
        self._check_alone("throw")
        return library.element(self.type)

    def failure(self, inner: Type) -> Term:
        raise self._lacks("failure")

    def throw(self, error: Term, inner: Type) -> Term:
        return self._failed(inner, error)

    def catch(self, action: Term, handler: Term) -> Term:
        return self._cases(action, self.pure, lambda error: _at(handler, error))


class OptionT(_Failing):
    OWN, SUCCESS, FAILURE = 0, "some", "none"

    @classmethod
    def outcome(cls, at: int, inner: Type, *own: Type) -> Named:
        return library.named(at, "Option", inner)

    @staticmethod
    def meaning(base: Monad, inner: Type, *own: Type) -> Type:
        return base(OptionT.outcome(base.at, inner))

    def failure(self, inner: Type) -> Term:
        return self._failed(inner)


def pair(left: Term, right: Term) -> Term:
    return build.prim(Op.PAIR, left, right)


def _at(term: Term, *arguments: Term) -> Term:
    for each in arguments:
        term = build.apply(term, each)
    return term
